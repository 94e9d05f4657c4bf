"""Bends the order that is best for the fight to what the objectives need."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from game.board.board import Board
from game.board.objectives import Objective, is_inside
from game.board.piece import Piece
from game.engine.orders import Declare, Move, Order
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Point, Pose, gap
from game.players.move_builder import MoveBuilder, PlannedMove, marker
from game.players.neighbours import neighbours
from game.players.offers import offered
from game.players.tactician.areas import MOST_GOALS, places_in
from game.players.tactician.missions import is_hunted, mission_of, plays_for_time
from game.players.tactician.situation import Situation

Fight = Callable[[Decision], Order]
"""The tactician's answer when it takes no notice of objectives."""

_LEAST_GAIN_IN = 0.05
# Within this many of its moves of an enemy, a piece that is in no hurry is left to fight.
_NEAR_MOVES = 1.5


def choose(rules: Ruleset, board: Board, decision: Decision, fight: Fight) -> Order:
    piece, order = board.pieces[decision.piece], fight(decision)
    ways, declarations = offered(decision, Move), offered(decision, Declare)
    if not (ways or declarations):
        return order
    mission = mission_of(rules, board, piece)
    inside = mission is not None and mission.objective.kind == "hold" and is_inside(piece.at, mission.objective.outline)
    if declarations:
        if mission and not inside and not (isinstance(order, Declare) and order.move == "move"):
            return (
                Declare(piece.name, "move", "attack")
                if mission.urgent or not _enemy_near(rules, board, piece)
                else order
            )
        return order
    end = rules.plan_move(board, order).path[-1].at if isinstance(order, Move) else None
    if mission is None or inside:
        keeps_post = (
            is_inside(end, mission.objective.outline) if mission and end else _keeps_back(rules, board, piece, end)
        )
        return order if keeps_post else _without_moving(rules, board, decision, fight)
    if end and is_inside(end, mission.objective.outline):
        return order
    # An attack from where it stands leaves the move for afterwards.
    strikes_now = not isinstance(order, Move) and all(order != offer.order for offer in decision.offers)
    if strikes_now or (not mission.urgent and _enemy_near(rules, board, piece)):
        return order
    move = _toward(rules, board, piece, mission.objective, ways)
    return move.order if move else order


def _enemy_near(rules: Ruleset, board: Board, piece: Piece) -> bool:
    near_in = _NEAR_MOVES * rules.mobility(board, piece.with_chits({})).attack_allowance_in
    return any(gap(piece.square, enemy.square) <= near_in for enemy in neighbours(board, piece, 1).enemies)


def _keeps_back(rules: Ruleset, board: Board, piece: Piece, end: Point | None) -> bool:
    """False for a needless advance: by one who is hunted, or by one whose team need only last, unless to strike.

    A hunted monster that is its army's mainstay fights all the same.
    """
    enemies = neighbours(board, piece, 1).enemies
    hunted = is_hunted(board, piece) and board.pieces.fighting[piece.side] > 1
    hunted = hunted and not (piece.creature.abilities and Situation(rules, board, piece).is_mainstay)
    if end is None or not enemies or not (hunted or plays_for_time(board, piece)):
        return True
    moved = piece.moved_to(Pose(*end, piece.pose.facing))
    if math.dist(end, enemies[0].at) >= math.dist(piece.at, enemies[0].at) - _LEAST_GAIN_IN:
        return True
    reach_in = max(rules.reach_in(board, piece) or 0, rules.range_in(board, piece) or 0) + piece.counter_in / 4
    near = neighbours(board.with_piece(moved), moved, 1).enemies
    return not hunted and gap(moved.square, near[0].square) <= reach_in


def _without_moving(rules: Ruleset, board: Board, decision: Decision, fight: Fight) -> Order:
    """The best that it can do where it stands, after turning its front to the nearest enemy."""
    piece = board.pieces[decision.piece]
    if piece.kind == "unit" and (enemies := neighbours(board, piece, 1).enemies):
        turn = MoveBuilder(rules, board, piece, enemies).move((), enemies[0].at, Move(piece.name))
        if turn and turn.plan.path[-1].facing != piece.pose.facing:
            return turn.order
    offers = tuple(offer for offer in decision.offers if not isinstance(offer.order, Move))
    return fight(replace(decision, offers=offers, movers=()))


def _toward(rules: Ruleset, board: Board, piece: Piece, objective: Objective, ways: list[Move]) -> PlannedMove | None:
    """The move that gets nearest to the area; None if there is no way there, or no move brings it nearer."""
    enemies = neighbours(board, piece, 1).enemies
    best: tuple[tuple[float, int], PlannedMove] | None = None
    for goal in _goals(rules, board, piece, objective):
        builder = MoveBuilder(rules, board, piece, [marker(piece, goal)])
        if builder.cut_off:
            continue
        path = builder.onward()
        for way in ways:
            move = builder.move(path, enemies[0].at if enemies else goal, way)
            if move and (math.dist(move.end, piece.at) > _LEAST_GAIN_IN or is_inside(move.end, objective.outline)):
                left_in = (
                    0
                    if is_inside(move.end, objective.outline)
                    else max(builder.route.length_in - move.plan.used_in, 0.1)
                )
                rank = (round(left_in, 1), len(move.plan.provocations))
                best = (rank, move) if best is None or rank < best[0] else best
        if best and not best[0][0]:
            break
    return best[1] if best else None


def _goals(rules: Ruleset, board: Board, piece: Piece, objective: Objective) -> Iterator[Point]:
    """A few places in the area where the piece has room, nearest first; failing that, the nearest of any."""
    points = places_in(objective.outline, piece.at)
    builder = MoveBuilder(rules, board, piece, [marker(piece, piece.at)])
    yield from [each for each in points if builder.has_room(each)][:MOST_GOALS] or points[:1]
