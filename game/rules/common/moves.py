"""How far a move gets: legs swept against obstacles, paid for out of an allowance."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.board.board import Board
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, Pose, between
from game.geometry.sweep import Course

Path = tuple[Pose, ...]


def course(board: Board, piece: Piece, passes: Callable[[Piece], bool] | None = None) -> Course:
    """What stands in `piece`'s way: everything but itself and those that it `passes`."""
    pieces = board.pieces

    def blocks(name: str) -> bool:
        return name != piece.name and not (passes and passes(pieces[name]))

    return Course(board.geometry.scenery, pieces.index, blocks)


def length_in(path: Sequence[Pose]) -> float:
    return sum(math.dist(start.at, end.at) for start, end in pairwise(path))


def cost_in(board: Board, path: Sequence[Pose]) -> float:
    return sum(board.geometry.scenery.cost_in(start.at, end.at) for start, end in pairwise(path))


def walk(
    board: Board, move: Move, allowance_in: float, passes: Callable[[Piece], bool], say: Callable[[float], str]
) -> MovePlan:
    """The plan of `move` as far as ground and obstacles decide it. `say` puts a length into words."""
    piece = board.pieces[move.piece]
    ordered = _legs(piece.pose, move)
    path, refusal = ordered, None
    ordered_in = cost_in(board, ordered)
    too_far = ordered_in > allowance_in + TOLERANCE_IN
    if too_far:
        path = _affordable(board, ordered, allowance_in)
        reason = f"Too far: that path costs {say(ordered_in)}, and {piece.name} can move {say(allowance_in)}."
        refusal = Refusal(reason, "move", (Measure(tuple(pose.at for pose in ordered), say(ordered_in)),))

    path, stopped_by, bad_turn = _swept(course(board, piece, passes), piece, path)
    path, occupant = ending_clear(board, piece, path)
    stopped_by = occupant or stopped_by
    notes = []
    if move.facing is not None and bad_turn is None and move.facing % 360 != path[-1].facing:
        turned = Pose(*path[-1].at, move.facing % 360)
        if not (no_room := _no_room_to_turn(course(board, piece), piece, turned)):
            path = (*path, turned)
        elif stopped_by:
            notes.append("No room for the last turn")
        else:
            bad_turn = no_room

    used_in = cost_in(board, path)
    if (slow_in := used_in - length_in(path)) > TOLERANCE_IN:
        notes.append(f"{say(slow_in)} of slow ground at double cost")
    return MovePlan(path, used_in, allowance_in, stopped_by, (), tuple(notes), bad_turn or refusal, too_far)


def ending_clear(board: Board, piece: Piece, path: Path) -> tuple[Path, str | None]:
    """`path` up to its last point at which `piece` overlaps nobody, and whom it would have ended on."""
    everything = course(board, piece)
    occupant = everything.blocker(piece.square.placed(path[-1]))
    if occupant is None:
        return path, None
    for leg in range(len(path) - 1, 0, -1):
        start, end = path[leg - 1], path[leg]
        fraction = everything.last_clear(piece.square.placed(Pose(*start.at, end.facing)), end.at)
        if fraction >= 0:
            return (*path[:leg], along(start, end, fraction)), occupant
    return path[:1], occupant


def along(start: Pose, end: Pose, fraction: float) -> Pose:
    """A pose on a leg, at the leg's facing."""
    return Pose(*between(start.at, end.at, fraction), end.facing)


def describe(piece: Piece, plan: MovePlan, say: Callable[[float], str], verb: str = "moved") -> str:
    """The log's line for a move."""
    moved_in = length_in(plan.path)
    if moved_in <= TOLERANCE_IN and plan.path[-1].facing != plan.path[0].facing:
        return f"{piece.name} turned to face {plan.path[-1].facing:.0f}°."
    slow = f" (costing {say(plan.used_in)} over slow ground)" if plan.used_in - moved_in > TOLERANCE_IN else ""
    stopped = f", stopped by {plan.stopped_by}" if plan.stopped_by else ""
    return f"{piece.name} {verb} {say(moved_in)}{slow} of {say(plan.allowance_in)}{stopped}."


def _legs(start: Pose, move: Move) -> Path:
    path = [start]
    for x, y, *facing in move.path:
        path.append(Pose(x, y, facing[0] % 360 if facing else path[-1].facing))
    return tuple(path)


def _affordable(board: Board, path: Path, allowance_in: float) -> Path:
    scenery = board.geometry.scenery
    for leg, (start, end) in enumerate(pairwise(path), 1):
        leg_in = scenery.cost_in(start.at, end.at)
        if leg_in > allowance_in:
            return (*path[:leg], along(start, end, scenery.affordable(start.at, end.at, allowance_in)))
        allowance_in -= leg_in
    return path


def _swept(way: Course, piece: Piece, path: Path) -> tuple[Path, str | None, Refusal | None]:
    for leg, (start, end) in enumerate(pairwise(path), 1):
        setting_out = Pose(*start.at, end.facing)
        if end.facing != start.facing and (no_room := _no_room_to_turn(way, piece, setting_out)):
            return path[:leg], None, no_room
        if stop := way.sweep(piece.square.placed(setting_out), end.at):
            return (*path[:leg], Pose(*stop.at, end.facing)), stop.by, None
    return path, None, None


def _no_room_to_turn(way: Course, piece: Piece, pose: Pose) -> Refusal | None:
    square = piece.square.placed(pose)
    if (blocker := way.blocker(square)) is None:
        return None
    reason = f"No room to turn: at {pose.facing:.0f}° {piece.name} would overlap {blocker}."
    return Refusal(reason, "turning", (Measure(square.corners, closed=True),))
