"""From a decision to an order."""

from game.board.board import Board
from game.engine.orders import Declare, Move, Order, Strike
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.geometry.arcs import arc
from game.geometry.shapes import TOLERANCE_IN
from game.players.offers import offered, usual
from game.players.tactician.actions import ValuedAction, best_aid, best_attack, best_errand, hope_of, spell_range_in
from game.players.tactician.declaring import declaration
from game.players.tactician.moving import BLOW_IN_HAND, MoveSearch
from game.players.tactician.situation import Situation


def choose(rules: Ruleset, board: Board, decision: Decision) -> Order:
    piece = board.pieces[decision.piece]
    if strikes := offered(decision, Strike):
        return strikes[0]
    ways, may_attack = offered(decision, Move), piece.name in decision.attackers
    declarations = offered(decision, Declare)
    if not (ways or may_attack or declarations or any(offer.aim for offer in decision.offers)):
        return usual(decision)
    outlook = Situation(rules, board, piece)
    if not outlook.foes:
        return usual(decision)
    if declarations:
        return declaration(outlook, declarations)
    attack = best_attack(outlook) if may_attack else None
    aid = best_aid(outlook, decision) if piece.spells or piece.leadership is not None else None
    deed = max(filter(None, (attack, aid)), key=lambda each: each.value, default=None)
    if not ways:
        return deed.order if deed else usual(decision)
    errand = best_errand(outlook)
    if deed and _cannot_be_bettered(outlook, deed, errand.value if errand and not aid else 0):
        return deed.order
    # A piece that is asked only to move may attack in a later phase, unless it has a spell in mind.
    armed = may_attack or (not spell_range_in(piece) and outlook.kit.is_armed(piece))
    if not (armed or errand or deed) and _is_locked(outlook):
        return usual(decision)
    choice = MoveSearch(outlook, ways, armed, errand).choose(deed.value if deed else 0.0, armed == may_attack)
    if choice.move and not choice.strike_first:
        return choice.move
    return deed.order if deed else usual(decision)


def _is_locked(outlook: Situation) -> bool:
    """Whether it is face to face with an enemy that it would rather fight hand to hand than get away from."""
    foe = outlook.foes[0]
    if not (foe.vigour and foe.kit.reach_in and foe.taken.melee >= foe.taken.shots[0]) or spell_range_in(outlook.piece):
        return False
    near = foe.gap_in <= min(foe.kit.reach_in, outlook.kit.reach_in or -1) + TOLERANCE_IN
    return near and arc(outlook.piece.square, foe.piece.at) == "front"


def _cannot_be_bettered(outlook: Situation, deed: ValuedAction, errand: float) -> bool:
    hopes = (hope_of(outlook, foe, outlook.kit.move_in) for foe in outlook.foes)
    return deed.value * BLOW_IN_HAND >= max(errand, *hopes)
