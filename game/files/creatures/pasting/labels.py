"""The labels of a stat block, and how to tell one from the same word in running text."""

import re
from functools import lru_cache

from game.frozen import frozen

_NUMBER = r"\d"
_SIGNED = r"[+-]?\s?\d"
_AN_ATTACK = r"[^;:]{0,120}?[+-]\s?\d|(?:\w+\s){0,2}(?:swarm|troop)|-|none"
_CASTER = r"(?:(?<=\n)(?:[a-z]+ ){1,3})?"

# Each row: the field, its labels, and how the value must start unless a colon follows. Longer labels come first.
_TABLE_ROWS = [
    ("size", r"size(?: ?/ ?| and )type|size|sz", r"fine|dim|tiny|small|medium|large|huge|garg|colo|[fdtsmlhgc]\b"),
    ("hit_dice", r"hit dice|hit die|hd", _NUMBER),
    ("hp", r"hit points|hp", _NUMBER),
    ("initiative", r"initiative|init\.?", _SIGNED),
    ("speed", r"speed|spd", r"\d|(?:fly|swim|burrow|climb|land|walk|base)\b"),
    ("ac", r"armou?r class|ac", r"\d|ac\b"),
    ("grapple", r"(?:base (?:attack|atk)|bab) ?/ ?(?:grapple|grp)|grapple|grp|cmb", r"[+-]"),
    ("other", r"base (?:attack|atk)(?: bonus)?|bab|cmd", r"[+-]"),
    ("full_attack", r"full (?:attacks?|atk)", ""),
    ("special", r"special (?:attacks?|qualit(?:y|ies)|actions?)", ""),
    ("attack", r"attacks?(?! options)|atks?(?! options)", _AN_ATTACK),
    ("damage", r"damage(?! reduction)|dmg", ""),
    ("space_reach", r"(?:space|face) ?/ ?reach", _NUMBER),
    ("saves", r"saves|saving throws|sv", "fort|ref|will"),
    ("abilities", r"abilities|ability scores", r"str\b"),
    ("feats", r"skills (?:and|&) feats|feats", ""),
    ("challenge", r"challenge(?: rating)?", _NUMBER),
    ("other", r"skills|environment|climate ?/ ?terrain|organi[sz]ation|treasure|alignment|advancement", ""),
    ("other", r"level adjustment", ""),
]
_OTHER_ROWS = [
    ("melee", "melee", _AN_ATTACK),
    ("ranged", "ranged", _AN_ATTACK),
    ("other", r"space|face|xp", _NUMBER),
    ("reach", "reach", _NUMBER),
    ("type", "type", "$"),
    ("special", r"sa|sq|defensive abilities|offensive abilities|(?:atk|attack) options|weakness(?:es)?", ""),
    ("senses", "senses", ""),
    ("aura", "auras?", ""),
    ("miss_chance", "miss chance", _NUMBER),
    ("immune", r"immune(?! to)|immunities", ""),
    ("resist", r"resist|resistances", ""),
    ("reduction", "dr", _NUMBER),
    ("spell_resistance", "sr", _NUMBER),
    ("spells", rf"{_CASTER}(?:spells|extracts|powers) (?:known|prepared)|psychic magic", ""),
    ("spell_like", rf"{_CASTER}(?:spell|psi)-like abilit(?:y|ies)", r"\(|at will|\d|constant"),
    ("other", r"defen[sc]es?|offen[sc]e|(?:base )?statistics|ecology|special abilities|languages?|source", ""),
    ("other", r"(?:combat |other )?gear|possessions|equipment|al|racial modifiers|description", ""),
    ("other", r"(?<=\n)combat(?=\n)", ""),
    ("tactics", r"tactics|(?:before|during) combat", ""),
    (
        "other",
        r"(?=(?<=\n)(?:always |usually |often )?(?:[lnc][gne]|n) (?:fine|dim|tiny|small|med|large|huge|garg|colo))",
        "",
    ),
    # These two have no label of their own in the later layouts, so the word stays in the value.
    ("saves", r"(?=fort(?:itude)?\b\.?:?\s?[+\d-])", ""),
    ("abilities", r"(?=str:?\s?[\d-]{1,3}\*?[,;]?\sdex)", ""),
]
_ROWS = [*_TABLE_ROWS, *_OTHER_ROWS, ("challenge", "cr", _NUMBER)]
_REPEATS = {"other", "special", "tactics", "spells", "spell_like"}
_ATTACK_FIELDS = {"attack", "full_attack", "melee", "ranged"}


def _pattern(row: int, labels: str, value: str) -> str:
    spaced = labels.replace(" ", r"\s")
    if labels.startswith("(?="):
        return rf"\b(?P<row{row}>{spaced})"
    # A name can be glued to its rating, as in Stone GiantCR 8.
    start = "" if labels == "cr" else r"(?<![\w/-])"
    return rf"{start}(?P<row{row}>{spaced})(?![a-z])(?: ?:|(?=\s{{0,4}}(?:{value})))"


_ANY_ROW = "|".join(_pattern(row, *rest) for row, (_, *rest) in enumerate(_ROWS))
# The rows are tried only where a word starts, which makes a long paste several times quicker.
_LABEL = re.compile(rf"(?=[a-z])(?:\b|(?=cr))(?:{_ANY_ROW})", re.IGNORECASE)
_KIND_OF_ATTACK = re.compile(r"\b(?:base|power|sneak|flyby|by|spring|natural|whirlwind|touch|death)\s$", re.IGNORECASE)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]{0,100}\)){0,300}\)")


@frozen
class Label:
    field: str
    start: int
    end: int


def is_table(text: str) -> bool:
    """Whether this is the 3.0 or 3.5 table, which has a row for each label."""
    return bool(re.search(r"^\s{0,4}hit dice[:\s]{1,6}\d", text, re.IGNORECASE | re.MULTILINE))


@lru_cache(maxsize=2)
def _label_words(text: str) -> tuple[re.Match[str], ...]:
    return tuple(_LABEL.finditer(text))


def find_labels(text: str, table: bool) -> list[Label]:
    """Every word of `text` that stands where a label could, in order."""
    bracketed = {place for match in _BRACKETS.finditer(text) for place in range(*match.span())}
    has_colons = bool(re.search(r"hit dice ?:", text, re.IGNORECASE))
    has_capitals = bool(re.search(r"AC\b|Armou?r\sClass", text))
    labels = []
    for match in _label_words(text):
        row = int(str(match.lastgroup).removeprefix("row"))
        field, _, value = _ROWS[row]
        before, after = text[max(0, match.start() - 14) : match.start()], text[match.end() : match.end() + 2]
        opens_line = before.rstrip(" \t")[-1:] in ("", "\n")
        opens_row = opens_line and after.lstrip(" ")[:1] == "\t"
        is_embedded = match.start() in bracketed or (field == "attack" and _KIND_OF_ATTACK.search(before))
        if match[0].endswith(":"):
            fits = opens_line or not is_embedded
        elif row == len(_ROWS) - 1:
            fits = opens_line if table else not is_embedded or before.endswith("(")
        elif is_embedded or after[:1] in (",", ";", "."):
            fits = table and opens_row
        elif table:
            fits = opens_line and row < len(_TABLE_ROWS) and (not has_colons or after.strip(" ")[:1] in "\t\n")
        else:
            fits = _is_inline_label(field, value, text[match.start()], before, has_capitals)
        if fits:
            labels.append(Label(field, *match.span()))
    return labels


def _is_inline_label(field: str, value: str, initial: str, before: str, has_capitals: bool) -> bool:
    """Whether a word with no colon is a label, in the layouts that run several along one line."""
    opens_phrase = before.rstrip(" \t")[-1:] in "\n;.,"
    has_figure = value in (_NUMBER, _SIGNED) or field in ("ac", "speed", "saves")
    if initial.isupper():
        return opens_phrase or field != "damage"
    return field == "hp" or (opens_phrase and (has_figure or not has_capitals))


def values_of(text: str) -> dict[str, list[str]]:
    """The text after each label of one stat block, by field. Tabs and line ends are kept, for columns."""
    kept: list[Label] = []
    seen: set[str] = set()
    for label in find_labels(text, is_table(text)):
        if _is_new(label, kept[-1].field if kept else "", seen, text):
            kept.append(label)
            seen.add(label.field)
    values: dict[str, list[str]] = {}
    for label, end in zip(kept, [*(each.start for each in kept[1:]), len(text)], strict=False):
        values.setdefault(label.field, []).append(text[label.end : end])
    return values


def _is_new(label: Label, current: str, seen: set[str], text: str) -> bool:
    """A field's first label counts, since notes further down quote other figures."""
    if label.field not in ("melee", "ranged"):
        return label.field in _REPEATS or label.field not in seen
    if current in _ATTACK_FIELDS:
        follows_bonus = re.search(r"[+-]\s?\d+\*?\s+$", text[max(0, label.start - 12) : label.start])
        return not follows_bonus and current in ("melee", "ranged")
    return not seen & {label.field, "tactics", "feats"}
