"""The exact chances of what `hits` lands, for the odds that both games show."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.board.board import Board
from game.board.conditions import FELLED
from game.board.creature import Attack
from game.board.effects import Condition, SapEffect
from game.board.piece import Piece
from game.engine.plans import AttackPlan, Odds, Swing
from game.rules.common import conditions
from game.rules.common.abilities.grabs import may_seize
from game.rules.common.abilities.riders import unapplied
from game.rules.common.blows import Blow, Conditions, History, Rider
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Chances, Harm, added, either, mean
from game.rules.common.effects import expecting
from game.rules.common.effects.defences import survives_at_zero
from game.rules.common.effects.describing import describe_ability
from game.rules.common.effects.exposure import Exposure
from game.rules.common.hits import as_it_lands, history_of, rider_exposure
from game.rules.common.hooks import B


class Expectation(NamedTuple):
    """What one attack can expect to do beside its own dice, misses counted."""

    damage: float = 0
    conditions: tuple[tuple[Condition, float], ...] = ()


def expectations(attacks: Sequence[tuple[Blow, Sequence[float]]], game: Consequences) -> list[Expectation]:
    """For each blow of a routine, which comes with the chance that each of its rolls lands."""
    if not any(blow.riders or blow.attacker.creature.abilities for blow, _ in attacks):
        return [Expectation()] * len(attacks)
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
                expected = _expectation(blow, landed, game)
                damage += share * chance * expected.damage
                for condition, takes in expected.conditions:
                    by_condition[condition] += share * chance * takes
            histories = after
            gained += by_condition.items()
        found.append(Expectation(damage, tuple(gained)))
    return found


def _expectation(aimed: Blow, landed: Blow, game: Consequences) -> Expectation:
    """Of one hit."""
    joined = landed.parts()[len(aimed.parts()) :] if landed.extra != aimed.extra else ()
    damage = Harm(joined, landed.multiplier, 1, landed.miss_chance - landed.rolled_miss_chance).mean
    gained: list[tuple[Condition, float]] = []
    tried = [(rider, 1.0) for rider in landed.riders if landed.target.hp]
    for rider, chance in tried:
        exposure = rider_exposure(landed, rider, landed.target)
        if_failed, otherwise = _rider_losses(rider, exposure, game)
        damage += chance * (mean(if_failed) + mean(otherwise))
        gained += ((each, chance * takes) for each, takes in expecting.condition_chances(exposure, game))
        tried += ((each, chance * float(if_failed.sum())) for each in rider.follows)
    return Expectation(damage, tuple(gained))


def with_rakes(
    board: Board, blows: Sequence[B], aim: Callable[[Board, Piece, Piece, Attack], B | None]
) -> Iterator[tuple[B, bool]]:
    """The blows and then the rakes that would follow a grab, each with whether it needs that hold."""
    yield from ((blow, False) for blow in blows)
    attacker, target = blows[0].attacker, blows[0].target
    for rake in attacker.creature.rakes if any(map(may_seize, blows)) else ():
        if blow := aim(board, attacker, target, rake):
            yield blow, True


def with_riders(
    blow: Blow, target: Piece, lost: Chances, damage: Chances, game: Consequences
) -> Iterator[tuple[Chances, Chances, Conditions]]:
    """Each way in which a hit can end: a part of `lost`, the damage with the riders' losses, and the conditions.

    `lost` is the chance of each loss of `target` before the hit, and `damage` that of each amount which the hit deals.
    """
    before = blow.target.conditions
    awake = tuple(each for each in before if not (blow.attack.damage and "wakes" in each.marks))
    if not blow.riders and awake == before:
        yield lost, damage, before
        return
    stopped = damage[:1] if blow.needs_damage else np.zeros(1)
    yield lost, stopped, before
    # A rider touches fewer of a unit that the earlier hits have thinned.
    left = target.hp_to_lose - np.arange(len(lost))
    groups = np.minimum(-(-left // target.creature.hp), 2 * blow.multiplier) if target.kind == "unit" else left * 0
    for group in sorted(set(groups[lost > 0].tolist())):
        struck = replace(target, hp=int(left[groups == group].max()), conditions=awake)
        for losses, after in _ways(blow, blow.riders if struck.hp else (), struck, awake, game):
            yield lost * (groups == group), added(either(damage, -stopped), losses, max(1, target.hp_to_lose)), after


def _ways(
    blow: Blow, riders: tuple[Rider, ...], target: Piece, has: Conditions, game: Consequences
) -> Iterator[tuple[Chances, Conditions]]:
    """The losses and the conditions for each choice of the riders that take hold."""
    if not riders:
        yield np.ones(1), has
        return
    # On a unit all the riders are rolled before any lands.
    exposure = rider_exposure(blow, riders[0], target if target.kind == "unit" else replace(target, conditions=has))
    for failed, losses in zip((True, False), _rider_losses(riders[0], exposure, game), strict=True):
        if losses.any():
            new = (each for each in exposure.conditions(failed) if all(each.name != had.name for had in has))
            rest = riders[0].follows + riders[1:] if failed else riders[1:]
            for more, after in _ways(blow, rest, target, (*has, *new), game):
                yield added(losses, more, target.hp_to_lose), after


def _rider_losses(rider: Rider, exposure: Exposure, game: Consequences) -> expecting.Losses:
    losses, cap = expecting.losses(exposure, game), exposure.piece.hp_to_lose
    return losses._replace(if_failed=added(losses.if_failed, rider.then.chances(cap), cap)) if rider.then else losses


def finished_odds(
    odds: Odds,
    plan: AttackPlan,
    blows: Sequence[Blow],
    standing: Iterable[tuple[Conditions, float]],
    fallen: Collection[str],
) -> Odds:
    """With the chances of conditions. `standing` has the chance of each way in which the target stays in the fight.

    A target that will regenerate is felled where another would be `fallen`.
    """
    target = blows[0].target
    stays, followed = 0.0, defaultdict[str, float](float)
    for has, chance in standing:
        stays += chance
        for condition in (each for each in has if each not in target.conditions):
            followed[condition.name] += chance
    gained = _condition_odds(target, plan.swings)
    gained |= {name: chance / stays for name, chance in followed.items() if stays}
    if not survives_at_zero(target) or any(part.lasting for blow in blows for part in blow.parts()):
        return replace(odds, conditions=tuple(gained.items()))
    if felled := sum(chance for state, chance in odds.outcomes if state in fallen) if target.hp_to_lose else 0:
        gained[FELLED.name] = 1 - (1 - felled) * (1 - gained.get(FELLED.name, 0))
    outcomes = tuple(each for each in odds.outcomes if each[0] not in fallen)
    return replace(odds, outcomes=outcomes, conditions=tuple(gained.items()))


def left_out(blows: Sequence[Blow], rolls: int, *others: str) -> tuple[str, ...]:
    """A note on what the odds of a routine with so many rolls do not follow. `others` are the game's own."""
    causes, target = [], blows[0].target
    for blow in blows if rolls > 1 else ():
        saps = (each.ability for each in blow.riders if any(isinstance(it, SapEffect) for it in each.ability.effects))
        answers = (each for each in target.creature.abilities if each.trigger == "struck" and blow.melee)
        causes += [each.name for each in (*(() if target.kind == "unit" else saps), *answers)]
    effects = [f"the effect of {' and '.join(dict.fromkeys(causes))} on the later attacks"] if causes else []
    return (f"The odds leave out {', and '.join((*others, *effects))}",) if others or effects else ()


def _condition_odds(target: Piece, swings: Iterable[Swing]) -> dict[str, float]:
    """A rider works once on a unit, so its chances exclude each other. On a single piece each hit tries afresh."""
    chances = defaultdict(list)
    for condition, chance in (each for swing in swings for each in swing.conditions):
        if not conditions.shakes(target, condition):
            chances[condition.name].append(chance)
    return {
        name: min(1, sum(each)) if target.kind == "unit" else 1 - math.prod(1 - chance for chance in each)
        for name, each in chances.items()
        if any(each)
    }


def rider_notes(blow: Blow, game: Consequences) -> Iterator[str]:
    for rider in (each for each in blow.riders if each.rule != "traps"):
        exposure, name = rider_exposure(blow, rider, blow.target), rider.ability.name.capitalize()
        words = describe_ability(rider.ability, game.say, exposure.save.kind if exposure.save else None)
        words += f", {exposure.creatures} touched" if exposure.creatures else ""
        words += f", then {rider.then}" if rider.then else ""
        yield f"{name}: {exposure.spared or words}"
    if blow.attack.rider and (left := unapplied(blow.attacker.creature, blow.attack)):
        yield f"Left to the game master: {', '.join(left)}"
