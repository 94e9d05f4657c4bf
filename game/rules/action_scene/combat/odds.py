"""What an attack would do, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from game.board.board import Board
from game.board.dice import Dice
from game.board.piece import Piece, State
from game.engine.orders import MakeAttack
from game.engine.plans import AttackPlan, Odds, Swing
from game.rules.action_scene.combat import attacks
from game.rules.action_scene.figures.saves import save_chance
from game.rules.action_scene.weapons import criticals
from game.rules.action_scene.weapons.blows import SceneBlow, listed
from game.rules.action_scene.weapons.criticals import Verdict
from game.rules.common.conditions import total
from game.rules.common.damage import Chances, Harm, added, dice_chances, mean


def plan_attacks(board: Board, attacker: Piece, target: Piece) -> tuple[AttackPlan, ...]:
    return tuple(
        AttackPlan(
            MakeAttack(attacker.name, target.name, choice.name),
            choice.name,
            choice.routine[0].kind == "ranged",
            tuple(swing(board, blow) for blow in choice.blows.values()),
            tuple(dict.fromkeys(note for blow in choice.blows.values() for note in _notes(board, blow))),
            refusal=choice.refusal,
        )
        for choice in attacks.choices(board, attacker, target, attacks.occasion_of(board, attacker))
    )


def swing(board: Board, blow: SceneBlow) -> Swing:
    name, chances = blow.attack.name, _verdicts(board, blow)
    hit = chances["hit"] + chances["critical"]
    against = blow.contest.against if blow.contest else "no roll" if blow.attack.automatic else f"needs {blow.needs}"
    to_hit = () if blow.attack.automatic else blow.to_hit
    if (harm := blow.harm) is None:
        return Swing(name, against, to_hit, hit, blow.effect or "no damage", 0)
    less = total(blow.absorbed)
    expected = chances["hit"] * _mean(harm, blow.factor, Dice(), less)
    for row, share in criticals.critical_chances(board.field) if chances["critical"] else ():
        expected += chances["critical"] * share * _mean(harm, blow.factor * row.times, row.damage, less)
    damage = (f"({harm}) x{blow.factor}" if blow.factor > 1 else str(harm)) + f" less {less}" * bool(less)
    return Swing(name, against, to_hit, hit, damage, expected * (1 - blow.averted))


def odds(board: Board, attacker: Piece, plan: AttackPlan) -> Odds:
    """Follows every course of the routine: fumbles, a deflection, the critical chart, and the save against death."""
    if plan.refusal:
        return Odds(0, 0, ())
    target = board.pieces[plan.order.target]
    choice = attacks.choose(board, attacker, target, attacks.occasion_of(board, attacker), plan.order)
    cap = max(target.hp, 1)
    # The chance of each loss so far, by whether any roll has hit and whether any hit has landed.
    going: dict[tuple[bool, bool], Chances] = {(False, False): np.eye(1, cap + 1)[0]}
    ended, slain, no_hit = np.zeros(cap + 1), 0.0, 0.0
    for blow in choice.blows.values():
        chances = _verdicts(board, blow)
        damage, slays = _one_hit(board, blow, cap)
        after: dict[tuple[bool, bool], Chances] = defaultdict(lambda: np.zeros(cap + 1))
        for (tried, landed), lost in going.items():
            averted = 0 if tried else blow.averted
            ended += lost * chances["fumble"]
            no_hit += 0 if landed else lost.sum() * chances["fumble"]
            slain += lost.sum() * slays * (1 - averted)
            after[tried, landed] += lost * chances["miss"]
            after[tried or blow.averted > 0, landed] += lost * (chances["hit"] + chances["critical"]) * averted
            after[tried or blow.averted > 0, True] += added(lost, damage, cap) * (1 - averted)
        going = after
        if target.hp:
            for lost in going.values():
                ended[cap], lost[cap] = ended[cap] + lost[cap], 0
    no_hit += sum(lost.sum() for (_, landed), lost in going.items() if not landed)
    ended += sum(going.values())
    expected = mean(ended) + slain * cap if target.hp else 0
    return Odds(float(1 - no_hit), float(expected), tuple(_outcomes(target, float(ended[cap]), float(slain))))


def _outcomes(target: Piece, felled: float, slain: float) -> Iterator[tuple[State, float]]:
    lives = felled * save_chance(target) if target.player_character else 0
    if lives > 0 and target.fighting:
        yield "unconscious", lives
    if (dead := felled - lives + slain) > 0:
        yield "dead", dead


def _verdicts(board: Board, blow: SceneBlow) -> Mapping[Verdict, float]:
    if blow.contest or blow.attack.automatic:
        chance = blow.contest.chance if blow.contest else 1
        return {"critical": 0, "hit": chance, "miss": 1 - chance, "fumble": 0}
    return criticals.verdict_chances(criticals.mode(board.field), blow.needs)


def _one_hit(board: Board, blow: SceneBlow, cap: int) -> tuple[Chances, float]:
    """The chance that the roll hits for each amount, and apart from those, that it slays outright."""
    chances = _verdicts(board, blow)
    if (harm := blow.harm) is None:
        return np.eye(1, cap + 1)[0] * (chances["hit"] + chances["critical"]), 0
    less, slays = total(blow.absorbed), 0.0
    damage = _amounts(harm, blow.factor, Dice(), less, cap) * chances["hit"]
    for row, share in criticals.critical_chances(board.field):
        if row.slays:
            slays += chances["critical"] * share
        else:
            damage += _amounts(harm, blow.factor * row.times, row.damage, less, cap) * chances["critical"] * share
    return damage, slays


def _before_armor(harm: Harm, factor: int, more: Dice, cap: int) -> Chances:
    return added(Harm(harm.dice, 1, factor, harm.extra).chances(cap), dice_chances(more, cap), cap)


def _amounts(harm: Harm, factor: int, more: Dice, less: int, cap: int) -> Chances:
    whole = _before_armor(harm, factor, more, cap + less)
    return np.bincount(np.maximum(1, np.arange(len(whole)) - less), whole, cap + 1).astype(np.float64)


@lru_cache(maxsize=4096)
def _mean(harm: Harm, factor: int, more: Dice, less: int) -> float:
    """The plain mean, and what the least damage of 1 adds to the lowest rolls."""
    lowest = _before_armor(harm, factor, more, less + 1)
    raised = float(lowest @ (less + 1 - np.arange(len(lowest))))
    return harm.mean * factor + max(0, more.mean) - less + raised


def _notes(board: Board, blow: SceneBlow) -> Iterator[str]:
    if not (blow.contest or blow.attack.automatic):
        chances = _verdicts(board, blow)
        extremes = f"; {chances['critical'] * bool(blow.harm):.1%} a critical, {chances['fumble']:.1%} a fumble"
        yield f"Against {blow.against}{extremes * (criticals.mode(board.field) == 'charts')}"
    if blow.harm and blow.to_damage:
        yield f"Damage: {listed(blow.to_damage)}"
    yield from blow.notes
    if blow.attack.rider:
        yield f"Left to the game master: {blow.attack.rider}"
