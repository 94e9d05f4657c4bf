"""Moves on a count that enemies share: plotted first, then all made at once, each by the same fraction of its path."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.play import Play, Steps
from game.geometry.convex import crossing, footprint
from game.geometry.passing import stretch_within
from game.geometry.shapes import TOLERANCE_IN, Point, Pose, Square, overlaps
from game.geometry.sweep import Course
from game.rules.action_scene.chits import PLOT, PLOTTED_MODE
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import at_arms_length, engages
from game.rules.action_scene.figures.stats import ENGAGED_IN, able
from game.rules.action_scene.movement import opportunity, running, single_moves
from game.rules.common import zones
from game.rules.common.modes import OVER_OR_UNDER, standing_room
from game.rules.common.moves import cut_short
from game.rules.common.sight import wall_between
from game.rules.common.tracks import Track

_SAME_MOMENT = 1e-9
_BACK_OFF_IN = 0.01
# The time is cut at least this finely, so that two who part and meet again, or round a wall's end, are caught.
_SLICES = 20


@dataclass(slots=True)
class _Mover:
    piece: Piece
    track: Track
    until: float = 1.0
    """The fraction of its path at which it stops."""
    stopped_by: str | None = None
    backed_in: float = 0.0

    def at(self, time: float) -> Piece:
        return self.piece.moved_to(self.track.at(min(time, self.until) * self.track.length_in))

    def leg(self, start: float, end: float) -> tuple[Piece, Point]:
        """As it sets out at one time, already turned, and how far east and south it gets by another."""
        here, there = self.at(start).pose, self.at(end).pose
        facing = self.at((start + end) / 2).pose.facing
        return self.piece.moved_to(Pose(*here.at, facing)), (there.x - here.x, there.y - here.y)

    @property
    def reached_in(self) -> float:
        return self.until * self.track.length_in - self.backed_in

    def final(self, short_in: float = 0) -> Square:
        return self.piece.square.placed(self.track.at(self.reached_in - short_in))


_Meeting = tuple[float, _Mover, _Mover]
"""When, who must stop, and for whom."""


def advance(play: Play) -> Steps[None]:
    """Makes all the plotted moves. Blows and shots at the movers come first, and only a trap or a zone stops one."""
    board = play.board
    plans = {piece.name: _plotted(board, piece) for piece in board.on_table() if piece.has(PLOT)}
    for piece in board.pieces.values():
        play.lay(piece.name, {PLOT: None, PLOTTED_MODE: None})
    verbs = {name: single_moves.move_verb(board, board.pieces[name], plan) for name, plan in plans.items()}
    runners = [name for name, verb in verbs.items() if verb == "ran"]
    for name in runners:
        running.start_running(play, name)
    for name in runners:
        yield from running.offer_strikes(play, name)

    movers = _together(board, plans, {})
    halts: dict[str, tuple[float, str]] = {}
    for name in (name for name, plan in plans.items() if plan.mode != "burrow"):
        track = Track(movers[name].track.up_to(movers[name].reached_in))
        if (halted_in := (yield from opportunity.offer_shots(play, name, track, lambda _: None))) is not None:
            halts[name] = halted_in, "the trap"
    entered: dict[str, list[zones.Entered]] = {}
    for name, plan in plans.items() if board.zones else ():
        path = movers[name].track.up_to(min(movers[name].reached_in, halts[name][0] if name in halts else math.inf))
        entered[name] = yield from zones.roll_entries(play, board.pieces[name], replace(plan, path=path), GAME)
        if entered[name] and entered[name][-1].halts:
            halts[name] = entered[name][-1].along_in, entered[name][-1].cause
    if halts:
        movers = _together(board, plans, halts)

    for name, plan in plans.items():
        mover = movers[name]
        if len(plan.path) > 1:
            path = mover.track.up_to(mover.reached_in)
            made = cut_short(board, mover.piece, plan, path, mover.stopped_by or plan.stopped_by)
            single_moves.arrive(play, mover.piece, made, verbs[name], path if len(path) > 1 else path * 2)
    for name, each in entered.items():
        yield from zones.suffer_entries(play, name, each, movers[name].reached_in, GAME)


def _plotted(board: Board, piece: Piece) -> MovePlan:
    """The plot is walked again, since the game master may have changed the table."""
    poses, mode = piece.chits[PLOT], piece.chits.get(PLOTTED_MODE, "walk")
    if poses and poses[0] == piece.pose and able(piece) and mode in piece.creature.speeds_ft:
        return single_moves.plan_way(board, Move(piece.name, tuple(poses[1:])), mode)
    return MovePlan((piece.pose,), 0, 0)


def _together(board: Board, plans: dict[str, MovePlan], halts: dict[str, tuple[float, str]]) -> dict[str, _Mover]:
    """Where each mover stops. They are taken by name, so that not even the rounding depends on the file."""
    movers = {name: _Mover(board.pieces[name], Track(plans[name].path)) for name in sorted(plans)}
    for name, (halted_in, cause) in halts.items():
        movers[name].until, movers[name].stopped_by = halted_in / movers[name].track.length_in, cause
    neighbours = _neighbours(list(movers.values()))
    pairs = [
        (a, b) for a, b in neighbours if engages(a.piece) and engages(b.piece) and board.are_enemies(a.piece, b.piece)
    ]
    aloft = {name for name, plan in plans.items() if plan.mode in OVER_OR_UNDER and len(plan.path) > 1}
    _stop_on_meeting(board, [(a, b) for a, b in pairs if aloft.isdisjoint((a.piece.name, b.piece.name))])
    _make_room(board, movers, neighbours)
    return movers


def _stop_on_meeting(board: Board, pairs: list[tuple[_Mover, _Mover]]) -> None:
    """Takes the pairs' meetings in order of time. When a mover stops, only its own pairs are worked out again."""
    pairs_of: dict[str, list[int]] = defaultdict(list)
    for number, pair in enumerate(pairs):
        for mover in pair:
            pairs_of[mover.piece.name].append(number)
    meetings: dict[int, list[_Meeting]] = {}
    coming: list[tuple[float, int]] = []
    now, outdated = 0.0, set(range(len(pairs)))
    while outdated or coming:
        for number in outdated:
            meetings[number] = _next_meetings(board, *pairs[number], now)
            for time, _, _ in meetings[number]:
                heapq.heappush(coming, (time, number))
        due: dict[int, float] = {}
        while coming and not (due and coming[0][0] > now + _SAME_MOMENT):
            time, number = heapq.heappop(coming)
            if any(time == each for each, _, _ in meetings[number]):
                now, due[number] = now if due else time, time
        outdated = set(due)
        for time, mover, other in (meeting for number in sorted(due) for meeting in meetings[number]):
            if time <= now + _SAME_MOMENT and mover.until > now:
                mover.until, mover.stopped_by = now, other.piece.name
                outdated.update(pairs_of[mover.piece.name])


def _next_meetings(board: Board, one: _Mover, other: _Mover, now: float) -> list[_Meeting]:
    """Those of the first slice of time from `now` that has any. Both go straight throughout a slice."""
    times = {step / _SLICES for step in range(_SLICES + 1)} | {one.until, other.until}
    times |= {mark_in / track.length_in for track in (one.track, other.track) for mark_in in track.marks_in if mark_in}
    for start, end in pairwise([now, *sorted(time for time in times if time > now)]):
        if found := list(_meetings(board, one, other, start, end)):
            return found
    return []


def _neighbours(movers: list[_Mover]) -> list[tuple[_Mover, _Mover]]:
    """The pairs whose paths come near enough for them to meet."""
    if not movers:
        return []
    grounds = []
    for mover in movers:
        xs, ys = zip(*(pose.at for pose in mover.track.path), strict=True)
        margin_in = mover.piece.square.radius_in + ENGAGED_IN / 2 + TOLERANCE_IN
        grounds.append(shapely.box(min(xs) - margin_in, min(ys) - margin_in, max(xs) + margin_in, max(ys) + margin_in))
    found = sorted(shapely.STRtree(grounds).query(grounds).T.tolist())
    return [(movers[one], movers[other]) for one, other in found if one < other]


def _meetings(board: Board, one: _Mover, other: _Mover, start: float, end: float) -> Iterator[_Meeting]:
    """When in this slice of time either must stop, and for whom: both on becoming engaged, or one on bumping."""
    going = [(a, b) for a, b in ((one, other), (other, one)) if a.until > start and a.track.length_in]
    apart_in = math.dist(one.at(start).at, other.at(start).at) if going else math.inf
    span_in = (end - start) * (one.track.length_in + other.track.length_in)
    if apart_in > span_in + one.piece.counter_in + other.piece.counter_in + ENGAGED_IN:
        return
    (first, first_run), (second, second_run) = one.leg(start, end), other.leg(start, end)
    # Seen from the second, only the first moves.
    to = (first.at[0] + first_run[0] - second_run[0], first.at[1] + first_run[1] - second_run[1])
    if (near := stretch_within(first.square, to, second.square, ENGAGED_IN)) is None:
        return
    time = start + (end - start) * near[0]
    if not at_arms_length(board, one.at(start), other.at(start)):
        if time < 1 and not wall_between(board, one.at(time), other.at(time)):
            yield from ((time, a, b) for a, b in going)
            return
        if end < 1 and at_arms_length(board, one.at(end), other.at(end)):
            yield from ((end, a, b) for a, b in going if a.until > end)
    if bump := crossing(footprint(second.square).grown(first.square), first.at, to):
        east, south = second.at[0] - first.at[0], second.at[1] - first.at[1]
        closing = {
            id(one): first_run[0] * east + first_run[1] * south,
            id(other): -second_run[0] * east - second_run[1] * south,
        }
        pushing = [(a, b) for a, b in going if closing[id(a)] > TOLERANCE_IN]
        time = start + (end - start) * max(bump[0], 0)
        yield from ((time, a, b) for a, b in pushing or going if a.until > time)


def _make_room(board: Board, movers: dict[str, _Mover], neighbours: list[tuple[_Mover, _Mover]]) -> None:
    """No move ends on another figure, so movers back along their paths until none does."""
    near: dict[str, list[str]] = {name: [] for name in movers}
    for one, other in neighbours:
        near[one.piece.name].append(other.piece.name)
        near[other.piece.name].append(one.piece.name)
    finals = {name: mover.final() for name, mover in movers.items()}
    unsettled = list(movers)
    while unsettled:
        backing: dict[str, str] = {}
        for name in unsettled:
            square = finals[name]
            room = standing_room(board, movers[name].piece.creature)
            if blocker := Course(room, board.pieces.index, lambda other: other not in movers).blocker(square):
                backing[name] = blocker
            close = (
                each
                for each in near[name]
                if math.dist(square.at, finals[each].at) < square.counter_in + finals[each].counter_in
            )
            for neighbour in (each for each in close if overlaps(square, finals[each])):
                backing |= _giving_way(movers[name], movers[neighbour])
        unsettled = sorted(name for name in backing if movers[name].reached_in >= 0)
        for name in unsettled:
            movers[name].backed_in += _BACK_OFF_IN
            movers[name].stopped_by = backing[name]
            finals[name] = movers[name].final()


def _giving_way(one: _Mover, other: _Mover) -> dict[str, str]:
    """Who backs, and from whom: the later to arrive, else the one from farther off, else the one behind, else both."""

    def claim(mover: _Mover, rival: _Mover) -> tuple[bool, float, float, bool]:
        here, there = mover.final(), rival.final().at
        parts = math.dist(mover.final(_BACK_OFF_IN).at, there) > math.dist(here.at, there)
        return here != mover.piece.square, mover.until, round(mover.track.length_in, 4), parts

    claims = [(claim(a, b), a.piece.name, b.piece.name) for a, b in ((one, other), (other, one))]
    return {name: rival for each, name, rival in claims if each == max(claims)[0]}
