"""The fog over the table: black where a team has never looked, and dim where it does not look now."""

import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.geometry.outlines import area_of, merged
from game.geometry.shapes import Square
from game.render.camera import Camera
from game.render.drawing.art import rings_of
from game.render.overlay import Overlay
from game.render.theme import BLACK, THEME, WHITE, Color, side_style
from game.rules.common import fog

# The ground is multiplied by these: where it is unexplored, and where it is remembered.
_FOR_PLAYERS: tuple[Color, Color] = (BLACK, (104, 110, 138))
_FOR_THE_GAME_MASTER: tuple[Color, Color] = ((120, 124, 150), (188, 190, 208))
# The sheet is drawn this much smaller and then stretched, which is quick and softens its edges.
_COARSENESS = 3
_MARGIN_PX = 160
# What is seen is drawn this far into the walls that bound it, and a little beyond, as shares of a counter's side.
_INTO_WALLS, _BLEED = 0.3, 0.1


class FogLayer:
    """Keeps a sheet that is somewhat larger than the view, so that a frame costs one blit."""

    def __init__(self) -> None:
        self._sources: tuple[BaseGeometry, BaseGeometry] | None = None
        self._shapes: tuple[BaseGeometry, ...] = ()
        self._sheet: tuple[Surface, Rect, object] | None = None
        """With the part of the table that it covers, in pixels from the table's corner, and what it was drawn for."""

    def draw(self, surface: Surface, camera: Camera, board: Board, team: str, as_veil: bool = False) -> None:
        """`as_veil` only shades what the team cannot see, for the game master."""
        sources = (fog.explored(board, team), fog.view(board, team))
        if not (self._sources and all(map(_same, sources, self._sources))):
            self._sources, self._sheet = sources, None
            self._shapes = tuple(_with_its_walls(shape, board, team) for shape in sources)
        x, y = camera.origin
        table = Rect(0, 0, *(round(length * camera.scale) for length in board.field.size))
        wanted, drawn_for = camera.viewport.move(-x, -y).clip(table), (camera.scale, as_veil)
        if not wanted:
            return
        if not (self._sheet and self._sheet[2] == drawn_for and self._sheet[1].contains(wanted)):
            # While the wheel turns, a margin would be thrown away unused.
            zooming = self._sheet is not None and self._sheet[2] != drawn_for
            area = wanted if zooming else wanted.inflate(2 * _MARGIN_PX, 2 * _MARGIN_PX).clip(table)
            self._sheet = (self._painted(area, camera.scale, as_veil), area, drawn_for)
        sheet, area, _ = self._sheet
        surface.blit(sheet, wanted.move(x, y), wanted.move(-area.left, -area.top), pygame.BLEND_RGB_MULT)

    def _painted(self, area: Rect, scale: float, as_veil: bool) -> Surface:
        dark, dim = _FOR_THE_GAME_MASTER if as_veil else _FOR_PLAYERS
        small = Surface((area.w // _COARSENESS + 2, area.h // _COARSENESS + 2), 0, 32)
        small.fill(dark)
        spare = Rect(area).inflate(40, 40)
        region = [edge / scale for edge in (*spare.topleft, *spare.bottomright)]
        # Stretching puts the middles of the first and last pixels on the edges of the area.
        shrink = ((small.width - 1) / area.w, (small.height - 1) / area.h)
        for shape, color in zip(self._shapes, (dim, WHITE), strict=True):
            layer = Surface(small.size, 0, 32)
            for hole, ring in rings_of(shapely.clip_by_rect(shape, *region)):
                points = ((ring * scale - area.topleft) * shrink).tolist()
                pygame.draw.polygon(layer, BLACK if hole else color, [(u // 1, v // 1) for u, v in points])
                pygame.draw.aalines(layer, color, True, points)
            small.blit(layer, special_flags=pygame.BLEND_RGB_MAX)
        return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), area.size)


def draw_marks(pen: Overlay, board: Board, team: str, named: bool) -> None:
    """An empty frame where each enemy that is now out of sight was last seen."""
    for mark in fog.last_seen(board, team):
        square = Square(*mark.pose, mark.counter_in)
        color = side_style(board.field, mark.side).light if mark.side in board.field.teams else THEME.muted
        size_px = mark.counter_in * pen.camera.scale / pen.ui_scale
        pen.fill(square.polygon, color, 56)
        pen.outline(square.polygon, color, 2, dashed=True)
        if named and size_px > 16:
            pen.label("?", square.at, color, size_px=min(18, round(size_px * 0.36)))
        if named and size_px > 30:
            pen.label_beside(mark.name, square, color=THEME.muted, size_px=10)


def _same(one: BaseGeometry, other: BaseGeometry) -> bool:
    return one is other or (one.is_empty and other.is_empty)


def _with_its_walls(seen: BaseGeometry, board: Board, team: str) -> BaseGeometry:
    """Sight ends at the face of a wall or a house, but the picture should show what it is that ends it."""
    teams, geometry = board.field.teams, board.geometry
    counter_in = max((piece.counter_in for piece in board.pieces.values() if teams[piece.side] == team), default=1)
    counter_in = min(counter_in, 4 if any(piece.kind == "unit" for piece in board.pieces.values()) else 0.5)
    plain = seen.simplify(counter_in / 100)
    near = plain.buffer(counter_in * _INTO_WALLS, join_style="mitre", mitre_limit=1.5)
    walls = [near & wall for wall in geometry.walls.areas if near.intersects(wall)]
    houses = (area_of(outline) for _, outline in geometry.outlines(frozenset({"building"})))
    whole = merged([plain, *walls, *(house for house in houses if house.dwithin(plain, counter_in / 50))])
    return merged([whole.buffer(min(counter_in * _BLEED, 0.05), join_style="mitre", mitre_limit=1.5)])
