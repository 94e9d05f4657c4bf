"""The attack grammar, which scenarios, the bestiary and pasted stat blocks share.

line    = routine {"or" routine}
routine = attack {("and" | "," | ";") attack}
attack  = [count] name bonus {"/" bonus} ["melee" | "ranged"] ["touch"] ["(" brackets ")"]
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from game.board.creature import Attack, Routine, Size
from game.files import limits
from game.files.creatures.brackets import Brackets, read_brackets
from game.files.creatures.notation import (
    NUMBER_WORD,
    ROLL,
    items,
    masked,
    read_count,
    read_dice,
    singular,
    split_outside_brackets,
)
from game.files.creatures.weapons import UNKNOWN, qualities_in, weapon_named
from game.files.problems import BadFile, bad_file
from game.files.spelling import quoted
from game.files.text import key
from game.frozen import frozen

LONGEST_ATTACK_NAME = 80
ASSUMED_INCREMENT_FT = 30
NAMELESS = "attack"

Kind = Literal["melee", "ranged"]

_EXAMPLE = 'Write an attack like "falchion +4 melee (2d4+4)".'
_WORDS = r"(?P<words>(?: ?(?:melee|ranged|missile|touch|incorporeal|each|attacks?|to hit)\b){0,4})"
_TAIL = rf":? ?(?P<tail>(?:\(_*\) ?)+(?:(?:/|x\d|plus |each$|with |when |while |if |against ).*)?|{ROLL}.*|plus .*|)"
_BONUSES = r"(?P<bonuses>[+-] ?\d{1,9}(?: ?/ ?[+-]? ?\d{1,9}){0,99})"
_NAME = rf"(?P<name>.{{0,{LONGEST_ATTACK_NAME}}}?):? ?"
_WITH_BONUS = re.compile(rf"{_NAME}(?<!\d){_BONUSES}{_WORDS}{_TAIL}")
_WITHOUT_BONUS = re.compile(rf"{_NAME}(?P<bonuses>)\b{_WORDS}{_TAIL}")
_COUNT = re.compile(rf"(\d{{1,9}}|{ROLL}|{NUMBER_WORD})(?: ?x)? (?!handed|bladed|headed)(.+)")
# A bow's strength rating and a weapon's workmanship are already in the bonus and the damage.
_CLUTTER = re.compile(
    r"[*†]|\((?:\+\d+ str\w*|(?:str )?\+\d+)(?: bonus| rating)?\)|\b(?:mwk|masterwork|mw|primary)\b\.?|,(?= ?\()|\.$"
)
# How books and web pages really depart from the grammar, each with what is meant.
_SLIPS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?<=\) )(or|and)(?=[a-z]{3}[^()]*[+-]\d)(?!c\b|cish|b\b|nate)", r"\1 "),
    (r"(?<=\d)plus\b", " plus"),
    (r" \((\+ ?\d[^()]*)\)(?=[^()]*\))", lambda inner: f", {inner[1].lstrip('+ ')}"),
    (rf"\) ?(?:\+|plus) ?({ROLL}(?: [a-z]+)?)(?=$|[,;]| or | and )", r" plus \1)"),
    (r"(?<=\d) (\([^()]*\)) (melee|ranged)( touch)?(?=$|[,;]| or | and )", r" \2\3 \1"),
    (
        r"(\(\d[^()]*\)) (?!(?:or|and|plus|with|when|while|if|against|each)\b)"
        r"(?=(?:\d+ )?[a-z][a-z ]{1,30} [+-]\d+[^()]{0,30}\()",
        r"\1, ",
    ),
)


@lru_cache(maxsize=64)
def read_attacks(
    line: str, reach_ft: float = 5, size: Size = "medium", *, needs_bonus: bool = True
) -> tuple[Routine, ...]:
    """The routines of an attack line, for a creature of that reach and size. Raises BadFile rather than guess.

    An action scene's creature has a THAC0, so its attacks need no bonus.
    """
    reader = AttackReader(reach_ft, size, needs_bonus=needs_bonus)
    routines = reader.read(line)
    if reader.doubts:
        raise bad_file(" ".join(doubt.cause for doubt in reader.doubts[:3]))
    return routines


def split_attacks(line: str) -> list[tuple[str, str]]:
    """Each attack of a line in its plain form, after the word or mark that joins it on: `or` for the first."""
    text = key(_CLUTTER.sub(" ", key(line).replace("[", "(").replace("]", ")")))
    for slip, meant in _SLIPS:
        text = re.sub(slip, meant, text)
    text = re.sub(r"\([^()]*$", r"\g<0>)", text)
    if text.count(")") > text.count("("):
        text = text.replace("))", ")", 1)
    parts: list[tuple[str, str]] = []
    if text.strip("-") in ("", "none"):
        return parts
    for joiner, part in split_outside_brackets(text, r"[;,&]|(?<![\w-])(?:or|and|plus)(?![\w-])"):
        if not parts or "or" in joiner:
            parts.append(("or", part))
        elif _belong_together(parts[-1][1], joiner, part):
            parts[-1] = (parts[-1][0], f"{parts[-1][1]}{'' if joiner in ',;' else ' '}{joiner} {part}")
        else:
            parts.append((joiner, part))
    return parts


def _belong_together(before: str, joiner: str, part: str) -> bool:
    """Whether the joiner is inside a name, as in `ball and chain`, or opens a rider, as in `plus poison`."""
    if joiner == "plus":
        return not _match(_WITH_BONUS, part)
    return bool(re.fullmatch("[a-z ]+", before)) and (weapon_named(before) is UNKNOWN or before == "crossbow")


@frozen
class _Parts:
    name: str
    bonuses: str
    words: str
    tail: str


def _match(pattern: re.Pattern[str], text: str) -> _Parts | None:
    match = pattern.fullmatch(masked(text))
    if not match or re.search(rf".\b{ROLL}|[+-]$| \d+$|\b(melee|ranged)\b.*\(|\($", match["name"]):
        return None
    return _Parts(*(text[slice(*match.span(group))].strip() for group in ("name", "bonuses", "words", "tail")))


def _unbracketed(tail: str) -> str:
    """What follows an attack's bonus as one list: `(1d6-2)/x3 (30 ft.)` gives `1d6-2/x3, 30 ft.`."""
    marks = {"(": ",", ")": "\n"}
    opened = "".join(marks.get(seen, typed) for typed, seen in zip(tail, masked(tail), strict=True))
    return re.sub(r"\n ?each$|\n ?(?=/|x\d|plus )", " ", opened).replace("\n", ",")


@frozen
class Doubt:
    """Something that an attack line leaves unclear, and what a lenient reader did about it."""

    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


class AttackReader:
    """Reads as much of a line as it can, and lists in `doubts` whatever it assumed or left out."""

    def __init__(self, reach_ft: float = 5, size: Size = "medium", *, needs_bonus: bool = True) -> None:
        self.reach_ft = reach_ft
        self.size = size
        self.needs_bonus = needs_bonus
        self.doubts: list[Doubt] = []
        self.usual_ranges: set[str] = set()
        """The attacks that were given their weapon's usual range, where that varies among creatures."""
        self._last_name = NAMELESS

    def read(self, line: str, kind: Kind | None = None) -> tuple[Routine, ...]:
        """`kind` is for a line that stands under the heading Melee or Ranged. Past a limit, raises BadFile."""
        if len(line) > limits.ATTACK_LINE_LENGTH:
            raise bad_file(f"An attack line is limited to {limits.ATTACK_LINE_LENGTH} characters.")
        routines: list[list[Attack]] = []
        for joiner, text in split_attacks(line):
            earlier = list(self.doubts)
            try:
                attacks = self._attacks(text, kind)
            except BadFile as error:
                attacks = []
                self.doubts = [*earlier, Doubt(str(error), "That attack is left out.")]
            if joiner == "or" or (joiner in ",;" and _changes_weapon(routines[-1], attacks)):
                routines.append([])
            routines[-1] += attacks
            if len(routines) > limits.ROUTINES or len(routines[-1]) > limits.ROUTINE_ATTACKS:
                raise bad_file(
                    f"A creature is limited to {limits.ROUTINES} routines of {limits.ROUTINE_ATTACKS} attacks."
                )
        return tuple(tuple(routine) for routine in routines if routine)

    def _attacks(self, text: str, kind: Kind | None) -> list[Attack]:
        parts = _match(_WITH_BONUS, text) or _match(_WITHOUT_BONUS, text)
        if not parts or text.count("(") != text.count(")") or not (parts.bonuses or parts.name):
            raise bad_file(f"Cannot read the attack {quoted(text)}. {_EXAMPLE}")
        if kind and re.match(r"touch (?!of |attack)\w", parts.name):
            # The later layout's heading is `Ranged Touch`.
            parts = replace(parts, name=parts.name.removeprefix("touch "), words=f"{parts.words} touch")
        label, inside = self._label_and_brackets(parts)
        count, name = self._count_and_name(label)
        brackets = read_brackets(inside)
        attack = self._attack(name, parts.words, brackets, kind)
        if not parts.bonuses:
            attack = replace(attack, automatic=attack.automatic or bool(re.search(r"\b(swarm|troop)$", name)))
            if not attack.automatic and (self.needs_bonus or re.search(r"[+-] ?\d+ \w.*\d|\(", name)):
                raise bad_file(f"Cannot find the attack bonus in {quoted(text)}. {_EXAMPLE}")
        bonuses = [int(bonus) for bonus in (parts.bonuses or "0").replace(" ", "").split("/")]
        if lists_every_weapon(count, bonuses):
            count = 1
        if not 1 <= count * len(bonuses) <= limits.ROUTINE_ATTACKS or max(map(abs, bonuses)) > limits.MODIFIER:
            limit = f"1 to {limits.ROUTINE_ATTACKS} attacks at a bonus of up to {limits.MODIFIER}"
            raise bad_file(f"{quoted(text)} is outside the limit of {limit}.")
        self._last_name = name
        return self._repeated(attack, count, bonuses, brackets)

    def _label_and_brackets(self, parts: _Parts) -> tuple[str, str]:
        """A one-paragraph block puts the name last in the brackets: `+5 melee (1d8+2, morningstar)`."""
        listed = items(_unbracketed(parts.tail))
        if parts.name:
            return parts.name, ", ".join(listed)
        names = [item for item in listed[1:] if re.match(r"(\+\d+ |\d+ |1d\d+ )?(?!crit|ft\b|x\d)[^\W\d]{2}", item)]
        names = names or [
            item for item in listed[:1] if weapon_named(item) is not UNKNOWN and not re.search(ROLL, item)
        ]
        if not names:
            # In `dagger +3 melee (1d4) or +4 ranged (1d4)` the dagger is thrown.
            thrown = "ranged" in parts.words and weapon_named(self._last_name).thrown
            return self._last_name if thrown else NAMELESS, ", ".join(listed)
        name = next((each for each in names if weapon_named(each) is not UNKNOWN), names[-1])
        listed.remove(name)
        return name[:LONGEST_ATTACK_NAME], ", ".join(listed)

    def _count_and_name(self, label: str) -> tuple[int, str]:
        match = _COUNT.fullmatch(re.sub(r"(.+?) ?(?:\(x?|\bx) ?(\d+)\)?$", r"\2 \1", label))
        if not match:
            return 1, label
        if re.fullmatch(ROLL, match[1]):
            count = int(read_dice(match[1]).mean)
            self.doubts.append(Doubt(f"{quoted(label)} is no fixed number of attacks.", f"It makes {count}."))
        else:
            count = read_count(match[1])
        return count, singular(match[2]) if count > 1 else match[2]

    def _attack(self, name: str, words: str, brackets: Brackets, kind: Kind | None) -> Attack:
        weapon = weapon_named(name)
        touch = "touch" in words or "touch" in name.split()
        # Damage reduction does not stop what is delivered by a touch.
        energy = {"energy"} if touch and brackets.damages else set()
        attack = Attack(
            name,
            _kind(name, words, brackets, kind),
            extra=tuple(brackets.extra),
            threat=brackets.threat,
            critical=brackets.critical,
            touch=touch,
            automatic=brackets.automatic,
            qualities=tuple(sorted(qualities_in(name) | brackets.qualities | energy)),
            rider=", ".join(brackets.riders),
        )
        if (weapon.deals or name == NAMELESS) and not brackets.tells_effect:
            self.doubts.append(Doubt(f"{quoted(name)} has no damage, such as (1d8+2).", "It deals none."))
        return self._ranged(attack, brackets) if attack.kind == "ranged" else self._melee(attack, brackets)

    def _melee(self, attack: Attack, brackets: Brackets) -> Attack:
        if brackets.thrown or brackets.bands_ft or brackets.max_range_ft:
            cause = f'{quoted(attack.name)} is a melee attack with a range. To throw it, add "or" and a ranged attack.'
            self.doubts.append(Doubt(cause, "The range is left out."))
            brackets.increment_ft = None
        stated_ft = brackets.increment_ft if brackets.reach_ft is None else brackets.reach_ft
        reach_ft = weapon_named(attack.name).reach_ft(self.reach_ft, self.size) if stated_ft is None else stated_ft
        return replace(attack, reach_ft=None if reach_ft == self.reach_ft else reach_ft)

    def _ranged(self, attack: Attack, brackets: Brackets) -> Attack:
        weapon = weapon_named(attack.name)
        increment_ft, max_range_ft, thrown = brackets.increment_ft, brackets.max_range_ft, False
        if bands := brackets.bands_ft:
            increment_ft, max_range_ft, thrown = increment_ft or bands[0], max_range_ft or bands[2], weapon.thrown
        elif not (increment_ft or max_range_ft):
            increment_ft, max_range_ft, thrown = weapon.increment, weapon.max_range, weapon.thrown
            self.usual_ranges |= {attack.name} if weapon.varies else set()
        if not (increment_ft or max_range_ft):
            increment_ft, thrown = ASSUMED_INCREMENT_FT, True
            cause = f"{quoted(attack.name)} is no known missile, so its brackets need a range, as in (1d6, 30 ft.)."
            self.doubts.append(Doubt(cause, f"It is thrown, with an increment of {increment_ft} ft."))
        return replace(
            attack,
            increment_ft=increment_ft,
            max_range_ft=max_range_ft,
            bands_ft=bands,
            thrown=thrown if brackets.thrown is None else brackets.thrown,
            reloads=weapon.reloads if brackets.reloads is None else brackets.reloads,
        )

    def _repeated(self, attack: Attack, count: int, bonuses: list[int], brackets: Brackets) -> list[Attack]:
        """One attack for each weapon and bonus. Of several damages, the first is the main hand's."""
        rolls = [(hand if count > 1 else turn, bonus) for hand in range(count) for turn, bonus in enumerate(bonuses)]
        damages = brackets.damages
        if len(damages) > len(rolls):
            cause = f'{quoted(attack.name)} has more damages than attacks. Join extra dice with "plus".'
            self.doubts.append(Doubt(cause, f"It deals {damages[0]}."))
        return [
            replace(attack, bonus=bonus, damage=damages[min(index, len(damages) - 1)] if damages else None)
            for index, bonus in rolls
        ]


def lists_every_weapon(count: int, bonuses: list[int]) -> bool:
    """`2 daggers +8/+8/+3` gives the bonuses of both daggers, whereas `2 swords +8/+3` gives those of each sword."""
    return bonuses.count(bonuses[0]) == count


def _changes_weapon(before: list[Attack], after: list[Attack]) -> bool:
    """Nobody swings a sword and draws a bow at once, so a mere comma between the two means `or`."""
    pair = before[-1:] + after[:1]
    shots = [attack for attack in pair if attack.kind == "ranged"]
    return len(pair) == 2 and len(shots) == 1 and not weapon_named(shots[0].name).natural


def _kind(name: str, words: str, brackets: Brackets, heading: Kind | None) -> Kind:
    if "melee" in words:
        return "melee"
    if "ranged" in words or "missile" in words:
        return "ranged"
    has_range = brackets.bands_ft or brackets.increment_ft or brackets.max_range_ft or brackets.thrown
    return heading or ("ranged" if has_range or weapon_named(name).missile else "melee")
