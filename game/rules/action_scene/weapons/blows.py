"""One attack on one target, as it stands before any die is rolled, and the points at which other rules join in."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from game.board.board import Board
from game.board.creature import Attack, Routine
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.rules.action_scene.figures.stats import thac0
from game.rules.common.conditions import total
from game.rules.common.damage import Harm

Occasion = Literal["action", "wait", "runner"]
"""In the combat phase, as opportunity fire, or at a foe that turns to run."""


@dataclass(frozen=True, slots=True)
class Contest:
    """What takes the place of the roll to hit and all that follows it."""

    against: str
    chance: float
    run: Callable[[Play, "SceneBlow"], Steps[None]]


@dataclass(frozen=True, slots=True)
class SceneBlow:
    attacker: Piece
    target: Piece
    attack: Attack
    occasion: Occasion
    gap_in: float
    to_hit: tuple[Modifier, ...] = ()
    to_ac: tuple[Modifier, ...] = ()
    """What is good for the target is positive, and so lowers its AC."""
    to_damage: tuple[Modifier, ...] = ()
    factors: tuple[Modifier, ...] = ()
    absorbed: tuple[Modifier, ...] = ()
    effect: str = ""
    """What a hit does in place of damage."""
    averted: float = 0
    """The chance that the first hit of the routine is turned aside."""
    notes: tuple[str, ...] = ()
    contest: Contest | None = None

    @property
    def melee(self) -> bool:
        return self.attack.kind == "melee"

    @property
    def ac(self) -> int:
        creature = self.target.creature
        touch_ac = creature.touch_ac if self.attack.touch else None
        return (creature.ac if touch_ac is None else touch_ac) - total(self.to_ac)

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
        dice, extra = self.attack.damage, self.attack.extra
        if self.effect or not (dice or extra):
            return None
        return Harm(dice and dice.plus(total(self.to_damage)), extra=extra)

    @property
    def factor(self) -> int:
        return math.prod(each.value for each in self.factors)


@dataclass(frozen=True, slots=True)
class Hit:
    damage: int
    critical: bool


class RuleHooks:
    """A rule that joins the basic game at these named points. Each point does nothing until it is overridden."""

    def more_routines(self, board: Board, attacker: Piece, target: Piece) -> tuple[Routine, ...]:
        """Single attacks beside the creature's own."""
        return ()

    def on_aim(self, board: Board, blow: SceneBlow) -> SceneBlow:
        """Changes the blow before it is rolled or previewed. Raises `Refusal` to forbid it."""
        return blow

    def averts_hit(self, play: Play, blow: SceneBlow) -> Steps[bool]:
        """Between the roll to hit and the damage. True makes the hit a miss."""
        yield from ()
        return False

    def after_hit(self, play: Play, blow: SceneBlow, hit: Hit) -> Steps[None]:
        yield from ()

    def after_move(self, play: Play, name: str, straight_in: float) -> None:
        """`straight_in` is how much of the move's end ran in one line."""

    def move_notes(self, board: Board, piece: Piece, straight_in: float) -> tuple[str, ...]:
        return ()

    def haste(self, board: Board, piece: Piece) -> int:
        """Above 0 the figure acts before every count of the combat phase, and below 0 after them all."""
        return 0

    def forbids_spell(self, board: Board, piece: Piece) -> Refusal | None:
        return None

    def settle(self, play: Play) -> None:
        """Brings the rule's own conditions up to date. It is not called while a tie lasts."""

    def card_notes(self, board: Board, piece: Piece) -> Iterable[str]:
        return ()


def listed(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{value:+d} {label}" for label, value in modifiers)
