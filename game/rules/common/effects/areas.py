"""Aiming an ability: its range, its template, and who is under it."""

import math
from dataclasses import dataclass

import shapely

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.effects import Ability
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.refusal import Refusal
from game.geometry import templates
from game.geometry.shapes import TOLERANCE_IN, Point, bearing, gap, heading
from game.rules.common.consequences import Consequences
from game.rules.common.effects.exposure import Exposure, expose, survivors
from game.rules.common.sight import gap_measure, spread, unseen

_LINE_WIDTH_IN = 0.5


@dataclass(frozen=True, slots=True)
class Aimed:
    user: Piece
    ability: Ability
    at: Point
    template: shapely.Polygon | None = None
    exposures: tuple[Exposure, ...] = ()
    """In file order."""


def needs_aim(user: Piece, ability: Ability) -> bool:
    """False for a circle round the user, and for a unit's breath, which goes straight ahead."""
    return not (ability.centred or _is_strip(user, ability))


def range_in(ability: Ability, game: Consequences) -> float:
    if ability.centred or ability.template in ("cone", "line"):
        return ability.size_ft / FEET_PER_INCH
    return max(ability.range_ft / FEET_PER_INCH, game.touch_in)


def radius_in(ability: Ability) -> float:
    """How far its circle reaches past the point that it is aimed at."""
    return ability.size_ft / FEET_PER_INCH if ability.template == "circle" and not ability.centred else 0


def aim(
    board: Board, user: Piece, ability: Ability, target: Piece | None, at: Point | None, game: Consequences
) -> Aimed:
    """Raises `Refusal` for an ability that cannot be used so."""
    multiplier = game.multiplier(user)
    if ability.template is None:
        if (target := user if ability.centred else target) is None:
            raise Refusal(f"{ability.name} needs a target.", "spells")
        gap_in = gap(user.square, target.square)
        _check_range(ability, gap_in, gap_measure(user, target, game.say(gap_in)), game)
        if refusal := unseen(board, user, target.at, target.name):
            raise refusal
        touched = multiplier if user.kind == "unit" else None
        exposure = expose(user, ability, target, touched, each_saves=True, multiplier=multiplier)
        return Aimed(user, ability, target.at, None, (exposure,))
    if not needs_aim(user, ability):
        at = user.at
    elif (at := at or (target.at if target else None)) is None:
        raise Refusal(f"{ability.name} needs a point to aim at.", "spells")
    template = spread(board, *_template(board, user, ability, at, game))
    return Aimed(user, ability, at, template, _under(board, user, ability, template, multiplier))


def _is_strip(user: Piece, ability: Ability) -> bool:
    return user.kind == "unit" and ability.trigger == "use" and ability.template in ("cone", "line")


def _check_range(ability: Ability, gap_in: float, measure: Measure, game: Consequences) -> None:
    if gap_in > range_in(ability, game) + TOLERANCE_IN:
        reason = f"Out of range: that is {game.say(gap_in)} away, and {ability.name} carries"
        raise Refusal(f"{reason} {game.say(range_in(ability, game))}.", "spells", (measure,))


def _template(
    board: Board, user: Piece, ability: Ability, at: Point, game: Consequences
) -> tuple[Point, shapely.Polygon]:
    """The point that the effect spreads from, and its whole shape."""
    size_in, square = ability.size_ft / FEET_PER_INCH, user.square
    if ability.centred:
        return at, square.polygon.buffer(size_in)
    if ability.template == "circle":
        gap_in = square.polygon.distance(shapely.Point(at))
        _check_range(ability, gap_in, Measure((user.at, at), game.say(gap_in)), game)
        if refusal := unseen(board, user, at, "that spot"):
            raise refusal
        return at, templates.circle(at, size_in)
    strip = _is_strip(user, ability)
    dx, dy = heading(user.pose.facing if strip else bearing(user.at, at))
    start = (user.at[0] + dx * user.counter_in / 2, user.at[1] + dy * user.counter_in / 2)
    toward = (start[0] + dx, start[1] + dy)
    if ability.template == "cone" and not strip:
        return start, templates.cone(start, toward, size_in)
    return start, templates.line(start, toward, size_in, user.counter_in if strip else _LINE_WIDTH_IN)


def _under(
    board: Board, user: Piece, ability: Ability, template: shapely.Polygon, multiplier: int
) -> tuple[Exposure, ...]:
    if template.is_empty:
        return ()
    left, top, right, bottom = template.bounds
    middle = ((left + right) / 2, (top + bottom) / 2)
    near = set(board.pieces.index.near(middle, middle, math.dist(middle, (left, top))))
    if ability.template != "circle" or (ability.centred and ability.affects != "friends"):
        near.discard(user.name)
    each_saves = user.kind == "unit" and ability.trigger != "cast"
    found = []
    for piece in (board.pieces[name] for name in board.pieces if name in near):
        wanted = ability.affects in ("all", "enemies" if board.are_enemies(user, piece) else "friends")
        if wanted and (share := templates.covered(template, piece.square)) > TOLERANCE_IN:
            creatures = multiplier if each_saves else max(1, math.floor(survivors(piece) * share + TOLERANCE_IN))
            found.append(
                expose(user, ability, piece, creatures, each_saves=each_saves, area=True, multiplier=multiplier)
            )
    return tuple(found)
