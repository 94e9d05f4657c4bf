"""A person's go: drag to move, click to attack, and a button for everything else on offer."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from game.board.piece import Piece
from game.control.moves import MovePreview
from game.engine.orders import Assign, Declare, End, StandBy
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.engine.refusal import Refusal
from game.geometry.shapes import Square
from game.planning.targets import Targets
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common.names import capitalised
from game.rules.common.standing_orders import StandingOrder, describe, order_of
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.marks import draw_move, draw_plot, mark_pieces, square_round
from game.ui.battle.modes.attack_choices import AttackChoices
from game.ui.battle.modes.door_choices import DoorChoices, hovered_door, mark_door
from game.ui.battle.modes.mode import DecisionMode, Status
from game.ui.battle.modes.move_gesture import MoveGesture
from game.ui.battle.modes.offer_buttons import OfferButtons
from game.ui.battle.modes.ordering import ordering_actions
from game.ui.battle.modes.pathfinding import Pathfinding
from game.ui.battle.modes.suggesting import suggest_action
from game.ui.battle.reticle import draw_targets
from game.ui.battle.tips import Tip, TipLine, attack_summary, move_tip, weapons
from game.ui.kit import Action, Canvas, Menu
from game.ui.table.box import Box


class Commanding(DecisionMode):
    def __init__(self, context: BattleContext, decision: Decision) -> None:
        super().__init__(context, decision)
        self._offer_buttons = OfferButtons(self, decision)
        self._gesture = MoveGesture(context, decision)
        self._farther = context.battle.can_go_farther(decision.piece)
        self._peers = tuple(dict.fromkeys((*decision.movers, *decision.attackers)))
        self._plots = context.control.view(decision.side).plotted_moves()
        self._proposed: MovePreview | None = None
        self._targets: dict[str, Targets] = {}
        self._doors: dict[object, DoorChoices] = {}
        self._choices: dict[object, AttackChoices] = {}

    @property
    def piece(self) -> Piece:
        """The piece that is asked, or one of its group that the player has picked instead."""
        selection = self.context.selection
        picked = len(selection) == 1 and selection[0] in self._peers
        return self.board.pieces[selection[0] if picked else self._decision.piece]

    @property
    def acting(self) -> str:
        return self.piece.name

    @property
    def busy(self) -> bool:
        return bool(self._gesture.drag or self._box)

    @property
    def moment(self) -> str:
        if self._may_attack and self._attacks.legal:
            return "attack"
        return "move" if self.piece.name in self._decision.movers else "end"

    def status(self) -> Status:
        decision = self._decision
        if self._gesture.drag:
            return Status(self._gesture.drag.piece.name, "Let go to move. Hold Alt to stop snapping.", decision.side)
        if len(chosen := set(self.context.selection) & set(decision.movers)) > 1:
            return Status(f"{len(chosen)} together", "Drag any one of them, and the rest follow.", decision.side)
        if (order := self._interrupted) and self.piece.name == decision.piece:
            text = f"was to {describe(order)}, but {order.waits_because}. Carry on, or command it yourself."
            return Status(self.piece.name, text, decision.side)
        if self._only_its_move_is_open:
            return Status(self.piece.name, self._after_moving(), decision.side)
        text = decision.text if self.piece.name == decision.piece else f"goes before {decision.piece}."
        others = "Or click another that is framed." if len(self._peers) > 1 else ""
        return Status(self.piece.name, " ".join(filter(None, (text, self._advice(), others))), decision.side)

    def _after_moving(self) -> str:
        """Replaces the decision's text, which treats the move as final although it can still be changed."""
        left = "Drag it farther" if self._farther else "Turn it" if self._has_front else ""
        advice = f"{left}, or press Enter." if left else "Press Enter."
        return f"has moved, and no enemy is in reach. {advice}" if self._may_attack else f"has moved. {advice}"

    def _advice(self) -> str:
        if self._may_attack and self._attacks.legal:
            return "Drag it, or click a marked enemy." if self._may_move else "Click a marked enemy."
        if self._farther:
            return "No enemy is in reach: drag it farther, or press Enter." if self._may_attack else "Drag it to go on."
        if self._may_move:
            return "Drag it, or click the shaded ground." if self.context.switches.ground else "Drag it to move."
        return "No enemy is in reach." if self._may_attack and self._gesture.can_move(self.piece) else ""

    # Buttons

    def actions(self) -> list[Action]:
        if self._gesture.drag:
            return self._gesture.actions(self.piece)
        actions = [*self._with_gold(self._offer_buttons.actions()), *self._gesture.way_actions()]
        if self.piece.name in self._decision.movers:
            actions += self._gesture.mode_actions(self.piece)
        if len(self._decision.movers) > 1:
            everyone = set(self.context.selection) == set(self._decision.movers)
            select = partial(self.context.select, [] if everyone else list(self._decision.movers))
            actions.append(Action("Whole group", select, "a", "Select them all, then drag any one", on=everyone))
        if self._has_front and self._gesture.can_move(self.piece):
            actions += self._gesture.actions(self.piece)
        return actions

    def pinned_actions(self) -> list[Action]:
        return [] if self.busy else [*ordering_actions(self.context), suggest_action(self)]

    def draw_controls(self, ui: Canvas, rect: Rect) -> None:
        super().draw_controls(ui, rect)
        if self._guarded and not self.busy:
            ui.bind("enter", self._drop_guard)

    def _with_gold(self, offers: list[Action]) -> list[Action]:
        """Enter makes the best safe attack from here, and gives the usual answer only if there is none."""
        if self._interrupted:
            offers = [*self._resuming_actions(), *(replace(each, primary=False) for each in offers)]
        elif best := self._best_attack:
            label = f"Attack {best.order.target}"
            tip = f"{capitalised(weapons(best))}: {attack_summary(self._attacks, best)}"
            attack = Action(label, partial(self.context.give, best.order, by_enter=True), tip=tip, primary=True)
            offers = [attack, *(replace(each, primary=False) for each in offers)]
        return [replace(each, primary=False) for each in offers] if self._guarded else offers

    @property
    def _interrupted(self) -> StandingOrder | None:
        """The standing order that the piece has broken off, to ask what to do."""
        order = order_of(self.board.pieces[self._decision.piece])
        return order if order and order.waits_because else None

    def _resuming_actions(self) -> list[Action]:
        decision, give = self._decision, self.context.give
        own = Action("Carry on", partial(give, Assign((decision.piece,), "resume")), primary=True)
        ordered = tuple(each.name for each in self.board.on_table() if each.side == decision.side and order_of(each))
        tip = "Every piece goes on with its orders, whatever threatens it now"
        everyone = Action("All carry on", partial(give, Assign(ordered, "resume")), "shift+c", tip)
        return [own, everyone] if ordered[1:] else [own]

    @property
    def _best_attack(self) -> AttackPlan | None:
        """None for a hidden piece, which only a deliberate order should give away."""
        return self._attacks.best if self._may_attack and not self.piece.hidden else None

    @property
    def _guarded(self) -> bool:
        """Whether an Enter might still be meant for the last piece, whose go ended without one."""
        declaring = any(isinstance(offer.order, Declare) for offer in self._decision.offers)
        return self.context.last_commanded not in ("", self._decision.piece) and not declaring

    def _drop_guard(self) -> None:
        context = self.context
        context.app.toast(f"{context.last_commanded} had already finished. Enter is now for {self.piece.name}.")
        context.last_commanded = ""
        context.playback.skip()

    # The pointer

    def begin_drag(self) -> bool:
        point, piece, on_handle = self._pressed
        if on_handle:
            self._gesture.grab(self.piece, point, by_handle=True)
        elif piece and self._gesture.can_move(piece):
            self._gesture.grab(piece, point)
        elif piece:
            self.context.refuse(self._cannot_move(piece))
        elif len(self._decision.movers) > 1:
            self._box = Box(point)
        return bool(piece or self.busy)

    def drag(self) -> None:
        super().drag()
        self._gesture.follow()

    def drop(self) -> None:
        if self._box:
            self.context.select([name for name in self._box.pieces(self.board) if name in self._decision.movers])
            self._box = None
        self._gesture.drop()

    def click(self) -> None:
        context = self.context
        _, piece, on_handle = self._pressed
        if not on_handle and (door := self._door):
            self._proposed = door.approach
            door.click()
        elif piece and self._is_target(piece):
            self._attack(piece)
        elif on_handle:
            return
        elif piece:
            context.toggle(piece.name)
        elif move := self._route():
            context.give(move.order)
        elif self._shows_own_ground and self._own_paths.is_near(context.point):
            context.refuse(Refusal(f"{self.piece.name} cannot get there. Click the shaded ground, or drag it.", "move"))
        else:
            self.context.select()

    def right_click(self) -> None:
        if self._gesture.drag:
            self._gesture.add_waypoint()
        else:
            super().click()

    def turn(self, degrees: float) -> None:
        self._gesture.turn(self.piece, degrees)

    def cancel(self) -> None:
        self._box = None
        super().cancel()

    def _attack(self, enemy: Piece) -> None:
        """Attacks at once where one way is plainly best; otherwise offers the ways."""
        context, choices = self.context, self._choices_for(enemy)
        rows = choices.choices()
        if not rows:
            context.refuse(self._no_attack(enemy))
        elif (plan := choices.obvious) and (len(rows) == 1 or not context.app.mods & pygame.KMOD_SHIFT):
            context.give(plan.order)
        elif len(rows) == 1 and (move := choices.approach) and not move.plan.provocations:
            context.give(move.order)
        else:
            self._proposed = choices.approach
            context.app.open(Menu(rows, at=context.app.pointer))

    def _cannot_move(self, piece: Piece) -> Refusal:
        if piece.name == self._decision.piece:
            return Refusal(f"{piece.name} cannot move now. {self._decision.text}", self.context.rules.turn_word)
        reason = f"{piece.name} must wait: {self._decision.piece} has the go."
        advice = " Press O to give it a standing order." if piece.side == self._decision.side else ""
        return Refusal(reason + advice, self.context.rules.turn_word)

    def _no_attack(self, enemy: Piece) -> Refusal:
        if self._may_attack:
            return self._attacks.refusal(enemy)
        return Refusal(f"{self.piece.name} cannot attack now. {self._decision.text}", self.context.rules.turn_word)

    # What can be done from here

    @property
    def _may_attack(self) -> bool:
        return self.piece.name in self._decision.attackers

    @property
    def _only_its_move_is_open(self) -> bool:
        piece, decision = self.piece, self._decision
        if piece.name in decision.movers or not self._gesture.can_move(piece):
            return False
        idle = all(isinstance(offer.order, End | StandBy) for offer in decision.offers)
        return idle and not (self._may_attack and self._attacks.legal)

    @property
    def _may_move(self) -> bool:
        return self.piece.name in self._decision.movers and len(self.context.selection) < 2

    @property
    def _attacks(self) -> Targets:
        piece = self.piece
        if piece.name not in self._targets:
            self._targets[piece.name] = Targets(self.context.rules, self.board, piece)
        return self._targets[piece.name]

    @property
    def _has_front(self) -> bool:
        """A single figure's facing matters only for fitting through a gap."""
        return self.piece.kind == "unit"

    def _turnable(self) -> Piece | None:
        alone = not self.busy and len(self.context.selection) < 2
        return self.piece if alone and self._has_front and self._gesture.can_move(self.piece) else None

    @property
    def _shows_own_ground(self) -> bool:
        """Otherwise it is that of another piece, which the player has selected to look at."""
        return self.context.switches.ground and self._may_move and self.context.selection in ([], [self.piece.name])

    def _is_target(self, piece: Piece) -> bool:
        return self.board.are_enemies(self.piece, piece) and (self._may_attack or self._may_move)

    @property
    def _own_paths(self) -> Pathfinding:
        return self._pathfinding(self._gesture.way(self.piece))

    def _route(self) -> MovePreview | None:
        if not self._shows_own_ground or not self.context.pointing or self._on_handle:
            return None
        return self._own_paths.route(self.context.point)

    def _choices_for(self, enemy: Piece) -> AttackChoices:
        attacks = self._attacks if self._may_attack else None
        paths = self._own_paths if self._may_move else None
        if (key := (enemy.name, attacks, paths)) not in self._choices:
            self._choices[key] = AttackChoices(self.context, enemy, attacks, paths)
        return self._choices[key]

    @property
    def _door(self) -> DoorChoices | None:
        """For the door under the pointer, if a click there is meant for it."""
        if not (door := hovered_door(self.context, self.board)):
            return None
        paths = self._own_paths if self._may_move else None
        if (key := (door.number, self.piece.name, paths)) not in self._doors:
            self._doors[key] = DoorChoices(self.context, self.board, self.piece, door, self._may_attack, paths)
        return self._doors[key] if self._doors[key].takes_the_click else None

    def _preview(self) -> MovePreview | None:
        """The move that a click would make or offer."""
        if self.context.app.modal:
            return self._proposed
        self._proposed = None
        if not self.context.hovering:
            return None
        if door := self._door:
            return door.approach
        hovered = self.context.hovered(self.board)
        if hovered is None:
            return self._route()
        return self._choices_for(hovered).approach if self._is_target(hovered) else None

    # Drawing

    def draw_under(self, pen: Overlay) -> None:
        if self._shows_own_ground:
            self._own_paths.draw(pen)
        elif self.context.selection != [self.piece.name]:
            super().draw_under(pen)

    def draw_frames(self, pen: Overlay) -> None:
        if self._gesture.drag:
            return
        others = (self.board.pieces[name] for name in self._peers if name != self.piece.name)
        mark_pieces(pen, others, THEME.accent, 1, dashed=True)

    def draw_over(self, pen: Overlay) -> None:
        for plot in self._plots:
            draw_plot(pen, self.board.pieces[plot.piece], plot)
        if self._gesture.drag:
            self._gesture.draw(pen)
            return
        # In contact the knob lies on the enemy, where the chance to hit matters more.
        if handle := self._handle:
            handle.draw(pen)
        if self._may_attack:
            draw_targets(pen, self._attacks)
        self._offer_buttons.draw_preview(pen)
        if self.context.hovering and (door := self._door):
            mark_door(pen, door.door)
        if self._box:
            self._box.draw(pen)
        elif move := self._preview():
            draw_move(self.context, pen, self.board, move, ghost=False)

    def subject(self) -> Square | None:
        if drag := self._gesture.drag:
            return drag.piece.square.placed(drag.preview.end)
        if door := self._door:
            return square_round(door.door.area)
        move = self._preview()
        return super().subject() or (move and self.piece.square.placed(move.end))

    def kept_in_sight(self) -> list[Square]:
        return self._gesture.ghosts()

    def tip(self) -> Tip:
        if self.busy:
            return self._gesture.tip()
        if not self._on_handle and (door := self._door):
            return door.tip()
        hovered, move = self.context.hovered(self.board), self._preview()
        if hovered and self._is_target(hovered):
            return self._choices_for(hovered).tip
        if self._on_handle:
            return [TipLine("Drag to turn", THEME.muted)]
        return [*move_tip(self.context.rules, move), TipLine("Click to go here", THEME.info)] if move else []
