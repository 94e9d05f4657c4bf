"""Special abilities, a file to a mechanism. Both games know them only as hooks."""

from typing import Any

from game.board.board import Board
from game.board.piece import Piece
from game.rules.common.abilities.afflictions import Afflictions, Countdown
from game.rules.common.abilities.auras import Auras
from game.rules.common.abilities.breath import Recharge
from game.rules.common.abilities.element_mastery import ElementMastery
from game.rules.common.abilities.fleeing import Fleeing
from game.rules.common.abilities.grabs import Grabs
from game.rules.common.abilities.miss_chance import MissChance
from game.rules.common.abilities.regeneration import Regeneration
from game.rules.common.abilities.reminders import Reminders
from game.rules.common.abilities.rend import Rend
from game.rules.common.abilities.retaliation import Retaliation
from game.rules.common.abilities.riders import Riders
from game.rules.common.abilities.rock_catching import RockCatching
from game.rules.common.abilities.sneak_attack import SneakAttack
from game.rules.common.abilities.swallowing import Swallowing
from game.rules.common.hooks import RuleHooks
from game.rules.common.zones import Zones

# The order matters: a grab is first a rider, and a troll regenerates before it burns.
_MECHANISMS: tuple[RuleHooks[Any], ...] = (
    Reminders(),
    Regeneration(),
    Afflictions(),
    Swallowing(),
    MissChance(),
    RockCatching(),
    ElementMastery(),
    Riders(),
    Grabs(),
    Rend(),
    SneakAttack(),
    Retaliation(),
    Auras(),
    Recharge(),
    Fleeing(),
    Countdown(),
)
_ZONES: tuple[RuleHooks[Any], ...] = (Zones(),)


def hooks_for(*pieces: Piece) -> tuple[RuleHooks[Any], ...]:
    """Plain troops have none, and so pay nothing."""
    for piece in pieces:
        creature = piece.creature
        if piece.conditions or creature.has_abilities or creature.subtypes or creature.miss_chance:
            return _MECHANISMS
    return ()


def hooks_on(board: Board) -> tuple[RuleHooks[Any], ...]:
    if board.zones:
        return (*_ZONES, *_MECHANISMS)
    return _MECHANISMS if board.pieces.with_abilities or board.pieces.with_conditions else ()


def zone_hooks(board: Board) -> tuple[RuleHooks[Any], ...]:
    """For what depends on where a piece stands."""
    return _ZONES if board.zones else ()
