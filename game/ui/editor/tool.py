"""The base class of the editor's tools."""

from game.geometry.shapes import Point
from game.render.overlay import Overlay


class Tool:
    """Handles the left button on the table. Points are in inches."""

    hint = ""

    @property
    def lifted(self) -> frozenset[str]:
        """The pieces that the tool draws itself."""
        return frozenset()

    def press(self, point: Point) -> None:
        pass

    def move(self, point: Point) -> None:
        """Called with the button up too."""

    def release(self, point: Point) -> None:
        pass

    def turn(self, degrees: float) -> bool:
        """Whether the tool holds something that it turned."""
        return False

    def key(self, name: str) -> bool:
        """Whether the tool took Enter, Backspace or Esc."""
        return False

    def draw_beneath(self, pen: Overlay) -> None:
        """Draws what lies under the pieces and their names."""

    def draw(self, pen: Overlay) -> None:
        pass
