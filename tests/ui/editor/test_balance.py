import threading
import time

import pytest

from game.players import Balance, PieceRecord, TeamRecord, simulate
from game.players.balance import wilson
from game.ui.editor.balance_chart import is_clear, verdict


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)


def run_until(e, done):
    for _ in range(3000):
        if done():
            return
        time.sleep(0.02)
        e.frame(0.3)
    raise AssertionError("The balance check never got there.")


def test_the_chart_shows_what_the_simulation_finds(e):
    e.muster()
    e.click("Balance")
    e.choose("Battles", "50")
    run_until(e, lambda: e.shows("50 of 50 battles"))
    found = simulate(e.editor.doc.rules, e.editor.doc.board, 50, jobs=1)
    for team in found.teams:
        assert e.shows(f"{team.share:.0%}  ({team.low:.0%} to {team.high:.0%})")
    for piece in found.pieces:
        assert {piece.name, f"{piece.survival:.0%}", f"{piece.dealt:,.0f}"} <= set(e.texts())
    assert e.shows(f"{found.mean_turns:.1f} TURNS ON AVERAGE")
    assert not e.off_screen()


def test_it_stops_by_itself_once_the_answer_is_clear(e, monkeypatch):
    played = []

    def sweep(rules, board, battles, progress, cancelled):
        while len(played) < battles and not cancelled():
            played.append(wins := len(played) + 1)
            teams = (
                TeamRecord(name, won, won / wins, *wilson(won, wins))
                for name, won in zip(names, (wins, 0), strict=True)
            )
            progress(Balance(wins, tuple(teams), 0, {1: wins}, (PieceRecord("Orcs", names[0], 1, 5, 0),), 0, 0))

    monkeypatch.setattr("game.ui.editor.balance.simulate", sweep)
    e.muster()
    names = list(e.editor.doc.board.field.teams.values())
    e.key("b")
    run_until(e, lambda: e.shows(f"{names[0]} is favoured."))
    assert (len(played), e.shows("20 battles"), "Stop" in e.labels()) == (20, True, False)


@pytest.mark.parametrize("button", ["Stop", "Close"])
def test_it_can_be_cancelled(e, button):
    e.muster()
    threads = threading.active_count()
    e.key("b")
    e.choose("Battles", "1,000")
    dialog = e.app.overlays[-1]
    run_until(e, lambda: dialog.run.so_far)
    e.click(button)
    run_until(e, lambda: threading.active_count() <= threads)
    assert dialog.run.so_far.battles < 1000
    assert e.shows("WINS") == (button == "Stop")


def test_an_error_in_the_background_is_not_swallowed(e, monkeypatch):
    monkeypatch.setattr("game.ui.editor.balance.simulate", lambda *args, **keys: 1 / 0)
    e.muster()
    with pytest.raises(ZeroDivisionError):
        e.key("b")
        run_until(e, lambda: False)
    assert not e.app.modal


def test_an_empty_table_is_not_checked(e):
    e.click("Balance")
    assert e.shows("Two opposing sides each need a piece")


@pytest.mark.parametrize(
    ("wins", "draws", "words"),
    [
        ((5, 0), 0, "It is too early to tell."),
        ((100, 100), 0, "It is a fair fight."),
        ((124, 76), 0, "It looks fair, so far as these battles tell."),
        ((66, 134), 0, "B seems to be favoured."),
        ((170, 30), 0, "A is favoured."),
        ((40, 40), 120, "Most battles are drawn."),
        ((120, 40, 40), 0, "A is favoured."),
    ],
)
def test_the_verdict(wins, draws, words):
    battles = sum(wins) + draws
    teams = tuple(
        TeamRecord(name, won, won / battles, *wilson(won, battles)) for name, won in zip("ABC", wins, strict=False)
    )
    balance = Balance(battles, teams, draws, {}, (), 0, 0)
    assert verdict(balance) == words
    assert is_clear(balance) == (not any(hedge in words for hedge in ("early", "looks", "seems")))
