"""Which part of the table is seen, and how large."""

from collections.abc import Sequence

from pygame import Rect
from pygame.typing import RectLike

from game.board.board import Board
from game.geometry.shapes import Point, Square

Region = tuple[float, float, float, float]
"""Left, top, right and bottom, in inches."""

CLOSEST_SCALE = 400.0

# The opening view closes in when even the largest counter would be smaller than the first, and stops at the second.
_TINY_PX, _AMPLE_PX = 44, 72


class Camera:
    def __init__(self, viewport: RectLike, table: Point) -> None:
        self.viewport = Rect(viewport)
        self.table = table
        self.scale = 1.0
        """Pixels to the inch."""
        self.centre: Point = (0.0, 0.0)
        """The point of the table in the middle of the viewport."""
        self.fit()

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the table's top left corner. It is whole, so that a pan shifts a picture without changing it."""
        x, y = self.viewport.center
        return (round(x - self.centre[0] * self.scale), round(y - self.centre[1] * self.scale))

    @property
    def rim_px(self) -> int:
        """The width of the table's border, for which a fitted table leaves room."""
        return max(4, min(self.viewport.size) // 48)

    @property
    def visible(self) -> Region:
        return (*self.to_table(self.viewport.topleft), *self.to_table(self.viewport.bottomright))

    def to_screen(self, point: Point) -> Point:
        x, y = self.origin
        return (x + point[0] * self.scale, y + point[1] * self.scale)

    def to_table(self, pixel: Point) -> Point:
        x, y = self.origin
        return ((pixel[0] - x) / self.scale, (pixel[1] - y) / self.scale)

    def look_at(self, point: Point) -> None:
        """The middle of the view stays on the table, so that the table cannot be lost."""
        self.centre = (min(max(point[0], 0), self.table[0]), min(max(point[1], 0), self.table[1]))

    def pan(self, dx_px: float, dy_px: float) -> None:
        """Moves the table across the screen."""
        self.look_at((self.centre[0] - dx_px / self.scale, self.centre[1] - dy_px / self.scale))

    def zoom(self, factor: float, at_px: Point | None = None) -> None:
        self.zoom_to(self.scale * factor, at_px)

    def zoom_to(self, scale: float, at_px: Point | None = None) -> None:
        """What lies under `at_px` stays there. The limits are half the fitted table and `CLOSEST_SCALE`."""
        scale = min(max(scale, self._scale_for(*self.table) / 2), CLOSEST_SCALE)
        x, y = at_px or self.viewport.center
        shift = 1 / self.scale - 1 / scale
        self.scale = scale
        middle_x, middle_y = self.viewport.center
        self.look_at((self.centre[0] + (x - middle_x) * shift, self.centre[1] + (y - middle_y) * shift))

    def fit(self) -> None:
        self.fit_region((0, 0, *self.table))

    def fit_region(self, region: Region, margin_in: float = 0) -> None:
        left, top, right, bottom = region
        self.zoom_to(self._scale_for(right - left + 2 * margin_in, bottom - top + 2 * margin_in))
        self.look_at(((left + right) / 2, (top + bottom) / 2))

    def fit_pieces(self, board: Board) -> None:
        """The view with which a battle opens."""
        self.fit_squares([piece.square for piece in board.on_table()])

    def fit_squares(self, squares: Sequence[Square]) -> None:
        """The whole table or, where that leaves `squares` tiny, the ground on which they stand."""
        self.fit()
        if not squares:
            return
        usual_in = sorted(square.counter_in for square in squares)[len(squares) * 3 // 4]
        if usual_in * self.scale >= _TINY_PX:
            return
        xs, ys = zip(*(corner for square in squares for corner in square.corners), strict=True)
        margin_in = 2 * usual_in
        scale = self._scale_for(max(xs) - min(xs) + 2 * margin_in, max(ys) - min(ys) + 2 * margin_in)
        # A slightly closer view is not worth losing the edges for.
        if scale > self.scale * 1.12:
            self.zoom_to(min(scale, _AMPLE_PX / usual_in))
            self.look_at((self._on_table(0, (min(xs) + max(xs)) / 2), self._on_table(1, (min(ys) + max(ys)) / 2)))

    def _on_table(self, axis: int, middle_in: float) -> float:
        """The nearest middle at which the view wastes no room beyond one edge while it cuts off the other."""
        half_in = min((self.viewport.size[axis] / 2 - self.rim_px) / self.scale, self.table[axis] / 2)
        return min(max(middle_in, half_in), self.table[axis] - half_in)

    def resize(self, viewport: RectLike) -> None:
        """Keeps the centre. A fitted table stays fitted."""
        fitted = self.scale == self._scale_for(*self.table)
        self.viewport = Rect(viewport)
        self.zoom_to(self._scale_for(*self.table) if fitted else self.scale)

    def _scale_for(self, width_in: float, height_in: float) -> float:
        width_px, height_px = (max(1, length - 3 * self.rim_px) for length in self.viewport.size)
        return min(width_px / max(width_in, 0.01), height_px / max(height_in, 0.01), CLOSEST_SCALE)
