"""Going from a file to the screen that shows it. The screens are imported only when they are wanted."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.text import BadFile
from game.folders import home
from game.ui.app import App
from game.ui.kit import Action, Dialog, choose_file, show_problems

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.engine.ruleset import Ruleset
    from game.files.scenarios import Scenario

MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def battlefields_folder() -> Path:
    """Where the editor offers to save, and where the start screen looks for the user's own."""
    return home() / "battlefields"


def ask_to_open(app: App) -> None:
    folder = next((folder for folder in (home() / "saves", battlefields_folder()) if folder.is_dir()), Path.cwd())
    choose_file(app, "Open a battle or a battlefield", folder, (".json", ".toml"), partial(open_file, app))


def ask_to_edit(app: App) -> None:
    folder = battlefields_folder() if battlefields_folder().is_dir() else Path.cwd()
    choose_file(app, "Edit a battlefield", folder, (".toml", *MAP_SUFFIXES), partial(edit_file, app))


def open_file(app: App, file: Path | str, free: bool = False) -> None:
    """Plays a save or a scenario, and takes a map to the editor. A bad file leaves everything as it was."""
    from game.engine.orders import Begin
    from game.files.battles import is_save, open_battle

    suffix = Path(file).suffix.lower()
    if suffix in MAP_SUFFIXES + PICTURE_SUFFIXES:
        edit_file(app, Path(file))
        return
    try:
        match, saved = open_battle(file), is_save(file)
    except BadFile as error:
        mend = [Action("Mend in the editor", partial(edit_file, app, Path(file)))] if _can_edit(Path(file)) else []
        show_problems(app, f"{Path(file).name} cannot be opened", error, mend)
        return
    if not saved and not free:
        match.give(Begin())
    # An autosave is soon replaced by a newer one, so it is no place for Ctrl+S to write to.
    own = saved and Path(file).resolve().parent != (home() / "autosaves").resolve()
    app.leave(partial(play, app, match, Path(file) if own else None))


def _can_edit(path: Path) -> bool:
    from game.files.scenarios import read_scenario

    try:
        read_scenario(path, unfinished=True)
    except BadFile:
        return False
    return True


def edit_file(app: App, path: Path) -> None:
    """Edits a scenario, or a new battlefield on a map or a picture."""
    from game.files.scenarios import read_scenario
    from game.rules import RULESETS

    if path.suffix.lower() in MAP_SUFFIXES + PICTURE_SUFFIXES:
        games = [Action(rules.title, partial(edit_new, app, rules, path)) for rules in RULESETS.values()]
        text = f"Which game will be played on {path.name}?"
        app.open(Dialog("A new battlefield", lambda column: column.paragraph(text), [Action("Cancel", None), *games]))
        return
    try:
        scenario = read_scenario(path, unfinished=True)
    except BadFile as error:
        show_problems(app, f"{path.name} cannot be opened", error)
    else:
        edit(app, scenario, path)


def edit_new(app: App, rules: "Ruleset", on_map: Path | None = None) -> None:
    from game.ui.editor.edits import new_scenario

    edit(app, new_scenario(rules, on_map.stem) if on_map else new_scenario(rules), dropped=on_map)


def edit(app: App, scenario: "Scenario", path: Path | None = None, dropped: Path | None = None) -> None:
    """Shows the editor, once the present screens have agreed to go. `dropped` is a map for it to take in."""
    from game.ui.editor.screen import EditorScreen

    def show() -> None:
        app.show(EditorScreen(app, scenario, path))
        if dropped:
            app.screen.dropped(dropped)

    app.leave(show)


def play(app: App, match: "Match", path: Path | None = None, *, over: bool = False) -> None:
    """Shows a battle, in place of every screen or `over` the present one."""
    from game.ui.battle import BattleScreen

    (app.push if over else app.show)(BattleScreen(app, match, path))
