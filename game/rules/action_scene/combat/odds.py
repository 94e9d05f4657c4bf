"""What an attack would do, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from game.board.board import Board
from game.board.dice import Dice
from game.board.piece import Piece, State
from game.engine.orders import MakeAttack
from game.engine.plans import AttackPlan, Odds, Swing
from game.rules.action_scene.combat import attacks
from game.rules.action_scene.combat.hits import free_blow, reaimed
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.injury import in_tie
from game.rules.action_scene.figures.saves import save_chance
from game.rules.action_scene.weapons import criticals
from game.rules.action_scene.weapons.blows import SceneBlow, listed
from game.rules.action_scene.weapons.criticals import Verdict
from game.rules.common import hit_chances, hits, trampling
from game.rules.common.abilities.grabs import holds
from game.rules.common.blows import Conditions, History
from game.rules.common.conditions import total
from game.rules.common.damage import Chances, Harm, added, dice_chances, either, mean


class _Course(NamedTuple):
    """How a routine stands after some of its rolls, apart from the target's hit points."""

    conditions: Conditions
    history: History
    tried_to_deflect: bool = False
    """Whether the target has used its one chance to deflect a hit."""
    has_hit: bool = False
    has_fumbled: bool = False


def plan_attacks(board: Board, attacker: Piece, target: Piece) -> tuple[AttackPlan, ...]:
    choices = attacks.choices(board, attacker, target, attacks.occasion_of(board, attacker))
    routines = tuple(_plan(board, MakeAttack(attacker.name, target.name, each.name), each) for each in choices)
    return (*routines, *trampling.plans(attacker, target, partial(attacks.aim_trample, board, attacker, target), GAME))


def _plan(board: Board, order: MakeAttack, choice: attacks.SceneRoutine) -> AttackPlan:
    ranged, blows = choice.routine[0].kind == "ranged", list(choice.blows.values())
    if choice.refusal:
        return AttackPlan(order, choice.name, ranged, refusal=choice.refusal)
    injures = len(blows) > 1 and (board.field.options.get("pain") or criticals.mode(board.field) == "charts")
    injuries = ("the effect of wounds and of the charts on the later attacks",) if injures else ()
    notes = dict.fromkeys(note for blow in blows for note in _notes(board, blow))
    left_out = hit_chances.left_out(blows, len(blows), *injuries)
    return AttackPlan(order, choice.name, ranged, _swings(board, blows), (*notes, *left_out))


def allows_attack(board: Board, order: MakeAttack) -> bool:
    plans = plan_attacks(board, board.pieces[order.piece], board.pieces[order.target])
    return any(order.weapon in (None, plan.order.weapon) and not plan.refusal for plan in plans)


def swing(board: Board, blow: SceneBlow) -> Swing:
    """Of an attack that is made by itself."""
    return _swings(board, [blow])[0]


def _swings(board: Board, blows: Sequence[SceneBlow]) -> tuple[Swing, ...]:
    plain = [_swing(board, blow) for blow in blows]
    expectations = hit_chances.expectations(
        [(blow, [each.hit_chance]) for blow, each in zip(blows, plain, strict=True)], GAME
    )
    return tuple(
        replace(each, mean_damage=each.mean_damage + more.damage, conditions=more.conditions) if any(more) else each
        for each, more in zip(plain, expectations, strict=True)
    )


def _swing(board: Board, blow: SceneBlow) -> Swing:
    name, chances = blow.attack.name, _verdicts(board, blow)
    hit = chances["hit"] + chances["critical"]
    against = blow.contest.against if blow.contest else "no roll" if blow.automatic else f"needs {blow.needs}"
    to_hit = () if blow.automatic else blow.to_hit
    if (harm := blow.harm) is None:
        return Swing(name, against, to_hit, hit, blow.effect or "no damage", 0)
    less = total(blow.absorbed)
    expected = chances["hit"] * _mean(harm, blow.factor, Dice(), less)
    for row, share in criticals.critical_chances(board.field) if chances["critical"] else ():
        expected += chances["critical"] * share * _mean(harm, blow.factor * row.times, row.damage, less)
    damage = f"({harm}) x{blow.factor}" if blow.factor > 1 else str(harm)
    if less:
        damage += f" less {less}"
    return Swing(name, against, to_hit, hit, damage, expected * (1 - blow.averted))


def odds(board: Board, attacker: Piece, plan: AttackPlan) -> Odds:
    """Follows every course of the routine: fumbles, a deflection, the critical chart, and the save against death."""
    if plan.refusal:
        return Odds(0, 0, ())
    target = board.pieces[plan.order.target]
    if ability := trampling.named(attacker, plan.order.weapon):
        losses = trampling.losses(attacks.aim_trample(board, attacker, target, ability).exposures[0], GAME)
        return Odds(plan.swings[0].hit_chance, mean(losses), tuple(_outcomes(target, float(losses[-1]), 0)))
    choice = attacks.choose(board, attacker, target, attacks.occasion_of(board, attacker), plan.order)
    cap, blows = max(target.hp, 1), list(choice.blows.values())
    # The chance of each loss so far, for each course.
    courses = {_Course(target.conditions, hits.history_of(blows[0])): np.eye(1, cap + 1)[0]}
    slain = 0.0
    for planned, needs_hold in hit_chances.with_rakes(board, blows, free_blow):
        one_hit = cache(partial(_one_hit, board, planned, cap))
        after: dict[_Course, Chances] = defaultdict(lambda: np.zeros(cap + 1))
        for course, lost in courses.items():
            counted = course.conditions
            if in_tie(board) and not needs_hold:
                counted = tuple(each for each in counted if each in target.conditions)
            blow, history, damage, slays = one_hit(counted, History() if needs_hold else course.history)
            if not holds(board, attacker, blow.target) if needs_hold else course.has_fumbled:
                after[course] += lost
                continue
            if target.hp:
                # The routine ends when the target falls.
                after[course][cap] += lost[cap]
                lost[cap] = 0
            chances, averted = _verdicts(board, blow), 0 if course.tried_to_deflect else blow.averted
            tried = course._replace(tried_to_deflect=course.tried_to_deflect or blow.averted > 0)
            slain += lost.sum() * slays * (1 - averted)
            after[course._replace(has_fumbled=True)] += lost * chances["fumble"]
            after[course] += lost * chances["miss"]
            after[tried] += lost * (chances["hit"] + chances["critical"]) * averted
            waiting = tuple(each for each in course.conditions if each not in counted)
            for part, amounts, has in hit_chances.with_riders(blow, target, lost, damage, GAME):
                hit = tried._replace(conditions=tuple(dict.fromkeys(has + waiting)), history=history, has_hit=True)
                after[hit] += added(part, amounts, cap) * (1 - averted)
        courses = after
    ended = np.sum(list(courses.values()), axis=0)
    no_hit = sum(float(lost.sum()) for course, lost in courses.items() if not course.has_hit)
    expected = mean(ended) + slain * cap if target.hp else 0
    found = Odds(1 - no_hit, float(expected), tuple(_outcomes(target, float(ended[cap]), float(slain))))
    standing = ((course.conditions, float(lost[:cap].sum())) for course, lost in courses.items())
    return hit_chances.finished_odds(found, plan, blows, standing, ("unconscious", "dead"))


def _outcomes(target: Piece, felled: float, slain: float) -> Iterator[tuple[State, float]]:
    lives = felled * save_chance(target) if target.player_character else 0
    if lives > 0 and target.fighting:
        yield "unconscious", lives
    if (dead := felled - lives + slain) > 0:
        yield "dead", dead


def _verdicts(board: Board, blow: SceneBlow) -> Mapping[Verdict, float]:
    """After any miss chance."""
    chances: Mapping[Verdict, float]
    if blow.contest or blow.automatic:
        chance = blow.contest.chance if blow.contest else 1
        chances = {"critical": 0, "hit": chance, "miss": 1 - chance, "fumble": 0}
    else:
        chances = criticals.verdict_chances(criticals.mode(board.field), blow.needs)
    if blow.contest or (blow.can_be_critical and not blow.miss_chance):
        return chances
    lands, hit = 1 - blow.miss_chance / 100, chances["hit"] + chances["critical"]
    critical = chances["critical"] * lands if blow.can_be_critical else 0
    return {**chances, "critical": critical, "hit": hit * lands - critical, "miss": chances["miss"] + hit * (1 - lands)}


def _one_hit(
    board: Board, blow: SceneBlow, cap: int, has: Conditions, history: History
) -> tuple[SceneBlow, History, Chances, float]:
    """The blow as it lands, the history after it, the chance that it hits for each amount, and that it slays."""
    blow, history = hits.as_it_lands(reaimed(board, blow, has), history)
    chances = _verdicts(board, blow)
    if (harm := blow.harm) is None:
        return blow, history, np.eye(1, cap + 1)[0] * (chances["hit"] + chances["critical"]), 0
    less, slays, stopped = total(blow.absorbed), 0.0, _stopped(harm)
    damage = _amounts(harm, blow.factor, Dice(), less, cap) * chances["hit"]
    for row, share in criticals.critical_chances(board.field):
        if row.slays:
            slays += chances["critical"] * share * (1 - stopped)
            damage[0] += chances["critical"] * share * stopped
        else:
            damage += _amounts(harm, blow.factor * row.times, row.damage, less, cap) * chances["critical"] * share
    return blow, history, damage, slays


def _stopped(harm: Harm) -> float:
    """The chance that the target's nature stops all the damage, and so even the least point."""
    return float(harm.chances(1)[0]) if any(part.why for part in harm.parts) else 0


def _before_armor(harm: Harm, factor: int, more: Dice, cap: int) -> Chances:
    """Of the hits that are not stopped."""
    rolled = either(replace(harm, factor=factor).chances(cap), np.array([-_stopped(harm)]))
    return added(rolled, dice_chances(more, cap), cap)


def _amounts(harm: Harm, factor: int, more: Dice, less: int, cap: int) -> Chances:
    whole = _before_armor(harm, factor, more, cap + less)
    amounts = np.bincount(np.maximum(1, np.arange(len(whole)) - less), whole, cap + 1).astype(np.float64)
    amounts[0] = _stopped(harm)
    return amounts


@lru_cache(maxsize=4096)
def _mean(harm: Harm, factor: int, more: Dice, less: int) -> float:
    """The plain mean, and what the least damage of 1 adds to the lowest rolls."""
    lowest = _before_armor(harm, factor, more, less + 1)
    raised = float(lowest @ (less + 1 - np.arange(len(lowest))))
    return harm.mean * factor + (max(0, more.mean) - less) * (1 - _stopped(harm)) + raised


def _notes(board: Board, blow: SceneBlow) -> Iterator[str]:
    if not (blow.contest or blow.automatic):
        chances = _verdicts(board, blow)
        critical = chances["critical"] if blow.harm else 0
        extremes = f"; {critical:.1%} a critical, {chances['fumble']:.1%} a fumble"
        yield f"Against {blow.against}{extremes if criticals.mode(board.field) == 'charts' else ''}"
    if blow.harm and blow.to_damage:
        yield f"Damage: {listed(blow.to_damage)}"
    yield from blow.notes
    yield from hit_chances.rider_notes(blow, GAME)
