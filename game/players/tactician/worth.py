"""A piece's worth: how many enemy pieces it can expect to put out of the fight in a turn."""

from game.board.piece import Piece
from game.players.tactician.combat_profiles import Army, CombatProfile
from game.players.tactician.condition_values import ACTIVITY
from game.players.tactician.profile_cache import Summary
from game.rules.common.conditions import can_attack
from game.rules.common.spells import uses_left

# The worth of merely being on the table, and what spells, leadership and a gaze or an aura add.
BASE_WORTH = 0.01
_SPELL_WORTH = 0.3
_LEADER_WORTH = 0.1
_AURA_WORTH = 0.15
# A piece is worth something for the blows that it draws from its friends, and for the count at a turn limit.
STAYING_WEIGHT = 0.7
# One that cannot fight just now may yet recover.
_HELPLESS_WORTH = 0.4


def kept_worth(summary: Summary, opponents: Army) -> float:
    if (worth := summary.worths.get(opponents)) is None:
        worth = summary.worths[opponents] = worth_against(summary.piece, summary.profile, opponents)
    return worth


def worth_against(piece: Piece, profile: CombatProfile, opponents: Army) -> float:
    worth = BASE_WORTH + profile.strength(opponents) * ACTIVITY.get(piece.state, 0)
    worth += STAYING_WEIGHT * profile.staying_power(opponents) * piece.hp / piece.max_hp
    if piece.spells and any(uses_left(piece, spell) != 0 for spell in piece.spells):
        worth += _SPELL_WORTH
    if piece.creature.abilities and any(each.trigger in ("gaze", "aura") for each in piece.creature.abilities):
        worth += _AURA_WORTH
    if piece.conditions and not can_attack(piece):
        worth *= _HELPLESS_WORTH
    return worth if piece.leadership is None else worth + _LEADER_WORTH
