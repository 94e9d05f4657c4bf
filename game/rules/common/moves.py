"""How far a move gets: legs swept against obstacles, paid for out of an allowance."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from game.board.board import Board
from game.board.creature import Mode
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.play import Play
from game.engine.refusal import Refusal
from game.geometry.scenery import Scenery, SlowPatch
from game.geometry.shapes import TOLERANCE_IN, Pose, between
from game.geometry.sweep import Course
from game.rules.common import modes

Path = tuple[Pose, ...]


def course(board: Board, piece: Piece, passes: Callable[[Piece], bool] | None = None, mode: Mode = "walk") -> Course:
    """What stands in the way of `piece` as it moves in `mode`. With no `passes`, all that it cannot stop on."""
    pieces = board.pieces
    if passes is None:
        room = modes.standing_room(board, piece.creature)
        return Course(room, pieces.index, lambda name: name != piece.name and pieces[name].is_solid)

    def blocks(name: str) -> bool:
        other = pieces[name]
        return name != piece.name and mode not in modes.OVER_OR_UNDER and other.is_solid and not passes(other)

    return Course(modes.ground(board, piece, mode).scenery, pieces.index, blocks)


def fastest(board: Board, piece: Piece) -> Mode:
    """Of equals, the first."""
    useful = modes.useful_modes(board, piece)
    return useful[0] if len(useful) == 1 else max(useful, key=partial(modes.speed_ft, piece))


def in_best_mode(board: Board, order: Move, plan: Callable[[Mode], MovePlan]) -> MovePlan:
    """The plan in the order's mode; else in the first that goes the whole way, or else the one that gets farthest."""
    piece = board.pieces[order.piece]
    if order.mode in piece.creature.speeds_ft and order.mode:
        return plan(order.mode)
    if order.mode:
        reason = f"{piece.name} cannot {order.mode}, only {' or '.join(piece.creature.speeds_ft)}."
        return MovePlan((piece.pose,), 0, 0, refusal=Refusal(reason, modes.RULE))
    plans = []
    for mode in modes.useful_modes(board, piece):
        plans.append(found := plan(mode))
        if not (found.stopped_by or found.refusal):
            return found
    return max(plans, key=_merit)


def _merit(plan: MovePlan) -> tuple[bool, float, bool]:
    """What makes one way of moving better than another when none gets there."""
    return plan.too_far or not plan.refusal, round(length_in(plan.path), 4), not plan.refusal


def length_in(path: Sequence[Pose]) -> float:
    return sum(math.dist(start.at, end.at) for start, end in pairwise(path))


def cost_in(board: Board, piece: Piece, mode: Mode, path: Sequence[Pose]) -> float:
    return _cost_in(modes.ground(board, piece, mode).scenery, path)


def walk(
    board: Board,
    move: Move,
    mode: Mode,
    allowance_in: float,
    passes: Callable[[Piece], bool],
    say: Callable[[float], str],
) -> MovePlan:
    """The plan of `move` as far as ground and obstacles decide it. `say` puts a length into words."""
    piece = board.pieces[move.piece]
    scenery, dry_land = modes.ground(board, piece, mode)
    ordered, shore = _up_to_land(_legs(piece.pose, move), dry_land)
    path, refusal = ordered, None
    ordered_in = _cost_in(scenery, ordered)
    too_far = ordered_in > allowance_in + TOLERANCE_IN
    if too_far:
        path = _affordable(scenery, ordered, allowance_in)
        reason = f"Too far: that path costs {say(ordered_in)}, and {piece.name} can move {say(allowance_in)}."
        refusal = Refusal(reason, "move", (Measure(tuple(pose.at for pose in ordered), say(ordered_in)),))

    path, stopped_by, bad_turn = _swept(course(board, piece, passes, mode), piece, path)
    path, occupant = ending_clear(board, piece, path)
    stopped_by = occupant or stopped_by or (None if too_far else shore)
    notes = []
    if move.facing is not None and bad_turn is None and move.facing % 360 != path[-1].facing:
        turned = Pose(*path[-1].at, move.facing % 360)
        fits = _is_right_angle(path[-1], turned)
        if fits or not (no_room := _no_room_to_turn(course(board, piece), piece, turned)):
            path = (*path, turned)
        elif stopped_by:
            notes.append("No room for the last turn")
        else:
            bad_turn = no_room

    used_in = ordered_in if path[: len(ordered)] == ordered else _cost_in(scenery, path)
    if (slow_in := used_in - length_in(path)) > TOLERANCE_IN:
        slow = f"{say(slow_in)} of slow ground at double cost"
        is_doubled = mode == "walk" and all(zone.effect.cost <= 2 for zone in board.zones)
        notes.append(slow if is_doubled else f"The ground costs it {say(slow_in)} more than the distance")
    return MovePlan(path, used_in, allowance_in, stopped_by, (), tuple(notes), bad_turn or refusal, too_far, mode)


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


def cut_short(board: Board, piece: Piece, plan: MovePlan, path: Path, stopped_by: str | None) -> MovePlan:
    """The plan for only that much of its path."""
    return replace(plan, path=path, used_in=cost_in(board, piece, plan.mode, path), stopped_by=stopped_by)


def along(start: Pose, end: Pose, fraction: float) -> Pose:
    """A pose on a leg, at the leg's facing."""
    return Pose(*between(start.at, end.at, fraction), end.facing)


def describe(piece: Piece, plan: MovePlan, say: Callable[[float], str], verb: str = "moved") -> str:
    """The log's line for a move."""
    moved_in = length_in(plan.path)
    if moved_in <= TOLERANCE_IN and plan.path[-1].facing != plan.path[0].facing:
        return f"{piece.name} turned to face {plan.path[-1].facing:.0f}°."
    where = " over slow ground" if plan.mode == "walk" else ""
    slow = f" (costing {say(plan.used_in)}{where})" if plan.used_in - moved_in > TOLERANCE_IN else ""
    how = "" if plan.mode == "walk" or verb == "moved" else f", {modes.GOING[plan.mode]}"
    verb = modes.PAST[plan.mode] if verb == "moved" else verb
    stopped = f", stopped by {plan.stopped_by}" if plan.stopped_by else ""
    return f"{piece.name} {verb} {say(moved_in)}{slow} of {say(plan.allowance_in)}{how}{stopped}."


def record_mode(play: Play, name: str, plan: MovePlan) -> None:
    if length_in(plan.path) > TOLERANCE_IN:
        play.lay(name, {modes.MOVED_BY: None if plan.mode == "walk" else plan.mode})


def _legs(start: Pose, move: Move) -> Path:
    path = [start]
    for x, y, *facing in move.path:
        path.append(Pose(x, y, facing[0] % 360 if facing else path[-1].facing))
    return tuple(path)


def _cost_in(scenery: Scenery, path: Sequence[Pose]) -> float:
    return sum(scenery.cost_in(start.at, end.at) for start, end in pairwise(path))


def _up_to_land(path: Path, dry_land: Sequence[SlowPatch]) -> tuple[Path, str | None]:
    """The path up to where its centre would first be on dry land, and what stops it there."""
    for leg, (start, end) in enumerate(pairwise(path) if dry_land else (), 1):
        patches = dry_land if math.dist(start.at, end.at) > TOLERANCE_IN else ()
        if dry := [first for patch in patches for first, _ in patch.stretches(start.at, end.at)]:
            return (*path[:leg], along(start, end, min(dry))), "dry land"
    return path, None


def _affordable(scenery: Scenery, path: Path, allowance_in: float) -> Path:
    for leg, (start, end) in enumerate(pairwise(path), 1):
        leg_in = scenery.cost_in(start.at, end.at)
        if leg_in > allowance_in:
            return (*path[:leg], along(start, end, scenery.affordable(start.at, end.at, allowance_in)))
        allowance_in -= leg_in
    return path


def _swept(way: Course, piece: Piece, path: Path) -> tuple[Path, str | None, Refusal | None]:
    for leg, (start, end) in enumerate(pairwise(path), 1):
        setting_out = Pose(*start.at, end.facing)
        if not _is_right_angle(start, end) and (no_room := _no_room_to_turn(way, piece, setting_out)):
            return path[:leg], None, no_room
        if stop := way.sweep(piece.square.placed(setting_out), end.at):
            return (*path[:leg], Pose(*stop.at, end.facing)), stop.by, None
    return path, None, None


def _is_right_angle(before: Pose, after: Pose) -> bool:
    """Such a turn, or none, leaves a square on the same ground."""
    return (after.facing - before.facing) % 90 == 0


def _no_room_to_turn(way: Course, piece: Piece, pose: Pose) -> Refusal | None:
    square = piece.square.placed(pose)
    if (blocker := way.blocker(square)) is None:
        return None
    reason = f"No room to turn: at {pose.facing:.0f}° {piece.name} would overlap {blocker}."
    return Refusal(reason, "turning", (Measure(square.corners, closed=True),))
