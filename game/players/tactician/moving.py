"""Choosing where to stand."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from game.engine.orders import Move
from game.geometry.arcs import arc
from game.geometry.paths import TOWARD
from game.geometry.shapes import TOLERANCE_IN, Point, heading, within
from game.players import hazards
from game.players.long_routes import length_in
from game.players.move_builder import MoveBuilder, Path, PlannedMove
from game.players.tactician import abilities, candidates
from game.players.tactician.actions import Assist
from game.players.tactician.attacking import best_case
from game.players.tactician.candidates import Candidate
from game.players.tactician.caution import LEAST_CAUTION, caution_of
from game.players.tactician.evaluation import STEP_IN, STRIKE_FIRST_WEIGHT, Evaluation, Evaluator
from game.players.tactician.situation import Foe, Situation, box_gap_in, shot
from game.players.tactician.spellcasting import spell_range_in
from game.players.tactician.terrain_queries import terrain_queries_of
from game.rules.common import modes
from game.rules.common.damage import quiet_turns
from game.rules.common.routines import attacks_made

# Coming a move nearer to the fight is worth this share of the blow that it brings forward.
_APPROACH_WEIGHT = 0.4
# Of the enemies that are at least this nearly the most worth going after, it makes for the nearest.
_WORTH_CHASING = 0.5
_ADVANCE_WEIGHT = 0.007
_DISTANCE_COST = 0.002
# A shuffle that gains no blow is not worth making, except on the way round an obstacle.
_SHUFFLE_IN, _SHUFFLE_COST = 0.5, 0.004
_GUARD_WEIGHT = 0.4
# Being held in a web costs this share of the piece's worth.
_HELD_COST = 0.3
# A free attack is certain, where the blows that a move escapes or gains may never be struck.
_PROVOKING_WEIGHT = 1.4
# A figure that has declared an attack gives this share of its stake to make it, unless it is badly hurt.
_DECLARED_WEIGHT = 0.25
_CARELESS_PACE = 0.5
# With this share of its way clear, it does not look for a way round the piece that bars the rest.
_ENOUGH_OF_THE_WAY = 0.6

_NEAR_ENOUGH_IN = 0.01
_STANDING_IN = 1.5
_MOST_TARGETS = 3
_MOST_PLANS = 6
_MOST_SEARCHES = 2
_WAY_ROUND_MOVES = 3


class MoveChoice(NamedTuple):
    move: Move | None
    """None to stay just as it is."""
    strike_first: bool


class _Result(NamedTuple):
    candidate: Candidate
    evaluation: Evaluation
    move: PlannedMove | None


_Entry = tuple[float, int, float, Candidate, Evaluation | None, PlannedMove | None]
"""In the queue of places: minus the most that it can score, its number, its score so far, and what is known of it."""


class MoveSearch:
    """One piece's choice among its candidate places. `armed` is whether it may attack in this go.

    `value_now` is that of the best action that the piece can take before it moves.
    """

    def __init__(
        self, situation: Situation, ways: Sequence[Move], armed: bool, assist: Assist | None, value_now: float
    ) -> None:
        self._situation, self._ways, self._armed, self._assist = situation, ways, armed, assist
        self._value_now = value_now
        self._builder, self._target = _choose_target(situation)
        self._evaluator = Evaluator(situation, self._builder.allowance_in, armed, value_now)
        self._searches, self._is_queued = 0, False
        self._hazards = hazards.lingering(situation.board, situation.piece) if situation.board.zones else []
        waypoints = self._builder.route.waypoints
        self._heading_for = waypoints[0]
        self._beyond_in = length_in(waypoints[0], waypoints[1:]) - situation.own.extent_in - self._target.extent_in
        self._left_in = math.dist(situation.piece.at, waypoints[0]) + self._beyond_in
        self._joined = any(foe.opponent and foe.activity for foe in situation.foes)
        # The step that a character has left after its routine is for getting out of harm's way, and not for travel.
        has_a_step = situation.piece.kind == "character" and attacks_made(situation.piece) > 1
        self._idle_step_in = STEP_IN + TOLERANCE_IN if has_a_step else 0.0
        self._least_left_in = self._holding_back_in()
        self._weigh_approach()
        self._in_line, self._commit = False, 0.0
        self._candidates = [Candidate(situation.piece.at, 0.0, math.inf, ())]
        if self._builder.allowance_in > TOLERANCE_IN:
            self._candidates += self._places()

    def choose(self, first_blow_counts: bool) -> MoveChoice:
        """`first_blow_counts` is false where everyone moves before anyone strikes, so that waiting gains little."""
        caution = caution_of(self._situation, self._joined, first_blow_counts)
        piece = self._situation.piece
        if not first_blow_counts and 2 * piece.hp > piece.max_hp:
            self._commit = _DECLARED_WEIGHT * self._situation.stake
        best = self._best(caution)
        if self._armed and caution > LEAST_CAUTION and self._is_stand_off(best):
            best = self._best(LEAST_CAUTION)
        is_idle = self._is_queued and self._joined and not best.evaluation.gain
        move = (self._way_round() if is_idle else None) or best.move or self._turn_to_face(best)
        return MoveChoice(move.order if move else None, best.evaluation.strike_first)

    # The places

    def _places(self) -> Iterator[Candidate]:
        situation, builder, foes = self._situation, self._builder, self._evaluator.foes
        profile, piece = situation.profile, situation.piece
        wanted_in = self._left_in - self._least_left_in if self._least_left_in else math.inf
        if situation.style.careless:
            wanted_in = min(wanted_in, _CARELESS_PACE * builder.allowance_in)
        if wanted_in > TOLERANCE_IN and (
            self._advance_cost or self._approach_cost or (self._armed and profile.range_in)
        ):
            yield from candidates.route_stops(situation, builder, self._route(), wanted_in, foes)
        if assist := self._assist:
            yield from candidates.aid_spots(builder, assist.friend, assist.gap_in)
        for zone in (each for each in self._hazards if each.holds(piece.at)):
            at = hazards.way_out(zone, piece.at)
            yield Candidate(at, math.dist(piece.at, at))
        if not foes:
            return
        if self._armed and profile.reach_in is not None:
            most_in = builder.attack_allowance_in
            near = [
                (best_case(situation, foe, most_in), foe) for foe in foes if foe.gap_in <= most_in + profile.reach_in
            ]
            for ceiling, foe in sorted(near, key=lambda each: -each[0])[:_MOST_TARGETS]:
                if ceiling > self._value_now * STRIKE_FIRST_WEIGHT:
                    yield from candidates.attack_spots(situation, builder, foe, ceiling)
        if self._armed and piece.creature.abilities:
            yield from abilities.breath_places(situation, builder)
            yield from abilities.overruns(situation, builder)
        if not situation.style.caution:
            return
        if threats := [foe for foe in foes if foe.activity and foe.gap_in <= max(foe.profile.charge_in, foe.aura_in)]:
            yield from candidates.retreats(situation, builder, threats)
        if piece.kind == "character" or (threats and profile.range_in):
            yield from candidates.shelters(situation, builder, (threats or foes)[0])
        elif piece.kind == "unit" and not self._joined:
            yield from candidates.guard_posts(situation, builder, _GUARD_WEIGHT)
        if not self._evaluator.is_under_unanswered_fire and any(foe.profile.range_in for foe in foes):
            terrain = terrain_queries_of(situation.board)
            covers = [] if terrain.is_covered(piece.at) else terrain.cover_near(piece.at, builder.allowance_in)
            yield from (Candidate(at, math.dist(piece.at, at)) for at in covers if at != piece.at)

    def _route(self) -> Path:
        """The coming stretch of the way. Before the armies meet, a unit keeps its place in the line: straight ahead."""
        situation, builder, target = self._situation, self._builder, self._target
        if situation.piece.kind == "unit" and situation.allies and not self._joined:
            ahead_x, ahead_y = heading((TOWARD[situation.board.field.side(situation.piece.side).home] + 180) % 360)
            _, _, x, y, extent_in = situation.own
            depth_in = (target.x - x) * ahead_x + (target.y - y) * ahead_y
            aside_in = abs((target.x - x) * ahead_y - (target.y - y) * ahead_x)
            room_in = depth_in - extent_in - target.extent_in
            if room_in > max(aside_in, STEP_IN) and len(builder.route.waypoints) == 1:
                most_in = min(builder.allowance_in, room_in)
                end = (x + ahead_x * most_in, y + ahead_y * most_in)
                if builder.is_open_to(end):
                    self._in_line = True
                    return builder.along((end,), builder.allowance_in)
        return builder.along(builder.route.waypoints, builder.allowance_in)

    # What coming nearer is worth

    def _holding_back_in(self) -> float:
        """How far from the target it stays in this go, to keep pace with its friends or to let the enemy come."""
        situation, its, board = self._situation, self._target.profile, self._situation.board
        patience = situation.style.patience
        if self._joined or quiet_turns(board) >= max(patience, 2):
            return 0.0
        if self._evaluator.is_under_unanswered_fire and (situation.profile.flies or situation.piece.kind != "unit"):
            return 0.0
        least_in = self._left_in - situation.pace_in
        if board.turn <= self._waiting_turns() and its.reach_in is not None and not situation.outshot:
            # Any nearer, and the enemy's next move leaves it in their reach with its friends still behind.
            meeting_in = its.charge_in + its.turn_move_in + STEP_IN
            least_in = max(least_in, meeting_in) if self._left_in > meeting_in else least_in
        return max(least_in, 0.0)

    def _weigh_approach(self) -> None:
        """Sets what an inch of the way is worth: more while the target is beyond a blow in the next go."""
        situation, profile, target = self._situation, self._situation.profile, self._target
        move_in = max(profile.move_in, 1)
        shots = (shot(profile, foe.taken.shots, foe.gap_in) * foe.value for foe in situation.foes)
        at_hand = max(shots) if profile.range_in else 0.0
        if at_hand and terrain_queries_of(situation.board).hides and self._armed and not self._value_now:
            at_hand = 0.0 if self._evaluator.at(*situation.piece.at, 0, True).gain <= 0 else at_hand
        self._ready_in = move_in + max(profile.reach_in or 0, profile.blast_in)
        wanted = max(target.taken.best, target.taken.blast) * target.value - at_hand
        if situation.piece.spells and (spell_in := spell_range_in(situation.piece)):
            self._ready_in, wanted = (
                (0, 0) if target.gap_in <= spell_in else (spell_in * 0.9, situation.worth / profile.goes)
            )
        elif self._armed and target.gap_in <= self._ready_in and wanted > at_hand:
            # It is near enough to strike now, so it moves up only if something is in the way. Then every inch helps.
            self._ready_in = self._ready_in / 2 if self._joined else self._ready_in
        self._approach_cost = _APPROACH_WEIGHT * max(wanted, 0) / move_in
        can_hurt = (
            target.taken.best or target.taken.blast or situation.piece.spells or not profile.sample.creature.routines
        )
        self._advance_cost = (
            0.0
            if at_hand > max(wanted, 0) or not can_hurt
            else _ADVANCE_WEIGHT * situation.worth / profile.goes / move_in
        )
        self._distance_cost = _DISTANCE_COST * situation.worth / max(1, self._builder.allowance_in)

    def _way_left_in(self, candidate: Candidate) -> float:
        if candidate.cost_in <= self._idle_step_in:
            return self._left_in
        if candidate.path and not candidate.gain:
            return self._left_in - candidate.cost_in
        return math.dist(candidate.at, self._heading_for) + self._beyond_in

    def _bonus(self, candidate: Candidate) -> float:
        """All that a place is worth beside the blows struck and taken there."""
        left_in = max(self._way_left_in(candidate), self._least_left_in)
        bonus = candidate.bonus - self._distance_cost * candidate.cost_in - self._advance_cost * left_in
        is_shuffle = candidate.cost_in < _SHUFFLE_IN and len(self._builder.route.waypoints) == 1
        if candidate.cost_in and (is_shuffle or candidate.cost_in <= self._idle_step_in):
            bonus -= _SHUFFLE_COST * self._situation.worth
        if self._hazards and any(zone.holds(candidate.at) for zone in self._hazards):
            bonus -= _HELD_COST * self._situation.worth
        if left_in > self._ready_in:
            bonus -= self._approach_cost * (left_in - self._ready_in)
        if assist := self._assist:
            friend, (x, y) = assist.friend, candidate.at
            extents_in = friend.square.extent_in + self._situation.own.extent_in
            short_in = max(0.0, box_gap_in(friend.pose.x - x, friend.pose.y - y, extents_in) - assist.gap_in)
            helps = self._armed and short_in <= TOLERANCE_IN and self._is_in_time(candidate.cost_in)
            bonus += assist.value * ((1 if helps else 0) + 1 / (1 + short_in / max(self._situation.profile.move_in, 1)))
        return bonus

    def _is_in_time(self, cost_in: float) -> bool:
        return cost_in <= self._builder.attack_allowance_in + TOLERANCE_IN

    def _waiting_turns(self) -> int:
        """The turns that two armies take to meet on this table."""
        situation = self._situation
        meeting = math.ceil(min(situation.board.field.size) / (2 * max(1, situation.profile.turn_move_in)))
        patience = situation.style.patience
        return min(patience, meeting + max(0, patience - 4))

    def _is_stand_off(self, best: _Result) -> bool:
        """Whether it is waiting for an enemy that has had the time to come, or hanging back under a heavier fire."""
        situation, board = self._situation, self._situation.board
        if best.evaluation.gain > 0 or (not best.evaluation.exposure and not self._evaluator.foes):
            return False
        if situation.piece.hp < situation.piece.max_hp and self._evaluator.is_under_unanswered_fire:
            # With no missile to answer, every turn of waiting is a volley for nothing, unless the enemy is coming.
            is_coming = any(foe.activity and foe.dealt.melee > 2 * foe.dealt.shots[0] for foe in self._evaluator.foes)
            if not is_coming or situation.profile.flies or situation.piece.kind != "unit":
                return True
        if board.turn <= self._waiting_turns() + 1:
            return False
        if best.candidate.cost_in <= _STANDING_IN and quiet_turns(board) >= 2:
            return True
        return self._way_left_in(best.candidate) > self._left_in - _STANDING_IN and situation.outshot

    # The search

    def _best(self, caution: float) -> _Result:
        """Best first. A place waits at the most that it could score, is evaluated, and last has its move planned."""
        situation, evaluator = self._situation, self._evaluator
        anywhere = self._value_now * STRIKE_FIRST_WEIGHT
        if self._armed and situation.profile.range_in:
            reach_in = self._builder.attack_allowance_in
            shots = (
                shot(situation.profile, foe.taken.shots, foe.gap_in - reach_in) * foe.value for foe in evaluator.foes
            )
            anywhere = max([anywhere, *shots])
        waiting: list[_Entry] = []
        for number, each in enumerate(self._candidates):
            bonus = self._bonus(each)
            waiting.append((-bonus - max(anywhere, each.ceiling) - self._commit, number, bonus, each, None, None))
        heapq.heapify(waiting)
        plans = 0
        while True:
            _, number, bonus, candidate, found, move = heapq.heappop(waiting)
            if found is None:
                if number and not candidate.path and not candidates.has_room(situation, *candidate.at):
                    continue
                found = evaluator.at(
                    *candidate.at, candidate.cost_in, self._is_in_time(candidate.cost_in), candidate.gain
                )
                bonus += self._score(found, caution)
                likely_loss = self._free_blow(candidate) * (situation.worth + found.gain)
                if len(self._ways) > 1:
                    likely_loss = min(likely_loss, found.gain)
                heapq.heappush(waiting, (likely_loss - bonus, number, bonus, candidate, found, None))
            elif move or not number:
                return _Result(candidate, found, move)
            elif plans < _MOST_PLANS and (path := self._path(candidate, waiting)):
                plans += 1
                if planned := min(self._moves(candidate, found, path), key=lambda each: each[0], default=None):
                    loss, move = planned
                    if math.dist(move.end, candidate.at) > _NEAR_ENOUGH_IN:
                        # A game may halt a mover as it comes into reach, or short of a friend.
                        candidate = Candidate(
                            move.end,
                            length_in(situation.piece.at, [pose.at for pose in move.plan.path]),
                            0,
                            candidate.path,
                        )
                        found = evaluator.at(*move.end, move.plan.used_in, self._is_in_time(move.plan.used_in))
                        bonus = self._bonus(candidate) + self._score(found, caution)
                    heapq.heappush(waiting, (loss - bonus, number, bonus, candidate, found, move))

    def _score(self, found: Evaluation, caution: float) -> float:
        return found.gain + found.lure - caution * found.exposure + (self._commit if found.gain else 0)

    def _way_round(self) -> PlannedMove | None:
        """For a piece that is held up behind its friends: toward the nearest free place in reach of an enemy."""
        situation, builder, start = self._situation, self._builder, self._situation.piece.at
        reach_in, limit_in = (
            situation.profile.reach_in,
            _WAY_ROUND_MOVES * (situation.profile.turn_move_in + situation.piece.counter_in),
        )
        if reach_in is None or not self._armed or spell_range_in(situation.piece):
            return None
        spots = [
            (spot, foe)
            for foe in situation.foes[:_MOST_TARGETS]
            if foe.taken.melee > foe.taken.shots[0]
            for spot in builder.spots(foe.piece, reach_in, limit_in)
            if candidates.has_room(situation, *spot)
        ]
        spots.sort(key=lambda each: math.dist(start, each[0]))
        is_walled = terrain_queries_of(situation.board).is_walled
        free = (each for each in spots if builder.has_room(each[0]) and not is_walled(each[0], each[1].piece.at))
        for spot, foe in islice(free, _MOST_SEARCHES):
            if path := builder.path_round(spot, limit_in):
                move = builder.move(builder.along(path, builder.allowance_in), foe.piece.at, self._ways[0])
                if move and not move.plan.provocations and move.plan.used_in > _NEAR_ENOUGH_IN:
                    return move
        return None

    def _free_blow(self, candidate: Candidate) -> float:
        """The share of the piece that an enemy can expect to take as it breaks away to the place."""
        most, (x, y), extent_in = 0.0, candidate.at, self._situation.own.extent_in
        for foe in self._evaluator.foes if candidate.cost_in > STEP_IN + TOLERANCE_IN else ():
            reach_in = (foe.profile.reach_in or -1) + TOLERANCE_IN
            if foe.gap_in <= reach_in < box_gap_in(foe.x - x, foe.y - y, foe.extent_in + extent_in):
                most = max(most, foe.dealt.single * foe.activity)
        return most

    def _path(self, candidate: Candidate, waiting: list[_Entry]) -> Path | None:
        """A clear way to the place. If a piece bars the route, the nearest that it can come joins the queue."""
        builder, path = self._builder, candidate.path or (candidate.at,)
        if candidate.gain and candidate.path:
            return path
        clear = builder.clear_part(path)
        if clear == path:
            found: Path | None = path
        elif candidate.path:
            self._is_queued |= length_in(builder.square.at, clear) < _ENOUGH_OF_THE_WAY * candidate.cost_in
            if self._searches < _MOST_SEARCHES:
                self._searches += _MOST_SEARCHES
                waits = self._in_line and self._situation.board.turn <= self._waiting_turns()
                enough = length_in(builder.square.at, clear) >= _ENOUGH_OF_THE_WAY * candidate.cost_in
                part = clear if waits or enough else builder.following(path, builder.allowance_in)
                if part and (cost_in := length_in(builder.square.at, part)) > _NEAR_ENOUGH_IN:
                    nearer = Candidate(part[-1], candidate.cost_in - math.dist(part[-1], candidate.at), 0.0, part)
                    bonus = self._bonus(nearer._replace(cost_in=min(nearer.cost_in, cost_in)))
                    heapq.heappush(waiting, (-math.inf, len(self._candidates), bonus, nearer, None, None))
            return None
        elif self._searches < 2 * _MOST_SEARCHES and builder.has_room(candidate.at):
            self._searches += 1
            found = builder.path_to(candidate.at, builder.allowance_in)
        else:
            return None
        return (
            found
            if found and (candidate.path or builder.along(found, builder.allowance_in + TOLERANCE_IN) == found)
            else None
        )

    def _moves(self, candidate: Candidate, found: Evaluation, path: Path) -> Iterator[tuple[float, PlannedMove]]:
        """The plain move, and where that draws an attack the other ways of moving too, each with what it loses."""
        situation, watched = self._situation, self._watched(candidate, found)
        strikes_after = found.gain > 0 and not found.strike_first
        ways = list(self._ways)
        if self._builder.mode in modes.OVER_OR_UNDER and situation.piece.creature.speed_ft:
            ways.insert(1, replace(ways[0], mode="walk"))
        for way in ways:
            move = self._builder.move(path, watched, way)
            if not move or (strikes_after and not self._is_in_time(move.plan.used_in)):
                continue
            plan = move.plan
            # One that passes through its friends, or over them, is held up by finding no room to stop.
            if candidate.path and plan.stopped_by and plan.used_in < _ENOUGH_OF_THE_WAY * candidate.cost_in:
                self._is_queued = True
            if math.dist(move.end, candidate.at) < _NEAR_ENOUGH_IN or (
                plan.stopped_by and plan.used_in > _NEAR_ENOUGH_IN
            ):
                lost = _PROVOKING_WEIGHT * self._provoked_share(move) + plan.zone_damage / max(1, situation.piece.hp)
                loss = lost * (situation.worth + found.gain) + plan.zone_hold * (
                    _HELD_COST * situation.worth + found.gain
                )
                yield loss + (found.gain if way.withdraw else 0.0), move
                if not plan.provocations:
                    return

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

    def _watched(self, candidate: Candidate, found: Evaluation) -> Point:
        """What it turns its front to: its target, or else the foe that is most likely to come at it."""
        if candidate.watch and not found.opponent:
            return candidate.watch
        (x, y), foes = candidate.at, self._situation.foes
        foe = found.opponent or min(
            foes, key=lambda foe: (foe.profile.reach_in is None, box_gap_in(foe.x - x, foe.y - y, foe.extent_in))
        )
        return foe.x, foe.y

    def _turn_to_face(self, best: _Result) -> PlannedMove | None:
        piece = self._situation.piece
        if (
            piece.kind != "unit"
            or arc(piece.square, watched := self._watched(best.candidate, best.evaluation)) == "front"
        ):
            return None
        return self._builder.move((), watched, self._ways[0])


def _choose_target(situation: Situation) -> tuple[MoveBuilder, Foe]:
    """An enemy that is worth the walk, or failing that any that the piece can get to, with a builder aimed at it."""
    foes, move_in = situation.foes, max(1, situation.profile.turn_move_in)
    appeals = [max(foe.taken.best, foe.taken.blast) * foe.value / (1 + foe.gap_in / move_in) for foe in foes]
    least = max(appeals) * _WORTH_CHASING
    best = [foe.piece for foe, appeal in zip(foes, appeals, strict=True) if appeal >= least]
    builder = MoveBuilder(situation.rules, situation.board, situation.piece, best)
    if builder.cut_off and len(best) < len(foes):
        builder = MoveBuilder(situation.rules, situation.board, situation.piece, [foe.piece for foe in foes])
    return builder, next(foe for foe in foes if foe.piece is builder.target)
