"""The ground that a piece can reach, and the part of it that draws an attack."""

import math
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.ruleset import Ruleset
from game.geometry.outlines import inflated, merged, points_of, polygons
from game.geometry.shapes import Point, between
from game.planning.dangers import BERTH_IN, Hazard
from game.planning.probing import unsettled, without
from game.planning.trial_moves import Stance, TrialMoves, contact

# Ways into an enemy's reach are tried this far apart.
_PROBE_STEP_IN = 0.4
# A separate scrap of ground this small is what was left of a seam.
_SPECK_IN = 0.08


class ReachableGround(NamedTuple):
    """Ground for a piece's centre."""

    reachable: BaseGeometry
    risky: BaseGeometry
    """The part of it to which no way was found that draws no attack."""

    def without_slivers(self, width_in: float) -> "ReachableGround":
        """For drawing: a strip narrower than `width_in` is left out, or takes the shade of the ground round it."""
        area = _broad(self.reachable, width_in)
        if self.risky.is_empty or area.is_empty:
            return ReachableGround(area, shapely.MultiPolygon())
        return ReachableGround(area, _broad(area - _broad(area - self.risky, width_in), width_in))


def ground(rules: Ruleset, board: Board, piece: Piece, way: Move | None = None) -> ReachableGround:
    """Where the piece can end its move. `way` is an offer's order, for a manner of moving such as a withdrawal."""
    scout = TrialMoves(rules, board, piece, way)
    area = _reachable(scout) if scout.allowance_in > 0 else shapely.MultiPolygon()
    return ReachableGround(area, area if area.is_empty else _risky(scout, area))


def _broad(shape: BaseGeometry, width_in: float) -> BaseGeometry:
    core = shape.buffer(-width_in / 2, quad_segs=4)
    return merged([core.buffer(width_in / 2, quad_segs=4) & shape])


def _reachable(scout: TrialMoves) -> BaseGeometry:
    # What geometry alone finds is sure only if it keeps off all that the game may object to.
    sure = [] if scout.restrained else scout.stances("plain")
    hopeful = [stance for stance in scout.stances("bold", "shy") if stance not in sure]
    known, hoped = (merged(_area(scout, stance) for stance in stances) for stances in (sure, hopeful))
    if not hopeful:
        return known
    area = merged([known, hoped - unsettled(scout, without(hoped, known), hopeful, safely=False)])
    return shapely.MultiPolygon([part for part in polygons(area) if part.area > _SPECK_IN**2])


def _risky(scout: TrialMoves, area: BaseGeometry) -> BaseGeometry:
    if not (scout.dangers.watched or scout.dangers.strikers):
        return shapely.MultiPolygon()
    if scout.dangers.watched or scout.restrained:
        return unsettled(scout, area, scout.stances("bold", "wary", "shy"), safely=True)
    doubt = without(area, merged(_safe_ground(scout, stance) for stance in scout.stances("wary")))
    return unsettled(scout, doubt, scout.stances("bold"), safely=True)


def _area(scout: TrialMoves, stance: Stance, *more: BaseGeometry) -> BaseGeometry:
    """What the stance reaches, and `more`, less the ground of those that the piece may pass but not stop on."""
    free = scout.standing_room(stance)
    return merged([merged([scout.reach(stance).area(), *more]) & inflated(free, -BERTH_IN / 10)])


def _safe_ground(scout: TrialMoves, stance: Stance) -> BaseGeometry:
    """What a wary stance reaches by keeping out of reach, and then by closing straight on one enemy."""
    strips = []
    for hazard in scout.dangers.strikers:
        probes = [_probe(scout, stance, hazard, goal) for goal in _contacts(hazard, stance)]
        pairs = pairwise([*probes, probes[0]])
        strips += [shapely.Polygon([*one, *other]).convex_hull for one, other in pairs if one and other]
    return _area(scout, stance, *strips)


def _contacts(hazard: Hazard, stance: Stance) -> list[Point]:
    """Centres just short of contact, all round the enemy, spread so that the ways in to them are evenly apart."""
    touching = contact(hazard.enemy.square, stance.square)
    rim = touching.buffer(hazard.reach_in, quad_segs=4).exterior.segmentize(_PROBE_STEP_IN)
    ends = points_of(shapely.shortest_line(touching, shapely.points(points_of(rim)[:-1])).tolist())
    return [between(foot, top, 0.02) for foot, top in zip(ends[::2], ends[1::2], strict=True)]


def _probe(scout: TrialMoves, stance: Stance, hazard: Hazard, goal: Point) -> tuple[Point, ...]:
    """The two ends of the safe stretch of the way in to the goal, if it has one."""
    if math.dist(stance.square.at, goal) > stance.left_in + 2 * hazard.reach_in:
        return ()
    entry = scout.entry(stance, hazard.enemy.name, goal)
    if entry is None or (found := scout.reach(stance).way_to(entry)) is None:
        return ()
    move = scout.move(stance, (*found[1], goal))
    plan = scout.plan(move)
    if len(plan.path) <= len(move.path) or any(each.leg < len(move.path) for each in plan.provocations):
        return ()
    return (entry, plan.provocations[0].pose.at if plan.provocations else plan.path[-1].at)
