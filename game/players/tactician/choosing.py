"""The tactician's answer to a decision."""

from functools import partial

from game.board.board import Board
from game.engine.orders import Declare, Move, Order, Strike
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN
from game.players.offers import offered, usual
from game.players.tactician import objectives
from game.players.tactician.actions import best_aid, best_assist, best_attack, best_case
from game.players.tactician.declaring import declaration
from game.players.tactician.moving import STRIKE_FIRST_WEIGHT, MoveSearch
from game.players.tactician.situation import Situation
from game.players.tactician.spellcasting import spell_range_in
from game.players.tactician.values import ValuedAction


def choose(rules: Ruleset, board: Board, decision: Decision) -> Order:
    if board.field.objectives and not board.played_on:
        return objectives.choose(rules, board, decision, partial(_fight, rules, board))
    return _fight(rules, board, decision)


def _fight(rules: Ruleset, board: Board, decision: Decision) -> Order:
    piece = board.pieces[decision.piece]
    if strikes := offered(decision, Strike):
        return strikes[0]
    ways, may_attack = offered(decision, Move), piece.name in decision.attackers
    declarations = offered(decision, Declare)
    if not (ways or may_attack or declarations or any(offer.aim for offer in decision.offers)):
        return usual(decision)
    situation = Situation(rules, board, piece)
    if not situation.foes:
        return usual(decision)
    if declarations:
        return declaration(situation, declarations)
    attack = best_attack(situation) if may_attack else None
    aid = best_aid(situation, decision) if piece.spells or piece.leadership is not None else None
    action = max(filter(None, (attack, aid)), key=lambda each: each.value, default=None)
    if not ways:
        return action.order if action else usual(decision)
    assist = best_assist(situation)
    if action and _beats_any_move(situation, action, assist.value if assist and not aid else 0):
        return action.order
    # A piece that is asked only to move may attack in a later phase, unless it has a spell in mind.
    armed = may_attack or (not spell_range_in(piece) and situation.profile.is_armed(piece))
    if not (armed or assist or action) and _stays_in_melee(situation):
        return usual(decision)
    choice = MoveSearch(situation, ways, armed, assist).choose(action.value if action else 0.0, armed == may_attack)
    if choice.move and not choice.strike_first:
        return choice.move
    return action.order if action else usual(decision)


def _stays_in_melee(situation: Situation) -> bool:
    """Whether it is face to face with an enemy that it would rather fight hand to hand than get away from."""
    foe = situation.foes[0]
    if not (foe.activity and foe.profile.reach_in and foe.taken.melee >= foe.taken.shots[0]) or spell_range_in(
        situation.piece
    ):
        return False
    near = foe.gap_in <= min(foe.profile.reach_in, situation.profile.reach_in or -1) + TOLERANCE_IN
    return near and arc(situation.piece.square, foe.piece.at) == "front"


def _beats_any_move(situation: Situation, action: ValuedAction, assist: float) -> bool:
    ceilings = (best_case(situation, foe, situation.profile.move_in) for foe in situation.foes)
    return action.value * STRIKE_FIRST_WEIGHT >= max(assist, *ceilings)
