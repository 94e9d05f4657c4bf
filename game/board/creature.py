"""One creature's figures, in feet, as a stat block prints them. Each game converts them for itself."""

from dataclasses import dataclass
from typing import Literal

from game.board.dice import Dice

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SaveKind = Literal["fort", "ref", "will", "death"]
Template = Literal["circle", "cone", "line"]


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
    threat: int = 20
    """The lowest natural roll that threatens a critical."""
    critical: int = 2
    touch: bool = False
    automatic: bool = False
    """A swarm's attack, which needs no roll."""
    reach_ft: float | None = None
    """Set where this attack reaches farther or less far than the creature does, as a pike."""
    increment_ft: float | None = None
    """None on a ranged attack that takes no range penalty out to `max_range_ft`."""
    thrown: bool = False
    max_range_ft: float | None = None
    """Set only where the limit is not the usual five increments thrown or ten shot."""
    bands_ft: tuple[float, float, float] | None = None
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
    range_ft: float = 0
    """To the target or a circle's centre; 0 is a touch. A cone or a line starts at the caster."""
    template: Template | None = None
    size_ft: float = 0
    """A circle's radius, or the length of a cone or a line."""
    heals: bool = False
    save: SaveKind | None = None
    """A save for half damage, against `dc`."""
    dc: int = 15
    uses: int | None = None


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    size: Size
    hp: int
    ac: int
    """Ascending, unless the creature has a `thac0`."""
    speed_ft: float
    reach_ft: float = 5
    initiative: int = 0
    fort: int = 0
    ref: int = 0
    will: int = 0
    routines: tuple[Routine, ...] = ()
    fearless: bool = False
    touch_ac: int | None = None
    opportunities: int = 1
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
    morale: int | None = None
    death_save: int | None = None
    dexterity: int | None = None
    strength: int = 0
    pain_threshold: int = 15
    armor_value: int = 0
    wrestling: int = 0
    mastery: tuple[tuple[str, int], ...] = ()
    """Weapon names with their ranks, from 1 (basic) to 5 (grand master)."""
