"""A scenario as its file states it, which may be unfinished. `draft` checks it and builds its board."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from game.board import bounds
from game.board.battlefield import Edge, Reactions, Setting
from game.board.effects import Condition
from game.board.objectives import ObjectiveKind
from game.board.piece import Kind, State
from game.board.terrain import TerrainKind
from game.files import limits
from game.files.creatures import CreatureEntry, SpellEntry
from game.files.creatures.conditions import ConditionEntry
from game.files.creatures.fields import EmblemName
from game.files.spelling import quoted
from game.files.tables import (
    NESTED,
    NUMERIC,
    PAIR,
    Count,
    FilePath,
    Name,
    Number,
    Position,
    Table,
    Text,
    Whole,
    between,
)
from game.rules import DEFAULT_NAME

FORMAT = 1
MOMENTS = ("start", "move", "attack", "opportunity", "morale", "end")


def _hex_color(text: str) -> str:
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text.strip().lower())
    if not found:
        raise ValueError(f'{quoted(text)} is no colour. Write red, green and blue in hexadecimal, as in "#3366cc".')
    return "#" + "".join(digit * (6 // len(found[1])) for digit in found[1])


Color = Annotated[str, AfterValidator(_hex_color)]
Length = Annotated[float, Field(gt=0, le=limits.TABLE_IN), NUMERIC]
PictureLength = Annotated[float, Field(gt=0, le=10 * limits.TABLE_IN), NUMERIC]
Area = Annotated[tuple[Position, ...], Field(max_length=limits.AREA_POINTS)]
Turn = Annotated[int, between(1, limits.TURNS), NUMERIC]
Player = Literal["human", "computer", "tactician", "cautious", "bold", "easy", "rusher", "random"]


class SideEntry(Table):
    name: Name
    home: Edge | None = None
    team: Name | None = None
    color: Color | None = None
    player: Player = "human"
    reactions: Reactions = "ask"
    real_dice: bool = False
    deploy: Area = ()
    surprised: bool = False


class InjuryEntry(ConditionEntry):
    until_healed: bool | None = None

    def injury(self) -> Condition:
        return ConditionEntry(**self.model_dump(exclude_none=True, exclude={"until_healed"})).condition()


class PieceKeys(Table):
    """The plain keys of a `[[unit]]`, `[[character]]` or `[[figure]]` table."""

    name: Name
    side: Name
    creature: Name
    at: Position
    facing: Number = 0
    hp: Count | None = None
    max_hp: Annotated[int, between(1, limits.NUMBER), NUMERIC] | None = None
    state: State = "steady"
    acts_on: Whole | None = None
    leadership: Whole | None = None
    group: Name = ""
    player_character: bool = False
    fire: bool = False
    hidden: bool = False
    emblem: EmblemName | None = None
    picture: FilePath | None = None
    arrives: Turn | None = None
    counter: Annotated[float, between(0.5, limits.COUNTER_IN), NUMERIC] | None = None
    spent: Annotated[dict[Name, Count], Field(max_length=2 * limits.SPELLS)] = Field(default={})
    injuries: Annotated[tuple[Annotated[InjuryEntry, NESTED], ...], Field(max_length=limits.SPELLS)] = ()


class PieceEntry(PieceKeys):
    kind: Kind
    spells: tuple[SpellEntry, ...] | None = None
    """None leaves it those of its creature."""


class TerrainEntry(Table):
    kind: TerrainKind
    name: Name = ""
    open: bool = False
    locked: bool = False
    held_by: Name | None = None
    hp: Annotated[int, between(*bounds.DOOR_HP), NUMERIC] | None = None
    outline: Annotated[tuple[Position, ...], Field(max_length=limits.OUTLINE_POINTS)]


class ObjectiveEntry(Table):
    name: Name = ""
    kind: ObjectiveKind
    side: Name | None = None
    outline: Area = ()
    target: Name | None = None
    count: Annotated[int, between(*bounds.OBJECTIVE_COUNT), NUMERIC] = 1
    points: Annotated[int, between(*bounds.OBJECTIVE_POINTS), NUMERIC] | None = None


class BackgroundEntry(Table):
    path: FilePath
    size: Annotated[tuple[PictureLength, PictureLength], PAIR] | None = None
    """In inches; None stretches the picture over the whole table."""
    at: Position = (0.0, 0.0)


class Heading(Table):
    """The plain keys at the top of the file."""

    name: Name = ""
    description: Text = ""
    rules: Name = DEFAULT_NAME
    board: Annotated[tuple[Length, Length], PAIR] = (72.0, 48.0)
    turn_limit: Turn | None = None


class Scenario(Heading):
    """A whole scenario file. Its paths are absolute, so that it can be written to any folder."""

    background: BackgroundEntry | None = None
    options: dict[str, Setting] = Field(default_factory=dict)
    hints: dict[str, str] = Field(default_factory=dict)
    charts: dict[str, str] = Field(default_factory=dict)
    sides: tuple[SideEntry, ...] = ()
    creatures: dict[str, CreatureEntry] = Field(default_factory=dict)
    pieces: tuple[PieceEntry, ...] = ()
    """Of every kind, in file order."""
    terrain: tuple[TerrainEntry, ...] = ()
    objectives: tuple[ObjectiveEntry, ...] = ()
