"""The small things that are scattered over terrain, each about one unit across and lit from the top left."""

import random
from functools import cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import heading
from game.render.drawing.art import Drawing, Part, outlined, oval, polygon_of, star, taper
from game.render.theme import BLACK, WHITE, Color, mix

_SUN: Color = (214, 226, 120)
_LEAVES: tuple[Color, ...] = ((50, 104, 52), (62, 116, 54), (44, 96, 58), (78, 122, 50), (54, 110, 60), (98, 124, 48))


@cache
def trees() -> tuple[Drawing, ...]:
    return (*(_broadleaf(leaf, random.Random(seed)) for seed, leaf in enumerate(_LEAVES)), _fir())


@cache
def stones() -> tuple[Drawing, ...]:
    sizes = (0.5, 0.36, 0.26, 0.42, 0.2, 0.3)
    return tuple(Drawing(_boulder(size, random.Random(seed))) for seed, size in enumerate(sizes))


@cache
def rocks() -> tuple[Drawing, ...]:
    """Stones with scrub among them."""
    return (*stones(), _tuft((92, 98, 50), 0.8, 0.09), _tuft((176, 164, 104), 0.7, 0.08))


@cache
def wet_rocks() -> tuple[Drawing, ...]:
    """Each in a ring of foam."""
    return tuple(
        Drawing([((222, 238, 232), oval(0.02, 0.03, size * 1.16, size)), *_boulder(size, random.Random(seed))])
        for seed, size in enumerate((0.42, 0.2, 0.3, 0.16, 0.36, 0.24))
    )


@cache
def reeds() -> tuple[Drawing, ...]:
    return (_tuft((52, 88, 44), 1, 0.06), _tuft((138, 156, 76), 0.9, 0.06), _tuft((74, 110, 48), 1.1, 0.06))


@cache
def tufts() -> tuple[Drawing, ...]:
    greens: tuple[Color, ...] = ((80, 108, 58), (120, 146, 84), (84, 112, 60), (126, 146, 82), (78, 106, 60))
    return tuple(_tuft(green, 1 - 0.1 * number, 0.05) for number, green in enumerate(greens))


@cache
def pebbles() -> tuple[Drawing, ...]:
    tones: tuple[Color, ...] = ((150, 128, 94), (204, 184, 146), (160, 140, 106), (196, 174, 134))
    return tuple(Drawing([(tone, oval(0, 0, 0.5 - 0.08 * n, 0.36 - 0.05 * n))]) for n, tone in enumerate(tones))


@cache
def ripples() -> tuple[Drawing, ...]:
    def ripple(length: float, color: Color) -> Drawing:
        swell = ((-1, 0.02, 0.004), (-0.6, -0.05, 0.02), (-0.2, 0.02, 0.028), (0.2, -0.05, 0.028), (0.6, 0.02, 0.02))
        return Drawing([(color, taper(*((x * length, y, r) for x, y, r in (*swell, (1, -0.04, 0.004)))))])

    return (ripple(0.5, (136, 190, 208)), ripple(0.36, (104, 164, 192)), ripple(0.44, (84, 146, 180)))


@cache
def waves() -> tuple[Drawing, ...]:
    """A map's sign for water, bold enough to be seen on any picture."""
    swell = ((-0.45, 0.03), (-0.27, -0.07), (-0.09, 0.03), (0.09, -0.07), (0.27, 0.03), (0.45, -0.07))
    crest = taper(*((x, y, 0.04) for x, y in swell))
    return (Drawing(outlined([((226, 244, 255), crest)], 0.02, (28, 84, 150))),)


def _broadleaf(leaf: Color, rng: random.Random) -> Drawing:
    size = rng.uniform(0.86, 1.06)

    def clump(x: float, y: float, radius: float, lobes: int) -> BaseGeometry:
        angles = (360 * (lobe + rng.uniform(-0.2, 0.2)) / lobes for lobe in range(lobes))
        rim = [
            oval(x + a * radius * 0.7, y + b * radius * 0.7, radius * rng.uniform(0.28, 0.38))
            for a, b in map(heading, angles)
        ]
        return shapely.union_all([oval(x, y, radius * 0.76), *rim]).simplify(0.002)

    parts = outlined([(mix(leaf, BLACK, 0.28), clump(0, 0, 0.48 * size, 10))], 0.012, mix(leaf, BLACK, 0.6))
    parts += [(leaf, clump(-0.035, -0.045, 0.4 * size, 9)), (mix(leaf, _SUN, 0.16), clump(-0.08, -0.1, 0.28 * size, 7))]
    for x, y, radius in ((-0.15, -0.17, 0.12), (0.06, -0.19, 0.07), (-0.18, 0.05, 0.065)):
        parts.append((mix(leaf, _SUN, 0.34), clump(x * size, y * size, radius, 5)))
    return Drawing(parts)


def _fir() -> Drawing:
    needle: Color = (38, 88, 54)
    tiers = [
        (mix(needle, _SUN, 0.09 * n), star(11 - 2 * n, 0.48 - 0.12 * n, 0.35 - 0.1 * n, (-0.015 * n, -0.02 * n)))
        for n in range(4)
    ]
    return Drawing(outlined(tiers, 0.01, mix(needle, BLACK, 0.45)))


def _boulder(size: float, rng: random.Random) -> list[Part]:
    stone = mix((150, 146, 136), (164, 148, 120), rng.random())
    spokes = ((heading(60 * corner + rng.uniform(-18, 18)), size * rng.uniform(0.72, 1)) for corner in range(6))
    rim = [(x * reach, y * reach * 0.86) for (x, y), reach in spokes]
    top = polygon_of(*((x * 0.68 - size * 0.12, y * 0.64 - size * 0.15) for x, y in rim))
    return [
        *outlined([(mix(stone, BLACK, 0.24), polygon_of(*rim))], 0.025, mix(stone, BLACK, 0.6)),
        (mix(stone, WHITE, 0.18), top),
    ]


def _tuft(color: Color, size: float, blade: float) -> Drawing:
    tips = ((-0.5, -0.1), (-0.26, -0.36), (-0.02, -0.52), (0.22, -0.4), (0.46, -0.2))
    return Drawing(
        (color, polygon_of((x * size * 0.3 - blade, 0.2), (x * size * 0.3 + blade, 0.2), (x * size, y * size)))
        for x, y in tips
    )
