"""Damage, healing, conditions and death. In a tie all but the loss of hit points waits for the count to end."""

from dataclasses import replace
from itertools import count

from game.board.board import Board
from game.board.chits import Count, chit
from game.board.effects import Condition, Lasting
from game.board.events import HitPointsChanged, Noted, StateChanged
from game.board.piece import FIGHTING, Piece, State
from game.engine.play import Play, Steps
from game.rules.action_scene.chits import BREAKS, DYING, FELL, HURT, MOVE, OF_AN_ACTION, TIE
from game.rules.action_scene.figures.saves import roll_save
from game.rules.common.conditions import TO_COME, ToCome, as_known, called, end_mended, gain, mending_chit
from game.rules.common.damage import lose_hit_points, regain_hit_points
from game.rules.common.effects.defences import survives_at_zero
from game.rules.common.overrides import check_fit

_OVERKILL = chit("damage past 0", Count)
_HEALING = chit("healing to come", Count)
_SLAIN = chit("slain")

_BECAME = {
    "steady": "was steady again",
    "shaken": "was shaken",
    "fled": "fled",
    "surrendered": "surrendered",
    "unconscious": "fell",
    "dead": "died",
    "reserve": "went into reserve",
    "escaped": "escaped",
}


def in_tie(board: Board) -> bool:
    return TIE in board.chits


def fallen(piece: Piece) -> State:
    return "unconscious" if piece.player_character else "dead"


def change_state(play: Play, name: str, state: State) -> None:
    piece = play[name]
    if state == "unconscious" and not piece.on_table:
        check_fit(play.board, piece)
    rule = "death" if state in ("unconscious", "dead") else "morale"
    play.record(StateChanged(name, state, text=f"{name} {_BECAME[state]}.", rule=rule))
    play.lay(name, {BREAKS: None, DYING: None})
    if piece.fighting and state not in FIGHTING:
        play.lay(name, {FELL: state not in ("reserve", "escaped") or None, MOVE: None, **dict.fromkeys(OF_AN_ACTION)})


def hurt(play: Play, name: str, amount: int, by: str | None) -> Steps[None]:
    """What comes from no figure, such as the game master's hand, is no part of a tie."""
    yield from ()
    piece = play[name]
    if not piece.on_table:
        return
    lose_hit_points(play, name, amount, by)
    if by and in_tie(play.board):
        play.lay(name, {_OVERKILL: piece.count(_OVERKILL) + max(0, amount - piece.hp)})
    else:
        _suffer(play, name)


def slay(play: Play, name: str) -> None:
    """Kills outright, with no save."""
    piece = play[name]
    if in_tie(play.board):
        play.lay(name, {_SLAIN: True})
    elif piece.on_table:
        if piece.hp:
            play.record(HitPointsChanged(name, -piece.hp, 0))
        change_state(play, name, "dead")


def heal(play: Play, name: str, amount: int, by: str | None) -> None:
    piece = play[name]
    if by and in_tie(play.board):
        play.lay(name, {_HEALING: piece.count(_HEALING) + amount})
        return
    regain_hit_points(play, name, amount, by)
    end_mended(play, name)
    if piece.state == "unconscious":
        change_state(play, name, "steady")


def afflict(play: Play, name: str, condition: Condition, rule: str, lasting: Lasting = "") -> None:
    piece = play[name]
    if in_tie(play.board):
        waiting = piece.chits.get(TO_COME, ())
        play.lay(name, {TO_COME: (*waiting, ToCome(condition, rule, lasting))})
        return
    if not piece.on_table:
        return
    condition = as_known(piece, condition)
    if lasting and called(piece, condition.name):
        numbered = (f"{condition.name} {number}" for number in count(2))
        condition = replace(condition, name=next(each for each in numbered if not called(piece, each)))
    if gain(play, name, condition, rule, "round", lasting):
        play.lay(name, {mending_chit(condition.name): lasting == "until healed" or None})


def end_tie(play: Play) -> None:
    """Lands all that has waited. Healing is set against the whole damage, so that their order does not matter."""
    play.lay(None, {TIE: None})
    for piece in play.board.pieces.values():
        name = piece.name
        play.lay(name, dict.fromkeys((_OVERKILL, _HEALING, TO_COME, _SLAIN)))
        if not piece.on_table:
            continue
        if piece.has(_SLAIN):
            slay(play, name)
            continue
        if (healing := piece.count(_HEALING) - piece.count(_OVERKILL)) > 0:
            heal(play, name, healing, None)
        if piece.has(_OVERKILL):
            _suffer(play, name)
        for condition, rule, lasting in sorted(piece.chits.get(TO_COME, ()), key=str):
            afflict(play, name, condition, rule, lasting)


def save_the_dying(play: Play) -> Steps[None]:
    for piece in play.board.on_table():
        if piece.has(DYING):
            play.lay(piece.name, {DYING: None})
            if (yield from roll_save(play, piece.name, rule="death")):
                play.record(Noted(piece.name, text=f"{piece.name} lay unconscious, but alive.", rule="death"))
            else:
                change_state(play, piece.name, "dead")


def _suffer(play: Play, name: str) -> None:
    piece = play[name]
    play.lay(name, {HURT: True})
    if piece.hp == 0 and not (piece.fighting and survives_at_zero(piece)):
        if piece.state != fallen(piece):
            change_state(play, name, fallen(piece))
        play.lay(name, {DYING: piece.player_character or None})
