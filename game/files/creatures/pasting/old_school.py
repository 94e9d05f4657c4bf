"""Reads an old-school stat block, whichever way its AC runs. Whatever is assumed is said in a warning."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from game.board.conditions import FELLED
from game.board.creature import BASE_THAC0, Creature, Size
from game.board.dice import ONE, Dice
from game.board.effects import Ability, ConditionEffect, DamageEffect, Duration, SapEffect, SlayEffect
from game.files import limits
from game.files.creatures.notation import FEET, items, singular
from game.files.creatures.pasting import old_school_tables as tables
from game.files.creatures.pasting.descriptions import descriptions_in
from game.files.creatures.pasting.layout import Block
from game.files.creatures.pasting.old_school_attacks import read_routines
from game.files.creatures.pasting.readings import ASSUMED_SPEED_FT, Reading, finished, without_capitals
from game.files.problems import BadFile, Problem, bad_file
from game.files.spelling import quoted
from game.files.text import key
from game.rules.common.editions import BASE_DEATH_SAVE, UNSHAKABLE
from game.rules.common.names import capitalised

_SIZES: dict[str, Size] = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge", "g": "gargantuan"}
_MODES = {
    "fly": r"\bfl(y|ying|ight)?\b",
    "swim": r"\bsw(im|imming)?\b",
    "burrow": r"\bbr\b|burrow",
    "climb": r"\bcl\b|climb",
}
_DISTANCE = re.compile(rf"(\d{{1,3}}) ?({FEET}|\")?(?: ?\((\d{{1,3}}) ?{FEET}?\))?")
_CLASS_LEVEL = re.compile(
    r"\b(f|ftr|fighter|c|clr|cleric|m|mu|magic-user|t|thf|thief|d|dwarf|e|elf|h|halfling):? ?(\d{1,2})\b"
)
_UNDEAD = re.compile(r"\b(undead|skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spect(re|er)|vampire|lich|ghost)s?\b")
_NOTHING = re.compile(r"nil|none|standard|see (below|text|description)|n/a|-*")
# The usual 2d4 turns of ten minutes, at their mean.
_PARALYSED = ConditionEffect(FELLED, Duration("minute", Dice(bonus=50)))
# What these words mean in any old-school book. The DC serves against a piece that has no old-school saves.
_RIDERS = {
    "paraly": Ability("paralysis", (_PARALYSED,), save="paralysis", trigger="hit"),
    "petrif": Ability("petrification", (SlayEffect("petrification"),), save="paralysis", trigger="hit"),
    r"(energy|level) drain(?!.*\b([2-9]|two|three)\b)": Ability(
        "energy drain", (SapEffect("levels", ONE),), trigger="hit"
    ),
    r"(lethal|deadly) poison|poison.*\b(die|death)\b": Ability("poison", (SlayEffect(),), save="death", trigger="hit"),
}


class AcInDoubt(BadFile):
    """The text does not show which way its AC runs."""


class _HitDice(NamedTuple):
    whole: int
    """0 for less than one die."""
    added: int
    average_hp: int


def read_block(block: Block, descending: bool | None = None) -> Reading:
    """With a descending AC it has a THAC0. With only an ascending one it keeps that, and has attack bonuses."""
    dice = _hit_dice(block)
    each_hp = _hit_points(block, dice)
    dice = dice or _HitDice(_class_level(block)[1] or max(1, round(max(each_hp) / 4.5)), 0, 0)
    ac, descends = _armor_class(block, descending)
    death, *others = _saves(block, dice)
    morale = _morale(block)
    name = without_capitals(block.name)
    name = _one_of(name) if len(each_hp) > 1 else capitalised(name)
    is_undead = bool(_UNDEAD.search(key(name)) or re.search(r"(?im)^\W*undead:|special:.*undead", block.text))
    if is_undead:
        block.warnings.append("It is taken to be undead.")
    creature = Creature(
        name,
        _SIZES.get(key(block.first("size"))[:1], "medium"),
        max(each_hp),
        ac,
        routines=read_routines(block, 0 if descends else _attack_bonus(block, dice)),
        type="undead" if is_undead else "",
        fearless=morale == UNSHAKABLE if morale else is_undead,
        hit_dice=max(1, dice.whole),
        thac0=_thac0(block, dice) if descends else None,
        morale=morale,
        death_save=death,
        old_saves=tuple(zip(tables.SAVE_KINDS[1:], others, strict=True)),
        leadership=0 if _is_hero(block) else None,
        **_speeds(block, descends),
    )
    if not descends:
        fort, ref, will = (BASE_DEATH_SAVE - save for save in (death, others[0], others[-1]))
        creature = replace(creature, fort=fort, ref=ref, will=will)
    return finished(_with_specials(_with_hug(creature), block), block.warnings, each_hp if len(each_hp) > 1 else ())


def _one_of(group: str) -> str:
    """`giant rats` as `Giant Rat`, and `men-at-arms` as it is."""
    first, *rest = re.split(r"(?=, | of |-at-)", group, maxsplit=1)
    start, _, last = first.rpartition(" ")
    one = singular(last.lower()) if not rest or rest[0][0] != "-" else last
    name = f"{start} {one.capitalize()}".strip() + "".join(rest)
    return " ".join(word if word == "of" else capitalised(word) for word in name.split())


def _class_level(block: Block) -> tuple[str, int]:
    """From a heading such as `Brand (Ftr4)`, or a level that is labelled as one."""
    found = _CLASS_LEVEL.search(key(block.first("class")))
    level = re.match(r"\d{1,2}", block.first("level")) or re.search(r"\d{1,2}", block.first("class"))
    return (found[1], int(found[2])) if found else ("", int(level[0]) if level else 0)


def _is_hero(block: Block) -> bool:
    has_scores = re.search(r"\b(s|str):? ?\d{1,2}[,;]? (i|int|d|dex):? ?\d", key(block.text[:1_000]))
    return bool(
        has_scores and "count" not in block.values and (_class_level(block)[1] or "hit_dice" not in block.values)
    )


def _hit_dice(block: Block) -> _HitDice | None:
    text = key(block.first("hit_dice")).replace("*", "")
    if found := re.match(r"(\d{1,3})d(\d{1,2})(?: ?([+-]) ?(\d{1,3}))?", text):
        count, sides, added = int(found[1]), int(found[2]), int(f"{found[3] or ''}{found[4] or 0}")
        return _HitDice(count if sides >= 8 or count > 1 else 0, added, max(1, count * (sides + 1) // 2 + added))
    if found := re.match(r"(\d{1,2})(?: ?- ?(\d{1,2}))? ?(?:hp|hit points?)", text):
        return _HitDice(0, 0, max(1, (int(found[1]) + int(found[2] or found[1])) // 2))
    if found := re.match(r"1/([248])|<", text):
        return _HitDice(0, 0, 2 if found[1] in ("2", None) else 1)
    if not (found := re.match(r"(\d{1,3})(?: ?([+-]|to) ?(\d{1,3}))?", text)):
        return None
    count, added = int(found[1]), int(found[3] or 0)
    if found[2] in ("-", "to") and added > count:
        block.warnings.append(f"Its Hit Dice run from {count} to {added}. It has {count}.")
        added = 0
    added = -added if found[2] == "-" else added
    return _HitDice(count, added, max(1, count * 9 // 2 + added))


def _hit_points(block: Block, dice: _HitDice | None) -> tuple[int, ...]:
    """Those of each creature of the group."""
    printed = re.match(
        r"\d{1,5}(?![\dd-])(?:(?: each)?(?:, ?| and |, and |/| )\d{1,5}(?![\dd-]))*", key(block.first("hp"))
    )
    printed = printed or re.search(r"(?<=\()\d{1,5}(?:(?:, ?|/)\d{1,5})*(?= ?hp)", key(block.first("hit_dice")))
    if not (printed or dice):
        raise bad_file('Cannot find the hit points ("hp 9" or "HD 2") of a stat block in this text.')
    listed = [max(1, int(each)) for each in re.findall(r"\d+", printed[0])] if printed else []
    if dice and not listed:
        listed = [dice.average_hp]
        block.warnings.append(f"The hit points are not printed. They are taken as {dice.average_hp}, the average.")
    if printed and "/" in printed[0] and "count" not in block.values:
        listed = listed[:1]
    count = max(1, int(block.first("count") or len(listed)))
    if count > limits.PASTED_GROUP:
        raise bad_file(f"A group is limited to {limits.PASTED_GROUP} creatures.")
    if len(listed) not in (1, count):
        block.warnings.append(
            f"There are {count} of them, but {len(listed)} totals of hit points. They are used in turn."
        )
    return tuple(listed[number % len(listed)] for number in range(count))


def _armor_class(block: Block, descending: bool | None) -> tuple[int, bool]:
    """The AC, and whether it descends. Where both are printed, the descending one is taken."""
    text = key(block.first("ac"))
    found = re.match(r"(-?\d{1,2})(?!\d)(?: ?([\[/(]) ?(-?\d{1,2})\b)?", text or key(block.first("aac")))
    if not found:
        raise bad_file('Cannot find the armor class ("AC 6") of a stat block in this text.')
    ac = int(found[1])
    if found[3] and found[2] != "(" and ac + int(found[3]) in (19, 20) and max(ac, int(found[3])) >= 10:
        return min(ac, int(found[3])), True
    if found[3] and found[2] == "/":
        block.warnings.append(f"It has more than one AC, {quoted(text)}, and is given the first.")
    if not text:
        return ac, False
    signs = {
        "thac0": r"\d",
        "move": '"',
        "damage": r"^\d+ ?- ?\d",
        "save": r"^(nm|nh|[fcmtdeh]u? ?\d|d\d)",
        "aac": r"\d",
    }
    down = any(re.search(pattern, key(block.first(field))) for field, pattern in signs.items())
    up = "bonus" in block.values or "(+" in block.first("hit_dice") or ":" in block.first("save")
    if ac < 10 and (down or not up):
        return ac, True
    if ac > 10 and "thac0" not in block.values:
        return ac, False
    if ac == 10 and down != up:
        return ac, down
    if descending is None:
        question = f"Is AC {ac} descending, so that lower is better, or ascending? The block does not show which."
        raise AcInDoubt(Problem(block.name[:60], question))
    return ac, descending


def _printed_bonus(block: Block) -> int | None:
    found = re.match(r"[+-]?\d{1,2}", key(block.first("bonus"))) or re.search(
        r"(?<=\()\+\d{1,2}", block.first("hit_dice")
    )
    return int(found[0]) if found else None


def _thac0(block: Block, dice: _HitDice) -> int:
    if found := re.match(r"-?\d{1,2}", key(block.first("thac0"))):
        return int(found[0])
    if (bonus := _printed_bonus(block)) is not None:
        return BASE_THAC0 - bonus
    thac0 = tables.monster_thac0(dice.whole + 1 if dice.added > 0 else dice.whole)
    block.warnings.append(f"The THAC0 is not printed. It is taken as {thac0}, from the Hit Dice.")
    return thac0


def _attack_bonus(block: Block, dice: _HitDice) -> int:
    if (bonus := _printed_bonus(block)) is not None:
        return bonus
    if found := re.match(r"\d{1,2}", key(block.first("thac0"))):
        return BASE_THAC0 - int(found[0])
    if re.search(r"[a-z] \+\d+(?= ?\(|,|$)|^\+\d", key(block.first("attack"))):
        return 0
    bonus = tables.monster_bonus(dice.whole)
    block.warnings.append(f"The attack bonus is not printed. It is taken as {bonus:+d}, from the Hit Dice.")
    return bonus


def _saves(block: Block, dice: _HitDice) -> tuple[int, ...]:
    text = key(block.first("save"))
    if five := re.match(r"\D{0,8}?(\d{1,2})" + r"[a-z ,/:]{1,14}?(\d{1,2})" * 4, text):
        return tuple(min(30, max(1, int(each))) for each in five.groups())
    if re.match(r"(as )?(nm|nh|normal|0)", text):
        return tables.saves_of("", 0)
    if found := re.match(r"(?:as )?([a-z][a-z-]*):? ?(\d{1,2})", text):
        return tables.saves_of(found[1], int(found[2]))
    if found := re.match(r"[1-9]\d?", text):
        return (min(30, int(found[0])),) * len(tables.SAVE_KINDS)
    class_name, level = _class_level(block)
    level = level or (0 if dice.whole == 1 and dice.added < 0 else dice.whole)
    cause = f"Cannot read the saves in {quoted(text)}." if text else "The saves are not printed."
    block.warnings.append(f"{cause} They are those of its {'class' if class_name else 'Hit Dice'}.")
    return tables.saves_of(class_name, level)


def _morale(block: Block) -> int | None:
    """Some books rate it out of 20, or as a percentage."""
    text = key(block.first("morale"))
    if not (found := re.search(r"\d{1,3}", text)):
        return None
    number, is_of_twenty = int(found[0]), bool(re.match(r"[a-z]+ \(\d+ ?- ?\d", text))
    if number <= UNSHAKABLE and not is_of_twenty:
        return max(2, number)
    morale = min(UNSHAKABLE, 2 + round(number / (2 if number <= 20 and "%" not in text else 10)))
    block.warnings.append(f"The morale {quoted(text)} is not on 2d6. It is taken as {morale}.")
    return morale


def _speeds(block: Block, descends: bool) -> dict[str, Any]:
    """In feet a round. `120' (40')` is 40, and so is `12"`."""
    text = key(block.first("move"))
    speeds: dict[str, Any] = {}
    marked = re.sub(r"(?<=\") ?// ?", ", swim ", re.sub(r"(?<=\") ?/(?!/) ?", ", fly ", text))
    marked = re.sub(r"(?<=['.)]) (?=(?:fly|swim|burrow|climb):? \d|unarmo)", ", ", marked)
    for part in re.split(r"[,/;]|\((?=[a-z]{2,6}:? \d)", marked):
        mode = next((mode for mode, words in _MODES.items() if re.search(words, part)), "speed")
        if (found := _DISTANCE.search(part)) and f"{mode}_ft" not in speeds:
            speeds[f"{mode}_ft"] = _feet_a_round(found, descends, block)
        elif found and "unarmo" not in part:
            block.warnings.append(f"The movement {quoted(part.strip())} is left out.")
    if not speeds and not _NOTHING.fullmatch(text or "?"):
        cause = f"Cannot read the movement in {quoted(text)}." if text else "Cannot find the movement."
        block.warnings.append(f"{cause} It is taken as {ASSUMED_SPEED_FT} ft. a round.")
        return {"speed_ft": ASSUMED_SPEED_FT}
    return {"speed_ft": 0} | speeds


def _feet_a_round(found: re.Match[str], descends: bool, block: Block) -> int:
    number, unit, bracketed = int(found[1]), found[2], int(found[3] or 0)
    if bracketed and number == 3 * bracketed and (descends or ":" not in block.first("save")):
        return bracketed
    if found.string[: found.start()].endswith("(") and unit != '"' and unit:
        return number
    if unit == '"' or (not unit and number <= 48 and (number % 10 or (descends and number % 3 == 0))):
        return round(number * 10 / 3)
    is_walk = not re.search("[a-z]{3}", found.string.replace("feet", ""))
    if number % 30 == 0 and not bracketed and (number >= 60 if descends else number >= 120 and is_walk):
        block.warnings.append(f"{number} ft. is taken for its move in a turn, which is {number // 3} ft. a round.")
        return number // 3
    return number


def _with_hug(creature: Creature) -> Creature:
    hugs = [each for routine in creature.routines for each in routine if each.name == "hug" and each.damage]
    paws = [each.name for routine in creature.routines for each in routine if each.name in ("claw", "paw")]
    if not (hugs and hugs[0].damage and paws):
        return creature
    hug = Ability("hug", (DamageEffect(hugs[0].damage),), trigger="rend", attacks=(paws[0],))
    routines = [tuple(each for each in routine if each.name != "hug") for routine in creature.routines]
    return replace(creature, routines=tuple(filter(None, routines)), abilities=(hug,))


def _with_specials(creature: Creature, block: Block) -> Creature:
    """The riders whose meaning is fixed are applied, and all else that the block lists is named."""
    riders = [rider for routine in creature.routines for attack in routine for rider in items(attack.rider)]
    listed = [item for field in ("special", "defences", "qualities") for item in items(key(block.first(field)))]
    if not _NOTHING.fullmatch(resistance := key(block.first("magic_resistance"))):
        listed.append(f"magic resistance {resistance}")
    abilities, immune, left = {each.name: each for each in creature.abilities}, [], []
    described = descriptions_in(re.sub(r"(?m)^[^\w\n]+", "", block.text))
    if "*" in block.first("hit_dice") and not block.is_table:
        listed += [name for name in described if name not in ("undead", key(block.name))][:12]
    for item in dict.fromkeys((*riders, *listed)):
        text = f"{item} {described.get(item, '')}".strip()
        rider = next((ability for words, ability in _RIDERS.items() if re.match(words, text)), None)
        if rider and (item in riders or len({each.name for routine in creature.routines for each in routine}) == 1):
            ability = replace(rider, name=item if item in riders else rider.name, dc=11 + creature.levels // 2)
            abilities.setdefault(ability.name, ability if rider.save else replace(ability, dc=rider.dc))
        elif re.search(
            r"(magic\w*|\+\d) (or better |or silver )?weapons? (is )?(needed |required )?to hit"
            r"|only (be \w+ )?by .*magic",
            text,
        ):
            immune.append("plain weapons" if "silver" in text else "nonmagical weapons")
        elif not _NOTHING.fullmatch(item):
            left.append(item)
    if "*" in block.first("hit_dice") and not (abilities or immune or left):
        left.append("the special abilities that its description gives")
    return replace(
        creature, abilities=tuple(abilities.values()), immune=tuple(immune[:1]), left_to_game_master=tuple(left)
    )
