"""What has happened. Only events change the board, and they carry results, never a rule to run again.

A save stores an event by its `tag` and its fields' names.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, replace
from typing import ClassVar, Literal

from game.board.board import Board
from game.board.chits import Chit
from game.board.effects import Ability, Condition
from game.board.piece import Piece, State
from game.board.terrain import Terrain
from game.board.zones import SpellZone
from game.frozen import frozen
from game.geometry.shapes import Point, Pose
from game.printable import one_line


@frozen
class Measure:
    """A line or an outline that a ruling rests on, to be drawn on the table."""

    points: tuple[Point, ...]
    label: str = ""
    closed: bool = False


EVENTS: dict[str, type["Event"]] = {}
"""Every kind of event by its tag. A subclass joins when it is defined, unless its tag is empty."""


@frozen
class Event:
    tag: ClassVar[str]
    _: KW_ONLY
    text: str = ""
    """The log's line, arithmetic included. Bookkeeping has none."""
    rule: str = ""
    """The entry of the game's rulebook that explains it."""
    measures: tuple[Measure, ...] = ()

    def __init_subclass__(cls) -> None:
        # A dataclass with slots is made twice, so a class may take the place of its namesake.
        if "tag" not in vars(cls) or EVENTS.get(cls.tag, cls).__name__ != cls.__name__:
            raise TypeError(f'The event {cls.__name__} needs a tag of its own, as in tag = "door-opened".')
        if cls.tag:
            EVENTS[cls.tag] = cls

    def __post_init__(self) -> None:
        # The line quotes users' names and notes, which must not add a line to the log or drive a terminal.
        if not self.text.isprintable():
            object.__setattr__(self, "text", one_line(self.text))

    def apply(self, board: Board) -> Board:
        return board


@frozen
class Noted(Event):
    """A roll or a ruling that changes nothing by itself."""

    tag = "noted"
    piece: str | None = None


@frozen
class LeftToGameMaster(Event):
    """An ability of `piece` that no rule applies has come up, on `target` if it is a rider."""

    tag = "left-to-game-master"
    piece: str
    target: str | None
    what: str


@frozen
class TakenBack(Event):
    """An order was undone after its dice had been seen."""

    tag = "taken-back"


@frozen
class TurnBegan(Event):
    tag = "turn-began"
    turn: int

    def apply(self, board: Board) -> Board:
        return replace(board, turn=self.turn)


@frozen
class PhaseBegan(Event):
    tag = "phase-began"
    phase: str
    queue: tuple[str, ...] = ()

    def apply(self, board: Board) -> Board:
        return replace(board, phase=self.phase, queue=self.queue, active=None)


@frozen
class Requeued(Event):
    """Those still to go in this phase have changed."""

    tag = "requeued"
    queue: tuple[str, ...]

    def apply(self, board: Board) -> Board:
        return board.with_go(board.active, self.queue)


@frozen
class GoBegan(Event):
    """`piece` becomes the active one and leaves the queue, if it was in it."""

    tag = "go-began"
    piece: str

    def apply(self, board: Board) -> Board:
        queue = board.queue
        if self.piece in queue:
            place = queue.index(self.piece)
            queue = queue[:place] + queue[place + 1 :]
        return board.with_go(self.piece, queue)


@frozen
class GoEnded(Event):
    tag = "go-ended"
    piece: str

    def apply(self, board: Board) -> Board:
        return board.with_go(None, board.queue)


@frozen
class InitiativeSet(Event):
    tag = "initiative-set"
    piece: str
    count: int

    def apply(self, board: Board) -> Board:
        return board.with_piece(replace(board.pieces[self.piece], initiative=self.count))


@frozen
class ChitsLaid(Event):
    """Sets chits on a piece, or on the board for no piece. A value of None removes the chit."""

    tag = "chits-laid"
    piece: str | None
    chits: Mapping[str, Chit | None]

    def apply(self, board: Board) -> Board:
        if self.piece is None:
            return replace(board, chits=self._laid_on(board.chits))
        piece = board.pieces[self.piece]
        return board.with_piece(piece.with_chits(self._laid_on(piece.chits)))

    def _laid_on(self, old: Mapping[str, Chit]) -> dict[str, Chit]:
        return {name: value for name, value in {**old, **self.chits}.items() if value is not None}


@frozen
class Moved(Event):
    """`path` starts where the piece stood; each later pose ends a leg and has that leg's facing."""

    tag = "moved"
    piece: str
    path: tuple[Pose, ...]
    lifted: bool = False
    """Picked up and put down, rather than marched."""

    def apply(self, board: Board) -> Board:
        return board.with_piece(board.pieces[self.piece].moved_to(self.path[-1]))


@frozen
class Attacked(Event):
    """One attack roll. What it does follows as events of its own."""

    tag = "attacked"
    piece: str
    target: str
    kind: Literal["melee", "ranged"]
    hit: bool


@frozen
class SpellCast(Event):
    tag = "spell-cast"
    piece: str
    spell: Ability
    at: Point
    outline: tuple[Point, ...] = ()


@frozen
class HitPointsChanged(Event):
    """`change` is negative for damage, and `hp` is what is left."""

    tag = "hit-points-changed"
    piece: str
    change: int
    hp: int
    by: str | None = None

    def apply(self, board: Board) -> Board:
        return board.with_piece(board.pieces[self.piece].with_hp(self.hp))


@frozen
class StateChanged(Event):
    tag = "state-changed"
    piece: str
    state: State

    def apply(self, board: Board) -> Board:
        return board.with_piece(board.pieces[self.piece].with_state(self.state))


@frozen
class HiddenSet(Event):
    tag = "hidden-set"
    piece: str
    hidden: bool

    def apply(self, board: Board) -> Board:
        return board.with_piece(replace(board.pieces[self.piece], hidden=self.hidden))


@frozen
class ConditionGained(Event):
    """It takes the place of any condition of the same name."""

    tag = "condition-gained"
    piece: str
    condition: Condition

    def apply(self, board: Board) -> Board:
        piece = board.pieces[self.piece]
        kept = _without(piece.conditions, self.condition.name)
        return board.with_piece(replace(piece, conditions=(*kept, self.condition)))


@frozen
class ConditionEnded(Event):
    tag = "condition-ended"
    piece: str
    name: str

    def apply(self, board: Board) -> Board:
        piece = board.pieces[self.piece]
        return board.with_piece(replace(piece, conditions=_without(piece.conditions, self.name)))


@frozen
class ZoneLaid(Event):
    """It takes the place of any zone with the same number."""

    tag = "zone-laid"
    zone: SpellZone

    def apply(self, board: Board) -> Board:
        by_number = {each.number: each for each in (*board.zones, self.zone)}
        return replace(board, zones=tuple(by_number.values()))


@frozen
class ZoneEnded(Event):
    tag = "zone-ended"
    number: int

    def apply(self, board: Board) -> Board:
        return replace(board, zones=tuple(each for each in board.zones if each.number != self.number))


@frozen
class Depicted(Event):
    tag = "depicted"
    piece: str
    emblem: str
    picture: str

    def apply(self, board: Board) -> Board:
        return board.with_piece(replace(board.pieces[self.piece], emblem=self.emblem, picture=self.picture))


@frozen
class PieceAdded(Event):
    tag = "piece-added"
    newcomer: Piece

    def apply(self, board: Board) -> Board:
        return board.with_piece(self.newcomer)


@frozen
class TerrainChanged(Event):
    """`terrain` takes that position in the table's list. One past the last adds it, and None removes what is there."""

    tag = "terrain-changed"
    number: int
    terrain: Terrain | None
    piece: str | None = None
    """Who opened, closed or struck a door."""

    def apply(self, board: Board) -> Board:
        old, new = board.field.terrain, (self.terrain,) if self.terrain else ()
        return replace(board, field=replace(board.field, terrain=(*old[: self.number], *new, *old[self.number + 1 :])))


@frozen
class Won(Event):
    tag = "won"
    winner: str

    def apply(self, board: Board) -> Board:
        return replace(board, winner=self.winner)


@frozen
class PlayedOn(Event):
    tag = "played-on"

    def apply(self, board: Board) -> Board:
        return replace(board, winner=None, played_on=True)


def _without(conditions: tuple[Condition, ...], name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in conditions if condition.name != name)
