"""The lines of a piece's card that are the same in both games."""

from collections.abc import Iterator

from game.board.board import Board
from game.board.piece import Piece
from game.rules.common import spells
from game.rules.common.abilities import hooks_for
from game.rules.common.abilities.riders import unapplied
from game.rules.common.consequences import Consequences
from game.rules.common.effects.describing import describe_defences


def ability_notes(board: Board, piece: Piece, game: Consequences) -> Iterator[str]:
    creature = piece.creature
    for hooks in hooks_for(piece):
        yield from hooks.card_notes(board, piece)
    if creature.reduction:
        yield f"Damage reduction {creature.reduction}"
    yield from describe_defences(creature)
    for ability in (*creature.abilities, *piece.spells):
        words = spells.describe(piece, ability, game.say)
        yield words[:1].upper() + words[1:]
    if rakes := creature.rakes:
        yield f"Rakes what it holds or pounces on: {len(rakes)} x {rakes[0].bonus:+d} ({rakes[0].damage})"
    riders = (rider for routine in creature.routines for attack in routine for rider in unapplied(creature, attack))
    if left := {each.casefold(): each for each in (*riders, *creature.left_to_game_master)}:
        yield f"Left to the game master: {', '.join(left.values())}"
