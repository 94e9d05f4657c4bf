"""Abilities and defences in words, for cards, buttons and previews."""

from collections.abc import Callable, Iterator

from game.board.battlefield import FEET_PER_INCH
from game.board.creature import Creature
from game.board.effects import (
    Ability,
    ConditionEffect,
    DamageEffect,
    Duration,
    Effect,
    HealingEffect,
    SapEffect,
    SaveKind,
    SlayEffect,
    ZoneEffect,
)
from game.rules.common import conditions
from game.rules.common.condition_words import describe_condition
from game.rules.common.consequences import Consequences
from game.rules.common.effects import defences, expecting
from game.rules.common.effects.exposure import Exposure
from game.rules.common.effects.sapping import SCORE_NAMES
from game.rules.common.effects.saving import SAVE_NAMES

_WHEN = {
    "hit": "on a hit",
    "hold": "on a piece that it holds",
    "swallow": "each go inside",
    "rend": "when two such attacks hit",
    "sneak": "on a flanked or helpless target",
    "hurt": "once it is hurt",
    "struck": "on whoever hits it in melee",
    "charge": "in a charge",
    "trample": "on those that it tramples",
    "death": "when it falls",
}


def describe_effect(effect: Effect) -> str:
    match effect:
        case DamageEffect(dice, kind):
            return f"{dice} {kind or 'damage'}"
        case HealingEffect(dice):
            return f"{dice} healing"
        case SapEffect(score, dice):
            return f"{dice} {'level' if score == 'levels' and dice.most == 1 else SCORE_NAMES[score]}"
        case ConditionEffect(condition, lasts):
            name = describe_condition(condition, "turn")
            if effect.when == "passed":
                name += " on a passed save"
            if lasts is None or lasts.unit in ("until healed", "for good"):
                return f"{name} {lasts.unit}" if lasts else name
            return f"{name} for {_length(lasts)}"
    return "turned to stone" if effect.how == "petrification" else "death"


def _length(lasts: Duration) -> str:
    if lasts.unit == "minute" and not lasts.amount.count and lasts.amount.most >= 120 and not lasts.amount.most % 60:
        return f"{lasts.amount.most // 60} hours"
    return f"{lasts.amount} {lasts.unit}{'' if lasts.amount.most == 1 else 's'}"


def describe_ability(ability: Ability, say: Callable[[float], str], save: SaveKind | None = None) -> str:
    """What it does, where and against which save. `say` words a length in inches; `save` replaces the ability's own."""
    parts = [
        " and ".join(map(describe_effect, ability.effects)) or ("a zone" if ability.zone else "no effect in a fight")
    ]
    if ability.trigger in _WHEN and ability.effects:
        parts[0] += f" {_WHEN[ability.trigger]}"
    if ability.hit_dice:
        parts[0] += f" on {ability.hit_dice} Hit Dice of {' or '.join(ability.types) or 'creatures'}"
    elif ability.creatures and ability.creatures > 1:
        parts[0] += f" on {ability.creatures} creatures"
    if ability.later:
        parts.append(f"{' and '.join(map(describe_effect, ability.later))} a minute later")
    size, reach = say(ability.size_ft / FEET_PER_INCH), say(ability.range_ft / FEET_PER_INCH)
    if ability.centred:
        whom = "all round it" if ability.zone or ability.affects == "all" else ability.affects
        parts.append(f"{whom} within {size}" if ability.template else "on itself")
    elif ability.template:
        parts.append(f"{size} {'radius' if ability.template == 'circle' else ability.template}")
    if ability.trigger in ("gaze", "aura", "death"):
        parts.append(f"within {reach}")
    elif ability.trigger in ("cast", "use") and ability.template in (None, "circle", "wall") and not ability.centred:
        parts.append(f"range {reach}" if ability.range_ft else "touch")
    if (save := save or ability.save) and not ability.heals:
        halves = any(isinstance(each, DamageEffect) and each.on_save == "half" for each in ability.effects)
        dc = f" DC {ability.dc}" if save in ("fort", "ref", "will", "grapple") else ""
        roll = f"{SAVE_NAMES[save]} {'check' if save == 'grapple' else 'save'}{dc}"
        if save in ("wands", "paralysis", "breath", "spells"):
            roll = f"save against {save}"
        parts.append(f"{roll} for half" if halves else roll)
    if ability.attack_roll:
        parts.append("needs a ray to hit" if ability.attack_roll == "ray" else "needs a roll to hit")
    if zone := ability.zone:
        stays = f"stays {_length(zone.lasts)}" if zone.lasts and zone.lasts.unit != "for good" else "stays"
        parts += filter(None, (stays, describe_ground(zone)))
    if ability.recharge:
        parts.append(f"again after {ability.recharge} goes")
    return ", ".join(parts)


def describe_ground(zone: ZoneEffect) -> str:
    """What a zone does to movement and sight."""
    parts = [f"moving costs x{zone.cost}"] if zone.cost > 1 else []
    if zone.sight_ft is not None:
        parts.append(f"blocks sight beyond {zone.sight_ft:g} ft" if zone.sight_ft else "blocks sight")
    return ", ".join([*parts, f"{zone.miss_chance}% miss chance"] if zone.miss_chance else parts)


def describe_exposure(exposure: Exposure, game: Consequences) -> str:
    """A few words on how an ability would touch one piece."""
    if exposure.spared:
        return exposure.spared
    words = [f"{exposure.creatures} caught"] if exposure.creatures is not None else []
    if (reach := expecting.reach_chance(exposure)) < 1:
        failing = "to miss" if exposure.resistance_needs is None else "to fail" if exposure.attack else "resisted"
        words.append(f"{1 - reach:.0%} {failing}")
    words += exposure.defences_met
    for condition, chance in expecting.condition_chances(exposure, game):
        name = "shaken" if conditions.shakes(exposure.piece, condition) else condition.name
        words.append(name if chance == 1 else f"{chance:.0%} {name}")
    if exposure.creatures is None and any(isinstance(each, SlayEffect) for each in exposure.effects.values()):
        words.append(f"{expecting.fail_chance(exposure, game):.0%} slain")
    if exposure.ability.heals and any(isinstance(each, DamageEffect) for each in exposure.effects.values()):
        words.append("harmed, being undead")
    return ", ".join(words) or "caught"


def describe_defences(creature: Creature) -> Iterator[str]:
    """A line for each defence that the rules apply, apart from damage reduction."""
    if creature.type in ("undead", "construct", "ooze", "plant", "elemental"):
        yield f"{creature.type.capitalize()}: takes no criticals, and ignores poison, sleep, paralysis and stun"
    if defences.is_incorporeal(creature):
        yield f"Incorporeal: only magic harms it, and {defences.INCORPOREAL_MISS_CHANCE}% of that misses"
    if defences.is_swarm(creature):
        blades = ", and half from slashing and piercing" if creature.size == "tiny" else ""
        yield f"Swarm: takes half again from areas{blades}"
    implied = [each for each in ("fire", "cold", "weapons") if each in defences.immunities(creature)]
    lists = {
        "Immune to": [*creature.immune, *implied],
        "Resists": [f"{kind} {amount}" for kind, amount in creature.resist],
        "Vulnerable to": defences.vulnerabilities(creature),
        "Half damage from": creature.halved,
    }
    yield from (f"{heading} {', '.join(dict.fromkeys(names))}" for heading, names in lists.items() if names)
    if creature.spell_resistance:
        yield f"Spell resistance {creature.spell_resistance}"
    if creature.turn_resistance:
        yield f"Turn resistance +{creature.turn_resistance}"
    if creature.miss_chance:
        yield f"Miss chance {creature.miss_chance}%"
    if creature.fast_healing:
        yield f"Fast healing {creature.fast_healing}"
    if creature.regeneration:
        ways = " or ".join(" and ".join(way) for way in creature.lasting_damage)
        yield f"Regeneration {creature.regeneration}{f', but not of {ways} damage' if ways else ''}"
    if creature.traits:
        yield ", ".join(creature.traits).capitalize()
