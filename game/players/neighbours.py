"""Who is near a piece. A player looks at a fixed number of them, however large the battle."""

import math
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
    pieces, teams, (x, y, _) = board.pieces, board.field.teams, piece.pose
    team = teams[piece.side]
    allies = sum(count for side, count in pieces.fighting.items() if teams[side] == team)
    wanted = min(most, pieces.fighting.total() - allies), min(most, allies - piece.fighting)
    radius_in = most * piece.counter_in if len(pieces) > _SEARCH_FROM else math.inf
    while True:
        everyone = radius_in > sum(board.field.size)
        enemies: list[tuple[float, int, Piece]] = []
        friends: list[tuple[float, int, Piece]] = []
        for other in (
            pieces.values() if everyone else map(pieces.__getitem__, pieces.index.near((x, y), (x, y), radius_in))
        ):
            if other.state in FIGHTING and other.name != piece.name:
                apart_in = math.hypot(other.pose[0] - x, other.pose[1] - y) - other.counter_in / 2
                if everyone or apart_in <= radius_in:
                    found = friends if teams[other.side] == team else enemies
                    found.append((apart_in, pieces.file_order[other.name], other))
        if everyone or (len(enemies) >= wanted[0] and len(friends) >= wanted[1]):
            return Neighbours(*([other for _, _, other in sorted(each)[:most]] for each in (enemies, friends)))
        radius_in *= 2
