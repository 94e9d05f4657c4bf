"""What the shared chapters leave to each game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from game.board.creature import SaveKind
from game.board.piece import Kind, Piece, State
from game.engine.play import Play, Steps


@dataclass(frozen=True, slots=True)
class Consequences:
    turn_word: str
    states: Mapping[Kind, tuple[State, ...]]
    say: Callable[[float], str]
    touch_in: float
    """The gap across which a spell of no range can be laid on someone."""
    hurt: Callable[[Play, str, int, str | None], Steps[None]]
    """Deals a piece so much damage, by another piece or by nobody, with all that follows."""
    heal: Callable[[Play, str, int, str | None], None]
    save: Callable[[Play, str, SaveKind, int], Steps[bool]]
    """Rolls and logs a save against a DC."""
    save_chance: Callable[[Piece, SaveKind, int], float]
    check_morale: Callable[[Play, str, int], Steps[None]]
    """A morale check that the game master calls for."""
    change_state: Callable[[Play, str, State], None]
    fallen: Callable[[Piece], State]
    """The state of a piece that is set to 0 hit points."""
    join: Callable[[Play, str], Steps[None]]
    """Gives a piece that enters a begun battle its place in the order."""
