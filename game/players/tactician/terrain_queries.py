"""What the terrain does to lines and places. It only ranks them: the rules judge the one that is chosen."""

import math
from functools import cached_property, lru_cache

import shapely

from game.board.board import Board
from game.board.terrain import (
    BLOCKS_MOVEMENT,
    BLOCKS_SIGHT,
    DOUBLE_COST,
    GIVES_COVER,
    RAISED,
    STOPS_MELEE,
    WOODS_SIGHT_IN,
)
from game.board.terrain_geometry import TerrainGeometry
from game.geometry.masses import Masses
from game.geometry.outlines import Finder, envelope, points_of
from game.geometry.shapes import Point, Square

_INTO_COVER_IN = 0.05
_HAIR_IN = 1e-4
_FEW = 24


class _Areas:
    """Lines against areas in plain arithmetic, which on a few sides is ten times as quick as a call to Shapely.

    A line that grazes a side may go either way.
    """

    def __init__(self, masses: Masses) -> None:
        self._finder = Finder(masses.areas)
        self._boxes = [(*area.bounds, [points_of(ring) for ring in shapely.get_rings(area)]) for area in masses.areas]

    def stretches(self, start: Point, end: Point) -> list[list[tuple[float, float]]]:
        """For each area that the line goes into, the fractions at which it does and comes out."""
        (start_x, start_y), (end_x, end_y) = start, end
        west, east = (start_x, end_x) if start_x < end_x else (end_x, start_x)
        north, south = (start_y, end_y) if start_y < end_y else (end_y, start_y)
        boxes = (
            self._boxes
            if len(self._boxes) <= _FEW
            else [self._boxes[each] for each in self._finder.near(start, end, 0)]
        )
        found = []
        for left, top, right, bottom, rings in boxes:
            if (
                left < east
                and right > west
                and top < south
                and bottom > north
                and (inside := _inside(rings, start, end))
            ):
                found.append(inside)
        return found

    def may_be_near(self, at: Point, within_in: float) -> bool:
        return bool(self._finder.near(at, at, within_in))

    def holds(self, at: Point) -> bool:
        return bool(self.stretches(at, (at[0] + _HAIR_IN, at[1])))


class TerrainQueries:
    def __init__(self, geometry: TerrainGeometry) -> None:
        self._geometry = geometry
        self._obstacles, self._barriers, self._walls, self._woods, self._heights, self._slow = (
            _Areas(geometry.masses(kinds)) if geometry.outlines(kinds) else None
            for kinds in (BLOCKS_MOVEMENT, STOPS_MELEE, BLOCKS_SIGHT, GIVES_COVER, RAISED, DOUBLE_COST)
        )
        fog = any(veil is not geometry.sight.screens for veil, _ in geometry.sight.veils)
        self._asks_the_rules = fog or bool(geometry.outlines(frozenset({"rampart"})))
        self.slows = self._slow is not None
        self.hides = bool(self._walls or self._woods or fog)
        # A line or a place is asked about for the piece's shot and for the foe's, and again while neither moves.
        self.is_hidden = lru_cache(maxsize=1024)(self._is_hidden)
        self.is_covered = lru_cache(maxsize=1024)(self._is_covered)
        self.cover_near = lru_cache(maxsize=256)(self._cover_near)

    def _is_hidden(self, start: Point, end: Point, start_counter_in: float, end_counter_in: float) -> bool:
        if self._asks_the_rules:
            return (
                self._geometry.hiding(Square(*start, 0, start_counter_in), Square(*end, 0, end_counter_in)) is not None
            )
        if self._walls and self._walls.stretches(start, end):
            return True
        depth = 0.0
        for inside in self._woods.stretches(start, end) if self._woods else ():
            if inside[0][0] > 0 and inside[-1][1] < 1:
                return True
            depth += sum(min(last, 1) - max(first, 0) for first, last in inside)
        return depth > 0 and depth * math.dist(start, end) > WOODS_SIGHT_IN

    def is_walled(self, start: Point, end: Point) -> bool:
        """Whether something that stops a blow lies across the line."""
        return self._barriers is not None and bool(self._barriers.stretches(start, end))

    def is_barred(self, start: Point, end: Point) -> bool:
        """Whether something that stops a walker lies across the line."""
        return self._obstacles is not None and bool(self._obstacles.stretches(start, end))

    def delay_in(self, start: Point, end: Point) -> float:
        """What slow ground adds to the cost of the line."""
        crossed = self._slow.stretches(start, end) if self._slow else ()
        share = sum(min(last, 1) - max(first, 0) for inside in crossed for first, last in inside)
        return share * math.dist(start, end)

    def _is_covered(self, at: Point) -> bool:
        return self._woods is not None and self._woods.holds(at)

    def is_raised(self, at: Point) -> bool:
        return self._heights is not None and self._heights.holds(at)

    def _cover_near(self, at: Point, within_in: float) -> list[Point]:
        """The nearest point just inside each patch of cover."""
        if not (self._woods and self._woods.may_be_near(at, within_in)):
            return []
        point = shapely.points(at)
        near = self._covers.geometries[self._covers.query(point, "dwithin", within_in)]
        return [(x, y) for x, y in shapely.get_coordinates(shapely.shortest_line(near, point))[::2].tolist()]

    @cached_property
    def _covers(self) -> shapely.STRtree:
        covers = (envelope(wood).buffer(-_INTO_COVER_IN) for wood in self._geometry.sight.screens.areas)
        return shapely.STRtree([cover for cover in covers if not cover.is_empty])


def _inside(rings: list[list[Point]], start: Point, end: Point) -> list[tuple[float, float]]:
    """The stretches of the whole line that are inside the rings and overlap the part from `start` to `end`."""
    (start_x, start_y), run_x, run_y = start, end[0] - start[0], end[1] - start[1]
    length_squared, offset = run_x * run_x + run_y * run_y, start_x * run_y - start_y * run_x
    cuts = []
    for ring in rings:
        last_x, last_y = ring[0]
        last_aside = last_x * run_y - last_y * run_x - offset
        for x, y in ring:
            aside = x * run_y - y * run_x - offset
            if (aside > 0) != (last_aside > 0):
                back = aside / (aside - last_aside)
                cut_x, cut_y = x + (last_x - x) * back - start_x, y + (last_y - y) * back - start_y
                cuts.append((cut_x * run_x + cut_y * run_y) / length_squared)
            last_x, last_y, last_aside = x, y, aside
    cuts.sort()
    return [(cuts[each], cuts[each + 1]) for each in range(0, len(cuts), 2) if cuts[each] < 1 and cuts[each + 1] > 0]


def terrain_queries_of(board: Board) -> TerrainQueries:
    return board.geometry.derived(TerrainQueries)
