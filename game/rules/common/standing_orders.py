"""Standing orders as the board keeps them. `players/standing_orders.py` carries them out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Literal

from game.board.board import Board
from game.board.chits import Count, Length, chit_family
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Assign, Declare, End, FinishTurn, Task
from game.engine.play import Play
from game.engine.prompts import Decision
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.frozen import frozen
from game.geometry.shapes import Point, within
from game.rules.common.names import standing
from game.rules.common.secrets import known_board, private_chit

RULE = "standing orders"
_MOST_NAMED = 3
# No piece moves and reaches farther than this in one go, bar the odd flier.
_THREAT_SEARCH_IN = 40


@frozen
class StandingOrder:
    task: Task
    turn: Count
    """When it was given."""
    target: str | None = None
    start: Point | None = None
    goal: Point | None = None
    pace_in: Length = 0.0
    """How far the slowest of its group goes in a turn."""
    threats: tuple[str, ...] = ()
    """The enemies that its commander already knows could reach it."""
    wounds: Count = 0
    """Its `wounds` when its commander last heard from it."""
    waits_because: str = ""
    """Why it is suspended, and the piece asks for orders; empty while it is being carried out."""
    resumed_in: Count = 0
    """The turn in which it was last told to carry on, even at the cost of drawing an attack."""

    @property
    def march(self) -> tuple[int, float, float] | None:
        """Equal for the pieces that were told to advance together."""
        if not (self.start and self.goal):
            return None
        return self.turn, round(self.goal[0] - self.start[0], 4), round(self.goal[1] - self.start[1], 4)


STANDING = private_chit("standing order", StandingOrder)
# On the board, followed by a side's name.
_FINISHES = chit_family("finishes the turn", tuple[Count, Literal["hold", "computer"]])
_ORDERED_IN = chit_family("gave standing orders in turn", Count)


def order_of(piece: Piece) -> StandingOrder | None:
    return piece.chits.get(STANDING) if piece.fighting else None


def is_under_orders(piece: Piece) -> bool:
    return (order := order_of(piece)) is not None and not order.waits_because


def finisher(board: Board, side: str) -> str | None:
    """`hold` or `computer`, if the side has left the rest of this turn to that."""
    turn, how = board.chits.get(f"{_FINISHES} {side}", (None, None))
    return how if turn == board.turn else None


def ordered_this_turn(board: Board, side: str) -> bool:
    return board.chits.get(f"{_ORDERED_IN} {side}") == board.turn


def wounds(piece: Piece) -> int:
    """0 while it is unhurt, and then 1 to 4 by the quarters of its hit points that it has begun to lose."""
    return math.ceil(4 * (piece.max_hp - piece.hp) / piece.max_hp)


def threats(rules: Ruleset, board: Board, piece: Piece) -> tuple[str, ...]:
    """The enemies that are within a move and a blow of the piece, with no wall between."""
    found = []
    for enemy in board.near(piece, _THREAT_SEARCH_IN):
        if (
            enemy.fighting
            and board.are_enemies(piece, enemy)
            and (reach_in := rules.reach_in(board, enemy)) is not None
        ):
            gap_in = rules.mobility(board, enemy.with_chits({})).attack_allowance_in + reach_in
            if within(piece.square, enemy.square, gap_in) and not board.geometry.walls.crossed(piece.at, enemy.at):
                found.append(enemy.name)
    return tuple(sorted(found))


def describe(order: StandingOrder) -> str:
    """What the piece is to do, as it follows `is to`."""
    if order.task == "advance":
        return "advance"
    return "hold and shoot" if order.task == "hold" else f"{order.task} {order.target}"


def goals(board: Board, pieces: Sequence[Piece], middle: Point) -> list[Point]:
    """Where each ends if the group keeps its shape with its middle there, or as near as keeps all on the table."""
    shift = []
    for axis, length_in in enumerate(board.field.size):
        least = max(piece.square.extent_in - piece.at[axis] for piece in pieces)
        most = min(length_in - piece.square.extent_in - piece.at[axis] for piece in pieces)
        shift.append(min(max(middle[axis] - middle_of(pieces)[axis], least), most))
    return [(piece.at[0] + shift[0], piece.at[1] + shift[1]) for piece in pieces]


def pace_in(rules: Ruleset, board: Board, pieces: Sequence[Piece]) -> float:
    """How far the slowest of those that can move at all goes in a turn."""
    mobilities = (rules.mobility(board, piece.with_chits({})) for piece in pieces)
    paces_in = (
        each.turn_allowance_in if each.turn_allowance_in < math.inf else each.allowance_in for each in mobilities
    )
    return min(filter(None, paces_in), default=0.0)


def middle_of(pieces: Sequence[Piece]) -> Point:
    return fmean(piece.at[0] for piece in pieces), fmean(piece.at[1] for piece in pieces)


def assign(play: Play, order: Assign, rules: Ruleset) -> None:
    board = play.board
    pieces = [standing(board, name) for name in dict.fromkeys(order.pieces)]
    if len({piece.side for piece in pieces}) != 1:
        raise Refusal("A standing order is for one or more pieces of one side.", RULE)
    side = pieces[0].side
    if order.task in ("suspend", "resume", "cancel"):
        if not (pieces := [piece for piece in pieces if order_of(piece)]):
            raise Refusal("None of them has a standing order.", RULE)
        given = [_changed(board, piece, order) for piece in pieces]
    else:
        given = list(_new_orders(rules, board, pieces, order))
    for piece, each in zip(pieces, given, strict=True):
        if each and not each.waits_because:
            known = tuple(sorted({*each.threats, *threats(rules, known_board(board, board.field.teams[side]), piece)}))
            each = replace(each, threats=known, wounds=wounds(piece))
        play.lay(piece.name, {STANDING: each})
    play.lay(None, {f"{_ORDERED_IN} {side}": board.turn})
    who = ", ".join(piece.name for piece in pieces) if len(pieces) <= _MOST_NAMED else f"{len(pieces)} pieces of {side}"
    play.record(Noted(pieces[0].name, text=f"{who}: {_log_words(order, given[0])}.", rule=RULE))


def finish_turn(play: Play, order: FinishTurn) -> None:
    board, side = play.board, order.side
    if side not in board.field.teams:
        raise Refusal(f'There is no side called "{side}".', RULE)
    finishes = None if order.how == "person" else (board.turn, order.how)
    play.lay(None, {f"{_FINISHES} {side}": finishes, f"{_ORDERED_IN} {side}": board.turn})
    words = {"hold": "all hold", "computer": "the computer finishes the turn", "person": "back under command"}
    anyone = next((piece.name for piece in board.pieces.values() if piece.side == side), None)
    play.record(Noted(anyone, text=f"{side}: {words[order.how]}.", rule=RULE))


def drop_if_waiting(play: Play, name: str) -> None:
    """A piece that asked for orders and is told to do something else has no standing order any more."""
    if (order := order_of(play[name])) and order.waits_because:
        play.lay(name, {STANDING: None})


def _changed(board: Board, piece: Piece, change: Assign) -> StandingOrder | None:
    order = order_of(piece)
    if order is None or change.task == "cancel":
        return None
    if change.task == "suspend":
        return replace(order, waits_because=change.why or "you took over")
    return replace(order, waits_because="", resumed_in=board.turn)


def _new_orders(rules: Ruleset, board: Board, pieces: Sequence[Piece], order: Assign) -> list[StandingOrder]:
    if order.task == "hold":
        return [StandingOrder("hold", board.turn)] * len(pieces)
    if order.task == "advance":
        if order.at is None:
            raise Refusal("An advance needs a place to go to.", RULE)
        pace = pace_in(rules, board, pieces)
        places = zip(pieces, goals(board, pieces, order.at), strict=True)
        return [StandingOrder("advance", board.turn, None, piece.at, goal, pace) for piece, goal in places]
    if order.target is None:
        raise Refusal(f"An order to {order.task} needs a target.", RULE)
    target = standing(board, order.target)
    if order.task == "attack":
        if not board.are_enemies(pieces[0], target):
            raise Refusal(f"{target.name} is no enemy.", RULE)
        return [StandingOrder("attack", board.turn, target.name, threats=(target.name,))] * len(pieces)
    if board.are_enemies(pieces[0], target) or target.name in order.pieces:
        raise Refusal("A piece can follow only another of its own team.", RULE)
    return [StandingOrder("follow", board.turn, target.name)] * len(pieces)


def _log_words(order: Assign, given: StandingOrder | None) -> str:
    if given is None:
        return f"standing order ended, as {order.why}" if order.why else "standing order cancelled"
    if given.waits_because:
        return f"waiting for orders, as {given.waits_because}"
    return "told to carry on" if order.task == "resume" else f"ordered to {describe(given)}"


def is_automatic(board: Board, decision: Decision) -> bool:
    """Whether a person has left this decision to a standing order, or to whoever finishes the turn."""
    how = finisher(board, decision.side)
    if how == "computer":
        return True
    return is_routine(decision) and bool(how or is_under_orders(board.pieces[decision.piece]))


def is_routine(decision: Decision) -> bool:
    """Whether it is a go or an attack of opportunity, rather than a choice such as whether to flee."""
    return decision.reaction or any(isinstance(offer.order, End | Declare) for offer in decision.offers)
