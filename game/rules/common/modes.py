"""The ways of moving: what stops and slows each, and how fast it is. A move uses one, and there is no altitude."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import shapely

from game.board.board import Board
from game.board.chits import chit
from game.board.creature import Creature, Mode
from game.board.piece import Piece
from game.board.terrain import BLOCKS_MOVEMENT, DOUBLE_COST, Kinds
from game.board.terrain_geometry import TerrainGeometry
from game.engine.views import Option
from game.geometry.outlines import area_of, fused, polygons
from game.geometry.scenery import Scenery, SlowPatch
from game.rules.common import conditions

RULE = "ways of moving"
INDOORS = Option("indoors", "Indoors", False, hint="Walls, buildings and closed doors stop fliers and climbers")
MOVED_BY = chit("moved by", Mode)
"""The mode of the piece's last move, unless it walked."""

PAST: Mapping[Mode, str] = {"walk": "moved", "fly": "flew", "swim": "swam", "burrow": "burrowed", "climb": "climbed"}
GOING: Mapping[Mode, str] = {
    "walk": "walking",
    "fly": "flying",
    "swim": "swimming",
    "burrow": "burrowing",
    "climb": "climbing",
}
OVER_OR_UNDER: frozenset[Mode] = frozenset({"fly", "burrow"})
"""The modes that pass all pieces and zones, and provoke only on setting out."""

_WATER: Kinds = frozenset({"water"})
_SOLID = BLOCKS_MOVEMENT - _WATER
_NOTHING: Kinds = frozenset()
_CLIMB_COST = 2
# What an inch of land costs a creature that has no land speed. No allowance pays for a measurable step of it.
_IMPASSABLE = 1e6


class Ground(NamedTuple):
    """The table as one mode meets it."""

    scenery: Scenery
    dry_land: tuple[SlowPatch, ...] = ()
    """Where the centre of a creature that only swims cannot go."""


def speed_ft(piece: Piece, mode: Mode | None = None) -> float:
    """What a move in that mode may cost, or in its fastest.

    A swimmer or a climber keeps its land speed on ordinary ground. So it has the greater of the two speeds to spend,
    and the ground of the lesser costs more.
    """
    creature = piece.creature
    if mode == "walk":
        return conditions.speed_ft(piece)
    speeds = creature.speeds_ft
    if mode is None:
        return conditions.speed_ft(piece, max(speeds.values()))
    return conditions.speed_ft(piece, speeds[mode] if mode in OVER_OR_UNDER else max(speeds[mode], creature.speed_ft))


def describe_speeds(piece: Piece, say: Callable[[float], str]) -> list[tuple[Mode, str]]:
    """Each of its speeds as it is now. `say` words a speed in feet."""
    return [(mode, say(conditions.speed_ft(piece, feet))) for mode, feet in piece.creature.speeds_ft.items()]


def useful_modes(board: Board, piece: Piece) -> list[Mode]:
    """Its modes, less those that are the same as walking on this table."""
    modes = list(piece.creature.speeds_ft)
    if len(modes) == 1 or modes[0] != "walk":
        return modes
    kinds = {terrain.kind for terrain in board.field.terrain}
    needless = {"swim": kinds.isdisjoint(_WATER), "climb": kinds.isdisjoint(_SOLID) or _is_indoors(board)}
    return [mode for mode in modes if not needless.get(mode)]


def ground(board: Board, piece: Piece, mode: Mode) -> Ground:
    creature = piece.creature
    if mode == "walk" and not creature.subtypes:
        return Ground(board.geometry.scenery)
    barred = barred_kinds(board, creature, mode)
    if mode in OVER_OR_UNDER:
        return Ground(board.field.geometry.scenery_for(barred, _NOTHING))
    if mode == "walk":
        return Ground(board.geometry.scenery_for(barred, DOUBLE_COST))
    return board.geometry.derived(_mixed_grounds)(barred, mode, creature.speeds_ft[mode], creature.speed_ft)


def barred_kinds(board: Board, creature: Creature, mode: Mode) -> Kinds:
    """The terrain that the mode cannot cross."""
    passes_solids = "incorporeal" in creature.subtypes or mode == "burrow"
    if mode in ("fly", "climb") and not _is_indoors(board):
        passes_solids = True
    return (_NOTHING if passes_solids else _SOLID) | (_NOTHING if mode in ("fly", "swim") else _WATER)


def no_standing(creature: Creature) -> Kinds:
    """The terrain in which it cannot be placed, nor end a move."""
    return _SOLID if creature.fly_ft or creature.swim_ft else BLOCKS_MOVEMENT


def standing_room(board: Board, creature: Creature) -> Scenery:
    return board.field.geometry.scenery_for(no_standing(creature), _NOTHING)


def _is_indoors(board: Board) -> bool:
    return bool(board.field.options.get(INDOORS.name))


def _mixed_grounds(geometry: TerrainGeometry) -> Callable[[Kinds, Mode, float, float], Ground]:
    @lru_cache(maxsize=64)
    def mixed(barred: Kinds, mode: Mode, own_ft: float, land_ft: float) -> Ground:
        """For a swimmer or a climber, which goes at one speed in its element and at another on land."""
        most_ft = max(own_ft, land_ft)
        # A swimmer goes under a bridge, so its water is taken as it was drawn.
        drawn = [each.outline for each in geometry.terrain if each.kind == "water"]
        outlines = drawn if mode == "swim" else [outline for _, outline in geometry.outlines(_SOLID - barred)]
        element = fused(list(map(area_of, outlines)))
        own_cost = most_ft / own_ft * (_CLIMB_COST if mode == "climb" else 1)
        # A climber with no land speed has nothing else to go by.
        land_cost = most_ft / land_ft if land_ft else _IMPASSABLE if mode == "swim" else 1
        land = shapely.box(-1, -1, geometry.size[0] + 1, geometry.size[1] + 1) - element
        in_element = [SlowPatch(area, own_cost - 1) for area in polygons(element) if own_cost > 1]
        on_land = [SlowPatch(area, land_cost - 1) for area in polygons(land) if land_cost > 1]
        scenery = geometry.scenery_for(barred, DOUBLE_COST).with_patches([*in_element, *on_land], land_cost)
        return Ground(scenery, tuple(on_land) if land_cost == _IMPASSABLE else ())

    return mixed
