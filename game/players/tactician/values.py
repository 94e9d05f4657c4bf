"""What damage, healing and conditions are worth to the piece that causes them."""

from typing import NamedTuple

from game.board.effects import Ability, Condition, ConditionEffect
from game.board.piece import Piece
from game.engine.orders import Order
from game.engine.plans import AimPlan, AttackPlan
from game.geometry.shapes import gap
from game.players.tactician.situation import ACTIVITY, Situation, charge_range_in
from game.rules.common import conditions

_FRIENDLY_FIRE = 1.5
# The share of a piece's strength that one point of each modifier stands for.
_PER_POINT = {"attack": 0.08, "damage": 0.04, "ac": 0.06, "saves": 0.02, "morale": 0.02}
_PER_POINT |= {"melee_attack": 0.07, "melee_damage": 0.04, "melee_ac": 0.05, "fort": 0.005, "ref": 0.005, "will": 0.01}
_PER_MARK = {"no attack": -0.85, "one attack": -0.2, "extra attack": 0.35}
_OF_MOVING = 0.35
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
    for name, share in gains.items():
        other = situation.board.pieces[name]
        gain = situation.worth_of(other) * share if other.fighting else 0
        is_enemy = situation.board.are_enemies(situation.piece, other)
        value += -gain if is_enemy else gain * (_FRIENDLY_FIRE if gain < 0 else 1)
    return value


def condition_share(piece: Piece, condition: Condition) -> float:
    """The share of its strength that the piece gains while it has the condition, or loses where negative."""
    if conditions.called(piece, condition.name) or conditions.stopped_by(piece):
        return 0
    if condition.stops_action:
        return -1
    if piece.kind == "unit" and "fear" in condition.marks:
        return ACTIVITY["shaken"] - 1 if piece.state == "steady" else 0
    share: float = sum(getattr(condition, figure) * worth for figure, worth in _PER_POINT.items())
    share += sum(_PER_MARK.get(mark, 0) for mark in condition.marks) + condition.miss_chance / 125
    share += _OF_MOVING * (min(condition.speed_percent, 150) / 100 - 1)
    share -= 0.5 if piece.spells and "no spell" in condition.marks else 0
    share -= sum(dice.mean for dice in (condition.ongoing, condition.burn) if dice) * 2 / max(1, piece.hp)
    return min(max(share, -1), 1)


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
        reach_in = max(charge_range_in(foe.profile), foe.profile.range_in or 0)
        if foe.activity and gap(friend.square, foe.piece.square) <= reach_in + foe.profile.turn_move_in / 2:
            return 1
    return 0
