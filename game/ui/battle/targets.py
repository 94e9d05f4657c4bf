"""Whom a piece can attack, with what, and at what odds."""

from dataclasses import replace
from functools import cached_property

from game.board.board import Board
from game.board.piece import Piece
from game.engine.plans import AttackPlan
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.render.theme import THEME
from game.ui.battle.tips import Tip, Words, attack_tip, percent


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
            choices.append((f"{plan.label}: {percent(odds.hit)} to hit, expect {odds.damage:.1f}", plan))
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
