"""Decides which game a pasted text is from, and has that game's reader read it."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.files import limits
from game.files.creatures.pasting import d20, fifth_edition, layout, old_school, old_school_layout
from game.files.creatures.pasting.layout import Block
from game.files.creatures.pasting.markup import without_markup
from game.files.creatures.pasting.readings import UNNAMED, Reading
from game.files.problems import BadFile, Problem, bad_file
from game.files.text import key

_JSON = re.compile(r'[\s\[]*+\{\s*+"[^"\n]{1,60}"\s*:')
_FIFTH = re.compile(
    r"\b(?:weapon|spell) attack:? ?[+-] ?\d+ to hit\b|\b(?:melee|ranged) attack roll\b|\bpassive perception \d"
    r"|\b(?:challenge|cr):? [\d/]+ \((?:xp )?[\d,]+(?: xp|;)"
)
_THIRD = re.compile(
    r"\bfort(?:itude)?\.?:? ?[+-] ?\d|\bflat-?footed\b|\bbase (?:attack|atk)\b|\b(?:face|space) ?/ ?reach"
)
_OLD = re.compile(
    r"\bthac[0o]\b|# ?att?\b|\b(?:ml|morale|mv|aac):? ?\d|\bno\.? ?(?:of att|appearing|enc)|\bsave as\b|\bcl/xp\b"
    r"|\b(?:ac|class):? ?-?\d{1,2} ?\[-?\d|\bhd:? ?\d{1,2}(?![\dd/])[+*\d-]{0,5} ?[,;]|\bmove(?:ment)?:? \d{1,3}"
    r"|\bac:? ?-?\d ?[,;]"
)
# What only a block of each game has, where the patterns above would also fit a page's remarks.
_PROOFS = {
    "the fifth edition": re.compile(r"\b(?:weapon|spell) attack:? ?[+-] ?\d+ to hit\b|\bpassive perception \d"),
    "the third edition": re.compile(r"\bfort(?:itude)?:? ?[+-] ?\d+[,;]? ref"),
    "an old-school game": re.compile(r"\bthac0:? ?\d|#att?\b|\bml:? ?\d|\bsave as\b"),
}
_AC = re.compile(r"\b(?:ac|armou?r class):? ?-?\d")


def read_stat_blocks(text: str, descending: bool | None = None) -> list[Reading]:
    """A reading for each stat block or column in `text`. Raises BadFile where one lacks hit points or an AC.

    `descending` says which way an old-school AC runs. Where it is needed and not given, AcInDoubt is raised.
    """
    if len(text) > limits.PASTE_LENGTH:
        raise bad_file(f"A paste is limited to {limits.PASTE_LENGTH:,} characters.")
    if _JSON.match(text):
        raise bad_file("This is JSON, which cannot be pasted. Paste the stat block as a book or a page prints it.")
    text = without_markup(text)
    words = key(text.replace("*", "").replace("_", ""))
    games = [game for game, proof in _PROOFS.items() if proof.search(words)]
    if len(games) > 1 and len(_AC.findall(words)) > 1:
        raise bad_file(f"This has blocks of {games[0]} and of {games[1]}. Paste those of one game at a time.")
    if _FIFTH.search(words):
        return _read_each(fifth_edition.find_blocks(text), fifth_edition.read_block)
    if "thac0" in words or (
        _OLD.search(words) and not _THIRD.search(words) and not re.search(r"\binit\w*:? [+-]", words)
    ):
        return _read_each(old_school_layout.find_blocks(text), partial(old_school.read_block, descending=descending))
    return _read_each(layout.find_blocks(text), d20.read_block)


def _read_each(blocks: list[Block], read: Callable[[Block], Reading]) -> list[Reading]:
    unnamed = [number for number, block in enumerate(blocks) if not block.name]
    for count, number in enumerate(unnamed, 1):
        name = f"{UNNAMED} {count}" if len(unnamed) > 1 else UNNAMED
        blocks[number] = replace(
            blocks[number], name=name, warnings=[*blocks[number].warnings, "Cannot find the name."]
        )
    readings: list[Reading] = []
    problems: list[Problem] = []
    for block in blocks:
        try:
            readings.append(read(block))
        except old_school.AcInDoubt:
            raise
        except BadFile as error:
            problems += (error.within(block.name[:60]) if len(blocks) > 1 else error).problems
    if problems:
        raise BadFile(*problems)
    return readings
