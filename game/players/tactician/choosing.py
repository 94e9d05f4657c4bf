"""The tactician's answer to a decision."""

from functools import partial

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import Declare, Move, Order, Strike, Use
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN
from game.players.offers import offered, usual
from game.players.tactician import objectives
from game.players.tactician.abilities import best_use, ready_abilities
from game.players.tactician.actions import best_aid, best_assist
from game.players.tactician.attacking import best_attack, best_case
from game.players.tactician.declaring import declaration
from game.players.tactician.evaluation import STRIKE_FIRST_WEIGHT
from game.players.tactician.moving import MoveSearch
from game.players.tactician.profile_cache import profiles_of
from game.players.tactician.situation import Situation
from game.players.tactician.spellcasting import spell_range_in
from game.players.tactician.style import BALANCED, Style
from game.players.tactician.values import ValuedAction
from game.rules.common.abilities import grabs
from game.rules.common.routines import ROUTINE
from game.rules.common.trampling import OVERRAN

_WORTH_CLOSING = 1.2


def choose(rules: Ruleset, board: Board, decision: Decision, style: Style = BALANCED) -> Order:
    if board.field.objectives and not board.played_on:
        return objectives.choose(rules, board, decision, partial(_fight, rules, board, style=style))
    return _fight(rules, board, decision, style)


def _fight(rules: Ruleset, board: Board, decision: Decision, style: Style = BALANCED) -> Order:
    piece = board.pieces[decision.piece]
    if decision.reaction and (strikes := offered(decision, Strike)):
        return strikes[0]
    ways, may_attack = offered(decision, Move), piece.name in decision.attackers
    declarations = offered(decision, Declare) if piece.kind == "figure" else []
    uses = {order.ability for order in offered(decision, Use)} if piece.creature.abilities else set()
    aids = bool(piece.spells) or piece.leadership is not None
    if not (ways or declarations or uses):
        may_aid = aids and any(offer.aim for offer in decision.offers)
        if not (may_aid or (may_attack and _has_target(rules, board, piece))):
            return usual(decision)
    if piece.has(ROUTINE) and not (may_attack or uses or aids) and _is_done_in_melee(rules, board, piece):
        return usual(decision)
    situation = Situation(rules, board, piece, style)
    if not situation.foes:
        return usual(decision)
    if declarations:
        return declaration(situation, declarations)
    attack = best_attack(situation) if may_attack else None
    use = best_use(situation, [each for each in ready_abilities(situation) if each.name in uses]) if uses else None
    aid = best_aid(situation, decision) if aids else None
    action = max(filter(None, (attack, use, aid)), key=lambda each: each.value, default=None)
    # Moving would let go of whatever it holds.
    if not ways or (piece.creature.abilities and grabs.held_by(board, piece)):
        return action.order if action else usual(decision)
    assist = best_assist(situation) if aids else None
    if action and _beats_any_move(situation, action, assist.value if assist and not aid else 0):
        return action.order
    # A piece that is asked only to move may attack in a later phase, unless it has a spell in mind.
    armed = may_attack or bool(uses) or (not spell_range_in(piece) and situation.profile.is_armed(piece))
    if not (armed or assist or action) and _stays_in_melee(situation):
        return usual(decision)
    search = MoveSearch(situation, ways, armed, assist, action.value if action else 0.0)
    choice = search.choose(armed == (may_attack or bool(uses)))
    if choice.move and not choice.strike_first:
        return choice.move
    return action.order if action else usual(decision)


def _has_target(rules: Ruleset, board: Board, piece: Piece) -> bool:
    """False if no enemy is near enough for any attack, as after most moves."""
    profile = profiles_of(board.field).summary(rules, piece).profile
    if profile.range_in or piece.has(OVERRAN):
        return True
    return any(board.are_enemies(piece, other) for other in board.near(piece, profile.reach_in or 0))


def _is_done_in_melee(rules: Ruleset, board: Board, piece: Piece) -> bool:
    """The commonest decision of a battle, after a blow, which a look at the nearest enemy settles."""
    profile = profiles_of(board.field).summary(rules, piece).profile
    if profile.range_in or profile.is_armed(piece):
        return False
    situation = Situation(rules, board, piece, most=1)
    return not situation.foes or _stays_in_melee(situation)


def _stays_in_melee(situation: Situation) -> bool:
    """Whether it is face to face with an enemy that it would rather fight hand to hand than get away from."""
    foe, piece = situation.foes[0], situation.piece
    prefers_melee = foe.taken.melee > 0 and foe.taken.melee >= foe.taken.shots[0] and not spell_range_in(piece)
    if not (foe.activity and foe.profile.reach_in and prefers_melee):
        return False
    near = foe.gap_in <= min(foe.profile.reach_in, situation.profile.reach_in or -1) + TOLERANCE_IN
    return near and arc(piece.square, foe.piece.at) == "front"


def _beats_any_move(situation: Situation, action: ValuedAction, assist: float) -> bool:
    """Whether no place that it could move to offers a better action."""
    move_in, worth_waiting = situation.profile.move_in, action.value * STRIKE_FIRST_WEIGHT
    if situation.profile.blast_in and ready_abilities(situation):
        return False
    if situation.profile.range_in and not any(foe.gap_in <= situation.profile.charge_in for foe in situation.foes):
        # A shot is made where it stands, and the move kept for afterwards, unless going nearer makes it much better.
        worth_waiting *= _WORTH_CLOSING
    return assist <= worth_waiting and all(
        best_case(situation, foe, move_in) <= worth_waiting for foe in situation.foes
    )
