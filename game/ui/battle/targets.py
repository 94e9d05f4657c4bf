"""Whom a piece can attack, with what, and at what odds."""

from dataclasses import replace
from functools import cached_property

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.pending_order import PendingOrder
from game.engine.plans import AttackPlan
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Square
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.battle.reticle import draw_reticles
from game.ui.battle.tips import Tip, Words, attack_tip, capitalized, percent, weapons

_MOST_LABELS = 8
_LABELLED_PX = 34
_CLEAR_PX = 40


class Targets:
    """One attacker on one board. No plan is worked out twice."""

    def __init__(self, rules: Ruleset, board: Board, attacker: Piece) -> None:
        self._rules, self.board, self.attacker = rules, board, attacker
        self._plans: dict[str, tuple[AttackPlan, ...]] = {}
        self._hit_chances: dict[str, float] = {}

    @cached_property
    def legal(self) -> list[Piece]:
        """The enemies that it can attack from where it stands."""
        rules, board, attacker = self._rules, self.board, self.attacker
        gap_in = max(rules.reach_in(board, attacker) or 0.0, rules.range_in(board, attacker) or 0.0)
        enemies = (other for other in board.near(attacker, gap_in) if board.are_enemies(attacker, other))
        return [enemy for enemy in enemies if self.open_plans(enemy)]

    @cached_property
    def _squares(self) -> list[Square]:
        return [enemy.square for enemy in self.legal]

    def draw_over(self, pen: Overlay) -> None:
        """Marks the legal targets and, where all are few and large, the best attack's chance to hit."""
        draw_reticles(pen, self._squares)
        for enemy in self.legal if len(self.legal) <= _MOST_LABELS else ():
            side_px = enemy.side_in * pen.camera.scale / pen.ui_scale
            if side_px > _LABELLED_PX and pen.camera.viewport.collidepoint(pen.camera.to_screen(enemy.at)):
                lift_px = self._lift_px(enemy, pen.camera.scale / pen.ui_scale)
                pen.label(percent(self._hit_chance(enemy)), enemy.at, THEME.ink, THEME.paper, 11, (0, -lift_px))

    def _lift_px(self, enemy: Piece, px_per_in: float) -> float:
        """Above a piece, as its name hangs below; but on it among others, where names may hang on any side."""
        side_px = enemy.side_in * px_per_in
        if all(other.name == enemy.name for other in self.board.near(enemy, _CLEAR_PX / px_per_in)):
            return enemy.square.extent_in * px_per_in + 13
        # A unit's front and its strength bar lie along its edges.
        return side_px / 10 if enemy.kind == "unit" else side_px / 2 - 7

    def _hit_chance(self, target: Piece) -> float:
        """That of the best attack landing at all, as its menu gives it."""
        if target.name not in self._hit_chances:
            self._hit_chances[target.name] = self._rules.odds(self.board, self.attacker, self.open_plans(target)[0]).hit
        return self._hit_chances[target.name]

    def open_plans(self, target: Piece) -> list[AttackPlan]:
        """The safest and then the strongest first."""
        plans = (plan for plan in self._all_plans(target) if not plan.refusal)
        return sorted(plans, key=lambda plan: (len(plan.provokes), -plan.mean_damage))

    def obvious(self, target: Piece) -> AttackPlan | None:
        """The attack beside which every other is both riskier and no stronger, and which is not worth splitting."""
        if not (plans := self.open_plans(target)):
            return None
        best, *others = plans
        if self._parts(best):
            return None
        worse = (len(plan.provokes) > len(best.provokes) and plan.mean_damage <= best.mean_damage for plan in others)
        return best if all(worse) else None

    def best_blow(self, target: Piece) -> AttackPlan | None:
        """The hand-to-hand attack that promises most damage."""
        blows = (plan for plan in self.open_plans(target) if not plan.ranged)
        return max(blows, key=lambda plan: plan.mean_damage, default=None)

    def after(self, move: Move) -> "Targets | None":
        """As they would be once the rules had carried out a legal move; None if it would be interrupted."""
        flight = PendingOrder(self._rules, self.board, move, 0, ())
        board = flight.play.board
        return None if flight.prompt else Targets(self._rules, board, board.pieces[move.piece])

    def summary(self, plan: AttackPlan) -> str:
        odds = self._rules.odds(self.board, self.attacker, plan)
        # A net or a hold deals no damage, and says what it does instead.
        effect = plan.swings[0].damage if plan.swings and not plan.mean_damage else f"expect {odds.damage:.1f} damage"
        return f"{percent(odds.hit)} to hit, {effect}"

    def refusal(self, target: Piece) -> Refusal:
        """Why a target with no open plan has none."""
        refusals = [plan.refusal for plan in self._all_plans(target) if plan.refusal]
        if not refusals:
            return Refusal(f"{self.attacker.name} has no attack to make.", self._rules.turn_word)
        reasons = dict.fromkeys(refusal.reason for refusal in refusals)
        return Refusal(" ".join(reasons), refusals[0].rule, refusals[0].measures)

    def choices(self, target: Piece) -> list[tuple[str, AttackPlan]]:
        """Each weapon, and where there is someone else to save attacks for, each part of its routine."""
        choices = []
        for plan in self.open_plans(target):
            risk = ", draws an attack" * bool(plan.provokes)
            choices.append((f"{capitalized(weapons(plan))}: {self.summary(plan)}{risk}", plan))
            for count in self._parts(plan):
                part = replace(plan, order=replace(plan.order, count=count))
                choices.append((f"    Only {count} of its {len(plan.swings)} attacks", part))
        return choices

    def _parts(self, plan: AttackPlan) -> range:
        """How many of a routine's attacks could be made now, and the rest saved for someone else."""
        return range(1, len(plan.swings) if len(self.legal) > 1 else 1)

    def tip(self, target: Piece) -> Tip:
        """The best attack in full, and a line for each of the others."""
        if not (plans := self.open_plans(target)):
            return [Words(self.refusal(target).reason, THEME.warning)]
        others = (Words(f"Or {weapons(plan)}: {self.summary(plan)}", THEME.muted) for plan in plans[1:])
        return [*attack_tip(self._rules, self.board, self.attacker, plans[0]), *others]

    def _all_plans(self, target: Piece) -> tuple[AttackPlan, ...]:
        if target.name not in self._plans:
            self._plans[target.name] = self._rules.plan_attacks(self.board, self.attacker, target)
        return self._plans[target.name]
