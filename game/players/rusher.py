"""The baseline: the shortest way to the nearest enemy, and its best attack whenever it can."""

import math
from collections.abc import Sequence
from itertools import islice

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Declare, Move, Order, Strike
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN, within
from game.players.neighbours import neighbours
from game.players.offers import offered, usual
from game.players.walker import March, Path, Walker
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
    attack = _best_attack(rules, board, piece, enemies) if may_attack else None
    march = _rush(rules, board, piece, enemies) if may_move and enemies else None
    if attack and march:
        moved = piece.moved_to(march.plan.path[-1])
        later = _best_attack(rules, board.with_piece(moved), moved, enemies)
        if later and _merit(later) > _merit(attack):
            return march.order
    return attack.order if attack else march.order if march else usual(decision)


def _best_attack(rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> AttackPlan | None:
    """The one that can expect to do most damage; of equals, that on the nearest enemy."""
    limit_in = max(rules.reach_in(board, piece) or 0, rules.range_in(board, piece) or 0)
    targets = (enemy for enemy in enemies if within(piece.square, enemy.square, limit_in))
    plans = (plan for target in targets for plan in rules.plan_attacks(board, piece, target) if not plan.refusal)
    return max(plans, key=_merit, default=None)


def _merit(plan: AttackPlan) -> tuple[bool, float]:
    """It does not shoot under an enemy's sword if it has one of its own."""
    return not plan.provokes, plan.mean_damage


def _rush(rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> March | None:
    """None if the piece would stay as it is."""
    reach_in = rules.reach_in(board, piece) or 0.0
    at_hand = [
        enemy
        for enemy in enemies
        if within(piece.square, enemy.square, reach_in) and not wall_between(board, piece, enemy)
    ]
    walker = Walker(rules, board, piece, at_hand[:1] or enemies)
    quarry = walker.quarry
    path: Path | None = None
    if at_hand:
        path = ()
    else:
        spots = filter(walker.has_room, walker.spots(quarry, reach_in, walker.attack_allowance_in))
        for spot in islice(spots, _MOST_SPOTS):
            if board.geometry.walls.blocker(spot, quarry.at) is None and (
                path := walker.path_to(spot, walker.attack_allowance_in)
            ):
                break
    if path is None:
        path = walker.following(walker.along(walker.road.waypoints, walker.allowance_in), walker.allowance_in)
    march = walker.march(path, quarry.at, Move(piece.name))
    if march and math.dist(march.end, piece.at) <= TOLERANCE_IN and march.plan.path[-1].facing == piece.pose.facing:
        return None
    return march
