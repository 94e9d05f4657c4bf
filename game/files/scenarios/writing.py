"""Writes a scenario as TOML that a person would be glad to edit."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.files.paths import relative
from game.files.scenarios.document import FORMAT, Heading, PieceKeys, Scenario
from game.files.text import write_whole

_WIDTH = 100


def write_scenario(scenario: Scenario, path: Path) -> None:
    """Raises BadFile if the file cannot be written, and then leaves an old one whole."""
    write_whole(path, scenario_text(scenario, path.parent).encode(errors="replace"))


def scenario_text(scenario: Scenario, folder: Path) -> str:
    """As a file in `folder` holds it. It reads back the same, to the last digit."""
    return "\n\n".join(_tables(scenario, folder)) + "\n"


def _tables(scenario: Scenario, folder: Path) -> Iterator[str]:
    heading = {name: value for name in Heading.model_fields if (value := getattr(scenario, name))}
    if background := scenario.background:
        picture = background.model_dump(exclude_defaults=True) | {"path": relative(background.path, folder)}
        heading["background"] = picture if len(picture) > 1 else picture["path"]
    yield _table("", {"format": FORMAT} | heading)
    charts = {name: relative(path, folder) for name, path in scenario.charts.items()}
    for name, values in (("options", scenario.options), ("hints", scenario.hints), ("charts", charts)):
        if values:
            yield _table(f"[{name}]", values)
    for side in scenario.sides:
        yield _table("[[side]]", side.model_dump(exclude_defaults=True))
    for name, creature in scenario.creatures.items():
        figures = creature.table()
        spells = figures.pop("spell", ())
        yield _table(f"[creature.{_key(name)}]", figures)
        yield from (_table(f"[[creature.{_key(name)}.spell]]", spell) for spell in spells)
    for piece in scenario.pieces:
        yield _table(f"[[{piece.kind}]]", piece.model_dump(include=set(PieceKeys.model_fields), exclude_defaults=True))
        yield from (_table(f"[[{piece.kind}.spell]]", spell.table()) for spell in piece.spells)
    for terrain in scenario.terrain:
        yield _table("[[terrain]]", terrain.model_dump(exclude_defaults=True))


def _table(header: str, values: Mapping[str, object]) -> str:
    return "\n".join([header, *(f"{_key(name)} = {_wrapped(value)}" for name, value in values.items())]).strip()


def _key(name: str) -> str:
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
            return f"{{ {', '.join(f'{_key(name)} = {_value(item)}' for name, item in value.items())} }}"
    # JSON's numbers, switches and strings are TOML's too, but for the delete character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
