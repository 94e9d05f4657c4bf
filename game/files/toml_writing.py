"""Values as TOML that a person would be glad to edit."""

import json
import re
from collections.abc import Mapping

_WIDTH = 100


def table_text(header: str, values: Mapping[str, object]) -> str:
    """A header, which may be empty, and a line for each key."""
    return "\n".join([header, *(f"{key_text(name)} = {_wrapped(value)}" for name, value in values.items())]).strip()


def key_text(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _wrapped(value: object) -> str:
    """A long list runs over several lines."""
    line = _value(value)
    if len(line) <= _WIDTH or not isinstance(value, list | tuple):
        return line
    rows = [""]
    for item in map(_value, value):
        if rows[-1] and len(rows[-1]) + len(item) > _WIDTH:
            rows.append("")
        rows[-1] += f" {item},"
    return "[\n" + "".join(f"   {row}\n" for row in rows) + "]"


def _value(value: object) -> str:
    match value:
        case float() if value.is_integer():
            return str(int(value))
        case list() | tuple():
            return f"[{', '.join(map(_value, value))}]"
        case dict():
            return f"{{ {', '.join(f'{key_text(name)} = {_value(item)}' for name, item in value.items())} }}"
    # JSON's numbers, switches and strings are TOML's too, but for the delete character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
