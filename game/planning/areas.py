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
from game.planning.dangers import CLEARANCE_IN, Hazard
from game.planning.probing import unsettled, without
from game.planning.trial_moves import MoveStart, TrialMoves, contact, trials_by_mode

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
        area = _without_strips(self.reachable, width_in)
        if self.risky.is_empty or area.is_empty:
            return ReachableGround(area, shapely.MultiPolygon())
        return ReachableGround(area, _without_strips(area - _without_strips(area - self.risky, width_in), width_in))


def ground(rules: Ruleset, board: Board, piece: Piece, way: Move | None = None) -> ReachableGround:
    """Where the piece can end its move. `way` is an offer's order, for a manner of moving such as a withdrawal."""
    found = [_ground(trials) for trials in trials_by_mode(rules, board, piece, way)]
    if len(found) == 1:
        return found[0]
    area = merged(each.reachable for each in found)
    if all(each.risky.is_empty for each in found):
        return ReachableGround(area, shapely.MultiPolygon())
    return ReachableGround(area, without(area, merged(each.reachable - each.risky for each in found)))


def _ground(trials: TrialMoves) -> ReachableGround:
    area = _reachable(trials) if trials.allowance_in > 0 else shapely.MultiPolygon()
    return ReachableGround(area, area if area.is_empty else _risky(trials, area))


def _without_strips(shape: BaseGeometry, width_in: float) -> BaseGeometry:
    core = shape.buffer(-width_in / 2, quad_segs=4)
    return merged([core.buffer(width_in / 2, quad_segs=4) & shape])


def _reachable(trials: TrialMoves) -> BaseGeometry:
    # What geometry alone finds is sure only if it keeps off all that the game may object to.
    sure = [] if trials.restricted else trials.starts("halts")
    unproven = [start for start in trials.starts("sure halts", "closing") if start not in sure]
    known, possible = (merged(_area(trials, start) for start in starts) for starts in (sure, unproven))
    if not unproven:
        return known
    area = merged([known, possible - unsettled(trials, without(possible, known), unproven, safely=False)])
    return shapely.MultiPolygon([part for part in polygons(area) if part.area > _SPECK_IN**2])


def _risky(trials: TrialMoves, area: BaseGeometry) -> BaseGeometry:
    if not (trials.dangers.watched or trials.dangers.strikers):
        return shapely.MultiPolygon()
    if trials.dangers.watched or trials.restricted:
        return unsettled(trials, area, trials.starts("sure halts", "attacks", "closing"), safely=True)
    uncertain = without(area, merged(_safe_ground(trials, start) for start in trials.starts("attacks")))
    return unsettled(trials, uncertain, trials.starts("sure halts"), safely=True)


def _area(trials: TrialMoves, start: MoveStart, *more: BaseGeometry) -> BaseGeometry:
    """The ground reached from the start, plus `more`, less where the piece may pass but not stop."""
    free = trials.standing_room(start)
    return merged([merged([trials.reach(start).area(), *more]) & inflated(free, -CLEARANCE_IN / 10)])


def _safe_ground(trials: TrialMoves, start: MoveStart) -> BaseGeometry:
    """The ground reached by keeping out of every reach, and then closing straight on one enemy."""
    strips = []
    for hazard in trials.dangers.strikers:
        stretches = [_safe_stretch(trials, start, hazard, goal) for goal in _contacts(hazard, start)]
        pairs = pairwise([*stretches, stretches[0]])
        strips += [shapely.Polygon([*one, *other]).convex_hull for one, other in pairs if one and other]
    return _area(trials, start, *strips)


def _contacts(hazard: Hazard, start: MoveStart) -> list[Point]:
    """Centres just short of contact, all round the enemy, spread so that the ways in to them are evenly apart."""
    touching = contact(hazard.enemy.square, start.square)
    rim = touching.buffer(hazard.reach_in, quad_segs=4).exterior.segmentize(_PROBE_STEP_IN)
    ends = points_of(shapely.shortest_line(touching, shapely.points(points_of(rim)[:-1])).tolist())
    return [between(foot, top, 0.02) for foot, top in zip(ends[::2], ends[1::2], strict=True)]


def _safe_stretch(trials: TrialMoves, start: MoveStart, hazard: Hazard, goal: Point) -> tuple[Point, ...]:
    """The two ends of the safe stretch of the way in to the goal, if it has one."""
    if math.dist(start.square.at, goal) > start.left_in + 2 * hazard.reach_in:
        return ()
    entry = trials.entry(start, hazard.enemy.name, goal)
    if entry is None or (found := trials.reach(start).way_to(entry)) is None:
        return ()
    move = trials.move(start, (*found[1], goal))
    plan = trials.plan(move)
    if len(plan.path) <= len(move.path) or any(each.leg < len(move.path) for each in plan.provocations):
        return ()
    return (entry, plan.provocations[0].pose.at if plan.provocations else plan.path[-1].at)
