"""The kinds of value in a creature's table, each read as people type it."""

import difflib
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from game.board import bounds
from game.board.effects import SaveKind
from game.files import limits
from game.files.creatures.notation import read_dice, read_feet, read_reduction, whole_if_so
from game.files.emblems import emblem_names
from game.files.spelling import Names, quoted
from game.files.tables import Table, between
from game.files.text import did_you_mean, key

TYPES = (
    *("aberration", "animal", "construct", "deathless", "dragon", "elemental", "fey", "giant", "magical beast"),
    *("beast", "monstrous humanoid", "humanoid", "ooze", "outsider", "plant", "shapechanger", "undead", "vermin"),
)
DAMAGE_KINDS = (
    *("fire", "cold", "acid", "electricity", "sonic", "force", "negative", "positive"),
    *("slashing", "piercing", "bludgeoning", "poison", "psychic", "holy", "unholy", "light", "water"),
)
OTHER_KIND_NAMES = {
    "lightning": "electricity",
    "electrical": "electricity",
    "thunder": "sonic",
    "necrotic": "negative",
    "negative energy": "negative",
    "radiant": "positive",
    "positive energy": "positive",
}
TAGS = (
    "own hit points",
    *("poison", "sleep", "paralysis", "stun", "petrification", "disease", "fear", "mind-affecting", "death", "grab"),
    *("trip", "ability damage", "energy drain", "critical hits", "magic", "weapons", "nonmagical weapons"),
    *(
        "plain weapons",
        "frightful presence",
        "gaze",
        "charm",
        "web",
        "good",
        "evil",
        "lawful",
        "chaotic",
        "turning",
        "underwater",
        "ghouls",
        "second hit",
    ),
)
"""The usual ones. Any other word will do, unless it looks like a misspelling of one of these."""
_MOST_LISTED = 200


def when_text(read: Callable[[str], object]) -> BeforeValidator:
    """Applies `read` to a value that was typed as text, and leaves any other to the field's own check."""
    return BeforeValidator(lambda value: read(value) if isinstance(value, str) else value)


def choice(literal: object, **other_names: str) -> BeforeValidator:
    """Lets the values of a Literal be typed in any letter case, with any dashes or spaces."""
    names = Names(get_args(literal))
    return when_text(lambda text: names.find(other_names.get(key(text), text)) or text)


def one_of(words: Iterable[str], what: str) -> BeforeValidator:
    names = Names(words)
    return when_text(lambda text: names.require(text, what))


def several() -> BeforeValidator:
    """Lets a list of words be typed as one text with commas."""

    def listed(value: object) -> object:
        words = [word.strip() for word in value.split(",") if word.strip()] if isinstance(value, str) else value
        if isinstance(words, list | tuple) and len(words) > _MOST_LISTED:
            raise ValueError(f"It has more items than the limit of {_MOST_LISTED}.")
        return words

    return BeforeValidator(listed)


def _damage_kind(text: str) -> str:
    """One kind, or several with spaces between, as a bite is `piercing slashing`."""
    words = [OTHER_KIND_NAMES.get(word, word) for word in OTHER_KIND_NAMES.get(key(text), key(text)).split()]
    if not words or not set(words) <= set(DAMAGE_KINDS):
        raise ValueError(Names(DAMAGE_KINDS).complaint(text, "kind of damage"))
    return " ".join(words)


def _tag(text: str) -> str:
    if name := _KNOWN_TAGS.find(OTHER_KIND_NAMES.get(key(text), text)):
        return name
    if near := difflib.get_close_matches(key(text)[:80], _KNOWN_TAGS.names, n=1, cutoff=0.75):
        raise ValueError(f'{quoted(text)} means nothing to the rules. Did you mean "{near[0]}"?')
    return key(text)


def _whole(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"[+-]? ?\d{1,9}", key(value)):
        return int(key(value).replace(" ", ""))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_text(value: object) -> object:
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else value


Whole = Annotated[int, Field(strict=True), BeforeValidator(_whole)]
Modifier = Annotated[Whole, between(*bounds.MODIFIER)]
Feet = Annotated[
    float, Field(strict=True, ge=0, le=limits.DISTANCE_FT), when_text(read_feet), AfterValidator(whole_if_so)
]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), when_text(str.strip)]
DiceText = Annotated[str, when_text(lambda text: str(read_dice(text))), BeforeValidator(as_text)]
ReductionText = Annotated[str, when_text(lambda text: str(read_reduction(text))), BeforeValidator(as_text)]
Level = Annotated[Whole, between(*bounds.LEVEL)]
SaveName = Annotated[SaveKind, choice(SaveKind, fortitude="fort", reflex="ref")]
DamageKind = Annotated[str, when_text(_damage_kind)]
Tags = Annotated[list[Annotated[Name, when_text(_tag)]], several()]
_KNOWN_TAGS = Names((*TAGS, *DAMAGE_KINDS))


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    return re.sub("[ -]", "_", key(name))


class CreatureTable(Table):
    """A TOML table whose keys may be in any letter case, and none unknown."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        folded = {_folded(str(name)): value for name, value in table.items()}
        if len(folded) < len(table):
            raise ValueError("A key is given twice, in different spellings.")
        known = cls.model_fields
        if unknown := next((name for name in folded if name not in known), None):
            raise ValueError(Names(known).complaint(unknown, "key"))
        return folded

    def table(self) -> dict[str, Any]:
        """The keys that were given, as plain data for a TOML writer."""
        return self.model_dump(exclude_none=True, warnings=False)


def _emblem(typed: str) -> str:
    if (name := Names(emblem_names()).find(typed)) is None:
        raise ValueError(f"There is no emblem {quoted(typed)}.{did_you_mean(typed, emblem_names())}")
    return name


EmblemName = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_emblem)]
