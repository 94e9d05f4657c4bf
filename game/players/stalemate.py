"""When a battle between computer players is called a draw."""

import math
from collections.abc import Callable

import shapely

from game.board.board import Board
from game.board.events import TurnBegan
from game.board.objectives import area_of
from game.board.piece import Piece
from game.board.progress import progress_of
from game.engine.match import Match
from game.players.long_routes import long_routes_of
from game.players.neighbours import neighbours
from game.rules.common.damage import quiet_turns
from game.rules.common.secrets import has_secrets

_MOST_QUIET_TURNS = 10
# Looking through every room takes longer.
_MOST_TURNS_OF_SEARCH = 30
# Healing without a limit can keep up with the damage for ever.
_MOST_TURNS = 500
_CLOSING_TURNS = 4
_LEAST_CLOSING_IN = 0.25


def stalled(match: Match) -> bool:
    """Whether a battle with no person in it is to be ended with `CallDraw`.

    It is when a turn opens after ten with no damage, or 30 among secrets, and the sides have stopped closing.
    Their distance must keep falling to put that off, so pieces that go to and fro cannot do so for long.
    """
    board = match.board
    if board.played_on or match.in_flight:
        return False
    if board.turn > _MOST_TURNS:
        return True
    if _has_more_to_come(board):
        return False
    most_turns = _MOST_TURNS_OF_SEARCH if has_secrets(board) else _MOST_QUIET_TURNS
    if quiet_turns(board) < most_turns or not _turn_opened_by(match, match.orders - 1):
        return False
    earlier = _board_in_turn(match, board.turn - _CLOSING_TURNS)
    if _to_areas_in(earlier) - _to_areas_in(board) > _LEAST_CLOSING_IN:
        return False
    return not any(_closed(earlier, board, distance_in) for distance_in in (_straight_in, _by_route_in))


def _has_more_to_come(board: Board) -> bool:
    """Whether reserves, or an objective that time alone will settle, can still change the result."""
    field = board.field
    held = any(
        each.kind == "hold" and not each.points and progress_of(board, number).team
        for number, each in enumerate(field.objectives)
    )
    return bool(board.pieces.reserves or held or (field.objectives and field.turn_limit))


def _to_areas_in(board: Board) -> float:
    """How far the pieces are from the objectives' areas, all together."""
    centres = [shapely.Point(piece.at) for piece in board.on_table()]
    areas = (area_of(each.outline) for each in board.field.objectives if each.outline)
    return sum(float(shapely.distance(area, centres).sum()) for area in areas)


def _turn_opened_by(match: Match, number: int) -> int | None:
    """The first turn that the entry with this number began."""
    return next((event.turn for event in match.entry(number).events if isinstance(event, TurnBegan)), None)


def _board_in_turn(match: Match, turn: int) -> Board:
    """As it stood after the order that began that turn."""
    numbers = reversed(range(match.orders))
    number = next((each for each in numbers if (_turn_opened_by(match, each) or math.inf) <= turn), 0)
    return match.board_after(number + 1)


def _closed(earlier: Board, now: Board, distance_in: Callable[[Board, Piece, Piece], float]) -> bool:
    """Whether the pieces are nearer to their nearest enemies than they were, taken all together."""
    gained_in = 0.0
    for piece in now.on_table():
        if piece.fighting and (enemies := neighbours(now, piece, 1)[0]):
            then = [earlier.pieces.get(each.name, each) for each in (piece, enemies[0])]
            gained_in += distance_in(earlier, *then) - distance_in(now, piece, enemies[0])
    return gained_in > _LEAST_CLOSING_IN


def _straight_in(board: Board, piece: Piece, enemy: Piece) -> float:
    return math.dist(piece.at, enemy.at)


def _by_route_in(board: Board, piece: Piece, enemy: Piece) -> float:
    """Round walls and water, where the way to an enemy may lead away from it."""
    route = long_routes_of(board).between(piece.square, enemy.square) if piece.at != enemy.at else None
    return route.length_in if route else math.dist(piece.at, enemy.at)
