"""The lines of a piece's card that are the same in both games."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from game.board.board import Board
from game.board.creature import Attack, Routine
from game.board.piece import Piece
from game.engine.views import Card
from game.rules.common import spells
from game.rules.common.abilities import hooks_for, zone_hooks
from game.rules.common.abilities.breath import as_used
from game.rules.common.abilities.riders import unapplied
from game.rules.common.consequences import Consequences
from game.rules.common.effects.describing import describe_defences
from game.rules.common.names import capitalised


def attack_heads(routine: Routine) -> Iterator[tuple[str, Attack]]:
    """One for each run of attacks that differ only in bonus, with its heading: `2 x claw +9` or `sword +11/+6`."""
    for attack, alike in groupby(routine, key=lambda each: replace(each, bonus=0)):
        bonuses = [f"{each.bonus:+d}" for each in alike]
        count = f"{len(bonuses)} x " if len(set(bonuses)) == 1 < len(bonuses) else ""
        to_hit = "always hits" if attack.automatic else bonuses[0] if count else "/".join(bonuses)
        yield f"{count}{attack.name} {to_hit}", attack


def with_abilities(card: Card, board: Board, piece: Piece, game: Consequences) -> Card:
    """`card` with the piece's defences and abilities, and what is left to the game master."""
    creature = piece.creature
    status = (note for hooks in (*hooks_for(piece), *zone_hooks(board)) for note in hooks.card_notes(board, piece))
    reduction = [f"Damage reduction {creature.reduction}"] if creature.reduction else []
    abilities = [
        (capitalised(each.name), spells.describe(piece, each, game.say).removeprefix(f"{each.name}: "))
        for each in (*(as_used(piece, each) for each in creature.abilities), *piece.spells)
    ]
    if rakes := creature.rakes:
        abilities.append(
            ("Rakes", f"{len(rakes)} x {rakes[0].bonus:+d} ({rakes[0].damage}) on what it holds or pounces on")
        )
    riders = (rider for routine in creature.routines for attack in routine for rider in unapplied(creature, attack))
    return replace(
        card,
        status=(*card.status, *status),
        defences=(*reduction, *describe_defences(creature)),
        abilities=tuple(abilities),
        left=tuple({each.casefold(): each for each in (*riders, *creature.left_to_game_master)}.values()),
    )
