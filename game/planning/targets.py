"""Whom a piece can attack, with what, and at what odds."""

from collections.abc import Iterable
from functools import cached_property

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import MakeAttack, Move
from game.engine.pending_order import PendingOrder
from game.engine.plans import AttackPlan, Odds
from game.engine.refusal import Refusal, joined
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Pose
from game.rules.common import trampling

# Two points of AC are two faces of the d20.
_CHARGE_EXPOSURE = 0.1


class Targets:
    """The attacks open to one piece on one board, with plans and odds cached."""

    def __init__(self, rules: Ruleset, board: Board, attacker: Piece) -> None:
        self.rules, self.board, self.attacker = rules, board, attacker
        self._plans: dict[str, tuple[AttackPlan, ...]] = {}
        self._odds: dict[MakeAttack, Odds] = {}

    @cached_property
    def legal(self) -> list[Piece]:
        """The enemies that it can attack from where it stands."""
        rules, board, attacker = self.rules, self.board, self.attacker
        gap_in = max(rules.reach_in(board, attacker) or 0.0, rules.range_in(board, attacker) or 0.0)
        enemies = (other for other in board.near(attacker, gap_in) if board.are_enemies(attacker, other))
        overrun = (board.pieces[name] for name in attacker.chits.get(trampling.OVERRAN, ()) if name in board.pieces)
        return [
            enemy for enemy in {each.name: each for each in (*enemies, *overrun)}.values() if self.open_plans(enemy)
        ]

    def open_plans(self, target: Piece) -> list[AttackPlan]:
        """The safest and then the strongest first."""
        plans = (plan for plan in self._all_plans(target) if not plan.refusal)
        return sorted(plans, key=lambda plan: (len(plan.provokes), -plan.mean_damage))

    def obvious(self, target: Piece) -> AttackPlan | None:
        """The attack to make without asking: every other is plainly worse, and it cannot be split."""
        if not (plans := self.open_plans(target)):
            return None
        best, *others = plans
        if self.parts(best):
            return None
        return best if all(_is_plainly_worse(plan, best) for plan in others) else None

    def best_blow(self, target: Piece) -> AttackPlan | None:
        """The hand-to-hand attack that promises most damage."""
        return max(self.blows(target), key=self.net_damage, default=None)

    def blows(self, target: Piece) -> list[AttackPlan]:
        """The best hand-to-hand attack of each sort: a routine, a charge and a trample."""
        sorts: dict[tuple[bool, bool], AttackPlan] = {}
        for plan in (plan for plan in self.open_plans(target) if not plan.ranged):
            sorts.setdefault((plan.order.charge, bool(trampling.named(self.attacker, plan.order.weapon))), plan)
        return list(sorts.values())

    def net_damage(self, plan: AttackPlan) -> float:
        """What it can expect to deal, less what a charge's worse AC adds to the target's reply."""
        if not plan.order.charge or plan.order.target not in self.board.pieces:
            return plan.mean_damage
        replies = self.rules.plan_attacks(self.board, self.board.pieces[plan.order.target], self.attacker)
        hits = (
            sum(each.mean_damage / each.hit_chance for each in reply.swings if each.hit_chance) for reply in replies
        )
        return plan.mean_damage - _CHARGE_EXPOSURE * max(hits, default=0.0)

    @cached_property
    def best(self) -> AttackPlan | None:
        """Of the attacks on any target that draw no attack in return, the one that promises most."""
        plans = (plan for enemy in self.legal for plan in self.open_plans(enemy) if not plan.provokes)
        return max(plans, key=self._promise, default=None)

    def _promise(self, plan: AttackPlan) -> tuple[float, float]:
        """Damage beyond what the target has left is wasted. Of equals, the weaker target is the likelier to fall."""
        hp, chance = self.board.pieces[plan.order.target].hp, sum(swing.hit_chance for swing in plan.swings)
        return round(min(self.net_damage(plan), hp * chance), 6), -hp

    def risk(self, strikers: Iterable[tuple[str, Pose]]) -> float:
        """The damage that the piece can expect from one attack by each of these, when it is at that pose."""
        total = 0.0
        for name, pose in strikers:
            there = self.attacker.moved_to(pose)
            plans = self.rules.plan_attacks(self.board.with_piece(there), self.board.pieces[name], there)
            total += max((plan.swings[0].mean_damage for plan in plans if plan.swings), default=0.0)
        return total

    def after(self, move: Move) -> "Targets | None":
        """The piece's targets after a legal move; None if the move would be interrupted."""
        pending = PendingOrder(self.rules, self.board, move, 0, ())
        board = pending.play.board
        return None if pending.prompt else Targets(self.rules, board, board.pieces[move.piece])

    def odds(self, plan: AttackPlan) -> Odds:
        if plan.order not in self._odds:
            self._odds[plan.order] = self.rules.odds(self.board, self.attacker, plan)
        return self._odds[plan.order]

    def refusal(self, target: Piece) -> Refusal:
        """Why a target with no open plan has none."""
        refusals = [plan.refusal for plan in self._all_plans(target) if plan.refusal]
        return joined(refusals or [Refusal(f"{self.attacker.name} has no attack to make.", self.rules.turn_word)])

    def parts(self, plan: AttackPlan) -> range:
        """How many of a routine's attacks could be made now, and the rest saved for someone else."""
        return range(1, len(plan.swings) if len(self.legal) > 1 and not plan.order.charge else 1)

    def _all_plans(self, target: Piece) -> tuple[AttackPlan, ...]:
        if target.name not in self._plans:
            self._plans[target.name] = self.rules.plan_attacks(self.board, self.attacker, target)
        return self._plans[target.name]


def _is_plainly_worse(plan: AttackPlan, best: AttackPlan) -> bool:
    """It is no stronger, and is riskier, or the same weapon at another bonus, or a shot where a blow cannot miss."""
    if plan.mean_damage > best.mean_damage:
        return False
    if plan.ranged and not best.ranged and all(swing.hit_chance == 1 for swing in best.swings):
        return True
    return len(plan.provokes) > len(best.provokes) or _manner(plan) == _manner(best)


def _manner(plan: AttackPlan) -> object:
    return plan.ranged, plan.order.charge, [(swing.name, swing.damage, swing.conditions) for swing in plan.swings]
