"""The places that a piece considers moving to. A path is searched for only once a place has scored well."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from game.board.objectives import away_in, is_inside
from game.board.piece import Piece
from game.geometry.shapes import TOLERANCE_IN, Point, bearing, between, heading
from game.players.move_builder import MoveBuilder, Path
from game.players.tactician.areas import places_in
from game.players.tactician.evaluation import STEP_IN, flanks
from game.players.tactician.situation import Foe, Situation, box_gap_in

_MOST_SPOTS = 5
_MOST_AID_SPOTS = 4
_MOVES_TO_A_FRIEND = 3
_ROUTE_SHARES = (1.0, 0.66, 0.33)
_RETREAT_ANGLES = (0, -45, 45, -90, 90)
# It stops this far outside an enemy's charge.
_MARGIN_IN = 0.15
_GUARD_GAP_IN = 1.0


@dataclass(slots=True)
class Candidate:
    at: Point
    cost_in: float
    """The length of the way there, or the least that it can be."""
    ceiling: float = 0.0
    """The most that a blow struck there can be worth."""
    path: Path | None = None
    """The way there as the terrain allows. With none, it is the straight line."""
    gain: float = 0.0
    """The value of an ability that is used there."""
    watch: Point | None = None
    """What that ability needs the piece to face."""
    bonus: float = 0.0


def route_stops(
    situation: Situation, builder: MoveBuilder, route: Path, wanted_in: float, foes: Sequence[Foe]
) -> Iterator[Candidate]:
    """Along the route: as far as is wanted, two places short of that, and just outside the enemies' charges."""
    marks = [(builder.square.at, 0.0)]
    for point in route:
        marks.append((point, marks[-1][1] + math.dist(marks[-1][0], point)))
    whole_in = marks[-1][1]

    def stop(distance_in: float) -> Candidate:
        leg = 1
        while leg < len(route) and marks[leg][1] < distance_in:
            leg += 1
        (start, start_in), (end, end_in) = marks[leg - 1], marks[leg]
        at = end if distance_in >= end_in else between(start, end, (distance_in - start_in) / (end_in - start_in))
        return Candidate(at, distance_in, 0.0, (*route[: leg - 1], at))

    if whole_in <= TOLERANCE_IN:
        return
    most_in = min(wanted_in, whole_in)
    distances_in = {most_in * share for share in _ROUTE_SHARES} if foes else {most_in, most_in / 2}
    if chargers := [
        foe for foe in foes if foe.activity and not foe.opponent and foe.gap_in > foe.profile.charge_in > 0
    ]:
        # The gap closes by no more than the distance gone, so each step is safe.
        safe_in, (x, y), extent_in = 0.0, builder.square.at, situation.own.extent_in
        for _ in range(3):
            room_in = min(box_gap_in(f.x - x, f.y - y, f.extent_in + extent_in) - f.profile.charge_in for f in chargers)
            if not room_in - _MARGIN_IN > TOLERANCE_IN or (safe_in := safe_in + room_in - _MARGIN_IN) >= most_in:
                break
            x, y = stop(safe_in).at
        distances_in.add(min(safe_in, most_in))
    yield from (stop(each) for each in sorted(distances_in, reverse=True) if each > TOLERANCE_IN)


def attack_spots(situation: Situation, builder: MoveBuilder, foe: Foe, ceiling: float) -> Iterator[Candidate]:
    """The nearest free places in reach of the foe, one across it from a friend, and one in contact for a trample."""
    start, allowance_in = builder.square.at, builder.attack_allowance_in
    trample = foe.taken.orders[1]
    tramples = trample and not trample.charge and foe.taken.charge > foe.taken.melee
    for gap_in in (situation.profile.reach_in or 0, 0) if tramples else (situation.profile.reach_in or 0,):
        found: list[Point] = []
        for spot in builder.spots(foe.piece, gap_in, allowance_in):
            if len(found) < _MOST_SPOTS:
                wanted = not found or math.dist(spot, found[-1]) > STEP_IN * foe.extent_in
            else:
                wanted = flanks(*spot, foe)
            if wanted and has_room(situation, *spot):
                found.append(spot)
                yield Candidate(spot, math.dist(start, spot), ceiling)
                if len(found) > _MOST_SPOTS or (len(found) == _MOST_SPOTS and not foe.opponent):
                    break


def aid_spots(builder: MoveBuilder, friend: Piece, gap_in: float) -> Iterator[Candidate]:
    """Places within `gap_in` of a friend, or else as far toward the nearest as the move goes."""
    start, limit_in = builder.square.at, _MOVES_TO_A_FRIEND * builder.allowance_in
    spots = builder.spots(friend, gap_in, limit_in)[:_MOST_AID_SPOTS]
    near = [spot for spot in spots if math.dist(start, spot) <= builder.allowance_in]
    if spots and not near and (path := builder.path_to(spots[0], limit_in)):
        near = [builder.along(path, builder.allowance_in - TOLERANCE_IN)[-1]]
    yield from (Candidate(spot, math.dist(start, spot)) for spot in near)


def retreats(situation: Situation, builder: MoveBuilder, threats: Sequence[Foe]) -> Iterator[Candidate]:
    """Away from the threats: a step, just out of their charges, and as far as the move goes in several directions."""
    (x, y), allowance_in, nearest = builder.square.at, builder.allowance_in, threats[0]
    middle = (sum(foe.x for foe in threats) / len(threats), sum(foe.y for foe in threats) / len(threats))
    away = bearing(middle if len(threats) > 1 and middle != (x, y) else (nearest.x, nearest.y), (x, y))
    # Straight back along the table keeps a line together.
    back = builder.square.facing + round((away - builder.square.facing) / 90) * 90
    needed_in = max(max(foe.profile.charge_in, foe.aura_in) - foe.gap_in for foe in threats) + _MARGIN_IN
    moves = [(back, min(STEP_IN, allowance_in)), *((away + aside, allowance_in) for aside in _RETREAT_ANGLES)]
    moves += [(way, each) for way, each in ((back, needed_in), (away, 1.2 * needed_in)) if 0 < each < allowance_in]
    low, (width_in, height_in) = situation.own.extent_in, situation.board.field.size
    for way, length_in in moves:
        run_x, run_y = heading(round(way))
        at = (
            min(max(x + run_x * length_in, low), width_in - low),
            min(max(y + run_y * length_in, low), height_in - low),
        )
        if (cost_in := math.dist((x, y), at)) > TOLERANCE_IN:
            yield Candidate(at, cost_in)


def shelters(situation: Situation, builder: MoveBuilder, threat: Foe) -> Iterator[Candidate]:
    """Behind the nearest friendly units, as seen from the threat."""
    guards = [each for each in situation.allies[:4] if each.piece.kind == "unit" and each.profile.reach_in is not None]
    for guard in guards[:2]:
        apart_in = guard.extent_in + situation.own.extent_in + _GUARD_GAP_IN
        yield from _within(builder, _beside((guard.x, guard.y), (threat.x, threat.y), -apart_in))


def guard_posts(situation: Situation, builder: MoveBuilder, weight: float) -> Iterator[Candidate]:
    """In front of a friendly caster that an enemy is about to charge. `weight` is the share of the blow that counts."""
    for ward in (each for each in situation.allies[:4] if each.piece.spells and each.piece.kind != "unit"):
        for foe in situation.foes[:3]:
            gap_in = box_gap_in(foe.x - ward.x, foe.y - ward.y, foe.extent_in + ward.extent_in)
            if foe.activity and not (foe.opponent or foe.profile.flies) and gap_in <= 1.5 * foe.profile.charge_in:
                saved = foe.profile.against(ward.profile, ward.piece.hp).melee * situation.worth_of(ward.piece)
                post = _beside(
                    (ward.x, ward.y), (foe.x, foe.y), ward.extent_in + situation.own.extent_in + _GUARD_GAP_IN
                )
                yield from (replace(each, bonus=weight * saved) for each in _within(builder, post))
                break


def post_spots(builder: MoveBuilder, outline: tuple[Point, ...]) -> Iterator[Candidate]:
    """In an area that is held for points: the nearest place, and some all over it."""
    if away_in(builder.square.at, outline) <= builder.allowance_in:
        for at in places_in(outline, builder.square.at):
            yield from _within(builder, at)


def attack_spot_in(
    situation: Situation, builder: MoveBuilder, foe: Foe, ceiling: float, outline: tuple[Point, ...]
) -> Iterator[Candidate]:
    """The nearest free place in the area that is in reach of the foe."""
    for spot in builder.spots(foe.piece, situation.profile.reach_in or 0, builder.attack_allowance_in):
        if is_inside(spot, outline) and has_room(situation, *spot):
            yield Candidate(spot, math.dist(builder.square.at, spot), ceiling)
            return


def has_room(situation: Situation, x: float, y: float) -> bool:
    """False where the piece would plainly overlap a neighbour or the table's edge. Turned counters get the doubt."""
    half_in, (width_in, height_in) = situation.piece.counter_in / 2 - TOLERANCE_IN, situation.board.field.size
    if not (half_in <= x <= width_in - half_in and half_in <= y <= height_in - half_in):
        return False
    is_square = situation.own.extent_in <= half_in + 2 * TOLERANCE_IN
    for other in situation.others if is_square else ():
        apart_in = half_in + other.extent_in
        overlaps = -apart_in < other.x - x < apart_in and -apart_in < other.y - y < apart_in
        if overlaps and other.extent_in <= other.piece.counter_in / 2 + TOLERANCE_IN:
            return False
    return True


def _beside(centre: Point, toward: Point, apart_in: float) -> Point:
    """On the line from the centre toward a point, where the larger of the two offsets is `apart_in`."""
    longer_in = max(abs(toward[0] - centre[0]), abs(toward[1] - centre[1]), TOLERANCE_IN)
    return between(centre, toward, apart_in / longer_in)


def _within(builder: MoveBuilder, at: Point) -> Iterator[Candidate]:
    if TOLERANCE_IN < (cost_in := math.dist(builder.square.at, at)) <= builder.allowance_in:
        yield Candidate(at, cost_in)
