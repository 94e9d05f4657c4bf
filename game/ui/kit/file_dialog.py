"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.folders import home
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.desktop import drives, starting_folder, user_folders
from game.ui.kit.dialog import cancel_action, confirm, draw_frame
from game.ui.kit.input_router import InputRouter
from game.ui.kit.layout import Column, cut_bottom, cut_left, cut_top
from game.ui.kit.list_box import ListBox
from game.ui.kit.menu import Menu
from game.ui.kit.text_box import TextBox


class Listed(NamedTuple):
    name: str
    is_folder: bool


def places() -> dict[str, Path]:
    """The folders that are always one click away."""
    return {
        "Saves": home() / "saves",
        "Battlefields": home() / "battlefields",
        "Autosaves": home() / "autosaves",
        "Home": Path.home(),
        **user_folders(),
        **({"Working folder": Path.cwd()} if starting_folder() == Path.cwd() else {}),
    }


def listing(folder: Path, suffixes: Sequence[str]) -> list[Listed]:
    """Folders and then matching files, by name. A folder that does not exist yet is empty. Raises OSError."""
    if not folder.exists():
        return []
    with os.scandir(folder) as entries:
        found = [Listed(entry.name, entry.is_dir()) for entry in entries if not entry.name.startswith(".")]
    wanted = (row for row in found if row.is_folder or row.name.lower().endswith(tuple(suffixes)))
    return sorted(wanted, key=lambda row: (not row.is_folder, row.name.casefold()))


class FileDialog:
    def __init__(
        self,
        host: InputRouter,
        title: str,
        folder: Path,
        suffixes: Sequence[str],
        then: Callable[[Path], object],
        save_as: str | None,
    ) -> None:
        self._host, self._title, self._suffixes, self._then = host, title, suffixes, then
        self._saving = save_as is not None
        self.name = TextBox(save_as or "", "A name, or a whole path", entered=self._accept)
        self._places = places()
        self._go_to(folder)

    def _go_to(self, folder: Path) -> None:
        self.folder, self._error = folder.absolute(), ""
        try:
            self._list = ListBox(listing(self.folder, self._suffixes))
        except OSError as error:
            self._list, self._error = ListBox([]), f"Cannot read this folder: {error.strerror}."

    def draw(self, ui: Canvas) -> None:
        verb = Action("Save" if self._saving else "Open", self._accept, enabled=bool(self.name.text), primary=True)
        rect = draw_frame(ui, self._title, (ui.px(760), ui.px(420)), [cancel_action(ui.host, self), verb])
        ui.bind("down", partial(self._step, 1))
        ui.bind("up", partial(self._step, -1))
        if self._error:
            ui.text(self._error, cut_bottom(rect, ui.px(20), ui.px(4)), styles.BAD, 13)
        side = Column(ui, cut_left(rect, ui.px(140), ui.px(12)))
        for label, folder in self._places.items():
            ui.button(label, side.take(gap=2), partial(self._go_to, folder), on=folder == self.folder, quiet=True)
        disks = side.take(gap=2)
        ui.button("Drives…", disks, partial(self._offer_drives, disks), quiet=True)
        bar = cut_top(rect, ui.px(styles.ROW), ui.px(8))
        parent = self.folder.parent
        ui.button(
            "Up", cut_left(bar, ui.px(48), ui.px(10)), partial(self._go_to, parent), enabled=parent != self.folder
        )
        ui.text(_tail(ui, str(self.folder), bar.w), bar, styles.MUTED)
        self.name.draw(ui, cut_bottom(rect, ui.px(styles.ROW), ui.px(8)), "File name")
        self._draw_list(ui, rect)

    def _offer_drives(self, button: Rect) -> None:
        self._host.open(Menu([Action(str(root), partial(self._go_to, root)) for root in drives()], button))

    def _draw_list(self, ui: Canvas, rect: Rect) -> None:
        self._list.chosen = next((row for row in self._list.items if row == (self.name.text, False)), None)
        for listed, row, area in self._list.rows(ui, rect, 26, lambda each: each.name):
            area.action, area.double = partial(self._pick, listed), None if listed.is_folder else self._accept
            size, color = ((16, 12), styles.ACCENT) if listed.is_folder else ((11, 14), styles.MUTED)
            ui.box(Rect(0, 0, *map(ui.px, size)).move_to(center=cut_left(row, ui.px(18), ui.px(7)).center), color, 2)
            ui.text_at_right("" if listed.is_folder else _written(self.folder / listed.name), row)
            ui.text(listed.name, row)
        if not self._list.items:
            ui.text(f"No {' or '.join(self._suffixes)} files here", rect, styles.FAINT, align="center")

    def _step(self, step: int) -> None:
        """The arrows pass over the folders, which come first."""
        for _ in self._list.items:
            if (listed := self._list.step(step)) and not listed.is_folder:
                self.name.text = listed.name
                return

    def _pick(self, listed: Listed) -> None:
        if not listed.is_folder:
            self.name.text = listed.name
        elif self._host.clicks == 1:
            # The second half of a double click would land in the folder just entered.
            self._go_to(self.folder / listed.name)
        self._host.focus = self.name

    def _accept(self) -> None:
        if typed := self.name.text.strip().strip('"'):
            try:
                self._accept_path(self.folder / Path(typed).expanduser())
            except (OSError, RuntimeError, ValueError):
                self._error = "That cannot be the name of a file."

    def _accept_path(self, path: Path) -> None:
        if path.is_dir():
            self.name.text = ""
            self._go_to(path.resolve())
            return
        if not path.name.lower().endswith(tuple(self._suffixes)) and (self._saving or not path.exists()):
            path = path.with_name(path.name + self._suffixes[0])
        if self._saving and path.exists():
            text = f"{path.name} is already there. Saving replaces what it holds."
            confirm(self._host, "Replace the file?", text, "Replace", partial(self._finish, path))
        elif self._saving or path.exists():
            self._finish(path)
        else:
            self._error = f"There is no {path.name} here."

    def _finish(self, path: Path) -> None:
        self._host.dismiss(self)
        self._host.folders[self._suffixes[0]] = path.parent
        self._then(path)


def _written(path: Path) -> str:
    try:
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"
    except (OSError, ValueError, OverflowError):
        return ""


def _tail(ui: Canvas, text: str, width_px: int) -> str:
    """`text` shortened from the start to fit, since the end of a path matters most."""
    while len(text) > 8 and ui.width(text) > width_px:
        text = "…" + text[5:]
    return text


def choose_file(
    host: InputRouter,
    title: str,
    folder: Path | None,
    suffixes: Sequence[str],
    then: Callable[[Path], object],
    save_as: str | None = None,
) -> None:
    """With `save_as`, the name to offer, it picks a place to write, adds the first suffix and asks before replacing.

    Without a `folder` it opens where a file of this kind was last chosen.
    """
    folder = folder or host.folders.get(suffixes[0], starting_folder())
    dialog = FileDialog(host, title, folder, suffixes, then, save_as)
    host.open(dialog)
    host.focus_on(dialog.name)
