"""Choosing where to stand."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.engine.orders import Move
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN, Point, within
from game.players import hazards
from game.players.long_routes import length_in
from game.players.move_builder import Path, PlannedMove
from game.players.tactician import abilities, candidates
from game.players.tactician.actions import Assist
from game.players.tactician.approach import NEAR_ENOUGH_IN, Approach, choose_target
from game.players.tactician.attacking import best_case
from game.players.tactician.candidates import Candidate
from game.players.tactician.caution import LEAST_CAUTION, caution_of
from game.players.tactician.evaluation import STEP_IN, Evaluation, Evaluator
from game.players.tactician.situation import Situation, box_gap_in, shot
from game.players.tactician.terrain_queries import terrain_queries_of
from game.rules.common import modes

_GUARD_WEIGHT = 0.4
# Being held in a web costs this share of the piece's worth.
_HELD_COST = 0.3
# A free attack is certain, where the blows that a move escapes or gains may never be struck.
_PROVOKING_WEIGHT = 1.4
# A figure that has declared an attack gives this share of its stake to make it, unless it is badly hurt.
_DECLARED_WEIGHT = 0.25
# With this share of its way clear, it does not look for a way round the piece that bars the rest.
_ENOUGH_OF_THE_WAY = 0.6

_MOST_TARGETS = 3
_MOST_PLANS = 6
_MOST_SEARCHES = 2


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
        self._builder, target = choose_target(situation)
        self._evaluator = Evaluator(situation, self._builder.allowance_in, armed, value_now)
        self._approach = Approach(situation, self._evaluator, self._builder, target)
        self._hazards = hazards.lingering(situation.board, situation.piece) if situation.board.zones else []
        self._searches, self._is_queued, self._any_blow = 0, False, 0.0
        self._candidates = [Candidate(situation.piece.at, 0.0, math.inf, ())]
        if self._builder.allowance_in > TOLERANCE_IN:
            self._candidates += self._places()

    def choose(self, first_blow_counts: bool) -> MoveChoice:
        """`first_blow_counts` is false where everyone moves before anyone strikes, so that waiting gains little."""
        situation, approach = self._situation, self._approach
        caution = caution_of(situation, first_blow_counts)
        if not first_blow_counts and 2 * situation.piece.hp > situation.piece.max_hp:
            self._any_blow = _DECLARED_WEIGHT * situation.stake
        best = self._best(caution)
        if self._armed and caution > LEAST_CAUTION and approach.is_stand_off(best.candidate, best.evaluation):
            best = self._best(LEAST_CAUTION)
        is_idle = self._is_queued and situation.joined and not best.evaluation.gain
        move = (approach.way_round(self._ways[0]) if is_idle else None) or best.move or self._turn_to_face(best)
        return MoveChoice(move.order if move else None, best.evaluation.strike_first)

    # The places

    def _places(self) -> Iterator[Candidate]:
        situation, builder, foes = self._situation, self._builder, self._evaluator.foes
        profile, piece = situation.profile, situation.piece
        if (wanted_in := self._approach.wanted_in) > TOLERANCE_IN:
            yield from candidates.route_stops(situation, builder, self._approach.route(), wanted_in, foes)
        if assist := self._assist:
            yield from candidates.aid_spots(builder, assist.friend, assist.gap_in)
        for zone in self._hazards:
            if zone.holds(piece.at):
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
                if ceiling > self._evaluator.value_now:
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
        elif piece.kind == "unit" and not situation.joined:
            yield from candidates.guard_posts(situation, builder, _GUARD_WEIGHT)
        if not self._evaluator.is_under_unanswered_fire and any(foe.profile.range_in for foe in foes):
            terrain = terrain_queries_of(situation.board)
            covers = [] if terrain.is_covered(piece.at) else terrain.cover_near(piece.at, builder.allowance_in)
            yield from (Candidate(at, math.dist(piece.at, at)) for at in covers if at != piece.at)

    def _bonus(self, candidate: Candidate) -> float:
        """All that a place is worth beside the blows struck and taken there."""
        bonus = self._approach.bonus(candidate)
        if self._hazards and any(zone.holds(candidate.at) for zone in self._hazards):
            bonus -= _HELD_COST * self._situation.worth
        if assist := self._assist:
            friend, (x, y) = assist.friend, candidate.at
            extents_in = friend.square.extent_in + self._situation.own.extent_in
            short_in = max(0.0, box_gap_in(friend.pose.x - x, friend.pose.y - y, extents_in) - assist.gap_in)
            helps = self._armed and short_in <= TOLERANCE_IN and self._is_in_time(candidate.cost_in)
            bonus += assist.value * ((1 if helps else 0) + 1 / (1 + short_in / max(self._situation.profile.move_in, 1)))
        return bonus

    def _is_in_time(self, cost_in: float) -> bool:
        return cost_in <= self._builder.attack_allowance_in + TOLERANCE_IN

    # The search

    def _best(self, caution: float) -> _Result:
        """Best first. A place waits at the most that it could score, is evaluated, and last has its move planned."""
        situation, evaluator = self._situation, self._evaluator
        anywhere = self._evaluator.value_now
        if self._armed and situation.profile.range_in:
            reach_in = self._builder.attack_allowance_in
            shots = (
                shot(situation.profile, foe.taken.shots, foe.gap_in - reach_in) * foe.value for foe in evaluator.foes
            )
            anywhere = max([anywhere, *shots])
        waiting: list[_Entry] = []
        for number, each in enumerate(self._candidates):
            bonus = self._bonus(each)
            most = each.ceiling if each.ceiling > anywhere else anywhere
            waiting.append((-bonus - most - self._any_blow, number, bonus, each, None, None))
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
                likely_loss = self._likely_loss(candidate, found) if evaluator.is_in_reach else 0.0
                heapq.heappush(waiting, (likely_loss - bonus, number, bonus, candidate, found, None))
            elif move or not number:
                return _Result(candidate, found, move)
            elif plans < _MOST_PLANS and (path := self._path(candidate, waiting)):
                plans += 1
                if planned := min(self._moves(candidate, found, path), key=lambda each: each[0], default=None):
                    loss, move = planned
                    if math.dist(move.end, candidate.at) > NEAR_ENOUGH_IN:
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
        return found.gain + found.lure - caution * found.exposure + (self._any_blow if found.gain else 0)

    def _likely_loss(self, candidate: Candidate, found: Evaluation) -> float:
        """What breaking away to the place will cost: a free attack, or else its own blow if it withdraws."""
        most, (x, y), extent_in = 0.0, candidate.at, self._situation.own.extent_in
        for foe in self._evaluator.foes if candidate.cost_in > STEP_IN + TOLERANCE_IN else ():
            reach_in = (foe.profile.reach_in or -1) + TOLERANCE_IN
            if foe.gap_in <= reach_in < box_gap_in(foe.x - x, foe.y - y, foe.extent_in + extent_in):
                most = max(most, foe.dealt.single * foe.activity)
        loss = most * (self._situation.worth + found.gain)
        return min(loss, found.gain) if len(self._ways) > 1 else loss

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
                enough = length_in(builder.square.at, clear) >= _ENOUGH_OF_THE_WAY * candidate.cost_in
                part = (
                    clear if enough or self._approach.keeps_its_place else builder.following(path, builder.allowance_in)
                )
                if part and (cost_in := length_in(builder.square.at, part)) > NEAR_ENOUGH_IN:
                    nearer = Candidate(part[-1], candidate.cost_in - math.dist(part[-1], candidate.at), 0.0, part)
                    bonus = self._bonus(replace(nearer, cost_in=min(nearer.cost_in, cost_in)))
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
            if math.dist(move.end, candidate.at) < NEAR_ENOUGH_IN or (
                plan.stopped_by and plan.used_in > NEAR_ENOUGH_IN
            ):
                lost = _PROVOKING_WEIGHT * self._provoked_share(move) + plan.zone_damage / max(1, situation.piece.hp)
                loss = lost * (situation.worth + found.gain)
                if plan.zone_hold and not hazards.must_go_through(situation.board):
                    loss += plan.zone_hold * (_HELD_COST * situation.worth + found.gain)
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
            if within(striker.square, situation.piece.square.placed(provocation.pose), reach_in + NEAR_ENOUGH_IN):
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
