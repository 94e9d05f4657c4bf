"""The default tool: selecting, moving and turning pieces, and moving and reshaping terrain."""

import math
from collections.abc import Sequence

import pygame
import shapely

from game.geometry.outlines import area_of
from game.geometry.shapes import Point, between
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.editor.editor_context import AimKey, EditorContext
from game.ui.editor.edits import replaced, tidy
from game.ui.editor.tool import Tool
from game.ui.table import picking
from game.ui.table.box import Box
from game.ui.table.carry import Carry
from game.ui.table.handle import TurnHandle
from game.ui.table.picking import piece_at
from game.ui.table.view import CLICK_PX

_GRIP_PX = 8


def name_at(editor: EditorContext, point: Point) -> str | None:
    """The piece there, even one that is only a mark because it cannot be drawn."""
    slack_in = editor.inches(_GRIP_PX)
    if piece := piece_at(editor.doc.board, point, slack_in / 2):
        return piece.name
    board = editor.doc.board
    for name in board.pieces.reserves:
        if board.pieces[name].square.polygon.intersects(shapely.Point(point)):
            return name
    return next((name for name, each in editor.doc.entries.items() if math.dist(each.at, point) <= 2 * slack_in), None)


def terrain_at(editor: EditorContext, point: Point) -> int | None:
    return picking.terrain_at([each.outline for each in editor.doc.scenario.terrain], point, 4 / editor.camera.scale)


def aim_at(editor: EditorContext, point: Point) -> AimKey | None:
    """The smallest area at `point`. Away from the Aims tab only its edge picks it, which leaves the terrain."""
    slack_in, spot = 4 / editor.camera.scale, shapely.Point(point)
    areas = ((aim, area_of(outline)) for aim, outline in editor.aim_outlines.items() if outline)
    near = [
        (area.area, aim)
        for aim, area in areas
        if not area.is_empty
        and (area if editor.picks_aims or aim == editor.aim else area.boundary).dwithin(spot, slack_in)
    ]
    return min(near)[1] if near else None


def grip_at(editor: EditorContext, grips: Sequence[Point], point: Point) -> int | None:
    nearest = min(range(len(grips)), key=lambda number: math.dist(grips[number], point), default=None)
    reach_in = editor.inches(_GRIP_PX)
    return nearest if nearest is not None and math.dist(grips[nearest], point) <= reach_in else None


def _middles(editor: EditorContext, outline: Sequence[Point]) -> dict[int, Point]:
    """The middle of each edge that is long enough on screen to take a new corner, by that corner's number."""
    edges = enumerate(zip(outline, [*outline[1:], *outline[:1]], strict=True), 1)
    least_in = editor.inches(4 * _GRIP_PX)
    return {number: between(start, end, 0.5) for number, (start, end) in edges if math.dist(start, end) > least_in}


def remove_corner(editor: EditorContext, number: int) -> None:
    if len(editor.outline) > 3:
        editor.change_outline(replaced(editor.outline, number))


class Selecting(Tool):
    """Chooses a gesture at each press. A gesture begins to act only once the pointer has really moved."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self.gesture: Tool | None = None
        self._pressed: Point = (0, 0)
        self._dragging = False

    @property
    def lifted(self) -> frozenset[str]:
        return self.gesture.lifted if self.gesture and self._dragging else frozenset()

    def press(self, point: Point) -> None:
        self._pressed, self._dragging = point, False
        self.gesture = self._on_grip(point) or self._on_piece(point) or self._on_ground(point)

    def _handle(self) -> TurnHandle | None:
        pieces = self._editor.pieces
        return TurnHandle(self._editor.camera, pieces[0].square, self._editor.app.scale) if len(pieces) == 1 else None

    def _on_grip(self, point: Point) -> Tool | None:
        editor = self._editor
        if (handle := self._handle()) and handle.hit(editor.app.pointer):
            return _Turning(editor, point)
        outline = editor.outline
        if (number := grip_at(editor, outline, point)) is not None:
            if editor.app.clicks == 2:
                remove_corner(editor, number)
                return Tool()
            return _Reshaping(editor, outline, number)
        middles = _middles(editor, outline)
        if (found := grip_at(editor, list(middles.values()), point)) is not None:
            number = list(middles)[found]
            return _Reshaping(editor, (*outline[:number], point, *outline[number:]), number)
        return None

    def _on_piece(self, point: Point) -> Tool | None:
        editor = self._editor
        if (name := name_at(editor, point)) is None:
            return None
        others = [each for each in editor.names if each != name]
        if editor.app.mods & pygame.KMOD_SHIFT:
            editor.select(others if name in editor.names else [*others, name])
            return Tool()
        editor.select([name, *others] if name in editor.names else [name])
        return _Carrying(editor, point) if editor.pieces else Tool()

    def _on_ground(self, point: Point) -> Tool:
        editor = self._editor
        on_terrain = editor.terrain and editor.terrain_number == terrain_at(editor, point)
        if on_terrain or (editor.aim and editor.aim == aim_at(editor, point)):
            return _Sliding(editor, editor.outline, point)
        return _Boxing(editor, point)

    def move(self, point: Point) -> None:
        self._dragging |= math.dist(point, self._pressed) * self._editor.camera.scale > CLICK_PX
        if self.gesture and self._dragging:
            self.gesture.move(point)

    def release(self, point: Point) -> None:
        gesture, self.gesture, editor = self.gesture, None, self._editor
        if gesture and self._dragging:
            gesture.release(point)
        elif isinstance(gesture, _Boxing) and (aim := aim_at(editor, point)):
            editor.select_aim(aim)
        elif isinstance(gesture, _Boxing):
            editor.select(terrain=terrain_at(editor, point))
        elif type(gesture) is _Carrying:
            editor.select(editor.names[:1])

    def turn(self, degrees: float) -> bool:
        if self.gesture and self.gesture.turn(degrees):
            self._dragging = True
        return self.gesture is not None

    def key(self, name: str) -> bool:
        if name != "escape":
            return False
        if self.gesture:
            self.gesture = None
        else:
            self._editor.select()
        return True

    def draw_beneath(self, pen: Overlay) -> None:
        """Draws the selection's frames and handle under the pieces, so that they do not cross the names."""
        if self.gesture and self._dragging:
            return
        for piece in self._editor.pieces:
            pen.highlight(piece.square, THEME.accent, 2)
        if handle := self._handle():
            handle.draw(pen)

    def draw(self, pen: Overlay) -> None:
        editor = self._editor
        if self.gesture and self._dragging:
            self.gesture.draw(pen)
            return
        # Neighbours may cover the frame and the handle.
        for piece in editor.pieces:
            pen.line(piece.square.corners, THEME.accent, 1.5, closed=True)
        if handle := self._handle():
            pen.dot(handle.knob, THEME.accent, 4)
        if outline := editor.outline:
            _draw_outline(pen, outline)
            for middle in _middles(editor, outline).values():
                pen.dot(middle, THEME.text, 2.5)


def _draw_outline(pen: Overlay, outline: Sequence[Point]) -> None:
    pen.line(outline, THEME.accent, 2, closed=True)
    for corner in outline:
        pen.dot(corner, THEME.accent, 4)


def draw_carry(editor: EditorContext, pen: Overlay, carry: Carry) -> None:
    """Draws the pieces being dragged, outlined in red where they would not fit."""
    poses, blocked = carry.poses, carry.blocked
    for piece in carry.pieces:
        held = piece.moved_to(poses[piece.name])
        editor.painter.piece(pen.surface, editor.camera, editor.doc.board.field, held, opacity=0.8)
        pen.highlight(held.square, THEME.danger if piece.name in blocked else THEME.accent, 2)


class _Carrying(Tool):
    def __init__(self, editor: EditorContext, point: Point) -> None:
        self._editor = editor
        self._carry = Carry(editor.doc.board, editor.pieces, editor.rounded(point))

    @property
    def lifted(self) -> frozenset[str]:
        return frozenset(piece.name for piece in self._carry.pieces)

    def move(self, point: Point) -> None:
        self._carry.move(self._editor.rounded(point), self._editor.pull_in)

    def turn(self, degrees: float) -> bool:
        self._carry.turn(degrees)
        return True

    def release(self, point: Point) -> None:
        if self._editor.camera.viewport.collidepoint(self._editor.app.pointer):
            self._editor.put(self._carry.poses)

    def draw(self, pen: Overlay) -> None:
        draw_carry(self._editor, pen, self._carry)


class _Turning(_Carrying):
    def move(self, point: Point) -> None:
        self._carry.face(point, snap=not self._editor.app.mods & pygame.KMOD_ALT)

    def release(self, point: Point) -> None:
        self._editor.put(self._carry.poses)


class _Boxing(Tool):
    def __init__(self, editor: EditorContext, point: Point) -> None:
        self._editor, self._box = editor, Box(point)

    def move(self, point: Point) -> None:
        self._box.stretch(point)

    def release(self, point: Point) -> None:
        kept = self._editor.names if self._editor.app.mods & pygame.KMOD_SHIFT else []
        self._editor.select(kept + self._box.pieces(self._editor.doc.board, with_reserves=True))

    def draw(self, pen: Overlay) -> None:
        board = self._editor.doc.board
        for name in self._box.pieces(board, with_reserves=True):
            pen.highlight(board.pieces[name].square, THEME.accent, 2)
        self._box.draw(pen)


class _Reshaping(Tool):
    """Only an outline follows the pointer, as painting the ground afresh is too slow for every frame."""

    def __init__(self, editor: EditorContext, outline: Sequence[Point], corner: int = 0) -> None:
        self._editor, self._outline, self._corner = editor, tuple(outline), corner

    def move(self, point: Point) -> None:
        self._outline = replaced(self._outline, self._corner, self._editor.rounded(point))

    def release(self, point: Point) -> None:
        self._editor.change_outline(self._outline)

    def draw(self, pen: Overlay) -> None:
        pen.fill(area_of(self._outline), THEME.accent, 50)
        _draw_outline(pen, self._outline)


class _Sliding(_Reshaping):
    def __init__(self, editor: EditorContext, outline: Sequence[Point], point: Point) -> None:
        super().__init__(editor, outline)
        self._before, self._grabbed = self._outline, point

    def move(self, point: Point) -> None:
        east, south = self._editor.rounded((point[0] - self._grabbed[0], point[1] - self._grabbed[1]))
        self._outline = tuple(tidy((x + east, y + south)) for x, y in self._before)
