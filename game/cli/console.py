"""How the commands open their input and guard it from their output."""

from pathlib import Path

from game.cli.output import print_errors, warn
from game.control import GAME_MASTER, SideView
from game.engine.match import Match
from game.files.battles import open_battle
from game.files.paths import is_file
from game.files.problems import bad_file
from game.files.replacing import Written
from game.files.scenarios import locate
from game.files.spelling import Names


def open_and_warn(file: str, seed: int | None = None) -> Match:
    """The battle in a scenario or a save, with its warnings printed."""
    match = open_battle(file, seed)
    for warning in match.warnings:
        warn(warning)
    return match


def open_for_export(file: str, output: str) -> tuple[Match, Path]:
    """The battle in `file`, and the path to export it to, which is neither that file nor its picture."""
    match = open_and_warn(file)
    background = match.board.field.background
    return match, output_path(output, locate(file), background.path if background else None)


def view_of(match: Match, typed: str | None) -> SideView:
    """The view of the side or the team that `--as` names, or else everything. Raises BadFile."""
    if typed is None:
        return SideView(match, GAME_MASTER)
    teams = match.board.field.teams
    sides = {team: side for side, team in teams.items()} | {side: side for side in teams}
    return SideView(match, sides[Names(sides).require(typed, "side", "--as")])


def output_path(output: str, *inputs: str | Path | None) -> Path:
    """`output` as a path. Raises BadFile if it is one of `inputs`, under any name."""
    path = Path(output)
    if is_file(path) and any(each and is_file(Path(each)) and path.samefile(each) for each in inputs):
        raise bad_file("Writing here would overwrite a file that this command reads. Choose another.", output)
    return path


def report_copy(written: Written) -> None:
    if written.copy:
        print_errors(written.notice)
