"""The table, the sides, the options and the terrain. Of these only the terrain can change in a battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from game.board.objectives import Objective
from game.board.terrain import Terrain
from game.board.terrain_geometry import TerrainGeometry, geometry_of
from game.frozen import frozen
from game.geometry.shapes import Point

FEET_PER_INCH = 10

Edge = Literal["north", "south", "east", "west"]
Reactions = Literal["ask", "always", "never"]
Setting = bool | int | str


@frozen
class Seat:
    """Who answers for a side, and how. It is no part of the battle, so undo leaves it alone."""

    player: str = "human"
    """`human`, `computer`, or a computer player by name."""
    reactions: Reactions = "ask"
    real_dice: bool = False


@frozen
class Side:
    name: str
    home: Edge
    team: str
    """The side's own name where it has no allies."""
    color: str | None = None
    seat: Seat = Seat()
    """How the side is played when the battle opens."""
    deploy: tuple[Point, ...] = ()
    """The outline within which it sets up; anywhere if it has none."""
    surprised: bool = False
    """It declares nothing in the first round of an action scene."""


@frozen
class Background:
    """A picture under the terrain, with its top left corner `at`."""

    path: str
    size: Point
    at: Point = (0.0, 0.0)


@dataclass(frozen=True)
class Battlefield:
    name: str
    rules: str
    size: Point
    sides: tuple[Side, ...]
    terrain: tuple[Terrain, ...] = ()
    options: Mapping[str, Setting] = field(default_factory=dict)
    """Every option of the game, defaults included, so that a save never depends on today's defaults."""
    turn_limit: int | None = None
    description: str = ""
    hints: Mapping[str, str] = field(default_factory=dict)
    """Advice for a newcomer, by its moment: start, move, attack, opportunity, morale or end."""
    background: Background | None = None
    charts: Mapping[str, str] = field(default_factory=dict)
    """The text of each chart that the scenario replaces, so that a save carries its own."""
    objectives: tuple[Objective, ...] = ()

    def side(self, name: str) -> Side:
        return next(side for side in self.sides if side.name == name)

    @cached_property
    def teams(self) -> Mapping[str, str]:
        """Each side's team."""
        return {side.name: side.team for side in self.sides}

    @cached_property
    def geometry(self) -> TerrainGeometry:
        """The terrain alone. The rules ask `Board.geometry`."""
        return geometry_of(self.size, self.terrain)
