"""Fast healing and regeneration."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.board import Board
from game.board.conditions import FELLED
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.rules.common import conditions
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.damage import LASTING
from game.rules.common.hooks import RuleHooks

_AT_ZERO = replace(FELLED, cause="at 0 hit points")


class Regeneration(RuleHooks[Blow]):
    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        yield from ()
        piece, times = play[name], game.multiplier(play[name])
        each, lasting = piece.creature.regeneration + piece.creature.fast_healing, piece.count(LASTING)
        if not piece.fighting or (amount := min(each * times, piece.max_hp - lasting - piece.hp)) <= 0:
            return
        verb = "regenerated" if piece.creature.regeneration else "healed"
        limit = f", up to the {lasting} that is lasting" if lasting and amount < each * times else ""
        text = f"{name} {verb} {each}{f' x{times}' if times > 1 else ''}{limit}."
        play.record(Noted(name, text=text, rule="regeneration"))
        game.heal(play, name, amount, None)

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        yield from ()
        for piece in (play[name] for name in play.board.pieces.with_abilities):
            if not (piece.creature.regeneration and piece.fighting):
                continue
            play.lay(piece.name, {LASTING: min(piece.count(LASTING), piece.max_hp - piece.hp) or None})
            if piece.hp <= 0 and not conditions.is_felled(piece):
                game.afflict(play, piece.name, _AT_ZERO, "regeneration", "")
            elif piece.hp and _AT_ZERO in piece.conditions:
                conditions.end(play, piece.name, _AT_ZERO, "no longer", "regeneration")

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        if piece.fighting and piece.has(LASTING):
            yield f"Lasting damage: {piece.count(LASTING)}"
