"""The areas to paint for a battlefield's terrain: kinds run together, and rivers flow on through their crossings."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from game.board.terrain import OPENINGS, Terrain, TerrainKind
from game.geometry.outlines import area_of, polygons
from game.geometry.shapes import Point

Feature = TerrainKind | Literal["ford", "rubble", "pool", "parapet", "locked door", "open door", "broken door"]

# These run together where they meet, and run on past the table's edge if they end this near it.
_FLOWING_IN: dict[TerrainKind, float] = {"rampart": 0.01, "rough": 0.01, "road": 0.6, "water": 0.01, "woods": 0.01}
_BEYOND_IN = 4
_TOUCHING_IN = 0.1
_PARAPET_IN = 0.75
_LONGEST_BRIDGE_IN = 14
_MOST_WATERS = 40


def features(terrain: Sequence[Terrain], size: Point, crossings: bool = True) -> dict[Feature, list[Polygon]]:
    """Rough ground that joins two waters is a ford, and a road that passes between two is a bridge."""
    found: dict[Feature, list[Polygon]] = {
        kind: _shapes(kind, tuple(each for each in terrain if each.kind == kind), size)
        for kind in {each.kind for each in terrain} - {"door"}
    }
    for door in (each for each in terrain if each.kind == "door"):
        found.setdefault(_door_feature(door), []).extend(polygons(area_of(door.outline)))
    if openings := tuple(each.outline for each in terrain if each.kind in OPENINGS):
        found["wall"] = _pierced(tuple(found.get("wall", ())), openings)
    waters = found.get("water", [])
    found["parapet"] = [part for bridge in found.get("bridge", ()) for part in _parapets(bridge, waters)]
    if not crossings or not 2 <= len(waters) <= _MOST_WATERS:
        return found
    rough = found.get("rough", [])
    fords = [shape for shape in rough if shapely.dwithin(shape, waters, _TOUCHING_IN).sum() >= 2]
    roads = shapely.union_all(found.get("road", []))
    spans = list(_spans(roads, waters))
    if fords or spans:
        river = shapely.union_all([*waters, *fords, *spans])
        # Closes the hairline between outlines that all but touch.
        found["water"] = polygons(river.buffer(_TOUCHING_IN, quad_segs=1).buffer(-_TOUCHING_IN, quad_segs=1))
        found["rough"], found["ford"] = [shape for shape in rough if shape not in fords], fords
        decks = shapely.union_all([_deck(span, roads, shapely.union_all(waters)) for span in spans])
        found["bridge"] = [*found.get("bridge", ()), *polygons(decks.buffer(-0.02, join_style="mitre"))]
    return found


def _door_feature(door: Terrain) -> Feature:
    if door.state == "closed":
        return "locked door" if door.locked else "door"
    return "open door" if door.state == "open" else "broken door"


@lru_cache(maxsize=4)
def _pierced(walls: tuple[Polygon, ...], openings: tuple[tuple[Point, ...], ...]) -> list[Polygon]:
    holes = shapely.STRtree(list(map(area_of, openings)))
    cuts = (holes.geometries[holes.query(wall, "intersects")] for wall in walls)
    return [part for wall, cut in zip(walls, cuts, strict=True) for part in polygons(wall - shapely.union_all(cut))]


def _parapets(bridge: Polygon, waters: list[Polygon]) -> list[Polygon]:
    """Low walls along the bridge's edges where these are over water."""
    width_in = min(0.22, bridge.area / bridge.length / 4)
    wet = shapely.union_all([bridge.boundary & water for water in waters if water.intersects(bridge)])
    return polygons(wet.buffer(width_in, cap_style="square", join_style="mitre") & bridge)


def _spans(roads: BaseGeometry, waters: list[Polygon]) -> Iterator[BaseGeometry]:
    """The stretches of river that lie under a road."""
    verges = roads.buffer(_PARAPET_IN, quad_segs=2)
    ends = [(number, end) for number, water in enumerate(waters) for end in polygons(water & verges)]
    for (one, start), (other, end) in itertools.combinations(ends, 2):
        across = shapely.LineString([start.centroid, end.centroid])
        if one != other and across.length <= _LONGEST_BRIDGE_IN and (across & roads).length > across.length / 2:
            span = (start | end).convex_hull
            if (span - verges).area < span.area / 20:
                yield span


def _deck(span: BaseGeometry, roads: BaseGeometry, water: BaseGeometry) -> BaseGeometry:
    """All of the span that a piece can stand on, and a little of the road at each end."""
    ramps = span.buffer(math.sqrt(span.area) / 4.5, join_style="mitre") & roads
    return (ramps | (span - water.buffer(0.01)).buffer(-0.1).buffer(0.1, join_style="mitre")).convex_hull - water


@lru_cache(maxsize=32)
def _shapes(kind: TerrainKind, terrain: tuple[Terrain, ...], size: Point) -> list[Polygon]:
    areas = [area_of(each.outline) for each in terrain if each.outline]
    if kind not in _FLOWING_IN:
        return [part for area in areas for part in polygons(area)]
    whole, (width, height), near = shapely.union_all(areas), size, _FLOWING_IN[kind]
    edges = (
        (shapely.box(0, 0, width, near), 0, -_BEYOND_IN),
        (shapely.box(0, height - near, width, height), 0, _BEYOND_IN),
        (shapely.box(0, 0, near, height), -_BEYOND_IN, 0),
        (shapely.box(width - near, 0, width, height), _BEYOND_IN, 0),
    )
    for edge, dx, dy in edges:
        ends = [(end | affinity.translate(end, dx, dy)).convex_hull for end in polygons(whole & edge)]
        whole = shapely.union_all([whole, *ends])
    return polygons(whole)
