"""The tools that put down creatures and gather pieces."""

from collections.abc import Sequence

from game.board.creature import Creature
from game.board.piece import Kind
from game.geometry.shapes import Point, Pose, Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.formations import gathered
from game.ui.editor.selecting import draw_carry
from game.ui.editor.tool import Tool
from game.ui.table.carry import Carry
from game.ui.table.snapping import stepped_facing


class Placing(Tool):
    """Places a piece of `creature` at each click on the table."""

    hint = "Click the table for each piece. Q and E turn it. Esc or a right click stops."

    def __init__(self, editor: EditorContext, creature: Creature) -> None:
        self._editor = editor
        self.creature = creature
        self.kind: Kind | None = None
        """None for the creature's usual one."""
        self._turned = 0.0

    def _carry(self) -> Carry | None:
        editor = self._editor
        try:
            piece = editor.new_piece(self.creature, self.kind)
        except ValueError:
            return None
        piece = piece.moved_to(piece.pose._replace(facing=(piece.pose.facing + self._turned) % 360))
        carry = Carry(editor.doc.board, [piece], piece.at)
        carry.move(editor.rounded(editor.point), editor.pull_in)
        return carry

    def press(self, point: Point) -> None:
        # The second half of a double click would only put a piece on top of the first.
        if self._editor.app.clicks == 1:
            self.put_down()

    def put_down(self) -> None:
        carry = self._carry()
        self._editor.add(self.creature, next(iter(carry.poses.values())) if carry else None, self.kind)

    def turn(self, degrees: float) -> bool:
        self._turned = stepped_facing(self._turned, degrees)
        return True

    def draw(self, pen: Overlay) -> None:
        if self._editor.pointing and (carry := self._carry()):
            draw_carry(self._editor, pen, carry)


class Gathering(Tool):
    """Brings some pieces together at the next click on the table."""

    hint = "Click a room, or any ground, to gather them there. Esc leaves them where they are."

    def __init__(self, editor: EditorContext, names: Sequence[str]) -> None:
        self._editor, self._names = editor, names
        self._shown: tuple[object, dict[str, Pose]] = (None, {})

    def release(self, point: Point) -> None:
        self._editor.tool = None
        self._editor.gather(self._names, point)

    def draw(self, pen: Overlay) -> None:
        editor = self._editor
        if not editor.pointing:
            return
        board, point = editor.doc.board, editor.rounded(editor.point)
        if self._shown[0] != (board, point):
            pieces = [board.pieces[name] for name in self._names if name in board.pieces]
            self._shown = ((board, point), gathered(board, pieces, point))
        for name, pose in self._shown[1].items():
            corners = Square(*pose, board.pieces[name].counter_in).corners
            pen.line([*corners, corners[0]], THEME.ink, 4)
            pen.line([*corners, corners[0]], THEME.accent, 2)
