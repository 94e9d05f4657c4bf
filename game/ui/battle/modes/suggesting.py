"""The mode that shows the order that the computer would give."""

from dataclasses import replace
from functools import partial

from game.control.moves import preview_move
from game.engine.orders import Cast, MakeAttack, Move, Order, Rally, Strike, Together, Use
from game.engine.prompts import Decision
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common import doors
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.marks import draw_move
from game.ui.battle.modes.aiming import draw_aim
from game.ui.battle.modes.mode import DecisionMode, Mode, Status
from game.ui.kit import Action


class Suggesting(DecisionMode):
    closes_on_press = True

    def __init__(self, context: BattleContext, decision: Decision) -> None:
        super().__init__(context, decision)
        self._order: Order | None = None

    def status(self) -> Status:
        text = f"The computer would {self._in_words(self._order)}." if self._order else "The computer is thinking…"
        return Status(self.piece.name, text, self._decision.side)

    def actions(self) -> list[Action]:
        take = partial(self.context.give, self._order) if self._order else None
        return [Action("Do that", take, "enter", enabled=bool(take), primary=True), Action("No", self.cancel, "escape")]

    def tick(self, seconds: float) -> bool:
        if self._order:
            return False
        self._order = self.context.control.advice("computer")
        return True

    def cancel(self) -> None:
        super().cancel()
        self.context.control.stop_thinking()

    def draw_over(self, pen: Overlay) -> None:
        rules, board = self.context.rules, self.board
        for order in self._order.orders if isinstance(self._order, Together) else (self._order,):
            if isinstance(order, Move):
                draw_move(self.context, pen, board, preview_move(rules, board, order))
            if isinstance(order, Cast | Use):
                draw_aim(pen, board, rules.plan_aim(board, order))
            if isinstance(order, MakeAttack | Rally | Cast | Strike | Use) and order.target:
                piece = board.pieces[order.piece]
                target = board.pieces.get(order.target) or doors.target_of(board, piece, order.target)
                pen.highlight(target.square, THEME.info)
                pen.arrow([piece.at, target.at], THEME.info)

    def _in_words(self, order: Order) -> str:
        match order:
            case Together(orders=orders):
                return ", then ".join(dict.fromkeys(map(self._in_words, orders)))
            case Move(withdraw=withdraw):
                return f"{'withdraw' if withdraw else 'move'} as shown"
            case MakeAttack(target=target, weapon=weapon):
                return f"attack {target}" + (f" with the {weapon}" if weapon else "")
            case Rally(target=target):
                return f"rally {target}"
            case Cast(spell=str(name), target=target) | Use(ability=name, target=target):
                return f"{order.do} {name} " + (f"on {target}" if target else "as shown")
        unaimed = replace(order, at=None) if isinstance(order, Strike) else order
        label = next((offer.label for offer in self._decision.offers if offer.order == unaimed), order.do)
        return f"choose “{label}”"


def suggest_action(mode: Mode) -> Action:
    context, decision, run = mode.context, mode.context.battle.prompt, None
    if isinstance(decision, Decision) and not context.control.computers_go and not context.switches.hand:
        run = partial(mode.base.open, Suggesting(context, decision))
    return Action("Suggest", run, "s", "What the computer would do", enabled=bool(run))
