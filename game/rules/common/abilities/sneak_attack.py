"""Sneak attack: more damage on a target that is off its guard."""

from dataclasses import replace

from game.board.board import Board
from game.board.conditions import HELD
from game.board.effects import DamageEffect
from game.rules.common import conditions
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.effects.defences import immunities
from game.rules.common.hooks import RuleHooks


class SneakAttack(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        sneaks = [each for each in blow.attacker.creature.abilities if each.trigger == "sneak"]
        if not (sneaks and blow.attack.damage and (why := _off_guard(blow))):
            return blow
        if "critical hits" in immunities(blow.target.creature):
            return replace(blow, notes=(*blow.notes, "No sneak attack: it takes no criticals"))
        dice = (effect.dice for each in sneaks for effect in each.effects if isinstance(effect, DamageEffect))
        extra = (*blow.extra, *(DamageEffect(each, "sneak attack") for each in dice))
        return replace(blow, extra=extra, notes=(*blow.notes, f"Sneak attack: the target is {why}"))


def _off_guard(blow: Blow) -> str:
    if blow.flanking:
        return "flanked"
    if blow.attacker.hidden:
        return "unaware of it"
    if conditions.is_felled(blow.target):
        return "felled"
    return next((name for name in (HELD.name, "blinded") if conditions.called(blow.target, name)), "")
