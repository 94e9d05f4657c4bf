"""The spells' zones that a piece should keep out of."""

import math

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.board.zones import SpellZone
from game.geometry.convex import Convex, contains, convex
from game.geometry.outlines import ring_corners
from game.geometry.shapes import Point, between
from game.rules.common import zones
from game.rules.common.damage import quiet_turns

_MOST_QUIET_TURNS = 3
_MARGIN_IN = 0.05


def must_go_through(board: Board) -> bool:
    """Whether the battle has been at a standstill for so long that the way through a zone is better than none."""
    return quiet_turns(board) >= _MOST_QUIET_TURNS and board.turn > 2 * _MOST_QUIET_TURNS


def fences(board: Board, piece: Piece) -> tuple[tuple[str, Convex], ...]:
    """Obstacles that keep its centre out of the harmful zones, but for any that it is in already."""
    if must_go_through(board):
        return ()
    found = []
    for zone in zones.harmful_to(board, piece):
        # A zone goes by a piece's centre, and an obstacle by its whole counter.
        core = zone.polygon.convex_hull.buffer(_MARGIN_IN - piece.counter_in / 2)
        core = zone.polygon.centroid.buffer(_MARGIN_IN) if core.is_empty else core
        fence = convex(ring_corners(shapely.get_rings(shapely.orient_polygons(core.simplify(_MARGIN_IN / 2)))[0]))
        if not contains(fence.grown(piece.square), piece.at):
            found.append((zone.name, fence))
    return tuple(found)


def lingering(board: Board, piece: Piece) -> list[SpellZone]:
    """Those that would harm it again in every go that it began there."""
    return [zone for zone in zones.harmful_to(board, piece) if zone.effect.each_go]


def way_out(zone: SpellZone, at: Point) -> Point:
    """The nearest point beyond the zone's edge."""
    x, y = shapely.shortest_line(zone.polygon.exterior, shapely.Point(at)).coords[0]
    return between(at, (x, y), 1 + _MARGIN_IN / max(math.dist(at, (x, y)), _MARGIN_IN / 100))
