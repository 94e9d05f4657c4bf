"""The exact odds of a routine, morale saves included."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from game.board.board import Board
from game.board.piece import Piece, State
from game.engine.plans import AttackPlan, Odds
from game.rules.common.damage import Chances, added, mean
from game.rules.mass_battle.attacks import choose
from game.rules.mass_battle.blows import BattleBlow
from game.rules.mass_battle.checks import save_chance
from game.rules.mass_battle.chits import HARRIED_IN
from game.rules.mass_battle.morale import LADDER, fallen, feels_fear, morale_dc, rationed

Plight = tuple[State, bool]
"""The target's state, and whether damage can still force a morale save on it."""


def odds(board: Board, attacker: Piece, plan: AttackPlan) -> Odds:
    """Follows every course that the rolls can take, as the chance of each loss in each plight."""
    if plan.refusal:
        return Odds(0, 0, ())
    target = board.pieces[plan.order.target]
    once = rationed(board, attacker)
    saves = feels_fear(target) and not (once and target.count(HARRIED_IN) == board.turn)
    courses: dict[Plight, Chances] = {(target.state, saves): np.ones(1)}
    all_miss = 1.0
    for blow in choose(board, attacker, plan.order).blows.values():
        damage = _damage(blow, target.hp)
        for _ in range(blow.rolls):
            all_miss *= 1 - blow.hit_chance
            after: dict[Plight, Chances] = defaultdict(lambda: np.zeros(1))
            for plight, lost in courses.items():
                for next_plight, chances in _struck(target, plight, lost, damage, once):
                    after[next_plight] = _either(after[next_plight], chances)
            courses = after
    ends = (*LADDER[LADDER.index(target.state) + 1 :], fallen(target))
    outcomes = ((end, sum(float(lost.sum()) for (state, _), lost in courses.items() if state == end)) for end in ends)
    return Odds(1 - all_miss, sum(map(mean, courses.values())), tuple(each for each in outcomes if each[1] > 0))


def _damage(blow: BattleBlow, cap: int) -> Chances:
    """Of one attack roll, where a miss deals 0."""
    chances = _either(
        np.array([1 - blow.hit_chance]), blow.harm.chances(cap) * (blow.hit_chance - blow.critical_chance)
    )
    return _either(chances, blow.critical.chances(cap) * blow.critical_chance) if blow.critical else chances


def _struck(
    target: Piece, plight: Plight, lost: Chances, damage: Chances, once: bool
) -> Iterator[tuple[Plight, Chances]]:
    state, saves = plight
    if state in ("routed", fallen(target)):
        yield plight, lost
        return
    yield plight, lost * damage[0]
    hurt = added(lost, np.concatenate(([0], damage[1:])), target.hp)
    left = target.hp - np.arange(len(hurt))
    yield (fallen(target), False), hurt * (left == 0)
    dcs = np.array([morale_dc(hp, target.max_hp) or 0 if saves else 0 for hp in left.tolist()])
    for dc in np.unique(dcs).tolist():
        part = hurt * ((dcs == dc) & (left > 0))
        if not dc:
            yield plight, part
            continue
        passes = save_chance(target, "will", dc)
        yield (state, not once), part * passes
        yield (LADDER[LADDER.index(state) + 1], not once), part * (1 - passes)


def _either(one: Chances, other: Chances) -> Chances:
    both = np.zeros(max(len(one), len(other)))
    both[: len(one)] += one
    both[: len(other)] += other
    return both
