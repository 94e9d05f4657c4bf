"""Trample and crush, which take the place of the attack routine. Each game says whom a piece has got to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.board.board import Board
from game.board.chits import chit
from game.board.creature import SIZES, Mode
from game.board.effects import Ability
from game.board.events import Attacked
from game.board.piece import Piece
from game.engine.orders import MakeAttack, PieceOrder, Use
from game.engine.plans import AttackPlan, Swing
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.convex import crossing, footprint
from game.geometry.shapes import Pose
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Chances, either, mean
from game.rules.common.effects import expecting, resolving
from game.rules.common.effects.describing import describe_ability, describe_effect, describe_exposure
from game.rules.common.effects.exposure import Exposure, expose
from game.rules.common.modes import MOVED_BY
from game.rules.common.names import same_name

RULE = "trample"
OVERRAN = chit("overran", tuple[str, ...])
"""The single pieces that it has moved over in this go, and may trample."""
_CREATURES_UNDER_A_SINGLE = 2

Obstacle = Callable[[Piece], Refusal | None]
"""Why the trampler cannot get at a target that it has not moved over."""


class Trample(NamedTuple):
    ability: Ability
    exposures: tuple[Exposure, ...]
    """That of the order's target first."""


def tramples(piece: Piece) -> list[Ability]:
    return [ability for ability in piece.creature.abilities if ability.trigger == "trample"]


def named(piece: Piece, name: str | None) -> Ability | None:
    return next((each for each in tramples(piece) if same_name(name, each.name)), None) if name else None


def as_attack(piece: Piece, order: PieceOrder) -> PieceOrder:
    """An order to use a trample is an attack with it. With no target, it is on those that the piece has moved over."""
    if not (isinstance(order, Use) and named(piece, order.ability)):
        return order
    if not (target := order.target or next(iter(piece.chits.get(OVERRAN, ())), None)):
        raise Refusal(f"{piece.name} needs a target to {order.ability}.", RULE)
    return MakeAttack(piece.name, target, order.ability)


def can_overrun(board: Board, piece: Piece, other: Piece) -> bool:
    """Whether one single piece may walk over another, to trample it."""
    if not piece.creature.abilities or "unit" in (piece.kind, other.kind) or not board.are_enemies(piece, other):
        return False
    return any(_is_small_enough(piece, ability, other) for ability in tramples(piece))


def overrun(board: Board, piece: Piece, path: Sequence[Pose], mode: Mode) -> tuple[str, ...]:
    """Those that it could trample among the pieces that the path takes it over, in the order of the legs."""
    found: dict[str, None] = {}
    for start, end in pairwise(path) if mode != "burrow" and piece.kind != "unit" and tramples(piece) else ():
        mover = piece.moved_to(Pose(*start.at, end.facing))
        for other in board.near(mover, 0, end.at):
            under = other.fighting and can_overrun(board, piece, other)
            if under and crossing(footprint(other.square).grown(mover.square), start.at, end.at):
                found[other.name] = None
    return tuple(found)


def move_notes(piece: Piece, names: Sequence[str], mode: Mode) -> tuple[str, ...]:
    if not names:
        return ()
    only = "" if mode == "fly" else ", and make no other attack"
    return (f"Over {', '.join(names)}: it may then {tramples(piece)[0].name} them{only}",)


def commitment(piece: Piece) -> Refusal | None:
    """Why a piece that has walked over enemies cannot use its routine."""
    if piece.has(OVERRAN) and piece.chits.get(MOVED_BY) != "fly":
        return Refusal(f"{piece.name} moved over enemies, so its attack is the {tramples(piece)[0].name}.", RULE)
    return None


def aim(board: Board, piece: Piece, ability: Ability, target: Piece, obstacle: Obstacle, game: Consequences) -> Trample:
    """Raises `Refusal` if it cannot be made."""
    if not _is_small_enough(piece, ability, target):
        raise Refusal(f"{target.name} is too large for {piece.name} to {ability.name}.", RULE)
    under = piece.chits.get(OVERRAN, ())
    if target.name in under:
        others = (board.pieces[name] for name in under if name != target.name and name in board.pieces)
        targets = [target, *(other for other in others if other.on_table)]
    elif "unit" not in (piece.kind, target.kind):
        raise Refusal(f"{piece.name} must move over {target.name} to {ability.name} it.", RULE)
    elif refusal := obstacle(target):
        raise refusal
    else:
        targets = [target]
    multiplier = game.multiplier(piece)
    touched = multiplier if piece.kind == "unit" else _CREATURES_UNDER_A_SINGLE
    exposures = (expose(piece, ability, each, touched, each_saves=True, multiplier=multiplier) for each in targets)
    return Trample(ability, tuple(exposures))


def plans(piece: Piece, target: Piece, aimed: Callable[[Ability], Trample], game: Consequences) -> Iterator[AttackPlan]:
    """One for each trample that can be made. `aimed` raises `Refusal` for the others."""
    for ability in tramples(piece):
        try:
            first, *others = aimed(ability).exposures
        except Refusal:
            continue
        dice, damage = " and ".join(map(describe_effect, ability.effects)), mean(losses(first, game))
        conditions = tuple(expecting.condition_chances(first, game))
        swing = Swing(ability.name, "no roll", (), expecting.reach_chance(first), dice, damage, conditions)
        notes = [describe_ability(ability, game.say, first.save.kind if first.save else None)]
        notes += [
            f"{each.piece.name}: {words}" for each in (first, *others) if (words := describe_exposure(each, game))
        ]
        yield AttackPlan(MakeAttack(piece.name, target.name, ability.name), ability.name, False, (swing,), tuple(notes))


def losses(exposure: Exposure, game: Consequences) -> Chances:
    return either(*expecting.losses(exposure, game))


def make(play: Play, trample: Trample, game: Consequences) -> Steps[None]:
    """The dice are rolled once for all who are under it."""
    first, rolled = trample.exposures[0], resolving.Rolled()
    assert first.user
    name, ability = first.user.name, trample.ability
    play.lay(name, {OVERRAN: None})
    yield from resolving.roll_damage_and_healing(play, first, rolled)
    dice = " and ".join(f"{describe_effect(ability.effects[place])} = {amount}" for place, amount in rolled.items())
    for exposure in trample.exposures:
        target = exposure.piece.name
        text = f"{name} attacked {target} with {ability.name}{f': {dice}' if dice else ''}."
        play.record(Attacked(name, target, "melee", True, text=text, rule=RULE))
        yield from resolving.resolve(play, exposure, game, RULE, rolled)


def _is_small_enough(piece: Piece, ability: Ability, other: Piece) -> bool:
    step = -1 if ability.size_step is None else ability.size_step
    return SIZES.index(other.creature.size) - SIZES.index(piece.creature.size) <= step
