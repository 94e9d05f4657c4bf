"""A giant catches a thrown rock with a Reflex save, which the rules take as a miss chance."""

import re
from dataclasses import replace

from game.board.board import Board
from game.board.creature import SIZES
from game.rules.common import conditions
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import RuleHooks

_DC, _DC_FOR_A_HUGE_THROWER = 15, 20


class RockCatching(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        catcher = blow.target
        if "rock catching" not in catcher.creature.traits or blow.melee or not conditions.can_attack(catcher):
            return blow
        is_huge = SIZES.index(blow.attacker.creature.size) >= SIZES.index("huge")
        chance = 5 * min(19, 21 - (_DC_FOR_A_HUGE_THROWER if is_huge else _DC) + catcher.creature.ref)
        if chance <= blow.miss_chance or not re.search(r"\b(rock|boulder)", blow.attack.name):
            return blow
        return replace(blow, miss_chance=chance, notes=(*blow.notes, f"It catches {chance}% of thrown rocks"))
