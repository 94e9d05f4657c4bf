"""`musterfield skirmish`: writes a fair battlefield with two sides."""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path

from game.cli.console import report_copy
from game.cli.output import print_lines
from game.files.problems import bad_file
from game.files.scenarios import write_scenario
from game.files.spelling import Names
from game.rules import DEFAULT, RULESETS
from game.skirmish.forces import forces
from game.skirmish.generator import AIMS, MOST_POINTS, USUAL_AIM, USUAL_POINTS, Recipe, skirmish
from game.skirmish.ground import GROUNDS


def run(args: argparse.Namespace) -> int:
    rules = RULESETS[_choice(args.rules, RULESETS, "--rules", "game") or DEFAULT.name]
    if (points := args.points or USUAL_POINTS) > MOST_POINTS:
        raise bad_file(f"It is over the limit of {MOST_POINTS:,}.", "--points")
    south, north = (_choice(typed, forces(rules), "--forces", "force") for typed in args.forces or (None, None))
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    ground, aim = _choice(args.ground, GROUNDS, "--ground", "ground"), _choice(args.aim, AIMS, "--aim", "aim")
    try:
        scenario = skirmish(Recipe(rules, seed, points, ground, aim or USUAL_AIM, (south, north)))
    except ValueError as error:
        raise bad_file(str(error), "--points") from error
    report_copy(write_scenario(scenario, Path(args.output)))
    print_lines(f"{args.output}: {scenario.name}. {scenario.description}")
    return 0


def _choice(typed: str | None, choices: Iterable[str], option: str, what: str) -> str | None:
    return None if typed is None else Names(choices).require(typed, what, option)
