"""Splits pasted text into stat blocks, one for each creature or column."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from game.board.creature import SIZES
from game.files.creatures.fields import TYPES
from game.files.creatures.pasting.columns import cells_of, names_run_together, wraps_after_last_cell
from game.files.creatures.pasting.labels import Label, find_labels, is_table, values_of
from game.files.creatures.pasting.readings import check_count
from game.files.problems import bad_file

LONGEST_VALUE = 4_000
_LONGEST_HEADING = 400
_LONGEST_NAME_LINE = 80

_SIZE = rf"\b(?:{'|'.join(SIZES)})(?:[- ]sized?)?"
_TYPE = "|".join(TYPES).replace(" ", r"\s")
_SIZE_AND_TYPE = re.compile(rf"{_SIZE}\s{{1,2}}(?:{_TYPE})\b(?:\s{{0,2}}\([^()]{{0,150}}\))?", re.IGNORECASE)
_ALIGNMENT = r"(?:(?:always|usually|often|any)\s)?(?:[lnc][gne]|n)\s"
_RATING = re.compile(r"[ \t;:,(-]{0,9}cr:?\s{0,2}(?:\d|-+$)", re.IGNORECASE | re.MULTILINE)
_HEADING_LINE = re.compile(
    r"(?im)^(?:hit dice|armou?r class|(?:full )?attacks?|damage|speed|saves|level adjustment):?$"
)
_CLASS_LINE = re.compile(r"(?i)(?:fe)?male [a-z -]+ \d{1,2}(?:/[a-z -]+ \d{1,2})*|(?:none|any)")
_ONE_CREATURES_HP = re.compile(r"\d\s?hp\b|\(\d+\)", re.IGNORECASE)


@dataclass(slots=True)
class Block:
    """One creature's labelled values, still as text."""

    name: str
    values: dict[str, list[str]]
    is_table: bool = False
    warnings: list[str] = field(default_factory=list)
    text: str = ""
    """All of it, description included; empty for one column of several, as a description may mean any of them."""

    def first(self, label: str) -> str:
        return self.values.get(label, [""])[0]


def find_blocks(text: str) -> list[Block]:
    """The third edition's. Raises BadFile where columns cannot be told apart, or there are too many."""
    blocks = [block for part in _split_blocks(text) for block in _columns(part)]
    check_count(len(blocks))
    return blocks


def _split_blocks(text: str) -> list[str]:
    """Cuts the text above the name of each creature but the first."""
    heads = _block_starts(text)
    check_count(len(heads))
    cuts = [_name_line(text, previous, head) for previous, head in pairwise(heads)]
    return [text[start:end] for start, end in pairwise([_first_line(text, heads), *cuts, len(text)])]


def _first_line(text: str, heads: list[int]) -> int:
    """Where the first block starts. A page's menu or a template's rules above it have words that pass for labels."""
    if not heads:
        return 0
    opening = text.rfind("\n", 0, heads[0]) + 1
    above = [label for label in find_labels(text[:opening], table=False) if label.field not in ("size", "type")]
    above += [Label("", *found.span()) for found in _HEADING_LINE.finditer(text, 0, opening)]
    last = max((label.start for label in above if label.field != "challenge"), default=None)
    is_figure = last is not None and re.match(r"(?i)(xp|source)\b", text[last:])
    return 0 if last is None or is_figure else text.find("\n", last) + 1


def _block_starts(text: str) -> list[int]:
    """Where each creature opens: a rating or a size, with hit points and an AC before the next one.

    Notes and descriptions mention such figures too, but not all in that order.
    """
    labels = find_labels(text, table=False)
    figures = [label for label in labels if re.match(r"(?i)[\s:]{0,4}(?:ac:? )?\d", text[label.end : label.end + 12])]
    marks = [label for label in figures if label.field in ("hp", "hit_dice", "ac")]
    marks += [label for label in labels if label.field == "size"]
    marks += [Label("size", *match.span()) for match in _SIZE_AND_TYPE.finditer(text)]
    for before, label in pairwise([Label("", 0, 0), *labels]):
        is_first_on_line = not before.field or "\n" in text[before.end : label.start]
        if label.field == "challenge" and label.end - label.start < len("challenge") and is_first_on_line:
            marks.append(label)
    heads: list[int] = []
    opening: Label | None = None
    seen: set[str] = set()
    for mark in sorted(marks, key=lambda each: each.start):
        if mark.field == "size" and opening and opening.field == "challenge" and _is_title(text, opening, mark):
            continue
        if mark.field in ("challenge", "size") or (mark.field == "hit_dice" and not opening):
            opening, seen = mark, set()
        seen.add("hp" if mark.field == "hit_dice" else mark.field)
        if opening and seen >= {"hp", "ac"}:
            heads.append(opening.start)
            opening = None
    return heads


def _is_title(text: str, rating: Label, size: Label) -> bool:
    """Whether the rating heads this creature. On a line of its own, it closes the table above."""
    is_alone = text[max(0, rating.start - 1) : rating.start] == "\n" and ";" not in text[rating.end :][:8]
    return size.start - rating.end < _LONGEST_HEADING and not (is_alone and is_table(text[size.end :][:200]))


def _name_line(text: str, previous: int, head: int) -> int:
    """Where the heading starts that belongs to the creature that opens at `head`."""
    starts = [previous + match.end() for match in re.finditer("\n", text[previous:head])][-8:]
    headings = [start for start in starts if _heading(text[start:head].partition("\n")[0])]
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
    check_count(count)
    firsts = {label.field: label.start for label in reversed(find_labels(text, table))}
    figures = [firsts.get("ac", len(text)), min(firsts.get(each, len(text)) for each in ("hit_dice", "hp"))]
    top = text[: max(figures)]
    sizes = list(_SIZE_AND_TYPE.finditer(top))[-count:] or _loose_size(top, values)
    names = _names(top[: min(*figures, firsts.get("initiative", len(top)), *(each.start() for each in sizes))], count)
    blocks = [Block(name, {}, table, text=text if count == 1 else "") for name in names]
    hit_dice = values.get("hit_dice", [""])[0].strip()
    has_borders, is_run_together = "\t" in hit_dice, not re.search(r"[\t\n]|  ", hit_dice)
    for label, texts in values.items():
        for each in texts if label not in ("other", "tactics") else []:
            _distribute_row(label, each[: LONGEST_VALUE * count], blocks, has_borders, is_run_together)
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
    elif labels := [label for label in find_labels(top, table=False) if label.field in ("size", "type", "challenge")]:
        top = top[: labels[0].start]
    lines = list(filter(None, (_heading(line[:1_000]) for line in top.split("\n")[-20 * count :])))
    if count == 1:
        lines = [line for line in lines if not _CLASS_LINE.fullmatch(line)] or lines
        # A sentence of description may stand between the name and the figures.
        names = [line.split("\t")[-1] for line in lines if len(line) <= _LONGEST_NAME_LINE][-1:] or lines[-1:]
    else:
        cells = re.split(r"\t+|  ", lines[-1]) if lines else []
        names = cells[-count:] if len(cells) > 1 else names_run_together("".join(cells), count) or lines[-count:]
    return [" ".join(name.split()) for name in names] if len(names) == count else [""] * count


def _distribute_row(label: str, text: str, blocks: list[Block], has_borders: bool, is_run_together: bool) -> None:
    """Gives each block its cell of one row."""
    cells = cells_of(label, text, len(blocks), is_run_together)
    if not cells and label in ("hit_dice", "ac"):
        raise bad_file(
            f"The table has {len(blocks)} columns, but they have run together. "
            "Paste it with a tab or | between the columns, or one column at a time."
        )
    is_shared = has_borders and "\t" not in text.strip()
    if not cells and label != "size":
        outcome = "is taken for each of them" if is_shared else "is left out"
        for block in blocks:
            block.warnings.append(
                f'The row "{" ".join(text.split())[:60]}" does not have {len(blocks)} columns, and {outcome}.'
            )
    if is_run_together and wraps_after_last_cell(label, text, cells):
        rest = " ".join(text.strip().partition("\n")[2].split())[:60]
        for block in blocks:
            block.warnings.append(f'"{rest}" may belong to any column, and is given to the last.')
    cells = cells or ([text] * len(blocks) if is_shared else [])
    for block, cell in zip(blocks, cells, strict=False):
        # A lycanthrope's other forms say "(same as human form)".
        own = cells[0] if re.match(r"(?i)\W*same as \w+ form\W*$", cell) else cell
        block.values.setdefault(label, []).append(own.strip(" \t\n;,"))
