"""The mode for measuring with the ruler."""

from game.render.overlay import Overlay
from game.ui.battle.modes.mode import Mode, Status
from game.ui.kit import Action
from game.ui.table.ruler import Ruler


class Measuring(Mode):
    def __init__(self, behind: Mode) -> None:
        super().__init__(behind.context)
        self.board, self.orders = behind.board, behind.orders
        self._ruler = Ruler()

    def status(self) -> Status:
        reading = self._ruler.reading(self.board)
        return Status("Measuring", reading[2] if reading else "Drag across the table, or from one counter to another.")

    def actions(self) -> list[Action]:
        return [Action("Put the ruler away", self.cancel, key="enter", primary=True)]

    def press(self) -> None:
        self._ruler.start(self.context.point)

    def begin_drag(self) -> bool:
        return True

    def drag(self) -> None:
        self._ruler.stretch(self.context.point)

    def click(self) -> None:
        self._ruler.clear()

    def draw_over(self, pen: Overlay) -> None:
        self._ruler.draw(pen, self.board)
