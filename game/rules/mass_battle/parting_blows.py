"""A unit's answer to a character that hurts it and then leaves its reach: its whole melee routine."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from game.board.board import Board
from game.board.creature import Routine
from game.board.events import Moved, Noted
from game.board.piece import Piece
from game.engine.plans import Provocation
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.arcs import arc
from game.geometry.shapes import Pose
from game.rules.common.reactions import ask_to_strike
from game.rules.mass_battle.blows import BattleBlow, aim, deal
from game.rules.mass_battle.chits import HURT_BY
from game.rules.mass_battle.opportunity import can_react
from game.rules.mass_battle.scale import near_enough_to_reach
from game.rules.mass_battle.triggers import departure

RULE = "parting blows"


def is_owed(board: Board, unit: Piece, character: Piece) -> bool:
    """Whether the character would draw the unit's routine by leaving its reach."""
    return (
        unit.chits.get(f"{HURT_BY} {character.name}") is True and board.are_enemies(unit, character) and can_react(unit)
    )


def provoked_by_move(board: Board, mover: Piece, path: Sequence[Pose]) -> Iterator[Provocation]:
    if mover.kind != "character":
        return
    near = {
        unit.name: unit
        for start, end in pairwise(path)
        for unit in near_enough_to_reach(board, mover.moved_to(start), end.at)
        if is_owed(board, unit, mover)
    }
    for unit in near.values():
        if (left := departure(mover, path, unit)) and _blows(board, unit, mover, left[0]):
            yield Provocation(unit.name, *left, "leaving its reach after hurting it", whole_routine=True)


def warning(board: Board, mover: Piece, provocation: Provocation) -> str:
    """For the preview of the move."""
    blows = _blows(board, board.pieces[provocation.by], mover, provocation.pose)
    return f"Parting blows from {provocation.by}: {_summary(blows)}"


def offer(play: Play, name: str, mover: Piece) -> Steps[None]:
    """Asks the unit whether to strike. `mover` is the character as it set out."""
    unit, target = play[name], mover.name
    blows = _blows(play.board, unit, mover, play[target].pose)
    hint = f"Turn to face it, and make {_summary(blows)}"
    text = f"{name} may strike {target} with a whole routine as it leaves."
    if not (yield from ask_to_strike(unit, target, text, hint, "Let it go, and keep the present facing")):
        play.record(Noted(name, text=f"{name} let {target} go.", rule=RULE))
        return
    play.lay(name, {f"{HURT_BY} {target}": False})
    if (turned := _facing(unit, play[target]).pose) != unit.pose:
        play.record(Moved(name, (unit.pose, turned), text=f"{name} turned to face {target}.", rule=RULE))
    for blow in blows:
        yield from deal(play, blow, RULE)


def _summary(blows: Sequence[BattleBlow]) -> str:
    rolls = sum(blow.rolls for blow in blows)
    return f"{rolls} {'attack' if rolls == 1 else 'attacks'}, for about {_mean_damage(blows):.0f} damage"


def _mean_damage(blows: Sequence[BattleBlow]) -> float:
    return sum(blow.mean_damage for blow in blows)


def _facing(unit: Piece, target: Piece) -> Piece:
    """The unit turned by right angles, which always fits, until the target is to its front."""
    turns = (unit.moved_to(Pose(*unit.at, (unit.pose.facing + turn) % 360)) for turn in (0, 90, 270, 180))
    return next(turned for turned in turns if arc(turned.square, target.at) == "front")


def _blows(board: Board, unit: Piece, mover: Piece, leaves_at: Pose) -> list[BattleBlow]:
    """Those of the unit's most damaging routine."""
    places = (mover.moved_to(leaves_at), mover)
    routines = (list(_aimed(board, unit, routine, places)) for routine in unit.creature.routines)
    return max(routines, key=lambda blows: (_mean_damage(blows), len(blows)), default=[])


def _aimed(board: Board, unit: Piece, routine: Routine, places: Sequence[Piece]) -> Iterator[BattleBlow]:
    """An attack that is too short for the point of leaving is made if it reached where the character set out."""
    for attack in routine:
        for target in places if attack.kind == "melee" else ():
            with suppress(Refusal):
                yield aim(board, _facing(unit, target), target, attack)
                break
