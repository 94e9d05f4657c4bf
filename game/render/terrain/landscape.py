"""The table with nothing on it: grass, picture, terrain and grid, painted a rectangle at a time."""

from collections.abc import Iterator

import shapely
from pygame import Rect

from game.board.battlefield import Battlefield
from game.render.terrain import props
from game.render.terrain.background import PictureLayer, picture_at, place
from game.render.terrain.features import features
from game.render.terrain.grass import FLOOR, GRASS, Flagstones, Grain, Grass, Grid
from game.render.terrain.layers import PaintLayer, Scatter, Tile
from game.render.terrain.styles import BOTTOM_UP, SPILL_IN, layers_of
from game.rules.common.modes import INDOORS

# Terrain is drawn in one colour only where it is smaller than the first and the view is farther than the second.
_DETAIL_PX, _DETAIL_SCALE = 40, 4
# A table with no more terrain than this is quick to paint in full from any distance.
_FEW = 100


def is_indoors(field: Battlefield) -> bool:
    return bool(field.options.get(INDOORS.name))


class Landscape:
    def __init__(self, field: Battlefield) -> None:
        self.field, self.indoors = field, is_indoors(field)
        self._picture = picture_at(field.background.path) if field.background else None
        found = features(field.terrain, field.size, crossings=not self._picture)
        if self.indoors and not self._picture:
            found["rubble"], found["pool"] = found.pop("rough", []), found.pop("water", [])
        self._features = [(kind, shape) for kind in BOTTOM_UP for shape in found.get(kind, ())]
        self._tree = shapely.STRtree([shape for _, shape in self._features])
        self._crowded = len(self._features) > _FEW
        self._marks = [(kind, shape.wkb) for kind, shape in self._features]

    def contents(self, scale: float, area: Rect) -> tuple[object, ...]:
        """Equal for two landscapes that paint `area` alike, so that an edit repaints only its own tiles."""
        picture = self.field.background if self._picture else None
        return (picture, self.indoors, self._crowded, *(self._marks[number] for number in self._near(scale, area)))

    def layers(self, scale: float, area: Rect, grid: bool = True) -> Iterator[PaintLayer]:
        """From the bottom up. `area` is a tile, in pixels from the table's corner."""
        if self.indoors and not self._hidden(scale, area):
            yield Flagstones()
        elif not self._hidden(scale, area):
            yield Grass()
            yield Scatter(None, props.tufts(), 0.6, 0.26, jitter=1.6, closest_px=12, fades=True)
        if self._picture and self.field.background:
            yield PictureLayer(self._picture, self.field.background)
        for number in self._near(scale, area):
            yield from self._layers_of(number, scale)
        if not self._picture:
            yield Grain()
        if grid:
            yield Grid()

    def sketch(self, tile: Tile) -> None:
        """Paints any area at once, in flat colours."""
        tile.surface.fill(FLOOR if self.indoors else GRASS)
        if self._picture and self.field.background:
            self._picture.paint(tile, self.field.background)
        for kind, shape in (self._features[number] for number in self._near(tile.scale, tile.area)):
            for layer in layers_of(kind, shape, self._pictured(shape), True):
                layer.paint(tile)

    def _hidden(self, scale: float, area: Rect) -> bool:
        """Whether the picture covers all the grass of a tile."""
        background = self.field.background
        return bool(background and self._picture and self._picture.opaque and place(background, scale).contains(area))

    def _near(self, scale: float, area: Rect) -> list[int]:
        box = shapely.box(area.left / scale, area.top / scale, area.right / scale, area.bottom / scale)
        return sorted(self._tree.query(box, "dwithin", SPILL_IN + 16 / scale).tolist())

    def _layers_of(self, number: int, scale: float) -> tuple[PaintLayer, ...]:
        kind, shape = self._features[number]
        left, top, right, bottom = shape.bounds
        distant = max(right - left, bottom - top) * scale < _DETAIL_PX and scale < _DETAIL_SCALE
        return layers_of(kind, shape, self._pictured(shape), distant and self._crowded)

    def _pictured(self, shape: shapely.Polygon) -> bool:
        if not self._picture or not self.field.background:
            return False
        (x, y), (width, height) = self.field.background.at, self.field.background.size
        return shapely.box(x, y, x + width, y + height).distance(shape.point_on_surface()) <= 0.5
