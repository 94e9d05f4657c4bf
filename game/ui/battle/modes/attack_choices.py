"""The attacks that a click on an enemy offers, from here or after a move."""

from dataclasses import replace
from functools import cached_property, partial

from game.board.piece import Piece
from game.control.moves import MovePreview
from game.control.targets import Targets
from game.engine.plans import AttackPlan
from game.geometry.arcs import arc
from game.render.theme import THEME
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.modes.pathfinding import Pathfinding
from game.ui.battle.tips import Tip, TipLine, attack_summary, attack_tip, capitalized, move_tip, target_tip, weapons
from game.ui.kit import Action, Run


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
        context, approach = self._context, self.approach
        from_here = _attacks_from_here(self._attacks, self._enemy) if self._attacks else []
        rows: list[tuple[str, Run]] = [(label, partial(context.give, plan.order)) for label, plan in from_here]
        best = 0
        if approach:
            used_in = approach.plan.used_in
            move = f"Move {context.rules.distance(used_in)}" if used_in else "Turn"
            if self._attacks:
                found = self._blow_after(approach)
                odds = f" with the {weapons(found[1])}: {attack_summary(*found)}" if found else ""
                if found and from_here and _worth_closing(approach, found[1], from_here[0][1]):
                    best = len(rows)
                charge = partial(context.move_and_attack, approach.order, self._enemy.name)
                rows.append((f"{move} and attack{odds}", charge))
            rows.append((f"{move} into reach" if used_in else "Turn to face it", partial(context.give, approach.order)))
        return [
            Action(label, run, str(n + 1) if n < 9 else "", primary=n == best) for n, (label, run) in enumerate(rows)
        ]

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
        there = self._attacks and self._attacks.after(move.order)
        blow = there and there.best_blow(there.board.pieces[self._enemy.name])
        return (there, blow) if there and blow else None


def _attacks_from_here(targets: Targets, enemy: Piece) -> list[tuple[str, AttackPlan]]:
    """Each weapon, and where there is someone else to save attacks for, each part of its routine."""
    rows = []
    for plan in targets.open_plans(enemy):
        risk = ", draws an attack" if plan.provokes else ""
        rows.append((f"{capitalized(weapons(plan))}: {attack_summary(targets, plan)}{risk}", plan))
        for count in targets.parts(plan):
            part = replace(plan, order=replace(plan.order, count=count))
            rows.append((f"    Only {count} of its {len(plan.swings)} attacks", part))
    return rows


def _worth_closing(move: MovePreview, blow: AttackPlan, from_here: AttackPlan) -> bool:
    """Whether the blow is stronger at no more risk. A safe shot keeps its distance, which a blow gives up."""
    safe_shot = from_here.ranged and not from_here.provokes
    return not safe_shot and not move.plan.provocations and blow.mean_damage > from_here.mean_damage
