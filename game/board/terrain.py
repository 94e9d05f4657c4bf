"""Terrain, and what each kind does to movement and sight."""

from collections.abc import Collection
from itertools import count
from typing import Annotated, Literal

from game.board import bounds
from game.frozen import frozen
from game.geometry.shapes import Point

TerrainKind = Literal[
    "wall", "building", "water", "woods", "rough", "road", "hill", "bridge", "rampart", "window", "door"
]
Kinds = frozenset[TerrainKind]
DoorState = Literal["open", "closed", "broken"]
DoorHp = Annotated[int, bounds.DOOR_HP]

# A door counts in these only while it is closed.
BLOCKS_MOVEMENT: Kinds = frozenset({"wall", "building", "water", "window", "door"})
BLOCKS_SIGHT: Kinds = frozenset({"wall", "building", "door"})
STOPS_MELEE: Kinds = BLOCKS_SIGHT | {"window"}
DOUBLE_COST: Kinds = frozenset({"woods", "rough"})
GIVES_COVER: Kinds = frozenset({"woods"})
RAISED: Kinds = frozenset({"hill", "rampart"})
OPENINGS: Kinds = frozenset({"door", "window"})
"""Each takes the place of any wall under it, as a bridge does of water."""

WOODS_SIGHT_IN = 6
"""The most of any woods that a line of sight can pass through."""
PARAPET_IN = 1
"""A piece on a rampart looks over a wall that is this near."""


@frozen
class Terrain:
    kind: TerrainKind
    outline: tuple[Point, ...]
    name: str = ""
    # The rest is for doors.
    open: bool = False
    locked: bool = False
    """Only the game master can open it."""
    held_by: str | None = None
    """The side whose team alone can open it."""
    hp: DoorHp | None = None
    """None for a door that cannot be broken, and 0 for one that has been."""

    @property
    def label(self) -> str:
        """How a ruling speaks of it."""
        return self.name or f"the {self.kind}"

    @property
    def state(self) -> DoorState:
        return "broken" if self.hp == 0 else "open" if self.open else "closed"


def spare_door_name(taken: Collection[str], first: int = 1) -> str:
    """A name for a door that was given none, since orders find a door by its name. `taken` is in lower case."""
    return next(name for number in count(first) if (name := f"door {number}") not in taken)
