import json
from pathlib import Path

import pytest

from game.cli import main
from game.files.creatures import creature_named, is_in_library

BLOCKS = Path(__file__).parents[1] / "files" / "creatures" / "blocks"
OX = BLOCKS / "table_35_wiki.txt"


@pytest.fixture
def creature(capsys):
    def run(*arguments, status=0):
        assert main(["creature", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def test_the_json_of_a_creature(creature):
    [ogre] = json.loads(creature("OGRE", "--json").out)
    fixed = {
        "name": "Ogre",
        "size": "large",
        "hp": 29,
        "ac": 16,
        "initiative": -1,
        "speed": 30,
        "reach": 10,
        "fort": 6,
        "ref": 0,
        "will": 1,
        "unit": {"counter": 6, "hp": 290, "move": 12, "reach": 2},
        "warnings": [],
        "routines": [
            [{"name": "greatclub", "kind": "melee", "bonus": 8, "damage": "2d8+7"}],
            [{"name": "javelin", "kind": "ranged", "bonus": 1, "damage": "1d8+5"}],
        ],
    }
    assert json.dumps({name: ogre[name] for name in fixed}) == json.dumps(fixed)


def test_the_sheet_shows_the_unit_and_what_is_left_to_the_game_master(creature):
    sheet = creature("troll").out
    assert 'Unit        6" counter, 630 hp, move 12", reach 2"' in sheet
    assert "Ability     rend: 2d6+9 damage when two such attacks hit" in sheet and "Game master" not in sheet
    assert "Game master rust" in creature("rust monster").out


def test_the_json_names_what_is_applied_and_keeps_a_fliers_speed(creature):
    [wraith] = json.loads(creature("wraith", "--json").out)
    assert wraith["abilities"] == ["constitution drain", "unnatural aura", "turn resistance", "incorporeal"]
    assert (wraith["left_to_game_master"], wraith["notes"][0]) == (["create spawn"], "darkvision 60 ft.")
    assert (wraith["speed"], wraith["speeds"], "thac0" in wraith) == (60, {"fly": 60}, False)


def test_an_ac_that_is_in_doubt_needs_the_option(creature):
    block = BLOCKS.with_name("other_blocks") / "ac_in_doubt.txt"
    assert "--ac descending or --ac ascending" in creature("--from", block, status=1).err
    [cultist] = json.loads(creature("--from", block, "--ac", "descending", "--json").out)
    assert (cultist["ac"], cultist["thac0"], cultist["morale"]) == (10, 19, 7)


def test_with_no_name_it_lists_all(creature):
    rows = creature().out.splitlines()
    assert (len(rows), rows[1].split()) == (590 + 233, ["Aboleth", "huge", "aberration", "CR", "7"])
    assert len(json.loads(creature("--json").out)) == 590 + 233


def test_a_table_gives_each_column_with_its_warnings_and_a_name_picks_one(creature):
    file = BLOCKS / "table_35_shared_cells.txt"
    glooms = json.loads(creature("--from", file, "--json").out)
    assert [(each["name"], len(each["warnings"])) for each in glooms] == [("Lesser Gloom", 2), ("Greater Gloom", 2)]
    assert json.loads(creature("greater gloom", "--from", file, "--json").out) == glooms[1:]


def test_a_paste_is_kept_but_takes_a_name_in_use_only_when_told_to(creature, tmp_path):
    assert "Kept Clockwork Ox in " in creature("--from", OX).out
    assert "already in your library" in creature("--from", OX).out
    assert creature_named("clockwork ox").hp == 74

    (tmp_path / "ogre.txt").write_text(OX.read_text(encoding="utf-8").replace("Clockwork Ox", "Ogre"), "utf-8-sig")
    assert "that name is taken" in creature("--from", tmp_path / "ogre.txt").out
    assert not is_in_library("ogre")
    creature("--from", tmp_path / "ogre.txt", "--keep")
    assert creature_named("ogre").hp == 74


def test_a_library_that_cannot_be_written_fails_only_an_order_to_keep(creature, home):
    home.write_text("a file where the folder should be")
    assert "is not kept" in creature("--from", OX).out
    assert "Cannot write" in creature("--from", OX, "--keep", status=1).err


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["ogr"], 'Did you mean "Ogre"?'),
        (["--from", "missing.txt"], "missing.txt: Cannot read the file"),
        (["--from", Path(__file__).parent / "../conftest.py"], "Cannot find the hit points"),
        (["orc", "--from", OX], 'It holds "Clockwork Ox"'),
    ],
)
def test_a_failure_goes_to_standard_error(creature, arguments, told):
    out, err = creature(*arguments, "--json", status=1)
    assert out == ""
    assert told in err


def test_a_name_of_several_words_needs_no_quotes(creature):
    [giant] = json.loads(creature("hill", "giant", "--json").out)
    assert (giant["name"], giant["hp"]) == ("Hill Giant", 102)


def test_a_name_may_follow_the_options(creature):
    assert [each["name"] for each in json.loads(creature("--json", "ogre").out)] == ["Ogre"]
