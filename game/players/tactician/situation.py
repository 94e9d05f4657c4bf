"""The situation round one piece: what each neighbour is worth, and what each enemy would do to whom.

A piece's worth is how many enemy pieces it can expect to put out of the fight in a turn. A blow is worth the share
of the target's remaining hit points that it takes, times the target's worth. So the dangerous and the nearly
finished are struck first, which concentrates a side's attacks without wasting any.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from game.board.board import Board
from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.geometry.shapes import TOLERANCE_IN
from game.players.neighbours import neighbours
from game.players.tactician.combat_profiles import Army, CombatProfile, Shares, profiles_of
from game.players.tactician.missions import enemy_weight
from game.rules.common.spells import uses_left

_MOST_FOES = 8
_MOST_FRIENDS = 5

# The worth of merely being on the table, and what spells and leadership add.
_BASE_WORTH = 0.01
_SPELL_WORTH = 0.3
_LEADER_WORTH = 0.1
ACTIVITY = {"steady": 1.0, "shaken": 0.45}
"""The share of its goes in which a piece fights."""
# An enemy that acts before any friend does can be stopped by nobody else.
_URGENT_WEIGHT = 0.2
# One that can strike nobody on its next go can wait, and may come to be struck first at no risk.
_IDLE_WEIGHT = 0.4
# The share of its move by which a piece can back out of a charge and still keep its place in the line.
_DODGE_SHARE = 0.2


class Foe(NamedTuple):
    piece: Piece
    profile: CombatProfile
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
    engaged: bool
    """Whether one of those friends is engaged with it."""


class _Friend(NamedTuple):
    piece: Piece
    profile: CombatProfile
    extent_in: float
    worth: float
    wait: tuple[bool, int, int]


class Situation:
    def __init__(self, rules: Ruleset, board: Board, piece: Piece) -> None:
        self.rules, self.board, self.piece = rules, board, piece
        self._profiles = known = profiles_of(board.field)
        enemies, friends = neighbours(board, piece, _MOST_FOES)
        self.friends = friends
        self.profile = known.profile(rules, piece)
        profiles = [known.profile(rules, enemy) for enemy in enemies]
        ours = [(friend, known.profile(rules, friend)) for friend in friends[:_MOST_FRIENDS]]
        self._our_army, self._their_army = known.armies(rules, board, piece)
        self.worth = _worth(piece, self.profile, self._their_army)
        self._ours = [
            _Friend(
                friend, profile, friend.square.extent_in, _worth(friend, profile, self._their_army), self._wait(friend)
            )
            for friend, profile in ours
        ]
        self._waits = sorted(friend.wait for friend in self._ours if friend.piece.state in ACTIVITY)
        self.foes = [self._foe(enemy, profile) for enemy, profile in zip(enemies, profiles, strict=True)]

    def worth_of(self, other: Piece) -> float:
        army = self._our_army if self.board.are_enemies(self.piece, other) else self._their_army
        return _worth(other, self._profiles.profile(self.rules, other), army)

    def free_blow(self, name: str, whole_routine: bool = False) -> float:
        """The share of the piece that this enemy can expect to take with an attack or a routine that it is handed."""
        profile = self._profiles.profile(self.rules, self.board.pieces[name])
        shares = profile.against(self.profile, self.piece.hp)
        return shares.melee if whole_routine else shares.single

    @property
    def pace_in(self) -> float:
        """How far it can advance in a go without leaving its friends behind, but for the very slow."""
        own_in = self.profile.turn_move_in
        moves_in = (own_in, *(friend.profile.turn_move_in for friend in self._ours))
        return min(each for each in moves_in if 2.5 * each >= own_in) / self.profile.goes

    @property
    def outshot(self) -> bool:
        """Whether a battle of missiles alone would go against the piece and its friends."""
        nearest = self.foes[0]
        profiles = [self.profile, *(friend.profile for friend in self._ours)]
        ours = sum(
            shot(profile, profile.against(nearest.profile, nearest.piece.max_hp).shots, nearest.gap_in)
            for profile in profiles
        )
        return sum(shot(foe.profile, foe.dealt.shots, foe.gap_in) for foe in self.foes) > ours

    def _wait(self, other: Piece) -> tuple[bool, int, int]:
        """A sort key: the higher, the later its next go comes."""
        later = (self.piece.initiative or 0) - (other.initiative or 0)
        if later == 0 and other.name in self.board.queue:
            return False, 0, self.board.queue.index(other.name)
        return later <= 0, later, 0

    def _foe(self, enemy: Piece, profile: CombatProfile) -> Foe:
        piece, (x, y, _), extent_in = self.piece, enemy.pose, enemy.square.extent_in
        charge_in, wait = charge_range_in(profile), self._wait(enemy)
        other_blow, choices, engaged = 0.0, 0, False
        for friend, friends_profile, friends_extent_in, worth, friends_wait in self._ours:
            gap_in = _gap_in(friend.pose.x - x, friend.pose.y - y, extent_in + friends_extent_in)
            engaged = engaged or gap_in <= max(profile.reach_in or 0, friends_profile.reach_in or 0) + TOLERANCE_IN
            # A friend that goes first can still step out of the way, unless the enemy is upon it.
            charged = gap_in <= charge_in - (_DODGE_SHARE * friends_profile.move_in if friends_wait < wait else 0)
            if charged or profile.range_in:
                shares = profile.against(friends_profile, friend.hp)
                share = max(shares.melee if charged else 0, shot(profile, shares.shots, gap_in - profile.move_in))
                other_blow, choices = max(other_blow, share * worth), choices + (share > 0)
        gap_in = _gap_in(piece.pose.x - x, piece.pose.y - y, extent_in + piece.square.extent_in)
        unopposed = 1 - bisect_left(self._waits, wait) / max(1, len(self._waits))
        upon_it = gap_in <= max(charge_in - _DODGE_SHARE * self.profile.move_in, (profile.reach_in or 0) + TOLERANCE_IN)
        pressing = 1 + _URGENT_WEIGHT * unopposed if choices or profile.range_in or upon_it else _IDLE_WEIGHT
        value = _worth(enemy, profile, self._our_army) * pressing * enemy_weight(self.board, enemy)
        taken, dealt = self.profile.against(profile, enemy.hp), profile.against(self.profile, piece.hp)
        return Foe(
            enemy, profile, gap_in, value, taken, dealt, ACTIVITY.get(enemy.state, 0), other_blow, choices, engaged
        )


def charge_range_in(profile: CombatProfile) -> float:
    """The widest gap across which it can close and strike before a usual piece has another go."""
    return -1.0 if profile.reach_in is None else profile.turn_move_in + profile.reach_in + TOLERANCE_IN


def shot(profile: CombatProfile, shares: Sequence[float], gap_in: float) -> float:
    return shares[bisect_left(profile.limits_in, gap_in)]


def _gap_in(x: float, y: float, extents_in: float) -> float:
    """The gap between the upright boxes round two counters; exact for those that are square to the table."""
    x, y = abs(x) - extents_in, abs(y) - extents_in
    return math.hypot(x if x > 0 else 0.0, y if y > 0 else 0.0)


def _worth(piece: Piece, profile: CombatProfile, opponents: Army) -> float:
    worth = _BASE_WORTH + profile.strength(opponents) * ACTIVITY.get(piece.state, 0)
    if piece.spells and any(uses_left(piece, spell) != 0 for spell in piece.spells):
        worth += _SPELL_WORTH
    return worth if piece.leadership is None else worth + _LEADER_WORTH
