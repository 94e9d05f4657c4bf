"""What a spell, a breath, a poison, a trap or a line of a chart does, as plain data for both games."""

from typing import Annotated, ClassVar, Literal

from game.board import bounds
from game.board.dice import ONE, Dice
from game.frozen import frozen

Feet = Annotated[float, bounds.FEET]
Bonus = Annotated[int, bounds.MODIFIER]
Percent = Annotated[int, bounds.PERCENT]
Lasting = Literal["", "until healed", "for good"]
"""Injuries that last add up. Any other condition takes the place of its namesake."""

Template = Literal["circle", "cone", "line", "wall"]
"""A wall is a line that is centred on a point within range."""
Look = Literal["magic", "web", "vines", "spikes", "tentacles", "slick", "ice", "fog", "poison", "darkness", "fire"]
Score = Literal["str", "dex", "con", "int", "wis", "cha"]
SaveKind = Literal["fort", "ref", "will", "death", "wands", "paralysis", "breath", "spells", "grapple"]
"""The third edition's three, the old game's five, and the check against a grab."""

Mark = Literal["flees", "felled", "fear", "no attack", "no spell", "one attack", "extra attack", "wakes"]
"""What a condition does beside its numbers. One that `wakes` ends when the piece is hurt."""

Trigger = Literal[
    "cast",
    "use",
    "hit",
    "gaze",
    "aura",
    "hold",
    "swallow",
    "rend",
    "sneak",
    "hurt",
    "struck",
    "death",
    "charge",
    "trample",
]
"""When an ability works.

- `cast`: as a spell.
- `use`: in place of the attack routine, as a breath.
- `hit`: on the target of a hit, as poison.
- `gaze`, `aura`: on an enemy whose go opens within range.
- `hold`: on a piece that the owner has grabbed, at once and in each of the owner's goes.
- `swallow`: in each go of a piece that the owner has swallowed.
- `rend`: as more damage when two of the named attacks hit.
- `sneak`: as more damage on a target that is off its guard.
- `hurt`: on the owner, when it is first hurt.
- `struck`: on an enemy that hits the owner hand to hand.
- `death`: on all within range when the owner falls.
- `charge`: its dice take the place of the named attack's in a charge, as with a powerful charge.
- `trample`: in place of the attack routine, on those that the owner has just moved over or into.
"""


@frozen
class Save:
    kind: SaveKind
    dc: int = 0
    fear: bool = False
    """Whether it is against fear, or for morale."""


@frozen
class Condition:
    """Something that has befallen a piece. In both games a positive modifier is good for the piece."""

    name: str
    attack: Bonus = 0
    damage: Bonus = 0
    ac: Bonus = 0
    saves: Bonus = 0
    speed_percent: Annotated[int, bounds.SPEED_PERCENT] = 100
    stops_action: bool = False
    ongoing: Dice | None = None
    """Damage taken at the end of each turn."""
    until_turn: Annotated[int, bounds.TURN] | None = None
    """It ends with this turn. With neither this nor `goes`, it lasts until it is lifted."""
    melee_attack: Bonus = 0
    melee_damage: Bonus = 0
    melee_ac: Bonus = 0
    fort: Bonus = 0
    ref: Bonus = 0
    will: Bonus = 0
    morale: Bonus = 0
    """To saves against fear, and for morale."""
    speed_ft: Bonus = 0
    """Added to the piece's speed, which it can at most double."""
    miss_chance: Percent = 0
    marks: tuple[Mark, ...] = ()
    burn: Dice | None = None
    """Fire damage taken as each go opens."""
    goes: Annotated[int, bounds.TURN] | None = None
    """How many more of the piece's goes will open before it ends."""
    escape: Save | None = None
    """Rolled as each go opens; a pass ends the condition."""
    points: Bonus = 0
    """Of ability damage; levels drained; or how many times the burn is rolled."""
    by: str | None = None
    """The piece that imposed it."""
    cause: str = ""
    """The ability that imposed it."""


@frozen
class Duration:
    """A `round` is one of the piece's goes, and `turn` counts the turns after this one."""

    unit: Literal["round", "minute", "turn", "until healed", "for good"] = "round"
    amount: Dice = ONE


@frozen
class DamageEffect:
    tag: ClassVar[str] = "damage"
    dice: Dice
    kind: str = ""
    """In lower case: fire, cold, acid, electricity, sonic, force, slashing..."""
    on_save: Literal["half", "none", "all"] = "half"
    """How much of it a piece takes that passes its save."""


@frozen
class HealingEffect:
    tag: ClassVar[str] = "healing"
    dice: Dice


@frozen
class ConditionEffect:
    tag: ClassVar[str] = "condition"
    condition: Condition
    lasts: Duration | None = None
    """None lasts until it is lifted."""
    when: Literal["failed", "passed", "always"] = "failed"
    """After which result of the save. With no save, all fail."""
    repeats_save: bool = False
    """The piece saves again as each go opens."""


@frozen
class SapEffect:
    """Ability damage, or energy drain."""

    tag: ClassVar[str] = "sap"
    score: Score | Literal["levels"]
    dice: Dice


@frozen
class SlayEffect:
    tag: ClassVar[str] = "slay"
    how: Literal["death", "petrification"] = "death"


Effect = DamageEffect | HealingEffect | ConditionEffect | SapEffect | SlayEffect


@frozen
class ZoneEffect:
    """Keeps an ability's area on the table. Its effects then befall each piece whose centre enters it."""

    look: Look = "magic"
    lasts: Duration | None = None
    """Its rounds are its caster's goes. None lasts to the end of the battle."""
    cost: Annotated[int, bounds.ZONE_COST] = 1
    """What an inch across it costs."""
    sight_ft: Feet | None = None
    """How far through it one can see."""
    miss_chance: Percent = 0
    """For attacks into or out of it."""
    when_cast: bool = True
    """Whether the effects also befall those who are in it as it appears."""
    each_go: bool = False
    """Whether they also befall a piece whose go opens in it."""


@frozen
class Ability:
    """A trigger, an area, a save and effects. Its distances are at ground scale."""

    name: str
    effects: tuple[Effect, ...]
    range_ft: Feet = 0
    """To the target or a circle's centre; 0 is a touch. A cone or a line starts at the user."""
    template: Template | None = None
    """With none, it has one target."""
    size_ft: Feet = 0
    """A circle's radius, or the length of a cone or a line."""
    save: SaveKind | None = None
    dc: Annotated[int, bounds.DC] = 15
    uses: Annotated[int, bounds.USES] | None = None
    trigger: Trigger = "cast"
    recharge: Dice | None = None
    """The goes until it can be used again."""
    centred: bool = False
    """Its circle is round the user, who is spared unless it `affects` friends."""
    affects: Literal["all", "friends", "enemies"] = "all"
    level: Annotated[int, bounds.LEVEL] | None = None
    """The caster's, where it is not the creature's own."""
    tags: tuple[str, ...] = ()
    """What a creature may be immune to, or not regenerate: poison, sleep, paralysis, fear, grab, good..."""
    resistible: bool = True
    """False for a spell that spell resistance does not stop."""
    types: tuple[str, ...] = ()
    """The only types of creature that it works on. `living` is any but undead and constructs."""
    most_hit_dice: int | None = None
    """It spares creatures with more."""
    size_step: int | None = None
    """It spares creatures more than so many sizes above the user's: at -1 it needs a smaller one."""
    attacks: tuple[str, ...] = ()
    """The attacks that carry it. With none, those that name it; or else every melee attack."""
    later: tuple[Effect, ...] = ()
    """What a single piece saves against a minute later, as with poison."""
    way_out: tuple[int, int] | None = None
    """The damage that frees a swallowed piece, and the AC that it strikes at."""
    creatures: Annotated[int, bounds.LEVEL] | None = None
    """How many creatures it touches in all, the nearest to its point first."""
    hit_dice: Dice | None = None
    """How many Hit Dice of creatures it touches in all: the weakest first, or the nearest if it is centred."""
    attack_roll: Literal["touch", "ray"] | None = None
    """It must hit an enemy's touch AC, with the user's melee or ranged bonus."""
    doubled_for: tuple[str, ...] = ()
    """The types of creature that take twice its damage."""
    zone: ZoneEffect | None = None

    @property
    def heals(self) -> bool:
        return any(isinstance(effect, HealingEffect) for effect in self.effects)

    @property
    def dice(self) -> Dice | None:
        """Those of its first damage or healing."""
        return next((each.dice for each in self.effects if isinstance(each, DamageEffect | HealingEffect)), None)
