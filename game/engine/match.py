"""A battle in play: it takes every order, with dice, undo and redo."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import Event, TakenBack
from game.engine.journal import BoardCheck, Entry, Journal, applied
from game.engine.orders import Begin, Hold, Move, Order, Strike, Together
from game.engine.pending_order import PendingOrder
from game.engine.prompts import Answer, Decision, Prompt, Roll
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.engine.seeded_dice import seeded_faces


class Match:
    """Opens on the free table; `Begin` starts the battle.

    After each order the match rolls and resolves up to the next thing that a person must answer. Whatever
    raises `Refusal` leaves the match exactly as it was.
    """

    def __init__(
        self,
        rules: Ruleset,
        start: Board,
        seed: int = 0,
        *,
        entries: Sequence[Entry] = (),
        undone: Iterable[Entry] = (),
        seats: Mapping[str, Seat] | None = None,
        queued: Iterable[int] = (),
        check: BoardCheck | None = None,
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.seats = dict(seats or {side.name: side.seat for side in start.field.sides})
        self.queued = tuple(queued)
        """Faces that the coming rolls use before the seeded dice."""
        self.undone = list(undone)
        """What redo would bring back, last first."""
        self.warnings: list[str] = []
        """Problems that were found on opening the battle, but did not prevent it."""
        self._journal = Journal(start, (entry for entry in entries if entry.answers is None), check)
        self._pending: PendingOrder | None = None
        self._decided: tuple[Board, Decision | None] | None = None
        if entries and entries[-1].answers is not None:
            self._resume(entries[-1])

    # State

    @property
    def start(self) -> Board:
        return self._journal.start

    @property
    def board(self) -> Board:
        return self._pending.play.board if self._pending else self._journal.board

    @property
    def in_flight(self) -> bool:
        """Whether an order has been interrupted by a question or a roll."""
        return self._pending is not None

    @property
    def prompt(self) -> Prompt | None:
        """What the match waits for; None on the free table and after a result."""
        if self._pending:
            return self._pending.prompt
        if self._decided is None or self._decided[0] is not self.board:
            self._decided = (self.board, self.rules.decision(self.board))
        return self._decided[1]

    @property
    def entries(self) -> list[Entry]:
        """Every order so far, the unfinished one last. A finished entry stays the same object."""
        return self._journal.entries + ([self._pending.entry] if self._pending else [])

    @property
    def orders(self) -> int:
        """How many entries there are. Unlike `entries`, this and `entry` cost the same in a long battle."""
        return len(self._journal.entries) + self.in_flight

    def entry(self, number: int) -> Entry:
        """The entry with this number, from 0."""
        if self._pending and number == len(self._journal.entries):
            return self._pending.entry
        return self._journal.entries[number]

    @property
    def taken_back(self) -> tuple[TakenBack, ...]:
        """The log's marks for undone orders that had rolled dice. The next order keeps them; redo lifts them."""
        return tuple(mark for entry in reversed(self.undone) for mark in _marks(entry))

    def events(self) -> Iterator[Event]:
        for entry in self.entries:
            yield from entry.events
        yield from self.taken_back

    @property
    def log(self) -> list[str]:
        return [event.text for event in self.events() if event.text]

    def board_after(self, orders: int) -> Board:
        """The board after the first so many entries."""
        return self._journal.board_after(orders) if orders < self.orders else self.board

    def branch(self, orders: int, seed: int) -> "Match":
        """A new battle that carries on from after the first so many entries."""
        return Match(self.rules, self.start, seed, entries=self.entries[:orders], seats=self.seats)

    # Orders and dice. Each returns the events that it added.

    def give(self, order: Order) -> tuple[Event, ...]:
        """Gives an order, or answers the question that has interrupted one."""
        return self._advance(order)

    def enter(self, typed: Sequence[int]) -> tuple[Event, ...]:
        """Answers a roll with real dice: each face, or their total."""
        return self._advance(self._waiting_roll().faces_from(typed))

    def roll_for_me(self) -> tuple[Event, ...]:
        self._waiting_roll()
        return self._advance(None, roll_first=True)

    def interpose(self, order: Order) -> tuple[Event, ...]:
        """Gives the game master's order as if it had come before the one in flight, which keeps its answers so far."""
        assert self._pending
        waiting, queued = self._pending.entry, self.queued
        try:
            first = PendingOrder(self.rules, self._journal.board, order, waiting.drawn, ())
            while isinstance(first.prompt, Roll):
                first.answer(self._faces(first, first.prompt))
            if first.prompt:
                raise Refusal("That must wait until the order under way is finished.", "hand")
            try:
                again = self._rerun(replace(waiting, drawn=first.drawn), first.play.board)
            except Refusal as refusal:
                raise Refusal(
                    f"That would spoil the order under way, so finish or undo it first. {refusal}"
                ) from refusal
        except BaseException:
            self.queued = queued
            raise
        self.undone.clear()
        self._journal.append(first.entry, first.play.board)
        self._settle(again)
        return (*first.play.events, *(self._advance(None) if self._pending else ()))

    def queue_dice(self, faces: Iterable[int]) -> None:
        self.queued += tuple(faces)

    def reseat(self, side: str, seat: Seat) -> tuple[Event, ...]:
        """Changes how a side is played, which may answer what it is being asked."""
        self.seats[side] = seat
        return self._advance(None) if self._pending else ()

    # Undo and redo

    @property
    def can_undo(self) -> bool:
        """A battle that began with no deployment has nothing before its first turn to go back to."""
        return self.orders > 1 or (self.orders == 1 and not isinstance(self.entry(0).order, Begin))

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    def undo(self) -> None:
        """Takes back the last order with all its rolls and answers, finished or not."""
        if not self.can_undo:
            raise Refusal("There is nothing to undo.")
        self.undone.append(self._pending.entry if self._pending else self._journal.pop())
        self._pending = None

    def redo(self) -> None:
        if not self.undone:
            raise Refusal("There is nothing to redo.")
        entry = self.undone.pop()
        if entry.answers is None:
            self._journal.append(entry, applied(self.board, entry.events))
        else:
            self._resume(entry)

    @property
    def open_move(self) -> Move | None:
        """The last order, if it was a move that rolled no dice and so can still be made longer."""
        if self._pending or not self._journal.entries:
            return None
        last = self._journal.entries[-1]
        return last.order if isinstance(last.order, Move) and not last.rolled else None

    def amend(self, move: Move) -> tuple[Event, ...]:
        """Gives `move` in place of the open move."""
        if self.open_move is None:
            raise Refusal("There is no move to extend.")
        self.undo()
        try:
            return self.give(move)
        except Refusal:
            self.redo()
            raise

    # Running an order

    def _advance(self, answer: Answer | None, roll_first: bool = False) -> tuple[Event, ...]:
        before = self._pending.entry if self._pending else None
        queued = self.queued
        try:
            pending = self._answered(answer)
            if roll_first and isinstance(pending.prompt, Roll):
                pending.answer(self._faces(pending, pending.prompt))
            while (automatic := self._automatic_answer(pending)) is not None:
                pending.answer(automatic)
        except BaseException:
            # A generator cannot go on after an exception, so the order is run again up to where it stood.
            self.queued = queued
            if before:
                self._resume(before)
            raise
        self.undone.clear()
        self._settle(pending)
        return tuple(pending.play.events[len(before.events) if before else 0 :])

    def _waiting_roll(self) -> Roll:
        if not isinstance(self.prompt, Roll):
            raise Refusal("No roll is waiting.")
        return self.prompt

    def _answered(self, answer: Answer | None) -> PendingOrder:
        if self._pending is None:
            assert isinstance(answer, Order)
            return PendingOrder(self.rules, self.board, answer, self._journal.drawn, self.taken_back)
        if answer is not None:
            self._pending.answer(answer)
        return self._pending

    def _automatic_answer(self, pending: PendingOrder) -> Answer | None:
        match pending.prompt:
            case Roll(side=side) as roll if not self.seats[side].real_dice or len(self.queued) >= roll.count:
                return self._faces(pending, roll)
            case Decision(reaction=True, side=side, piece=piece) if self.seats[side].reactions != "ask":
                return Strike(piece) if self.seats[side].reactions == "always" else Hold(piece)
        return None

    def _faces(self, pending: PendingOrder, roll: Roll) -> tuple[int, ...]:
        fixed, self.queued = self.queued[: roll.count], self.queued[roll.count :]
        seeded = seeded_faces(self.seed, pending.drawn, roll.count - len(fixed), roll.dice.sides)
        pending.drawn += len(seeded)
        return fixed + seeded

    def _settle(self, pending: PendingOrder) -> None:
        self._pending = pending if pending.prompt else None
        if not pending.prompt:
            self._journal.append(pending.entry, pending.play.board)

    def _rerun(self, entry: Entry, board: Board) -> PendingOrder:
        preface = [event for event in entry.events if isinstance(event, TakenBack)]
        pending = PendingOrder(self.rules, board, entry.order, entry.drawn, preface)
        for answer in entry.answers or ():
            pending.answer(answer)
        return pending

    def _resume(self, entry: Entry) -> None:
        """Feeds an unfinished order its answers again. If they no longer fit the rules, only its log lines are kept."""
        self._pending = None
        try:
            pending = self._rerun(entry, self._journal.board)
            pending.restore(entry.events, applied(self._journal.board, entry.events))
        except Refusal as refusal:
            warning = f"The unfinished order no longer fits the rules, so the battle stands as before it. {refusal}"
            self.warnings.append(warning)
            if lines := [event.text for event in entry.events if event.text]:
                marks = tuple(TakenBack(text=line, rule="undo") for line in (*lines, warning))
                self._journal.append(Entry(Together(()), marks, self._journal.drawn), self._journal.board)
        else:
            self._settle(pending)


def _marks(entry: Entry) -> tuple[TakenBack, ...]:
    earlier = tuple(event for event in entry.events if isinstance(event, TakenBack))
    if not entry.rolled:
        return earlier
    lines = (event.text for event in entry.events if event.text and not isinstance(event, TakenBack))
    return (
        *earlier,
        TakenBack(text=f"Taken back after its dice were rolled: {next(lines, entry.order.do)}", rule="undo"),
    )
