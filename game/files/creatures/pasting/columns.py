"""A row of a table with several creatures, cut into a cell for each."""

import re
from itertools import pairwise

# Where the next cell starts in a row whose columns have run together, as they do when copied from a PDF.
_BEFORE_A_CAPITAL = r"(?<![,;])(?<!\band)(?<!\bor) (?=[A-Z][a-z]|-(?: |$))"
_AFTER_AN_ATTACK = r"(?:(?<=\))|(?<=melee)|(?<=ranged)|(?<=touch)|(?<=-)) (?=[A-Z]|\d+ [a-z]|\+\d [a-z]{3}|-(?: |$))"
_NEXT_CELL = {
    "hit_dice": r"(?<=\)) ",
    "initiative": r" (?=[+-]\d)",
    "speed": r"(?:(?<=[.)'])|(?<=ft)|(?<=feet)) (?=\d|[A-Z])",
    "ac": r"(?<=[\d)]) (?=\d)",
    "grapple": r" (?=[+-]\d+/)",
    "attack": _AFTER_AN_ATTACK,
    "full_attack": _AFTER_AN_ATTACK,
    "damage": _BEFORE_A_CAPITAL,
    "space_reach": r"(?:(?<=[.)'])|(?<=ft)|(?<=feet)) (?=\d)",
    "special": _BEFORE_A_CAPITAL,
    "saves": r"(?i) (?=fort)",
    "abilities": r"(?i) (?=str)",
    "challenge": r" (?=\d)",
}


def names_run_together(line: str, count: int) -> list[str]:
    """Cuts `Bear, Black Bear, Brown` or `Small Viper Huge Viper` at the word that all the names share."""
    words = line.split()
    for shared, offset in ((words[:1], 0), (words[-1:], 1)):
        cuts = [place + offset for place, word in enumerate(words) if [word] == shared]
        if len(cuts) == count:
            return [" ".join(words[start:end]) for start, end in pairwise(sorted({0, *cuts, len(words)}))]
    return []


def cells_of(label: str, text: str, count: int, is_run_together: bool) -> list[str]:
    """The `count` cells of the row that has this label, or none where they cannot be told apart.

    In a table that `is_run_together` a line's end is more often a wrap than a border.
    """
    if count == 1:
        return [text]
    lines = text.strip(" \n").split("\n")
    rows = [line.removeprefix("\t").split("\t") for line in lines]
    if len(rows[0]) == count and all(line.startswith("\t") for line in lines[1:]):
        # A cell may be empty, or wrap within its borders.
        return ["\n".join(row[column] for row in rows if column < len(row)) for column in range(count)]
    by_tabs, by_lines, by_gaps = (re.split(each, text.strip()) for each in (r"\s*\t\s*", r"\s*[\t\n]\s*", r"\s{2,}"))
    by_notation = re.split(_NEXT_CELL[label], " ".join(text.split())) if label in _NEXT_CELL else []
    ways = [by_tabs, by_lines, by_gaps, by_notation, rows[0]]
    if is_run_together and by_notation:
        ways = [by_tabs, by_gaps, by_notation, by_lines if _start_alike(by_lines) else [], rows[0]]
    return next((cells for cells in ways if len(cells) == count), [])


def _start_alike(cells: list[str]) -> bool:
    """Whether all open with a capital, or all with a digit, as the rest of a wrapped cell seldom does."""
    return all(cell[:1].isupper() for cell in cells) or all(cell[:1].isdigit() for cell in cells)


def wraps_after_last_cell(label: str, text: str, cells: list[str]) -> bool:
    """Whether the row goes on below a line that opens every cell, so that any of them may be the one that wraps."""
    first_line, _, rest = text.strip().partition("\n")
    opens_all = len(" ".join(first_line.split())) > len(" ".join(cells[:-1]))
    return label in ("speed", "attack", "full_attack", "damage", "special") and bool(rest and cells[1:]) and opens_all
