"""Which save a piece makes against an ability, and rolling it."""

from game.board.dice import D20, d20_chance
from game.board.effects import Ability, Save, SaveKind
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.plans import arithmetic
from game.engine.play import Play, Steps, roll, roll_faces
from game.engine.prompts import Roll
from game.rules.common.consequences import Consequences
from game.rules.common.effects.defences import tags_of

SAVE_NAMES: dict[SaveKind, str] = {
    "fort": "Fortitude",
    "ref": "Reflex",
    "will": "Will",
    "death": "death",
    "wands": "wands",
    "paralysis": "paralysis",
    "breath": "breath",
    "spells": "spells",
    "grapple": "grapple",
}
_THIRD_EDITION: dict[SaveKind, SaveKind] = {
    "death": "fort",
    "wands": "ref",
    "paralysis": "fort",
    "breath": "ref",
    "spells": "will",
}


def save_against(ability: Ability, piece: Piece) -> Save | None:
    """An old-school figure uses the fitting one of its five saves, and any other piece one of its three."""
    kind, tags = ability.save, tags_of(ability)
    if kind is None:
        return None
    if piece.kind == "figure" and piece.creature.is_old_school:
        kind = _old_school(ability, tags) if kind in ("fort", "ref", "will") else kind
    elif not (piece.kind == "figure" and kind == "death"):
        kind = _THIRD_EDITION.get(kind, kind)
    return Save(kind, ability.dc, "fear" in tags)


def _old_school(ability: Ability, tags: frozenset[str]) -> SaveKind:
    if tags & {"paralysis", "petrification"}:
        return "paralysis"
    if tags & {"poison", "death", "disease"}:
        return "death"
    if ability.trigger == "cast" or ability.save == "will":
        return "spells"
    return "breath" if ability.trigger == "use" or ability.save == "ref" else "death"


def needs(piece: Piece, save: Save, game: Consequences) -> int:
    """The least that the d20 must show."""
    return save.dc - piece.creature.grapples_at if save.kind == "grapple" else game.save_needs(piece, save)


def pass_chance(piece: Piece, save: Save, game: Consequences) -> float:
    return d20_chance(needs(piece, save, game))


def roll_save(play: Play, name: str, save: Save, game: Consequences, why: str, rule: str) -> Steps[bool]:
    if save.kind != "grapple":
        return (yield from game.save(play, name, save, why, rule))
    bonus, what = play[name].creature.grapples_at, f"grapple check {why}".strip()
    face = yield from roll(play[name].side, f"{name}: {what}, needing {save.dc - bonus}", D20)
    passed = face + bonus >= save.dc
    sums = f"{arithmetic(face, bonus)} against {save.dc}"
    play.record(Noted(name, text=f"{name}, {what}: {sums}: {'passed' if passed else 'failed'}.", rule="grabs"))
    return passed


def roll_saves(play: Play, name: str, save: Save, count: int, game: Consequences, why: str) -> Steps[int]:
    """One for each of `count` creatures of a unit. Returns how many failed."""
    least = needs(play[name], save, game)
    what = f"{count} {SAVE_NAMES[save.kind]} {'checks' if save.kind == 'grapple' else 'saves'} {why}"
    faces = yield from roll_faces(Roll(play[name].side, f"{name}: {what}, needing {least}", D20, count, separate=True))
    failures = sum(face < least for face in faces)
    text = f"{name}, {what}, DC {save.dc}, needing {least}: {', '.join(map(str, faces))}: {failures} failed."
    play.record(Noted(name, text=text, rule="effects on units"))
    return failures
