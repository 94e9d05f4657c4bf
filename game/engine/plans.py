"""What an order would do. The rules carry out these same plans, so a preview cannot disagree with a result."""

import math
from collections.abc import Callable
from typing import NamedTuple

from shapely import Polygon

from game.board.chits import Chit
from game.board.creature import Mode
from game.board.effects import Condition
from game.board.events import Measure
from game.board.piece import Piece, State
from game.engine.orders import MakeAttack
from game.engine.refusal import Refusal
from game.frozen import frozen
from game.geometry.shapes import Pose


@frozen
class Provocation:
    """`by` may attack the mover when it reaches `pose`, on the leg that ends at the plan's `path[leg]`."""

    by: str
    pose: Pose
    leg: int
    why: str = ""
    whole_routine: bool = False
    """Whether it strikes with all its melee attacks, and not with one."""


@frozen
class MovePlan:
    path: tuple[Pose, ...]
    """From where the piece stands to where it stops. It is cut short at an obstacle or at the allowance."""
    used_in: float
    allowance_in: float
    stopped_by: str | None = None
    provocations: tuple[Provocation, ...] = ()
    notes: tuple[str, ...] = ()
    """What else the player should know before the drop, such as slow ground or a forfeited attack."""
    refusal: Refusal | None = None
    """Why the order as given would be refused. A path that is too long is legal once cut to `path`."""
    too_far: bool = False
    mode: Mode = "walk"
    zone_warnings: tuple[str, ...] = ()
    """What each zone on its path would do."""
    zone_damage: float = 0
    """The hit points that the zones on its path can be expected to take."""
    zone_hold: float = 0
    """The chance that one of them halts it."""
    earned: tuple[tuple[str, Chit], ...] = ()
    """The chits that it leaves on the piece to allow an attack, such as a charge."""

    def arrived(self, piece: Piece) -> Piece:
        """The piece as it would stand after the move, for planning its attack."""
        moved = piece.moved_to(self.path[-1])
        return moved.with_chits({**piece.chits, **dict(self.earned)}) if self.earned else moved


@frozen
class Mobility:
    """The limits on a piece's move, for path-finding."""

    allowance_in: float
    attack_allowance_in: float
    """The longest move after which it can still attack."""
    passes: Callable[[Piece], bool]
    """Whether it may go through that piece. No move ends on one."""
    turn_allowance_in: float = math.inf
    """The limit on all its moves of one turn together, where it has several goes."""
    mode: Mode = "walk"


class Modifier(NamedTuple):
    label: str
    value: int


def arithmetic(face: int, bonus: int, others: tuple[Modifier, ...] = ()) -> str:
    """A roll as the log gives it: `17 + 4 - 2 (range) = 19`."""
    terms = [(bonus, ""), *((value, f" ({label})") for label, value in others)]
    added = "".join(f" {'-' if value < 0 else '+'} {abs(value)}{label}" for value, label in terms)
    return f"{face}{added} = {face + sum(value for value, _ in terms)}"


@frozen
class Swing:
    """One attack of a routine, against one target."""

    name: str
    against: str
    """What the roll must reach, as a player says it: `AC 16`, or `needs 11`."""
    modifiers: tuple[Modifier, ...]
    hit_chance: float
    damage: str
    mean_damage: float
    """The expected damage, counting misses but not the limit of the target's hit points."""
    conditions: tuple[tuple[Condition, float], ...] = ()
    """Those that it may impose, with their chances, misses counted."""


@frozen
class AttackPlan:
    order: MakeAttack
    label: str
    ranged: bool
    swings: tuple[Swing, ...] = ()
    notes: tuple[str, ...] = ()
    provokes: tuple[str, ...] = ()
    refusal: Refusal | None = None

    @property
    def mean_damage(self) -> float:
        return sum(swing.mean_damage for swing in self.swings)


@frozen
class Odds:
    """Exact chances for a whole routine."""

    hit: float
    """The chance of at least one hit."""
    damage: float
    """The hit points that the target can expect to lose."""
    outcomes: tuple[tuple[State, float], ...]
    """The chance of ending in each state that is worse than the present one."""
    conditions: tuple[tuple[str, float], ...] = ()
    """The chance of each condition, by name, if the target stays in the fight."""


@frozen
class AimPlan:
    """What an aimed order, such as a spell or a rally, would do."""

    lines: tuple[str, ...] = ()
    within: Polygon | None = None
    """How far it can be aimed."""
    template: Polygon | None = None
    caught: tuple[tuple[str, str], ...] = ()
    """Each piece that it would touch, with a few words on how."""
    changes: tuple[tuple[str, float], ...] = ()
    """The hit points that each can expect to gain, or to lose where negative."""
    chance: float = 1.0
    """The chance that it works at all, as a rally may not."""
    provokes: tuple[str, ...] = ()
    measures: tuple[Measure, ...] = ()
    refusal: Refusal | None = None
    conditions: tuple[tuple[str, Condition, float], ...] = ()
    """Each piece that may gain a condition, with the condition and its chance."""
    doors: tuple[tuple[str, float], ...] = ()
    """Each door that it would harm, with the hit points that the door can expect to lose."""
