"""Splits old-school text into stat blocks: a module's single lines, and a rulebook's tables."""

import re
from itertools import pairwise

from game.files.creatures.notation import NUMBER_WORD, read_count
from game.files.creatures.pasting.layout import Block
from game.files.creatures.pasting.readings import check_count
from game.files.problems import bad_file
from game.frozen import frozen

_FIGURE = r"[+-]?\d"
_ANY = r"\S"
# Each row: the field, its labels, and how its value starts. Longer labels come first.
_ROWS = [
    ("special", r"special attacks?|sa", _ANY),
    ("defences", r"special defen[sc]es?|sd", _ANY),
    ("qualities", r"special(?: abilities| qualities)?|sq|sp", _ANY),
    ("magic_resistance", r"magic resistance|mr", _ANY),
    ("aac", r"aac|ascending (?:ac|armou?r class)", _FIGURE),
    ("ac", r"armou?r class|ac|armou?r", _FIGURE),
    ("hit_dice", r"hit dice|hit die|hd", r"\d|<"),
    ("hp", r"hit points|hps?|hits", r"\d"),
    ("thac0", r"thac[0o]|to hit (?:a\.?c\.?|armou?r class) 0", _FIGURE),
    ("bonus", r"attack bonus|to[- ]hit(?: bonus)?|ab|bhb", _FIGURE),
    (
        "damage",
        r"damage ?/ ?attack|damage|dam\.?|dmg\.?|d",
        r"\d{0,2}d\d|\d{1,2} ?- ?\d|\d(?!\d)|\(?by\b|as\b|[a-z]{4}",
    ),
    ("ranged", r"(?:ranged|missile) attacks?", _ANY),
    ("attack", r"(?:no\.?|number|#) ?(?:of )?(?:attacks?|att?s?\.?)|melee attacks?|attacks?|atks?|att?", r"[\w\[]"),
    ("move", r"movement(?: rate)?|move|mv|speed", r"\(?\d|fly|swim|nil|none|/"),
    ("save", r"saving throws?|save as|saves?|sv|st", r"\w"),
    ("morale", r"morale|ml", r"[\w-]"),
    ("size", r"size|sz", r"[tsmlhg]"),
    ("level", r"level|lvl", r"\d"),
    ("appearing", r"(?:no\.?|number) (?:appearing|enc(?:ountered)?\.?)|na", _ANY),
    ("frequency", "frequency", _ANY),
    ("alignment", "alignment|al", _ANY),
    ("xp", r"(?:challenge level|cl|level) ?/ ?xp(?: value)?|xp(?: value)?|experience", r"\w"),
    ("treasure", r"treasure(?: type)?|hoard class|tt|loot", _ANY),
    ("other", r"% in lair|(?:in )?lair(?: chance| probability)?|intelligence|senses|psionic ability", _ANY),
    ("other", r"climate ?/ ?terrain|organi[sz]ation|activity cycle|diet", _ANY),
]
_LABEL = re.compile(
    "|".join(
        rf"(?<![\w#/'-])(?P<row{number}>{labels})(?![a-z]|(?<=\bd)\d\d)[ .:=\t]{{0,4}}\n?(?={value})"
        for number, (_, labels, value) in enumerate(_ROWS)
    ),
    re.IGNORECASE,
)
_COUNTED = re.compile(rf"(?i)(?:^|\s)(\d{{1,3}}|{NUMBER_WORD}) ?x? ([^\W\d][\w' -]*(?:,[\w' -]+)?(?: \(.*\))?)$")
_LONGEST_NAME = 60
_LONGEST_VALUE = 600


@frozen
class _Label:
    field: str
    start: int
    end: int
    opens_line: bool


def find_blocks(text: str) -> list[Block]:
    """Raises BadFile where there is none, or columns cannot be told apart."""
    text = re.sub(r"(?i)(?<=, )(\d{1,2}) hit di(?:ce|e)\b", r"HD \1", text)
    runs = _runs(text, _labels(text))
    whole = [run for run in runs if {each.field for each in run} & {"ac", "aac"} and _has_hit_points(run)]
    whole = whole or sorted(runs, key=len)[-1:]
    if not whole:
        raise bad_file('Cannot find the armor class ("AC 6") or the hit points ("HD 2") of a stat block in this text.')
    check_count(len(whole))
    starts = [0, *(run[-1].end for run in whole[:-1])]
    ends = [*(run[0].start for run in whole[1:]), len(text)]
    blocks = [
        block for run, start, end in zip(whole, starts, ends, strict=True) for block in _columns(text, run, start, end)
    ]
    check_count(len(blocks))
    return blocks


def _has_hit_points(run: list[_Label]) -> bool:
    return any(each.field in ("hit_dice", "hp") for each in run)


def _labels(text: str) -> list[_Label]:
    """A label opens a line, follows a mark, or is an abbreviation in capitals. The same word in prose does not."""
    found = []
    for match in _LABEL.finditer(text):
        name = str(match.lastgroup)
        field, typed = _ROWS[int(name.removeprefix("row"))][0], match[name]
        mark = text[max(0, match.start() - 3) : match.start()].rstrip(" ")[-1:]
        is_abbreviation = typed.isupper() or typed.lower() in ("hp", "hd", "ac", "thac0") or typed.startswith("#")
        is_word = typed.islower() and typed in ("at", "d", "st", "al", "special", "level", "armor", "armour", "hits")
        if is_abbreviation or (mark in "\n\t;,(.:" and not (is_word and ":" not in match[0] and not text.islower())):
            found.append(_Label(field, match.start(), match.end(), mark in "\n"))
    return found


def _runs(text: str, labels: list[_Label]) -> list[list[_Label]]:
    """The labels of one block follow each other closely, and none comes twice."""
    runs: list[list[_Label]] = []
    for label in labels:
        run = runs[-1] if runs else []
        gap = text[run[-1].end : label.start] if run else ""
        fields = {each.field for each in run} - {"other"}
        is_within = gap.count("(") > gap.count(")") and "\n" not in gap
        if is_within and (label.field != "hp" or "hp" in fields):
            continue
        is_far = len(gap) > _LONGEST_VALUE or gap.count("\n") > (4 if "ac" in fields else 1)
        if not run or is_far or (label.field in fields and (label.field in ("ac", "hit_dice") or "\n" in gap)):
            runs.append([label])
        elif label.field not in fields:
            run.append(label)
    return runs


def _columns(text: str, run: list[_Label], start: int, end: int) -> list[Block]:
    is_table = sum(each.opens_line for each in run) * 3 > len(run) * 2
    values = {
        label.field: _value(text[label.end : following.start if following else end], is_table, following is None)
        for label, following in pairwise([*run, None])
        if label
    }
    above = text[start : run[0].start].rpartition("\n" if start else "\0")
    heading = _heading(text[start : run[0].start].partition("\n")[2] if start and above[1] else above[2], start > 0)
    armor = values.get("ac", "")
    count = len(re.findall(r"(?:^|\t+)-?\d", armor)) if is_table else 1
    if count <= 1:
        if is_table and re.match(r"-?\d+\*?(?: ?[(\[]\d+[)\]])? +-?\d+\b(?! ?[a-z(])", armor):
            raise bad_file(
                "The table's columns have run together. Put a tab or | between them, or paste one at a time."
            )
        return [_block(heading.replace("\t", " "), values, is_table, text[run[0].start : end])]
    names = re.split(r"\t+", heading)[-count:]
    cells = {field: re.split(r"\t+", value) for field, value in values.items()}
    if uneven := [
        field
        for field, row in cells.items()
        if len(row) not in (1, count) and field in ("hit_dice", "damage", "attack")
    ]:
        raise bad_file(f"The table has {count} columns, but its row of {uneven[0].replace('_', ' ')} does not.")
    return [
        _block(
            names[column] if len(names) == count else "",
            {field: row[column] if len(row) == count else row[0] for field, row in cells.items()},
            True,
            "",
        )
        for column in range(count)
    ]


def _value(text: str, is_table: bool, is_last: bool) -> str:
    """Up to where the line, the bracket round the block, or the block ends."""
    text = text[:_LONGEST_VALUE]
    if is_table:
        text = text.partition("\n")[0] if is_last else text
    else:
        text = re.split(r";|\n(?=[A-Z\d][^\n]{0,60}(?:[:(] ?)?$)" if is_last else ";", text, maxsplit=1)[0]
    depth = 0
    for place, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth < 0 or (is_last and not depth and re.match(r"\.(\s+[A-Z]|\n)", text[place:])):
            text = text[:place]
            break
    return text.replace("\n", " ").strip(" \t,;.(")


def _heading(above: str, follows_block: bool) -> str:
    """The name before the first label: on its own line, or else above any description."""
    *lines, same_line = above.split("\n")
    if follows_block and not lines:
        same_line = re.split(r"[;)]|\. ", same_line.rstrip(" :(-"))[-1]
    if name := re.split(r"(?<=[a-z]{3})[.!?] |: (?=\S)", same_line.strip(" :(,-.\t"))[-1].strip():
        return name
    short = [line for line in lines[-12:] if len(line) <= _LONGEST_NAME or "\t" in line]
    titles = [line for line in short if not line.endswith(".") and not line.lstrip()[:1].islower()]
    return (titles or [line for line in short if not line.endswith(".")] or [""])[-1].strip(" :\t")


def _block(heading: str, values: dict[str, str], is_table: bool, text: str) -> Block:
    """A count in the heading, as in `6 goblins` or `Goblins (6)`, becomes a value."""
    if before := _COUNTED.search(heading[-_LONGEST_NAME:]):
        values["count"], heading = str(read_count(before[1])), before[2]
    elif after := re.fullmatch(r"(.+?) ?(?:\(x?(\d{1,3})\)|\bx ?(\d{1,3}))", heading):
        values["count"], heading = after[2] or after[3], after[1]
    elif len(heading.split()) > 4 and (last := re.search(r"(?i).*\b(?:a|an|the) (.{3,40})$", heading[-200:])):
        heading = last[1]
    heading = re.sub(r"^(?:The|An?) (?=[a-z])", "", heading)
    if "attack" not in values and "damage" not in values:
        # Some games give the attack no label: `2 Hit Dice, sword 1d8`.
        unlabelled = re.search(r", ([a-z][^,]{1,40} \(?\d?d\d[^,]*)", values.get("hp") or values.get("hit_dice", ""))
        values |= {"attack": unlabelled[1]} if unlabelled else {}
    if note := re.fullmatch(r"(.+?) ?\(([^()]*\d[^()]*)\)", heading):
        heading, values["class"] = note[1], note[2]
    return Block(heading.strip(" *,"), {field: [value] for field, value in values.items()}, is_table, text=text)
