"""One creature's figures, in feet, as a stat block prints them. Each game converts them for itself."""

from dataclasses import dataclass
from typing import Annotated, Literal

from game.board import bounds
from game.board.dice import Dice

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SaveKind = Literal["fort", "ref", "will", "death"]
Template = Literal["circle", "cone", "line"]
Feet = Annotated[float, bounds.FEET]
WeaponFeet = Annotated[float, bounds.WEAPON_FEET]


@dataclass(frozen=True, slots=True)
class ExtraDamage:
    """Dice that ride on a hit, as in `plus 1d6 fire`. Damage reduction and criticals leave them alone."""

    dice: Dice
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Attack:
    """One attack roll. `2 claws +9` and `+16/+11` are two of these each."""

    name: str
    kind: Literal["melee", "ranged"]
    bonus: int = 0
    damage: Dice | None = None
    """None for an attack that takes no hit points, such as a web."""
    extra: tuple[ExtraDamage, ...] = ()
    threat: Annotated[int, bounds.THREAT] = 20
    """The lowest natural roll that threatens a critical."""
    critical: Annotated[int, bounds.CRITICAL] = 2
    touch: bool = False
    automatic: bool = False
    """A swarm's attack, which needs no roll."""
    reach_ft: WeaponFeet | None = None
    """Set where this attack reaches farther or less far than the creature does, as a pike."""
    increment_ft: WeaponFeet | None = None
    """None on a ranged attack that takes no range penalty out to `max_range_ft`."""
    thrown: bool = False
    max_range_ft: WeaponFeet | None = None
    """Set only where the limit is not the usual five increments thrown or ten shot."""
    bands_ft: tuple[WeaponFeet, WeaponFeet, WeaponFeet] | None = None
    """Short, medium and long range, where the attack line gives them."""
    reloads: bool = False
    qualities: tuple[str, ...] = ()
    """What may bypass damage reduction, in lower case: slashing, magic, silver, cold iron, good, energy..."""
    rider: str = ""
    """What else a hit does, such as poison. It is left to the game master."""


Routine = tuple[Attack, ...]


@dataclass(frozen=True, slots=True)
class Reduction:
    """Damage reduction: `10/silver or good` is 10 with ((silver,), (good,)); `5/-` has no bypass."""

    amount: int
    bypass: tuple[tuple[str, ...], ...] = ()

    def against(self, attack: Attack) -> int:
        """What comes off each damage roll of `attack`. No reduction stops energy."""
        qualities = set(attack.qualities)
        bypassed = "energy" in qualities or any(qualities.issuperset(way) for way in self.bypass)
        return 0 if bypassed else self.amount

    def __str__(self) -> str:
        return f"{self.amount}/{' or '.join(' and '.join(way) for way in self.bypass) or '-'}"


@dataclass(frozen=True, slots=True)
class Spell:
    """A spell or other effect, on one target unless it has a template. Its distances are at ground scale."""

    name: str
    dice: Dice
    range_ft: Feet = 0
    """To the target or a circle's centre; 0 is a touch. A cone or a line starts at the caster."""
    template: Template | None = None
    size_ft: Feet = 0
    """A circle's radius, or the length of a cone or a line."""
    heals: bool = False
    save: SaveKind | None = None
    """A save for half damage, against `dc`."""
    dc: Annotated[int, bounds.DC] = 15
    uses: Annotated[int, bounds.USES] | None = None


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    size: Size
    hp: Annotated[int, bounds.CREATURE_HP]
    ac: int
    """Ascending, unless the creature has a `thac0`."""
    speed_ft: Feet
    reach_ft: Feet = 5
    initiative: int = 0
    fort: int = 0
    ref: int = 0
    will: int = 0
    routines: tuple[Routine, ...] = ()
    fearless: bool = False
    touch_ac: int | None = None
    opportunities: Annotated[int, bounds.OPPORTUNITIES] = 1
    """Attacks of opportunity between two activations; more than one with Combat Reflexes."""
    reduction: Reduction | None = None
    type: str = ""
    """In lower case: humanoid, giant, undead..."""
    challenge: str = ""
    left_to_game_master: tuple[str, ...] = ()
    """Abilities that no rule here applies, named so that they are not forgotten."""

    # A ready hero brings these; a scenario's character may replace them.
    leadership: int | None = None
    spells: tuple[Spell, ...] = ()

    # Action scene figures. A creature without a THAC0 is converted when it joins a scene.
    thac0: int | None = None
    morale: Annotated[int, bounds.MORALE] | None = None
    death_save: Annotated[int, bounds.DEATH_SAVE] | None = None
    dexterity: int | None = None
    strength: Annotated[int, bounds.MODIFIER] = 0
    pain_threshold: Annotated[int, bounds.PAIN_THRESHOLD] = 15
    armor_value: Annotated[int, bounds.ARMOR_VALUE] = 0
    wrestling: Annotated[int, bounds.MODIFIER] = 0
    mastery: tuple[tuple[str, Annotated[int, bounds.MASTERY_RANK]], ...] = ()
    """Weapon names with their ranks, from 1 (basic) to 5 (grand master)."""
