"""Miss chances: the invisible, the displaced and the incorporeal."""

from dataclasses import replace

from game.board.board import Board
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.effects.defences import INCORPOREAL_MISS_CHANCE, is_incorporeal
from game.rules.common.hooks import RuleHooks


class MissChance(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        """Miss chances do not add up: the greatest counts."""
        target = blow.target
        chances = [target.creature.miss_chance, *(each.miss_chance for each in target.conditions)]
        sure = is_incorporeal(blow.attacker.creature) or "force" in blow.attack.qualities
        if is_incorporeal(target.creature) and not sure:
            chances.append(INCORPOREAL_MISS_CHANCE)
        if max(chances) <= blow.miss_chance or blow.passes_through:
            return blow
        return replace(blow, miss_chance=max(chances), notes=(*blow.notes, f"Miss chance {max(chances)}%"))
