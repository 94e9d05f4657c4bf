"""Earth and water mastery: an elemental fights better in its element, and worse against what is out of it."""

from dataclasses import replace

from game.board.board import Board
from game.engine.plans import Modifier
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import RuleHooks
from game.rules.common.water import is_in_water

_IN_ITS_ELEMENT, _OUT_OF_IT = 1, -4


class ElementMastery(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        for trait, needs_water in (("earth mastery", False), ("water mastery", True)):
            if trait in blow.attacker.creature.traits:
                both = all(is_in_water(board, each) == needs_water for each in (blow.attacker, blow.target))
                modifier = (Modifier(trait, _IN_ITS_ELEMENT if both else _OUT_OF_IT),)
                return replace(blow, to_hit=blow.to_hit + modifier, to_damage=blow.to_damage + modifier)
        return blow
