"""The mode for a go that the program plays."""

from functools import partial

from game.board.piece import Piece
from game.engine.orders import End
from game.engine.prompts import Decision
from game.rules.common.standing_orders import describe, finisher, order_of
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.modes.ordering import ordering_actions
from game.ui.kit import Action
from game.ui.settings import PACES


class Watching(Mode):
    """A go that the program plays, for the computer's side or under standing orders. Its piece may be unknown."""

    def __init__(self, context: BattleContext, decision: Decision) -> None:
        super().__init__(context)
        self._decision = decision

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(self._decision.piece)

    def status(self) -> Status:
        control, side, piece = self.context.control, self._decision.side, self.piece
        text = "The computer is paused." if control.paused else "The computer is playing."
        if piece and not control.is_computer(side) and (order := order_of(piece)):
            text = f"is to {describe(order)}.{' Paused.' if control.paused else ''}"
        elif piece and finisher(self.board, side) == "hold":
            text = "holds, like the rest."
        return Status(piece.name if piece else "", text, side)

    def pinned_actions(self) -> list[Action]:
        return ordering_actions(self.context)

    def actions(self) -> list[Action]:
        app, paused, side = self.context.app, self.context.control.paused, self._decision.side
        take_over = partial(self.context.attempt, self.context.control.take_over)
        can_take_over = self.context.control.is_computer(side) or not self._decision.reaction
        paces = [
            Action(label, partial(app.change_settings, pace=pace), str(key), "The pace", on=app.settings.pace == pace)
            for key, (pace, label) in enumerate(PACES.items(), 1)
        ]
        return [
            Action("Resume" if paused else "Pause", self._pause, key="space", primary=paused),
            Action("Take over", take_over, "k", f"Command {side} yourself", enabled=can_take_over),
            *paces,
        ]

    def tick(self, seconds: float) -> bool:
        context, playback = self.context, self.context.playback
        if context.app.modal or context.control.paused:
            return False
        if not playback.animation:
            playback.rest_seconds -= seconds * context.app.settings.pace
        # A pause for a piece that cannot be seen would tell that it is there.
        rested = playback.rest_seconds <= 0 or not self.piece
        order = context.control.play_computer(rested and not playback.animation)
        if isinstance(order, End) or (order and not context.control.is_computer(self._decision.side)):
            playback.rest_seconds = 0.0
        return True

    def _pause(self) -> None:
        self.context.control.paused = not self.context.control.paused
        self.context.control.stop_thinking()
