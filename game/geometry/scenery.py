"""The ground as a mover meets it: the size of the table, what blocks, and what slows."""

import math
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise

import shapely

from game.geometry.convex import Convex, convex
from game.geometry.outlines import Finder, area_of, areas_within, convex_parts, fused, inflated, polygons, ring_corners
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point, between


class SlowPatch:
    """One connected area of slow ground. Its very edge is open ground, so that a path may skirt it."""

    def __init__(self, area: shapely.Polygon, extra_cost: float = 1.0) -> None:
        self.extra_cost = extra_cost
        """What it adds to the cost of an inch."""
        self.area = shapely.orient_polygons(area)
        self.rings = [ring_corners(ring) for ring in (self.area.exterior, *self.area.interiors)]
        self._inside = inflated(area, -SKIN_IN)
        shapely.prepare(self._inside)

    def stretches(self, start: Point, end: Point) -> list[tuple[float, float]]:
        """The fractions between which a leg is on this patch."""
        start_x, start_y = start
        run_x, run_y = end[0] - start_x, end[1] - start_y
        length_squared, offset = run_x * run_x + run_y * run_y, start_x * run_y - start_y * run_x
        on_line = SKIN_IN * math.sqrt(length_squared)
        cuts, met = [0.0, 1.0], False
        for ring in self.rings:
            last_x, last_y = ring[-1]
            last_aside = last_x * run_y - last_y * run_x - offset
            for x, y in ring:
                aside = x * run_y - y * run_x - offset
                if (touches := -on_line <= aside <= on_line) or aside * last_aside < 0:
                    back = 0.0 if touches else aside / (aside - last_aside)
                    cut_x, cut_y = x + (last_x - x) * back - start_x, y + (last_y - y) * back - start_y
                    met = True
                    if 0 < (cut := (cut_x * run_x + cut_y * run_y) / length_squared) < 1:
                        cuts.append(cut)
                last_x, last_y, last_aside = x, y, aside
        if not met:
            return []
        return [
            (first, last)
            for first, last in pairwise(sorted(cuts))
            if shapely.contains_xy(self._inside, *between(start, end, (first + last) / 2))
        ]


class Scenery:
    """The table's size, its named blocking outlines, and its slow ground, which comes in layers.

    Each layer under a mover's centre adds the cost of open ground once more, so one makes it double.
    """

    def __init__(
        self, size: Point, blocking: Sequence[tuple[str, Sequence[Point]]], *layers: Sequence[Sequence[Point]]
    ) -> None:
        self.size = size
        self.parts = [(name, part) for name, outline in blocking for part in _convex_parts(tuple(outline))]
        self._part_finder = Finder(areas_within([part.corners for _, part in self.parts]).tolist())
        self._lay(layers)

    def slowed(self, *layers: Sequence[Sequence[Point]]) -> "Scenery":
        """The same obstacles, with other slow ground."""
        other = copy(self)
        other._lay(layers)
        return other

    def with_patches(self, patches: Sequence[SlowPatch], land_cost: float) -> "Scenery":
        """With more slow ground, for a mover whom an inch of open land costs `land_cost`."""
        other = copy(self)
        other._patches = [*(SlowPatch(each.area, each.extra_cost * land_cost) for each in self._patches), *patches]
        other._patch_finder = Finder([patch.area for patch in other._patches])
        return other

    def _lay(self, layers: Sequence[Sequence[Sequence[Point]]]) -> None:
        self._patches = [SlowPatch(area) for layer in layers for area in polygons(fused(list(map(area_of, layer))))]
        self._patch_finder = Finder([patch.area for patch in self._patches])

    def blocking_near(self, start: Point, end: Point, margin_in: float) -> list[tuple[str, Convex]]:
        """The named convex parts of blocking terrain that may be within `margin_in` of the segment."""
        return [self.parts[number] for number in self._part_finder.near(start, end, margin_in)]

    def slow_near(self, start: Point, end: Point, margin_in: float) -> list[SlowPatch]:
        return [self._patches[number] for number in self._patch_finder.near(start, end, margin_in)]

    def cost_in(self, start: Point, end: Point) -> float:
        """The allowance that the centre spends on this leg."""
        if not (stretches := self._slow_stretches(start, end)):
            return math.dist(start, end)
        return math.dist(start, end) * (1 + sum((last - first) * extra for first, last, extra in stretches))

    def affordable(self, start: Point, end: Point, allowance_in: float) -> float:
        """The fraction of the leg that the allowance pays for: exactly 1 if it is enough."""
        if self.cost_in(start, end) <= max(allowance_in, 0.0) + TOLERANCE_IN:
            return 1.0
        left, reached, rate = max(allowance_in, 0.0) / math.dist(start, end), 0.0, 1.0
        stretches = self._slow_stretches(start, end)
        for at, change in sorted(rim for first, last, extra in stretches for rim in ((first, extra), (last, -extra))):
            if left <= (at - reached) * rate:
                break
            left, reached, rate = left - (at - reached) * rate, at, rate + change
        return reached + left / rate

    def _slow_stretches(self, start: Point, end: Point) -> list[tuple[float, float, float]]:
        near = self._patch_finder.near(start, end, 0.0)
        if not near or math.dist(start, end) < SKIN_IN:
            return []
        patches = (self._patches[number] for number in near)
        return sorted((*each, patch.extra_cost) for patch in patches for each in _stretches(patch, start, end))


# When one door opens, every other outline stays as it was.
@lru_cache(maxsize=16384)
def _convex_parts(outline: tuple[Point, ...]) -> list[Convex]:
    return [convex(part) for part in convex_parts(area_of(outline))]


# A leg is costed by whoever proposes it, and again at each step of planning the move.
_stretches = lru_cache(maxsize=256)(SlowPatch.stretches)
