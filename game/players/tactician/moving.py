"""Choosing where to stand."""

import math
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from game.engine.orders import Move
from game.geometry.arcs import arc
from game.geometry.rays import Floats
from game.geometry.shapes import TOLERANCE_IN, Point, within
from game.players.long_routes import length_in
from game.players.move_builder import MoveBuilder, Path, PlannedMove
from game.players.tactician.actions import Assist
from game.players.tactician.candidates import STEP_IN, Candidates
from game.players.tactician.evaluation import evaluate
from game.players.tactician.situation import Foe, Situation, charge_range_in
from game.players.tactician.spellcasting import spell_range_in
from game.players.tactician.terrain_queries import terrain_queries_of
from game.rules.common.damage import quiet_turns

# Once friends are fighting, a piece that hangs back only lets the enemy beat them one at a time.
_CAUTION_IN_MELEE = 0.6
_LEAST_CAUTION = 0.002
# An enemy that is fighting a friend is less likely to turn on the piece, and still less to come after it.
_BUSY_WEIGHT = 0.6
_PINNED_WEIGHT = 0.1
# The target's reply would come in any fight with it, whoever struck first.
_REPLY_WEIGHT = 0.3
# Coming a move nearer to the fight is worth this share of the blow that it brings forward.
_APPROACH_WEIGHT = 0.2
# The chance that an enemy which can charge into the piece's longer reach does so.
_CHARGE_CHANCE = 0.5
# Of the enemies that are at least this nearly the most worth going after, it makes for the nearest.
_WORTH_CHASING = 0.5
_ADVANCE_WEIGHT = 0.007
_DISTANCE_COST = 0.002
# A blow that is struck before moving shows its result in time for the move.
STRIKE_FIRST_WEIGHT = 1.08

_NEAR_ENOUGH_IN = 0.01
_STANDING_IN = 1.5
_MOST_WAITING_TURNS = 4
_RECKLESS_AFTER_TURNS = 6
_MOST_TARGETS = 4
_MOST_PLANS = 3


class MoveChoice(NamedTuple):
    move: Move | None
    """None to stay just as it is."""
    strike_first: bool


class _Tried(NamedTuple):
    score: float
    number: int
    move: PlannedMove | None


class MoveSearch:
    """One piece's choice among its candidate places. `armed` is whether it may attack in this go."""

    def __init__(self, situation: Situation, ways: Sequence[Move], armed: bool, assist: Assist | None) -> None:
        self._situation, self._ways, self._armed = situation, ways, armed
        foes = situation.foes
        self._builder = builder = _choose_target(situation)
        self._candidates = Candidates(builder)
        route = builder.along(builder.route.waypoints, builder.allowance_in)
        on_route = 1
        if builder.allowance_in > TOLERANCE_IN:
            self._candidates.add_stops(builder.following(route, builder.allowance_in))
            on_route = len(self._candidates)
            self._add_other_candidates(assist)
        self._places, self._costs_in = self._candidates.arrays()
        self._evaluation = evaluate(situation, self._places, builder.square.extent_in)
        self._foe_values = np.array([foe.value for foe in foes])
        self._left_in = self._ways_left_in(route, on_route)
        distance_costs = _DISTANCE_COST * situation.worth * self._costs_in / max(1, builder.allowance_in)
        self._bonuses = self._approach_bonus() - distance_costs
        coming = np.array([not foe.engaged and foe.dealt.melee >= foe.dealt.shots[0] for foe in foes])
        self._bonuses += _CHARGE_CHANCE * (self._evaluation.first_strikes * self._foe_values * coming).max(axis=1)
        if assist:
            self._bonuses += self._assist_bonus(assist)

    def choose(self, value_now: float, first_blow_counts: bool) -> MoveChoice:
        """The best move. `value_now` is that of the best action that the piece can take before it moves.

        `first_blow_counts` is false where everyone moves before anyone strikes, so that waiting gains little.
        """
        situation, evaluation = self._situation, self._evaluation
        rows = np.arange(len(self._candidates))
        in_time = self._armed & (self._costs_in <= self._builder.attack_allowance_in + TOLERANCE_IN)
        drawn = evaluation.shots * evaluation.in_reach.sum(axis=1, keepdims=True) * situation.worth
        values = (evaluation.blows * self._foe_values - drawn) * in_time[:, None]
        targets = values.argmax(axis=1)
        gains = np.maximum(values[rows, targets], 0)
        felled = evaluation.blows[rows, targets] * (gains > 0)
        value_now *= STRIKE_FIRST_WEIGHT
        first = (gains <= value_now) & (value_now > 0)
        self._targets = np.where(first, targets[0], targets)
        self._gains, felled = np.where(first, value_now, gains), np.where(first, felled[0], felled)

        threats = self._marginal_threats()
        threats[rows, self._targets] *= (1 - felled) * np.where(self._gains > 0, _REPLY_WEIGHT, 1)
        exposures = situation.worth * (1 - (1 - threats).prod(axis=1)) / math.sqrt(situation.profile.goes)
        caution = _LEAST_CAUTION if quiet_turns(situation.board) >= _RECKLESS_AFTER_TURNS else 1.0
        if not first_blow_counts or any(foe.engaged and foe.activity for foe in situation.foes):
            caution *= _CAUTION_IN_MELEE
        number, move = self._best(self._gains + self._bonuses - caution * exposures)
        if self._armed and self._is_stand_off(number):
            number, move = self._best(self._gains + self._bonuses - _LEAST_CAUTION * exposures)
        return MoveChoice(move.order if move else None, bool(first[number]))

    def _add_other_candidates(self, assist: Assist | None) -> None:
        """Adds places all round, in reach of the most rewarding enemies, by a friend in need, and in cover."""
        situation, builder, candidates = self._situation, self._builder, self._candidates
        candidates.add_rays(situation.board.field.size)
        if self._armed and (reach_in := situation.profile.reach_in) is not None:
            near = [foe for foe in situation.foes if foe.gap_in <= builder.attack_allowance_in + reach_in]
            for foe in sorted(near, key=lambda foe: -foe.taken.melee * foe.value)[:_MOST_TARGETS]:
                candidates.add(builder.spots(foe.piece, reach_in, builder.attack_allowance_in))
        if (nearest := situation.foes[0]).gap_in <= charge_range_in(nearest.profile):
            candidates.add_retreats(nearest.piece.at)
        if assist:
            candidates.add(builder.spots(assist.friend, assist.gap_in, builder.allowance_in))
        if any(foe.profile.range_in for foe in situation.foes):
            candidates.add(terrain_queries_of(situation.board).cover_near(builder.square.at, builder.allowance_in))

    def _ways_left_in(self, route: Path, on_route: int) -> Floats:
        """From each candidate to the target. The first `on_route` lie along `route`, the coming stretch of the way."""
        waypoints = self._builder.route.waypoints
        left_in = self._apart_in(waypoints[0]) + length_in(waypoints[0], waypoints[1:])
        if len(route) > 1:
            by_its_end = self._apart_in(route[-1]) + length_in(route[-1], waypoints[len(route) - 1 :])
            left_in[1:on_route] = np.minimum(left_in, by_its_end)[1:on_route]
        return left_in - (self._situation.piece.counter_in + self._builder.target.counter_in) / 2

    def _approach_bonus(self) -> Floats:
        """The value of being ready to strike the target on the next go, less for each move that is still to make."""
        situation, builder, profile, left_in = self._situation, self._builder, self._situation.profile, self._left_in
        column, target = next((n, foe) for n, foe in enumerate(situation.foes) if foe.piece is builder.target)
        if not any(foe.engaged for foe in situation.foes) and quiet_turns(situation.board) < _MOST_WAITING_TURNS:
            left_in = np.maximum(left_in, left_in[0] - situation.pace_in)
            early = situation.board.turn <= self._waiting_turns()
            if early and target.profile.reach_in is not None and not situation.outshot:
                # Any nearer, and the enemy's next move leaves it in their reach with its friends still behind.
                meeting_in = charge_range_in(target.profile) + target.profile.turn_move_in + STEP_IN
                left_in = np.maximum(left_in, meeting_in) if self._left_in[0] > meeting_in else left_in
        move_in = max(profile.move_in, 1)
        at_hand = float((self._evaluation.blows[0] * self._evaluation.shots[0] * self._foe_values).max())
        ready_in, wanted = move_in + (profile.reach_in or 0), target.taken.best * target.value - at_hand
        if spell_in := spell_range_in(situation.piece):
            in_range = self._evaluation.gaps_in[0, column] <= spell_in
            ready_in, wanted = (0, 0) if in_range else (spell_in * 0.9, situation.worth / profile.goes)
        advance = 0 if at_hand else _ADVANCE_WEIGHT * situation.worth / profile.goes
        costs: Floats = _APPROACH_WEIGHT * max(wanted, 0) * np.maximum(left_in - ready_in, 0) + advance * left_in
        return -costs / move_in

    def _assist_bonus(self, assist: Assist) -> Floats:
        friend, move_in = assist.friend, max(self._situation.profile.move_in, 1)
        apart = np.maximum(abs(self._places - friend.at) - friend.square.extent_in - self._builder.square.extent_in, 0)
        short_in = np.maximum(np.hypot(apart[:, 0], apart[:, 1]) - assist.gap_in, 0)
        in_time = (short_in <= TOLERANCE_IN) & (self._costs_in <= self._builder.attack_allowance_in + TOLERANCE_IN)
        bonuses: Floats = assist.value * (in_time * self._armed + 1 / (1 + short_in / move_in))
        return bonuses

    def _apart_in(self, point: Point) -> Floats:
        return np.hypot(self._places[:, 0] - point[0], self._places[:, 1] - point[1])

    def _marginal_threats(self) -> Floats:
        """The threats, less a share of what each enemy could do to a friend instead, since it strikes only once."""
        foes, threats = self._situation.foes, self._evaluation.threats
        figures = [(foe.other_blow * foe.activity, foe.choices, foe.engaged) for foe in foes]
        other_blow, choices, engaged = np.array(figures).T
        marginal = threats - np.minimum(threats, other_blow / self._situation.worth) * choices / (choices + 1)
        busy, pinned = np.where(choices > 0, _BUSY_WEIGHT, 1), np.where(engaged > 0, _PINNED_WEIGHT, 1)
        weighted: Floats = marginal * np.where(self._evaluation.in_reach > 0, busy, pinned)
        return weighted

    def _waiting_turns(self) -> int:
        """The turns that two armies take to meet on this table."""
        profile, depth_in = self._situation.profile, min(self._situation.board.field.size)
        return min(_MOST_WAITING_TURNS, math.ceil(depth_in / (2 * max(1, profile.turn_move_in))))

    def _is_stand_off(self, number: int) -> bool:
        """Whether it is waiting for an enemy that has had the time to come, or hanging back under a heavier fire."""
        situation, board = self._situation, self._situation.board
        if self._gains[number] > 0:
            return False
        if situation.piece.hp < situation.piece.max_hp and not situation.profile.range_in and situation.outshot:
            # With no missile to answer, every turn of waiting is a volley for nothing.
            return True
        if board.turn <= self._waiting_turns() + 1:
            return False
        if self._costs_in[number] <= _STANDING_IN and quiet_turns(board) >= 2:
            return True
        return self._left_in[number] > self._left_in[0] - _STANDING_IN and situation.outshot

    def _best(self, scores: Floats) -> tuple[int, PlannedMove | None]:
        """Tries the candidates from the best down, until none can beat the best score net of its path's cost.

        The best are often behind an enemy, where the path is dear, so the nearest attacks are tried as well.
        """
        best = _Tried(float(scores[0]), 0, None)
        ceilings, tried = scores - self._likely_losses(), {0}
        attacks = np.flatnonzero(self._gains > 0)
        nearest_attacks = attacks[np.argsort(self._costs_in[attacks], kind="stable")]
        for numbers in (np.argsort(-ceilings, kind="stable"), nearest_attacks):
            plans = 0
            for number in numbers[ceilings[numbers] > best.score].tolist():
                if plans < _MOST_PLANS and ceilings[number] > best.score and number not in tried:
                    tried.add(number)
                    if (path := self._candidates.path(number)) is not None:
                        plans += 1
                        best = max([best, *self._try(number, path, float(scores[number]))], key=attrgetter("score"))
        return best.number, best.move or self._turn_to_face()

    def _try(self, number: int, path: Path, score: float) -> Iterator[_Tried]:
        """The plain move, and where that draws an attack, the other ways of moving too."""
        gain = float(self._gains[number])
        for way in self._ways:
            move = self._builder.move(path, self._watched(number).piece.at, way)
            if move and self._arrives(move, number):
                provoked = self._provoked_share(move)
                given_up = gain if way.withdraw else 0.0
                yield _Tried(score - provoked * (self._situation.worth + gain) - given_up, number, move)
                if not provoked:
                    return

    def _likely_losses(self) -> Floats:
        """The cost of breaking away: an attack of opportunity, or else the attack that a withdrawal gives up."""
        situation = self._situation
        near = (foe for foe, blow in zip(situation.foes, self._evaluation.in_reach[0], strict=True) if blow)
        blow = max((foe.dealt.single * foe.activity for foe in near), default=0.0)
        losses = blow * (situation.worth + self._gains) * (self._costs_in > STEP_IN + TOLERANCE_IN)
        return np.minimum(losses, self._gains) if any(way.withdraw for way in self._ways) else losses

    def _arrives(self, move: PlannedMove, number: int) -> bool:
        """Whether the move gets to the candidate. Being halted on coming into reach counts as arriving."""
        if self._gains[number] and move.plan.used_in > self._builder.attack_allowance_in + TOLERANCE_IN:
            return False
        return math.dist(move.end, self._candidates.at(number)) < _NEAR_ENOUGH_IN or bool(
            move.plan.stopped_by and move.plan.used_in > _NEAR_ENOUGH_IN
        )

    def _provoked_share(self, move: PlannedMove) -> float:
        """The share of the piece that the attacks which the move draws can expect to take."""
        situation, left = self._situation, 1.0
        for provocation in move.plan.provocations:
            # One that lies in wait with a missile gets its shot whether the piece moves or not.
            striker = situation.board.pieces[provocation.by]
            reach_in = situation.rules.reach_in(situation.board, striker) or 0
            if within(striker.square, situation.piece.square.placed(provocation.pose), reach_in + _NEAR_ENOUGH_IN):
                left *= 1 - situation.free_blow(striker.name, provocation.whole_routine)
        return 1 - left

    def _watched(self, number: int) -> Foe:
        """The foe that it means to strike hand to hand, or else the one that is most likely to come at it."""
        foes, evaluation, target = self._situation.foes, self._evaluation, int(self._targets[number])
        if self._gains[number] > 0 and not evaluation.shots[number, target] and evaluation.blows[number, target]:
            return foes[target]
        gaps_in = evaluation.gaps_in[number].tolist()
        return foes[min(range(len(foes)), key=lambda n: (foes[n].profile.reach_in is None, gaps_in[n]))]

    def _turn_to_face(self) -> PlannedMove | None:
        watched = self._watched(0).piece.at
        if arc(self._situation.piece.square, watched) == "front":
            return None
        return self._builder.move((), watched, self._ways[0])


def _choose_target(situation: Situation) -> MoveBuilder:
    """A builder aimed at an enemy that is worth the walk, or failing that at any that the piece can get to."""
    foes, move_in = situation.foes, max(1, situation.profile.turn_move_in)
    appeals = [foe.taken.best * foe.value / (1 + foe.gap_in / move_in) for foe in foes]
    least = max(appeals) * _WORTH_CHASING
    best = [foe.piece for foe, appeal in zip(foes, appeals, strict=True) if appeal >= least]
    builder = MoveBuilder(situation.rules, situation.board, situation.piece, best)
    if builder.cut_off and len(best) < len(foes):
        return MoveBuilder(situation.rules, situation.board, situation.piece, [foe.piece for foe in foes])
    return builder
