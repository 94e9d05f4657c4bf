"""The game master's changes to the terrain."""

from collections.abc import Callable
from dataclasses import replace

import shapely

from game.board.board import Board
from game.board.events import Measure, TerrainChanged
from game.board.piece import Piece
from game.board.terrain import Terrain, spare_door_name
from game.engine.orders import SetTerrain
from game.engine.play import Play
from game.engine.refusal import Refusal
from game.geometry.outlines import area_of
from game.rules.common import doors


def set_terrain(
    play: Play, order: SetTerrain, line: Callable[[str], str], check_fit: Callable[[Board, Piece], None]
) -> None:
    """`line` words a change for the log, and `check_fit` refuses a piece that cannot stand where it is."""
    board, terrain = play.board, play.board.field.terrain
    if order.number is not None and not 0 <= order.number < len(terrain):
        raise Refusal(f"There is no terrain {order.number + 1}: the table has {len(terrain)}.", "hand")
    number = len(terrain) if order.number is None else order.number
    old = None if order.number is None else terrain[number]
    new = order.terrain and _checked(board, number, order.terrain)
    if old == new:
        raise Refusal("That changes nothing.", "hand")
    touched = [each for each in (new, old) if each]
    outline = Measure(touched[0].outline, touched[0].label, closed=True)
    play.record(TerrainChanged(number, new, text=line(_said(old, new)), rule="hand", measures=(outline,)))
    closed = new and new.kind == "door" and new.state == "closed"
    if new and closed and (refusal := doors.blocked(play.board, doors.door_named(play.board, new.name))):
        raise refusal
    ground = shapely.union_all([area_of(each.outline) for each in touched])
    for piece in board.on_table():
        if ground.intersects(piece.square.polygon):
            check_fit(play.board, piece)


def _checked(board: Board, number: int, terrain: Terrain) -> Terrain:
    """With a name if it is a door, and without a door's keys if it is not. Raises `Refusal`."""
    if len(terrain.outline) < 3 or not shapely.Polygon(terrain.outline).is_valid:
        raise Refusal("An outline needs at least 3 corners, in order round the edge.", "hand")
    if terrain.kind != "door":
        return Terrain(terrain.kind, terrain.outline, terrain.name)
    taken = [*board.pieces, *(door.name for door in doors.doors_of(board) if door.number != number)]
    if terrain.name.casefold() in map(str.casefold, taken):
        raise Refusal(f'A door needs a name of its own, which "{terrain.name}" is not.', "hand")
    if terrain.held_by is not None and terrain.held_by not in board.field.teams:
        raise Refusal(f'There is no side called "{terrain.held_by}".', "hand")
    return replace(terrain, name=terrain.name or spare_door_name({name.casefold() for name in taken}))


def _said(old: Terrain | None, new: Terrain | None) -> str:
    if not (old and new):
        return f"{new.label} added" if new else f"{old.label} removed" if old else ""
    if old.kind == "door" and new == replace(old, open=new.open):
        return f"{old.label} {'opened' if new.open else 'closed'}"
    changes = [
        f"made {new.kind}" if new.kind != old.kind else "",
        f"renamed {new.label}" if new.name != old.name else "",
        "moved or reshaped" if new.outline != old.outline else "",
        f"now {doors.describe(new)}" if new.kind == "door" else "",
    ]
    return f"{old.label} {', '.join(filter(None, changes))}"
