from dataclasses import replace

from game.board.objectives import Objective
from game.engine.match import Match
from game.engine.orders import Begin
from game.rules import DEFAULT
from tests.fields import box, foe, table, unit
from tests.ui.battle.player import Player

HILL = box("hill", 10, 10, 30, 30).outline


def seated(begin=True):
    board = table(
        unit("A", 20, 20), foe("B", 40, 20), foe("C", 44, 8, state="reserve", arrives=3), size=(48, 36), turn_limit=3
    )
    crown, horde = board.field.sides
    aim = Objective("hold", "The hill", outline=HILL, points=2)
    match = Match(
        DEFAULT,
        replace(board, field=replace(board.field, objectives=(aim,), sides=(replace(crown, deploy=HILL), horde))),
    )
    if begin:
        match.give(Begin())
    return Player(match)


def test_the_aims_the_score_and_the_reserves_are_in_view():
    p = seated()
    assert p.shows("Anyone: Hold the hill") and p.shows("Horde: 1 more in turn 3") and p.shows("Turn 1 of 3")
    for _ in "AB":
        p.click("End activation")
    assert p.shows("Crown 2 · Horde 0") and p.shows("Held by Crown")


def test_the_players_end_the_battle_and_the_result_says_why():
    p = seated()
    p.click("Menu")
    p.click("End the battle…")
    p.choose("Winner", "Horde")
    p.click("End it")
    p.settle()
    assert p.shows("Victory for Horde") and p.shows("the players agreed on it")


def test_a_piece_cannot_be_dropped_outside_its_zone():
    p = seated(begin=False)
    p.pull("A", (34, 28))
    assert p.shows("Outside the deployment zone: A")
    p.release()
    assert p.piece("A").at == (20, 20)
