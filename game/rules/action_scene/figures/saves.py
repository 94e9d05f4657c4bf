"""Saving throws."""

from game.board.creature import SaveKind
from game.board.dice import D20
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.rules.action_scene.figures.stats import death_save
from game.rules.common.conditions import modifiers, total

_NAMES = {"death": "save against death", "fort": "Fortitude save", "ref": "Reflex save", "will": "Will save"}


def save_needs(piece: Piece, kind: SaveKind = "death", dc: int = 0) -> int:
    """The least that the d20 must show. A save against death has no DC, and no natural 1 or 20."""
    creature, bonus = piece.creature, total(modifiers(piece, "saves"))
    if kind == "death":
        return death_save(creature) - bonus
    return min(max(dc - bonus - int(getattr(creature, kind)), 2), 20)


def save_chance(piece: Piece, kind: SaveKind = "death", dc: int = 0) -> float:
    return min(max(21 - save_needs(piece, kind, dc), 0), 20) / 20


def save(
    play: Play, name: str, kind: SaveKind = "death", dc: int = 0, why: str = "", rule: str = "saves"
) -> Steps[bool]:
    piece = play[name]
    what, needs = f"{_NAMES[kind]} {why}".strip(), save_needs(piece, kind, dc)
    face = yield from roll(piece.side, f"{name}: {what}, needing {needs}", D20)
    text = f"{name}, {what}: rolled {face}, needing {needs}: {'passed' if face >= needs else 'failed'}."
    play.record(Noted(name, text=text, rule=rule))
    return face >= needs
