"""Choosing a declaration, in a game where a figure says what it will do before anyone moves."""

from collections.abc import Sequence
from dataclasses import replace

from game.board.board import Board
from game.engine.orders import Declare
from game.engine.pending_order import PendingOrder
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, within
from game.players.tactician.actions import best_errand, castings, hope_of, quick_share
from game.players.tactician.situation import Foe, Situation, charge_range_in, shot
from game.rules.common.spells import uses_left

# A maneuver has costs that a preview does not show, such as striking last.
_WORTH_A_MANEUVER = 1.15


def declaration(outlook: Situation, offers: Sequence[Declare]) -> Declare:
    """For this figure alone. The offers are those of its whole group, so each is tried before it is relied on."""
    piece, kit = outlook.piece, outlook.kit
    plain = Declare(piece.name, "move", "attack")
    own = [replace(offer, piece=piece.name, group=False) for offer in offers]
    blow = max(hope_of(outlook, foe, kit.move_in) for foe in outlook.foes)
    engaged = [foe for foe in outlook.foes if foe.gap_in <= (foe.kit.reach_in or 0) + TOLERANCE_IN]
    # A caster that is hurt first loses the spell.
    if _magic(outlook) / (1 + len(engaged)) > blow:
        return replace(plain, action="spell")
    waits = [order for order in own if order.move == "wait"]
    if waits and not engaged and _waiting(outlook) > blow and _declared(outlook, waits[0]):
        return waits[0]
    maneuvers = [order for order in own if order.maneuver]
    if engaged:
        return _best_exchange(outlook, plain, maneuvers, engaged)
    # A charge costs nothing unless it is made, and a spear is set only by one that cannot close itself.
    wanted = "charge" if any(foe.gap_in <= charge_range_in(kit) for foe in outlook.foes) else "set spear"
    if wanted == "set spear" and all(foe.gap_in > charge_range_in(foe.kit) for foe in outlook.foes):
        return plain
    return next((order for order in maneuvers if order.maneuver == wanted and _declared(outlook, order)), plain)


def _magic(outlook: Situation) -> float:
    """The best spell from here, or a cure that it can get to."""
    ready = [spell for spell in outlook.piece.spells if uses_left(outlook.piece, spell) != 0]
    values = [deed.value for spell in ready for deed in castings(outlook, spell)]
    errand = best_errand(outlook) if ready else None
    near = errand and within(outlook.piece.square, errand.friend.square, errand.gap_in + outlook.kit.move_in)
    return max([0.0, *values, errand.value if errand and near else 0.0])


def _waiting(outlook: Situation) -> float:
    """A shot at an enemy that is in sight, and then the attack as well."""
    kit, sight, best = outlook.kit, outlook.board.geometry.sight, 0.0
    for foe in outlook.foes:
        first = shot(kit, foe.taken.shots, foe.gap_in)
        second = max(first, foe.taken.melee * (foe.gap_in <= charge_range_in(foe.kit) and not foe.engaged))
        if (value := (first + second) * foe.prize * (first > 0)) > best and not sight.blocker(
            outlook.piece.at, foe.piece.at
        ):
            best = value
    return best


def _best_exchange(outlook: Situation, plain: Declare, maneuvers: Sequence[Declare], engaged: list[Foe]) -> Declare:
    best, most = plain, _blow(outlook, outlook.board, engaged) * _WORTH_A_MANEUVER if maneuvers else 0.0
    for order in maneuvers:
        if (board := _declared(outlook, order)) and (value := _blow(outlook, board, engaged)) > most:
            best, most = order, value
    return best


def _blow(outlook: Situation, board: Board, engaged: list[Foe]) -> float:
    piece = board.pieces[outlook.piece.name]
    plans = ((plan, foe) for foe in engaged for plan in outlook.rules.plan_attacks(board, piece, foe.piece))
    return max((quick_share(plan, foe.piece) * foe.prize for plan, foe in plans), default=0.0)


def _declared(outlook: Situation, order: Declare) -> Board | None:
    """The board with only this figure changed, as the declaration leaves it; None if it would be refused.

    The rules run only as far as their first question, so no die is rolled.
    """
    try:
        after = PendingOrder(outlook.rules, outlook.board, order, 0, ()).play.board
    except Refusal:
        return None
    return outlook.board.with_piece(after.pieces[order.piece])
