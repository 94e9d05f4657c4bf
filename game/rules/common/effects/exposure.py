"""What one use of an ability can do to one piece, before any die is rolled."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from game.board.creature import SIZES, Creature
from game.board.effects import (
    Ability,
    Condition,
    ConditionEffect,
    DamageEffect,
    Effect,
    HealingEffect,
    SapEffect,
    Save,
    SlayEffect,
)
from game.board.piece import Piece
from game.frozen import frozen
from game.rules.common import conditions
from game.rules.common.damage import DamagePart
from game.rules.common.effects import defences, sapping
from game.rules.common.effects.saving import save_against

_TAG_BY_CONDITION = {"stunned": "stun", "afraid": "fear", "burning": "fire", "entranced": "mind-affecting"}


class TouchAttack(NamedTuple):
    bonus: int
    ac: int

    @property
    def needs(self) -> int:
        """A 1 always misses, and a 20 always hits."""
        return min(max(self.ac - self.bonus, 2), 20)


@frozen
class Exposure:
    user: Piece | None
    ability: Ability
    piece: Piece
    effects: Mapping[int, Effect]
    """Those that work on this piece, as they work on it, by their places in the ability."""
    creatures: int | None = None
    """How many of a unit's creatures are touched. None touches the piece as a whole."""
    save: Save | None = None
    saves: int = 0
    """How many are rolled: none, one for the piece, or one for each creature."""
    area: bool = False
    spared: str = ""
    """Why nothing can happen to it."""
    resistance_needs: int | None = None
    """What the caster's d20 must show to get past spell resistance."""
    miss_chance: int = 0
    multiplier: int = 1
    """How many creatures use the ability at once."""
    attack: TouchAttack | None = None

    def part(self, effect: DamageEffect) -> DamagePart:
        creature, tags = self.piece.creature, defences.tags_of(self.ability)
        delivery: defences.Delivery = "area" if self.area else "other"
        part = defences.defended(creature, effect.dice, effect.kind, tags, delivery, 0)
        if part.percent and creature.type in self.ability.doubled_for:
            why = ", ".join(filter(None, (part.why, f"doubled for {creature.type}")))
            part = replace(part, percent=2 * part.percent, why=why)
        if self.area and part.percent and _half_reaches(self.user, self.ability, effect, self.piece):
            return replace(part, percent=part.percent // 2, why=", ".join(filter(None, (part.why, "incorporeal"))))
        return part

    @property
    def defences_met(self) -> list[str]:
        """Those of the piece that bear on the damage, in words."""
        return [
            why for each in self.effects.values() if isinstance(each, DamageEffect) and (why := self.part(each).why)
        ]

    def loss(self, effect: Effect, rolled: int, passed: bool) -> int:
        """The hit points that `effect` costs one creature, or a piece that is touched as a whole."""
        piece = self.piece
        match effect:
            case DamageEffect():
                return self.part(effect).after(self._after_save(effect, rolled) if passed else rolled)
            case SapEffect() if not passed:
                return sapping.loss(piece, effect.score, rolled)
            case SlayEffect() | ConditionEffect() if not passed and self.takes_creatures(effect):
                return piece.creature.hp
            case SlayEffect() if not passed:
                return piece.hp_to_lose
        return 0

    def total(self, failed: int, passed: int, failures: int) -> int:
        """From what one creature loses on each result of its save, and how many of the saves failed."""
        if self.creatures is None:
            return failed if failures else passed
        failing = failures if self.saves > 1 else self.creatures * failures
        most = self.piece.creature.hp
        return min(failed, most) * failing + min(passed, most) * (self.creatures - failing)

    def takes_hold(self, failures: int) -> bool:
        """Whether the piece as a whole has failed its save."""
        return 2 * failures >= max(1, self.saves)

    def conditions(self, failed: bool) -> list[Condition]:
        """Those that the piece as a whole gains on that result of its save, before their ends are filled in."""
        effects = (each for each in self.effects.values() if not self.takes_creatures(each))
        when = ("always", "failed" if failed else "passed")
        return [
            self.sourced(each.condition) for each in effects if isinstance(each, ConditionEffect) and each.when in when
        ]

    def sourced(self, condition: Condition) -> Condition:
        """The condition with the user and the ability that impose it."""
        return replace(condition, by=self.user.name, cause=self.ability.name) if self.user else condition

    def takes_creatures(self, effect: Effect) -> bool:
        return self.piece.kind == "unit" and _fells_or_saps(effect)

    def _after_save(self, effect: DamageEffect, rolled: int) -> int:
        if effect.on_save == "all":
            return rolled
        return 0 if effect.on_save == "none" or self.evades else rolled // 2

    @property
    def evades(self) -> bool:
        """Whether evasion turns its save for half into a save for none."""
        is_nimble = "evasion" in self.piece.creature.traits and not conditions.is_felled(self.piece)
        halves = any(isinstance(each, DamageEffect) and each.on_save == "half" for each in self.effects.values())
        return is_nimble and halves and self.ability.save in ("ref", "breath")


def survivors(unit: Piece) -> int:
    return math.ceil(unit.hp / unit.creature.hp)


def expose(
    user: Piece | None,
    ability: Ability,
    piece: Piece,
    creatures: int | None = None,
    *,
    each_saves: bool = False,
    area: bool = False,
    multiplier: int = 1,
) -> Exposure:
    """`creatures` is how many of a unit the ability reaches. They save as one unless `each_saves`, or it fells."""
    if spared := _spared(user, ability, piece):
        return Exposure(user, ability, piece, {}, spared=spared)
    effects, ignored = {}, []
    for place, effect in enumerate(ability.effects):
        effect = _as_received(ability, effect, piece)
        if why := _ignored(user, ability, effect, piece):
            ignored.append(why)
        else:
            effects[place] = effect
    if ignored and not effects:
        return Exposure(user, ability, piece, {}, spared=ignored[0])

    if piece.kind != "unit":
        creatures = None
    elif any(map(_fells_or_saps, effects.values())):
        creatures, each_saves = min(creatures or 1, math.ceil(survivors(piece) / 2)), True
    elif creatures is not None and any(isinstance(each, DamageEffect | HealingEffect) for each in effects.values()):
        creatures = min(creatures, survivors(piece))
    else:
        creatures = None
    helpful = any(isinstance(effect, HealingEffect) for effect in effects.values())
    save = None if helpful else save_against(ability, piece)
    saves = 0 if save is None else creatures if each_saves and creatures else 1

    needs = None
    if user and _is_resisted(user, ability, piece) and piece.creature.spell_resistance and not helpful:
        needs = piece.creature.spell_resistance - (ability.level or user.creature.casts_at)
    uncertain = not area and not helpful and any(_half_reaches(user, ability, each, piece) for each in effects.values())
    miss_chance = defences.INCORPOREAL_MISS_CHANCE if uncertain and ability.trigger in ("cast", "use") else 0
    return Exposure(user, ability, piece, effects, creatures, save, saves, area, "", needs, miss_chance, multiplier)


def _fells_or_saps(effect: Effect) -> bool:
    if isinstance(effect, ConditionEffect):
        return "felled" in effect.condition.marks
    return isinstance(effect, SapEffect | SlayEffect)


def _is_resisted(user: Piece | None, ability: Ability, piece: Piece) -> bool:
    """A friend's blessing is welcome, so only what can harm or is saved against is resisted."""
    if ability.trigger != "cast" or not ability.resistible or (user and user.name == piece.name):
        return False
    return ability.affects != "friends"


def _half_reaches(user: Piece | None, ability: Ability, effect: Effect, piece: Piece) -> bool:
    """Whether the effect has only an even chance of touching an incorporeal piece."""
    if not defences.is_incorporeal(piece.creature) or (user and defences.is_incorporeal(user.creature)):
        return False
    sure = isinstance(effect, DamageEffect) and effect.kind in ("force", "positive")
    return not sure and "turning" not in ability.tags


def _spared(user: Piece | None, ability: Ability, piece: Piece) -> str:
    """Why the whole ability passes the piece by."""
    creature, tags = piece.creature, defences.tags_of(ability)
    immune = defences.immunities(creature)
    if found := sorted(tags & immune):
        return "fearless" if found == ["fear"] else f"immune to {found[0]}"
    if "magic" in immune and _is_resisted(user, ability, piece):
        return "immune to magic"
    if "fortitude" in immune and ability.trigger == "hit" and ability.save == "fort":
        return "not alive"
    if ability.types and not _is_of_type(creature, ability.types):
        return f"not {' or '.join(ability.types)}"
    too_strong = user and "frightful presence" in tags and creature.levels >= user.creature.levels
    if too_strong or (ability.most_hit_dice is not None and creature.levels > ability.most_hit_dice):
        return "too many Hit Dice"
    larger_by = SIZES.index(creature.size) - SIZES.index(user.creature.size) if user else 0
    if ability.size_step is not None and larger_by > ability.size_step:
        return "too large"
    if defences.is_swarm(creature) and ability.trigger == "cast" and not ability.template and not ability.heals:
        return "a swarm, which a spell for one target cannot touch"
    magical = ability.trigger in ("cast", "use", "gaze", "aura", "hit", "hurt", "death")
    if defences.is_incorporeal(creature) and not magical and not (user and defences.is_incorporeal(user.creature)):
        return "incorporeal"
    swallower = conditions.swallower(piece)
    if swallower and not (user and user.name in (swallower, piece.name)):
        return f"inside {swallower}"
    return ""


def _is_of_type(creature: Creature, types: tuple[str, ...]) -> bool:
    """A creature with no type is taken for a humanoid."""
    living = "living" in types and creature.type not in ("undead", "construct")
    return living or (creature.type or "humanoid") in types


def _as_received(ability: Ability, effect: Effect, piece: Piece) -> Effect:
    """Healing spells harm the undead, and negative energy mends them."""
    if piece.creature.type == "undead" and ability.trigger == "cast":
        if isinstance(effect, HealingEffect):
            return DamageEffect(effect.dice, "positive")
        if isinstance(effect, DamageEffect) and effect.kind == "negative":
            return HealingEffect(effect.dice)
    return effect


def _ignored(user: Piece | None, ability: Ability, effect: Effect, piece: Piece) -> str:
    """Why this one effect does nothing to the piece."""
    creature = piece.creature
    match effect:
        case DamageEffect(dice, kind):
            part = defences.defended(creature, dice, kind, (), "other", 0)
            return "" if part.percent else part.why
        case HealingEffect():
            return "a construct" if creature.type == "construct" and ability.trigger == "cast" else ""
        case SapEffect(score):
            if score != "levels" and not creature.score(score):
                return f"without {sapping.SCORE_NAMES[score]}"
            tag = "energy drain" if score == "levels" else "ability damage"
        case SlayEffect(how):
            tag = "" if "turning" in ability.tags else how
        case ConditionEffect(condition):
            tag = "" if "turning" in ability.tags else _TAG_BY_CONDITION.get(condition.name, "")
    return f"immune to {tag}" if tag in defences.immunities(creature) else ""
