"""Going from a file to the screen that shows it. The screens are imported only when they are wanted."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.text import BadFile, Problem
from game.folders import home
from game.ui.app import App
from game.ui.kit import Action, Dialog, choose_file, show_problems
from game.ui.waiting import wait_for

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


def open_file(app: App, file: Path | str, free: bool | None = None) -> None:
    """Plays a save, offers a scenario's set-up, and takes a map to the editor. A bad file changes nothing.

    Given `free`, a scenario opens with no set-up: on the free table, or else begun.
    """
    path = Path(file)
    if path.suffix.lower() in MAP_SUFFIXES + PICTURE_SUFFIXES:
        edit_file(app, path)
    else:
        opened, refused = partial(_opened, app, path, free), partial(_refused, app, path)
        wait_for(app, f"Opening {path.name}…", partial(_read, file), opened, refused)


def _read(file: Path | str) -> "Match":
    from game.files.battles import open_battle

    return open_battle(file)


def _opened(app: App, path: Path, free: bool | None, match: "Match") -> None:
    from game.engine.orders import Begin
    from game.files.battles import is_save
    from game.files.scenarios import locate

    saved = is_save(path)
    if not saved and free is None:
        from game.ui.start.setup import SetUp
        from game.ui.start.shelf import exhibit_of

        app.open(SetUp(app, exhibit_of(locate(path))))
        return
    if not saved and not free:
        match.give(Begin())
    # An autosave is soon replaced by a newer one, so it is no place for Ctrl+S to write to.
    own = saved and path.resolve().parent != (home() / "autosaves").resolve()
    app.leave(partial(play, app, match, path if own else None))


def _refused(app: App, path: Path, error: BadFile, mendable: bool = True) -> None:
    # The title names the file, so each place need not.
    problems = (Problem(each.place.removeprefix(str(path)).lstrip(":, "), each.cause) for each in error.problems)
    mend = [Action("Mend in the editor", partial(edit_file, app, path))] if mendable and _can_edit(path) else []
    show_problems(app, f"{path.name} cannot be opened", BadFile(*problems), mend)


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
        _refused(app, path, error, mendable=False)
    else:
        edit(app, scenario, path)


def edit_new(app: App, rules: "Ruleset", on_map: Path | None = None) -> None:
    from game.ui.editor.edits import new_scenario

    edit(app, new_scenario(rules), dropped=on_map)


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
