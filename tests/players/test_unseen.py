"""The computer when it knows of no enemy."""

from dataclasses import replace

import pytest

from game.board.objectives import Objective
from game.board.zones import SpellZone
from game.engine.match import Match
from game.engine.orders import Begin
from game.files.creatures.spells import built_in_spell
from game.players.battles import Matchup
from game.players.unseen import must_search
from tests.fields import DEFAULT, box, foe, table, unit
from tests.rules.action_scene import scenes

AREA = box("", 0, 0, 10, 10).outline
LURKER = replace(scenes.GOBLIN, routines=())


def cell(fog, hero=scenes.FIGHTER, **door):
    """A goblin hides in a small room, in a corner that cannot be seen through the door."""
    walls = [box("wall", 12, 0, 12.2, 3), box("wall", 12, 3, 15, 3.2), box("wall", 14.8, 0, 15, 3)]
    board = scenes.table(
        scenes.hero(x=5, y=8, creature=hero),
        scenes.foe(x=12.5, y=2.7, creature=LURKER, hidden=True),
        terrain=[*walls, replace(box("door", 13, 3, 14, 3.2), name="the door", **door)],
        indoors=True,
        fog=fog,
    )
    return replace(board, field=replace(board.field, size=(16, 10)))


@pytest.mark.parametrize(
    ("objective", "searches"),
    [
        (None, True),
        (Objective(kind="hold", outline=AREA), False),
        (Objective(kind="survive", side="Crown"), False),
        (Objective(kind="survive", side="Horde"), True),
        (Objective(kind="slay", side="Horde", target="It"), False),
        (Objective(kind="slay", side="Crown", target="Foe"), True),
        (Objective(kind="escape", side="Crown", outline=AREA, count=1), False),
        (Objective(kind="escape", side="Crown", outline=AREA, count=2), True),
        (Objective(kind="escape", side="Horde", outline=AREA, count=1), False),
    ],
)
def test_it_searches_unless_an_objective_gives_it_something_better_to_do(objective, searches):
    board = table(unit("It", 60, 60), foe("Foe", 100, 100), turn_limit=20)
    match = Match(DEFAULT, replace(board, field=replace(board.field, objectives=(objective,) if objective else ())))
    match.give(Begin())
    assert must_search(DEFAULT, match.board, match.board.pieces["It"]) == searches


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("hero", [scenes.FIGHTER, scenes.ARCHER], ids=["fighter", "archer"])
@pytest.mark.parametrize("door", [{}, {"locked": True, "hp": 5}], ids=["shut", "locked"])
def test_it_looks_behind_a_door(fog, hero, door):
    assert Matchup(scenes.RULES, cell(fog, hero, **door), {}).play(1).board.winner == "Party"


def test_it_goes_through_a_web_that_fills_the_only_doorway():
    web = SpellZone(1, built_in_spell("web", 3), box("", 12, 3.2, 15, 3.7).outline, by="Hero")
    board = replace(cell(False, open=True), zones=(web,))
    board = board.with_piece(replace(board.pieces["Foe"], hidden=False, creature=replace(LURKER, speed_ft=0)))
    assert "Hero entered the web." in Matchup(scenes.RULES, board, {}).play(1).log
