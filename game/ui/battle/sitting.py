"""A battle as it is played at the window: every change goes through here to the log, the playback and the autosave."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import Event, Moved
from game.engine.match import Match
from game.engine.orders import CallDraw, End, Move, Order, StandBy
from game.engine.prompts import Decision
from game.files.autosave import Autosaver, rescue
from game.files.replacing import Written, version_of
from game.files.saves import Snapshot, write_save
from game.geometry.shapes import Pose
from game.players import choose, stalled
from game.ui.app import App
from game.ui.battle.chronicle import Chronicle
from game.ui.battle.errand import Errand
from game.ui.battle.playback import Playback
from game.ui.battle.targets import Targets

_REST_SECONDS = 0.35
_WORTH_MOVING_IN = 0.05
_AUTOSAVE_SECONDS = 0.25


class Sitting:
    """Whatever raises `Refusal` has changed nothing."""

    def __init__(self, app: App, match: Match, path: Path | None) -> None:
        self.match = match
        self.path = path
        self._on_disk = version_of(path) if path else None
        self._kept_version: int | None = None
        self.version = 0
        """Goes up with every change."""
        self.paused = False
        """Whether the computer has been told to wait."""
        self.chronicle = Chronicle(match)
        self.playback = Playback()
        self._thinker: Errand[Order] = Errand(match.board.field)
        self._app = app
        self._saver = Autosaver()
        self._rest_seconds = _REST_SECONDS
        # Merely looking at a battlefield must not displace the last real battle.
        if match.orders or match.undone:
            self._saver.note(match)

    # What a person does

    def give(self, order: Order) -> None:
        self.act(partial(self.match.give, order))

    def act(self, change: Callable[[], tuple[Event, ...]], queued: bool = False) -> None:
        """Changes the match and shows it: at once, or `queued` behind what is showing. A spent go is then ended."""
        before, playback = self.match.board, self.playback
        events = change()
        if not queued:
            playback.skip()
        playback.add(before, events, self._app.settings.animation_speed)
        try:
            self._end_if_spent(before)
        finally:
            self._changed()

    def charge(self, move: Move, target: str) -> None:
        """A move and then the best blow at `target`, unless something on the way has put a stop to that."""
        self.give(move)
        match, prompt = self.match, self.match.prompt
        if isinstance(prompt, Decision) and move.piece in prompt.attackers and not match.in_flight:
            board = match.board
            if blow := Targets(match.rules, board, board.pieces[move.piece]).best_blow(board.pieces[target]):
                self.act(partial(match.give, blow.order), queued=True)

    def amend(self, move: Move) -> None:
        """Only what is new of the longer move is shown."""
        match = self.match
        stood = match.board.pieces[move.piece].pose
        before, events = match.board_after(match.orders - 1), match.amend(move)
        shown = (_after(event, stood) if isinstance(event, Moved) else event for event in events)
        self.playback.skip()
        self.playback.add(before, shown, self._app.settings.animation_speed)
        self._changed()

    def reseat(self, side: str, seat: Seat) -> None:
        self.act(partial(self.match.reseat, side, seat))

    def undo(self) -> None:
        """Goes back to the last thing that a person decided."""
        self._rewind(self.match.undo, lambda: self.match.can_undo)

    def redo(self) -> None:
        self._rewind(self.match.redo, lambda: self.match.can_redo)

    def open_move(self, piece: str) -> Move | None:
        """The move that `piece` has just made, while dragging it again may still change that move."""
        match, move = self.match, self.match.open_move
        if not move or move.piece != piece or self.is_computer(match.board.pieces[piece].side):
            return None
        made = any(isinstance(event, Moved) and event.piece == piece for event in match.entry(match.orders - 1).events)
        return move if made and match.board.pieces[piece].fighting else None

    def can_go_farther(self, piece: str) -> bool:
        match = self.match
        if not (move := self.open_move(piece)):
            return False
        plan = match.rules.plan_move(match.board_after(match.orders - 1), move)
        return plan.allowance_in - plan.used_in > _WORTH_MOVING_IN

    # What the computer does

    def is_computer(self, side: str) -> bool:
        return self.match.seats[side].player != "human"

    @property
    def computers_go(self) -> bool:
        prompt = self.match.prompt
        return isinstance(prompt, Decision) and self.is_computer(prompt.side)

    def advice(self, player: str) -> Order | None:
        """What `player` would answer to the match's decision; None while it is still thinking, so ask again."""
        match, decision = self.match, self.match.prompt
        assert isinstance(decision, Decision)
        think = partial(choose, player, match.rules, decision=decision, whim=match.seed + match.orders)
        if (order := self._thinker.answer(match.board, (player, decision), think)) is None and self._thinker.tick():
            order = self._thinker.answer(match.board, (player, decision), think)
        return order

    def let_computer_play(self, seconds: float) -> bool:
        """Whether the computer has a go and is getting on with it."""
        match, settings = self.match, self._app.settings
        if self.paused or not self.computers_go:
            return False
        assert match.prompt
        # Should thinking or the order fail, the battle stays paused rather than failing again and again.
        self.paused = True
        unattended = all(self.is_computer(side) for side, left in match.board.pieces.fighting.items() if left)
        stuck = unattended and stalled(match)
        order = CallDraw() if stuck else self.advice(match.seats[match.prompt.side].player)
        if not self.playback.beat:
            self._rest_seconds -= seconds * settings.pace
        if order and self._rest_seconds <= 0 and not self.playback.beat and not self._saver.busy:
            before = match.board
            self.playback.add(before, match.give(order), settings.animation_speed * settings.pace * 0.6)
            self._end_if_spent(before)
            self._changed()
            self._rest_seconds = 0.0 if isinstance(order, End) else _REST_SECONDS
        self.paused = False
        return True

    def stop_thinking(self) -> None:
        self._thinker.cancel()

    # Saving

    def save(self, path: Path, checked: bool) -> Written:
        """Raises BadFile; if `checked`, ChangedOnDisk for a file that has changed since it was opened or saved."""
        written = write_save(Snapshot.of(self.match), path, self._on_disk if checked else None)
        self.path, self._on_disk, self._kept_version = path, written.version, self.version
        return written

    @property
    def autosave_failure(self) -> str:
        return self._saver.failure

    def would_be_lost(self) -> bool:
        """Whether the battle as it stands is in no file, even after another try at autosaving."""
        self._saver.flush()
        return bool(self._saver.failure) and self._kept_version != self.version

    def abandon(self) -> None:
        """The user agrees to lose what is not saved."""
        self._kept_version = self.version

    def report_trouble(self) -> None:
        if self._saver.busy:
            self._app.wake_in(_AUTOSAVE_SECONDS)
        for warning in self.match.warnings:
            self._app.toast(warning)
        self.match.warnings.clear()

    def close(self) -> None:
        self._thinker.close()
        self._saver.close()
        # Ctrl+C in the terminal, or a screen that keeps failing, closes the battle with no chance to ask.
        if self.would_be_lost():
            print(self.autosave_failure, rescue(self.match, OSError(self.autosave_failure)), file=sys.stderr)

    def _changed(self) -> None:
        self.version += 1
        self._thinker.cancel()
        self._rest_seconds = _REST_SECONDS
        self.chronicle.catch_up()
        self._saver.note(self.match)

    def _rewind(self, step: Callable[[], None], possible: Callable[[], bool]) -> None:
        someone_plays = not all(map(self.is_computer, self.match.seats))
        step()
        while someone_plays and possible() and (self.computers_go or self._spent()):
            step()
        self.paused = self.computers_go and (self.paused or not someone_plays or self.match.can_redo)
        self.playback.skip()
        self._changed()

    def _end_if_spent(self, before: Board) -> None:
        """Only the go that was under way on `before`: a new one is always shown to its player."""
        board = self.match.board
        if (decision := self._spent()) and (decision.piece, board.turn) == (before.active, before.turn):
            self.playback.add(board, self.match.give(End(decision.piece)), self._app.settings.animation_speed)

    def _spent(self) -> Decision | None:
        """A person's decision to which the only answer is to end the go."""
        match, decision = self.match, self.match.prompt
        if not isinstance(decision, Decision) or match.in_flight or self.computers_go:
            return None
        kinds = {type(offer.order) for offer in decision.offers} - {StandBy}
        if kinds != {End} or decision.movers or self.open_move(decision.piece):
            return None
        attackers = (match.board.pieces[name] for name in decision.attackers)
        return None if any(Targets(match.rules, match.board, each).legal for each in attackers) else decision


def _after(event: Moved, stood: Pose) -> Moved:
    return replace(event, path=event.path[event.path.index(stood) :]) if stood in event.path else event
