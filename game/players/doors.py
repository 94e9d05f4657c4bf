"""Getting through doors. It comes before a player's own choice, which takes closed doors for walls."""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely

from game.board.board import Board
from game.board.objectives import area_of, is_inside
from game.board.piece import Piece
from game.engine.orders import Move, Open, Order
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.outlines import points_of
from game.geometry.shapes import TOLERANCE_IN, within
from game.players.long_routes import long_routes_of
from game.players.move_builder import MoveBuilder, marker
from game.players.neighbours import neighbours
from game.players.offers import offered
from game.players.tactician.missions import mission_of, plays_for_time
from game.rules.common import doors, modes
from game.rules.common.doors import Door
from game.rules.common.sight import unseen, wall_between

_MOST_ENEMIES = 3
# A side that holds a gate opens it only when it is this much stronger than those outside.
_SALLY_ODDS = 1.5
# A piece seldom batters alone.
_HELPERS = 2
_NARROW_IN = 0.5


def door_order(rules: Ruleset, board: Board, decision: Decision) -> Order | None:
    """The next step through the first closed door on the piece's best way; None if that way has none."""
    piece = board.pieces[decision.piece]
    if decision.reaction or not doors.doors_of(board):
        return None
    opens, ways = offered(decision, Open), offered(decision, Move)
    if not (opens or ways or piece.name in decision.attackers):
        return None
    if not (passable := passable_doors(board, piece)):
        return None
    enemies = neighbours(board, piece, _MOST_ENEMIES).enemies
    if _has_a_fight(rules, board, piece, enemies) or not (goals := _goals(rules, board, piece, enemies)):
        return None
    if any("door" not in modes.barred_kinds(board, piece.creature, mode) for mode in piece.creature.speeds_ft):
        return None
    opened = with_open(board, passable)
    builder = MoveBuilder(rules, opened, piece, goals)
    if builder.cut_off:
        # It is too broad for any of them, but can still break one down for its friends and strike through the gap.
        narrow = MoveBuilder(rules, opened, replace(piece, counter_in=min(piece.counter_in, _NARROW_IN)), goals)
        door = None if narrow.cut_off else _first_door(board, narrow, passable)
        if not door or not _would_break(board, piece, door):
            return None
        toward = MoveBuilder(rules, board, piece, [doors.stand_in(board, piece, door)])
        return _batter(rules, board, decision, toward, door)
    if not (door := _first_door(board, builder, passable)):
        return None
    if (round_about := long_routes_of(board).between(piece.square, builder.target.square)) and (
        round_about.length_in <= builder.route.length_in + _delay_in(rules, board, piece, door)
    ):
        return None
    if Open(piece.name, door.name) in opens:
        return Open(piece.name, door.name)
    return _batter(rules, board, decision, builder, door)


def passable_doors(board: Board, piece: Piece) -> list[Door]:
    """The closed doors that it would open or break."""
    closed = (door for door in doors.doors_of(board) if door.terrain.state == "closed")
    return [door for door in closed if _would_open(board, piece, door) or _would_break(board, piece, door)]


def _batter(rules: Ruleset, board: Board, decision: Decision, builder: MoveBuilder, door: Door) -> Order | None:
    """A blow at the door, or else a move toward it, or else a shot."""
    piece, ways = builder.piece, offered(decision, Move)
    plans = _attacks(rules, board, piece, door) if piece.name in decision.attackers else []
    if blow := next((plan for plan in plans if not plan.ranged), None):
        return blow.order
    move = _advance(rules, board, builder, door, ways[0]) if ways else None
    return move or (plans[0].order if plans else None)


def _has_a_fight(rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> bool:
    """Whether an enemy is at hand, or in sight of a piece that fights from afar."""
    attacks = (attack for routine in piece.creature.routines for attack in routine)
    shoots = any(attack.kind == "ranged" and not attack.thrown for attack in attacks)
    far_in = math.inf if piece.spells else (rules.range_in(board, piece) or 0) if shoots else 0
    near_in = max(rules.reach_in(board, piece) or 0, piece.counter_in / 4)
    return any(
        (within(piece.square, enemy.square, near_in) and not wall_between(board, piece, enemy))
        or (far_in and within(piece.square, enemy.square, far_in) and not unseen(board, piece, enemy, ""))
        for enemy in enemies
    )


def _goals(rules: Ruleset, board: Board, piece: Piece, enemies: Sequence[Piece]) -> Sequence[Piece]:
    """Whom it is making for, or a speck in the area that it is to take."""
    if mission := mission_of(rules, board, piece):
        if is_inside(piece.at, mission.objective.outline):
            return ()
        return [marker(piece, points_of(area_of(mission.objective.outline).point_on_surface())[0])]
    return () if plays_for_time(board, piece) else enemies


def _would_open(board: Board, piece: Piece, door: Door) -> bool:
    if not doors.opens_for(board, piece, door.terrain):
        return False
    if door.terrain.held_by is None or not door.terrain.hp:
        return True
    fighting = [other for other in board.pieces.values() if other.in_battle]
    theirs = sum(other.hp for other in fighting if board.are_enemies(piece, other))
    return sum(other.hp for other in fighting) - theirs > _SALLY_ODDS * theirs


def _would_break(board: Board, piece: Piece, door: Door) -> bool:
    armed = any(attack.damage for routine in piece.creature.routines for attack in routine)
    return armed and bool(door.terrain.hp) and not doors.opens_for(board, piece, door.terrain)


def with_open(board: Board, opened: Sequence[Door]) -> Board:
    terrain = list(board.field.terrain)
    for door in opened:
        terrain[door.number] = replace(door.terrain, open=True)
    return replace(board, field=replace(board.field, terrain=tuple(terrain)))


def _first_door(board: Board, builder: MoveBuilder, candidates: Sequence[Door]) -> Door | None:
    route = shapely.LineString([builder.piece.at, *builder.route.waypoints])
    met = [(route.project(cut.centroid), door) for door in candidates if not (cut := route & door.area).is_empty]
    return min(met, key=lambda each: each[0])[1] if met else None


def _delay_in(rules: Ruleset, board: Board, piece: Piece, door: Door) -> float:
    """How far it could go in the time that the door will take."""
    move_in = rules.mobility(board, piece.with_chits({})).attack_allowance_in
    if doors.opens_for(board, piece, door.terrain):
        return move_in / 2
    dice = (attack.damage for routine in piece.creature.routines for attack in routine if attack.damage)
    creatures = math.ceil(piece.hp / piece.creature.hp) if piece.kind == "unit" else 1
    each_go = max(max(each.mean for each in dice), 1) * creatures * _HELPERS
    return move_in * math.ceil((door.terrain.hp or 0) / each_go)


def _attacks(rules: Ruleset, board: Board, piece: Piece, door: Door) -> list[AttackPlan]:
    """The strongest first."""
    if not _would_break(board, piece, door):
        return []
    plans = rules.plan_attacks(board, piece, doors.stand_in(board, piece, door))
    return sorted((plan for plan in plans if not (plan.refusal or plan.provokes)), key=lambda plan: -plan.mean_damage)


def _advance(rules: Ruleset, board: Board, builder: MoveBuilder, door: Door, way: Move) -> Move | None:
    """Along the way that the open door would give, until the closed one stops it."""
    piece, path = builder.piece, builder.onward(builder.attack_allowance_in or builder.allowance_in)
    middle = door.area.centroid
    if not (planned := builder.move(path, (middle.x, middle.y), way)):
        return None
    stopped = rules.plan_move(board, planned.order).path
    order = builder.move(tuple(dict.fromkeys(pose.at for pose in stopped[1:])), (middle.x, middle.y), way)
    if not order or (plan := rules.plan_move(board, order.order)).refusal:
        return None
    end = plan.path[-1]
    return order.order if math.dist(end.at, piece.at) > TOLERANCE_IN or end.facing != piece.pose.facing else None
