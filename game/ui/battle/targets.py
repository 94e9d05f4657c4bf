"""Whom a piece can attack, with what, and at what odds."""

from dataclasses import replace
from functools import cached_property

from game.board.board import Board
from game.board.piece import Piece
from game.engine.plans import AttackPlan
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.battle.reticle import draw_reticles
from game.ui.battle.tips import Tip, Words, attack_tip, capitalized, percent

_MOST_LABELS = 8


class Targets:
    """One attacker on one board. Nothing is worked out twice."""

    def __init__(self, rules: Ruleset, board: Board, attacker: Piece) -> None:
        self._rules, self._board, self.attacker = rules, board, attacker
        self._plans: dict[str, tuple[AttackPlan, ...]] = {}
        self._tips: dict[str, Tip] = {}

    @cached_property
    def legal(self) -> list[Piece]:
        """The enemies that it can attack from where it stands."""
        rules, board, attacker = self._rules, self._board, self.attacker
        gap_in = max(rules.reach_in(board, attacker) or 0.0, rules.range_in(board, attacker) or 0.0)
        enemies = (other for other in board.near(attacker, gap_in) if board.are_enemies(attacker, other))
        return [enemy for enemy in enemies if self.open_plans(enemy)]

    def draw(self, pen: Overlay) -> None:
        """Marks the legal targets, and where they are few, the chance that the best attack's first roll hits."""
        draw_reticles(pen, self.legal)
        for enemy in self.legal if len(self.legal) <= _MOST_LABELS else ():
            x, y = pen.camera.to_screen(enemy.at)
            if pen.camera.viewport.collidepoint(x, y):
                best = max(self.open_plans(enemy), key=lambda plan: plan.mean_damage)
                # The label goes on the far side, as the attacker may be touching the near one.
                away = -1 if enemy.at[1] <= self.attacker.at[1] else 1
                lift_px = away * (enemy.square.extent_in * pen.camera.scale / pen.ui_scale + 13)
                pen.label(percent(best.swings[0].hit_chance), enemy.at, THEME.ink, THEME.paper, 11, (0, lift_px))

    def open_plans(self, target: Piece) -> list[AttackPlan]:
        return [plan for plan in self._all_plans(target) if not plan.refusal]

    def refusal(self, target: Piece) -> Refusal:
        """Why a target with no open plan has none."""
        refusals = [plan.refusal for plan in self._all_plans(target) if plan.refusal]
        if not refusals:
            return Refusal(f"{self.attacker.name} has no attack to make.")
        reasons = dict.fromkeys(refusal.reason for refusal in refusals)
        return Refusal(" ".join(reasons), refusals[0].rule, refusals[0].measures)

    def choices(self, target: Piece) -> list[tuple[str, AttackPlan]]:
        """Each weapon, and where there is someone else to save attacks for, each part of its routine."""
        choices = []
        for plan in self.open_plans(target):
            odds = self._rules.odds(self._board, self.attacker, plan)
            choices.append(
                (f"{capitalized(plan.label)}: {percent(odds.hit)} to hit, expect {odds.damage:.1f} damage", plan)
            )
            for count in range(1, len(plan.swings)) if len(self.legal) > 1 else ():
                part = replace(plan, order=replace(plan.order, count=count))
                choices.append((f"    Only {count} of its {len(plan.swings)} attacks", part))
        return choices

    def tip(self, target: Piece) -> Tip:
        if target.name not in self._tips:
            tips = [attack_tip(self._rules, self._board, self.attacker, plan) for plan in self.open_plans(target)[:3]]
            lines = [words for tip in tips for words in tip]
            self._tips[target.name] = lines or [Words(self.refusal(target).reason, THEME.warning)]
        return self._tips[target.name]

    def _all_plans(self, target: Piece) -> tuple[AttackPlan, ...]:
        if target.name not in self._plans:
            self._plans[target.name] = self._rules.plan_attacks(self._board, self.attacker, target)
        return self._plans[target.name]
