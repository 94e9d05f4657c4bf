"""A piece's move."""

import math
from collections.abc import Callable
from dataclasses import replace

from game.board.board import Board
from game.board.chits import Chit
from game.board.creature import Mode
from game.board.events import Measure, Moved
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import Mobility, MovePlan, Provocation
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN
from game.rules.common import modes, objectives, single_actions, trampling, zones
from game.rules.common.charging import RUN_UP
from game.rules.common.conditions import rooted_by
from game.rules.common.last_call import remembers_last
from game.rules.common.moves import (
    Path,
    describe,
    ending_clear,
    fastest,
    in_best_mode,
    length_in,
    record_mode,
    walk,
)
from game.rules.common.routines import ROUTINE, attacks_made
from game.rules.mass_battle import opportunity, parting_blows, position, run_up
from game.rules.mass_battle.chits import ACTED, COVERED, HURRIED, MOVED, WHEELED, WITHDREW
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.scale import STEP_IN, inches, move_in, reaches, turn_move_in


def mobility(board: Board, piece: Piece, mode: Mode | None = None) -> Mobility:
    passes, mode = _passes(board, piece), mode or fastest(board, piece)
    if piece.has(MOVED):
        return Mobility(0, 0, passes, mode=mode)
    single_in = move_in(piece, mode)
    if is_slow := single_actions.applies(piece):
        single_in = min(single_in, STEP_IN) if piece.has(ACTED) or piece.has(ROUTINE) else single_in
    if piece.kind == "unit":
        return Mobility(single_in, single_in, passes, mode=mode)
    left_in, turn_in = ground_left_in(piece, mode), turn_move_in(piece, mode)
    if attacks_made(piece) > 1:
        return Mobility(min(STEP_IN, single_in, left_in), 0, passes, turn_in, mode)
    whole_in = single_in if is_slow or piece.has(ACTED) or piece.has(ROUTINE) else 2 * single_in
    return Mobility(min(whole_in, left_in), min(single_in, left_in), passes, turn_in, mode)


def ground_left_in(character: Piece, mode: Mode | None = None) -> float:
    """How far it may still move in this turn."""
    return max(0, turn_move_in(character, mode) - character.number(COVERED))


@remembers_last
def plan_move(board: Board, order: Move) -> MovePlan:
    piece = board.pieces[order.piece]
    if piece.has(MOVED):
        return MovePlan((piece.pose,), 0, 0, refusal=Refusal(f"{piece.name} already moved in this activation.", "turn"))
    if condition := rooted_by(piece):
        return MovePlan(
            (piece.pose,), 0, 0, refusal=Refusal(f"{piece.name} is {condition}, and cannot move.", "conditions")
        )

    def planned(mode: Mode) -> MovePlan:
        able = mobility(board, piece, mode)
        return walk(board, order, mode, able.allowance_in, able.passes, inches)

    plan = in_best_mode(board, order, planned)
    refusal, notes = plan.refusal, plan.notes + _forfeits(piece, order, plan)
    if not piece.has(ROUTINE) and position.wheels(board, piece, plan.path):
        notes += ("Turning within reach: it strikes at side strength",)
    if piece.has(COVERED):
        left_in, most = ground_left_in(piece, plan.mode), inches(turn_move_in(piece, plan.mode))
        notes += (f"{inches(max(0, left_in - plan.used_in))} of its {most} for this turn will be left",)
        if refusal and plan.too_far and refusal.rule == "move" and plan.allowance_in == left_in:
            reason = f"{refusal.reason} It covers at most {most} in a turn, as a unit of its speed does."
            refusal = Refusal(reason, "ground in a turn", refusal.measures)
    if order.withdraw and piece.has(ROUTINE):
        refusal = Refusal(f"{piece.name} attacked in this activation, and so cannot withdraw.", "withdraw")
    provocations = _provocations(board, piece, plan, order.withdraw)
    notes += tuple(parting_blows.warning(board, piece, each) for each in provocations if each.whole_routine)
    notes += objectives.move_notes(board, piece, plan.path[-1].at)
    earned, openings = _attacks_allowed(board, piece, order, plan)
    plan = replace(plan, provocations=provocations, notes=notes + openings, refusal=refusal, earned=earned)
    return zones.previewed(board, piece, plan, GAME)


def _attacks_allowed(
    board: Board, piece: Piece, order: Move, plan: MovePlan
) -> tuple[tuple[tuple[str, Chit], ...], tuple[str, ...]]:
    """The chits by which the move allows a charge or a trample, and a note on each."""
    if order.withdraw or piece.has(ACTED) or piece.has(ROUTINE) or piece.state == "broken" or _hurries(piece, plan):
        return (), ()
    if under := trampling.overrun(board, piece, plan.path, plan.mode):
        return ((trampling.OVERRAN, under),), trampling.move_notes(piece, under, plan.mode)
    if not run_up.closes(board, piece, plan):
        return (), ()
    if run_up.is_long_enough(board, piece, plan):
        return ((RUN_UP, True),), ("It may then charge",)
    return (), (f"No charge: the last {inches(run_up.run_up_in(piece))} must be straight, over open ground",)


def move(play: Play, order: Move) -> Steps[None]:
    piece = play[order.piece]
    plan = plan_move(play.board, order)
    if plan.refusal:
        raise plan.refusal
    play.lay(
        piece.name,
        {
            MOVED: length_in(plan.path),
            WITHDREW: order.withdraw or None,
            WHEELED: position.wheels(play.board, piece, plan.path) or None,
            HURRIED: _hurries(piece, plan) or None,
            # A routine is one act, so a move ends it.
            ACTED: piece.has(ACTED) or piece.has(ROUTINE) or None,
        },
    )
    if piece.kind == "character" and plan.used_in:
        play.lay(piece.name, {COVERED: piece.number(COVERED) + plan.used_in})
    yield from march(play, plan, piece, "withdrew" if order.withdraw else "moved")
    objectives.after_move(play, piece.name)
    if plan.earned and play[piece.name].pose == plan.path[-1]:
        play.lay(piece.name, dict(plan.earned))


def _provocations(board: Board, piece: Piece, plan: MovePlan, withdraw: bool) -> tuple[Provocation, ...]:
    """In the order of the path. At one point they are in file order, with the parting blows last."""
    path = plan.path
    parting = parting_blows.provoked_by_move(board, piece, path)
    if plan.mode in modes.OVER_OR_UNDER:
        why = "taking off" if plan.mode == "fly" else "digging in"
        leaves = length_in(path) > STEP_IN + TOLERANCE_IN and not withdraw
        found = [
            Provocation(name, piece.pose, 1, why) for name in opportunity.provoked_in_place(board, piece) if leaves
        ]
        found += [replace(each, pose=piece.pose, leg=1) for each in parting if reaches(board.pieces[each.by], piece)]
    else:
        found = [*opportunity.provoked_by_move(board, piece, path, withdraw), *parting]

    def rank(each: Provocation) -> tuple[int, float, bool, int]:
        along_in = round(math.dist(path[each.leg - 1].at, each.pose.at), 5)
        return each.leg, along_in, each.whole_routine, board.pieces.file_order[each.by]

    return tuple(sorted(found, key=rank) if len(found) > 1 else found)


def _passes(board: Board, piece: Piece) -> Callable[[Piece], bool]:
    if piece.kind == "character" and trampling.tramples(piece) and not (piece.has(ACTED) or piece.has(ROUTINE)):
        return lambda other: not board.are_enemies(piece, other) or trampling.can_overrun(board, piece, other)
    return lambda other: "character" in (piece.kind, other.kind) and not board.are_enemies(piece, other)


def _hurries(piece: Piece, plan: MovePlan) -> bool:
    return plan.used_in > move_in(piece, plan.mode) + TOLERANCE_IN


def _forfeits(piece: Piece, order: Move, plan: MovePlan) -> tuple[str, ...]:
    if piece.has(ROUTINE) or piece.has(ACTED):
        return ()
    if _hurries(piece, plan):
        return ("A double move: no action",)
    if order.withdraw:
        return ("Withdrawing: no attack",)
    several = any(len(routine) > 1 for routine in piece.creature.routines)
    if piece.kind == "character" and several and length_in(plan.path) > STEP_IN + TOLERANCE_IN:
        return ("More than a step: one attack only",)
    return ()


def march(play: Play, plan: MovePlan, piece: Piece, verb: str) -> Steps[None]:
    yield from zones.march(play, piece, plan, GAME, lambda cut: _follow(play, cut, piece, verb))


def _follow(play: Play, plan: MovePlan, piece: Piece, verb: str) -> Steps[None]:
    """Follows the plan, halting for each attack that it draws."""
    name, path, leg = piece.name, plan.path, 1
    for each in plan.provocations:
        stretch = (play[name].pose, *path[leg : each.leg], each.pose)
        text, rule = opportunity.draws(name, each.by, each.why), "opportunity"
        if each.whole_routine:
            text, rule = f"{name} drew parting blows from {each.by} by {each.why}.", parting_blows.RULE
        spot = Measure(piece.square.placed(each.pose).corners, each.why, closed=True)
        play.record(Moved(name, stretch, text=text, rule=rule, measures=(spot,)))
        leg = each.leg
        if each.whole_routine:
            yield from parting_blows.offer(play, each.by, piece)
        else:
            yield from opportunity.offer(play, each.by, name, each.why)
        if not play[name].fighting:
            return
        if play[name].state == "broken" != piece.state or rooted_by(play[name]) or not play[name].hp:
            _halt(play, piece, (*path[:leg], each.pose))
            return
    text = describe(piece, plan, inches, verb)
    rule = {"retreated": "broken", "withdrew": "withdraw"}.get(verb, "move" if plan.mode == "walk" else modes.RULE)
    record_mode(play, name, plan)
    whole = Measure(tuple(pose.at for pose in path), inches(plan.used_in))
    play.record(Moved(name, (play[name].pose, *path[leg:]), text=text, rule=rule, measures=(whole,)))


def _halt(play: Play, piece: Piece, so_far: Path) -> None:
    """Stops a mover that has just been broken, felled or seized, short of any friend that it was passing through."""
    clear, _ = ending_clear(play.board, piece, so_far)
    text = f"{piece.name} stopped there, after {inches(length_in(clear))}."
    play.record(Moved(piece.name, (so_far[-1], clear[-1]), text=text, rule="opportunity"))
