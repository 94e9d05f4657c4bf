"""The figures and functions that each game supplies to the rules that both share."""

from collections.abc import Callable, Mapping

from game.board.effects import Condition, Lasting, Save
from game.board.piece import Kind, Piece, State
from game.engine.play import Play, Steps
from game.frozen import frozen


@frozen
class Consequences:
    turn_word: str
    states: Mapping[Kind, tuple[State, ...]]
    say: Callable[[float], str]
    touch_in: float
    """The gap across which a spell of no range can be laid on someone."""
    hurt: Callable[[Play, str, int, str | None], Steps[None]]
    """Deals a piece so much damage, by another piece or by nobody, with all that follows."""
    heal: Callable[[Play, str, int, str | None], None]
    slay: Callable[[Play, str], None]
    """Kills a single piece outright."""
    afflict: Callable[[Play, str, Condition, str, Lasting], object]
    """Gives a piece a condition, under a rule's key."""
    frighten: Callable[[Play, str], None]
    """What fear does to a piece's morale."""
    multiplier: Callable[[Piece], int]
    """How many of the piece's creatures use an ability at once."""
    save: Callable[[Play, str, Save, str, str], Steps[bool]]
    """Rolls and logs a save, with a few words on what it is for and a rule's key."""
    save_needs: Callable[[Piece, Save], int]
    """The least that the d20 must show."""
    check_morale: Callable[[Play, str, int], Steps[None]]
    """A morale check that the game master calls for."""
    change_state: Callable[[Play, str, State], None]
    fallen: Callable[[Piece], State]
    """The state of a piece that is set to 0 hit points."""
    join: Callable[[Play, str], Steps[None]]
    """Gives a piece that enters a begun battle its place in the order."""
