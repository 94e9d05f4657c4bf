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


def run_as_crown(tmp_path, text, order):
    (tmp_path / "field.toml").write_text(text)
    (tmp_path / "orders.jsonl").write_text(json.dumps(order))
    return main(["run", str(tmp_path / "field.toml"), "--orders", str(tmp_path / "orders.jsonl"), "--as", "Crown"])


@pytest.mark.parametrize("spell", ["Fireball", "Web", "Wall of fire"])
@pytest.mark.parametrize("at", [[10, 5], [28, 5]])
def test_an_area_spell_does_not_tell_whom_it_found_unseen(tmp_path, capsys, spell, at):
    mage = f"""character = [{{name = "Mage", side = "Crown", creature = "orc", at = [20, 15], acts_on = 20, spell = [
        {{name = "{spell}", level = 9}}]}}]"""
    lines = []
    for lurker in (LURKER.replace("[10, 5]", str([at[0] - 2, 5])), ""):
        order = {"piece": "Mage", "do": "cast", "spell": spell, "at": at}
        assert run_as_crown(tmp_path, FIELD % lurker + mage, order) == 0
        lines.append(next(line for line in capsys.readouterr().out.splitlines() if " cast " in line))
    assert lines[0] == lines[1]


@pytest.mark.parametrize("typed", ["Lurkr", "Q"])
def test_a_misspelt_name_brings_no_hint_of_an_unknown_piece(tmp_path, capsys, typed):
    assert run_as_crown(tmp_path, FIELD % LURKER, {"piece": "Pikes", "do": "attack", "target": typed}) == 1
    assert capsys.readouterr().err.endswith(f'There is no piece "{typed}".\n')
