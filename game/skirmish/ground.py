"""Terrain for a skirmish. Each feature has a twin across the table's centre, so that neither side is favoured."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

import shapely
import shapely.affinity
from shapely.geometry.base import BaseGeometry

from game.board.terrain import TerrainKind
from game.files.scenarios import TerrainEntry
from game.geometry.outlines import polygons, ring_corners
from game.geometry.shapes import Point

GROUNDS: Mapping[str, str] = {
    "farmland": "Farmland",
    "forest": "Forest",
    "hills": "Hills",
    "river": "River",
    "ruins": "Ruins",
    "marsh": "Marsh",
}

_Shape = Callable[[], shapely.Polygon]
_TRIES = 60
_BLOCKING = ("water", "wall", "building")
# In paces: the gap that is left round what blocks, which the largest troops of any force can pass.
_LANE = 8.5
_USUAL_AREA = 72 * 48


class TerrainLayout:
    """Lays terrain on one table. Sizes are in paces: an inch in a mass battle, and less where pieces are figures."""

    def __init__(
        self, size: Point, pace_in: float, home_depth_in: float, sites: Sequence[BaseGeometry], chance: Random
    ) -> None:
        """Nothing is laid on the `sites` of objectives or across the home strips that would keep a piece out."""
        self._pace_in, self._chance = pace_in, chance
        self._width, self._depth = size[0] / pace_in, size[1] / pace_in
        self._table = shapely.box(0, 0, self._width, self._depth)
        self._middle = shapely.box(0, home_depth_in / pace_in, self._width, self._depth - home_depth_in / pace_in)
        self._sites = [shapely.affinity.scale(each, 1 / pace_in, 1 / pace_in, origin=(0, 0)) for each in sites]
        self._laid: list[tuple[TerrainKind, BaseGeometry]] = []

    def terrain(self, ground: str) -> tuple[TerrainEntry, ...]:
        """`ground` is a key of `GROUNDS`."""
        match ground:
            case "farmland":
                self._road()
                self._scatter("building", 1, lambda: self._block(5, 3.5))
                self._scatter("wall", 1, lambda: self._block(9, 0.6))
                self._scatter("rough", 1, lambda: self._block(11, 7))
                self._scatter("woods", 2, lambda: self._blob(4.5))
            case "forest":
                self._road()
                self._scatter("woods", 2, lambda: self._blob(7))
                self._scatter("woods", 3, lambda: self._blob(4))
                self._scatter("rough", 1, lambda: self._blob(3))
            case "hills":
                self._scatter("hill", 2, lambda: self._blob(7))
                self._scatter("rough", 2, lambda: self._blob(3.5))
                self._scatter("woods", 1, lambda: self._blob(4))
            case "river":
                self._river()
                self._scatter("woods", 2, lambda: self._blob(4))
                self._scatter("hill", 1, lambda: self._blob(4.5))
            case "ruins":
                self._scatter("building", 1, lambda: self._block(4.5, 4))
                self._scatter("wall", 3, self._corner)
                self._scatter("rough", 2, lambda: self._blob(3.5))
                self._scatter("woods", 1, lambda: self._blob(3.5))
            case "marsh":
                self._scatter("water", 2, lambda: self._blob(3.8))
                self._scatter("rough", 3, lambda: self._blob(4.5))
                self._scatter("woods", 1, lambda: self._blob(3.5))
        return tuple(entry for kind, shape in self._laid for entry in self._entries(kind, shape))

    def _entries(self, kind: TerrainKind, shape: BaseGeometry) -> Iterable[TerrainEntry]:
        for part in polygons(shapely.affinity.scale(shape & self._table, self._pace_in, self._pace_in, origin=(0, 0))):
            for exact in polygons(shapely.set_precision(part, 0.01)):
                if exact.area > self._pace_in**2:
                    corners = tuple((round(x, 2), round(y, 2)) for x, y in ring_corners(exact.exterior))
                    yield TerrainEntry(kind=kind, outline=corners)

    def _twin(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.affinity.rotate(shape, 180, (self._width / 2, self._depth / 2))

    def _scatter(self, kind: TerrainKind, pairs: int, shape: _Shape) -> None:
        """So many pairs on a table of the usual size, or as many as there is room for."""
        for _ in range(max(1, round(pairs * self._width * self._depth / _USUAL_AREA))):
            for _ in range(_TRIES):
                made = shapely.affinity.rotate(shape(), self._chance.uniform(-25, 25) + self._chance.choice((0, 180)))
                at = (self._chance.uniform(0, self._width), self._chance.uniform(self._depth / 8, self._depth / 2))
                one = shapely.affinity.translate(made, *at)
                # A mirror image is as fair as a copy, and looks less like one.
                other = shapely.affinity.scale(self._twin(one), -1, 1)
                if self._fits(kind, one) and self._fits(kind, other) and one.distance(other) > self._gap(kind, kind):
                    self._laid += [(kind, one), (kind, other)]
                    break

    @staticmethod
    def _gap(kind: TerrainKind, other: TerrainKind) -> float:
        return _LANE if kind in _BLOCKING and other in _BLOCKING else 1

    def _fits(self, kind: TerrainKind, shape: BaseGeometry) -> bool:
        if kind in _BLOCKING and not (
            self._middle.contains(shape) and all(shape.distance(each) > 1 for each in self._sites)
        ):
            return False
        return all(shape.distance(other) > self._gap(kind, its) for its, other in self._laid)

    def _blob(self, radius: float) -> shapely.Polygon:
        """A rounded patch: a circle whose radius swells and shrinks in a few slow waves."""
        chance = self._chance
        radius *= chance.uniform(0.8, 1.15)
        waves = [(lobes, chance.uniform(0.1, 0.32) / lobes, chance.uniform(0, math.tau)) for lobes in (2, 3, 5)]
        angles = [math.tau * step / 14 for step in range(14)]
        radii = [
            radius * (1 + sum(depth * math.sin(lobes * angle + phase) for lobes, depth, phase in waves))
            for angle in angles
        ]
        return shapely.Polygon(
            [
                (1.15 * far * math.cos(angle), 0.85 * far * math.sin(angle))
                for angle, far in zip(angles, radii, strict=True)
            ]
        )

    def _block(self, length: float, width: float) -> shapely.Polygon:
        length *= self._chance.uniform(0.85, 1.2)
        return shapely.box(-length / 2, -width / 2, length / 2, width / 2)

    def _corner(self) -> shapely.Polygon:
        """Two walls of a fallen house."""
        long, short = self._chance.uniform(4, 7), self._chance.uniform(2, 3.5)
        line = shapely.LineString([(-long / 2, short / 2), (-long / 2, -short / 2), (long / 2, -short / 2)])
        return line.buffer(0.35, cap_style="flat", join_style="mitre")

    def _winding(self, length: float, swing: float, half_waves: float) -> list[Point]:
        """Points along and aside from a line through the origin, which are the same turned half round."""
        swing *= self._chance.choice((-1, 1)) * self._chance.uniform(0.6, 1)
        steps = (step / 12 for step in range(-13, 14))
        return [(along * length / 2, swing * math.sin(along * half_waves * math.pi / 2)) for along in steps]

    def _road(self) -> None:
        points = [
            (self._width / 2 + aside, self._depth / 2 + along) for along, aside in self._winding(self._depth, 7, 1.6)
        ]
        self._laid.append(("road", shapely.LineString(points).buffer(1.5, quad_segs=2).simplify(0.1)))

    def _river(self) -> None:
        """Across the table, with a wide ford in the middle and a bridge toward each end."""
        x, y = self._width / 2, self._depth / 2
        line = shapely.LineString([(x + along, y + aside) for along, aside in self._winding(self._width, 2, 3)])
        river = line.buffer(1.5, quad_segs=2).simplify(0.1)
        ford = river & shapely.box(x - self._width / 8, 0, x + self._width / 8, self._depth)
        self._laid += [("water", river - ford.envelope), ("rough", ford)]
        for across in (x - self._width / 3, x + self._width / 3):
            _, top, _, bottom = (river & shapely.box(across - 4.5, 0, across + 4.5, self._depth)).bounds
            self._laid.append(("bridge", shapely.box(across - 4.5, top - 0.5, across + 4.5, bottom + 0.5)))
