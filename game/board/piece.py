"""A unit, character or figure on the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from game.board.chits import Chit
from game.board.creature import Creature
from game.board.effects import Ability, Condition
from game.geometry.shapes import Point, Pose, Square

Kind = Literal["unit", "character", "figure"]
State = Literal[
    "steady",
    "shaken",
    "broken",
    "routed",
    "fled",
    "destroyed",
    "down",
    "unconscious",
    "dead",
    "surrendered",
    "reserve",
    "escaped",
]

FIGHTING: frozenset[State] = frozenset({"steady", "shaken", "broken"})
DEAD_AT_HP = -10
"""A player's character in a mass battle is down from 0 hit points to this."""


@dataclass(frozen=True)
class Piece:
    name: str
    side: str
    kind: Kind
    creature: Creature
    pose: Pose
    counter_in: float
    hp: int
    max_hp: int
    state: State = "steady"
    initiative: int | None = None
    acts_on: int | None = None
    """A fixed initiative count, in place of the roll."""
    emblem: str = ""
    picture: str = ""
    """An absolute path. Without these two it has its creature's."""
    leadership: int | None = None
    spells: tuple[Ability, ...] = ()
    group: str = ""
    player_character: bool = False
    conditions: tuple[Condition, ...] = ()
    chits: Mapping[str, Chit] = field(default_factory=dict)
    """What the piece has spent or declared, like chits laid beside a counter. Each game names its own."""
    fire: bool = False
    """It holds a torch or the like."""
    arrives: int | None = None
    """The turn in which it comes on, if it is in reserve."""
    hidden: bool = False
    """Its enemies do not know of it."""

    @property
    def at(self) -> Point:
        return self.pose[:2]

    @cached_property
    def square(self) -> Square:
        return Square(*self.pose, self.counter_in)

    @property
    def fighting(self) -> bool:
        return self.state in FIGHTING

    @property
    def unbroken(self) -> bool:
        """Whether it is in the fight, and its morale lets it act."""
        return self.state in ("steady", "shaken")

    @property
    def on_table(self) -> bool:
        """An unconscious figure or a player's character that is down lies where it fell, and can be hurt or healed."""
        return self.state in FIGHTING or self.state == "unconscious" or (self.state == "down" and self.player_character)

    @property
    def in_battle(self) -> bool:
        """Whether it is in the fight, or waits in reserve to join it."""
        return self.state in FIGHTING or self.state == "reserve"

    @property
    def hp_to_lose(self) -> int:
        """The damage that would take it to its next worse state: down, or if it is down, dead."""
        return max(self.hp - DEAD_AT_HP if self.state == "down" else self.hp, 0)

    @property
    def is_solid(self) -> bool:
        """Whether no other counter may overlap it. A character that is down is in nobody's way."""
        return self.state in FIGHTING or self.state == "unconscious"

    def has(self, chit: str) -> bool:
        return chit in self.chits

    def number(self, chit: str) -> float:
        """The chit's number; 0 without the chit."""
        return float(self.chits.get(chit, 0))

    def count(self, chit: str) -> int:
        return int(self.chits.get(chit, 0))

    def word(self, chit: str) -> str:
        return str(self.chits.get(chit, ""))

    def moved_to(self, pose: Pose) -> "Piece":
        moved = self._changed(pose=pose)
        moved.__dict__["square"] = Square(*pose, self.counter_in)
        return moved

    def with_chits(self, chits: Mapping[str, Chit]) -> "Piece":
        return self._changed(chits=chits)

    def with_hp(self, hp: int) -> "Piece":
        return self._changed(hp=hp)

    def with_state(self, state: State) -> "Piece":
        return self._changed(state=state)

    def _changed(self, **fields: object) -> "Piece":
        """Planners and long saves make very many copies, so this skips `replace`'s field checks."""
        changed = object.__new__(Piece)
        changed.__dict__.update(self.__dict__, **fields)
        return changed


def usual_counter(creature: Creature) -> float | None:
    """The side of the counter that the window gives a large character; None for the usual inch."""
    return {"large": 2.0, "huge": 3.0, "gargantuan": 4.0, "colossal": 6.0}.get(creature.size)


def with_usual_counter(piece: Piece) -> Piece:
    counter_in = usual_counter(piece.creature) if piece.kind == "character" else None
    return replace(piece, counter_in=counter_in) if counter_in else piece
