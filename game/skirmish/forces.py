"""The themed forces of a quick skirmish."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from game.board.creature import Creature
from game.board.piece import Kind
from game.engine.ruleset import Ruleset
from game.files.creatures import find_built_in
from game.files.creatures.names import OLD_SCHOOL
from game.folders import ASSETS
from game.skirmish.points import points

MOST_PIECES = 60
"""In one army."""


class ForceEntry(NamedTuple):
    """One entry of a force's list."""

    creature: Creature
    kind: Kind
    cost: int


Army = tuple[ForceEntry, ...]


class ThemedForce(NamedTuple):
    name: str
    troops: tuple[ForceEntry, ...]
    """Cheapest first, with any heroes last."""


def forces(rules: Ruleset) -> Mapping[str, ThemedForce]:
    """By their keys, such as `crown`."""
    return forces_of(tuple(rules.states))


@cache
def forces_of(kinds: tuple[Kind, ...]) -> Mapping[str, ThemedForce]:
    """The forces of a game that has those kinds of piece."""
    lists: dict[Kind, str] = {"unit": "units", "character": "heroes", "figure": "figures"}
    found = {}
    for key, table in tomllib.loads((ASSETS / "forces.toml").read_text(encoding="utf-8")).items():
        troops = (_troop(name, kind) for kind in kinds for name in table[lists[kind]])
        found[key] = ThemedForce(
            table["name"], tuple(sorted(troops, key=lambda each: (each.kind == "character", each.cost)))
        )
    return found


def cost(army: Sequence[ForceEntry]) -> int:
    return sum(troop.cost for troop in army)


def leader_of(army: Army) -> ForceEntry:
    return max(army, key=lambda troop: (troop.cost, troop.creature.hp, troop.creature.name))


def _troop(name: str, kind: Kind) -> ForceEntry:
    creature = find_built_in(OLD_SCHOOL + name if kind == "figure" else name)
    assert creature, name
    return ForceEntry(creature, kind, points(creature, kind))
