"""A character's actions other than attacks: rallying, spells, and whatever else the game master allows."""

from dataclasses import replace

import numpy as np

from game.board.board import Board
from game.board.dice import D20, d20_chance
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Cast, DoOther, Rally
from game.engine.plans import AimPlan, arithmetic
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.geometry.arcs import reach_zone
from game.geometry.shapes import TOLERANCE_IN, gap
from game.rules.common import conditions, spells
from game.rules.common.damage import added, either
from game.rules.common.names import same_name, standing
from game.rules.common.routines import ROUTINE
from game.rules.common.sight import gap_measure
from game.rules.mass_battle import opportunity
from game.rules.mass_battle.attacks import cannot_use
from game.rules.mass_battle.chits import ACTED, HURRIED
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.morale import change_state
from game.rules.mass_battle.scale import inches

CONCENTRATION_DC = 10
_CONCENTRATION_SKILL = 3
RALLY_IN = 3
RALLY_DC = {"shaken": 20, "broken": 25}


def cannot_act(piece: Piece) -> Refusal | None:
    if piece.kind != "character":
        return Refusal(f"Only a character can do that, which {piece.name} is not.", "characters")
    if piece.has(HURRIED):
        return Refusal(f"{piece.name} made a double move, which leaves no action.", "characters")
    if piece.has(ACTED) or piece.has(ROUTINE):
        return Refusal(f"{piece.name} already acted in this phase.", "characters")
    return None


def plan_rally(board: Board, order: Rally) -> AimPlan:
    leader = board.pieces[order.piece]
    within = reach_zone(leader.square, RALLY_IN)
    terms = f"Rally within {inches(RALLY_IN)}: DC {RALLY_DC['shaken']} if shaken, DC {RALLY_DC['broken']} if broken"
    try:
        unit, leadership = _rallied(board, order)
    except Refusal as refusal:
        return AimPlan((terms,), within, refusal=refusal)
    dc = RALLY_DC[unit.state]
    chance = d20_chance(dc - leadership)
    line = f"d20 {leadership:+d} against DC {dc}: {chance:.0%} to rally"
    return AimPlan((line,), within, caught=((unit.name, f"DC {dc}"),), chance=chance)


def rally(play: Play, order: Rally) -> Steps[None]:
    leader = play[order.piece]
    unit, leadership = _rallied(play.board, order)
    dc = RALLY_DC[unit.state]
    play.lay(leader.name, {ACTED: True})
    face = yield from roll(leader.side, f"{leader.name}: to rally {unit.name}, DC {dc}", D20)
    rallied = face + leadership >= dc
    text = f"{leader.name} called on {unit.name} to rally: {arithmetic(face, leadership)} against DC {dc}"
    measure = gap_measure(leader, unit, inches(gap(leader.square, unit.square)))
    play.record(
        Noted(leader.name, text=f"{text}: {'rallied' if rallied else 'failed'}.", rule="rally", measures=(measure,))
    )
    if rallied:
        change_state(play, unit.name, "steady")


def cannot_cast(piece: Piece) -> Refusal | None:
    """A unit casts in place of its routine."""
    return (
        cannot_use(piece) if piece.kind == "unit" and piece.spells else cannot_act(piece)
    ) or conditions.cannot_cast(piece)


def plan_cast(board: Board, order: Cast) -> AimPlan:
    caster = board.pieces[order.piece]
    plan = spells.plan(board, order, GAME)
    provokes = opportunity.provoked_in_place(board, caster) if _provokes(caster, order) else ()
    chance = plan.chance * _chance_to_keep(board, caster, provokes) if provokes else plan.chance
    return replace(plan, provokes=provokes, chance=chance, refusal=cannot_cast(caster) or plan.refusal)


def cast(play: Play, order: Cast) -> Steps[None]:
    if refusal := cannot_cast(play[order.piece]):
        raise refusal
    play.lay(order.piece, {ACTED: True})
    aimed = spells.aim(play.board, order, GAME)
    spells.spend(play, order.piece, aimed.ability)
    name, why = order.piece, "casting within its reach"
    if _provokes(aimed.user, order) and not (yield from opportunity.survives_provoking(play, name, why)):
        return
    if (yield from _concentrates(play, name, aimed.user.hp - play[name].hp, aimed.ability.name)):
        yield from spells.cast(play, aimed, GAME)


def _provokes(caster: Piece, order: Cast) -> bool:
    """Turning undead is no spell."""
    return not any("turning" in each.tags and same_name(each.name, str(order.spell)) for each in caster.spells)


def _concentrates(play: Play, name: str, damage: int, spell: str) -> Steps[bool]:
    """Whether a caster keeps the spell that drew this damage."""
    if damage <= 0:
        return True
    caster, dc = play[name], CONCENTRATION_DC + damage
    bonus = _concentration(caster)
    face = yield from roll(caster.side, f"{name}: concentration {bonus:+d}, DC {dc}", D20)
    kept = face + bonus >= dc
    text = f"{name}, concentration: {arithmetic(face, bonus)} against DC {dc}: {'kept' if kept else 'lost'} {spell}."
    play.record(Noted(name, text=text, rule="concentration"))
    return kept


def _concentration(caster: Piece) -> int:
    return caster.creature.levels + _CONCENTRATION_SKILL


def _chance_to_keep(board: Board, caster: Piece, provoked: tuple[str, ...]) -> float:
    """Of still standing and keeping the spell, if every enemy takes its attack of opportunity."""
    bonus = _concentration(caster)
    lost = np.ones(1)
    for blow in filter(None, (opportunity.best_blow(board, board.pieces[name], caster) for name in provoked)):
        lost = added(lost, either(np.array([1 - blow.hit_chance]), blow.damage_chances(caster.hp)), caster.hp)
    keeps = np.clip((21 + bonus - CONCENTRATION_DC - np.arange(len(lost))) / 20, 0, 1)
    keeps[caster.hp :], keeps[0] = 0, 1
    return float(lost @ keeps)


def do_other(play: Play, order: DoOther) -> None:
    if refusal := cannot_act(play[order.piece]):
        raise refusal
    play.lay(order.piece, {ACTED: True})
    play.record(Noted(order.piece, text=f"{order.piece}: {order.note or 'did something else.'}", rule="characters"))


def _rallied(board: Board, order: Rally) -> tuple[Piece, int]:
    """The unit to rally and the bonus to the roll. Raises `Refusal` if it cannot be tried."""
    leader = board.pieces[order.piece]
    if refusal := cannot_act(leader):
        raise refusal
    if leader.leadership is None:
        raise Refusal(f"{leader.name} has no leadership, and so cannot rally.", "rally")
    unit = standing(board, order.target)
    if unit.kind != "unit" or board.are_enemies(leader, unit) or unit.state not in RALLY_DC:
        raise Refusal("Only a friendly unit that is shaken or broken can be rallied.", "rally")
    if (gap_in := gap(leader.square, unit.square)) > RALLY_IN + TOLERANCE_IN:
        reason = (
            f"Too far to rally: the gap to {unit.name} is {inches(gap_in)}, and a voice carries {inches(RALLY_IN)}."
        )
        raise Refusal(reason, "rally", (gap_measure(leader, unit, inches(gap_in)),))
    return unit, leader.leadership
