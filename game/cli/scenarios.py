"""`musterfield scenarios`: lists the built-in scenarios."""

import argparse

from game.cli.output import print_lines
from game.files.scenarios import built_in, read_scenario
from game.rules import RULESETS


def run(args: argparse.Namespace) -> int:
    scenarios = {stem: read_scenario(path) for stem, path in built_in().items()}
    width = max(map(len, scenarios), default=0)
    for stem, scenario in scenarios.items():
        game = RULESETS[scenario.rules].title.lower()
        print_lines(f"{stem:{width}}  {scenario.name} ({game}, {len(scenario.pieces)} pieces)")
    return 0
