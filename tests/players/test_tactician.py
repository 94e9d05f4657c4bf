from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.board.events import Attacked
from game.board.terrain import Terrain
from game.engine.orders import Cast, End, MakeAttack, Move, Rally
from game.geometry.arcs import arc
from game.geometry.shapes import gap
from game.players.battles import Matchup
from tests.effects import dice_spell
from tests.fields import DEFAULT, KNIGHT, OGRE, battle, box, character, foe, piece, table, unit
from tests.players.armies import BOWS, GUARD, SWORDS
from tests.players.goes import go, order_of

CHARGE_IN = 13
DUMMY = replace(SWORDS, name="dummy", speed_ft=0, routines=())
WIZARD = replace(KNIGHT, name="wizard", hp=20, leadership=None, routines=((Attack("staff", "melee", 1, Dice(1, 6)),),))
FIREBALL = dice_spell("Fireball", Dice(6, 6), 400, "circle", 20, save="ref", uses=2)
CURE = dice_spell("Cure", Dice(3, 8, 5), heals=True, uses=3)


def swords(name, x, y, facing=0, **figures):
    return unit(name, x, y, facing, SWORDS, **figures)


def enemy(name, x, y, creature=SWORDS, **figures):
    return foe(name, x, y, 180, creature, **figures)


def gap_in(match, one, other):
    return gap(piece(match, one).square, piece(match, other).square)


def first_blow(match):
    return next((event for event in match.events() if isinstance(event, Attacked)), None)


@pytest.mark.parametrize("player", ["tactician", "rusher"])
@pytest.mark.parametrize(
    "terrain",
    [
        [box("wall", 5, 28, 45, 29)],
        [box("wall", 10, 28, 30, 29), box("wall", 10, 29, 11, 46), box("wall", 29, 29, 30, 46)],
        [box("water", 0, 28, 46, 31), box("water", 50, 28, 60, 31)],
        [
            Terrain("water", ((0, 22), (24, 22), (36, 34), (0, 34))),
            Terrain("water", ((30, 22), (60, 22), (60, 34), (42, 34))),
        ],
    ],
    ids=["a wall", "a dead end", "an exact gap", "a slanting bridge"],
)
def test_it_finds_the_way_round(player, terrain):
    board = table(swords("Swords", 20, 42), enemy("Dummy", 20, 12, DUMMY), terrain=terrain, size=(60, 60))
    assert Matchup(DEFAULT, board, {"Crown": player}).play(1).board.winner == "Crown"


def test_it_stops_just_outside_the_enemys_charge():
    match = battle(swords("Swords", 20, 64), enemy("Foe", 20, 40))
    go(match)
    assert CHARGE_IN < gap_in(match, "Swords", "Foe") < CHARGE_IN + 2


@pytest.mark.parametrize("apart_in", [20, 27, 33, 41, 58])
@pytest.mark.parametrize("acts_on", [5, 15])
def test_it_gets_the_first_blow_on_a_rusher(apart_in, acts_on):
    board = table(swords("Swords", 30, 20 + apart_in, acts_on=acts_on), enemy("Foe", 34, 20))
    assert first_blow(Matchup(DEFAULT, board, {"Horde": "rusher"}).play(1)).piece == "Swords"


def test_it_takes_the_first_blow_at_an_equal_that_one_blow_cannot_fell():
    match = battle(unit("Guard", 30, 47, creature=GUARD), enemy("Foe", 30, 40, GUARD))
    assert replace(go(match)[1], charge=False) == MakeAttack("Guard", "Foe", "halberd")


def test_it_does_not_charge_alone_into_a_waiting_line():
    match = battle(swords("Swords", 30, 56), *(enemy(f"Foe {x}", x, 40) for x in (25, 30, 35)))
    assert not any(isinstance(order, MakeAttack) for order in go(match))
    assert gap_in(match, "Swords", "Foe 30") > CHARGE_IN


def test_it_does_not_charge_to_save_friends_who_can_still_step_back():
    friends = [swords(f"Friend {x}", x, 56) for x in (25, 35)]
    match = battle(swords("Swords", 30, 56), *friends, *(enemy(f"Foe {x}", x, 40) for x in (25, 30, 35)))
    assert not any(isinstance(order, MakeAttack) for order in go(match))


def test_it_strikes_from_near_by_when_the_safest_places_are_dear_to_get_to():
    foes = [enemy("Right", 51.4, 29.1), enemy("Middle", 41.7, 27.9), enemy("Left", 34.6, 29.1)]
    friends = [swords("A", 42, 36), swords("B", 31, 34)]
    match = battle(swords("Swords", 48.8, 35.6), *foes, *friends, size=(72, 48))
    assert any(isinstance(order, MakeAttack) for order in go(match))
    assert not any("opportunity" in line for line in match.log)


def test_two_tacticians_come_to_blows():
    board = table(swords("Swords", 30, 42), enemy("Foe", 30, 6), size=(72, 48))
    match = Matchup(DEFAULT, board, {}).play(1)
    assert match.board.winner in ("Crown", "Horde")


def test_it_finishes_the_wounded_before_it_starts_on_the_fresh():
    fearless = replace(GUARD, fearless=True)
    match = battle(
        unit("Bows", 30, 70, creature=BOWS), enemy("Fresh", 30, 40, fearless), enemy("Hurt", 40, 40, fearless, hp=120)
    )
    assert order_of(match) == MakeAttack("Bows", "Hurt", "longbow")


def test_it_strikes_the_enemy_that_would_act_before_its_friends():
    match = battle(
        unit("Bows", 30, 70, creature=BOWS, acts_on=20),
        unit("Friend", 40, 70, creature=BOWS, acts_on=10),
        enemy("Late", 30, 40, BOWS, acts_on=5),
        enemy("Soon", 40, 40, BOWS, acts_on=15),
    )
    assert order_of(match).target == "Soon"


def test_it_strikes_the_enemy_whose_nerve_will_go():
    brave, timid = replace(GUARD, will=20), replace(GUARD, will=-5)
    match = battle(
        unit("Bows", 30, 70, creature=BOWS),
        enemy("Brave", 30, 40, brave, hp=120),
        enemy("Timid", 40, 40, timid, hp=125),
    )
    assert order_of(match).target == "Timid"


def test_archers_shoot_and_keep_out_of_reach():
    match = battle(unit("Bows", 60, 60, creature=BOWS), enemy("Guard", 60, 50, GUARD))
    assert isinstance(go(match)[0], MakeAttack)
    assert gap_in(match, "Bows", "Guard") > 9


def test_archers_step_back_rather_than_shoot_under_a_sword():
    match = battle(unit("Bows", 60, 60, creature=BOWS), enemy("Guard", 60, 55.5, GUARD))
    go(match)
    assert not any("opportunity" in line for line in match.log)
    assert gap_in(match, "Bows", "Guard") > 1


def test_archers_under_fire_take_cover():
    woods = box("woods", 64, 55, 75, 65)
    match = battle(unit("Bows", 60, 60, creature=BOWS), enemy("Foe", 60, 30, replace(BOWS, hp=60)), terrain=[woods])
    go(match)
    sight, at = match.board.geometry.sight, piece(match, "Bows").at
    assert sight.screen_at(at) or sight.blocker(at, (60, 30))


def test_it_draws_no_needless_attack_on_the_way_to_its_target():
    post = replace(OGRE, speed_ft=0, hp=200, ac=40)
    match = battle(swords("Swords", 30, 60), enemy("Post", 36.5, 53, post), enemy("Bows", 30, 45, BOWS))
    orders = go(match)
    assert MakeAttack("Swords", "Bows", "sword", charge=True) in orders
    assert not any("opportunity" in line for line in match.log)


@pytest.mark.parametrize("facing", [90, 180])
def test_it_turns_its_front_before_it_strikes(facing):
    match = battle(swords("Swords", 30, 44, facing), enemy("Guard", 30, 40, GUARD))
    turn, attack, *_ = go(match)
    assert (type(turn), attack) == (Move, MakeAttack("Swords", "Guard", "sword"))
    assert "front, x10" in first_blow(match).text


def test_it_turns_its_front_to_a_threat_that_it_waits_for():
    match = battle(swords("Swords", 30, 58, 180), enemy("Foe", 30, 40))
    go(match)
    assert arc(piece(match, "Swords").square, piece(match, "Foe").at) == "front"


def test_a_leader_rallies():
    match = battle(character("Knight", 30, 64), swords("Swords", 30, 60, state="shaken"), enemy("Foe", 30, 10))
    assert order_of(match) == Rally("Knight", "Swords")


def test_a_leader_goes_to_a_unit_that_wavers():
    match = battle(character("Knight", 37, 60), swords("Swords", 30, 60, state="broken"), enemy("Foe", 80, 10))
    assert go(match)[1] == Rally("Knight", "Swords")


def test_a_blast_catches_enemies_and_spares_friends():
    match = battle(
        character("Wizard", 30, 60, WIZARD, spells=(FIREBALL,)),
        swords("Friend", 20, 44),
        enemy("Engaged", 20, 40),
        enemy("Alone", 40, 40),
    )
    order = order_of(match)
    assert isinstance(order, Cast)
    assert [name for name, _ in match.rules.plan_aim(match.board, order).caught] in (["Alone"], ["Engaged"])


def test_a_healer_heals_the_wounded_and_wastes_nothing_on_the_hale():
    def first_order(hp):
        cleric = character("Cleric", 30, 60, WIZARD, spells=(CURE,))
        return order_of(battle(cleric, character("Knight", 31, 60, hp=hp), enemy("Foe", 30, 10)))

    assert first_order(10) == Cast("Cleric", "Cure", "Knight")
    assert isinstance(first_order(58), Move | End)
