"""What terrain does to shots, blows and templates."""

from itertools import pairwise

import shapely

from game.board.board import Board
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, Point, Square, gap_line

COVER_AC = 4
_STEP_TO_WALL_IN = 4


def unseen(board: Board, viewer: Piece, target: Piece | Point, what: str) -> Refusal | None:
    """Why `viewer` cannot see `what`, which is a piece or is at a point, if it cannot."""
    square = target.square if isinstance(target, Piece) else Square(*target, 0, 0)
    point = square.at
    if not all(-TOLERANCE_IN <= at <= most + TOLERANCE_IN for at, most in zip(point, board.field.size, strict=True)):
        return Refusal(f"{viewer.name} cannot aim at {what}: it is off the table.", "sight")
    if (blocker := board.geometry.hiding(viewer.square, square)) is None:
        return None
    reason = f"{viewer.name} cannot see {what}: {blocker} {'are' if blocker.endswith('woods') else 'is'} in the way."
    if _stands_back_on_rampart(board, viewer, square):
        reason += " It must step up to the wall to look over it."
    return Refusal(reason, "sight", (Measure((viewer.at, point), "no sight"),))


def _stands_back_on_rampart(board: Board, viewer: Piece, target: Square) -> bool:
    geometry = board.geometry
    if not geometry.is_on_rampart(viewer.at) or geometry.parapet(viewer.square):
        return False
    # A counter that reached the wall from the same centre would look over it.
    at_wall = viewer.square._replace(counter_in=viewer.counter_in + 2 * _STEP_TO_WALL_IN)
    return geometry.hiding(at_wall, target) is None


def cover(board: Board, target: Piece) -> tuple[Modifier, ...]:
    """What the target's ground adds to its AC against shots."""
    if woods := board.geometry.sight.screen_at(target.at):
        return (Modifier(f"cover in {woods}", COVER_AC),)
    return (Modifier("cover behind the parapet", COVER_AC),) if board.geometry.parapet(target.square) else ()


def wall_between(board: Board, one: Piece, other: Piece) -> str | None:
    """The wall that keeps two pieces from blows: it crosses both the line of their centres and the gap."""
    walls = board.geometry.barriers
    if not walls.crossed(one.at, other.at):
        return None
    # Going on to the centres finds a joint at which the counters touch, and so leave no gap to cross.
    way = (one.at, *gap_line(one.square, other.square), other.at)
    return next(filter(None, (walls.blocker(*leg) for leg in pairwise(way))), None)


def spread(board: Board, origin: Point, template: shapely.Polygon) -> shapely.Polygon:
    """What a template still covers once it has spread from `origin` up to the walls and the table's edge."""
    return board.geometry.walls.spread(origin, template)


def gap_measure(one: Piece, other: Piece, label: str) -> Measure:
    """The shortest line from edge to edge."""
    return Measure(gap_line(one.square, other.square), label)
