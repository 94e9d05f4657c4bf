"""The names that people call a creature by, beside the one that its stat block prints."""

import re

from game.files.creatures.notation import singular
from game.files.text import key

OLD_SCHOOL = "Old-school "
"""What the name of a creature of the old-school bestiary starts with."""

_CLASS_LEVEL = re.compile(r"\d+(?:st|nd|rd|th)[- ]level ", re.IGNORECASE)


def short_name(name: str) -> str:
    """The name to put on a counter: Orc, Spearmen, Young Red Dragon, Ogre Barbarian, Bearded Devil."""
    family, comma, variety = re.sub(r" \([^()]*\)$", "", name.removeprefix(OLD_SCHOOL)).partition(", ")
    if not comma:
        return family.removeprefix("Human ")
    if _CLASS_LEVEL.match(variety):
        if key(variety) == "1st-level warrior" or " " in family:
            return family
        return f"{family} {_CLASS_LEVEL.sub('', variety)}"
    return f"{family} ({variety})" if variety.endswith(" Form") else f"{variety} {family}"


def natural_names(name: str) -> list[str]:
    """Other names for the creature printed as `name`, the likeliest first."""
    if name.startswith(OLD_SCHOOL):
        return [OLD_SCHOOL + each for each in natural_names(name.removeprefix(OLD_SCHOOL))]
    names = [name, short_name(name), _CLASS_LEVEL.sub("", name), *re.findall(r"\(([^()]*)\)$", name)]
    variety = name.partition(", ")[2]
    if " " in variety and not _CLASS_LEVEL.match(variety):
        names.append(variety)
    if name.endswith(", Hybrid Form"):
        names.append(name.removesuffix(", Hybrid Form"))
    return [*names, name.removesuffix(" Form")]


def words_of(name: str) -> list[str]:
    """The words of a name, each in the singular."""
    return [singular(word) for word in re.findall(r"\w+", key(name).replace("'", ""))]


def spellings(name: str) -> tuple[str, str]:
    """Two forms under which names are alike: whatever the order of the words, and whatever the spacing."""
    words = words_of(name) or [key(name)]
    return " ".join(sorted(words)), singular("".join(words))
