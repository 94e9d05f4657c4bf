"""The points at which an ability or an optional rule joins the basic game."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from game.board.board import Board
from game.board.creature import Attack
from game.board.effects import Ability
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.frozen import frozen
from game.rules.common.blows import Blow, History
from game.rules.common.consequences import Consequences

B = TypeVar("B", bound=Blow)


@frozen
class Hit:
    damage: int
    critical: bool = False
    took_hold: tuple[Ability, ...] = ()
    """The riders that the target failed against."""


class RuleHooks(Generic[B]):
    """Each point does nothing until it is overridden."""

    def on_aim(self, board: Board, blow: B, game: Consequences) -> B:
        """Changes the blow before it is rolled or previewed. Raises `Refusal` to forbid it."""
        return blow

    def on_hit(self, blow: B, history: History) -> tuple[B, History]:
        """Changes a blow that has hit, by what the hits before it did. The odds call this too, so it rolls nothing."""
        return blow, history

    def after_hit(self, play: Play, blow: B, hit: Hit, game: Consequences) -> Steps[None]:
        yield from ()

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        yield from ()

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        """Brings the rule's own state up to date with the board. It is not called while a tie lasts."""
        yield from ()

    def free_attacks(self, play: Play) -> Iterable[tuple[str, str, Attack]]:
        """Attacks that are now due outside any routine, each with its attacker and its target."""
        return ()

    def card_notes(self, board: Board, piece: Piece) -> Iterable[str]:
        return ()
