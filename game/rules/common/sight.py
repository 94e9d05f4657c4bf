"""What terrain does to shots and blows."""

import shapely

from game.board.board import Board
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, Point

COVER_AC = 4


def unseen(board: Board, viewer: Piece, point: Point, what: str) -> Refusal | None:
    """Why `viewer` cannot see `what` at `point`, if it cannot."""
    if (blocker := board.field.sight.blocker(viewer.at, point)) is None:
        return None
    reason = f"{viewer.name} cannot see {what}: {blocker} is in the way."
    return Refusal(reason, "sight", (Measure((viewer.at, point), "no sight"),))


def cover(board: Board, target: Piece) -> tuple[Modifier, ...]:
    """What the target's ground adds to its AC against shots."""
    woods = board.field.sight.screen_at(target.at)
    return (Modifier(f"cover in {woods}", COVER_AC),) if woods else ()


def wall_between(board: Board, one: Piece, other: Piece) -> str | None:
    """The wall that keeps two pieces from blows: it crosses both the line of their centres and the gap."""
    walls = board.field.walls
    if walls.blocker(one.at, other.at) is None:
        return None
    gap = shapely.shortest_line(one.square.polygon, other.square.polygon)
    return walls.blocker(*_ends(gap)) if gap.length > TOLERANCE_IN else None


def gap_measure(one: Piece, other: Piece, label: str) -> Measure:
    """The shortest line from edge to edge."""
    return Measure(_ends(shapely.shortest_line(one.square.polygon, other.square.polygon)), label)


def _ends(line: shapely.LineString) -> tuple[Point, Point]:
    start, end = shapely.get_coordinates(line).tolist()
    return (start[0], start[1]), (end[0], end[1])
