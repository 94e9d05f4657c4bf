import os

import pytest

from game import open_battle, save_battle
from game.cli import main
from game.files.paths import file_stem
from game.files.problems import BadFile
from game.files.replacing import ChangedOnDisk, replace_file, version_of, write_anew
from tests.files.samples import FORD, written

SAVE = b'{"format": 1,\n "musterfield": "save", "seed": %d}'
CREATURE = "[creature.ogre]\nhp = 40\n"


def copies(folder):
    return {path.name: path.read_bytes() for path in folder.glob("old/*")}


def test_each_replaced_version_is_kept_and_named(tmp_path):
    path = tmp_path / "battle.json"
    results = [replace_file(path, SAVE % seed, "save") for seed in (1, 2, 2, 3)]
    assert [each.copy for each in results] == [None, tmp_path / "old/battle.json", None, tmp_path / "old/battle-2.json"]
    assert copies(tmp_path) == {"battle.json": SAVE % 1, "battle-2.json": SAVE % 2}
    assert results[1].notice == f"The earlier battle.json is kept as {tmp_path / 'old/battle.json'}"


def test_saving_again_and_again_keeps_only_the_version_that_was_opened(tmp_path):
    path = tmp_path / "battle.json"
    path.write_bytes(SAVE % 0)
    version = version_of(path)
    for seed in range(4):
        version = replace_file(path, SAVE % seed, "save", version).version
    assert (path.read_bytes(), copies(tmp_path)) == (SAVE % 3, {"battle.json": SAVE % 0})


def test_a_file_that_changed_on_disk_is_replaced_only_on_asking_again(tmp_path):
    path = tmp_path / "battle.json"
    version = replace_file(path, SAVE % 1, "save").version
    path.write_bytes(SAVE % 2)
    with pytest.raises(ChangedOnDisk):
        replace_file(path, SAVE % 3, "save", version)
    assert (path.read_bytes(), copies(tmp_path)) == (SAVE % 2, {})
    assert replace_file(path, SAVE % 3, "save").copy.read_bytes() == SAVE % 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_copy_of_a_private_file_is_private(tmp_path):
    path = written(tmp_path, "secret plans", "notes.txt")
    path.chmod(0o600)
    assert replace_file(path, SAVE % 1, "save").copy.stat().st_mode & 0o777 == 0o600


def test_nothing_is_replaced_where_no_copy_can_be_kept(tmp_path):
    path = written(tmp_path, "mine", "notes.txt")
    (tmp_path / "old").touch()
    with pytest.raises(BadFile, match="No copy of it can be kept"):
        replace_file(path, SAVE % 1, "save")
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("command", "text", "kind"),
    [
        ("run first --save", FORD, "scenario"),
        ("run first --save", "\ufeff[[Side]]\r\nname = = ", "scenario"),
        ("run first --save", CREATURE, "creature file"),
        ("report first -o", (SAVE % 1).decode()[:-5], "save"),
        ("counters first -o", FORD, "scenario"),
        ("render first --width 64 -o", FORD, "scenario"),
    ],
    ids=range(6),
)
def test_no_command_replaces_the_users_work_with_another_kind_of_file(tmp_path, capsys, command, text, kind):
    path = tmp_path / "mine.png"
    path.write_bytes(text.encode())
    assert main([*command.split(), str(path)]) == 1
    assert f"It is a {kind}, and a" in capsys.readouterr().err
    assert (path.read_bytes(), copies(tmp_path)) == (text.encode(), {})


@pytest.mark.parametrize(
    ("command", "name"),
    [("report", "a.html"), ("counters", "a.pdf"), ("render", "a.png"), ("render", "a.jpg"), ("render", "a.webp")],
)
def test_an_export_keeps_a_copy_of_any_file_but_an_earlier_export(tmp_path, capsys, command, name):
    path = written(tmp_path, "mine", name)
    small = ["--width", "64"] if command == "render" else []
    for board in (20, 30):
        field = written(tmp_path, f'board = [{board}, 20]\n[[side]]\nname = "A"\n[[side]]\nname = "B"', "field.toml")
        assert main([command, str(field), "-o", str(path), *small]) == 0
    assert copies(tmp_path) == {name: b"mine"}
    assert capsys.readouterr().err == f"The earlier {name} is kept as {tmp_path / 'old' / name}\n"


def test_run_keeps_an_older_battle_but_not_each_step_of_one(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, '{"do": "draw"}', "orders.jsonl")
    assert main(["run", "first", "--save", "b.json"]) == 0
    assert main(["run", "b.json", "--orders", "orders.jsonl", "--save", "b.json"]) == 0
    assert (capsys.readouterr().err, copies(tmp_path)) == ("", {})
    assert main(["run", "first", "--save", "b.json"]) == 0
    assert f"kept as old{os.sep}b.json" in capsys.readouterr().err
    assert open_battle("old/b.json").board.winner == "draw"


def test_the_api_returns_the_copy_and_spares_a_scenario(tmp_path):
    assert save_battle(open_battle("first", 1), tmp_path / "b.json") is None
    assert open_battle(save_battle(open_battle("first", 2), tmp_path / "b.json")).seed == 1
    with pytest.raises(BadFile, match="It is a scenario"):
        save_battle(open_battle("first"), written(tmp_path, FORD))


@pytest.mark.parametrize(("command", "name"), [("report", "a.html"), ("counters", "a.pdf")])
def test_an_export_that_has_been_written_on_is_kept(tmp_path, command, name):
    path = tmp_path / name
    field = written(tmp_path, 'board = [20, 20]\n[[side]]\nname = "A"\n[[side]]\nname = "B"', "field.toml")
    assert main([command, str(field), "-o", str(path)]) == 0
    path.write_bytes(annotated := path.read_bytes() + b"Here the ogre fell.")
    assert main([command, str(field), "-o", str(path)]) == 0
    assert copies(tmp_path) == {name: annotated}


def test_a_new_file_takes_a_free_name_unless_it_is_there_already(tmp_path):
    names = [write_anew(tmp_path / "map.png", data).name for data in (b"one", b"two", b"one", b"two")]
    assert (names, (tmp_path / "map.png").read_bytes()) == (["map.png", "map-2.png"] * 2, b"one")


@pytest.mark.parametrize(("name", "stem"), [("Con", "con-battle"), ("../?", "battle"), ("Ælf: 2 / 3", "ælf-2-3")])
def test_any_name_gives_one_that_every_system_allows(name, stem):
    assert file_stem(name, "battle") == stem
