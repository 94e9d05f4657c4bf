"""Saving throws."""

from game.board.dice import D20, d20_chance
from game.board.effects import Save
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.rules.action_scene.figures.stats import death_save
from game.rules.common.conditions import save_modifiers, total
from game.rules.common.effects.saving import SAVE_NAMES

_THIRD_EDITION = ("fort", "ref", "will")
DEATH = Save("death")


def save_needs(piece: Piece, save: Save = DEATH) -> int:
    """The least that the d20 must show. An old-school save has no DC, and no natural 1 or 20."""
    creature, bonus = piece.creature, total(save_modifiers(piece, save))
    if save.kind not in _THIRD_EDITION:
        return dict(creature.old_saves).get(save.kind, death_save(creature)) - bonus
    return min(max(save.dc - bonus - int(getattr(creature, save.kind)), 2), 20)


def save_chance(piece: Piece) -> float:
    """Of the save against death."""
    return d20_chance(save_needs(piece))


def roll_save(play: Play, name: str, save: Save = DEATH, why: str = "", rule: str = "saves") -> Steps[bool]:
    piece, title = play[name], SAVE_NAMES[save.kind]
    title = f"{title} save" if save.kind in _THIRD_EDITION else f"save against {title}"
    if why.startswith("against") and save.kind not in _THIRD_EDITION:
        why = "" if title.endswith(why) else f"({why.removeprefix('against ')})"
    what, needs = f"{title} {why}".strip(), save_needs(piece, save)
    face = yield from roll(piece.side, f"{name}: {what}, needing {needs}", D20)
    text = f"{name}, {what}: rolled {face}, needing {needs}: {'passed' if face >= needs else 'failed'}."
    play.record(Noted(name, text=text, rule=rule))
    return face >= needs
