"""The times when nobody at the table has a piece to command: a roll, the computer's go, and a result."""

import random
import re
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.board.piece import Piece
from game.engine.orders import Begin, PlayOn
from game.engine.prompts import Decision, Roll
from game.engine.refusal import Refusal
from game.ui.battle.dialogs.result import headline, show_result
from game.ui.battle.dialogs.storing import before_leaving, export_report
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.modes.replaying import Replaying
from game.ui.battle.stage import Notice, Stage
from game.ui.battle.tips import capitalized
from game.ui.kit import Action, Canvas, TextBox, cut_left

_PACES = {"Slow": 0.5, "Normal": 1.0, "Fast": 3.0, "Fastest": 100.0}


class _DiceEntry(TextBox):
    def key(self, name: str) -> bool:
        """Undo and redo are the battle's, as the box has the keyboard whenever a roll is waiting."""
        return name not in ("ctrl+z", "ctrl+y", "ctrl+shift+z") and super().key(name)


class Rolling(Mode):
    """Real dice."""

    def __init__(self, stage: Stage, roll: Roll) -> None:
        super().__init__(stage)
        self._roll = roll
        self._entry = _DiceEntry(placeholder="What the dice show", entered=self._enter)
        self._entry_at = (0, 0)

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(self.board.active or "")

    def cue(self) -> Cue:
        roll = self._roll
        how = "Type what it shows"
        if roll.count > 1:
            how = "Type each die, or their total" if roll.total_will_do else "Type each die, with spaces between"
        purpose = capitalized(roll.purpose)
        return Cue(f"Roll {roll.count}d{roll.dice.sides}", f"{purpose}. {how}, with no bonus added.", roll.side)

    def actions(self) -> list[Action]:
        stage = self.stage
        for_me = partial(stage.attempt, partial(stage.sitting.act, stage.match.roll_for_me))
        return [
            Action("Enter the roll", self._enter, key="enter", primary=True),
            Action("Roll for me", for_me, key="ctrl+r"),
            Action(
                "Always roll for me", self._give_up_dice, "ctrl+shift+d", tip=f"Stop asking {self._roll.side} for dice"
            ),
        ]

    def draw_controls(self, ui: Canvas, rect: Rect) -> None:
        box = cut_left(rect, ui.px(200), ui.px(6))
        self._entry.draw(ui, box, "Dice")
        self._entry_at = box.midtop
        if not self.stage.app.modal and not self.stage.app.focus:
            self.stage.app.focus = self._entry
        super().draw_controls(ui, rect)

    def _enter(self) -> None:
        words = re.split(r"[\s,+;]+", self._entry.text.strip(" ,+;"))
        try:
            if not all(word.isdecimal() and len(word) < 10 for word in words):
                raise Refusal("Type what the dice show, as whole numbers.")
            self.stage.sitting.act(partial(self.stage.match.enter, [int(word) for word in words]))
        except Refusal as refusal:
            self.stage.notice = Notice(refusal, self._entry_at)
            self._entry.tabbed_to()

    def _give_up_dice(self) -> None:
        stage, side = self.stage, self._roll.side
        stage.attempt(lambda: stage.sitting.reseat(side, replace(stage.match.seats[side], real_dice=False)))


class Watching(Mode):
    """The computer's go."""

    def __init__(self, stage: Stage, decision: Decision) -> None:
        super().__init__(stage)
        self._decision = decision

    @property
    def piece(self) -> Piece:
        return self.board.pieces[self._decision.piece]

    def cue(self) -> Cue:
        doing = "is paused" if self.stage.sitting.paused else "is playing"
        return Cue(self.piece.name, f"The computer {doing}.", self._decision.side)

    def actions(self) -> list[Action]:
        app, sitting, side = self.stage.app, self.stage.sitting, self._decision.side
        take_over = partial(sitting.reseat, side, replace(sitting.match.seats[side], player="human"))
        paces = [
            Action(label, partial(app.change_settings, pace=pace), str(key), "The pace", on=app.settings.pace == pace)
            for key, (label, pace) in enumerate(_PACES.items(), 1)
        ]
        return [
            Action("Resume" if sitting.paused else "Pause", self._pause, key="space", primary=sitting.paused),
            Action("Take over", partial(self.stage.attempt, take_over), "o", tip=f"Play {side} yourself"),
            *paces,
        ]

    def tick(self, seconds: float) -> bool:
        return not self.stage.app.modal and self.stage.sitting.let_computer_play(seconds)

    def _pause(self) -> None:
        self.stage.sitting.paused = not self.stage.sitting.paused
        self.stage.sitting.stop_thinking()


class Finished(Mode):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._announced = False

    def cue(self) -> Cue:
        return Cue(headline(self.board), "The battle is over, unless you play on.")

    def actions(self) -> list[Action]:
        return [Action("Result…", self._announce, "enter", primary=True), *self._ways_on()]

    def tick(self, seconds: float) -> bool:
        if not self._announced and not self.stage.sitting.playback.beat and not self.stage.app.modal:
            self._announce()
        return False

    def _announce(self) -> None:
        self._announced = True
        show_result(self.stage, [Action("See the table", None, "escape"), *self._ways_on()])

    def _ways_on(self) -> list[Action]:
        stage = self.stage
        again = partial(before_leaving, stage, self._again)
        return [
            Action("Play on", partial(stage.give, PlayOn()), "p"),
            Action("Fight again", again, "f", "The same armies from the same places, with new dice"),
            Action("Replay", partial(Replaying.open, stage), "ctrl+shift+r"),
            Action("Report…", partial(export_report, stage), "ctrl+e", "A web page with a map of every turn"),
            Action(stage.app.back_label, stage.app.leave_screen, "ctrl+w"),
        ]

    def _again(self) -> None:
        match = self.stage.match
        deployed = next((number for number in range(match.orders) if isinstance(match.entry(number).order, Begin)), 0)
        again = match.branch(deployed, random.randrange(2**31))
        if not again.board.begun:
            again.give(Begin())
        self.stage.app.back()
        self.stage.app.navigator.play(again, over=True)
