"""A person's go: drag to move, click to attack, and a button for everything else on offer."""

from dataclasses import replace
from functools import partial

from game.board.creature import Spell
from game.board.piece import Piece
from game.engine.orders import Cast, DoOther, End, StandBy
from game.engine.prompts import Decision, Offer
from game.engine.refusal import Refusal
from game.geometry.shapes import Point, Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.battle.dialogs.improvising import ask_for_note, ask_for_spell
from game.ui.battle.drag import Plotted
from game.ui.battle.marks import draw_move, mark_pieces, nearest_first
from game.ui.battle.modes.aiming import Aiming
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.modes.moving import Moving
from game.ui.battle.modes.pathfinding import Pathfinding
from game.ui.battle.stage import Stage
from game.ui.battle.targets import Targets
from game.ui.battle.tips import Tip, Words, move_tip
from game.ui.kit import Action, Menu
from game.ui.table.box import Box
from game.ui.table.handle import TurnHandle


class Commanding(Mode):
    def __init__(self, stage: Stage, decision: Decision) -> None:
        super().__init__(stage)
        self._decision = decision
        self._moving = Moving(stage, decision)
        self._pressed: tuple[Point, Piece | None, bool] = ((0.0, 0.0), None, False)
        self._farther = stage.sitting.can_go_farther(decision.piece)
        self._box: Box | None = None
        self._proposed: Plotted | None = None
        self._targets: dict[str, Targets] = {}
        self._paths: dict[tuple[str, int], Pathfinding] = {}

    @property
    def piece(self) -> Piece:
        """The piece that is asked, or one of its group that the player has picked instead."""
        decision, selection = self._decision, self.stage.selection
        picked = len(selection) == 1 and (selection[0] in decision.movers or selection[0] in decision.attackers)
        return self.board.pieces[selection[0] if picked else decision.piece]

    @property
    def busy(self) -> bool:
        return bool(self._moving.drag or self._box)

    @property
    def moment(self) -> str:
        if self._may_attack and self._attacks.legal:
            return "attack"
        return "move" if self.piece.name in self._decision.movers else "end"

    def cue(self) -> Cue:
        decision = self._decision
        if self._moving.drag:
            return Cue(self._moving.drag.piece.name, "Let go to move. Hold Alt to stop snapping.", decision.side)
        again = " Drag it again to go farther." if self._farther else ""
        return Cue(self.piece.name, decision.text + again, decision.side)

    # Buttons

    def actions(self) -> list[Action]:
        if self._moving.drag:
            return self._moving.actions(self.piece)
        offers = [offer for offer in self._decision.offers if offer.aim != "move"]
        numbers = iter("123456789")
        actions = [
            Action(
                offer.label,
                partial(self._choose, offer),
                _key(offer) or next(numbers, ""),
                offer.hint,
                primary=offer.usual,
            )
            for offer in sorted(offers, key=lambda offer: not offer.usual)
        ]
        actions += self._way_actions()
        if len(self._decision.movers) > 1:
            everyone = set(self.stage.selection) == set(self._decision.movers)
            select = partial(self._select, [] if everyone else list(self._decision.movers))
            actions.append(Action("Whole group", select, "a", "Select them all, then drag any one", on=everyone))
        if self._moving.can_move(self.piece):
            actions += self._moving.actions(self.piece)
        return actions

    def _way_actions(self) -> list[Action]:
        moving = self._moving
        return [
            Action(
                way.label,
                partial(self._choose_way, number),
                "w" * (number == 1),
                way.hint,
                on=number == moving.chosen_way,
            )
            for number, way in enumerate(moving.ways)
            if number
        ]

    def _choose_way(self, number: int) -> None:
        self._moving.chosen_way = 0 if self._moving.chosen_way == number else number

    def _select(self, names: list[str]) -> None:
        self.stage.selection = names

    def _choose(self, offer: Offer) -> None:
        stage, order = self.stage, offer.order
        if isinstance(order, Cast) and not order.spell:
            ask_for_spell(stage, lambda spell: self._choose(_casting(order, spell)))
        elif isinstance(order, DoOther) and offer.aim == "note":
            ask_for_note(stage, order)
        elif offer.aim:
            stage.aside = Aiming(stage, self._decision, offer)
        else:
            stage.give(order)

    # The pointer

    def press(self) -> None:
        stage = self.stage
        self._pressed = (stage.point, stage.hovered(self.board), self._on_handle)

    def begin_drag(self) -> bool:
        point, piece, on_handle = self._pressed
        if on_handle:
            self._moving.grab(self.piece, point, by_handle=True)
        elif piece and self._moving.can_move(piece):
            self._moving.grab(piece, point)
        elif piece:
            self.stage.refuse(self._cannot_move(piece))
        elif len(self._decision.movers) > 1:
            self._box = Box(point)
        return bool(piece or self.busy)

    def drag(self) -> None:
        self._moving.follow()
        if self._box:
            self._box.stretch(self.stage.point)

    def drop(self) -> None:
        if self._box:
            self._select([name for name in self._box.pieces(self.board) if name in self._decision.movers])
            self._box = None
        self._moving.drop()

    def click(self) -> None:
        stage = self.stage
        _, piece, on_handle = self._pressed
        if on_handle:
            return
        if piece and self._is_quarry(piece):
            self._go_for(piece)
        elif piece:
            stage.toggle(piece.name)
        elif move := self._route():
            stage.give(move.order)
        else:
            self._select([])

    def right_click(self) -> None:
        if self._moving.drag:
            self._moving.add_waypoint()
        else:
            super().click()

    def turn(self, degrees: float) -> None:
        self._moving.turn(self.piece, degrees)

    def cancel(self) -> None:
        self._box = None
        super().cancel()

    def _go_for(self, enemy: Piece) -> None:
        """Attacks at once where there is one way to; otherwise offers the ways."""
        stage = self.stage
        choices = self._attacks.choices(enemy) if self._may_attack else []
        approach = self._approach(enemy)
        if len(choices) == 1 and not approach:
            stage.give(choices[0][1].order)
            return
        actions = [Action(label, partial(stage.give, plan.order)) for label, plan in choices]
        if approach:
            distance = stage.rules.distance(approach.plan.used_in)
            actions.append(Action(f"Move {distance} into reach", partial(stage.give, approach.order)))
        if actions:
            self._proposed = approach
            stage.app.open(Menu(actions, at=stage.app.pointer))
        else:
            stage.refuse(self._no_attack(enemy))

    def _cannot_move(self, piece: Piece) -> Refusal:
        if piece.name == self._decision.piece:
            return Refusal(f"{piece.name} cannot move now. {self._decision.text}", "turn")
        return Refusal(f"It is not {piece.name} but {self._decision.piece} whose go it is.", "turn")

    def _no_attack(self, enemy: Piece) -> Refusal:
        if self._may_attack:
            return self._attacks.refusal(enemy)
        return Refusal(f"{self.piece.name} cannot attack now. {self._decision.text}", "turn")

    # What can be done from here

    @property
    def _may_attack(self) -> bool:
        return self.piece.name in self._decision.attackers

    @property
    def _may_set_out(self) -> bool:
        return self.piece.name in self._decision.movers and len(self.stage.selection) < 2

    @property
    def _attacks(self) -> Targets:
        piece = self.piece
        if piece.name not in self._targets:
            self._targets[piece.name] = Targets(self.stage.rules, self.board, piece)
        return self._targets[piece.name]

    @property
    def _handle(self) -> TurnHandle | None:
        if self.busy or len(self.stage.selection) > 1 or not self._moving.can_move(self.piece):
            return None
        return TurnHandle(self.stage.camera, self.piece.square, self.stage.app.scale)

    @property
    def _on_handle(self) -> bool:
        return (handle := self._handle) is not None and handle.hit(self.stage.app.pointer)

    @property
    def _shaded(self) -> Piece | None:
        """Whose reachable ground is shown: a selected piece's, else that of the one to move."""
        if not self.stage.switches.ground:
            return None
        selected = self.stage.selected(self.board)
        if len(selected) == 1 and selected[0].fighting and selected[0].name != self.piece.name:
            return selected[0]
        return self.piece if self._may_set_out else None

    def _is_quarry(self, piece: Piece) -> bool:
        return self.board.are_enemies(self.piece, piece) and (self._may_attack or self._may_set_out)

    def _pathfinding(self, piece: Piece) -> Pathfinding:
        key = (piece.name, self._moving.chosen_way)
        if key not in self._paths:
            self._paths[key] = Pathfinding(self.stage.rules, self.board, piece, self._moving.way(piece))
        return self._paths[key]

    def _route(self) -> Plotted | None:
        if self._shaded is not self.piece or not self.stage.pointing or self._on_handle:
            return None
        return self._pathfinding(self.piece).route(self.stage.point)

    def _approach(self, enemy: Piece) -> Plotted | None:
        in_reach = self._may_attack and any(not plan.ranged for plan in self._attacks.open_plans(enemy))
        move = self._pathfinding(self.piece).approach(enemy) if self._may_set_out and not in_reach else None
        return move if move and not move.idle else None

    def _preview(self) -> Plotted | None:
        """The move that a click would make or offer."""
        if self.stage.app.modal:
            return self._proposed
        self._proposed = None
        if self.stage.view.panning:
            return None
        hovered = self.stage.hovered(self.board)
        if hovered is None:
            return self._route()
        return self._approach(hovered) if self._is_quarry(hovered) else None

    # Drawing

    def draw_under(self, pen: Overlay) -> None:
        if shaded := self._shaded:
            self._pathfinding(shaded).draw(pen)

    def draw_over(self, pen: Overlay) -> None:
        if self._moving.drag:
            self._moving.draw(pen)
            return
        piece = self.piece
        mark_pieces(pen, (self.board.pieces[name] for name in self._decision.movers), THEME.accent, 1, dashed=True)
        if self._may_attack:
            mark_pieces(pen, nearest_first(self._attacks.legal, piece.at), THEME.danger)
        if self._box:
            self._box.draw(pen)
        elif move := self._preview():
            draw_move(self.stage, pen, self.board, move, ghost=False)
        if handle := self._handle:
            handle.draw(pen)

    def subject(self) -> Square | None:
        if drag := self._moving.drag:
            return drag.piece.square.placed(drag.plotted.end)
        move = self._preview()
        return super().subject() or (move and self.piece.square.placed(move.end))

    def tip(self) -> Tip:
        if self.busy:
            return self._moving.tip()
        if self._on_handle:
            return [Words("Drag to turn", THEME.muted)]
        hovered, move = self.stage.hovered(self.board), self._preview()
        if hovered and self._is_quarry(hovered):
            tip = self._attacks.tip(hovered) if self._may_attack else []
            return [*tip, Words("Click to move into reach", THEME.info)] if move else tip
        return [*move_tip(self.stage.rules, move), Words("Click to go here", THEME.info)] if move else []


def _key(offer: Offer) -> str:
    match offer.order:
        case _ if offer.usual:
            return "enter"
        case End():
            return "p"
        case StandBy():
            return "h"
    return ""


def _casting(order: Cast, spell: Spell) -> Offer:
    return Offer(spell.name, replace(order, spell=spell), "point" if spell.template else "target")
