"""Draws a spell or a breath on its way: a wave through its template, a bolt or a missile, coloured by its energy."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random

import shapely

from game.board.effects import Ability, DamageEffect
from game.board.events import SpellCast
from game.geometry.shapes import Point, between
from game.render.overlay import Overlay
from game.render.theme import THEME, Color, mix

_COLORS: dict[str, Color] = {
    "fire": (255, 122, 36),
    "cold": (150, 220, 255),
    "acid": (160, 230, 50),
    "electricity": (130, 180, 255),
    "sonic": (225, 225, 240),
    "force": (200, 150, 255),
    "negative": (120, 70, 160),
    "poison": (110, 190, 90),
}
_CHARM = (235, 150, 225)
_WHITE = (255, 255, 255)
_GLOWS = {"fire": (255, 235, 120)}
_SPARKS = 70
# The share of the time that a circle's missile takes to reach its centre.
_FLIGHT = 0.35


def energy_of(ability: Ability) -> str:
    return next((each.kind for each in ability.effects if isinstance(each, DamageEffect)), "")


def color_of(ability: Ability) -> Color:
    if ability.heals or ability.affects == "friends":
        return THEME.good
    return _COLORS.get(energy_of(ability), THEME.warning if ability.dice else _CHARM)


def draw_spell(pen: Overlay, event: SpellCast, start: Point, progress: float) -> None:
    """`start` is where its user stands."""
    spell, color = event.spell, color_of(event.spell)
    is_thrown = not event.outline or (spell.template not in ("cone", "line") and not spell.centred)
    if is_thrown:
        flight = _FLIGHT if event.outline else 0.7
        if progress < flight:
            _draw_missile(pen, spell, start, between(start, event.at, progress / flight), progress)
            return
        start, progress = event.at, (progress - flight) / (1 - flight)
    if not event.outline:
        pen.ring(event.at, color, 8 + 22 * progress, 5 * (1 - progress) + 1)
        return
    area = shapely.make_valid(shapely.Polygon(event.outline))
    farthest_in = max(math.dist(start, corner) for corner in event.outline)
    # Whole steps let the overlay reuse its tints.
    front, fading = min(1.0, round(progress * 12 + 1) / 7), min(1.0, round((1 - progress) * 10) / 4)
    pen.fill(area.intersection(shapely.Point(start).buffer(farthest_in * front)), color, round(130 * fading))
    if energy_of(spell) == "electricity":
        for number, end in enumerate(_spots(event.outline, start)[-3:]):
            _draw_bolt(pen, start, between(start, end, front), color, progress + number)
        return
    spots = _spots(event.outline, start)
    across_px = math.sqrt(area.area) * pen.camera.scale / pen.ui_scale
    size_px = min(16, max(4, across_px / 9)) if spell.dice else 4
    for number, spot in enumerate(spots):
        age = (progress * 1.5 - 0.6 * number / len(spots)) / 0.9
        if 0 < age < 1:
            radius_px = size_px * (0.4 + number % 4 / 5) * math.sin(math.pi * age) + 1
            glow = mix(color, _GLOWS.get(energy_of(spell), _WHITE), number % 3 / 2.5)
            pen.ring(between(start, spot, 0.8 + age / 5), glow, radius_px, radius_px)


def _draw_missile(pen: Overlay, spell: Ability, start: Point, head: Point, progress: float) -> None:
    color = color_of(spell)
    if energy_of(spell) == "electricity":
        _draw_bolt(pen, start, head, color, progress)
        return
    for share, width_px in ((0.5, 2), (0.8, 4)):
        pen.line([between(start, head, share), head], color, width_px)
    pen.dot(head, mix(color, _WHITE, 0.5), 6)


def _draw_bolt(pen: Overlay, start: Point, end: Point, color: Color, moment: float) -> None:
    points = list(_zigzag(start, end, Random(round(moment * 12)), 7 / pen.camera.scale))
    pen.line(points, color, 5)
    pen.line(points, _WHITE, 2)


def _zigzag(start: Point, end: Point, chance: Random, sway_in: float) -> Iterator[Point]:
    yield start
    for step in range(1, 12):
        x, y = between(start, end, step / 12)
        yield x + chance.uniform(-sway_in, sway_in), y + chance.uniform(-sway_in, sway_in)
    yield end


@lru_cache(maxsize=4)
def _spots(outline: tuple[Point, ...], start: Point) -> list[Point]:
    """Places scattered over a template, nearest to `start` first."""
    chance, area = Random(0), shapely.make_valid(shapely.Polygon(outline))
    left, top, right, bottom = area.bounds
    tried = ((chance.uniform(left, right), chance.uniform(top, bottom)) for _ in range(30 * _SPARKS))
    spots = islice((spot for spot in tried if area.contains(shapely.Point(spot))), _SPARKS)
    return sorted(spots, key=lambda spot: math.dist(start, spot))
