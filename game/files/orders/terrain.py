"""Builds the orders about doors and terrain from their lines."""

from dataclasses import replace
from typing import Any

from game.board.board import Board
from game.board.terrain import Terrain
from game.engine.orders import Close, Open, Order, SetTerrain
from game.engine.refusal import Refusal
from game.files.problems import BadFile
from game.files.scenarios.document import TerrainEntry
from game.files.scenarios.faults import Fault, Section, bad_name
from game.files.scenarios.terrain import bad_outline, entry_of, terrain_from, too_much_terrain
from game.files.spelling import Names
from game.rules.common.doors import door_named, doors_of
from game.rules.common.names import capitalised


def door_names(board: Board) -> Names:
    return Names(door.name for door in doors_of(board))


def door_order(board: Board, opening: bool, typed: str, piece: str | None) -> Order:
    """With no piece it is the game master's."""
    name = door_names(board).require(typed, "door")
    if piece is not None:
        return Open(piece, name) if opening else Close(piece, name)
    door = door_named(board, name)
    if door.terrain.state in ("broken", "open" if opening else "closed"):
        raise Refusal(f"{capitalised(name)} is already {door.terrain.state}.")
    return SetTerrain(door.number, replace(door.terrain, open=opening))


def terrain_order(board: Board, fields: dict[str, Any]) -> SetTerrain:
    """`fields` has only the keys that the line gives. Raises `Refusal` or `BadFile`."""
    which, remove = fields.pop("which", None), fields.pop("remove", False)
    number = None if which is None else _number(board, which)
    keys = {name: value for name, value in fields.items() if value is not None or name in ("held_by", "hp")}
    if remove:
        if number is None or keys:
            raise Refusal('To remove terrain, give only "which": its name or its number.')
        return SetTerrain(number, None)
    if number is None and not {"kind", "outline"} <= set(keys):
        raise Refusal('New terrain needs a "kind" and an "outline". To change terrain, say "which".')
    old = None if number is None else board.field.terrain[number]
    if old and keys.get("kind", old.kind) != "door":
        old = Terrain(old.kind, old.outline, old.name)
    entry = entry_of(old).model_copy(update=keys) if old else TerrainEntry(**keys)
    faults: list[Fault] = []
    terrain = terrain_from(entry, Names(board.field.teams), Section(), faults)
    others = tuple(each.outline for place, each in enumerate(board.field.terrain) if place != number)
    if cause := bad_outline(terrain.outline) or too_much_terrain((*others, terrain.outline)):
        faults.append(Section().fault("outline", cause))
    if terrain.name and (cause := bad_name(terrain.name, set())):
        faults.append(Section().fault("name", cause))
    if faults:
        raise BadFile(*faults)
    return SetTerrain(number, terrain)


def _number(board: Board, which: str | int) -> int:
    terrain = board.field.terrain
    if isinstance(which, int):
        if not 1 <= which <= len(terrain):
            raise Refusal(f"There is no terrain {which}: the table has {len(terrain)}.")
        return which - 1
    name = Names(each.name for each in terrain if each.name).require(which, "terrain")
    numbers = [number for number, each in enumerate(terrain) if each.name == name]
    if len(numbers) > 1:
        raise Refusal(
            f'"{name}" names terrain {", ".join(str(each + 1) for each in numbers)}. Give one of the numbers.'
        )
    return numbers[0]
