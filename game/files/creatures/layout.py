"""Pasted text cut into stat blocks, one for each creature or column, whatever the paste did to it."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise
from typing import get_args

from game.board.creature import Size
from game.files.creatures.labels import find_labels, is_table, values_of
from game.files.creatures.notation import unreadable
from game.files.text import plain

MOST_BLOCKS = 50
LONGEST_VALUE = 4_000

SIZES: tuple[Size, ...] = get_args(Size)
TYPES = (
    *("aberration", "animal", "construct", "deathless", "dragon", "elemental", "fey", "giant", "magical beast"),
    *("beast", "monstrous humanoid", "humanoid", "ooze", "outsider", "plant", "shapechanger", "undead", "vermin"),
)
_SIZE = rf"\b(?:{'|'.join(SIZES)})(?:[- ]sized?)?"
_SIZE_AND_TYPE = re.compile(
    rf"{_SIZE}\s{{1,2}}(?:{'|'.join(TYPES)})\b(?:\s{{0,2}}\([^()]{{0,150}}\))?".replace("l b", r"l\sb").replace(
        "s h", r"s\sh"
    ),
    re.IGNORECASE,
)
_ALIGNMENT = r"(?:(?:always|usually|often|any)\s)?(?:[lnc][gne]|n)\s"
_RATING = re.compile(r"[ \t;:,(-]{0,9}cr:?\s{0,2}\d", re.IGNORECASE)
_ONE_CREATURES_HP = re.compile(r"\d\s?hp\b|\(\d+\)", re.IGNORECASE)


@dataclass(slots=True)
class Block:
    """One creature's labelled values, still as text."""

    name: str
    values: dict[str, list[str]]
    is_table: bool = False
    warnings: list[str] = field(default_factory=list)

    def first(self, label: str) -> str:
        return self.values.get(label, [""])[0]


def find_blocks(pasted: str) -> list[Block]:
    """Raises BadFile where columns cannot be told apart, or there are too many."""
    blocks = [block for text in _stat_blocks(_mended(pasted)) for block in _columns(text)]
    _check_count(len(blocks))
    return blocks


def _check_count(blocks: int) -> None:
    if blocks > MOST_BLOCKS:
        raise unreadable(f"One paste is limited to {MOST_BLOCKS} creatures.")


def _mended(pasted: str) -> str:
    """The text without mark-up or blank lines. A tab parts cells, and two spaces may."""
    lines = []
    for typed in plain(pasted).splitlines():
        line = "".join(each for each in typed if each == "\t" or unicodedata.category(each) not in ("Cc", "Cs"))
        line = re.sub(r"\*\*+|__+|^[ >#]+|^[*•] |^- (?=\D)", "", re.sub(" {3,}", "  ", line)).strip(" ")
        line = re.sub(r" {0,2}[\t|│] {0,2}", "\t", line.removeprefix("|").removeprefix("│"))
        is_rule = re.fullmatch(r"[-=+:_─-╿\s]*", line) and len(re.sub(r"\s", "", line)) not in (1, 2)
        if not is_rule:
            lines.append(re.sub(r"\t{4,}", "\t\t\t", line.rstrip()))
    return re.sub(r"(?<=\w[-/])\n(?=\w)", "", "\n".join(lines))


def _stat_blocks(text: str) -> list[str]:
    """Cuts the text before the name of each creature whose size is followed by hit points and an AC."""
    labels = find_labels(text)
    starts = [label.start for label in labels]
    sizes = [match.start() for match in _SIZE_AND_TYPE.finditer(text)]
    heads = []
    for start, end in zip(sizes, [*sizes[1:], len(text)], strict=False):
        fields = {label.field for label in labels[bisect_left(starts, start) : bisect_left(starts, end)]}
        if "ac" in fields and fields & {"hp", "hit_dice"}:
            heads.append(start)
    _check_count(len(heads))
    cuts = [_name_line(text, previous, head) for previous, head in pairwise(heads)]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def _name_line(text: str, previous: int, head: int) -> int:
    """Where the heading starts that belongs to the size at `head`."""
    lines = [previous + match.end() for match in re.finditer("\n", text[previous:head])][-8:]
    for number, start in reversed(list(enumerate(lines))):
        if (rating := _RATING.search(text[start:head].partition("\n")[0])) and not is_table(text):
            return lines[number - 1] if number and not rating.start() else start
    headings = [start for start in lines if _heading(text[start:head].partition("\n")[0])]
    return headings[-1] if headings else head


def _heading(line: str) -> str:
    """What is left of a line before a size once its label and alignment are gone."""
    line = _SIZE_AND_TYPE.sub("", line) if "\t" in line else line
    label = r"size(?: ?/ ?| and )type:?|^size:?\s*$|^name:?\s|^name$"
    return re.sub(rf"{label}|(?<!\S){_ALIGNMENT}$", "", line, flags=re.IGNORECASE).strip(" \t;:,.")


def _columns(text: str) -> list[Block]:
    values = values_of(text)
    table = is_table(text)
    count = max(1, len(_ONE_CREATURES_HP.findall(values.get("hit_dice", [""])[0]))) if table else 1
    _check_count(count)
    figures = (label.start for label in find_labels(text) if label.field in ("hp", "hit_dice", "ac", "initiative"))
    top = text[: next(figures, len(text))]
    sizes = list(_SIZE_AND_TYPE.finditer(top))[-count:] or _loose_size(top, values)
    names = _names(top[: sizes[0].start()] if sizes else top, count)
    blocks = [Block(name, {}, table) for name in names]
    for label, texts in values.items():
        for each in texts if label not in ("other", "tactics") else []:
            _deal(label, each[: LONGEST_VALUE * count], blocks)
    for block, size in zip(blocks, sizes * count if len(sizes) == 1 else sizes, strict=False):
        block.values["size"] = [size[0]]
    return blocks


def _loose_size(top: str, values: dict[str, list[str]]) -> list[re.Match[str]]:
    """A size with no known type after it, as in `CR 2; Medium human`."""
    pattern = rf"(?:(?<=[;\n])|(?<=; ))(?:{_ALIGNMENT})?{_SIZE}\b[^;\n]{{0,80}}"
    return [] if "size" in values else list(re.finditer(pattern, top, re.IGNORECASE))[-1:]


def _names(top: str, count: int) -> list[str]:
    """The name of each column, or empty names. `top` is the text above the size."""
    ratings = list(_RATING.finditer(top))
    if ratings:
        top = top[: ratings[-1].start()]
    elif labels := [label for label in find_labels(top) if label.field in ("size", "type", "challenge")]:
        top = top[: labels[0].start]
    lines = list(filter(None, (_heading(line[:1_000]) for line in top.split("\n")[-20 * count :])))
    if count == 1:
        names = [line.split("\t")[-1] for line in lines[-1:]]
    else:
        cells = re.split(r"\t+|  ", lines[-1]) if lines else []
        names = cells[-count:] if len(cells) > 1 else lines[-count:]
    return [" ".join(name.split()) for name in names] if len(names) == count else [""] * count


def _deal(label: str, text: str, blocks: list[Block]) -> None:
    """Gives each block its cell of one row."""
    cells = _cells(text, len(blocks))
    if not cells and label in ("hit_dice", "ac"):
        raise unreadable(
            f"The table has {len(blocks)} columns, but they have run together. "
            "Paste it with a tab or | between the columns, or one column at a time."
        )
    for number, block in enumerate(blocks):
        if cells:
            block.values.setdefault(label, []).append(cells[number].strip(" \t\n;,"))
        elif label != "size":
            row = " ".join(text.split())[:60]
            block.warnings.append(f'The row "{row}" does not have {len(blocks)} columns, and is left out.')


def _cells(text: str, count: int) -> list[str]:
    """A row's `count` cells, or none where they cannot be told apart."""
    if count == 1:
        return [text]
    rows = [line.removeprefix("\t").split("\t") for line in text.strip(" \n").split("\n")]
    if len(rows) > 1 and len(rows[0]) == count and all(line.startswith("\t") for line in text.split("\n")[1:-1]):
        # Cells that wrap within their borders.
        return ["\n".join(row[column] for row in rows if column < len(row)) for column in range(count)]
    for separator in (r"\s*\t\s*", r"\s*[\t\n]\s*", r"\s{2,}"):
        if len(cells := re.split(separator, text.strip())) == count:
            return cells
    return rows[0] if len(rows[0]) == count else []
