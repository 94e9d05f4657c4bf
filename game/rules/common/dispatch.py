"""The one place where an order is routed to the rule that carries it out, in either game."""

from abc import ABC, abstractmethod
from typing import cast

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import (
    Assign,
    Begin,
    CallDraw,
    Close,
    DeclareWinner,
    FinishTurn,
    Open,
    Order,
    Override,
    PieceOrder,
    PlayOn,
)
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.rules.common import doors, hiding, overrides, standing_orders, victory
from game.rules.common.consequences import Consequences


class Dispatcher(ABC):
    """The base of a ruleset. An order that both games share is a case in `resolve`; a game supplies its timing."""

    consequences: Consequences

    def resolve(self, play: Play, order: Order) -> Steps[None]:
        is_ignored, recorder = self.ignores(play, order), hiding.RevealRecorder.join(play, order)
        if isinstance(order, PieceOrder) and not is_ignored:
            yield from self.make_way(play, order)
        board, turn_rule = play.board, self.consequences.turn_word
        match order:
            case Begin() if board.begun:
                raise Refusal("The battle has already begun.", turn_rule)
            case Begin():
                victory.count_in(play)
                if recorder:
                    recorder.begin()
                yield from self.begin(play)
            case Override():
                yield from overrides.override(play, order, self.consequences)
                self.requeue(play)
            case _ if not board.begun:
                raise Refusal("The battle has not begun.", turn_rule)
            case PlayOn():
                victory.play_on(play)
            case DeclareWinner(side):
                victory.declare_winner(play, side)
            case _ if is_ignored:
                pass
            case _ if board.winner:
                raise Refusal("The battle is over. The players may choose to play on.", "victory")
            case CallDraw():
                victory.call_draw(play, "neither side is getting anywhere")
            case Assign():
                hiding.check_target(board, order)
                standing_orders.assign(play, order, cast(Ruleset, self))
            case FinishTurn():
                standing_orders.finish_turn(play, order)
            case PieceOrder():
                self.check_go(board, order)
                if recorder:
                    yield from hiding.take_among_secrets(play, order, cast(Ruleset, self), self._carry_out)
                    recorder.finish()
                else:
                    yield from self._carry_out(play, order)
            case _:
                raise Refusal(f'This game has no order "{order.do}".', turn_rule)
        if play.board.begun:
            yield from self.carry_on(play, order)
            if recorder:
                recorder.finish()

    def _carry_out(self, play: Play, order: PieceOrder) -> Steps[None]:
        if isinstance(order, Open | Close):
            if refusal := self.no_time_for_doors(play.board, play[order.piece]):
                raise refusal
            doors.use(play, order, self.consequences)
        else:
            standing_orders.drop_if_waiting(play, order.piece)
            yield from self.take(play, order)

    def cannot_use_door(self, board: Board, piece: Piece, door: str) -> Refusal | None:
        untimely = self.no_time_for_doors(board, piece)
        return untimely or doors.cannot_use(board, piece, doors.door_named(board, door), self.consequences)

    def no_time_for_doors(self, board: Board, piece: Piece) -> Refusal | None:
        """Why a piece whose go it is can neither open nor close any door."""
        return None

    def make_way(self, play: Play, order: PieceOrder) -> Steps[None]:
        """Ends any go that stands before `order` and that an orders file cannot foresee."""
        yield from ()

    @abstractmethod
    def begin(self, play: Play) -> Steps[None]:
        """Rolls initiative and opens the first turn."""

    @abstractmethod
    def ignores(self, play: Play, order: Order) -> bool:
        """Whether `order` is an `end` for a go that has just closed by itself, which an orders file cannot foresee."""

    @abstractmethod
    def check_go(self, board: Board, order: PieceOrder) -> None:
        """Raises `Refusal` unless the piece may be given orders now."""

    @abstractmethod
    def take(self, play: Play, order: PieceOrder) -> Steps[None]:
        """Carries out an order that uses up part of the piece's go."""

    @abstractmethod
    def requeue(self, play: Play) -> None:
        """Brings the order of play into line with what the game master has changed."""

    @abstractmethod
    def carry_on(self, play: Play, after: Order) -> Steps[None]:
        """Runs on until a piece has something to decide, or the battle has a result."""
