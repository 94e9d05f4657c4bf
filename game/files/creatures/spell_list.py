"""The built-in spells, and the table that each has at a caster's level."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from game.files.spelling import Names
from game.files.text import key
from game.folders import ASSETS
from game.frozen import frozen

OLD_SCHOOL = "old-school "

_OTHER_NAMES = {"fog": "fog cloud", "turning": "turn undead", "blindness/deafness": "blindness"}
_OTHER_NAMES |= {"cure light wounds, mass": "mass cure light wounds", "invisibility, greater": "greater invisibility"}
_GROWING = re.compile(r"\{(?:(\d+)\*)?\(?level([+-]\d+)?\)?(?:/(\d+))?(?: to (\d+))?\}")


@frozen
class ListedSpell:
    name: str
    classes: Mapping[str, int]
    """Its spell level for each class that has it. Turning counts as level 0."""
    keys: Mapping[str, Any]

    @property
    def old_school(self) -> bool:
        return key(self.name).startswith(OLD_SCHOOL)

    @property
    def spell_level(self) -> int:
        return self.classes.get("wizard") or min(self.classes.values())

    @property
    def least_caster_level(self) -> int:
        return max(1, 2 * min(self.classes.values()) - 1)

    def table(self, level: int) -> dict[str, Any]:
        """Its keys for a caster of this level."""
        ranges_ft = {"close": 25 + 5 * (level // 2), "medium": 100 + 10 * level, "long": 400 + 40 * level}
        keys: dict[str, Any] = _grown(self.keys, level)
        if keys.get("range") in ranges_ft:
            keys["range"] = ranges_ft[keys["range"]]
        return keys


@cache
def listed_spells() -> dict[str, ListedSpell]:
    """By name."""
    tables = tomllib.loads((ASSETS / "bestiary" / "spells.toml").read_text(encoding="utf-8"))
    return {name: ListedSpell(name, keys.pop("classes"), keys) for name, keys in tables.items()}


@cache
def spell_names() -> Names:
    return Names(listed_spells())


@lru_cache(maxsize=1024)
def find_spell(name: str, old_school: bool = False) -> ListedSpell | None:
    """An old-school caster, or a name that starts with `old-school`, has the old form where there is one."""
    plain, prefixes = re.subn(r"^old[ -]?school ", "", key(name))
    plain = _OTHER_NAMES.get(plain, plain)
    old_form = spell_names().find(OLD_SCHOOL + plain) if old_school or prefixes else None
    found = old_form or spell_names().find(plain)
    return listed_spells()[found] if found else None


def shared_slots(slots: int, names: Sequence[str]) -> dict[str, int]:
    """The uses of each spell, with the slots dealt out in turn. One that gets none is left out."""
    return {name: len(range(place, slots, len(names))) for place, name in enumerate(names[:slots])}


def _grown(value: Any, level: int) -> Any:
    def figure(match: re.Match[str]) -> str:
        factor, offset, step, most = match.groups()
        count = max(1, (level + int(offset or 0)) // int(step or 1))
        return str(int(factor or 1) * min(count, int(most or count)))

    if isinstance(value, Mapping):
        return {name: _grown(each, level) for name, each in value.items()}
    return _GROWING.sub(figure, value) if isinstance(value, str) else value
