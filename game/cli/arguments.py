"""The arguments of every command."""

import argparse
import contextlib
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from game import __version__
from game.files.text import did_you_mean
from game.printable import one_line

_FILE = "a scenario, a save, or the stem of a built-in scenario"
_AS = "show only what this side knows"
_JSON = "write only JSON to standard output"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """The message may quote a file's name, which can hold any character."""
        super().error(one_line(message))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """`command` names the module to run. Exits with 2 on bad usage."""
    parser = _Parser(
        prog="musterfield",
        usage="%(prog)s [FILE] [--free]\n       %(prog)s COMMAND ...",
        description=f"A gridless miniatures table that referees the battle. With no command it opens the window, on "
        f"the start screen or on FILE: {_FILE}. --free opens FILE as a free table, with no turn order.",
    )
    parser.add_argument("--version", action="version", version=f"musterfield {__version__}")
    subparsers = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND", prog="musterfield")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    _add_battle_commands(command)
    _add_import_commands(command)
    _add_export_commands(command)
    if argv and argv[0] in (*subparsers.choices, "-h", "--help", "--version"):
        return parser.parse_args(argv)
    return _parse_window(argv, list(subparsers.choices))


def _parse_window(argv: Sequence[str], commands: Sequence[str]) -> argparse.Namespace:
    window = _Parser(prog="musterfield", description="Open the window.")
    window.add_argument("file", nargs="?", metavar="FILE", help=_FILE)
    window.add_argument("--free", action="store_true", help="open FILE as a free table, with no turn order")
    window.set_defaults(command="window")
    args, extra = window.parse_known_args(argv)
    if extra and args.file and not Path(args.file).suffix and (guess := did_you_mean(args.file, commands)):
        window.error(f'There is no command "{args.file}".{guess}')
    if extra:
        window.error(f"unrecognized arguments: {' '.join(extra)} (--help lists the commands)")
    if args.free and not args.file:
        window.error("--free needs a FILE")
    return args


_Command = Callable[[str, str], argparse.ArgumentParser]


def _add_battle_commands(command: _Command) -> None:
    command("scenarios", "list the built-in scenarios")

    check = command("check", "report every problem in each file")
    check.add_argument("files", nargs="+", metavar="FILE", help=_FILE)

    run = command("run", "play orders with no window, and print the log or the state")
    run.add_argument("file", metavar="FILE", help=_FILE)
    run.add_argument("--orders", type=_path, metavar="F", help="a JSON Lines file of orders")
    run.add_argument("--seed", type=int, metavar="N", help="for the dice (default: 0, or the save's own)")
    run.add_argument("--save", type=_path, metavar="OUT", help="save the battle, if every order was carried out")
    run.add_argument("--as", dest="side", metavar="SIDE", help=_AS)
    run.add_argument("--json", action="store_true", help=_JSON)

    simulate = command("simulate", "let computer players fight a battle many times")
    simulate.add_argument("file", metavar="FILE", help=_FILE)
    simulate.add_argument("--battles", type=_whole_number_in(1, 10**6), default=100, metavar="N", help="default: 100")
    simulate.add_argument("--seed", type=int, metavar="N", help="for the dice and the players")
    simulate.add_argument("--jobs", type=_whole_number_in(1, 256), metavar="N", help="how many processes to use")
    simulate.add_argument(
        "--player",
        action="append",
        default=[],
        metavar="SIDE=NAME",
        help="tactician (default), cautious, bold, easy, rusher or random",
    )
    simulate.add_argument("--json", action="store_true", help=_JSON)

    following = command("next", "take a side's survivors on to another battlefield")
    following.add_argument("save", metavar="SAVE", help="a saved battle")
    following.add_argument("file", metavar="FILE", help="a scenario, or the stem of a built-in one")
    following.add_argument("--side", required=True, metavar="NAME", help="whose survivors go on")
    following.add_argument("-o", "--output", required=True, metavar="OUT.toml")
    following.add_argument("--rest", action="store_true", help="restore their hit points and spells")
    following.add_argument("--into", metavar="NAME", help="the side of FILE that they replace (default: the same)")
    following.add_argument("--fled", action="store_true", help="take those who fled or were routed too")

    skirmish = command("skirmish", "write a fair battlefield with two sides")
    skirmish.add_argument("-o", "--output", required=True, metavar="OUT.toml")
    skirmish.add_argument("--points", type=_whole_number_in(1, 10**9), metavar="N", help="for each side (default: 300)")
    skirmish.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same battlefield")
    skirmish.add_argument("--rules", metavar="R", help="mass-battle (default) or action-scene")
    skirmish.add_argument("--ground", metavar="G", help="farmland, forest, hills, river, ruins or marsh")
    skirmish.add_argument("--aim", metavar="A", help="rout (default), centre, sites or leader")
    skirmish.add_argument("--forces", nargs=2, metavar=("SOUTH", "NORTH"), help="such as crown, horde or undead")


def _add_import_commands(command: _Command) -> None:
    creature = command("creature", "show a creature and the unit that it makes, or list all")
    creature.add_argument("name", nargs="*", action=_JoinWords, metavar="NAME")
    creature.add_argument("--from", dest="from_file", metavar="TEXTFILE", help="read stat blocks from a text file")
    creature.add_argument(
        "--ac",
        type=str.lower,
        choices=("descending", "ascending"),
        help="for an old-school block that leaves it in doubt",
    )
    creature.add_argument("--keep", action="store_true", help="keep it in your library even if the name is taken")
    creature.add_argument("--json", action="store_true", help=_JSON)

    import_map = command("import-map", "make a battlefield of a Universal VTT map")
    import_map.add_argument("map", metavar="MAP", help="a .dd2vtt, .uvtt or .df2vtt file")
    import_map.add_argument("-o", "--output", required=True, metavar="OUT.toml")
    import_map.add_argument("--feet-per-square", type=_positive, default=5.0, metavar="N", help="default: 5")


def _add_export_commands(command: _Command) -> None:
    render = command("render", "draw the table")
    render.add_argument("file", metavar="FILE", help=_FILE)
    render.add_argument("-o", "--output", required=True, metavar="OUT.png")
    render.add_argument("--as", dest="side", metavar="SIDE", help=_AS)
    render.add_argument("--width", type=_whole_number_in(64, 8192), metavar="PIXELS", help="of the picture")

    report = command("report", "write a battle report")
    report.add_argument("file", metavar="SAVE", help="a saved battle")
    report.add_argument("--as", dest="side", metavar="SIDE", help=_AS)
    report.add_argument("-o", "--output", required=True, metavar="OUT.html")

    counters = command("counters", "lay out counters, and the map, to print")
    counters.add_argument("file", metavar="FILE", help=_FILE)
    counters.add_argument("-o", "--output", required=True, metavar="OUT.pdf")
    counters.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    counters.add_argument(
        "--scale", type=_print_scale, default=1.0, metavar="N", help='times true size; 2 suits figures to 1" squares'
    )
    counters.add_argument("--map", action="store_true", help="add the table itself, in tiles")


def _print_scale(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0.1 <= (scale := float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)) <= 10:
            return scale
    raise argparse.ArgumentTypeError("give a number from 0.1 to 10")


class _JoinWords(argparse.Action):
    """A name of several words needs no quotes."""

    def __call__(
        self, parser: argparse.ArgumentParser, args: argparse.Namespace, words: Any, option: str | None = None
    ) -> None:
        setattr(args, self.dest, " ".join(words) if words else None)


def _whole_number_in(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.strip().isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most:,}, not {text}")
        return int(text)

    return whole_number


def _path(text: str) -> str:
    """A script's unset variable must not pass for an option left out."""
    if not text:
        raise argparse.ArgumentTypeError("must not be empty")
    return text


def _positive(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number above 0, not {text}")
    return number
