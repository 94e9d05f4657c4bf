"""Marks laid on the table for one frame: zones, paths, measures and labels."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from game.board.events import Measure
from game.engine.views import Zone
from game.geometry.outlines import polygons
from game.geometry.shapes import Point, Square, between
from game.render.camera import Camera
from game.render.drawing.art import rings_of
from game.render.drawing.cache import SurfaceCache
from game.render.drawing.strokes import clipped, pill, stroke
from game.render.drawing.text import shorten
from game.render.theme import THEME, Color

_TINTS = SurfaceCache(megabytes=28)
_ZONE_ALPHA = {"front": 84, "side": 56, "rear": 56, "reach": 64}
_DASH_PX = 8
# A distant character is drawn this wide, however small its counter is.
_SMALLEST_BOX_PX = 22


class Overlay:
    """Draws on the table, with places in inches and widths in pixels, and never outside the viewport."""

    def __init__(self, surface: Surface, camera: Camera, ui_scale: float = 1.0) -> None:
        self.surface = surface
        self.camera = camera
        self.ui_scale = ui_scale
        self.taken: list[Rect] = []
        """Where names and labels lie, which `label_beside` keeps clear of."""
        self._held: list[Callable[[], object]] | None = None

    @contextmanager
    def labels_last(self) -> Iterator[None]:
        """Holds labels, dots and rings back until the end, so that nothing else that is drawn within covers them."""
        self._held = []
        try:
            yield
        finally:
            held, self._held = self._held, None
        for draw in held:
            self._draw_or_hold(draw)

    def fill(self, shape: BaseGeometry, color: Color, alpha: int = 70, outline_px: float = 0) -> None:
        """Tints the areas of `shape`, leaving its holes. A shape that was filled a frame ago costs one blit."""
        if shape.is_empty:
            return
        scale, origin = self.camera.scale, self.camera.origin
        outline_px *= self.ui_scale
        area = self._area_of(shape, outline_px + 2)
        if not area:
            return
        key = (shape.wkb, color, alpha, outline_px, scale, tuple(area))
        tint = _TINTS.get(key) or _TINTS.keep(key, _tint(shape, scale, area, color, alpha, outline_px))
        self.surface.blit(tint, area.move(origin))

    def outline(self, shape: BaseGeometry, color: Color, width_px: float = 2, dashed: bool = False) -> None:
        """Traces the edges of areas, and any bare lines."""
        for part in shapely.get_parts(shapely.get_parts(shape)):
            for line in shapely.get_rings(part) if isinstance(part, shapely.Polygon) else (part,):
                self.line(shapely.get_coordinates(line).tolist(), color, width_px, dashed)

    def line(
        self, points: Sequence[Point], color: Color, width_px: float = 2, dashed: bool = False, closed: bool = False
    ) -> None:
        self._stroke(self._pixels([*points, *points[:1]] if closed else points), color, width_px, dashed)

    def arrow(self, points: Sequence[Point], color: Color, width_px: float = 3, dashed: bool = False) -> None:
        """A line with a dark edge and a head at its last point."""
        pixels = self._pixels(points)
        while len(pixels) > 1 and math.dist(pixels[-1], pixels[-2]) < 1:
            del pixels[-2]
        if len(pixels) < 2:
            return
        tip, leg_px = pixels[-1], math.dist(pixels[-1], pixels[-2])
        head_px = (6 + 2.6 * width_px) * self.ui_scale
        ahead = ((tip[0] - pixels[-2][0]) / leg_px * head_px, (tip[1] - pixels[-2][1]) / leg_px * head_px)
        shaft = [*pixels[:-1], between(tip, pixels[-2], min(1, 0.7 * head_px / leg_px))]
        head = [
            (tip[0] - back * ahead[0] - aside * ahead[1], tip[1] - back * ahead[1] + aside * ahead[0])
            for back, aside in ((0, 0), (1, 0.52), (0.78, 0), (1, -0.52))
        ]
        self._stroke(shaft, THEME.ink, width_px + 2, dashed)
        if self._near_view(tip, 2 * head_px):
            self._stroke([*head, tip], THEME.ink, 3)
            with clipped(self.surface, self.camera.viewport):
                pygame.draw.polygon(self.surface, color, head)
                pygame.draw.aalines(self.surface, color, True, head)
        self._stroke(shaft, color, width_px, dashed)

    def dot(self, point: Point, color: Color, radius_px: float = 4) -> None:
        self._circle(point, THEME.ink, radius_px + 1.5, 0)
        self._circle(point, color, radius_px, 0)

    def ring(self, point: Point, color: Color, radius_px: float, width_px: float = 2) -> None:
        self._circle(point, color, radius_px, max(1, round(width_px * self.ui_scale)))

    def label(
        self,
        string: str,
        point: Point,
        color: Color = THEME.text,
        fill: Color = THEME.ink,
        size_px: float = 14,
        offset_px: Point = (0, 0),
    ) -> Rect:
        """A pill centred on `point`, or as near as keeps it in the viewport. Returns where it lies."""
        viewport, size_px = self.camera.viewport, round(size_px * self.ui_scale)
        made = pill((shorten(string, size_px, viewport.width - 2 * size_px, bold=True),), size_px, color, fill)
        x, y = self.camera.to_screen(point)
        centre = (x + offset_px[0] * self.ui_scale, y + offset_px[1] * self.ui_scale)
        place = made.get_rect(center=centre).clamp(viewport.inflate(-4, -4))
        self._draw_or_hold(partial(self.surface.blit, made, place))
        return place

    def label_beside(
        self,
        string: str,
        square: Square,
        others: Iterable[Square] = (),
        color: Color = THEME.text,
        fill: Color = THEME.ink,
        size_px: float = 14,
        gap_px: float = 2,
    ) -> Rect:
        """A label next to a counter and never on it, on whichever side hides least of `others` and of `taken`."""
        made = pill((string,), round(size_px * self.ui_scale), color, fill)
        own, counters = self._box(square), [self._box(other) for other in others]
        box, view = own.inflate(2 * gap_px * self.ui_scale, 2 * gap_px * self.ui_scale), self.camera.viewport
        rect = made.get_rect()
        places = (
            *(rect.move_to(midbottom=box.midtop), rect.move_to(midtop=box.midbottom)),
            *(rect.move_to(midleft=box.midright), rect.move_to(midright=box.midleft)),
            *(rect.move_to(bottomleft=(box.right, own.top)), rect.move_to(bottomright=(box.left, own.top))),
            *(rect.move_to(topleft=(box.right, own.bottom)), rect.move_to(topright=(box.left, own.bottom))),
        )

        def hidden(place: Rect) -> tuple[bool, int]:
            parts = (place.clip(each) for each in (*counters, *counters, *self.taken))
            return not view.contains(place), sum(part.width * part.height for part in parts)

        self.taken.append(place := min(places, key=hidden))
        self._draw_or_hold(partial(self.surface.blit, made, place))
        return place

    def _box(self, square: Square) -> Rect:
        across_px = max(2 * square.extent_in * self.camera.scale, _SMALLEST_BOX_PX * self.ui_scale)
        return Rect(0, 0, across_px, across_px).move_to(center=self.camera.to_screen(square.at))

    def highlight(self, square: Square, color: Color, width_px: float = 3, dashed: bool = False) -> None:
        """A frame just outside a counter."""
        clearance_in = (3 + width_px) * self.ui_scale / self.camera.scale
        corners = square._replace(counter_in=square.counter_in + clearance_in).corners
        self.line(corners, THEME.ink, width_px + 2, dashed, closed=True)
        self.line(corners, color, width_px, dashed, closed=True)

    def zones(self, zones: Iterable[Zone], labels: bool = True) -> None:
        """Arcs and reach as tinted ground; range bands as dashed limits, which leave the table readable."""
        zones = [zone for zone in zones if not zone.shape.is_empty]
        for zone in zones:
            if zone.kind == "range":
                for part in polygons(zone.shape):
                    self.outline(part.exterior, THEME.range, 1, dashed=True)
            else:
                self.fill(zone.shape, getattr(THEME, zone.kind), _ZONE_ALPHA[zone.kind], outline_px=1)
        for zone in zones:
            if labels and zone.label and (point := self.label_spot(zone)):
                self.label(zone.label, point, getattr(THEME, zone.kind), size_px=11)

    def measures(self, measures: Iterable[Measure]) -> None:
        """The lines and areas that a ruling rests on, with labels that do not overlap."""
        measures = [measure for measure in measures if measure.points]
        for measure in measures:
            if measure.closed and len(measure.points) > 2:
                self.fill(shapely.make_valid(shapely.Polygon(measure.points)), THEME.measure, 40)
            self.line(measure.points, THEME.ink, 4, closed=measure.closed)
            self.line(measure.points, THEME.measure, 2, closed=measure.closed)
            for end in () if measure.closed else (measure.points[0], measure.points[-1]):
                self.dot(end, THEME.measure, 3)
        taken: list[Rect] = []
        for measure in (measure for measure in measures if measure.label):
            x, y = np.mean(measure.points, axis=0).tolist()
            middle_x, middle_y = self.camera.to_screen((x, y))
            room = Rect(0, 0, 80 * self.ui_scale, 22 * self.ui_scale)
            lifts = range(-18, -19 - 26 * len(taken), -26)
            spots = ((lift, room.move_to(center=(middle_x, middle_y + lift * self.ui_scale))) for lift in lifts)
            lift = next((lift for lift, spot in spots if spot.collidelist(taken) < 0), lifts[-1])
            taken.append(self.label(measure.label, (x, y), THEME.measure, offset_px=(0, lift)))

    def label_spot(self, zone: Zone) -> Point | None:
        """Where a zone's name goes; None if it is out of sight or the zone is too narrow to hold it."""
        part = max(polygons(zone.shape), key=lambda polygon: polygon.area, default=None)
        if part is None:
            return None
        if zone.kind == "range":
            left, top, right, bottom = self.camera.visible
            inset_in = 40 * self.ui_scale / self.camera.scale
            view = shapely.box(left + inset_in, top + inset_in, right - inset_in, bottom - inset_in)
            seen = part.exterior.intersection(view)
            if seen.is_empty:
                return None
            x, y = shapely.get_coordinates(shapely.shortest_line(seen, view.centroid))[0].tolist()
            return (x, y)
        if part.area / part.length * self.camera.scale < 7 * self.ui_scale:
            return None
        spot = part.centroid if part.contains(part.centroid) else part.point_on_surface()
        return (spot.x, spot.y) if self._near_view(self.camera.to_screen((spot.x, spot.y)), 0) else None

    def _area_of(self, shape: BaseGeometry, margin_px: float) -> Rect:
        """The visible part of the shape's box, in pixels from the table's corner."""
        x, y = self.camera.origin
        view = self.camera.viewport.move(-x, -y)
        left, top, right, bottom = (edge * self.camera.scale for edge in shape.bounds)
        left, top = max(view.left, int(left - margin_px)), max(view.top, int(top - margin_px))
        right, bottom = min(view.right, int(right + margin_px)), min(view.bottom, int(bottom + margin_px))
        return Rect(left, top, right - left, bottom - top) if left < right and top < bottom else Rect()

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        (left, top), scale = self.camera.origin, self.camera.scale
        return [(left + point[0] * scale, top + point[1] * scale) for point in points]

    def _stroke(self, pixels: Sequence[Point], color: Color, width_px: float, dashed: bool = False) -> None:
        with clipped(self.surface, self.camera.viewport):
            stroke(self.surface, color, pixels, width_px * self.ui_scale, _DASH_PX * self.ui_scale if dashed else 0)

    def _circle(self, point: Point, color: Color, radius_px: float, width_px: int) -> None:
        centre, radius_px = self.camera.to_screen(point), radius_px * self.ui_scale
        if self._near_view(centre, radius_px):
            self._draw_or_hold(partial(pygame.draw.aacircle, self.surface, color, centre, radius_px, width_px))

    def _draw_or_hold(self, draw: Callable[[], object]) -> None:
        if self._held is not None:
            self._held.append(draw)
            return
        with clipped(self.surface, self.camera.viewport):
            draw()

    def _near_view(self, pixel: Point, margin_px: float) -> bool:
        return pygame.FRect(self.camera.viewport).inflate(2 * margin_px, 2 * margin_px).collidepoint(pixel)


def _tint(shape: BaseGeometry, scale: float, area: Rect, color: Color, alpha: int, outline_px: float) -> Surface:
    tint = Surface(area.size, pygame.SRCALPHA)
    tint.fill((*color, 0))
    # The cut lies outside the picture, so that it gets no outline.
    cut = area.inflate(2 * outline_px + 8, 2 * outline_px + 8)
    seen = shapely.clip_by_rect(shape, cut.left / scale, cut.top / scale, cut.right / scale, cut.bottom / scale)
    edges = []
    for is_hole, ring in rings_of(seen):
        edges.append((ring * scale - area.topleft).tolist())
        pygame.draw.polygon(tint, (*color, 0 if is_hole else 255), edges[-1])
    for points in edges:
        pygame.draw.aalines(tint, color, False, points)
    tint.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    for points in edges if outline_px else ():
        stroke(tint, color, points, outline_px)
    return tint
