"""The start screen. Its first frame needs only the kit; the files and the pictures follow, a step at a time."""

from concurrent.futures import Future, wait
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.files.problems import BadFile, Problem
from game.render.drawing.strokes import fill_rect
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Column,
    Menu,
    Scroll,
    cut_left,
    cut_right,
    cut_top,
    question,
    show_problems,
    styles,
)
from game.ui.loading import wait_for
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.ui.start.battlefield_list import Listing

_CARD_WIDTH = 290
_CARD_WORDS = 116
_ALL = "All"
# A file of this size takes long enough to read that the other cards should not wait for it.
_LARGE_BYTES = 50_000
_READING_WAIT_S = 0.03


class StartScreen(Screen):
    def __init__(self, app: App, offer_recovery: bool = False) -> None:
        self._app = app
        self._offer_recovery = offer_recovery
        self._scroll = Scroll()
        self._group = _ALL
        self._drawn = False
        self._listings: list[Listing] | None = None
        self._pending: list[tuple[Listing, tuple[int, int]]] = []
        """Those in view that are not yet read or painted, each with the size of its picture."""
        self._reading: Future[None] | None = None
        self._last_played: datetime | None = None
        self._library_problems: list[Problem] = []

    def tick(self, seconds: float) -> bool:
        if not self._drawn:
            return True
        if self._listings is None:
            if self._app.modal:
                # A file given on the command line is still opening, and this screen may never be wanted.
                return False
            self._list_files()
        elif self._reading:
            # Nothing is painted meanwhile, as it would wait for the other thread at every step.
            if wait([self._reading], _READING_WAIT_S).done:
                job, self._reading = self._reading, None
                job.result()
        elif self._pending:
            listing, size_px = min(self._pending, key=lambda each: each[0].size_bytes // _LARGE_BYTES)
            if listing.battlefield:
                listing.battlefield.paint(size_px)
            else:
                self._reading = listing.start_reading()
        else:
            return False
        return True

    def _list_files(self) -> None:
        from game.files.autosave import autosaves
        from game.files.creatures import library_problems
        from game.ui.start.battlefield_list import listings

        self._listings, self._library_problems = listings(), library_problems()
        try:
            self._last_played = next((datetime.fromtimestamp(path.stat().st_mtime) for path in autosaves()), None)
        except OSError:
            self._last_played = None
        if self._offer_recovery and self._listings[0].autosaved:
            self._pick(self._listings[0])

    def draw(self, ui: Canvas) -> None:
        self._drawn, self._pending = True, []
        rest = ui.rect
        self._draw_sidebar(ui, cut_left(rest, ui.px(264)))
        fill_rect(ui.surface, styles.BACK, rest)
        rest = Rect(rest.x + ui.px(24), rest.y + ui.px(20), rest.w - ui.px(32), rest.h - ui.px(20))
        groups = self._groups()
        self._draw_tabs(ui, cut_top(rest, ui.px(32), ui.px(10)), groups)
        with self._scroll.column(ui, rest) as column:
            column.rect.w -= ui.px(8)
            self._draw_cards(column, groups.get(self._group, []))
        self._scroll.bind_keys(ui, 120)
        if self._pending:
            self._app.wake_in(0)

    def _draw_sidebar(self, ui: Canvas, rect: Rect) -> None:
        app = self._app
        ui.panel(rect)
        column = Column(ui, rect.inflate(-ui.px(48), -ui.px(48)))
        ui.text("Musterfield", column.take(44, 0), styles.ACCENT, 32, bold=True)
        column.paragraph("Miniatures battles with no grid, and a referee who measures.", styles.MUTED)
        column.space(20)
        if self._last_played:
            ui.button("Continue the last battle", column.take(40, 2), self._resume, "enter", primary=True)
            ui.text(_when(self._last_played), column.take(20, 12), styles.MUTED, 12, align="center")
        tip = "Even armies and fresh ground, in one click"
        ui.button("Quick skirmish…", column.take(36, 8), self._offer_skirmish, "ctrl+k", tip)
        ui.button("Open a file…", column.take(36, 8), app.navigator.ask_to_open, "ctrl+o", "A save or a scenario")
        column.space(14)
        new = column.take(36, 8)
        ui.button("New battlefield…", new, partial(self._offer_games, new), "ctrl+n", "Make your own in the editor")
        ui.button("Edit a battlefield…", column.take(36, 8), app.navigator.ask_to_edit, "ctrl+e")
        column.space(4)
        column.paragraph("You can also drop a save, a scenario or a map on this window.", styles.FAINT, 12)
        if self._library_problems:
            column.space(8)
            column.paragraph("Some of your creatures could not be read.", styles.WARN, 13)
            show = partial(show_problems, app, "Left out of your library", BadFile(*self._library_problems))
            column.buttons(Action("Show the problems", show))
        column.y = column.rect.bottom - ui.px(styles.ROW)
        column.buttons(Action("Settings", app.navigator.show_settings, "ctrl+,"), Action("Quit", app.quit, "ctrl+q"))

    def _groups(self) -> "dict[str, list[Listing]]":
        """Everything; then each game's built-in battlefields; then the user's own."""
        everything = self._listings or []
        groups = {_ALL: everything}
        for listing in sorted(everything, key=lambda each: each.group == "Yours"):
            groups.setdefault(listing.group, []).append(listing)
        return groups

    def _draw_tabs(self, ui: Canvas, row: Rect, groups: "dict[str, list[Listing]]") -> None:
        row.w -= ui.px(8)
        for name in reversed(groups) if len(groups) > 2 else ():
            place = cut_right(row, ui.button_width(name), ui.px(4))
            ui.button(name, place, partial(self._show_group, name), on=name == self._group, quiet=True)
        ui.text("Choose a battlefield", row, size=19, bold=True)

    def _show_group(self, name: str) -> None:
        self._group, self._scroll = name, Scroll()

    def _draw_cards(self, column: Column, listings: "list[Listing]") -> None:
        ui = column.ui
        across = max(2, column.rect.w // ui.px(_CARD_WIDTH))
        width_px = (column.rect.w - (across - 1) * ui.px(16)) // across
        for listing, cell in column.grid(listings, across, (width_px * 4 // 7) / ui.scale + _CARD_WORDS, 16):
            self._draw_card(ui, listing, cell)

    def _draw_card(self, ui: Canvas, listing: "Listing", rect: Rect) -> None:
        battlefield = listing.battlefield
        name = battlefield.scenario.name if battlefield else listing.path.name
        hovered = ui.control(name, rect, partial(self._pick, listing))
        if not rect.colliderect(ui.surface.get_clip()):
            return
        ui.box(rect, styles.RAISED if hovered else styles.PANEL, 8, styles.ACCENT if hovered else styles.LINE)
        words = rect.inflate(-ui.px(16), -ui.px(16))
        frame = cut_top(words, rect.h - ui.px(_CARD_WORDS + 8), ui.px(6))
        ui.box(frame, styles.BACK, 0)
        if not (listing.error or (battlefield and battlefield.draw(ui, frame))):
            self._pending.append((listing, frame.size))
        words.inflate_ip(-ui.px(8), 0)
        if badge := _badge(listing):
            _draw_badge(ui, frame, *badge)
        ui.text(name, cut_top(words, ui.px(24)), size=16, bold=True)
        if battlefield:
            ui.text(battlefield.facts, cut_top(words, ui.px(18), ui.px(4)), styles.MUTED, 12)
        description = battlefield.description if battlefield else listing.error or "Reading…"
        lines = ui.lines(" ".join(description[:600].split()), words.w, 13)
        for line in [*lines[:2], _cut_at_a_word(ui, " ".join(lines[2:]), words.w)]:
            ui.text(line, cut_top(words, ui.line_height(13)), size=13)

    def _pick(self, listing: "Listing") -> None:
        from game.files.replacing import version_of
        from game.ui.start.setup import SetUp

        if listing.autosaved:
            self._ask_to_recover(listing)
        elif not listing.battlefield or listing.battlefield.origin.version != version_of(listing.path):
            self._app.navigator.open_file(listing.path)
        elif listing.battlefield.playable:
            self._app.open(SetUp(self._app, listing.battlefield))
        else:
            self._app.navigator.edit_file(listing.path)

    def _ask_to_recover(self, listing: "Listing") -> None:
        from game.files.editor_autosave import discard_autosave, origin_of

        def discard() -> None:
            discard_autosave(listing.path)
            self._listings = [each for each in self._listings or () if each is not listing]
            self._group = _ALL

        file = origin_of(listing.path).path
        work = f"changes to {file.name}" if file else "a new battlefield"
        text = f"The editor closed with {work} not saved."
        recover = Action("Recover", partial(self._app.navigator.recover, listing.path), primary=True)
        later = Action("Later", None, tip="It stays on the start screen")
        question(self._app, "Recover unsaved work?", text, later, Action("Discard", discard), recover)

    def _offer_skirmish(self) -> None:
        from game.ui.start.skirmish import SkirmishSetUp

        self._app.open(SkirmishSetUp(self._app))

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


def _badge(listing: "Listing") -> tuple[str, tuple[int, int, int]] | None:
    if listing.error:
        return "Cannot be opened", styles.BAD
    if listing.autosaved:
        return "Not saved", styles.WARN
    if listing.teaches:
        return "Learn to play", styles.ACCENT
    if listing.battlefield and not listing.battlefield.playable:
        return "Unfinished", styles.WARN
    return ("Yours", styles.TEXT) if listing.group == "Yours" else None


def _draw_badge(ui: Canvas, frame: Rect, text: str, color: tuple[int, int, int]) -> None:
    badge = Rect(frame.x + ui.px(6), frame.y + ui.px(6), ui.width(text, 12, True) + ui.px(18), ui.px(22))
    ui.box(badge, color, 11)
    ui.text(text, badge, styles.ON_ACCENT, 12, bold=True, align="center")


def _when(moment: datetime) -> str:
    day = {0: "today", 1: "yesterday"}.get((date.today() - moment.date()).days, f"on {moment.day} {moment:%B}")
    return f"Last played {day} at {moment:%H:%M}"
