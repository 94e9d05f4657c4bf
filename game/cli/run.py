"""`musterfield run`"""

import argparse
import sys
from pathlib import Path

from game.cli.console import apart_from, opened, print_json
from game.engine.match import Match
from game.engine.prompts import Decision
from game.files import limits
from game.files.battles import creatures_of, is_save
from game.files.orders import Line, play_orders, read_orders
from game.files.saves import save_battle
from game.files.scenarios import locate
from game.files.text import BadFile, read_text


def run(args: argparse.Namespace) -> int:
    """After a refused order it still prints the battle as it stood before, but saves nothing."""
    continued = is_save(args.file)
    match = opened(args.file, args.seed if continued else args.seed or 0)
    lines = _lines(args.orders) if args.orders else []
    if args.save:
        apart_from(args.save, args.orders, None if continued else locate(args.file))
    adds = any(line.do in ("add", "together") for line in lines)
    try:
        play_orders(match, lines, creatures_of(args.file) if adds else {})
    except BadFile as refused:
        _show(match, args.json)
        print(refused.within(args.orders or args.file), file=sys.stderr)
        if args.save:
            print(f"Nothing was saved to {args.save}.", file=sys.stderr)
        return 1
    if args.save:
        save_battle(match, args.save)
    _show(match, args.json)
    return 0


def _lines(file: str) -> list[Line]:
    text = read_text(Path(file), limits.ORDERS_BYTES)
    try:
        return read_orders(text)
    except BadFile as bad:
        raise bad.within(file) from bad


def _show(match: Match, as_json: bool) -> None:
    if as_json:
        print_json(_state(match))
    else:
        print(*match.log, sep="\n", flush=True)
        # Only a person needs this; a script has `waiting_for`.
        if sys.stderr.isatty() and isinstance(match.prompt, Decision):
            print(f"Waiting for an order for {match.prompt.piece}.", file=sys.stderr)


def _state(match: Match) -> dict[str, object]:
    board, prompt = match.board, match.prompt
    return {
        "turn": board.turn,
        "waiting_for": prompt.piece if isinstance(prompt, Decision) else None,
        "winner": board.winner,
        "dice_left": len(match.queued),
        "log": match.log,
        "pieces": {
            piece.name: {
                "side": piece.side,
                "at": [float(piece.pose.x), float(piece.pose.y)],
                "facing": float(piece.pose.facing),
                "hp": piece.hp,
                "max_hp": piece.max_hp,
                "state": piece.state,
            }
            for piece in board.pieces.values()
        },
    }
