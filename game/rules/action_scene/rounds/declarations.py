"""Declarations: a movement slot and an action slot, for one figure or its whole group."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from game.board.board import Board
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Declare, Together
from game.engine.play import Play
from game.engine.prompts import Decision, Offer
from game.engine.refusal import Refusal
from game.rules.action_scene.chits import ACTION, DECLARED, LAST_DECLARED, MANEUVER, MOVE
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.initiative import count_of
from game.rules.action_scene.figures.morale import group_of
from game.rules.action_scene.figures.stats import able, speed_in, weapons
from game.rules.action_scene.optional import maneuvers
from game.rules.common.abilities.breath import usable
from game.rules.common.overrides import SKIPS
from game.rules.common.spells import uses_left

_MOVES = {"move": "move", "stand": "stand", "wait": "lie in wait"}
_ACTIONS = {"attack": "attack", "spell": "cast", "other": "do something else"}
_PLAIN = {
    "Move, attack": (Declare("", "move", "attack"), "Either can still be passed up"),
    "Stand, attack": (Declare("", "stand", "attack"), "Attack from where it stands"),
    "Wait, attack": (Declare("", "wait", "attack"), "No move: one shot as an enemy moves, and the attack as well"),
    "Move, cast": (Declare("", "move", "spell"), "A spell or a magic item. It is lost if the caster is hurt first"),
    "Stand, cast": (Declare("", "stand", "spell"), "A spell or a magic item, from where it stands"),
    "Wait, cast": (Declare("", "wait", "spell"), "No move: one shot as an enemy moves, and a spell as well"),
    "Move, other": (Declare("", "move", "other"), "Anything else, with a note for the log"),
    "Wait, other": (Declare("", "wait", "other"), "No move: one shot as an enemy moves, and anything else"),
    "Move only": (Declare("", "move", "none"), ""),
    "Nothing": (Declare("", "stand", "none"), ""),
}


def said(order: Declare) -> str:
    """The declaration in words, such as `move and attack`."""
    action = order.maneuver or _ACTIONS.get(order.action)
    return f"{_MOVES[order.move]} and {action}" if action else _MOVES[order.move]


def last_declared(piece: Piece) -> Declare | None:
    return Declare(piece.name, *piece.chits[LAST_DECLARED]) if piece.has(LAST_DECLARED) else None


def declare(play: Play, order: Declare) -> None:
    """In a group's declaration, one who cannot wait stands, and one who cannot make the maneuver goes without."""
    board, piece = play.board, play[order.piece]
    figures = _undeclared(board, piece) if order.group else [piece]
    refusals = [_refusal(board, each, order) for each in figures]
    if all(refusals) and refusals[0]:
        raise refusals[0]
    # Those that are hidden get a line of their own, which their enemies are not shown.
    spoken: dict[tuple[str, bool], list[str]] = {}
    for each in figures:
        fitted = _fitted(board, each, order)
        acts = fitted.action != "none" and fitted.maneuver != maneuvers.PARRY
        slots = {
            MOVE: fitted.move if fitted.move != "stand" else None,
            ACTION: fitted.action if acts else None,
            MANEUVER: fitted.maneuver,
            LAST_DECLARED: (fitted.move, fitted.action, fitted.maneuver),
        }
        play.lay(each.name, {DECLARED: True, **slots})
        spoken.setdefault((said(fitted), each.hidden), []).append(each.name)
    for (words, hidden), names in spoken.items():
        alike = sum(each.hidden == hidden for each in figures)
        who = f"{len(names)} of the {piece.group}" if len(names) == alike > 2 else ", ".join(names)
        play.record(Noted(names[0], text=f"{who} declared: {words}.", rule="declare"))


def decision(board: Board, piece: Piece) -> Decision:
    group = _undeclared(board, piece)
    offers = [*_as_before(board, piece)]
    known = {label: each for member in group for label, each in _worth_offering(board, member)}
    plain = [label for label in _PLAIN if label in known]
    # A narrow window tucks the last offers away, so the maneuvers go beside the other ways to attack.
    attacks = [label for label in (*plain, *known) if known[label][0].action == "attack"]
    for label in dict.fromkeys([*attacks, *plain]):
        order, hint = known[label]
        offers.append(Offer(label, replace(order, piece=piece.name, group=len(group) > 1), hint=hint, usual=not offers))
    what = f"for itself and {len(group) - 1} more of the {piece.group}" if len(group) > 1 else "a move and an action"
    return Decision(piece.side, piece.name, f"{piece.name} declares {what}. Targets are chosen later.", tuple(offers))


def _may_declare(piece: Piece) -> bool:
    return able(piece) and not piece.has(DECLARED) and not piece.has(SKIPS)


def _undeclared(board: Board, piece: Piece) -> list[Piece]:
    """The figure, and the rest of its group."""
    return [piece, *(other for other in group_of(board, piece) if other.name != piece.name and _may_declare(other))]


def _refusal(board: Board, piece: Piece, order: Declare) -> Refusal | None:
    if order.move == "wait" and not weapons(piece, "ranged"):
        return Refusal(f"{piece.name} has no missile or trap to lie in wait with.", "opportunity")
    return maneuvers.refusal(board, piece, order) if order.maneuver else None


def _fitted(board: Board, piece: Piece, order: Declare) -> Declare:
    order = replace(order, piece=piece.name, group=False)
    if order.maneuver and maneuvers.refusal(board, piece, order):
        order = replace(order, maneuver=None)
    return replace(order, move="stand") if _refusal(board, piece, order) else order


def _as_before(board: Board, piece: Piece) -> Iterator[Offer]:
    """One answer for all of the side who come next, each as it declared last."""
    if _repeated(board, piece) is None:
        return
    coming = sorted(filter(_may_declare, board.on_table()), key=lambda other: (other is not piece, count_of(other)))
    run = takewhile(lambda other: other.side == piece.side and _repeated(board, other), coming)
    orders = [order for other in run if (order := _repeated(board, other))]
    if len(orders) == 1:
        yield Offer(f"Again: {said(orders[0])}", orders[0], hint="As it declared last", usual=True)
    else:
        hint = "; ".join(f"{order.piece}: {said(order)}" for order in orders[:8])
        if len(orders) > 8:
            hint += "; …"
        who = "Both" if len(orders) == 2 else f"All {len(orders)}"
        yield Offer(f"{who} as before", Together(tuple(orders)), hint=hint, usual=True)


def _repeated(board: Board, piece: Piece) -> Declare | None:
    """Its last declaration, less any move, wait or maneuver that is now impossible. None if the action is."""
    if (last := last_declared(piece)) is None:
        return None
    if (last.action == "spell" and piece.spells and not _has_spells(piece)) or (
        last.action == "attack" and not _is_armed(board, piece)
    ):
        return None
    if (last.move == "wait" and not _can_wait(board, piece)) or (last.move == "move" and not speed_in(piece)):
        last = replace(last, move="stand")
    return _fitted(board, piece, last)


def _is_armed(board: Board, piece: Piece) -> bool:
    return bool(piece.creature.routines or usable(piece) or board.field.options.get("unarmed"))


def _has_spells(piece: Piece) -> bool:
    return any(uses_left(piece, spell) != 0 for spell in piece.spells)


def _can_wait(board: Board, piece: Piece) -> bool:
    return bool(weapons(piece, "ranged")) and piece.state == "steady" and not foes_of(board, piece)


def _worth_offering(board: Board, piece: Piece) -> Iterator[tuple[str, tuple[Declare, str]]]:
    """A move can always be passed up, so only an attack or a spell is offered standing as well."""
    armed, has_spells, waits = _is_armed(board, piece), _has_spells(piece), _can_wait(board, piece)
    for label, (order, hint) in _PLAIN.items():
        idle = order.move == "move" and not speed_in(piece) and order.action in ("attack", "none")
        casts = has_spells or (piece.player_character and order.move == "move")
        if not idle and {"attack": armed, "spell": casts}.get(order.action, True) and (order.move != "wait" or waits):
            yield label, (order, hint)
    for order, hint in maneuvers.possible(board, piece):
        yield str(order.maneuver).capitalize(), (order, hint)
