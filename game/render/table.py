"""The table and its pieces, for the window and for export alike."""

import math
from collections.abc import Collection

import pygame
from pygame import Rect, Surface

from game.board.battlefield import Battlefield
from game.board.board import Board
from game.board.piece import Piece
from game.board.viewer import viewer_of
from game.engine.ruleset import Ruleset
from game.render.camera import Camera
from game.render.drawing.strokes import clipped
from game.render.fog import FogLayer, draw_marks
from game.render.objectives import draw_areas, draw_targets, label_areas
from game.render.overlay import Overlay
from game.render.pieces.appearance import appearance_of
from game.render.pieces.counters import LARGEST_SPRITE_PX, close_up, sprite
from game.render.pieces.sprite_batch import SpriteBatch
from game.render.scale_bar import scale_bar
from game.render.secret_marks import draw_unseen
from game.render.spell_zones import draw_zone_edges, draw_zones
from game.render.terrain.tile_cache import TileCache
from game.rules.common import fog

# What a frame may spend on new tiles and sprites before it makes do with stretched ones. A moving view gets less.
_MOVING_S, _RESTING_S = 0.0025, 0.009
# A view still counts as moving for this long, since the wheel's next notch would throw away what was painted.
_PAUSE_FRAMES = 8
_THUMBNAIL_PX = 640
_RESERVE_OPACITY = 0.4
_LABELLED_RESERVE_PX = 28
_FEW_RESERVES = 8


class TablePainter:
    """Caches what it has painted, so use one for all the frames of a screen.

    A frame is `ground`, any overlays, `pieces`, any lifted `piece`, more overlays with `names` after them, and
    `scale_bar`. Unless `always_sharp`, it keeps to a time budget and may leave a frame `unfinished`.
    """

    def __init__(self, rules: Ruleset, always_sharp: bool = False, named: bool = True) -> None:
        self.rules = rules
        self.unfinished = False
        """Some of the last frame was soft, and another frame will be sharper."""
        self.sketching = False
        """Whether the ground and the counters are only sketched, for a frame that somebody is waiting for."""
        self.ui_scale = 1.0
        self.veil: str | None = None
        """The team whose fog is shaded lightly on the true board, for the game master."""
        self._fog = FogLayer()
        self._always_sharp, self._named = always_sharp, named
        self._view: object = None
        self._frames_at_rest = 0
        self._left_s = math.inf if always_sharp else _RESTING_S
        self._pieces_sharp = True
        self._ground = TileCache()
        self._sprites = SpriteBatch(named)
        self._lifted: list[Rect] = []

    def ground(self, surface: Surface, camera: Camera, field: Battlefield) -> None:
        """Covers the whole viewport."""
        self._lifted = []
        before, self._view = self._view, (camera.scale, camera.origin)
        self._frames_at_rest = self._frames_at_rest + 1 if before == self._view else 0
        budget_s = math.inf if self._always_sharp else _MOVING_S if self._frames_at_rest < _PAUSE_FRAMES else _RESTING_S
        with clipped(surface, camera.viewport):
            # Counters matter more than grass, so while any is soft they get most of the time.
            share = 0 if self.sketching else 1 if self._pieces_sharp else 0.3
            self.unfinished = not self._ground.draw(surface, camera, field, budget_s * share)
        self._left_s = 0 if self.sketching else budget_s * (0.7 if self.unfinished else 1)

    def pieces(self, surface: Surface, camera: Camera, board: Board, without: Collection[str] = ()) -> None:
        """The pieces, over the spells' zones, any fog, the objectives' areas and the reserves."""
        pen = Overlay(surface, camera, self.ui_scale)
        draw_zones(pen, board)
        if (team := viewer_of(board) or self.veil) and fog.is_on(board):
            self._fog.draw(surface, camera, board, team, as_veil=viewer_of(board) is None)
            draw_marks(pen, board, team, self._named)
        draw_areas(pen, board)
        reserves = [board.pieces[name] for name in board.pieces.reserves if name not in without]
        for piece in reserves:
            self.piece(surface, camera, board.field, piece, _RESERVE_OPACITY)
        self._lifted = []
        draw_targets(pen, board, frozenset(without))
        if self._sprites.ui_scale != self.ui_scale:
            self._sprites = SpriteBatch(self._named, self.ui_scale)
        with clipped(surface, camera.viewport):
            self._pieces_sharp = self._sprites.draw(surface, camera, board, without, self._left_s)
        self.unfinished |= not self._pieces_sharp
        hidden = (board.pieces[name] for name in board.pieces.hidden if name not in without)
        draw_unseen(pen, (piece for piece in hidden if piece.on_table or piece.state == "reserve"))
        pen.taken += self.name_places
        draw_zone_edges(pen, board, self.rules.turn_word, self._named)
        if self._named:
            label_areas(pen, board)
            self._label_reserves(pen, board, reserves)

    def _label_reserves(self, pen: Overlay, board: Board, reserves: list[Piece]) -> None:
        """With the turn in which each will come on."""
        left, top, right, bottom = pen.camera.visible
        for piece in reserves:
            in_view = left <= piece.at[0] <= right and top <= piece.at[1] <= bottom
            is_large = piece.counter_in * pen.camera.scale > _LABELLED_RESERVE_PX * pen.ui_scale
            if in_view and (is_large or len(reserves) <= _FEW_RESERVES):
                turn = max(piece.arrives or 0, board.turn + 1)
                pen.label_beside(f"{self.rules.turn_word.capitalize()} {turn}", piece.square, size_px=10)

    def piece(self, surface: Surface, camera: Camera, field: Battlefield, piece: Piece, opacity: float = 1) -> None:
        """One piece at its own pose, whether or not it is on a board."""
        among = self._sprites.board.pieces if self._sprites.board else None
        look, side_px = appearance_of(field, piece, among, self.ui_scale), piece.counter_in * camera.scale
        x, y = map(round, camera.to_screen(piece.at))
        if not camera.viewport.inflate(2 * side_px + 400, 2 * side_px + 400).collidepoint(x, y):
            return
        if side_px > LARGEST_SPRITE_PX:
            made, area = close_up(look, side_px, camera.viewport.move(-x, -y))
            place = area.move(x, y)
        else:
            made = sprite(look, side_px)
            place = made.get_rect(center=(x, y))
        if opacity < 1:
            made = made.copy()
            made.fill((255, 255, 255, round(255 * max(opacity, 0))), special_flags=pygame.BLEND_RGBA_MULT)
        with clipped(surface, camera.viewport):
            surface.blit(made, place)
        across_px = 2 * piece.square.extent_in * camera.scale
        self._lifted.append(Rect(0, 0, across_px, across_px).move_to(center=(x, y)))

    @property
    def name_places(self) -> list[Rect]:
        return [place for _, place in self._sprites.names()]

    def names(self, surface: Surface, camera: Camera) -> None:
        """Draws the names again, over whatever has crossed them, unless that is a lifted piece."""
        names = self._sprites.names()
        if self._lifted:
            names = [name for name in names if name[1].collidelist(self._lifted) < 0]
        with clipped(surface, camera.viewport):
            surface.fblits(names)
        self._lifted = []

    def scale_bar(self, surface: Surface, camera: Camera, ui_scale: float = 1) -> None:
        bar, inset_px = scale_bar(camera.scale, self.rules.distance, ui_scale), round(12 * ui_scale)
        with clipped(surface, camera.viewport):
            surface.blit(bar, bar.get_rect(bottomleft=camera.viewport.bottomleft).move(inset_px, -inset_px))


def picture(
    rules: Ruleset, board: Board, size_px: tuple[int, int], scale_bar: bool = False, named: bool = True
) -> Surface:
    """The whole table, fitted into a new surface. A thumbnail leaves the names out."""
    surface = Surface(size_px, 0, 32)
    camera = Camera(surface.get_rect(), board.field.size)
    painter = TablePainter(rules, always_sharp=True, named=named and surface.width >= _THUMBNAIL_PX)
    painter.ui_scale = max(1, surface.width / 1600) if surface.width >= _THUMBNAIL_PX else 0.5
    painter.ground(surface, camera, board.field)
    painter.pieces(surface, camera, board)
    if scale_bar:
        painter.scale_bar(surface, camera, max(1, surface.width / 1600))
    return surface
