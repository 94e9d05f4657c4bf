"""Opens a save. It applies the stored events and runs no rule again, but for the order in flight."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.board.battlefield import Battlefield
from game.engine.match import Match
from game.engine.ruleset import Ruleset
from game.files.pictures import picture_warning, portrait_warnings
from game.files.problems import BadFile, bad_file
from game.files.saves import from_format_1, validation
from game.files.saves.decoding import decoded
from game.files.saves.picture_paths import located, move_portraits, portrait_paths
from game.files.saves.writing import FORMAT, Snapshot
from game.files.scenarios.faults import Fault
from game.files.scenarios.settings import options_of
from game.files.spelling import quoted
from game.files.strict_json import read_json
from game.files.tables import shown
from game.rules import RULESETS

_UPGRADES = {1: from_format_1.upgrade}


@contextmanager
def _uncollected() -> Iterator[None]:
    """A long battle is a great many objects and no garbage; searching them for some is a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def load_save(text: str, path: Path) -> Match:
    """The battle in `text`, which was read from `path`. Raises BadFile."""
    try:
        raw = _checked_version(text)
    except BadFile as bad:
        raise bad.within(str(path)) from bad
    try:
        snapshot, head = decoded(_upgraded(raw))
        stored = portrait_paths(snapshot.start, (*snapshot.entries, *snapshot.undone))
        found = {each: located(each, head.portraits.get(each), path.parent) for each in stored}
        if any(old != new for old, new in found.items()):
            move_portraits(raw := _upgraded(_checked_version(text)), found)
            snapshot, _ = decoded(raw)
        return _match(snapshot, head.picture, path.parent)
    except BadFile as bad:
        raise bad.within(f"{path}: damaged save") from bad


def _checked_version(text: str) -> dict[str, Any]:
    try:
        raw = read_json(text)
    except BadFile as bad:
        raise bad_file(f"It is a damaged save, or no save at all. {bad}") from bad
    if not isinstance(raw, dict) or raw.get("musterfield") != "save":
        raise bad_file("This JSON is not a Musterfield save. For a map, use import-map.")
    version = raw.get("format")
    if isinstance(version, int | float) and version > FORMAT:
        cause = f"The save is from a newer Musterfield: its format is version {version}, and this reads {FORMAT}."
        raise bad_file(f"{cause} Update the program.")
    if type(version) is not int or version < 1:
        raise bad_file(f"It must be from 1 to {FORMAT}, not {shown(version)}.", "format")
    return raw


def _upgraded(raw: dict[str, Any]) -> dict[str, Any]:
    """Brings the plain data up to today's format, a version at a time."""
    for version in range(raw["format"], FORMAT):
        try:
            _UPGRADES[version](raw)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise bad_file(f"It does not have the shape of format {version}.") from error
    return raw


def _match(snapshot: Snapshot, picture: str | None, folder: Path) -> Match:
    field = snapshot.start.field
    if (rules := RULESETS.get(field.rules)) is None:
        raise bad_file(f"This version has no game {quoted(field.rules)}.", "rules")
    validation.check(snapshot, rules)
    field = _with_picture(_with_options(field, rules), picture, folder)
    warning = picture_warning(field.background.path) if field.background else None
    try:
        match = Match(
            rules,
            replace(snapshot.start, field=field),
            snapshot.seed,
            entries=snapshot.entries,
            undone=snapshot.undone,
            seats=snapshot.seats,
            queued=snapshot.queued,
            check=partial(validation.check_board, rules),
        )
        validation.check_match(match)
    except BadFile:
        raise
    except (ArithmeticError, AssertionError, LookupError, StopIteration, TypeError, ValueError) as error:
        raise bad_file("The battle is in a state that its rules never lead to.") from error
    match.warnings += [warning] if warning else []
    match.warnings += portrait_warnings(each.picture or each.creature.picture for each in match.board.pieces.values())
    return match


def _with_options(field: Battlefield, rules: Ruleset) -> Battlefield:
    """An option that is newer than the save takes its default."""
    faults: list[Fault] = []
    options = options_of(field.options, rules, faults)
    if faults:
        raise BadFile(*faults)
    return replace(field, options=options)


def _with_picture(field: Battlefield, picture: str | None, folder: Path) -> Battlefield:
    if field.background is None:
        return field
    found = located(field.background.path, picture, folder)
    return replace(field, background=replace(field.background, path=found))
