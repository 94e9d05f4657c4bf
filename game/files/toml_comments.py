"""Carries a TOML file's comments over to a new version of its text.

Editing the file with tomlkit would keep them too, but it gathers all [[unit]] tables before all [[character]] tables,
and the order of pieces decides the order of their dice.
"""

import re
import tomllib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from game.files.spelling import squashed
from game.files.strict_toml import key_parts, statements
from game.files.text import STRING_OR_COMMENT, keyboard_syntax


@dataclass(slots=True)
class _Statement:
    """A table's header, or a key with its value."""

    lines: list[str]
    above: list[str]
    """The comments and blank lines before it."""
    within: list[str]
    """The comments on its own lines."""

    @property
    def comments(self) -> list[str]:
        return [*filter(None, self.above), *self.within]

    def value(self) -> object:
        try:
            return list(tomllib.loads("\n".join(self.lines)).values())
        except ValueError:
            return None


@dataclass(slots=True)
class _CommentedTable:
    path: tuple[str, ...] = ()
    owner: "_CommentedTable | None" = None
    """For a spell, the piece or creature that has it."""
    keys: dict[str, _Statement] = field(default_factory=dict)
    """Its header is under the empty key."""

    def values(self, *keys: str) -> tuple[str, ...]:
        return tuple(squashed(str(self.keys[key].value())) if key in self.keys else "" for key in keys)

    def identity(self) -> Hashable:
        return self.path, self.owner and self.owner.identity(), self.values("name", "outline") if self.path else ()

    def likeness(self) -> Hashable:
        """What stays the same when a table is renamed or moved."""
        what = self.values("side", "creature", "kind", "dice", "healing", "home", "size", "speed")
        return self.path[:1], len(self.path), what


def with_comments(new: str, old: str) -> str:
    """`new`, which has no comments, with every comment of `old` at the same key of the same table.

    A comment whose key has gone stays in its table, and one whose table has gone moves to the end.
    Raises BadFile for text that is nested too deep.
    """
    if "#" not in old:
        return new
    (old_tables, closing), (new_tables, _) = _tables(keyboard_syntax(old)), _tables(new)
    gone, added = _carry_between(old_tables, new_tables, _CommentedTable.identity)
    gone, _ = _carry_between(gone, added, _CommentedTable.likeness)
    lines = [line for table in new_tables for each in table.keys.values() for line in (*each.above, *each.lines)]
    for table in gone:
        if comments := [comment for each in table.keys.values() for comment in each.comments]:
            lines += ["", f"# From {_title(table)}, which has been removed:", *comments]
    return "\n".join([*lines, *closing]).strip("\n") + "\n"


def _tables(text: str) -> tuple[list[_CommentedTable], list[str]]:
    """The tables, with the top of the file first, and the comments after the last statement."""
    lines, comments = text.split("\n"), dict(_comments(text))
    is_code = [line.strip() not in ("", comments.get(index)) for index, line in enumerate(lines)]
    starts = [(number - 1, statement) for number, statement in statements(text)]
    tables, owner, end = [_CommentedTable()], None, 0
    for (start, statement), (stop, _) in zip(starts, [*starts[1:], (len(lines), "")], strict=False):
        above = [comments.get(index, "") for index in range(end, start)]
        end = next(index for index in reversed(range(start, stop)) if is_code[index]) + 1
        parts = tuple(map(squashed, key_parts(statement)))
        if is_header := statement.startswith("["):
            is_inner = owner is not None and len(parts) > len(owner.path) and parts[: len(owner.path)] == owner.path
            tables.append(_CommentedTable(parts, owner if is_inner and statement.startswith("[[") else None))
            owner = owner if is_inner and statement.startswith("[[") else tables[-1]
        key = "" if is_header else ".".join(parts)
        while key in tables[-1].keys:
            key += " again"
        within = [comments[index] for index in range(start, end) if index in comments]
        tables[-1].keys[key] = _Statement(lines[start:end], above, within)
    closing = [comments.get(index, "") for index in range(end, len(lines))]
    return tables, closing


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """Each comment with the index of its line."""
    index = position = 0
    for found in re.finditer(STRING_OR_COMMENT, text, re.S):
        if found[0].startswith("#"):
            index += text.count("\n", position, found.start())
            position = found.start()
            # TOML allows no control character in a comment, and the old file may have been damaged.
            yield index, re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", " ", found[0]).rstrip()


def _carry_between(
    old: list[_CommentedTable], new: list[_CommentedTable], signature: Callable[[_CommentedTable], Hashable]
) -> tuple[list[_CommentedTable], list[_CommentedTable]]:
    """Pairs tables of equal signature in their order, and returns those of each list that found no partner."""
    waiting: dict[Hashable, deque[_CommentedTable]] = defaultdict(deque)
    for table in new:
        waiting[signature(table)].append(table)
    unpaired = []
    for table in old:
        if partners := waiting[signature(table)]:
            _carry(table, partners.popleft())
        else:
            unpaired.append(table)
    return unpaired, [table for tables in waiting.values() for table in tables]


def _carry(old: _CommentedTable, new: _CommentedTable) -> None:
    first = next(iter(new.keys.values()))
    for number, (key, was) in enumerate(old.keys.items()):
        now = new.keys.get(key)
        if any(was.above):
            # What opens the file stays at its top, whichever key now comes first.
            target = first if now is None or number == 0 else now
            target.above = [*target.above, *was.above] if any(target.above) else list(was.above)
        if now is None:
            first.above += was.within
        elif was.within and key and was.value() is not None and was.value() == now.value():
            now.lines = was.lines
        elif len(was.lines) == 1 and was.within:
            now.lines[-1] += f"  {was.within[0]}"
        else:
            now.above += was.within


def _title(table: _CommentedTable) -> str:
    lines = [table.keys[key].lines[0] for key in ("", "name") if key in table.keys]
    bare = re.sub(STRING_OR_COMMENT, lambda found: "" if found[0].startswith("#") else found[0], "\n".join(lines))
    return " ".join("".join(filter(str.isprintable, word)) for word in bare.split())
