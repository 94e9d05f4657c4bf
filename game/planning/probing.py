"""Deciding uncertain ground by asking the rules how far each of a fan of last legs gets."""

import math
from collections.abc import Callable, Iterable

from shapely.geometry.base import BaseGeometry

from game.engine.plans import MovePlan
from game.geometry import rays
from game.geometry.cancellation import check_cancelled
from game.geometry.outlines import merged
from game.geometry.reachable import Bend
from game.geometry.shapes import between
from game.planning.trial_moves import MoveStart, TrialMoves

# Every ray costs a plan, so these fans are coarser than those of geometry alone.
_FINE_IN = 0.025
_RAYS_APART_IN = 0.7
# Uncertain ground narrower than this is only the seam between two pieces of decided ground.
_SEAM_IN = 0.08


def unsettled(trials: TrialMoves, uncertain: BaseGeometry, starts: Iterable[MoveStart], safely: bool) -> BaseGeometry:
    """The uncertain ground that no leg from the starts' bends reaches; or, if `safely`, reaches without an attack."""
    for start in starts:
        # Ground that draws an attack is wide, and would be probed again from each of the many places on a rim.
        for bend in trials.reach(start).bends(rims=not safely):
            if uncertain.is_empty:
                return uncertain
            ahead = uncertain & rays.open_fan(bend.at, bend.span, bend.left_in)
            if ahead.area > _SEAM_IN**2 and (probe := _Probe(trials, start, bend, safely)).begins():
                fans = map(probe.fan, rays.spans_over(bend.at, bend.span, ahead))
                uncertain = without(uncertain, merged(fans))
    return uncertain


def without(uncertain: BaseGeometry, settled: BaseGeometry) -> BaseGeometry:
    """The difference, without its seams."""
    left = merged([uncertain - settled])
    return merged([left.buffer(-_SEAM_IN / 2, quad_segs=2).buffer(_SEAM_IN, quad_segs=2) & left])


class _Probe:
    """Moves that go to one bend and then straight on. Where one is allowed, every shorter one is taken to be."""

    def __init__(self, trials: TrialMoves, start: MoveStart, bend: Bend, safely: bool) -> None:
        self._trials, self._start, self._bend, self._safely = trials, start, bend, safely
        self._last_leg = len(start.lead) + len(bend.waypoints) + 1
        self._last_limit_in = 0.0

    def begins(self) -> bool:
        return self._allows(self._trials.plan(self._trials.move(self._start, self._bend.waypoints)))

    def fan(self, span: rays.Span) -> BaseGeometry:
        step = min(_RAYS_APART_IN / self._bend.left_in, math.radians(15))
        return rays.rough_fan(self._bend.at, span, step, self._length_in, _FINE_IN).buffer(-_FINE_IN, quad_segs=2)

    def _length_in(self, angle: float) -> float:
        check_cancelled()

        def allowed(length_in: float) -> bool:
            return self._allows(self._plan(angle, length_in))

        at, whole = self._bend.at, self._plan(angle, self._bend.left_in)
        if len(whole.path) <= self._last_leg:
            return 0.0
        end_in = math.dist(at, whole.path[-1].at)
        if self._allows(whole):
            return end_in
        first = None if whole.refusal else whole.provocations[0]
        if first and first.leg == self._last_leg and (drawn_in := math.dist(at, first.pose.at)) > _FINE_IN:
            return _longest(allowed, drawn_in, drawn_in - _FINE_IN / 2)
        # What is refused, or punished as it sets out, mostly has the same limit as the ray before it.
        self._last_limit_in = _longest(allowed, end_in, max(self._last_limit_in, _FINE_IN))
        return self._last_limit_in

    def _allows(self, plan: MovePlan) -> bool:
        return not (plan.refusal or (self._safely and plan.provocations))

    def _plan(self, angle: float, length_in: float) -> MovePlan:
        """The plan of a last leg at this angle, cut to what the allowance pays for."""
        trials, bend = self._trials, self._bend
        end = (bend.at[0] + math.cos(angle) * length_in, bend.at[1] + math.sin(angle) * length_in)
        end = between(bend.at, end, trials.course.scenery.affordable(bend.at, end, bend.left_in))
        return trials.plan(trials.move(self._start, (*bend.waypoints, end)))


def _longest(allowed: Callable[[float], bool], too_long_in: float, guess_in: float) -> float:
    """The greatest allowed length, or a little less. It looks round the guess first, in widening steps."""
    low_in, high_in, step_in = 0.0, too_long_in, _FINE_IN
    while high_in - low_in > 1.01 * _FINE_IN:
        tried_in = guess_in if low_in < guess_in < high_in else (low_in + high_in) / 2
        if allowed(tried_in):
            low_in, guess_in = tried_in, tried_in + step_in
        else:
            high_in, guess_in = tried_in, tried_in - step_in
        step_in *= 3
    return low_in
