"""The interface through which one screen opens another, so that screens do not import each other."""

from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.engine.ruleset import Ruleset
    from game.files.editor_autosave import Origin
    from game.files.scenarios import Scenario

MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")


class Navigator(Protocol):
    """Except for `play`, a method that replaces the open screens first lets them ask about unsaved work."""

    def start_screen(self) -> Screen: ...

    def show_settings(self) -> None: ...

    def ask_to_open(self) -> None: ...

    def ask_to_edit(self) -> None: ...

    def open_file(self, file: Path | str, free: bool | None = None) -> None:
        """Plays a save, offers a scenario's set-up, or takes a map to the editor. A bad file changes nothing.

        Given `free`, a scenario opens with no set-up: on the free table, or else begun.
        """

    def edit_file(self, path: Path) -> None:
        """Edits a scenario, a save as its table stands, or a new battlefield on a map or a picture."""

    def edit_new(self, rules: "Ruleset", on_map: Path | None = None) -> None: ...

    def edit(self, scenario: "Scenario", origin: "Origin", note: str = "") -> None: ...

    def recover(self, autosave: Path) -> None:
        """Edits the unsaved work in one of the editor's autosaves."""

    def play(self, match: "Match", path: Path | None = None, *, over: bool = False) -> None:
        """Shows a battle at once, in place of every screen or `over` the present one."""
