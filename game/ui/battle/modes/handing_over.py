"""The modes between two people's goes, when they share a screen and have secrets."""

from functools import partial

from pygame import Rect

from game.render.pieces.icons import side_swatch
from game.render.theme import side_style
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.mode import Mode, Status
from game.ui.kit import Action, Canvas, Column, styles


class HandingOver(Mode):
    """The last player can still look at what came of the go, or undo it."""

    def __init__(self, context: BattleContext, side: str) -> None:
        super().__init__(context)
        self._next = side

    def status(self) -> Status:
        return Status("is next.", "Hand over when you have seen enough: the table is then covered.", self._next)

    def actions(self) -> list[Action]:
        hand_over = partial(self.context.screen.hand_to, self._next)
        return [Action(f"Hand over to {self._next}", hand_over, primary=True), _everything(self.context)]


class Covered(Mode):
    """Nothing of the battle is drawn."""

    def status(self) -> Status:
        return Status("", "")

    def draw_cover(self, ui: Canvas) -> None:
        context, side = self.context, self.context.battle.side or ""
        ui.panel(ui.rect, styles.BACK)
        column = Column(
            ui, Rect(0, 0, min(ui.rect.w - ui.px(40), ui.px(520)), ui.px(300)).move_to(center=ui.rect.center)
        )
        swatch = side_swatch(self.board.field, side, ui.px(64))
        ui.surface.blit(swatch, swatch.get_rect(center=column.take(64, 12).center))
        ui.text(side, column.take(48), side_style(self.board.field, side).light, 34, bold=True, align="center")
        ui.text("Everyone else, look away.", column.take(24, 20), styles.MUTED, 16, align="center")
        # Not Enter, so that one too many after handing over cannot show the table to the wrong person.
        show = Action(f"Show {side}'s view", partial(setattr, context.screen, "covered", False), "space", primary=True)
        ui.action(show, column.take(40, 8), hint=True)
        ui.action(_everything(context), column.take(32), quiet=True)


def _everything(context: BattleContext) -> Action:
    tip = "For a game master who runs the table. The View menu changes it back"
    return Action("Show everything", partial(context.show_as, None), tip=tip)
