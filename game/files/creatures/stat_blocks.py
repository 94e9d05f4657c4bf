"""Pasted stat blocks read as creatures. Whatever is assumed or left out is said in a warning."""

import re
from dataclasses import dataclass

from game.board.creature import SIZES, Creature, Size
from game.files import limits
from game.files.creatures import block_abilities as special
from game.files.creatures.block_attacks import read_routines, with_qualities
from game.files.creatures.entry import CreatureEntry
from game.files.creatures.fields import TYPES
from game.files.creatures.layout import Block, find_blocks
from game.files.creatures.misprints import drop_page_breaks, misprints
from game.files.creatures.notation import FEET, NUMBER, masked, read_feet, unreadable
from game.files.creatures.weapons import USUAL_REACH_FT
from game.files.spelling import quoted
from game.files.text import BadFile, Problem, key

ASSUMED_SPEED_FT = 30
UNNAMED = "Unnamed creature"

_REQUIRED = ('hit points ("hp 29" or "Hit Dice: 4d8+11")', 'armor class ("AC 16")')
_SAVES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
_UPRIGHT_TYPES = ("humanoid", "monstrous humanoid", "giant")
_LAND = "land"
_MODES = (_LAND, "fly", "swim", "burrow", "climb")
_ON_FOOT = ("", "walk", "base", "speed", "or")
_SPEED = re.compile(rf"(?:\b([a-z]+)(?: speed)?:? ?)??(?<![\d.])({NUMBER}) ?(?:{FEET}|(squares?)|(?=[,;(.]|$))")
_SPEED_IN_ARMOR = re.compile(
    rf"[^a-z]*{FEET}?[ ,;]*\(({NUMBER}) ?{FEET} (?:armou?red|(?:in|with) [a-z -]*(?:armou?r|mail|plate|barding))"
)
_COUNTS_AGAINST_TOUCH = r"size|dex|deflection|dodge|insight|luck|sacred|profane|wis|monk|haste|rage|ring of prot"


@dataclass(frozen=True, slots=True)
class Reading:
    creature: Creature
    warnings: tuple[str, ...] = ()


def read_stat_blocks(text: str) -> list[Reading]:
    """A reading for each stat block or column in `text`. Raises BadFile where one lacks hit points or an AC."""
    if len(text) > limits.PASTE_LENGTH:
        raise unreadable(f"A paste is limited to {limits.PASTE_LENGTH:,} characters.")
    if re.search(r"\bthac[0o]\b", text, re.IGNORECASE):
        raise unreadable("A block with a THAC0 cannot be pasted. Give its figures in a creature's table instead.")
    if re.search(
        r"\b(?:weapon|spell) attack: ?\+\d+ to hit\b|\b(?:melee|ranged) attack roll:", key(text.replace("*", ""))
    ):
        raise unreadable("A fifth-edition block cannot be pasted. Give its figures in a creature's table instead.")
    blocks = find_blocks(text)
    unnamed = [block for block in blocks if not block.name]
    for number, block in enumerate(unnamed, 1):
        block.name = f"{UNNAMED} {number}" if len(unnamed) > 1 else UNNAMED
        block.warnings.append("Cannot find the name.")
    readings: list[Reading] = []
    problems: list[Problem] = []
    for block in blocks:
        try:
            readings.append(read_block(block))
        except BadFile as error:
            problems += (error.within(block.name[:60]) if len(blocks) > 1 else error).problems
    if problems:
        raise BadFile(*problems)
    return readings


def read_block(block: Block) -> Reading:
    hp, ac = _hp(block), re.match(r"(?:ac:? )?(\d{1,9})(?!\d|d\d)", key(block.first("ac")))
    if hp is None or not ac:
        lacking = [what for what, found in zip(_REQUIRED, (hp, ac), strict=True) if found is None]
        raise unreadable(f"Cannot find the {' or the '.join(lacking)} of a stat block in this text.")
    size, creature_type, subtypes = _size_and_type(block)
    reach_ft = _reach_ft(block, size, creature_type)
    speed_ft, other_speeds = _speeds(block)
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
        speed_ft,
        reach_ft,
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
        left_to_game_master=special.left_to_game_master(block, abilities + other_speeds, routines, subtypes),
    )
    # By way of its table, so that what the user is shown is within the limits and is what the library would keep.
    return Reading(CreatureEntry.of(creature).creature(creature.name), tuple(dict.fromkeys(block.warnings)))


def _warn_of_default(block: Block, label: str, figure: str, assumed: object) -> None:
    printed = " ".join(block.first(label).split())
    cause = f"Cannot read the {figure} in {quoted(printed)}." if printed else f"Cannot find the {figure}."
    block.warnings.append(f"{cause} It is taken as {assumed}".rstrip(".") + ".")


def _name(block: Block) -> str:
    """Without an adventure's `3 Guards`, `Guards (3)`, `Brannoc: Male human Ftr5` or a familiar's `CR -`."""
    trimmings = r"^\d{1,3} (?=[^\W\d]{3})|(?<=\S): .*| \(\d+\)(?=:|$)| CR -+$"
    name = re.sub(trimmings, "", block.name)[: limits.NAME_LENGTH].strip()
    if name.isupper():
        return re.sub(r"(?<![\w'])[^\W\d]", lambda letter: letter[0].upper(), name.lower())
    return name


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


def _speeds(block: Block) -> tuple[float, list[str]]:
    """The speed on land in armor, or the best other where there is none; and the speeds that go unused."""
    text = key(block.first("speed"))
    speeds: dict[str, float] = {}
    for mode, distance, squares in _SPEED.findall(re.split(r"\bbase\b(?<!^base)", masked(text))[0]):
        speeds.setdefault(_LAND if mode in _ON_FOOT else mode, read_feet(distance) * (5 if squares else 1))
    if in_armor := _SPEED_IN_ARMOR.match(text):
        speeds[_LAND] = read_feet(in_armor[1])
    usable = {mode: feet for mode, feet in speeds.items() if mode in _MODES}
    if not usable:
        _warn_of_default(block, "speed", "speed", f"{ASSUMED_SPEED_FT} ft.")
        return ASSUMED_SPEED_FT, []
    used = _LAND if usable.get(_LAND) else max(usable, key=usable.__getitem__)
    others = [f"{mode} {feet} ft." for mode, feet in speeds.items() if mode not in (_LAND, used)]
    return speeds[used], ([] if used == _LAND else [f"moves only by its {used} speed"]) + others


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
