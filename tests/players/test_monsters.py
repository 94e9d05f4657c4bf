"""The tactician with monsters, in formation, and in its other tempers."""

from dataclasses import replace

import pytest

from game.board.conditions import FELLED
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, ConditionEffect, DamageEffect
from game.board.objectives import Objective
from game.engine.match import Match
from game.engine.orders import Begin, Cast, Damage, MakeAttack, Move, Set, Use
from game.geometry.shapes import gap
from game.players.battles import Matchup
from tests.fields import DEFAULT, HULK, OGRE, battle, box, character, piece, table, unit
from tests.players.armies import BOWS, GUARD, SWORDS
from tests.players.goes import go, order_of
from tests.players.test_tactician import DUMMY, FIREBALL, WIZARD, enemy, swords
from tests.rules.common.test_charge_and_trample import CAVALRY, ELEPHANT

RIVER = box("water", 0, 46, 120, 52)
BREATH = Ability(
    "breath", (DamageEffect(Dice(6, 6), "fire"),), 0, "cone", 40, "ref", trigger="use", recharge=Dice(1, 4)
)
DRAKE = replace(GUARD, speed_ft=30, routines=((Attack("bite", "melee", 0, Dice(1, 4)),),), abilities=(BREATH,))


def attacks(orders):
    return [order for order in orders if isinstance(order, MakeAttack | Use)]


@pytest.mark.parametrize(("speeds", "verb"), [({"fly_ft": 60}, "flew"), ({"swim_ft": 60}, "swam")])
def test_it_crosses_a_river_in_the_way_that_it_can(speeds, verb):
    match = battle(unit("It", 60, 55, creature=replace(GUARD, **speeds)), enemy("Foe", 60, 43, DUMMY), terrain=[RIVER])
    assert [order.target for order in attacks(go(match))] == ["Foe"]
    assert any(line.startswith(f"It {verb}") for line in match.log)


def test_a_swimmer_that_begins_in_the_water_comes_out_to_fight():
    newt = replace(GUARD, speed_ft=30, swim_ft=30)
    board = table(unit("It", 60, 49, creature=newt), enemy("Foe", 60, 20, DUMMY), terrain=[RIVER])
    assert Matchup(DEFAULT, board, {}).play(1).board.winner == "Crown"


def test_it_lines_up_its_breath_on_enemies_and_not_on_a_friend():
    match = battle(unit("It", 60, 60, creature=DRAKE), swords("Friend", 60, 55), enemy("Foe", 68, 50, GUARD))
    assert attacks(go(match)) == [Use("It", "breath")]
    assert piece(match, "Foe").hp < 220
    assert piece(match, "Friend").hp == 60


def test_it_bites_the_one_that_its_breath_cannot_hurt():
    match = battle(unit("It", 60, 54, creature=DRAKE), enemy("Foe", 60, 50, replace(GUARD, immune=("fire",))))
    assert attacks(go(match)) == [MakeAttack("It", "Foe", "bite")]


def test_it_wastes_no_blow_on_the_immune():
    shadow = replace(SWORDS, subtypes=("incorporeal",))
    match = battle(unit("Bows", 60, 70, creature=BOWS), enemy("Shadow", 60, 45, shadow), enemy("Far", 90, 20, GUARD))
    assert [order.target for order in attacks(go(match))] == ["Far"]


def test_it_prefers_the_attack_whose_rider_fells():
    paralysis = Ability("paralysis", (ConditionEffect(FELLED),), save="fort", dc=30, trigger="hit", attacks=("claw",))
    routines = ((Attack("club", "melee", 5, Dice(1, 6)),), (Attack("claw", "melee", 5, Dice(1, 2)),))
    ghoul = replace(GUARD, routines=routines, abilities=(paralysis,))
    match = battle(character("It", 60, 51, ghoul), character("Foe", 60, 50, side="Horde"))
    assert order_of(match) == MakeAttack("It", "Foe", "claw")


@pytest.mark.parametrize(
    ("creature", "attack"),
    [(CAVALRY, MakeAttack("It", "Foe", "lance", charge=True)), (ELEPHANT, MakeAttack("It", "Foe", "trample"))],
)
def test_it_charges_and_tramples(creature, attack):
    assert attacks(go(battle(unit("It", 60, 66, creature=creature), enemy("Foe", 60, 50, GUARD)))) == [attack]


def test_it_goes_round_to_flank():
    slow = replace(HULK, routines=())
    match = battle(swords("It", 67, 47), swords("Friend", 60, 54), enemy("Foe", 60, 50, slow))
    go(match)
    assert any("flanking" in line for line in match.log)


def test_a_line_advances_abreast_and_straight_at_the_pace_of_its_slowest():
    line = [unit(f"Unit {x}", x, 110, creature=GUARD if x == 50 else SWORDS) for x in (40, 45, 50, 55, 60)]
    match = battle(*line, enemy("Foe", 50, 10, DUMMY))
    while match.board.turn < 3:
        go(match)
    assert [piece(match, f"Unit {x}").at for x in (40, 45, 50, 55, 60)] == [
        pytest.approx((x, 94)) for x in (40, 45, 50, 55, 60)
    ]


def test_a_unit_steps_in_front_of_a_caster_that_is_about_to_be_charged():
    wizard = character("Wizard", 60, 62, WIZARD, spells=(FIREBALL,), acts_on=1)
    match = battle(unit("Guard", 66, 60, creature=GUARD), wizard, enemy("Foe", 60, 46, replace(SWORDS, speed_ft=40)))
    while match.board.active != "Guard":
        match.give(match.prompt.offers[-1].order)
    go(match)
    x, y = piece(match, "Guard").at
    assert abs(x - 60) < 2 and 46 < y < 62


def test_it_burns_no_friend_for_the_sake_of_one_enemy():
    crowd = (swords("Left", 27.5, 44), swords("Right", 32.5, 44), enemy("Foe", 30, 40))
    match = battle(character("Wizard", 30, 60, WIZARD, spells=(replace(FIREBALL, size_ft=40),)), *crowd)
    assert "Left" in dict(match.rules.plan_aim(match.board, Cast("Wizard", "Fireball", at=(30, 40))).caught)
    go(match)
    assert (piece(match, "Left").hp, piece(match, "Right").hp) == (60, 60)


def test_under_fire_that_it_cannot_answer_it_closes_at_full_speed():
    match = battle(unit("It", 60, 90, creature=GUARD), *(enemy(f"Bows {x}", x, 40, BOWS) for x in (55, 60, 65)))
    go(match)
    assert piece(match, "It").at == pytest.approx((60, 82))


@pytest.mark.parametrize(("player", "strikes"), [("tactician", False), ("cautious", False), ("bold", True)])
def test_only_the_bold_charge_alone_into_a_waiting_line(player, strikes):
    match = battle(swords("Swords", 30, 56), *(enemy(f"Foe {x}", x, 40) for x in (25, 30, 35)))
    assert bool(attacks(go(match, player))) == strikes


def test_the_easy_player_dawdles_into_a_charge_and_strikes_the_strongest():
    match = battle(swords("Swords", 30, 60), enemy("Foe", 30, 40))
    assert isinstance(go(match, "easy")[0], Move)
    assert gap(piece(match, "Swords").square, piece(match, "Foe").square) == pytest.approx(10)
    match = battle(
        unit("Bows", 30, 70, creature=BOWS), enemy("Fresh", 30, 40, GUARD), enemy("Hurt", 40, 40, GUARD, hp=30)
    )
    assert attacks(go(match, "easy"))[0].target == "Fresh"


@pytest.mark.parametrize(("hp", "strikes"), [(60, False), (40, True)])
def test_at_the_turn_limit_it_keeps_a_lead_and_stakes_all_without_one(hp, strikes):
    foes = (enemy(f"Foe {x}", x, 40) for x in (25, 30, 35))
    match = battle(swords("Swords", 30, 56), *foes, turn_limit=1)
    match.give(Damage("Foe 25", 10))
    match.give(Set("Swords", hp=hp))
    assert bool(attacks(go(match))) == strikes


@pytest.mark.parametrize(("creature", "advances"), [(replace(OGRE, abilities=(BREATH,)), True), (SWORDS, False)])
def test_of_the_hunted_only_a_monster_that_its_army_depends_on_seeks_battle(creature, advances):
    friends = (swords(f"Friend {x}", x, 100) for x in (20, 30, 40))
    board = table(unit("It", 60, 100, creature=creature), *friends, enemy("Foe", 60, 20, DUMMY))
    field = replace(board.field, objectives=(Objective("slay", side="Horde", target="It"),))
    match = Match(DEFAULT, replace(board, field=field))
    match.give(Begin())
    go(match)
    assert (piece(match, "It").at[1] < 100) == advances
