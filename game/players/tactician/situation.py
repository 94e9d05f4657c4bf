"""The situation round one piece: what each neighbour is worth, and what each enemy would do to whom.

A blow is worth the share of the target's remaining hit points that it takes, times the target's worth. So the
dangerous and the nearly finished are struck first, which concentrates a side's attacks without wasting any.

Gaps are those between the upright boxes round the counters, which is exact for counters that are square to the table.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from game.board.board import Board
from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN
from game.players.neighbours import neighbours
from game.players.tactician.combat_profiles import CombatProfile, Shares
from game.players.tactician.condition_values import ACTIVITY
from game.players.tactician.missions import enemy_weight, is_hunted
from game.players.tactician.profile_cache import Summary, profiles_of
from game.players.tactician.scoring import scoring_of
from game.players.tactician.style import BALANCED, Style
from game.players.tactician.worth import BASE_WORTH, STAYING_WEIGHT, kept_worth, worth_against
from game.rules.common.abilities.auras import still_faces
from game.rules.common.conditions import can_attack

_MOST_FOES = 8
_MOST_FRIENDS = 5
_FALLEN_WITHIN_IN = 18

# The enemy wins by slaying it, so it takes more care.
_HUNTED_WEIGHT = 2.0
_MAINSTAY = 1.5
# An enemy that acts before any friend does can be stopped by nobody else.
_URGENT_WEIGHT = 0.2
# One that can strike nobody on its next go can wait, and may come to be struck first at no risk.
_IDLE_WEIGHT = 0.4
# One that has been struck down in a tie stands only until the count ends.
_DYING_WEIGHT = 0.01
# The share of its move by which a piece can back out of a charge and still keep its place in the line.
_DODGE_SHARE = 0.25

_Wait = tuple[bool, int, int]


@dataclass(slots=True)
class Foe:
    piece: Piece
    profile: CombatProfile
    x: float
    y: float
    extent_in: float
    gap_in: float
    value: float
    """What it is worth to put it out of the fight now."""
    taken: Shares
    dealt: Shares
    activity: float
    other_blow: float
    """The worth of its best blow at one of the piece's friends."""
    choices: int
    """How many of those friends it can strike."""
    opponent: Summary | None
    """One of those friends that is engaged with it."""

    has_moved: bool
    """Whether it has had its move, in a game where everyone moves before anyone strikes."""
    aura_in: float
    """How far its gaze or aura reaches; 0 if the piece has nothing to fear from it."""


class Situation:
    def __init__(
        self, rules: Ruleset, board: Board, piece: Piece, style: Style = BALANCED, most: int = _MOST_FOES
    ) -> None:
        """It takes in the nearest `most` enemies, and as many friends."""
        self.rules, self.board, self.piece, self.style = rules, board, piece, style
        self.scoring = scoring_of(rules, board, piece) if board.field.objectives else None
        self._profiles = known = profiles_of(board.field)
        enemies, self.friends = neighbours(board, piece, most)
        self.own = known.summary(rules, piece)
        self.profile = self.own.profile
        self.allies = [known.summary(rules, friend) for friend in self.friends]
        self._our_army, self._their_army = known.armies(rules, board, piece)
        self.worth = worth_against(piece, self.profile, self._their_army)
        if board.field.objectives and is_hunted(board, piece):
            self.worth *= _HUNTED_WEIGHT
        self._ours = [
            (each, kept_worth(each, self._their_army), self._wait(each.piece)) for each in self.allies[:_MOST_FRIENDS]
        ]
        self._waits = sorted([wait for each, _, wait in self._ours if each.piece.state in ACTIVITY])
        self._longest_reach_in = max([each.profile.reach_in or 0 for each in self.allies], default=0) + TOLERANCE_IN
        opponents = [known.summary(rules, enemy) for enemy in enemies]
        self.foes = [self._foe(each) for each in opponents]
        self.others = opponents + self.allies
        self.joined = False
        """Whether its friends are already fighting hand to hand."""
        self.is_in_reach = False
        """Whether an enemy has it in reach, which rules out a charge."""
        for foe in self.foes:
            self.joined |= bool(foe.opponent and foe.activity)
            self.is_in_reach |= foe.gap_in <= (foe.profile.reach_in or 0) + TOLERANCE_IN

    def fallen_friends(self) -> list[Piece]:
        """The players' characters of its team who lie near it, and whom a cure would get up."""
        near = self.board.near(self.piece, _FALLEN_WITHIN_IN)
        return [each for each in near if each.state == "down" and not self.board.are_enemies(self.piece, each)]

    def profile_of(self, other: Piece) -> CombatProfile:
        return self._profiles.profile(self.rules, other)

    def worth_of(self, other: Piece) -> float:
        army = self._our_army if self.board.are_enemies(self.piece, other) else self._their_army
        return worth_against(other, self.profile_of(other), army)

    def free_blow(self, name: str, whole_routine: bool = False) -> float:
        """The share of the piece that this enemy can expect to take with an attack or a routine that it is handed."""
        shares = self.profile_of(self.board.pieces[name]).against(self.profile, self.piece.hp)
        return shares.melee if whole_routine else shares.single

    @property
    def is_mainstay(self) -> bool:
        """Whether it is so much stronger than the rest of its army that they cannot win without it."""
        strengths = [each.strength(self._their_army) for each in self._our_army.profiles]
        return self.profile.strength(self._their_army) >= _MAINSTAY * median(strengths)

    @property
    def pace_in(self) -> float:
        """How far it can advance in a go without leaving its friends behind, but for the very slow and the archers."""
        own_in = self.profile.turn_move_in
        moves_in = (own_in, *(friend.profile.turn_move_in for friend in self.allies if not friend.profile.is_archer))
        return min(each for each in moves_in if 2.5 * each >= own_in) / self.profile.goes

    @property
    def fights_close(self) -> bool:
        """Whether it does most to the nearest enemy hand to hand."""
        nearest = self.foes[0].taken
        return nearest.melee >= nearest.shots[0] and not self.piece.spells

    @property
    def stake(self) -> float:
        """What it fears to lose: its worth, drawn toward that of a typical friend.

        Somebody must meet the enemy. If the strong spared themselves by their worth, the weak would do it alone.
        """
        return math.sqrt(self.worth * self._our_army.typical_strength * (1 + STAYING_WEIGHT))

    @cached_property
    def outshot(self) -> bool:
        """Whether a battle of missiles alone would go against the piece and its friends."""
        if not (theirs := sum(shot(foe.profile, foe.dealt.shots, foe.gap_in) for foe in self.foes)):
            return False
        nearest = self.foes[0]
        profiles = [self.profile, *(friend.profile for friend in self.allies[:_MOST_FRIENDS])]
        shots = ((each, each.against(nearest.profile, nearest.piece.max_hp).shots) for each in profiles)
        return theirs > sum(shot(profile, shares, nearest.gap_in) for profile, shares in shots)

    def _wait(self, other: Piece) -> _Wait:
        """A sort key: the higher, the later its next go comes."""
        later = (self.piece.initiative or 0) - (other.initiative or 0)
        if later == 0 and other.name in self.board.queue:
            return False, 0, self.board.queue.index(other.name)
        return later <= 0, later, 0

    def _foe(self, summary: Summary) -> Foe:
        enemy, profile, x, y, extent_in = summary.piece, summary.profile, summary.x, summary.y, summary.extent_in
        charge_in, reach_in, shoots, wait = (
            profile.charge_in,
            profile.reach_in or 0,
            profile.range_in,
            self._wait(enemy),
        )
        has_moved = enemy.kind == "figure" and (enemy.initiative or 0) > (self.piece.initiative or 0)
        if has_moved:
            charge_in = reach_in + TOLERANCE_IN
        other_blow, choices, opponent = 0.0, 0, None
        ignored_in = math.inf if shoots else max(charge_in, self._longest_reach_in)
        hits_in = reach_in + TOLERANCE_IN
        for friend, worth, friends_wait in self._ours:
            # `box_gap_in` is written out, since this runs for every pair of neighbours in every decision.
            extents_in = extent_in + friend.extent_in
            across_in, along_in = abs(friend.x - x) - extents_in, abs(friend.y - y) - extents_in
            gap_in = along_in if along_in > across_in else across_in
            if gap_in > ignored_in:
                continue
            gap_in = math.hypot(across_in, along_in) if across_in > 0 < along_in else gap_in if gap_in > 0 else 0.0
            its = friend.profile
            if gap_in <= hits_in or gap_in <= (its.reach_in or 0) + TOLERANCE_IN:
                opponent = friend
            # A friend that goes first can still step out of the way, unless the enemy is upon it.
            charged = gap_in <= (charge_in - _DODGE_SHARE * its.move_in if friends_wait < wait else charge_in)
            if charged or shoots:
                shares = profile.against(its, friend.piece.hp)
                share = shares.shots[bisect_left(profile.limits_in, gap_in - profile.move_in)] if shoots else 0.0
                if share := shares.melee if charged and shares.melee > share else share:
                    choices += 1
                    if share * worth > other_blow:
                        other_blow = share * worth
        own, gap_in = self.profile, box_gap_in(self.own.x - x, self.own.y - y, extent_in + self.own.extent_in)
        if choices or shoots or gap_in <= max(charge_in - _DODGE_SHARE * own.move_in, hits_in):
            weight = 1 + _URGENT_WEIGHT * (1 - bisect_left(self._waits, wait) / (len(self._waits) or 1))
        else:
            weight = _IDLE_WEIGHT
        if enemy.hp <= 0 and enemy.kind == "figure" and not enemy.creature.has_abilities:
            weight = _DYING_WEIGHT
        if self.board.field.objectives:
            weight *= max(enemy_weight(self.board, enemy), self.scoring.enemy_weight(enemy) if self.scoring else 1)
        value = kept_worth(summary, self._our_army) * weight
        taken, dealt = own.against(profile, enemy.hp), profile.against(own, self.piece.hp)
        if self.style.careless:
            value = self.worth * enemy.hp / enemy.max_hp / max(taken.best, BASE_WORTH) / 4
        activity = 0.0 if enemy.conditions and not can_attack(enemy) else ACTIVITY.get(enemy.state, 0)
        aura_in = profile.aura_in + TOLERANCE_IN if dealt.aura and still_faces(self.piece, enemy) else 0.0
        return Foe(
            enemy,
            profile,
            x,
            y,
            extent_in,
            gap_in,
            value,
            taken,
            dealt,
            activity,
            other_blow,
            choices,
            opponent,
            has_moved,
            aura_in,
        )


def shot(profile: CombatProfile, shares: Sequence[float], gap_in: float) -> float:
    return shares[bisect_left(profile.limits_in, gap_in)]


def box_gap_in(x: float, y: float, extents_in: float) -> float:
    """The gap between two upright boxes whose centres are so far apart, and whose extents add up to that."""
    x, y = (x if x > 0 else -x) - extents_in, (y if y > 0 else -y) - extents_in
    if x <= 0:
        return y if y > 0 else 0.0
    return math.hypot(x, y) if y > 0 else x
