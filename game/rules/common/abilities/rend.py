"""Rend: more damage when a second claw hits the same target in one routine."""

from dataclasses import replace

from game.board.board import Board
from game.board.effects import Ability, DamageEffect
from game.rules.common.blows import Blow, History
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import RuleHooks
from game.rules.common.names import same_name


class Rend(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        notes = tuple(f"{each.name.capitalize()}: {each.dice} more if two hit" for each in _rends(blow))
        return replace(blow, notes=blow.notes + notes) if notes else blow

    def on_hit(self, blow: Blow, history: History) -> tuple[Blow, History]:
        for rend in _rends(blow):
            begun = f"{rend.name} begun"
            if begun in history and rend.name not in history:
                more = (replace(e, kind=e.kind or "rend") for e in rend.effects if isinstance(e, DamageEffect))
                blow, history = replace(blow, extra=(*blow.extra, *more)), history | {rend.name}
            history |= {begun}
        return blow, history


def _rends(blow: Blow) -> list[Ability]:
    rends = (each for each in blow.attacker.creature.abilities if each.trigger == "rend")
    return [each for each in rends if any(same_name(name, blow.attack.name) for name in each.attacks or ("claw",))]
