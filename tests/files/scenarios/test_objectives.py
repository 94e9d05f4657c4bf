import pytest

from game import open_battle
from game.files.scenarios import draft, read_scenario, scenario_text
from game.files.scenarios.from_board import scenario_of
from tests.files.samples import FORD, problems, swapped, written

AREA = "outline = [[30, 40], [40, 40], [40, 48]]"


def with_objective(*lines):
    return "turn_limit = 3\n" + FORD + "\n[[objective]]\n" + "\n".join(lines)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (['kind = "slay"', 'side = "Crown"', 'target = "Red Fang Chief"'], 'There is no piece "Red Fang Chief"'),
        (['kind = "slay"', 'side = "Crown"', 'target = "Pikes"'], '"Pikes" is no enemy of Crown'),
        (['kind = "slay"', 'side = "Crown"'], "target: Name the piece to slay."),
        (['kind = "hold"', "outline = [[80, 1], [90, 1], [90, 9]]"], "The area is off the table"),
        (['kind = "hold"', "outline = [[1, 1], [9, 9], [9, 1], [1, 9]]"], "crosses itself"),
        (['kind = "hold"'], "outline: Give the corners of the area to hold."),
        (['kind = "hold"', AREA, "count = 4"], "cannot be held for 4 turns"),
        (['kind = "hold"', AREA, 'side = "Crwn"'], 'Did you mean "Crown"?'),
        (['kind = "hold"', AREA, "points = 0"], "points:"),
        (['kind = "escape"', AREA], "side: Name the side that must escape."),
        (['kind = "escape"', AREA, 'side = "Crown"', "count = 2"], "Crown has 1 piece, so 2 cannot escape."),
        (['kind = "survive"', 'side = "Crown"', AREA], "Only an objective to hold or escape has this key."),
        (['kind = "capture"'], "kind: It must be"),
    ],
)
def test_a_bad_objective_is_named(tmp_path, lines, told):
    assert told in str(problems(written(tmp_path, with_objective(*lines))))


def test_surviving_needs_a_turn_limit(tmp_path):
    text = with_objective('kind = "survive"', 'side = "Crown"').replace("turn_limit = 3\n", "")
    assert "needs a turn_limit" in str(problems(written(tmp_path, text)))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("acts_on = 5", "arrives = 4", "never come on"),
        ("acts_on = 5", 'arrives = 2\nstate = "shaken"', "Leave the state out."),
        ("acts_on = 5", "counter = 2", "Only a character has this key."),
        ('home = "north"', "deploy = [[0, -9], [9, -9], [9, -1]]", "deploy: The area is off the table"),
    ],
)
def test_a_bad_reserve_or_zone_is_named(tmp_path, old, new, told):
    assert told in str(problems(written(tmp_path, "turn_limit = 3\n" + swapped(FORD, old, new))))


def test_names_are_found_however_typed_and_all_of_it_is_written_back(tmp_path):
    text = with_objective('Kind = "Slay"', 'side = "crown"', 'target = "red-fangs"', "points = 2")
    text = text.replace("acts_on = 5", "arrives = 2").replace('home = "north"', "deploy = [[0, 0], [72, 0], [72, 9]]")
    path = written(tmp_path, text)
    scenario, match = read_scenario(path), open_battle(path)
    (objective,) = match.board.field.objectives
    assert (objective.side, objective.target, match.board.pieces["Pikes"].state) == ("Crown", "Red Fangs", "reserve")
    assert read_scenario(written(tmp_path, scenario_text(scenario, tmp_path))) == scenario
    assert draft(scenario_of(match.board, match.seats)).board == match.board
