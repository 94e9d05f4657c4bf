"""`musterfield simulate`: has computer players fight a battle many times."""

import argparse
import signal
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Column, Table

from game.board.board import Board
from game.cli.console import open_and_warn
from game.cli.output import print_errors, print_json, warn
from game.engine.match import Match
from game.files.spelling import Names, counted
from game.players import DEFAULT_PLAYER, PLAYERS, Balance, simulate
from game.printable import one_line

_BAD_USAGE = 2
_INTERRUPTED = 130


def run(args: argparse.Namespace) -> int:
    """After Ctrl+C it still reports the battles that were finished."""
    match = open_and_warn(args.file)
    board, seed = _starting_board(match), args.seed or 0
    try:
        players = _players_by_side(args.player, [side.name for side in board.field.sides])
    except ValueError as error:
        print_errors(f"musterfield simulate: error: argument --player: {error}")
        return _BAD_USAGE
    with _catch_interrupt() as interrupted, _progress_bar() as bar:
        task = bar.add_task("Playing", total=args.battles)
        balance = simulate(
            match.rules,
            board,
            args.battles,
            seed=seed,
            jobs=args.jobs,
            players=players,
            progress=lambda so_far: bar.update(task, completed=so_far.battles),
            cancelled=interrupted.is_set,
        )
    if cancelled := balance.battles < args.battles:
        print_errors(f"Cancelled after {balance.battles} of {args.battles} battles.")
    if args.json:
        print_json(_as_json(balance, players, seed))
    elif balance.battles:
        _print_balance(balance, board, players, match.rules.turn_word)
    return _INTERRUPTED if cancelled else 0


def _starting_board(match: Match) -> Board:
    """A save is played on from where it stands, before any order that is still in flight."""
    if match.board.winner:
        warn("That battle is over, so it is played again from its start.")
        return match.start
    return match.board_after(match.orders - match.in_flight)


def _players_by_side(choices: Sequence[str], sides: Sequence[str]) -> dict[str, str]:
    """Every side's player. Raises `ValueError` for a choice that names no side or no player."""
    players = dict.fromkeys(sides, DEFAULT_PLAYER)
    for choice in choices:
        named, equals, player = (part.strip() for part in choice.rpartition("="))
        if not equals:
            raise ValueError(f'"{choice}" is not SIDE=NAME, as in "{sides[0]}=rusher".')
        players[Names(sides).require(named, "side")] = Names(PLAYERS).require(player, "player")
    return players


@contextmanager
def _catch_interrupt() -> Iterator[threading.Event]:
    """Ctrl+C sets the event, so that the run can stop its workers and keep its results."""
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    hint = TextColumn("Ctrl+C cancels", style="dim")
    return Progress(*columns, hint, console=console, transient=True, disable=not console.is_terminal)


def _as_json(balance: Balance, players: Mapping[str, str], seed: int) -> dict[str, object]:
    return {
        "battles": balance.battles,
        "wins": {team.name: team.wins for team in balance.teams},
        "draws": balance.draws,
        "mean_turns": balance.mean_turns,
        "activations": balance.activations,
        "seconds": balance.seconds,
        "seed": seed,
        "players": dict(players),
        "intervals": {team.name: [team.low, team.high] for team in balance.teams},
        "lengths": dict(balance.lengths),
        "pieces": {
            piece.name: {"side": piece.side, "survival": piece.survival, "dealt": piece.dealt, "taken": piece.taken}
            for piece in balance.pieces
        },
    }


def _print_balance(balance: Balance, board: Board, players: Mapping[str, str], turn_word: str) -> None:
    wins = _table(("Side", "Played by"), ("Wins", "Share", "95% interval"))
    for team in balance.teams:
        sides = [side.name for side in board.field.sides if side.team == team.name]
        played_by = ", ".join(dict.fromkeys(players[side] for side in sides))
        wins.add_row(
            one_line(team.name), played_by, str(team.wins), f"{team.share:.0%}", f"{team.low:.0%} to {team.high:.0%}"
        )
    wins.add_row("Draws", "", str(balance.draws), f"{balance.draws / balance.battles:.0%}")
    pieces = _table(("Piece", "Side"), ("Survives", "Damage dealt", "Damage taken"))
    for piece in balance.pieces:
        pieces.add_row(
            one_line(piece.name),
            one_line(piece.side),
            f"{piece.survival:.0%}",
            f"{piece.dealt:.1f}",
            f"{piece.taken:.1f}",
        )
    battles = counted(balance.battles, "battle")
    span = f"shortest {min(balance.lengths)}, longest {max(balance.lengths)}"
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(f"{one_line(board.field.name)}: {battles} in {balance.seconds:.1f} s\n", soft_wrap=True)
    console.print(wins)
    console.print(f"\nA battle lasts {balance.mean_turns:.1f} {turn_word}s on average ({span}).\n", soft_wrap=True)
    console.print(pieces)


def _table(names: Sequence[str], figures: Sequence[str]) -> Table:
    columns = [*(Column(each, overflow="fold") for each in names), *(Column(each, justify="right") for each in figures)]
    return Table(*columns, box=None, pad_edge=False)
