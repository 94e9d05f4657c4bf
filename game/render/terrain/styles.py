"""What each kind of terrain looks like, as layers. The light comes from the top left."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import shapely
from shapely import affinity

from game.render.terrain import openings, props
from game.render.terrain.contours import along, breadth_of, curved, depth_of, ragged, simplified, within
from game.render.terrain.features import Feature
from game.render.terrain.layers import Edging, PaintLayer, Patch, Scatter
from game.render.terrain.structures import SHADE, bridge, building, courses, rampart, wall
from game.render.theme import Color, mix

SPILL_IN = 2.5
"""How far shadows and branches may reach beyond an outline."""

_FROM_AFAR: dict[Feature, Color] = {
    "wall": (150, 148, 142),
    "building": (160, 92, 66),
    "water": (62, 124, 160),
    "woods": (44, 88, 48),
    "rough": (134, 122, 90),
    "road": (176, 154, 114),
    "hill": (146, 158, 90),
    "rubble": (128, 120, 108),
    "pool": (36, 72, 92),
    "ford": (140, 190, 186),
    "bridge": (186, 170, 142),
    "parapet": (150, 148, 142),
    "rampart": (182, 172, 150),
}
_TRACINGS: dict[Feature, tuple[Color, int]] = {
    "wall": ((255, 196, 84), 96),
    "building": ((255, 196, 84), 40),
    "water": ((40, 132, 232), 104),
    "woods": ((36, 150, 60), 84),
    "rough": ((190, 110, 48), 76),
    "road": ((248, 228, 176), 92),
    "hill": ((226, 230, 150), 40),
    "bridge": ((248, 228, 176), 60),
    "parapet": ((255, 196, 84), 96),
    "rampart": ((226, 230, 150), 56),
}


@lru_cache(maxsize=1024)
def layers_of(kind: Feature, shape: shapely.Polygon, traced: bool, distant: bool) -> tuple[PaintLayer, ...]:
    """`traced` terrain lies on a picture, which must show through it.

    `distant` terrain is too small on the screen to show any detail, and gets one colour. Doors and windows are
    always painted in full, since players must be able to find them.
    """
    if kind in openings.PAINTERS:
        return tuple(_PAINTERS[kind](shape))
    if traced:
        return tuple(_tracing(kind, shape, distant))
    if distant:
        return (Patch(shape, _FROM_AFAR[kind]),)
    return tuple(_PAINTERS[kind](shape))


def _tracing(kind: Feature, shape: shapely.Polygon, distant: bool) -> Iterator[PaintLayer]:
    """A tint and an outline. Ground also gets a rim and a few things of its kind, as a picture may be any colour."""
    color, alpha = _TRACINGS[kind]
    yield Patch(shape, color, alpha)
    if kind in ("wall", "building", "parapet") or distant:
        yield Edging(shape, mix(color, (255, 244, 214), 0.55))
        return
    size_in = min(1.5, max(0.3, breadth_of(shape) * 0.4))
    yield Patch(shape - within(shape, size_in * 0.13), color, 225)
    yield Edging(shape, mix(color, SHADE, 0.7))
    inner = within(shape, size_in * 0.5)
    if kind == "woods":
        yield Scatter(inner, props.trees(), size_in * 1.7, size_in, 0.6, shadow=0.13, closest_px=16)
    elif kind == "rough":
        yield Scatter(inner, props.rocks(), size_in * 1.05, size_in * 0.85, 0.7, shadow=0.1, closest_px=11)
    elif kind == "water":
        yield Scatter(inner, props.waves(), size_in * 1.4, size_in, 0.4, closest_px=16)
    elif kind == "road":
        ruts = within(shape, size_in * 0.62)
        yield Patch(ruts - within(ruts, size_in * 0.09), (112, 84, 48), 170)
    else:
        yield Edging(within(shape, depth_of(shape) * 0.45), color)


def _hill(outline: shapely.Polygon) -> Iterator[PaintLayer]:
    """Terraces, like the hills cut for a wargame table."""
    shape = simplified(outline, 120)
    depth_in = depth_of(shape)
    levels = min(4, max(2, round(depth_in / 1.3)))
    rise_in = min(0.36, depth_in / 11)
    for level in range(levels):
        step_in = depth_in * level / (levels + 0.35)
        inner = within(shape, step_in, (depth_in - step_in) * (0.6 if level else 0.35))
        terrace = ragged(inner, 0, rise_in * (0.55 + 0.07 * level))
        turf = mix((122, 144, 78), (178, 182, 108), level / 3.4)
        lit = terrace & affinity.translate(terrace, -rise_in * 0.6, -rise_in * 0.8)
        yield Patch(affinity.translate(terrace, rise_in * 0.8, rise_in), SHADE, 56)
        yield Patch(terrace, mix(turf, (104, 78, 44), 0.68))
        yield Patch(lit, mix(turf, (240, 236, 170), 0.3))
        yield Patch(lit & affinity.translate(terrace, rise_in * 0.5, rise_in * 0.6), turf)
        yield Edging(terrace, mix(turf, (70, 54, 30), 0.55))
    yield Scatter(within(shape, depth_in * 0.15), props.tufts(), 0.9, 0.24, jitter=1.6, closest_px=18, fades=True)


def _rough(outline: shapely.Polygon) -> Iterator[PaintLayer]:
    spacing_in = min(0.95, max(0.25, breadth_of(outline) / 3))
    shape = curved(outline, spacing_in * 0.15)
    yield Patch(ragged(shape, spacing_in * 0.35, spacing_in * 0.24), (118, 120, 74), 170)
    yield Patch(ragged(shape, 0, spacing_in * 0.1), (126, 116, 80))
    yield Patch(ragged(within(shape, spacing_in * 0.6), 0, spacing_in * 0.2), (138, 124, 88))
    yield Scatter(within(shape, 0.1), props.pebbles(), spacing_in * 0.45, spacing_in * 0.13, fades=True)
    rim = along(within(shape, spacing_in * 0.25), spacing_in * 1.1)
    yield Scatter(
        within(shape, spacing_in * 0.7),
        props.rocks(),
        spacing_in,
        spacing_in * 0.9,
        shadow=0.1,
        closest_px=7,
        extra_places=rim,
    )


def _rubble(outline: shapely.Polygon) -> Iterator[PaintLayer]:
    """Rough ground indoors, where nothing grows."""
    spacing_in = min(0.95, max(0.2, breadth_of(outline) / 3.5))
    shape = curved(outline, spacing_in * 0.15)
    yield Patch(ragged(shape, spacing_in * 0.25, spacing_in * 0.2), (70, 64, 58), 110)
    yield Patch(ragged(shape, 0, spacing_in * 0.1), (92, 86, 78))
    yield Scatter(within(shape, 0.05), props.pebbles(), spacing_in * 0.35, spacing_in * 0.16, fades=True)
    yield Scatter(
        within(shape, spacing_in * 0.3), props.stones(), spacing_in * 0.7, spacing_in, shadow=0.1, closest_px=7
    )


def _pool(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    """Water indoors, within a stone kerb."""
    breadth_in = min(breadth_of(shape), 5)
    yield Patch(shape.buffer(min(0.25, breadth_in * 0.07), join_style="mitre"), (156, 150, 138))
    for step in range(4):
        yield Patch(within(shape, breadth_in * 0.07 * step), mix((54, 96, 108), (22, 50, 70), step / 3))
    size_in = min(1.2, max(0.3, breadth_in * 0.36))
    yield Scatter(within(shape, size_in * 0.6), props.ripples(), size_in * 1.3, size_in, jitter=0.7, closest_px=14)
    yield Edging(shape, (30, 34, 36))


def _road(outline: shapely.Polygon) -> Iterator[PaintLayer]:
    breadth_in = min(breadth_of(outline), 4)
    shape = curved(outline, breadth_in * 0.1)
    yield Patch(ragged(shape, breadth_in * 0.07, breadth_in * 0.036), (120, 126, 76))
    # Bands from the verge inward: the darker one reads as cart ruts.
    bands = ((0, (150, 132, 92)), (0.06, (176, 154, 114)), (0.22, (164, 141, 103)), (0.3, (181, 160, 119)))
    for share, color in bands:
        yield Patch(ragged(within(shape, breadth_in * share), 0, breadth_in * (0.022 + share / 40)), color)
    yield Scatter(within(shape, 0.1), props.pebbles(), 0.5, 0.1, fades=True)


def _water(outline: shapely.Polygon) -> Iterator[PaintLayer]:
    """The waterline keeps within a fifth of an inch of the true outline, as that stops a counter."""
    breadth_in = min(breadth_of(outline), 5)
    bank_in = min(0.32, breadth_in * 0.1)
    shape = ragged(curved(outline, bank_in * 0.45), 0, bank_in * 0.16)
    yield Patch(ragged(shape, bank_in * 2, bank_in * 0.6), (70, 104, 60), 110)
    yield Patch(ragged(shape, bank_in * 1.05, bank_in * 0.45), (184, 170, 124))
    yield Patch(ragged(shape, bank_in * 0.36, bank_in * 0.16), (146, 142, 110))
    yield Patch(shape, (168, 206, 200))
    for step in range(6):
        inset_in = breadth_in * (0.026 + 0.058 * step)
        depths = ragged(within(shape, inset_in, inset_in * 0.3), 0, breadth_in * (0.011 + 0.007 * step))
        yield Patch(depths & shape, mix((96, 162, 174), (46, 104, 148), (step / 5) ** 0.8))
    size_in = min(1.2, max(0.3, breadth_in * 0.36))
    yield Scatter(within(shape, size_in * 0.6), props.ripples(), size_in * 1.1, size_in, jitter=0.7, closest_px=14)
    rushes = along(shape.buffer(bank_in * 1.3, quad_segs=2), bank_in * 1.6)
    clumps = tuple((x, y) for x, y in rushes if math.sin(x * 0.9 + y * 0.5) + math.sin(y * 1.3 - x * 0.37) > 1.05)
    yield Scatter(shapely.Polygon(), props.reeds(), bank_in * 3, bank_in * 2.2, fades=True, extra_places=clumps)


def _ford(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    """It lies over the river's own layers, and lets less of them through toward its middle."""
    spacing_in = min(0.95, max(0.25, breadth_of(shape) / 3))
    for inset, color in (
        (-0.2, (110, 172, 184)),
        (0.1, (124, 182, 186)),
        (0.5, (140, 190, 186)),
        (1.2, (166, 194, 170)),
    ):
        bed = within(shape, max(inset, 0) * spacing_in, spacing_in * 0.8).buffer(-min(inset, 0) * spacing_in)
        yield Patch(ragged(bed, 0, spacing_in * (0.14 + inset / 6)), color, 150)
    yield Scatter(within(shape, 0.1), props.pebbles(), spacing_in * 0.4, spacing_in * 0.16, fades=True)
    yield Scatter(within(shape, spacing_in * 0.6), props.ripples(), spacing_in * 1.2, spacing_in * 1.2)
    yield Scatter(within(shape, spacing_in * 0.4), props.wet_rocks(), spacing_in * 1.05, spacing_in * 0.85)


def _woods(shape: shapely.Polygon) -> Iterator[PaintLayer]:
    spacing_in = min(1.45, max(0.4, breadth_of(shape) * 0.55))
    yield Patch(ragged(shape, spacing_in * 0.14, spacing_in * 0.08), (78, 102, 58))
    yield Patch(ragged(shape, 0, spacing_in * 0.04), (56, 80, 46))
    yield Patch(within(shape, spacing_in * 0.4, spacing_in * 0.4), (42, 62, 40))
    eaves = along(within(shape, spacing_in * 0.48), spacing_in * 0.95)
    heart = within(shape, spacing_in * (1 if eaves else 0.4))
    yield Scatter(heart, props.trees(), spacing_in, spacing_in * 1.3, 0.55, shadow=0.13, extra_places=eaves)


_PAINTERS: dict[Feature, Callable[[shapely.Polygon], Iterator[PaintLayer]]] = {
    "hill": _hill,
    "rough": _rough,
    "road": _road,
    "water": _water,
    "ford": _ford,
    "rubble": _rubble,
    "pool": _pool,
    "bridge": bridge,
    "parapet": courses,
    "rampart": rampart,
    "woods": _woods,
    "wall": wall,
    "building": building,
    **openings.PAINTERS,
}
BOTTOM_UP = tuple(_PAINTERS)
