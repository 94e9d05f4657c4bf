"""The d20 roll against a number, for attacks and saves."""

from game.board.dice import D20
from game.board.effects import Save, SaveKind
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.plans import arithmetic
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.rules.common.conditions import save_modifiers, total
from game.rules.common.effects.saving import SAVE_NAMES


def succeeds(face: int, bonus: int, needed: int) -> bool:
    """A natural 20 always does, and a natural 1 never."""
    return face == 20 or (face != 1 and face + bonus >= needed)


def chance(bonus: int, needed: int) -> float:
    return min(max(21 + bonus - needed, 1), 19) / 20


def natural(face: int, bonus: int, needed: int) -> str:
    """A remark for a roll that went against its own arithmetic."""
    return f" on a natural {face}" if succeeds(face, bonus, needed) != (face + bonus >= needed) else ""


def save_needs(piece: Piece, save: Save) -> int:
    """The least that the d20 must show."""
    return min(max(save.dc - _save_bonus(piece, save.kind) - total(save_modifiers(piece, save)), 2), 20)


def roll_save(play: Play, name: str, save: Save, why: str = "", rule: str = "saves") -> Steps[bool]:
    piece, dc = play[name], save.dc
    if save.kind not in ("fort", "ref", "will"):
        raise Refusal(f"A mass battle has Fortitude, Reflex and Will saves, and none against {save.kind}.", "saves")
    what = f"{SAVE_NAMES[save.kind]} save {why}".strip()
    bonus, others = _save_bonus(piece, save.kind), save_modifiers(piece, save)
    face = yield from roll(piece.side, f"{name}: {what}, DC {dc}", D20)
    passed = succeeds(face, bonus + total(others), dc)
    result = ("passed" if passed else "failed") + natural(face, bonus + total(others), dc)
    text = f"{name}, {what}: {arithmetic(face, bonus, others)} against DC {dc}: {result}."
    play.record(Noted(name, text=text, rule=rule))
    return passed


def _save_bonus(piece: Piece, kind: SaveKind) -> int:
    creature = piece.creature
    return {"ref": creature.ref, "will": creature.will}.get(kind, creature.fort)
