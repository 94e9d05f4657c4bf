"""The start screen. Its first frame needs only the kit; the files and the pictures follow, a step at a time."""

from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Column,
    Menu,
    Scroll,
    columns,
    cut_left,
    cut_right,
    cut_top,
    show_problems,
    styles,
)
from game.ui.loading import wait_for
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.ui.start.battlefield_list import ListedBattlefield

_CARD_WIDTH = 290
_CARD_WORDS = 116
_ALL = "All"


class StartScreen(Screen):
    def __init__(self, app: App) -> None:
        self._app = app
        self._scroll = Scroll()
        self._shelf = _ALL
        self._drawn = False
        self._exhibits: list[ListedBattlefield] | None = None
        self._unpainted: list[tuple[ListedBattlefield, tuple[int, int]]] = []
        self._last_played: datetime | None = None

    def tick(self, seconds: float) -> bool:
        if not self._drawn:
            return True
        if self._exhibits is None:
            if self._app.modal:
                # A file given on the command line is still opening, and this screen may never be wanted.
                return False
            self._read_files()
        elif self._unpainted:
            exhibit, size_px = self._unpainted[0]
            exhibit.paint(size_px)
        else:
            return False
        return True

    def _read_files(self) -> None:
        from game.files.autosave import autosaves
        from game.ui.start.battlefield_list import exhibits

        self._exhibits = exhibits()
        try:
            self._last_played = next((datetime.fromtimestamp(path.stat().st_mtime) for path in autosaves()), None)
        except OSError:
            self._last_played = None

    def draw(self, ui: Canvas) -> None:
        self._drawn, self._unpainted = True, []
        rest = ui.rect
        self._draw_rail(ui, cut_left(rest, ui.px(264)))
        ui.surface.fill(styles.BACK, rest)
        rest = Rect(rest.x + ui.px(24), rest.y + ui.px(20), rest.w - ui.px(32), rest.h - ui.px(20))
        shelves = self._shelves()
        self._draw_tabs(ui, cut_top(rest, ui.px(32), ui.px(10)), shelves)
        with self._scroll.column(ui, rest) as column:
            column.rect.w -= ui.px(8)
            self._draw_cards(column, shelves.get(self._shelf, []))
        for key, px in (("down", ui.px(120)), ("up", -ui.px(120)), ("pagedown", rest.h), ("pageup", -rest.h)):
            ui.bind(key, partial(self._scroll.move_by, px))
        if self._unpainted:
            self._app.wake_in(0)

    def _draw_rail(self, ui: Canvas, rect: Rect) -> None:
        app = self._app
        ui.panel(rect)
        column = Column(ui, rect.inflate(-ui.px(48), -ui.px(48)))
        ui.text("Musterfield", column.take(44, 0), styles.ACCENT, 32, bold=True)
        column.paragraph("Miniatures battles with no grid, and a referee who measures.", styles.MUTED)
        column.space(20)
        if self._last_played:
            ui.button("Continue the last battle", column.take(40, 2), self._resume, "enter", primary=True)
            ui.text(_when(self._last_played), column.take(20, 12), styles.MUTED, 12, align="center")
        ui.button("Open a file…", column.take(36, 8), app.navigator.ask_to_open, "ctrl+o", "A save or a scenario")
        new = column.take(36, 8)
        ui.button("New battlefield…", new, partial(self._offer_games, new), "ctrl+n", "Make your own in the editor")
        ui.button("Edit a battlefield…", column.take(36, 8), app.navigator.ask_to_edit, "ctrl+e")
        column.space(4)
        column.paragraph("You can also drop a save, a scenario or a map on this window.", styles.FAINT, 12)
        column.y = column.rect.bottom - ui.px(styles.ROW)
        column.buttons(Action("Settings", app.navigator.show_settings, "ctrl+,"), Action("Quit", app.quit, "ctrl+q"))

    def _shelves(self) -> "dict[str, list[ListedBattlefield]]":
        """Everything, with the user's own first; then each game's built-in battlefields; then the user's alone."""
        everything = self._exhibits or []
        shelves = {_ALL: sorted(everything, key=lambda exhibit: not exhibit.own)}
        for exhibit in everything:
            shelves.setdefault("Yours" if exhibit.own else f"{exhibit.rules.title}s", []).append(exhibit)
        return shelves

    def _draw_tabs(self, ui: Canvas, row: Rect, shelves: "dict[str, list[ListedBattlefield]]") -> None:
        row.w -= ui.px(8)
        for name in reversed(shelves) if len(shelves) > 2 else ():
            place = cut_right(row, ui.button_width(name), ui.px(4))
            ui.button(name, place, partial(self._show_shelf, name), on=name == self._shelf, quiet=True)
        ui.text("Choose a battlefield", row, size=19, bold=True)

    def _show_shelf(self, name: str) -> None:
        self._shelf, self._scroll = name, Scroll()

    def _draw_cards(self, column: Column, exhibits: "list[ListedBattlefield]") -> None:
        ui = column.ui
        across = max(2, column.rect.w // ui.px(_CARD_WIDTH))
        width_px = (column.rect.w - (across - 1) * ui.px(16)) // across
        for first in range(0, len(exhibits), across):
            row = column.take((width_px * 4 // 7) / ui.scale + _CARD_WORDS, 16)
            for exhibit, cell in zip(exhibits[first:], columns(row, across, ui.px(16)), strict=False):
                self._draw_card(ui, exhibit, cell)

    def _draw_card(self, ui: Canvas, exhibit: "ListedBattlefield", rect: Rect) -> None:
        hovered = ui.hot(exhibit.scenario.name, rect, partial(self._pick, exhibit))
        if not rect.colliderect(ui.surface.get_clip()):
            return
        ui.plate(rect, styles.RAISED if hovered else styles.PANEL, 8, styles.ACCENT if hovered else styles.LINE)
        words = rect.inflate(-ui.px(16), -ui.px(16))
        frame = cut_top(words, rect.h - ui.px(_CARD_WORDS + 8), ui.px(6))
        if not exhibit.draw(ui, frame):
            self._unpainted.append((exhibit, frame.size))
        words.inflate_ip(-ui.px(8), 0)
        if exhibit.teaches:
            _draw_badge(ui, frame, "Learn to play", styles.ACCENT)
        elif exhibit.own:
            _draw_badge(ui, frame, *(("Yours", styles.TEXT) if exhibit.sound else ("Unfinished", styles.WARN)))
        ui.text(exhibit.scenario.name, cut_top(words, ui.px(24)), size=16, bold=True)
        ui.text(exhibit.facts, cut_top(words, ui.px(18), ui.px(4)), styles.MUTED, 12)
        lines = ui.lines(" ".join(exhibit.story[:600].split()), words.w, 13)
        for line in [*lines[:2], _cut_at_a_word(ui, " ".join(lines[2:]), words.w)]:
            ui.text(line, cut_top(words, ui.line_height(13)), size=13)

    def _pick(self, exhibit: "ListedBattlefield") -> None:
        from game.ui.start.setup import SetUp

        if exhibit.sound:
            self._app.open(SetUp(self._app, exhibit))
        else:
            self._app.navigator.edit(exhibit.scenario, exhibit.path)

    def _offer_games(self, under: Rect) -> None:
        from game.rules import RULESETS

        games = [Action(rules.title, partial(self._app.navigator.edit_new, rules)) for rules in RULESETS.values()]
        self._app.open(Menu(games, under))

    def _resume(self) -> None:
        from game.files.autosave import resume

        refused = partial(show_problems, self._app, "The last battle cannot be opened")
        wait_for(self._app, "Opening the last battle…", resume, self._resumed, refused)

    def _resumed(self, match: "Match | None") -> None:
        if match:
            self._app.navigator.play(match)
        else:
            self._last_played = None


def _cut_at_a_word(ui: Canvas, text: str, width_px: int) -> str:
    if ui.width(text, 13) <= width_px:
        return text
    return ui.lines(text, width_px - ui.width("…", 13), 13)[0].rstrip(" ,.;:") + "…"


def _draw_badge(ui: Canvas, frame: Rect, text: str, color: tuple[int, int, int]) -> None:
    badge = Rect(frame.x + ui.px(6), frame.y + ui.px(6), ui.width(text, 12, True) + ui.px(18), ui.px(22))
    ui.plate(badge, color, 11)
    ui.text(text, badge, styles.ON_ACCENT, 12, bold=True, align="center")


def _when(moment: datetime) -> str:
    day = {0: "today", 1: "yesterday"}.get((date.today() - moment.date()).days, f"on {moment.day} {moment:%B}")
    return f"Last played {day} at {moment:%H:%M}"
