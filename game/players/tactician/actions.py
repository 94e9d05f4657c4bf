"""The value of what a piece can do from where it stands: attacks, spells and rallies."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.board.battlefield import FEET_PER_INCH
from game.board.dice import Dice
from game.board.piece import Piece
from game.engine.orders import Cast, Rally
from game.engine.plans import AttackPlan
from game.engine.prompts import Decision
from game.geometry.shapes import gap
from game.players.offers import offered
from game.players.tactician.situation import ACTIVITY, Foe, Situation, shot
from game.players.tactician.spellcasting import TOUCH_IN, WOUNDED, castings, mends
from game.players.tactician.values import ValuedAction, healing_value, net_value
from game.rules.common.spells import uses_left

_MOST_TARGETS = 3
# Attacks whose estimate is this near the best have their exact odds worked out.
_CLOSE = 0.75


class Assist(NamedTuple):
    """A friend that the piece could help from within `gap_in`."""

    value: float
    friend: Piece
    gap_in: float


def best_attack(situation: Situation) -> ValuedAction | None:
    """The most valuable attack. A close choice is made by the exact odds, morale included."""
    rules, board, piece = situation.rules, situation.board, situation.piece
    found: list[tuple[float, AttackPlan, Foe]] = []
    best, targets = 0.0, 0
    for most, foe in sorted(((best_case(situation, foe, 0), foe) for foe in situation.foes), key=lambda each: -each[0]):
        if most <= best * _CLOSE or targets == _MOST_TARGETS:
            break
        plans = [plan for plan in rules.plan_attacks(board, piece, foe.piece) if not plan.refusal]
        targets += bool(plans)
        for plan in plans:
            found.append((value := net_value(situation, plan, quick_share(plan, foe.piece) * foe.value), plan, foe))
            best = max(best, value)
    close = [each for each in found if each[0] >= best * _CLOSE and each[0] > 0]
    if len(close) > 1:
        exact = (
            net_value(situation, plan, _exact_share(situation, plan, foe.piece) * foe.value) for _, plan, foe in close
        )
        return ValuedAction(best, max(zip(exact, close, strict=True), key=lambda each: each[0])[1][1].order)
    return ValuedAction(best, close[0][1].order) if close else None


def best_case(situation: Situation, foe: Foe, move_in: float) -> float:
    """The most that an attack on the foe could be worth after a move of this length."""
    profile, gap_in = situation.profile, foe.gap_in - move_in - 1e-5
    melee = foe.taken.melee if profile.reach_in is not None and gap_in <= profile.reach_in else 0.0
    return max(melee, shot(profile, foe.taken.shots, gap_in)) * foe.value


def best_aid(situation: Situation, decision: Decision) -> ValuedAction | None:
    """The best spell or rally that is on offer."""
    piece = situation.piece
    actions = [action for order in offered(decision, Rally) for action in _rallies(situation, order)]
    names = {order.spell for order in offered(decision, Cast)}
    actions += [action for spell in piece.spells if spell.name in names for action in castings(situation, spell)]
    return max((action for action in actions if action.value > 0), key=lambda action: action.value, default=None)


def best_assist(situation: Situation) -> Assist | None:
    """The friend that is most worth going to, to rally it or to heal it."""
    piece, assists = situation.piece, []
    cures = [spell for spell in piece.spells if spell.heals and uses_left(piece, spell) != 0]
    for friend in situation.friends if cures or piece.leadership is not None else ():
        if piece.leadership is not None and friend.state != "steady":
            beside = piece.moved_to(friend.pose)
            board = replace(situation.board.with_piece(replace(beside, chits={})))
            plan = situation.rules.plan_aim(board, Rally(piece.name, friend.name))
            if plan.within and not plan.refusal:
                rally_in = plan.within.exterior.distance(beside.square.polygon) * 0.98
                assists.append(Assist(plan.chance * _regained(situation, friend), friend, rally_in))
        for spell in (each for each in cures if friend.hp <= WOUNDED * friend.max_hp and mends(piece, each, friend)):
            value = healing_value(situation, friend, min((spell.dice or Dice()).mean, friend.max_hp - friend.hp))
            assists.append(Assist(value, friend, max(spell.range_ft / FEET_PER_INCH, TOUCH_IN)))
    move_in = max(situation.profile.move_in, 1)
    return max(assists, key=lambda each: each.value / (move_in + gap(piece.square, each.friend.square)), default=None)


def quick_share(plan: AttackPlan, target: Piece) -> float:
    left = 1.0
    for swing in plan.swings:
        left -= min(left * swing.hit_chance, swing.mean_damage / max(1, target.hp))
    return 1 - left


def _exact_share(situation: Situation, plan: AttackPlan, target: Piece) -> float:
    """The share of its hit points that the target can expect to lose, plus a share of the rest for failed morale."""
    odds = situation.rules.odds(situation.board, situation.piece, plan)
    lost = odds.damage / max(1, target.hp)
    activity = ACTIVITY.get(target.state, 1.0)
    morale_loss = sum(
        chance * (1 - ACTIVITY.get(state, 0) / activity)
        for state, chance in odds.outcomes
        if state in ("shaken", "broken", "routed")
    )
    return lost + morale_loss * max(0.0, 1 - lost / odds.hit) if odds.hit else 0.0


def _rallies(situation: Situation, order: Rally) -> Iterator[ValuedAction]:
    for friend in situation.friends:
        if friend.state != "steady":
            aimed = replace(order, target=friend.name)
            if not (plan := situation.rules.plan_aim(situation.board, aimed)).refusal:
                yield ValuedAction(plan.chance * _regained(situation, friend), aimed)


def _regained(situation: Situation, friend: Piece) -> float:
    return situation.worth_of(replace(friend, state="steady")) - situation.worth_of(friend)
