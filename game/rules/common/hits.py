"""What follows a hit in either game, rolled and as chances: earlier hits, riders, and the damage that they add."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.board.chits import chit
from game.board.conditions import FELLED
from game.board.effects import Condition
from game.board.events import LeftToGameMaster, Noted
from game.board.piece import Piece
from game.engine.plans import AttackPlan, Odds, Swing
from game.engine.play import Play, Steps
from game.rules.common import conditions
from game.rules.common.abilities import hooks_for
from game.rules.common.abilities.riders import unapplied
from game.rules.common.blows import Blow, History, Rider
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Chances, Dealt, Harm, added, either, mean
from game.rules.common.doors import is_door
from game.rules.common.effects import expecting, resolving
from game.rules.common.effects.defences import survives_at_zero
from game.rules.common.effects.describing import describe_ability
from game.rules.common.effects.exposure import Exposure, expose
from game.rules.common.hooks import B, Hit

HISTORY = chit("hits in this go", tuple[tuple[str, str], ...])
"""Pairs of a target and a mark of its history."""


class Prospect(NamedTuple):
    """What one attack can expect to do beside its own dice, misses counted."""

    damage: float = 0
    conditions: tuple[tuple[Condition, float], ...] = ()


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
    for rider in riders:
        if play[name].on_table:
            outcomes.append((yield from _roll_rider(play, blow, rider, game)))
            if not joined:
                yield from resolving.suffer(play, name, Dealt(), by, outcomes[-1:], game)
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


def with_riders(blow: Blow, lost: Chances, damage: Chances, game: Consequences) -> Iterator[tuple[Chances, Chances]]:
    """`damage` with the riders' losses added, for each part of `lost` within which they touch as many creatures.

    `lost` is the chance of each loss before the hit, and `damage` that of each amount which the hit deals.
    """
    target = blow.target
    if not blow.riders:
        yield lost, damage
        return
    left = target.hp_to_lose - np.arange(len(lost))
    groups = np.minimum(-(-left // target.creature.hp), 2 * blow.multiplier) if target.kind == "unit" else left * 0
    stopped = damage[:1] * blow.needs_damage
    for group in np.unique(groups[lost > 0]).tolist():
        struck = replace(target, hp=int(left[groups == group].max()))
        whole = either(damage, -stopped)
        for rider in blow.riders if struck.hp else ():
            whole = added(whole, _rider_losses(blow, rider, struck, game), max(1, target.hp_to_lose))
        yield lost * (groups == group), either(whole, stopped)


def prospects(attacks: Sequence[tuple[Blow, Sequence[float]]], game: Consequences) -> list[Prospect]:
    """For each blow of a routine, which comes with the chance that each of its rolls lands."""
    if not any(blow.riders or blow.attacker.creature.abilities for blow, _ in attacks):
        return [Prospect()] * len(attacks)
    histories, found = {history_of(attacks[0][0]): 1.0}, []
    for blow, chances in attacks:
        damage = 0.0
        gained: list[tuple[Condition, float]] = []
        for chance in chances:
            after: dict[History, float] = defaultdict(float)
            by_condition: dict[Condition, float] = defaultdict(float)
            for history, share in histories.items():
                landed, marks = as_it_lands(blow, history)
                after[history] += share * (1 - chance)
                after[marks] += share * chance
                prospect = _prospect(blow, landed, game)
                damage += share * chance * prospect.damage
                for condition, takes in prospect.conditions:
                    by_condition[condition] += share * chance * takes
            histories = after
            gained += by_condition.items()
        found.append(Prospect(damage, tuple(gained)))
    return found


def _condition_odds(target: Piece, swings: Iterable[Swing]) -> dict[str, float]:
    """A rider works once on a unit, so its chances exclude each other. On a single piece each hit tries afresh."""
    chances = defaultdict(list)
    for condition, chance in (each for swing in swings for each in swing.conditions):
        chances[conditions.outcome_name(target, condition)].append(chance)
    return {
        name: min(1, sum(each)) if target.kind == "unit" else 1 - math.prod(1 - chance for chance in each)
        for name, each in chances.items()
        if any(each)
    }


def finished_odds(odds: Odds, plan: AttackPlan, blows: Sequence[Blow], fallen: Collection[str]) -> Odds:
    """With the chances of conditions. A target that will regenerate is felled where another would be `fallen`."""
    target = blows[0].target
    gained = _condition_odds(target, plan.swings)
    if not survives_at_zero(target) or any(part.lasting for blow in blows for part in blow.parts()):
        return replace(odds, conditions=tuple(gained.items()))
    if felled := sum(chance for state, chance in odds.outcomes if state in fallen) if target.hp_to_lose else 0:
        gained[FELLED.name] = 1 - (1 - felled) * (1 - gained.get(FELLED.name, 0))
    outcomes = tuple(each for each in odds.outcomes if each[0] not in fallen)
    return replace(odds, outcomes=outcomes, conditions=tuple(gained.items()))


def rider_notes(blow: Blow, game: Consequences) -> Iterator[str]:
    for rider in (each for each in blow.riders if each.rule != "traps"):
        exposure, name = _exposure(blow, rider, blow.target), rider.ability.name.capitalize()
        words = describe_ability(rider.ability, game.say, exposure.save.kind if exposure.save else None)
        words += f", {exposure.creatures} touched" if exposure.creatures else ""
        words += f", then {rider.then}" if rider.then else ""
        yield f"{name}: {exposure.spared or words}"
    if blow.attack.rider and (left := unapplied(blow.attacker.creature, blow.attack)):
        yield f"Left to the game master: {', '.join(left)}"


def _in_routine(blow: Blow) -> bool:
    return blow.occasion in ("action", "runner")


def _exposure(blow: Blow, rider: Rider, target: Piece) -> Exposure:
    return expose(blow.attacker, rider.ability, target, blow.multiplier, each_saves=True, multiplier=blow.multiplier)


def _roll_rider(play: Play, blow: Blow, rider: Rider, game: Consequences) -> Steps[resolving.Outcome]:
    attacker, name = blow.attacker, blow.target.name
    outcome = yield from resolving.roll_outcome(play, _exposure(blow, rider, play[name]), game, rider.rule)
    if outcome.failed and rider.then:
        dealt = yield from rider.then.roll(attacker.side, f"{attacker.name} holds {name}: damage")
        text = f"{attacker.name} hurt {name} in its hold: {rider.then} = {dealt.amount}."
        play.record(Noted(attacker.name, text=text, rule=rider.rule))
        outcome.loss += dealt
    return outcome


def _rider_losses(blow: Blow, rider: Rider, target: Piece, game: Consequences) -> Chances:
    if_failed, otherwise = expecting.losses(_exposure(blow, rider, target), game)
    return either(
        added(if_failed, rider.then.chances(target.hp_to_lose), target.hp_to_lose) if rider.then else if_failed,
        otherwise,
    )


def _prospect(aimed: Blow, landed: Blow, game: Consequences) -> Prospect:
    """Of one hit."""
    joined = landed.parts()[len(aimed.parts()) :] if landed.extra != aimed.extra else ()
    damage = Harm(joined, landed.multiplier, 1, landed.miss_chance - landed.rolled_miss_chance).mean
    gained: list[tuple[Condition, float]] = []
    for rider in landed.riders if landed.target.hp else ():
        damage += mean(_rider_losses(landed, rider, landed.target, game))
        gained += expecting.condition_chances(_exposure(landed, rider, landed.target), game)
    return Prospect(damage, tuple(gained))
