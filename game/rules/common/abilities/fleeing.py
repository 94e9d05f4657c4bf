"""A piece that has been turned, and so spends its goes running from the one who turned it."""

import math
from dataclasses import replace

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.creature import Mode
from game.board.events import Moved
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.play import Play, Steps
from game.geometry.shapes import TOLERANCE_IN, bearing, heading
from game.rules.common import conditions, modes, moves, zones
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import RuleHooks

_VEERS = (0, 30, -30, 60, -60, 90, -90)


class Fleeing(RuleHooks[Blow]):
    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        piece = play[name]
        condition = conditions.marked(piece, "flees")
        feared = play.board.pieces.get(condition.by or "") if condition else None
        if feared is None or not piece.fighting:
            return
        plans = (_run(play.board, piece, bearing(feared.at, piece.at) + veer, game) for veer in _VEERS)
        plan = max(plans, key=lambda each: round(math.dist(each.path[-1].at, feared.at), 3))
        if math.dist(plan.path[-1].at, feared.at) <= math.dist(piece.at, feared.at) + TOLERANCE_IN:
            return

        def follow(plan: MovePlan) -> Steps[None]:
            yield from ()
            text = f"{name} fled {game.say(moves.length_in(plan.path))} from {feared.name}."
            play.record(Moved(name, plan.path, text=text, rule="turning undead"))

        yield from zones.march(play, piece, plan, game, follow)


def _run(board: Board, piece: Piece, toward: float, game: Consequences) -> MovePlan:
    """As far as it gets in a straight line."""
    east, south = heading(toward)
    most_in = modes.speed_ft(piece) / FEET_PER_INCH
    order = Move(piece.name, ((piece.at[0] + east * most_in, piece.at[1] + south * most_in),))

    def planned(mode: Mode) -> MovePlan:
        allowance_in = modes.speed_ft(piece, mode) / FEET_PER_INCH
        return moves.walk(board, order, mode, allowance_in, lambda other: not board.are_enemies(piece, other), game.say)

    return replace(moves.in_best_mode(board, order, planned), refusal=None)
