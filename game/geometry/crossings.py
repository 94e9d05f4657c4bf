"""Outlines that fit across other terrain: a bridge where a road crosses water, and an opening in a wall."""

import math
from collections.abc import Sequence

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.geometry.convex import sides
from game.geometry.outlines import Outline, area_of, polygons, ring_corners
from game.geometry.shapes import Point

_PRECISION_IN = 0.001


def tidied(shape: BaseGeometry) -> list[Outline]:
    """The outer edge of each of the shape's areas, to a thousandth of an inch."""
    parts = (part for part in polygons(shapely.set_precision(shape, _PRECISION_IN)) if part.area > _PRECISION_IN)
    return [tuple((round(x, 3), round(y, 3)) for x, y in ring_corners(part.exterior)) for part in parts]


def bridges(roads: Sequence[Outline], waters: Sequence[Outline], built: Sequence[Outline]) -> list[Outline]:
    """One for each stretch of road over water that has land at two ends and is not yet under a `built` bridge."""
    road, water, spanned = (shapely.union_all(list(map(area_of, each))) for each in (roads, waters, built))
    banks, found = polygons(road - water), []
    for span in polygons(road & water):
        ends = [bank for bank in banks if bank.dwithin(span, _PRECISION_IN)]
        if len(ends) > 1 and (span - spanned).area > span.area / 20:
            ramp_in = min(span.area / span.length / 2, 0.6)
            deck = max(polygons(span.buffer(ramp_in, join_style="mitre") & road), key=lambda part: (part & span).area)
            # Rounding must not leave a thread of water along its side.
            found += tidied(deck.buffer(_PRECISION_IN, join_style="mitre").simplify(_PRECISION_IN / 10))
    return found


def opening(walls: Sequence[Outline], point: Point, within_in: float, width_in: float) -> Outline | None:
    """A box through the wall that is nearest to the point, `width_in` along it. None if no wall is `within_in`."""
    spot = shapely.Point(point)
    near = [area for area in map(area_of, walls) if area.dwithin(spot, within_in + width_in)]
    nearest = min(polygons(shapely.union_all(near)), key=spot.distance, default=None)
    if nearest is None or nearest.distance(spot) > within_in:
        return None
    wall = polygons(nearest.simplify(_PRECISION_IN))[0]
    faces = [face for ring in (wall.exterior, *wall.interiors) for face in sides(ring_corners(ring))]
    # A wall's end is a face too, but one that is too short to be meant.
    long = [face for face in faces if math.dist(*face) > 2.5 * wall.area / wall.length] or faces
    start, end = min(long, key=lambda face: shapely.LineString(face).distance(spot))
    angle, length_in = math.atan2(end[1] - start[1], end[0] - start[0]), math.dist(start, end)
    level, level_spot = (affinity.rotate(each, -angle, start, use_radians=True) for each in (wall, spot))
    middle = level_spot.centroid.x
    if length_in >= width_in:
        middle = min(max(middle, start[0] + width_in / 2), start[0] + length_in - width_in / 2)
    left, right, face_y = middle - width_in / 2 - _PRECISION_IN, middle + width_in / 2 + _PRECISION_IN, start[1]
    # The wall is measured in several places, so that neither a bend nor a wall that joins it here misleads.
    cuts = (level & shapely.box(x, face_y - 99, x + 1e-6, face_y + 99) for x in _steps(left, right))
    spans = [
        min(parts, key=lambda part: abs(part.centroid.y - face_y)).bounds for cut in cuts if (parts := polygons(cut))
    ]
    if not spans:
        return None
    usual_in = sorted(south - north for _, north, _, south in spans)[len(spans) // 2]
    spans = [
        span for span in spans if span[3] - span[1] < 1.5 * usual_in and abs(span[1] - face_y) < width_in + usual_in
    ]
    north, south = min([face_y, *(span[1] for span in spans)]), max([face_y, *(span[3] for span in spans)])
    box = shapely.box(left, north - 2 * _PRECISION_IN, right, south + 2 * _PRECISION_IN)
    corners = ring_corners(affinity.rotate(box, angle, start, use_radians=True).exterior)
    return tuple((round(x, 3), round(y, 3)) for x, y in corners)


def _steps(first: float, last: float) -> list[float]:
    return [first + (last - first) * step / 20 for step in range(21)]
