"""The fields of a creature's table, on a few pages."""

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

from game.board import bounds
from game.board.creature import SIZES
from game.board.effects import Score
from game.files.creatures import RANKS
from game.files.text import key
from game.ui.kit import Choice, Column, Number, Row, Switch, Text, Values, styles
from game.ui.option_fields import list_field

_ATTACK_TIP = 'As in a stat block: "or" separates routines, "and" joins attacks, and a range goes in the brackets.'
_MASTERY_TIP = f"Weapons with their ranks, separated by commas. The ranks are {', '.join(RANKS)}."
_IMMUNE_TIP = "Kinds of damage, poison, sleep, paralysis, critical hits, magic, nonmagical weapons or plain weapons"
_DESCENDING = "Armor class descends: 9 is no armor, and 2 is plate and shield. Speed is in feet a round."
_ASCENDING = "Armor class ascends: 10 is no armor, and 20 is plate and shield."
_NEEDED = ("hp", "ac", "speed", "thac0")
_IN_FEET = ("speed", "fly", "swim", "burrow", "climb", "reach")


class CreatureFields:
    """A field's name is its key in the table, or `scores.str` for a key of an inner table."""

    def __init__(self, table: Mapping[str, Any], in_scene: bool) -> None:
        self._table, self._in_scene = table, in_scene
        self._old = "thac0" in table

    def heading(self, name: str) -> list[Row]:
        size = Choice("size", "Size", self._table.get("size", "medium"), {each: each.capitalize() for each in SIZES})
        return [(Text("name", "Name", name, required=True), size, self._text("type", "Type", "humanoid"))]

    def pages(self) -> dict[str, list[Row]]:
        return {
            "Stats": self._old_school_stats() if self._old else self._third_edition_stats(),
            "Defences": self._defences(),
            "Abilities": [self._remarks("left_to_game_master", "Left to the game master")],
            "More": self._more(),
        }

    def _third_edition_stats(self) -> list[Row]:
        number = self._number
        return [
            (
                number("hp", "Hit points", bounds.CREATURE_HP, tip="Of one creature"),
                number("ac", "Armor class"),
                number("touch_ac", "Touch AC", usual=""),
                number("hit_dice", "Hit Dice", bounds.LEVEL, "hp / 6"),
                self._text("challenge", "Challenge"),
            ),
            _note(_ASCENDING),
            self._speeds(),
            (
                number("initiative", "Initiative"),
                number("fort", "Fortitude"),
                number("ref", "Reflex"),
                number("will", "Will"),
                number("reach", "Reach, ft", bounds.FEET, "5"),
            ),
            self._attacks(),
        ]

    def _old_school_stats(self) -> list[Row]:
        number, save = self._number, bounds.DEATH_SAVE
        others = ("wands", "paralysis", "breath", "spells")
        return [
            (
                number("hp", "Hit points", bounds.CREATURE_HP),
                number("ac", "Armor class"),
                number("thac0", "THAC0", tip="The roll that hits armor class 0"),
                number("hit_dice", "Hit Dice", bounds.LEVEL, "hp / 6"),
                number("morale", "Morale", bounds.MORALE, "8"),
            ),
            _note(_DESCENDING),
            self._speeds(),
            (
                number("death_save", "Death save", save, "14"),
                *(number(f"old_saves.{each}", each.capitalize(), save, "as death") for each in others),
            ),
            self._attacks(),
        ]

    def _speeds(self) -> Row:
        return tuple(self._number(each, f"{each.capitalize()}, ft", bounds.FEET, "none") for each in _IN_FEET[:5])

    def _attacks(self) -> Row:
        return Text("attack", "Attacks", self._table.get("attack", ""), lines=3, read=_one_line, tip=_ATTACK_TIP)

    def _defences(self) -> list[Row]:
        number, table, amount = self._number, self._table, bounds.DEFENCE
        resist = ", ".join(f"{kind} {points}" for kind, points in table.get("resist", {}).items())
        return [
            (
                self._list("immune", "Immune to", "fire, poison", _IMMUNE_TIP),
                Text("resist", "Resists", resist, read=_resistances, placeholder="e.g. cold 10, acid 5"),
            ),
            (self._list("vulnerable", "Vulnerable to", "cold"), self._list("halved", "Half damage from", "piercing")),
            (
                self._text("damage_reduction", "Damage reduction", "5/magic"),
                number("spell_resistance", "Spell resistance", amount),
                number("miss_chance", "Miss chance, %", bounds.PERCENT),
            ),
            (
                number("fast_healing", "Fast healing", amount),
                number("regeneration", "Regeneration", amount),
                self._text("lasting_damage", "Does not regenerate", "fire or acid"),
            ),
            self._list("subtypes", "Subtypes", "fire, cold, swarm or incorporeal"),
            Switch("fearless", "Fearless", table.get("fearless", False)),
        ]

    def _more(self) -> list[Row]:
        number = self._number
        rows: list[Row] = [
            (
                number("leadership", "Leadership", usual="none", tip="A hero's bonus to rally in a mass battle"),
                number("caster_level", "Caster level", bounds.LEVEL, ""),
                number("grapple", "Grapple", usual=""),
                number("opportunities", "Opportunity attacks", bounds.OPPORTUNITIES, "1").when(
                    lambda: not self._in_scene
                ),
                number("dexterity", "Dexterity bonus", usual="").when(lambda: self._in_scene),
            )
        ]
        if not self._old:
            scores = tuple(number(f"scores.{each}", each.capitalize(), bounds.SCORE, "10") for each in get_args(Score))
            rows += [scores, self._text("rakes", "Rakes", "2 claws +7 melee (1d4+2)")]
        if self._in_scene and not self._old:
            rows.append(
                (
                    number("morale", "Morale", bounds.MORALE, ""),
                    number("death_save", "Death save", bounds.DEATH_SAVE, ""),
                )
            )
        return [*rows, self._remarks("notes", "Notes"), *(self._optional_rules() if self._in_scene else ())]

    def _optional_rules(self) -> list[Row]:
        number = self._number
        mastery = ", ".join(f"{weapon} {RANKS[rank - 1]}" for weapon, rank in self._table.get("mastery", {}).items())
        return [
            "For the optional rules",
            (
                number("pain_threshold", "Pain threshold, %", bounds.PAIN_THRESHOLD, "15"),
                number("armor_value", "Armor value", bounds.ARMOR_VALUE),
                number("strength", "Strength bonus"),
                number("wrestling", "Wrestling"),
            ),
            Text(
                "mastery",
                "Weapon mastery",
                mastery,
                read=_ranks,
                placeholder="e.g. sword expert, bow 2",
                tip=_MASTERY_TIP,
            ),
        ]

    def _number(
        self, name: str, label: str, within: bounds.Bounds = bounds.MODIFIER, usual: str = "0", tip: str = ""
    ) -> Number:
        outer, _, inner = name.partition(".")
        value = self._table.get(outer, {}).get(inner) if inner else self._table.get(name)
        needed, whole = name in _NEEDED, name not in _IN_FEET
        empty = "" if needed else usual
        return Number(name, label, value, *within, whole=whole, optional=not needed, placeholder=empty, tip=tip)

    def _text(self, name: str, label: str, example: str = "") -> Text:
        return Text(name, label, self._table.get(name, ""), placeholder=example and f"e.g. {example}")

    def _list(self, name: str, label: str, example: str, tip: str = "") -> Text:
        return list_field(name, label, self._table.get(name, ()), f"e.g. {example}", tip)

    def _remarks(self, name: str, label: str) -> Text:
        return Text(name, label, "; ".join(self._table.get(name, ())), read=_parts, tip="Separated by semicolons")


def with_values(table: Mapping[str, Any], values: Values) -> dict[str, Any]:
    """`table` with what the fields hold. An empty field removes its key."""
    changed = {name: dict(value) if isinstance(value, dict) else value for name, value in table.items()}
    for name, value in values.items():
        outer, _, inner = name.partition(".")
        if inner:
            changed.setdefault(outer, {})[inner] = value
            changed[outer] = {each: given for each, given in changed[outer].items() if given is not None}
        else:
            changed[name] = list(value) if isinstance(value, tuple) else value
    return {name: value for name, value in changed.items() if value not in (None, "", [], {})}


def _note(text: str) -> Callable[[Column], object]:
    return lambda column: column.paragraph(text, styles.MUTED, 12)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def _pairs(text: str, last: str, advice: str) -> dict[str, str]:
    """Reads a list whose every item is some words and then something that matches `last`."""
    pairs = {}
    for part in filter(str.strip, re.split("[,;]", key(text))):
        if not (found := re.fullmatch(rf"\s*(.+?)[\s:=]+({last})\s*", part)):
            raise ValueError(f'Give {advice}, and not "{part.strip()}".')
        pairs[found[1]] = found[2]
    return pairs


def _ranks(text: str) -> dict[str, str]:
    return _pairs(text, f"grand ?master|{'|'.join(RANKS)}|[1-5]", 'a weapon and then its rank, as in "sword expert"')


def _resistances(text: str) -> dict[str, str]:
    return _pairs(text, r"\d{1,9}", 'a kind of damage and then a number, as in "fire 10"')
