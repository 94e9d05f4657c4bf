"""A map's walls, which are lines with no thickness, as the thin outlines that terrain needs."""

import math
from collections.abc import Iterator
from itertools import islice, pairwise

import shapely

from game.files import limits
from game.files.text import BadFile, Problem
from game.geometry.outlines import polygons
from game.geometry.shapes import Point

Line = list[Point]
Segment = tuple[Point, Point]

# Lengths here are in squares of the map's grid.
THICKNESS = 0.1
_SLACK = 0.015
"""Map makers' outlines miss closing by less than this, and a bend smaller than this is not worth a corner."""
_MOST_SEGMENTS_IN_ONE = 40
_PRECISION_IN = 0.0001


def wall_outlines(lines: list[Line], squares: Point, square_in: float) -> list[tuple[Point, ...]]:
    """Outlines in inches, without holes, for the parts of `lines` that lie on a map of that many squares.

    A wall ends where its line does, so a doorway keeps its width.
    """
    runs = [list(pairwise(run)) for run in islice(_runs(lines, squares), limits.PIECES + 1)]
    # Outlines take far longer to make than to foresee: each has two corners to a point of its line.
    check_size(len(runs), sum(2 * len(run) + 2 for run in runs))
    tree = shapely.STRtree([shapely.LineString(segment) for run in runs for segment in run])
    table = shapely.box(0, 0, squares[0] * square_in, squares[1] * square_in)
    outlines = []
    for run in runs:
        slabs = [[(x * square_in, y * square_in) for x, y in _slab(each, tree)] for each in run]
        for shape in _joined(slabs, is_ring=len(run) > 2 and run[0][0] == run[-1][1]):
            for part in polygons(shapely.intersection(shape, table, grid_size=_PRECISION_IN).simplify(0)):
                outlines.append(tuple((round(x, 4), round(y, 4)) for x, y in part.exterior.coords[:-1]))
    return outlines


def check_size(outlines: int, corners: int) -> None:
    """Raises BadFile for more terrain than a battlefield may have."""
    if outlines > limits.PIECES or corners > limits.TERRAIN_POINTS:
        limit = f"{limits.PIECES:,} pieces of terrain with {limits.TERRAIN_POINTS:,} corners"
        raise BadFile(Problem("", f"Its walls are over the limit of {limit}. Export a smaller part of the map."))


def _runs(lines: list[Line], squares: Point) -> Iterator[Line]:
    """A cropped map keeps the walls of the whole, so they are cut at its edge."""
    for line in lines:
        if len(set(line)) < 2:
            continue
        is_ring = len(line) > 3 and math.dist(line[0], line[-1]) < _SLACK
        whole = shapely.LineString([*line[:-1], line[0]] if is_ring else line)
        # This clip does not split lines where they cross, which could take time by the square of their number.
        clipped = shapely.clip_by_rect(whole, -1e-9, -1e-9, squares[0] + 1e-9, squares[1] + 1e-9)
        for part in shapely.get_parts(clipped):
            simpler = part.simplify(_SLACK, preserve_topology=False)
            if simpler.length > _SLACK:
                yield [(x, y) for x, y in shapely.remove_repeated_points(simpler).coords]


def _slab(segment: Segment, tree: shapely.STRtree) -> Line:
    """The corners of one straight piece of wall: two at its start, then two at its end.

    A figure is exactly one square wide, so a wall beside a passage of that width grows away from the passage.
    """
    left, right = (_faces_a_wall(segment, side, tree) for side in (1, -1))
    middle = (right - left) * THICKNESS / 2
    return _beside(segment, middle - THICKNESS / 2, middle + THICKNESS / 2)


def _beside(segment: Segment, near: float, far: float) -> Line:
    (x0, y0), (x1, y1) = segment
    length = math.dist(*segment)
    across_x, across_y = (y1 - y0) / length, (x0 - x1) / length
    corners = [(x0, y0, near), (x0, y0, far), (x1, y1, far), (x1, y1, near)]
    return [(x + across_x * offset, y + across_y * offset) for x, y, offset in corners]


def _faces_a_wall(segment: Segment, side: int, tree: shapely.STRtree) -> bool:
    """Whether a parallel wall runs one square away on that side."""
    if math.dist(*segment) < 1 - _SLACK:
        return False
    strip = shapely.Polygon(_beside(segment, side * (1 - _SLACK), side * (1 + THICKNESS)))
    nearby = tree.geometries[tree.query(strip)[:50]]
    return bool((shapely.length(shapely.intersection(nearby, strip)) > 3 * THICKNESS).any())


def _joined(slabs: list[Line], is_ring: bool) -> Iterator[shapely.Polygon]:
    """The slabs of one run, with the notch at each bend filled, in as few shapes as have no holes."""
    following = [*slabs[1:], slabs[0] if is_ring else None]
    pieces = [
        [shapely.Polygon(slab), shapely.MultiPoint(slab[2:] + (after[:2] if after else [])).convex_hull]
        for slab, after in zip(slabs, following, strict=True)
    ]
    for start in range(0, len(pieces), _MOST_SEGMENTS_IN_ONE):
        yield from _without_holes(pieces[start : start + _MOST_SEGMENTS_IN_ONE])


def _without_holes(pieces: list[list[shapely.geometry.base.BaseGeometry]]) -> list[shapely.Polygon]:
    areas = [shape for piece in pieces for shape in piece if shape.area]
    parts = list(polygons(shapely.union_all(areas, grid_size=_PRECISION_IN)))
    if len(pieces) == 1 or not any(part.interiors for part in parts):
        return parts
    half = len(pieces) // 2
    return _without_holes(pieces[:half]) + _without_holes(pieces[half:])
