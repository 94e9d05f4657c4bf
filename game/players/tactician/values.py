"""What damage, healing and conditions are worth to the piece that causes them."""

from dataclasses import replace
from typing import NamedTuple

from game.board.effects import Ability, Condition, ConditionEffect
from game.board.piece import Piece
from game.engine.orders import Order
from game.engine.plans import AimPlan, AttackPlan
from game.geometry.shapes import gap
from game.players.tactician.condition_values import condition_share
from game.players.tactician.situation import Situation
from game.rules.common import doors

# A player who burns a friend loses more than the friend: nobody wants to command an army that does.
_FRIENDLY_FIRE = 4
# A fight is taken to go on for so many more of a piece's goes.
_GOES_LEFT = {"unit": 3, "character": 8, "figure": 5}
# What lasts to the end of the fight is still worth less than a death.
_AT_MOST = 0.8
_WITH_A_WAY_OUT = 0.6


class ValuedAction(NamedTuple):
    value: float
    order: Order


def net_value(situation: Situation, plan: AttackPlan | AimPlan, value: float) -> float:
    """The value less the attacks that the plan draws, which come first."""
    for name in plan.provokes:
        share = situation.free_blow(name)
        value = value * (1 - share) - share * situation.worth / 4
    return value


def healing_value(situation: Situation, friend: Piece, hp: float) -> float:
    if friend.state == "down":
        # A cure that leaves it down counts for its share of the way up.
        risen = replace(friend, state="steady", hp=max(1, round(friend.hp + hp)))
        return situation.worth_of(risen) * min(1.0, hp / (1 - friend.hp))
    return situation.worth_of(friend) * hp / max(1.0, friend.hp + hp)


def aimed_value(situation: Situation, plan: AimPlan, ability: Ability) -> float:
    """The worth of all that the ability does to enemies, less that of what it does to friends."""
    gains: dict[str, float] = {}
    for name, change in plan.changes:
        other = situation.board.pieces[name]
        gains[name] = change / max(1.0, other.hp + max(0, change))
    for name, condition, chance in plan.conditions:
        other = situation.board.pieces[name]
        share = chance * condition_share(other, condition) * _lasting_share(other, ability, condition)
        gains[name] += share * (1 + min(0, gains[name])) * (1 if share < 0 else _soon_fights(situation, other))
    value = 0.0
    for name, change in plan.changes:
        other = situation.board.pieces[name]
        if change > 0 and other.state == "down" and not situation.board.are_enemies(situation.piece, other):
            value += healing_value(situation, other, change)
    for name, share in gains.items():
        other = situation.board.pieces[name]
        gain = situation.worth_of(other) * share if other.fighting else 0
        is_enemy = situation.board.are_enemies(situation.piece, other)
        value += -gain if is_enemy else gain * (_FRIENDLY_FIRE if gain < 0 else 1)
    return value - _FRIENDLY_FIRE * situation.worth * _harm_to_own_doors(situation, plan)


def _harm_to_own_doors(situation: Situation, plan: AimPlan) -> float:
    """As shares of their hit points. A gate that its team holds counts as a friend of the piece's own worth."""
    harmed = ((doors.door_named(situation.board, name), lost) for name, lost in plan.doors)
    own = ((door, lost) for door, lost in harmed if doors.is_held_for(situation.board, situation.piece, door))
    return sum(min(1.0, lost / (door.terrain.hp or 1)) for door, lost in own)


def _lasting_share(piece: Piece, ability: Ability, condition: Condition) -> float:
    """How much of what is left of the fight the condition covers."""
    for effect in ability.effects:
        if isinstance(effect, ConditionEffect) and effect.condition.name == condition.name:
            share = _AT_MOST
            if effect.lasts and effect.lasts.unit == "round" and "fear" not in condition.marks:
                goes = 1 if piece.kind == "unit" else effect.lasts.amount.mean
                share = min(share, goes / _GOES_LEFT[piece.kind])
            return share * _WITH_A_WAY_OUT if effect.repeats_save else share
    return _AT_MOST


def _soon_fights(situation: Situation, friend: Piece) -> float:
    """A help is wasted on a piece that no enemy is about to meet."""
    for foe in situation.foes:
        reach_in = max(foe.profile.charge_in, foe.profile.range_in or 0)
        if foe.activity and gap(friend.square, foe.piece.square) <= reach_in + foe.profile.turn_move_in / 2:
            return 1
    return 0
