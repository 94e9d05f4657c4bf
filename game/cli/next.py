"""`musterfield next`: writes a battlefield with one side's survivors from a saved battle."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from game.cli.console import report_copy
from game.cli.output import print_lines, warn
from game.files.battles import is_save, open_battle
from game.files.problems import BadFile, bad_file
from game.files.scenarios import locate, read_scenario, write_scenario
from game.files.scenarios.next_battle import next_battle, survives, survivors
from game.files.scenarios.wear import describe_wear
from game.files.spelling import Names, counted


def run(args: argparse.Namespace) -> int:
    board = open_battle(args.save).board
    if not is_save(args.save):
        raise bad_file("It is a scenario. Give the saved battle first, and then the battlefield.", args.save)
    if is_save(args.file):
        raise bad_file("It is a saved battle. Give a scenario to go on to.", args.file)
    scenario, output = read_scenario(args.file, unfinished=True), Path(args.output)
    side = _side(args.side, board.field.teams, args.save, "")
    advice = "" if args.into else " Name the one that the survivors replace with --into."
    into = _side(args.into or side, (each.name for each in scenario.sides), args.file, advice)
    try:
        force = survivors(board, side, args.rest, args.fled)
    except BadFile as bad:
        raise bad.within(args.save) from bad
    try:
        scenario, notes = next_battle(scenario, force, into)
    except BadFile as bad:
        raise bad.within(args.file) from bad
    report_copy(write_scenario(scenario, output, comments_from=locate(args.file)))
    for note in notes:
        warn(note)
    print_lines(f"{output}: {scenario.name}, with {counted(len(force.members), 'survivor')} as {into}")
    for each in force.members:
        hp = f"{each.entry.hp or each.max_hp} of {each.max_hp} hit points"
        print_lines(f"  {each.entry.name}: {', '.join([hp, *describe_wear(each.entry)])}")
    own = (piece for piece in board.pieces.values() if piece.side == side)
    if lost := [f"{piece.name} ({piece.state})" for piece in own if not survives(piece, args.fled)]:
        print_lines(f"Left behind: {', '.join(lost)}")
    return 0


def _side(typed: str, sides: Iterable[str], file: str, advice: str) -> str:
    names = Names(sides)
    if (name := names.find(typed)) is None:
        raise bad_file(names.complaint(typed, "side") + advice, file)
    return name
