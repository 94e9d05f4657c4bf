"""Aiming an ability: its range, its template, and who is under it."""

import math
from dataclasses import replace

import shapely

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.effects import Ability
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.refusal import Refusal
from game.frozen import frozen
from game.geometry import templates
from game.geometry.outlines import points_of
from game.geometry.shapes import TOLERANCE_IN, Point, bearing, gap, heading
from game.rules.common.consequences import Consequences
from game.rules.common.doors import is_door
from game.rules.common.effects import breaking
from game.rules.common.effects.counting import Count, is_counted
from game.rules.common.effects.exposure import Exposure, expose, survivors
from game.rules.common.effects.touching import with_attack_roll
from game.rules.common.names import capitalised
from game.rules.common.sight import gap_measure, spread, unseen
from game.rules.common.water import is_in_water

_LINE_WIDTH_IN = 0.5
# Each corner of a zone slows every measure of a move, so its outline may stray by this share of its width.
_COARSENESS = 0.004


@frozen
class Aimed:
    user: Piece
    ability: Ability
    at: Point
    template: shapely.Polygon | None = None
    exposures: tuple[Exposure, ...] = ()
    """In file order. For a spell that counts, in its own order, and as they are if its dice show their most."""
    count: Count | None = None
    """For a spell whose Hit Dice may have to be rolled."""
    doors: tuple[str, ...] = ()
    """Those that it harms."""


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
    board: Board,
    user: Piece,
    ability: Ability,
    target: Piece | None,
    at: Point | None,
    game: Consequences,
    facing: float | None = None,
) -> Aimed:
    """Raises `Refusal` for an ability that cannot be used so."""
    multiplier = game.multiplier(user)
    if ability.template is None:
        if (target := user if ability.centred else target) is None:
            raise Refusal(f"{ability.name} needs a target.", "spells")
        gap_in = gap(user.square, target.square)
        _check_range(ability, gap_in, gap_measure(user, target, game.say(gap_in)), game)
        if refusal := unseen(board, user, target, target.name):
            raise refusal
        if is_door(target):
            if not breaking.harms(ability):
                raise Refusal(f"{capitalised(ability.name)} cannot harm {target.name}.", "doors")
            return Aimed(user, ability, target.at, doors=(target.name,))
        if is_counted(ability):
            return _counted(board, Aimed(user, ability, target.at), [target], multiplier)
        touched = multiplier if user.kind == "unit" else None
        exposure = expose(user, ability, target, touched, each_saves=True, multiplier=multiplier)
        return Aimed(user, ability, target.at, None, (with_attack_roll(board, exposure),))
    if not needs_aim(user, ability):
        at = user.at
    elif (at := at or (target.at if target else None)) is None:
        raise Refusal(f"{ability.name} needs a point to aim at.", "spells")
    template = spread(board, *_template(board, user, ability, at, facing, game))
    if ability.zone:
        template = coarse(template)
    under = _under(board, user, ability, template)
    aimed = Aimed(user, ability, at, template, doors=breaking.doors_under(board, ability, template))
    if ability.zone:
        inside = (piece for piece, _ in under if template.intersects(shapely.Point(piece.at)))
        acts = ability.zone.when_cast and ability.effects
        return replace(aimed, exposures=tuple(in_zone(user, ability, piece) for piece in inside) if acts else ())
    if is_counted(ability):
        return _counted(board, aimed, [piece for piece, _ in under], multiplier)
    return replace(aimed, exposures=tuple(_covered(user, ability, *each, multiplier) for each in under))


def coarse(template: shapely.Polygon) -> shapely.Polygon:
    """The shape of a zone with this template."""
    if template.is_empty:
        return template
    return shapely.Polygon(points_of(template.exterior.simplify(_COARSENESS * template.length / math.pi)))


def in_zone(user: Piece | None, ability: Ability, piece: Piece) -> Exposure:
    """A zone touches half of a unit's survivors."""
    return expose(user, ability, piece, math.ceil(survivors(piece) / 2) if piece.kind == "unit" else None, area=True)


def _counted(board: Board, aimed: Aimed, pieces: list[Piece], multiplier: int) -> Aimed:
    count = Count.of(aimed.user, aimed.ability, pieces, aimed.at, multiplier)
    exposures = tuple(with_attack_roll(board, each) for each in count.at_best())
    return replace(aimed, exposures=exposures, count=count if aimed.ability.hit_dice else None)


def _is_strip(user: Piece, ability: Ability) -> bool:
    return user.kind == "unit" and ability.trigger == "use" and ability.template in ("cone", "line")


def _check_range(ability: Ability, gap_in: float, measure: Measure, game: Consequences) -> None:
    if gap_in > range_in(ability, game) + TOLERANCE_IN:
        reason = f"Out of range: that is {game.say(gap_in)} away, and {ability.name} carries"
        raise Refusal(f"{reason} {game.say(range_in(ability, game))}.", "spells", (measure,))


def _template(
    board: Board, user: Piece, ability: Ability, at: Point, facing: float | None, game: Consequences
) -> tuple[Point, shapely.Polygon]:
    """The point that the effect spreads from, and its whole shape."""
    size_in, square = ability.size_ft / FEET_PER_INCH, user.square
    if ability.centred:
        return at, square.polygon.buffer(size_in)
    if ability.template in ("circle", "wall"):
        gap_in = square.polygon.distance(shapely.Point(at))
        _check_range(ability, gap_in, Measure((user.at, at), game.say(gap_in)), game)
        if refusal := unseen(board, user, at, "that spot"):
            raise refusal
        if ability.template == "circle":
            return at, templates.circle(at, size_in)
        dx, dy = heading((bearing(user.at, at) if facing is None else facing) + 90)
        end = (at[0] - dx * size_in / 2, at[1] - dy * size_in / 2)
        return at, templates.line(end, at, size_in, _LINE_WIDTH_IN)
    strip = _is_strip(user, ability)
    dx, dy = heading(user.pose.facing if strip else bearing(user.at, at))
    start = (user.at[0] + dx * user.counter_in / 2, user.at[1] + dy * user.counter_in / 2)
    toward = (start[0] + dx, start[1] + dy)
    if ability.template == "cone" and not strip:
        return start, templates.cone(start, toward, size_in)
    return start, templates.line(start, toward, size_in, user.counter_in if strip else _LINE_WIDTH_IN)


def _under(board: Board, user: Piece, ability: Ability, template: shapely.Polygon) -> list[tuple[Piece, float]]:
    """Those that it may touch, in file order, with the share of each counter that it covers."""
    if template.is_empty:
        return []
    spares_user = ability.template in ("cone", "line") or (ability.centred and ability.affects != "friends")
    found = []
    for piece in (each for each in board.near_area(template.bounds) if not (spares_user and each.name == user.name)):
        wanted = ability.affects in ("all", "enemies" if board.are_enemies(user, piece) else "friends")
        wanted = wanted and ("underwater" not in ability.tags or is_in_water(board, piece))
        if wanted and (share := templates.covered(template, piece.square)) > TOLERANCE_IN:
            found.append((piece, share))
    return found


def _covered(user: Piece, ability: Ability, piece: Piece, share: float, multiplier: int) -> Exposure:
    each_saves = user.kind == "unit" and ability.trigger != "cast"
    creatures = multiplier if each_saves else max(1, math.floor(survivors(piece) * share + TOLERANCE_IN))
    return expose(user, ability, piece, creatures, each_saves=each_saves, area=True, multiplier=multiplier)
