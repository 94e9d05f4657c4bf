"""TOML from a user's file: its values, and the line on which each stands."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from game.files import limits
from game.files.problems import BadFile, Problem, bad_file
from game.files.spelling import quoted, squashed
from game.files.text import STRING_OR_COMMENT, keyboard_syntax

Route = tuple[str | int, ...]
"""The keys and indexes that lead to a value, such as ("unit", 3, "at")."""

_KEY_PART = re.compile(r""""((?:[^"\\]|\\.)*)"|'([^']*)'|([\w-]+)""")
_ADVICE = (
    (r"^\s*\[+[^\]\"]*(\w +\w|[^\x00-\x7f])", 'A name with spaces or accents needs quotes: [creature."hill giant"].'),
    (r"^\s*\w+ +\w[\w ]*=", "Join the words of a key with underscores, as in turn_limit."),
    (r'=\s*"[^"]*\\', "Write a path with forward slashes."),
    (r"=\s*(?!true|false)([^\W\d]|\d+[dD]\d)", "Text needs quotes round it."),
)


class Source:
    """Parsed TOML, with the line of each key. Raises BadFile for text that is not TOML."""

    def __init__(self, text: str) -> None:
        text = keyboard_syntax(text)
        self._lines: dict[Route, int] = {}
        self._scan(text)
        try:
            self.values: dict[str, object] = tomllib.loads(text)
        except ValueError as error:
            raise BadFile(_syntax_problem(str(error), text)) from error

    def line(self, table: Route, key: str = "") -> int | None:
        """Where a key of a table stands; failing that, where the nearest table round it starts."""
        routes = [(*table, squashed(key)), *(table[:length] for length in range(len(table), 0, -1))]
        return next((self._lines[route] for route in routes if route in self._lines), None)

    def _scan(self, text: str) -> None:
        table: Route = ()
        counts: Counter[Route] = Counter()
        for number, statement in statements(text):
            parts = key_parts(statement)
            if not parts:
                continue
            if statement.startswith("["):
                table = ()
                for depth, part in enumerate(parts, 1):
                    self._lines.setdefault((*table, squashed(part)), number)
                    table += (part,)
                    if statement.startswith("[[") and depth == len(parts):
                        counts[table] += 1
                    table += (counts[table] - 1,) if counts[table] else ()
                self._lines[table] = number
            else:
                self._lines.setdefault((*table, squashed(parts[0])), number)
                self._lines.setdefault((*table, parts[0]), number)


def key_parts(statement: str) -> list[str]:
    """The names in a header or a dotted key, without their quotes."""
    return ["".join(groups) for groups in _KEY_PART.findall(statement)]


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each table's header and each key, with its line. Raises BadFile for nesting past the limit."""
    blanked = re.sub(STRING_OR_COMMENT, _blank, text, flags=re.S)
    depth = 0
    for number, (line, bare) in enumerate(zip(text.split("\n"), blanked.split("\n"), strict=True), 1):
        if depth == 0 and (bare.lstrip().startswith("[") or "=" in bare):
            end = bare.find("=") if "=" in bare else bare.find("]")
            statement = line[:end].strip()[: limits.TEXT_LENGTH]
        else:
            statement = ""
        deepest = depth
        for bracket in re.findall(r"[][{}]", bare):
            depth += 1 if bracket in "[{" else -1
            deepest = max(deepest, depth)
        if deepest > limits.NESTING or any(run.count(".") > limits.NESTING for run in re.split("[=,]", bare)):
            raise bad_file(f"It is nested deeper than the limit of {limits.NESTING}.", f"line {number}")
        if statement:
            yield number, statement


def _blank(found: re.Match[str]) -> str:
    return "\n".join(" " * len(line) for line in found[0].split("\n"))


def _syntax_problem(message: str, text: str) -> Problem:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", message, re.S)
    if not found:
        return Problem("", "It holds a number with too many digits.")
    lines = text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    line = lines[number - 1].strip()[:200]
    advice = next((f" {advice}" for pattern, advice in _ADVICE if re.search(pattern, line)), "")
    cause = "This key is given twice" if found[1].startswith("Cannot overwrite") else found[1][:200]
    return Problem(f"line {number}", f"This is not valid TOML: {quoted(line)}. {cause}.{advice}")
