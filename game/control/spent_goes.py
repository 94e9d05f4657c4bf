"""The goes that are ended for a person, since nothing is left to choose in them."""

import math

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.control.moves import last_move
from game.engine.match import Match
from game.engine.orders import Close, End, StandBy, Together
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.planning.targets import Targets
from game.rules.common import doors


def is_spent(match: Match, board: Board, decision: Decision) -> bool:
    """Whether the only answer is to end the go. `board` is the one that the side knows."""
    kinds = {type(offer.order) for offer in decision.offers} - {StandBy}
    if kinds != {End} or decision.movers or last_move(match, decision.piece):
        return False
    return not any(_can_attack(match.rules, board, board.pieces[name]) for name in decision.attackers)


def is_idle_at_a_door(match: Match, board: Board, decision: Decision) -> bool:
    """Whether all that the piece could still do is to close a door that would not shut out its nearest enemy."""
    orders, piece = [offer.order for offer in decision.offers], board.pieces[decision.piece]
    open_doors = [doors.door_named(board, order.door) for order in orders if isinstance(order, Close)]
    if not open_doors or not all(isinstance(order, Close | End | StandBy | Together) for order in orders):
        return False
    # A figure's go ends with its move, but a unit may still turn or go farther.
    if piece.name in decision.movers or (piece.kind != "figure" and last_move(match, piece.name)):
        return False
    if piece.name in decision.attackers and _can_attack(match.rules, board, piece):
        return False
    enemies = (other.at for other in board.on_table() if other.fighting and board.are_enemies(piece, other))
    nearest = min(enemies, key=lambda at: math.dist(at, piece.at), default=None)
    return nearest is None or not any(_lies_between(door, piece, shapely.Point(nearest)) for door in open_doors)


def _lies_between(door: doors.Door, piece: Piece, enemy: shapely.Point) -> bool:
    return bool(door.area.centroid.distance(enemy) < enemy.distance(shapely.Point(piece.at)))


def _can_attack(rules: Ruleset, board: Board, piece: Piece) -> bool:
    """An enemy, or a door that it cannot simply open."""
    targets = Targets(rules, board, piece)
    barred = (
        doors.stand_in(board, piece, door)
        for door in doors.doors_of(board)
        if door.terrain.hp and not door.terrain.open and not doors.opens_for(board, piece, door.terrain)
    )
    return bool(targets.legal) or any(map(targets.open_plans, barred))
