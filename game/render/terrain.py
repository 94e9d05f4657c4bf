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
from game.render import props
from game.render.coats import Coat, Edging, Masonry, Patch, Strewn
from game.render.noise import Floats
from game.render.theme import BLACK, WHITE, Color, mix

SPILL_IN = 2.5
"""How far shadows and branches may reach beyond an outline."""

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


def _shadow(shape: BaseGeometry, length_in: float, alpha: int) -> Iterator[Coat]:
    for share in (1, 0.5):
        moved = affinity.translate(shape, length_in * share * 0.8, length_in * share)
        yield Patch((moved | shape).buffer(length_in * 0.2, quad_segs=2), _SHADE, alpha)


def _hill(shape: shapely.Polygon) -> Iterator[Coat]:
    """Terraces, like the hills cut for a wargame table."""
    depth_in = _depth_in(shape)
    levels = min(4, max(2, round(depth_in / 1.3)))
    rise_in = min(0.24, depth_in / 12)
    for level in range(levels):
        step_in = depth_in * level / (levels + 0.35)
        terrace = _within(shape, step_in, (depth_in - step_in) * 0.6) if level else shape
        turf = mix((120, 142, 80), (184, 184, 112), level / 3.4)
        yield Patch(affinity.translate(terrace, rise_in * 0.8, rise_in), _SHADE, 52)
        yield Patch(terrace, mix(turf, (96, 76, 44), 0.5))
        yield Patch(
            terrace & affinity.translate(terrace, -rise_in * 0.6, -rise_in * 0.8), mix(turf, (240, 236, 170), 0.34)
        )
        top = terrace & affinity.translate(terrace, rise_in * 0.5, rise_in * 0.6)
        yield Patch(top & affinity.translate(terrace, -rise_in * 0.6, -rise_in * 0.8), turf)
        yield Edging(terrace, mix(turf, (70, 54, 30), 0.6))


def _rough(shape: shapely.Polygon) -> Iterator[Coat]:
    spacing_in = min(0.85, max(0.25, _breadth_in(shape) / 3))
    yield Patch(shape, (120, 116, 76))
    yield Patch(_within(shape, spacing_in * 0.25, spacing_in * 0.5), (134, 120, 84))
    yield Edging(shape, (84, 80, 50))
    yield Strewn(_within(shape, 0.1), props.pebbles(), spacing_in * 0.5, spacing_in * 0.13, fades=True)
    yield Strewn(_within(shape, spacing_in * 0.3), props.rocks(), spacing_in, spacing_in * 0.8, shadow=0.1)


def _road(shape: shapely.Polygon) -> Iterator[Coat]:
    breadth_in = min(_breadth_in(shape), 4)
    yield Patch(shape.buffer(breadth_in * 0.05, quad_segs=3), (122, 124, 76))
    # Bands from the verge inward: the lighter and darker ones read as cart ruts.
    bands = ((0, (146, 126, 88)), (0.05, (180, 158, 116)), (0.22, (164, 140, 102)), (0.29, (186, 164, 122)))
    for share, color in bands:
        yield Patch(_within(shape, breadth_in * share), color)
    yield Strewn(_within(shape, 0.1), props.pebbles(), 0.5, 0.11, fades=True)


def _water(shape: shapely.Polygon) -> Iterator[Coat]:
    breadth_in = min(_breadth_in(shape), 5)
    bank_in = min(0.3, breadth_in * 0.1)
    yield Patch(shape.buffer(bank_in * 1.5, quad_segs=4), (116, 126, 78))
    yield Patch(shape.buffer(bank_in, quad_segs=4), (186, 172, 124))
    yield Patch(shape, (178, 214, 208))
    for step in range(6):
        inset_in = breadth_in * (0.016 + 0.062 * step)
        yield Patch(_within(shape, inset_in, inset_in * 0.3), mix((92, 160, 176), (44, 100, 148), (step / 5) ** 0.8))
    yield Edging(shape, (104, 112, 88))
    size_in = min(1.1, max(0.3, breadth_in * 0.34))
    yield Strewn(_within(shape, size_in * 0.6), props.ripples(), size_in * 1.25, size_in, jitter=0.7, closest_px=14)


def _woods(shape: shapely.Polygon) -> Iterator[Coat]:
    spacing_in = min(1.45, max(0.4, _breadth_in(shape) * 0.55))
    yield Patch(shape, (58, 82, 46))
    yield Patch(_within(shape, spacing_in * 0.2, spacing_in * 0.4), (44, 66, 40))
    yield Edging(shape, (36, 54, 34))
    yield Strewn(_within(shape, spacing_in * 0.33), props.trees(), spacing_in, spacing_in * 1.32, 0.55, shadow=0.13)


def _wall(shape: shapely.Polygon) -> Iterator[Coat]:
    breadth_in = _breadth_in(shape)
    corners = shapely.get_coordinates(shape.exterior)
    runs = np.diff(corners, axis=0)
    longest = int(np.argmax(np.hypot(*runs.T)))
    thickness_in = 2 * _depth_in(shape)
    course_in = max(0.06, thickness_in / max(2, round(thickness_in / 0.45)))
    yield from _shadow(shape, min(0.36, breadth_in * 0.4), 50)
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
    yield from _shadow(shape, min(0.6, depth_in * 0.3), 52)
    yield Patch(shape, roof)
    for row in range(rows):
        eaves = shape.buffer(-row * row_in, join_style="mitre").simplify(row_in / 20)
        for slope, light in _slopes(eaves, row_in):
            tone = mix(roof, (255, 236, 200), light * 0.26) if light > 0 else mix(roof, (20, 14, 24), -light * 0.42)
            yield Patch(slope, mix(tone, BLACK, 0.05 * (row % 2)))
            yield Edging(slope, mix(tone, BLACK, 0.26))
    yield Patch(shape - shape.buffer(-min(0.06, depth_in / 20), join_style="mitre"), mix(roof, BLACK, 0.66))


def _slopes(eaves: BaseGeometry, row_in: float) -> Iterator[tuple[BaseGeometry, float]]:
    """A strip inside each edge, mitred to its neighbours, with how squarely it faces the light, from -1 to 1."""
    for part in polygons(shapely.orient_polygons(eaves)):
        for ring in shapely.get_rings(part):
            corners = shapely.get_coordinates(ring)
            runs = np.diff(corners, axis=0)
            inward: Floats = runs[:, ::-1] * (-1, 1) / np.hypot(*runs.T)[:, None]
            before = np.roll(inward, 1, axis=0)
            mitres = (inward + before) / np.maximum(0.15, 1 + (inward * before).sum(axis=1))[:, None] * row_in
            for edge, (start, end) in enumerate(zip(corners, corners[1:], strict=False)):
                strip = shapely.MultiPoint([start, end, end + mitres[(edge + 1) % len(runs)], start + mitres[edge]])
                yield strip.convex_hull & part, float(inward[edge] @ (0.5, 0.86))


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
