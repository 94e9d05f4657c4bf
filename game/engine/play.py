"""The context of a running rule: the board, and ways to record events, roll dice and ask questions."""

from collections.abc import Callable, Generator
from typing import TypeVar

from game.board.board import Board
from game.board.chits import Chit, declaration
from game.board.dice import Dice
from game.board.events import ChitsLaid, Event
from game.board.piece import Piece
from game.engine.orders import Order
from game.engine.prompts import Answer, Decision, Prompt, Roll

T = TypeVar("T")

Steps = Generator[Prompt, Answer, T]
"""A rule in progress. It yields prompts and is sent their answers, so it never rolls and never waits."""


class Play:
    """One order's events so far, and the board that they lead to. A refusal discards them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.events: list[Event] = []
        self.recorder: Callable[[Event], None] | None = None
        """If set, it is handed each event to `append`, with any others that the event brings about."""

    def __getitem__(self, name: str) -> Piece:
        """The piece as it is now. Any event may outdate a piece that was fetched before it."""
        return self.board.pieces[name]

    def record(self, event: Event) -> None:
        if self.recorder:
            self.recorder(event)
        else:
            self.append(event)

    def append(self, event: Event) -> None:
        self.board = event.apply(self.board)
        self.events.append(event)

    def lay(self, piece: str | None, chits: dict[str, Chit | None]) -> None:
        """Sets chits on a piece, or on the board for no piece. None removes one. An unchanged chit leaves no event."""
        old = self.board.chits if piece is None else self[piece].chits
        if changed := {name: value for name, value in chits.items() if old.get(name) != value}:
            if not all(map(declaration, changed)):
                raise TypeError(f"One of the chits {list(changed)} is not declared, so no save with it would open.")
            self.record(ChitsLaid(piece, changed))


def roll_faces(prompt: Roll) -> Steps[tuple[int, ...]]:
    if not prompt.count:
        return ()
    faces = yield prompt
    assert isinstance(faces, tuple)
    return faces


def roll(side: str, purpose: str, dice: Dice) -> Steps[int]:
    """The total of `dice`, bonus included."""
    return dice.total((yield from roll_faces(Roll(side, purpose, dice))))


def ask(decision: Decision) -> Steps[Order]:
    """Interrupts the order for a decision. The match sees to it that the answer is of an offered kind."""
    order = yield decision
    assert isinstance(order, Order)
    return order
