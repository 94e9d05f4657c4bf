"""What a click on a door offers a piece: to open it, close it or attack it, from here or after a move."""

from functools import cached_property, partial

import shapely

from game.board.board import Board
from game.board.piece import Piece
from game.control.moves import MovePreview
from game.engine.orders import Move, Order
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.engine.refusal import Refusal
from game.planning.targets import Targets
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common import doors
from game.rules.common.doors import Door
from game.rules.common.names import capitalised
from game.rules.common.seen_terrain import as_seen
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.pathfinding import Pathfinding
from game.ui.battle.tips import Tip, TipLine, move_tip, weapons
from game.ui.kit import Action, Menu

_PICK_PX = 8


def hovered_door(context: BattleContext, board: Board) -> Door | None:
    """The door under the pointer, unless a counter is. It goes by distance, since a door may be a hairline."""
    if not context.pointing:
        return None
    point, slack_in = shapely.Point(context.point), context.inches(_PICK_PX)
    near = [door for door in doors.doors_of(as_seen(board)) if door.area.dwithin(point, slack_in)]
    if not near or ((piece := context.hovered(board)) and piece.square.polygon.contains(point)):
        return None
    return min(near, key=lambda door: door.area.distance(point))


def mark_door(pen: Overlay, door: Door) -> None:
    pen.fill(door.area.buffer(4 * pen.ui_scale / pen.camera.scale, join_style="mitre"), THEME.accent, 50, outline_px=2)


def door_lines(door: Door) -> Tip:
    return [TipLine(capitalised(door.name), bold=True), TipLine(capitalised(doors.describe(door.terrain)), THEME.muted)]


class DoorChoices:
    """`paths` is None for a piece that may not move."""

    def __init__(
        self,
        context: BattleContext,
        board: Board,
        piece: Piece,
        door: Door,
        may_attack: bool,
        paths: Pathfinding | None,
    ) -> None:
        self._context, self._board, self._piece, self.door = context, board, piece, door
        self._may_attack, self._paths = may_attack, paths

    @property
    def takes_the_click(self) -> bool:
        """A doorway that cannot be closed from here is ground like any other."""
        return self.door.terrain.state == "closed" or not self._use_refusal(self._board)

    @cached_property
    def approach(self) -> MovePreview | None:
        """The move up to a closed door that is not yet at hand."""
        if not self._paths or not self._use_refusal(self._board) or any(not plan.ranged for plan in self._plans):
            return None
        terrain = self.door.terrain
        gives_way = terrain.state == "closed" and (terrain.hp or doors.opens_for(self._board, self._piece, terrain))
        move = self._paths.approach_door(self.door) if gives_way else None
        return move if move and not move.idle else None

    def click(self) -> None:
        context, rows = self._context, self._rows()
        if not rows:
            context.refuse(self._refusal)
        elif len(rows) == 1 and rows[0].run:
            rows[0].run()
        else:
            context.app.open(Menu(rows, at=context.app.pointer))

    def tip(self) -> Tip:
        rows, tip = self._rows(), door_lines(self.door)
        if not rows:
            return [*tip, TipLine(self._refusal.reason, THEME.warning)]
        tip += move_tip(self._context.rules, self.approach) if self.approach else []
        if len(rows) == 1:
            return [*tip, TipLine(f"Click: {rows[0].label[:1].lower()}{rows[0].label[1:]}", THEME.info)]
        return [*tip, *(TipLine(row.label) for row in rows), TipLine("Click to choose", THEME.info)]

    def _rows(self) -> list[Action]:
        context, door, rows = self._context, self.door, []
        use = doors.order_for(self._piece, door)
        if not self._use_refusal(self._board):
            rows.append((f"{use.do.capitalize()} it", partial(context.give, use)))
        rows += [(_attack_label(plan), partial(context.give, plan.order)) for plan in self._plans]
        if (move := self.approach) and (there := self._after):
            moving = f"Move {context.rules.distance(move.plan.used_in)}" if move.plan.used_in else "Turn"
            then: list[tuple[str, Order]] = [] if self._use_refusal(there) else [("open it", use)]
            if blow := next((plan for plan in self._plans_on(there) if not plan.ranged), None):
                then.append(
                    (
                        f"{'charge' if blow.order.charge else 'attack'} it: expect {blow.mean_damage:.1f} damage",
                        blow.order,
                    )
                )
            closing = [(f"{moving} and {words}", partial(self._move_then, move.order, order)) for words, order in then]
            rows = [*closing, *rows] or [(f"{moving} up to it", partial(context.give, move.order))]
        elif move:
            rows.insert(0, ("Move up to it", partial(context.give, move.order)))
        elif door.terrain.open and self._paths and (step := self._paths.route(context.point)):
            rows.append(("Move into the doorway", partial(context.give, step.order)))
        return [Action(label, run, str(n + 1), primary=n == 0) for n, (label, run) in enumerate(rows[:9])]

    def _move_then(self, move: Move, order: Order) -> None:
        """Something on the way may put a stop to the second part."""
        context = self._context
        context.give(move)
        prompt = context.battle.prompt
        if isinstance(prompt, Decision) and not prompt.reaction and context.battle.open_move(move.piece):
            context.give(order)

    @cached_property
    def _after(self) -> Board | None:
        """The board after the approach; None if that would be interrupted."""
        assert self.approach
        there = Targets(self._context.rules, self._board, self._piece).after(self.approach.order)
        return there.board if there and there.board.turn == self._board.turn else None

    @cached_property
    def _plans(self) -> list[AttackPlan]:
        return self._plans_on(self._board)

    def _plans_on(self, board: Board) -> list[AttackPlan]:
        plans = (plan for plan in self._all_plans(board) if not plan.refusal)
        return sorted(plans, key=lambda plan: -plan.mean_damage)

    def _all_plans(self, board: Board) -> tuple[AttackPlan, ...]:
        piece = board.pieces[self._piece.name]
        if not (self._may_attack and self.door.terrain.hp and self.door.terrain.state == "closed"):
            return ()
        return self._context.rules.plan_attacks(board, piece, doors.stand_in(board, piece, self.door))

    def _use_refusal(self, board: Board) -> Refusal | None:
        return self._context.rules.cannot_use_door(board, board.pieces[self._piece.name], self.door.name)

    @property
    def _refusal(self) -> Refusal:
        refusal = self._use_refusal(self._board) or Refusal("Nothing can be done with it now.", "doors")
        missed = next((plan.refusal.reason for plan in self._all_plans(self._board) if plan.refusal), "")
        if missed and not doors.opens_for(self._board, self._piece, self.door.terrain):
            return Refusal(f"{refusal.reason} {missed}", refusal.rule)
        return refusal


def _attack_label(plan: AttackPlan) -> str:
    risk = ", draws an attack" if plan.provokes else ""
    how = capitalised(plan.label) if plan.order.charge else f"Attack it with the {weapons(plan)}"
    return f"{how}: expect {plan.mean_damage:.1f} damage{risk}"
