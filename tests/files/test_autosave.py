import errno
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from game import BadFile, End, Move, Strike, open_battle, save_battle
from game.board.battlefield import Seat
from game.engine.orders import Damage
from game.files.autosave import Autosaver, autosaves, resume
from game.files.rescue import rescue
from game.files.saves import writing
from tests.files.samples import FORD, begun, standing, written

SCRATCH = Damage("Pikes", 1)


def autosaved(match, orders):
    saver = Autosaver()
    for _ in range(orders):
        match.give(SCRATCH)
        saver.note(match)
    saver.close()
    return saver


def test_there_is_nothing_to_resume_at_first():
    assert (autosaves(), resume()) == ([], None)


def test_every_kind_of_change_is_saved_and_nothing_else(tmp_path):
    match, saver = begun(tmp_path), Autosaver()
    changes = [
        lambda: match.give(Move("Red Fangs", ((20, 18),))),
        lambda: match.give(Strike("Pikes")),
        match.undo,
        match.redo,
        lambda: match.reseat("Crown", Seat("computer")),
        lambda: (match.undo(), match.give(End("Red Fangs"))),
    ]
    for count, change in enumerate(changes, 1):
        change()
        saver.note(match)
        saver.note(match)
        while saver.busy:
            time.sleep(0.001)
        assert standing(resume()) == standing(match)
        assert autosaves()[0].stem.endswith(f"-{count:06}")
    saver.close()


def test_only_new_orders_are_encoded_and_not_by_the_caller(tmp_path, monkeypatch):
    match, encoded, as_json = begun(tmp_path), [], writing._json
    monkeypatch.setattr(writing, "_json", lambda it: encoded.append((it, threading.get_ident())) or as_json(it))
    autosaved(match, 5)
    assert [value for value, _ in encoded if not isinstance(value, dict)] == match.entries
    assert threading.get_ident() not in {thread for _, thread in encoded}


def test_a_damaged_autosave_gives_way_to_an_earlier_one(tmp_path):
    autosaved(begun(tmp_path), 5)
    newest, *earlier = autosaves()
    newest.write_text("{")
    match = resume()
    assert (len(earlier), match.board.pieces["Pikes"].hp) == (2, 396)
    assert "earlier one" in match.warnings[0] and newest.name in match.warnings[0]
    autosaved(match, 4)
    assert newest.read_text() == "{"


def test_it_is_told_when_no_autosave_opens(tmp_path):
    autosaved(begun(tmp_path), 1)
    autosaves()[0].write_text("{")
    with pytest.raises(BadFile, match="damaged save"):
        resume()


def test_two_windows_keep_their_own(tmp_path):
    windows = [(begun(tmp_path), Autosaver(), amount) for amount in (1, 10)]
    for match, saver, amount in windows * 4:
        match.give(Damage("Pikes", amount))
        saver.note(match)
    for _, saver, _ in windows:
        saver.close()
    assert sorted(open_battle(path).board.pieces["Pikes"].hp for path in autosaves()) == [360, 370, 380, 396, 397, 398]


def left_days_ago(home, name, days, text="{}"):
    path = written(home / "autosaves", text, name)
    os.utime(path, (time.time() - days * 86400,) * 2)
    return path


def test_an_old_battle_keeps_its_last_autosave_however_many_came_after(home):
    recent = [left_days_ago(home, f"20260101-000000-r{n}-00000{k}.json", 1) for n in range(12) for k in (1, 2)]
    *_, last = (left_days_ago(home, f"ford-20250101-000000-old-00000{k}.json", 400) for k in (7, 8, 9))
    others = [left_days_ago(home, name, 99) for name in ("mine-1.json", "mine-2.json")]
    writing_now, _ = left_days_ago(home, ".writing.tmp", 0), left_days_ago(home, ".killed.tmp", 2)
    Autosaver().close()
    assert set((home / "autosaves").iterdir()) == {*recent, last, *others, writing_now}


def test_an_old_battle_whose_last_autosave_is_damaged_keeps_the_others(home):
    kept = {left_days_ago(home, f"20250101-000000-a-00000{k}.json", 30, text) for k, text in enumerate(("{}", "{"))}
    Autosaver().close()
    assert set(autosaves()) == kept


def continued(match, orders):
    saver = Autosaver()
    saver.note(match)
    for _ in range(orders):
        match.give(SCRATCH)
        saver.note(match)
    saver.close()


def test_a_battle_that_is_continued_ten_times_is_still_one_battle(tmp_path, home):
    other = left_days_ago(home, "20250101-000000-old-000001.json", 8)
    autosaved(begun(tmp_path), 3)
    for orders in (0, 1) * 5:
        continued(resume(), orders)
    assert other.exists()
    assert [open_battle(path).orders for path in autosaves() if path != other] == [9, 8, 7]


def test_playing_on_from_an_earlier_autosave_leaves_the_later_ones(tmp_path):
    autosaved(begun(tmp_path), 3)
    before = autosaves()
    continued(open_battle(before[-1]), 5)
    assert all(path.exists() for path in before) and len(autosaves()) == 6


def test_an_autosave_that_another_window_took_over_is_written_again_at_closing(tmp_path):
    match, saver = begun(tmp_path), Autosaver()
    saver.note(match)
    saver.flush()
    continued(resume(), 4)
    saver.close()
    assert sorted(open_battle(path).orders for path in autosaves()) == [1, 3, 4, 5]


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS)])
def test_a_failed_write_is_told_until_one_succeeds_and_loses_nothing(tmp_path, monkeypatch, home, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    match = begun(tmp_path)
    autosaved(match, 1)
    save_battle(match, tmp_path / "saved.json")
    with monkeypatch.context() as patch:
        patch.setattr(os if call == "fsync" else Path, call, fail)
        saver = autosaved(match, 3)
        with pytest.raises(BadFile, match=os.strerror(code)):
            save_battle(match, tmp_path / "saved.json")
    assert os.strerror(code) in saver.failure
    assert [open_battle(path).orders for path in (*(home / "autosaves").iterdir(), tmp_path / "saved.json")] == [2, 2]
    saver.close()
    assert (resume().orders, saver.failure) == (5, "")


def test_a_rescue_writes_a_save_and_a_log_and_says_where(tmp_path, home):
    match = begun(tmp_path)
    message = rescue(match, ZeroDivisionError("oops"))
    save, log = sorted((home / "saves").iterdir())
    assert str(save) in message and str(log) in message
    assert standing(open_battle(save)) == standing(match)
    assert "ZeroDivisionError: oops" in log.read_text()


def test_a_rescue_finds_another_folder_and_outlasts_a_broken_match(tmp_path, home, monkeypatch):
    home.write_text("a file, where the folder should be")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    message = rescue(object(), KeyError())
    assert "could not be saved" in message and str(next(tmp_path.glob("rescue-*.log"))) in message


PLAYER = """
import os, random, signal, sys, time
from game import Begin, open_battle, save_battle
from game.engine.orders import Damage, Heal
from game.files.autosave import Autosaver

def play(folder):
    os.environ["MUSTERFIELD_HOME"] = folder
    saver = Autosaver()
    with open(folder + ".count", "ab", buffering=0) as shown:
        while True:
            match.give((Heal, Damage)[match.orders % 2]("Pikes", 1))
            saver.note(match)
            if match.orders % 5 == 0:
                save_battle(match, folder + "/saved.json")
            shown.write(b".")

match = open_battle(sys.argv[1])
match.give(Begin())
rng = random.Random(1)
for folder in sys.argv[2:]:
    if (child := os.fork()) == 0:
        try:
            play(folder)
        finally:
            os._exit(1)
    while not os.path.exists(folder + "/saved.json"):
        assert os.waitpid(child, os.WNOHANG) == (0, 0)
        time.sleep(0.002)
    time.sleep(rng.uniform(0, 0.05))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the players are forked")
def test_a_killed_process_loses_at_most_one_order(tmp_path, monkeypatch):
    """Set MUSTERFIELD_KILLS for a longer trial."""
    homes = [tmp_path / f"home{n}" for n in range(int(os.environ.get("MUSTERFIELD_KILLS", 12)))]
    subprocess.run([sys.executable, "-c", PLAYER, written(tmp_path, FORD), *homes], check=True, timeout=600)
    for folder in homes:
        monkeypatch.setenv("MUSTERFIELD_HOME", str(folder))
        match, shown = resume(), 1 + folder.with_suffix(".count").stat().st_size
        assert match.warnings == [] and shown - 1 <= match.orders <= shown + 1
        assert open_battle(folder / "saved.json").orders % 5 == 0
