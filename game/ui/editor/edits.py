"""Changes to a scenario, each a function from one to the next."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import shapely
import shapely.affinity

from game.board.battlefield import Edge
from game.board.piece import Kind
from game.engine.ruleset import Ruleset
from game.files import limits
from game.files.creatures import short_name
from game.files.scenarios import PieceEntry, Scenario, SideEntry, TerrainEntry
from game.files.scenarios.names import unique_name
from game.files.text import key
from game.geometry.shapes import Point, Pose
from game.rules.common.names import capitalised
from game.ui.option_fields import is_old_school

T = TypeVar("T")

NEW_NAME = "New battlefield"
_SIDE_NAMES = ("Crown", "Horde", "League", "Marches", "Free Company", "Wild Hunt")
_EDGES: tuple[Edge, ...] = ("south", "north", "west", "east")

KEYS_OF_KIND: Mapping[Kind, tuple[str, ...]] = {
    "unit": ("spells",),
    "character": ("leadership", "spells", "player_character", "counter"),
    "figure": ("spells", "group", "player_character", "fire", "max_hp"),
}


def new_scenario(rules: Ruleset) -> Scenario:
    size, names = ((15.0, 10.0), ("Party", "Foes")) if is_old_school(rules) else ((72.0, 48.0), _SIDE_NAMES)
    sides = tuple(SideEntry(name=names[number], home=_EDGES[number]) for number in (0, 1))
    return Scenario(name=NEW_NAME, rules=rules.name, board=size, sides=sides)


def name_after(path: Path) -> str:
    """A battlefield's name made from a file's."""
    words = re.sub(r"[-_\s]+", " ", path.stem).strip()[: limits.NAME_LENGTH]
    return capitalised(words) or NEW_NAME


def tidy(point: Point) -> Point:
    """`point` rounded to 9 decimals, which is far finer than contact is judged, so flush counters stay flush."""
    return (round(point[0], 9) + 0.0, round(point[1], 9) + 0.0)


def replaced(items: tuple[T, ...], number: int, *new: T) -> tuple[T, ...]:
    """`items` with `new`, which may be nothing, in the place of one."""
    return (*items[:number], *new, *items[number + 1 :])


# Pieces


def names_taken(scenario: Scenario) -> set[str]:
    return {key(entry.name) for entry in scenario.pieces}


def with_unique_names(scenario: Scenario) -> Scenario:
    taken, seen, pieces = names_taken(scenario), set(), []
    for entry in scenario.pieces:
        again = key(entry.name) in seen
        seen.add(key(entry.name))
        pieces.append(entry.model_copy(update={"name": unique_name(entry.name, taken)}) if again else entry)
    return scenario.model_copy(update={"pieces": tuple(pieces)})


def with_changed_pieces(scenario: Scenario, changes: Mapping[str, Mapping[str, Any]]) -> Scenario:
    """`changes` gives new keys by a piece's name."""
    pieces = (_changed(entry, changes[entry.name]) if entry.name in changes else entry for entry in scenario.pieces)
    renamed = {key(old): keys["name"] for old, keys in changes.items() if "name" in keys}
    objectives = tuple(
        each.model_copy(update={"target": renamed.get(key(each.target), each.target)}) if each.target else each
        for each in scenario.objectives
    )
    return scenario.model_copy(update={"pieces": tuple(pieces), "objectives": objectives})


def _changed(entry: PieceEntry, keys: Mapping[str, Any]) -> PieceEntry:
    """`entry` with new `keys`. A change of kind or creature resets the keys that no longer apply."""
    fresh: list[str] = []
    if keys.get("kind", entry.kind) != entry.kind:
        fresh = ["hp", "state", *(name for name in KEYS_OF_KIND[entry.kind] if name not in KEYS_OF_KIND[keys["kind"]])]
    elif keys.get("creature", entry.creature) != entry.creature:
        fresh = ["hp", "max_hp", "spent"]
    elif "spells" in keys:
        kept = {key(spell.name): spell.uses for spell in keys["spells"]}
        keys = {
            "spent": {name: min(n, uses) for name, n in entry.spent.items() if (uses := kept.get(key(name)))},
            **keys,
        }
    return entry.model_copy(update={name: PieceEntry.model_fields[name].default for name in fresh} | dict(keys))


def pose_keys(pose: Pose) -> dict[str, Any]:
    return {"at": tidy(pose.at), "facing": round(pose.facing, 9) % 360}


def without_pieces(scenario: Scenario, names: Collection[str]) -> Scenario:
    return scenario.model_copy(update={"pieces": tuple(entry for entry in scenario.pieces if entry.name not in names)})


def with_pieces(scenario: Scenario, entries: Sequence[PieceEntry]) -> Scenario:
    """Adds `entries`. A new figure joins the group of those with its side and creature."""
    pieces = (*scenario.pieces, *entries)
    groups: dict[str, dict[str, str]] = {}
    for side, creature in {(new.side, new.creature) for new in entries if _may_group(new) and not new.group}:
        mates = [each for each in pieces if (each.side, each.creature) == (side, creature) and _may_group(each)]
        band = f"{short_name(creature).lower()[: limits.NAME_LENGTH - 10]} band"
        group = next((mate.group for mate in reversed(mates) if mate.group), band)
        groups |= {mate.name: {"group": group} for mate in mates if not mate.group and mates[1:]}
    return with_changed_pieces(scenario.model_copy(update={"pieces": pieces}), groups)


def _may_group(entry: PieceEntry) -> bool:
    return "group" in KEYS_OF_KIND[entry.kind] and not entry.player_character


# Sides and the game


def with_new_side(scenario: Scenario) -> Scenario:
    taken, homes = {key(side.name) for side in scenario.sides}, [side.home for side in scenario.sides]
    name = next((name for name in _SIDE_NAMES if key(name) not in taken), None) or unique_name("Side", taken)
    side = SideEntry(name=name, home=min(_EDGES, key=homes.count))
    return scenario.model_copy(update={"sides": (*scenario.sides, side)})


def with_changed_side(scenario: Scenario, number: int, keys: Mapping[str, Any]) -> Scenario:
    """Changes a side's keys. A renamed side keeps its pieces and objectives."""
    old = scenario.sides[number]
    new = old.model_copy(update=keys)
    renamed = {entry.name: {"side": new.name} for entry in scenario.pieces if entry.side == old.name != new.name}
    objectives = tuple(
        each.model_copy(update={"side": new.name}) if key(each.side or "") == key(old.name) else each
        for each in scenario.objectives
    )
    sides = replaced(scenario.sides, number, new)
    changes = {"sides": sides, "objectives": objectives, "terrain": _with_holder(scenario, old.name, new.name)}
    return with_changed_pieces(scenario, renamed).model_copy(update=changes)


def _with_holder(scenario: Scenario, old: str, new: str | None) -> tuple[TerrainEntry, ...]:
    """The terrain, with the doors that one side holds passed to another or to nobody."""
    return tuple(
        each.model_copy(update={"held_by": new}) if each.held_by and key(each.held_by) == key(old) else each
        for each in scenario.terrain
    )


def without_side(scenario: Scenario, number: int) -> Scenario:
    """Removes a side with its pieces and objectives."""
    gone = {entry.name for entry in scenario.pieces if entry.side == scenario.sides[number].name}
    objectives = tuple(each for each in scenario.objectives if key(each.side or "") != key(scenario.sides[number].name))
    sides = replaced(scenario.sides, number)
    terrain = _with_holder(scenario, scenario.sides[number].name, None)
    return without_pieces(scenario, gone).model_copy(
        update={"sides": sides, "objectives": objectives, "terrain": terrain}
    )


def with_game(scenario: Scenario, rules: Ruleset) -> Scenario:
    """Changes the game: pieces take its usual kind, options are reset, and an empty table takes its usual size."""
    usual = next(iter(rules.states))
    strangers = {entry.name: {"kind": usual} for entry in scenario.pieces if entry.kind not in rules.states}
    keys: dict[str, Any] = {"rules": rules.name, "options": {}, "charts": {}}
    if not (scenario.pieces or scenario.terrain or scenario.background):
        keys["board"] = new_scenario(rules).board
    return with_changed_pieces(scenario, strangers).model_copy(update=keys)


# The ground


def turned(outline: tuple[Point, ...], degrees: float) -> tuple[Point, ...]:
    """`outline` turned clockwise about the mean of its corners."""
    corners = shapely.affinity.rotate(shapely.MultiPoint(outline), degrees, "centroid")
    return tuple((round(corner.x, 3), round(corner.y, 3)) for corner in corners.geoms)


def with_area(scenario: Scenario, part: str, number: int, outline: tuple[Point, ...]) -> Scenario:
    """Changes the outline of an `objective`, or the deployment zone of a `side`."""
    if part == "side":
        return with_changed_side(scenario, number, {"deploy": outline})
    changed = scenario.objectives[number].model_copy(update={"outline": outline})
    return scenario.model_copy(update={"objectives": replaced(scenario.objectives, number, changed)})


def with_scaled_places(scenario: Scenario, factor: float, origin: Point) -> Scenario:
    """Everything where it would be on a picture that is moved from `origin` to the corner and enlarged."""

    def scaled(point: Point) -> Point:
        return (round((point[0] - origin[0]) * factor, 3), round((point[1] - origin[1]) * factor, 3))

    terrain = tuple(each.model_copy(update={"outline": tuple(map(scaled, each.outline))}) for each in scenario.terrain)
    moved = with_changed_pieces(scenario, {entry.name: {"at": scaled(entry.at)} for entry in scenario.pieces})
    for number, side in enumerate(scenario.sides):
        moved = with_area(moved, "side", number, tuple(map(scaled, side.deploy)))
    for number, objective in enumerate(scenario.objectives):
        moved = with_area(moved, "objective", number, tuple(map(scaled, objective.outline)))
    return moved.model_copy(update={"terrain": terrain})
