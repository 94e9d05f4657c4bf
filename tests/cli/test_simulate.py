import json
import signal

import pytest

from game.cli import main
from game.cli import simulate as command
from game.files.battles import open_battle
from game.files.saves import save_battle
from game.players.battles import Matchup

QUICK = ["simulate", "duel", "--battles", "3", "--jobs", "1"]


def test_json_has_the_fixed_keys_and_nothing_else_is_written(capsys):
    assert main([*QUICK, "--seed", "4", "--player", " accuser = Rusher", "--json"]) == 0
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert list(result)[:6] == ["battles", "wins", "draws", "mean_turns", "activations", "seconds"]
    assert sum(result["wins"].values()) + result["draws"] == result["battles"] == 3
    assert sorted(result["players"].values()) == ["rusher", "tactician"]
    assert err == ""


def test_the_report_names_every_side_and_piece(capsys):
    assert main(QUICK) == 0
    out, board = capsys.readouterr().out, open_battle("duel").board
    assert all(name in out for name in (*board.pieces, *board.field.teams, "95% interval", "rounds on average"))


@pytest.mark.parametrize(
    ("choice", "cause"),
    [("rusher", "is not SIDE=NAME"), ("Acuser=rusher", 'no side "Acuser"'), ("Accuser=genius", 'no player "genius"')],
)
def test_a_bad_player_is_bad_usage(capsys, choice, cause):
    assert main([*QUICK, "--player", choice]) == 2
    assert cause in capsys.readouterr().err


def test_ctrl_c_reports_the_battles_so_far(capsys, monkeypatch):
    real = command.simulate

    def interrupted(*args, **settings):
        return real(*args, **settings | {"progress": lambda _: signal.raise_signal(signal.SIGINT)})

    monkeypatch.setattr(command, "simulate", interrupted)
    assert main([*QUICK, "--json"]) == 130
    out, err = capsys.readouterr()
    assert (json.loads(out)["battles"], err) == (1, "Cancelled after 1 of 3 battles.\n")


def test_a_finished_battle_is_played_again_from_its_start(capsys, tmp_path):
    opened = open_battle("duel")
    save_battle(Matchup(opened.rules, opened.board, {}).play(1), tmp_path / "over.json")
    assert main(["simulate", str(tmp_path / "over.json"), *QUICK[2:], "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["activations"] > 0
    assert "played again from its start" in err
