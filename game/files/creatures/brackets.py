"""Parses an attack's brackets: damage, criticals, riders, range, reach and qualities."""

import re
from dataclasses import dataclass, field

from game.board.dice import Dice
from game.board.effects import DamageEffect
from game.files.creatures.notation import DICE, FEET, NUMBER, ROLL, items, read_dice, read_feet, split_outside_brackets
from game.files.creatures.weapons import ENERGIES, QUALITIES
from game.files.problems import bad_file
from game.files.spelling import quoted

MOST_EXTRA_DICE = 10

_BANDS = re.compile(rf"(?:range:? )?(\d+) ?{FEET}? ?/ ?(\d+) ?{FEET}? ?/ ?(\d+) ?{FEET}?(?: (thrown|shot))?")
_DISTANCE = re.compile(rf"([a-z.: ]*?) ?({NUMBER})[ -]?({FEET})?([a-z ]*)")
_DISTANCE_WORDS = {"range", "increment", "inc", "thrown", "shot", "reach", "max", "maximum", "up", "to"}
_CRITICAL = re.compile(
    r"(?:[/ ]|^)(?: ?crit(?:ical)?[.:]? )? ?(?:(1?\d) ?- ?20|(?<=/)20|20(?= ?/ ?x))(?: ?/? ?x ?([2-9])|/([2-9]))?(?!\d)"
    r"|(?:(?:[/ ]|^) ?(?:crit(?:ical)?[.:]? )?|(?<=\d))x ?([2-9])\b|/([2-9])(?![\dd])"
)
_AMOUNT = re.compile(rf"({DICE})(?: |$)(?:(?:hit )?points? (?:of )?|hp\b)?(.*)")
# Dice of these kinds take no hit points, or not on every hit.
_NOT_HIT_POINTS = re.compile(
    r"\b(str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|ability|drain|bleed"
    r"|levels?|rounds?|vs|versus|against|if|when|while|on|per|to|sneak)\b"
)


@dataclass(slots=True)
class Brackets:
    damages: list[Dice] = field(default_factory=list)
    """More than one where each weapon of a pair has its own."""
    extra: list[DamageEffect] = field(default_factory=list)
    riders: list[str] = field(default_factory=list)
    qualities: set[str] = field(default_factory=set)
    threat: int = 20
    critical: int = 2
    reach_ft: float | None = None
    increment_ft: float | None = None
    max_range_ft: float | None = None
    bands_ft: tuple[float, float, float] | None = None
    thrown: bool | None = None
    reloads: bool | None = None
    automatic: bool = False
    tells_effect: bool = False
    """Whether it says what a hit does, even if that is `no damage`."""


def read_brackets(text: str) -> Brackets:
    """Reads the inside of the brackets, which has been through `key`. Raises BadFile."""
    found = Brackets()
    if (span := re.match(r"(\d{1,2}) ?- ?(20)\b", text)) and int(span[1]) <= 10:
        # The old way of writing dice, and no threat range.
        text = f"{read_dice(span[0])}{text[span.end() :]}"
    # The two heads of a double weapon, 1d6/1d6, are two damages.
    for item in items(re.sub(rf"/ ?(?={ROLL})", ", ", text)):
        if not (_take_keyword(item, found) or _take_bands(item, found) or _take_distance(item, found)):
            _take_damage(_CRITICAL.sub(lambda match: _take_critical(match, found), item), found)
    if len(found.extra) > MOST_EXTRA_DICE:
        raise bad_file(f"An attack is limited to {MOST_EXTRA_DICE} kinds of extra damage.")
    return found


def _take_keyword(item: str, found: Brackets) -> bool:
    if item in ("thrown", "shot"):
        found.thrown = item == "thrown"
    elif item in ("reload", "reloads", "must reload", "no reload"):
        found.reloads = item != "no reload"
    elif item == "automatic":
        found.automatic = True
    elif item in QUALITIES or item.startswith("counts as "):
        found.qualities.update(item.removeprefix("counts as ").split(" and "))
    else:
        return False
    return True


def _take_bands(item: str, found: Brackets) -> bool:
    match = _BANDS.fullmatch(item)
    if not match:
        return False
    short, medium, long = map(read_feet, match.groups()[:3])
    if not 0 < short <= medium <= long:
        raise bad_file(f"The ranges {quoted(item)} must rise from short to long.")
    found.bands_ft = (short, medium, long)
    return not match[4] or _take_keyword(match[4], found)


def _take_distance(item: str, found: Brackets) -> bool:
    match = _DISTANCE.fullmatch(item)
    words = set(re.findall("[a-z]+", f"{match[1]} {match[4]}")) if match else set()
    if not match or not words <= _DISTANCE_WORDS or not (words or match[3]):
        return False
    feet = read_feet(match[2])
    if "reach" in words:
        found.reach_ft = feet
    elif not feet:
        raise bad_file(f"The range {quoted(item)} must be more than 0.")
    elif words & {"max", "maximum", "up"}:
        found.max_range_ft = feet
    else:
        found.increment_ft = feet
    for manner in words & {"thrown", "shot"}:
        _take_keyword(manner, found)
    return True


def _take_critical(match: re.Match[str], found: Brackets) -> str:
    if match[1]:
        found.threat = max(2, int(match[1]))
    if multiplier := next(filter(None, match.groups()[1:]), None):
        found.critical = int(multiplier)
    return ""


def _take_damage(item: str, found: Brackets) -> None:
    joiner = rf"\bplus\b|\band\b|&|\+(?= ?{ROLL})|\+(?= ?[a-z]{{4}})|(?<=[a-z] )\+(?= ?\d+ [a-z])"
    for joined, term in split_outside_brackets(item, joiner):
        found.tells_effect = True
        amount = _AMOUNT.fullmatch(term)
        kind = re.sub(r" ?\bdamage$", "", amount[2].strip()) if amount else term
        if re.match(rf"{FEET}|[\d+/-]|d\d|(?:melee|ranged)\b", kind) and term != "-":
            raise bad_file(f"Cannot read {quoted(term)} as damage, such as 2d4+4, or a range, such as 30 ft.")
        # In `DC 12, 2 hp` the hit points are a web's own.
        if not amount or _NOT_HIT_POINTS.search(kind) or (found.riders and term.endswith(" hp")):
            found.riders += [term] if term not in ("-", "none", "no damage") else []
        elif found.damages and (joined or kind in ENERGIES):
            found.extra.append(DamageEffect(read_dice(amount[1]), kind.replace(f"or {amount[1]} ", "or ")))
        elif (dice := read_dice(amount[1])) != Dice():
            found.damages.append(dice)
            _take_kind(kind, found)


def _take_kind(kind: str, found: Brackets) -> None:
    """Takes the words that follow an attack's own dice, as in `2d8 electricity`."""
    if kind in QUALITIES:
        found.qualities.add(kind)
    elif kind.split(" ")[-1] in ENERGIES:
        found.qualities |= {"energy", kind.split(" ")[-1]}
    elif re.search(ROLL, kind):
        raise bad_file(f'Cannot read {quoted(kind)} after the damage. Join extra dice with "plus".')
    elif kind:
        found.riders.append(kind)
