"""What each kind of terrain looks like, as coats of paint. The light comes from the top left."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.board.terrain import TerrainKind
from game.geometry.outlines import polygons
from game.geometry.shapes import Point
from game.render import props
from game.render.coats import Coat, Edging, Masonry, Patch, Strewn
from game.render.noise import Floats
from game.render.theme import BLACK, WHITE, Color, mix

SPILL_IN = 2.5
"""How far shadows and branches may reach beyond an outline."""

_MOST_CORNERS = 600
# Six waves in unrelated directions, whose sum does not visibly repeat.
_WAVES = np.array([(1, -0.5, 1.9, 0.4, 1.3, -2.3), (0.3, 1.4, -1.6, -0.9, 0.8, 1.1)])
_SHADE: Color = (10, 16, 12)
_STONE: Color = (166, 164, 156)
_ROOFS: tuple[Color, ...] = ((172, 88, 62), (104, 114, 132), (178, 142, 84))
_TRACINGS: dict[TerrainKind, tuple[Color, int]] = {
    "wall": ((24, 22, 26), 110),
    "building": ((24, 22, 26), 60),
    "water": ((96, 176, 240), 44),
    "woods": ((104, 208, 112), 40),
    "rough": ((232, 170, 96), 40),
    "road": ((240, 224, 184), 30),
    "hill": ((226, 230, 150), 24),
}


@lru_cache(maxsize=8192)
def coats_of(kind: TerrainKind, shape: shapely.Polygon, traced: bool) -> tuple[Coat, ...]:
    """`traced` terrain lies on a picture that shows it already, and gets only a tint and an outline."""
    if traced:
        color, alpha = _TRACINGS[kind]
        return (Patch(shape, color, alpha), Edging(shape, mix(color, (255, 244, 214), 0.55)))
    return tuple(_PAINTERS[kind](shape))


def _breadth_in(shape: BaseGeometry) -> float:
    """About a strip's width, or a disc's radius."""
    return 2 * shape.area / shape.length


def _depth_in(shape: shapely.Polygon) -> float:
    """From the outline to the point farthest inside it."""
    return float(shapely.maximum_inscribed_circle(shape).length)


def _within(shape: BaseGeometry, inset_in: float, rounding_in: float = 0) -> BaseGeometry:
    inner = shape.buffer(-inset_in - rounding_in, quad_segs=5)
    return inner.buffer(rounding_in, quad_segs=5) if rounding_in else inner


def _ragged(shape: BaseGeometry, outward_in: float, sway_in: float) -> BaseGeometry:
    """A natural edge `outward_in` beyond the true one, which sways by about `sway_in`."""
    step_in = max(sway_in * 2.2, shape.length / _MOST_CORNERS)
    smooth = shape.buffer(outward_in + 2 * sway_in, quad_segs=4).buffer(-2 * sway_in, quad_segs=4).segmentize(step_in)

    def swayed(points: Floats) -> Floats:
        waves = points @ _WAVES / (sway_in * 9)
        return np.asarray(points + sway_in / 2 * np.sin(waves).reshape(-1, 2, 3).sum(axis=2))

    return shapely.make_valid(shapely.transform(smooth, swayed), method="structure")


def _along(shape: BaseGeometry, spacing_in: float) -> tuple[Point, ...]:
    """Evenly spaced points round every edge."""
    spots = [
        shapely.line_interpolate_point(ring, np.linspace(0, ring.length, count, endpoint=False))
        for ring in shapely.get_rings(polygons(shape))
        if (count := math.ceil(ring.length / spacing_in)) <= _MOST_CORNERS
    ]
    return tuple((x, y) for ring in spots for x, y in shapely.get_coordinates(ring).tolist())


def _shadow(shape: BaseGeometry, length_in: float, alpha: int) -> Iterator[Coat]:
    steps = [affinity.translate(shape, length_in * share * 0.8, length_in * share) for share in (0, 0.4, 0.8)]
    cast = shapely.union_all(steps).buffer(length_in, quad_segs=2).buffer(-length_in, quad_segs=2)
    for spread in (0.22, 0.06):
        yield Patch(cast.buffer(length_in * spread, quad_segs=2), _SHADE, alpha)


def _hill(shape: shapely.Polygon) -> Iterator[Coat]:
    """Terraces, like the hills cut for a wargame table."""
    depth_in = _depth_in(shape)
    levels = min(4, max(2, round(depth_in / 1.3)))
    rise_in = min(0.26, depth_in / 12)
    for level in range(levels):
        step_in = depth_in * level / (levels + 0.35)
        inner = _within(shape, step_in, (depth_in - step_in) * (0.6 if level else 0.35))
        terrace = _ragged(inner, 0, rise_in * (0.55 + 0.07 * level))
        turf = mix((116, 138, 76), (178, 178, 108), level / 3.4)
        lit = terrace & affinity.translate(terrace, -rise_in * 0.6, -rise_in * 0.8)
        yield Patch(affinity.translate(terrace, rise_in * 0.8, rise_in), _SHADE, 44)
        yield Patch(terrace, mix(turf, (96, 76, 44), 0.5))
        yield Patch(lit, mix(turf, (240, 236, 170), 0.3))
        yield Patch(lit & affinity.translate(terrace, rise_in * 0.5, rise_in * 0.6), turf)
        yield Edging(terrace, mix(turf, (70, 54, 30), 0.55))
    yield Strewn(_within(shape, depth_in * 0.15), props.tufts(), 0.9, 0.24, jitter=1.6, closest_px=18, fades=True)


def _rough(shape: shapely.Polygon) -> Iterator[Coat]:
    spacing_in = min(0.95, max(0.25, _breadth_in(shape) / 3))
    yield Patch(_ragged(shape, spacing_in * 0.2, spacing_in * 0.11), (112, 120, 72))
    yield Patch(_ragged(shape, 0, spacing_in * 0.06), (126, 116, 80))
    yield Patch(_ragged(_within(shape, spacing_in * 0.6), 0, spacing_in * 0.2), (138, 124, 88))
    yield Strewn(_within(shape, 0.1), props.pebbles(), spacing_in * 0.45, spacing_in * 0.13, fades=True)
    rim = _along(_within(shape, spacing_in * 0.25), spacing_in * 1.1)
    yield Strewn(_within(shape, spacing_in * 0.7), props.rocks(), spacing_in, spacing_in * 0.9, shadow=0.1, hedge=rim)


def _road(shape: shapely.Polygon) -> Iterator[Coat]:
    breadth_in = min(_breadth_in(shape), 4)
    yield Patch(_ragged(shape, breadth_in * 0.07, breadth_in * 0.036), (120, 126, 76))
    # Bands from the verge inward: the darker one reads as cart ruts.
    bands = ((0, (150, 132, 92)), (0.06, (176, 154, 114)), (0.22, (164, 141, 103)), (0.3, (181, 160, 119)))
    for share, color in bands:
        yield Patch(_ragged(_within(shape, breadth_in * share), 0, breadth_in * (0.022 + share / 40)), color)
    yield Strewn(_within(shape, 0.1), props.pebbles(), 0.5, 0.1, fades=True)


def _water(shape: shapely.Polygon) -> Iterator[Coat]:
    """The waterline is the true outline, as it stops a counter. Only the bank and the depths wander."""
    breadth_in = min(_breadth_in(shape), 5)
    bank_in = min(0.32, breadth_in * 0.1)
    yield Patch(_ragged(shape, bank_in * 1.7, bank_in * 0.5), (184, 170, 124), 64)
    yield Patch(_ragged(shape, bank_in * 1.05, bank_in * 0.36), (184, 170, 124))
    yield Patch(_ragged(shape, bank_in * 0.36, bank_in * 0.16), (146, 142, 110))
    yield Patch(shape, (168, 206, 200))
    for step in range(6):
        inset_in = breadth_in * (0.026 + 0.058 * step)
        depths = _ragged(_within(shape, inset_in, inset_in * 0.3), 0, breadth_in * (0.011 + 0.007 * step))
        yield Patch(depths & shape, mix((96, 162, 174), (46, 104, 148), (step / 5) ** 0.8))
    size_in = min(1.2, max(0.3, breadth_in * 0.36))
    yield Strewn(_within(shape, size_in * 0.6), props.ripples(), size_in * 1.1, size_in, jitter=0.7, closest_px=14)


def _woods(shape: shapely.Polygon) -> Iterator[Coat]:
    spacing_in = min(1.45, max(0.4, _breadth_in(shape) * 0.55))
    yield Patch(_ragged(shape, spacing_in * 0.14, spacing_in * 0.08), (78, 102, 58))
    yield Patch(_ragged(shape, 0, spacing_in * 0.04), (56, 80, 46))
    yield Patch(_within(shape, spacing_in * 0.4, spacing_in * 0.4), (42, 62, 40))
    eaves = _along(_within(shape, spacing_in * 0.48), spacing_in * 0.95)
    heart = _within(shape, spacing_in * (1 if eaves else 0.4))
    yield Strewn(heart, props.trees(), spacing_in, spacing_in * 1.3, 0.55, shadow=0.13, hedge=eaves)


def _wall(shape: shapely.Polygon) -> Iterator[Coat]:
    breadth_in = _breadth_in(shape)
    corners = shapely.get_coordinates(shape.exterior)
    runs = np.diff(corners, axis=0)
    longest = int(np.argmax(np.hypot(*runs.T)))
    thickness_in = 2 * _depth_in(shape)
    course_in = max(0.06, thickness_in / max(2, round(thickness_in / 0.45)))
    yield from _shadow(shape, min(0.36, breadth_in * 0.4), 42)
    yield Patch(shape, _STONE)
    yield Masonry(shape, _STONE, course_in, math.atan2(runs[longest][1], runs[longest][0]), corners[longest])
    lip_in = min(0.1, breadth_in * 0.1)
    yield Patch(shape - affinity.translate(shape, -lip_in, -lip_in), BLACK, 96)
    yield Patch(shape - affinity.translate(shape, lip_in * 0.7, lip_in * 0.7), WHITE, 70)
    yield Edging(shape, (44, 44, 46))


def _building(shape: shapely.Polygon) -> Iterator[Coat]:
    """A hipped roof: rows of tiles climb from every wall, each shaded by the way that it slopes."""
    depth_in = _depth_in(shape)
    roof = _ROOFS[round(shape.area * 7) % len(_ROOFS)]
    rows = min(7, max(3, round(depth_in / 0.36)))
    row_in = depth_in / rows
    plan = shape.simplify(shape.length / 400)
    yield from _shadow(shape, min(0.6, depth_in * 0.3), 44)
    yield Patch(shape, roof)
    for row in range(rows):
        eaves = plan.buffer(-row * row_in, join_style="mitre").simplify(row_in / 20)
        if row and eaves.area < 2 * row_in**2 and plan.convex_hull.area > plan.area * 1.02:
            break  # All that is left is the knot where two wings meet.
        for slope, light in _slopes(eaves, row_in):
            tone = mix(roof, (255, 236, 200), light * 0.26) if light > 0 else mix(roof, (20, 14, 24), -light * 0.42)
            yield Patch(slope, mix(tone, BLACK, 0.05 * (row % 2)))
            yield Edging(slope, mix(tone, BLACK, 0.26))
    yield Patch(shape - shape.buffer(-min(0.06, depth_in / 20), join_style="mitre"), mix(roof, BLACK, 0.66))


def _slopes(eaves: BaseGeometry, row_in: float) -> Iterator[tuple[BaseGeometry, float]]:
    """A strip inside each edge, mitred to its neighbours, with how squarely it faces the light, from -1 to 1."""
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
            yield shapely.MultiPoint([start, end, *inner]).convex_hull & part, float(normal @ (0.5, 0.86))


_PAINTERS: dict[TerrainKind, Callable[[shapely.Polygon], Iterator[Coat]]] = {
    "hill": _hill,
    "rough": _rough,
    "road": _road,
    "water": _water,
    "woods": _woods,
    "wall": _wall,
    "building": _building,
}
BOTTOM_UP = tuple(_PAINTERS)
