"""A scenario's terrain, and what can be wrong with it."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from itertools import accumulate

import shapely

from game.board.terrain import Terrain, spare_door_name
from game.files import limits
from game.files.scenarios.document import Scenario, TerrainEntry
from game.files.scenarios.faults import Fault, Section, bad_name
from game.files.spelling import Names
from game.files.text import key
from game.geometry.shapes import Point

# Untangling an outline costs by its crossings, which grow with the square of its corners.
_MOST_TANGLED_CORNERS = 100
_DOOR_KEYS = ("open", "locked", "held_by", "hp")


def terrain_of(scenario: Scenario, faults: list[Fault]) -> tuple[tuple[Terrain, ...], list[Terrain]]:
    """The terrain that can be drawn, and the part of it that is valid."""
    entries, sides = scenario.terrain, Names(side.name for side in scenario.sides)
    if cause := too_much_terrain(tuple(tuple(entry.outline) for entry in entries)):
        faults.append(Section().fault("terrain", cause))
        return (), []
    drawn, valid = [], []
    for number, (entry, name) in enumerate(zip(entries, _names(scenario, faults), strict=True)):
        section = Section("terrain", number, "terrain", entry.name)
        terrain = terrain_from(entry.model_copy(update={"name": name}), sides, section, faults)
        if cause := bad_outline(terrain.outline):
            faults.append(section.fault("outline", cause))
        else:
            valid.append(terrain)
        if len(terrain.outline) >= 3 and not too_tangled(terrain.outline):
            drawn.append(terrain)
    return tuple(drawn), valid


def terrain_from(entry: TerrainEntry, sides: Names, section: Section, faults: list[Fault]) -> Terrain:
    """Adds what is wrong with its keys, but for the outline, to `faults`."""
    if entry.kind != "door":
        given = (name for name in _DOOR_KEYS if getattr(entry, name) != TerrainEntry.model_fields[name].default)
        faults += (section.fault(name, f"Only a door has it, and the kind here is {entry.kind}.") for name in given)
        return Terrain(entry.kind, tuple(entry.outline), entry.name)
    holder = sides.find(entry.held_by) if entry.held_by else None
    if entry.held_by and holder is None:
        faults.append(section.fault("held_by", sides.complaint(entry.held_by, "side")))
    return Terrain("door", tuple(entry.outline), entry.name, entry.open, entry.locked, holder, entry.hp)


def entry_of(terrain: Terrain) -> TerrainEntry:
    return TerrainEntry(**asdict(terrain))


def _names(scenario: Scenario, faults: list[Fault]) -> Iterator[str]:
    """The name of each piece of terrain. Orders name doors, so each has one that no other door or piece has."""
    taken = {key(piece.name) for piece in scenario.pieces}
    given, spare = taken | {key(entry.name) for entry in scenario.terrain}, 0
    for number, entry in enumerate(scenario.terrain):
        name = entry.name
        if entry.kind == "door" and not name:
            name = spare_door_name(given, spare + 1)
            spare = int(name.split()[-1])
        elif entry.kind == "door" and (cause := bad_name(name, taken)):
            faults.append(Section("terrain", number, "terrain", name).fault("name", cause))
        yield name


@lru_cache(maxsize=1)
def too_much_terrain(outlines: tuple[tuple[Point, ...], ...]) -> str | None:
    """Which limit all these outlines together are past, if any. Sight lines cost by the pairs that overlap."""
    if sum(map(len, outlines)) > limits.TERRAIN_POINTS:
        return f"The terrain has more corners than the limit of {limits.TERRAIN_POINTS:,}."
    shapes = [shapely.LineString(outline) for outline in outlines if len(outline) > 1]
    boxes = shapely.STRtree(shapes)
    pairs_twice = accumulate(len(boxes.query(shape)) - 1 for shape in shapes)
    if any(count > 2 * limits.TERRAIN_OVERLAPS for count in pairs_twice):
        return f"More pairs of outlines lie over each other than the limit of {limits.TERRAIN_OVERLAPS:,}."
    return None


def too_tangled(outline: tuple[Point, ...]) -> bool:
    return len(outline) > _MOST_TANGLED_CORNERS and bad_outline(outline) is not None


@lru_cache(maxsize=4096)
def bad_outline(outline: tuple[Point, ...]) -> str | None:
    if len(set(outline)) < 3:
        return f"An outline needs at least 3 different corners, but this has {len(set(outline))}."
    if len(outline) > limits.OUTLINE_POINTS:
        return f"It has more corners than the limit of {limits.OUTLINE_POINTS:,}."
    polygon = shapely.Polygon(outline)
    if polygon.convex_hull.area == 0:
        return "Its corners lie in one line, so it encloses no ground. Give even a wall some thickness."
    if polygon.is_valid:
        return None
    at = re.search(r"\[(\S+) (\S+)\]", str(shapely.is_valid_reason(polygon)))
    where = f" at ({float(at[1]):g}, {float(at[2]):g})" if at else ""
    return f"The outline crosses itself{where}. List the corners in order round the edge."
