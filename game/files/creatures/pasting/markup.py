"""Pasted text without the marks of HTML, Markdown, tables and a printer's hyphens."""

import html
import re

from game.files.text import plain

# A terminal's colour code goes whole.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")
_TAG = re.compile(r"</?(?:br|p|b|i|em|strong|span|div|a|ul|li|h[1-6r]|table|t[rdh]|thead|tbody)\b[^<>]{0,200}>")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,20})-\n(?=[a-z])")
_HYPHENATED = {"all", "blind", "flat", "half", "low", "medium", "mind", "point", "psi", "ride", "spell", "two"}


def without_markup(pasted: str) -> str:
    """The text without mark-up or blank lines. A tab parts cells, and two spaces may."""
    lines = []
    if re.search(r"</\w+>|<br", pasted):
        pasted = html.unescape(_TAG.sub(lambda tag: "\n" if re.match("</?(br|p|tr|li|h)", tag[0]) else "", pasted))
    pasted = re.sub(
        r"\\([][()*_+.#-])", r"\1", re.sub(r"\[([^][\n]{1,80})\]\((?:https?:|/|#|\.)[^()\s]{0,200}\)", r"\1", pasted)
    )
    for typed in filter(None, plain(pasted).splitlines()):
        line = _UNPRINTABLE.sub("", typed)
        line = re.sub(r"\*\*+|__+|^[ >#]+|^[*•] |^- (?=\D)", "", re.sub(" {3,}", "  ", line)).strip(" ")
        line = re.sub(r" {0,2}[\t|│] {0,2}", "\t", re.sub(r"^[|│]|[|│]$", "", line))
        is_rule = re.fullmatch(r"[-=+:_─-╿\s]*", line) and len(re.sub(r"\s", "", line)) not in (1, 2)
        if not is_rule:
            lines.append(re.sub(r"(\t{12})\t+", r"\1", line.strip(" ")))
    return re.sub(r"(?<=\w[-/])\n(?=\w)", "", _BROKEN_WORD.sub(_rejoined, "\n".join(lines)))


def _rejoined(broken: re.Match[str]) -> str:
    """A hyphen at a line's end is the printer's, as in `reduc-tion`, unless the word is one that takes a hyphen."""
    return f"{broken[1]}-" if broken[1].lower() in _HYPHENATED else broken[1]
