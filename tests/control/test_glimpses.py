from game.control.knowledge import _glimpsing
from tests.fields import foe, table, unit


def test_two_shooters_on_one_board_each_see_the_mover_where_it_crosses_their_sight():
    known, mover = table(unit("Bows", 10, 10)), table(foe("Runner", 50, 50)).pieces["Runner"]
    first = _glimpsing(known, mover, (30, 30))
    assert _glimpsing(known, mover, (30, 30)) is first
    assert [each.pieces["Runner"].at for each in (first, _glimpsing(known, mover, (40, 30)))] == [(30, 30), (40, 30)]
