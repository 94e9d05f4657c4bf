"""The shapes that the rules measure against, worked out once for each state of the terrain."""

import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Protocol, TypeVar

from game.board.terrain import BLOCKS_MOVEMENT, BLOCKS_SIGHT, DOUBLE_COST, GIVES_COVER, Kinds, Terrain
from game.geometry.masses import Masses
from game.geometry.scenery import Scenery
from game.geometry.shapes import Point
from game.geometry.sight import Sight

T = TypeVar("T")
Outlines = tuple[tuple[str, tuple[Point, ...]], ...]

_STATES_KEPT = 16


class Hindrance(Protocol):
    """An area that lies over the terrain for a while, such as a spell's zone."""

    @property
    def name(self) -> str: ...

    @property
    def outline(self) -> tuple[Point, ...]: ...

    @property
    def cost(self) -> int:
        """What an inch across it costs. Where areas overlap, the dearest counts."""

    @property
    def sight_in(self) -> float | None:
        """The longest stretch of it that a line of sight can pass through; None if it hides nothing."""


class TerrainGeometry(threading.local):
    """Get one from `geometry_of`. Each thread builds its own shapes, since Shapely's prepared ones cannot be shared."""

    def __init__(self, size: Point, terrain: tuple[Terrain, ...]) -> None:
        self.size, self.terrain = size, terrain
        self._sceneries: dict[tuple[Kinds, Kinds], Scenery] = {}
        self._derived: dict[object, Any] = {}
        self._hindered: Callable[..., TerrainGeometry] = lru_cache(maxsize=_STATES_KEPT)(HinderedGeometry)

    def __reduce__(self) -> tuple[Any, ...]:
        return geometry_of, (self.size, self.terrain)

    def outlines(self, kinds: Kinds) -> Outlines:
        """The terrain of those kinds, each with the name by which a ruling speaks of it."""
        return tuple((terrain.label, terrain.outline) for terrain in self.terrain if terrain.kind in kinds)

    @cached_property
    def scenery(self) -> Scenery:
        """What blocks and slows a piece on foot."""
        return self.scenery_for(BLOCKS_MOVEMENT, DOUBLE_COST)

    def scenery_for(self, blocking: Kinds, slow: Kinds) -> Scenery:
        """For a mover whom the `blocking` kinds stop and the `slow` kinds cost double."""
        if (blocking, slow) not in self._sceneries:
            self._sceneries[blocking, slow] = self._scenery(blocking, slow)
        return self._sceneries[blocking, slow]

    @cached_property
    def walls(self) -> Masses:
        """What stops a blow or a blast, which woods do not."""
        return _masses(self.outlines(BLOCKS_SIGHT), self.size)

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.walls, _masses(self.outlines(GIVES_COVER), self.size))

    def hindered(self, areas: tuple[Hindrance, ...]) -> "TerrainGeometry":
        """With the areas laid over it. The two share the shapes of the walls and the obstacles."""
        return self._hindered(self, areas) if areas else self

    def derived(self, build: Callable[["TerrainGeometry"], T]) -> T:
        """What `build` makes of this geometry, kept for as long as the geometry is."""
        if build not in self._derived:
            self._derived[build] = build(self)
        found: T = self._derived[build]
        return found

    def _scenery(self, blocking: Kinds, slow: Kinds) -> Scenery:
        if not slow:
            return Scenery(self.size, self.outlines(blocking))
        return self.scenery_for(blocking, frozenset()).slowed([outline for _, outline in self.outlines(slow)])


class HinderedGeometry(TerrainGeometry):
    def __init__(self, bare: TerrainGeometry, areas: tuple[Hindrance, ...]) -> None:
        super().__init__(bare.size, bare.terrain)
        self._bare, self._areas = bare, areas

    @cached_property
    def walls(self) -> Masses:
        return self._bare.walls

    @cached_property
    def sight(self) -> Sight:
        depths = dict.fromkeys(area.sight_in for area in self._areas if area.sight_in is not None)
        veils = [
            (
                _masses(tuple((area.name, area.outline) for area in self._areas if area.sight_in == each), self.size),
                each,
            )
            for each in depths
        ]
        return Sight(self.walls, self._bare.sight.screens, (*self._bare.sight.veils, *veils))

    def _scenery(self, blocking: Kinds, slow: Kinds) -> Scenery:
        bare, dearest = self._bare.scenery_for(blocking, slow), max(area.cost for area in self._areas)
        if dearest <= 1:
            return bare
        layers = [[area.outline for area in self._areas if area.cost > cost] for cost in range(1, dearest)]
        layers[0] += [outline for _, outline in self.outlines(slow)]
        return bare.slowed(*layers)


def geometry_of(size: Point, terrain: tuple[Terrain, ...]) -> TerrainGeometry:
    """The same object for a state that was seen lately, so that undo and a reopened door cost nothing."""
    # Planning makes bare tables of many sizes, which would push the real one out.
    return _recent(size, terrain) if terrain else TerrainGeometry(size, ())


_recent = lru_cache(maxsize=_STATES_KEPT)(TerrainGeometry)


def _masses(outlines: Outlines, size: Point) -> Masses:
    """Kept apart from the rest, so that a change to the walls leaves the woods as they were built."""
    return _thread_masses(outlines, size, threading.get_ident()) if outlines else Masses((), size)


@lru_cache(maxsize=2 * _STATES_KEPT)
def _thread_masses(outlines: Outlines, size: Point, _thread: int) -> Masses:
    return Masses(outlines, size)
