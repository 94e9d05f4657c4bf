"""Dragging and turning a piece or a group during its go."""

from dataclasses import replace
from functools import partial

from game.board.creature import Mode
from game.board.piece import Piece
from game.control.moves import MovePreview
from game.engine.orders import Move, Together
from game.engine.prompts import Decision
from game.engine.refusal import Refusal
from game.geometry.shapes import Point, Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common.modes import GOING, useful_modes
from game.rules.common.seen_terrain import as_seen
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.drag import Drag
from game.ui.battle.marks import Arcs, draw_move
from game.ui.battle.reticle import draw_reticles
from game.ui.battle.tips import Tip, TipLine, move_tip
from game.ui.kit import Action
from game.ui.table.handle import turn_actions
from game.ui.table.snapping import MOST_STEPS_TO_FIT, STEP_DEG


class MoveGesture:
    def __init__(self, context: BattleContext, decision: Decision) -> None:
        self._context = context
        self._board = context.battle.board
        self._movers = decision.movers
        self._ways = [offer for offer in decision.offers if offer.aim == "move" and isinstance(offer.order, Move)]
        self._chosen_way = 0
        self._mode: Mode | None = None
        self.drag: Drag | None = None
        self._by_handle = False
        self._group: list[str] = []
        self._moves: list[MovePreview] = []
        self._arcs: Arcs | None = None
        self._in_reach: list[Piece] = []

    def way(self, piece: Piece) -> Move:
        """The kind of move that is chosen, still without its path."""
        offered = self._ways[self._chosen_way].order if self._ways else None
        mode = self._mode if self._mode in piece.creature.speeds_ft else None
        return replace(offered if isinstance(offered, Move) else Move(piece.name), piece=piece.name, mode=mode)

    def can_move(self, piece: Piece) -> bool:
        return piece.name in self._movers or self._context.battle.open_move(piece.name) is not None

    def grab(self, piece: Piece, grabbed: Point, by_handle: bool = False) -> None:
        context = self._context
        earlier = None if piece.name in self._movers else context.battle.open_move(piece.name)
        board = context.battle.board_after(context.battle.orders - 1) if earlier else self._board
        self.drag = Drag(context.rules, as_seen(board), earlier or self.way(piece), grabbed, earlier)
        if earlier and earlier.mode != self._mode:
            self.drag.set_mode(self._mode)
        self._by_handle, self._arcs = by_handle, None
        together = piece.name in context.selection and not by_handle and not earlier
        self._group = [name for name in context.selection if name in self._movers] if together else []
        self._update_previews()

    def follow(self) -> None:
        if self.drag and self._by_handle:
            self.drag.face(self._context.point, snap=bool(self._context.pull_in))
        elif self.drag:
            self.drag.move(self._context.point, self._context.pull_in)
        self._update_previews()

    def turn(self, piece: Piece, degrees: float) -> None:
        """Turns the ghost during a drag, and otherwise the piece where it stands."""
        if self.drag:
            self.drag.turn(degrees)
            self._update_previews()
        elif self.can_move(piece):
            self.grab(piece, piece.at, by_handle=True)
            self.turn(piece, degrees)
            self._turn_on_until_it_fits(degrees)
            self.drop()

    def add_waypoint(self) -> None:
        if self.drag:
            self.drag.add_waypoint()
            self._update_previews()

    def remove_waypoint(self) -> None:
        if self.drag:
            self.drag.remove_waypoint()
            self._update_previews()

    def cancel(self) -> None:
        self.drag, self._moves = None, []

    def drop(self) -> None:
        context, drag, moves = self._context, self.drag, self._moves
        self.cancel()
        if drag is None:
            return
        legal = [move for move in moves if not move.plan.refusal and not move.idle]
        refusal = next((move.plan.refusal for move in moves if move.plan.refusal), None)
        if len(moves) > 1 and legal:
            context.give(Together(tuple(move.order for move in legal)))
        elif refusal:
            context.refuse(refusal)
        elif drag.changed and drag.extends:
            context.attempt(partial(context.control.amend, drag.piece.side, drag.preview.order))
        elif drag.changed:
            context.give(drag.preview.order)
        elif drag.no_room:
            context.refuse(drag.no_room)
        elif drag.preview.plan.stopped_by:
            context.refuse(
                Refusal(f"{drag.piece.name} cannot go that way: {drag.preview.plan.stopped_by} is in the way.", "move")
            )
        elif drag.preview.clamped:
            context.refuse(Refusal(f"{drag.piece.name} has no movement left.", "move"))

    def way_actions(self) -> list[Action]:
        """A switch for each manner of moving but the usual one."""
        return [
            Action(way.label, partial(self._choose_way, number), key, way.hint, on=number == self._chosen_way)
            for (number, way), key in zip(enumerate(self._ways[1:], 1), ("w", "shift+w", "x"), strict=False)
        ]

    def mode_actions(self, piece: Piece) -> list[Action]:
        """One button that steps through the piece's ways of moving, if it has more than one."""
        choices = [None, *useful_modes(self._board, piece)]
        if len(choices) < 3:
            return []
        mode = self.way(piece).mode
        following = choices[(choices.index(mode) + 1) % len(choices)] if mode in choices else None
        label = f"Move by: {GOING[mode] if mode else 'any way'}"
        tip = f"Next: {GOING[following] if following else 'any way'}. With any way, a move takes the first that fits"
        return [Action(label, partial(self._choose_mode, following), "v", tip, on=mode is not None)]

    def actions(self, piece: Piece) -> list[Action]:
        turning = turn_actions(partial(self.turn, piece), "Or drag the gold knob")
        if not self.drag:
            return turning
        return [
            *self.mode_actions(self.drag.piece),
            Action("Add a waypoint", self.add_waypoint, key="space"),
            Action("Remove one", self.remove_waypoint, key="backspace"),
            *turning,
            Action("Cancel", self.cancel, key="escape"),
        ]

    def draw(self, pen: Overlay) -> None:
        if not self.drag:
            return
        board, (first, *others) = self.drag.board, self._moves
        if not others and self._context.switches.zones:
            self._arcs = self._arcs or Arcs(self._context.rules, board, self.drag.piece)
            self._arcs.draw(pen, first.end)
        if not others and (first.clamped or first.plan.stopped_by):
            pen.line([first.end.at, self.drag.goal], THEME.warning, 1, dashed=True)
        for move in self._moves:
            draw_move(self._context, pen, board, move)
        draw_reticles(pen, [enemy.square for enemy in self._in_reach])

    def ghosts(self) -> list[Square]:
        return [self._board.pieces[move.order.piece].square.placed(move.end) for move in self._moves]

    def tip(self) -> Tip:
        if not self.drag:
            return []
        name = self.drag.piece.name
        own = next(move for move in self._moves if move.order.piece == name)
        tip = move_tip(self._context.rules, own)
        if own.end.facing != self.drag.piece.pose.facing:
            tip.insert(1, TipLine(f"Facing {own.end.facing:.0f}°", THEME.muted))
        if self._in_reach:
            tip.append(TipLine(f"In reach: {', '.join(enemy.name for enemy in self._in_reach)}", THEME.good))
        if self.mode_actions(self.drag.piece):
            tip.append(TipLine("Press V to change the way of moving", THEME.info))
        if self.drag.no_room:
            tip.append(TipLine(self.drag.no_room.reason, THEME.warning))
        if staying := [move.order.piece for move in self._moves if move.plan.refusal and move.order.piece != name]:
            tip.append(TipLine(f"Cannot go with it: {', '.join(staying)}", THEME.warning))
        return tip

    def _turn_on_until_it_fits(self, degrees: float) -> None:
        """A counter in contact has room for right angles only, which steps could otherwise never reach."""
        for _ in range(MOST_STEPS_TO_FIT if abs(degrees) >= STEP_DEG else 0):
            if self.drag and self.drag.no_room:
                self.drag.turn(degrees)
        self._update_previews()

    def _choose_mode(self, mode: Mode | None) -> None:
        self._mode = mode
        if self.drag:
            self.drag.set_mode(mode)
            self._update_previews()

    def _choose_way(self, number: int) -> None:
        self._chosen_way = 0 if self._chosen_way == number else number

    def _update_previews(self) -> None:
        if self.drag:
            self._moves = self.drag.with_group(self._group) if len(self._group) > 1 else [self.drag.preview]
            self._in_reach = self.drag.in_reach if len(self._moves) == 1 else []
