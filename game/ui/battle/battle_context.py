"""The state and helpers that the battle screen's modes and panels share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import pygame

from game.board.board import Board
from game.board.piece import Piece
from game.control import GAME_MASTER, Change, Controller, SideView
from game.control.background_query import BackgroundQuery
from game.control.shared_screen import SharedScreen
from game.engine.orders import Cast, MakeAttack, Move, Order, Together
from game.engine.refusal import Refusal
from game.planning import ReachableGround, Threat
from game.ui.app import App
from game.ui.battle.dialogs.dice_roller import DiceRoller
from game.ui.battle.playback import Playback, speed_of
from game.ui.kit.controls import Pixel
from game.ui.table.picking import piece_at
from game.ui.table.table_context import TableContext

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
    ordering: bool = False

    def flip(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))


class BattleContext(TableContext):
    def __init__(self, app: App, control: Controller) -> None:
        self.control = control
        self.switches = Switches()
        self.screen = SharedScreen(control)
        self.replayed: SideView | None = None
        """The view that has been chosen for a replay, while it lasts."""
        self._battle = control.view(GAME_MASTER)
        self._battle.listeners.append(self._animate)
        self.rules = self._battle.rules
        super().__init__(app, self.rules, self._battle.board.field)
        self.playback = Playback()
        self.grounds: BackgroundQuery[tuple[ReachableGround, ReachableGround]] = BackgroundQuery()
        self.threats: BackgroundQuery[Threat] = BackgroundQuery()
        self.dice_roller = DiceRoller()
        self.selection: list[str] = []
        self.notice: Notice | None = None
        self.ordered_at: Pixel | None = None
        """Where the pointer was when a person last gave an order, until it moves."""
        self.newcomers_side: str | None = None
        """The side that the game master last added a piece to."""
        self.last_commanded = ""
        """The piece that a person has just moved or fought with, and for which an Enter may still be meant."""

    @property
    def battle(self) -> SideView:
        """All that the screen may show. The game master's hand sees everything."""
        view = self.replayed or self.control.view(GAME_MASTER if self.switches.hand else self.screen.seat)
        if view is not self._battle:
            self._battle.listeners.remove(self._animate)
            view.listeners.append(self._animate)
            self._battle = view
            if view.side is not GAME_MASTER:
                # What is still to be shown was meant for other eyes.
                self.playback.skip()
        return view

    def show_as(self, side: str | None) -> None:
        """Turns to the view of a side that a person plays, or to everything."""
        if side is GAME_MASTER:
            self.screen.shows_everything, self.screen.covered = True, False
        else:
            self.screen.hand_to(side)

    @property
    def hovering(self) -> bool:
        """Whether to show tooltips: the pointer is on the table, has moved since the last order, and is not panning."""
        return self.pointing and self.app.pointer != self.ordered_at and not self.view.moving

    def hovered(self, board: Board) -> Piece | None:
        return piece_at(board, self.point, self.inches(_PICK_PX)) if self.pointing else None

    def selected(self, board: Board) -> list[Piece]:
        pieces = (board.pieces.get(name) for name in self.selection)
        return [piece for piece in pieces if piece and piece.on_table]

    def select(self, names: Iterable[str] = ()) -> None:
        self.selection = list(names)

    def toggle(self, name: str) -> None:
        """Selects a piece alone or, with Shift, adds it to the selection or takes it out."""
        if not self.app.mods & pygame.KMOD_SHIFT:
            self.selection = [name]
        elif name in self.selection:
            self.selection = [other for other in self.selection if other != name]
        else:
            self.selection = [*self.selection, name]

    def give(self, order: Order, by_enter: bool = False) -> None:
        self.attempt(partial(self.submit, order, by_enter))

    def submit(self, order: Order, by_enter: bool = False) -> None:
        """As `give`, but raises the `Refusal`, for a form to show."""
        try:
            self.control.give(self.control.seat_for(order), order)
        except Refusal as refusal:
            raise self.battle.refusal(refusal) from None
        last = order.orders[-1] if isinstance(order, Together) else order
        if isinstance(last, Move | MakeAttack | Cast) and not by_enter:
            self.last_commanded = last.piece

    def move_and_attack(self, move: Move, attack: MakeAttack) -> None:
        self.attempt(partial(self.control.move_and_attack, self.control.seat_for(move), move, attack))

    def reseat(self, side: str, **changes: Any) -> None:
        self.attempt(partial(self.control.reseat, side, replace(self.battle.seats[side], **changes)))

    def attempt(self, act: Callable[[], object]) -> None:
        """Calls `act`, and shows any `Refusal` next to the pointer."""
        try:
            act()
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            self.ordered_at = self.app.pointer

    def refuse(self, refusal: Refusal) -> None:
        self.notice = Notice(self.battle.refusal(refusal), self.app.pointer)

    def _animate(self, change: Change) -> None:
        if change.cause in ("person", "history"):
            self.playback.skip()
            self.last_commanded = ""
        elif change.cause == "spent go":
            self.last_commanded = change.before.active or ""
        self.playback.add(change.before, change.events, speed_of(change, self.app.settings))
