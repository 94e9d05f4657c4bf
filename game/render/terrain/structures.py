"""Walls, buildings, bridges and ramparts, as layers. The light comes from the top left."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.geometry.outlines import polygons
from game.render.drawing.noise import Floats
from game.render.terrain.contours import breadth_of, depth_of
from game.render.terrain.layers import Edging, Joints, Masonry, PaintLayer, Patch
from game.render.theme import BLACK, WHITE, Color, mix

SHADE: Color = (10, 16, 12)

_STONE: Color = (166, 164, 156)
_PAVING: Color = (186, 170, 142)
_FLAGS: Color = (190, 182, 160)
_ROOFS: tuple[Color, ...] = ((172, 88, 62), (104, 114, 132), (178, 142, 84))
_MOST_TILES = 60


def _shadow(shape: BaseGeometry, length_in: float, alpha: int) -> Iterator[PaintLayer]:
    steps = [affinity.translate(shape, length_in * share * 0.8, length_in * share) for share in (0, 0.4, 0.8)]
    cast = shapely.union_all(steps).buffer(length_in, quad_segs=2).buffer(-length_in, quad_segs=2)
    for spread in (0.22, 0.06):
        yield Patch(cast.buffer(length_in * spread, quad_segs=2), SHADE, alpha)


def wall(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    """One that is small and roundish is a standing stone."""
    roundness = 4 * math.pi * shape.area / shape.length**2
    return (
        _boulder(shape)
        if roundness > 0.72 and 5 <= len(shape.exterior.coords) - 1 <= 10 and shape.area < 12
        else courses(shape)
    )


def _boulder(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    rim = shapely.get_coordinates(shape.exterior)
    middle = rim[:-1].mean(axis=0)
    top = middle + (rim - middle) * 0.55 - depth_of(shape) * 0.12
    yield from _shadow(shape, min(0.5, breadth_of(shape) * 0.4), 42)
    yield Patch(shape, _STONE)
    for edge in range(len(rim) - 1):
        outward = rim[edge : edge + 2].mean(axis=0) - middle
        light = -float(outward @ (0.5, 0.86)) / (math.hypot(*outward) or 1)
        face = shapely.MultiPoint([*rim[edge : edge + 2], *top[edge : edge + 2]]).convex_hull & shape
        yield Patch(
            face, mix(_STONE, WHITE, light * 0.3) if light > 0 else mix(_STONE, (30, 32, 40), 0.12 - light * 0.4)
        )
    yield Edging(shape, (44, 44, 46))


def courses(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    breadth_in = breadth_of(shape)
    thickness_in = 2 * depth_of(shape)
    course_in = max(0.06, thickness_in / max(2 if thickness_in < 0.55 else 3, round(thickness_in / 0.45)))
    yield from _shadow(shape, min(0.36, breadth_in * 0.4), 42)
    yield Patch(shape, _STONE)
    yield Masonry(shape, _STONE, course_in, *_longest_edge(shape))
    lip_in = min(0.1, breadth_in * 0.1)
    yield Patch(shape - affinity.translate(shape, -lip_in, -lip_in), BLACK, 96)
    yield Patch(shape - affinity.translate(shape, lip_in * 0.7, lip_in * 0.7), WHITE, 70)
    yield Edging(shape, (44, 44, 46))


def bridge(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    yield from _shadow(shape, min(0.3, breadth_of(shape) * 0.1), 30)
    yield Patch(shape, _PAVING)
    yield Masonry(shape, _PAVING, min(0.42, breadth_of(shape) / 6), *_longest_edge(shape), mortar=0.22)
    yield Edging(shape, mix(_PAVING, BLACK, 0.45))


def rampart(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    """A paved walk on a bank, which slopes away at its edge."""
    slope_in = min(0.3, breadth_of(shape) * 0.14)
    walk = shape.buffer(-slope_in, join_style="mitre")
    yield from _shadow(shape, slope_in * 1.3, 36)
    yield Patch(shape, mix(_FLAGS, BLACK, 0.34))
    yield Patch(shape & affinity.translate(walk, -slope_in, -slope_in).union(walk), mix(_FLAGS, BLACK, 0.12))
    yield Patch(walk, _FLAGS)
    yield Masonry(walk, _FLAGS, min(0.62, breadth_of(shape) / 3.5), *_longest_edge(shape), mortar=0.2)
    yield Edging(walk, mix(_FLAGS, WHITE, 0.35))
    yield Edging(shape, mix(_FLAGS, BLACK, 0.6))


def _longest_edge(shape: shapely.Polygon) -> tuple[float, Floats]:
    """Its angle in radians, and its start."""
    corners = shapely.get_coordinates(shape.exterior)
    runs = np.diff(corners, axis=0)
    longest = int(np.argmax(np.hypot(*runs.T)))
    return math.atan2(runs[longest][1], runs[longest][0]), corners[longest]


def building(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    """A hipped roof: rows of tiles climb from every wall, each shaded by the way that it slopes."""
    depth_in = depth_of(shape)
    roof = _ROOFS[round(shape.area * 7) % len(_ROOFS)]
    rows = min(7, max(5, round(depth_in / 0.36)))
    row_in = depth_in / rows
    plan = shape.simplify(shape.length / 400)
    yield from _shadow(shape, min(0.6, depth_in * 0.3), 44)
    yield Patch(shape, roof)
    for row in range(rows):
        eaves = plan.buffer(-row * row_in, join_style="mitre").simplify(row_in / 20)
        if row and eaves.area < 2 * row_in**2 and plan.convex_hull.area > plan.area * 1.02:
            break  # All that is left is the knot where two wings meet.
        for slope, light, joints in _slopes(eaves, row_in, row % 2 / 2):
            tone = mix(roof, (255, 236, 200), light * 0.26) if light > 0 else mix(roof, (20, 14, 24), -light * 0.42)
            yield Patch(slope, mix(tone, BLACK, 0.05 * (row % 2)))
            yield Joints(joints, mix(tone, BLACK, 0.17), row_in)
            yield Edging(slope, mix(tone, BLACK, 0.3))
    yield Patch(shape - shape.buffer(-min(0.06, depth_in / 20), join_style="mitre"), mix(roof, BLACK, 0.66))
    yield from _chimney(shape, depth_in)


def _chimney(shape: shapely.Polygon, depth_in: float) -> Iterator[PaintLayer]:
    ridge, eaves = shapely.get_coordinates(shapely.maximum_inscribed_circle(shape))
    angle, _ = _longest_edge(shape)
    x, y = ridge + (eaves - ridge) * 0.3 + np.array((math.cos(angle), math.sin(angle))) * depth_in * 0.35
    half_in = min(0.36, depth_in * 0.16)
    stack = affinity.rotate(shapely.box(x - half_in, y - half_in, x + half_in, y + half_in), angle, use_radians=True)
    yield from _shadow(stack, half_in * 1.1, 46)
    yield Patch(stack, _STONE)
    yield Patch(affinity.scale(stack, 0.5, 0.5), (40, 36, 36))
    yield Edging(stack, (44, 44, 46))


def _slopes(eaves: BaseGeometry, row_in: float, stagger: float) -> Iterator[tuple[BaseGeometry, float, Floats]]:
    """A mitred strip inside each edge, how squarely it faces the light (-1 to 1), and the joints of its tiles."""
    for part in polygons(shapely.orient_polygons(eaves)):
        corners = shapely.get_coordinates(part.exterior)
        starts, ends = corners[:-1], corners[1:]
        inward: Floats = (ends - starts)[:, ::-1] * (-1, 1) / np.hypot(*(ends - starts).T)[:, None]
        before = np.roll(inward, 1, axis=0)
        mitres = (inward + before) / np.maximum(0.15, 1 + (inward * before).sum(axis=1))[:, None]
        for edge, (start, end, normal) in enumerate(zip(starts, ends, inward, strict=True)):
            # The last row of a narrow wing meets the opposite one halfway, at the ridge.
            middle = (start + end) / 2
            across = shapely.LineString([middle + normal * 1e-6, middle + normal * 2 * row_in]) & part
            depth_in = across.length / 2 * 1.02
            inner = (end + mitres[(edge + 1) % len(starts)] * depth_in, start + mitres[edge] * depth_in)
            strip = shapely.MultiPoint([start, end, *inner]).convex_hull & part
            tiles = min(max(1, round(math.dist(start, end) / row_in)), _MOST_TILES)
            feet = start + (end - start) * ((np.arange(tiles) + stagger + 0.25) / tiles)[:, None]
            heads = feet + normal * depth_in * 0.95
            joints = np.stack((feet, heads), axis=1)[shapely.contains_xy(strip, heads)]
            yield strip, float(normal @ (0.5, 0.86)), joints
