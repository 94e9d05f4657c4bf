"""A team's board with only the terrain that it has seen, so that no preview tells what lies in the dark."""

from collections import deque
from dataclasses import replace
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.terrain import OPENINGS, Terrain
from game.board.viewer import viewer_of
from game.geometry.outlines import area_of, outlines_of
from game.rules.common import fog

# Sight ends at a wall's face, so this much of what lies behind it counts as seen.
_DEPTH_IN = 0.05

_recent: deque[tuple[Board, Board]] = deque(maxlen=4)


def as_seen(board: Board) -> Board:
    """`board` itself, unless it is a team's view under fog. Doors keep their names, but not their positions."""
    if not (board.begun and fog.is_on(board) and (team := viewer_of(board))):
        return board
    for known, seen in tuple(_recent):
        if known is board:
            return seen
    seen = replace(board, field=replace(board.field, terrain=_within(board.field.terrain, fog.explored(board, team))))
    _recent.append((board, seen))
    return seen


@lru_cache(maxsize=4)
def _within(terrain: tuple[Terrain, ...], explored: BaseGeometry) -> tuple[Terrain, ...]:
    ground = explored.buffer(_DEPTH_IN, quad_segs=1).simplify(_DEPTH_IN / 5)
    shapely.prepare(ground)
    found: list[Terrain] = []
    for each in terrain:
        if not ground.intersects(area := area_of(each.outline)):
            continue
        if each.kind in OPENINGS or ground.covers(area):
            found.append(each)
        else:
            found += (replace(each, outline=outline) for outline in outlines_of(area & ground))
    return tuple(found)
