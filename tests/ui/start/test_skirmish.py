import pytest

from game.skirmish.points import side_points


@pytest.fixture
def s(d, monkeypatch):
    seeds = iter(range(100))
    monkeypatch.setattr("random.randrange", lambda _: next(seeds))
    d.settle()
    d.click("Quick skirmish…")
    return d


def test_the_choices_make_the_battle(s):
    for label, choice in (
        ("Game", "Action scene"),
        ("Size", "Small"),
        ("Aim", "Hold the centre"),
        ("Northern force", "Undead"),
    ):
        s.choose(label, choice)
    s.click("Deploy first")
    board = s.match.board
    assert (board.field.rules, board.begun, board.field.sides[1].name) == ("action-scene", False, "Undead")
    assert [each.kind for each in board.field.objectives] == ["hold"]
    assert [seat.player for seat in s.match.seats.values()] == ["human", "computer"]
    assert all(120 <= total <= 150 for total in side_points(board).values())


def test_a_picked_army_stays_within_the_budget_and_outlasts_a_new_draw(s):
    s.choose("Size", "Small")
    s.choose("Southern force", "Horde")
    s.click("Pick the army…")
    s.click("Clear")
    for _ in range(25):
        s.click("+")
    s.click("Take this army")
    s.click("Draw again")
    assert s.shows("seed 1")
    s.click("Play")
    own = [piece for piece in s.match.board.pieces.values() if piece.side == "Horde"]
    assert len({piece.creature for piece in own}) == 1
    total = side_points(s.match.start)["Horde"]
    assert total <= 150 < total + total / len(own)


def test_the_editor_shows_each_sides_total(s):
    s.click("Edit")
    s.settle()
    totals = side_points(s.app.screens[-1].doc.board).values()
    assert len(totals) == 2 and all(s.shows(f"{total} pts") for total in totals)
