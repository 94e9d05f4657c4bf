"""The computer at doors."""

from dataclasses import replace

import pytest

from game.board.objectives import Objective
from game.engine.match import Match
from game.engine.orders import Begin, MakeAttack, Open
from game.players import choose
from game.rules import DEFAULT
from tests.fields import HULK, box, foe, table, unit
from tests.players.armies import SWORDS
from tests.rules.action_scene import scenes


def gate(**keys):
    return replace(box("door", 17, 20, 23, 21), name="the gate", **keys)


def played(rules, board, turns, player="tactician"):
    """The first side is the computer's. The other gives the usual answer to everything."""
    match = Match(rules, board)
    match.give(Begin())
    while (prompt := match.prompt) and match.board.turn <= turns:
        ours = prompt.side == board.field.sides[0].name
        idle = next((offer.order for offer in prompt.offers if offer.order.do in ("end", "hold")), None)
        match.give(choose(player, rules, match.board, prompt) if ours else idle or prompt.offers[0].order)
    return match


def siege(door, wall_to=48):
    terrain = [box("wall", 0, 20, wall_to, 21), door]
    return table(
        unit("Orcs", 8, 34, creature=SWORDS),
        foe("Foe", 20, 6, 180, HULK),
        terrain=terrain,
        size=(48, 48),
        reactions="never",
    )


def given(match):
    return [entry.order for entry in match.entries]


@pytest.mark.parametrize("player", ["tactician", "rusher"])
def test_it_opens_the_door_on_its_way(player):
    match = played(DEFAULT, siege(gate()), 4, player)
    assert Open("Orcs", "the gate") in given(match) and match.board.pieces["Orcs"].at[1] < 20


def test_it_breaks_a_gate_that_the_enemy_holds():
    match = played(DEFAULT, siege(gate(held_by="Horde", hp=120)), 6)
    assert match.board.field.terrain[1].state == "broken" and match.board.pieces["Orcs"].at[1] < 20


def test_it_goes_round_a_gate_that_would_take_longer_to_break():
    match = played(DEFAULT, siege(gate(locked=True, hp=5000), wall_to=36), 6)
    assert match.board.field.terrain[1].hp == 5000 and match.board.pieces["Orcs"].at[1] < 20


def test_the_weaker_side_keeps_its_own_gate_shut():
    assert not played(DEFAULT, siege(gate(held_by="Crown", hp=100)), 4).board.field.terrain[1].open


def test_it_opens_a_door_to_reach_an_objective():
    board = siege(gate())
    board = board.with_piece(board.pieces["Foe"].moved_to(board.pieces["Foe"].pose._replace(x=44, y=44)))
    temple = Objective("hold", side="Crown", outline=box("", 14, 4, 26, 14).outline)
    assert (
        played(DEFAULT, replace(board, field=replace(board.field, objectives=(temple,), turn_limit=5)), 5).board.winner
        == "Crown"
    )


@pytest.mark.parametrize("fog", [False, True])
def test_a_figure_finds_its_enemy_two_rooms_away(fog):
    walls = [box("wall", x, 0, x + 0.1, 20) for x in (12, 16)]
    doors = [
        replace(box("door", 12, 9.5, 12.1, 10.5), name="one"),
        replace(box("door", 16, 9.5, 16.1, 10.5), name="two", locked=True, hp=3),
    ]
    match = played(scenes.RULES, scenes.table(scenes.hero(), scenes.foe(x=18), terrain=[*walls, *doors], fog=fog), 8)
    assert [each.state for each in match.board.field.terrain[2:]] == ["open", "broken"]
    assert any(isinstance(order, MakeAttack) and order.target == "Foe" for order in given(match))


@pytest.mark.parametrize("player", ["tactician", "rusher"])
def test_a_unit_too_broad_for_the_gate_still_breaks_it(player):
    narrow = replace(box("door", 18, 20, 21, 21), held_by="Horde", hp=120)
    match = played(DEFAULT, siege(narrow), 6, player)
    assert match.board.field.terrain[1].state == "broken" and match.board.pieces["Orcs"].at[1] > 21
