"""The game master's hand and the free table: any counter, anywhere that it fits."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from game.board.piece import Piece
from game.engine.orders import Add, Begin, Place
from game.geometry.shapes import Point, Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.battle.dialogs import overrides
from game.ui.battle.marks import GHOST, mark_pieces
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.stage import Stage
from game.ui.battle.tips import Tip, Words
from game.ui.kit import Action, Menu
from game.ui.table.box import Box
from game.ui.table.carry import Carry
from game.ui.table.handle import TurnHandle
from game.ui.table.snapping import MOST_STEPS_TO_FIT, STEP_DEG


class Hand(Mode):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._pressed: tuple[Point, Piece | None, bool] = ((0.0, 0.0), None, False)
        self._carry: Carry | None = None
        self._box: Box | None = None
        self._newcomer: Piece | None = None

    @property
    def busy(self) -> bool:
        return bool(self._box or (self._carry and not self._newcomer))

    @property
    def lifted(self) -> Collection[str]:
        return {piece.name for piece in self._carry.pieces} if self._carry else ()

    def cue(self) -> Cue:
        headline = "Game master's hand" if self.board.begun else "Free table"
        if self._newcomer:
            return Cue(headline, f"Click where {self._newcomer.name} is to stand.")
        if selected := self.stage.selected(self.board):
            named = selected[0].name if len(selected) == 1 else f"{len(selected)} pieces"
            return Cue(headline, f"{named}: drag to move, or choose below. Shift+click selects more.")
        return Cue(headline, "Drag any counter, click one to change it, or drag a box round several.")

    def actions(self) -> list[Action]:
        stage = self.stage
        turning = [
            Action("Turn left", partial(self.turn, -STEP_DEG), key="q"),
            Action("Turn right", partial(self.turn, STEP_DEG), key="e"),
        ]
        if self._carry:
            return [*turning, Action("Cancel", self.cancel, key="escape")]
        if self.board.begun:
            leave = Action("Back to play", partial(stage.switches.flip, "hand"), key="enter", primary=True)
        else:
            leave = Action("Begin the battle", self._begin, key="enter", primary=True)
        selected = stage.selected(self.board)
        changes = overrides.actions(stage, selected) if selected else []
        own = [*changes, *turning] if self.board.begun else [*turning, *changes]
        return [leave, *(own if selected else []), *self._table_actions()]

    def _table_actions(self) -> list[Action]:
        stage = self.stage
        return [
            Action("Add a piece…", partial(overrides.ask_for_newcomer, stage, self._take_up), key="n"),
            Action("Bring back…", partial(overrides.ask_to_bring_back, stage), "b", "A piece that has left the table"),
            Action("Select all", self._select_all, "ctrl+a"),
        ]

    def _select_all(self) -> None:
        self.stage.selection = [piece.name for piece in self.board.on_table()]

    def _begin(self) -> None:
        self.stage.switches.hand = False
        self.stage.give(Begin())

    def _take_up(self, newcomer: Piece) -> None:
        self._newcomer, self._carry = newcomer, Carry(self.board, [newcomer], newcomer.at)

    def press(self) -> None:
        stage = self.stage
        on_handle = (handle := self._handle) is not None and handle.hit(stage.app.pointer)
        self._pressed = (stage.point, stage.hovered(self.board), on_handle)

    def begin_drag(self) -> bool:
        stage, (point, piece, on_handle) = self.stage, self._pressed
        if self._newcomer:
            return True
        if on_handle:
            self._carry = Carry(self.board, stage.selected(self.board), point)
        elif piece:
            if piece.name not in stage.selection:
                stage.toggle(piece.name)
            others = [other for other in stage.selected(self.board) if other is not piece]
            self._carry = Carry(self.board, [piece, *others], point)
        else:
            self._box = Box(point)
        return True

    def drag(self) -> None:
        stage = self.stage
        if self._box:
            self._box.stretch(stage.point)
        elif self._carry and self._pressed[2] and not self._newcomer:
            self._carry.face(stage.point, snap=bool(stage.pull_in))
        elif self._carry:
            self._carry.move(stage.point, stage.pull_in)

    def drop(self) -> None:
        carry, box = self._carry, self._box
        if carry and self._newcomer:
            self.drag()
            self.stage.give(Add(replace(self._newcomer, pose=carry.poses[self._newcomer.name])))
            if self._newcomer.name in self.stage.battle.board.pieces:
                self.stage.selection = [self._newcomer.name]
            return
        self._carry = self._box = None
        if box:
            self.stage.selection = box.pieces(self.board)
        elif carry and carry.moved:
            self.stage.give(Place(carry.poses))

    def click(self) -> None:
        _, piece, on_handle = self._pressed
        if self._newcomer:
            self.drop()
        elif piece and not on_handle:
            self.stage.toggle(piece.name)
        elif not on_handle:
            self.stage.selection = []

    def right_click(self) -> None:
        stage = self.stage
        if self._carry:
            self.cancel()
            return
        if (piece := stage.hovered(self.board)) and piece.name not in stage.selection:
            stage.selection = [piece.name]
        actions = overrides.actions(stage, stage.selected(self.board)) if piece else self._table_actions()
        stage.app.open(Menu(actions, at=stage.app.pointer))

    def turn(self, degrees: float) -> None:
        if self._carry:
            self._carry.turn(degrees)
        elif selected := self.stage.selected(self.board):
            self._carry = Carry(self.board, selected, (0.0, 0.0))
            self._carry.turn(degrees)
            for _ in range(MOST_STEPS_TO_FIT if len(selected) == 1 and abs(degrees) >= STEP_DEG else 0):
                if self._carry.blocked:
                    self._carry.turn(degrees)
            self.drop()

    def cancel(self) -> None:
        if not (self._carry or self._box):
            self.stage.switches.hand &= bool(self.stage.selection)
            super().cancel()
        self._carry = self._box = self._newcomer = None

    @property
    def _handle(self) -> TurnHandle | None:
        selected = self.stage.selected(self.board)
        if len(selected) != 1 or self._carry or self._box:
            return None
        return TurnHandle(self.stage.camera, selected[0].square, self.stage.app.scale)

    def draw_over(self, pen: Overlay) -> None:
        if self._newcomer:
            self.drag()
        if self._carry:
            poses, blocked = self._carry.poses, self._carry.blocked
            held = [piece.moved_to(poses[piece.name]) for piece in self._carry.pieces]
            for piece in held:
                self.stage.painter.piece(pen.surface, pen.camera, self.board.field, piece, GHOST if blocked else 1.0)
            mark_pieces(pen, (piece for piece in held if piece.name in blocked), THEME.danger, 3)
        if self._box:
            mark_pieces(pen, (self.board.pieces[name] for name in self._box.pieces(self.board)), THEME.text)
            self._box.draw(pen)
        if handle := self._handle:
            handle.draw(pen)

    def subject(self) -> Square | None:
        lead = self._carry and self._carry.pieces[0]
        return lead.square.placed(self._carry.poses[lead.name]) if self._carry and lead else None

    def tip(self) -> Tip:
        if not self._carry:
            return []
        facing = self._carry.poses[self._carry.pieces[0].name].facing
        distance = "" if self._newcomer else f"{self.stage.rules.distance(self._carry.distance_in)}, "
        tip = [Words(f"{distance}facing {facing:.0f}°".capitalize(), bold=True)]
        if blockers := list(dict.fromkeys(self._carry.blocked.values())):
            tip.append(Words(f"No room: it overlaps {', '.join(blockers[:3])}", THEME.danger))
        return tip
