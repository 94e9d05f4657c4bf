"""Carries out standing orders, one ordinary order at a time."""

import math

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Assign, Declare, End, Hold, Move, Order, Strike
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Point, between, gap, heading
from game.planning import approach
from game.planning.targets import Targets
from game.players.move_builder import MoveBuilder, Path, PlannedMove
from game.players.neighbours import neighbours
from game.players.offers import offered, usual
from game.players.registry import choose
from game.rules.common import standing_orders as kept
from game.rules.common.conditions import stopped_by
from game.rules.common.standing_orders import StandingOrder, finisher, is_under_orders, order_of

# Shorter moves than this are not worth a go, and a piece this near to its goal has arrived.
_NEAR_ENOUGH_IN = 0.1
_FOLLOWING_GAP_IN = 0.5
_MOST_SPOTS = 6
_COMPASS = tuple(map(heading, range(0, 360, 45)))


def next_order(rules: Ruleset, board: Board, decision: Decision) -> Order:
    """The answer to an automatic decision. It may be the `Assign` that hands the piece back to its commander."""
    piece = board.pieces[decision.piece]
    order = order_of(piece) if is_under_orders(piece) else None
    declarations, may_move = offered(decision, Declare), piece.name in decision.movers
    if finisher(board, decision.side) == "computer" and not (order and kept.is_routine(decision)):
        return choose("computer", rules, board, decision)
    if decision.reaction:
        return next(iter(offered(decision, Strike if order or not piece.hidden else Hold)), usual(decision))
    if order and (declarations or may_move) and (stop := _reason_to_stop(rules, board, piece, order)):
        return stop
    if declarations:
        if order and order.task != "hold":
            return Declare(piece.name, "move", "attack")
        waits = any(each.move == "wait" for each in declarations) and rules.range_in(board, piece)
        return Declare(piece.name, "wait" if waits else "stand", "attack")
    if order and may_move and (move := _move(rules, board, piece, order)):
        return move
    attack = _attack(rules, board, piece, order) if piece.name in decision.attackers else None
    # Holding with the rest is no order to give a hiding place away.
    return attack.order if attack and (order or not piece.hidden) else End(piece.name)


# Handing a piece back


def _suspend(piece: Piece, why: str) -> Assign:
    return Assign((piece.name,), "suspend", why=why)


def _cancel(piece: Piece, why: str) -> Assign:
    return Assign((piece.name,), "cancel", why=why)


def _reason_to_stop(rules: Ruleset, board: Board, piece: Piece, order: StandingOrder) -> Assign | None:
    if order.goal and math.dist(piece.at, order.goal) <= _NEAR_ENOUGH_IN:
        return _cancel(piece, "it has arrived")
    if order.task != "hold" and not order.goal:
        target = board.pieces.get(order.target or "")
        if not (target and target.fighting):
            return _cancel(piece, f"{order.target} is {'out of the fight' if target else 'out of sight'}")
    if new := [name for name in kept.threats(rules, board, piece) if name not in order.threats]:
        others = f" and {len(new) - 1} more" if new[1:] else ""
        return _suspend(piece, f"{new[0]}{others} could now reach it")
    if kept.wounds(piece) > order.wounds:
        return _suspend(piece, "it has been hurt")
    # Without this, two sides that both hold would play turn after turn with no chance to step in.
    if not kept.ordered_this_turn(board, piece.side) and not _anyone_will_ask(board, piece.side):
        return _suspend(piece, f"{rules.turn_word} {board.turn} has begun")
    return None


def _anyone_will_ask(board: Board, side: str) -> bool:
    able = (each for each in board.on_table() if each.side == side and each.unbroken)
    return any(not is_under_orders(each) and not stopped_by(each) for each in able)


# Attacking


def _attack(rules: Ruleset, board: Board, piece: Piece, order: StandingOrder | None) -> AttackPlan | None:
    targets = Targets(rules, board, piece)
    if order and order.task == "attack" and (target := board.pieces.get(order.target or "")) and target.on_table:
        return next((plan for plan in targets.open_plans(target) if not plan.provokes), targets.best)
    return targets.best


def _shoots_rather_than_closes(piece: Piece) -> bool:
    return any(each.kind == "ranged" and not each.thrown for routine in piece.creature.routines for each in routine)


# Moving


def _move(rules: Ruleset, board: Board, piece: Piece, order: StandingOrder) -> Order | None:
    """None if it is to stay where it is for now."""
    if order.goal:
        found = _advance(rules, board, piece, order, order.goal)
    elif order.task in ("attack", "follow"):
        other = board.pieces[order.target or ""]
        found = (_close_in if order.task == "attack" else _follow)(rules, board, piece, other)
    else:
        return None
    if not isinstance(found, PlannedMove):
        return found
    # One who is sent at an enemy is expected to come within its reach.
    strikers = [each.by for each in found.plan.provocations if each.by != order.target]
    if strikers and order.resumed_in != board.turn:
        return _suspend(piece, f"its move would draw an attack from {strikers[0]}")
    return found.order


def _advance(
    rules: Ruleset, board: Board, piece: Piece, order: StandingOrder, goal: Point
) -> PlannedMove | Assign | None:
    """No piece gets ahead of where the slowest of its group could be, and one that has been held up catches up."""
    start, left_in = order.start or piece.at, math.dist(piece.at, goal)
    due_in = max(0.0, math.dist(start, goal) - order.pace_in * (board.turn - order.turn + 1))
    builder = MoveBuilder(rules, board, piece, [piece.moved_to(piece.pose._replace(x=goal[0], y=goal[1]))])
    if left_in - due_in <= _NEAR_ENOUGH_IN or builder.allowance_in <= _NEAR_ENOUGH_IN:
        return None
    direct = builder.route.length_in <= left_in + _NEAR_ENOUGH_IN
    if direct and due_in:
        path = builder.along([between(piece.at, goal, 1 - due_in / left_in)], builder.allowance_in)
    else:
        path = builder.along(builder.route.waypoints, builder.allowance_in)
    watching = _watched(board, piece, goal)
    move = builder.move(path, watching, Move(piece.name))
    if move and (blocker := move.plan.stopped_by):
        # Going round a comrade who is about to move on would break up the formation.
        if blocker in board.pieces and _marches_with(order, board.pieces[blocker]):
            return move if _gets_anywhere(piece, move) else None
        move = builder.move(builder.following(path, builder.allowance_in), watching, Move(piece.name))
    if move and _gets_anywhere(piece, move) and not _circles(piece, move, goal, builder):
        return move
    return _cancel(piece, "it can get no nearer")


def _marches_with(order: StandingOrder, other: Piece) -> bool:
    its = order_of(other)
    return bool(its and its.goal and its.march == order.march and math.dist(other.at, its.goal) > _NEAR_ENOUGH_IN)


def _circles(piece: Piece, move: PlannedMove, goal: Point, builder: MoveBuilder) -> bool:
    """Whether the goal is taken or cut off, and the move comes no nearer to it."""
    unreachable = builder.cut_off or not builder.has_room(goal)
    return unreachable and math.dist(move.end, goal) > math.dist(piece.at, goal) - _NEAR_ENOUGH_IN


def _close_in(rules: Ruleset, board: Board, piece: Piece, target: Piece) -> PlannedMove | Assign | None:
    # Without its chits, so that one that has just attacked does not think that it is out of reach.
    fresh = piece.with_chits({})
    targets = Targets(rules, board.with_piece(fresh), fresh)
    safe = [plan for plan in targets.open_plans(target) if not plan.provokes]
    if safe and _shoots_rather_than_closes(piece):
        return None
    if move := approach(rules, board, piece, target):
        plan = rules.plan_move(board, move)
        return PlannedMove(move, plan) if plan.path[-1] != piece.pose else None
    if targets.best_blow(target):
        return None
    builder = MoveBuilder(rules, board, piece, [target])
    if builder.cut_off and not safe:
        return _to_a_shot(rules, board, builder, target) or _cancel(piece, f"it cannot get at {target.name}")
    return _toward(builder, builder.along(builder.route.waypoints, builder.allowance_in), target.at)


def _to_a_shot(rules: Ruleset, board: Board, builder: MoveBuilder, target: Piece) -> PlannedMove | None:
    """The shortest of a few straight moves that give it a shot, such as a step up to a parapet."""
    fresh = builder.piece.with_chits({})
    if not rules.range_in(board, fresh):
        return None
    (x, y), far_in = fresh.at, max(builder.allowance_in, rules.mobility(board, fresh).allowance_in)
    ends = (builder.clear_part(((x + east * far_in, y + south * far_in),))[-1] for east, south in _COMPASS)
    for end in sorted(ends, key=lambda end: math.dist(end, fresh.at)):
        there = fresh.moved_to(fresh.pose._replace(x=end[0], y=end[1]))
        if Targets(rules, board.with_piece(there), there).open_plans(target) and (
            move := _toward(builder, builder.along((end,), builder.allowance_in), target.at)
        ):
            return move
    return None


def _follow(rules: Ruleset, board: Board, piece: Piece, leader: Piece) -> PlannedMove | None:
    """To the free spot beside the leader that is nearest to its rear."""
    if gap(piece.square, leader.square) <= 2 * _FOLLOWING_GAP_IN:
        return None
    builder, watching = MoveBuilder(rules, board, piece, [leader]), _watched(board, piece, leader.at)
    east, south = heading(leader.pose.facing)
    rear = (leader.at[0] - east * leader.counter_in, leader.at[1] - south * leader.counter_in)
    spots = filter(builder.has_room, builder.spots(leader, _FOLLOWING_GAP_IN, math.inf))
    for spot in sorted(spots, key=lambda spot: math.dist(spot, rear))[:_MOST_SPOTS]:
        if path := builder.path_to(spot, 2 * math.dist(piece.at, spot)):
            return _toward(builder, builder.along(path, builder.allowance_in), watching)
    return _toward(builder, builder.along(builder.route.waypoints, builder.allowance_in), watching)


def _toward(builder: MoveBuilder, path: Path, watching: Point) -> PlannedMove | None:
    move = builder.move(builder.following(path, builder.allowance_in), watching, Move(builder.piece.name))
    return move if move and _gets_anywhere(builder.piece, move) else None


def _gets_anywhere(piece: Piece, move: PlannedMove) -> bool:
    return math.dist(piece.at, move.end) > _NEAR_ENOUGH_IN / 2


def _watched(board: Board, piece: Piece, bound_for: Point) -> Point:
    """What a piece faces at the end of a move: the nearest enemy, or else the way ahead."""
    enemies = neighbours(board, piece, 1).enemies
    return enemies[0].at if enemies else between(piece.at, bound_for, 2)
