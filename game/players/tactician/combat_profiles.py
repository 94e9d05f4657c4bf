"""What one kind of piece can do to another, found by trying it under the game's own rules on a bare table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import geometric_mean

from game.board.battlefield import FEET_PER_INCH, Battlefield
from game.board.board import Board
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.engine.orders import MakeAttack, Use
from game.engine.plans import AttackPlan
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN, Pose
from game.players.tactician.condition_values import ACTIVITY, condition_share
from game.players.tactician.shares import Nerve, Routine, best_routine, hindered, routine_of
from game.rules.common import trampling
from game.rules.common.abilities import breath
from game.rules.common.charging import RUN_UP
from game.rules.common.conditions import total
from game.rules.common.sight import COVER_AC

_MOST_BANDS = 10
GRADES = 4
"""Strength is told apart by quarters of the hit points."""
_BAND_STEP_IN = 0.5
_HINDRANCE = COVER_AC / 20
_LEAST_SHARE = 0.02
_MOST_STAYING_POWER = 4
# A unit that falls to a half or a quarter strikes with fewer, which is worth this share of it beside the damage.
_THINNING = 0.35
# A breath catches more than one, but is not ready in every go.
_BREATH_GOES, _BREATH_TARGETS = 0.4, 1.5
_BREATH_CONDITION_SHARE = 0.4
MIDDLE_IN = 50_000.0
"""From an edge of the bare table to its middle."""
_PINPRICK = Attack("pinprick", "melee", damage=Dice(bonus=1), automatic=True, qualities=("energy", "force"))

_Bands = dict[float, dict[str | None, int]]
"""By each gap past which a shot's modifiers change, the total modifier of every missile that carries so far."""


@dataclass(slots=True)
class Shares:
    """How much of a target's remaining hit points one go can expect to take, from 0 to 1."""

    melee: float
    charge: float
    """By a charge or a trample, after a run-up."""
    single: float
    """By one attack hand to hand, rather than a whole routine."""
    shots: tuple[float, ...]
    """In each of the attacker's range bands, and then 0."""
    hindered: tuple[float, ...]
    """The same at a target in cover or in a melee."""
    blast: float
    """By a breath or the like."""
    aura: float
    """By a gaze or an aura, as the target's go opens."""
    best: float
    """The greater of `melee` and the nearest shot."""
    orders: tuple[MakeAttack | None, ...]
    """The attacks that give `melee`, `charge` and each of `shots`, as made on the bare table."""


class CombatProfile:
    """What is common to the pieces of one creature and kind, in the same state and at about the same strength."""

    def __init__(self, rules: Ruleset, ground: Battlefield, sample: Piece, fresh: "CombatProfile | None") -> None:
        self._rules, self._ground, self.sample = rules, ground, sample
        self.fresh: CombatProfile = fresh or self
        """The profile at full strength, which stands for all the creature's profiles as a target."""
        alone = Board(ground, Pieces([sample]))
        mobility = rules.mobility(alone, sample)
        if mobility.mode in ("swim", "climb") and sample.creature.speed_ft:
            mobility = rules.mobility(alone, sample, "walk")
        self.flies = mobility.mode in ("fly", "burrow")
        self.move_in = mobility.attack_allowance_in
        self.reach_in = rules.reach_in(alone, sample)
        self.goes = self._goes()
        """Its goes for each go of the game's usual kind of piece."""
        self.turn_move_in = min(self.move_in * self.goes, mobility.turn_allowance_in)
        """How far it moves in all those goes, if it attacks in each."""
        self.charge_in = -1.0 if self.reach_in is None else self.turn_move_in + self.reach_in + TOLERANCE_IN
        """The widest gap across which it can close and strike before a usual piece has another go."""
        range_in = min(rules.range_in(alone, sample) or 0, MIDDLE_IN / 2)
        self._bands: _Bands = fresh._bands if fresh and range_in else self._range_bands(range_in)
        self.range_in = max(self._bands, default=None)
        self.limits_in = tuple(each + TOLERANCE_IN for each in self._bands)
        self._blasts = [each for each in breath.usable(sample) if each.trigger == "use" and each.affects != "friends"]
        self.blast_in = max((breath.reach_in(each) for each in self._blasts), default=0.0)
        # The rules preview no aura, but they do the same effects as an ability that is aimed at one piece.
        passive = (each for each in sample.creature.abilities if each.trigger in ("gaze", "aura"))
        self._auras = [replace(each, trigger="use", template=None, centred=False) for each in passive]
        self.aura_in = max((each.range_ft / FEET_PER_INCH for each in self._auras), default=0.0)
        self._routines: dict[CombatProfile, list[list[Routine]]] = {}
        self._strengths: dict[Army, float] = {}
        self._staying_powers: dict[Army, float] = {}
        self._shares: dict[tuple[CombatProfile, int], Shares] = {}
        self._ability_shares: dict[tuple[CombatProfile, int], tuple[float, float]] = {}
        self._armed: dict[frozenset[str], bool] = {}

    def against(self, target: "CombatProfile", hp: int) -> Shares:
        if (shares := self._shares.get((target.fresh, hp))) is None:
            shares = self._shares[target.fresh, hp] = self._work_out(target.fresh, hp)
        return shares

    @property
    def pairings(self) -> int:
        """How many results of `against` it keeps."""
        return len(self._shares)

    def strength(self, army: "Army") -> float:
        """The share of one of the army's pieces that it can expect to take in a turn.

        The mean is geometric, since a side can choose its targets but has to beat them all.
        """
        if (found := self._strengths.get(army)) is None:
            shares = [self.against(other, other.sample.max_hp) for other in army.profiles]
            means = [each.best + _BREATH_GOES * max(0, _BREATH_TARGETS * each.blast - each.best) for each in shares]
            mean = geometric_mean([each + _LEAST_SHARE for each in means] or [_LEAST_SHARE])
            found = self._strengths[army] = (mean - _LEAST_SHARE) * self.goes
        return found

    def staying_power(self, army: "Army") -> float:
        """What it is worth for the blows that it can soak up, at full hit points. A typical piece's is its strength."""
        if (found := self._staying_powers.get(army)) is None:
            shares = [
                other.against(self, self.sample.max_hp).best * other.goes + _LEAST_SHARE for other in army.profiles
            ]
            found = army.typical_strength**2 / geometric_mean(shares) if shares else 0.0
            self._staying_powers[army] = found = min(found, _MOST_STAYING_POWER * army.typical_strength)
        return found

    def is_armed(self, piece: Piece) -> bool:
        """Whether this piece still has an attack to make, after all that it has spent."""
        if (laid := frozenset(piece.chits)) not in self._armed:
            spent = self.sample.with_chits(
                {name: chit for name, chit in piece.chits.items() if name != trampling.OVERRAN}
            )
            self._armed[laid] = any(self._plans(self.sample, gap_in, spent) for gap_in in {0, self.range_in or 0})
        return self._armed[laid]

    @cached_property
    def is_archer(self) -> bool:
        """Whether it would do more to its own kind by shooting than hand to hand."""
        shares = self.against(self, self.sample.max_hp)
        return shares.shots[0] > shares.melee

    @cached_property
    def nerve(self) -> Nerve:
        """Found by pricking the piece at under a half and under a quarter of its hit points."""
        sample, losses = self.sample, []
        pricker = replace(sample, creature=replace(sample.creature, routines=((_PINPRICK,),), abilities=()))
        for share in (0.45, 0.22):
            target = replace(sample, hp=max(12, int(sample.max_hp * share)), max_hp=max(sample.max_hp, int(12 / share)))
            board, attacker, target = self._staged(pricker, target, 0)
            plans = [plan for plan in self._rules.plan_attacks(board, attacker, target) if not plan.refusal]
            outcomes = dict(self._rules.odds(board, attacker, plans[0]).outcomes) if plans else {}
            losses.append(outcomes.get("shaken", 0) * (1 - ACTIVITY["shaken"]))
        return losses[0], losses[1], _THINNING if sample.kind == "unit" else 0

    def _work_out(self, target: "CombatProfile", hp: int) -> Shares:
        melee, charges, *bands = self._routines_against(target)
        figures = (hp, target.sample.max_hp, target.nerve)
        best = [best_routine(routines, *figures) for routines in (melee, charges, *bands)]
        shots = (*(share for share, _ in best[2:]), 0.0)
        in_cover = (*(best_routine(band, *figures, _HINDRANCE)[0] for band in bands), 0.0)
        single = best_routine([each._replace(swings=each.swings[:1]) for each in melee], *figures)[0]
        blast, aura = self._by_abilities(target, hp) if self._blasts or self._auras else (0.0, 0.0)
        orders = tuple(order for _, order in best)
        return Shares(best[0][0], best[1][0], single, shots, in_cover, blast, aura, max(best[0][0], shots[0]), orders)

    def _routines_against(self, target: "CombatProfile") -> list[list[Routine]]:
        """The routines for hand to hand, those that need a run-up, and then those for each range band."""
        if target not in self._routines:
            runner = self.sample.with_chits({RUN_UP: True})
            close = [each for each in self._plans(target.sample, 0, runner) if not each.ranged]
            running = [each for each in close if _needs_run_up(runner, each.order)]
            usual = [each for each in close if not _needs_run_up(runner, each.order)]
            routines = [[routine_of(plan, target.sample) for plan in each] for each in (usual, running)]
            self._routines[target] = [*routines, *self._shots_against(target)]
        return self._routines[target]

    def _shots_against(self, target: "CombatProfile") -> Iterator[list[Routine]]:
        """For each range band. Only the nearest is tried, since range does the same to a shot at any target."""
        if not self._bands:
            return
        limit_in, nearest = next(iter(self._bands.items()))
        plans = self._plans(target.sample, limit_in - TOLERANCE_IN)
        shots = {plan.order.weapon: routine_of(plan, target.sample) for plan in plans if plan.order.weapon in nearest}
        for band in self._bands.values():
            yield [hindered(shot, (nearest[name] - band[name]) / 20) for name, shot in shots.items() if name in band]

    def _by_abilities(self, target: "CombatProfile", hp: int) -> tuple[float, float]:
        """`blast` and `aura`, worked out for each quarter of the target's hit points, since exact losses are dear."""
        most = target.sample.max_hp
        if (key := (target, -(-GRADES * max(1, hp) // most))) not in self._ability_shares:
            victim = replace(target.sample, hp=max(1, most * key[1] // GRADES))
            gazer = replace(self.sample, creature=replace(self.sample.creature, abilities=tuple(self._auras)))
            self._ability_shares[key] = (
                max((self._used_share(self.sample, each, victim) for each in self._blasts), default=0.0),
                max((self._used_share(gazer, each, victim) for each in self._auras), default=0.0),
            )
        return self._ability_shares[key]

    def _used_share(self, user: Piece, ability: Ability, target: Piece) -> float:
        board, user, victim = self._staged(user, target, 0)
        plan = self._rules.plan_aim(board, Use(user.name, ability.name, victim.name))
        lost = -dict(plan.changes).get(victim.name, 0) / victim.hp
        disabled = sum(-chance * condition_share(victim, condition) for _, condition, chance in plan.conditions)
        return min(1.0, lost + (1 - lost) * disabled * _BREATH_CONDITION_SHARE)

    def _staged(self, attacker: Piece, target: Piece, gap_in: float) -> tuple[Board, Piece, Piece]:
        ahead = Pose(MIDDLE_IN, MIDDLE_IN - gap_in - (attacker.counter_in + target.counter_in) / 2, 180)
        target = replace(target, name="other", side="other", pose=ahead)
        return Board(self._ground, Pieces([attacker, target])), attacker, target

    def _plans(self, target: Piece, gap_in: float, attacker: Piece | None = None) -> list[AttackPlan]:
        plans = self._rules.plan_attacks(*self._staged(attacker or self.sample, target, gap_in))
        return [plan for plan in plans if not plan.refusal]

    def _range_bands(self, range_in: float) -> _Bands:
        @cache
        def terms(steps: int) -> dict[str | None, int]:
            shots = (plan for plan in self._plans(self.sample, steps * _BAND_STEP_IN) if plan.ranged)
            return {plan.order.weapon: total(plan.swings[0].modifiers) for plan in shots}

        def changes(low: int, high: int) -> list[int]:
            if terms(low) == terms(high):
                return []
            middle = (low + high) // 2
            return changes(low, middle) + changes(middle, high) if middle > low else [low]

        if (last := int(range_in / _BAND_STEP_IN)) < 1:
            return {}
        first = min(last, int((self.reach_in or 0) / _BAND_STEP_IN) + 2)
        steps = changes(first, last)[: _MOST_BANDS - 1]
        return {each * _BAND_STEP_IN: terms(each) for each in (*steps, last)}

    def _goes(self) -> float:
        usual = replace(self.sample, name="other", side="other", kind=next(iter(self._rules.states)))
        if usual.kind == self.sample.kind:
            return 1
        slots = self._rules.strip(Board(self._ground, Pieces([self.sample, usual]), turn=1))
        mine, its = (sum(piece.name in slot.pieces for slot in slots) for piece in (self.sample, usual))
        return max(1, mine) / max(1, its)


@dataclass(frozen=True, eq=False)
class Army:
    """A sample of a team, at full strength. It is equal only to itself, which makes it a quick key."""

    profiles: tuple[CombatProfile, ...]

    @cached_property
    def typical_strength(self) -> float:
        return geometric_mean([each.strength(self) + _LEAST_SHARE for each in self.profiles] or [_LEAST_SHARE])


def _needs_run_up(piece: Piece, order: MakeAttack) -> bool:
    return order.charge or (piece.kind == "unit" and trampling.named(piece, order.weapon) is not None)
