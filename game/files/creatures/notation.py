"""The small notations that creatures are written in: dice, distances, damage reduction, lists and plurals."""

import re
from fractions import Fraction
from functools import lru_cache

from game.board.creature import Reduction
from game.board.dice import Dice
from game.board.effects import Score
from game.files import limits
from game.files.problems import bad_file
from game.files.spelling import quoted
from game.files.text import key

# These patterns are for text that has been through `key`.
ROLL = r"\d{0,9} ?d ?\d{1,9}"
DICE = rf"(?:{ROLL}|\d{{1,9}})(?: ?[+-] ?\d{{1,9}}(?! ?d ?\d|\d))*"
NUMBER = r"(?:\d{1,9}[ -]{1,2})?\d/[1-9](?![\d/])|\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:\.\d{1,20})?"
FEET = r"(?:ft\b\.?|feet\b|foot\b|')"

_NUMBER_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {"a": 1, "once": 1, "twice": 2} | {name: number for number, name in enumerate(_NUMBER_NAMES, 1)}
NUMBER_WORD = "|".join(_NUMBER_NAMES)

_RANGE = re.compile(r"^(\d{1,4})-(\d{1,4})(?!\d)")
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
SCORE_NAMES: dict[Score, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
_IRREGULAR_PLURALS = {"hoof": "hooves", "tooth": "teeth", "foot": "feet", "knife": "knives", "staff": "staves"}
_IRREGULAR_PLURALS |= {"wolf": "wolves", "elf": "elves", "dwarf": "dwarves", "man": "men", "antenna": "antennae"}
_IRREGULAR_PLURALS |= {"zombie": "zombies", "pixie": "pixies", "nixie": "nixies", "bolas": "bolas"}


def read_dice(text: str) -> Dice:
    """Reads `2d4+4`, `1D8 + 2`, `d6`, the old `2-8` or `1-8+1`, or a flat number. Raises BadFile."""
    typed = key(text)
    if not re.fullmatch(DICE, typed):
        raise bad_file(f"Cannot read {quoted(text)} as dice. Write them like 2d4+4.")
    first, *modifiers = re.split(r"(?=[+-])", _RANGE.sub(_as_dice, typed.replace(" ", "")))
    bonus = sum(map(int, modifiers))
    count, rolled, sides = first.partition("d")
    dice = Dice(int(count or 1), int(sides), bonus) if rolled else Dice(bonus=int(first) + bonus)
    if rolled and not (1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.DIE_SIDES):
        raise bad_file(
            f"{quoted(text)} is outside the limit of 1 to {limits.DICE} dice of 1 to {limits.DIE_SIDES} sides."
        )
    if abs(dice.bonus) > limits.DICE_BONUS:
        raise bad_file(f"{quoted(text)} is over the limit of {limits.DICE_BONUS} on a bonus.")
    return dice


def _as_dice(span: re.Match[str]) -> str:
    """The usual dice for a range: 2-8 is 2d4, and 2-7 is 1d6+1."""
    least, most = int(span[1]), int(span[2])
    if most <= least:
        return span[0]
    if least and most % least == 0 and most // least in _USUAL_SIDES:
        return f"{least}d{most // least}"
    fits = ((count, sides) for count in range(1, min(least, 9) + 1) for sides in _USUAL_SIDES)
    count, sides = next((fit for fit in fits if fit[0] * (fit[1] - 1) == most - least), (1, most - least + 1))
    return f"{count}d{sides}{least - count:+d}"


def read_feet(text: str) -> float:
    """Reads `30`, `30 ft.`, `30'` or `2-1/2 feet`. A whole number comes back as an int. Raises BadFile."""
    match = re.fullmatch(rf"({NUMBER}) ?{FEET}?", key(text))
    if not match:
        raise bad_file(f"Cannot read {quoted(text)} as a distance in feet, such as 30 or 30 ft.")
    feet = sum(map(Fraction, re.split("[ -]+", match[1].replace(",", ""))))
    if feet > limits.DISTANCE_FT:
        raise bad_file(f"{quoted(text)} is over the limit of {limits.DISTANCE_FT} ft.")
    return whole_if_so(float(feet))


def read_count(text: str) -> int:
    """Reads digits, a `NUMBER_WORD`, `a`, `once` or `twice`."""
    return _NUMBERS.get(text.lower()) or int(text)


def read_score(text: str) -> Score:
    """Reads `Con` or `Constitution`. Raises BadFile."""
    if found := [score for score, name in SCORE_NAMES.items() if key(text) in (score, name)]:
        return found[0]
    raise bad_file(f"{quoted(text)} is no ability score. They are Str, Dex, Con, Int, Wis and Cha.")


def whole_if_so(number: float) -> float:
    """30.0 as 30, so that files and JSON show it as people write it."""
    return int(number) if number == int(number) else number


def read_reduction(text: str) -> Reduction:
    """Reads `5/-`, `10/silver or good` or a bare `5`. The 3.0 form `10/+1` is bypassed by magic."""
    match = re.fullmatch(r"(\d{1,4})(?: ?/ ?(-*|\+\d|[a-z][a-z ]{0,100}))?", key(text))
    if not match:
        raise bad_file(f'Cannot read {quoted(text)} as damage reduction, such as "5/-" or "10/silver or good".')
    bypass = re.sub(r"^\+\d$", "magic", match[2] or "").strip("-")
    ways = [] if bypass in ("", "none") else bypass.split(" or ")
    return Reduction(int(match[1]), tuple(tuple(way.split(" and ")) for way in ways))


def masked(text: str) -> str:
    """`text` with all that is inside brackets turned to `_`, so that a pattern sees only the outer level."""
    depth, shown = 0, []
    for character in text:
        if character in ")]" and depth:
            depth -= 1
        shown.append("_" if depth else character)
        if character in "([":
            depth += 1
    return "".join(shown)


def split_outside_brackets(text: str, separator: str) -> list[tuple[str, str]]:
    """The parts of `text` that are not empty, each as (what matched `separator` before it, the part)."""
    parts, before, start = [], "", 0
    for match in re.finditer(rf"{separator}|\Z", masked(text), re.IGNORECASE):
        if part := text[start : match.start()].strip():
            parts.append((before, part))
            before = ""
        before, start = before + match[0], match.end()
    return parts


def items(text: str) -> list[str]:
    """The items of a list that is parted by commas or semicolons."""
    return [part for _, part in split_outside_brackets(text, r";|,(?!\d{3}\b)")]


@lru_cache(maxsize=4096)
def singular(name: str) -> str:
    """A lower case name with its last word in the singular: claws, hooves, pikemen."""
    if not name.endswith(("s", *_IRREGULAR_PLURALS.values())):
        return name
    for one, many in _IRREGULAR_PLURALS.items():
        if name.endswith(many):
            return name.removesuffix(many) + one
    if re.search(r"(ch|sh|ss|nx)es$", name):
        return name[:-2]
    if re.search(r"[^aeiou]ies$", name):
        return name[:-3] + "y"
    return name if re.search(r"(ss|us|is)$", name) else name.removesuffix("s")


def plural(name: str) -> str:
    for one, many in _IRREGULAR_PLURALS.items():
        if name.endswith(one):
            return name.removesuffix(one) + many
    return name + ("es" if name.endswith(("ch", "sh", "ss")) else "s")
