"""The way to the fight for a piece that is held up behind its friends."""

from game.engine.orders import Move
from game.players.move_builder import MoveBuilder, PlannedMove
from game.players.tactician.approach import NEAR_ENOUGH_IN
from game.players.tactician.candidates import has_room
from game.players.tactician.situation import Situation
from game.players.tactician.spellcasting import spell_range_in
from game.players.tactician.terrain_queries import terrain_queries_of

_MOST_FOES = 4
_MOST_MOVES = 3


def way_round(situation: Situation, builder: MoveBuilder, way: Move) -> PlannedMove | None:
    """Toward the free place in reach of an enemy that it can get to soonest."""
    piece, reach_in = situation.piece, situation.profile.reach_in
    if reach_in is None or spell_range_in(piece):
        return None
    limit_in = _MOST_MOVES * (situation.profile.turn_move_in + piece.counter_in)
    terrain = terrain_queries_of(situation.board)
    targets = {
        spot: foe.piece.at
        for foe in situation.foes[:_MOST_FOES]
        if foe.taken.melee > foe.taken.shots[0]
        for spot in builder.spots(foe.piece, reach_in, limit_in)
        if has_room(situation, *spot) and builder.has_room(spot) and not terrain.is_walled(spot, foe.piece.at)
    }
    if not (targets and (path := builder.path_round(list(targets), limit_in))):
        return None
    move = builder.move(builder.along(path, builder.allowance_in), targets[path[-1]], way)
    return move if move and not move.plan.provocations and move.plan.used_in > NEAR_ENOUGH_IN else None
