"""A map's walls, which are lines with no thickness, as the thin outlines that terrain needs."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from game.board.terrain import TerrainKind
from game.files import limits
from game.files.map_openings import SLACK, THICKNESS, Floats, thickened
from game.files.problems import bad_file
from game.files.scenarios.terrain import too_much_terrain
from game.geometry.outlines import polygons
from game.geometry.shapes import Point

Line = list[Point]
Outline = tuple[Point, ...]

_WIDEST_CRACK = 0.05
"""In squares. Walls that miss each other by less than this were meant to meet."""
_MOST_WALLS_AT_A_JOINT = 8
_MOST_SEGMENTS_IN_ONE = 40
_PRECISION_IN = 0.0001
_THINNEST_IN = 0.001


def wall_outlines(
    lines: Mapping[TerrainKind, list[Line]], squares: Point, square_in: float
) -> tuple[dict[TerrainKind, list[Outline]], Point]:
    """Outlines without holes for the parts of `lines` on a map of that many squares, and the table's size, in inches.

    The lines are in squares, by their kind. Any kind but "wall" is a portal, which fills an opening in a wall.
    Raises BadFile for more than a battlefield may have.
    """
    runs = list(islice(((kind, run) for kind in lines for run in _runs(lines[kind], squares)), limits.PIECES + 1))
    # Outlines take far longer to make than to foresee: each has two corners to a point of its line.
    step = _MOST_SEGMENTS_IN_ONE
    _check_size([tuple(run[at : at + step + 1] * 2) for _, run in runs for at in range(0, len(run) - 1, step)])
    outlines: dict[TerrainKind, list[Outline]] = {kind: [] for kind in lines}
    segments = np.array([segment for _, run in runs for segment in pairwise(run)]).reshape(-1, 2, 2)
    is_portal = np.array([kind != "wall" for kind, run in runs for _ in run[1:]], bool)
    slabs, size = thickened(segments, is_portal, np.array(squares), min(_THINNEST_IN / square_in, THICKNESS / 2))
    run_numbers = [number for number, (_, run) in enumerate(runs) for _ in run[1:]]
    plugs = _plugs(segments, slabs, is_portal, run_numbers, size)
    pieces = zip(slabs * square_in, ([plug * square_in for plug in each] for each in plugs), strict=True)
    width_in, height_in = (round(float(length) * square_in, 4) for length in size)
    table = shapely.box(0, 0, width_in, height_in)
    for kind, run in runs:
        for shape in _joined(list(islice(pieces, len(run) - 1)), is_ring=len(run) > 3 and run[0] == run[-1]):
            for part in polygons(shapely.intersection(shape, table, grid_size=_PRECISION_IN).simplify(0)):
                outlines[kind].append(tuple((round(x, 4), round(y, 4)) for x, y in part.exterior.coords[:-1]))
    _check_size([outline for kind in outlines for outline in outlines[kind]])
    return outlines, (width_in, height_in)


def _check_size(outlines: list[Outline]) -> None:
    too_many = len(outlines) > limits.PIECES and f"They are over the limit of {limits.PIECES:,} pieces of terrain."
    if cause := too_many or too_much_terrain(tuple(outlines)):
        raise bad_file(f"It has too many walls. {cause} Export a smaller part of the map.")


def _runs(lines: list[Line], squares: Point) -> Iterator[Line]:
    """A cropped map keeps the walls of the whole, so they are cut at its edge."""
    for line in lines:
        if len(set(line)) < 2:
            continue
        is_ring = len(line) > 3 and math.dist(line[0], line[-1]) < SLACK
        whole = shapely.LineString([*line[:-1], line[0]] if is_ring else line)
        # This clip does not split lines where they cross, which could take time by the square of their number.
        clipped = shapely.clip_by_rect(whole, -1e-9, -1e-9, squares[0] + 1e-9, squares[1] + 1e-9)
        for part in shapely.get_parts(clipped):
            simpler = part.simplify(SLACK, preserve_topology=False)
            if simpler.length > SLACK:
                yield [(x, y) for x, y in shapely.remove_repeated_points(simpler).coords]


def _plugs(
    segments: Floats, slabs: Floats, is_portal: NDArray[np.bool_], run_numbers: list[int], size: Floats
) -> Iterator[list[Floats]]:
    """For each slab, wedges from its ends into the slabs and edges of the map that they meet or nearly meet."""
    tree = shapely.STRtree(np.asarray(shapely.linestrings(segments)))
    ends = slabs.reshape(-1, 2, 2, 2)
    # A wedge aims at a slab's middle line, short of its ends, so that rounding cannot part the two.
    spines = np.asarray(shapely.linestrings(ends.mean(2)))
    lows, highs = slabs.min(1), slabs.max(1)
    is_box = ((slabs == lows[:, None]) | (slabs == highs[:, None])).all((1, 2))
    for number, segment in enumerate(segments):
        plugs = []
        for point, end in zip(segment, ends[number], strict=True):
            for other in tree.query(shapely.Point(point), "dwithin", _WIDEST_CRACK)[:_MOST_WALLS_AT_A_JOINT]:
                is_next = run_numbers[other] == run_numbers[number] and abs(other - number) <= 1
                # Upright boxes that touch still touch when they are rounded.
                touches = (lows[other] <= end.max(0)).all() and (end.min(0) <= highs[other]).all()
                if is_next or (touches and is_box[number] and is_box[other]):
                    continue
                # The crack beside a door is the door's to fill, so that the doorway keeps its width.
                is_jamb = is_portal[other] and not is_portal[number]
                if is_jamb and np.hypot(*(segments[other] - point).T).min() <= _WIDEST_CRACK:
                    continue
                spine = spines[other]
                inset = min(SLACK, spine.length / 2)
                along = np.clip(spine.project(shapely.Point(end.mean(0))), inset, spine.length - inset)
                plugs.append(np.vstack([end, spine.interpolate(along).coords]))
            for axis, edge in ((0, 0), (0, size[0]), (1, 0), (1, size[1])):
                if abs(end[:, axis] - edge).min() <= _WIDEST_CRACK:
                    plugs.append(np.vstack([end, np.where(np.arange(2) == axis, edge, end)]))
        yield plugs


def _joined(slabs: list[tuple[Floats, list[Floats]]], is_ring: bool) -> Iterator[shapely.Polygon]:
    """The slabs of one run with their plugs, and the notch at each bend filled, in as few shapes as have no holes."""
    starts = [slab[:2] for slab, _ in slabs]
    following = [*starts[1:], starts[0] if is_ring else np.empty((0, 2))]
    pieces = [
        [shapely.MultiPoint(points).convex_hull for points in (slab, np.vstack([slab[2:], after]), *plugs)]
        for (slab, plugs), after in zip(slabs, following, strict=True)
    ]
    for start in range(0, len(pieces), _MOST_SEGMENTS_IN_ONE):
        yield from _without_holes(pieces[start : start + _MOST_SEGMENTS_IN_ONE])


def _without_holes(pieces: list[list[shapely.geometry.base.BaseGeometry]]) -> list[shapely.Polygon]:
    areas = [shape for piece in pieces for shape in piece if shape.area]
    parts = list(polygons(shapely.union_all(areas, grid_size=_PRECISION_IN)))
    if len(pieces) == 1 or not any(part.interiors for part in parts):
        return parts
    half = len(pieces) // 2
    return _without_holes(pieces[:half]) + _without_holes(pieces[half:])
