"""JSON from a user's file, without what Python's reader lets through: NaN, endless numbers and doubled keys."""

import json
from collections import Counter

from game.files import limits
from game.files.problems import bad_file
from game.files.spelling import quoted

# The largest that a save holds is a bit for each of a hundred attacks.
_LARGEST = 1e31


def read_json(text: str) -> object:
    """Raises BadFile."""
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        found = quoted(text[error.pos : error.pos + 20].partition("\n")[0])
        cause = "it stops short" if cut_short else f"{error.msg.removesuffix(' at').lower()} at {where}, {found}"
        raise bad_file(f"This is not valid JSON: {cause}.") from error
    except RecursionError as error:
        raise bad_file(f"It is nested deeper than the limit of {limits.NESTING}.") from error


def _float(digits: str) -> float:
    number = float(digits)
    if not abs(number) < _LARGEST:
        raise bad_file(f"{quoted(digits)} is not an ordinary number.")
    return number


def _int(digits: str) -> int:
    if len(digits) > 20:
        _float(digits)
    return int(digits)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        ((twice, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise bad_file(f"The key {quoted(twice)} is given twice.")
    return table


_DECODER = json.JSONDecoder(parse_float=_float, parse_int=_int, parse_constant=_float, object_pairs_hook=_object)
