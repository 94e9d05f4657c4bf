"""The navigator that knows every screen. It imports each only when it is wanted, so that the window opens quickly."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.text import BadFile, Problem
from game.folders import battlefields_folder, home
from game.ui.app import App
from game.ui.kit import Action, Dialog, choose_file, show_problems
from game.ui.loading import wait_for
from game.ui.navigator import MAP_SUFFIXES, PICTURE_SUFFIXES
from game.ui.screen import Screen
from game.ui.settings_dialog import SettingsDialog
from game.ui.start.screen import StartScreen

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.engine.ruleset import Ruleset
    from game.files.scenarios import Scenario


class ScreenNavigator:
    def __init__(self, app: App) -> None:
        self._app = app

    def start_screen(self) -> Screen:
        return StartScreen(self._app)

    def show_settings(self) -> None:
        self._app.open(SettingsDialog(self._app))

    def ask_to_open(self) -> None:
        folder = next((folder for folder in (home() / "saves", battlefields_folder()) if folder.is_dir()), Path.cwd())
        choose_file(self._app, "Open a battle or a battlefield", folder, (".json", ".toml"), self.open_file)

    def ask_to_edit(self) -> None:
        folder = battlefields_folder() if battlefields_folder().is_dir() else Path.cwd()
        choose_file(self._app, "Edit a battlefield", folder, (".toml", *MAP_SUFFIXES), self.edit_file)

    def open_file(self, file: Path | str, free: bool | None = None) -> None:
        path = Path(file)
        if path.suffix.lower() in MAP_SUFFIXES + PICTURE_SUFFIXES:
            self.edit_file(path)
        else:
            opened, refused = partial(self._opened, path, free), partial(self._refused, path)
            wait_for(self._app, f"Opening {path.name}…", partial(_read, file), opened, refused)

    def _opened(self, path: Path, free: bool | None, match: "Match") -> None:
        from game.engine.orders import Begin
        from game.files.battles import is_save
        from game.files.scenarios import locate

        saved = is_save(path)
        if not saved and free is None:
            from game.ui.start.battlefield_list import exhibit_of
            from game.ui.start.setup import SetUp

            self._app.open(SetUp(self._app, exhibit_of(locate(path))))
            return
        if not saved and not free:
            match.give(Begin())
        # An autosave is soon replaced by a newer one, so it is no place for Ctrl+S to write to.
        own = saved and path.resolve().parent != (home() / "autosaves").resolve()
        self._app.leave(partial(self.play, match, path if own else None))

    def _refused(self, path: Path, error: BadFile, mendable: bool = True) -> None:
        # The title names the file, so each place need not.
        problems = (Problem(each.place.removeprefix(str(path)).lstrip(":, "), each.cause) for each in error.problems)
        mend = [Action("Mend in the editor", partial(self.edit_file, path))] if mendable and _can_edit(path) else []
        show_problems(self._app, f"{path.name} cannot be opened", BadFile(*problems), mend)

    def edit_file(self, path: Path) -> None:
        from game.files.scenarios import read_scenario
        from game.rules import RULESETS

        if path.suffix.lower() in MAP_SUFFIXES + PICTURE_SUFFIXES:
            games = [Action(rules.title, partial(self.edit_new, rules, path)) for rules in RULESETS.values()]
            text, actions = f"Which game will be played on {path.name}?", [Action("Cancel", None), *games]
            self._app.open(Dialog("A new battlefield", lambda column: column.paragraph(text), actions))
            return
        try:
            scenario = read_scenario(path, unfinished=True)
        except BadFile as error:
            self._refused(path, error, mendable=False)
        else:
            self.edit(scenario, path)

    def edit_new(self, rules: "Ruleset", on_map: Path | None = None) -> None:
        from game.ui.editor.edits import new_scenario

        self.edit(new_scenario(rules), on_map=on_map)

    def edit(self, scenario: "Scenario", path: Path | None = None, on_map: Path | None = None) -> None:
        from game.ui.editor.screen import EditorScreen

        def show() -> None:
            self._app.show(EditorScreen(self._app, scenario, path))
            if on_map:
                self._app.screen.dropped(on_map)

        self._app.leave(show)

    def play(self, match: "Match", path: Path | None = None, *, over: bool = False) -> None:
        from game.ui.battle import BattleScreen

        (self._app.push if over else self._app.show)(BattleScreen(self._app, match, path))


def _read(file: Path | str) -> "Match":
    from game.files.battles import open_battle

    return open_battle(file)


def _can_edit(path: Path) -> bool:
    from game.files.scenarios import read_scenario

    try:
        read_scenario(path, unfinished=True)
    except BadFile:
        return False
    return True
