"""How much of a target an attack can expect to take, as a share of what it has left."""

from collections.abc import Sequence
from typing import NamedTuple

from game.board.piece import Piece
from game.engine.orders import MakeAttack
from game.engine.plans import AttackPlan
from game.players.tactician.condition_values import condition_share

_LEAST_CHANCE = 1 / 20
# The share of the rest of a fight that a rider's condition is taken to cover, and that of one which fells.
_RIDER_SHARE, _FELLING_SHARE = 0.3, 0.7

Nerve = tuple[float, float, float]
"""The share of its strength that a piece can expect to lose to a morale save at half its hit points, and at a quarter,
and the share that it loses for its thinner ranks on falling to either."""


class Routine(NamedTuple):
    order: MakeAttack
    swings: tuple[tuple[float, float, float], ...]
    """For each attack, the chance of a hit, its mean damage, and the share that its conditions take."""


def routine_of(plan: AttackPlan, target: Piece) -> Routine:
    swings = []
    for swing in plan.swings:
        if swing.hit_chance:
            hindrance = sum(
                -chance
                * condition_share(target, condition)
                * (_FELLING_SHARE if condition.stops_action else _RIDER_SHARE)
                for condition, chance in swing.conditions
            )
            swings.append((swing.hit_chance, swing.mean_damage / swing.hit_chance, hindrance / swing.hit_chance))
    return Routine(plan.order, tuple(swings))


def hindered(routine: Routine, less: float) -> Routine:
    """With so much off each chance to hit."""
    swings = tuple([(max(chance - less, _LEAST_CHANCE), damage, share) for chance, damage, share in routine.swings])
    return Routine(routine.order, swings)


def share_of(routine: Routine, hp: int, max_hp: int, nerve: Nerve, less: float = 0) -> float:
    """With `less` off each chance to hit. Overkill is wasted."""
    hp = max(1, hp)
    left = spirit = 1.0
    for chance, damage, hindrance in routine.swings:
        chance, after = max(chance - less, _LEAST_CHANCE), max(0.0, left - damage / hp)
        if damage and 2 * after * hp <= max_hp:
            is_lower = 4 * after * hp <= max_hp
            hindrance += nerve[is_lower] + (nerve[2] if (4 if is_lower else 2) * left * hp > max_hp else 0)
        if after:
            spirit -= spirit * chance * min(1.0, hindrance) * after / left
        left -= chance * (left - after)
    lost = 1 - left * spirit
    if nerve[0] and routine.swings and 2 * left * hp > max_hp:
        # Below half, every hit calls for a save, so many light hits put a unit to flight long before they kill it.
        lost *= hp / min(hp, hp - max_hp / 2 + routine.swings[0][1] / nerve[0])
    return min(lost, 1.0)


def best_routine(
    routines: Sequence[Routine], hp: int, max_hp: int, nerve: Nerve, less: float = 0
) -> tuple[float, MakeAttack | None]:
    shares = [(share_of(routine, hp, max_hp, nerve, less), routine.order) for routine in routines]
    return max(shares, key=lambda each: each[0], default=(0.0, None))
