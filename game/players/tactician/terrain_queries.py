"""What the terrain does to lines and places. It only ranks them: the rules judge the one that is chosen."""

from functools import cached_property

import shapely

from game.board.board import Board
from game.board.terrain import BLOCKS_MOVEMENT, BLOCKS_SIGHT, GIVES_COVER, RAISED
from game.board.terrain_geometry import TerrainGeometry
from game.geometry.outlines import envelope
from game.geometry.shapes import Point, Square

_INTO_COVER_IN = 0.05


class TerrainQueries:
    def __init__(self, geometry: TerrainGeometry) -> None:
        self._geometry = geometry
        self.has_obstacles = bool(geometry.outlines(BLOCKS_MOVEMENT))
        self.has_cover = bool(geometry.outlines(GIVES_COVER))
        self.has_heights = bool(geometry.outlines(RAISED))
        self.hides = self.has_cover or bool(geometry.outlines(BLOCKS_SIGHT) or geometry.sight.veils)
        self._has_ramparts = bool(geometry.outlines(frozenset({"rampart"})))

    def is_hidden(self, start: Point, end: Point, start_counter_in: float, end_counter_in: float) -> bool:
        if not self._geometry.sight.hides(start, end):
            return False
        counters = Square(*start, 0, start_counter_in), Square(*end, 0, end_counter_in)
        return not self._has_ramparts or self._geometry.hiding(*counters) is not None

    def is_walled(self, start: Point, end: Point) -> bool:
        """Whether something that stops a blow lies across the line."""
        return self.has_obstacles and bool(self._geometry.barriers.crossed(start, end))

    def is_barred(self, start: Point, end: Point) -> bool:
        """Whether something that stops a walker lies across the line."""
        return self.has_obstacles and bool(self._geometry.masses(BLOCKS_MOVEMENT).crossed(start, end))

    def is_covered(self, at: Point) -> bool:
        return self.has_cover and self._geometry.sight.screens.holding(at) is not None

    def is_raised(self, at: Point) -> bool:
        return self.has_heights and self._geometry.masses(RAISED).holding(at) is not None

    def cover_near(self, at: Point, within_in: float) -> list[Point]:
        """The nearest point just inside each patch of cover."""
        if not self.has_cover:
            return []
        point = shapely.points(at)
        near = self._covers.geometries[self._covers.query(point, "dwithin", within_in)]
        return [(x, y) for x, y in shapely.get_coordinates(shapely.shortest_line(near, point))[::2].tolist()]

    @cached_property
    def _covers(self) -> shapely.STRtree:
        covers = (envelope(wood).buffer(-_INTO_COVER_IN) for wood in self._geometry.sight.screens.areas)
        return shapely.STRtree([cover for cover in covers if not cover.is_empty])


def terrain_queries_of(board: Board) -> TerrainQueries:
    return board.geometry.derived(TerrainQueries)
