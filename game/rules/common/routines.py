"""Attack routines: what they are called, which can be made on a target, and which one an order means."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from game.board.board import Board
from game.board.chits import Bits, Count, chit
from game.board.creature import Attack, Routine
from game.board.piece import Piece
from game.engine.orders import MakeAttack
from game.engine.play import Play
from game.engine.refusal import Refusal, joined
from game.frozen import frozen
from game.rules.common.conditions import marked
from game.rules.common.names import same_name

B = TypeVar("B")
"""One aimed attack, as a game describes it."""

ROUTINE = chit("routine", Count)
"""The number of the routine that a piece has begun."""
MADE = chit("attacks made", Bits)
"""A bit for each attack of that routine that it has made."""


@frozen
class RoutineChoice(Generic[B]):
    """One routine against one target."""

    number: int
    name: str
    routine: Routine
    blows: dict[int, B]
    """The attacks that can be made, by their places in the routine."""
    refusals: list[Refusal]
    """Why the others cannot."""

    @property
    def refusal(self) -> Refusal | None:
        return None if self.blows else self.refusals[0]


@frozen
class Routines(Generic[B]):
    """An attacker's routines against one target, within a game's limits."""

    attacker: Piece
    routines: Sequence[Routine]
    aim: Callable[[Attack], B]
    """Raises `Refusal` for an attack that cannot be made."""
    barred: Refusal | None
    """Why none can be made at all."""
    single: bool = False
    """Whether only one attack of a routine may be made."""
    usable: Callable[[Attack], bool] = lambda attack: True

    def choices(self) -> Iterator[RoutineChoice[B]]:
        """Every routine that is still open to the attacker, refused ones included."""
        return (self._choice(number, name, None) for number, name in self._open().items())

    def choose(self, order: MakeAttack) -> RoutineChoice[B]:
        """The first routine that the order names and that can be made. Raises `Refusal` if there is none."""
        if self.barred:
            raise self.barred
        refusals = []
        for number, name in self._named(order.weapon).items():
            choice = self._choice(number, name, order.count)
            if choice.refusal is None:
                return choice
            refusals.append(choice.refusal)
        raise joined(refusals)

    def _open(self) -> dict[int, str]:
        """Names by number."""
        names = enumerate(routine_names(self.routines))
        if self.attacker.has(ROUTINE):
            return {number: name for number, name in names if number == self.attacker.count(ROUTINE)}
        return {number: name for number, name in names if any(map(self.usable, self.routines[number]))}

    def _named(self, weapon: str | None) -> dict[int, str]:
        attacker, names = self.attacker, self._open()
        if not names:
            raise Refusal(f"{attacker.name} has no attack to make.", "routines")
        if not weapon:
            return names
        found = {number: name for number, name in names.items() if name == weapon} or {
            number: name
            for number, name in names.items()
            if same_name(weapon, name) or same_name(weapon, self.routines[number][0].name)
        }
        if found:
            return found
        listed = " or ".join(names.values())
        if attacker.has(ROUTINE):
            raise Refusal(f"{attacker.name} began with the {listed}, and a go has one routine.", "routines")
        raise Refusal(f'{attacker.name} cannot attack with "{weapon}" now, only with {listed}.', "routines")

    def _choice(self, number: int, name: str, count: int | None) -> RoutineChoice[B]:
        attacker, routine = self.attacker, self.routines[number]
        left = attacks_left(attacker, routine, self.single)
        barred = self.barred
        if count is not None and not 1 <= count <= left:
            barred = Refusal(
                f"{attacker.name} can make from 1 to {left} more of these attacks, not {count}.", "routines"
            )
        elif not left:
            barred = barred or Refusal(f"{attacker.name} has no attack left to make.", "routines")
        if barred:
            return RoutineChoice(number, name, routine, {}, [barred])
        blows: dict[int, B] = {}
        refusals = []
        for place, attack in enumerate(routine):
            if len(blows) < (count or left) and not has_made(attacker, place) and self.usable(attack):
                try:
                    blows[place] = self.aim(attack)
                except Refusal as refusal:
                    refusals.append(refusal)
        return RoutineChoice(number, name, routine, blows, refusals)


def routines_of(piece: Piece) -> tuple[Routine, ...]:
    """Haste adds a second of each routine's first attack."""
    if not marked(piece, "extra attack"):
        return piece.creature.routines
    return tuple((*routine, routine[0]) for routine in piece.creature.routines)


def no_target(board: Board, attacker: Piece, target: Piece) -> Refusal | None:
    """Why `target` cannot be attacked, wherever it stands."""
    if not board.are_enemies(attacker, target):
        return Refusal(f"{attacker.name} and {target.name} are on the same team.", "routines")
    if target.hidden:
        return Refusal(f"{attacker.name} does not know that {target.name} is there.", "hidden")
    return None if target.on_table else Refusal(f"{target.name} left the table ({target.state}).", "routines")


def attacks_made(piece: Piece) -> int:
    return piece.count(MADE).bit_count()


def attacks_left(piece: Piece, routine: Routine, single: bool = False) -> int:
    return max(0, (1 if single or marked(piece, "one attack") else len(routine)) - attacks_made(piece))


def has_made(piece: Piece, place: int) -> bool:
    """Whether it has made the attack at that place in its routine."""
    return bool(piece.count(MADE) >> place & 1)


def mark_made(play: Play, name: str, routine: int, place: int) -> None:
    play.lay(name, {ROUTINE: routine, MADE: play[name].count(MADE) | 1 << place})


def routine_names(routines: Sequence[Routine]) -> list[str]:
    """Each routine goes by its first attack; namesakes are told apart by kind, and then by number."""
    firsts = [routine[0] for routine in routines]
    if len(set(names := [first.name for first in firsts])) == len(names):
        return names
    shared = Counter(names)
    names = []
    for first in firsts:
        name = first.name if shared[first.name] == 1 else f"{first.name} ({first.kind})"
        names.append(f"{name} {len(names) + 1}" if name in names else name)
    return names
