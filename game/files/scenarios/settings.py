"""A scenario's options, hints and charts, checked against those that its game has."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from game.board.battlefield import Setting
from game.engine.ruleset import Ruleset
from game.engine.views import Option
from game.files import limits
from game.files.disk import read_text
from game.files.paths import is_file
from game.files.problems import BadFile
from game.files.scenarios.document import MOMENTS
from game.files.scenarios.faults import Fault, Section
from game.files.spelling import Names, listed, quoted
from game.files.strict_toml import Source
from game.files.tables import shown
from game.files.text import did_you_mean, keyboard_syntax

T = TypeVar("T")


def options_of(given: Mapping[str, Setting], rules: Ruleset, faults: list[Fault]) -> dict[str, Setting]:
    """Every option of the game, at its default unless a valid value is given."""
    offered = {option.name: option for option in rules.options}
    options = {name: option.default for name, option in offered.items()}
    for name, value in _with_known_names(given, offered, "option", faults):
        try:
            options[name] = _option_value(offered[name], value)
        except ValueError as error:
            faults.append(Section(word="options").fault(name, str(error)))
    return options


def hints_of(given: Mapping[str, str], faults: list[Fault]) -> dict[str, str]:
    return dict(_with_known_names(given, MOMENTS, "hint", faults))


def charts_of(paths: Mapping[str, str], rules: Ruleset, faults: list[Fault]) -> dict[str, str]:
    """The text of each valid chart."""
    charts = {}
    for name, path in _with_known_names(paths, rules.charts, "chart", faults):
        try:
            text = _chart_text(Path(path))
            causes = [f"{path}: {cause}" for cause in chart_causes(rules, name, text)]
        except BadFile as bad:
            causes = [str(bad)]
        faults += [Section(word="charts").fault(name, cause) for cause in causes]
        if not causes:
            charts[name] = text
    return charts


def chart_causes(rules: Ruleset, name: str, text: str) -> tuple[str, ...]:
    """What is wrong with a chart. The game sees it only once it is known to be TOML within the limits."""
    if len(text) > limits.CHART_BYTES:
        return (f"It is over the limit of {limits.CHART_BYTES / 1e6:g} MB.",)
    try:
        Source(text)
    except BadFile as bad:
        return (str(bad),)
    return rules.chart_problems(name, text)


def _chart_text(path: Path) -> str:
    # Reading a pipe or a device would wait for ever.
    if not is_file(path):
        raise BadFile(Section().fault("", f"There is no file {path}."))
    return keyboard_syntax(read_text(path, limits.CHART_BYTES))


def _with_known_names(
    given: Mapping[str, T], known: Iterable[str], what: str, faults: list[Fault]
) -> Iterator[tuple[str, T]]:
    names, seen, section = Names(known), set(), Section(word=f"{what}s")
    for typed, value in given.items():
        name = names.find(typed)
        if name is None:
            faults.append(section.fault(quoted(typed)[1:-1], names.complaint(typed, what)))
        elif name in seen:
            faults.append(section.fault(name, f"It is given twice, the second time as {quoted(typed)}."))
        else:
            seen.add(name)
            yield name, value


def _option_value(option: Option, value: Setting) -> Setting:
    if isinstance(option.default, bool):
        if not isinstance(value, bool):
            raise ValueError(f"It must be true or false, not {shown(value)}.")
        return value
    if isinstance(option.default, int):
        value = int(value) if isinstance(value, str) and re.fullmatch(r" *\d{1,9} *", value) else value
        if type(value) is not int or not 1 <= value <= option.most:
            raise ValueError(f"It must be a whole number from 1 to {option.most:,}, not {shown(value)}.")
        return value
    typed = value if isinstance(value, str) else ""
    if (choice := Names(option.choices).find(typed)) is None:
        guess = did_you_mean(typed, option.choices)
        raise ValueError(f"It must be {listed(option.choices)}, not {shown(value)}.{guess}")
    return choice
