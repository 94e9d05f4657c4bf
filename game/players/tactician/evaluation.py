"""The blow that a piece could strike from a place, and the blows that it could then expect."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from operator import itemgetter

from game.geometry.shapes import TOLERANCE_IN, between
from game.players.tactician.situation import Foe, Situation, box_gap_in
from game.players.tactician.terrain_queries import terrain_queries_of
from game.rules.common.abilities.breath import RECHARGE

STEP_IN = 1.0
"""A game may let a move this short go unpunished."""
RUN_UP_IN = 4.0
FLANK_WEIGHT = 1.15
STRIKE_FIRST_WEIGHT = 1.08
"""A blow that is struck before moving shows its result in time for the move."""

_HEIGHT_WEIGHT = 1.07
# A charge leaves the piece easier to hit.
_CHARGE_WEIGHT = 0.95
# How much longer than the straight line the way round an obstacle, or round a friend, is taken to be.
_DETOUR = 1.4
# An enemy that sees nothing from where it is may still move to where it can shoot.
_HIDDEN_FIRE_SHARE = 0.4
# Deep in an enemy's range is a little worse than at its edge, which gives a slow piece a way to start leaving.
_DEPTH_WEIGHT = 0.05
# An enemy that is fighting a friend is less likely to turn on the piece, and still less to come after it.
_BUSY_WEIGHT = 0.5
_PINNED_WEIGHT = 0.1
# One that has had its move in this round can come only in the next, when the piece may move first.
_MOVED_WEIGHT = 0.1
# The target's reply would come in any fight with it, whoever struck first.
_REPLY_WEIGHT = 0.3
# The chance that an enemy which can charge into the piece's longer reach does so.
_CHARGE_CHANCE = 0.5
# A gaze or an aura that the enemy has yet to bring within range.
_COMING_AURA_WEIGHT = 0.5
# A piece that has no answer to the enemy's missiles must cross their range, and hanging back only makes that longer.
_UNANSWERED_FIRE_WEIGHT = 0.1


@dataclass(slots=True)
class Evaluation:
    """All are in worth."""

    gain: float
    """Of the best attack, made there or before the move."""
    exposure: float
    """The loss that the piece can expect by its next go."""
    lure: float
    """What its longer reach can take from an enemy that closes on it."""
    opponent: Foe | None
    """The foe that it would strike hand to hand."""
    strike_first: bool


class Evaluator:
    """For one decision. `value_now` is that of the best action that the piece can take before it moves."""

    def __init__(self, situation: Situation, allowance_in: float, armed: bool, value_now: float) -> None:
        self._situation, self.armed = situation, armed
        self.value_now = value_now * STRIKE_FIRST_WEIGHT
        """What a blow after the move has to beat."""
        self._terrain = terrain_queries_of(situation.board)
        profile = situation.profile
        strikes_in = max(profile.reach_in or 0, profile.range_in or 0) if armed else 0
        self.foes = [
            foe
            for foe in situation.foes
            if (gap_in := foe.gap_in - allowance_in) <= strikes_in or gap_in <= _threat_in(foe)
        ]
        """Those that matter anywhere within the allowance."""
        self.is_under_unanswered_fire = False
        self._is_under_fire = any(foe.profile.range_in for foe in self.foes)
        if self._is_under_fire:
            nearest = situation.foes[0]
            if nearest.taken.melee > 2 * nearest.taken.shots[0] and not situation.piece.spells and situation.outshot:
                self.is_under_unanswered_fire = True
        self._fire_weight = _UNANSWERED_FIRE_WEIGHT if self.is_under_unanswered_fire else 1.0
        self._may_charge = bool(profile.reach_in) and not situation.is_in_reach and not situation.style.careless
        # A blow is valued for one go, and the enemy's answer comes once in all of them. A shooter can avoid it cheaply.
        self._stake = situation.stake / (profile.goes if situation.fights_close else math.sqrt(profile.goes))
        self._first_target = self._present_target() if value_now else None
        self._seeks_shelter = situation.piece.kind != "unit" or bool(profile.range_in and not profile.flies)

    def at(self, x: float, y: float, cost_in: float, in_time: bool, gain: float = 0.0) -> Evaluation:
        """`in_time` is whether it can still attack after the move, and `gain` the value of an ability used there."""
        situation, terrain, own = self._situation, self._terrain, self._situation.own
        profile, at, worth = own.profile, (x, y), situation.worth
        strikes = self.armed and in_time
        shoots = strikes and profile.range_in
        reach_in = -1.0 if profile.reach_in is None else profile.reach_in + TOLERANCE_IN
        covered = self._is_under_fire and terrain.is_covered(at)
        opponent, target, felled = None, None, 0.0
        shots, threats, lure, drawn = [], [], 0.0, 0.0
        for foe in self.foes:
            its, dealt = foe.profile, foe.dealt
            gap_in = box_gap_in(foe.x - x, foe.y - y, foe.extent_in + own.extent_in)
            its_reach_in = -1.0 if its.reach_in is None else its.reach_in + TOLERANCE_IN
            walled = (gap_in <= reach_in or gap_in <= its_reach_in) and terrain.is_walled(at, (foe.x, foe.y))
            if strikes and gap_in <= reach_in and not walled:
                share = self._melee_share(foe, x, y, cost_in, gap_in)
                if share * foe.value > gain:
                    gain, felled, opponent, target = share * foe.value, share, foe, foe
            if shoots and (share := foe.taken.shots[bisect_left(profile.limits_in, gap_in)]):
                shots.append((share * foe.value, gap_in, foe))

            threat, attention = 0.0, _PINNED_WEIGHT if foe.opponent else 1.0
            if gap_in <= its_reach_in and not walled:
                threat, attention = dealt.melee * foe.activity, _BUSY_WEIGHT if foe.choices else 1.0
                drawn += dealt.single * foe.activity
            elif gap_in <= its.charge_in:
                threat = self._closing_threat(foe, x, y, gap_in)
                if threat and 0 < its_reach_in < reach_in - TOLERANCE_IN and gap_in > its_reach_in + STEP_IN:
                    first_strike = foe.taken.single * foe.activity
                    threat *= 1 - first_strike
                    if not foe.opponent and dealt.melee >= dealt.shots[0]:
                        lure = max(lure, _CHARGE_CHANCE * first_strike * foe.value)
            if its.range_in and threat < dealt.shots[0] * self._fire_weight:
                threat = max(threat, self._fire(foe, x, y, gap_in, covered))
            if its.blast_in and gap_in <= its.turn_move_in + its.blast_in and foe.piece.count(RECHARGE) <= 1:
                threat = max(threat, dealt.blast * foe.activity)
            if threat:
                if its.goes > 1:
                    # One that goes several times spends some of those goes in closing.
                    closing = 0 if its.reach_in is None else min(max(gap_in / max(its.move_in, 1) - 1, 0), its.goes - 1)
                    threat = 1 - (1 - threat) ** (its.goes - closing)
                # An enemy strikes only once, so what it could do to a friend anyway is shared out among its choices.
                if foe.choices:
                    threat -= min(threat, foe.other_blow * foe.activity / worth) * foe.choices / (foe.choices + 1)
                threats.append((foe, threat * attention))
            if foe.aura_in and gap_in <= foe.aura_in + its.turn_move_in:
                threats.append((foe, dealt.aura * (1 if gap_in <= foe.aura_in else _COMING_AURA_WEIGHT * attention)))

        for most, gap_in, foe in sorted(shots, key=itemgetter(0), reverse=True) if shots else ():
            if most - drawn * worth <= max(gain, self.value_now):
                break
            share = self._shot_share(foe, x, y, gap_in)
            if share * foe.value - drawn * worth > gain:
                gain, felled, opponent, target = share * foe.value - drawn * worth, share, None, foe
        if strike_first := gain <= self.value_now and self.value_now > 0:
            gain, opponent, target = self.value_now, None, self._first_target
            felled = min(1.0, gain / target.value) if target else 0.0
        left = 1.0
        for foe, threat in threats:
            left *= 1 - (threat * (1 - felled) * _REPLY_WEIGHT if foe is target else threat)
        return Evaluation(gain, self._stake * (1 - left), lure, opponent, strike_first)

    def _present_target(self) -> Foe | None:
        """The foe that an attack before the move is most likely made on."""
        profile = self._situation.profile
        reach_in = -1.0 if profile.reach_in is None else profile.reach_in + TOLERANCE_IN
        best, most = None, 0.0
        for foe in self.foes:
            shares = foe.taken
            share = shares.melee if foe.gap_in <= reach_in else shares.shots[bisect_left(profile.limits_in, foe.gap_in)]
            if share * foe.value > most:
                best, most = foe, share * foe.value
        return best

    def _melee_share(self, foe: Foe, x: float, y: float, cost_in: float, gap_in: float) -> float:
        taken, piece = foe.taken, self._situation.piece
        # A character that has moved more than a step makes one attack. One that closes has its next goes to count on.
        is_hurried = piece.kind == "character" and cost_in > STEP_IN + TOLERANCE_IN and not self._may_charge
        share = taken.single if is_hurried else taken.melee
        if self._may_charge and cost_in >= (RUN_UP_IN if piece.kind == "unit" else STEP_IN):
            order = taken.orders[1]
            if order and (order.charge or gap_in <= TOLERANCE_IN):
                share = max(share, taken.charge * _CHARGE_WEIGHT)
        if flanks(x, y, foe):
            share *= FLANK_WEIGHT
        if self._terrain.is_raised((x, y)) and not self._terrain.is_raised((foe.x, foe.y)):
            share *= _HEIGHT_WEIGHT
        return min(share, 1.0)

    def _shot_share(self, foe: Foe, x: float, y: float, gap_in: float) -> float:
        situation, terrain, there = self._situation, self._terrain, (foe.x, foe.y)
        if terrain.hides and terrain.is_hidden((x, y), there, situation.piece.counter_in, foe.piece.counter_in):
            return 0.0
        screened = is_screened(situation, x, y, foe)
        if screened and foe.piece.kind != "unit":
            return 0.0
        shares = foe.taken.hindered if screened or foe.opponent or terrain.is_covered(there) else foe.taken.shots
        return shares[bisect_left(situation.profile.limits_in, gap_in)]

    def _closing_threat(self, foe: Foe, x: float, y: float, gap_in: float) -> float:
        """What a foe that is out of reach can take after its move."""
        if not foe.activity:
            return 0.0
        situation, its = self._situation, foe.profile
        way_in, share = gap_in, foe.dealt.melee
        if not its.flies and (
            self._terrain.is_barred((x, y), (foe.x, foe.y))
            or (self._seeks_shelter and is_screened(situation, x, y, foe))
        ):
            way_in = gap_in * _DETOUR + (foe.extent_in + situation.own.extent_in) / 2
        elif gap_in >= RUN_UP_IN and not foe.opponent:
            share = max(share, foe.dealt.charge)
        if self._terrain.slows and its.charge_in >= way_in > its.charge_in / 2 and not its.flies:
            start = (foe.x, foe.y)
            way_in += self._terrain.delay_in(start, between(start, (x, y), gap_in / math.dist(start, (x, y))))
        if way_in > its.charge_in:
            return 0.0
        if foe.has_moved:
            share *= _MOVED_WEIGHT
        return share * foe.activity * (1 - _DEPTH_WEIGHT * way_in / (its.charge_in + 1))

    def _fire(self, foe: Foe, x: float, y: float, gap_in: float, covered: bool) -> float:
        """What a foe's shots can take after its move."""
        its, terrain, piece = foe.profile, self._terrain, self._situation.piece
        share = (foe.dealt.hindered if covered else foe.dealt.shots)[bisect_left(its.limits_in, gap_in - its.move_in)]
        if share and not (self.is_under_unanswered_fire or covered):
            hidden = terrain.hides and terrain.is_hidden((x, y), (foe.x, foe.y), piece.counter_in, foe.piece.counter_in)
            if hidden or (piece.kind == "character" and is_screened(self._situation, x, y, foe)):
                share *= _HIDDEN_FIRE_SHARE
        return share * foe.activity * self._fire_weight


def flanks(x: float, y: float, foe: Foe) -> bool:
    """Whether a piece there would be across the foe from the friend that is engaged with it."""
    if foe.opponent is None:
        return False
    x, y, other_x, other_y = x - foe.x, y - foe.y, foe.opponent.x - foe.x, foe.opponent.y - foe.y
    if abs(x) > abs(y):
        return abs(other_x) > abs(other_y) and x * other_x < 0 and abs(y + other_y) <= foe.extent_in
    return abs(other_y) >= abs(other_x) and y * other_y < 0 and abs(x + other_x) <= foe.extent_in


def is_screened(situation: Situation, x: float, y: float, foe: Foe) -> bool:
    """Whether a third unit lies across the line from that place to the foe."""
    run_x, run_y = foe.x - x, foe.y - y
    length_squared, spread = run_x * run_x + run_y * run_y, abs(run_x) + abs(run_y)
    for other in situation.others:
        to_x, to_y = other.x - x, other.y - y
        if abs(to_x * run_y - to_y * run_x) < other.extent_in * spread:
            between = 0 < to_x * run_x + to_y * run_y < length_squared
            if between and other.piece is not foe.piece and other.piece.kind == "unit":
                return True
    return False


def _threat_in(foe: Foe) -> float:
    """The widest gap across which the foe can do harm before the piece's next go."""
    its = foe.profile
    if not foe.activity:
        return 0
    if not (its.range_in or its.blast_in or foe.aura_in):
        return its.charge_in
    return max(its.charge_in, its.turn_move_in + max(its.range_in or 0, its.blast_in, foe.aura_in))
