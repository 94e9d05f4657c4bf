"""Writes a scenario as TOML."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from game.files import limits
from game.files.disk import read_text
from game.files.paths import is_file, relative
from game.files.problems import BadFile
from game.files.replacing import FileVersion, Written, replace_file
from game.files.scenarios.document import FORMAT, Heading, PieceKeys, Scenario
from game.files.scenarios.picture_files import with_portrait_paths
from game.files.toml_comments import with_comments
from game.files.toml_writing import table_text


def write_scenario(
    scenario: Scenario, path: Path, expected: FileVersion | None = None, comments_from: Path | None = None
) -> Written:
    """Writes it through `replace_file`, with the comments of the file that it was read from. Raises BadFile."""
    text = scenario_text(scenario, path.parent)
    if comments_from and is_file(comments_from):
        # A file that has become unreadable must not stop the saving. It is left alone, or a copy of it is kept.
        with contextlib.suppress(BadFile):
            text = with_comments(text, read_text(comments_from, limits.SCENARIO_BYTES))
    return replace_file(path, text.encode(errors="replace"), "scenario", expected)


def scenario_text(scenario: Scenario, folder: Path) -> str:
    """The TOML for a file in `folder`. It reads back as an equal scenario."""
    scenario = with_portrait_paths(scenario, lambda path: relative(path, folder))
    return "\n\n".join(_tables(scenario, folder)) + "\n"


def _tables(scenario: Scenario, folder: Path) -> Iterator[str]:
    heading = {name: value for name in Heading.model_fields if (value := getattr(scenario, name))}
    if background := scenario.background:
        picture = background.model_dump(exclude_defaults=True) | {"path": relative(background.path, folder)}
        heading["background"] = picture if len(picture) > 1 else picture["path"]
    yield table_text("", {"format": FORMAT} | heading)
    charts = {name: relative(path, folder) for name, path in scenario.charts.items()}
    for name, values in (("options", scenario.options), ("hints", scenario.hints), ("charts", charts)):
        if values:
            yield table_text(f"[{name}]", values)
    for side in scenario.sides:
        yield table_text("[[side]]", side.model_dump(exclude_defaults=True))
    yield from (creature.text(name) for name, creature in scenario.creatures.items())
    for piece in scenario.pieces:
        keys = piece.model_dump(include=set(PieceKeys.model_fields), exclude_defaults=True)
        yield table_text(f"[[{piece.kind}]]", keys | {"spell": []} if piece.spells == () else keys)
        yield from (table_text(f"[[{piece.kind}.spell]]", spell.table()) for spell in piece.spells or ())
    for objective in scenario.objectives:
        yield table_text("[[objective]]", objective.model_dump(exclude_defaults=True))
    for terrain in scenario.terrain:
        yield table_text("[[terrain]]", terrain.model_dump(exclude_defaults=True))
