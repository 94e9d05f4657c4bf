"""How much the blows that a piece can expect count against those that it can strike."""

from game.players.tactician.situation import Situation
from game.rules.common.damage import quiet_turns
from game.rules.common.victory import share_left

# Once friends are fighting, a piece that hangs back only lets the enemy beat them one at a time.
_CAUTION_IN_MELEE = 0.35
_CAUTION_WITH_NO_FIRST_BLOW = 0.25
# In the last turns before a limit, it guards a lead in hit points, and stakes all to overturn one.
_LAST_TURNS = 3
_CAUTION_WHEN_AHEAD, _CAUTION_WHEN_BEHIND = 2.0, 0.1
_CLEAR_LEAD = 0.05
LEAST_CAUTION = 0.002
_RECKLESS_AFTER_TURNS = 6


def caution_of(situation: Situation, first_blow_counts: bool) -> float:
    caution = situation.style.caution
    if quiet_turns(situation.board) >= _RECKLESS_AFTER_TURNS + situation.style.patience // 2 - 2:
        caution = min(caution, LEAST_CAUTION)
    if situation.fights_close and not first_blow_counts:
        caution *= _CAUTION_WITH_NO_FIRST_BLOW
    elif situation.joined:
        caution *= _CAUTION_IN_MELEE
    return caution * _caution_by_the_clock(situation)


def _caution_by_the_clock(situation: Situation) -> float:
    """With objectives, the score and not the hit points decides at the limit."""
    board = situation.board
    limit = board.field.turn_limit
    if limit is None or limit - board.turn >= _LAST_TURNS or board.field.objectives or board.played_on:
        return 1.0
    own = board.field.teams[situation.piece.side]
    shares = {team: share_left(board, team) for team in set(board.field.teams.values())}
    lead = shares.pop(own) - max(shares.values(), default=0)
    return _CAUTION_WHEN_BEHIND if lead < 0 else _CAUTION_WHEN_AHEAD if lead > _CLEAR_LEAD else 1.0
