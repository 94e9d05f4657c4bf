"""The navigator that knows every screen. It imports each only when it is wanted, so that the window opens quickly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from game.files.problems import BadFile, Problem
from game.folders import battlefields_folder, home
from game.ui.app import App
from game.ui.kit import Action, choose_file, question, show_problems
from game.ui.kit.desktop import starting_folder
from game.ui.loading import wait_for
from game.ui.navigator import MAP_SUFFIXES, PICTURE_SUFFIXES
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.engine.ruleset import Ruleset
    from game.files.editor_autosave import Origin
    from game.files.scenarios import Scenario
    from game.ui.start.battlefield_list import ListedBattlefield

T = TypeVar("T")


class ScreenNavigator:
    def __init__(self, app: App) -> None:
        self._app = app
        self._first_start = True

    def start_screen(self) -> Screen:
        from game.ui.start.screen import StartScreen

        first, self._first_start = self._first_start, False
        return StartScreen(self._app, offer_recovery=first)

    def show_settings(self) -> None:
        from game.ui.settings_dialog import SettingsDialog

        self._app.open(SettingsDialog(self._app))

    def ask_to_open(self) -> None:
        folder = next(
            (folder for folder in (home() / "saves", battlefields_folder()) if folder.is_dir()), starting_folder()
        )
        choose_file(self._app, "Open a battle or a battlefield", folder, (".json", ".toml"), self.open_file)

    def ask_to_edit(self) -> None:
        folder = battlefields_folder() if battlefields_folder().is_dir() else starting_folder()
        choose_file(self._app, "Edit a battlefield", folder, (".toml", ".json", *MAP_SUFFIXES), self.edit_file)

    def open_file(self, file: Path | str, free: bool | None = None) -> None:
        path = Path(file)
        if path.suffix.lower() in MAP_SUFFIXES + PICTURE_SUFFIXES:
            self.edit_file(path)
        else:
            self._wait(path, partial(_read_to_play, file, free), partial(self._opened, path), self._offer_fixing)

    def _wait(
        self, path: Path, read: Callable[[], T], then: Callable[[T], object], refused: Callable[[Path, BadFile], object]
    ) -> None:
        wait_for(self._app, f"Opening {path.name}…", read, then, partial(refused, path))

    def _opened(self, path: Path, opened: "Match | ListedBattlefield") -> None:
        from game.engine.match import Match
        from game.files.battles import is_save

        if isinstance(opened, Match):
            # An autosave is soon replaced by a newer one, so it is no place for Ctrl+S to write to.
            own = is_save(path) and path.resolve().parent != (home() / "autosaves").resolve()
            self._app.leave(partial(self.play, opened, path if own else None))
        else:
            from game.ui.start.setup import SetUp

            self._app.open(SetUp(self._app, opened))

    def _offer_fixing(self, path: Path, error: BadFile) -> None:
        from game.files.scenarios import read_scenario

        mend = Action("Fix in the editor", partial(self.edit_file, path))
        read = partial(read_scenario, path, unfinished=True)
        self._wait(path, read, lambda _: self._refuse(path, error, mend), lambda *_: self._refuse(path, error))

    def _refuse(self, path: Path, error: BadFile, *extra: Action) -> None:
        # The title names the file, so each place need not.
        problems = (Problem(each.place.removeprefix(str(path)).lstrip(":, "), each.cause) for each in error.problems)
        show_problems(self._app, f"{path.name} cannot be opened", BadFile(*problems), extra)

    def edit_file(self, path: Path) -> None:
        from game.rules import RULESETS

        if path.suffix.lower() in MAP_SUFFIXES + PICTURE_SUFFIXES:
            games = [Action(rules.title, partial(self.edit_new, rules, path)) for rules in RULESETS.values()]
            text = f"Which game will be played on {path.name}?"
            question(self._app, "A new battlefield", text, Action("Cancel", None), *games)
        else:
            self._wait(path, partial(_read_to_edit, path), lambda read: self.edit(*read), self._refuse)

    def edit_new(self, rules: "Ruleset", on_map: Path | None = None) -> None:
        from game.files.editor_autosave import Origin
        from game.ui.editor.edits import new_scenario

        self.edit(new_scenario(rules), Origin(), on_map=on_map)

    def recover(self, autosave: Path) -> None:
        from game.files.editor_autosave import origin_of
        from game.files.scenarios import read_scenario

        edit = partial(self.edit, origin=origin_of(autosave), recovered=autosave)
        self._wait(autosave, partial(read_scenario, autosave, unfinished=True), edit, self._refuse)

    def edit(
        self,
        scenario: "Scenario",
        origin: "Origin",
        note: str = "",
        on_map: Path | None = None,
        recovered: Path | None = None,
    ) -> None:
        from game.ui.editor.screen import EditorScreen

        def show() -> None:
            self._app.show(EditorScreen(self._app, scenario, origin, recovered))
            if note:
                self._app.toast(note)
            if on_map:
                self._app.screen.dropped(on_map)

        self._app.leave(show)

    def play(self, match: "Match", path: Path | None = None, *, over: bool = False) -> None:
        from game.control import Controller
        from game.ui.battle import BattleScreen

        (self._app.push if over else self._app.show)(BattleScreen(self._app, Controller(match, path)))


def _read_to_play(file: Path | str, free: bool | None) -> "Match | ListedBattlefield":
    from game.engine.orders import Begin
    from game.files.battles import is_save, open_battle
    from game.files.scenarios import locate

    match = open_battle(file)
    if is_save(file) or free:
        return match
    if free is None:
        from game.ui.start.battlefield_list import read_battlefield

        return read_battlefield(locate(file))
    match.give(Begin())
    return match


def _read_to_edit(path: Path) -> "tuple[Scenario, Origin, str]":
    """A save gives a new battlefield, so that Ctrl+S cannot write over it."""
    from game.files.battles import is_save, open_battle
    from game.files.editor_autosave import Origin
    from game.files.replacing import version_of
    from game.files.scenarios import read_scenario
    from game.files.scenarios.from_board import scenario_of

    if is_save(path):
        match = open_battle(path)
        note = f"A new battlefield, as the table stands in {path.name}. Passing conditions and zones are left out."
        return scenario_of(match.board, match.seats), Origin(), note
    origin = Origin(path, version_of(path))
    return read_scenario(path, unfinished=True), origin, ""
