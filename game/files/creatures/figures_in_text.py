"""Finds the figures of an ability in running text, which has been through `key`. What is not there is None."""

import re
from dataclasses import replace
from typing import Any

from game.board.conditions import AFRAID, FELLED, STANDARD
from game.board.dice import Dice
from game.board.effects import (
    Condition,
    ConditionEffect,
    DamageEffect,
    Duration,
    Effect,
    SapEffect,
    SaveKind,
    SlayEffect,
    Template,
)
from game.files.creatures.fields import DAMAGE_KINDS, OTHER_KIND_NAMES
from game.files.creatures.notation import FEET, NUMBER_WORD, read_count, read_dice, read_score

ASLEEP = replace(FELLED, name="asleep", marks=("felled", "wakes"))
ROLLED = r"(?<![\w/])\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
AMOUNT = rf"(?:{ROLLED}|(?<![\w/+-])\d{{1,3}}(?![\dd]))"
KIND = "|".join(sorted((*OTHER_KIND_NAMES, *DAMAGE_KINDS), key=len, reverse=True))

_SCORE = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b"
_SAP = re.compile(rf"({AMOUNT}) (?:(?:points?|temporary|permanent|of) ){{0,3}}({_SCORE})")
_DAMAGE = re.compile(
    rf"({AMOUNT})\)? (?:(?:extra |additional )?points? of )?(?:({KIND}|crushing) )?damage"
    rf"|({ROLLED})(?: ({KIND})\b|(?=[,;.)]| plus |$))"
)
_TIME = rf"({AMOUNT}|one) (round|minute|hour|day|week)s?"
_SHAPE = "cone|line|radius|burst|spread"
_AREA = re.compile(
    rf"(?P<ft>\d{{1,4}})[- ]?{FEET}(?:[- ]long)?(?:, \d{{1,2}}-foot[- ]wide)?[- ](?P<shape>{_SHAPE})"
    rf"|(?P<shape2>cone|line)\b(?: of [a-z ]{{1,30}}?)?[ ,(]{{1,3}}(?P<ft2>\d{{1,4}})[- ]?{FEET}(?! wide)"
)
# The third edition's saves, and the fifth's by the ability that each rests on.
_SAVES: dict[str, SaveKind] = {
    r"\bfort(itude)?\b|\b(con(stitution)?|str(ength)?) sav": "fort",
    r"\bref(lex)?\b|\bdex(terity)? sav": "ref",
    r"\bwill\b(?= sav| dc| negat| half| partial|\)|,)|dc \d+ will": "will",
    r"\b(wis(dom)?|int(elligence)?|cha(risma)?) sav": "will",
}
# Each with the tag that a creature may be immune to.
_CONDITIONS: dict[str, tuple[Condition, str]] = {
    r"paraly[sz]": (FELLED, "paralysis"),
    r"\b(asleep|sleep|unconscious)": (ASLEEP, "sleep"),
    r"\bstun": (STANDARD["stunned"], "stun"),
    r"\bnause": (STANDARD["nauseated"], ""),
    r"\b(sicken|poisoned)": (STANDARD["sickened"], ""),
    r"\b(shaken|frightened|panicked|fear)\b": (AFRAID, "fear"),
    r"\bslow(ed)?\b": (STANDARD["slowed"], ""),
    r"\bblind(ed|ness)?\b": (STANDARD["blinded"], ""),
    r"\b(fascinat|captivat|dazed|confus|charmed)": (STANDARD["entranced"], "mind-affecting"),
    r"\bprone\b": (STANDARD["prone"], "trip"),
}


def dc_in(text: str) -> int | None:
    found = re.search(r"\bdc:? ?(\d{1,2})\b(?! ?\+)", text)
    return int(found[1]) if found else None


def save_in(text: str) -> SaveKind | None:
    """The first that is named."""
    found = [(match.start(), save) for pattern, save in _SAVES.items() if (match := re.search(pattern, text))]
    return min(found)[1] if found else None


def range_in(text: str) -> int | None:
    found = re.search(rf"(\d{{1,4}})[- ]?{FEET}", text)
    return int(found[1]) if found else None


def area_in(text: str) -> tuple[Template, int] | None:
    if not (found := _AREA.search(text)) or not (size_ft := int(found["ft"] or found["ft2"])):
        return None
    shape: Any = found["shape"] or found["shape2"]
    return shape if shape in ("cone", "line") else "circle", size_ft


def kind_named(word: str | None) -> str:
    return "bludgeoning" if word == "crushing" else OTHER_KIND_NAMES.get(word or "", word or "")


def damage_in(text: str) -> list[DamageEffect]:
    """The first damage that is stated, with any that `plus` or `and` joins to it. Raises BadFile for absurd dice."""
    effects, end = [], None
    for found in _DAMAGE.finditer(text):
        if end is not None and not re.fullmatch(
            r",? (?:plus|and) (?:an additional |\d+ \()?", text[end : found.start()]
        ):
            break
        effects.append(DamageEffect(read_dice(found[1] or found[3]), kind_named(found[2] or found[4])))
        end = found.end()
    return effects[:4]


def saps_in(text: str) -> list[SapEffect]:
    """The first ability damage that is stated, with any that `and` joins to it."""
    effects, end = [], None
    for found in _SAP.finditer(text):
        if end is not None and not re.fullmatch(r"(?: damage| drain)?(?:,| and| plus) ", text[end : found.start()]):
            break
        effects.append(SapEffect(read_score(found[2]), read_dice(found[1])))
        end = found.end()
    return effects[:6]


def duration_in(text: str) -> Duration | None:
    if re.search(r"until the (?:start|end) of [a-z' ]{1,30} next turn", text):
        return Duration()
    if found := re.search(rf"(?<!every )(?<!within )(?<!same )(?:(?<=for )|(?<=\()|(?<=, )|(?<=lasts )){_TIME}", text):
        amount = read_dice(found[1].replace("one", "1"))
        unit: Any = found[2]
        return Duration(unit, amount) if unit in ("round", "minute") else Duration("for good")
    return Duration("for good") if "permanent" in text else None


def recharge_in(text: str) -> Dice | None:
    """The fifth edition's chance of 5 or 6 on a d6 is a wait of three goes on average, and of 6 alone, six."""
    if found := re.search(r"\brecharge ([4-6])", text):
        return Dice(1, {"4": 3, "5": 5, "6": 11}[found[1]])
    found = re.search(rf"(?:every|once per|again for|wait) ({AMOUNT}) (round|minute)", text)
    return read_dice(found[1]).times(10 if found[2] == "minute" else 1) if found else None


def uses_in(text: str) -> int | None:
    found = re.search(rf"\b(\d{{1,2}}|once|twice|{NUMBER_WORD})(?:/day| (?:times )?(?:per|a|each) (?:day|hour))", text)
    return read_count(found[1]) if found else None


def affliction_in(text: str) -> tuple[Effect, str] | None:
    """Petrification, or the first condition that is named if its duration is too. Each comes with its tag."""
    if re.search(r"petrif|turn(s|ed)? (\w+ )?(in)?to stone", text):
        return SlayEffect("petrification"), "petrification"
    named = [(match.start(), each) for pattern, each in _CONDITIONS.items() if (match := re.search(pattern, text))]
    if not named:
        return None
    start, (condition, tag) = min(named, key=lambda each: each[0])
    lasts = Duration() if condition.name == "prone" else duration_in(text[start:])
    repeats = bool(re.search(r"repeats? the sav|new sav\w+ each round", text))
    return (ConditionEffect(condition, lasts, repeats_save=repeats), tag) if lasts else None
