"""A creature's table, `[creature.x]`, as scenarios, the user's library and the bestiary all hold it."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, ValidationInfo

from game.board import bounds
from game.board.creature import Creature, Routine, Size, Trait
from game.board.effects import Score
from game.files import limits
from game.files.creatures.abilities import AbilityEntry
from game.files.creatures.attack_lines import write_attacks
from game.files.creatures.attacks import read_attacks
from game.files.creatures.fields import (
    CreatureTable,
    DamageKind,
    EmblemName,
    Feet,
    Level,
    Modifier,
    Name,
    ReductionText,
    SaveName,
    Tags,
    Whole,
    choice,
    several,
    when_text,
)
from game.files.creatures.notation import items, read_reduction, read_score
from game.files.creatures.spells import SpellEntry
from game.files.problems import BadFile, Problem, bad_file
from game.files.spelling import Names, quoted
from game.files.tables import NESTED, FilePath, between, validated
from game.files.text import key
from game.files.toml_writing import key_text, table_text

Find = Callable[[str], Creature | None]
Amount = Annotated[Whole, between(*bounds.DEFENCE)]
Remarks = Annotated[list[Name], Field(max_length=200), when_text(lambda one: [one])]

BUILT_IN = "built in"
"""The context in which a table of the bestiary is validated."""
LONGEST_CHAIN_OF_BASES = 50
FEARLESS_TYPES = ("undead", "construct", "ooze", "plant", "vermin")
RANKS = ("basic", "skilled", "expert", "master", "grand master")

# The keys whose values pass to Creature as they are, with the field that each fills.
_PLAIN_KEYS = {name: f"{name}_ft" for name in ("speed", "fly", "swim", "burrow", "climb", "reach")} | {
    name: name
    for name in (
        *("size", "hp", "ac", "initiative", "fort", "ref", "will", "fearless", "touch_ac", "opportunities"),
        *("type", "challenge", "leadership", "thac0", "morale", "death_save", "dexterity", "strength"),
        *("pain_threshold", "armor_value", "wrestling", "converted", "hit_dice", "grapple", "caster_level"),
        *("emblem", "picture", "spell_resistance", "turn_resistance", "miss_chance", "fast_healing", "regeneration"),
        *("left_to_game_master", "notes", "subtypes", "traits", "immune", "vulnerable", "halved"),
        *("scores", "resist", "old_saves", "mastery"),
    )
}
_PAIRS_KEYS = ("scores", "resist", "old_saves", "mastery")
"""A table in the file, and pairs on the creature."""
_DEFAULTS = {field.name: field.default for field in dataclasses.fields(Creature)}


def _checked_line(line: str, validation: ValidationInfo) -> str:
    """Reading a line is most of the cost of a creature, so the bestiary's, which tests check, are read only once."""
    if validation.context != BUILT_IN:
        read_attacks(line, needs_bonus=False)
    return line


def _challenge(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1_000:
        return str(Fraction(value).limit_denominator(10))
    return key(value) if isinstance(value, str) else value


def _read_ways(text: str) -> tuple[tuple[str, ...], ...]:
    """Reads `fire or acid` or `silver and good`, as damage reduction has them after its slash."""
    if not re.fullmatch(r"[a-z][a-z, ]{0,100}|-?", key(text)):
        raise ValueError(f'Cannot read {quoted(text)} as kinds of damage, such as "fire or acid" or "silver and good".')
    return read_reduction("0/" + re.sub(r" ?,(?: ?or\b)? ?", " or ", key(text))).bypass


def _write_ways(ways: tuple[tuple[str, ...], ...]) -> str:
    return " or ".join(" and ".join(way) for way in ways)


def _frozen(value: object) -> object:
    return tuple(value.items()) if isinstance(value, dict) else tuple(value) if isinstance(value, list) else value


def _rank(text: str) -> object:
    name = key(text).replace("grandmaster", "grand master")
    if name not in RANKS and not name.isdigit():
        raise ValueError(f"A rank is 1 to 5, or one of {', '.join(RANKS)}.")
    return RANKS.index(name) + 1 if name in RANKS else name


class CreatureEntry(CreatureTable):
    """A creature's table. Every key is optional, since it may take the rest from its `base` or from its namesake."""

    name: Name | None = None
    base: Name | None = None
    size: Annotated[Size, when_text(lambda text: key(text).removesuffix("-size"))] | None = None
    type: Annotated[str, Field(max_length=100), when_text(key)] | None = None
    challenge: Annotated[str, Field(max_length=20), BeforeValidator(_challenge)] | None = None
    emblem: EmblemName | None = None
    picture: FilePath | None = None
    hp: Annotated[Whole, between(*bounds.CREATURE_HP)] | None = None
    ac: Modifier | None = None
    touch_ac: Modifier | None = None
    speed: Feet | None = None
    fly: Feet | None = None
    swim: Feet | None = None
    burrow: Feet | None = None
    climb: Feet | None = None
    reach: Feet | None = None
    initiative: Modifier | None = None
    fort: Modifier | None = None
    ref: Modifier | None = None
    will: Modifier | None = None
    attack: Annotated[str, AfterValidator(_checked_line)] | None = None
    fearless: StrictBool | None = None
    opportunities: Annotated[Whole, between(*bounds.OPPORTUNITIES)] | None = None
    damage_reduction: ReductionText | None = None
    subtypes: Annotated[list[Annotated[Name, when_text(key)]], several()] | None = None
    hit_dice: Level | None = None
    scores: dict[Annotated[Score, when_text(read_score)], Annotated[Whole, between(*bounds.SCORE)]] | None = None
    grapple: Modifier | None = None
    caster_level: Level | None = None
    rakes: Annotated[str, AfterValidator(_checked_line)] | None = None
    traits: Annotated[list[Annotated[Trait, choice(Trait)]], several()] | None = None
    immune: Tags | None = None
    resist: dict[DamageKind, Amount] | None = None
    vulnerable: Annotated[list[DamageKind], several()] | None = None
    halved: Annotated[list[DamageKind], several()] | None = None
    spell_resistance: Amount | None = None
    turn_resistance: Amount | None = None
    miss_chance: Annotated[Whole, between(*bounds.PERCENT), when_text(lambda text: text.rstrip("% "))] | None = None
    fast_healing: Amount | None = None
    regeneration: Amount | None = None
    lasting_damage: Annotated[str, when_text(lambda text: _write_ways(_read_ways(text)))] | None = None
    left_to_game_master: Remarks | None = None
    notes: Remarks | None = None
    leadership: Modifier | None = None
    thac0: Modifier | None = None
    morale: Annotated[Whole, between(*bounds.MORALE)] | None = None
    death_save: Annotated[Whole, between(*bounds.DEATH_SAVE)] | None = None
    old_saves: dict[SaveName, Annotated[Whole, between(*bounds.DEATH_SAVE)]] | None = None
    converted: StrictBool | None = None
    dexterity: Modifier | None = None
    strength: Modifier | None = None
    pain_threshold: (
        Annotated[Whole, between(*bounds.PAIN_THRESHOLD), when_text(lambda text: text.rstrip("% "))] | None
    ) = None
    armor_value: Annotated[Whole, between(*bounds.ARMOR_VALUE)] | None = None
    wrestling: Modifier | None = None
    mastery: (
        Annotated[
            dict[Annotated[Name, when_text(key)], Annotated[Whole, between(*bounds.MASTERY_RANK), when_text(_rank)]],
            Field(max_length=100),
        ]
        | None
    ) = None
    ability: Annotated[list[Annotated[AbilityEntry, NESTED]], Field(max_length=limits.SPELLS)] | None = None
    spell: Annotated[list[Annotated[SpellEntry, NESTED]], Field(max_length=limits.SPELLS)] | None = None

    @classmethod
    def of(cls, creature: Creature) -> Self:
        """A complete table for `creature`, with no base. Raises BadFile for a figure past its limit."""
        figures = {name: getattr(creature, field) for name, field in _PLAIN_KEYS.items()}
        given = {name: value for name, value in figures.items() if value != _DEFAULTS[_PLAIN_KEYS[name]]}
        given |= {name: dict(given[name]) for name in _PAIRS_KEYS if name in given}
        if creature.type in FEARLESS_TYPES:
            given["fearless"] = creature.fearless
        written = {
            "attack": write_attacks(creature.routines, creature.reach_ft, creature.size),
            "damage_reduction": creature.reduction and str(creature.reduction),
            "rakes": creature.rakes and write_attacks((creature.rakes,), creature.reach_ft, creature.size),
            "lasting_damage": _write_ways(creature.lasting_damage),
            "ability": [AbilityEntry.of(ability) for ability in creature.abilities],
            "spell": [SpellEntry.of(spell, creature) for spell in creature.spells],
        }
        return validated(cls, given | {name: value for name, value in written.items() if value})

    def with_picture_path(self, change: Callable[[str], str]) -> Self:
        return self.model_copy(update={"picture": change(self.picture)}) if self.picture else self

    def text(self, name: str) -> str:
        """As the TOML of a table called `name`."""
        figures, path = self.table(), f"creature.{key_text(name)}"
        lists = {word: figures.pop(word) for word in ("ability", "spell") if figures.get(word)}
        inner = [table_text(f"[[{path}.{word}]]", table) for word, tables in lists.items() for table in tables]
        return "\n\n".join([table_text(f"[{path}]", figures), *inner])

    @property
    def missing(self) -> list[str]:
        """The keys that this table needs if it has no base."""
        needed = ["hp", "ac", "speed"] if self.thac0 is not None else ["size", "hp", "ac", "speed"]
        return [name for name in needed if getattr(self, name) is None]

    def creature(self, name: str, find: Find = lambda _: None) -> Creature:
        """The creature of the table called `name`. `find` looks up a base. Raises BadFile, placed at a key."""
        if self.base is None and not self.missing:
            return self._checked(self._build(self.name or name))
        base = find(self.base or name)
        if base is None and self.base:
            raise bad_file(f'There is no creature called "{self.base}".', "base")
        if base is None:
            cause = f'It lacks {", ".join(self.missing)}. Give every figure, or a creature to start from: base = "orc".'
            raise bad_file(cause)
        if self.thac0 is not None and base.thac0 is None:
            if self.ac is None:
                raise bad_file(f"With a thac0, give a descending ac: that of {base.name} is ascending.", "ac")
            base = dataclasses.replace(base, touch_ac=None)
        inherited = self.of(base)
        given = {key: value for key, value in self if value is not None}
        abilities = {key(each.name): each for each in inherited.ability or ()}
        if self.attack is not None:
            # A rider that the new line leaves out would otherwise go with every attack.
            dropped = {name for name in abilities if name in (inherited.attack or "") and name not in key(self.attack)}
            abilities = {name: each for name, each in abilities.items() if name not in dropped or each.trigger != "hit"}
        if self.ability != []:
            changed = {key(each.name): each.over(abilities.get(key(each.name), each)) for each in self.ability or ()}
            given["ability"] = list((abilities | changed).values())
        merged = inherited.model_copy(update=given)
        return self._checked(merged._build(self.name or (name if self.base else base.name)))

    def _checked(self, creature: Creature) -> Creature:
        """Only this table's own abilities are checked, since a new attack line need not suit those of its base."""
        attacks = {attack.name for routine in creature.routines for attack in routine}
        seen, abilities = set(), {key(each.name): each for each in creature.abilities}
        for entry in self.ability or ():
            if unknown := entry.unknown_attacks(attacks):
                cause = f"{quoted(entry.name)}: {Names(sorted(attacks)).complaint(unknown[0], 'attack')}"
                raise bad_file(cause, "ability")
            if key(entry.name) in seen:
                raise bad_file(f"Two abilities are called {quoted(entry.name)}.", "ability")
            seen.add(key(entry.name))
        for entry in self.ability or ():
            if idle := entry.idle_key(abilities[key(entry.name)]):
                raise bad_file(f"{quoted(entry.name)}: {idle}", "ability")
        return creature

    def _build(self, name: str) -> Creature:
        figures: dict[str, Any] = {"size": "medium", "fearless": self.type in FEARLESS_TYPES}
        figures |= {field: _frozen(it) for key, field in _PLAIN_KEYS.items() if (it := getattr(self, key)) is not None}
        reach_ft = figures.get("reach_ft", _DEFAULTS["reach_ft"])
        routines, rakes = (self._routines(line, reach_ft, figures["size"]) for line in ("attack", "rakes"))
        riders = {rider for routine in routines for attack in routine for rider in items(attack.rider)}
        reduction = read_reduction(self.damage_reduction or "0")
        creature = Creature(
            name,
            **figures,
            routines=routines,
            rakes=rakes[0] if rakes else (),
            reduction=reduction if reduction.amount else None,
            lasting_damage=_read_ways(self.lasting_damage or ""),
            abilities=tuple(
                entry.ability("hit" if entry.attacks or key(entry.name) in riders else None)
                for entry in self.ability or ()
            ),
        )
        if creature.left_to_game_master and self.hit_dice is None and self.notes is None:
            # Version 0.1.0 wrote neither key, and kept abilities only as text. Few launches need its slow reader.
            from game.files.creatures.qualities import with_listed_rules

            creature = with_listed_rules(creature)
        if not self.spell:
            return creature
        return dataclasses.replace(creature, spells=tuple(entry.spell(creature) for entry in self.spell))

    def _routines(self, line_key: str, reach_ft: float, size: Size) -> tuple[Routine, ...]:
        try:
            return read_attacks(getattr(self, line_key) or "", reach_ft, size, needs_bonus=self.thac0 is None)
        except BadFile as error:
            raise error.within(line_key) from error


def resolve_tables(tables: Mapping[str, CreatureEntry], find: Find) -> dict[str, Creature]:
    """The creatures of one file by `key(name)`. A base is sought among the other tables, then with `find`."""
    names = {key(name): name for name in tables}
    made: dict[str, Creature] = {}
    problems = [
        Problem(f"creature.{name}", f'It has the same name as "{names[key(name)]}".')
        for name in tables
        if names[key(name)] != name
    ]

    def make(name: str, chain: tuple[str, ...]) -> Creature:
        if name in chain or len(chain) > LONGEST_CHAIN_OF_BASES:
            cause = f"The bases run in a circle, or more than {LONGEST_CHAIN_OF_BASES} deep."
            raise bad_file(cause, "base")

        def find_base(wanted: str) -> Creature | None:
            other = names.get(key(wanted), name)
            return find(wanted) if other == name else make(other, (*chain, name))

        if key(name) not in made:
            made[key(name)] = tables[name].creature(name, find_base)
        return made[key(name)]

    for name in names.values():
        try:
            make(name, ())
        except BadFile as error:
            problems += [Problem(f"creature.{name}.{p.place}".rstrip("."), p.cause) for p in error.problems]
    if problems:
        raise BadFile(*problems)
    return made
