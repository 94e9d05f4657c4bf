"""One attack on one target, as it stands before any die is rolled, and the points at which other rules join in."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from game.board.board import Board
from game.board.creature import Routine
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.frozen import frozen
from game.rules.action_scene.figures.stats import thac0
from game.rules.common.blows import Blow
from game.rules.common.conditions import total
from game.rules.common.damage import Harm
from game.rules.common.hooks import RuleHooks


@frozen
class Contest:
    """What takes the place of the roll to hit and all that follows it."""

    against: str
    chance: float
    run: Callable[[Play, "SceneBlow"], Steps[None]]


@dataclass(frozen=True)
class SceneBlow(Blow):
    factors: tuple[Modifier, ...] = ()
    absorbed: tuple[Modifier, ...] = ()
    effect: str = ""
    """What a hit does in place of damage."""
    averted: float = 0
    """The chance that the first hit of the routine is turned aside."""
    contest: Contest | None = None

    @property
    def ac(self) -> int:
        return self.plain_ac - total(self.to_ac)

    @property
    def against(self) -> str:
        """`AC 2, 4 better for cover in the woods`."""
        reasons = (f", {abs(value)} {'better' if value > 0 else 'worse'} for {why}" for why, value in self.to_ac)
        return f"AC {self.ac}{''.join(reasons)}"

    @property
    def needs(self) -> int:
        return thac0(self.attacker.creature) - self.ac - total(self.to_hit)

    @property
    def harm(self) -> Harm | None:
        """The dice of a hit; None if it takes no hit points."""
        parts = () if self.effect else self.parts()
        return Harm(parts) if parts else None

    @property
    def factor(self) -> int:
        return math.prod(each.value for each in self.factors)


class SceneHooks(RuleHooks[SceneBlow]):
    """With the points that only an action scene has."""

    def more_routines(self, board: Board, attacker: Piece, target: Piece) -> tuple[Routine, ...]:
        """Single attacks beside the creature's own."""
        return ()

    def averts_hit(self, play: Play, blow: SceneBlow) -> Steps[bool]:
        """Between the roll to hit and the damage. True makes the hit a miss."""
        yield from ()
        return False

    def after_move(self, play: Play, name: str, straight_in: float) -> None:
        """`straight_in` is how much of the move's end ran in one line."""

    def move_notes(self, board: Board, piece: Piece, straight_in: float) -> tuple[str, ...]:
        return ()

    def priority(self, board: Board, piece: Piece) -> int:
        """Above 0 the figure acts before every count of the combat phase, and below 0 after them all."""
        return 0

    def forbids_spell(self, board: Board, piece: Piece) -> Refusal | None:
        return None


def listed(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{value:+d} {label}" for label, value in modifiers)
