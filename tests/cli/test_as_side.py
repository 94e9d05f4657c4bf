"""`--as SIDE`."""

import json

import pytest

from game.cli.entry import main

FIELD = """
name = "Test"
board = [40, 30]
side = [{name = "Crown", home = "south"}, {name = "Horde", home = "north"}]
unit = [
    {name = "Pikes", side = "Crown", creature = "orc", at = [20, 25], acts_on = 5},
    {name = "Orcs", side = "Horde", creature = "orc", at = [30, 5], acts_on = 2},
    %s
]
"""
LURKER = '{name = "Lurker", side = "Horde", creature = "orc", at = [10, 5], acts_on = 9, hidden = true},'


@pytest.fixture
def field(tmp_path):
    (tmp_path / "field.toml").write_text(FIELD % LURKER)
    return str(tmp_path / "field.toml")


@pytest.mark.parametrize(("side", "knows"), [("crown", False), ("Horde", True)])
def test_run_prints_only_what_the_side_knows(field, capsys, side, knows):
    assert main(["run", field, "--as", side, "--json"]) == 0
    out = capsys.readouterr().out
    assert ("Lurker" in out, json.loads(out)["waiting_for"]) == (knows, "Lurker" if knows else None)


def test_render_draws_the_table_as_if_the_unknown_piece_were_not_there(field, tmp_path):
    (tmp_path / "without.toml").write_text(FIELD % "")
    runs = {"a": (field, "--as", "Crown"), "b": (str(tmp_path / "without.toml"),), "c": (field,)}
    for name, words in runs.items():
        assert main(["render", *words, "-o", str(tmp_path / f"{name}.png"), "--width", "320"]) == 0
    a, b, c = ((tmp_path / f"{name}.png").read_bytes() for name in runs)
    assert a == b != c


def test_an_unknown_side_is_named(field, capsys):
    assert main(["run", field, "--as", "Crwon"]) == 1
    assert 'Did you mean "Crown"?' in capsys.readouterr().err


def test_surprise_is_refused_in_a_mass_battle(tmp_path, capsys):
    (tmp_path / "field.toml").write_text((FIELD % "").replace('home = "south"', 'home = "south", surprised = true'))
    assert main(["check", str(tmp_path / "field.toml")]) == 1
    assert "Only an action scene has surprise" in capsys.readouterr().err
