"""What an attack would do, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np

from game.board.board import Board
from game.board.dice import Dice
from game.board.piece import Piece, State
from game.engine.orders import MakeAttack
from game.engine.plans import AttackPlan, Odds, Swing
from game.rules.action_scene.combat import attacks
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.saves import save_chance
from game.rules.action_scene.weapons import criticals
from game.rules.action_scene.weapons.blows import SceneBlow, listed
from game.rules.action_scene.weapons.criticals import Verdict
from game.rules.common import hits, trampling
from game.rules.common.blows import History
from game.rules.common.conditions import total
from game.rules.common.damage import Chances, Harm, added, dice_chances, either, mean

_Courses = dict[tuple[bool, bool, History], Chances]


def plan_attacks(board: Board, attacker: Piece, target: Piece) -> tuple[AttackPlan, ...]:
    routines = tuple(
        AttackPlan(
            MakeAttack(attacker.name, target.name, choice.name),
            choice.name,
            choice.routine[0].kind == "ranged",
            _swings(board, list(choice.blows.values())),
            tuple(dict.fromkeys(note for blow in choice.blows.values() for note in _notes(board, blow))),
            refusal=choice.refusal,
        )
        for choice in attacks.choices(board, attacker, target, attacks.occasion_of(board, attacker))
    )
    return (*routines, *trampling.plans(attacker, target, partial(attacks.aim_trample, board, attacker, target), GAME))


def allows_attack(board: Board, order: MakeAttack) -> bool:
    plans = plan_attacks(board, board.pieces[order.piece], board.pieces[order.target])
    return any(order.weapon in (None, plan.order.weapon) and not plan.refusal for plan in plans)


def swing(board: Board, blow: SceneBlow) -> Swing:
    """Of an attack that is made by itself."""
    return _swings(board, [blow])[0]


def _swings(board: Board, blows: Sequence[SceneBlow]) -> tuple[Swing, ...]:
    plain = [_swing(board, blow) for blow in blows]
    prospects = hits.prospects([(blow, [each.hit_chance]) for blow, each in zip(blows, plain, strict=True)], GAME)
    return tuple(
        replace(each, mean_damage=each.mean_damage + more.damage, conditions=more.conditions) if any(more) else each
        for each, more in zip(plain, prospects, strict=True)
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
    cap = max(target.hp, 1)
    # The chance of each loss so far, by whether any roll has hit, whether any hit has landed, and the history.
    blows = list(choice.blows.values())
    going: _Courses = {(False, False, hits.history_of(blows[0])): np.eye(1, cap + 1)[0]}
    ended, slain, no_hit = np.zeros(cap + 1), 0.0, 0.0
    for blow in blows:
        chances = _verdicts(board, blow)
        one_hit = cache(partial(_one_hit, board, blow, cap))
        after: _Courses = defaultdict(lambda: np.zeros(cap + 1))
        for (tried, landed, history), lost in going.items():
            averted, now_tried = 0 if tried else blow.averted, tried or blow.averted > 0
            as_landed, marks, damage, slays = one_hit(history)
            ended += lost * chances["fumble"]
            no_hit += 0 if landed else lost.sum() * chances["fumble"]
            slain += lost.sum() * slays * (1 - averted)
            after[tried, landed, history] += lost * chances["miss"]
            after[now_tried, landed, history] += lost * (chances["hit"] + chances["critical"]) * averted
            for part, amounts in hits.with_riders(as_landed, lost, damage, GAME):
                after[now_tried, True, marks] += added(part, amounts, cap) * (1 - averted)
        going = after
        if target.hp:
            for lost in going.values():
                ended[cap], lost[cap] = ended[cap] + lost[cap], 0
    no_hit += sum(lost.sum() for (_, landed, _), lost in going.items() if not landed)
    ended += sum(going.values())
    expected = mean(ended) + slain * cap if target.hp else 0
    outcomes = tuple(_outcomes(target, float(ended[cap]), float(slain)))
    found = Odds(float(1 - no_hit), float(expected), outcomes)
    return hits.finished_odds(found, plan, blows, ("unconscious", "dead"))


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


def _one_hit(board: Board, blow: SceneBlow, cap: int, history: History) -> tuple[SceneBlow, History, Chances, float]:
    """The blow as it lands, the history after it, the chance that it hits for each amount, and that it slays."""
    blow, history = hits.as_it_lands(blow, history)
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
    yield from hits.rider_notes(blow, GAME)
