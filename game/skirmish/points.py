"""A creature's cost in points: a product of powers of its figures, with the powers fitted to simulated battles."""

import math
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache

from game.board.board import Board
from game.board.creature import SIZES, Attack, Creature, Routine
from game.board.effects import Ability, ConditionEffect, DamageEffect, HealingEffect, SapEffect, SlayEffect
from game.board.piece import Kind
from game.files.creatures import stands_alone
from game.folders import ASSETS
from game.rules.common.editions import third_edition

WEIGHTS_FILE = ASSETS / "points.toml"

# The opponent against whom every figure is measured: a seasoned soldier.
_AC, _ATTACK_BONUS, _SAVE_BONUS, _BLOW, _MORALE_DC = 16, 6, 3, 9, 15
# A battle gives an ability about this many goes in which to be used.
_GOES = 4


def points(creature: Creature, kind: Kind | None = None) -> int:
    """The cost of one piece of that kind; by default, of the kind that the creature usually makes."""
    return max(1, round(exact_points(creature, kind or usual_kind(creature))))


def usual_kind(creature: Creature) -> Kind:
    if creature.is_old_school:
        return "figure"
    return "character" if stands_alone(creature) else "unit"


def side_points(board: Board) -> Counter[str]:
    """What each side's pieces cost, reserves included. A piece that starts hurt costs in proportion."""
    totals: Counter[str] = Counter()
    for piece in board.pieces.values():
        if piece.in_battle:
            totals[piece.side] += math.ceil(points(piece.creature, piece.kind) * piece.hp / piece.max_hp)
    return totals


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    """The weights for each kind of piece."""
    return tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


@lru_cache(maxsize=4096)
def exact_points(creature: Creature, kind: Kind) -> float:
    weights = _weights()[kind]
    return math.exp(sum(weights[name] * value for name, value in terms(creature).items()))


def terms(creature: Creature) -> dict[str, float]:
    """What the logarithm of the cost is a weighted sum of. More of each is better for the creature."""
    morale, creature = creature.morale, third_edition(creature)
    melee, missile = (
        max((_damage(each, kind) for each in creature.routines), default=0) for kind in ("melee", "ranged")
    )
    blow = max(melee, missile) + 0.5
    attacks = [attack for routine in creature.routines for attack in routine]
    powers = [(each, _uses(each)) for each in (*creature.abilities, *creature.spells)]
    longest_ft = max((_range_ft(each) for each in attacks if each.kind == "ranged"), default=0)
    reduction = creature.reduction.amount if creature.reduction else 0
    nerve = _chance(creature.will, _MORALE_DC) if morale is None else morale / 12
    return {
        "base": 1,
        "hit_points": math.log(creature.hp / 10),
        "armour": -math.log(2 * _chance(_ATTACK_BONUS, creature.ac)) + max(0, creature.ac - 25) / 20,
        "damage": math.log(blow / 4),
        "accuracy": math.log(2 * max(map(_hit_chance, attacks), default=0.05)),
        "missiles": missile / blow * math.log1p(longest_ft / 30),
        "speed": math.log((max(creature.speeds_ft.values()) + 5) / 35),
        "flight": float(creature.fly_ft > 0),
        "reach": math.log1p(max([creature.reach_ft, *(each.reach_ft or 0 for each in attacks)]) / 5) - math.log(2),
        "smallness": (SIZES.index("medium") - SIZES.index(creature.size)) / 2,
        "initiative": max(-1, min(creature.initiative / 5, 2)),
        "nerve": 0.5 if creature.fearless else nerve - 0.5,
        "reduction": math.log1p(reduction / _BLOW * (1 + reduction / _BLOW)),
        "recovery": math.log1p(_GOES * (creature.regeneration + creature.fast_healing) / creature.hp),
        "elusiveness": _elusiveness(creature),
        "ability_damage": math.log1p(sum(uses * _dealt(each) for each, uses in powers) / blow),
        "disabling": math.log1p(sum(uses * _disabling(each) for each, uses in powers)),
    }


def _chance(bonus: int, needed: int) -> float:
    return min(max(21 + bonus - needed, 1), 19) / 20


def _hit_chance(attack: Attack) -> float:
    return 1 if attack.automatic else _chance(attack.bonus, 10 if attack.touch else _AC)


def _damage(routine: Routine, kind: str) -> float:
    """What the routine's attacks of that kind can expect to deal."""
    hits = (
        (
            attack,
            (max(1, attack.damage.mean) if attack.damage else 0) + sum(max(0, each.dice.mean) for each in attack.extra),
        )
        for attack in routine
        if attack.kind == kind
    )
    return sum(_hit_chance(attack) * damage for attack, damage in hits)


def _range_ft(attack: Attack) -> float:
    return min(attack.increment_ft or (attack.bands_ft or (attack.max_range_ft or 0,))[0], 150)


def _elusiveness(creature: Creature) -> float:
    """From 0, for one that every hit hurts, to 1 or more for one that ordinary weapons cannot."""
    immune = "incorporeal" in creature.subtypes or any(each.endswith("weapons") for each in creature.immune)
    return immune + creature.miss_chance / 100 + (0.3 if creature.halved else 0)


def _uses(ability: Ability) -> float:
    """The share of its goes in which the ability tells."""
    if ability.trigger in ("cast", "use"):
        recharged = 1 / ability.recharge.mean if ability.recharge and ability.recharge.mean > 1 else 1
        return min(recharged, 1 if ability.uses is None else ability.uses / _GOES)
    return {"hit": 0.5, "gaze": 1, "aura": 0.3, "sneak": 0.15, "death": 0.2}.get(ability.trigger, 0.25)


def _breadth(ability: Ability) -> float:
    return 1 + min(ability.size_ft, 40) / 20 if ability.template else 1


def _dealt(ability: Ability) -> float:
    """Its damage and healing."""
    dice = (each.dice for each in ability.effects if isinstance(each, DamageEffect | HealingEffect))
    return sum(max(0, each.mean) for each in dice) * _breadth(ability) * (0.75 if ability.save else 1)


def _disabling(ability: Ability) -> float:
    """About how many victims it takes out of the fight at each use."""
    share = 0.0
    for effect in ability.effects:
        match effect:
            case SlayEffect():
                share += 1
            case SapEffect(score=score, dice=dice):
                share += min(1, max(0, dice.mean) / (4 if score == "levels" else 12))
            case ConditionEffect(condition=condition):
                share += 1 if condition.stops_action or "felled" in condition.marks else 0.2
    fails = 1 - _chance(_SAVE_BONUS, ability.dc) if ability.save else 1
    return min(share, 1) * fails * _breadth(ability)
