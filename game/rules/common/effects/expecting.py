"""The exact chances of what `resolving` rolls."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.board.conditions import FELLED
from game.board.dice import d20_chance
from game.board.effects import Condition, ConditionEffect, DamageEffect, Effect, HealingEffect, SapEffect
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Chances, dice_chances, either, mean
from game.rules.common.effects import sapping
from game.rules.common.effects.exposure import Exposure
from game.rules.common.effects.saving import pass_chance


class Losses(NamedTuple):
    """The chance of each loss up to the piece's hit points, by whether the ability takes hold. Together they make 1."""

    if_failed: Chances
    otherwise: Chances


def reach_chance(exposure: Exposure) -> float:
    """That the ability gets past immunity, an attack roll, spell resistance and a miss chance."""
    if exposure.spared:
        return 0
    hits = d20_chance(exposure.attack.needs) if exposure.attack else 1
    return hits * d20_chance(exposure.resistance_needs or 0) * (1 - exposure.miss_chance / 100)


def fail_chance(exposure: Exposure, game: Consequences) -> float:
    """That it reaches the piece and takes hold."""
    counts = _failure_counts(exposure, game)
    return reach_chance(exposure) * sum(chance for count, chance in counts if exposure.takes_hold(count))


def losses(exposure: Exposure, game: Consequences) -> Losses:
    cap, reach = exposure.piece.hp_to_lose, reach_chance(exposure)
    if_failed, otherwise = np.zeros(1), np.array([1.0 - reach])
    if not reach:
        return Losses(if_failed, otherwise)
    pairs = _loss_pairs(exposure)
    chances = np.array(list(pairs.values())) * reach
    for failures, share in _failure_counts(exposure, game):
        totals = [min(cap, exposure.total(*pair, failures)) for pair in pairs]
        found = np.bincount(totals, chances * share).astype(np.float64)
        if exposure.takes_hold(failures):
            if_failed = either(if_failed, found)
        else:
            otherwise = either(otherwise, found)
    return Losses(if_failed, otherwise)


def expected_change(exposure: Exposure, game: Consequences) -> float:
    """The hit points that the piece can expect to gain, or to lose where negative."""
    piece = exposure.piece
    cures = [effect for effect in exposure.effects.values() if isinstance(effect, HealingEffect)]
    if not cures:
        return -sum(map(mean, losses(exposure, game)))
    room = piece.max_hp - piece.hp
    gains = (
        chance * min(room, exposure.total(amount, 0, 1)) for cure in cures for amount, chance in _amounts(cure, room)
    )
    return min(room, sum(gains))


def condition_chances(exposure: Exposure, game: Consequences) -> Iterator[tuple[Condition, float]]:
    """Each condition that the piece may gain, with its chance."""
    piece, fails = exposure.piece, fail_chance(exposure, game)
    for effect in exposure.effects.values():
        if exposure.takes_creatures(effect):
            continue
        if isinstance(effect, ConditionEffect):
            reach = reach_chance(exposure)
            yield effect.condition, {"failed": fails, "passed": reach - fails, "always": reach}[effect.when]
        elif isinstance(effect, SapEffect):
            yield sapping.condition_after(piece, effect.score, round(effect.dice.mean)), fails
            amounts = _amounts(effect, effect.dice.most)
            spent = sum(chance for points, chance in amounts if sapping.is_spent(piece, effect.score, points))
            if spent and effect.score not in ("con", "levels"):
                yield FELLED, fails * spent


def _failure_counts(exposure: Exposure, game: Consequences) -> list[tuple[int, float]]:
    if exposure.save is None:
        return [(1, 1.0)]
    passes, count = pass_chance(exposure.piece, exposure.save, game), exposure.saves
    # A unit of very many creatures would overflow the binomial coefficient, so the chances are built up instead.
    chances = np.ones(1)
    for _ in range(count):
        chances = np.convolve(chances, (passes, 1 - passes))
    return [(failures, chance) for failures, chance in enumerate(chances.tolist()) if chance > 1e-15]


def _amounts(effect: Effect, most: int) -> list[tuple[int, float]]:
    """Each amount that the effect's dice can show, where `most` stands for any that is greater."""
    if not isinstance(effect, DamageEffect | HealingEffect | SapEffect):
        return [(0, 1.0)]
    chances = dice_chances(effect.dice, max(1, most)).tolist()
    return [(max(effect.dice.floor, amount), chance) for amount, chance in enumerate(chances) if chance]


def _loss_pairs(exposure: Exposure) -> dict[tuple[int, int], float]:
    """The chance of each pair of losses for one creature: on a failed save, and on a passed one."""
    piece = exposure.piece
    cap = piece.hp_to_lose if exposure.creatures is None else piece.creature.hp
    pairs = {(0, 0): 1.0}
    for effect in exposure.effects.values():
        enough = effect.dice.most if isinstance(effect, SapEffect) else 0
        if isinstance(effect, DamageEffect):
            part = exposure.part(effect)
            enough = 2 * math.ceil((cap + part.less) * 100 / part.percent)
        added: dict[tuple[int, int], float] = defaultdict(float)
        for amount, chance in _amounts(effect, enough):
            failed, passed = exposure.loss(effect, amount, False), exposure.loss(effect, amount, True)
            for before, so_far in pairs.items():
                added[min(cap, before[0] + failed), min(cap, before[1] + passed)] += so_far * chance
        pairs = added
    return pairs
