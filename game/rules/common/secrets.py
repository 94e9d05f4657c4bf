"""What a team does not know, and the board without it. Every view, and every computer player, starts from here."""

import re
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from game.board.board import Board
from game.board.chits import Chit, chit
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.board.progress import POINTS
from game.board.viewer import VIEWER, viewer_of
from game.engine.orders import Declare, Order, Together
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.rules.common import fog

UNSEEN = "something unseen"

_PRIVATE: dict[str, Chit | None] = {}
_REFEREES: set[str] = set()
# The window asks for the same few boards in every frame, and its caches go by their identity.
_recent: deque[tuple[Board, str, Board]] = deque(maxlen=12)


def private_chit(name: str, holds: object = bool, shown: Chit | None = None) -> str:
    """Declares a piece's chit that only its own team may read. Enemies see `shown` in its place, or no chit."""
    _PRIVATE[name] = shown
    return chit(name, holds)


def referees_chit(name: str, holds: object = bool) -> str:
    """Declares a chit, on a piece or on the board, that no team's view has, as it counts what unknown pieces do."""
    _REFEREES.add(name)
    return chit(name, holds)


def has_secrets(board: Board) -> bool:
    return bool(board.pieces.hidden or fog.is_on(board))


def unknown_to(board: Board, team: str) -> frozenset[str]:
    """The names of the enemy pieces that the team does not know of."""
    teams = board.field.teams
    hidden = frozenset(name for name in board.pieces.hidden if teams[board.pieces[name].side] != team)
    return hidden | fog.unseen_by(board, team) if fog.is_on(board) and viewer_of(board) != team else hidden


def out_of_view(board: Board) -> frozenset[str]:
    """The pieces that a rule must not count with the others, as its result would give them away.

    They are the hidden, and under fog those that no enemy sees. A hidden enemy's eyes do not count, or the rule's
    result would give that one away.
    """
    if not fog.is_on(board):
        return frozenset(board.pieces.hidden)
    teams = board.field.teams
    unseen = {team: fog.unseen_by(board, team) for team in set(teams.values())}

    def is_watched(piece: Piece) -> bool:
        if all(piece.name in names for team, names in unseen.items() if team != teams[piece.side]):
            return False
        watchers = (enemy for enemy in board.enemies_of(piece) if not enemy.hidden)
        return not (piece.on_table and board.pieces.hidden) or any(
            fog.in_touch(board, each, piece) for each in watchers
        )

    return frozenset(name for name, piece in board.pieces.items() if piece.hidden or not is_watched(piece))


def known_board(board: Board, team: str) -> Board:
    """The board as the team knows it. With no secrets on it, that is the board itself."""
    if not has_secrets(board) or viewer_of(board) == team:
        return board
    for true, whose, known in tuple(_recent):
        if true is board and whose == team:
            return known
    known = _without(board, team, unknown_to(board, team))
    _recent.append((board, team, known))
    return known


def known_decision(rules: Ruleset, known: Board, decision: Decision) -> Decision:
    """A team's own decision, with the offers that follow from its `known` board rather than from the true one."""
    if viewer_of(known) is None or decision.reaction:
        return decision
    seen = rules.decision(known)
    if not (seen and seen.piece == decision.piece):
        return decision
    # Several figures can declare at once only if no enemy, seen or not, declares between them.
    true = next((offer for offer in decision.offers if offer.usual), None)
    offers = (true if true and offer.usual and _declares_for_several(offer.order) else offer for offer in seen.offers)
    return replace(seen, offers=tuple(offers))


def _declares_for_several(order: Order) -> bool:
    return isinstance(order, Together) and any(isinstance(part, Declare) for part in order.orders)


def mentioned(text: str, names: Collection[str], everyone: Iterable[str]) -> list[str]:
    """Which of `names` the text speaks of. `everyone` tells `Orcs` from the `1st Orcs`."""
    if not any(name in text for name in names):
        return []
    return [name for name in _pattern(tuple(everyone)).findall(text) if name in names]


def masked(text: str, names: Collection[str], everyone: Iterable[str]) -> str:
    """The text with `UNSEEN` for each of `names`."""
    if not any(name in text for name in names):
        return text
    text = _pattern(tuple(everyone)).sub(lambda found: UNSEEN if found[0] in names else found[0], text)
    return UNSEEN.capitalize() + text.removeprefix(UNSEEN) if text.startswith(UNSEEN) else text


@lru_cache(maxsize=4)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")


def _without(board: Board, team: str, unknown: frozenset[str]) -> Board:
    teams = board.field.teams
    pieces = [
        _as_known(piece, teams[piece.side] != team, unknown)
        for name, piece in board.pieces.items()
        if name not in unknown
    ]
    # A chit that ends in a side's or a team's name is that one's own record.
    theirs = tuple(f" {name}" for side, its in teams.items() if its != team for name in (side, its))
    ours = tuple(f" {name}" for side, its in teams.items() if its == team for name in (side, its))
    chits = {
        name: value
        for name, value in board.chits.items()
        if name.startswith(POINTS) or _longest(name, ours) >= _longest(name, theirs)
        if name not in _REFEREES and not (isinstance(value, str) and value in unknown)
    }
    zones = (zone for zone in board.zones if not fog.is_on(board) or fog.sees_area(board, team, zone.outline))
    return replace(
        board,
        field=fog.known_field(board, team),
        pieces=Pieces(pieces),
        active=None if board.active in unknown else board.active,
        queue=tuple(name for name in board.queue if name not in unknown),
        chits={**chits, VIEWER: team},
        zones=tuple(replace(zone, by=None) if zone.by in unknown else zone for zone in zones),
    )


def _longest(name: str, endings: Iterable[str]) -> int:
    return max((len(ending) for ending in endings if name.endswith(ending)), default=0)


def _as_known(piece: Piece, is_enemy: bool, unknown: frozenset[str]) -> Piece:
    """Without its private chits if it is an enemy, and with nothing left on it that names an unknown piece."""
    if piece.chits:
        endings = tuple(f" {name}" for name in unknown)
        shown = ((name, _PRIVATE.get(name, value) if is_enemy else value) for name, value in piece.chits.items())
        chits = {
            name: value
            for name, value in shown
            if value is not None and name not in _REFEREES and not name.endswith(endings)
        }
        piece = piece if chits == piece.chits else piece.with_chits(chits)
    if any(each.by in unknown for each in piece.conditions):
        conditions = tuple(replace(each, by=None) if each.by in unknown else each for each in piece.conditions)
        piece = replace(piece, conditions=conditions)
    return piece
