"""Finding the order that takes a piece to a point, or up to an enemy."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.ruleset import Ruleset
from game.geometry.arcs import arc
from game.geometry.facings import least_turn
from game.geometry.outlines import points_along, points_of
from game.geometry.shapes import Point, bearing
from game.planning.dangers import CLEARANCE_IN
from game.planning.trial_moves import MoveStart, TrialMoves, arrives, contact, trials_by_mode

_SPOT_STEP_IN = 0.5
_MOST_APPROACHES = 6


def route(rules: Ruleset, board: Board, piece: Piece, to: Point, way: Move | None = None) -> Move | None:
    """A legal move that ends at `to`: one that draws the fewest attacks, and at the piece's own facing if it can."""
    found = []
    for trials in trials_by_mode(rules, board, piece, way):
        if best := _route(trials, to):
            found.append(best)
            if best[0] == 0 and len(best[1].path) == 1:
                break
    return min(found, key=lambda each: (each[0], len(each[1].path)))[1] if found else None


def _route(trials: TrialMoves, to: Point) -> tuple[int, Move] | None:
    """The best move in one mode, with the number of attacks that it draws."""
    if math.dist(trials.piece.at, to) > trials.allowance_in + CLEARANCE_IN:
        return None
    best: tuple[int, Move] | None = None
    for move in _ways(trials, to):
        if arrives(plan := trials.plan(move), to) and (best is None or len(plan.provocations) < best[0]):
            best = (len(plan.provocations), move)
            if not plan.provocations:
                break
    return best


def approach(rules: Ruleset, board: Board, piece: Piece, target: Piece, way: Move | None = None) -> Move | None:
    """A legal move after which the piece can strike the target in its front arc.

    Of those found it draws the fewest attacks, then deals the most damage, then is the shortest.
    """
    found = (_approach(trials, target) for trials in trials_by_mode(rules, board, piece, way, attacking=True))
    return min(filter(None, found), key=lambda each: each[0], default=((), None))[1]


def _approach(trials: TrialMoves, target: Piece) -> tuple[tuple[float, ...], Move] | None:
    piece = trials.piece
    reach_in = trials.rules.reach_in(trials.board, piece)
    radii_in = piece.square.radius_in + target.square.radius_in
    if reach_in is None or math.dist(piece.at, target.at) > trials.allowance_in + reach_in + radii_in:
        return None
    square_on = least_turn(piece.pose.facing, bearing(piece.at, target.at))
    # Corner first, a square reaches a little farther, so that is the last resort.
    for more_facings in ((), (square_on, least_turn(piece.pose.facing, square_on + 45))):
        starts = trials.starts("sure halts", "halts", more_facings=more_facings)
        moves = [
            trials.move(None, ()),
            *(move for start in starts for move in _approach_moves(trials, start, target, reach_in)),
        ]
        if judged := [found for move in moves if (found := _turned_to_attack(trials, move, target))]:
            return min(judged, key=lambda found: found[0])
    return None


def _ways(trials: TrialMoves, to: Point) -> Iterator[Move]:
    """Moves that may end at `to`, the simplest first. They include every path that `ground` counts on."""
    if trials.course.scenery.cost_in(trials.piece.at, to) == math.dist(trials.piece.at, to):
        yield trials.move(None, (to,))
    starts = trials.starts("sure halts", "attacks", "halts", "closing")
    for start in starts:
        yield from trials.moves_to(start, to)
    for start in starts:
        if not start.course.blocker(start.square.moved(to)):
            for bend in trials.reach(start).bends(rims=True):
                if bend.leads_to(to):
                    yield trials.move(start, (*bend.waypoints, to))


def _approach_moves(trials: TrialMoves, start: MoveStart, target: Piece, reach_in: float) -> Iterator[Move]:
    """Moves from the start to the cheapest spots at the limit of reach, and to the cheapest in contact."""
    reach = trials.reach(start)
    safe = trials.start(start.square.facing, "attacks") if trials.dangers.strikers else None
    halts = any(name == target.name for name, _ in start.course.fences)
    for gap_in in dict.fromkeys((reach_in, 0.0)):
        costs = []
        for spot in _spots(trials, start, target, gap_in):
            entry = trials.entry(start, target.name, spot) if halts else spot
            if entry and (found := reach.way_to(entry)):
                costs.append((found[0], spot, found[1] if entry == spot else (*found[1], spot)))
        costs.sort()
        # The cheapest may draw an attack or lie behind a wall, so a spread of the others is tried too.
        for _, spot, path in islice(costs, 0, None, max(1, len(costs) // _MOST_APPROACHES)):
            yield (move := trials.move(start, path))
            if safe and trials.plan(move).provocations:
                yield from trials.moves_to(safe, spot)


def _spots(trials: TrialMoves, start: MoveStart, target: Piece, gap_in: float) -> list[Point]:
    """Free centres at that gap from the target: the nearest, the middle of each opening, and others all round."""
    ring = contact(target.square, start.square).buffer(gap_in, quad_segs=4).exterior
    free = trials.standing_room(start)
    openings = [part for part in shapely.get_parts(ring & free) if part.length > 0]
    spots = points_of(ring.interpolate(ring.project(shapely.Point(start.square.at))))
    for opening in openings:
        spots += points_along(opening, math.ceil(opening.length / _SPOT_STEP_IN) // 2 * 2 + 1)
    return spots


def _turned_to_attack(trials: TrialMoves, move: Move, target: Piece) -> tuple[tuple[float, ...], Move] | None:
    """The move with a last turn toward the target, and its rank; None if no blow could follow."""
    plan = trials.plan(move)
    if plan.stopped_by:
        # A move that is stopped short may lose its last turn.
        move = replace(move, path=tuple((pose.x, pose.y, pose.facing) for pose in plan.path[1:]))
    end = plan.path[-1]
    at_target = bearing(end.at, target.at)
    # Square on looks best, but a right angle always fits.
    facings = (least_turn(at_target, target.pose.facing), at_target, least_turn(at_target, end.facing))
    for facing in () if plan.refusal else facings:
        turned = replace(move, facing=facing)
        plan = trials.plan(turned)
        moved = plan.arrived(trials.piece)
        if plan.refusal or plan.used_in > trials.allowance_in + CLEARANCE_IN or arc(moved.square, target.at) != "front":
            continue
        attacks = trials.rules.plan_attacks(trials.board.with_piece(moved), moved, target)
        if blows := [attack.mean_damage for attack in attacks if not (attack.ranged or attack.refusal)]:
            return (len(plan.provocations), -round(max(blows), 6), round(plan.used_in, 6)), turned
    return None
