"""Finds and reads scenario files."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from game.files import limits
from game.files.disk import read_text
from game.files.paths import exists
from game.files.problems import BadFile, Problem, bad_file
from game.files.scenarios.document import Scenario
from game.files.scenarios.drafting import Draft, draft
from game.files.scenarios.faults import Fault
from game.files.scenarios.parsing import Parsed
from game.files.spelling import Names
from game.files.text import did_you_mean
from game.folders import SCENARIOS
from game.rules import DEFAULT_NAME


def built_in() -> dict[str, Path]:
    """The built-in scenarios by stem."""
    return {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}


def built_in_titles() -> dict[Path, tuple[str, str]]:
    """Each built-in scenario's name and game, without the cost of checking it."""
    tables = {path: tomllib.loads(path.read_text("utf-8")) for path in built_in().values()}
    return {path: (each.get("name", path.stem), each.get("rules", DEFAULT_NAME)) for path, each in tables.items()}


def locate(file: str | Path) -> Path:
    """The file itself if there is one, else the built-in scenario of that stem. Raises BadFile."""
    path, scenarios = Path(file), built_in()
    if len(str(file)) > limits.PATH_LENGTH:
        raise bad_file(f"The path is over the limit of {limits.PATH_LENGTH:,} characters.", f"{str(file)[:60]}...")
    stem = Names(scenarios).find(str(file))
    if exists(path) and not (stem and path.is_dir()):
        return path
    if stem:
        return scenarios[stem]
    raise bad_file(f"There is no such file or built-in scenario.{_suggest_file(path, scenarios)}", file)


def _suggest_file(path: Path, stems: Iterable[str]) -> str:
    """A file whose suffix was left off or mistyped comes before a built-in scenario of a like name."""
    near = (path.parent / (path.stem + suffix) for suffix in (".toml", ".json"))
    meant = next(filter(exists, near), None)
    return f' Did you mean "{meant}"?' if meant else did_you_mean(path.stem, stems)


def read_scenario(file: str | Path, unfinished: bool = False) -> Scenario:
    """Raises BadFile with every problem. With `unfinished`, only for problems of syntax and type."""
    path = locate(file)
    return _with_exact_names(*_parse_and_check(read_text(path, limits.SCENARIO_BYTES), path, unfinished))


def load_draft(text: str, path: Path) -> Draft:
    """The valid draft of `text`, which was read from `path`. Raises BadFile with every problem."""
    return _parse_and_check(text, path, unfinished=False)[1]


def _parse_and_check(text: str, path: Path, unfinished: bool) -> tuple[Scenario, Draft]:
    try:
        parsed = Parsed(text, path.parent)
    except BadFile as bad:
        raise bad.within(str(path)) from bad
    scenario = parsed.scenario if parsed.scenario.name else parsed.scenario.model_copy(update={"name": path.stem})
    if len(parsed.faults) > limits.PROBLEMS:
        raise _error_with_lines(parsed, parsed.faults, path)
    drafted = draft(scenario)
    if parsed.faults or (drafted.problems and not unfinished):
        raise _error_with_lines(parsed, [*parsed.faults, *_without_repeats(drafted.problems, parsed.faults)], path)
    return scenario, drafted


def _without_repeats(faults: Iterable[Fault], reported: Iterable[Fault]) -> list[Fault]:
    """The faults that do not merely follow from a value or a table that is already reported."""
    bad = {(fault.part, fault.number, fault.key) for fault in reported}
    return [f for f in faults if (f.part, f.number, f.key) not in bad and (f.part, f.number, "") not in bad]


def _error_with_lines(parsed: Parsed, faults: list[Fault], path: Path) -> BadFile:
    lined = sorted(((parsed.line(fault) or 0, fault) for fault in faults), key=lambda each: each[0])
    problems: list[Problem] = [
        replace(fault, place=f"line {line}: {fault.place}") if line else fault for line, fault in lined
    ]
    if len(problems) > limits.PROBLEMS:
        problems[limits.PROBLEMS :] = [Problem("", f"There are more problems than these {limits.PROBLEMS}.")]
    return BadFile(*problems).within(str(path))


def _with_exact_names(scenario: Scenario, drafted: Draft) -> Scenario:
    """The scenario with each loosely typed name spelt exactly, so that the editor can compare names directly."""
    field = drafted.board.field
    sides, options, hints = Names(field.teams), Names(field.options), Names(field.hints)
    exact = {
        "pieces": tuple(p.model_copy(update={"side": sides.find(p.side) or p.side}) for p in scenario.pieces),
        "hints": {hints.find(name) or name: text for name, text in scenario.hints.items()},
        "rules": field.rules,
    }
    if not any(fault.place.startswith("options") for fault in drafted.problems):
        exact["options"] = {name: field.options[name] for name in map(options.find, scenario.options) if name}
    return scenario.model_copy(update=exact)
