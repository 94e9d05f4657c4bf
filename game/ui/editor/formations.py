"""Where pieces go when the editor places them: in line, round a point, beside their originals, or at home."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import fmean

from game.board.board import Board
from game.board.piece import Piece
from game.geometry.shapes import TOLERANCE_IN, Point, Pose, Square, heading
from game.geometry.sweep import Course
from game.rules.common.modes import standing_room
from game.ui.table.carry import FACING_FROM

_MOST_TRIES = 2000


def _along(point: Point, way: Point) -> float:
    return point[0] * way[0] + point[1] * way[1]


def lined_up(pieces: Sequence[Piece], spacing: float = 0, in_file: bool = False) -> dict[str, Pose]:
    """Abreast with level fronts, or `in_file` one behind another, all facing as the first does.

    They keep their order and their middle. `spacing` is the gap as a share of the smallest counter.
    """
    facing = pieces[0].pose.facing
    ahead, right = heading(facing), heading(facing + 90)
    way, across = (ahead, right) if in_file else (right, ahead)
    gap_in = spacing * min(piece.counter_in for piece in pieces)
    length_in = sum(piece.counter_in for piece in pieces) + gap_in * (len(pieces) - 1)
    edge_in = round(fmean(_along(piece.at, way) for piece in pieces), 2) - length_in / 2
    # A line is level at its fronts, and a file at its centres.
    front = 0 if in_file else 0.5
    level_in = round(fmean(_along(piece.at, across) + front * piece.counter_in for piece in pieces), 2)
    poses = {}
    for piece in sorted(pieces, key=lambda piece: _along(piece.at, way)):
        u, v = edge_in + piece.counter_in / 2, level_in - front * piece.counter_in
        poses[piece.name] = Pose(way[0] * u + across[0] * v, way[1] * u + across[1] * v, facing)
        edge_in += piece.counter_in + gap_in
    return poses


def gathered(board: Board, pieces: Sequence[Piece], point: Point) -> dict[str, Pose]:
    """Places as near to `point` as they fit, with no wall or closed door between. Those with no room are left out."""
    names = {piece.name for piece in pieces}
    poses: dict[str, Pose] = {}
    places: dict[tuple[float, float], Iterator[Pose]] = {}
    for piece in sorted(pieces, key=lambda piece: -piece.counter_in):
        room, shape = standing_room(board, piece.creature), (piece.counter_in, piece.pose.facing)
        course = Course(room, board.pieces.index, lambda name: name in poses or name not in names)
        near = places.setdefault(shape, _spreading(board, point, *shape))
        if pose := next((each for each in near if not course.blocker(Square(*each, piece.counter_in))), None):
            poses[piece.name] = pose
            board = board.with_piece(piece.moved_to(pose))
    return poses


def _spreading(board: Board, point: Point, counter_in: float, facing: float) -> Iterator[Pose]:
    """The points of a lattice that can be reached from `point` without crossing a barrier, the nearest first."""
    # Three steps are a counter and a small gap.
    step_in, (width_in, depth_in) = counter_in * 0.375, board.field.size
    ahead, right = heading(facing), heading(facing + 90)

    def at(file: int, rank: int) -> Point:
        x, y = (point[axis] + (right[axis] * file + ahead[axis] * rank) * step_in for axis in (0, 1))
        return x, y

    queue, seen = [(0.0, 0, 0)], {(0, 0)}
    while queue and len(seen) < 10 * _MOST_TRIES:
        _, file, rank = heapq.heappop(queue)
        yield Pose(*at(file, rank), facing)
        for step in ((file + 1, rank), (file - 1, rank), (file, rank + 1), (file, rank - 1)):
            x, y = to = at(*step)
            is_new = step not in seen and 0 < x < width_in and 0 < y < depth_in
            if is_new and not board.geometry.barriers.crossed(at(file, rank), to):
                seen.add(step)
                heapq.heappush(queue, (math.hypot(*step), *step))


def shift_for_copies(board: Board, pieces: Sequence[Piece]) -> Point:
    """How far copies must move to stand clear: to the right if there is room, or else left, behind or ahead."""
    facing, gap_in = pieces[0].pose.facing, min(piece.counter_in for piece in pieces) / 4
    corners = [corner for piece in pieces for corner in piece.square.corners]
    strides = []
    for way in (heading(facing + turn) for turn in (90, 270, 180, 0)):
        reaches = [_along(corner, way) for corner in corners]
        stride_in = max(reaches) - min(reaches) + gap_in
        strides.append((way[0] * stride_in, way[1] * stride_in))
    shifts = [(x * times, y * times) for pair in (strides[:2], strides[2:]) for times in range(1, 13) for x, y in pair]
    courses = [Course(standing_room(board, each.creature), board.pieces.index, lambda _: True) for each in pieces]

    def fits(shift: Point) -> bool:
        moved = (each.square.moved((each.at[0] + shift[0], each.at[1] + shift[1])) for each in pieces)
        return not any(map(Course.blocker, courses, moved))

    return next(filter(fits, shifts), shifts[0])


def place_at_home(board: Board, side: str, counter_in: float) -> Pose:
    """The first free place; failing that, the middle of the side's home edge."""
    places = chain(places_at_home(board, side, counter_in), _home_ranks(board, side, counter_in))
    return next(places)


def places_at_home(board: Board, side: str, counter_in: float) -> Iterator[Pose]:
    """The free places in ranks along the side's home edge, from the middle outwards."""
    course = _course(board)
    return (pose for pose in _home_ranks(board, side, counter_in) if not course.blocker(Square(*pose, counter_in)))


def _home_ranks(board: Board, side: str, counter_in: float) -> Iterator[Pose]:
    return islice(_ranks(board.field.size, FACING_FROM[board.field.side(side).home], counter_in), _MOST_TRIES)


def off_table(board: Board) -> list[Piece]:
    """The pieces whose centres are off the table, and so cannot be brought into view."""
    width_in, depth_in = board.field.size
    return [piece for piece in board.on_table() if not (0 < piece.at[0] < width_in and 0 < piece.at[1] < depth_in)]


def home_places(board: Board) -> dict[str, Pose]:
    """Places at their home edges for the pieces that are off the table, or partly so."""
    poses = {}
    for piece in [piece for piece in board.on_table() if _overhangs(piece, board.field.size)]:
        poses[piece.name] = place_at_home(board, piece.side, piece.counter_in)
        board = board.with_piece(piece.moved_to(poses[piece.name]))
    return poses


def _overhangs(piece: Piece, size: Point) -> bool:
    corners = piece.square.corners
    return not all(-TOLERANCE_IN <= corner[axis] <= size[axis] + TOLERANCE_IN for corner in corners for axis in (0, 1))


def _ranks(size: Point, facing: float, counter_in: float) -> Iterator[Pose]:
    ahead, right = heading(facing), heading(facing + 90)
    depth_in, width_in, stride_in = abs(_along(size, ahead)), abs(_along(size, right)), counter_in * 1.25
    for rank in range(max(1, int(depth_in / stride_in))):
        forward_in = min(0, counter_in - depth_in / 2) + rank * stride_in
        for file in _outwards(min(8, int(width_in / stride_in / 2))):
            x, y = (size[axis] / 2 + ahead[axis] * forward_in + right[axis] * file * stride_in for axis in (0, 1))
            yield Pose(x, y, facing)


def _outwards(most: int) -> Iterable[int]:
    return sorted(range(-most, most + 1), key=lambda number: (abs(number), -number))


def _course(board: Board) -> Course:
    return Course(board.geometry.scenery, board.pieces.index, lambda _: True)
