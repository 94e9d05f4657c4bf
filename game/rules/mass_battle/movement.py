"""A piece's move, and a broken unit's retreat."""

import math
from collections.abc import Callable
from dataclasses import replace

from game.board.battlefield import Edge
from game.board.board import Board
from game.board.events import Measure, Moved, Noted
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import Mobility, MovePlan, Provocation
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.paths import TOWARD, way_off
from game.geometry.shapes import TOLERANCE_IN, heading
from game.rules.common.moves import Path, course, describe, ending_clear, length_in, walk
from game.rules.common.routines import ROUTINE, attacks_made
from game.rules.mass_battle import opportunity, parting_blows
from game.rules.mass_battle.chits import ACTED, COVERED, HURRIED, MOVED, WITHDREW
from game.rules.mass_battle.morale import change_state
from game.rules.mass_battle.scale import STEP_IN, inches, move_in, turn_move_in


def mobility(board: Board, piece: Piece) -> Mobility:
    passes = _passes(board, piece)
    if piece.has(MOVED):
        return Mobility(0, 0, passes)
    single_in = move_in(piece)
    if piece.kind == "unit":
        return Mobility(single_in, single_in, passes)
    left_in = ground_left_in(piece)
    if attacks_made(piece) > 1:
        return Mobility(min(STEP_IN, single_in, left_in), 0, passes, turn_move_in(piece))
    whole_in = single_in if piece.has(ACTED) or piece.has(ROUTINE) else 2 * single_in
    return Mobility(min(whole_in, left_in), min(single_in, left_in), passes, turn_move_in(piece))


def ground_left_in(character: Piece) -> float:
    """How far it may still move in this turn."""
    return max(0, turn_move_in(character) - character.number(COVERED))


def plan_move(board: Board, order: Move) -> MovePlan:
    piece = board.pieces[order.piece]
    if piece.has(MOVED):
        return MovePlan((piece.pose,), 0, 0, refusal=Refusal(f"{piece.name} already moved in this activation.", "turn"))
    able = mobility(board, piece)
    plan = walk(board, order, able.allowance_in, able.passes, inches)
    refusal, notes = plan.refusal, plan.notes + _forfeits(piece, order, plan)
    if piece.has(COVERED):
        left_in, most = ground_left_in(piece), inches(turn_move_in(piece))
        notes += (f"{inches(max(0, left_in - plan.used_in))} of its {most} for this turn will be left",)
        if refusal and plan.too_far and refusal.rule == "move" and able.allowance_in == left_in:
            reason = f"{refusal.reason} It covers at most {most} in a turn, as a unit of its speed does."
            refusal = Refusal(reason, "ground in a turn", refusal.measures)
    if order.withdraw and piece.has(ROUTINE):
        refusal = Refusal(f"{piece.name} attacked in this activation, and so cannot withdraw.", "withdraw")
    provocations = _provocations(board, piece, plan.path, order.withdraw)
    notes += tuple(parting_blows.warning(board, piece, each) for each in provocations if each.whole_routine)
    return replace(plan, provocations=provocations, notes=notes, refusal=refusal)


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
            HURRIED: _hurries(piece, plan) or None,
            # A routine is one act, so a move ends it.
            ACTED: piece.has(ACTED) or piece.has(ROUTINE) or None,
        },
    )
    if piece.kind == "character" and plan.used_in:
        play.lay(piece.name, {COVERED: piece.number(COVERED) + plan.used_in})
    yield from _march(play, plan, piece, "withdrew" if order.withdraw else "moved")


def retreat(play: Play, name: str) -> Steps[None]:
    """A full move by the shortest way home."""
    piece = play[name]
    home = play.board.field.side(piece.side).home
    if not _at_edge(play.board, piece, home):
        plan = _way_home(play.board, piece, home)
        if plan is None:
            play.record(Noted(name, text=f"{name} found no way to retreat, and stayed.", rule="broken"))
            return
        yield from _march(play, plan, piece, "retreated")
    if play[name].on_table and _at_edge(play.board, play[name], home):
        change_state(play, name, "fled")


def _provocations(board: Board, piece: Piece, path: Path, withdraw: bool) -> tuple[Provocation, ...]:
    """In the order of the path. At one point they are in file order, with the parting blows last."""
    found = [
        *opportunity.provoked_by_move(board, piece, path, withdraw),
        *parting_blows.provoked_by_move(board, piece, path),
    ]
    if len(found) > 1:
        strikers = {each.by for each in found}
        file_order = {name: place for place, name in enumerate(filter(strikers.__contains__, board.pieces))}

        def rank(each: Provocation) -> tuple[int, float, bool, int]:
            along_in = round(math.dist(path[each.leg - 1].at, each.pose.at), 5)
            return each.leg, along_in, each.whole_routine, file_order[each.by]

        found.sort(key=rank)
    return tuple(found)


def _passes(board: Board, piece: Piece) -> Callable[[Piece], bool]:
    return lambda other: "character" in (piece.kind, other.kind) and not board.are_enemies(piece, other)


def _hurries(piece: Piece, plan: MovePlan) -> bool:
    return plan.used_in > move_in(piece) + TOLERANCE_IN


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


def _march(play: Play, plan: MovePlan, piece: Piece, verb: str) -> Steps[None]:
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
        if not play[name].on_table:
            return
        if play[name].state == "broken" != piece.state:
            _halt(play, piece, (*path[:leg], each.pose))
            return
    text = describe(piece, plan, inches, verb)
    rule = {"retreated": "broken", "withdrew": "withdraw"}.get(verb, "move")
    whole = Measure(tuple(pose.at for pose in path), inches(plan.used_in))
    play.record(Moved(name, (play[name].pose, *path[leg:]), text=text, rule=rule, measures=(whole,)))


def _halt(play: Play, piece: Piece, so_far: Path) -> None:
    """Stops a mover that has just broken, short of any friend that it was passing through."""
    clear, _ = ending_clear(play.board, piece, so_far)
    text = f"{piece.name} stopped there, after {inches(length_in(clear))}."
    play.record(Moved(piece.name, (so_far[-1], clear[-1]), text=text, rule="opportunity"))


def _at_edge(board: Board, piece: Piece, edge: Edge) -> bool:
    left, top, right, bottom = piece.square.polygon.bounds
    width_in, height_in = board.field.size
    return {"north": top, "south": height_in - bottom, "west": left, "east": width_in - right}[
        edge
    ] <= 10 * TOLERANCE_IN


def _way_home(board: Board, piece: Piece, home: Edge) -> MovePlan | None:
    """Cut off altogether, it runs straight for home while it has room for a full move, and is then boxed in."""
    way = course(board, piece, _passes(board, piece))
    if (legs := way_off(way, piece.square, home)) is not None:
        return plan_move(board, Move(piece.name, legs)) if move_in(piece) else None
    facing = piece.pose.facing if way.blocker(piece.square._replace(facing=TOWARD[home])) else TOWARD[home]
    dx, dy = heading(TOWARD[home])
    straight = (piece.at[0] + dx * move_in(piece), piece.at[1] + dy * move_in(piece), facing)
    plan = plan_move(board, Move(piece.name, (straight,)))
    return plan if move_in(piece) and plan.used_in >= move_in(piece) - TOLERANCE_IN else None
