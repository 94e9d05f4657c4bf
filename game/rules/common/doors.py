"""Opening, closing and breaking doors."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from game.board.board import Board
from game.board.chits import chit
from game.board.creature import Creature
from game.board.events import Measure, TerrainChanged
from game.board.piece import Kind, Piece
from game.board.terrain import Terrain
from game.board.terrain_geometry import TerrainGeometry
from game.engine.orders import Close, Open
from game.engine.play import Play, Steps
from game.engine.prompts import Offer
from game.engine.refusal import Refusal
from game.geometry.outlines import area_of, points_of
from game.geometry.shapes import SKIN_IN, TOLERANCE_IN, Point, Pose, between
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Harm, note_damage
from game.rules.common.names import capitalised, standing

B = TypeVar("B", bound=Blow)

USED_IN = chit("used a door in", str)
"""The turn and the phase of the go in which the piece last opened or closed one."""

_DOOR_CREATURE = Creature("door", "medium", 1, 10, 0)
_STAND_OFF_IN = 1e-4


class Door(NamedTuple):
    number: int
    """Its position in the table's terrain."""
    terrain: Terrain
    area: BaseGeometry

    @property
    def name(self) -> str:
        return self.terrain.name


def doors_of(board: Board) -> list[Door]:
    terrain = board.field.terrain
    return [Door(number, terrain[number], area) for number, area in board.field.geometry.derived(_areas)]


def breakable(board: Board) -> list[Door]:
    """The closed doors that have hit points."""
    return [door for door in doors_of(board) if door.terrain.hp and not door.terrain.open]


def is_held_for(board: Board, piece: Piece, door: Door) -> bool:
    """Whether the piece's own team holds the door."""
    return board.field.teams.get(door.terrain.held_by or "") == board.field.teams[piece.side]


def door_named(board: Board, name: str) -> Door:
    if (door := next((each for each in doors_of(board) if each.name == name), None)) is None:
        raise Refusal(f'There is no door called "{name}".', "doors")
    return door


def describe(door: Terrain) -> str:
    """Such as `closed, held by Crown, 200 hit points`."""
    if door.state == "broken":
        return "broken"
    held, hp = door.held_by and f"held by {door.held_by}", door.hp and _hit_points(door.hp)
    return ", ".join(filter(None, (door.state, "locked" if door.locked else "", held or "", hp or "")))


# Opening and closing


def opens_for(board: Board, piece: Piece, door: Terrain) -> bool:
    teams = board.field.teams
    return not door.locked and (door.held_by is None or teams.get(door.held_by) == teams[piece.side])


def order_for(piece: Piece, door: Door) -> Open | Close:
    return (Close if door.terrain.open else Open)(piece.name, door.name)


def cannot_use(board: Board, piece: Piece, door: Door, game: Consequences) -> Refusal | None:
    """Why the piece cannot open this door if it is closed, or close it if it is open."""
    terrain, name = door.terrain, capitalised(door.name)
    if terrain.state == "broken":
        return Refusal(f"{name} is broken.", "doors")
    if not terrain.open and not opens_for(board, piece, terrain):
        return Refusal(f"{name} is {'locked' if terrain.locked else f'held by {terrain.held_by}'}.", "doors")
    if piece.word(USED_IN) == _moment(board):
        return Refusal(f"{piece.name} has already opened or closed a door in this go.", "doors")
    if (gap_in := door.area.distance(piece.square.polygon)) > game.touch_in + TOLERANCE_IN:
        line = Measure(tuple(points_of(shapely.shortest_line(piece.square.polygon, door.area))), game.say(gap_in))
        reason = f"{name} is {game.say(gap_in)} from {piece.name}, and must be within {game.say(game.touch_in)}."
        return Refusal(reason, "doors", (line,))
    if (wall := board.geometry.barriers.blocker(piece.at, nearest_point(piece, door))) and wall != door.name:
        return Refusal(f"{piece.name} cannot reach {door.name}: {wall} is in the way.", "doors")
    return blocked(board, door) if terrain.open else None


def blocked(board: Board, door: Door) -> Refusal | None:
    """Why the door cannot close: somebody is in it."""
    for piece in board.near_area(door.area.bounds):
        if door.area.intersects(piece.square._replace(counter_in=piece.counter_in - 4 * SKIN_IN).polygon):
            outline = Measure(piece.square.corners, closed=True)
            return Refusal(f"{capitalised(door.name)} cannot close on {piece.name}.", "doors", (outline,))
    return None


def usable(board: Board, piece: Piece, game: Consequences) -> Iterator[Door]:
    """The doors that the piece can open or close from where it stands."""
    for door in doors_of(board):
        near = door.area.dwithin(piece.square.polygon, game.touch_in + TOLERANCE_IN)
        if near and not cannot_use(board, piece, door, game):
            yield door


def offers(board: Board, piece: Piece, game: Consequences) -> tuple[Offer, ...]:
    if not board.field.geometry.derived(_areas):
        return ()
    hint = "Free, once in a go. A click on the door does it too"
    return tuple(
        Offer(f"{'Close' if door.terrain.open else 'Open'} {door.name}", order_for(piece, door), hint=hint)
        for door in usable(board, piece, game)
    )


def use(play: Play, order: Open | Close, game: Consequences) -> None:
    piece, door, opening = play[order.piece], door_named(play.board, order.door), isinstance(order, Open)
    if door.terrain.state == ("open" if opening else "closed"):
        raise Refusal(f"{capitalised(door.name)} is already {door.terrain.state}.", "doors")
    if refusal := cannot_use(play.board, piece, door, game):
        raise refusal
    play.lay(piece.name, {USED_IN: _moment(play.board)})
    text = f"{piece.name} {'opened' if opening else 'closed'} {door.name}."
    _change(play, door, replace(door.terrain, open=opening), piece.name, text)


# Attacking


def target_of(board: Board, attacker: Piece, name: str) -> Piece:
    """The piece of that name, or else what stands in for the door of that name."""
    door = None if name in board.pieces else next((each for each in doors_of(board) if each.name == name), None)
    if door is None:
        return standing(board, name)
    if not door.terrain.hp:
        why = "is already broken" if door.terrain.hp == 0 else "has no hit points, and cannot be broken"
        raise Refusal(f"{capitalised(name)} {why}.", "doors")
    return stand_in(board, attacker, door)


def stand_in(board: Board, attacker: Piece, door: Door) -> Piece:
    """An enemy of no size at the door's nearest point, so that reach, arcs, range and sight are judged as usual."""
    teams, hp = board.field.teams, door.terrain.hp or 1
    side = next((side for side, team in teams.items() if team != teams[attacker.side]), attacker.side)
    kind: Kind = "figure" if attacker.kind == "figure" else "unit"
    return Piece(door.name, side, kind, _DOOR_CREATURE, Pose(*nearest_point(attacker, door)), 10 * TOLERANCE_IN, hp, hp)


def stands(board: Board, target: Piece) -> bool:
    """Whether the target of a routine, be it a piece or a door, has not fallen since the routine was aimed."""
    if is_door(target):
        return bool(door_named(board, target.name).terrain.hp)
    now = board.pieces[target.name]
    return now.on_table and now.fighting == target.fighting


def to_break(board: Board, attacker: Piece) -> list[Piece]:
    """The stand-ins for the closed doors that have hit points, and are not held by the attacker's own team."""
    return [stand_in(board, attacker, door) for door in breakable(board) if not is_held_for(board, attacker, door)]


def is_door(target: Piece) -> bool:
    return target.creature is _DOOR_CREATURE


def at_door(blow: B) -> B:
    """The blow as it is at a door, which needs no roll and takes only damage. Raises `Refusal`."""
    if not blow.parts():
        raise Refusal(f"The {blow.attack.name} cannot harm {blow.target.name}.", "doors")
    return replace(blow, to_hit=(), to_ac=(), riders=(), miss_chance=0, sure=True, notes=())


def strike(play: Play, blow: Blow, harm: Harm, how: str = "") -> Steps[None]:
    """Deals one blow to a door. `how` says why the damage is multiplied."""
    attacker, name = blow.attacker, blow.target.name
    dealt = yield from harm.roll(attacker.side, f"{attacker.name} hit {name}: damage")
    weapon = f"{blow.attack.name} ({how})" if how else blow.attack.name
    text = f"{attacker.name} {'struck' if blow.melee else 'shot'} {name} with {weapon}: {harm} = {dealt.amount}."
    damage(play, name, dealt.amount, attacker.name, text)


def damage(play: Play, name: str, amount: int, by: str, text: str) -> None:
    """`text` is the start of the log's line."""
    door = door_named(play.board, name)
    hp = max(0, (door.terrain.hp or 0) - amount)
    _change(
        play,
        door,
        replace(door.terrain, hp=hp),
        by,
        f"{text} {f'It has {_hit_points(hp)} left.' if hp else 'It broke.'}",
    )
    if amount:
        note_damage(play)


def nearest_point(piece: Piece, door: Door) -> Point:
    """Just outside the door: straight across from the counter's centre, unless another point is nearer to its edge."""
    counter = piece.square.polygon
    point = points_of(shapely.shortest_line(door.area, shapely.Point(piece.at)))[0]
    if counter.distance(shapely.Point(point)) > counter.distance(door.area) + TOLERANCE_IN:
        point = points_of(shapely.shortest_line(door.area, counter))[0]
    return between(point, piece.at, _STAND_OFF_IN / max(math.dist(point, piece.at), _STAND_OFF_IN))


def _change(play: Play, door: Door, changed: Terrain, by: str, text: str) -> None:
    outline = Measure(changed.outline, door.name, closed=True)
    play.record(TerrainChanged(door.number, changed, by, text=text, rule="doors", measures=(outline,)))


def _areas(geometry: TerrainGeometry) -> list[tuple[int, BaseGeometry]]:
    return [(number, area_of(each.outline)) for number, each in enumerate(geometry.terrain) if each.kind == "door"]


def used_one_lately(board: Board, piece: Piece) -> bool:
    """Whether the piece has opened or closed a door in this turn or the last."""
    return piece.word(USED_IN).partition(" ")[0] in (str(board.turn), str(board.turn - 1))


def _moment(board: Board) -> str:
    return f"{board.turn} {board.phase}"


def _hit_points(count: int) -> str:
    return "1 hit point" if count == 1 else f"{count} hit points"
