"""The mode that asks whether to take an attack of opportunity."""

from dataclasses import replace
from functools import partial

import shapely
from pygame import Rect

from game.board.battlefield import Reactions
from game.board.piece import Piece
from game.engine.orders import Hold, Strike
from game.engine.prompts import Decision, Offer
from game.geometry.shapes import Point, Pose, Square
from game.planning.targets import Targets
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common.names import capitalised
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.marks import GHOST, square_round
from game.ui.battle.modes.mode import DecisionMode, Status
from game.ui.battle.modes.suggesting import suggest_action
from game.ui.battle.reticle import draw_reticles
from game.ui.battle.tips import Tip, TipLine, attack_tip
from game.ui.kit import Action, Canvas, styles

_NEAR_PATH_PX = 40


class Reacting(DecisionMode):
    def __init__(self, context: BattleContext, decision: Decision) -> None:
        super().__init__(context, decision)
        self._enemy = self.board.pieces.get(decision.about or "")
        self._strikes = [offer.order for offer in decision.offers if isinstance(offer.order, Strike)]
        self._chosen = 0
        self._stretches = [stretch if len(stretch) > 1 else stretch * 2 for stretch in decision.stretches]

    @property
    def acting(self) -> str | None:
        return self._decision.about

    @property
    def moment(self) -> str:
        return "opportunity"

    def status(self) -> Status:
        odds = next((offer.hint for offer in self._decision.offers if offer.usual), "")
        hold = "Click another enemy to hold fire for it." if self._stretches else ""
        text = " ".join(filter(None, (self._decision.text, odds and f"{capitalised(odds)}.", hold)))
        return Status(self.piece.name, text, self._decision.side)

    def actions(self) -> list[Action]:
        side = self._decision.side
        offers = enumerate(self._decision.offers, 1)
        return [
            *(self._action(offer, number) for number, offer in offers),
            Action("Always strike", partial(self._from_now_on, "always"), "shift+a", tip=f"Stop asking {side}"),
            Action("Never strike", partial(self._from_now_on, "never"), "shift+n", tip=f"Stop asking {side}"),
        ]

    def pinned_actions(self) -> list[Action]:
        return [suggest_action(self)]

    def click(self) -> None:
        if awaited := self._awaited():
            self.context.give(Hold(self._decision.piece, awaited.name))
        elif self._strikes and (point := self._picked()):
            self.context.give(replace(self._strikes[self._chosen], at=point))
        elif self._strikes and self._enemy and self.context.hovered(self.board) is self._enemy:
            self.context.give(self._strikes[self._chosen])
        else:
            super().click()

    def draw_over(self, pen: Overlay) -> None:
        for stretch in self._stretches:
            pen.line(stretch, THEME.ink, 7)
            pen.line(stretch, THEME.warning, 4)
        if enemy := self._target():
            if enemy is not self._enemy:
                self.context.painter.piece(pen.surface, pen.camera, self.board.field, enemy, GHOST)
            draw_reticles(pen, [enemy.square])
            pen.arrow([self.piece.at, enemy.at], THEME.danger, 2, dashed=True)

    def draw_cards(self, ui: Canvas, rect: Rect) -> None:
        """The question comes in another player's go, so it must catch the eye."""
        question = f"{self._decision.side}: {'shoot' if self._stretches else 'strike'}, or hold?"
        box = Rect(0, 0, min(ui.width(question, 16, bold=True) + ui.px(32), rect.w), ui.px(34))
        box.midbottom = (rect.centerx, rect.bottom - ui.px(10))
        ui.toast_room.h = box.top - ui.toast_room.top
        ui.box(box, styles.ACCENT, 8)
        ui.text(question, box, styles.ON_ACCENT, 16, bold=True, align="center")

    def subject(self) -> Square | None:
        if not self._stretches:
            return super().subject()
        # The margin is for the mover's counter and name, at the start of its path.
        return square_round(shapely.MultiLineString(self._stretches).buffer(self.context.inches(24)))

    def tip(self) -> Tip:
        if awaited := self._awaited():
            return [TipLine(f"Click to hold fire for {awaited.name}", THEME.info)]
        if not (self._picked() and (enemy := self._target())):
            return []
        rules, board = self.context.rules, self.board.with_piece(enemy)
        weapon = self._strikes[self._chosen].weapon
        plans = (plan for plan in rules.plan_attacks(board, self.piece, enemy) if plan.ranged and not plan.refusal)
        plan = next((plan for plan in plans if weapon in (None, plan.order.weapon)), None)
        one = plan and replace(plan, order=replace(plan.order, count=1), swings=plan.swings[:1])
        odds = attack_tip(Targets(rules, board, self.piece), one) if one else []
        return [*odds, TipLine("Click to shoot here", THEME.info)]

    def _action(self, offer: Offer, number: int) -> Action:
        order = offer.order
        if isinstance(order, Strike) and self._stretches and len(self._strikes) > 1:
            index = self._strikes.index(order)
            if index != self._chosen:
                return Action(offer.label, partial(self._choose_weapon, index), str(number), offer.hint)
            return Action(offer.label, partial(self.context.give, order), "enter", offer.hint, primary=True)
        key = "enter" if offer.usual else "h" if isinstance(order, Hold) else str(number)
        return Action(offer.label, partial(self.context.give, order), key, offer.hint, primary=offer.usual)

    def _choose_weapon(self, weapon: int) -> None:
        self._chosen = weapon

    def _from_now_on(self, reactions: Reactions) -> None:
        self.context.reseat(self._decision.side, reactions=reactions)

    def _awaited(self) -> Piece | None:
        """Another enemy under the pointer, for which a figure that lies in wait could keep its shot."""
        other = self.context.hovered(self.board) if self._stretches else None
        is_enemy = other and other.fighting and self.board.are_enemies(self.piece, other)
        return other if is_enemy and other is not self._enemy else None

    def _picked(self) -> Point | None:
        """The point of the enemy's path that the pointer is by."""
        if not self._stretches or not self.context.pointing:
            return None
        link = shapely.shortest_line(shapely.MultiLineString(self._stretches), shapely.Point(self.context.point))
        x, y = link.coords[0]
        return (x, y) if link.length * self.context.camera.scale <= _NEAR_PATH_PX * self.context.app.scale else None

    def _target(self) -> Piece | None:
        """The enemy where it would be struck."""
        point = self._picked()
        return self._enemy.moved_to(Pose(*point, self._enemy.pose.facing)) if self._enemy and point else self._enemy
