"""The `random` player, which gives any legal order."""

import math
from dataclasses import replace
from random import Random

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Cast, Move, Order, Rally, Use
from game.engine.prompts import Decision, Offer
from game.engine.ruleset import Ruleset
from game.players.neighbours import neighbours
from game.players.offers import usual

_MOST_TARGETS = 6


def choose(rules: Ruleset, board: Board, decision: Decision, choice_seed: int) -> Order:
    piece = board.pieces[decision.piece]
    chance = Random(f"{choice_seed} {board.turn} {board.phase} {piece.pose} {piece.hp} {decision.text}")
    enemies, friends = neighbours(board, piece, _MOST_TARGETS)
    targets = enemies if piece.name in decision.attackers else []
    attacks = [
        plan.order for target in targets for plan in rules.plan_attacks(board, piece, target) if not plan.refusal
    ]
    others = [*enemies, *friends, piece]
    orders = (_aimed(rules, board, piece, offer, chance.choice(others), chance) for offer in decision.offers)
    return chance.choice([*attacks, *filter(None, orders)] or [usual(decision)])


def _aimed(rules: Ruleset, board: Board, piece: Piece, offer: Offer, target: Piece, chance: Random) -> Order | None:
    """The offer's order, completed by chance; None if the rules would not have it."""
    order = offer.order
    if isinstance(order, Move):
        angle, length_in = chance.uniform(0, math.tau), chance.random() * rules.plan_move(board, order).allowance_in
        end = (piece.pose.x + length_in * math.cos(angle), piece.pose.y + length_in * math.sin(angle))
        reached = rules.plan_move(board, replace(order, path=(end,))).path[-1]
        order = replace(order, path=(reached.at,), facing=(piece.pose.facing + 90 * chance.randrange(4)) % 360)
        return None if rules.plan_move(board, order).refusal else order
    if isinstance(order, Cast | Rally | Use):
        order = replace(order, target=target.name)
        return None if rules.plan_aim(board, order).refusal else order
    return None if offer.aim else order
