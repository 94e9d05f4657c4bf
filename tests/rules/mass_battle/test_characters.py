from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.engine.orders import Cast, DoOther, MakeAttack, Move, Rally
from game.engine.refusal import Refusal
from game.rules import DEFAULT
from tests.effects import dice_spell
from tests.fields import HULK, KNIGHT, OGRE, battle, box, character, end, foe, give, lines, piece, unit

BLAST = dice_spell("Blast", Dice(3, 6), 400, "circle", 20, save="ref", uses=1)
HEW = MakeAttack("Hero", "Foe")


def duel(y=23):
    return battle(character("Hero", 20, 26), foe("Foe", 20, y, creature=HULK))


def test_a_character_is_told_that_the_longer_move_leaves_no_action():
    match = duel()
    assert match.prompt.text == 'Hero may move up to 3" and attack or take another action, or only move 6".'
    give(match, DoOther("Hero"))
    assert match.prompt.text == 'Hero may move up to 3".'


def test_a_character_moves_at_ground_scale_or_twice_that_with_no_action():
    match = duel(17)
    with pytest.raises(Refusal, match="Too far"):
        match.give(Move("Hero", ((26.1, 26),)))
    give(match, Move("Hero", ((20, 20),)))
    for order in (HEW, DoOther("Hero")):
        with pytest.raises(Refusal, match="double move"):
            match.give(order)


@pytest.mark.parametrize(("y", "attacks"), [(25, 2), (24.9, 1)])
def test_more_than_a_step_leaves_one_attack(y, attacks):
    match = duel(22)
    give(match, Move("Hero", ((20, y),)))
    give(match, HEW, *[12, 3] * attacks)
    assert piece(match, "Foe").hp == 5000 - 7 * attacks


@pytest.mark.parametrize(("count", "allowance_in"), [(1, 3), (2, 1)])
def test_attacking_first_limits_the_move_alike(count, allowance_in):
    match = duel()
    give(match, replace(HEW, count=count), *[1] * count)
    assert DEFAULT.mobility(match.board, piece(match, "Hero")).allowance_in == allowance_in


@pytest.mark.parametrize(("dice", "damage"), [((19, 3, 5, 6), 19), ((19, 2, 5), 9), ((18, 5), 9)])
def test_criticals_are_confirmed(dice, damage):
    match = duel()
    give(match, replace(HEW, count=1), *dice)
    assert piece(match, "Foe").hp == 5000 - damage


def test_a_character_has_no_arcs():
    assert lines(give(duel(29), replace(HEW, count=1), 2))[0].endswith("2 + 10 = 12 against AC 13: miss.")


@pytest.mark.parametrize(("hp", "rolls"), [(50, 5), (25, 2), (12, 1)])
def test_a_unit_makes_separate_rolls_against_a_character(hp, rolls):
    match = battle(character("Hero", 20, 26), foe("Foe", 20, 23, 180, hp=hp, acts_on=20))
    end(match)
    give(match, MakeAttack("Foe", "Hero"), *[16, 1, 1] * rolls)
    assert (piece(match, "Hero").hp, piece(match, "Hero").state) == (60 - 6 * rolls, "steady")


def test_a_units_attack_of_opportunity_on_a_character_is_one_roll():
    match = battle(character("Hero", 20, 26, hp=6), foe("Foe", 20, 23, 180), unit("Rest", 60, 60))
    give(match, Move("Hero", ((20, 30),)), 16, 1, 1)
    assert (piece(match, "Hero").state, "Hero" in match.board.pieces.index) == ("down", False)


def test_a_character_passes_through_friends():
    match = battle(character("Hero", 20, 26), unit("Friend", 20, 23))
    give(match, Move("Hero", ((20, 20),)))
    assert piece(match, "Hero").at == (20, 20)


def wavering(state="shaken", gap_in=3, **figures):
    return battle(character("Hero", 20, 32.5 + gap_in, **figures), unit("Orcs", 20, 30, state=state, hp=20))


@pytest.mark.parametrize(
    ("state", "face", "after"),
    [("shaken", 12, "steady"), ("shaken", 11, "shaken"), ("broken", 17, "steady"), ("broken", 16, "broken")],
)
def test_rallying(state, face, after):
    match = wavering(state)
    give(match, Rally("Hero", "Orcs"), face)
    assert (piece(match, "Orcs").state, piece(match, "Orcs").hp) == (after, 20)
    with pytest.raises(Refusal, match="already acted"):
        match.give(Rally("Hero", "Orcs"))


@pytest.mark.parametrize(("leadership", "face", "after"), [(0, 20, "broken"), (30, 1, "steady")])
def test_a_natural_roll_is_nothing_special_in_a_rally(leadership, face, after):
    match = wavering("broken", leadership=leadership)
    give(match, Rally("Hero", "Orcs"), face)
    assert piece(match, "Orcs").state == after


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({"gap_in": 3.01}, "Too far"), ({"leadership": None}, "no leadership"), ({"state": "steady"}, "shaken or broken")],
)
def test_rallies_that_are_refused(settings, reason):
    with pytest.raises(Refusal, match=reason):
        wavering(**settings).give(Rally("Hero", "Orcs"))


def test_the_rally_preview_gives_the_dc_and_the_chance():
    assert DEFAULT.plan_aim(wavering().board, Rally("Hero", "Orcs")).lines == ("d20 +8 against DC 20: 45% to rally",)


def wizard(*others, **settings):
    return battle(character("Hero", 20, 50, spells=(BLAST,)), *others, **settings)


def test_a_blast_on_fresh_orcs():
    match = wizard(foe("Orcs", 20, 30))
    order = Cast("Hero", "blast", at=(20, 30))
    assert DEFAULT.plan_aim(match.board, order).caught == (("Orcs", "7 caught"),)
    assert "Orcs: 7 caught x 5 each (one creature's hit points) = 35." in lines(give(match, order, 6, 6, 6, 2, 19))
    assert piece(match, "Orcs").hp == 15


def test_a_roll_that_does_not_kill_is_not_said_to_be_limited():
    match = wizard(foe("Orcs", 20, 30))
    assert "Orcs: 7 caught x 3 each = 21." in lines(give(match, Cast("Hero", "blast", at=(20, 30)), 1, 1, 1, 2))


def test_a_spell_is_described_in_the_inches_of_the_table():
    match = wizard()
    described = 'Blast: 3d6 damage, 2" radius, range 40", Reflex save DC 15 for half, 1 left'
    assert DEFAULT.card(match.board, piece(match, "Hero")).notes == (described,)
    assert [offer.hint for offer in match.prompt.offers if offer.label == "Blast"] == [described]


def test_a_save_halves_the_roll_and_a_graze_catches_one():
    match = wizard(foe("Ogres", 20, 30, creature=OGRE), character("Friend", 26, 30))
    give(match, Cast("Hero", "Blast", at=(24.9, 30)), 6, 6, 5, 15, 2)
    assert (piece(match, "Ogres").hp, piece(match, "Friend").hp) == (290 - 8, 60 - 17)


def test_uses_run_out():
    match = wizard(foe("Orcs", 20, 30))
    give(match, Cast("Hero", "Blast", at=(40, 40)), 1, 1, 1)
    end(match)
    assert "Blast" not in [offer.label for offer in match.prompt.offers]
    with pytest.raises(Refusal, match="used up"):
        match.give(Cast("Hero", "Blast", at=(40, 40)))


@pytest.mark.parametrize(("at", "reason"), [((20, 9), "Out of range"), ((40, 50), "cannot see")])
def test_a_spell_needs_range_and_sight(at, reason):
    with pytest.raises(Refusal, match=reason):
        wizard(terrain=[box("wall", 30, 40, 31, 60)]).give(Cast("Hero", "Blast", at=at))


@pytest.mark.parametrize(("template", "caught"), [("cone", ["Ahead", "Aslant"]), ("line", ["Ahead"])])
def test_a_cone_or_a_line_starts_at_the_caster(template, caught):
    match = wizard(foe("Ahead", 20, 45), foe("Aslant", 24, 45), foe("Behind", 20, 55))
    plan = DEFAULT.plan_aim(match.board, Cast("Hero", dice_spell("Fire", Dice(1, 6), 0, template, 60), at=(20, 0)))
    assert [name for name, _ in plan.caught] == caught


def test_a_made_up_spell_heals_up_to_the_maximum():
    match = wizard(character("Friend", 21, 50, hp=55))
    give(match, Cast("Hero", dice_spell("Mend", Dice(1, 8, 2), heals=True), "Friend"), 8)
    assert piece(match, "Friend").hp == 60


def test_casting_in_reach_provokes_and_a_fallen_caster_casts_nothing():
    match = battle(character("Hero", 20, 26, creature=replace(KNIGHT, hp=5), spells=(BLAST,)), foe("Foe", 20, 23, 180))
    give(match, Cast("Hero", "Blast", at=(20, 22)), 20, 1, 1)
    assert (piece(match, "Hero").state, piece(match, "Foe").hp) == ("down", 50)
