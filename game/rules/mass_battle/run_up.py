"""Whether a move allows a charge, and whom a piece can then charge or trample."""

from game.board.board import Board
from game.board.piece import Piece
from game.engine.plans import MovePlan
from game.engine.refusal import Refusal
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN, gap, within
from game.rules.common import charging, doors, modes, trampling
from game.rules.common.sight import gap_measure, wall_between
from game.rules.common.tracks import Track
from game.rules.mass_battle.position import is_in_reach
from game.rules.mass_battle.scale import attacks_of, inches, reach_in

_UNIT_IN = 4
_CHARACTER_IN = 1
# Snapping and a hand's drag leave a hair between counters that look to be touching.
_CONTACT_IN = 0.02


def run_up_in(piece: Piece) -> float:
    return _UNIT_IN if piece.kind == "unit" else _CHARACTER_IN


def closes(board: Board, piece: Piece, plan: MovePlan) -> bool:
    """Whether the move begins out of every enemy's reach, and ends with an enemy or a door to break in its own."""
    there, reach = piece.moved_to(plan.path[-1]), reach_in(piece.creature)
    enemies = (other for other in board.near(there, reach) if other.fighting and board.are_enemies(there, other))
    if not any(within(there.square, each.square, reach) for each in (*enemies, *doors.to_break(board, there))):
        return False
    return bool(attacks_of(piece.creature, "melee")) and not is_in_reach(board, piece)


def is_long_enough(board: Board, piece: Piece, plan: MovePlan) -> bool:
    """Whether the end of the move is straight, and at no extra cost, for as far as a charge needs."""
    track, needed_in = Track(plan.path), run_up_in(piece)
    if track.straight_in < needed_in:
        return False
    if plan.mode in modes.OVER_OR_UNDER:
        return True
    start, end = track.at(track.length_in - needed_in).at, plan.path[-1].at
    if plan.mode == "climb" and board.geometry.walls.blocker(start, end):
        return False
    return board.geometry.scenery.cost_in(start, end) <= needed_in + TOLERANCE_IN


def cannot_charge(piece: Piece, target: Piece, rule: str = charging.RULE) -> Refusal | None:
    if not piece.has(charging.RUN_UP):
        needs = f"a move that begins out of every enemy's reach and ends with {inches(run_up_in(piece))} straight"
        return Refusal(f"{piece.name} cannot {rule}: that needs {needs}, over open ground.", rule)
    if piece.kind == "unit" and arc(piece.square, target.at) != "front":
        return Refusal(f"{piece.name} cannot {rule} {target.name}, which is not to its front.", rule)
    return None


def cannot_trample(board: Board, piece: Piece, target: Piece) -> Refusal | None:
    """A unit must have charged into contact. A character need only reach the unit that it tramples."""
    if piece.kind == "unit" and (refusal := cannot_charge(piece, target, trampling.RULE)):
        return refusal
    gap_in, limit_in = (
        gap(piece.square, target.square),
        _CONTACT_IN if piece.kind == "unit" else reach_in(piece.creature),
    )
    if gap_in > limit_in + TOLERANCE_IN:
        needs = "contact" if piece.kind == "unit" else f"it within {inches(limit_in)}"
        reason = f"The gap to {target.name} is {inches(gap_in)}, and to trample needs {needs}."
        return Refusal(reason, trampling.RULE, (gap_measure(piece, target, inches(gap_in)),))
    wall = wall_between(board, piece, target)
    return Refusal(f"{piece.name} cannot trample {target.name} through {wall}.", "walls") if wall else None
