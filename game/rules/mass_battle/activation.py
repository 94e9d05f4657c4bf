"""What the active piece is offered."""

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import DoOther, End, Move, Rally, StandBy
from game.engine.prompts import Decision, Offer
from game.geometry.shapes import TOLERANCE_IN
from game.rules.common import doors, spells
from game.rules.common.abilities import breath
from game.rules.common.conditions import rooted_by
from game.rules.common.routines import ROUTINE
from game.rules.mass_battle.attacks import attacks_left, cannot_attack, cannot_use
from game.rules.mass_battle.characters import RALLY_DC, RALLY_IN, cannot_act, cannot_cast
from game.rules.mass_battle.chits import COVERED, MOVED, OF_AN_ACTIVATION
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.movement import ground_left_in, mobility
from game.rules.mass_battle.opportunity import threatened
from game.rules.mass_battle.scale import inches, move_in


def decision(board: Board) -> Decision | None:
    if board.winner or board.active is None:
        return None
    piece = board.pieces[board.active]
    name = piece.name
    offers: list[Offer] = []
    choices = []
    double = ""
    tired = piece.has(COVERED) and ground_left_in(piece) <= TOLERANCE_IN
    if may_move := not (piece.has(MOVED) or tired or rooted_by(piece)):
        able = mobility(board, piece)
        verb, single_in = "move" if able.mode == "walk" else able.mode, move_in(piece, able.mode)
        choices.append(f"{verb} up to {inches(min(able.allowance_in, single_in))}")
        double = f", or only {verb} {inches(able.allowance_in)}" if able.allowance_in > single_in else ""
        offers.append(Offer("Move", Move(name), "move", "Drag the counter"))
        if not piece.has(ROUTINE) and threatened(board, piece):
            hint = 'Give up attacking, and the first 1" of the move draws no attack of opportunity'
            offers.append(Offer("Withdraw", Move(name, withdraw=True), "move", hint))
    if may_attack := not cannot_attack(piece):
        begun = piece.has(ROUTINE)
        choices.append(f"attack again ({attacks_left(piece)} left)" if begun else "attack")
    ready, not_ready = (
        ((), ()) if not piece.creature.abilities or cannot_use(piece) else breath.offers(board, piece, GAME)
    )
    if piece.kind == "unit" and piece.spells and not cannot_cast(piece):
        ready += spells.offers(piece, inches)
    offers += ready
    if ready and not may_attack:
        choices.append("use an ability")
    if not cannot_act(piece):
        choices.append("take another action")
        offers += _actions(piece)
    offers += [*doors.offers(board, piece, GAME), *_endings(piece)]
    text = f"{name} may {_listed(choices)}{double}." if choices else f"{name} can do no more in this activation."
    if tired:
        text += " It has covered all its ground for this turn."
    return Decision(
        piece.side,
        name,
        text,
        tuple(offers),
        (name,) if may_move else (),
        (name,) if may_attack else (),
        not_ready=not_ready,
    )


def untouched(piece: Piece) -> bool:
    """Whether it has done nothing yet in this activation."""
    return not any(map(piece.has, OF_AN_ACTIVATION))


def _actions(character: Piece) -> list[Offer]:
    name = character.name
    offers = [
        *(() if cannot_cast(character) else spells.offers(character, inches)),
        Offer("Other…", DoOther(name), "note", "Anything else, with a note for the log"),
    ]
    if character.leadership is None:
        return offers
    hint = f"A unit within {inches(RALLY_IN)}: DC {RALLY_DC['shaken']} if shaken, DC {RALLY_DC['broken']} if broken"
    return [Offer("Rally", Rally(name, ""), "target", hint), *offers]


def _endings(piece: Piece) -> list[Offer]:
    if piece.kind == "unit":
        return [Offer("End activation", End(piece.name), usual=True)]
    return [
        Offer("Stand by", StandBy(piece.name), hint="Pass every phase until the next turn, or until attacked"),
        Offer("Pass" if untouched(piece) else "End phase", End(piece.name), usual=True),
    ]


def _listed(choices: list[str]) -> str:
    if len(choices) == 3:
        return f"{choices[0]} and {choices[1]} or {choices[2]}"
    return " and ".join(choices) if " up to " in choices[0] else " or ".join(choices)
