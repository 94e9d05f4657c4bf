"""What an attack's name says about it: the known weapons, and the words that bypass damage reduction."""

import re
import tomllib
from functools import cache, lru_cache
from typing import get_args

from game.board.creature import Size
from game.files.creatures.notation import singular
from game.folders import ASSETS
from game.frozen import frozen

ENERGIES = ("fire", "cold", "acid", "electricity", "electrical", "lightning", "sonic", "force", "energy")
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
QUALITIES = (
    *("bludgeoning", "piercing", "slashing", "magic", "epic", "silver", "cold iron", "adamantine", "energy"),
    *ALIGNMENTS,
)
USUAL_REACH_FT = dict(
    zip(get_args(Size), [(0, 0)] * 3 + [(5, 5)] * 2 + [(10, 5), (15, 10), (20, 15), (30, 20)], strict=True)
)
"""Of each size, on two legs and on more."""

_DEALS = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_QUALITY_IN_NAME = {
    "magic": r"\+[1-9]|\b(magic|magical|enchanted|holy|unholy|axiomatic|anarchic)\b",
    "epic": r"\+([6-9]|[1-9]\d)",
    "silver": r"\b(silver|silvered|mithral)\b",
    "cold iron": r"\bcold[ -]iron\b",
    "adamantine": r"\badamantine\b",
    "good": r"\bholy\b",
    "evil": r"\bunholy\b",
    "lawful": r"\baxiomatic\b",
    "chaotic": r"\banarchic\b",
}


@frozen
class Weapon:
    """A row of assets/bestiary/weapons.toml, which explains the fields."""

    deals: str = ""
    increment: float | None = None
    max_range: float | None = None
    thrown: bool = False
    missile: bool = False
    reach: int = 1
    reloads: bool = False
    natural: bool = False
    varies: bool = False

    def reach_ft(self, wielder_ft: float, size: Size) -> float:
        """Its reach in these hands. A wielder's figure that is long for its size has the weapon counted in already."""
        if self.reach == 1 or wielder_ft > max(USUAL_REACH_FT[size]):
            return wielder_ft
        return wielder_ft * self.reach or 5


UNKNOWN = Weapon()


@cache
def _weapons() -> dict[str, Weapon]:
    rows = tomllib.loads((ASSETS / "bestiary" / "weapons.toml").read_text(encoding="utf-8"))
    return {re.sub("[ -]", "", name): Weapon(**row) for name, row in rows.items()}


@lru_cache(maxsize=2048)
def weapon_named(name: str) -> Weapon:
    """The weapon with the longest name inside `name`, however spaced or ordered; else UNKNOWN."""
    words = re.findall("[a-z]+", name.replace("'", ""))
    runs = [words[start : start + length] for start in range(len(words)) for length in (1, 2, 3)]
    spellings = ["".join(order) for run in runs for order in (run, run[::-1])]
    known = [each for spelling in spellings for each in (spelling, singular(spelling)) if each in _weapons()]
    return _weapons()[max(known, key=len)] if known else UNKNOWN


@lru_cache(maxsize=2048)
def qualities_in(name: str) -> frozenset[str]:
    """What `+1 holy scimitar` counts as against damage reduction: magic, good and slashing."""
    named = {quality for quality, pattern in _QUALITY_IN_NAME.items() if re.search(pattern, name)}
    return frozenset(named | {_DEALS[letter] for letter in weapon_named(name).deals})
