"""What follows a hit in either game: what the earlier hits add to it, and its riders."""

from game.board.chits import chit
from game.board.events import LeftToGameMaster, Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.rules.common.abilities import hooks_for
from game.rules.common.abilities.riders import unapplied
from game.rules.common.blows import Blow, History, Rider
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Dealt
from game.rules.common.doors import is_door
from game.rules.common.effects import resolving
from game.rules.common.effects.exposure import Exposure, expose
from game.rules.common.hooks import B, Hit

HISTORY = chit("hits in this go", tuple[tuple[str, str], ...])
"""Pairs of a target and a mark of its history."""


def history_of(blow: Blow, attacker: Piece | None = None) -> History:
    """An attack outside the attacker's routine stands alone."""
    marks = (attacker or blow.attacker).chits.get(HISTORY, ()) if _in_routine(blow) else ()
    return frozenset(mark for target, mark in marks if target == blow.target.name)


def as_it_lands(blow: B, history: History) -> tuple[B, History]:
    if blow.attacker.creature.abilities and not is_door(blow.target):
        for hooks in hooks_for(blow.attacker):
            blow, history = hooks.on_hit(blow, history)
    return blow, history


def record_hit(play: Play, blow: B) -> B:
    """The blow as it lands after the attacker's earlier hits, among which it is then counted."""
    name = blow.attacker.name
    before = history_of(blow, play[name])
    blow, after = as_it_lands(blow, before)
    if after != before and _in_routine(blow):
        new = ((blow.target.name, mark) for mark in sorted(after - before))
        play.lay(name, {HISTORY: (*play[name].chits.get(HISTORY, ()), *new)})
    return blow


def land(play: Play, blow: Blow, dealt: Dealt, game: Consequences, critical: bool = False) -> Steps[Hit]:
    """Deals the damage with the riders. On a unit they are all one hit, whose creatures are counted before it."""
    name, by = blow.target.name, blow.attacker.name
    riders = blow.riders if dealt.amount or not blow.needs_damage else ()
    joined = bool(riders) and blow.target.kind == "unit" and dealt.amount < play[name].hp
    if not joined:
        yield from resolving.wound(play, name, dealt, by, game)
    outcomes = []
    while riders and play[name].on_table:
        outcomes.append(outcome := (yield from _roll_rider(play, blow, riders[0], game)))
        riders = riders[0].follows + riders[1:] if outcome.failed else riders[1:]
        if not joined:
            yield from resolving.suffer(play, name, Dealt(), by, [outcome], game)
    if joined:
        yield from resolving.suffer(play, name, dealt, by, outcomes, game)
    if (
        blow.attack.rider
        and play[name].on_table
        and (left := ", ".join(unapplied(blow.attacker.creature, blow.attack)))
    ):
        text = f"Left to the game master: {left}, from {by} on {name}."
        play.record(LeftToGameMaster(by, name, left, text=text, rule="game master"))
    return Hit(dealt.amount, critical, tuple(each.exposure.ability for each in outcomes if each.failed))


def _in_routine(blow: Blow) -> bool:
    return blow.occasion in ("action", "runner")


def rider_exposure(blow: Blow, rider: Rider, target: Piece) -> Exposure:
    return expose(blow.attacker, rider.ability, target, blow.multiplier, each_saves=True, multiplier=blow.multiplier)


def _roll_rider(play: Play, blow: Blow, rider: Rider, game: Consequences) -> Steps[resolving.Outcome]:
    attacker, name = blow.attacker, blow.target.name
    outcome = yield from resolving.roll_outcome(play, rider_exposure(blow, rider, play[name]), game, rider.rule)
    if outcome.failed and rider.then:
        dealt = yield from rider.then.roll(attacker.side, f"{attacker.name} holds {name}: damage")
        text = f"{attacker.name} hurt {name} in its hold: {rider.then} = {dealt.amount}."
        play.record(Noted(attacker.name, text=text, rule=rider.rule))
        outcome.loss += dealt
    return outcome
