"""The way up to a door."""

import math
from dataclasses import replace

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.ruleset import Ruleset
from game.geometry.convex import sides
from game.geometry.facings import least_turn
from game.geometry.outlines import points_of
from game.geometry.shapes import Point, bearing, between
from game.planning.finding import route
from game.rules.common.doors import Door, nearest_point

_GAP_IN = 0.001
_MOST_TRIES = 4


def approach_door(rules: Ruleset, board: Board, piece: Piece, door: Door, way: Move | None = None) -> Move | None:
    """A legal move that ends against the door and facing it: before its middle, if there is room."""
    for spot in spots_before(piece, door)[:_MOST_TRIES]:
        if (move := route(rules, board, piece, spot, way)) is None:
            continue
        there = piece.moved_to(rules.plan_move(board, move).path[-1])
        turned = replace(move, facing=least_turn(bearing(spot, nearest_point(there, door)), there.pose.facing))
        return move if rules.plan_move(board, turned).refusal else turned
    return None


def spots_before(piece: Piece, door: Door) -> list[Point]:
    """Where the counter would stand against each of the door's two faces, the nearer face first."""
    edges = sides(points_of(door.area.minimum_rotated_rectangle)[:4])
    faces = sorted(edges, key=lambda edge: -math.dist(*edge))[:2]
    middle, found = points_of(door.area.centroid)[0], []
    for start, end in sorted(faces, key=lambda face: math.dist(between(face[0], face[1], 0.5), piece.at)):
        length_in, foot = math.dist(start, end), between(start, end, 0.5)
        x, y = (end[1] - start[1]) / length_in, (start[0] - end[0]) / length_in
        if (foot[0] - middle[0]) * x + (foot[1] - middle[1]) * y < 0:
            x, y = -x, -y
        off_in = _GAP_IN + max((u - piece.at[0]) * x + (v - piece.at[1]) * y for u, v in piece.square.corners)
        feet = sorted((between(start, end, share) for share in (0.1, 0.9)), key=lambda at: math.dist(at, piece.at))
        found += [(u + x * off_in, v + y * off_in) for u, v in (foot, *feet)]
    return found
