"""Choosing a declaration, in a game where a figure says what it will do before anyone moves."""

from collections.abc import Sequence
from dataclasses import replace

from game.board.board import Board
from game.engine.orders import Declare
from game.engine.pending_order import PendingOrder
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, within
from game.players.tactician.actions import best_assist
from game.players.tactician.attacking import best_case, plan_share
from game.players.tactician.situation import Foe, Situation, shot
from game.players.tactician.spellcasting import castings
from game.rules.common.spells import uses_left

# A maneuver has costs that a preview does not show, such as striking last.
_WORTH_A_MANEUVER = 1.15


def declaration(situation: Situation, offers: Sequence[Declare]) -> Declare:
    """The declaration for this figure alone. The offers are its whole group's, so each is tried first."""
    piece, profile = situation.piece, situation.profile
    plain = Declare(piece.name, "move", "attack")
    own = [replace(offer, piece=piece.name, group=False) for offer in offers]
    blow = max(best_case(situation, foe, profile.move_in) for foe in situation.foes)
    engaged = [foe for foe in situation.foes if foe.gap_in <= (foe.profile.reach_in or 0) + TOLERANCE_IN]
    # A caster that is hurt first loses the spell.
    if _spell_value(situation) / (1 + len(engaged)) > blow:
        return replace(plain, action="spell")
    waits = [order for order in own if order.move == "wait"]
    if waits and not engaged and _waiting_value(situation) > blow and _declared(situation, waits[0]):
        return waits[0]
    maneuvers = [order for order in own if order.maneuver]
    if engaged:
        return _best_maneuver(situation, plain, maneuvers, engaged)
    # A charge costs nothing unless it is made, and a spear is set only by one that cannot close itself.
    wanted = "charge" if any(foe.gap_in <= profile.charge_in for foe in situation.foes) else "set spear"
    if wanted == "set spear" and all(foe.gap_in > foe.profile.charge_in for foe in situation.foes):
        return plain
    return next((order for order in maneuvers if order.maneuver == wanted and _declared(situation, order)), plain)


def _spell_value(situation: Situation) -> float:
    """The value of the best spell from here, or of a cure that it can get to."""
    ready = [spell for spell in situation.piece.spells if uses_left(situation.piece, spell) != 0]
    values = [action.value for spell in ready for action in castings(situation, spell)]
    assist = best_assist(situation) if ready else None
    near = assist and within(situation.piece.square, assist.friend.square, assist.gap_in + situation.profile.move_in)
    return max([0.0, *values, assist.value if assist and near else 0.0])


def _waiting_value(situation: Situation) -> float:
    """The value of a shot at an enemy that is in sight, and then of the attack as well."""
    profile, sight, best = situation.profile, situation.board.geometry.sight, 0.0
    for foe in situation.foes:
        first = shot(profile, foe.taken.shots, foe.gap_in)
        comes = foe.gap_in <= foe.profile.charge_in and not foe.opponent
        value = (first + (max(first, foe.taken.melee) if comes else first)) * foe.value
        if first > 0 and value > best and not sight.blocker(situation.piece.at, foe.piece.at):
            best = value
    return best


def _best_maneuver(situation: Situation, plain: Declare, maneuvers: Sequence[Declare], engaged: list[Foe]) -> Declare:
    best, most = plain, _best_blow(situation, situation.board, engaged) * _WORTH_A_MANEUVER if maneuvers else 0.0
    for order in maneuvers:
        if (board := _declared(situation, order)) and (value := _best_blow(situation, board, engaged)) > most:
            best, most = order, value
    return best


def _best_blow(situation: Situation, board: Board, engaged: list[Foe]) -> float:
    piece = board.pieces[situation.piece.name]
    plans = ((plan, foe) for foe in engaged for plan in situation.rules.plan_attacks(board, piece, foe.piece))
    return max((plan_share(situation, plan, foe) * foe.value for plan, foe in plans), default=0.0)


def _declared(situation: Situation, order: Declare) -> Board | None:
    """The board with only this figure changed, as the declaration leaves it; None if it would be refused.

    The rules run only as far as their first question, so no die is rolled.
    """
    try:
        after = PendingOrder(situation.rules, situation.board, order, 0, ()).play.board
    except Refusal:
        return None
    return situation.board.with_piece(after.pieces[order.piece])
