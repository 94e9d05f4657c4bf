"""One figure's move: how far it gets, and what it draws on the way."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from game.board.board import Board
from game.board.creature import Mode
from game.board.events import Measure, Moved, Noted
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.engine.orders import Move
from game.engine.plans import Mobility, MovePlan, Provocation
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.passing import closest, stretch_within
from game.geometry.shapes import TOLERANCE_IN, Pose, gap
from game.rules.action_scene.chits import ACTION, MOVE, PLOT, PLOTTED_MODE, SPENT_ON_MOVING
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import at_arms_length, engages, foes_of, passes
from game.rules.action_scene.figures.stats import ENGAGED_IN, able, feet, speed_in
from game.rules.action_scene.movement import opportunity, running
from game.rules.action_scene.optional import active_hooks
from game.rules.common import modes, objectives, single_actions, trampling, zones
from game.rules.common.last_call import remembers_last
from game.rules.common.moves import (
    Path,
    along,
    cost_in,
    course,
    cut_short,
    describe,
    ending_clear,
    fastest,
    in_best_mode,
    length_in,
    record_mode,
    walk,
)
from game.rules.common.sight import gap_measure, wall_between
from game.rules.common.tracks import Track

# Where a wall parts two figures that are near enough, this many points are tried for where it ends.
_TRIES_ALONG_A_WALL = 24


def mobility(board: Board, piece: Piece, mode: Mode | None = None) -> Mobility:
    mode = mode or fastest(board, piece)
    whole_in = speed_in(piece, mode)
    return Mobility(whole_in, whole_in / 2 if foes_of(board, piece) else whole_in, passes(board, piece), mode=mode)


@remembers_last
def plan_move(board: Board, order: Move) -> MovePlan:
    piece = board.pieces[order.piece]
    engaged = bool(foes_of(board, piece))
    plan = in_best_mode(board, order, partial(plan_way, board, order))
    safe = feet(speed_in(piece, plan.mode) / 2)
    track, notes = Track(plan.path), list(plan.notes)
    shots = () if plan.mode == "burrow" else opportunity.provoked(board, piece, track)
    provocations = sorted(shots, key=lambda each: each.leg)
    if engaged and runs(piece, plan):
        notes.append(f"Running, as that is over {safe}: no attack in this round")
        strikers = running.strikers(board, piece)
        provocations[:0] = [Provocation(foe.name, piece.pose, 1, "running") for foe, _ in strikers]
    elif engaged and track.length_in > TOLERANCE_IN:
        notes.append(f"Withdrawing: safe up to {safe}")
    if piece.state == "shaken":
        notes.append("Shaken: it may not come nearer to the nearest enemy in sight, nor engage a new one")
    if piece.has(PLOT):
        notes.append("A tie: all move together, and stop where enemies meet")
    for hooks in active_hooks(board.field):
        notes += hooks.move_notes(board, piece, track.straight_in)
    under = () if engaged and runs(piece, plan) else _overrun(board, piece, plan)
    notes += trampling.move_notes(piece, under, plan.mode)
    earned = ((trampling.OVERRAN, under),) if under else ()
    notes += objectives.move_notes(board, piece, plan.path[-1].at)
    plan = replace(plan, provocations=tuple(provocations), notes=tuple(notes), earned=earned)
    return zones.previewed(board, piece, plan, GAME)


def plan_way(board: Board, order: Move, mode: Mode) -> MovePlan:
    """The plan without the attacks that it draws. Those who move in the same tie are not yet in the way."""
    piece, ground = board.pieces[order.piece], board
    if piece.has(PLOT):
        stay = (other for other in board.pieces.values() if other is piece or not other.has(PLOT))
        ground = replace(board, pieces=Pieces(stay))
    allowance_in = speed_in(piece, mode) / 2 if order.withdraw else speed_in(piece, mode)
    plan = walk(ground, order, mode, allowance_in, passes(board, piece), feet)
    met = None if mode in modes.OVER_OR_UNDER else _first_engagement(ground, piece, plan.path)
    if met and (over := _over_the_smaller(ground, order, mode, allowance_in)):
        plan, met = over
    if met and length_in(met[0]) < length_in(plan.path) - TOLERANCE_IN:
        path, occupant = ending_clear(ground, piece, met[0])
        if order.facing is not None and order.facing % 360 != path[-1].facing:
            # Turning a corner away would open the gap, and undo the engagement that stopped it.
            turned = piece.moved_to(Pose(*path[-1].at, order.facing % 360))
            if at_arms_length(board, turned, board.pieces[met[1]]) and not course(ground, piece).blocker(turned.square):
                path = (*path, turned.pose)
        refusal = plan.refusal if plan.too_far else None
        used_in = cost_in(board, piece, mode, path)
        plan = MovePlan(path, used_in, allowance_in, occupant or met[1], (), (), refusal, plan.too_far, mode)
    if piece.state == "shaken" and (refusal := _advance(board, piece, plan.path) or _engages(board, piece, plan.path)):
        return replace(plan, refusal=refusal)
    return plan


def _over_the_smaller(
    board: Board, order: Move, mode: Mode, allowance_in: float
) -> tuple[MovePlan, tuple[Path, str] | None] | None:
    """The plan and the first engagement of a move that tramples, which those that it can trample do not stop."""
    piece = board.pieces[order.piece]
    if not trampling.tramples(piece):
        return None
    larger = (other for other in board.pieces.values() if not trampling.can_overrun(board, piece, other))
    clear = replace(board, pieces=Pieces(larger))
    plan = walk(
        board,
        order,
        mode,
        allowance_in,
        lambda other: other.name not in clear.pieces or passes(board, piece)(other),
        feet,
    )
    met = _first_engagement(clear, piece, plan.path)
    made = replace(plan, path=ending_clear(board, piece, met[0])[0]) if met else plan
    return (plan, met) if _overrun(board, piece, made) else None


def _overrun(board: Board, piece: Piece, plan: MovePlan) -> tuple[str, ...]:
    ready = piece.word(ACTION) == "attack" and piece.state == "steady"
    return trampling.overrun(board, piece, plan.path, plan.mode) if ready else ()


def runs(piece: Piece, plan: MovePlan) -> bool:
    """Whether a move of that length is running, for a figure that set out engaged."""
    return plan.used_in > speed_in(piece, plan.mode) / 2 + TOLERANCE_IN


def move(play: Play, order: Move) -> Steps[None]:
    piece, name = play[order.piece], order.piece
    plan = plan_move(play.board, order)
    if plan.refusal:
        raise plan.refusal
    play.lay(name, {MOVE: None})
    if piece.has(PLOT):
        play.lay(name, {PLOT: plan.path, PLOTTED_MODE: None if plan.mode == "walk" else plan.mode})
        play.record(Noted(name, text=f"{name} plotted a move.", rule="ties"))
        return
    verb = move_verb(play.board, piece, plan)
    if verb == "ran":
        running.start_running(play, name)
        yield from running.offer_strikes(play, name)
        if not able(play[name]) or not speed_in(play[name]):
            return
    yield from zones.march(play, piece, plan, GAME, lambda cut: _march(play, piece, cut, verb))
    objectives.after_move(play, name)


def move_verb(board: Board, piece: Piece, plan: MovePlan) -> str:
    if plan.used_in <= TOLERANCE_IN or not foes_of(board, piece):
        return "moved"
    return "ran" if runs(piece, plan) else "withdrew"


def arrive(play: Play, piece: Piece, plan: MovePlan, verb: str, last_part: Path | None = None) -> None:
    """Logs the whole move. `last_part` is what the figure has yet to cover, if it is already on its way."""
    whole = Measure(tuple(pose.at for pose in plan.path), feet(plan.used_in))
    if verb == "withdrew" and foes_of(play.board, piece.moved_to(plan.path[-1])):
        verb = "moved"
    rule = "running" if verb != "moved" else "move" if plan.mode == "walk" else modes.RULE
    record_mode(play, piece.name, plan)
    if under := _overrun(play.board, play[piece.name], plan):
        play.lay(piece.name, {trampling.OVERRAN: under})
    if single_actions.applies(piece) and plan.used_in > ENGAGED_IN + TOLERANCE_IN:
        play.lay(piece.name, {SPENT_ON_MOVING: True})
    text = describe(piece, plan, feet, verb)
    play.record(Moved(piece.name, last_part or plan.path, text=text, rule=rule, measures=(whole,)))
    for hooks in active_hooks(play.board.field):
        hooks.after_move(play, piece.name, Track(plan.path).straight_in)


def _march(play: Play, piece: Piece, plan: MovePlan, verb: str) -> Steps[None]:
    track, reached_in = Track(plan.path), 0.0

    def advance(distance_in: float) -> None:
        nonlocal reached_in
        where = f"after {feet(distance_in)}" if distance_in else "on setting out"
        text = f"{piece.name} came under fire {where}."
        play.record(Moved(piece.name, track.between(reached_in, distance_in), text=text, rule="opportunity"))
        reached_in = distance_in

    halted_in = None
    if plan.mode != "burrow":
        halted_in = yield from opportunity.offer_shots(play, piece.name, track, advance)
    if halted_in is None:
        arrive(play, piece, plan, verb, track.between(reached_in, track.length_in) if reached_in else None)
    elif play[piece.name].on_table:
        path, _ = ending_clear(play.board, piece, track.up_to(halted_in))
        halted = cut_short(play.board, piece, plan, path, "the shot")
        arrive(play, piece, halted, verb, (play[piece.name].pose, path[-1]))


def _first_engagement(board: Board, piece: Piece, path: Path) -> tuple[Path, str] | None:
    """The path up to where the mover first becomes engaged with anyone, and with whom."""
    for leg, (start, end) in enumerate(pairwise(path), 1):
        meetings = [
            (fraction, other.name)
            for other in board.near(piece.moved_to(start), ENGAGED_IN, end.at)
            if engages(other) and board.are_enemies(piece, other)
            if not at_arms_length(board, piece.moved_to(start), other)
            for fraction in _meeting(board, piece, start, end, other)
        ]
        if meetings:
            fraction, name = min(meetings)
            return (*path[:leg], along(start, end, fraction)), name
    return None


def _meeting(board: Board, piece: Piece, start: Pose, end: Pose, enemy: Piece) -> Iterator[float]:
    """The fraction of the leg at which the two become engaged, if they do."""
    if near := stretch_within(piece.square.placed(along(start, end, 0)), end.at, enemy.square, ENGAGED_IN):
        for step in range(_TRIES_ALONG_A_WALL + 1):
            fraction = near[0] + (near[1] - near[0]) * step / _TRIES_ALONG_A_WALL
            if not wall_between(board, piece.moved_to(along(start, end, fraction)), enemy):
                yield fraction
                return


def _engages(board: Board, piece: Piece, path: Path) -> Refusal | None:
    """Why a shaken figure may not take a path that engages it with an enemy, seen or not, that it is now free of."""
    met = _first_engagement(board, piece, path)
    names = [met[1]] if met else []
    names += [foe.name for foe in foes_of(board, piece.moved_to(path[-1]))]
    for enemy in (board.pieces[name] for name in names):
        if not at_arms_length(board, piece, enemy):
            reason = f"{piece.name} is shaken, and cannot move to engage {enemy.name}."
            return Refusal(reason, "shaken", (gap_measure(piece, enemy, feet(gap(piece.square, enemy.square))),))
    return None


def _advance(board: Board, piece: Piece, path: Path) -> Refusal | None:
    """Why a shaken figure may not take the path. Another enemy may become the nearest, so it is held against each."""
    known = (enemy for enemy in board.enemies_of(piece) if not enemy.hidden)
    seen = [enemy for enemy in known if not board.geometry.hiding(piece.square, enemy.square)]
    gaps_in = {enemy.name: gap(piece.square, enemy.square) for enemy in seen}
    least_in = min(gaps_in.values(), default=0)
    for enemy in (each for each in seen if gaps_in[each.name] <= least_in + length_in(path) + TOLERANCE_IN):
        for start, end in pairwise(path):
            # Measured at the facing that it set out with, so that turning its back is no advance.
            if closest(piece.square.moved(start.at), end.at, enemy.square)[1] < least_in - TOLERANCE_IN:
                reason = f"{piece.name} is shaken, and cannot come nearer than {feet(least_in)} to {enemy.name}."
                return Refusal(reason, "shaken", (gap_measure(piece, enemy, feet(gaps_in[enemy.name])),))
    return None
