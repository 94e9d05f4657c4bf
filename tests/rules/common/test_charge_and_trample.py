"""Charge, lance, pounce, trample and crush, in both games."""

from dataclasses import replace

import pytest

from game import planning
from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import Declare, MakeAttack, Move, Use
from game.engine.refusal import Refusal
from tests.fields import DEFAULT, HULK, KNIGHT, battle, box, character, end, foe, give, lines, piece, unit
from tests.rules.action_scene import scenes

LANCE, HOOF = Attack("lance", "melee", 6, Dice(1, 8, 4)), Attack("hoof", "melee", 2, Dice(1, 4))
CLAW, RAKE = Attack("claw", "melee", 5, Dice(1, 4)), Attack("rake", "melee", 5, Dice(1, 6))
CAVALRY = Creature("cavalry", "medium", 500, 18, 50, routines=((HOOF, LANCE),))
LION = replace(CAVALRY, routines=((CLAW, CLAW),), rakes=(RAKE, RAKE), traits=("pounce",))
POWERFUL = Ability("powerful charge", (DamageEffect(Dice(4, 6, 6)),), trigger="charge", attacks=("claw",))
BULL = replace(CAVALRY, routines=((HOOF, CLAW),), abilities=(POWERFUL,))
TRAMPLE = Ability("trample", (DamageEffect(Dice(2, 8, 15)),), save="ref", dc=25, trigger="trample", size_step=-1)
CRUSH = replace(TRAMPLE, name="crush", effects=(DamageEffect(Dice(2, 8, 15), on_save="none"),), size_step=-3)
ELEPHANT = Creature("elephant", "huge", 104, 15, 40, reach_ft=10, routines=((HOOF,),), abilities=(TRAMPLE,))
GUARD = replace(HULK, hp=34, ref=5, fearless=True)


def closed(creature, path=((60, 54),), start=60, target=HULK, terrain=(), more=()):
    """After a move up to a unit whose front edge is at y = 52."""
    match = battle(unit("It", 60, start, creature=creature), foe("Foe", 60, 50, 180, target), *more, terrain=terrain)
    give(match, Move("It", path))
    return match


def plans(match, target="Foe"):
    found = match.rules.plan_attacks(match.board, piece(match, "It"), piece(match, target))
    return {plan.label: plan for plan in found if not plan.refusal}


def test_heavy_cavalry_charge_at_plus_8_for_20d8_plus_80_and_are_at_ac_16_until_their_next_go():
    match = closed(CAVALRY)
    (swing,) = plans(match)["charge with the lance"].swings
    assert (sum(each.value for each in swing.modifiers), swing.damage) == (8, "20d8+80")
    give(match, MakeAttack("It", "Foe", charge=True), 5, *[1] * 20)
    assert piece(match, "Foe").hp == 5000 - 100
    with pytest.raises(Refusal, match="No attack is left"):
        match.give(MakeAttack("It", "Foe"))

    def against():
        return DEFAULT.plan_attacks(match.board, piece(match, "Foe"), piece(match, "It"))[0].swings[0].against

    assert against() == "AC 16 (-2 charging)"
    while match.board.turn == 1 or match.board.active != "It":
        end(match)
    assert against() == "AC 18"


def test_a_charge_is_the_players_choice():
    match = closed(CAVALRY)
    assert list(plans(match)) == ["hoof", "charge with the lance"]
    assert len(lines(give(match, MakeAttack("It", "Foe"), 2, 2))) == 2


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ({"start": 58}, True),
        ({"start": 57.9}, False),
        ({"path": ((60, 57), (60, 54))}, True),
        ({"path": ((62, 57), (60, 54))}, False),
        ({"terrain": [box("rough", 50, 56, 70, 57)]}, False),
        ({"terrain": [box("rough", 50, 58, 70, 62)]}, True),
        ({"more": [foe("Near", 64.5, 60, 90, replace(HULK, opportunities=0))]}, False),
        ({"path": ((60, 54, 90),)}, False),
    ],
)
def test_a_unit_needs_four_straight_open_inches_from_out_of_reach_and_the_target_in_front(settings, allowed):
    match = closed(CAVALRY, **settings)
    assert ("charge with the lance" in plans(match)) == allowed
    if not allowed:
        with pytest.raises(Refusal, match="cannot charge"):
            match.give(MakeAttack("It", "Foe", charge=True))


def test_a_pounce_makes_the_whole_routine_and_the_rakes_and_a_powerful_charge_has_its_own_dice():
    assert [swing.name for swing in plans(closed(LION))["pounce"].swings] == ["claw", "claw", "rake", "rake"]
    assert [swing.damage for swing in plans(closed(BULL))["charge with the claw"].swings] == ["40d6+60"]
    assert len(lines(give(closed(LION), MakeAttack("It", "Foe", charge=True), 2, 2, 2, 2))) == 5


def test_a_character_charges_after_an_inch():
    match = battle(character("It", 60, 54.5, KNIGHT), foe("Foe", 60, 50, 180, HULK))
    give(match, Move("It", ((60, 53.5),)))
    assert len(plans(match)["charge with the sword"].swings) == 1


def test_elephants_trample_the_guard_for_228():
    match = closed(ELEPHANT, ((60, 56),), start=64, target=GUARD)
    assert DEFAULT.odds(match.board, piece(match, "It"), plans(match)["trample"]).damage == pytest.approx(233.875)
    give(match, Use("It", "trample", "Foe"), 4, 5, *[1] * 9, 20)
    assert piece(match, "Foe").hp == 340 - 228
    assert not plans(match)


@pytest.mark.parametrize(
    ("to_y", "start", "target", "why"),
    [(57, 64, GUARD, "needs contact"), (56, 59, GUARD, "cannot trample"), (58, 66, ELEPHANT, "too large")],
)
def test_a_unit_tramples_only_the_smaller_after_a_charge_into_contact(to_y, start, target, why):
    with pytest.raises(Refusal, match=why):
        closed(ELEPHANT, ((60, to_y),), start, target).give(MakeAttack("It", "Foe", "trample"))


def test_the_way_to_an_enemy_ends_in_contact_for_a_trample():
    board = battle(unit("It", 60, 64, creature=ELEPHANT), foe("Foe", 60, 50, 180, GUARD)).board
    move = planning.approach(DEFAULT, board, board.pieces["It"], board.pieces["Foe"])
    assert DEFAULT.plan_move(board, move).path[-1].at == pytest.approx((60, 56))


def test_a_crush_needs_a_target_three_sizes_smaller_and_a_save_negates_it():
    dragon = replace(ELEPHANT, abilities=(CRUSH,))
    assert "crush" not in plans(closed(dragon, ((60, 56),), 64, GUARD))
    match = closed(dragon, ((60, 55),), 64, replace(GUARD, size="tiny"))
    give(match, Use("It", "crush", "Foe"), 4, 5, 1, *[20] * 9)
    assert piece(match, "Foe").hp == 340 - 24


def test_a_character_tramples_two_creatures_of_a_unit_or_each_character_that_it_moves_over():
    match = battle(character("It", 60, 53, ELEPHANT), foe("Foe", 60, 50, 180, GUARD))
    give(match, Use("It", "trample", "Foe"), 4, 5, 1, 20)
    assert piece(match, "Foe").hp == 340 - 24 - 12

    unarmed = replace(KNIGHT, routines=())
    victims = (character(name, 60, y, unarmed, "Horde") for name, y in (("One", 58.9), ("Two", 57.8)))
    match = battle(character("It", 60, 60, ELEPHANT), *victims)
    give(match, Move("It", ((60, 56.5),)))
    assert list(plans(match, "Two")) == ["trample"]
    give(match, Use("It", "trample"), 4, 5, 1, 20)
    assert [piece(match, name).hp for name in ("One", "Two")] == [60 - 24, 60 - 12]


def figure(**figures):
    return scenes.hero("It", creature=replace(scenes.FIGHTER, **figures))


def test_a_figure_tramples_those_that_it_moves_over_and_is_not_stopped_by_them():
    beast = figure(size="large", speed_ft=60, abilities=(replace(TRAMPLE, effects=(DamageEffect(Dice(1, 4)),)),))
    match = scenes.scene(beast, scenes.foe("One", 12), scenes.foe("Two", 12.6))
    scenes.declare(match, It="move attack")
    assert match.rules.plan_move(match.board, Move("It", ((12, 10),))).stopped_by == "One"
    scenes.move(match, (15, 10))
    assert (piece(match, "It").at, match.prompt.piece) == ((15, 10), "It")
    before = piece(match, "One").hp
    plan = plans(match, "One")["trample"]
    assert 1 < match.rules.odds(match.board, piece(match, "It"), plan).damage <= 2.5
    match.queue_dice([4, 1, 20])
    match.give(plan.order)
    assert [before - piece(match, name).hp for name in ("One", "Two")] == [4, 2]


@pytest.mark.parametrize(
    ("figures", "damage"),
    [
        ({"routines": ((LANCE,),)}, ["(1d8+4) x2"]),
        ({"routines": ((CLAW,),), "abilities": (POWERFUL,)}, ["4d6+6"]),
        ({"routines": ((CLAW,),), "rakes": (RAKE, RAKE), "traits": ("pounce",)}, ["1d4", "1d6", "1d6"]),
    ],
)
def test_these_abilities_allow_a_figure_the_charge_maneuver_without_the_option(figures, damage):
    match = scenes.scene(figure(**figures), scenes.foe(x=13.5))
    scenes.declare(match, It="move attack charge")
    scenes.move(match, (13, 10))
    (plan,) = plans(match).values()
    assert [swing.damage for swing in plan.swings] == damage


def test_a_plain_figure_still_needs_the_option():
    match = scenes.scene(figure(), scenes.foe(x=13.5, on=12))
    with pytest.raises(Refusal, match="optional rule"):
        match.give(Declare("It", "move", "attack", "charge"))
