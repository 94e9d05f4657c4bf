"""The only way in which a window changes a battle."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import Event, Moved
from game.control.background_query import BackgroundQuery
from game.control.knowledge import GAME_MASTER
from game.control.side_view import Cause, Change, SideView
from game.control.spent_goes import is_idle_at_a_door, is_spent
from game.control.storage import Storage
from game.engine.match import Match
from game.engine.orders import (
    Assign,
    Begin,
    CallDraw,
    End,
    FinishTurn,
    MakeAttack,
    Move,
    Order,
    Override,
    PieceOrder,
    Together,
)
from game.engine.prompts import Decision, Roll
from game.engine.refusal import Refusal
from game.geometry.shapes import Pose
from game.planning.targets import Targets
from game.rules.common import standing_orders


class Controller:
    """Takes orders from seats, plays the computer's sides, autosaves, and tells each view what has happened.

    A `seat` is a side's name or `GAME_MASTER`. A method that raises `Refusal` has changed nothing.
    """

    def __init__(self, match: Match, path: Path | None = None) -> None:
        self.version = 0
        """Goes up with every change."""
        self.paused = False
        """Whether the computer has been told to wait."""
        self.storage = Storage(match, path)
        self.warnings, match.warnings = match.warnings, []
        """What the user has yet to be told about the battle. Whoever shows them clears the list."""
        self._match = match
        self._views: dict[tuple[str | None, bool], SideView] = {}
        self._thinker: BackgroundQuery[Order] = BackgroundQuery()

    def view(self, seat: str | None, vague: bool = False) -> SideView:
        """With `vague`, enemies' figures are reduced to words."""
        if (seat, vague) not in self._views:
            self._views[seat, vague] = SideView(self._match, seat, vague)
        return self._views[seat, vague]

    def close(self) -> None:
        self._thinker.close()
        self.storage.close()

    # A person's orders

    def seat_for(self, order: Order) -> str | None:
        """The seat from which `order` comes when one screen serves everybody."""
        prompt = self._match.prompt
        if isinstance(order, Assign | FinishTurn):
            return self._side_of(order)
        return prompt.side if prompt and all(isinstance(part, PieceOrder) for part in _parts(order)) else GAME_MASTER

    def give(self, seat: str | None, order: Order) -> None:
        """Carries out `order`, and then ends the go if nothing else is left to do in it."""
        self._check_seat(seat, order)
        interposed = self._match.in_flight and _is_override(order)
        self._apply("person", partial(self._match.interpose if interposed else self._match.give, order))
        self.paused &= not isinstance(order, Assign | FinishTurn)

    def move_and_attack(self, seat: str | None, move: Move, attack: MakeAttack) -> None:
        """A move and then the attack, unless something on the way has put a stop to that."""
        self.give(seat, move)
        match, prompt, board = self._match, self._match.prompt, self.view(seat).board
        if not isinstance(prompt, Decision) or move.piece not in prompt.attackers or match.in_flight:
            return
        plans = Targets(match.rules, board, board.pieces[move.piece]).open_plans(board.pieces[attack.target])
        if any(plan.order == attack for plan in plans):
            self._apply("follow-up", partial(match.give, attack))

    def amend(self, seat: str | None, move: Move) -> None:
        """Gives `move` in place of the piece's open move. Only the part that is new is announced."""
        match = self._match
        if not self.view(seat).open_move(move.piece):
            raise Refusal("There is no move to extend.")
        stood = match.board.pieces[move.piece].pose
        before, events = match.board_after(match.orders - 1), match.amend(move)
        self._changed(Change("person", before, tuple(_from_pose(event, stood) for event in events)))

    def roll(self, seat: str | None, typed: Sequence[int] | None = None) -> None:
        """Answers the waiting roll with what real dice show, or else has the program roll it."""
        match = self._match
        if isinstance(match.prompt, Roll) and seat not in (GAME_MASTER, match.prompt.side):
            raise Refusal(f"It is for {match.prompt.side} to roll.")
        self._apply("person", match.roll_for_me if typed is None else partial(match.enter, typed))

    @property
    def resolving_override(self) -> bool:
        """Whether the order in flight is the game master's own, such as damage that has called for a save."""
        match = self._match
        return match.in_flight and _is_override(match.entry(match.orders - 1).order)

    def reseat(self, side: str, seat: Seat) -> None:
        """Changes who plays a side, and how."""
        self._apply("person", partial(self._match.reseat, side, seat))

    # History

    @property
    def can_undo(self) -> bool:
        return self._match.can_undo

    @property
    def can_redo(self) -> bool:
        return self._match.can_redo

    def undo(self) -> None:
        """Goes back to the last thing that a person decided."""
        self._step_to_a_person(self._match.undo, lambda: self.can_undo)

    def redo(self) -> None:
        self._step_to_a_person(self._match.redo, lambda: self.can_redo)

    def branch(self, orders: int) -> Match:
        """A new battle, with new dice, that carries on from after the first so many orders."""
        return self._match.branch(orders, random.randrange(2**31))

    def rematch(self) -> Match:
        """A new battle from the same deployment."""
        begun = (number for number, entry in enumerate(self._match.entries) if isinstance(entry.order, Begin))
        match = self.branch(next(begun, 0))
        if not match.board.begun:
            match.give(Begin())
        return match

    # The computer

    def is_computer(self, side: str) -> bool:
        return self._match.seats[side].player != "human"

    @property
    def computers_go(self) -> bool:
        """Whether the program answers the decision: for a computer's side, or under a person's standing orders."""
        prompt = self._match.prompt
        return isinstance(prompt, Decision) and (
            self.is_computer(prompt.side) or standing_orders.is_automatic(self._match.board, prompt)
        )

    def advice(self, player: str) -> Order | None:
        """What `player` would order, from the view of the side that is asked; None while it thinks, so ask again.

        A `human` is one who has left the decision to standing orders.
        """
        # The players are loaded when one is first needed, so that a battle opens sooner.
        from game.players import choose
        from game.players.standing_orders import next_order

        match = self._match
        assert match.prompt
        view = self.view(match.prompt.side)
        decision = view.prompt
        assert isinstance(decision, Decision)
        think = partial(choose, player, view.rules, decision=decision, choice_seed=match.seed + match.orders)
        if player == "human":
            think = partial(next_order, view.rules, decision=decision)
        if (order := self._thinker.answer(view.board, (player, decision), think)) is None and self._thinker.tick():
            order = self._thinker.answer(view.board, (player, decision), think)
        return order

    def take_over(self) -> None:
        """Hands the decision that the program is about to answer to a person."""
        prompt, board = self._match.prompt, self._match.board
        assert isinstance(prompt, Decision)
        if self.is_computer(prompt.side):
            self.reseat(prompt.side, replace(self._match.seats[prompt.side], player="human"))
            return
        orders: list[Order] = (
            [FinishTurn(prompt.side, "person")] if standing_orders.finisher(board, prompt.side) else []
        )
        if standing_orders.is_under_orders(board.pieces[prompt.piece]):
            orders.append(Assign((prompt.piece,), "suspend"))
        self.give(prompt.side, Together(tuple(orders)))
        self.paused = False

    def stop_thinking(self) -> None:
        self._thinker.cancel()

    def play_computer(self, ready: bool = True) -> Order | None:
        """Lets the computer think for a moment. Once it has decided, gives and returns its order, if `ready`."""
        match = self._match
        if self.paused or not (match.prompt and self.computers_go):
            return None
        from game.players import stalled

        # Should thinking or the order fail, the battle stays paused rather than failing again and again.
        self.paused = True
        unattended = all(self.is_computer(side) for side, left in match.board.pieces.fighting.items() if left)
        stuck = unattended and stalled(match)
        order = CallDraw() if stuck else self.advice(match.seats[match.prompt.side].player)
        if not ready or self.storage.autosaver.busy:
            order = None
        if order and self.is_computer(match.prompt.side):
            self._apply("computer", partial(match.give, order))
        elif order:
            self._apply("standing order", partial(match.give, order))
        self.paused = False
        return order

    # Changing the match

    def _check_seat(self, seat: str | None, order: Order) -> None:
        if seat is GAME_MASTER:
            return
        prompt, turn_word = self._match.prompt, self._match.rules.turn_word
        if self.is_computer(seat):
            raise Refusal(f"The computer is playing {seat}.")
        for part in _parts(order):
            if isinstance(part, Assign | FinishTurn):
                if self._side_of(part) != seat:
                    raise Refusal(f"{seat} can give standing orders only to its own pieces.", standing_orders.RULE)
                continue
            if not isinstance(part, PieceOrder):
                raise Refusal(f"Only the game master can give the order “{part.do}”.")
            if prompt and prompt.side != seat:
                raise Refusal(f"{seat} must wait for {prompt.side}.", turn_word)
            if (piece := self.view(seat).board.pieces.get(part.piece)) and piece.side != seat:
                raise Refusal(f"{piece.name} is not {seat}'s to command.", turn_word)

    def _side_of(self, order: Assign | FinishTurn) -> str | None:
        if isinstance(order, FinishTurn):
            return order.side if order.side in self._match.seats else None
        pieces = self._match.board.pieces
        return next((pieces[name].side for name in order.pieces if name in pieces), None)

    def _apply(self, cause: Cause, change: Callable[[], tuple[Event, ...]]) -> None:
        match = self._match
        before = match.board
        changes = [Change(cause, before, change())]
        try:
            # Only the go that was under way is ended: a new one is always shown to its player.
            spent = self._persons_decision(is_spent)
            if spent and (spent.piece, match.board.turn) == (before.active, before.turn):
                changes.append(Change("spent go", match.board, match.give(End(spent.piece))))
            turn = match.board.turn
            while match.board.turn == turn and (idle := self._persons_decision(is_idle_at_a_door)):
                changes.append(Change("follow-up", match.board, match.give(End(idle.piece))))
        finally:
            self._changed(*changes)

    def _changed(self, *changes: Change) -> None:
        self.version += 1
        self._thinker.cancel()
        self.storage.note_change()
        self.warnings += self._match.warnings
        self._match.warnings.clear()
        for change in changes:
            for view in list(self._views.values()):
                view.announce(change)

    def _step_to_a_person(self, step: Callable[[], None], possible: Callable[[], bool]) -> None:
        before, someone_plays = self._match.board, not all(map(self.is_computer, self._match.seats))
        step()
        try:
            while (
                someone_plays and possible() and not self._at_assignment and (self.computers_go or self._ends_by_itself)
            ):
                step()
        finally:
            self.paused = self.computers_go and (self.paused or not someone_plays or self.can_redo)
            self._changed(Change("history", before, ()))

    @property
    def _at_assignment(self) -> bool:
        """Whether the next order to redo is a standing order that a person gave, whoever's go it was."""
        order = self._match.undone[-1].order if self._match.undone else None
        return isinstance(order, FinishTurn) or (isinstance(order, Assign) and not order.why)

    def _persons_decision(self, test: Callable[[Match, Board, Decision], bool]) -> Decision | None:
        """The decision that a person is asked for, if it passes the test on that side's board."""
        match, decision = self._match, self._match.prompt
        if not isinstance(decision, Decision) or match.in_flight or self.computers_go:
            return None
        return decision if test(match, self.view(decision.side).board, decision) else None

    @property
    def _ends_by_itself(self) -> bool:
        return any(map(self._persons_decision, (is_spent, is_idle_at_a_door)))


def _parts(order: Order) -> Iterator[Order]:
    if isinstance(order, Together):
        for part in order.orders:
            yield from _parts(part)
    else:
        yield order


def _is_override(order: Order) -> bool:
    return all(isinstance(part, Override) for part in _parts(order))


def _from_pose(event: Event, stood: Pose) -> Event:
    if isinstance(event, Moved) and stood in event.path:
        return replace(event, path=event.path[event.path.index(stood) :])
    return event
