"""The mode for choosing the target or point of a rally, a spell or a template."""

from dataclasses import replace
from functools import cached_property

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Cast, Order, Rally, Strike, Use
from game.engine.plans import AimPlan
from game.engine.prompts import Decision, Offer
from game.geometry.outlines import points_of
from game.geometry.shapes import Point, Square, bearing
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common import spells
from game.rules.common.names import capitalised
from game.rules.common.seen_terrain import as_seen
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.marks import mark_pieces, nearest_first, square_round
from game.ui.battle.modes.door_choices import hovered_door
from game.ui.battle.modes.mode import DecisionMode, Status
from game.ui.battle.tips import Tip, TipLine, aim_tip
from game.ui.kit import Action
from game.ui.table.handle import turn_actions
from game.ui.table.snapping import stepped_facing


class Aiming(DecisionMode):
    shows_zones = False

    def __init__(self, context: BattleContext, decision: Decision, offer: Offer) -> None:
        super().__init__(context, decision)
        self._offer = offer
        self._unaimed = context.rules.plan_aim(self.board, offer.order)
        self._facing: float | None = None
        """Of a wall that the player has turned."""
        self._last: tuple[Order, AimPlan] = (offer.order, self._unaimed)

    def status(self) -> Status:
        if self._offer.aim == "point":
            text = "Click where to aim it."
        else:
            text = "Click a marked piece." if self._candidates else "Nobody is near enough for that."
        named, _, rest = self._offer.hint.partition(": ")
        terms = rest if named.casefold() == self._offer.label.casefold() else self._offer.hint
        return Status(f"{self.piece.name}: {self._offer.label}", f"{text} {capitalised(terms)}", self._decision.side)

    def actions(self) -> list[Action]:
        turning = turn_actions(self.turn)
        return [Action("Cancel", self.cancel, key="escape"), *(turning if self._is_wall else ())]

    def turn(self, degrees: float) -> None:
        if self._is_wall:
            facing = bearing(self.piece.at, self.context.point) if self._facing is None else self._facing
            self._facing = stepped_facing(facing, degrees)

    @cached_property
    def _is_wall(self) -> bool:
        order = self._offer.order
        return isinstance(order, Cast) and spells.ability_of(self.board, order).template == "wall"

    def click(self) -> None:
        self.context.give(self._aimed()[0])

    def draw_under(self, pen: Overlay) -> None:
        if self._unaimed.within:
            pen.fill(self._unaimed.within, THEME.info, 30, outline_px=1)

    def draw_over(self, pen: Overlay) -> None:
        mark_pieces(pen, self._candidates, THEME.info)
        if not self.context.pointing:
            return
        draw_aim(pen, self.board, self._aimed()[1])

    def tip(self) -> Tip:
        order, plan = self._aimed()
        if order == self._offer.order:
            return []
        return full_aim_tip(self.board, self.piece, plan)

    def kept_in_sight(self) -> list[Square]:
        return [self.board.pieces[name].square for name, _ in self._aimed()[1].caught if name in self.board.pieces]

    def subject(self) -> Square | None:
        template = self._aimed()[1].template
        return square_round(template) if template else super().subject()

    @cached_property
    def _candidates(self) -> list[Piece]:
        """Those at whom it can be aimed."""
        if self._offer.aim != "target":
            return []
        within = self._unaimed.within
        near = (piece for piece in self.board.on_table() if not within or within.dwithin(piece.square.polygon, 0.1))
        legal = (piece for piece in near if not self.context.rules.plan_aim(self.board, self._at(piece)).refusal)
        return nearest_first(legal, self.piece.at)

    def _at(self, target: Piece) -> Order:
        order = self._offer.order
        return replace(order, target=target.name) if isinstance(order, Rally | Cast | Strike | Use) else order

    def _within_range(self, point: Point) -> Point:
        """A template that is pulled too far slides along the limit, as a dragged piece does."""
        if not (within := self._unaimed.within):
            return point
        return points_of(shapely.shortest_line(within, shapely.Point(point)))[0]

    def _aimed(self) -> tuple[Order, AimPlan]:
        order = self._offer.order
        if self._offer.aim == "point" and isinstance(order, Cast | Strike | Use):
            order = replace(order, at=self._within_range(self.context.point))
            if isinstance(order, Cast):
                order = replace(order, facing=self._facing)
        elif isinstance(order, Cast | Use) and (door := hovered_door(self.context, self.board)) and door.terrain.hp:
            order = replace(order, target=door.name)
        elif target := self.context.hovered(self.board):
            order = self._at(target)
        if order != self._last[0]:
            self._last = (order, self.context.rules.plan_aim(as_seen(self.board), order))
        return self._last


def draw_aim(pen: Overlay, board: Board, plan: AimPlan) -> None:
    if plan.template:
        pen.fill(plan.template, THEME.warning, 90, outline_px=2)
    mark_pieces(pen, (board.pieces[name] for name, _ in plan.caught), THEME.warning)


def full_aim_tip(board: Board, user: Piece, plan: AimPlan) -> Tip:
    own = [name for name, change in plan.changes if change < 0 and not board.are_enemies(user, board.pieces[name])]
    return aim_tip(plan) + ([TipLine(f"It hurts friends: {', '.join(own)}", THEME.warning)] if own else [])
