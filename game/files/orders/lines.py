"""Parses an orders file."""

from typing import Any

from game.files import limits
from game.files.orders.forms import ORDER_CLASSES, read_keys
from game.files.problems import BadFile, Problem, bad_file
from game.files.spelling import Names, squashed
from game.files.strict_json import read_json
from game.files.tables import (
    shown,
)
from game.files.text import keyboard_syntax
from game.frozen import frozen

_ORDER_NAMES = Names(("dice", *ORDER_CLASSES))


@frozen
class OrderLine:
    """A well-formed order, whose names have yet to be found on a board."""

    number: int
    do: str
    fields: dict[str, Any]


def read_orders(text: str) -> list[OrderLine]:
    """Raises BadFile with every malformed line."""
    lines: list[OrderLine] = []
    problems: list[Problem] = []
    for number, typed in enumerate(text.split("\n"), 1):
        typed = keyboard_syntax(typed).strip()
        if typed in ("[", "{"):
            cause = "Write each order whole on a line of its own, with no list round them and no commas between."
            raise BadFile(*problems, Problem(f"line {number}", cause))
        try:
            if typed and not typed.startswith(("#", "//")):
                lines.append(_line(read_json(typed), number))
        except BadFile as bad:
            problems += bad.within(f"line {number}").problems
        if len(problems) >= limits.PROBLEMS:
            break
    if problems:
        raise BadFile(*problems)
    return lines


def _line(raw: object, number: int, depth: int = 0) -> OrderLine:
    example = '{"piece": "Pikes", "do": "end"}'
    if not isinstance(raw, dict):
        raise bad_file(f"An order must be in braces, like {example}, not {shown(raw)}.")
    order_names = [value for name, value in raw.items() if squashed(name) == "do"]
    if len(order_names) != 1 or not isinstance(order_names[0], str):
        raise bad_file(f'An order needs one "do" with a word, as in {example}.')
    do = _ORDER_NAMES.require(order_names[0], "order", "do")
    fields = read_keys(do, {name: value for name, value in raw.items() if squashed(name) != "do"})
    if do == "terrain":
        given = set(map(squashed, raw))
        fields = {name: value for name, value in fields.items() if squashed(name) in given}
    if do == "together":
        if depth >= limits.NESTING:
            raise bad_file(f"It is nested deeper than the limit of {limits.NESTING}.")
        fields["orders"] = [_line(part, number, depth + 1) for part in fields["orders"]]
    if do == "dice" and depth:
        raise bad_file("Dice need a line of their own.", "orders")
    return OrderLine(number, do, fields)
