"""What a state or a condition does to a piece's fighting strength."""

from game.board.effects import Condition
from game.board.piece import Piece
from game.rules.common import conditions
from game.rules.common.spells import uses_left

ACTIVITY = {"steady": 1.0, "shaken": 0.45}
"""The share of its goes in which a piece fights."""

# The share of a piece's strength that one point of each modifier stands for.
_PER_POINT = {"attack": 0.08, "damage": 0.04, "ac": 0.06, "saves": 0.02, "morale": 0.02}
_PER_POINT |= {"melee_attack": 0.07, "melee_damage": 0.04, "melee_ac": 0.05, "fort": 0.005, "ref": 0.005, "will": 0.01}
_PER_MARK = {"no attack": -0.85, "one attack": -0.2, "extra attack": 0.35}
_OF_MOVING = 0.35
_OF_WEAPONS = ("attack", "damage", "melee_attack", "melee_damage", "extra attack")
_CASTERS_WEAPONS = 0.3


def condition_share(piece: Piece, condition: Condition) -> float:
    """The share of its strength that the piece gains while it has the condition, or loses where negative."""
    if conditions.called(piece, condition.name) or conditions.stopped_by(piece):
        return 0
    if condition.stops_action:
        return -1
    if piece.kind == "unit" and "fear" in condition.marks:
        return ACTIVITY["shaken"] - 1 if piece.state == "steady" else 0
    parts: dict[str, float] = {figure: getattr(condition, figure) * worth for figure, worth in _PER_POINT.items()}
    parts |= {mark: _PER_MARK.get(mark, 0) for mark in condition.marks}
    weapons = _weapons_share(piece)
    share = sum(part * weapons if part > 0 and name in _OF_WEAPONS else part for name, part in parts.items())
    share += condition.miss_chance / 125
    share += _OF_MOVING * (min(condition.speed_percent, 150) / 100 - 1)
    share -= 0.5 if piece.spells and "no spell" in condition.marks else 0
    share -= sum(dice.mean for dice in (condition.ongoing, condition.burn) if dice) * 2 / max(1, piece.hp)
    return min(max(share, -1), 1)


def _weapons_share(piece: Piece) -> float:
    """How much of its strength is in its weapons. Haste does nothing for a wizard's spells."""
    if not piece.creature.routines:
        return 0
    return _CASTERS_WEAPONS if piece.kind != "unit" and any(uses_left(piece, each) != 0 for each in piece.spells) else 1
