"""A broken unit's retreat."""

from game.board.battlefield import Edge
from game.board.board import Board
from game.board.creature import Mode
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.play import Play, Steps
from game.geometry.paths import TOWARD, way_off
from game.geometry.shapes import TOLERANCE_IN, heading
from game.rules.common import modes, objectives
from game.rules.common.moves import (
    cost_in,
    course,
)
from game.rules.mass_battle.morale import change_state
from game.rules.mass_battle.movement import march, mobility, plan_move
from game.rules.mass_battle.scale import move_in


def retreat(play: Play, name: str) -> Steps[None]:
    """A full move by the shortest way home."""
    piece = play[name]
    home = play.board.field.side(piece.side).home
    if not _at_edge(play.board, piece, home):
        plan = _way_home(play.board, piece, home)
        if plan is None:
            play.record(Noted(name, text=f"{name} found no way to retreat, and stayed.", rule="broken"))
            return
        yield from march(play, plan, piece, "retreated")
        objectives.after_move(play, name)
    if play[name].on_table and _at_edge(play.board, play[name], home):
        change_state(play, name, "fled")


def _at_edge(board: Board, piece: Piece, edge: Edge) -> bool:
    left, top, right, bottom = piece.square.polygon.bounds
    width_in, height_in = board.field.size
    gaps_in = {"north": top, "south": height_in - bottom, "west": left, "east": width_in - right}
    return gaps_in[edge] <= 10 * TOLERANCE_IN


def _way_home(board: Board, piece: Piece, home: Edge) -> MovePlan | None:
    """In the mode that covers the greatest share of its way."""
    found = (_way_home_by(board, piece, home, mode) for mode in modes.useful_modes(board, piece))
    return max(filter(None, found), key=lambda each: each[0], default=(0, None))[1]


def _way_home_by(board: Board, piece: Piece, home: Edge, mode: Mode) -> tuple[float, MovePlan] | None:
    """The retreat's plan; None if it is boxed in. With no way to its edge it goes straight, if a full move fits."""
    way, whole_in = course(board, piece, mobility(board, piece, mode).passes, mode), move_in(piece, mode)
    if not whole_in:
        return None
    if (legs := way_off(way, piece.square, home)) is not None:
        plan = plan_move(board, Move(piece.name, legs, mode=mode))
        if plan.stopped_by and plan.used_in <= TOLERANCE_IN:
            return None
        return round(plan.used_in / max(cost_in(board, piece, mode, (piece.pose, *legs)), TOLERANCE_IN), 6), plan
    facing = piece.pose.facing if way.blocker(piece.square._replace(facing=TOWARD[home])) else TOWARD[home]
    dx, dy = heading(TOWARD[home])
    straight = (piece.at[0] + dx * whole_in, piece.at[1] + dy * whole_in, facing)
    plan = plan_move(board, Move(piece.name, (straight,), mode=mode))
    return (0, plan) if plan.used_in >= whole_in - TOLERANCE_IN else None
