"""The ruler in hand."""

from game.render.overlay import Overlay
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.stage import Stage
from game.ui.kit import Action
from game.ui.table.ruler import Ruler


class Measuring(Mode):
    def __init__(self, stage: Stage, behind: Mode) -> None:
        super().__init__(stage)
        self.board = behind.board
        self._orders = behind.orders
        self._before = stage.aside
        self._ruler = Ruler()

    @property
    def orders(self) -> int:
        return self._orders

    def cue(self) -> Cue:
        reading = self._ruler.reading(self.board)
        return Cue("Measuring", reading[2] if reading else "Drag across the table, or from one counter to another.")

    def actions(self) -> list[Action]:
        return [Action("Put the ruler away", self.cancel, key="enter", primary=True)]

    def press(self) -> None:
        self._ruler.start(self.stage.point)

    def begin_drag(self) -> bool:
        return True

    def drag(self) -> None:
        self._ruler.stretch(self.stage.point)

    def click(self) -> None:
        self._ruler.clear()

    def cancel(self) -> None:
        self.stage.aside = self._before

    def draw_over(self, pen: Overlay) -> None:
        self._ruler.draw(pen, self.board)
