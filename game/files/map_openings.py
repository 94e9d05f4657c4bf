"""Gives thickness to a map's wall lines without narrowing its doorways and passages.

Lengths are in squares of the map's grid. A figure is a whole number of squares wide, so an opening that loses any of
its width no longer passes the figure that it was drawn for.
"""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]

THICKNESS = 0.1
SLACK = 0.015
"""A length that is out by less than this is taken as exact, and a bend smaller than this is not worth a corner."""

_WIDEST_OPENING = 3 + 2 * THICKNESS
_WIDEST_AT_EDGE = 2
_MOST_NEIGHBOURS = 100


class _Opening(NamedTuple):
    """The gap between two segments, by their numbers. `across` is the unit vector from the first to the second."""

    first: int
    second: int
    across: Floats
    width: float
    needed: float


def thickened(segments: Floats, is_portal: NDArray[np.bool_], size: Floats, thinnest: float) -> tuple[Floats, Floats]:
    """The four corners of each segment's slab, two at its start and then two at its end, and the map's new size.

    A slab grows away from an opening beside it. With an opening on each side it is only `thinnest` thick, and all that
    lies beyond it moves over by as much, even the map's edge if that bounds an opening.
    """
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    count, lines = len(segments), np.concatenate([segments, np.stack([corners, np.roll(corners, -1, 0)], 1)])
    along = lines[:, 1] - lines[:, 0]
    normals = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    openings = list(_openings(lines, np.append(is_portal, [False] * 4)))

    room = np.full((len(lines), 2), THICKNESS)
    for first, second, across, width, needed in openings:
        for number, outward in ((first, across), (second, -across)):
            if abs(facing := normals[number] @ outward) > 1e-6:
                side = int(facing > 0)
                room[number, side] = min(room[number, side], max(0, width - needed) / 2 / abs(facing))
    behind, ahead = np.minimum(room, np.maximum(THICKNESS / 2, THICKNESS - room[:, ::-1])).T
    # What a slab lacks is added on the side towards which the others are moved.
    lack, forward = np.maximum(0, thinnest - behind - ahead), _is_forward(normals)
    behind, ahead = behind + lack * ~forward, ahead + lack * forward
    offsets = np.stack([-behind, ahead, ahead, -behind], 1)
    offsets[count:] = 0
    points = lines[:, [0, 0, 1, 1]]
    slabs: Floats = points + offsets[:, :, None] * normals[:, None]

    size = size.astype(float)
    for axis, far_edge in ((0, count + 1), (1, count + 2)):
        square_on = [opening for opening in openings if opening.across[axis] > 1 - 1e-12]
        slabs[:, :, axis] += _spread(points[:, :, axis], slabs[:, :, axis], square_on)
        if any(opening.second == far_edge for opening in square_on):
            size[axis] = slabs[far_edge, 0, axis]
    for first, second, across, _, needed in sorted(openings, key=lambda o: (lines[o.first] @ o.across).max()):
        if across.max() <= 1 - 1e-12:
            # The corners of a slanting slab are rounded when they are written, so its opening needs a margin.
            short = needed + thinnest - (slabs[second] @ across).min() + (slabs[first] @ across).max()
            slabs[second] += across * max(0, short)
    return slabs[:count], size


def _spread(drawn: Floats, corners: Floats, openings: list[_Opening]) -> Floats:
    """How far each corner must move along one axis, given where its line was `drawn`, to leave `openings` their width.

    All that was drawn at one coordinate moves together, so walls stay straight and those that met still meet.
    """
    starts, moves = [-np.inf], [0.0]
    for first, second, _, _, needed in sorted(openings, key=lambda opening: drawn[opening.second].min()):
        moved = moves[bisect(starts, drawn[first].max()) - 1]
        if (move := corners[first].max() + moved + needed - corners[second].min()) > moves[-1] + 1e-9:
            starts.append(drawn[second].min() - 1e-9)
            moves.append(move)
    return np.array(moves)[np.searchsorted(starts, drawn) - 1]


def _is_forward(vectors: Floats) -> NDArray[np.bool_]:
    """Whether each points roughly east or south. The odd slope keeps common directions off the dividing line."""
    return np.asarray(vectors @ (1, 0.37) > 0)


def _openings(lines: Floats, is_portal: NDArray[np.bool_]) -> Iterator[_Opening]:
    """The gaps that a portal fills or that are about a whole number of squares wide, with no wall in them."""
    shapes = np.asarray(shapely.linestrings(lines))
    tree, solid = shapely.STRtree(shapes), shapely.STRtree(shapes[~is_portal])
    portals = shapely.STRtree(shapely.centroid(shapes[is_portal]))
    boxes = shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * _WIDEST_OPENING).T)
    # The map's four edges come last, and are near everything along them.
    for number, box in enumerate(boxes[:-4]):
        others = tree.query(box)
        if len(others) > _MOST_NEIGHBOURS:
            others = others[np.argsort(shapely.distance(shapes[number], shapes[others]))[:_MOST_NEIGHBOURS]]
        others = others[others > number]
        links = _ends(shapely.shortest_line(shapes[number], shapes[others]))
        widths = np.hypot(*(links[:, 1] - links[:, 0]).T)
        needed = np.floor(widths + SLACK)
        needed[(widths > needed + 2 * THICKNESS) | ((needed > _WIDEST_AT_EDGE) & (others >= len(lines) - 4))] = 0
        needed = np.where(widths < needed - 1e-4, widths, needed)
        filled = portals.query(shapely.points(links.mean(1)), "dwithin", SLACK)[0]
        needed[filled] = np.maximum(needed[filled], widths[filled])
        for at in np.flatnonzero((needed > THICKNESS) & (widths <= _WIDEST_OPENING)):
            other, across = others[at], (links[at, 1] - links[at, 0]) / widths[at]
            if _is_clear(solid, links[at], lines[[number, other]], across, widths[at]):
                first, second, sign = (number, other, 1) if _is_forward(across) else (other, number, -1)
                yield _Opening(first, second, across * sign, widths[at], needed[at])


def _is_clear(solid: shapely.STRtree, link: Floats, pair: Floats, across: Floats, width: float) -> bool:
    """Whether a circle as wide as the gap fits into it, in the middle of the stretch where its sides face."""
    sideways, middle = across[::-1] * (1, -1), link.mean(0)
    spans = (pair - middle) @ sideways
    is_parallel = np.ptp(pair @ across, axis=1).max() < SLACK
    if is_parallel:
        middle = middle + sideways * (spans.min(1).max() + spans.max(1).min()) / 2
    return not len(solid.query(shapely.Point(middle), "dwithin", width / 2 - SLACK))


def _ends(links: NDArray[np.object_]) -> Floats:
    return shapely.get_coordinates(links).reshape(-1, 2, 2)
