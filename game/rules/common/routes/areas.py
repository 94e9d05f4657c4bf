"""The ground that a piece can reach, and the part of it that draws an attack."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.ruleset import Ruleset
from game.geometry import rays
from game.geometry.outlines import inflated, merged, points_of
from game.geometry.reachable import Reach, free_ground, reachable
from game.geometry.shapes import Point, between
from game.rules.common.moves import course
from game.rules.common.routes.scouting import BERTH_IN, Hazard, Scout, Stance, contact

# Ways into an enemy's reach are tried this far apart.
_PROBE_STEP_IN = 0.4
# Risky ground narrower than this is only the seam between two ways of finding safe ground.
_SEAM_IN = 0.06
# A game may let a move this short go unpunished where the same start of a longer one is not.
_STEP_IN = 1.0


class Ground(NamedTuple):
    """Ground for a piece's centre."""

    reachable: BaseGeometry
    risky: BaseGeometry
    """The part of it to which no way was found that draws no attack."""


def ground(rules: Ruleset, board: Board, piece: Piece, way: Move | None = None) -> Ground:
    """Where the piece can end its move. `way` is an offer's order, for a manner of moving such as a withdrawal."""
    scout = Scout(rules, board, piece, way)
    if scout.allowance_in <= 0:
        return Ground(shapely.MultiPolygon(), shapely.MultiPolygon())
    if _is_restrained(scout):
        area = _standable(scout, _straight_fan(scout, wary=False), scout.stance(piece.pose.facing, wary=False))
    else:
        area = merged(
            _standable(scout, reachable(stance.course, stance.square, stance.left_in), stance)
            for stance in scout.stances(wary=False)
        )
    if area.is_empty or not scout.strikers:
        return Ground(area, shapely.MultiPolygon())
    safe = [_straight_fan(scout, wary=True), *(_safe_ground(scout, stance) for stance in scout.stances(wary=True))]
    risky = area - merged(safe)
    return Ground(area, merged([inflated(risky, -_SEAM_IN / 2).buffer(_SEAM_IN) & risky]))


def _standable(scout: Scout, area: BaseGeometry, stance: Stance | None) -> BaseGeometry:
    """The area less the ground of those that the piece may pass but not stop on."""
    square = stance.square if stance else scout.piece.square
    free = free_ground(course(scout.board, scout.piece), square, scout.allowance_in)
    return merged([area & inflated(free, -BERTH_IN / 10)])


def _is_restrained(scout: Scout) -> bool:
    """Whether the game forbids some directions, as it may to a piece that dare not advance."""
    return any(
        _straight_plan(scout, math.radians(degrees), scout.allowance_in).refusal for degrees in range(0, 360, 30)
    )


def _straight_plan(scout: Scout, angle: float, length_in: float) -> MovePlan:
    """The plan of a straight move, cut to what the allowance pays for."""
    at = scout.piece.at
    end = (at[0] + math.cos(angle) * length_in, at[1] + math.sin(angle) * length_in)
    end = between(at, end, scout.course.scenery.affordable(at, end, scout.allowance_in))
    return scout.plan(scout.move(None, (end,)))


def _straight_fan(scout: Scout, wary: bool) -> BaseGeometry:
    """The ground that the game allows by one straight leg; if `wary`, without an attack."""
    at = scout.piece.at

    def length_in(angle: float) -> float:
        plan = _straight_plan(scout, angle, scout.allowance_in)
        if plan.refusal:
            plan = _longest_allowed(scout, angle)
        if not (wary and plan.provocations):
            return 0.0 if plan.refusal else math.dist(at, plan.path[-1].at)
        safe_in = math.dist(at, plan.provocations[0].pose.at)
        if safe_in < _STEP_IN and not (step := _straight_plan(scout, angle, _STEP_IN)).provocations:
            return math.dist(at, step.path[-1].at)
        return safe_in

    fan = rays.fan(at, rays.ALL_ROUND, np.empty((0, 4)), lambda angles: np.array(list(map(length_in, angles.tolist()))))
    return fan.buffer(-2 * rays.FINE_IN)


def _longest_allowed(scout: Scout, angle: float) -> MovePlan:
    best, low_in, high_in = _straight_plan(scout, angle, 2 * rays.FINE_IN), 0.0, scout.allowance_in
    while not best.refusal and high_in - low_in > rays.FINE_IN:
        middle_in = (low_in + high_in) / 2
        if (plan := _straight_plan(scout, angle, middle_in)).refusal:
            high_in = middle_in
        else:
            best, low_in = plan, middle_in
    return best


def _safe_ground(scout: Scout, stance: Stance) -> BaseGeometry:
    """What a wary stance reaches by keeping out of reach, and then by closing straight on one enemy."""
    reach = Reach(stance.course, stance.square, stance.left_in)
    strips = []
    for hazard in scout.strikers:
        probes = [_probe(scout, stance, reach, hazard, goal) for goal in _contacts(hazard, stance)]
        pairs = pairwise([*probes, probes[0]])
        strips += [shapely.Polygon([*one, *other]).convex_hull for one, other in pairs if one and other]
    return _standable(scout, merged([reach.area(), *strips]), stance)


def _contacts(hazard: Hazard, stance: Stance) -> list[Point]:
    """Centres just short of contact, all round the enemy, spread so that the ways in to them are evenly apart."""
    touching = contact(hazard.enemy.square, stance.square)
    rim = touching.buffer(hazard.reach_in, quad_segs=4).exterior.segmentize(_PROBE_STEP_IN)
    feet = (points_of(shapely.shortest_line(touching, shapely.Point(top))) for top in points_of(rim)[:-1])
    return [between(foot, top, 0.02) for foot, top in feet]


def _probe(scout: Scout, stance: Stance, reach: Reach, hazard: Hazard, goal: Point) -> tuple[Point, ...]:
    """The two ends of the safe stretch of the way in to the goal, if it has one."""
    if math.dist(stance.square.at, goal) > stance.left_in + 2 * hazard.reach_in:
        return ()
    entry = scout.entry(stance, hazard.enemy.name, goal)
    if entry is None or (found := reach.way_to(entry)) is None:
        return ()
    move = scout.move(stance, (*found[1], goal))
    plan = scout.plan(move)
    if len(plan.path) <= len(move.path) or any(each.leg < len(move.path) for each in plan.provocations):
        return ()
    return (entry, plan.provocations[0].pose.at if plan.provocations else plan.path[-1].at)
