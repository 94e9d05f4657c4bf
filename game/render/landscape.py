"""The table with nothing on it: grass, picture, terrain and grid, painted a rectangle at a time."""

from collections.abc import Iterator

import shapely
from pygame import Rect

from game.board.battlefield import Battlefield
from game.render import props
from game.render.background import Print, picture_at, place
from game.render.coats import Coat, Strewn
from game.render.features import features
from game.render.terrain import BOTTOM_UP, SPILL_IN, coats_of
from game.render.turf import Grain, Grass, Grid


class Landscape:
    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self._picture = picture_at(field.background.path) if field.background else None
        found = features(field.terrain, field.size, crossings=not self._picture)
        self._features = [(kind, shape) for kind in BOTTOM_UP for shape in found.get(kind, ())]
        self._tree = shapely.STRtree([shape for _, shape in self._features])
        self._coats: dict[int, tuple[Coat, ...]] = {}

    def contents(self, scale: float, area: Rect) -> tuple[object, ...]:
        """Equal for two landscapes that paint `area` alike, so that an edit repaints only its own tiles."""
        picture = self.field.background if self._picture else None
        return (picture, *(self._coats_of(number) for number in self._near(scale, area)))

    def coats(self, scale: float, area: Rect, grid: bool = True) -> Iterator[Coat]:
        """From the bottom up. `area` is a tile, in pixels from the table's corner."""
        if not self._hidden(scale, area):
            yield Grass()
            yield Strewn(None, props.tufts(), 0.6, 0.26, jitter=1.6, closest_px=12, fades=True)
        if self._picture and self.field.background:
            yield Print(self._picture, self.field.background)
        for number in self._near(scale, area):
            yield from self._coats_of(number)
        if not self._picture:
            yield Grain()
        if grid:
            yield Grid()

    def _hidden(self, scale: float, area: Rect) -> bool:
        """Whether the picture covers all the grass of a tile."""
        background = self.field.background
        return bool(background and self._picture and self._picture.opaque and place(background, scale).contains(area))

    def _near(self, scale: float, area: Rect) -> list[int]:
        box = shapely.box(area.left / scale, area.top / scale, area.right / scale, area.bottom / scale)
        return sorted(self._tree.query(box, "dwithin", SPILL_IN + 16 / scale).tolist())

    def _coats_of(self, number: int) -> tuple[Coat, ...]:
        if number not in self._coats:
            kind, shape = self._features[number]
            self._coats[number] = coats_of(kind, shape, self._pictured(shape.point_on_surface()))
        return self._coats[number]

    def _pictured(self, shape: shapely.Point) -> bool:
        if not self._picture or not self.field.background:
            return False
        (x, y), (width, height) = self.field.background.at, self.field.background.size
        left, top, right, bottom = shape.bounds
        return x - 0.5 <= left and y - 0.5 <= top and right <= x + width + 0.5 and bottom <= y + height + 0.5
