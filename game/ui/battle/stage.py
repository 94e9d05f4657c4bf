"""What every mode and panel of the battle screen shares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.board.board import Board
from game.board.piece import Piece
from game.engine.match import Match
from game.engine.orders import Order
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Point
from game.planning import ReachableGround, Threat
from game.render.camera import Camera
from game.render.table import TablePainter
from game.ui.app import App
from game.ui.battle.errand import Errand
from game.ui.battle.sitting import Sitting
from game.ui.kit.controls import Pixel
from game.ui.table.picking import piece_at
from game.ui.table.view import View

if TYPE_CHECKING:
    from game.ui.battle.modes.mode import Mode

_PICK_PX = 5


class Notice(NamedTuple):
    """A refusal, shown where the pointer was."""

    refusal: Refusal
    at: Pixel


@dataclass
class Switches:
    zones: bool = True
    ground: bool = True
    threats: bool = False
    trails: bool = False
    hand: bool = False
    sidebar: bool = True

    def flip(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))


@dataclass
class Stage:
    app: App
    sitting: Sitting
    view: View
    painter: TablePainter
    grounds: Errand[tuple[ReachableGround, ReachableGround]]
    threats: Errand[Threat]
    switches: Switches = field(default_factory=Switches)
    selection: list[str] = field(default_factory=list)
    notice: Notice | None = None
    aside: "Mode | None" = None
    """What the player has turned to, such as a replay, in place of what the battle waits for."""
    ordered_at: Pixel | None = None
    """Where the pointer was when a person last gave an order, until it moves."""

    @property
    def match(self) -> Match:
        return self.sitting.match

    @property
    def rules(self) -> Ruleset:
        return self.sitting.match.rules

    @property
    def camera(self) -> Camera:
        return self.view.camera

    @property
    def point(self) -> Point:
        """Where the pointer is on the table."""
        return self.camera.to_table(self.app.pointer)

    @property
    def pull_in(self) -> float:
        return self.view.pull_in(self.app.mods, self.app.scale)

    @property
    def pointing(self) -> bool:
        """Whether the pointer is on the table, with nothing in between."""
        app = self.app
        return not app.over_panel and not app.modal and self.camera.viewport.collidepoint(app.pointer)

    @property
    def dwelling(self) -> bool:
        """Whether the pointer asks about what is under it: not left there by the last order, nor moving the view."""
        return self.pointing and self.app.pointer != self.ordered_at and not self.view.restless

    def hovered(self, board: Board) -> Piece | None:
        return piece_at(board, self.point, _PICK_PX * self.app.scale / self.camera.scale) if self.pointing else None

    def selected(self, board: Board) -> list[Piece]:
        pieces = (board.pieces.get(name) for name in self.selection)
        return [piece for piece in pieces if piece and piece.on_table]

    def toggle(self, name: str) -> None:
        """Selects a piece alone or, with Shift, adds it to the selection or takes it out."""
        if not self.app.mods & pygame.KMOD_SHIFT:
            self.selection = [name]
        elif name in self.selection:
            self.selection = [other for other in self.selection if other != name]
        else:
            self.selection = [*self.selection, name]

    def give(self, order: Order) -> None:
        self.attempt(lambda: self.sitting.give(order))

    def attempt(self, act: Callable[[], object]) -> None:
        """Does `act`; if the referee refuses, says why next to the pointer."""
        try:
            act()
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.ordered_at = self.app.pointer

    def refuse(self, refusal: Refusal) -> None:
        self.notice = Notice(refusal, self.app.pointer)
