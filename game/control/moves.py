"""Previews of moves, and the move that can still be made longer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game.board.board import Board
from game.board.events import HiddenSet, Moved
from game.engine.journal import Entry
from game.engine.match import Match
from game.engine.orders import Move, Waypoint
from game.engine.plans import MovePlan
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Pose
from game.rules.common.secrets import has_secrets, unknown_to


class MovePreview(NamedTuple):
    """An order and what it would do. `clamped` says that the pointer asked for more than the allowance."""

    order: Move
    plan: MovePlan
    clamped: bool = False

    @property
    def end(self) -> Pose:
        return self.plan.path[-1]

    @property
    def idle(self) -> bool:
        return all(pose == self.end for pose in self.plan.path)


def preview_move(rules: Ruleset, board: Board, order: Move) -> MovePreview:
    """`order`, cut at the allowance if it is too long."""
    plan = rules.plan_move(board, order)
    if not plan.too_far:
        return MovePreview(order, plan)
    cut = replace(order, path=waypoints(plan.path[1:]))
    shorter = rules.plan_move(board, cut)
    if shorter.mode != plan.mode:
        shorter = rules.plan_move(board, cut := replace(cut, mode=plan.mode))
    stopped_by = shorter.stopped_by or plan.stopped_by
    return MovePreview(cut, replace(shorter, stopped_by=stopped_by), clamped=not stopped_by)


def waypoints(poses: Sequence[Pose]) -> tuple[Waypoint, ...]:
    return tuple((x, y, facing) for x, y, facing in poses)


def last_move(match: Match, name: str) -> Move | None:
    """The last order, if it was a person's finished move of this piece that rolled no dice and found nothing out."""
    if not (move := match.open_move) or move.piece != name:
        return None
    if not (piece := match.board.pieces[name]).fighting or match.seats[piece.side].player != "human":
        return None
    events = match.entry(match.orders - 1).events
    if any(isinstance(event, HiddenSet) for event in events) or _brought_into_sight(match, piece.side):
        return None
    return move if any(isinstance(event, Moved) and event.piece == name for event in events) else None


_last_judged: list[tuple[Entry, bool]] = []


def _brought_into_sight(match: Match, side: str) -> bool:
    """Whether the last order showed the side anything that the fog had hidden. The window asks in every frame."""
    board, entry = match.board, match.entry(match.orders - 1)
    if not has_secrets(board):
        return False
    if not (_last_judged and _last_judged[0][0] is entry):
        team = board.field.teams[side]
        _last_judged[:] = [
            (entry, bool(unknown_to(match.board_after(match.orders - 1), team) - unknown_to(board, team)))
        ]
    return _last_judged[0][1]
