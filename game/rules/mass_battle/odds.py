"""The exact odds of a routine, morale saves included."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from game.board.board import Board
from game.board.piece import DEAD_AT_HP, FIGHTING, Piece, State
from game.engine.plans import AttackPlan, Odds
from game.rules.common import hit_chances, hits, trampling
from game.rules.common.abilities.grabs import holds
from game.rules.common.blows import Conditions, History
from game.rules.common.conditions import shakes
from game.rules.common.damage import Chances, added, either, mean
from game.rules.common.effects.saving import pass_chance
from game.rules.mass_battle.attacks import aim_trample, choose
from game.rules.mass_battle.blows import BattleBlow, free_blow, reaimed
from game.rules.mass_battle.chits import MORALE_FORCED_IN
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.morale import (
    LADDER,
    fallen,
    feels_fear,
    goes_below_zero,
    is_morale_limited,
    morale_dc,
    morale_save,
)


class _Course(NamedTuple):
    """How the target stands after some of the rolls, apart from its hit points."""

    state: State
    checks_morale: bool
    """Whether damage can still force a morale save on it."""
    conditions: Conditions
    history: History = History()


_Courses = dict[_Course, Chances]
"""For each course, the chance of each loss."""


def odds(board: Board, attacker: Piece, plan: AttackPlan) -> Odds:
    """Follows every course that the rolls can take."""
    if plan.refusal:
        return Odds(0, 0, ())
    real = board.pieces[plan.order.target]
    target = _Target(real, is_morale_limited(board, attacker))
    checks_morale = feels_fear(real) and not (target.saves_once and real.count(MORALE_FORCED_IN) == board.turn)
    start = _Course(real.state, checks_morale, real.conditions)
    if ability := trampling.named(attacker, plan.order.weapon):
        exposure = replace(aim_trample(board, attacker, real, ability).exposures[0], piece=target.piece)
        ends = target.struck(start, np.ones(1), trampling.losses(exposure, GAME))
        return target.odds(_gathered(ends), plan.swings[0].hit_chance)
    blows = list(choose(board, attacker, plan.order).blows.values())
    courses = {start._replace(history=hits.history_of(blows[0])): np.ones(1)}
    for blow, needs_hold in hit_chances.with_rakes(board, blows, free_blow):
        aimed = cache(partial(_aimed, board, blow, needs_hold, target.piece.hp_to_lose))
        for _ in range(blow.rolls):
            courses = _gathered(end for each in courses.items() for end in target.after_roll(*each, aimed))
    hit = 1 - math.prod((1 - blow.hit_chance) ** blow.rolls for blow in blows)
    standing = ((each.conditions, float(lost.sum())) for each, lost in courses.items() if each.state in FIGHTING)
    return hit_chances.finished_odds(target.odds(courses, hit), plan, blows, standing, [fallen(real)])


_Aimed = tuple[BattleBlow, History, Chances] | None


def _aimed(board: Board, blow: BattleBlow, needs_hold: bool, cap: int, has: Conditions, history: History) -> _Aimed:
    """The blow as it lands, the history after it, and the chance that one roll hits for each amount."""
    blow, history = hits.as_it_lands(reaimed(board, blow, has), history)
    if needs_hold and not holds(board, blow.attacker, blow.target):
        return None
    return blow, history, blow.damage_chances(cap)


def _gathered(ends: Iterable[tuple[_Course, Chances]]) -> _Courses:
    courses: _Courses = {}
    for course, lost in ends:
        if lost.any():
            courses[course] = either(courses[course], lost) if course in courses else lost
    return courses


class _Target:
    def __init__(self, piece: Piece, saves_once: bool) -> None:
        self.saves_once = saves_once
        self._start, self._fallen = piece.state, fallen(piece)
        # A player's character falls with hit points still to lose before it is dead, so those are counted in.
        self._falls_at = -DEAD_AT_HP if piece.fighting and goes_below_zero(piece) else 0
        self.piece = replace(piece, hp=piece.hp + self._falls_at)

    def after_roll(
        self, course: _Course, lost: Chances, aimed: Callable[[Conditions, History], _Aimed]
    ) -> Iterator[tuple[_Course, Chances]]:
        is_out = course.state != self._start and course.state not in FIGHTING
        if is_out or (found := aimed(course.conditions, course.history)) is None:
            yield course, lost
            return
        blow, history, damage = found
        yield course, lost * (1 - blow.hit_chance)
        for part, amounts, has in hit_chances.with_riders(blow, self.piece, lost, damage, GAME):
            for end, chances in self.struck(course, part, amounts):
                yield self._with_conditions(end._replace(history=history), has), chances

    def struck(self, course: _Course, lost: Chances, damage: Chances) -> Iterator[tuple[_Course, Chances]]:
        """One hit, and the morale save that it forces."""
        piece = self.piece
        yield course, lost * damage[0]
        hurt = added(lost, np.concatenate(([0], damage[1:])), piece.hp_to_lose)
        left = piece.hp_to_lose - np.arange(len(hurt))
        yield course._replace(state="dead" if self._falls_at else self._fallen), hurt * (left == 0)
        yield course._replace(state=self._fallen), hurt * ((left > 0) & (left <= self._falls_at))
        dcs = np.array([morale_dc(hp, piece.max_hp) or 0 if course.checks_morale else 0 for hp in left.tolist()])
        for dc in sorted(set(dcs.tolist())):
            part = hurt * ((dcs == dc) & (left > self._falls_at))
            if not dc:
                yield course, part
                continue
            passes = pass_chance(replace(piece, conditions=course.conditions), morale_save(dc), GAME)
            saved = course._replace(checks_morale=not self.saves_once)
            yield saved, part * passes
            yield saved._replace(state=LADDER[LADDER.index(course.state) + 1]), part * (1 - passes)

    def odds(self, courses: _Courses, hit: float) -> Odds:
        ends = (each for each in dict.fromkeys((*LADDER, self._fallen, "dead")) if each != self._start)
        outcomes = (
            (end, sum(float(lost.sum()) for each, lost in courses.items() if each.state == end)) for end in ends
        )
        return Odds(hit, sum(map(mean, courses.values())), tuple(each for each in outcomes if each[1] > 0))

    def _with_conditions(self, course: _Course, has: Conditions) -> _Course:
        """Fear shakes a steady unit, and leaves no condition on it."""
        kept = tuple(each for each in has if each in course.conditions or not shakes(self.piece, each))
        is_shaken = kept != has and course.state == "steady" and feels_fear(self.piece)
        return course._replace(state="shaken" if is_shaken else course.state, conditions=kept)
