"""The ground that the enemy can strike."""

import math
from dataclasses import replace
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.piece import Piece
from game.board.terrain import BLOCKS_SIGHT
from game.engine.ruleset import Ruleset
from game.geometry import rays
from game.geometry.outlines import area_of, merged, points_along, points_of, polygons
from game.geometry.reachable import reachable
from game.rules.common.routes.scouting import BERTH_IN, Scout

_STANDPOINTS = 16
_THIN_IN = 0.5


class Threat(NamedTuple):
    melee: BaseGeometry
    missiles: BaseGeometry


def threatened(rules: Ruleset, board: Board, side: str) -> Threat:
    """The ground that the side's enemies can strike on their next go, as the table stands.

    It is a warning, so it errs on the large side: an enemy is taken to have room to lead with a corner.
    """
    teams = board.field.teams
    walls = merged(area_of(terrain.outline) for terrain in board.field.terrain if terrain.kind in BLOCKS_SIGHT)
    melee, missiles = [], []
    for enemy in board.on_table():
        if not enemy.fighting or teams[enemy.side] == teams[side]:
            continue
        reach_in, range_in = rules.reach_in(board, enemy), rules.range_in(board, enemy)
        if reach_in is None and range_in is None:
            continue
        # The active piece is asked about as if its go were over.
        stands = _standpoints(Scout(rules, replace(board, active=None), enemy, None, attacking=True))
        if reach_in is not None:
            struck = stands.buffer(enemy.square.radius_in + reach_in, quad_segs=8) - walls
            melee += [part for part in polygons(struck) if part.intersects(stands)]
        if range_in is not None:
            missiles.append(_under_fire(board, enemy, stands, enemy.square.radius_in + range_in))
    table = shapely.box(0, 0, *board.field.size)
    return Threat(merged([merged(melee) & table]), merged([merged(missiles) & table]))


def _standpoints(scout: Scout) -> BaseGeometry:
    """All the ground from which the piece could make its attack."""
    stances = scout.stances(wary=False) if scout.allowance_in > 0 else ()
    areas = [reachable(stance.course, stance.square, stance.left_in) for stance in stances]
    return merged([shapely.Point(scout.piece.at).buffer(BERTH_IN), *areas]).simplify(rays.FINE_IN)


def _under_fire(board: Board, enemy: Piece, stands: BaseGeometry, radius_in: float) -> BaseGeometry:
    """The ground within the radius of `stands` that is in sight from the enemy or from points round their rim."""
    in_range = stands.buffer(radius_in, quad_segs=16) & shapely.box(0, 0, *board.field.size)
    hidden = in_range
    corners = points_of(stands.simplify(1))[:_STANDPOINTS]
    for point in dict.fromkeys([enemy.at, *points_along(stands.boundary, _STANDPOINTS), *corners]):
        hidden -= board.field.sight.view(point, 2 * math.hypot(*board.field.size))
        if hidden.is_empty:
            break
    # A thin shadow is mostly the ground between two of the points tried.
    return in_range - (hidden.buffer(-_THIN_IN).buffer(4 * _THIN_IN) & hidden)
