"""The pool that a flask of oil makes when it misses, and lighting it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import shapely

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect, ZoneEffect
from game.board.events import Noted, ZoneLaid
from game.board.piece import Piece
from game.board.zones import SpellZone
from game.engine.orders import Use
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps
from game.engine.prompts import Offer
from game.engine.refusal import Refusal
from game.geometry import templates
from game.geometry.arcs import reach_zone
from game.geometry.outlines import points_of
from game.geometry.shapes import TOLERANCE_IN, Point
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.stats import ENGAGED_IN, bands, feet, weapons
from game.rules.action_scene.weapons.names import words_of
from game.rules.common import zones
from game.rules.common.conditions import can_attack
from game.rules.common.effects import areas, describing, expecting, resolving
from game.rules.common.names import same_name
from game.rules.common.routines import ROUTINE
from game.rules.common.sight import unseen

LIGHT = "light the oil"
FIRE = Dice(1, 8)

_RADIUS_FT = 2.5
_POOL = Ability("Pool of oil", (), 0, "circle", _RADIUS_FT, trigger="use", zone=ZoneEffect("slick"))
_BURNING = replace(_POOL, name="Burning oil", effects=(DamageEffect(FIRE, "fire"),), zone=ZoneEffect("fire"))


def is_oil(attack: Attack) -> bool:
    return attack.kind == "ranged" and attack.name != LIGHT and "oil" in words_of(attack.name)


def throw_in(piece: Piece) -> float | None:
    """How far it can throw a flame, which is as far as its oil."""
    oil = next(filter(is_oil, weapons(piece, "ranged")), None)
    return bands(oil)[-1][0] if oil else None


def pool_at(board: Board, point: Point) -> SpellZone | None:
    """One that is not yet lit."""
    return next((zone for zone in _pools(board) if zone.holds(point)), None)


def spill(play: Play, target: Piece) -> None:
    """At the feet of the figure that was missed."""
    if pool_at(play.board, target.at):
        return
    shape = areas.coarse(templates.circle(target.at, _RADIUS_FT / FEET_PER_INCH))
    pool = SpellZone(zones.free_number(play.board), _POOL, tuple(points_of(shape.exterior))[:-1])
    play.record(ZoneLaid(pool, text=f"The oil made a pool at the feet of {target.name}.", rule="oil"))


def ignite(play: Play, pool: SpellZone, by: str) -> SpellZone:
    lit = replace(pool, ability=_BURNING, by=by, until_turn=play.board.turn + 1)
    text = f"The pool of oil burns {zones.lasting(lit, 'round', play.board.turn)}."
    play.record(ZoneLaid(lit, text=text, rule="oil"))
    return lit


def burn_on(play: Play) -> Steps[None]:
    """In the resolution of the round after it was lit."""
    for zone in play.board.zones:
        if zone.ability == _BURNING and zone.until_turn == play.board.turn:
            yield from _burn(play, zone)


def is_lighting(order: Use) -> bool:
    return same_name(order.ability, LIGHT)


def offers(board: Board, piece: Piece) -> tuple[Offer, ...]:
    """For a figure with a pool that it can light."""
    if not (piece.fire and board.zones and any(not _refusal(board, piece, pool) for pool in _pools(board))):
        return ()
    hint = f"Burns for {FIRE} whoever is in it or enters it, in this round and the next"
    return (Offer("Light a pool", Use(piece.name, LIGHT), "point", hint),)


def plan(board: Board, order: Use) -> AimPlan:
    piece = board.pieces[order.piece]
    lines, within = (f"Light a pool of oil: {FIRE} fire",), reach_zone(piece.square, throw_in(piece) or ENGAGED_IN)
    try:
        pool = _chosen(board, order)
    except Refusal as refusal:
        return AimPlan(lines, within, refusal=refusal)
    exposures = [areas.in_zone(piece, _BURNING, each) for each in _standing_in(board, pool)]
    caught = tuple((each.piece.name, describing.describe_exposure(each, GAME)) for each in exposures)
    changes = tuple((each.piece.name, expecting.expected_change(each, GAME)) for each in exposures)
    return AimPlan(lines, within, pool.polygon, caught, changes)


def light(play: Play, order: Use) -> Steps[None]:
    pool = _chosen(play.board, order)
    play.record(Noted(order.piece, text=f"{order.piece} lit a pool of oil.", rule="oil"))
    yield from _burn(play, ignite(play, pool, order.piece))


def _chosen(board: Board, order: Use) -> SpellZone:
    """The pool that is nearest to the order's point or target."""
    piece, target = board.pieces[order.piece], board.pieces.get(order.target or "")
    if (at := order.at or (target.at if target else None)) is None:
        raise Refusal("Lighting a pool needs a point to aim at.", "oil")
    pool = min(_pools(board), key=lambda each: math.dist(_centre(each), at), default=None)
    if pool is None or pool.polygon.distance(shapely.Point(at)) > ENGAGED_IN:
        raise Refusal("There is no pool of oil there.", "oil")
    if refusal := _refusal(board, piece, pool):
        raise refusal
    return pool


def _refusal(board: Board, piece: Piece, pool: SpellZone) -> Refusal | None:
    if not piece.fire:
        return Refusal(f"{piece.name} holds no fire to light the oil with.", "oil")
    if piece.has(ROUTINE) or not can_attack(piece):
        return Refusal("Lighting oil takes the action.", "oil")
    gap_in, most_in = piece.square.polygon.distance(pool.polygon), throw_in(piece) or ENGAGED_IN
    if gap_in > most_in + TOLERANCE_IN:
        return Refusal(f"The pool is {feet(gap_in)} away, and {piece.name} reaches {feet(most_in)}.", "oil")
    return unseen(board, piece, _centre(pool), "the pool")


def _burn(play: Play, zone: SpellZone) -> Steps[None]:
    for piece in _standing_in(play.board, zone):
        exposure = areas.in_zone(play.board.pieces.get(zone.by or ""), _BURNING, piece)
        yield from resolving.resolve(play, exposure, GAME, "oil")


def _pools(board: Board) -> Iterator[SpellZone]:
    return (zone for zone in board.zones if zone.ability == _POOL)


def _standing_in(board: Board, zone: SpellZone) -> list[Piece]:
    return [piece for piece in board.on_table() if zone.holds(piece.at)]


def _centre(zone: SpellZone) -> Point:
    return points_of(zone.polygon.centroid)[0]
