"""One creature's figures, in feet, as a stat block prints them. Each game converts them for itself."""

from typing import Annotated, Literal, get_args

from game.board import bounds
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect, Feet, Percent, SaveKind, Score
from game.frozen import frozen

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
SIZES: tuple[Size, ...] = get_args(Size)
Trait = Literal[
    "evasion", "pounce", "ferocity", "single actions", "every head", "rock catching", "earth mastery", "water mastery"
]
Mode = Literal["walk", "fly", "swim", "burrow", "climb"]
MODES: tuple[Mode, ...] = get_args(Mode)
"""The ways of moving, in the order in which a move tries them."""
Amount = Annotated[int, bounds.DEFENCE]
WeaponFeet = Annotated[float, bounds.WEAPON_FEET]

BASE_THAC0 = 19
"""The THAC0 that stands for an attack bonus of +0."""


@frozen
class Attack:
    """One attack roll. `2 claws +9` and `+16/+11` are two of these each."""

    name: str
    kind: Literal["melee", "ranged"]
    bonus: int = 0
    damage: Dice | None = None
    """None for an attack that takes no hit points, such as a web."""
    extra: tuple[DamageEffect, ...] = ()
    """Dice that ride on a hit, as in `plus 1d6 fire`. Damage reduction and criticals leave them alone."""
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
    """What else a hit does, such as poison. What names none of the creature's abilities is the game master's."""


Routine = tuple[Attack, ...]


@frozen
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


@frozen
class Creature:
    name: str
    size: Size
    hp: Annotated[int, bounds.CREATURE_HP]
    ac: int
    """Ascending, unless the creature has a `thac0`."""
    speed_ft: Feet
    """On land; 0 for a creature that only flies or swims."""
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
    emblem: str = ""
    """Empty for the one that its name, type and weapon suggest."""
    picture: str = ""
    """The absolute path of a picture that is shown in place of the emblem."""
    left_to_game_master: tuple[str, ...] = ()
    """Abilities that no rule here applies, named so that they are not forgotten."""
    notes: tuple[str, ...] = ()
    """Senses, feats and the like, which mean nothing on a battlefield."""

    fly_ft: Feet = 0
    swim_ft: Feet = 0
    burrow_ft: Feet = 0
    climb_ft: Feet = 0

    # What abilities are measured against. Each property below gives the figure that stands in for a missing one.
    subtypes: tuple[str, ...] = ()
    """In lower case. The rules know fire, cold, swarm and incorporeal."""
    hit_dice: Annotated[int, bounds.LEVEL] | None = None
    scores: tuple[tuple[Score, Annotated[int, bounds.SCORE]], ...] = ()
    """0 for a score that the creature lacks, as the undead do Constitution."""
    grapple: Annotated[int, bounds.MODIFIER] | None = None
    caster_level: Annotated[int, bounds.LEVEL] | None = None

    abilities: tuple[Ability, ...] = ()
    rakes: Routine = ()
    """Attacks on a piece that it holds, or pounces on."""
    traits: tuple[Trait, ...] = ()
    immune: tuple[str, ...] = ()
    """Kinds of damage, tags, `critical hits`, `magic`, `weapons`, `nonmagical weapons` or `plain weapons`."""
    resist: tuple[tuple[str, Amount], ...] = ()
    vulnerable: tuple[str, ...] = ()
    halved: tuple[str, ...] = ()
    """Kinds of damage of which it takes half."""
    spell_resistance: Amount = 0
    turn_resistance: Amount = 0
    miss_chance: Percent = 0
    fast_healing: Amount = 0
    regeneration: Amount = 0
    lasting_damage: tuple[tuple[str, ...], ...] = ()
    """What it does not regenerate, in the form of `Reduction.bypass`."""

    # A ready hero brings these; a scenario's character may replace them.
    leadership: int | None = None
    spells: tuple[Ability, ...] = ()

    # Action scene figures. A creature without a THAC0 is converted when it joins a scene.
    thac0: int | None = None
    morale: Annotated[int, bounds.MORALE] | None = None
    death_save: Annotated[int, bounds.DEATH_SAVE] | None = None
    old_saves: tuple[tuple[SaveKind, Annotated[int, bounds.DEATH_SAVE]], ...] = ()
    """Against wands, paralysis, breath and spells. The save against death stands in for a missing one."""
    converted: bool = False
    """Its THAC0 and AC were worked out from third-edition figures."""
    dexterity: int | None = None
    strength: Annotated[int, bounds.MODIFIER] = 0
    pain_threshold: Annotated[int, bounds.PAIN_THRESHOLD] = 15
    armor_value: Annotated[int, bounds.ARMOR_VALUE] = 0
    wrestling: Annotated[int, bounds.MODIFIER] = 0
    mastery: tuple[tuple[str, Annotated[int, bounds.MASTERY_RANK]], ...] = ()
    """Weapon names with their ranks, from 1 (basic) to 5 (grand master)."""

    @property
    def speeds_ft(self) -> dict[Mode, float]:
        """Its ways of moving, in the order of `MODES`. One that has none walks at 0."""
        if not (self.fly_ft or self.swim_ft or self.burrow_ft or self.climb_ft):
            return {"walk": self.speed_ft}
        speeds = (self.speed_ft, self.fly_ft, self.swim_ft, self.burrow_ft, self.climb_ft)
        return {mode: feet for mode, feet in zip(MODES, speeds, strict=True) if feet}

    @property
    def levels(self) -> int:
        """Its Hit Dice."""
        return self.hit_dice or max(1, self.hp // 6)

    def score(self, name: Score) -> int:
        return dict(self.scores).get(name, 10)

    @property
    def grapples_at(self) -> int:
        if self.grapple is not None:
            return self.grapple
        best = max((each.bonus for routine in self.routines for each in routine if each.kind == "melee"), default=0)
        return best if self.thac0 is None else best + BASE_THAC0 - self.thac0

    @property
    def casts_at(self) -> int:
        """Its caster level."""
        rating = int(self.challenge) if self.challenge.isdecimal() else 1 if self.challenge else self.levels
        return self.caster_level or max(1, rating)

    @property
    def is_old_school(self) -> bool:
        return self.thac0 is not None and not self.converted

    @property
    def has_defences(self) -> bool:
        """Whether damage may be anything but what the dice show, damage reduction apart."""
        listed = self.subtypes or self.immune or self.resist or self.vulnerable or self.halved
        return bool(listed or self.regeneration or self.type == "construct")

    @property
    def has_abilities(self) -> bool:
        """Whether it does anything beside moving and dealing its attacks' dice."""
        return bool(self.abilities or self.fast_healing or self.regeneration or self.traits or self.left_to_game_master)
