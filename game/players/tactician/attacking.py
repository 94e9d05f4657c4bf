"""Which attack a piece should make from where it stands."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter

from game.engine.orders import MakeAttack
from game.engine.plans import AttackPlan
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN
from game.players.tactician.evaluation import FLANK_WEIGHT, flanks, is_screened
from game.players.tactician.shares import routine_of, share_of
from game.players.tactician.situation import Foe, Situation, shot
from game.players.tactician.terrain_queries import terrain_queries_of
from game.players.tactician.values import ValuedAction, net_value
from game.rules.common.charging import RUN_UP
from game.rules.common.routines import ROUTINE
from game.rules.common.trampling import OVERRAN

_MOST_TARGETS = 3
# How much more of the piece its enemies can expect to take while a charge has it at a worse AC.
_CHARGE_EXPOSURE = 0.04


def best_attack(situation: Situation) -> ValuedAction | None:
    """The most valuable attack.

    Targets are taken from the most promising down. For plain troops the profile's figures stand in for the rules'
    plans, and only the attack that wins is checked. That is most of the cost of a decision.
    """
    rules, board, piece, profile = situation.rules, situation.board, situation.piece, situation.profile
    under = piece.chits.get(OVERRAN, ())
    if not (under or profile.range_in or any(foe.gap_in - 1e-5 <= (profile.reach_in or 0) for foe in situation.foes)):
        return None
    ceilings = [(foe.value if foe.piece.name in under else best_case(situation, foe, 0), foe) for foe in situation.foes]
    ceilings.sort(key=itemgetter(0), reverse=True)
    is_plain = not (piece.creature.abilities or piece.has(ROUTINE) or piece.kind == "figure" or board.zones)
    best, best_foe, targets = None, None, 0
    for most, foe in ceilings:
        if most <= (best.value if best else 0) or targets == _MOST_TARGETS:
            break
        estimates = _estimates(situation, foe) if is_plain else None
        actions = list(_planned(situation, foe)) if estimates is None else estimates
        targets += bool(actions)
        for action in actions:
            if action.value > (best.value if best else 0):
                best, best_foe = action, None if estimates is None else foe
    if best and best_foe and isinstance(best.order, MakeAttack) and not rules.allows_attack(board, best.order):
        planned = (action for most, foe in ceilings if most for action in _planned(situation, foe))
        return max((action for action in planned if action.value > 0), key=itemgetter(0), default=None)
    return best


def best_case(situation: Situation, foe: Foe, move_in: float) -> float:
    """The most that an attack on the foe could be worth after a move of this length."""
    profile, taken, gap_in = situation.profile, foe.taken, foe.gap_in - move_in - 1e-5
    share = shot(profile, taken.shots, gap_in)
    if profile.reach_in is not None and gap_in <= profile.reach_in:
        # A figure's options, and a foe's conditions, may allow what the bare table did not.
        charge = 0 if move_in and situation.is_in_reach else taken.charge
        melee = max(taken.melee, charge, 0.01 if foe.piece.conditions else 0)
        share = max(share, melee * FLANK_WEIGHT if foe.opponent else melee)
    return share * foe.value


def plan_share(situation: Situation, plan: AttackPlan, foe: Foe) -> float:
    target = foe.piece
    return share_of(routine_of(plan, target), target.hp, target.max_hp, foe.profile.fresh.nerve)


def _planned(situation: Situation, foe: Foe) -> Iterator[ValuedAction]:
    for plan in situation.rules.plan_attacks(situation.board, situation.piece, foe.piece):
        if not plan.refusal:
            share = plan_share(situation, plan, foe)
            value = _charge_value(situation, foe, share) if plan.order.charge else share * foe.value
            yield ValuedAction(net_value(situation, plan, value), plan.order)


def _estimates(situation: Situation, foe: Foe) -> list[ValuedAction] | None:
    """None where the profile's figures will not do, as for a blow to the side or a shot that draws an attack."""
    piece, profile, target, taken = situation.piece, situation.profile, foe.piece, foe.taken
    if target.conditions or target.creature.abilities:
        return None
    x, y = situation.own.x, situation.own.y
    found = []
    if profile.reach_in is not None and foe.gap_in <= profile.reach_in + TOLERANCE_IN:
        if piece.kind == "unit" and arc(piece.square, (foe.x, foe.y)) != "front":
            return None
        weight = FLANK_WEIGHT if flanks(x, y, foe) else 1.0
        found.append((min(1.0, taken.melee * weight) * foe.value, taken.orders[0]))
        if piece.has(RUN_UP):
            found.append((_charge_value(situation, foe, min(1.0, taken.charge * weight)), taken.orders[1]))
    band = bisect_left(profile.limits_in, foe.gap_in)
    if taken.shots[band] * foe.value > (found[0][0] if found else 0):
        if any(each.gap_in <= (each.profile.reach_in or -1) + TOLERANCE_IN for each in situation.foes):
            return None
        terrain = terrain_queries_of(situation.board)
        if not (terrain.hides and terrain.is_hidden((x, y), (foe.x, foe.y), piece.counter_in, target.counter_in)):
            screened = is_screened(situation, x, y, foe)
            if screened and target.kind != "unit":
                return None
            hindered = screened or foe.opponent or terrain.is_covered((foe.x, foe.y))
            found.append(((taken.hindered if hindered else taken.shots)[band] * foe.value, taken.orders[2 + band]))
    return [
        ValuedAction(value, MakeAttack(piece.name, target.name, order.weapon, None, order.charge))
        for value, order in found
        if order
    ]


def _charge_value(situation: Situation, foe: Foe, share: float) -> float:
    """That of the blow, less what the worse AC adds to the blows that the piece can then expect."""
    if situation.style.careless:
        return 0
    replies = sum(
        each.dealt.best * each.activity * ((1 - share) if each is foe else 1 / (2 + each.choices))
        for each in situation.foes
        if each.gap_in <= each.profile.charge_in
    )
    return share * foe.value - _CHARGE_EXPOSURE * situation.style.caution * situation.worth * min(1.0, replies)
