"""What a spell or a breath does to doors. A door makes no save, and takes only damage."""

from collections.abc import Mapping

import shapely

from game.board.board import Board
from game.board.effects import Ability, DamageEffect
from game.board.piece import Piece
from game.engine.play import Play
from game.rules.common import doors
from game.rules.common.consequences import Consequences
from game.rules.common.damage import DamagePart, Harm
from game.rules.common.effects.defences import PHYSICAL, tags_of
from game.rules.common.names import capitalised

_HARMS_OBJECTS = PHYSICAL | {"", "fire", "cold", "acid", "electricity", "sonic", "force"}
# A template stops at a door's face, so it is grown by this much to find what it meets.
_MARGIN_IN = 0.001


def harms(ability: Ability) -> dict[int, DamageEffect]:
    """The effects that harm a door, by their places. A zone has none, nor has an ability that picks its victims."""
    picks = ability.types or ability.affects != "all" or ability.creatures or ability.hit_dice
    if picks or ability.zone or "poison" in tags_of(ability):
        return {}
    effects = enumerate(ability.effects)
    return {place: each for place, each in effects if isinstance(each, DamageEffect) and each.kind in _HARMS_OBJECTS}


def doors_under(board: Board, ability: Ability, template: shapely.Polygon) -> tuple[str, ...]:
    """The closed doors that the template meets with more than a corner, and that it can harm."""
    closed = doors.breakable(board)
    if not (closed and harms(ability)):
        return ()
    grown = template.buffer(_MARGIN_IN, quad_segs=1)
    return tuple(door.name for door in closed if (grown & door.area).area > 10 * _MARGIN_IN**2)


def harm_of(user: Piece, ability: Ability, game: Consequences) -> Harm:
    parts = tuple(DamagePart(each.dice, floor=each.dice.floor) for each in harms(ability).values())
    return Harm(parts, factor=_times(user, ability, game))


def preview(board: Board, user: Piece, ability: Ability, door: str, game: Consequences) -> str:
    harm, hp = harm_of(user, ability, game), doors.door_named(board, door).terrain.hp or 1
    chance = float(harm.chances(hp)[hp:].sum())
    return f"{capitalised(door)}: about {harm.mean:.0f} damage, {chance:.0%} to break"


def deal(play: Play, user: Piece, ability: Ability, door: str, rolled: Mapping[int, int], game: Consequences) -> None:
    """`rolled` is what each of the ability's effects came to."""
    amount, times = sum(rolled[place] for place in harms(ability)), _times(user, ability, game)
    working = f"{amount} x{times} = " if times > 1 else ""
    doors.damage(play, door, amount * times, user.name, f"{capitalised(door)} took {working}{amount * times}.")


def _times(user: Piece, ability: Ability, game: Consequences) -> int:
    """All of a unit breathe, as all of it strike."""
    return 1 if ability.trigger == "cast" else game.multiplier(user)
