"""The modes with no piece to command: entering a roll, the computer's go, and a finished battle."""

import re
from functools import partial

import pygame
from pygame import Rect

from game.board.piece import Piece
from game.engine.orders import End, PlayOn
from game.engine.prompts import Decision, Roll
from game.engine.refusal import Refusal
from game.rules.common.standing_orders import describe, finisher, order_of
from game.ui.battle.battle_context import BattleContext, Notice
from game.ui.battle.dialogs.battle_files import export_report, start_another
from game.ui.battle.dialogs.next_battle import NextBattleDialog
from game.ui.battle.dialogs.result import headline, show_result
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.modes.ordering import ordering_actions
from game.ui.battle.modes.replaying import replay_action
from game.ui.battle.tips import capitalized
from game.ui.kit import Action, Canvas, TextBox, cut_left

_PACES = {"Slow": 0.5, "Normal": 1.0, "Fast": 3.0, "Fastest": 100.0}


class _DiceEntry(TextBox):
    """It has the keyboard whenever a roll is waiting, so it leaves letters, undo and redo to the battle."""

    def key(self, name: str) -> bool:
        is_letter = len(bare := name.removeprefix("shift+")) == 1 and bare.isalpha()
        return not is_letter and name not in ("ctrl+z", "ctrl+y", "ctrl+shift+z") and super().key(name)

    def typed(self, event: pygame.Event) -> None:
        if not event.text.isalpha():
            super().typed(event)


class Rolling(Mode):
    """Asks for the faces of real dice."""

    def __init__(self, context: BattleContext, roll: Roll) -> None:
        super().__init__(context)
        self._roll = roll
        self._entry = _DiceEntry(placeholder="What the dice show", entered=self._enter)
        self._entry_at = (0, 0)

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(self.board.active or "")

    def status(self) -> Status:
        roll = self._roll
        how = "Type what it shows"
        if roll.count > 1:
            how = "Type each die, or their total" if roll.total_will_do else "Type each die, with spaces between"
        purpose = capitalized(roll.purpose)
        return Status(f"Roll {roll.count}d{roll.dice.sides}", f"{purpose}. {how}, with no bonus added.", roll.side)

    def actions(self) -> list[Action]:
        context, side = self.context, self._roll.side
        always = partial(context.reseat, side, real_dice=False)
        return [
            Action("Enter the roll", self._enter, key="enter", primary=True),
            Action("Roll for me", partial(context.attempt, partial(context.control.roll, side)), key="ctrl+r"),
            Action("Always roll for me", always, "ctrl+shift+d", tip=f"Stop asking {side} for dice"),
        ]

    def draw_controls(self, ui: Canvas, rect: Rect) -> None:
        box = cut_left(rect, ui.px(200), ui.px(6))
        self._entry.draw(ui, box, "Dice")
        self._entry_at = box.midtop
        if not self.context.app.modal and not self.context.app.focus:
            self.context.app.focus = self._entry
        super().draw_controls(ui, rect)

    def _enter(self) -> None:
        words = re.split(r"[\s,+;]+", self._entry.text.strip(" ,+;"))
        try:
            if not all(word.isdecimal() and len(word) < 10 for word in words):
                raise Refusal("Type what the dice show, as whole numbers.")
            self.context.control.roll(self._roll.side, [int(word) for word in words])
        except Refusal as refusal:
            self.context.notice = Notice(refusal, self._entry_at)
            self._entry.tabbed_to()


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
            for key, (label, pace) in enumerate(_PACES.items(), 1)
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


class Finished(Mode):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._announced = False

    def status(self) -> Status:
        return Status(headline(self.board), "The battle is over, unless you play on.")

    def actions(self) -> list[Action]:
        return [Action("Result…", self._announce, "enter", primary=True), *self._next_actions()]

    def tick(self, seconds: float) -> bool:
        if not self._announced and not self.context.playback.animation and not self.context.app.modal:
            self._announce()
        return False

    def _announce(self) -> None:
        self._announced = True
        show_result(self.context, [Action("See the table", None, "escape"), *self._next_actions()])

    def _ask_for_next(self) -> None:
        """The side on offer is a person's if there is one, and a winner."""
        board, seats = self.board, self.context.battle.seats
        side = min(board.field.sides, key=lambda each: (seats[each.name].player != "human", each.team != board.winner))
        self.context.app.open(NextBattleDialog(self.context.app, board, side.name))

    def _next_actions(self) -> list[Action]:
        context = self.context
        again = partial(start_another, context)
        return [
            Action("Play on", partial(context.give, PlayOn()), "p"),
            Action("Fight again", again, "f", "The same armies from the same places, with new dice"),
            Action("Next battle…", self._ask_for_next, "n", "Take a side's survivors on to another battlefield"),
            replay_action(self),
            Action("Report…", partial(export_report, context), "ctrl+e", "A web page with a map of every turn"),
            Action(context.app.back_label, context.app.leave_screen, "ctrl+w"),
        ]
