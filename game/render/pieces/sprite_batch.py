"""Every piece on the table, kept as arrays and sprites from frame to frame and painted to a time budget."""

import math
import operator
import time
from collections.abc import Collection

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.shapes import Point
from game.render.camera import Camera
from game.render.pieces.appearance import FALLEN, Appearance, appearance_of
from game.render.pieces.counters import LARGEST_SPRITE_PX, OVERHANG_PX, close_up, sprite
from game.render.pieces.tags import TaggedPiece, leader, place_tags
from game.render.theme import THEME

Numbers = NDArray[np.intp]

# With more than this waiting for a sprite, stretching each one's old picture is too slow, and they share plain ones.
_MANY = 160
_FALLEN_LEVEL, _HERO_LEVEL = 1, 4
_PLAIN_PX = 56
_PLAIN_DEGREES = 15


class SpriteBatch:
    """Pieces are numbered in the board's order. Only those in view hold on to a sprite."""

    def __init__(self, named: bool, ui_scale: float = 1) -> None:
        self.ui_scale = ui_scale
        self._named = named
        self.board: Board | None = None
        self._pieces: list[Piece] = []
        self._scale = 0.0
        self._view: object = None
        self._reset(0)

    def draw(self, surface: Surface, camera: Camera, board: Board, without: Collection[str], budget_s: float) -> bool:
        """Returns whether every piece is sharp."""
        view = (camera.scale, camera.origin, tuple(camera.viewport), frozenset(without), board.active)
        if self._update(board) or view != self._view:
            self._view = view if self._arrange(camera, without, budget_s) else None
        surface.fblits(self._close_ups)
        # Pairs are made as they are used: thousands kept for a frame would bring on the garbage collector.
        sprites, lefts, tops = self._blits
        surface.fblits(zip(sprites, zip(lefts, tops, strict=True), strict=True))
        for start, end in self._leader_lines:
            pygame.draw.aaline(surface, THEME.ink, start, end, 4)
            pygame.draw.aaline(surface, THEME.accent, start, end, 2)
        surface.fblits(self._tag_blits)
        return self._view is not None

    def names(self) -> list[tuple[Surface, Rect]]:
        """The tags last drawn, with their places."""
        return self._tag_blits

    def _reset(self, count: int) -> None:
        self._numbers: dict[str, int] = {}
        self._appearances: dict[int, Appearance] = {}
        self._plain_numbers: dict[tuple[Appearance, float], int] = {}
        self._plain = np.zeros(count, np.intp)
        self._at = np.zeros((count, 2))
        self._side_in = np.zeros(count)
        self._level = np.zeros(count, np.int8)
        """0 off the table; the others are drawn from the lowest up."""
        self._painted = np.full(count, None, object)
        self._painted_scale = np.zeros(count)
        """The scale at which each piece was last painted sharp; 0 for never."""
        self._sprites = np.full(count, None, object)
        self._sprite_scale = np.zeros(count)
        """The scale that each sprite fits, sharp or stretched."""
        self._sharp = np.zeros(count, bool)
        self._half_px = np.zeros((count, 2), np.intp)
        self._tags: dict[int, tuple[Surface, Rect]] = {}
        self._leaders: dict[int, tuple[Point, Point]] = {}
        self._leader_lines: list[list[Point]] = []
        self._tagged: object = None
        """What the tags were laid out for."""
        self._close_ups: list[tuple[Surface, Rect]] = []
        self._blits: tuple[list[Surface], list[int], list[int]] = ([], [], [])
        self._tag_blits: list[tuple[Surface, Rect]] = []

    def _update(self, board: Board) -> bool:
        """Updates whichever pieces have changed, and returns whether any has."""
        before, self.board = self.board, board
        old_field = before and (before.field.sides, before.field.background)
        same_sides = old_field == (board.field.sides, board.field.background)
        if before is not None and same_sides and before.pieces is board.pieces:
            return False
        old, self._pieces = self._pieces, list(board.pieces.values())
        if same_sides and len(old) == len(self._pieces):
            changed = np.flatnonzero(list(map(operator.is_not, old, self._pieces))).tolist()
        else:
            self._reset(len(self._pieces))
            changed = list(range(len(self._pieces)))
        for number in changed:
            piece = self._pieces[number]
            self._update_piece(number, piece, appearance_of(board.field, piece, board.pieces, self.ui_scale))
        self._tagged = None
        return True

    def _update_piece(self, number: int, piece: Piece, look: Appearance) -> None:
        if look != self._appearances.get(number) or piece.counter_in != self._side_in[number]:
            self._forget(number)
        self._numbers[piece.name], self._appearances[number] = number, look
        self._at[number], self._side_in[number] = piece.at, piece.counter_in
        standing = 1 + piece.on_table + piece.fighting + (piece.fighting and look.hero)
        self._level[number] = standing if piece.on_table or piece.state in FALLEN else 0
        facing = round(look.facing / _PLAIN_DEGREES) * _PLAIN_DEGREES % 360
        state = look.state if look.state in FALLEN else "steady"
        plain = (
            Appearance(look.kind, look.style, facing=facing, hero=look.hero, emblem="", state=state),
            piece.counter_in,
        )
        self._plain[number] = self._plain_numbers.setdefault(plain, len(self._plain_numbers))

    def _forget(self, which: int | NDArray[np.bool_]) -> None:
        self._painted[which] = self._sprites[which] = None
        self._painted_scale[which] = self._sprite_scale[which] = 0

    def _arrange(self, camera: Camera, without: Collection[str], budget_s: float) -> bool:
        scale, zooming, first = camera.scale, camera.scale != self._scale, not self._scale
        self._scale = scale
        spots = np.rint(self._at * scale).astype(np.intp)
        centres = spots + camera.origin
        seen = self._in_view(camera, centres)
        self._place_tags(np.flatnonzero(seen & (self._level > _FALLEN_LEVEL) & self._named), spots, camera)
        for name in without:
            if (number := self._numbers.get(name)) is not None and self._pieces[number].name == name:
                seen[number] = False
        shown = np.flatnonzero(seen)
        # From the bottom of the screen up, so that a health bar lies over the counter below it.
        shown = shown[np.lexsort((-centres[shown, 1], self._level[shown]))]
        is_huge = self._side_in[shown] * scale > LARGEST_SPRITE_PX
        self._close_ups = [
            self._close_up(number, centres[number].tolist(), camera) for number in shown[is_huge].tolist()
        ]
        shown = shown[~is_huge]
        waiting = shown[(self._sprite_scale[shown] != scale) | ~self._sharp[shown]]
        if first and budget_s and len(waiting) <= 2 * _MANY:
            budget_s = math.inf
        elif zooming and budget_s < math.inf:
            budget_s = 0
        from_middle = abs(centres[waiting] - camera.viewport.center).sum(axis=1)
        waiting = self._paint(waiting[np.argsort(from_middle)], time.perf_counter() + budget_s)
        if len(bare := waiting[self._sprite_scale[waiting] != scale]):
            self._stand_in(bare)
        lefts, tops = (centres - self._half_px)[shown].T.tolist()
        self._blits = (self._sprites[shown].tolist(), lefts, tops)
        self._tag_blits = [(tag, at.move(camera.origin)) for number, (tag, at) in self._tags.items() if seen[number]]
        left, top = camera.origin
        self._leader_lines = [[(left + x, top + y) for x, y in line] for n, line in self._leaders.items() if seen[n]]
        return not len(waiting)

    def _close_up(self, number: int, centre: list[int], camera: Camera) -> tuple[Surface, Rect]:
        seen = camera.viewport.move(-centre[0], -centre[1])
        made, area = close_up(self._appearances[number], self._pieces[number].counter_in * camera.scale, seen)
        return made, area.move(centre)

    def _in_view(self, camera: Camera, centres: Numbers) -> NDArray[np.bool_]:
        """Which pieces are in view. The sprites of the others are dropped."""
        viewport, reach_px = camera.viewport, self._side_in * camera.scale * 0.75 + OVERHANG_PX
        seen = (self._level > 0) & (abs(centres[:, 0] - viewport.centerx) < viewport.width / 2 + reach_px)
        seen &= abs(centres[:, 1] - viewport.centery) < viewport.height / 2 + reach_px
        self._forget(~seen)
        return seen

    def _place_tags(self, seen: Numbers, spots: Numbers, camera: Camera) -> None:
        """With many pieces in view, there is room and time only for the heroes' names."""
        if len(seen) > _MANY:
            seen = seen[self._level[seen] == _HERO_LEVEL][:_MANY]
        least_px, active = (
            max(11, round(11 * self.ui_scale), camera.viewport.height // 78),
            self.board and self.board.active,
        )
        if (wanted := (self._scale, least_px, active, seen.tobytes())) == self._tagged:
            return
        numbers, pieces = seen.tolist(), []
        for number in numbers:
            name, side_px = self._pieces[number].name, self._pieces[number].counter_in * self._scale
            pieces.append(TaggedPiece(name, self._appearances[number], spots[number].tolist(), side_px, name == active))
        table = Rect(0, 0, *(length * self._scale for length in camera.table))
        placed = place_tags(pieces, least_px, table.inflate(3 * camera.rim_px, 3 * camera.rim_px))
        self._leaders = {numbers[n]: line for n, (_, at) in placed.items() if (line := leader(pieces[n], at))}
        self._tags, self._tagged = {numbers[place]: tag for place, tag in placed.items()}, wanted

    def _paint(self, waiting: Numbers, deadline: float) -> Numbers:
        """Paints sprites until the deadline, and returns those still waiting."""
        for done, number in enumerate(waiting.tolist()):
            if time.perf_counter() >= deadline:
                return waiting[done:]
            look, side_px = self._appearances[number], self._pieces[number].counter_in * self._scale
            made = sprite(look, side_px)
            self._painted[number], self._sprites[number], self._sharp[number] = made, made, True
            self._painted_scale[number] = self._sprite_scale[number] = self._scale
            self._half_px[number] = (made.width // 2, made.height // 2)
        return waiting[:0]

    def _stand_in(self, numbers: Numbers) -> None:
        """Gives each piece a stretched or plain sprite of the right size, until its own is painted."""
        sources = self._plain[numbers]
        if len(numbers) <= _MANY:
            sources = np.where(self._painted_scale[numbers] > 0, -1 - numbers, sources)
        distinct, which = np.unique(sources, return_inverse=True)
        plains = list(self._plain_numbers)
        pictures = np.full(len(distinct), None, object)
        for place, source in enumerate(distinct.tolist()):
            if source < 0:
                old, growth = self._painted[-1 - source], self._scale / self._painted_scale[-1 - source]
            else:
                look, counter_in = plains[source]
                side_px = _PLAIN_PX if counter_in * self._scale >= _PLAIN_PX / 2 else _PLAIN_PX / 3
                old, growth = sprite(look, side_px), counter_in * self._scale / side_px
            pictures[place] = pygame.transform.scale_by(old, min(growth, 2 * LARGEST_SPRITE_PX / old.width))
        self._sprites[numbers], self._sprite_scale[numbers], self._sharp[numbers] = pictures[which], self._scale, False
        self._half_px[numbers] = np.array([picture.size for picture in pictures])[which] // 2
