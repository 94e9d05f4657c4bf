"""Going from a file to the screen that shows it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.text import BadFile
from game.folders import home
from game.ui.app import App
from game.ui.kit import choose_file, message, show_problems

if TYPE_CHECKING:
    from game.engine.match import Match

MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def ask_to_open(app: App) -> None:
    folder = next((home() / name for name in ("saves", "battlefields") if (home() / name).is_dir()), Path.cwd())
    choose_file(app, "Open a battle or a battlefield", folder, (".json", ".toml"), partial(open_file, app))


def open_file(app: App, file: Path | str, free: bool = False) -> None:
    """Plays a save or a scenario. A bad one leaves everything as it was, and has its problems listed."""
    from game.engine.orders import Begin
    from game.files.battles import is_save, open_battle

    try:
        match, saved = open_battle(file), is_save(file)
    except BadFile as error:
        show_problems(app, f"{Path(file).name} cannot be opened", error)
        return
    if not saved and not free:
        match.give(Begin())
    app.leave(partial(play, app, match, Path(file) if saved else None))


def play(app: App, match: "Match", path: Path | None = None, *, over: bool = False) -> None:
    """Shows a battle, in place of every screen or `over` the present one."""
    from game.ui.battle import BattleScreen

    (app.push if over else app.show)(BattleScreen(app, match, path))
    if match.warnings:
        message(app, "Before you play", "\n\n".join(match.warnings))
        match.warnings.clear()
