"""An order that is being carried out, and may be waiting for a roll or a decision."""

from collections.abc import Iterable, Sequence

from game.board.board import Board
from game.board.events import Event
from game.engine.journal import Entry
from game.engine.orders import Order, PieceOrder, Together
from game.engine.play import Play, Steps
from game.engine.prompts import Answer, Decision, Prompt, Roll
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset


class PendingOrder:
    """Runs the rules as far as the answers reach. After a refusal it is spent, and is run again from its entry."""

    def __init__(self, rules: Ruleset, board: Board, order: Order, drawn: int, preface: Iterable[Event]) -> None:
        self.order = order
        self.drawn = drawn
        self.play = Play(board)
        self.play.events.extend(preface)
        self._answers: list[Answer] = []
        self._steps = _carry_out(rules, self.play, order)
        self.prompt: Prompt | None = next(self._steps, None)

    def answer(self, answer: Answer) -> None:
        _check_fit(self.prompt, answer)
        self._answers.append(answer)
        try:
            self.prompt = self._steps.send(answer)
        except StopIteration:
            self.prompt = None

    def restore(self, events: Sequence[Event], board: Board) -> None:
        """Puts the events that were stored, which led to `board`, in place of those that today's rules gave.

        Their words and figures may differ. Raises Refusal if the order has gone another way, since the rules that are
        waiting would then carry on from a table that they never saw.
        """
        if list(events) == self.play.events:
            return
        rerun = self.play.board
        if self.prompt is None:
            stored, told = ([event.text for event in each if event.text] for each in (events, self.play.events))
            if told[: len(stored)] != stored:
                raise Refusal("It would now end differently.")
            return
        if _positions(board) != _positions(rerun):
            raise Refusal("It would now go differently.")
        self.play.board, self.play.events = board, list(events)
        # The waiting rules rely on their own bookkeeping.
        self.play.lay(None, {**dict.fromkeys(board.chits), **rerun.chits})
        for name, piece in board.pieces.items():
            self.play.lay(name, {**dict.fromkeys(piece.chits), **rerun.pieces[name].chits})

    @property
    def entry(self) -> Entry:
        rolled = any(isinstance(answer, tuple) for answer in self._answers)
        answers = tuple(self._answers) if self.prompt else None
        return Entry(self.order, tuple(self.play.events), self.drawn, rolled, answers)


def _positions(board: Board) -> tuple[object, ...]:
    pieces = [(name, piece.pose, piece.state) for name, piece in board.pieces.items()]
    return board.turn, board.phase, board.active, board.queue, board.winner, pieces


def _carry_out(rules: Ruleset, play: Play, order: Order) -> Steps[None]:
    if isinstance(order, Together):
        for part in order.orders:
            yield from _carry_out(rules, play, part)
    else:
        yield from rules.resolve(play, order)


def _check_fit(prompt: Prompt | None, answer: Answer) -> None:
    match prompt:
        case Roll() if isinstance(answer, tuple) and len(answer) == prompt.count:
            prompt.faces_from(answer)
        case Roll():
            raise Refusal(f"A roll comes first: {prompt.purpose}.")
        case Decision():
            kinds = dict.fromkeys(offer.order.do for offer in prompt.offers)
            if not (isinstance(answer, PieceOrder) and answer.piece == prompt.piece and answer.do in kinds):
                raise Refusal(f"{prompt.piece} must first answer: {' or '.join(kinds)}.", "turn")
        case None:
            raise Refusal("Nothing was asked.")
