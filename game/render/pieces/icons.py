"""Small pictures for panels and lists. They are shared, so never draw on them."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.board.battlefield import Battlefield
from game.board.board import Board
from game.board.creature import Creature
from game.board.piece import Piece
from game.board.terrain import Terrain, TerrainKind
from game.files.emblems import emblem_of
from game.files.pictures import portrait_at
from game.render.drawing.strokes import plate
from game.render.pieces.appearance import Appearance, appearance_of
from game.render.pieces.bases import swatch
from game.render.pieces.counters import MINIATURES_PX, paint_counter, paint_emblem
from game.render.pieces.emblems import emblem, round_portrait
from game.render.terrain.grass import TILE_PX
from game.render.terrain.landscape import Landscape
from game.render.terrain.layers import Tile
from game.render.theme import THEME, WHITE, Color, SideStyle, side_style

_BARE_PX = 30
_BLOT = ((0.7, 1.6), (1.8, 0.5), (3.5, 0.6), (4.5, 1.8), (4.4, 3.6), (3.2, 4.5), (1.5, 4.4), (0.5, 3.3))
_SAMPLES = {
    "wall": ((0, 1.7), (5, 1.7), (5, 3.3), (0, 3.3)),
    "building": ((0.6, 1), (4.3, 1), (4.3, 3.9), (0.6, 3.9)),
    "bridge": ((1.3, 0.2), (3.7, 0.2), (3.7, 4.8), (1.3, 4.8)),
    "rampart": ((0.2, 2), (4.8, 2), (4.8, 4.6), (0.2, 4.6)),
    "door": ((0.9, 1.7), (4.1, 1.7), (4.1, 3.3), (0.9, 3.3)),
    "window": ((0.9, 1.7), (4.1, 1.7), (4.1, 3.3), (0.9, 3.3)),
    "road": ((0, 3), (5, 0.2), (5, 2.2), (0, 5)),
}
_UNDER = {
    "bridge": Terrain("water", ((0, 1.2), (5, 1.2), (5, 3.8), (0, 3.8))),
    "rampart": Terrain("wall", ((0, 0.9), (5, 0.9), (5, 2), (0, 2))),
    "door": Terrain("wall", _SAMPLES["wall"]),
    "window": Terrain("wall", _SAMPLES["wall"]),
}


def piece_icon(board: Board, piece: Piece, size_px: float, is_bare: bool = False) -> Surface:
    """The counter with its emblem, facing up and without its badges, `size_px` square."""
    look = appearance_of(board.field, piece, board.pieces)
    # In a small icon a unit's front and strength bar would only take room from the emblem.
    kind = "character" if size_px < _BARE_PX or is_bare else look.kind
    return _piece_icon(look._replace(kind=kind, facing=0, conditions=(), state="steady"), round(size_px))


def creature_icon(creature: Creature, size_px: float, color: Color = THEME.text) -> Surface:
    """The creature's own picture, or else its bare emblem."""
    portrait = portrait_at(creature.picture)
    return (portrait and round_portrait(portrait, round(size_px))) or emblem(emblem_of(creature), round(size_px), color)


def side_swatch(field: Battlefield, side_name: str, size_px: float) -> Surface:
    return _swatch(side_style(field, side_name), round(size_px))


@lru_cache(maxsize=64)
def terrain_icon(kind: TerrainKind, size_px: int) -> Surface:
    terrain = (_UNDER.get(kind), Terrain(kind, _SAMPLES.get(kind, _BLOT)))
    field = Battlefield("", "", (5, 5), (), tuple(filter(None, terrain)))
    tile = Tile(Surface((TILE_PX, TILE_PX), 0, 32), TILE_PX / 5, Rect(0, 0, TILE_PX, TILE_PX))
    for layer in Landscape(field).layers(tile.scale, tile.area, grid=False):
        layer.paint(tile)
    return _rounded(pygame.transform.smoothscale(tile.surface, (size_px, size_px)))


@lru_cache(maxsize=256)
def _piece_icon(look: Appearance, size_px: int) -> Surface:
    detail_px, large = min(size_px, MINIATURES_PX - 1), Surface((3 * size_px, 3 * size_px), pygame.SRCALPHA)
    paint_counter(large, look, (large.width / 2, large.height / 2), large.width - 1, detail_px)
    icon = pygame.transform.smoothscale(large, (size_px, size_px))
    paint_emblem(icon, look, (size_px / 2, size_px / 2), size_px, detail_px)
    return icon


@lru_cache(maxsize=64)
def _swatch(style: SideStyle, size_px: int) -> Surface:
    return _rounded(_middle(swatch(style).stamp(size_px + 1), size_px))


def _middle(picture: Surface, size_px: int) -> Surface:
    icon = Surface((size_px, size_px), pygame.SRCALPHA)
    icon.blit(picture, picture.get_rect(center=icon.get_rect().center))
    return icon


def _rounded(picture: Surface) -> Surface:
    icon = _middle(picture, picture.width)
    icon.blit(plate(icon.size, WHITE, icon.width / 6), special_flags=pygame.BLEND_RGBA_MULT)
    return icon
