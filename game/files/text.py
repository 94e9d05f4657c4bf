"""Typed text in the forms in which it is read and compared."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    # U+F0D7 is the multiplication sign of the Symbol font, which word processors leave in stat blocks.
    | dict.fromkeys("\u00d7\u2715\uf0d7", "x")
    | {"\u2044": "/", "\uff0b": "+", "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl"}
    | {"½": " 1/2", "⅓": " 1/3", "¼": " 1/4", "⅙": " 1/6", "⅛": " 1/8"}
)


def plain(text: str) -> str:
    """`text` with typographic dashes, spaces, quotes, signs and fractions as a keyboard types them.

    A fraction gains a space before it, so that 2½ does not become 21/2.
    """
    return unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)


def key(name: str) -> str:
    """The form in which names are compared: letter case, spacing and Unicode form make no difference."""
    return " ".join((name if name.isascii() else unicodedata.normalize("NFKC", plain(name))).casefold().split())


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """` Did you mean "x"?`, to append to a finished sentence; empty if no choice is near `word`."""
    spellings = {key(choice): choice for choice in choices}
    nearest = difflib.get_close_matches(key(word)[:80], spellings, n=1, cutoff=0.65)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
"""A TOML string or comment, or a JSON string. A closing quote may be missing, so that no match backtracks."""

_TYPOGRAPHY = re.compile(
    rf'{STRING_OR_COMMENT}|[“”„](?P<curly>[^“”"\n]*+)[“”"]|(?P<sign>[^\x00-\x7f])|(?P<switch>\b(?i:true|false)\b)', re.S
)


def keyboard_syntax(text: str) -> str:
    """TOML or JSON with straight quotes, plain dashes and spaces, and `true` for `True`. Strings stay as they are."""

    def normalised(found: re.Match[str]) -> str:
        if found["curly"] is not None:
            return f'"{found["curly"]}"'
        return plain(found[0]).lower() if found["sign"] or found["switch"] else found[0]

    return _TYPOGRAPHY.sub(normalised, text)
