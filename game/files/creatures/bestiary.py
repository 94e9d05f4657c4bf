"""The built-in creatures."""

import json
import re
import tomllib
from collections.abc import Mapping
from functools import cache

from game.board.creature import Creature
from game.files.creatures.catalogue import Catalogue
from game.files.creatures.entry import BUILT_IN, CreatureEntry
from game.files.creatures.heroes import hero_named
from game.files.creatures.names import OLD_SCHOOL, words_of
from game.files.text import key
from game.folders import ASSETS

_FOLDER = ASSETS / "bestiary"
# Names too general for the bestiary to have, with the creature that people mean by them.
_USUAL = {
    "skeleton": "Human Warrior Skeleton",
    "zombie": "Human Commoner Zombie",
    "horse": "Horse, Light",
    "warhorse": "Warhorse, Heavy",
    "salamander": "Average Salamander",
    "xorn": "Average Xorn",
    "deep gnome": "Svirfneblin, 1st-Level Warrior",
    "solar": "Angel, Solar",
    "planetar": "Angel, Planetar",
    "giant rat": "Dire Rat",
    "old school wolf": "Old-school Normal Wolf",
    "old school rat": "Old-school Normal Rat",
    "old school bat": "Old-school Normal Bat",
    "old school human": "Old-school Normal Human",
    "old school horse": "Old-school Riding Horse",
    "old school crocodile": "Old-school Normal Crocodile",
    "old school doppelganger": "Old-school Doppelgänger",
    "old school hydra": "Old-school Hydra (5)",
    "old school hellhound": "Old-school Hellhound (3)",
    "old school vampire": "Old-school Vampire (7)",
    "old school veteran": "Old-school Veteran (1)",
}
_OLD_SCHOOL = re.compile(r"^old[-_ ]*school[-_:, ]+")
_HEROES_WHO_CANNOT_RALLY = ("Rogue",)


@cache
def third_edition() -> Catalogue:
    """The soldiers and heroes, and then the SRD's creatures."""
    troops = tomllib.loads((_FOLDER / "troops.toml").read_text(encoding="utf-8"))["creature"]
    return _catalogue(troops | json.loads((_FOLDER / "srd.json").read_bytes()))


@cache
def old_school() -> Catalogue:
    return _catalogue(json.loads((_FOLDER / "old-school.json").read_bytes()))


def _catalogue(tables: Mapping[str, object]) -> Catalogue:
    return Catalogue(
        tables, cache(lambda name: CreatureEntry.model_validate(tables[name], context=BUILT_IN).creature(name))
    )


def catalogue_for(name: str) -> Catalogue:
    return old_school() if _OLD_SCHOOL.match(key(name)) else third_edition()


def find_built_in(name: str) -> Creature | None:
    """The creature of that printed or natural name, or the hero of that class and level."""
    name, is_old_school = _OLD_SCHOOL.subn(OLD_SCHOOL, key(name).removesuffix(" (monster)"))
    catalogue = old_school() if is_old_school else third_edition()
    return (
        catalogue.exactly(name)
        # The commonest troops, and heroes, are found without indexing every spelling of every name.
        or catalogue.exactly(f"{name}, 1st-level warrior")
        or (hero_named(name.removeprefix(OLD_SCHOOL), bool(is_old_school)) if re.search(r"\d", name) else None)
        or catalogue.naturally(name)
        or catalogue.exactly(_USUAL.get(" ".join(words_of(name)), ""))
    )


def is_hero(creature: Creature) -> bool:
    return creature.leadership is not None or creature.name in _HEROES_WHO_CANNOT_RALLY


def stands_alone(creature: Creature) -> bool:
    """Whether it is usually a character, and not a unit: a hero, a dragon that breathes, or a vast beast."""
    breathes = creature.type == "dragon" and any(each.trigger == "use" and each.template for each in creature.abilities)
    return is_hero(creature) or breathes or creature.size in ("gargantuan", "colossal")
