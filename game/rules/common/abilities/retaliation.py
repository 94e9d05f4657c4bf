"""Abilities that answer harm to their owner: rage, a burning hide, and death throes."""

from dataclasses import replace

from game.board.board import Board
from game.board.chits import chit_family
from game.board.effects import Ability
from game.board.events import HitPointsChanged
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.rules.common import spells
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.effects import areas
from game.rules.common.effects.describing import describe_effect
from game.rules.common.effects.exposure import Exposure, expose
from game.rules.common.effects.resolving import resolve
from game.rules.common.hooks import Hit, RuleHooks

_SET_OFF = chit_family("set off")


class Retaliation(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        notes = tuple(
            f"Each hit costs the attacker {' and '.join(map(describe_effect, each.effects.values()))} "
            f"({each.ability.name})"
            for each in _answers(blow, blow.attacker)
        )
        return replace(blow, notes=blow.notes + notes) if notes else blow

    def after_hit(self, play: Play, blow: Blow, hit: Hit, game: Consequences) -> Steps[None]:
        for exposure in _answers(blow, play[blow.attacker.name]):
            if play[blow.attacker.name].on_table:
                yield from resolve(play, exposure, game, "retaliation")

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        # One creature's death throes may kill another that has its own.
        while due := next((each for name in play.board.pieces.with_abilities for each in _due(play, name)), None):
            owner, ability = due
            play.lay(owner.name, {f"{_SET_OFF} {ability.name}": True})
            if ability.trigger == "hurt":
                yield from resolve(play, expose(owner, ability, owner), game, "retaliation")
            else:
                blast = replace(ability, template="circle", size_ft=ability.size_ft or ability.range_ft, centred=True)
                yield from spells.cast(play, areas.aim(play.board, owner, blast, None, None, game), game)


def _answers(blow: Blow, attacker: Piece) -> list[Exposure]:
    struck = (each for each in blow.target.creature.abilities if each.trigger == "struck" and blow.melee)
    found = (expose(blow.target, each, attacker, blow.multiplier, each_saves=True) for each in struck)
    return [each for each in found if not each.spared]


def _due(play: Play, name: str) -> list[tuple[Piece, Ability]]:
    piece, due = play[name], []
    for ability in piece.creature.abilities:
        if ability.trigger in ("hurt", "death") and not piece.has(f"{_SET_OFF} {ability.name}"):
            changes = (each for each in play.events if isinstance(each, HitPointsChanged) and each.piece == name)
            if any(each.change < 0 for each in changes) and (ability.trigger == "hurt") == (piece.hp > 0):
                due.append((piece, ability))
    return due
