"""Whom a piece makes for, how near it means to come in this go, and what each inch of the way is worth."""

import math

from game.geometry.paths import TOWARD
from game.geometry.shapes import TOLERANCE_IN, heading
from game.players.long_routes import length_in
from game.players.move_builder import MoveBuilder, Path
from game.players.tactician.candidates import Candidate
from game.players.tactician.evaluation import STEP_IN, Evaluation, Evaluator
from game.players.tactician.situation import Foe, Situation, shot
from game.players.tactician.spellcasting import spell_range_in
from game.players.tactician.terrain_queries import terrain_queries_of
from game.rules.common.damage import quiet_turns
from game.rules.common.routines import attacks_made

NEAR_ENOUGH_IN = 0.01

# Coming a move nearer to the fight is worth this share of the blow that it brings forward.
_APPROACH_WEIGHT = 0.4
# Of the enemies that are at least this nearly the most worth going after, it makes for the nearest.
_WORTH_CHASING = 0.5
_ADVANCE_WEIGHT = 0.007
_DISTANCE_COST = 0.002
# A shuffle that gains no blow is not worth making, except on the way round an obstacle.
_SHUFFLE_IN, _SHUFFLE_COST = 0.5, 0.004
_CARELESS_PACE = 0.5
_STANDING_IN = 1.5


def choose_target(situation: Situation) -> tuple[MoveBuilder, Foe]:
    """An enemy that is worth the walk, or failing that any that the piece can get to, with a builder aimed at it."""
    foes, move_in = situation.foes, max(1, situation.profile.turn_move_in)
    appeals = [max(foe.taken.best, foe.taken.blast) * foe.value / (1 + foe.gap_in / move_in) for foe in foes]
    least = max(appeals) * _WORTH_CHASING
    best = [foe.piece for foe, appeal in zip(foes, appeals, strict=True) if appeal >= least]
    builder = MoveBuilder(situation.rules, situation.board, situation.piece, best)
    if builder.cut_off and len(best) < len(foes):
        builder = MoveBuilder(situation.rules, situation.board, situation.piece, [foe.piece for foe in foes])
    return builder, next(foe for foe in foes if foe.piece is builder.target)


class Approach:
    """For one decision. `builder` is aimed at `target`."""

    def __init__(self, situation: Situation, evaluator: Evaluator, builder: MoveBuilder, target: Foe) -> None:
        self._situation, self._evaluator, self._builder, self._target = situation, evaluator, builder, target
        piece, waypoints = situation.piece, builder.route.waypoints
        self._heading_for, self._is_straight = waypoints[0], len(waypoints) == 1
        self._beyond_in = length_in(waypoints[0], waypoints[1:]) - situation.own.extent_in - target.extent_in
        self._left_in = math.dist(piece.at, waypoints[0]) + self._beyond_in
        # The step that a character has left after its routine is for getting out of harm's way, and not for travel.
        has_a_step = piece.kind == "character" and attacks_made(piece) > 1
        self._idle_step_in = STEP_IN + TOLERANCE_IN if has_a_step else 0.0
        self._least_left_in = self._holding_back_in()
        self._weigh()
        self._in_line = False

    @property
    def wanted_in(self) -> float:
        """The farthest that it would go along its route; 0 if coming nearer is worth nothing."""
        situation = self._situation
        if not (self._advance_cost or self._approach_cost or (self._evaluator.armed and situation.profile.range_in)):
            return 0.0
        wanted_in = self._left_in - self._least_left_in if self._least_left_in else math.inf
        return min(wanted_in, _CARELESS_PACE * self._builder.allowance_in) if situation.style.careless else wanted_in

    @property
    def keeps_its_place(self) -> bool:
        """Whether it would sooner wait in the line than go round a friend. It is known once `route` has been asked."""
        return self._in_line and self._situation.board.turn <= self._waiting_turns()

    @property
    def is_past_waiting(self) -> bool:
        """Whether the enemy has had the time to come."""
        return self._situation.board.turn > self._waiting_turns() + 1

    def route(self) -> Path:
        """The coming stretch of the way. Before the armies meet, a unit keeps its place in the line: straight ahead."""
        situation, builder, target = self._situation, self._builder, self._target
        if situation.piece.kind == "unit" and situation.allies and self._is_straight and not situation.joined:
            ahead_x, ahead_y = heading((TOWARD[situation.board.field.side(situation.piece.side).home] + 180) % 360)
            own = situation.own
            depth_in = (target.x - own.x) * ahead_x + (target.y - own.y) * ahead_y
            aside_in = abs((target.x - own.x) * ahead_y - (target.y - own.y) * ahead_x)
            room_in = depth_in - own.extent_in - target.extent_in
            if room_in > max(aside_in, STEP_IN):
                most_in = min(builder.allowance_in, room_in)
                end = (own.x + ahead_x * most_in, own.y + ahead_y * most_in)
                if builder.is_open_to(end):
                    self._in_line = True
                    return builder.along((end,), builder.allowance_in)
        return builder.along(builder.route.waypoints, builder.allowance_in)

    def bonus(self, candidate: Candidate) -> float:
        """What a place is worth for being on the way, less what it costs to get there."""
        cost_in, left_in = candidate.cost_in, self._way_left_in(candidate)
        if left_in < self._least_left_in:
            left_in = self._least_left_in
        bonus = candidate.bonus - self._distance_cost * cost_in - self._advance_cost * left_in
        if cost_in and ((cost_in < _SHUFFLE_IN and self._is_straight) or cost_in <= self._idle_step_in):
            bonus -= _SHUFFLE_COST * self._situation.worth
        if left_in > self._ready_in:
            bonus -= self._approach_cost * (left_in - self._ready_in)
        return bonus

    def is_stand_off(self, candidate: Candidate, found: Evaluation) -> bool:
        """Whether going there is waiting for an enemy that has had the time to come, or hanging back under fire."""
        situation, board, foes = self._situation, self._situation.board, self._evaluator.foes
        if found.gain > 0 or not (found.exposure or foes):
            return False
        if situation.piece.hp < situation.piece.max_hp and self._evaluator.is_under_unanswered_fire:
            # With no missile to answer, every turn of waiting is a volley for nothing, unless the enemy is coming.
            is_coming = any(foe.activity and foe.dealt.melee > 2 * foe.dealt.shots[0] for foe in foes)
            if not is_coming or self._goes_alone:
                return True
        if not self.is_past_waiting:
            return False
        if candidate.cost_in <= _STANDING_IN and quiet_turns(board) >= 2:
            return True
        return self._way_left_in(candidate) > self._left_in - _STANDING_IN and situation.outshot

    @property
    def _goes_alone(self) -> bool:
        """Whether it has no place in a line."""
        return self._situation.profile.flies or self._situation.piece.kind != "unit"

    def _holding_back_in(self) -> float:
        """How far from the target it stays in this go, to keep pace with its friends or to let the enemy come."""
        situation, its, board = self._situation, self._target.profile, self._situation.board
        if situation.joined or quiet_turns(board) >= max(situation.style.patience, 2):
            return 0.0
        if self._evaluator.is_under_unanswered_fire and self._goes_alone:
            return 0.0
        least_in = self._left_in - situation.pace_in
        if board.turn <= self._waiting_turns() and its.reach_in is not None and not situation.outshot:
            # Any nearer, and the enemy's next move leaves it in their reach with its friends still behind.
            meeting_in = its.charge_in + its.turn_move_in + STEP_IN
            least_in = max(least_in, meeting_in) if self._left_in > meeting_in else least_in
        return max(least_in, 0.0)

    def _weigh(self) -> None:
        """Sets what an inch of the way is worth: more while the target is beyond a blow in the next go."""
        situation, profile, target, piece = (
            self._situation,
            self._situation.profile,
            self._target,
            self._situation.piece,
        )
        move_in, at_hand = max(profile.move_in, 1), self._shot_at_hand()
        self._ready_in = move_in + max(profile.reach_in or 0, profile.blast_in)
        wanted = max(target.taken.best, target.taken.blast) * target.value - at_hand
        if piece.spells and (spell_in := spell_range_in(piece)):
            in_range = target.gap_in <= spell_in
            self._ready_in, wanted = (0, 0) if in_range else (spell_in * 0.9, situation.worth / profile.goes)
        elif situation.joined and self._evaluator.armed and target.gap_in <= self._ready_in and wanted > at_hand:
            # It is near enough to strike now, so it moves up only if something is in the way. Then every inch helps.
            self._ready_in /= 2
        self._approach_cost = _APPROACH_WEIGHT * max(wanted, 0) / move_in
        can_hurt = target.taken.best or target.taken.blast or piece.spells or not profile.sample.creature.routines
        advances = can_hurt and at_hand <= max(wanted, 0)
        self._advance_cost = _ADVANCE_WEIGHT * situation.worth / profile.goes / move_in if advances else 0.0
        self._distance_cost = _DISTANCE_COST * situation.worth / max(1, self._builder.allowance_in)

    def _shot_at_hand(self) -> float:
        """The worth of its best shot from where it stands."""
        situation, evaluator = self._situation, self._evaluator
        if not situation.profile.range_in:
            return 0.0
        best = max(shot(situation.profile, foe.taken.shots, foe.gap_in) * foe.value for foe in situation.foes)
        may_be_blind = (
            best and terrain_queries_of(situation.board).hides and evaluator.armed and not evaluator.value_now
        )
        return 0.0 if may_be_blind and evaluator.at(*situation.piece.at, 0, True).gain <= 0 else best

    def _way_left_in(self, candidate: Candidate) -> float:
        if candidate.cost_in <= self._idle_step_in:
            return self._left_in
        if candidate.path and not candidate.gain:
            return self._left_in - candidate.cost_in
        return math.dist(candidate.at, self._heading_for) + self._beyond_in

    def _waiting_turns(self) -> int:
        """The turns that two armies take to meet on this table."""
        situation, patience = self._situation, self._situation.style.patience
        meeting = math.ceil(min(situation.board.field.size) / (2 * max(1, situation.profile.turn_move_in)))
        return min(patience, meeting + max(0, patience - 4))
