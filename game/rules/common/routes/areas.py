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
from game.geometry.reachable import Bend, Reach, free_ground
from game.geometry.shapes import Point, between
from game.rules.common.moves import course
from game.rules.common.routes.scouting import BERTH_IN, STEP_IN, Hazard, Scout, Stance, contact

# Ways into an enemy's reach are tried this far apart.
_PROBE_STEP_IN = 0.4
# Risky ground narrower than this is only the seam between two ways of finding safe ground.
_SEAM_IN = 0.06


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
        here = Stance(scout.course, piece.square, (), scout.allowance_in)
        spreads = [(here, [_start_of(here)])]
        area = _standable(scout, _tried_fan(scout, here, _start_of(here), wary=False), here)
    else:
        reaches = [(each, Reach(each.course, each.square, each.left_in)) for each in scout.stances(wary=False)]
        spreads = [(stance, reach.bends()) for stance, reach in reaches]
        area = merged(_standable(scout, reach.area(), stance) for stance, reach in reaches)
    return Ground(area, _risky(scout, area, spreads) if scout.strikers else shapely.MultiPolygon())


def _risky(scout: Scout, area: BaseGeometry, spreads: list[tuple[Stance, list[Bend]]]) -> BaseGeometry:
    """What is left of the area after the wary ways, and after those cheapest ways that turn out to be safe."""
    risky = _without(area, merged(_safe_ground(scout, stance) for stance in scout.stances(wary=True)))
    for stance, bends in spreads:
        for bend in bends:
            doubt = risky & rays.open_fan(bend.at, bend.span, bend.left_in)
            if doubt.area > _SEAM_IN**2 and not scout.plan(scout.move(stance, bend.waypoints)).provocations:
                for span in rays.spans_over(bend.at, bend.span, doubt):
                    safe = _tried_fan(scout, stance, bend._replace(span=span), wary=True)
                    risky = _without(risky, _standable(scout, safe, stance))
    return risky


def _without(risky: BaseGeometry, safe: BaseGeometry) -> BaseGeometry:
    left = merged([risky - safe])
    return merged([left.buffer(-_SEAM_IN / 2, quad_segs=2).buffer(_SEAM_IN, quad_segs=2) & left])


def _standable(scout: Scout, area: BaseGeometry, stance: Stance) -> BaseGeometry:
    """The area less the ground of those that the piece may pass but not stop on."""
    free = free_ground(course(scout.board, scout.piece), stance.square, stance.left_in)
    return merged([area & inflated(free, -BERTH_IN / 10)])


def _start_of(stance: Stance) -> Bend:
    return Bend((), stance.square.at, rays.ALL_ROUND, stance.left_in)


def _is_restrained(scout: Scout) -> bool:
    """Whether the game forbids some directions, as it may to a piece that dare not advance."""
    here = Stance(scout.course, scout.piece.square, (), scout.allowance_in)
    angles = (math.radians(degrees) for degrees in range(0, 360, 30))
    return any(_go_on(scout, here, _start_of(here), angle, scout.allowance_in).refusal for angle in angles)


def _go_on(scout: Scout, stance: Stance, bend: Bend, angle: float, length_in: float) -> MovePlan:
    """The plan of going to the bend and then straight on, as far as the allowance pays for."""
    end = (bend.at[0] + math.cos(angle) * length_in, bend.at[1] + math.sin(angle) * length_in)
    end = between(bend.at, end, scout.course.scenery.affordable(bend.at, end, bend.left_in))
    return scout.plan(scout.move(stance, (*bend.waypoints, end)))


def _tried_fan(scout: Scout, stance: Stance, bend: Bend, wary: bool) -> BaseGeometry:
    """The ground that the game allows by one more leg from the bend; if `wary`, without an attack."""
    last_leg = len(stance.lead) + len(bend.waypoints) + 1

    def length_in(angle: float) -> float:
        plan = _longest_allowed(scout, stance, bend, angle)
        if plan.refusal or len(plan.path) <= last_leg:
            return 0.0
        if not (wary and plan.provocations):
            return math.dist(bend.at, plan.path[-1].at)
        first = plan.provocations[0]
        safe_in = math.dist(bend.at, first.pose.at) if first.leg == last_leg else 0.0
        if last_leg == 1 and safe_in < STEP_IN:
            step = _go_on(scout, stance, bend, angle, STEP_IN)
            return safe_in if step.provocations else math.dist(bend.at, step.path[-1].at)
        return safe_in

    fan = rays.fan(bend.at, bend.span, rays.NO_SIDES, lambda angles: np.array(list(map(length_in, angles.tolist()))))
    return fan.buffer(-2 * rays.FINE_IN, quad_segs=2)


def _longest_allowed(scout: Scout, stance: Stance, bend: Bend, angle: float) -> MovePlan:
    if not (whole := _go_on(scout, stance, bend, angle, bend.left_in)).refusal:
        return whole
    best, low_in, high_in = _go_on(scout, stance, bend, angle, 2 * rays.FINE_IN), 0.0, bend.left_in
    while not best.refusal and high_in - low_in > rays.FINE_IN:
        middle_in = (low_in + high_in) / 2
        if (plan := _go_on(scout, stance, bend, angle, middle_in)).refusal:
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
