"""The second window, for a television or a projector: one team's view of the battle, with no controls."""

import math
from copy import copy
from dataclasses import replace

import pygame
from pygame import Rect

from game.board.board import Board
from game.board.piece import Piece
from game.control import Change, Controller, SideView
from game.control.in_words import health
from game.frozen import frozen
from game.geometry.shapes import between
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.pieces.icons import piece_icon
from game.render.table import TablePainter
from game.render.theme import THEME, side_style
from game.ui.app import App
from game.ui.battle.animation import draw_animation, draw_label
from game.ui.battle.dialogs.result import headline
from game.ui.battle.playback import Playback, speed_of
from game.ui.kit import Canvas, InputRouter, cut_bottom, cut_left, cut_top, shortcut, styles
from game.ui.kit.desktop import in_pixels
from game.ui.table.view import View

# SDL's position for the middle of a display, to which that display's number is added.
_CENTRED_ON_DISPLAY = 0x2FFF0000
_TOP_HEIGHT, _LOG_LINES, _LOG_SIZE = 52, 3, 17
_ZOOM_SECONDS = 0.5


@frozen
class Showing:
    """What the players' window shows, and where."""

    side: str
    display: int = 0
    full_screen: bool = False
    in_words: bool = True
    follows: bool = True
    pixels_per_inch: float | None = None
    """For true inches; None fits the pieces."""


class PlayersWindow:
    """It stays open from one battle to the next, and is blank in between."""

    def __init__(self, app: App, showing: Showing) -> None:
        self.showing = showing
        self._app = app
        desktop = pygame.display.get_desktop_sizes()[showing.display]
        position = (_CENTRED_ON_DISPLAY + showing.display,) * 2
        size = (desktop[0] * 2 // 3, desktop[1] * 2 // 3)
        self.window = pygame.Window(
            "Musterfield: the players' window", size, position, resizable=True, allow_high_dpi=True
        )
        self._full_screen = False
        if showing.full_screen:
            self._toggle_full_screen()
        self._host = InputRouter()
        self.control: Controller | None = None
        self._table: _ShownBattle | None = None

    @property
    def battle(self) -> SideView | None:
        return self._table.battle if self._table else None

    @property
    def _density(self) -> float:
        """The surface's pixels to each of the points in which the system measures the window."""
        return self.window.get_surface().width / self.window.size[0]

    def show(self, control: Controller | None, showing: Showing | None = None) -> None:
        """Turns to a battle, or to none."""
        if self._table:
            self._table.close()
        self.control, self.showing = control, showing or self.showing
        if self.showing.full_screen != self._full_screen:
            self._toggle_full_screen()
        self._table = _ShownBattle(self._app, control, self.showing, self._density) if control else None
        self._host.redraw()

    def handle(self, event: pygame.Event) -> None:
        """The table can be panned and zoomed, for lining it up with real figures, and nothing else."""
        key = shortcut(event) if event.type == pygame.KEYDOWN else ""
        if key == "f11" or (key == "escape" and self._full_screen):
            self._toggle_full_screen()
        event = in_pixels(event, self._density)
        self._host.pointer = getattr(event, "pos", self._host.pointer)
        if self._table:
            self._table.handle(event, self._host.pointer)
        self._host.redraw()

    def frame(self, seconds: float) -> bool:
        """Whether it needs another frame at once."""
        busy = self._table is not None and self._table.tick(seconds)
        if busy or self._host.dirty:
            surface = self.window.get_surface()
            self._host.scale = max(0.6, min(surface.width / 1280, surface.height / 720))
            self._host.paint(surface, self)
            self.window.flip()
        return busy

    def draw(self, ui: Canvas) -> None:
        if self._table:
            self._table.draw(ui)
        else:
            ui.surface.fill(styles.BACK)
            ui.text("Musterfield", ui.rect, styles.FAINT, 48, bold=True, align="center")

    def close(self) -> None:
        self.show(None)
        self.window.destroy()

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        self.showing = replace(self.showing, full_screen=self._full_screen)
        if self._full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()


class _ShownBattle:
    """One battle in the players' window."""

    def __init__(self, app: App, control: Controller, showing: Showing, density: float) -> None:
        self.battle = control.view(showing.side, showing.in_words)
        self._app, self._showing, self._density = app, showing, density
        self._view = View(Camera(Rect(0, 0, 1, 1), self.battle.board.field.size))
        self._painter = TablePainter(self.battle.rules)
        self._playback = Playback()
        self._changed = True
        self._followed: object = None
        self._zoom: tuple[Camera, Camera, float] | None = None
        """Where the view is going from and to, and for how long it has been."""
        self.battle.listeners.append(self._on_change)

    def close(self) -> None:
        self.battle.listeners.remove(self._on_change)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._view.grip(pointer if event.type == pygame.MOUSEBUTTONDOWN else None)
        elif event.type != pygame.MOUSEWHEEL or not self._showing.pixels_per_inch:
            self._view.handle(event, pointer, 0)

    def tick(self, seconds: float) -> bool:
        changed, self._changed = self._changed, False
        playing = self._playback.tick(seconds)
        if self._showing.follows and self._view.camera.viewport.w > 1:
            self._follow()
        return self._view.tick(seconds, ()) | self._tick_zoom(seconds) or playing or changed or self._painter.unfinished

    def _on_change(self, change: Change) -> None:
        if change.cause == "history":
            self._playback.skip()
        self._playback.add(change.before, change.events, speed_of(change, self._app.settings))
        self._changed = True

    # The view

    def _follow(self) -> None:
        """Keeps all that is known in sight or, at true inches, whatever is happening."""
        animation, board, camera = self._playback.animation, self.battle.board, self._view.camera
        if (subject := animation or board) is self._followed:
            return
        self._followed = subject
        if self._showing.pixels_per_inch:
            active = board.pieces.get(board.active or "")
            if focus := animation.focus if animation else active and active.square:
                self._view.reveal(focus)
            return
        fitted = copy(camera)
        fitted.fit_pieces(board)
        left, top, right, bottom = camera.visible
        corners = (corner for piece in board.on_table() for corner in piece.square.corners)
        if fitted.scale > 1.5 * camera.scale or not all(left < x < right and top < y < bottom for x, y in corners):
            self._zoom = (copy(camera), fitted, 0.0)

    def _tick_zoom(self, seconds: float) -> bool:
        if not self._zoom:
            return False
        start, end, elapsed = self._zoom
        share = min(1.0, (elapsed + seconds) / _ZOOM_SECONDS)
        eased = (1 - math.cos(math.pi * share)) / 2
        self._view.camera.zoom_to(start.scale * (end.scale / start.scale) ** eased)
        self._view.camera.look_at(between(start.centre, end.centre, eased))
        self._zoom = (start, end, elapsed + seconds) if share < 1 else None
        return True

    # Drawing

    def draw(self, ui: Canvas) -> None:
        table, animation = ui.rect, self._playback.animation
        board = animation.board if animation else self.battle.board
        self._draw_top(ui, cut_top(table, ui.px(_TOP_HEIGHT)), board)
        self._draw_log(ui, cut_bottom(table, _LOG_LINES * ui.line_height(_LOG_SIZE) + ui.px(12)))
        camera, painter = self._view.camera, self._painter
        if table != camera.viewport:
            camera.resize(table)
            camera.fit_pieces(board)
            if self._showing.pixels_per_inch:
                camera.zoom_to(self._showing.pixels_per_inch * self._density)
        pen = Overlay(ui.surface, camera, ui.scale)
        painter.ui_scale = ui.scale
        painter.ground(ui.surface, camera, board.field)
        if animation:
            draw_animation(pen, painter, animation, self._playback.progress)
        else:
            painter.pieces(ui.surface, camera, board)
            if (active := board.pieces.get(board.active or "")) and active.on_table:
                pen.highlight(active.square, THEME.accent)
        painter.names(ui.surface, camera)
        pen.taken += painter.name_places
        for label in self._playback.labels:
            draw_label(pen, label)
        painter.scale_bar(ui.surface, camera, ui.scale)

    def _draw_top(self, ui: Canvas, rect: Rect, board: Board) -> None:
        ui.panel(rect)
        inner = rect.inflate(-ui.px(28), -ui.px(14))
        title = f"{self.battle.rules.turn_word.capitalize()} {board.turn}" if board.begun else board.field.name
        cut_left(inner, ui.text(title, inner, size=24, bold=True).w + ui.px(28))
        if board.winner:
            ui.text(headline(board), inner, styles.ACCENT, 24, bold=True)
            return
        slots = (slot for slot in self.battle.rules.strip(board) if slot.when != "past")
        coming = [name for slot in slots for name in slot.pieces]
        coming = coming[coming.index(board.active) :] if board.active in coming else coming
        for name in dict.fromkeys(coming):
            if not self._draw_chip(ui, inner, board, board.pieces[name]):
                return

    def _draw_chip(self, ui: Canvas, room: Rect, board: Board, piece: Piece) -> bool:
        """Whether there was room for it."""
        own = board.field.teams[piece.side] == board.field.teams[self._showing.side]
        state = health(piece) if self._showing.in_words and not own else f"{piece.hp} of {piece.max_hp}"
        width_px = room.h + max(ui.width(piece.name, 15, bold=True), ui.width(state, 12)) + ui.px(18)
        if width_px > room.w:
            return False
        chip = cut_left(room, width_px, ui.px(6))
        if piece.name == board.active:
            ui.box(chip.inflate(ui.px(6), ui.px(6)), styles.HOVER, 6, styles.ACCENT)
        ui.icon(piece_icon(board, piece, chip.h), chip)
        ui.text(piece.name, cut_top(chip, ui.px(21)), side_style(board.field, piece.side).light, 15, bold=True)
        ui.text(state, chip, THEME.strength(piece.hp / piece.max_hp), 12)
        return True

    def _draw_log(self, ui: Canvas, rect: Rect) -> None:
        ui.panel(rect)
        inner = rect.inflate(-ui.px(28), -ui.px(12))
        lines = self.battle.log.lines[-_LOG_LINES:]
        for line in lines:
            color = styles.TEXT if line.order == lines[-1].order else styles.MUTED
            ui.text(line.event.text, cut_top(inner, ui.line_height(_LOG_SIZE)), color, _LOG_SIZE)
