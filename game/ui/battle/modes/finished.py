"""The mode for a battle that is over."""

from functools import partial

from game.engine.orders import PlayOn
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.battle_files import start_another
from game.ui.battle.dialogs.exports import export_report
from game.ui.battle.dialogs.next_battle import NextBattleDialog
from game.ui.battle.dialogs.result import headline, show_result
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.modes.replaying import replay_action
from game.ui.kit import Action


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
