"""The mode for giving standing orders to any selection of one side's pieces."""

import math
from functools import partial

from game.board.piece import Piece
from game.engine.orders import Assign, FinishTurn, Order
from game.engine.prompts import Decision
from game.engine.refusal import Refusal
from game.files.spelling import counted
from game.geometry.shapes import Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common import standing_orders
from game.rules.common.standing_orders import goals, middle_of, order_of
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.marks import mark_pieces
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.order_marks import draw_advance
from game.ui.battle.tips import Tip, TipLine
from game.ui.kit import Action
from game.ui.table.box import Box


def ordering_side(context: BattleContext) -> str | None:
    """The side that a person could give standing orders to now: the one that is asked, or else the first person's."""
    prompt, control = context.battle.prompt, context.control
    if not isinstance(prompt, Decision) or prompt.reaction:
        return None
    fighting = context.battle.board.pieces.fighting
    teams, viewer = context.battle.board.field.teams, context.battle.side
    sides = (side for side in (prompt.side, *teams) if fighting[side] and not control.is_computer(side))
    return next((side for side in sides if teams[side] == teams[viewer or side]), None)


def ordering_actions(context: BattleContext) -> list[Action]:
    tip = "Standing orders for many pieces at once, or for the rest of the turn"
    return [Action("Orders…", partial(context.switches.flip, "ordering"), "o", tip)] if ordering_side(context) else []


def finishing_actions(context: BattleContext) -> list[Action]:
    side, turn = ordering_side(context) or "", context.rules.turn_word
    hold, computer = (partial(_give_last, context, FinishTurn(side, how)) for how in ("hold", "computer"))
    holding = f"Pieces with no orders stay where they are for this {turn}, and attack what they safely can"
    return [
        Action("All hold", hold, "shift+h", holding, bool(side)),
        Action(f"Computer finishes the {turn}", computer, "shift+s", "For the pieces that have no orders", bool(side)),
    ]


def _give_last(context: BattleContext, order: Order) -> None:
    context.switches.ordering = False
    context.give(order)


class Ordering(Mode):
    """Play waits while it is open, so that several groups can be given their orders first."""

    shows_zones = False

    def __init__(self, context: BattleContext, side: str) -> None:
        super().__init__(context)
        self._side = side
        self._own = {piece.name: piece for piece in self.board.on_table() if piece.side == side and piece.fighting}
        self._dragging = self._picking_leader = False
        context.selection = [name for name in context.selection if name in self._own]

    @property
    def side(self) -> str:
        return self._side

    @property
    def busy(self) -> bool:
        return self._dragging or bool(self._box)

    def status(self) -> Status:
        chosen = self._chosen
        if self._picking_leader:
            text = "Click the piece to follow."
        elif chosen:
            who = chosen[0].name if len(chosen) == 1 else f"{len(chosen)} pieces"
            text = f"{who}: drag or click the ground to advance, or click an enemy to attack it."
        else:
            ordered = sum(order_of(piece) is not None for piece in self._own.values())
            text = f"Click pieces or drag a box round them. {ordered} of {len(self._own)} have orders."
        return Status("Standing orders", text, self._side)

    def actions(self) -> list[Action]:
        chosen = self._chosen
        names, ordered = tuple(piece.name for piece in chosen), any(map(order_of, chosen))
        done = Action("Done", self._leave, "o", "Back to play", primary=True)
        everyone = Action("Select all", partial(self.context.select, self._own), "a")
        if not chosen:
            return [done, everyone, *finishing_actions(self.context)]
        return [
            done,
            Action(
                "Hold and shoot", partial(self._give, Assign(names, "hold")), "h", "Stay, and attack what it safely can"
            ),
            Action("Follow…", self._pick_leader, "f", "Keep behind another piece", on=self._picking_leader),
            Action("Cancel orders", partial(self._give, Assign(names, "cancel")), "delete", enabled=ordered),
            everyone,
        ]

    # The pointer

    def begin_drag(self) -> bool:
        point, piece, _ = self._pressed
        if piece and piece.name in self._own:
            if piece.name not in self.context.selection:
                self.context.toggle(piece.name)
            self._dragging = True
        else:
            self._box = Box(point)
        return True

    def drop(self) -> None:
        if self._box:
            self.context.select([name for name in self._box.pieces(self.board) if name in self._own])
        elif self._dragging and (order := self._proposed()):
            self._give(order)
        self._box, self._dragging = None, False

    def click(self) -> None:
        piece = self._pressed.piece
        if order := self._proposed():
            self._give(order)
        elif piece and piece.name in self._own and not self._picking_leader:
            self.context.toggle(piece.name)
        elif piece and not self._chosen:
            self.context.refuse(Refusal(f"First select pieces of {self._side}.", standing_orders.RULE))

    def cancel(self) -> None:
        if self.busy or self._picking_leader:
            self._box, self._dragging, self._picking_leader = None, False, False
        elif self.context.selection:
            self.context.select()
        else:
            self._leave()

    def _proposed(self) -> Assign | None:
        """The order that letting go, or a click, would give."""
        context, chosen = self.context, self._chosen
        if not chosen or self._box or not (context.pointing or self._dragging):
            return None
        names, other = tuple(piece.name for piece in chosen), context.hovered(self.board)
        if other and other.fighting and self.board.are_enemies(chosen[0], other):
            return None if self._picking_leader else Assign(names, "attack", target=other.name)
        if self._picking_leader:
            return Assign(names, "follow", target=other.name) if other and other.name not in names else None
        if self._dragging:
            (x, y), (from_x, from_y), (to_x, to_y) = middle_of(chosen), self._pressed.point, context.point
            return Assign(names, "advance", (x + to_x - from_x, y + to_y - from_y))
        return None if other else Assign(names, "advance", context.point)

    @property
    def _chosen(self) -> list[Piece]:
        return [self._own[name] for name in self.context.selection if name in self._own]

    def _pick_leader(self) -> None:
        self._picking_leader = not self._picking_leader

    def _give(self, order: Assign) -> None:
        self.context.give(order)
        if not self.context.notice:
            self.context.select()

    def _leave(self) -> None:
        self.context.switches.ordering = self.context.control.paused = False

    # Drawing

    def draw_under(self, pen: Overlay) -> None:
        """Reachable ground is for one go, and would mislead here."""

    def draw_over(self, pen: Overlay) -> None:
        chosen, order = self._chosen, self._proposed()
        mark_pieces(pen, chosen, THEME.text, 2)
        if self._box:
            mark_pieces(
                pen, (self._own[name] for name in self._box.pieces(self.board) if name in self._own), THEME.text
            )
            self._box.draw(pen)
        elif order and order.at:
            ghosts = self.kept_in_sight()
            for ghost in ghosts:
                pen.line(ghost.corners, THEME.paper, 2, closed=True)
            draw_advance(pen, [(piece.at, ghost.at) for piece, ghost in zip(chosen, ghosts, strict=True)], THEME.paper)
        elif order and order.target:
            target, color = self.board.pieces[order.target], THEME.danger if order.task == "attack" else THEME.good
            for piece in chosen:
                pen.arrow([piece.at, target.at], color, 2)

    def kept_in_sight(self) -> list[Square]:
        chosen, order = self._chosen, self._proposed()
        places = goals(self.board, chosen, order.at) if order and order.at else ()
        return [piece.square.moved(goal) for piece, goal in zip(chosen, places, strict=False)]

    def tip(self) -> Tip:
        if not (order := self._proposed()):
            return []
        if order.at is None:
            return [TipLine(f"{order.task.capitalize()} {order.target}", bold=True)]
        chosen, rules = self._chosen, self.context.rules
        distance_in = math.dist(chosen[0].at, goals(self.board, chosen, order.at)[0])
        tip = [TipLine(f"Advance {rules.distance(distance_in)}{' in formation' if chosen[1:] else ''}", bold=True)]
        if pace_in := standing_orders.pace_in(rules, self.board, chosen):
            turns = math.ceil(distance_in / pace_in)
            tip.append(TipLine(f"{counted(turns, rules.turn_word)} at {rules.distance(pace_in)} each", THEME.muted))
        return tip
