"""One attack on one target, as it stands before any die is rolled. Each game adds its own way of rolling it."""

from dataclasses import dataclass, replace
from typing import Literal

from game.board.board import Board
from game.board.creature import Attack
from game.board.effects import Ability, Condition, DamageEffect
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.frozen import frozen
from game.rules.common.conditions import modifiers, total
from game.rules.common.damage import DamagePart, Harm
from game.rules.common.effects import defences

Occasion = Literal["action", "opportunity", "wait", "runner"]
"""In the attacker's own go, as an attack of opportunity, as opportunity fire, or at a foe that turns to run."""

Conditions = tuple[Condition, ...]
History = frozenset[str]
"""What the attacker's earlier hits in this go have done to the target, in marks that the hooks choose."""


@frozen
class Rider:
    """An ability that a hit carries."""

    ability: Ability
    rule: str = "riders"
    then: Harm | None = None
    """Damage that joins the hit if the rider takes hold, as constriction follows a grab."""
    follows: tuple["Rider", ...] = ()
    """Riders that are tried only if this one takes hold, as blood drain follows a grab."""


@dataclass(frozen=True)
class Blow:
    attacker: Piece
    target: Piece
    attack: Attack
    occasion: Occasion
    gap_in: float
    to_hit: tuple[Modifier, ...] = ()
    to_ac: tuple[Modifier, ...] = ()
    """What is good for the target is positive."""
    to_damage: tuple[Modifier, ...] = ()
    multiplier: int = 1
    """How many creatures the one roll stands for."""
    extra: tuple[DamageEffect, ...] = ()
    """Dice beside those of the attack."""
    riders: tuple[Rider, ...] = ()
    miss_chance: int = 0
    flanking: bool = False
    sure: bool = False
    """It hits with no roll, though the attack usually needs one."""
    notes: tuple[str, ...] = ()

    @property
    def melee(self) -> bool:
        return self.attack.kind == "melee"

    @property
    def plain_ac(self) -> int:
        """The target's own AC against it, before any modifier."""
        creature = self.target.creature
        return creature.touch_ac if self.attack.touch and creature.touch_ac is not None else creature.ac

    @property
    def automatic(self) -> bool:
        return self.attack.automatic or self.sure

    @property
    def can_be_critical(self) -> bool:
        return not self.automatic and "critical hits" not in defences.immunities(self.target.creature)

    @property
    def rolled_miss_chance(self) -> int:
        """A multiplied blow rolls none, and loses that share of its damage."""
        return self.miss_chance if self.multiplier == 1 else 0

    @property
    def needs_damage(self) -> bool:
        """A weapon carries no rider if all of its damage is stopped."""
        return self.attack.damage is not None and "energy" not in self.attack.qualities

    @property
    def reduction(self) -> int:
        reduction = self.target.creature.reduction
        return reduction.against(self.attack) if reduction else 0

    @property
    def passes_through(self) -> bool:
        """Whether it is no magic, at a target that nothing else touches."""
        if not defences.is_incorporeal(self.target.creature):
            return False
        return not (defences.is_incorporeal(self.attacker.creature) or {"magic", "force"} & {*self.attack.qualities})

    def parts(self, reduction: int = 0, times: int = 1) -> tuple[DamagePart, ...]:
        """The attack's own dice `times` over and less `reduction`, and then the extra dice."""
        attack, creature, parts = self.attack, self.target.creature, []
        if attack.damage:
            dice = attack.damage.plus(total(self.to_damage)) if self.to_damage else attack.damage
            energy = " ".join(attack.qualities) if "energy" in attack.qualities else ""
            part = defences.defended(
                creature, dice.times(times) if times > 1 else dice, energy, attack.qualities, "weapon", 1
            )
            parts.append(replace(part, less=part.less + reduction, reduction=reduction) if reduction else part)
        for each in (*attack.extra, *self.extra):
            part = defences.defended(creature, each.dice, each.kind, attack.qualities, "weapon", 0)
            parts.append(replace(part, extra=True))
        if creature.subtypes and self.passes_through:
            return tuple(replace(part, percent=0, why="incorporeal: only magic harms it") for part in parts)
        return tuple(parts)


def from_conditions(
    attacker: Piece, target: Piece, attack: Attack
) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...], tuple[Modifier, ...]]:
    """What the two pieces' conditions add to the roll, to the target's AC, and to the damage."""
    if attack.kind == "ranged":
        return modifiers(attacker, "attack"), modifiers(target, "ac"), modifiers(attacker, "damage")
    return (
        modifiers(attacker, "attack", "melee_attack"),
        modifiers(target, "ac", "melee_ac"),
        modifiers(attacker, "damage", "melee_damage"),
    )


def zone_miss_chance(board: Board, attacker: Piece, target: Piece) -> int:
    """That of any fog or darkness that either stands in."""
    dim = (zone for zone in board.zones if zone.effect.miss_chance)
    return max((zone.effect.miss_chance for zone in dim if zone.holds(target.at) or zone.holds(attacker.at)), default=0)
