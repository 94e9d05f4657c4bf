"""A figure's go stays open while it can do something with a door."""

from game.board.board import Board
from game.board.piece import Piece
from game.engine.play import Play
from game.rules.action_scene.chits import AT_A_DOOR, COMBAT, MOVEMENT
from game.rules.action_scene.combat import attacks
from game.rules.action_scene.figures.consequences import GAME
from game.rules.common import doors


def can_use_one(board: Board, piece: Piece) -> bool:
    return board.phase in (MOVEMENT, COMBAT) and any(doors.usable(board, piece, GAME))


def can_attack_one(board: Board, piece: Piece) -> bool:
    return board.phase == COMBAT and any(
        choice.blows
        for door in doors.to_break(board, piece)
        for choice in attacks.choices(board, piece, door, "action")
    )


def after_move(play: Play, name: str) -> None:
    if play[name].fighting and can_use_one(play.board, play[name]):
        play.lay(name, {AT_A_DOOR: True})
