"""Putting pieces on the table: reinforcements, deployment zones, and the nearest place that fits."""

import math

import shapely

from game.board.board import Board
from game.board.events import Measure, Moved, Noted, StateChanged
from game.board.objectives import is_inside
from game.board.piece import Piece
from game.engine.play import Play
from game.engine.refusal import Refusal
from game.geometry.outlines import inflated
from game.geometry.reachable import free_ground
from game.geometry.shapes import Pose
from game.rules.common.moves import course

_CLEARANCE_IN = 1e-4


def bring_on_reserves(play: Play) -> list[str]:
    """Places those whose turn has come, in file order, and returns their names."""
    arrived = []
    for name in play.board.pieces.reserves:
        if (play[name].arrives or 0) > play.board.turn:
            continue
        if make_room(play, name):
            play.record(StateChanged(name, "steady", text=f"{name} arrived.", rule="reinforcements"))
            arrived.append(name)
        else:
            play.record(Noted(name, text=f"{name} found no room on the table, and waited.", rule="reinforcements"))
    return arrived


def make_room(play: Play, name: str) -> bool:
    """Moves the piece to the nearest place where it fits, unless it fits where it is. False if there is none."""
    piece = play[name]
    if (pose := nearest_room(play.board, piece)) and pose != piece.pose:
        play.record(Moved(name, (piece.pose, pose), lifted=True))
    return pose is not None


def nearest_room(board: Board, piece: Piece) -> Pose | None:
    """At its own facing."""
    way, square = course(board, piece), piece.square
    if way.blocker(square) is None:
        return piece.pose
    # The search widens, so that a crowded table costs only what is near.
    radius_in, spot = 2 * piece.counter_in, shapely.Point(piece.at)
    while radius_in < 8 * math.hypot(*board.field.size):
        room = inflated(free_ground(way, square, radius_in), -_CLEARANCE_IN)
        if not room.is_empty and room.distance(spot) < radius_in / 2:
            x, y = shapely.shortest_line(room, spot).coords[0]
            if way.blocker(square.moved((x, y))) is None:
                return Pose(x, y, piece.pose.facing)
        radius_in *= 2
    return None


def outside_zone(board: Board, piece: Piece) -> Refusal | None:
    """Why `piece` may not be set up where it is."""
    zone = () if board.begun else board.field.side(piece.side).deploy
    stays = piece.name in board.pieces and math.dist(board.pieces[piece.name].at, piece.at) < _CLEARANCE_IN
    if not zone or stays or is_inside(piece.at, zone):
        return None
    reason = f"{piece.name} must be set up with its centre in the deployment zone of {piece.side}."
    return Refusal(reason, "deployment", (Measure(zone, closed=True),))
