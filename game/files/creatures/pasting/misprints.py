"""Warnings for figures that a scan or a PDF seems to have damaged. They cannot be restored with certainty."""

import re

from game.board.creature import Routine
from game.files.creatures.pasting.layout import Block
from game.files.spelling import quoted

_FIGURES = {
    "hp": "hit points",
    "hit_dice": "hit dice",
    "ac": "armor class",
    "initiative": "initiative",
    "speed": "speed",
    "saves": "saves",
    "reach": "reach",
    "space_reach": "reach",
}
_ATTACK_LINES = ("attack", "full_attack", "damage", "melee", "ranged")
_REAL_DICE = (1, 2, 3, 4, 6, 8, 10, 12, 20, 100)
# A space within a number, unless a fraction or dice follow; or a letter that looks like a digit.
_BROKEN_NUMBER = re.compile(r"(?<!\w)(?<!\d/)\d{1,2} \d{1,2}(?![\w/])|\b\d{1,3}[lIO]\d{0,3}\b")
_BROKEN_DAMAGE = re.compile(r"\b[lI]d\d{1,3}\b|\b\d{1,3}d\d{1,3}[+-]\d{1,3}1\d-20\b")
_UNSIGNED_SAVE = re.compile(r"\b(?:fort|ref|will)[a-z]{0,5}:? [1-9]\d?\b", re.IGNORECASE)
_RUNNING_HEAD = r"(?:\n[^a-z()+\n]{4,60}(?=\n))?"
_PAGE_BREAK = re.compile(rf"{_RUNNING_HEAD}\n\d{{1,3}}(?=\n|$){_RUNNING_HEAD}")


def drop_page_breaks(block: Block) -> None:
    """A page number in the middle of an attack line would pass for a count of attacks."""
    for label in _ATTACK_LINES:
        for number, text in enumerate(block.values.get(label, [])):
            own = text.lstrip()
            for found in _PAGE_BREAK.findall(own):
                block.warnings.append(f"{quoted(' '.join(found.split()))} is taken for a page number, and left out.")
            block.values[label][number] = _PAGE_BREAK.sub("", own)


def misprints(block: Block, routines: tuple[Routine, ...]) -> list[str]:
    """A warning for each figure that was read as it stands, but that no book would print so."""
    found = [
        f"{quoted(broken[0])} in the {figure} looks like a broken number. Check what was read."
        for label, figure in _FIGURES.items()
        if (broken := _BROKEN_NUMBER.search(block.first(label).strip().partition("\n")[0]))
    ]
    found += [
        f"The damage {quoted(broken)} looks misprinted. Check what was read."
        for broken in [*_broken_damage(block), *_unreal_dice(routines)]
    ]
    return found + [
        f"{quoted(figure)} has no sign, and is taken as a bonus. Check that no minus was lost."
        for figure in _unsigned(block)
    ]


def _broken_damage(block: Block) -> list[str]:
    lines = [text for label in _ATTACK_LINES for text in block.values.get(label, [])]
    return _BROKEN_DAMAGE.findall(" ".join(lines))


def _unreal_dice(routines: tuple[Routine, ...]) -> list[str]:
    """`1d6-1` becomes `1d61` where a font's minus sign does not survive copying."""
    damages = [attack.damage for routine in routines for attack in routine if attack.damage]
    return [str(dice) for dice in damages if dice.count and dice.sides not in _REAL_DICE]


def _unsigned(block: Block) -> list[str]:
    """Saves and initiative that lack a sign, in a block that gives other saves one."""
    saves, initiative = block.first("saves"), re.match(r"\s*([1-9]\d?)\b", block.first("initiative"))
    if "+" not in saves:
        return []
    return [*([f"Init {initiative[1]}"] if initiative else []), *_UNSIGNED_SAVE.findall(saves)]
