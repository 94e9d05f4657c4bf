"""Ready adventurers, from a class and a level."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any, get_args

from game.board.creature import Creature
from game.board.effects import Score
from game.files.creatures.entry import CreatureEntry
from game.files.creatures.names import OLD_SCHOOL
from game.files.creatures.spell_list import ListedSpell, find_spell, listed_spells, shared_slots
from game.files.creatures.weapons import weapon_named
from game.files.tables import validated
from game.files.text import key
from game.folders import ASSETS
from game.frozen import frozen

_HIGHEST_SPELLS = 5
_OLD_THAC0 = (19, 17, 14, 12, 10)
_OLD_LAST_DIE = 9
# By the levels since a caster first had spells of that level.
_SLOTS = (1, 2, 2, 3, 3, 3, 4)
# The levels at which a paladin or a ranger gains spells of each level.
_LATE_SPELLS = (4, 8, 11, 14)
_TURNINGS = 3


@cache
def class_tables() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "bestiary" / "classes.toml").read_text(encoding="utf-8"))


def hero_classes(old_school: bool) -> dict[str, int]:
    """Each class, with its highest level."""
    return {name: rules.get("most", 20) for name, rules in class_tables()[_edition(old_school)].items()}


def hero_named(name: str, old_school: bool) -> Creature | None:
    """For a name such as `cleric 5` or `level 5 cleric`."""
    words = [
        word
        for word in re.findall(r"[a-z]+|\d{1,9}", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", key(name)))
        if word != "level"
    ]
    levels = [int(word) for word in words if word.isdecimal()]
    wanted = "".join(word for word in words if not word.isdecimal())
    for class_name, most in hero_classes(old_school).items():
        if len(levels) == 1 and 1 <= levels[0] <= most and wanted == key(class_name).replace("-", ""):
            return Hero(class_name, levels[0], old_school).creature(
                f"{OLD_SCHOOL if old_school else ''}{class_name} {levels[0]}"
            )
    return None


@cache
def _spell_forms(old_school: bool) -> list[ListedSpell]:
    forms = (find_spell(name, old_school) for name, each in listed_spells().items() if not each.old_school)
    return list(filter(None, forms))


def _edition(old_school: bool) -> str:
    return "old-school" if old_school else "third-edition"


@frozen
class Hero:
    class_name: str
    level: int
    old_school: bool

    @property
    def _rules(self) -> Mapping[str, Any]:
        rules: Mapping[str, Any] = class_tables()[_edition(self.old_school)][self.class_name]
        return rules

    # Spells

    @property
    def slots(self) -> dict[int, int]:
        """How many spells it has of each level. Turning undead is level 0."""
        casts, level = self._rules.get("casts"), self.level
        if self.old_school:
            counts = self._rules["slots"][level - 1] if casts else []
        elif self._casts_late:
            counts = [1 + (level - first) // 5 for first in _LATE_SPELLS if level >= first]
        else:
            firsts = range(1, min(level, 2 * _HIGHEST_SPELLS) + 1, 2) if casts else ()
            counts = [_SLOTS[min(level - first, 6)] + int(first < 2 * self._casting_bonus) for first in firsts]
        turns = casts == "cleric" or (casts == "paladin" and level >= _LATE_SPELLS[0])
        return ({0: _TURNINGS} if turns else {}) | dict(enumerate(counts, 1))

    def spells_of_level(self, spell_level: int) -> list[ListedSpell]:
        """In the form that this hero casts."""
        casts = self._rules.get("casts", "")
        return [each for each in _spell_forms(self.old_school) if each.classes.get(casts) == spell_level]

    def usual_spells(self) -> list[str]:
        """The names of those that it starts with."""
        preferred = [find_spell(name, self.old_school) for name in self._rules.get("prefers", ())]
        by_level = (
            [each.name for each in preferred if each and each in self.spells_of_level(spell_level)][:slots]
            for spell_level, slots in self.slots.items()
        )
        return [name for names in by_level for name in names]

    def uses(self, chosen: Collection[str]) -> dict[str, int]:
        """Each level's slots, shared among the spells of it that are chosen."""
        uses: dict[str, int] = {}
        for spell_level, slots in self.slots.items():
            names = [each.name for each in self.spells_of_level(spell_level) if each.name in chosen]
            uses |= shared_slots(slots, names)
        return uses

    def _spell_tables(self, chosen: Collection[str]) -> Iterator[dict[str, Any]]:
        for name, uses in self.uses(chosen).items():
            spell_level = listed_spells()[name].classes[self._rules["casts"]]
            table: dict[str, Any] = {"name": name.removeprefix("Old-school ").capitalize(), "level": self._caster_level}
            if spell_level or not self.old_school:
                table["uses"] = uses
            if "save" in listed_spells()[name].keys:
                table["dc"] = 10 + spell_level + (1 if self.old_school else self._casting_bonus)
            yield table

    @property
    def _caster_level(self) -> int:
        return self.level // 2 if self._casts_late else self.level

    @property
    def _casts_late(self) -> bool:
        return self._rules.get("casts") in ("paladin", "ranger")

    @property
    def _casting_bonus(self) -> int:
        return self._bonus("int" if self._rules.get("casts") == "wizard" else "wis")

    # Figures

    def creature(self, name: str = "", spells: Collection[str] | None = None, oil: bool = False) -> Creature:
        """`spells` are the names of those chosen, by default the usual ones. Raises BadFile for a bad name.

        With `oil` it also has flasks to throw.
        """
        table: dict[str, Any] = {"size": "medium", "type": "humanoid", "hit_dice": self.level, "leadership": self.level}
        table["notes"] = [f"{self.class_name} of level {self.level}"]
        table |= self._rules["keys"] | (self._old_school_keys() if self.old_school else self._third_edition_keys())
        if oil:
            table["attack"] += f" or flask of oil {table.get('dexterity', 0):+d} ranged (10/30/50 ft.)"
        if self.slots:
            table["caster_level"] = self._caster_level
            table["spell"] = list(self._spell_tables(self.usual_spells() if spells is None else spells))
        name = name or f"{self.class_name} {self.level}"
        return validated(CreatureEntry, table | {"name": name}).creature(name)

    def _hit_points(self, dice: int) -> int:
        """The first die at its highest, and the rest at their mean."""
        sides: int = self._rules["die"]
        return sides + (dice - 1) * (sides + 1) // 2

    def _old_school_keys(self) -> dict[str, Any]:
        rules, dice = self._rules, min(self.level, _OLD_LAST_DIE)
        band = (self.level - 1) // rules["band"]
        death, *others = rules["saves"][band]
        return {
            "hp": self._hit_points(dice) + (self.level - dice) * rules.get("later_hp", 0),
            "thac0": _OLD_THAC0[band],
            "death_save": death,
            "old_saves": dict(zip(("wands", "paralysis", "breath", "spells"), others, strict=True)),
        }

    @property
    def _scores(self) -> dict[str, int]:
        scores = dict(zip(get_args(Score), self._rules["scores"], strict=True))
        return scores | {self._rules["best"]: scores[self._rules["best"]] + self.level // 4}

    def _bonus(self, score: str) -> int:
        return self._scores[score] // 2 - 5

    def _third_edition_keys(self) -> dict[str, Any]:
        rules, level, gear = self._rules, self.level, self.level // 4
        armor, most_dexterity = rules["armor"]
        dodge, base = min(self._bonus("dex"), most_dexterity), level * rules["attack"] // 4
        grace = self._bonus("cha") if self.class_name == "Paladin" and level > 1 else 0
        keys: dict[str, Any] = {
            "challenge": str(level),
            "hp": self._hit_points(level) + level * self._bonus("con"),
            "ac": 10 + armor + dodge + 2 * gear,
            "touch_ac": 10 + dodge + gear,
            "initiative": self._bonus("dex"),
            "scores": self._scores,
            "grapple": base + self._bonus("str"),
            "leadership": level + self._bonus("cha"),
            "fearless": self.class_name == "Paladin" and level > 2,
            "attack": " or ".join(self._attack(weapon, dice, base) for weapon, dice in rules["weapons"].items()),
        }
        for save, score in {"fort": "con", "ref": "dex", "will": "wis"}.items():
            keys[save] = (2 + level // 2 if save in rules["good"] else level // 3) + self._bonus(score) + gear + grace
        if self.class_name == "Rogue":
            keys["ability"] = [{"name": "sneak attack", "trigger": "sneak", "dice": f"{(level + 1) // 2}d6"}]
            keys["traits"] = ["evasion"] if level > 1 else []
        return keys

    def _attack(self, weapon: str, damage: str, base: int) -> str:
        gear, is_missile = self.level // 4, weapon_named(weapon).missile
        to_hit = self._bonus("dex" if is_missile or weapon == "rapier" else "str") + gear
        bases = [base] if weapon_named(weapon).reloads or not base else range(base, 0, -5)
        bonuses = "/".join(f"{each + to_hit:+d}" for each in bases)
        dice, slash, critical = damage.partition("/")
        extra = gear + (0 if "bow" in weapon else self._bonus("str"))
        name = f"+{gear} {weapon}" if gear else weapon
        return f"{name} {bonuses} {'ranged' if is_missile else 'melee'} ({dice}{extra:+d}{slash}{critical})"
