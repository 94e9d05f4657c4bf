"""Users' text, made safe to show as one line of a terminal or of the log."""

import re

# Control characters, line and paragraph separators, and the marks that reverse the direction of what follows.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    r"""`text` with each control character spelt out, as in `\n` and `\x1b`."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
