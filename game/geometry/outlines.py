"""Terrain outlines as people draw them, made into shapes that can be measured against."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.convex import sides
from game.geometry.shapes import TOLERANCE_IN, Point

Outline = tuple[Point, ...]

# Below this many shapes, comparing their boxes one by one is quicker than asking a tree.
_TREE_FROM = 150
# A part is measured against with all its sides, so a round lake is cut into several.
_MOST_PART_CORNERS = 32
_INTRICATE_FROM = 100


def area_of(outline: Sequence[Point]) -> BaseGeometry:
    """The ground inside an outline. If it crosses itself its loops count; a bare line gets a hair's width."""
    closed = [*outline, outline[0], outline[0], outline[0]]
    shape = shapely.make_valid(shapely.Polygon(closed), method="structure", keep_collapsed=False)
    if shape.area > TOLERANCE_IN**2:
        return shape
    return shapely.LineString(closed).buffer(10 * TOLERANCE_IN, quad_segs=1)


def areas_within(outlines: Sequence[Sequence[Point]]) -> NDArray[np.object_]:
    """A polygon for each simple outline. For many, this is ten times as quick as making them one by one."""
    corners = np.array([corner for outline in outlines for corner in outline]).reshape(-1, 2)
    owners = np.repeat(np.arange(len(outlines)), [len(outline) for outline in outlines])
    return np.asarray(shapely.polygons(shapely.linearrings(corners, indices=owners)) if outlines else [], dtype=object)


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The separate areas of any shape, without its stray lines and points."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


# GEOS divides by zero on a side of next to no length, and copes.
@np.errstate(divide="ignore", invalid="ignore")
def inflated(shape: BaseGeometry, by_in: float) -> BaseGeometry:
    """With every side moved out, or in if `by_in` is negative. Corners stay sharp."""
    return shape.buffer(by_in, join_style="mitre", mitre_limit=1000)


def fused(shapes: Sequence[BaseGeometry]) -> BaseGeometry:
    """The union, with no crack where two shapes that should touch miss by a rounding error."""
    whole = shapely.union_all([inflated(shape, TOLERANCE_IN) for shape in shapes])
    return inflated(whole, -TOLERANCE_IN).simplify(1e-10)


def merged(shapes: Iterable[BaseGeometry]) -> shapely.MultiPolygon:
    """The union's areas, without its stray lines and points."""
    return shapely.MultiPolygon(polygons(shapely.union_all(list(shapes))))


@lru_cache(maxsize=256)
def envelope(shape: BaseGeometry) -> BaseGeometry:
    """A stand-in for an intricate shape, with its small bays filled, so that its corners follow its size.

    It covers the shape to within a two-hundredth of an inch. A plain shape is returned as it is.
    """
    if shapely.count_coordinates(shape) <= _INTRICATE_FROM:
        return shape
    hulls = []
    for ring in shapely.get_rings(polygons(shape)):
        corners = shapely.get_coordinates(ring)
        run = math.ceil(len(corners) / max(_INTRICATE_FROM / 4, ring.envelope.length))
        firsts = range(0, len(corners) - 1, run)
        hulls += [shapely.LineString(corners[first : first + run + 1]).convex_hull for first in firsts]
    return merged([shape, *hulls]).simplify(0.005)


def points_of(shapes: BaseGeometry | Sequence[BaseGeometry]) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shapes).tolist()]


def ring_corners(ring: shapely.LinearRing) -> list[Point]:
    return points_of(ring)[:-1]


def points_along(line: BaseGeometry, count: int) -> list[Point]:
    """The middles of `count` equal stretches of the line."""
    return points_of([line.interpolate((number + 0.5) / count, normalized=True) for number in range(count)])


def convex_parts(shape: BaseGeometry) -> list[list[Point]]:
    """Convex outlines that together make up `shape`."""
    parts = []
    for polygon in polygons(shape):
        hull = polygon.convex_hull
        whole = hull.area - polygon.area < 1e-12
        pieces = hull if whole else shapely.constrained_delaunay_triangles(polygon)
        clockwise = polygons(shapely.orient_polygons(pieces))
        for part in _joined([ring_corners(piece.exterior) for piece in clockwise]):
            parts += _cut_down(part)
    return parts


def outlines_of(shape: BaseGeometry) -> list[Outline]:
    """Outlines that together make up the shape. An area with holes takes several."""
    return [
        tuple(corners)
        for part in polygons(shape)
        # Two edges that should coincide leave a sliver of no width, which would still block.
        if part.area > TOLERANCE_IN * part.length
        for corners in (convex_parts(part) if part.interiors else [ring_corners(part.exterior)])
    ]


@lru_cache(maxsize=8)
def carved(outlines: tuple[Outline, ...], cuts: tuple[Outline, ...]) -> list[list[Outline]]:
    """For each outline, the outlines of what is left of it once the cuts are taken out."""
    left = [[outline] for outline in outlines]
    if outlines and cuts:
        holes = shapely.STRtree(list(map(area_of, cuts)))
        for number, area in enumerate(map(area_of, outlines)):
            if (met := holes.query(area, "intersects")).size:
                left[number] = outlines_of(area - shapely.union_all(holes.geometries[met]))
    return left


def turn(before: Point, corner: Point, after: Point) -> float:
    """Positive where a path through the three turns clockwise on the screen."""
    return (corner[0] - before[0]) * (after[1] - corner[1]) - (corner[1] - before[1]) * (after[0] - corner[0])


def _joined(triangles: list[list[Point]]) -> list[list[Point]]:
    """Neighbours joined wherever the result is convex (Hertel and Mehlhorn)."""
    parts = dict(enumerate(triangles))
    owner = {side: number for number, part in parts.items() for side in sides(part)}
    for start, end in [side for side in owner if side[0] < side[1] and side[::-1] in owner]:
        kept, dropped = owner[start, end], owner[end, start]
        if len(parts[kept]) + len(parts[dropped]) > _MOST_PART_CORNERS:
            continue
        one, other = _from_corner(parts[kept], end), _from_corner(parts[dropped], start)
        if turn(one[-2], start, other[1]) >= 0 and turn(other[-2], end, one[1]) >= 0:
            parts[kept] = one[:-1] + other[:-1]
            owner.update(dict.fromkeys(sides(parts.pop(dropped)), kept))
    return list(parts.values())


def _cut_down(corners: list[Point]) -> list[list[Point]]:
    """A convex outline as parts of few corners: caps round its edge, and the parts of what they leave."""
    if len(corners) <= _MOST_PART_CORNERS:
        return [corners]
    count = max(3, math.ceil(len(corners) / (_MOST_PART_CORNERS - 1)))
    cuts, closed = [len(corners) * number // count for number in range(count + 1)], [*corners, corners[0]]
    caps = [closed[first : last + 1] for first, last in pairwise(cuts)]
    return caps + _cut_down([cap[0] for cap in caps])


def _from_corner(corners: list[Point], first: Point) -> list[Point]:
    position = corners.index(first)
    return corners[position:] + corners[:position]


class Finder:
    """Finds which of some fixed shapes may lie near a leg."""

    def __init__(self, shapes: Sequence[BaseGeometry]) -> None:
        self._boxes = [(number, *shape.bounds) for number, shape in enumerate(shapes)]
        self._tree = shapely.STRtree(shapes) if len(shapes) >= _TREE_FROM else None

    def near(self, start: Point, end: Point, margin_in: float) -> list[int]:
        """The ordered positions of every shape within `margin_in` of the segment, and perhaps of others."""
        if not self._boxes:
            return []
        if self._tree is not None:
            leg = shapely.points(start) if start == end else shapely.linestrings([start, end])
            return sorted(self._tree.query(leg, "dwithin", margin_in + TOLERANCE_IN).tolist())
        (start_x, start_y), (end_x, end_y) = start, end
        run_x, run_y = end_x - start_x, end_y - start_y
        west, east = (start_x, end_x) if run_x > 0 else (end_x, start_x)
        north, south = (start_y, end_y) if run_y > 0 else (end_y, start_y)
        west, north, east, south = west - margin_in, north - margin_in, east + margin_in, south + margin_in
        found = []
        for number, left, top, right, bottom in self._boxes:
            if left <= east and right >= west and top <= south and bottom >= north:
                # A long slanting leg passes well clear of most that its own box takes in.
                aside = (left + right - 2 * start_x) * run_y - (top + bottom - 2 * start_y) * run_x
                room = 2 * (margin_in + TOLERANCE_IN)
                if abs(aside) <= (right - left + room) * abs(run_y) + (bottom - top + room) * abs(run_x):
                    found.append(number)
        return found
