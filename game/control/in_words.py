"""Enemies' figures reduced to words, for players who should not know a monster's hit points or armour class."""

from collections import deque
from dataclasses import replace

from game.board.board import Board
from game.board.events import Attacked, Event, HitPointsChanged, InitiativeSet, Moved, Noted, SpellCast, Won
from game.board.piece import Piece
from game.board.pieces import Pieces

# Each word holds above its share of the hit points, and stands for the second figure, out of 100.
_WORDS = ((0.999, 100, "unhurt"), (0.75, 85, "scratched"), (0.5, 62, "wounded"), (0.25, 38, "badly wounded"))
_WORST = (0.0, 12, "near death")

_recent: deque[tuple[Board, str, Board]] = deque(maxlen=4)


def health(piece: Piece) -> str:
    """How hurt it looks."""
    if piece.hp <= 0:
        return "fallen"
    word = _band(piece)[2]
    return "shattered" if piece.kind == "unit" and word == _WORST[2] else word


def vague_board(board: Board, team: str) -> Board:
    """Every enemy has 100 hit points in all, and of those as many as its word stands for."""
    for exact, whose, vague in tuple(_recent):
        if exact is board and whose == team:
            return vague
    pieces = (
        replace(piece, hp=_band(piece)[1] if piece.hp > 0 else 0, max_hp=100)
        if _is_enemy(board, piece.name, team)
        else piece
        for piece in board.pieces.values()
    )
    _recent.append((board, team, vague := replace(board, pieces=Pieces(pieces))))
    return vague


def vague_event(event: Event, after: Board, team: str) -> Event | None:
    """Without the arithmetic that would tell an enemy's figures; None if that was all that it told."""
    name = getattr(event, "piece", None) or ""
    match event:
        case Attacked(target=target) if _is_enemy(after, name, team) or _is_enemy(after, target, team):
            verb = "attacked" if event.kind == "melee" else "shot at"
            return replace(event, text=f"{name} {verb} {target}: {'a hit' if event.hit else 'a miss'}.")
        case Won():
            return replace(event, text=event.text.partition(" Starting hit points")[0])
        case _ if not _is_enemy(after, name, team):
            return event
        case HitPointsChanged(change=change):
            piece = after.pieces[name]
            what = f"took {-change}" if change < 0 else "was healed"
            text = f"{name} {what}, and is {health(piece)}." if piece.hp > 0 else f"{name} {what}."
            return replace(event, text=text, hp=_band(piece)[1] if piece.hp > 0 else 0)
        case Moved():
            return replace(event, text=event.text and f"{name} moved.")
        case SpellCast(spell=spell):
            return replace(event, text=f"{name} used {spell.name}.")
        case InitiativeSet(count=count):
            return replace(event, text=event.text and f"{name}: initiative {count}.")
    if not _has_figures(event.text, after):
        return event
    return None if isinstance(event, Noted) else replace(event, text="")


def _band(piece: Piece) -> tuple[float, int, str]:
    return next((band for band in _WORDS if piece.hp > band[0] * piece.max_hp), _WORST)


def _is_enemy(board: Board, name: str, team: str) -> bool:
    return name in board.pieces and board.field.teams[board.pieces[name].side] != team


def _has_figures(text: str, board: Board) -> bool:
    """A number in a piece's name is none."""
    for name in sorted((name for name in board.pieces if name in text), key=len, reverse=True):
        text = text.replace(name, "")
    return any(map(str.isdigit, text))
