"""Opens a battle from a scenario or a save."""

import random
from pathlib import Path

from game.board.creature import Creature
from game.engine.match import Match
from game.files import limits
from game.files.creatures import library_problems
from game.files.disk import read_text
from game.files.problems import BadFile, bad_file
from game.files.saves import load_save
from game.files.scenarios import Draft, Scenario, draft, load_draft, locate, read_scenario
from game.files.scenarios.creature_lookup import own_creatures
from game.rules import RULESETS

_MOST_LIBRARY_WARNINGS = 5


def open_battle(file: str | Path, seed: int | None = None) -> Match:
    """A save as it stood, or a scenario on the free table, where `Begin()` starts it. Raises BadFile.

    `file` may be the stem of a built-in scenario. Without a `seed` a save keeps its own, and a scenario gets a
    random one. See the match's `warnings`.
    """
    path = locate(file)
    text = _read_battle_text(path)
    if not _is_json(text):
        return _new_match(load_draft(text, path), seed)
    match = load_save(text, path)
    if seed is not None:
        match.seed = seed
    return match


def new_battle(scenario: Scenario, seed: int | None = None) -> Match:
    """A match on the free table. Raises BadFile if the scenario has any problem."""
    return _new_match(draft(scenario), seed)


def is_save(file: str | Path) -> bool:
    """Whether the file starts like a save, whatever its name. False for one that cannot be read."""
    try:
        with locate(file).open("rb") as stream:
            return _is_json(stream.read(4096).decode("utf-8-sig", "ignore"))
    except (BadFile, OSError):
        return False


def creatures_of(file: str | Path) -> dict[str, Creature]:
    """A scenario's own creatures, used or not. A save has only those of its pieces."""
    own = {} if is_save(file) else own_creatures(read_scenario(file).creatures, [])
    return {name: creature for name, creature in own.items() if creature}


def _read_battle_text(path: Path) -> str:
    # A pipe can be read only once, so it is not looked into first.
    text = read_text(path, limits.SCENARIO_BYTES if path.is_file() and not is_save(path) else limits.SAVE_BYTES)
    if not text.strip("\0 \t\n"):
        raise bad_file("The file is empty.", path)
    return text


def _is_json(text: str) -> bool:
    """No TOML file starts with a brace."""
    return text[:4096].lstrip().startswith("{")


def _new_match(drafted: Draft, seed: int | None) -> Match:
    if drafted.problems:
        raise BadFile(*drafted.problems)
    match = Match(RULESETS[drafted.board.field.rules], drafted.board, random.getrandbits(32) if seed is None else seed)
    match.warnings += [
        *drafted.warnings,
        *(f"Left out of your library: {each}" for each in library_problems()[:_MOST_LIBRARY_WARNINGS]),
    ]
    return match
