"""Whether a scenario's counters fit where they stand."""

from collections.abc import Iterator, Mapping, Sequence

from game.board.board import Board
from game.board.terrain import Terrain
from game.board.terrain_geometry import geometry_of
from game.files.scenarios.faults import Fault, Section
from game.files.spelling import listed
from game.geometry.index import Index
from game.geometry.shapes import Point, overlaps
from game.geometry.sweep import EDGE, Course
from game.rules.common.modes import no_standing


def placement_faults(board: Board, valid: Sequence[Terrain], sections: Mapping[str, Section]) -> Iterator[Fault]:
    """Counters that are off the table, in blocking terrain or on each other. A pair is reported at the later one."""
    size = board.field.size
    geometry, nobody = geometry_of(size, tuple(valid)), Index({})
    rank = {name: number for number, name in enumerate(board.pieces)}
    for piece in (each for each in board.pieces.values() if each.on_table or each.state == "reserve"):
        section, square = sections[piece.name], piece.square
        counter = f'Its {piece.counter_in:g}" counter at ({square.x:g}, {square.y:g})'
        scenery = geometry.scenery_for(no_standing(piece.creature), frozenset())
        blocker = Course(scenery, nobody, lambda _: False).blocker(square)
        if blocker == EDGE:
            yield section.fault("at", f"{counter} {off_table(size)}")
            continue
        if blocker:
            yield section.fault("at", f"{counter} overlaps {blocker}, which blocks movement.")
        near = board.near(piece, 0) if piece.is_solid else ()
        earlier = (other for other in near if other.is_solid and rank[other.name] < rank[piece.name])
        if under := [other.name for other in earlier if overlaps(square, other.square)]:
            more = f", and {len(under) - 5} more" if len(under) > 5 else ""
            yield section.fault("at", f"{counter} overlaps {listed(under[:5], 'and')}{more}.")


def off_table(size: Point) -> str:
    return f"is off the table, or over its edge. The table is {size[0]:g} by {size[1]:g} inches."
