"""The base classes of the screen's modes."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.prompts import Decision
from game.geometry.shapes import Point, Square
from game.render.overlay import Overlay
from game.rules.common.seen_terrain import as_seen
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.pathfinding import Pathfinding
from game.ui.battle.tips import Tip
from game.ui.kit import Action, Canvas, cut_right, toolbar
from game.ui.table.box import Box
from game.ui.table.handle import TurnHandle


class Status(NamedTuple):
    """The bottom bar's text: whose go it is and what they can do."""

    headline: str
    text: str
    side: str | None = None


class Press(NamedTuple):
    """Where the left button went down."""

    point: Point = (0.0, 0.0)
    piece: Piece | None = None
    on_handle: bool = False


class Mode:
    """A mode lasts until the match changes, so it may keep whatever it has worked out about its board."""

    closes_on_press = False
    """A press on the table ends it, and goes to the mode behind."""
    shows_zones = True
    """Whether reach and range may be drawn, or would only be in the way."""

    def __init__(self, context: BattleContext) -> None:
        self.context = context
        self.board = context.battle.board
        self.orders = context.battle.orders
        """How many of the battle's orders lie behind the board that is shown."""
        self.behind: Mode | None = None
        self._over: Mode | None = None
        self._paths: dict[Move, Pathfinding] = {}
        self._pressed = Press()
        self._box: Box | None = None

    @property
    def top(self) -> "Mode":
        """The mode that has the pointer: this one, or the last that was opened over it."""
        return self._over.top if self._over else self

    @property
    def base(self) -> "Mode":
        """The mode for what the battle waits for."""
        return self.behind.base if self.behind else self

    def has_over(self, kind: type["Mode"]) -> bool:
        """Whether a mode of that kind lies anywhere over this one."""
        return self._over is not None and (isinstance(self._over, kind) or self._over.has_over(kind))

    def open(self, mode: "Mode") -> None:
        """Puts `mode` over this one, in place of any that was there, until it is cancelled or the match changes."""
        self._over, mode.behind = mode, self

    def status(self) -> Status:
        raise NotImplementedError

    @property
    def piece(self) -> Piece | None:
        """The piece that the view follows and the card shows."""
        return None

    @property
    def side(self) -> str | None:
        """The side whose standing orders are shown."""
        return self.piece.side if self.piece else None

    @property
    def acting(self) -> str | None:
        """Who is ringed on the turn strip. In a group it need not be the first."""
        return self.board.active

    @property
    def moment(self) -> str:
        """Which of the battlefield's hints fits; none unless a person is deciding for a piece."""
        return ""

    @property
    def lifted(self) -> Collection[str]:
        """The pieces that the mode draws itself."""
        return ()

    @property
    def busy(self) -> bool:
        """Whether a drag is under way."""
        return False

    def actions(self) -> list[Action]:
        return []

    def pinned_actions(self) -> list[Action]:
        """Buttons at the right end of the bar, which never give way to the others."""
        return []

    def draw_controls(self, ui: Canvas, rect: Rect) -> None:
        """A gold button answers to Enter, as well as to its own key."""
        for action in reversed(self.pinned_actions()):
            ui.action(action, cut_right(rect, ui.button_width(action.label, action.key), ui.px(6)), hint=True)
        actions = self.actions()
        toolbar(
            ui, rect, [replace(each, key="enter") if self._takes_enter(each) else each for each in actions], hint=True
        )
        ui.bind_keys(each for each in actions if self._takes_enter(each))

    def _takes_enter(self, action: Action) -> bool:
        return action.primary and action.enabled and action.key != "space"

    def draw_gauge(self, ui: Canvas, room: Rect) -> None:
        """A control beside the status, which cuts what it needs off `room`."""

    def draw_under(self, pen: Overlay) -> None:
        """Marks on the ground; unless a mode has others, the ground that a selected piece could reach."""
        selected = self.context.selected(self.board)
        if len(selected) == 1 and selected[0].fighting and self.context.switches.ground and not self.busy:
            self._pathfinding(Move(selected[0].name)).draw(pen)

    def draw_frames(self, pen: Overlay) -> None:
        """Marks round the pieces. They lie beneath them."""

    def draw_over(self, pen: Overlay) -> None:
        """Marks over the pieces. Of these, only labels and dots lie over their names."""

    def draw_cards(self, ui: Canvas, rect: Rect) -> None:
        """Panels that float over the table."""

    def tip(self) -> Tip:
        """The tooltip."""
        return []

    def subject(self) -> Square | None:
        """The counter that the tip is about, and so must not hide."""
        piece = self.context.hovered(self.board)
        return piece.square if piece else None

    def kept_in_sight(self) -> list[Square]:
        """Counters that the tooltip should not hide, such as where the pieces that are held would stop."""
        return []

    def tick(self, seconds: float) -> bool:
        """Whether it needs another frame at once."""
        return False

    def press(self) -> None:
        """The left button has gone down on the table."""
        self._pressed = Press(self.context.point, self.context.hovered(self.board), self._on_handle)

    def begin_drag(self) -> bool:
        """The press has become a drag. Whether the mode takes it; otherwise it pans."""
        return False

    def drag(self) -> None:
        """The pointer, or the table under it, has moved during a drag."""
        if self._box:
            self._box.stretch(self.context.point)

    def drop(self) -> None:
        """The drag is over."""

    def click(self) -> None:
        """The press ended where it began."""
        piece = self.context.hovered(self.board)
        self.context.selection = [piece.name] if piece else []

    def right_click(self) -> None:
        self.cancel()

    def turn(self, degrees: float) -> None:
        """A key or the wheel turns the piece."""

    def cancel(self) -> None:
        """Esc: goes back to the mode behind, or else clears the selection."""
        if self.behind:
            self.behind._over = None
        else:
            self.context.selection = []

    def _turnable(self) -> Piece | None:
        """The piece that shows a turning handle."""
        return None

    @property
    def _handle(self) -> TurnHandle | None:
        piece = self._turnable()
        return TurnHandle(self.context.camera, piece.square, self.context.app.scale) if piece else None

    @property
    def _on_handle(self) -> bool:
        return (handle := self._handle) is not None and handle.hit(self.context.app.pointer)

    def _pathfinding(self, way: Move) -> Pathfinding:
        if way not in self._paths:
            self._paths[way] = Pathfinding(self.context, as_seen(self.board), way)
        return self._paths[way]


class DecisionMode(Mode):
    """A mode for the piece that a decision asks about."""

    def __init__(self, context: BattleContext, decision: Decision) -> None:
        super().__init__(context)
        self._decision = decision

    @property
    def piece(self) -> Piece:
        return self.board.pieces[self._decision.piece]
