"""Who is near a piece. A player looks at a fixed number of them, however large the battle."""

import math
from operator import itemgetter
from typing import NamedTuple

from game.board.board import Board
from game.board.piece import FIGHTING, Piece


class Neighbours(NamedTuple):
    """Those still in the fight, nearest first."""

    enemies: list[Piece]
    friends: list[Piece]


def neighbours(board: Board, piece: Piece, most: int) -> Neighbours:
    teams = board.field.teams
    x, y, _ = piece.pose
    by_side: dict[str, list[tuple[float, Piece]]] = {}
    enemies: list[tuple[float, Piece]] = []
    friends: list[tuple[float, Piece]] = []
    for side, team in teams.items():
        by_side[side] = friends if team == teams[piece.side] else enemies
    for other in board.pieces.values():
        if other.state in FIGHTING:
            pose = other.pose
            by_side[other.side].append((math.hypot(pose[0] - x, pose[1] - y) - other.side_in / 2, other))
    enemies.sort(key=itemgetter(0))
    friends.sort(key=itemgetter(0))
    others = [other for _, other in friends[: most + 1] if other.name != piece.name]
    return Neighbours([other for _, other in enemies[:most]], others[:most])
