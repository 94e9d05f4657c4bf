"""The catalogue of emblems, and which of them suits a creature."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache

from game.board.creature import Attack, Creature
from game.folders import ASSETS

PLAIN = "person"


@cache
def catalogue() -> Mapping[str, Mapping[str, Mapping[str, str]]]:
    """The tables of assets/emblems/emblems.toml."""
    return tomllib.loads((ASSETS / "emblems" / "emblems.toml").read_text("utf-8"))


def emblem_names() -> tuple[str, ...]:
    return tuple(catalogue()["emblem"])


def emblem_of(creature: Creature) -> str:
    """The creature's own, or else one chosen by its name, its type and its weapon, in that order."""
    if creature.emblem in catalogue()["emblem"]:
        return creature.emblem
    return _by_kind(creature.name, creature.type) or weapon_emblem(creature) or PLAIN


def emblem_for_words(phrase: str) -> str:
    """The one that a word such as `wizard` calls for, or empty."""
    return _first_with("words", phrase)


def weapon_emblem(creature: Creature) -> str:
    """That of its bow, if it is an archer by name or by its best attack, or else of its first weapon. Or empty."""
    return _by_weapon(creature.name, tuple(routine[0] for routine in creature.routines if routine))


@lru_cache(maxsize=4096)
def _by_weapon(name: str, attacks: tuple[Attack, ...]) -> str:
    best = max(attacks, key=lambda attack: (attack.bonus, attack.kind == "melee"), default=None)
    found = [emblem for attack in attacks if (emblem := _first_with("weapons", attack.name))]
    shoots = (best and best.kind == "ranged") or re.search("archer|bowm[ae]n", name, re.IGNORECASE)
    bows = [emblem for emblem in found if emblem.endswith("bow") and shoots]
    return next(iter(bows or found), "")


@lru_cache(maxsize=4096)
def words_of(phrase: str) -> frozenset[str]:
    """Its words in lower case, with their singulars."""
    return frozenset(form for word in re.findall(r"\w+", phrase.lower()) for form in (word, word.removesuffix("s")))


@lru_cache(maxsize=4096)
def _by_kind(name: str, creature_type: str) -> str:
    name = re.sub(r"lizard ?m[ae]n", "lizardfolk", re.sub("vampire bat", "bat", name.lower()))
    found = _first_with("words", name) or _first_with("types", creature_type)
    is_monster = found == "skull" and _first_with("words", re.sub("skeletons?", "", name)) not in ("", "helm")
    return "horned-skull" if is_monster else found


@lru_cache(maxsize=4096)
def _first_with(key: str, phrase: str) -> str:
    words = words_of(phrase)
    return next((name for name, it in catalogue()["emblem"].items() if words.intersection(it.get(key, "").split())), "")
