"""What one kind of piece can do to another, found by trying it under the game's own rules on a bare table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import geometric_mean
from typing import NamedTuple

from game.board.battlefield import Battlefield, Setting, Side
from game.board.board import Board
from game.board.creature import Creature
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.engine.plans import AttackPlan
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN, Point, Pose
from game.rules.common.sight import COVER_AC

MOST_BANDS = 10
# Strength is told apart by quarters of the hit points.
_GRADES = 4
_BAND_STEP_IN = 0.5
_HINDRANCE = COVER_AC / 20
_LEAST_CHANCE = 1 / 20
_LEAST_SHARE = 0.02
_ARMY_SAMPLE = 12
_SIDES = (Side("one", "south", "one"), Side("other", "north", "other"))
_MIDDLE_IN = 50_000.0

Routine = tuple[tuple[float, float], ...]
"""For each attack, the chance of a hit and the mean damage of one."""


class Shares(NamedTuple):
    """How much of a target's remaining hit points one go can expect to take, from 0 to 1."""

    melee: float
    shots: tuple[float, ...]
    """In each of the attacker's range bands, and then 0 up to `MOST_BANDS` + 1 entries."""
    hindered: tuple[float, ...]
    """The same at a target in cover or in a melee."""
    single: float
    """By one attack hand to hand, rather than a whole routine."""

    @property
    def best(self) -> float:
        return max(self.melee, self.shots[0])


class CombatProfile:
    """What is common to the pieces of one creature and kind, in the same state and at about the same strength."""

    def __init__(self, rules: Ruleset, ground: Battlefield, sample: Piece, across_in: float) -> None:
        self._rules, self._ground, self.sample = rules, ground, sample
        self.fresh = self
        """The profile at full strength, which stands for all the creature's profiles as a target."""
        alone = Board(ground, Pieces([sample]))
        mobility = rules.mobility(alone, sample)
        self.move_in = mobility.attack_allowance_in
        self.reach_in = rules.reach_in(alone, sample)
        self.goes = self._goes()
        """Its goes for each go of the game's usual kind of piece."""
        self.turn_move_in = min(self.move_in * self.goes, mobility.turn_allowance_in)
        """How far it moves in all those goes, if it attacks in each."""
        limits_in = self._band_limits(min(rules.range_in(alone, sample) or 0, across_in))
        self._bands = len(limits_in)
        self.range_in = limits_in[-1] if limits_in else None
        self.limits_in = (*(each + TOLERANCE_IN for each in limits_in), *[math.inf] * (MOST_BANDS - self._bands))
        self._routines: dict[CombatProfile, list[list[Routine]]] = {}
        self._strengths: dict[Army, float] = {}
        self._shares: dict[tuple[CombatProfile, int], Shares] = {}

    def against(self, target: "CombatProfile", hp: int) -> Shares:
        if (shares := self._shares.get((target.fresh, hp))) is None:
            melee, *bands = self._routines_against(target.fresh)
            beyond = (0.0,) * (MOST_BANDS + 1 - self._bands)
            shots, hindered = ((*(_share(band, hp, less) for band in bands), *beyond) for less in (0, _HINDRANCE))
            single = _share([routine[:1] for routine in melee], hp, 0)
            shares = self._shares[target.fresh, hp] = Shares(_share(melee, hp, 0), shots, hindered, single)
        return shares

    def strength(self, army: "Army") -> float:
        """The share of one of the army's pieces that it can expect to take in a turn.

        The mean is geometric, since a side can choose its targets but has to beat them all.
        """
        if army not in self._strengths:
            shares = [self.against(other, other.sample.max_hp).best + _LEAST_SHARE for other in army]
            self._strengths[army] = (geometric_mean(shares) - _LEAST_SHARE) * self.goes if shares else 0.0
        return self._strengths[army]

    def is_armed(self, piece: Piece) -> bool:
        """Whether this piece still has an attack to make, after all that it has spent."""
        spent = replace(self.sample, chits=piece.chits)
        return any(self._plans(self.sample, gap_in, spent) for gap_in in {0, self.range_in or 0})

    def _routines_against(self, target: "CombatProfile") -> list[list[Routine]]:
        """The routines for hand to hand, and then those for each range band."""
        if target not in self._routines:
            tried = [(False, 0.0), *((True, each - TOLERANCE_IN) for each in self.limits_in[: self._bands])]
            self._routines[target] = [
                [_routine(plan) for plan in self._plans(target.sample, gap_in) if plan.ranged == ranged]
                for ranged, gap_in in tried
            ]
        return self._routines[target]

    def _plans(self, target: Piece, gap_in: float, attacker: Piece | None = None) -> list[AttackPlan]:
        attacker = attacker or self.sample
        ahead = Pose(_MIDDLE_IN, _MIDDLE_IN - gap_in - (self.sample.counter_in + target.counter_in) / 2, 180)
        target = replace(target, name="other", side="other", pose=ahead)
        plans = self._rules.plan_attacks(Board(self._ground, Pieces([attacker, target])), attacker, target)
        return [plan for plan in plans if not plan.refusal]

    def _band_limits(self, range_in: float) -> list[float]:
        """The gaps past which a shot's modifiers change."""

        def terms(steps: int) -> object:
            plans = self._plans(self.sample, steps * _BAND_STEP_IN)
            return [[swing.modifiers for swing in plan.swings] for plan in plans if plan.ranged]

        def changes(low: int, high: int, at_low: object, at_high: object) -> list[int]:
            if at_low == at_high or high - low <= 1:
                return [] if at_low == at_high else [low]
            at_middle = terms(middle := (low + high) // 2)
            return changes(low, middle, at_low, at_middle) + changes(middle, high, at_middle, at_high)

        if (last := int(range_in / _BAND_STEP_IN)) < 1:
            return []
        first = min(last, int((self.reach_in or 0) / _BAND_STEP_IN) + 2)
        steps = changes(first, last, terms(first), terms(last))[: MOST_BANDS - 1]
        return [each * _BAND_STEP_IN for each in (*steps, last)]

    def _goes(self) -> float:
        usual = replace(self.sample, name="other", side="other", kind=next(iter(self._rules.states)))
        if usual.kind == self.sample.kind:
            return 1
        slots = self._rules.strip(Board(self._ground, Pieces([self.sample, usual]), turn=1))
        mine, its = (sum(piece.name in slot.pieces for slot in slots) for piece in (self.sample, usual))
        return max(1, mine) / max(1, its)


Army = tuple[CombatProfile, ...]
"""A sample of a team, at full strength."""


class CombatProfiles:
    """The cache of one battlefield's profiles."""

    def __init__(self, field: Battlefield) -> None:
        self._ground = replace(field, size=(2 * _MIDDLE_IN, 2 * _MIDDLE_IN))
        self._across_in = math.hypot(*field.size)
        # A creature is slow to hash, so it is looked up by identity first, and kept so that no other gets its id.
        self._by_identity: dict[tuple[object, ...], tuple[CombatProfile, Creature]] = {}
        self._by_value: dict[tuple[object, ...], CombatProfile] = {}
        self._armies: dict[object, tuple[Army, Army]] = {}

    def profile(self, rules: Ruleset, piece: Piece) -> CombatProfile:
        grade = -(-_GRADES * piece.hp // piece.max_hp)
        key = (id(piece.creature), piece.kind, piece.max_hp, grade, piece.state, piece.conditions, piece.fire)
        if (found := self._by_identity.get(key)) is None:
            by_value = (piece.creature, *key[1:])
            if by_value not in self._by_value:
                self._by_value[by_value] = self._build(rules, piece, grade)
            found = self._by_identity[key] = (self._by_value[by_value], piece.creature)
        return found[0]

    def armies(self, rules: Ruleset, board: Board, piece: Piece) -> tuple[Army, Army]:
        """Samples of the piece's team and of its enemies. The fallen count too, to keep worth steady in a battle."""
        roster = list(board.pieces.values())
        # An odd stride takes from both sides of a file that lists them alternately.
        sample = roster[:: len(roster) // _ARMY_SAMPLE | 1]
        teams = board.field.teams
        key = tuple(
            [(id(each.creature), each.kind, each.max_hp, teams[each.side] == teams[piece.side]) for each in sample]
        )
        if key not in self._armies:
            whole = (replace(each, hp=each.max_hp, state="steady", conditions=()) for each in sample)
            profiles = [(self.profile(rules, each), board.are_enemies(piece, each)) for each in whole]
            ours, theirs = (
                tuple(profile for profile, hostile in profiles if hostile == wanted) for wanted in (False, True)
            )
            self._armies[key] = (ours or theirs, theirs or ours)
        return self._armies[key]

    def _build(self, rules: Ruleset, piece: Piece, grade: int) -> CombatProfile:
        hp, pose = max(1, piece.max_hp * grade // _GRADES), Pose(_MIDDLE_IN, _MIDDLE_IN)
        sample = Piece("one", "one", piece.kind, piece.creature, pose, piece.counter_in, hp, piece.max_hp, piece.state)
        profile = CombatProfile(
            rules, self._ground, replace(sample, conditions=piece.conditions, fire=piece.fire), self._across_in
        )
        if (grade, piece.state) != (_GRADES, "steady"):
            profile.fresh = self.profile(rules, replace(piece, hp=piece.max_hp, state="steady"))
        return profile


def profiles_of(field: Battlefield) -> CombatProfiles:
    """The cache for these rules and this size of table, whatever becomes of the terrain."""
    return _profiles(field.rules, field.size, tuple(field.options.items()), tuple(field.charts.items()))


@lru_cache(maxsize=4)
def _profiles(
    rules: str, size: Point, options: tuple[tuple[str, Setting], ...], charts: tuple[tuple[str, str], ...]
) -> CombatProfiles:
    return CombatProfiles(Battlefield("", rules, size, _SIDES, options=dict(options), charts=dict(charts)))


def _routine(plan: AttackPlan) -> Routine:
    return tuple((swing.hit_chance, swing.mean_damage / swing.hit_chance) for swing in plan.swings if swing.hit_chance)


def _share(routines: Sequence[Routine], hp: int, less: float) -> float:
    """The share of `hp` that the best routine takes, with `less` off each chance to hit. Overkill is wasted."""
    least = 1.0
    for routine in routines:
        left = 1.0
        for chance, damage in routine:
            left -= max(chance - less, _LEAST_CHANCE) * min(left, damage / max(1, hp))
        least = min(least, left)
    return 1 - least
