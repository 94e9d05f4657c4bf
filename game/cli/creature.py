"""`musterfield creature`: a creature and the unit that it makes, or a list of them all."""

import argparse
from pathlib import Path

from game.board.creature import Creature
from game.cli.creature_sheet import as_json, list_row, sheet_lines
from game.cli.output import print_errors, print_json, print_lines, warn
from game.files import limits
from game.files.creatures import (
    all_creatures,
    creature_named,
    find_creature,
    is_in_library,
    keep_creature,
    library_problems,
    old_school_creatures,
)
from game.files.creatures.names import natural_names
from game.files.creatures.pasting.old_school import AcInDoubt
from game.files.creatures.pasting.readings import UNNAMED, Reading
from game.files.creatures.pasting.stat_blocks import read_stat_blocks
from game.files.disk import read_text
from game.files.problems import BadFile, Problem, bad_file
from game.files.spelling import listed, quoted
from game.files.text import key


def run(args: argparse.Namespace) -> int:
    lists_all = args.from_file is None and args.name is None
    if lists_all and args.keep:
        raise bad_file("Give a stat block to keep, with --from.", "--keep")
    for problem in library_problems():
        warn(problem)
    readings = _all_readings() if lists_all else _requested_readings(args)
    if args.json:
        print_json([as_json(reading) for reading in readings])
    elif lists_all:
        print_lines(*(list_row(reading.creature) for reading in readings))
    else:
        print_lines(*[line for reading in readings for line in ("", *sheet_lines(reading))][1:])
    tell = print_errors if args.json else print_lines
    for reading in readings if args.keep or args.from_file else []:
        tell(_keep(reading.creature, args.keep))
    return 0


def _all_readings() -> list[Reading]:
    return [
        Reading(creature)
        for creature in sorted([*all_creatures(), *old_school_creatures()], key=lambda each: key(each.name))
    ]


def _keep(creature: Creature, forced: bool) -> str:
    """Keeps a creature whose name is free. Taking a name changes each scenario that uses it, so that needs --keep."""
    if not forced and creature.name.startswith(UNNAMED):
        return "It is not kept without a name. Put one on the line above the stat block."
    try:
        if not forced and (namesake := find_creature(creature.name)):
            is_kept = namesake == creature and is_in_library(creature.name)
            taken = f"{creature.name} is not kept, as that name is taken. Rename it, or use --keep to take the name."
            return f"{creature.name} is already in your library." if is_kept else taken
        written = keep_creature(creature)
        return f"Kept {creature.name} in {written.path}" + (f". {written.notice}" if written.copy else "")
    except BadFile as error:
        if forced:
            raise
        return f"{creature.name} is not kept. {' '.join(map(str, error.problems))}"


def _requested_readings(args: argparse.Namespace) -> list[Reading]:
    """With both a file and a name, the name picks one of the file's creatures."""
    if args.from_file is None:
        return [Reading(creature_named(args.name))]
    text = read_text(Path(args.from_file), limit_bytes=5 * limits.PASTE_LENGTH)
    try:
        readings = read_stat_blocks(text, None if args.ac is None else args.ac == "descending")
    except AcInDoubt as doubt:
        advice = Problem("", "Say which with --ac descending or --ac ascending.")
        raise BadFile(*doubt.problems, advice).within(args.from_file) from doubt
    except BadFile as error:
        raise error.within(args.from_file) from error
    if args.name is None:
        return readings
    named = [each for each in readings if key(args.name) in map(key, natural_names(each.creature.name))]
    if not named:
        names = listed([each.creature.name for each in readings], "and")
        raise bad_file(f"It holds {names}, but not {quoted(args.name)}.", args.from_file)
    return named
