"""Where each of a piece's spells could be cast, and what that is worth."""

from collections.abc import Iterator
from itertools import combinations

import shapely

from game.board.battlefield import FEET_PER_INCH
from game.board.effects import Ability, ConditionEffect, DamageEffect
from game.board.piece import Piece
from game.engine.orders import Cast
from game.engine.plans import AimPlan
from game.geometry.shapes import Point, bearing, between, gap, within
from game.players.tactician.condition_values import condition_share
from game.players.tactician.situation import Situation
from game.players.tactician.values import ValuedAction, aimed_value, net_value
from game.rules.common.effects.exposure import expose
from game.rules.common.spells import uses_left

TOUCH_IN = 0.5
WOUNDED = 0.6
"""The share of its hit points at which a friend is worth a cure."""

_MOST_TARGETS = 3
# A spell with few uses is kept unless it is worth this much. Any other must be worth something, or it is cast for ever.
_USE_COST, _LEAST_WORTH = 0.02, 0.002
# The share of a shooter's worth that is lost while it gets out of a fog.
_BLINDED = 0.2


def spell_range_in(piece: Piece) -> float:
    """How far the farthest of the spells that it fights with still carries; 0 without one.

    A unit closes to fight, and casts on the way.
    """
    if piece.kind == "unit":
        return 0
    ready = (spell for spell in piece.spells if _deals_damage(spell) and uses_left(piece, spell) != 0)
    return max(map(_reach_in, ready), default=0.0)


def castings(situation: Situation, spell: Ability) -> Iterator[ValuedAction]:
    for order in _orders(situation, spell):
        if not (plan := situation.rules.plan_aim(situation.board, order)).refusal:
            value = aimed_value(situation, plan, spell) + _screening(situation, plan, spell)
            cost = _LEAST_WORTH if spell.uses is None else _USE_COST
            yield ValuedAction(net_value(situation, plan, value) - cost, order)


def mends(caster: Piece, spell: Ability, friend: Piece) -> bool:
    """Whether the spell gives that piece hit points, as a cure does the living and its reverse the undead."""
    if friend.creature.type == "undead":
        return any(isinstance(each, DamageEffect) and each.kind == "negative" for each in spell.effects)
    return spell.heals and not expose(caster, spell, friend).spared


def _orders(situation: Situation, spell: Ability) -> Iterator[Cast]:
    piece, name = situation.piece, spell.name
    near = [other for other in _subjects(situation, spell) if within(piece.square, other.square, _reach_in(spell))]
    near = sorted(near, key=lambda other: -situation.worth_of(other) / max(1, other.hp))[:_MOST_TARGETS]
    if not near:
        return
    if spell.centred:
        yield Cast(piece.name, name)
    elif spell.template is None:
        yield from (Cast(piece.name, name, other.name) for other in near)
    elif spell.template == "wall":
        yield from (Cast(piece.name, name, at=other.at) for other in near)
        for one, other in combinations(near, 2):
            yield Cast(piece.name, name, at=between(one.at, other.at, 0.5), facing=bearing(one.at, other.at) + 90)
    else:
        yield from (Cast(piece.name, name, at=point) for point in _aiming_points(piece, spell, near))


def _subjects(situation: Situation, spell: Ability) -> Iterator[Piece]:
    """Those on whom the spell would do any good."""
    piece = situation.piece
    imposed = [each.condition for each in spell.effects if isinstance(each, ConditionEffect)]
    for friend in [piece] if spell.centred and not spell.template else (piece, *situation.friends):
        is_mended = friend.hp <= WOUNDED * friend.max_hp and mends(piece, spell, friend)
        if is_mended or sum(condition_share(friend, each) for each in imposed) > 0:
            yield friend
    if spell.heals:
        yield from (friend for friend in situation.fallen_friends() if mends(piece, spell, friend))
    for foe in (each.piece for each in situation.foes) if spell.affects != "friends" else ():
        if not (mends(piece, spell, foe) or expose(piece, spell, foe).spared):
            yield foe


def _screening(situation: Situation, plan: AimPlan, spell: Ability) -> float:
    """What a zone that blocks sight takes from the shooters in it."""
    if not (spell.zone and spell.zone.sight_ft is not None and plan.template):
        return 0
    board, value = situation.board, 0.0
    for other in (situation.piece, *situation.friends, *(foe.piece for foe in situation.foes if not foe.opponent)):
        shoots = other.spells or situation.rules.range_in(board, other)
        is_hidden = any(zone.effect.sight_ft is not None and zone.holds(other.at) for zone in board.zones)
        if shoots and not is_hidden and plan.template.intersects(shapely.Point(other.at)):
            value += _BLINDED * situation.worth_of(other) * (1 if board.are_enemies(situation.piece, other) else -1)
    return value


def _deals_damage(spell: Ability) -> bool:
    return spell.affects != "friends" and any(isinstance(each, DamageEffect) for each in spell.effects)


def _reach_in(spell: Ability) -> float:
    feet = spell.size_ft if spell.centred or spell.template in ("cone", "line") else spell.range_ft
    return max(feet / FEET_PER_INCH, TOUCH_IN)


def _aiming_points(caster: Piece, spell: Ability, near: list[Piece]) -> Iterator[Point]:
    """Points at each target, between two that one blast may catch, and behind the first, away from its opponents."""
    size_in = spell.size_ft / FEET_PER_INCH
    yield from (other.at for other in near)
    for one, other in combinations(near, 2):
        if within(one.square, other.square, 2 * size_in if spell.template == "circle" else size_in / 2):
            yield between(one.at, other.at, 0.5)
    if spell.template == "circle" and spell.affects == "all" and near[0] is not caster:
        apart_in = gap(caster.square, near[0].square) + near[0].counter_in
        yield between(caster.at, near[0].at, 1 + size_in * 0.75 / apart_in)
