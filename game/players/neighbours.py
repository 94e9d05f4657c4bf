"""Who is near a piece. A player looks at a fixed number of them, however large the battle."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.board.board import Board
from game.board.piece import FIGHTING, Piece

# Among fewer pieces than this, looking at them all is quicker than asking the index.
_SEARCH_FROM = 100


class Neighbours(NamedTuple):
    """Those still in the fight, nearest first."""

    enemies: list[Piece]
    friends: list[Piece]


def neighbours(board: Board, piece: Piece, most: int) -> Neighbours:
    """The nearest `most` of each, by the distance from the piece's centre to their sides, and then in file order."""
    pieces, teams, at = board.pieces, board.field.teams, piece.at
    if len(pieces) > _SEARCH_FROM:
        allies = sum(count for side, count in pieces.fighting.items() if teams[side] == teams[piece.side])
        enemies_wanted, friends_wanted = min(most, pieces.fighting.total() - allies), min(most, allies - piece.fighting)
        radius_in = most * piece.counter_in
        while radius_in <= sum(board.field.size):
            near = map(pieces.__getitem__, pieces.index.near(at, at, radius_in))
            found = _nearest(board, piece, near, most, radius_in)
            if len(found.enemies) >= enemies_wanted and len(found.friends) >= friends_wanted:
                return found
            radius_in *= 2
    return _nearest(board, piece, pieces.values(), most, math.inf)


def _nearest(board: Board, piece: Piece, others: Iterable[Piece], most: int, radius_in: float) -> Neighbours:
    teams, order, (x, y, _) = board.field.teams, board.pieces.file_order, piece.pose
    team = teams[piece.side]
    ranked = [
        (math.hypot(other.pose[0] - x, other.pose[1] - y) - other.counter_in / 2, order[other.name], other)
        for other in others
        if other.state in FIGHTING and other.name != piece.name
    ]
    ranked.sort()
    enemies: list[Piece] = []
    friends: list[Piece] = []
    for apart_in, _, other in ranked:
        if apart_in <= radius_in:
            (friends if teams[other.side] == team else enemies).append(other)
    return Neighbours(enemies[:most], friends[:most])
