"""Gazes and auras, which an enemy meets as its go opens."""

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.chits import chit_family
from game.board.effects import Ability, DamageEffect
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.geometry.shapes import gap, within
from game.rules.common import conditions
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.effects.exposure import expose, survivors
from game.rules.common.effects.resolving import resolve
from game.rules.common.hooks import RuleHooks
from game.rules.common.sight import gap_measure, unseen, wall_between

_FACED = chit_family("faced")
"""Followed by a creature's name and its aura's, which is met once in a battle."""


class Auras(RuleHooks[Blow]):
    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        for owner in (play[each] for each in play.board.pieces.with_abilities):
            for ability in owner.creature.abilities:
                if ability.trigger in ("gaze", "aura") and _meets(play.board, play[name], owner, ability):
                    yield from _face(play, play[name], owner, ability, game)


def still_faces(piece: Piece, owner: Piece) -> bool:
    """Whether the owner has a gaze or an aura that the piece has yet to get used to."""
    abilities = owner.creature.abilities
    return any(each.trigger in ("gaze", "aura") and not piece.has(_chit(owner, each)) for each in abilities)


def _meets(board: Board, piece: Piece, owner: Piece, ability: Ability) -> bool:
    if not (piece.fighting and owner.fighting and board.are_enemies(piece, owner)) or conditions.is_felled(owner):
        return False
    if piece.has(_chit(owner, ability)) or not within(owner.square, piece.square, ability.range_ft / FEET_PER_INCH):
        return False
    if ability.trigger == "aura":
        return not wall_between(board, owner, piece)
    return not conditions.called(piece, "blinded") and not unseen(board, piece, owner, owner.name)


def _face(play: Play, piece: Piece, owner: Piece, ability: Ability, game: Consequences) -> Steps[None]:
    exposure = expose(owner, ability, piece, survivors(piece), each_saves=True)
    # Heat burns in every go, where a stench or a dread is got used to. The immune are told so only once.
    burns = any(isinstance(each, DamageEffect) for each in ability.effects)
    if exposure.spared or (ability.trigger == "aura" and not burns):
        play.lay(piece.name, {_chit(owner, ability): True})
    measure = gap_measure(owner, piece, game.say(gap(owner.square, piece.square)))
    yield from resolve(play, exposure, game, "gazes and auras", measures=(measure,))


def _chit(owner: Piece, ability: Ability) -> str:
    return f"{_FACED} {owner.creature.name}: {ability.name}"
