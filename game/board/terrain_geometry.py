"""The shapes that the rules measure against, worked out once for each state of the terrain."""

import threading
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.terrain import (
    BLOCKS_MOVEMENT,
    BLOCKS_SIGHT,
    DOUBLE_COST,
    GIVES_COVER,
    OPENINGS,
    PARAPET_IN,
    RAISED,
    STOPS_MELEE,
    WOODS_SIGHT_IN,
    Kinds,
    Terrain,
)
from game.geometry.masses import Masses
from game.geometry.outlines import carved
from game.geometry.scenery import Scenery
from game.geometry.shapes import TOLERANCE_IN, Point, Square
from game.geometry.sight import Sight

T = TypeVar("T")
Outlines = tuple[tuple[str, tuple[Point, ...]], ...]

_STATES_KEPT = 16
_BUILDINGS: Kinds = frozenset({"building"})
_RAMPARTS: Kinds = frozenset({"rampart"})


class Hindrance(NamedTuple):
    """An area that lies over the terrain for a while, such as a spell's zone."""

    name: str
    outline: tuple[Point, ...]
    cost: int
    """What an inch across it costs. Where areas overlap, the dearest counts."""
    sight_in: float | None
    """The longest stretch of it that a line of sight can pass through; None if it hides nothing."""


class TerrainGeometry(threading.local):
    """Get one from `geometry_of`. Each thread builds its own shapes, since Shapely's prepared ones cannot be shared."""

    def __init__(self, size: Point, terrain: tuple[Terrain, ...]) -> None:
        self.size, self.terrain = size, terrain
        self._sceneries: dict[tuple[Kinds, Kinds], Scenery] = {}
        self._masses: dict[Kinds, Masses] = {}
        self._derived: dict[object, Any] = {}
        self._hindered: Callable[..., TerrainGeometry] = lru_cache(maxsize=_STATES_KEPT)(HinderedGeometry)
        # Archers shoot along the same lines turn after turn.
        self._hiding = lru_cache(maxsize=256)(self._work_out_hiding)

    def __reduce__(self) -> tuple[Any, ...]:
        return geometry_of, (self.size, self.terrain)

    def outlines(self, kinds: Kinds) -> Outlines:
        """What stands of those kinds, each with the name by which a ruling speaks of it."""
        return tuple((terrain.label, terrain.outline) for terrain in self._standing if terrain.kind in kinds)

    def masses(self, kinds: Kinds) -> Masses:
        if kinds not in self._masses:
            self._masses[kinds] = _masses(self.outlines(kinds), self.size)
        return self._masses[kinds]

    @cached_property
    def _standing(self) -> list[Terrain]:
        """The terrain without its open doors, the water under its bridges and the walls under its openings."""
        over = {
            "water": tuple(each.outline for each in self.terrain if each.kind == "bridge"),
            "wall": tuple(each.outline for each in self.terrain if each.kind in OPENINGS),
        }
        left = {
            kind: iter(carved(tuple(each.outline for each in self.terrain if each.kind == kind), cuts))
            for kind, cuts in over.items()
        }
        return [
            each if outline is each.outline else Terrain(each.kind, outline, each.name)
            for each in self.terrain
            if not each.open
            for outline in (next(left[each.kind]) if each.kind in left else (each.outline,))
        ]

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
        """What stops a template or a line of sight outright, which woods and windows do not."""
        return self.masses(BLOCKS_SIGHT)

    @cached_property
    def barriers(self) -> Masses:
        """What stops a blow."""
        return self.masses(STOPS_MELEE)

    @cached_property
    def sight(self) -> Sight:
        woods = self.masses(GIVES_COVER)
        return Sight(self.walls, woods, ((woods, WOODS_SIGHT_IN),) if woods.areas else ())

    def hiding(self, one: Square, other: Square) -> str | None:
        """What hides the centres of two counters from each other. A bare point is a square of no size."""
        return self._hiding(one, other)

    def _work_out_hiding(self, one: Square, other: Square) -> str | None:
        parapets = (self.parapet(one), self.parapet(other))
        if any(parapets) and (building := self.masses(_BUILDINGS).blocker(one.at, other.at)):
            return building
        return self.sight.blocker(one.at, other.at, parapets)

    def parapet(self, square: Square) -> BaseGeometry | None:
        """The faces of the walls that a counter on a rampart looks over, if there are any."""
        if not square.counter_in or not self.is_on_rampart(square.at):
            return None
        faces = self.masses(BLOCKS_SIGHT - _BUILDINGS).faces_near(square.polygon, PARAPET_IN + TOLERANCE_IN)
        return shapely.MultiLineString(faces) if faces else None

    def is_on_rampart(self, point: Point) -> bool:
        return self.masses(_RAMPARTS).holding(point) is not None

    def is_raised(self, point: Point) -> bool:
        """Whether the point is on a hill or a rampart."""
        return self.masses(RAISED).holding(point) is not None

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

    def outlines(self, kinds: Kinds) -> Outlines:
        return self._bare.outlines(kinds)

    def masses(self, kinds: Kinds) -> Masses:
        return self._bare.masses(kinds)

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
    return _recent(size, tuple(map(_shape_of, terrain))) if terrain else TerrainGeometry(size, ())


def _shape_of(terrain: Terrain) -> Terrain:
    """Without a door's lock and hit points, which change no shape."""
    return (
        Terrain("door", terrain.outline, terrain.name, terrain.state != "closed") if terrain.kind == "door" else terrain
    )


_recent = lru_cache(maxsize=_STATES_KEPT)(TerrainGeometry)


def _masses(outlines: Outlines, size: Point) -> Masses:
    """Kept apart from the rest, so that a change to the walls leaves the woods as they were built."""
    return _thread_masses(outlines, size, threading.get_ident()) if outlines else Masses((), size)


@lru_cache(maxsize=4 * _STATES_KEPT)
def _thread_masses(outlines: Outlines, size: Point, _thread: int) -> Masses:
    return Masses(outlines, size)
