"""Choosing where to stand."""

import math
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from game.engine.orders import Move
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN, Point, within
from game.players.long_routes import length_in
from game.players.tactician.actions import Assist, spell_range_in
from game.players.tactician.candidates import STEP_IN, Candidates
from game.players.tactician.combat_profiles import Floats
from game.players.tactician.evaluation import stakes_at
from game.players.tactician.situation import Foe, Situation, charge_range_in
from game.players.tactician.terrain_queries import lie_of
from game.players.walker import March, Path, Walker
from game.rules.common.damage import quiet_turns

# Once friends are fighting, a piece that hangs back only lets the enemy beat them one at a time.
_JOINED = 0.6
_RECKLESS = 0.002
# An enemy that is fighting a friend is less likely to turn on the piece, and still less to come after it.
_BUSY = 0.6
_PINNED = 0.1
# The target's reply would come in any fight with it, whoever struck first.
_REPLY = 0.3
# Coming a move nearer to the fight is worth this share of the blow that it brings forward.
_HASTE = 0.2
# The chance that an enemy which can charge into the piece's longer reach does so.
_LURE = 0.5
# Of the enemies that are at least this nearly the most worth going after, it makes for the nearest.
_WORTH_CHASING = 0.5
_DRIFT = 0.007
_EFFORT = 0.002
# A blow that is struck before moving shows its result in time for the move.
BLOW_IN_HAND = 1.08

_NEAR_ENOUGH_IN = 0.01
_STANDING_IN = 1.5
_MOST_PATIENCE = 4
_DESPERATE_TURNS = 6
_MOST_TARGETS = 4
_MOST_PLANS = 3


class MoveChoice(NamedTuple):
    move: Move | None
    """None to stay just as it is."""
    strike_first: bool


class _Tried(NamedTuple):
    score: float
    number: int
    march: March | None


class MoveSearch:
    """One piece's choice among its posts. `armed` is whether it may attack in this go, before or after the move."""

    def __init__(self, outlook: Situation, ways: Sequence[Move], armed: bool, errand: Assist | None) -> None:
        self._outlook, self._ways, self._armed = outlook, ways, armed
        foes = outlook.foes
        self._walker = walker = _chase(outlook)
        self._posts = Candidates(walker)
        road = walker.along(walker.road.waypoints, walker.allowance_in)
        on_road = 1
        if walker.allowance_in > TOLERANCE_IN:
            self._posts.add_stops(walker.following(road, walker.allowance_in))
            on_road = len(self._posts)
            self._add_other_posts(errand)
        self._places, self._costs_in = self._posts.arrays()
        self._stakes = stakes_at(outlook, self._places, walker.square.extent_in)
        self._prizes = np.array([foe.prize for foe in foes])
        self._left_in = self._ways_left_in(road, on_road)
        self._pulls = self._pull() - _EFFORT * outlook.worth * self._costs_in / max(1, walker.allowance_in)
        coming = np.array([not foe.engaged and foe.dealt.melee >= foe.dealt.shots[0] for foe in foes])
        self._pulls += _LURE * (self._stakes.receipts * self._prizes * coming).max(axis=1)
        if errand:
            self._pulls += self._errand_pull(errand)

    def choose(self, in_hand: float, first_blows_tell: bool) -> MoveChoice:
        """`in_hand` is the worth of the best deed that the piece can do before it moves.

        `first_blows_tell` is false where everyone moves before anyone strikes, so that waiting gains little.
        """
        outlook, stakes = self._outlook, self._stakes
        rows = np.arange(len(self._posts))
        in_time = self._armed & (self._costs_in <= self._walker.attack_allowance_in + TOLERANCE_IN)
        drawn = stakes.shots * stakes.parries.sum(axis=1, keepdims=True) * outlook.worth
        values = (stakes.blows * self._prizes - drawn) * in_time[:, None]
        targets = values.argmax(axis=1)
        gains = np.maximum(values[rows, targets], 0)
        felled = stakes.blows[rows, targets] * (gains > 0)
        in_hand *= BLOW_IN_HAND
        first = (gains <= in_hand) & (in_hand > 0)
        self._targets = np.where(first, targets[0], targets)
        self._gains, felled = np.where(first, in_hand, gains), np.where(first, felled[0], felled)

        threats = self._marginal_threats()
        threats[rows, self._targets] *= (1 - felled) * np.where(self._gains > 0, _REPLY, 1)
        exposures = outlook.worth * (1 - (1 - threats).prod(axis=1)) / math.sqrt(outlook.kit.goes)
        caution = _RECKLESS if quiet_turns(outlook.board) >= _DESPERATE_TURNS else 1.0
        if not first_blows_tell or any(foe.engaged and foe.vigour for foe in outlook.foes):
            caution *= _JOINED
        number, march = self._best(self._gains + self._pulls - caution * exposures)
        if self._armed and self._is_stand_off(number):
            number, march = self._best(self._gains + self._pulls - _RECKLESS * exposures)
        return MoveChoice(march.order if march else None, bool(first[number]))

    def _add_other_posts(self, errand: Assist | None) -> None:
        """All round, at the limit of its reach from the most rewarding enemies, by a friend in need, and in cover."""
        outlook, walker, posts = self._outlook, self._walker, self._posts
        posts.add_rays(outlook.board.field.size)
        if self._armed and (reach_in := outlook.kit.reach_in) is not None:
            near = [foe for foe in outlook.foes if foe.gap_in <= walker.attack_allowance_in + reach_in]
            for foe in sorted(near, key=lambda foe: -foe.taken.melee * foe.prize)[:_MOST_TARGETS]:
                posts.add(walker.spots(foe.piece, reach_in, walker.attack_allowance_in))
        if (nearest := outlook.foes[0]).gap_in <= charge_range_in(nearest.kit):
            posts.add_retreats(nearest.piece.at)
        if errand:
            posts.add(walker.spots(errand.friend, errand.gap_in, walker.allowance_in))
        if any(foe.kit.range_in for foe in outlook.foes):
            posts.add(lie_of(outlook.board).cover_near(walker.square.at, walker.allowance_in))

    def _ways_left_in(self, road: Path, on_road: int) -> Floats:
        """From each post to the quarry. The first so many posts lie along `road`, the coming stretch of the way."""
        waypoints = self._walker.road.waypoints
        left_in = self._apart_in(waypoints[0]) + length_in(waypoints[0], waypoints[1:])
        if len(road) > 1:
            by_its_end = self._apart_in(road[-1]) + length_in(road[-1], waypoints[len(road) - 1 :])
            left_in[1:on_road] = np.minimum(left_in, by_its_end)[1:on_road]
        return left_in - (self._outlook.piece.side_in + self._walker.quarry.side_in) / 2

    def _pull(self) -> Floats:
        """The worth of being ready to strike the quarry on the next go, less for each move that is still to make."""
        outlook, walker, kit, left_in = self._outlook, self._walker, self._outlook.kit, self._left_in
        column, quarry = next((n, foe) for n, foe in enumerate(outlook.foes) if foe.piece is walker.quarry)
        if not any(foe.engaged for foe in outlook.foes) and quiet_turns(outlook.board) < _MOST_PATIENCE:
            left_in = np.maximum(left_in, left_in[0] - outlook.pace_in)
            if outlook.board.turn <= self._patience() and quarry.kit.reach_in is not None and not outlook.outshot:
                # Any nearer, and the enemy's next move leaves it in their reach with its friends still behind.
                meeting_in = charge_range_in(quarry.kit) + quarry.kit.turn_move_in + STEP_IN
                left_in = np.maximum(left_in, meeting_in) if self._left_in[0] > meeting_in else left_in
        move_in = max(kit.move_in, 1)
        at_hand = float((self._stakes.blows[0] * self._stakes.shots[0] * self._prizes).max())
        ready_in, wanted = move_in + (kit.reach_in or 0), quarry.taken.best * quarry.prize - at_hand
        if spell_in := spell_range_in(outlook.piece):
            ready_in, wanted = spell_in * (self._stakes.gaps_in[0, column] > spell_in) * 0.9, outlook.worth / kit.goes
            wanted *= bool(ready_in)
        drift = _DRIFT * outlook.worth / kit.goes * (not at_hand)
        pulls: Floats = -(_HASTE * max(wanted, 0) * np.maximum(left_in - ready_in, 0) + drift * left_in) / move_in
        return pulls

    def _errand_pull(self, errand: Assist) -> Floats:
        friend, move_in = errand.friend, max(self._outlook.kit.move_in, 1)
        apart = np.maximum(
            np.abs(self._places - friend.at) - friend.square.extent_in - self._walker.square.extent_in, 0
        )
        short_in = np.maximum(np.hypot(apart[:, 0], apart[:, 1]) - errand.gap_in, 0)
        in_time = (short_in <= TOLERANCE_IN) & (self._costs_in <= self._walker.attack_allowance_in + TOLERANCE_IN)
        pulls: Floats = errand.value * (in_time * self._armed + 1 / (1 + short_in / move_in))
        return pulls

    def _apart_in(self, point: Point) -> Floats:
        return np.hypot(self._places[:, 0] - point[0], self._places[:, 1] - point[1])

    def _marginal_threats(self) -> Floats:
        """An enemy strikes only once, so what it could do to a friend anyway is shared out among its choices."""
        foes, threats = self._outlook.foes, self._stakes.threats
        figures = [(foe.otherwise * foe.vigour, foe.choices, foe.engaged) for foe in foes]
        otherwise, choices, engaged = np.array(figures).T
        marginal = threats - np.minimum(threats, otherwise / self._outlook.worth) * choices / (choices + 1)
        heed = np.where(self._stakes.parries > 0, np.where(choices > 0, _BUSY, 1), np.where(engaged > 0, _PINNED, 1))
        heeded: Floats = marginal * heed
        return heeded

    def _patience(self) -> int:
        """The turns that two armies take to meet on this table."""
        kit, depth_in = self._outlook.kit, min(self._outlook.board.field.size)
        return min(_MOST_PATIENCE, math.ceil(depth_in / (2 * max(1, kit.turn_move_in))))

    def _is_stand_off(self, number: int) -> bool:
        """Whether it is waiting for an enemy that has had the time to come, or hanging back under a heavier fire."""
        outlook, board = self._outlook, self._outlook.board
        if self._gains[number] > 0:
            return False
        if outlook.piece.hp < outlook.piece.max_hp and not outlook.kit.range_in and outlook.outshot:
            # With no missile to answer, every turn of waiting is a volley for nothing.
            return True
        if board.turn <= self._patience() + 1:
            return False
        if self._costs_in[number] <= _STANDING_IN and quiet_turns(board) >= 2:
            return True
        return self._left_in[number] > self._left_in[0] - _STANDING_IN and outlook.outshot

    def _best(self, scores: Floats) -> tuple[int, March | None]:
        """Tries the posts from the best down, until none can beat what one comes to once its way is paid for.

        The best are often round an enemy's back, where the way is dear, so the nearest attacks are tried as well.
        """
        best = _Tried(float(scores[0]), 0, None)
        hopes, tried = scores - self._likely_tolls(), {0}
        attacks = np.flatnonzero(self._gains > 0)
        for numbers in (np.argsort(-hopes, kind="stable"), attacks[np.argsort(self._costs_in[attacks], kind="stable")]):
            plans = 0
            for number in numbers[hopes[numbers] > best.score].tolist():
                if plans < _MOST_PLANS and hopes[number] > best.score and number not in tried:
                    tried.add(number)
                    if (path := self._posts.path(number)) is not None:
                        plans += 1
                        best = max([best, *self._try(number, path, float(scores[number]))], key=attrgetter("score"))
        return best.number, best.march or self._turn_about()

    def _try(self, number: int, path: Path, score: float) -> Iterator[_Tried]:
        """The plain move, and where that draws an attack, the other ways of moving too."""
        gain = float(self._gains[number])
        for way in self._ways:
            march = self._walker.march(path, self._watched(number).piece.at, way)
            if march and self._arrives(march, number):
                toll = self._toll(march)
                yield _Tried(score - toll * (self._outlook.worth + gain) - gain * way.withdraw, number, march)
                if not toll:
                    return

    def _likely_tolls(self) -> Floats:
        """For breaking away: a free blow, or else the attack that a withdrawal gives up."""
        outlook = self._outlook
        blow = max(
            foe.dealt.single * foe.vigour * bool(near)
            for foe, near in zip(outlook.foes, self._stakes.parries[0], strict=True)
        )
        tolls = blow * (outlook.worth + self._gains) * (self._costs_in > STEP_IN + TOLERANCE_IN)
        return np.minimum(tolls, self._gains) if any(way.withdraw for way in self._ways) else tolls

    def _arrives(self, march: March, number: int) -> bool:
        """A game may halt a mover as it comes into reach, which is as good as arriving."""
        if self._gains[number] and march.plan.used_in > self._walker.attack_allowance_in + TOLERANCE_IN:
            return False
        return math.dist(march.end, self._posts.at(number)) < _NEAR_ENOUGH_IN or bool(
            march.plan.stopped_by and march.plan.used_in > _NEAR_ENOUGH_IN
        )

    def _toll(self, march: March) -> float:
        """The share of the piece that the attacks which the move draws can expect to take."""
        outlook, left = self._outlook, 1.0
        for provocation in march.plan.provocations:
            # One that lies in wait with a missile gets its shot whether the piece moves or not.
            striker = outlook.board.pieces[provocation.by]
            reach_in = outlook.rules.reach_in(outlook.board, striker) or 0
            if within(striker.square, outlook.piece.square.placed(provocation.pose), reach_in + _NEAR_ENOUGH_IN):
                left *= 1 - outlook.free_blow(striker.name, provocation.whole_routine)
        return 1 - left

    def _watched(self, number: int) -> Foe:
        """The foe that it means to strike hand to hand, or else the one that is most likely to come at it."""
        foes, stakes, target = self._outlook.foes, self._stakes, int(self._targets[number])
        if self._gains[number] > 0 and not stakes.shots[number, target] and stakes.blows[number, target]:
            return foes[target]
        gaps_in = stakes.gaps_in[number].tolist()
        return foes[min(range(len(foes)), key=lambda n: (foes[n].kit.reach_in is None, gaps_in[n]))]

    def _turn_about(self) -> March | None:
        watched = self._watched(0).piece.at
        if arc(self._outlook.piece.square, watched) == "front":
            return None
        return self._walker.march((), watched, self._ways[0])


def _chase(outlook: Situation) -> Walker:
    """Sets out after an enemy that is worth the walk, or failing that after any that it has a way to."""
    foes, move_in = outlook.foes, max(1, outlook.kit.turn_move_in)
    appeals = [foe.taken.best * foe.prize / (1 + foe.gap_in / move_in) for foe in foes]
    least = max(appeals) * _WORTH_CHASING
    best = [foe.piece for foe, appeal in zip(foes, appeals, strict=True) if appeal >= least]
    walker = Walker(outlook.rules, outlook.board, outlook.piece, best)
    if walker.cut_off and len(best) < len(foes):
        return Walker(outlook.rules, outlook.board, outlook.piece, [foe.piece for foe in foes])
    return walker
