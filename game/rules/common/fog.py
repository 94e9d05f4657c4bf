"""The option `fog`: what a team sees now, and what it remembers."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.battlefield import Battlefield
from game.board.board import Board
from game.board.chits import Count, Length, chit_family
from game.board.piece import Piece
from game.board.terrain import DoorHp
from game.board.terrain_geometry import TerrainGeometry
from game.board.viewer import viewer_of
from game.engine.play import Play
from game.engine.views import Option
from game.geometry.outlines import Outline, area_of, merged, polygons
from game.geometry.shapes import Pose, Square, within
from game.rules.common import conditions
from game.rules.common.sight import wall_between

FOG = Option("fog", "Fog of war", False, hint="A team knows only the enemies that it sees, and unseen ground is dark")

# Explored ground is kept to this, and a sliver that is narrower adds nothing to it.
_FINE_IN = 0.01
_AT_HAND_IN = {"unit": 1.0, "character": 1.0, "figure": 0.5}


class Mark(NamedTuple):
    """Where a team last saw an enemy."""

    team: str
    name: str
    side: str
    pose: Pose
    counter_in: Length
    turn: Count
    left: bool = False
    """It was seen to leave the table."""


class _SeenDoor(NamedTuple):
    name: str
    open: bool
    hp: DoorHp | None


_Areas = tuple[tuple[Outline, ...], ...]
"""For each area, its edge and then its holes."""

# On the board. Each name ends in the team's, which keeps the chit from other teams.
_EXPLORED = chit_family("explored", _Areas)
"""Numbered from 0. Each holds only the ground that was new, so a save grows with the map and not with the moves."""
_LAST_SEEN = chit_family("last seen", Mark)
_DOORS_SEEN = chit_family("doors seen by", tuple[_SeenDoor, ...])

_explored: deque[tuple[tuple[_Areas, ...], BaseGeometry]] = deque(maxlen=16)
_known_fields: deque[tuple[Battlefield, object, Battlefield]] = deque(maxlen=8)


def is_on(board: Board) -> bool:
    return bool(board.field.options.get(FOG.name))


# What a team sees now


def unseen_by(board: Board, team: str) -> frozenset[str]:
    """The enemies that the team does not see, less those that it saw leave the table."""
    teams, seen = board.field.teams, in_sight(board, team)
    return frozenset(
        name
        for name, piece in board.pieces.items()
        if teams[piece.side] != team and name not in seen
        if piece.on_table or not ((mark := _mark_of(board, team, name)) and mark.left)
    )


def in_sight(board: Board, team: str) -> frozenset[str]:
    """The enemies on the table to which one of the team has a line of sight, or that are at arm's length from one."""
    eyes, geometry, teams = _eyes(board, team), board.geometry, board.field.teams
    known = board.pieces.layout_cache
    enemies = [piece for piece in board.on_table() if teams[piece.side] != team]
    if (key := ("in sight", geometry, team, eyes, len(enemies))) not in known:
        sees = geometry.derived(_lines)
        known[key] = frozenset(
            enemy.name
            for enemy in enemies
            if any(sees(eye, enemy.square) for eye in eyes) or _is_beside_team(board, team, enemy)
        )
    found: frozenset[str] = known[key]
    return found


def in_touch(board: Board, one: Piece, other: Piece) -> bool:
    """Whether two pieces have sight of each other, or are at arm's length. Both of their teams can tell."""
    return board.geometry.derived(_lines)(one.square, other.square) or _is_at_hand(board, one, other)


def view(board: Board, team: str) -> BaseGeometry:
    """The ground to which one of the team has a line of sight."""
    return board.geometry.derived(_views)(_eyes(board, team))


def sees_area(board: Board, team: str, outline: Outline) -> bool:
    """Whether any of a door, a zone or the like is in the team's view."""
    return bool(view(board, team).dwithin(area_of(outline), _FINE_IN / 10))


# What it remembers


def remember(play: Play) -> None:
    """Records what each team sees now."""
    if not (play.board.begun and is_on(play.board)) or viewer_of(play.board):
        return
    for team in dict.fromkeys(play.board.field.teams.values()):
        board = play.board
        seen = map(board.pieces.__getitem__, sorted(in_sight(board, team)))
        chits: dict[str, object] = {
            _mark_chit(team, each.name): _marked(board, team, each) for each in seen if not each.hidden
        }
        chits[f"{_DOORS_SEEN} {team}"] = tuple(_doors_as_seen(board, team)) or None
        if new := _new_ground(board, team):
            chits[f"{_EXPLORED} {len(_layers(board, team))} {team}"] = new
        play.lay(None, chits)


def see_leave(play: Play, piece: Piece) -> None:
    """Records who sees a piece that is about to leave the table. The others go on believing what they last saw."""
    board = play.board
    for team in dict.fromkeys(board.field.teams.values()) if is_on(board) else ():
        if piece.name in in_sight(board, team) and not piece.hidden:
            play.lay(None, {_mark_chit(team, piece.name): _marked(board, team, piece)._replace(left=True)})


def explored(board: Board, team: str) -> BaseGeometry:
    """The ground that the team has seen since the battle began."""
    layers = _layers(board, team)
    done: tuple[_Areas, ...] = ()
    ground: BaseGeometry = shapely.Polygon()
    for earlier, theirs in tuple(_explored):
        if len(done) < len(earlier) <= len(layers) and earlier == layers[: len(earlier)]:
            done, ground = earlier, theirs
    if len(done) < len(layers):
        ground = merged([ground, *(_shape(rings) for layer in layers[len(done) :] for rings in layer if rings)])
        _explored.append((layers, ground))
    return ground


def last_seen(board: Board, team: str) -> list[Mark]:
    """Where the team last saw each enemy that is missing from `board`, which is the board as the team knows it."""
    marks = (value for name, value in board.chits.items() if name.startswith(_LAST_SEEN))
    return [mark for mark in marks if mark.team == team and mark.name not in board.pieces]


def known_field(board: Board, team: str) -> Battlefield:
    """The battlefield with each door as the team last saw it."""
    field, seen = board.field, board.chits.get(f"{_DOORS_SEEN} {team}")
    if not seen:
        return field
    for true, doors, known in tuple(_known_fields):
        if true is field and doors is seen:
            return known
    by_name = {door.name: door for door in seen}
    terrain = tuple(
        replace(each, open=door.open, hp=door.hp) if each.kind == "door" and (door := by_name.get(each.name)) else each
        for each in field.terrain
    )
    known = field if terrain == field.terrain else replace(field, terrain=terrain)
    _known_fields.append((field, seen, known))
    return known


def _mark_chit(team: str, name: str) -> str:
    return f"{_LAST_SEEN} {name} by {team}"


def _mark_of(board: Board, team: str, name: str) -> Mark | None:
    return board.chits.get(_mark_chit(team, name))


def _marked(board: Board, team: str, piece: Piece) -> Mark:
    return Mark(team, piece.name, piece.side, piece.pose, piece.counter_in, board.turn)


def _is_at_hand(board: Board, one: Piece, other: Piece) -> bool:
    """Pieces fight round a corner and in a cloud, where no line joins their centres."""
    return within(one.square, other.square, _AT_HAND_IN[one.kind]) and not wall_between(board, one, other)


def _is_beside_team(board: Board, team: str, enemy: Piece) -> bool:
    near = board.near(enemy, _AT_HAND_IN[enemy.kind])
    return any(
        each.fighting and board.field.teams[each.side] == team and _is_at_hand(board, each, enemy) for each in near
    )


def _eyes(board: Board, team: str) -> tuple[Square, ...]:
    teams = board.field.teams
    return tuple(piece.square for piece in board.on_table() if teams[piece.side] == team and _can_see(piece))


def _can_see(piece: Piece) -> bool:
    return piece.fighting and not (piece.conditions and conditions.called(piece, "blinded"))


def _lines(geometry: TerrainGeometry) -> Callable[[Square, Square], bool]:
    return lru_cache(maxsize=65536)(lambda eye, other: geometry.hiding(eye, other) is None)


def _views(geometry: TerrainGeometry) -> Callable[[tuple[Square, ...]], BaseGeometry]:
    table, sight = shapely.box(0, 0, *geometry.size), geometry.sight

    @lru_cache(maxsize=1024)
    def of_one(eye: Square) -> BaseGeometry:
        return sight.view(eye.at, 1.01 * math.hypot(*geometry.size), geometry.parapet(eye)) & table

    @lru_cache(maxsize=16)
    def of_all(eyes: tuple[Square, ...]) -> BaseGeometry:
        if eyes and not (sight.walls.areas or sight.screens.areas or sight.veils):
            return table
        return merged(map(of_one, eyes))

    return of_all


def _doors_as_seen(board: Board, team: str) -> Iterator[_SeenDoor]:
    """A team knows how the doors stood when the battle began, and after that only what it sees."""
    before = {door.name: door for door in board.chits.get(f"{_DOORS_SEEN} {team}", ())}
    for door in (each for each in board.field.terrain if each.kind == "door"):
        now = _SeenDoor(door.name, door.open, door.hp)
        old = before.get(door.name, now)
        yield now if old != now and sees_area(board, team, door.outline) else old


def _layers(board: Board, team: str) -> tuple[_Areas, ...]:
    found = (board.chits.get(f"{_EXPLORED} {number} {team}") for number in count())
    return tuple(filter(None, takewhile(lambda layer: layer is not None, found)))


def _new_ground(board: Board, team: str) -> _Areas:
    seen = view(board, team)
    new = (seen - explored(board, team)).buffer(-_FINE_IN, join_style="bevel")
    if new.is_empty:
        return ()
    # It laps over what was known, so that no seam is left between the two.
    kept = shapely.set_precision((new.buffer(8 * _FINE_IN, quad_segs=1) & seen).simplify(_FINE_IN / 4), _FINE_IN / 10)
    return tuple(
        tuple(
            tuple((round(x, 3), round(y, 3)) for x, y in ring.coords[:-1]) for ring in (part.exterior, *part.interiors)
        )
        for part in polygons(kept)
    )


def _shape(rings: tuple[Outline, ...]) -> BaseGeometry:
    edge, *holes = (area_of(ring) if ring else shapely.Polygon() for ring in rings)
    return edge - shapely.union_all(holes) if holes else edge
