"""Initiative: the roll, its roll-offs, and the order of play."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from game.board.dice import D20
from game.board.events import InitiativeSet, Noted
from game.board.piece import Piece
from game.engine.plans import arithmetic
from game.engine.play import Play, Steps, roll
from game.rules.common.secrets import out_of_view
from game.rules.mass_battle.chits import ROLL_OFF

BANDS = ("20-17", "16-13", "12-9", "8-5", "4-1")


def band(unit: Piece) -> int:
    """The number of the unit's band, from 0. The first and the last are open-ended."""
    return min(max((20 - (unit.initiative or 0)) // 4, 0), len(BANDS) - 1)


def in_order(pieces: Iterable[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: (*_standing(piece), piece.count(ROLL_OFF)))


def roll_initiative(play: Play, names: Sequence[str]) -> Steps[None]:
    for name in names:
        piece = play[name]
        fixed = piece.acts_on if piece.initiative is None else piece.initiative
        if fixed is None:
            face = yield from roll(piece.side, f"{name}'s initiative", D20)
            count = face + piece.creature.initiative
            text = f"{name}: initiative {arithmetic(face, piece.creature.initiative)}."
        else:
            count, text = fixed, f"{name}: initiative fixed at {fixed}."
        play.record(InitiativeSet(name, count, text=text, rule="initiative"))

    # Units and characters never share a phase, so a tie between the two needs no settling. Nor does one between a
    # piece that is out of view and any but its own team's get a roll, which would give it away.
    secret, teams = out_of_view(play.board), play.board.field.teams

    def tie(name: str) -> Hashable:
        return play[name].kind, teams[play[name].side] if name in secret else None, _standing(play[name])

    rolled = [name for name in names if play[name].acts_on is None]
    for tied in _groups(rolled, tie).values():
        for place, name in enumerate((yield from _roll_off(play, tied))):
            play.lay(name, {ROLL_OFF: place or None})


def _standing(piece: Piece) -> tuple[int, bool, int]:
    """The sort key before any roll-off. In a tie, fixed counts go first and keep their file order."""
    rolled = piece.acts_on is None
    return -(piece.initiative or 0), rolled, -piece.creature.initiative if rolled else 0


def _groups(names: Iterable[str], key: Callable[[str], Hashable]) -> dict[Hashable, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return groups


def _roll_off(play: Play, tied: list[str]) -> Steps[list[str]]:
    if len(tied) == 1:
        return tied
    faces = {}
    for name in tied:
        faces[name] = yield from roll(play[name].side, f"{name}'s roll-off for initiative", D20)
    results = ", ".join(f"{name} rolled {face}" for name, face in faces.items())
    play.record(Noted(text=f"Roll-off for initiative {play[tied[0]].initiative}: {results}.", rule="initiative"))
    order = []
    for still_tied in _groups(sorted(tied, key=lambda name: -faces[name]), faces.get).values():
        order += yield from _roll_off(play, still_tied)
    return order
