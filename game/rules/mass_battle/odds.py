"""The exact odds of a routine, morale saves included."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from game.board.board import Board
from game.board.piece import Piece, State
from game.engine.plans import AttackPlan, Odds
from game.rules.common import hits, trampling
from game.rules.common.blows import History
from game.rules.common.damage import Chances, added, either, mean
from game.rules.common.effects.saving import pass_chance
from game.rules.mass_battle.attacks import aim_trample, choose
from game.rules.mass_battle.blows import BattleBlow
from game.rules.mass_battle.chits import HARRIED_IN
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.morale import LADDER, fallen, feels_fear, morale_dc, morale_save, rationed

Plight = tuple[State, bool]
"""The target's state, and whether damage can still force a morale save on it."""
Courses = dict[tuple[Plight, History], Chances]


def odds(board: Board, attacker: Piece, plan: AttackPlan) -> Odds:
    """Follows every course that the rolls can take, as the chance of each loss in each plight."""
    if plan.refusal:
        return Odds(0, 0, ())
    target = board.pieces[plan.order.target]
    once = rationed(board, attacker)
    saves = feels_fear(target) and not (once and target.count(HARRIED_IN) == board.turn)
    if ability := trampling.named(attacker, plan.order.weapon):
        damage_dealt = trampling.losses(aim_trample(board, attacker, target, ability).exposures[0], GAME)
        ended: Courses = defaultdict(lambda: np.zeros(1))
        for plight, chances in _struck(target, (target.state, saves), np.ones(1), damage_dealt, once):
            ended[plight, History()] = either(ended[plight, History()], chances)
        return _summed_up(target, ended, plan.swings[0].hit_chance)
    blows = list(choose(board, attacker, plan.order).blows.values())
    courses: Courses = {((target.state, saves), hits.history_of(blows[0])): np.ones(1)}
    all_miss = 1.0
    for blow in blows:
        damage = cache(partial(_damage, blow, target.hp_to_lose))
        for _ in range(blow.rolls):
            all_miss *= 1 - blow.hit_chance
            after: Courses = defaultdict(lambda: np.zeros(1))
            for (plight, history), lost in courses.items():
                after[plight, history] = either(after[plight, history], lost * (1 - blow.hit_chance))
                landed, marks, dealt = damage(history)
                for part, amounts in hits.with_riders(landed, lost, dealt, GAME):
                    for next_plight, chances in _struck(target, plight, part, amounts, once):
                        after[next_plight, marks] = either(after[next_plight, marks], chances)
            courses = after
    return hits.finished_odds(_summed_up(target, courses, 1 - all_miss), plan, blows, [fallen(target)])


def _summed_up(target: Piece, courses: Courses, hit: float) -> Odds:
    worse = LADDER[LADDER.index(target.state) + 1 :] if target.fighting else ()
    ends = (*worse, fallen(target))
    outcomes = (
        (end, sum(float(lost.sum()) for ((state, _), _), lost in courses.items() if state == end)) for end in ends
    )
    likely = tuple(each for each in outcomes if each[1] > 0)
    return Odds(hit, sum(map(mean, courses.values())), likely)


def _damage(blow: BattleBlow, cap: int, history: History) -> tuple[BattleBlow, History, Chances]:
    """The blow as it lands after `history`, the history after it, and the chance that one roll hits for each amount."""
    blow, history = hits.as_it_lands(blow, history)
    chances = blow.harm.chances(cap) * (blow.hit_chance - blow.critical_chance)
    if critical := blow.critical:
        chances = either(chances, critical.chances(cap) * blow.critical_chance)
    return blow, history, chances


def _struck(
    target: Piece, plight: Plight, lost: Chances, damage: Chances, once: bool
) -> Iterator[tuple[Plight, Chances]]:
    state, saves = plight
    if state in ("routed", fallen(target)):
        yield plight, lost * damage.sum()
        return
    yield plight, lost * damage[0]
    hurt = added(lost, np.concatenate(([0], damage[1:])), target.hp_to_lose)
    left = target.hp_to_lose - np.arange(len(hurt))
    yield (fallen(target), False), hurt * (left == 0)
    dcs = np.array([morale_dc(hp, target.max_hp) or 0 if saves else 0 for hp in left.tolist()])
    for dc in np.unique(dcs).tolist():
        part = hurt * ((dcs == dc) & (left > 0))
        if not dc:
            yield plight, part
            continue
        passes = pass_chance(target, morale_save(dc), GAME)
        yield (state, not once), part * passes
        yield (LADDER[LADDER.index(state) + 1], not once), part * (1 - passes)
