"""The mode that asks for the faces of real dice."""

import re
from functools import partial

import pygame
from pygame import Rect

from game.board.piece import Piece
from game.engine.prompts import Roll
from game.engine.refusal import Refusal
from game.rules.common.names import capitalised
from game.ui.battle.battle_context import BattleContext, Notice
from game.ui.battle.modes.mode import Mode, Status
from game.ui.kit import Action, Canvas, TextBox, cut_left


class _DiceEntry(TextBox):
    """It has the keyboard whenever a roll is waiting, so it leaves letters, undo and redo to the battle."""

    def key(self, name: str) -> bool:
        is_letter = len(bare := name.removeprefix("shift+")) == 1 and bare.isalpha()
        return not is_letter and name not in ("ctrl+z", "ctrl+y", "ctrl+shift+z") and super().key(name)

    def typed(self, event: pygame.Event) -> None:
        if not event.text.isalpha():
            super().typed(event)


class Rolling(Mode):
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
        purpose = capitalised(roll.purpose)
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
