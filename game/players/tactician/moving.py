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
from game.players.tactician import candidates
from game.players.tactician.actions import Assist
from game.players.tactician.approach import NEAR_ENOUGH_IN, Approach, choose_target
from game.players.tactician.candidates import Candidate
from game.players.tactician.caution import LEAST_CAUTION, caution_of
from game.players.tactician.evaluation import STEP_IN, Evaluation, Evaluator
from game.players.tactician.places import HELD_COST, Places
from game.players.tactician.situation import Situation, box_gap_in, shot
from game.players.tactician.way_round import way_round
from game.rules.common import modes

# A free attack is certain, where the blows that a move escapes or gains may never be struck.
_PROVOKING_WEIGHT = 1.4
# A figure that has declared an attack gives this share of its stake to make it, unless it is badly hurt.
_DECLARED_WEIGHT = 0.25
# With this share of its way clear, it does not look for a way round the piece that bars the rest.
_ENOUGH_OF_THE_WAY = 0.6

# Every place beside its best target may prove to be out of its reach, and then the next target needs plans too.
_MOST_PLANS = 24
_MOST_SEARCHES = 2
_IDLE = Evaluation(0.0, 0.0, 0.0, None, False)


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
        self._situation, self._ways, self._armed = situation, ways, armed
        self._builder, target = choose_target(situation)
        self._evaluator = Evaluator(situation, self._builder.allowance_in, armed, value_now)
        self._approach = Approach(situation, self._evaluator, self._builder, target)
        self._places = Places(situation, self._builder, self._evaluator, self._approach, assist)
        self._searches, self._is_queued, self._any_blow = 0, False, 0.0
        self._evaluations: dict[int, Evaluation | None] = {}
        self._candidates = [Candidate(situation.piece.at, 0.0, math.inf, ())]
        if self._builder.allowance_in > TOLERANCE_IN:
            self._candidates += self._places

    def choose(self, first_blow_counts: bool) -> MoveChoice:
        """`first_blow_counts` is false where everyone moves before anyone strikes, so that waiting gains little."""
        situation, approach = self._situation, self._approach
        if len(self._candidates) == 1 and not (self._armed or self._evaluator.value_now):
            # With nowhere to go and nothing to strike, as after most shots, there is nothing to weigh.
            turn = self._turn_to_face(_Result(self._candidates[0], _IDLE, None))
            return MoveChoice(turn.order if turn else None, False)
        caution = caution_of(situation, first_blow_counts)
        if not first_blow_counts and 2 * situation.piece.hp > situation.piece.max_hp:
            self._any_blow = _DECLARED_WEIGHT * situation.stake
        if self._evaluator.value_now and self._acts_first(caution):
            return MoveChoice(None, True)
        best = self._best(caution)
        if self._armed and caution > LEAST_CAUTION and approach.is_stand_off(best.candidate, best.evaluation):
            best = self._best(LEAST_CAUTION)
        move = way_round(situation, self._builder, self._ways[0]) if self._is_held_up(best) else None
        move = move or best.move or self._turn_to_face(best)
        return MoveChoice(move.order if move else None, best.evaluation.strike_first)

    def _is_held_up(self, best: _Result) -> bool:
        """A block farther along the route counts too, or a piece that had set out round it would turn back."""
        if not self._armed or best.evaluation.gain or not (self._situation.joined or self._approach.is_past_waiting):
            return False
        return self._is_queued or bool(best.candidate.path and self._builder.is_route_blocked())

    def _acts_first(self, caution: float) -> bool:
        """Whether the action at hand, and then staying, beats every place that offers a better action.

        If so, where to go afterwards is left for the next decision, which will know the action's result.
        """
        here, value_now, anywhere = self._evaluation(0), self._evaluator.value_now, self._gain_anywhere()
        if not (here and here.strike_first):
            return False
        staying = self._places.bonus(self._candidates[0]) + self._score(here, caution)
        for number, each in enumerate(self._candidates):
            most = max(each.ceiling, anywhere)
            if most <= value_now or (lead := self._places.bonus(each) - staying) + most <= 0:
                continue
            found = self._evaluation(number)
            if found and not found.strike_first and lead + self._score(found, caution) > self._likely_loss(each, found):
                return False
        return True

    def _gain_anywhere(self) -> float:
        """The most that the action at hand, or a shot from any place, can be worth."""
        profile, evaluator = self._situation.profile, self._evaluator
        if not (self._armed and profile.range_in):
            return evaluator.value_now
        reach_in = self._builder.attack_allowance_in
        shots = (shot(profile, foe.taken.shots, foe.gap_in - reach_in) * foe.value for foe in evaluator.foes)
        return max([evaluator.value_now, *shots])

    def _evaluation(self, number: int) -> Evaluation | None:
        """Of the candidate with that number, worked out once; None if the piece has no room there."""
        if number not in self._evaluations:
            each = self._candidates[number]
            fits = not number or each.path or candidates.has_room(self._situation, *each.at)
            self._evaluations[number] = self._evaluate(each) if fits else None
        return self._evaluations[number]

    def _evaluate(self, candidate: Candidate) -> Evaluation:
        return self._evaluator.at(
            *candidate.at, candidate.cost_in, self._builder.is_in_time(candidate.cost_in), candidate.gain
        )

    def _best(self, caution: float) -> _Result:
        """Best first. A place waits at the most that it could score, is evaluated, and last has its move planned."""
        situation, evaluator, anywhere = self._situation, self._evaluator, self._gain_anywhere()
        waiting: list[_Entry] = []
        for number, each in enumerate(self._candidates):
            bonus = self._places.bonus(each)
            most = each.ceiling if each.ceiling > anywhere else anywhere
            waiting.append((-bonus - most - self._any_blow, number, bonus, each, None, None))
        heapq.heapify(waiting)
        plans = 0
        while True:
            _, number, bonus, candidate, found, move = heapq.heappop(waiting)
            if found is None:
                found = self._evaluation(number) if number < len(self._candidates) else self._evaluate(candidate)
                if found is None:
                    continue
                bonus += self._score(found, caution)
                likely_loss = self._likely_loss(candidate, found) if situation.is_in_reach else 0.0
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
                        found = evaluator.at(*move.end, move.plan.used_in, self._builder.is_in_time(move.plan.used_in))
                        bonus = self._places.bonus(candidate) + self._score(found, caution)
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
                    bonus = self._places.bonus(replace(nearer, cost_in=min(nearer.cost_in, cost_in)))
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
            if not move or (strikes_after and not self._builder.is_in_time(move.plan.used_in)):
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
                    loss += plan.zone_hold * (HELD_COST * situation.worth + found.gain)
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
