"""The attacks that a click on an enemy offers, from here or after a move."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from game.board.piece import Piece
from game.control.moves import MovePreview
from game.engine.plans import AttackPlan
from game.geometry.arcs import arc
from game.planning.targets import Targets
from game.render.theme import THEME
from game.rules.common import trampling
from game.rules.common.names import capitalised
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.pathfinding import Pathfinding
from game.ui.battle.tips import Tip, TipLine, attack_summary, attack_tip, move_tip, target_tip, weapons
from game.ui.kit import Action, Run


class AttackRow(NamedTuple):
    label: str
    run: Run
    value: float
    """The damage that it can expect to deal, less what the attacks that it draws can expect. The highest is gold."""


class AttackChoices:
    """`attacks` is None for a piece that may not attack now, and `paths` for one that may not move."""

    def __init__(
        self, context: BattleContext, enemy: Piece, attacks: Targets | None, paths: Pathfinding | None
    ) -> None:
        self._context, self._enemy, self._attacks, self._paths = context, enemy, attacks, paths

    @cached_property
    def approach(self) -> MovePreview | None:
        """The move that brings the enemy into reach or, if it is there already, leads to a better blow."""
        attacks, enemy = self._attacks, self._enemy
        blow = attacks and attacks.best_blow(enemy)
        if not self._paths or (attacks and blow and arc(attacks.attacker.square, enemy.at) == "front"):
            return None
        move = self._paths.approach(enemy)
        if move and blow:
            better = self._blow_after(move)
            return move if better and better[1].mean_damage > blow.mean_damage else None
        return move if move and not move.idle else None

    @property
    def obvious(self) -> AttackPlan | None:
        """The attack that a click makes without asking."""
        return self._attacks.obvious(self._enemy) if self._attacks and not self.approach else None

    def choices(self) -> list[Action]:
        """The rows of the menu, of which the best is the primary one."""
        rows = [*self._rows_from_here(), *self._rows_after_moving()]
        best = max(rows, key=lambda row: row.value, default=None)
        return [
            Action(row.label, row.run, str(number) if number < 10 else "", primary=row is best)
            for number, row in enumerate(rows, 1)
        ]

    def _rows_from_here(self) -> Iterator[AttackRow]:
        """Each weapon, and where there is someone else to save attacks for, each part of its routine."""
        if not (targets := self._attacks):
            return
        for plan in targets.open_plans(self._enemy):
            risk = targets.risk((name, targets.attacker.pose) for name in plan.provokes)
            parts = {capitalised(weapons(plan)): plan}
            for count in targets.parts(plan):
                part = replace(plan, order=replace(plan.order, count=count), swings=plan.swings[:count])
                parts[f"    Only {count} of its {len(plan.swings)} attacks"] = part
            for name, part in parts.items():
                label = f"{name}: {attack_summary(targets, part)}{_costs(part)}{_draws(len(plan.provokes))}"
                yield AttackRow(label, partial(self._context.give, part.order), targets.net_damage(part) - risk)

    def _rows_after_moving(self) -> Iterator[AttackRow]:
        if not (approach := self.approach):
            return
        context, plan, found = self._context, approach.plan, self._blow_after(approach)
        move = f"Move {context.rules.distance(plan.used_in)}" if plan.used_in else "Turn"
        summary, draws = attack_summary(*found) if found else "", _draws(len(plan.provocations))
        if self._attacks and found:
            there, risk = found[0], self._attacks.risk((each.by, each.pose) for each in plan.provocations)
            for blow in there.blows(there.board.pieces[self._enemy.name]):
                special = blow.order.charge or trampling.named(there.attacker, blow.order.weapon)
                what = blow.label if special else f"attack with the {weapons(blow)}"
                run = partial(context.move_and_attack, approach.order, blow.order)
                label = f"{move} and {what}: {attack_summary(there, blow)}{_costs(blow)}{draws}"
                yield AttackRow(label, run, there.net_damage(blow) - risk)
        label = f"{move} into reach" if plan.used_in else "Turn to face it"
        later = f", for later: {summary}" if found else ""
        yield AttackRow(f"{label}{later}{draws}", partial(context.give, approach.order), -math.inf)

    @cached_property
    def tip(self) -> Tip:
        attacks, approach, rules = self._attacks, self.approach, self._context.rules
        if attacks and attacks.open_plans(self._enemy):
            prompt = "Click to attack, or to close in first" if approach else "Click to attack"
            if self.obvious and len(attacks.open_plans(self._enemy)) > 1:
                prompt += ", or Shift+click to choose the weapon"
            return [*target_tip(attacks, self._enemy), TipLine(prompt, THEME.info)]
        if not approach:
            return target_tip(attacks, self._enemy) if attacks else []
        found = self._blow_after(approach)
        odds = attack_tip(*found) if found else []
        return [*move_tip(rules, approach), *odds, TipLine("Click to move into reach", THEME.info)]

    def _blow_after(self, move: MovePreview) -> tuple[Targets, AttackPlan] | None:
        """If the move would be interrupted, or the attack must wait, it is judged with the piece simply put there."""
        there = self._attacks and self._attacks.after(move.order)
        if not there:
            board = self._context.battle.board
            moved = move.plan.arrived(board.pieces[move.order.piece])
            there = Targets(self._context.rules, board.with_piece(moved), moved)
        blow = there.best_blow(there.board.pieces[self._enemy.name])
        return (there, blow) if blow else None


def _costs(plan: AttackPlan) -> str:
    return ", own AC 2 worse" if plan.order.charge else ""


def _draws(attacks: int) -> str:
    return "" if not attacks else ", draws an attack" if attacks == 1 else f", draws {attacks} attacks"
