"""The attack roll of a touch or a ray."""

from dataclasses import replace

from game.board.board import Board
from game.board.effects import HealingEffect
from game.rules.common import conditions
from game.rules.common.blows import zone_miss_chance
from game.rules.common.editions import third_edition
from game.rules.common.effects.exposure import Exposure, TouchAttack
from game.rules.common.sight import cover


def with_attack_roll(board: Board, exposure: Exposure) -> Exposure:
    """A friend needs no hitting. The roll is that of the user's best weapon of the kind, at the target's touch AC."""
    user, piece, is_ray = exposure.user, exposure.piece, exposure.ability.attack_roll == "ray"
    helpful = any(isinstance(each, HealingEffect) for each in exposure.effects.values())
    if not (user and exposure.ability.attack_roll and board.are_enemies(user, piece)) or exposure.spared or helpful:
        return exposure
    creature, target = third_edition(user.creature), third_edition(piece.creature)
    attacks = [attack for routine in creature.routines for attack in routine]
    fitting = [attack for attack in attacks if (attack.kind == "ranged") == is_ray] or attacks
    bonus = max((attack.bonus for attack in fitting), default=creature.levels // 2)
    ac = target.ac if target.touch_ac is None else target.touch_ac
    if is_ray:
        to_hit, to_ac = conditions.modifiers(user, "attack"), conditions.modifiers(piece, "ac") + cover(board, piece)
    else:
        to_hit = conditions.modifiers(user, "attack", "melee_attack")
        to_ac = conditions.modifiers(piece, "ac", "melee_ac")
    chances = (exposure.miss_chance, piece.creature.miss_chance, *(each.miss_chance for each in piece.conditions))
    return replace(
        exposure,
        attack=TouchAttack(bonus + conditions.total(to_hit), ac + conditions.total(to_ac)),
        miss_chance=max(zone_miss_chance(board, user, piece), *chances),
    )
