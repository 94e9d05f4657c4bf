"""The game master's hand and the free table, where any piece can be moved or changed."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from game.board.objectives import is_inside
from game.board.piece import Piece
from game.board.terrain import Terrain
from game.engine.orders import Add, Begin, EndZone, Place
from game.geometry.outlines import area_of, points_of
from game.geometry.shapes import Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs import overrides
from game.ui.battle.marks import GHOST, mark_pieces
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.modes.terrain_hand import (
    add_terrain_action,
    hovered_terrain,
    terrain_actions,
    terrain_tip,
    toggling,
)
from game.ui.battle.tips import Tip, TipLine
from game.ui.kit import Action, Menu
from game.ui.table.box import Box
from game.ui.table.carry import Carry
from game.ui.table.handle import turn_actions
from game.ui.table.snapping import MOST_STEPS_TO_FIT, STEP_DEG


class Hand(Mode):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._carry: Carry | None = None
        self._newcomer: Piece | None = None

    @property
    def busy(self) -> bool:
        return bool(self._box or (self._carry and not self._newcomer))

    @property
    def lifted(self) -> Collection[str]:
        return {piece.name for piece in self._carry.pieces} if self._carry else ()

    def status(self) -> Status:
        headline = "Game master's hand" if self.board.begun else "Free table"
        if self._newcomer:
            return Status(headline, f"Click where {self._newcomer.name} is to stand.")
        if selected := self.context.selected(self.board):
            named = selected[0].name if len(selected) == 1 else f"{len(selected)} pieces"
            return Status(headline, f"{named}: drag to move, or choose below. Shift+click selects more.")
        return Status(headline, "Drag any counter, click one to change it, or drag a box round several.")

    def actions(self) -> list[Action]:
        context = self.context
        turning = turn_actions(self.turn)
        if self._carry:
            return [*turning, Action("Cancel", self.cancel, key="escape")]
        if self.board.begun:
            leave = Action("Back to play", partial(context.switches.flip, "hand"), key="enter", primary=True)
        else:
            leave = Action("Begin the battle", self._begin, key="enter", primary=True)
        selected = context.selected(self.board)
        changes = overrides.actions(context, selected) if selected else []
        # The last change, the emblem, is the least wanted, and so is the first to go under More.
        own = [*changes[:-1], *turning, *changes[-1:]] if self.board.begun else [*turning, *changes]
        return [leave, *(own if selected else []), *self._table_actions()]

    def _table_actions(self) -> list[Action]:
        context = self.context
        return [
            Action("Add a piece…", partial(overrides.ask_for_newcomer, context, self._choose_newcomer), key="n"),
            Action(
                "Bring back…", partial(overrides.ask_to_bring_back, context), "b", "A piece that has left the table"
            ),
            *([Action("End a zone…", self._ask_for_zone, "z", "A web, a fog or the like")] if self.board.zones else []),
            add_terrain_action(self),
            Action("Select all", lambda: context.select(piece.name for piece in self.board.on_table()), "ctrl+a"),
        ]

    def _ask_for_zone(self) -> None:
        context, actions = self.context, []
        for zone in self.board.zones:
            order = EndZone(zone.ability.name, points_of(zone.polygon.point_on_surface())[0])
            actions.append(Action(f"{order.zone} ({zone.by})" if zone.by else order.zone, partial(context.give, order)))
        context.app.open(Menu(actions, at=context.app.pointer))

    def _begin(self) -> None:
        self.context.switches.hand = False
        self.context.give(Begin())

    def _choose_newcomer(self, newcomer: Piece) -> None:
        self._newcomer, self._carry = newcomer, Carry(self.board, [newcomer], newcomer.at)

    def begin_drag(self) -> bool:
        context, (point, piece, on_handle) = self.context, self._pressed
        if self._newcomer:
            return True
        if on_handle:
            self._carry = Carry(self.board, context.selected(self.board), point)
        elif piece:
            if piece.name not in context.selection:
                context.toggle(piece.name)
            others = [other for other in context.selected(self.board) if other is not piece]
            self._carry = Carry(self.board, [piece, *others], point)
        else:
            self._box = Box(point)
        return True

    def drag(self) -> None:
        context = self.context
        super().drag()
        if self._carry and self._pressed.on_handle and not self._newcomer:
            self._carry.face(context.point, snap=bool(context.pull_in))
        elif self._carry:
            self._carry.move(context.point, context.pull_in)

    def drop(self) -> None:
        carry, box = self._carry, self._box
        if carry and self._newcomer:
            self.drag()
            self.context.give(Add(replace(self._newcomer, pose=carry.poses[self._newcomer.name])))
            if self._newcomer.name in self.context.battle.board.pieces:
                self.context.selection = [self._newcomer.name]
            return
        self._carry = self._box = None
        if box:
            self.context.selection = box.pieces(self.board)
        elif carry and carry.moved:
            self.context.give(Place(carry.poses))

    def click(self) -> None:
        _, piece, on_handle = self._pressed
        if self._newcomer:
            self.drop()
        elif piece and not on_handle:
            self.context.toggle(piece.name)
        elif not on_handle:
            self._click_terrain()

    def _click_terrain(self) -> None:
        """A door opens or closes. On other terrain a click first lets go of the selection."""
        context, number = self.context, hovered_terrain(self)
        if number is not None and (order := toggling(number, self.board.field.terrain[number])):
            context.give(order)
        elif number is not None and not context.selection:
            context.app.open(Menu(terrain_actions(self, number), at=context.app.pointer))
        else:
            context.selection = []

    def right_click(self) -> None:
        context = self.context
        if self._carry:
            self.cancel()
            return
        if (piece := context.hovered(self.board)) and piece.name not in context.selection:
            context.selection = [piece.name]
        actions = overrides.actions(context, context.selected(self.board)) if piece else self._table_actions()
        if (number := hovered_terrain(self)) is not None:
            actions = [*terrain_actions(self, number), *actions]
        context.app.open(Menu(actions, at=context.app.pointer))

    def turn(self, degrees: float) -> None:
        if self._carry:
            self._carry.turn(degrees)
        elif selected := self.context.selected(self.board):
            self._carry = Carry(self.board, selected, (0.0, 0.0))
            self._carry.turn(degrees)
            for _ in range(MOST_STEPS_TO_FIT if len(selected) == 1 and abs(degrees) >= STEP_DEG else 0):
                if self._carry.blocked:
                    self._carry.turn(degrees)
            self.drop()

    def cancel(self) -> None:
        if not (self._carry or self._box):
            self.context.switches.hand &= bool(self.context.selection)
            super().cancel()
        self._carry = self._box = self._newcomer = None

    def _turnable(self) -> Piece | None:
        selected = self.context.selected(self.board)
        return selected[0] if len(selected) == 1 and not (self._carry or self._box) else None

    def draw_over(self, pen: Overlay) -> None:
        if self._newcomer:
            self.drag()
        if self._carry:
            poses, blocked = self._carry.poses, {*self._carry.blocked, *self._outside_zone()}
            held = [piece.moved_to(poses[piece.name]) for piece in self._carry.pieces]
            for piece in held:
                self.context.painter.piece(pen.surface, pen.camera, self.board.field, piece, GHOST if blocked else 1.0)
            mark_pieces(pen, (piece for piece in held if piece.name in blocked), THEME.danger, 3)
        if self._box:
            mark_pieces(pen, (self.board.pieces[name] for name in self._box.pieces(self.board)), THEME.text)
            self._box.draw(pen)
        if terrain := self._pointed_terrain:
            pen.outline(area_of(terrain.outline).buffer(2 / pen.camera.scale, join_style="mitre"), THEME.accent, 2)
        if handle := self._handle:
            handle.draw(pen)

    @property
    def _pointed_terrain(self) -> Terrain | None:
        number = None if self._carry or self._box or not self.context.hovering else hovered_terrain(self)
        terrain = None if number is None else self.board.field.terrain[number]
        return terrain if terrain and (terrain.kind == "door" or not self.context.selection) else None

    def subject(self) -> Square | None:
        lead = self._carry and self._carry.pieces[0]
        return lead.square.placed(self._carry.poses[lead.name]) if self._carry and lead else None

    def tip(self) -> Tip:
        if terrain := self._pointed_terrain:
            return terrain_tip(terrain)
        if not self._carry:
            return []
        facing = self._carry.poses[self._carry.pieces[0].name].facing
        distance = "" if self._newcomer else f"{self.context.rules.distance(self._carry.distance_in)}, "
        tip = [TipLine(f"{distance}facing {facing:.0f}°".capitalize(), bold=True)]
        if blockers := list(dict.fromkeys(self._carry.blocked.values())):
            tip.append(TipLine(f"No room: it overlaps {', '.join(blockers[:3])}", THEME.danger))
        if strays := self._outside_zone():
            tip.append(TipLine(f"Outside the deployment zone: {', '.join(strays[:3])}", THEME.danger))
        return tip

    def _outside_zone(self) -> list[str]:
        """The held pieces that may not be set up where they are."""
        if self.board.begun or not self._carry or not (self._carry.distance_in or self._newcomer):
            return []
        zones, poses = (
            ((each.name, self.board.field.side(each.side).deploy) for each in self._carry.pieces),
            self._carry.poses,
        )
        return [name for name, zone in zones if zone and not is_inside(poses[name].at, zone)]
