"""The d20 roll against a number, for attacks and saves."""

from game.board.creature import SaveKind
from game.board.dice import D20
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.rules.common.conditions import modifiers, total

_SAVE_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}


def succeeds(face: int, bonus: int, needed: int) -> bool:
    """A natural 20 always does, and a natural 1 never."""
    return face == 20 or (face != 1 and face + bonus >= needed)


def chance(bonus: int, needed: int) -> float:
    return min(max(21 + bonus - needed, 1), 19) / 20


def arithmetic(face: int, bonus: int, others: tuple[Modifier, ...] = ()) -> str:
    """`17 + 4 - 2 (range) = 19`."""
    terms = [str(face), _term(bonus), *(f"{_term(value)} ({label})" for label, value in others)]
    return f"{' '.join(terms)} = {face + bonus + total(others)}"


def natural(face: int, bonus: int, needed: int) -> str:
    """A remark for a roll that went against its own arithmetic."""
    return f" on a natural {face}" if succeeds(face, bonus, needed) != (face + bonus >= needed) else ""


def save_chance(piece: Piece, kind: SaveKind, dc: int) -> float:
    return chance(_save_bonus(piece, kind) + total(modifiers(piece, "saves")), dc)


def save(play: Play, name: str, kind: SaveKind, dc: int, why: str = "", rule: str = "saves") -> Steps[bool]:
    piece = play[name]
    if kind not in _SAVE_NAMES:
        raise Refusal("A mass battle has Fortitude, Reflex and Will saves, and none against death.", "saves")
    what = f"{_SAVE_NAMES[kind]} save {why}".strip()
    bonus, others = _save_bonus(piece, kind), modifiers(piece, "saves")
    face = yield from roll(piece.side, f"{name}: {what}, DC {dc}", D20)
    passed = succeeds(face, bonus + total(others), dc)
    result = ("passed" if passed else "failed") + natural(face, bonus + total(others), dc)
    text = f"{name}, {what}: {arithmetic(face, bonus, others)} against DC {dc}: {result}."
    play.record(Noted(name, text=text, rule=rule))
    return passed


def _save_bonus(piece: Piece, kind: SaveKind) -> int:
    creature = piece.creature
    return {"ref": creature.ref, "will": creature.will}.get(kind, creature.fort)


def _term(value: int) -> str:
    return f"{'-' if value < 0 else '+'} {abs(value)}"
