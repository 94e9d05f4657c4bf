"""An attack routine: which of its attacks are left, and making them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.board.board import Board
from game.board.effects import Ability
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import MakeAttack, Use
from game.engine.plans import AimPlan, AttackPlan, Modifier, Swing
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN
from game.rules.common import charging, conditions, doors, hit_chances, routines, single_actions, trampling
from game.rules.common.abilities import breath
from game.rules.common.conditions import marked, stopped_by
from game.rules.common.last_call import remembers_last
from game.rules.common.names import standing
from game.rules.common.routines import ROUTINE, RoutineChoice, Routines
from game.rules.mass_battle import opportunity, run_up
from game.rules.mass_battle.blows import CHARGING, BattleBlow, aim, deal
from game.rules.mass_battle.chits import ACTED, CHARGED, HURRIED, MOVED, WITHDREW
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.scale import STEP_IN


def cannot_attack(piece: Piece) -> Refusal | None:
    """Why the piece has no attack left to make on anyone."""
    if not piece.creature.routines:
        return Refusal(f"There is no attack in the figures of {piece.name}.", "melee")
    return _spent(piece)


def cannot_use(piece: Piece) -> Refusal | None:
    """Why it cannot use an ability in place of its routine."""
    if piece.has(ROUTINE):
        return Refusal(f"{piece.name} has attacked, and an ability takes the place of the whole routine.", "breath")
    return _spent(piece)


def plan_use(board: Board, order: Use) -> AimPlan:
    plan = breath.plan(board, order, GAME)
    return replace(plan, refusal=cannot_use(board.pieces[order.piece]) or plan.refusal)


def use(play: Play, order: Use) -> Steps[None]:
    if refusal := cannot_use(play[order.piece]):
        raise refusal
    aimed = breath.aim(play.board, order, GAME)
    play.lay(order.piece, {ACTED: True})
    yield from breath.use(play, aimed, GAME)


def _spent(piece: Piece) -> Refusal | None:
    if piece.state == "broken":
        return Refusal(f"{piece.name} cannot attack while broken.", "broken")
    if refusal := conditions.cannot_attack(piece):
        return refusal
    if piece.has(WITHDREW):
        return Refusal(f"{piece.name} withdrew, and so cannot attack in this activation.", "withdraw")
    if piece.has(HURRIED):
        return Refusal(f"{piece.name} made a double move, which leaves no action.", "characters")
    if piece.has(ACTED) or (piece.has(ROUTINE) and not attacks_left(piece)):
        return Refusal(f"No attack is left to {piece.name} in this activation.", "turn")
    return None


def _can_go_on(piece: Piece) -> bool:
    """Its target's hide may have burnt it, or an attack of opportunity stunned it."""
    return piece.unbroken and not stopped_by(piece) and not marked(piece, "no attack")


def attacks_left(piece: Piece) -> int:
    """Of the routine that it has begun."""
    return routines.attacks_left(piece, routines.routines_of(piece)[piece.count(ROUTINE)], _has_one_attack(piece))


def plan_attacks(board: Board, attacker: Piece, target: Piece) -> tuple[AttackPlan, ...]:
    """Its routines, and then the charges and tramples that it can make."""
    plans = [_plan(board, attacker, target, choice) for choice in _routines(board, attacker, target).choices()]
    if attacker.has(charging.RUN_UP):
        charges = (choice for choice in _routines(board, attacker, target, charge=True).choices() if choice.blows)
        plans += (_as_charge(attacker, _plan(board, attacker, target, choice)) for choice in charges)
    if attacker.creature.abilities and not doors.is_door(target):
        plans += trampling.plans(attacker, target, partial(aim_trample, board, attacker, target), GAME)
    return tuple(plans)


def choose(board: Board, attacker: Piece, order: MakeAttack) -> RoutineChoice[BattleBlow]:
    """Raises `Refusal` if the order names no routine that can be made."""
    return _routines(board, attacker, doors.target_of(board, attacker, order.target), order.charge).choose(order)


def allows_attack(board: Board, order: MakeAttack) -> bool:
    try:
        _ordered(board, order)
    except Refusal:
        return False
    return True


@remembers_last
def _ordered(board: Board, order: MakeAttack) -> RoutineChoice[BattleBlow]:
    return choose(board, board.pieces[order.piece], order)


def aim_trample(board: Board, attacker: Piece, target: Piece, ability: Ability) -> trampling.Trample:
    if refusal := cannot_use(attacker) or routines.no_target(board, attacker, target):
        raise refusal
    return trampling.aim(board, attacker, ability, target, partial(run_up.cannot_trample, board, attacker), GAME)


def attack(play: Play, order: MakeAttack) -> Steps[None]:
    attacker = play[order.piece]
    if ability := trampling.named(attacker, order.weapon):
        trample = aim_trample(play.board, attacker, standing(play.board, order.target), ability)
        play.lay(attacker.name, {ACTED: True})
        yield from trampling.make(play, trample, GAME)
        return
    choice = _ordered(play.board, order)
    name = attacker.name
    if order.charge:
        verb = "pounced on" if charging.pounces(attacker.creature) else "charged"
        play.lay(name, {ACTED: True, CHARGED: True})
        text = f"{name} {verb} {order.target}, and is at {CHARGING.value} AC until its next go."
        play.record(Noted(name, text=text, rule=charging.RULE))
    else:
        play.lay(name, {ROUTINE: choice.number})
    if _provokes(attacker, choice) and opportunity.threatened(play.board, play[name]):
        if not (yield from opportunity.survives_provoking(play, name, "shooting within its reach")):
            return
        # An attack of opportunity may have thinned or hampered the shooters since the blows were aimed.
        with suppress(Refusal):
            choice = choose(play.board, play[name], order)
    for place, blow in choice.blows.items():
        if not doors.stands(play.board, blow.target) or not _can_go_on(play[name]):
            return
        if not order.charge:
            routines.mark_made(play, name, choice.number, place)
        yield from deal(play, blow)


def _as_charge(attacker: Piece, plan: AttackPlan) -> AttackPlan:
    label = "pounce" if charging.pounces(attacker.creature) else f"charge with the {plan.label}"
    notes = (f"Its AC is {-CHARGING.value} worse until its next go", *plan.notes)
    return replace(plan, order=replace(plan.order, charge=True), label=label, notes=notes)


def _has_one_attack(piece: Piece) -> bool:
    return piece.kind == "character" and piece.number(MOVED) > STEP_IN + TOLERANCE_IN


def _routines(board: Board, attacker: Piece, target: Piece, charge: bool = False) -> Routines[BattleBlow]:
    barred = cannot_attack(attacker) or routines.no_target(board, attacker, target) or trampling.commitment(attacker)
    aim_at_target = partial(aim, board, attacker, target, in_charge=charge)
    if charge:
        charges = (charging.charge_routine(attacker.creature, each) for each in routines.routines_of(attacker))
        barred = barred or cannot_use(attacker) or run_up.cannot_charge(attacker, target)
        return Routines(attacker, list(dict.fromkeys(filter(None, charges))), aim_at_target, barred)
    if not barred and single_actions.applies(attacker) and attacker.number(MOVED) > STEP_IN + TOLERANCE_IN:
        barred = single_actions.refusal(attacker)
    return Routines(attacker, routines.routines_of(attacker), aim_at_target, barred, _has_one_attack(attacker))


def _provokes(attacker: Piece, choice: RoutineChoice[BattleBlow]) -> bool:
    """A volley provokes once, however it is shared out among targets."""
    shots = [place for place, each in enumerate(choice.routine) if each.kind == "ranged"]
    return any(place in choice.blows for place in shots) and not any(
        routines.has_made(attacker, place) for place in shots
    )


def _plan(board: Board, attacker: Piece, target: Piece, choice: RoutineChoice[BattleBlow]) -> AttackPlan:
    order, ranged = MakeAttack(attacker.name, target.name, choice.name), choice.routine[0].kind == "ranged"
    if choice.refusal:
        return AttackPlan(order, choice.name, ranged, refusal=choice.refusal)
    blows = list(choice.blows.values())
    expectations = hit_chances.expectations([(blow, [blow.hit_chance] * blow.rolls) for blow in blows], GAME)
    swings = tuple(map(_swing, blows, expectations))
    provokes = opportunity.provoked_in_place(board, attacker) if _provokes(attacker, choice) else ()
    drawn = ("the attacks that it draws first",) if provokes else ()
    left_out = hit_chances.left_out(blows, sum(blow.rolls for blow in blows), *drawn)
    return AttackPlan(order, choice.name, ranged, swings, (*dict.fromkeys(_notes(choice)), *left_out), provokes)


def _swing(blow: BattleBlow, expected: hit_chances.Expectation) -> Swing:
    name = blow.attack.name + (f", {blow.rolls} rolls" if blow.rolls > 1 else "")
    listed = () if blow.automatic else (Modifier("attack bonus", blow.attack.bonus), *blow.to_hit)
    against = "no roll" if blow.automatic else blow.against
    damage = blow.mean_damage + expected.damage
    return Swing(name, against, listed, blow.hit_chance, str(blow.harm), damage, expected.conditions)


def _notes(choice: RoutineChoice[BattleBlow]) -> Iterator[str]:
    for blow in choice.blows.values():
        if blow.strength:
            where, _, times = blow.strength.rpartition(", ")
            if where:
                yield f"Range {where}" if blow.attack.kind == "ranged" else f"Striking {where}"
            yield f"Damage {times}"
        yield from blow.notes
        yield from hit_chances.rider_notes(blow, GAME)
    if choice.refusals:
        yield f"{len(choice.refusals)} more cannot be made from here"
