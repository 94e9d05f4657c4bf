import json
import os

import pytest

from game import open_battle
from game.cli import main
from tests.files.samples import FORD, SCENE, jsonl, written

HIT = [{"do": "dice", "faces": [15, *[2] * 20, 7]}, {"piece": "Red Fangs", "do": "attack", "target": "Pikes"}]
PASS = {"piece": "Red Fangs", "do": "end"}


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, FORD)

    def run(*arguments, orders=(), file="battle.toml"):
        written(tmp_path, jsonl(*orders), "orders.jsonl")
        return main(["run", file, "--orders", "orders.jsonl", *arguments]), *capsys.readouterr()

    return run


def test_json_is_the_state_and_plain_output_is_its_log(run):
    code, out, err = run("--json", orders=[*HIT, PASS])
    state = json.loads(out)
    assert run(orders=[*HIT, PASS]) == (0, "\n".join(state.pop("log")) + "\n", "")
    fangs = {"side": "Horde", "at": [20.0, 26.0], "facing": 180.0, "hp": 50, "max_hp": 50, "state": "steady"}
    pikes = {"side": "Crown", "at": [20.0, 30.0], "facing": 0.0, "hp": 320, "max_hp": 400, "state": "steady"}
    pieces = {"Red Fangs": fangs, "Pikes": pikes}
    fangs["conditions"] = pikes["conditions"] = []
    assert (code, err) == (0, "")
    assert state.pop("score") == {"Crown": 0, "Horde": 0}
    assert state == {"turn": 1, "waiting_for": "Pikes", "winner": None, "dice_left": 1, "pieces": pieces, "doors": {}}


def test_a_finished_battle_names_its_winner_and_lists_the_fallen(run):
    state = json.loads(run("--json", orders=[{"piece": "Pikes", "do": "damage", "amount": 400}])[1])
    assert (state["winner"], state["waiting_for"], state["pieces"]["Pikes"]["state"]) == ("Horde", None, "destroyed")


def test_the_seed_decides_the_dice(run):
    logs = [run(*seed, orders=HIT[1:])[1] for seed in ([], ["--seed", "0"], ["--seed", "5"], ["--seed", "5"])]
    assert logs[0] == logs[1] != logs[2] == logs[3]


def test_a_save_is_continued_even_in_mid_move(run):
    away, strike = {"piece": "Red Fangs", "do": "move", "path": [[20, 18]]}, {"piece": "Pikes", "do": "strike"}
    assert json.loads(run("--seed", "5", "--save", "s.json", "--json", orders=[away])[1])["waiting_for"] == "Pikes"
    whole = run("--seed", "5", orders=[away, strike])
    assert run("--seed", "6", file="s.json", orders=[strike]) != whole
    assert run("--save", "s.json", file="s.json", orders=[strike]) == whole
    assert not open_battle("s.json").in_flight


def test_a_refused_order_shows_the_state_before_it_and_saves_nothing(run, tmp_path):
    _, before, _ = run("--json", orders=HIT)
    old = written(tmp_path, "an earlier save", "s.json")
    far = {"piece": "Red Fangs", "do": "move", "path": [[20, 2]]}
    code, out, err = run("--json", "--save", "s.json", orders=[*HIT, far, PASS])
    assert (code, out, old.read_text()) == (1, before, "an earlier save")
    assert err.startswith("orders.jsonl: line 3: ") and err.endswith("Nothing was saved to s.json.\n")


def test_a_malformed_line_stops_everything(run, tmp_path):
    assert run("--json", "--save", "s.json", orders=[PASS, {"do": "end"}]) == (
        1,
        "",
        "orders.jsonl: line 2: piece: It is missing.\n",
    )
    assert not (tmp_path / "s.json").exists()


@pytest.mark.parametrize("name", ["battle.toml", "./orders.jsonl"])
def test_a_save_never_replaces_the_scenario_or_the_orders(run, tmp_path, name):
    code, _, err = run("--save", name, orders=[PASS])
    assert code == 1 and "would overwrite" in err
    assert "musterfield" not in (tmp_path / name).read_text()


def test_a_save_that_cannot_be_written_fails(run):
    code, out, err = run("--save", "battle.toml/s.json")
    assert (code, out) == (1, "") and "Cannot write the file" in err


def test_an_add_line_may_name_a_creature_that_the_scenario_never_placed(run, tmp_path):
    written(tmp_path, FORD + '[creature.reserve]\nbase = "orc"\nhp = 7')
    add = {"do": "add", "name": "Late", "side": "Crown", "creature": "reserve", "at": [60, 40]}
    assert json.loads(run("--json", orders=[add])[1])["pieces"]["Late"]["hp"] == 70


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_a_save_replaces_neither_a_pipe_nor_a_read_only_file(run, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    written(tmp_path, "kept", "locked.json").chmod(0o444)
    assert "a pipe" in run("--save", "pipe")[2] and (tmp_path / "pipe").is_fifo()
    assert "read-only" in run("--save", "locked.json")[2] and (tmp_path / "locked.json").read_text() == "kept"


def test_an_action_scene_draws_its_dice_in_order_and_its_save_carries_its_chart(run, tmp_path):
    chart = written(tmp_path, "[[row]]\r\nup_to = 2\r\ntext = “Ours”\r\ntimes = 3", "mine.toml")
    settings = '[options]\ncriticals = "charts"\ninitiative = "sides"\n[charts]\ncritical = "mine.toml"'
    written(tmp_path, SCENE.replace("hp = 4", "hp = 40") + settings, "scene.toml")
    declared = [
        {"do": "dice", "faces": [5, 2]},
        {"piece": "Snag", "do": "declare", "move": "stand", "action": "attack"},
        {"piece": "Brand", "do": "declare", "move": "stand", "action": "attack"},
    ]
    assert run("--save", "s.json", file="scene.toml", orders=declared)[0] == 0
    chart.unlink()
    shot = [{"do": "dice", "faces": [18, 5, 2, 2]}, {"piece": "Brand", "do": "attack", "target": "Snag"}]
    state = json.loads(run("--json", file="s.json", orders=shot)[1])
    assert (state["pieces"]["Snag"]["hp"], state["waiting_for"], state["dice_left"]) == (34, "Snag", 0)
    assert any("Ours" in line for line in state["log"])


def test_a_terminal_is_told_whose_order_comes_next(run, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert run(orders=[PASS])[2] == "Waiting for an order for Pikes.\n"


@pytest.mark.parametrize("typed", ["battle", "battle.tml"])
def test_a_file_named_without_its_suffix_is_offered(run, typed):
    told = f'{typed}: There is no such file or built-in scenario. Did you mean "battle.toml"?\n'
    assert run(file=typed) == (1, "", told)
