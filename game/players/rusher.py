"""The baseline: the shortest way to the nearest enemy, and its best attack whenever it can."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Declare, Move, Order, Strike
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN, within
from game.players.move_builder import MoveBuilder, Path, PlannedMove
from game.players.neighbours import neighbours
from game.players.offers import offered, usual
from game.rules.common.sight import wall_between

_MOST_ENEMIES = 6
_MOST_SPOTS = 3


def choose(rules: Ruleset, board: Board, decision: Decision) -> Order:
    piece = board.pieces[decision.piece]
    if strikes := offered(decision, Strike):
        return strikes[0]
    if offered(decision, Declare):
        return Declare(piece.name, "move", "attack")
    may_move, may_attack = piece.name in decision.movers, piece.name in decision.attackers
    enemies = neighbours(board, piece, _MOST_ENEMIES).enemies if may_move or may_attack else []
    attack = max(_attacks(rules, board, piece, enemies), key=_rank, default=None) if may_attack else None
    move = _rush(rules, board, piece, enemies) if may_move and enemies else None
    if attack and move:
        moved = piece.moved_to(move.plan.path[-1])
        if any(_rank(later) > _rank(attack) for later in _attacks(rules, board.with_piece(moved), moved, enemies)):
            return move.order
    return attack.order if attack else move.order if move else usual(decision)


def _attacks(rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> Iterator[AttackPlan]:
    """Those that it can make, on the nearest enemy first. Each is planned only when it is asked for."""
    limit_in = max(rules.reach_in(board, piece) or 0, rules.range_in(board, piece) or 0)
    targets = (enemy for enemy in enemies if within(piece.square, enemy.square, limit_in))
    return (plan for target in targets for plan in rules.plan_attacks(board, piece, target) if not plan.refusal)


def _rank(plan: AttackPlan) -> tuple[bool, float]:
    """An attack that draws no attack of opportunity ranks above any that does."""
    return not plan.provokes, plan.mean_damage


def _rush(rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> PlannedMove | None:
    """The move toward the nearest enemy; None if the piece would stay as it is."""
    reach_in = rules.reach_in(board, piece) or 0.0
    at_hand = [
        enemy
        for enemy in enemies
        if within(piece.square, enemy.square, reach_in) and not wall_between(board, piece, enemy)
    ]
    builder = MoveBuilder(rules, board, piece, at_hand[:1] or enemies, heeds_zones=False)
    target = builder.target
    path: Path | None = None
    if at_hand:
        path = ()
    else:
        spots = filter(builder.has_room, builder.spots(target, reach_in, builder.attack_allowance_in))
        for spot in islice(spots, _MOST_SPOTS):
            if board.geometry.barriers.blocker(spot, target.at) is None and (
                path := builder.path_to(spot, builder.attack_allowance_in)
            ):
                break
    move = builder.move(builder.onward() if path is None else path, target.at, Move(piece.name))
    if move and math.dist(move.end, piece.at) <= TOLERANCE_IN and move.plan.path[-1].facing == piece.pose.facing:
        return None
    return move
