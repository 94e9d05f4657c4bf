"""Playing one battlefield out many times, on every core."""

import pickle
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.players.balance import Balance, BattleOutcome, Tally
from game.players.battles import Matchup

_WATCH_SECONDS = 0.05


def simulate(
    rules: Ruleset,
    board: Board,
    battles: int = 100,
    *,
    seed: int = 0,
    jobs: int | None = None,
    players: Mapping[str, str] | None = None,
    progress: Callable[[Balance], None] = lambda so_far: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Balance:
    """Plays on from a board at rest, begun or not. One seed gives one result, whatever `jobs` is.

    `players` names a player for a side; the others get the tactician. `jobs` is the number of processes, by default
    one for each core. `progress` is told the result so far after each battle. Once `cancelled` says so, from any
    thread, the battles in play are dropped and the result so far is returned.
    """
    # Imported only now: the window needs the players at once, and this library hardly ever.
    import joblib

    # After "play on" no result would ever be judged.
    matchup = Matchup(rules, replace(board, played_on=False), dict(players or {}))
    numbers = takewhile(lambda _: not cancelled(), range(battles))
    seeds = (Random(f"{seed} {number}").getrandbits(63) for number in numbers)
    tally = Tally(board)

    def count(outcomes: Iterable[BattleOutcome | None]) -> None:
        for outcome in filter(None, outcomes):
            tally.add(outcome)
            progress(tally.balance())

    if (processes := min(jobs or joblib.cpu_count(), battles)) <= 1:
        count(matchup.outcome(each, cancelled) for each in seeds)
        return tally.balance()
    packed = pickle.dumps(matchup)
    with _stop_file(cancelled) as stop_file:
        workers = joblib.Parallel(
            processes,
            return_as="generator_unordered",
            batch_size=1,
            pre_dispatch="4 * n_jobs",
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )
        with _interrupts_ignored():
            outcomes = workers(joblib.delayed(_play_elsewhere)(packed, each, stop_file) for each in seeds)
        count(outcomes)
    return tally.balance()


@contextmanager
def _stop_file(cancelled: Callable[[], bool]) -> Iterator[Path]:
    """A file that appears once the run is cancelled. Battles in other processes check for it at every order."""
    done = threading.Event()

    def watch(stop_file: Path) -> None:
        while not done.wait(_WATCH_SECONDS):
            if cancelled():
                stop_file.touch()

    with TemporaryDirectory(prefix="musterfield-") as folder:
        stop_file = Path(folder, "stop")
        watcher = threading.Thread(target=watch, args=(stop_file,), daemon=True)
        watcher.start()
        try:
            yield stop_file
        finally:
            done.set()
            watcher.join()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Ctrl+C goes to the workers too. Those started in here ignore it even before their initializer has run."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _play_elsewhere(packed: bytes, seed: int, stop_file: Path) -> BattleOutcome | None:
    return _unpacked(packed).outcome(seed, stop_file.exists)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Matchup:
    """Unpickled once in each process, so that the players' caches of the field serve for all its battles."""
    matchup: Matchup = pickle.loads(packed)
    return matchup
