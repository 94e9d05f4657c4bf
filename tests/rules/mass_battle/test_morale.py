from dataclasses import replace

import pytest

from game.engine.orders import Damage, MakeAttack, Move
from game.rules import DEFAULT
from tests.fields import HULK, OGRE, ORC, battle, box, character, end, foe, give, lines, piece, unit


def ogres(**figures):
    return battle(unit("Watch", 60, 60), foe("Ogres", 20, 30, **{"creature": OGRE, **figures}), foe("Rest", 90, 90))


def test_the_ladder():
    match, states = ogres(), []
    for hp, face in zip((145, 144, 72, 71, 70), (14, 13, 18, 19, 5), strict=True):
        give(match, Damage("Ogres", piece(match, "Ogres").hp - hp), face)
        states.append(piece(match, "Ogres").state)
    assert states == ["steady", "shaken", "broken", "broken", "routed"]
    assert "Ogres" not in match.board.pieces.index


def test_no_save_above_half():
    assert len(lines(give(ogres(), Damage("Ogres", 144)))) == 2


def test_one_hit_forces_one_save():
    match = ogres()
    assert "Ogres, Will save for morale: 2 + 1 = 3 against DC 20: failed." in lines(
        give(match, Damage("Ogres", 230), 2)
    )
    assert piece(match, "Ogres").state == "shaken"


@pytest.mark.parametrize(("will", "face", "state"), [(-30, 20, "steady"), (30, 1, "shaken")])
def test_natural_rolls_on_saves(will, face, state):
    match = ogres(creature=replace(OGRE, will=will))
    give(match, Damage("Ogres", 200), face)
    assert piece(match, "Ogres").state == state


def test_the_fearless_make_no_save():
    match = ogres(creature=replace(OGRE, fearless=True))
    give(match, Damage("Ogres", 289))
    assert piece(match, "Ogres").state == "steady"


@pytest.mark.parametrize(("face", "asked"), [(17, "Orcs"), (16, "Foe")])
def test_shaken_orcs_must_save_to_act(face, asked):
    match = battle(unit("Orcs", 20, 30, state="shaken"), foe("Foe", 20, 26), dice=[face])
    assert (match.prompt.piece, piece(match, "Orcs").state) == (asked, "shaken")
    assert len(DEFAULT.plan_move(match.board, Move("Foe", ((20, 18),))).provocations) == (face == 17)


def test_a_unit_stands_in_the_turn_that_breaks_it_and_retreats_in_the_next():
    match = ogres(state="shaken")
    give(match, Damage("Ogres", 200), 2)
    end(match)
    assert (match.prompt.piece, piece(match, "Ogres").at) == ("Rest", (20, 30))
    end(match), end(match)
    assert piece(match, "Ogres").at == pytest.approx((20, 18))
    end(match), end(match)
    assert (piece(match, "Ogres").state, piece(match, "Ogres").at) == ("broken", pytest.approx((20, 6)))
    end(match), end(match)
    assert (piece(match, "Ogres").state, piece(match, "Ogres").at) == ("fled", pytest.approx((20, 3)))


def retreating(*others, **settings):
    return battle(foe("Orcs", 20, 30, 180, state="broken", creature=HULK), foe("Rest", 90, 90), *others, **settings)


@pytest.mark.parametrize("kind", ["wall", "water"])
def test_a_retreat_steers_round_terrain(kind):
    match = retreating(terrain=[box(kind, 0, 27, 23, 28)])
    assert piece(match, "Orcs").at == pytest.approx((25, 23), abs=1e-3)


@pytest.mark.parametrize("room_in", [0.5, 3, 11.9])
def test_boxed_in_it_stays(room_in):
    top = 27.5 - room_in
    pen = [
        box("wall", 17, top, 23, top + 0.5),
        box("wall", 17, 32.5, 23, 33),
        box("wall", 17, top, 17.5, 33),
        box("wall", 22.5, top, 23, 33),
    ]
    match = retreating(terrain=pen)
    assert piece(match, "Orcs").at == (20, 30)
    assert "Orcs found no way to retreat, and stayed." in match.log


@pytest.mark.parametrize(("ground", "y"), [("road", 18), ("rough", 24)])
def test_cut_off_it_runs_for_home_while_it_has_room_for_a_full_move(ground, y):
    match = retreating(terrain=[box("water", 0, 12, 120, 16), box(ground, 0, 16, 40, 40)])
    assert piece(match, "Orcs").at == pytest.approx((20, y))
    end(match), end(match)
    assert piece(match, "Orcs").at == pytest.approx((20, 18))


def test_a_retreat_provokes_and_goes_on():
    match = retreating(unit("Pikes", 20, 34), dice=[15, *[1] * 20])
    assert (piece(match, "Orcs").hp, piece(match, "Orcs").at) == (4940, pytest.approx((20, 18)))


@pytest.mark.parametrize(("limited", "dice"), [(False, (15, 1, 19, 15, 1, 19)), (True, (15, 1, 19, 15, 1))])
def test_the_option_limits_the_saves_that_characters_force(limited, dice):
    match = battle(
        character("Hero", 20, 26),
        foe("Orcs", 20, 23, creature=replace(ORC, hp=50), hp=200),
        limit_character_morale=limited,
    )
    events = give(match, MakeAttack("Hero", "Orcs"), *dice)
    assert sum("Will save" in line for line in lines(events)) == 2 - limited
