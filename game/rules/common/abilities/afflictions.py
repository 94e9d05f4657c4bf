"""What conditions do beside their modifiers: barring attacks, burning, new saves, and running out."""

from dataclasses import replace

from game.board.board import Board
from game.board.events import ConditionGained, Noted
from game.engine.play import Play, Steps
from game.rules.common import conditions
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Harm
from game.rules.common.effects.defences import defended
from game.rules.common.effects.resolving import wound
from game.rules.common.effects.saving import roll_save
from game.rules.common.hooks import RuleHooks


class Afflictions(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        if refusal := conditions.cannot_attack(blow.attacker):
            raise refusal
        if blow.melee and blow.target.kind == "figure" and conditions.is_felled(blow.target):
            return replace(blow, sure=True, notes=(*blow.notes, "Felled: any melee attack hits"))
        return blow

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        for condition in play[name].conditions:
            piece = play[name]
            if condition.burn and piece.on_table:
                part = defended(piece.creature, condition.burn, "fire", (), "other", condition.burn.floor)
                harm = Harm((part,), max(1, condition.points))
                dealt = yield from harm.roll(piece.side, f"{name}: {condition.name}")
                play.record(Noted(name, text=f"{name}, {condition.name}: {harm} = {dealt.amount}.", rule="conditions"))
                yield from wound(play, name, dealt, None, game)
            escape = condition.escape if play[name].fighting else None
            if escape and (yield from roll_save(play, name, escape, game, f"while {condition.name}", "conditions")):
                conditions.end(play, name, condition, "no longer")


class Countdown(RuleHooks[Blow]):
    """It comes after whatever imposes a condition as a go opens, so that the go counts."""

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        yield from ()
        for condition in play[name].conditions:
            if condition.goes:
                play.record(ConditionGained(name, replace(condition, goes=condition.goes - 1)))
