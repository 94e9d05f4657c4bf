"""Paints the table for one frame: the ground, what is marked on it, the pieces, and the mode's previews."""

import time
from dataclasses import replace
from functools import partial

from game import planning
from game.board.board import Board
from game.board.piece import Piece
from game.control import GAME_MASTER
from game.engine.views import Zone
from game.render.overlay import Overlay
from game.render.secret_marks import draw_unseen
from game.render.theme import THEME, side_style
from game.rules.common.secrets import unknown_to
from game.rules.common.seen_terrain import as_seen
from game.ui.battle.animation import draw_animation, draw_label
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.cached_panel import CachedPanel
from game.ui.battle.dialogs.views import players_window
from game.ui.battle.marks import mark_pieces
from game.ui.battle.modes.mode import Mode
from game.ui.battle.order_marks import draw_standing_orders
from game.ui.kit import Canvas
from game.ui.table.picking import piece_at

_PREPARING_SECONDS = 0.4


class BattleTable:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._cache = CachedPanel()
        self._board: Board | None = None
        self._zones: dict[str, tuple[Zone, ...]] = {}

    def prepare(self, board: Board) -> None:
        """Paints the opening view's ground ahead, for a moment at most, so that it is not seen coming in patches."""
        context, deadline = self._context, time.monotonic() + _PREPARING_SECONDS
        if context.app.is_launching:
            return
        context.painter.ground(context.app.surface, context.camera, board.field)
        while context.painter.unfinished and time.monotonic() < deadline:
            context.painter.ground(context.app.surface, context.camera, board.field)

    def draw(self, ui: Canvas, mode: Mode, pointed: Piece | None) -> None:
        context, board = self._context, mode.board
        if board is not self._board:
            self._board, self._zones = board, {}
        camera, painter, playback = context.camera, context.painter, context.playback
        pen = Overlay(ui.surface, camera, context.app.scale)
        painter.ui_scale, painter.veil = pen.ui_scale, self._watching_team(board)
        painter.sketching = context.app.is_launching
        if playback.animation:
            painter.ground(ui.surface, camera, board.field)
            self._draw_trails(pen, playback.animation.board, mode.orders)
            self._draw_orders(pen, mode, playback.animation.board)
            draw_animation(pen, painter, playback.animation, playback.progress)
            painter.names(ui.surface, camera)
            pen.taken += painter.name_places
        else:
            # During a drag only what is held moves, so all that lies beneath it is one picture.
            chosen = (replace(context.switches), tuple(context.selection))
            beneath = (mode, camera.scale, camera.origin, mode.lifted, painter.veil, chosen)
            settled = not (painter.unfinished or context.grounds.pending or context.threats.pending)
            content = beneath if mode.busy and settled else None
            self._cache.draw(ui, camera.viewport, content, partial(self._draw_table, pen, mode, pointed))
            pen.taken += painter.name_places
            with pen.labels_last():
                mode.draw_over(pen)
                painter.names(ui.surface, camera)
        for label in playback.labels:
            draw_label(pen, label)
        painter.scale_bar(ui.surface, camera, context.app.scale)

    def threatened_side(self, mode: Mode) -> str:
        """The selected piece's side, or else the side of the one whose go it is."""
        piece = next(iter(self._context.selected(mode.board)), mode.piece)
        return piece.side if piece else mode.board.field.sides[0].name

    def _draw_table(self, pen: Overlay, mode: Mode, pointed: Piece | None) -> None:
        painter, board = self._context.painter, mode.board
        painter.ground(pen.surface, pen.camera, board.field)
        self._draw_under(pen, mode, pointed)
        self._draw_trails(pen, mode.board, mode.orders)
        self._draw_orders(pen, mode, board)
        mode.draw_frames(pen)
        chosen = [*self._context.selected(board), None if self._context.pointing else pointed] if not mode.busy else []
        mark_pieces(pen, (piece for piece in chosen if piece and piece is not mode.piece), THEME.text, 3)
        painter.pieces(pen.surface, pen.camera, board, without=mode.lifted)
        if painter.veil:
            # The painter has marked the hidden ones.
            unknown = (board.pieces[name] for name in unknown_to(board, painter.veil) if name not in mode.lifted)
            draw_unseen(pen, (piece for piece in unknown if piece.on_table and not piece.hidden))
        if mode.piece and mode.piece.on_table:
            pen.highlight(mode.piece.square, THEME.accent)

    def _watching_team(self, board: Board) -> str | None:
        """The team in the players' window, while this one shows more than that team knows."""
        window = players_window(self._context)
        return (
            board.field.teams.get(window.showing.side) if window and self._context.battle.side is GAME_MASTER else None
        )

    def _draw_under(self, pen: Overlay, mode: Mode, pointed: Piece | None) -> None:
        context, board, switches = self._context, mode.board, self._context.switches
        if switches.threats:
            side = self.threatened_side(mode)
            if threat := context.threats.answer(
                as_seen(board), side, partial(planning.threatened, context.rules, side=side)
            ):
                pen.fill(threat.missiles, THEME.warning, 36, outline_px=1)
                pen.fill(threat.melee, THEME.danger, 64, outline_px=2)
        mode.draw_under(pen)
        if switches.zones and mode.shows_zones and not mode.busy:
            selected = context.selected(board)
            own = selected[0] if len(selected) == 1 else mode.piece if mode.moment else None
            if own and own is not pointed and own.on_table:
                # Every band at all times would cover the table in rings, so the farther ones wait for the pointer.
                zones = self._zones_of(own)
                farther = [zone for zone in zones if zone.kind == "range"][1:]
                pen.zones([zone for zone in zones if not any(zone is band for band in farther)], labels=False)
            if pointed:
                pen.zones([self._legible(pen, board, zone) for zone in self._zones_of(pointed)])

    def _draw_orders(self, pen: Overlay, mode: Mode, board: Board) -> None:
        """Those of the person who is playing, or of the only person."""
        people = [side for side in self._context.battle.seats if not self._context.control.is_computer(side)]
        if side := mode.side if mode.side in people else people[0] if len(people) == 1 else None:
            draw_standing_orders(pen, board, side)

    def _draw_trails(self, pen: Overlay, board: Board, orders: int) -> None:
        left, top, right, bottom = pen.camera.visible
        for piece in board.on_table() if self._context.switches.trails else ():
            if left < piece.at[0] < right and top < piece.at[1] < bottom:
                trail = self._context.battle.log.trail(piece.name, orders)
                # A move that is still being shown has left no trail yet.
                if trail and trail[-1] == piece.at:
                    color = side_style(board.field, piece.side).light
                    pen.arrow(trail, color, 3)
                    pen.dot(trail[0], color)

    @staticmethod
    def _legible(pen: Overlay, board: Board, zone: Zone) -> Zone:
        """Without its label, if a counter would lie on that, or the name or the chance beside one."""
        spot = pen.label_spot(zone) if zone.label and not zone.shape.is_empty else None
        return (
            zone
            if spot and not piece_at(board, spot, 36 * pen.ui_scale / pen.camera.scale)
            else replace(zone, label="")
        )

    def _zones_of(self, piece: Piece) -> tuple[Zone, ...]:
        assert self._board
        if piece.name not in self._zones:
            self._zones[piece.name] = self._context.rules.zones(self._board, piece)
        return self._zones[piece.name]
