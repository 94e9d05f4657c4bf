"""What happens to a piece as its go opens and ends, and as a turn ends. Each game says when those moments are."""

from collections.abc import Callable

from game.board.creature import Attack
from game.board.effects import Condition
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.rules.common import conditions, zones
from game.rules.common.abilities import hooks_on
from game.rules.common.consequences import Consequences
from game.rules.common.hits import HISTORY

FreeAttack = Callable[[Play, str, str, Attack], Steps[object]]
"""Makes one attack outside a routine, by a piece on a target."""


def go_opens(play: Play, name: str, game: Consequences) -> Steps[None]:
    for hooks in hooks_on(play.board):
        if play[name].on_table:
            yield from hooks.go_opens(play, name, game)


def go_ends(play: Play, name: str) -> None:
    piece = play[name]
    if piece.has(HISTORY):
        play.lay(name, {HISTORY: None})
    for condition in piece.conditions:
        if condition.goes == 0:
            conditions.end(play, name, condition)


def settle(play: Play, game: Consequences, strike: FreeAttack) -> Steps[None]:
    """Lets every ability catch up with what has just happened."""
    for hooks in hooks_on(play.board):
        for name, target, attack in hooks.free_attacks(play):
            yield from strike(play, name, target, attack)
    for hooks in hooks_on(play.board):
        yield from hooks.settle(play, game)


def ongoing_damage(
    play: Play, game: Consequences, spared: Callable[[Piece, Condition], bool] = lambda piece, condition: False
) -> Steps[None]:
    """Deals what conditions deal once a turn."""
    for piece in [play[name] for name in play.board.pieces.with_conditions]:
        for each in piece.conditions:
            if each.ongoing and play[piece.name].on_table and not spared(piece, each):
                amount = max(
                    each.ongoing.floor, (yield from roll(piece.side, f"{piece.name}: {each.name}", each.ongoing))
                )
                text = f"{piece.name}, {each.name}: {each.ongoing} = {amount}."
                play.record(Noted(piece.name, text=text, rule="conditions"))
                if amount:
                    yield from game.hurt(play, piece.name, amount, None)


def wear_off(play: Play) -> None:
    """Ends the conditions and the zones whose last turn this is."""
    zones.wear_off(play)
    for name in play.board.pieces.with_conditions:
        for each in play[name].conditions:
            if each.until_turn is not None and each.until_turn <= play.board.turn:
                conditions.end(play, name, each)
