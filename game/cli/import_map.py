"""`musterfield import-map`: a battlefield from a Universal VTT map."""

import argparse
from collections import Counter
from pathlib import Path

from game.cli.console import output_path, report_copy
from game.cli.output import print_lines, warn
from game.files.maps import read_map
from game.files.problems import bad_file
from game.files.scenarios import write_scenario

_SMALLEST_BATTLEFIELD_IN = 24


def run(args: argparse.Namespace) -> int:
    source, output = Path(args.map), output_path(args.output, args.map)
    imported = read_map(source, args.feet_per_square)
    if output.is_dir():
        raise bad_file("It is a folder. Name a new file, such as tower.toml.", output)
    report_copy(write_scenario(imported.scenario(beside=output), output))
    for warning in imported.warnings:
        warn(warning)
    width_in, height_in = imported.size_in
    kinds = Counter(terrain.kind for terrain in imported.terrain)
    print_lines(f'{output}: a table of {width_in:g}" by {height_in:g}", at {args.feet_per_square:g} feet to a square')
    print_lines(f"Walls: {kinds['wall']}. Closed doors: {kinds['door']}. Windows: {kinds['window']}.")
    if min(imported.size_in) < _SMALLEST_BATTLEFIELD_IN:
        print_lines('That is small for 4" units. Raise --feet-per-square, or set rules = "action-scene" in the file.')
    return 0
