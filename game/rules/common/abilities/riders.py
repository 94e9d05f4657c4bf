"""Riders: abilities that a hit carries, such as poison, paralysis and energy drain."""

from dataclasses import replace

from game.board.board import Board
from game.board.creature import Attack, Creature
from game.board.effects import Ability
from game.board.events import Noted
from game.engine.play import Play, Steps
from game.rules.common import conditions
from game.rules.common.blows import Blow, History, Rider
from game.rules.common.consequences import Consequences
from game.rules.common.effects.exposure import expose
from game.rules.common.effects.resolving import SECOND_SAVE, resolve
from game.rules.common.hooks import Hit, RuleHooks
from game.rules.common.names import same_name


def carried(creature: Creature, attack: Attack, trigger: str = "hit") -> list[Ability]:
    """The creature's abilities with this trigger that go with the attack."""
    return [each for each in creature.abilities if each.trigger == trigger and _goes_with(creature, each, attack)]


def unapplied(creature: Creature, attack: Attack) -> list[str]:
    """What the attack line says that a hit does, and no ability of the creature accounts for."""
    named = (each.strip() for each in attack.rider.split(","))
    return [each for each in named if each and not any(_names(each, ability) for ability in creature.abilities)]


def _names(rider: str, ability: Ability) -> bool:
    return ability.name.casefold() in rider.casefold()


def _goes_with(creature: Creature, ability: Ability, attack: Attack) -> bool:
    if _names(attack.rider, ability) or any(same_name(name, attack.name) for name in ability.attacks):
        return True
    own = [each for routine in creature.routines for each in routine]
    is_placed = ability.attacks or any(_names(each.rider, ability) for each in own)
    return not is_placed and attack.kind == "melee" and any(each.name == attack.name for each in own)


class Riders(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        found = [Rider(each) for each in carried(blow.attacker.creature, blow.attack) if each.effects or each.later]
        return replace(blow, riders=(*blow.riders, *found)) if found and not blow.passes_through else blow

    def on_hit(self, blow: Blow, history: History) -> tuple[Blow, History]:
        """One that is tagged `second hit` waits for that. On a unit, each rider works once in the attacker's go."""
        for rider in (each for each in blow.riders if "second hit" in each.ability.tags):
            if (begun := f"{rider.ability.name} begun") not in history:
                blow = replace(blow, riders=tuple(each for each in blow.riders if each is not rider))
                history |= {begun}
        if blow.target.kind != "unit" or not blow.riders:
            return blow, history
        fresh = tuple(each for each in blow.riders if each.ability.name not in history)
        return replace(blow, riders=fresh), history | {each.ability.name for each in fresh}

    def after_hit(self, play: Play, blow: Blow, hit: Hit, game: Consequences) -> Steps[None]:
        """Logs a rider that has no effect within a battle, such as a disease."""
        yield from ()
        attacker, target = blow.attacker, play[blow.target.name]
        if not target.on_table or (blow.needs_damage and not hit.damage) or blow.passes_through:
            return
        for ability in carried(attacker.creature, blow.attack):
            if not (ability.effects or ability.later or expose(attacker, ability, target).spared):
                text = f"{target.name} was exposed to {ability.name}, which is too slow to matter in this fight."
                play.record(Noted(target.name, text=text, rule="riders"))

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        """Calls for the second save against a poison whose minute is up, however it was delivered."""
        for condition in conditions.called(play[name], SECOND_SAVE):
            if condition.goes == 1 and (source := conditions.source(play.board, condition)):
                user, ability = source
                conditions.end(play, name, condition, "is due", "riders")
                second = replace(ability, effects=ability.later, later=(), resistible=False)
                yield from resolve(play, expose(user, second, play[name]), game, "riders")
