"""Plays each orders file here on its scenario, and writes down all that happens.

`python -m tests.playthroughs.recording` writes the records again; read their diff before you commit it. Where a
change to the rules refuses an order, that order is replaced by a random legal one in the orders file.
"""

import json
from pathlib import Path
from random import Random

from game import BadFile, open_battle
from tests.playthroughs.improvising import give, improvise

FOLDER = Path(__file__).parent
NAMES = sorted(path.stem for path in FOLDER.glob("*.jsonl"))
SEED = 1


def state(board):
    """What a player can see of a board, a line for the battle and one for each piece."""
    lines = [f"turn {board.turn}, {board.phase or 'free table'}" + (f", won by {board.winner}" if board.winner else "")]
    for piece in board.pieces.values():
        x, y, facing = (round(float(number), 3) + 0.0 for number in piece.pose)
        facts = [f"{piece.hp}/{piece.max_hp}", piece.state, f"at {x:g} {y:g} facing {facing:g}"]
        facts += [f"initiative {piece.initiative}", *(condition.name for condition in piece.conditions)]
        lines.append(f"{piece.name}: {', '.join(facts)}")
    return lines


def played(name):
    """The orders as they were given, and their record."""
    match, chance = open_battle(FOLDER / f"{name}.toml", SEED), Random(SEED)
    lines, record, before, told = [], [], [], 0
    for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines():
        odds = _odds(match, json.loads(line))
        try:
            give(match, line)
        except BadFile:
            line, odds = improvise(match, chance), []
        lines.append(line)
        log, after = match.log, state(match.board)
        record += [f"> {line}", *odds, *(f"  {text}" for text in log[told:])]
        record += [f"  = {each}" for each in after if each not in before]
        record += [f"  ? {match.prompt.piece}"] if match.prompt else []
        before, told = after, len(log)
    return lines, [*record, "", *before]


def _odds(match, fields):
    board, rules = match.board, match.rules
    if fields["do"] != "attack" or not {fields["piece"], fields["target"]} <= set(board.pieces):
        return []
    piece, target = board.pieces[fields["piece"]], board.pieces[fields["target"]]
    plans = [plan for plan in rules.plan_attacks(board, piece, target) if not plan.refusal]
    chosen = [plan for plan in plans if plan.order.weapon == fields.get("with")]
    return [f"  ~ expects {rules.odds(board, piece, plan).damage:.2f}" for plan in chosen[:1]]


if __name__ == "__main__":
    # Twice, since an order that has just been swapped in is recorded without its odds.
    for name in NAMES * 2:
        for suffix, lines in zip(("jsonl", "txt"), played(name), strict=True):
            (FOLDER / f"{name}.{suffix}").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
