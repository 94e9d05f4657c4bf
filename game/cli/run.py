"""`musterfield run`: plays an orders file with no window."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from game.board.progress import score
from game.cli.console import open_and_warn, output_path, report_copy, view_of
from game.cli.output import print_errors, print_json, print_lines
from game.control import SideView
from game.engine.prompts import Decision
from game.files import limits
from game.files.battles import creatures_of, is_save
from game.files.disk import read_text
from game.files.orders import OrderLine, play_orders, read_orders
from game.files.paths import is_file
from game.files.problems import BadFile
from game.files.replacing import version_of
from game.files.saves import Snapshot, write_save
from game.files.scenarios import locate
from game.rules.common.secrets import UNSEEN


def run(args: argparse.Namespace) -> int:
    """After a refused order it still prints the battle as it stood before, but saves nothing."""
    continued = is_save(args.file)
    version = version_of(Path(args.file)) if continued and args.save else None
    match = open_and_warn(args.file, args.seed if continued else args.seed or 0)
    # A battle that only grows holds all of its earlier save. New orders drop what redo would have brought back.
    only_grows = not match.undone and not match.warnings and args.seed is None
    lines = _read_orders_file(args.orders) if args.orders else []
    if args.save:
        output_path(args.save, args.orders, None if continued else locate(args.file))
    view = view_of(match, args.side)
    adds = any(line.do in ("add", "together") for line in lines)
    try:
        play_orders(match, lines, creatures_of(args.file) if adds else {})
    except BadFile as refused:
        _print_battle(view, len(match.queued), args.json)
        print_errors(*(_problem_for(view, str(each)) for each in refused.within(args.orders or args.file).problems))
        if args.save:
            print_errors(f"Nothing was saved to {args.save}.")
        return 1
    if args.save:
        output, expected = Path(args.save), None
        if version and is_file(output) and output.samefile(args.file):
            expected = replace(version, superseded=only_grows)
        report_copy(write_save(Snapshot.of(match), output, expected))
    _print_battle(view, len(match.queued), args.json)
    return 0


def _problem_for(view: SideView, problem: str) -> str:
    """Drops a suggestion that would tell of an unknown piece."""
    text = view.words(problem).replace(f'called "{UNSEEN}"', "of that name")
    return re.sub(f" (?:Did you mean|It can be) .*{UNSEEN}.*", "", text)


def _read_orders_file(file: str) -> list[OrderLine]:
    text = read_text(Path(file), limits.ORDERS_BYTES)
    try:
        return read_orders(text)
    except BadFile as bad:
        raise bad.within(file) from bad


def _print_battle(view: SideView, dice_left: int, as_json: bool) -> None:
    if as_json:
        print_json(_state_json(view, dice_left))
    else:
        print_lines(*_log(view))
        # Only a person needs this; a script has `waiting_for`.
        if sys.stderr.isatty() and isinstance(prompt := view.prompt, Decision) and prompt.piece:
            print_errors(f"Waiting for an order for {prompt.piece}.")


def _log(view: SideView) -> list[str]:
    return [line.event.text for line in view.log.lines]


def _state_json(view: SideView, dice_left: int) -> dict[str, object]:
    board, prompt = view.board, view.prompt
    return {
        "turn": board.turn,
        "waiting_for": (prompt.piece or None) if isinstance(prompt, Decision) else None,
        "winner": board.winner,
        "score": score(board),
        "dice_left": dice_left,
        "log": _log(view),
        "doors": {each.name: each.state for each in board.field.terrain if each.kind == "door"},
        "pieces": {
            piece.name: {
                "side": piece.side,
                "at": [float(piece.pose.x), float(piece.pose.y)],
                "facing": float(piece.pose.facing),
                "hp": piece.hp,
                "max_hp": piece.max_hp,
                "state": piece.state,
                "conditions": [condition.name for condition in piece.conditions],
            }
            for piece in board.pieces.values()
        },
    }
