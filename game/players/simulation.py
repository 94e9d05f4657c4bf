"""Playing one battlefield out many times, on every core."""

import pickle
import time
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from random import Random

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import GoBegan, HitPointsChanged
from game.engine.match import Match
from game.engine.orders import Begin, CallDraw
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.players.balance import Balance, Fate, Outcome, Tally
from game.players.seating import DEFAULT_PLAYER, choose, stalled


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
    one for each core. `progress` is told the result so far after each battle. Once `cancelled` says so, the result
    so far is returned.
    """
    tally, began = Tally(board), time.perf_counter()
    with closing(_outcomes(rules, board, dict(players or {}), battles, seed, jobs, cancelled)) as outcomes:
        for outcome in outcomes:
            tally.add(outcome)
            progress(tally.balance(time.perf_counter() - began))
            if cancelled():
                break
    return tally.balance(time.perf_counter() - began)


def play_out(
    rules: Ruleset, board: Board, players: Mapping[str, str], seed: int, cancelled: Callable[[], bool] = lambda: False
) -> Match:
    """One battle to its end, or until it is cancelled. Every question goes to a player, and no die is a real one."""
    match = Match(rules, board, seed, seats={side.name: Seat("computer") for side in board.field.sides})
    whim = Random(seed).getrandbits(32)
    if not board.begun:
        match.give(Begin())
    while isinstance(decision := match.prompt, Decision) and not cancelled():
        if stalled(match.board) and not match.in_flight:
            match.give(CallDraw())
        else:
            match.give(choose(players.get(decision.side, DEFAULT_PLAYER), rules, match.board, decision, whim))
    return match


def outcome_of(match: Match) -> Outcome:
    board, activations = match.board, 0
    assert board.winner
    dealt: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    for event in match.events():
        if isinstance(event, GoBegan):
            activations += 1
        elif isinstance(event, HitPointsChanged) and event.change < 0:
            taken[event.piece] -= event.change
            if event.by and board.are_enemies(board.pieces[event.by], board.pieces[event.piece]):
                dealt[event.by] -= event.change
    fates = {name: Fate(piece.fighting, dealt[name], taken[name]) for name, piece in board.pieces.items()}
    return Outcome(board.winner, board.turn, activations, fates)


def _outcomes(
    rules: Ruleset,
    board: Board,
    players: dict[str, str],
    battles: int,
    seed: int,
    jobs: int | None,
    cancelled: Callable[[], bool],
) -> Generator[Outcome, None, None]:
    # Imported only now: the window needs the players at once, and this library hardly ever.
    import joblib

    # A field's copy is without its caches. After "play on" no result would ever be judged.
    board = replace(board, field=replace(board.field), played_on=False)
    seeds = (Random(f"{seed} {number}").getrandbits(63) for number in range(battles))
    processes = min(jobs or joblib.cpu_count(), battles)
    if processes <= 1:
        matches = (play_out(rules, board, players, each, cancelled) for each in seeds)
        yield from map(outcome_of, takewhile(lambda match: match.board.winner, matches))
        return
    setting = pickle.dumps((rules, board, players))
    with warnings.catch_warnings():
        # joblib warns of the work that it drops, which is the very point of cancelling.
        warnings.filterwarnings("ignore", r"\d+ tasks", UserWarning)
        yield from joblib.Parallel(processes, return_as="generator")(
            joblib.delayed(_play_elsewhere)(setting, each) for each in seeds
        )


def _play_elsewhere(setting: bytes, seed: int) -> Outcome:
    return outcome_of(play_out(*_unpacked(setting), seed))


@lru_cache(maxsize=1)
def _unpacked(setting: bytes) -> tuple[Ruleset, Board, dict[str, str]]:
    """Once in each process, so that what a player learns about the field serves for all its battles."""
    rules, board, players = pickle.loads(setting)
    return rules, board, players
