"""Reads a third-edition or Pathfinder stat block. Whatever is assumed or left out is said in a warning."""

import re
from typing import Any

from game.board.creature import SIZES, Creature, Size
from game.board.effects import Score
from game.files.creatures.fields import TYPES
from game.files.creatures.notation import FEET, NUMBER, masked, read_feet, read_score
from game.files.creatures.pasting import block_abilities as special
from game.files.creatures.pasting.block_attacks import read_routines, with_qualities
from game.files.creatures.pasting.classes import with_class_features
from game.files.creatures.pasting.descriptions import descriptions_in, with_spell_lists
from game.files.creatures.pasting.layout import Block
from game.files.creatures.pasting.misprints import drop_page_breaks, misprints
from game.files.creatures.pasting.readings import ASSUMED_SPEED_FT, Reading, finished, without_capitals
from game.files.creatures.qualities import with_listed_rules
from game.files.creatures.weapons import USUAL_REACH_FT
from game.files.problems import bad_file
from game.files.spelling import quoted
from game.files.text import key

_REQUIRED = ('hit points ("hp 29" or "Hit Dice: 4d8+11")', 'armor class ("AC 16")')
_SUBTYPES_WITH_RULES = ("fire", "cold", "swarm", "incorporeal")
_ONE_PERSON = re.compile(r"(?i)\b(?:fe)?male [a-z -]{3,40}(?<!warrior)(?<!commoner)(?<!war)(?<!com) ?\d")
_SAVES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_UPRIGHT_TYPES = ("humanoid", "monstrous humanoid", "giant")
_LAND = "speed"
_MODES = (_LAND, "fly", "swim", "burrow", "climb")
_ON_FOOT = ("", "walk", "base", "land", "or")
_SPEED = re.compile(rf"(?:\b([a-z]+)(?: speed)?:? ?)??(?<![\d.])({NUMBER}) ?(?:{FEET}|(squares?)|(?=[,;(.]|$))")
_SPEED_IN_ARMOR = re.compile(
    rf"[^a-z]*{FEET}?[ ,;]*\(({NUMBER}) ?{FEET} (?:armou?red|(?:in|with) [a-z -]*(?:armou?r|mail|plate|barding))"
)
_COUNTS_AGAINST_TOUCH = r"size|dex|deflection|dodge|insight|luck|sacred|profane|wis|monk|haste|rage|ring of prot"


def read_block(block: Block) -> Reading:
    hp, ac = _hp(block), re.match(r"(?:ac:? )?(\d{1,9})(?!\d|d\d)", key(block.first("ac")))
    if hp is None or not ac:
        lacking = [what for what, found in zip(_REQUIRED, (hp, ac), strict=True) if found is None]
        raise bad_file(f"Cannot find the {' or the '.join(lacking)} of a stat block in this text.")
    size, creature_type, subtypes = _size_and_type(block)
    reach_ft = _reach_ft(block, size, creature_type)
    speeds, other_speeds = _speeds(block)
    abilities = special.listed_abilities(block)
    reduction = special.take_reduction(abilities, block.warnings)
    drop_page_breaks(block)
    routines = with_qualities(read_routines(block, reach_ft, size, abilities), subtypes, reduction)
    block.warnings += misprints(block, routines)
    fort, ref, will = (_save(block, save) for save in _SAVES)
    challenge = re.match(r"\d{1,3}(?:[/.]\d{1,3})?", key(block.first("challenge")))
    creature = Creature(
        _name(block),
        size,
        hp,
        int(ac[1]),
        reach_ft=reach_ft,
        initiative=_initiative(block),
        fort=fort,
        ref=ref,
        will=will,
        routines=routines,
        fearless=special.is_fearless(block, creature_type, abilities),
        touch_ac=_touch_ac(block),
        opportunities=special.opportunities(block, block.warnings),
        reduction=reduction,
        type=creature_type,
        challenge=challenge[0] if challenge else "",
        left_to_game_master=special.left_to_game_master(block, abilities + other_speeds, routines),
        subtypes=tuple(each for each in _SUBTYPES_WITH_RULES if each in subtypes),
        hit_dice=_hit_dice(block),
        scores=_scores(block),
        grapple=_grapple(block),
        leadership=0 if _ONE_PERSON.search(block.text[:400]) and not re.search(r"^\d|\(\d+\)", block.name) else None,
        **speeds,
    )
    creature = with_spell_lists(with_listed_rules(creature, descriptions_in(block.text)), block.text)
    return finished(with_class_features(creature, block.text), block.warnings)


def _warn_of_default(block: Block, label: str, figure: str, assumed: object) -> None:
    printed = " ".join(block.first(label).split())
    cause = f"Cannot read the {figure} in {quoted(printed)}." if printed else f"Cannot find the {figure}."
    block.warnings.append(f"{cause} It is taken as {assumed}".rstrip(".") + ".")


def _name(block: Block) -> str:
    """Without an adventure's `3 Guards`, `Guards (3)`, `Brannoc: Male human Ftr5` or a familiar's `CR -`."""
    trimmings = r"^\d{1,3} (?=[^\W\d]{3})|(?<=\S): .*| \(\d+\)(?=:|$)| CR -+$"
    return without_capitals(re.sub(trimmings, "", block.name))


def _hp(block: Block) -> int | None:
    hit_dice = key(block.first("hit_dice"))
    printed = re.match(r"(\d{1,3}(?:,\d{3})+|\d{1,9})(?![\d.]\d|\d|d\d)(, \d)?", key(block.first("hp")))
    if printed and printed[2]:
        block.warnings.append(f"There are several hit point totals. It has the first, {printed[1]}.")
    printed = printed or re.search(
        r"(?:\((?:hp )?(?=[\d,]+(?: ?hp| hit points)?\))|\b(?=[\d,]+ ?hp))(\d[\d,]{0,9})", hit_dice
    )
    if printed:
        return int(printed[1].replace(",", ""))
    dice = re.sub(r"\bplus\b", "+", hit_dice).replace(" ", "")
    if not re.fullmatch(r"\d{1,4}d\d{1,3}([+-]\d{1,4}(d\d{1,3})?)*\.?", dice):
        return None
    terms = re.findall(r"([+-]?\d+)(?:d(\d+))?", dice)
    average = max(1, int(sum(int(count) * (int(sides or 1) + 1) / 2 for count, sides in terms)))
    block.warnings.append(f"The hit points are not printed. They are taken as {average}, the average of {dice}.")
    return average


def _size_and_type(block: Block) -> tuple[Size, str, list[str]]:
    text = key(f"{block.first('size')} {block.first('type')}")
    size = next((size for size in SIZES if re.search(rf"\b{size}\b|^{size[0]}\b", masked(text))), None)
    if not size:
        _warn_of_default(block, "size", "size", "Medium")
    creature_type = next((each for each in TYPES if re.search(rf"\b{each}\b", masked(text))), "")
    if not creature_type:
        block.warnings.append("Cannot find the creature's type. If it is undead or mindless, mark it as fearless.")
    return size or "medium", creature_type, re.findall(r"[a-z]+", text.partition("(")[2].partition(")")[0])


def _initiative(block: Block) -> int:
    match = re.match(r"[+-]? ?\d{1,9}", key(block.first("initiative")))
    if not match:
        _warn_of_default(block, "initiative", "initiative", "+0")
    return int(match[0].replace(" ", "")) if match else 0


def _save(block: Block, save: str) -> int:
    match = re.search(rf"\b{save}[a-z]*\.?:? ?([+-]? ?\d{{1,9}})", masked(key(block.first("saves"))))
    if not match:
        _warn_of_default(block, "saves", f"{_SAVES[save]} save", "+0")
    return int(match[1].replace(" ", "")) if match else 0


def _touch_ac(block: Block) -> int | None:
    """As printed, or else from the bonuses that are listed with the AC."""
    text = key(block.first("ac"))
    if printed := re.search(r"\btouch(?: ac)?:? ?(-?\d{1,3})", text):
        return int(printed[1])
    bonuses = re.findall(r"([+-]\d{1,3}) ([^,)]+)", text.partition(")")[0])
    return 10 + sum(int(bonus) for bonus, kind in bonuses if re.match(_COUNTS_AGAINST_TOUCH, kind)) if bonuses else None


def _speeds(block: Block) -> tuple[dict[str, Any], list[str]]:
    """Its speeds in armor by their fields, and any of a kind that no rule knows."""
    text = key(block.first("speed"))
    speeds: dict[str, float] = {}
    for mode, distance, squares in _SPEED.findall(re.split(r"\bbase\b(?<!^base)", masked(text))[0]):
        speeds.setdefault(_LAND if mode in _ON_FOOT else mode, read_feet(distance) * (5 if squares else 1))
    if in_armor := _SPEED_IN_ARMOR.match(text):
        speeds[_LAND] = read_feet(in_armor[1])
    usable: dict[str, Any] = {f"{mode}_ft": feet for mode, feet in speeds.items() if mode in _MODES}
    if not usable:
        _warn_of_default(block, "speed", "speed", f"{ASSUMED_SPEED_FT} ft.")
    others = [f"{mode} {feet} ft." for mode, feet in speeds.items() if mode not in _MODES]
    return {"speed_ft": 0 if usable else ASSUMED_SPEED_FT} | usable, others


def _hit_dice(block: Block) -> int | None:
    text = key(f"{block.first('hp').partition(';')[0]} {block.first('hit_dice')}")
    stated = re.search(r"(?<!/)\b(\d{1,3}) ?hd\b", text)
    count = int(stated[1]) if stated else sum(map(int, re.findall(r"(?<![/\d])(\d{1,2}) ?d ?\d", text[:80])))
    return count or (1 if re.search(r"\b1/\d", text) else None)


def _scores(block: Block) -> tuple[tuple[Score, int], ...]:
    """A dash is a score that the creature lacks."""
    found = re.findall(r"\b(str|dex|con|int|wis|cha):? ?(\d{1,2}|-|ø)", key(block.first("abilities"))[:120])
    return tuple({read_score(name): int(figure) if figure.isdecimal() else 0 for name, figure in found}.items())


def _grapple(block: Block) -> int | None:
    found = re.match(r"(?:[+-] ?\d{1,2} ?/ ?)?([+-] ?\d{1,3})(?![\d/]| /)", key(block.first("grapple")))
    return int(found[1].replace(" ", "")) if found else None


def _reach_ft(block: Block, size: Size, creature_type: str) -> float:
    both = masked(key(block.first("space_reach")))
    distance = rf"({NUMBER})(?: ?(?P<squares>sq)| ?(?P<metres>m\b|met))?"
    printed = re.match(distance, key(block.first("reach"))) or re.search(rf"(?:(?<!1)/|/(?!2\b)) ?{distance}", both)
    if printed and not printed["metres"]:
        if "(tall)" in key(block.first("space_reach")):
            block.warnings.append(f"The reach depends on its shape. It has the first, {printed[1]} ft.")
        return read_feet(printed[1]) * (5 if printed["squares"] else 1)
    usual_ft = USUAL_REACH_FT[size][creature_type not in _UPRIGHT_TYPES]
    # The later layouts leave out the reach of a Small or Medium creature where it is 5 ft.
    if block.is_table or size not in ("small", "medium") or both or "reach" in block.values:
        _warn_of_default(block, "space_reach" if both else "reach", "reach", f"{usual_ft} ft.")
    return usual_ft
