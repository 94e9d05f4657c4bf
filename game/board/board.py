"""The whole state of a battle, as one frozen value."""

import dataclasses
import math
from collections.abc import Iterator, Mapping

from game.board.battlefield import Battlefield
from game.board.chits import Chit
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.board.terrain_geometry import TerrainGeometry
from game.board.zones import SpellZone
from game.frozen import frozen
from game.geometry.shapes import Point, between

DRAW = "draw"


@frozen
class Board:
    field: Battlefield
    pieces: Pieces
    turn: int = 0
    """0 on the free table, before the battle begins."""
    phase: str = ""
    active: str | None = None
    """The piece whose go it is."""
    queue: tuple[str, ...] = ()
    """Those who still have a go in this phase."""
    winner: str | None = None
    """A team, or `DRAW`."""
    played_on: bool = False
    """The players went on after a result, so none is judged again."""
    chits: Mapping[str, Chit] = dataclasses.field(default_factory=dict)
    """What a game must remember that belongs to no one piece."""
    zones: tuple[SpellZone, ...] = ()

    @property
    def begun(self) -> bool:
        return self.turn > 0

    @property
    def geometry(self) -> TerrainGeometry:
        """What blocks, slows and hides, as the table stands."""
        if not self.zones:
            return self.field.geometry
        return self.field.geometry.hindered(tuple(zone.hindrance for zone in self.zones if zone.hindrance))

    def with_piece(self, piece: Piece) -> "Board":
        return self._changed(self.pieces.with_piece(piece), self.active, self.queue)

    def with_go(self, active: str | None, queue: tuple[str, ...]) -> "Board":
        return self._changed(self.pieces, active, queue)

    def _changed(self, pieces: Pieces, active: str | None, queue: tuple[str, ...]) -> "Board":
        # Spelt out because these are the commonest steps of a simulation, and `replace` takes twice as long.
        return Board(
            self.field,
            pieces,
            self.turn,
            self.phase,
            active,
            queue,
            self.winner,
            self.played_on,
            self.chits,
            self.zones,
        )

    def are_enemies(self, one: Piece, other: Piece) -> bool:
        teams = self.field.teams
        return teams[one.side] != teams[other.side]

    def on_table(self) -> Iterator[Piece]:
        return (piece for piece in self.pieces.values() if piece.on_table)

    def enemies_of(self, piece: Piece) -> Iterator[Piece]:
        """Those still in the fight."""
        return (other for other in self.pieces.values() if other.fighting and self.are_enemies(piece, other))

    def near(self, piece: Piece, gap_in: float, to: Point | None = None) -> list[Piece]:
        """At least all the others on the table within `gap_in` of `piece`, as it stands or goes `to` a point."""
        margin_in = piece.square.radius_in + gap_in + 0.001
        names = self.pieces.index.near(piece.at, to or piece.at, margin_in)
        return [self.pieces[name] for name in names if name != piece.name]

    def near_area(self, bounds: tuple[float, float, float, float]) -> list[Piece]:
        """At least all on the table that touch a shape with these bounds, in file order."""
        middle = between(bounds[:2], bounds[2:], 0.5)
        names = self.pieces.index.near(middle, middle, math.dist(middle, bounds[:2]))
        return [self.pieces[name] for name in self.pieces.in_file_order(names)]
