"""The one filter between a battle and a side. All that a `SideView` gives out passes through here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import field, replace
from functools import partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from game.board.board import Board
from game.board.events import (
    Attacked,
    ChitsLaid,
    Event,
    HiddenSet,
    HitPointsChanged,
    Moved,
    Noted,
    PieceAdded,
    SpellCast,
    TakenBack,
    TerrainChanged,
    Won,
)
from game.board.piece import Piece
from game.control import in_words
from game.engine.match import Match
from game.engine.orders import Move
from game.engine.prompts import Decision, Prompt, Roll
from game.engine.refusal import Refusal
from game.frozen import frozen
from game.geometry.shapes import Point, Pose
from game.rules.common import fog, secrets, standing_orders, victory

GAME_MASTER = None
"""In place of a side's name: the seat that sees everything and may give any order."""


@frozen
class ViewChanged(Event):
    """Stands in a side's events for whatever it has missed, and brings its board up to date. It is never saved."""

    tag = ""
    board: Callable[[], Board] = field(compare=False, repr=False)

    def apply(self, board: Board) -> Board:
        return self.board()


class Seen(NamedTuple):
    """An event as the side knows it."""

    place: int
    """Its place among the true events."""
    event: Event


@frozen
class Knowledge:
    """With `vague`, enemies' figures are also reduced to words."""

    match: Match
    side: str | None
    vague: bool = False

    def board(self, board: Board) -> Board:
        if self.side is GAME_MASTER:
            return board
        known = secrets.known_board(board, self._team)
        return in_words.vague_board(known, self._team) if self.vague else known

    def present_board(self) -> Board:
        """While the side may shoot at an enemy that is crossing its sight, that enemy stands where it is first seen."""
        board, prompt = self.match.board, self.match.prompt
        known = self.board(board)
        if known is board or not (isinstance(prompt, Decision) and self._is_ours(prompt.side) and prompt.stretches):
            return known
        mover = board.pieces[prompt.about or ""]
        return known if mover.name in known.pieces else _glimpsing(known, mover, prompt.stretches[0][0])

    def seen(self, before: Board, events: Sequence[Event]) -> Iterator[Seen]:
        """The events that the side learns of, in its own words."""
        if self._sees_all:
            return map(Seen._make, enumerate(events))
        return (each for each, _ in self._sift(_boards(before, events), events))

    def events(self, before: Board, events: Sequence[Event]) -> tuple[Event, ...]:
        """As `seen`, and such that they lead from the side's view of `before` to its view of the board after them."""
        if self._sees_all:
            return tuple(events)
        boards = _boards(before, events)
        found: list[Event] = []
        for (_, event), board in self._sift(boards, events):
            found += [ViewChanged(partial(self.board, board)), event]
        return (*found, ViewChanged(partial(self.board, boards[-1])))

    def prompt(self) -> Prompt | None:
        """Of an enemy's decision, only who is asked. An attack of opportunity by a known piece is no secret."""
        prompt, board = self.match.prompt, self.match.board
        if prompt is None or self.side is GAME_MASTER:
            return prompt
        if isinstance(prompt, Roll):
            return replace(prompt, purpose=self.words(prompt.purpose))
        if self._is_ours(prompt.side):
            return secrets.known_decision(self.match.rules, secrets.known_board(board, self._team), prompt)
        unknown = self._unknown(board)
        if prompt.reaction and not unknown & {prompt.piece, prompt.about}:
            return prompt
        return Decision(prompt.side, "" if prompt.piece in unknown else prompt.piece, "")

    def moves(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if self._is_ours(self.match.board.pieces[move.piece].side)]

    def words(self, text: str) -> str:
        """The text with no unknown piece named in it."""
        board = self.match.board
        return secrets.masked(text, self._unknown(board), board.pieces)

    def refusal(self, refusal: Refusal) -> Refusal:
        reason = self.words(refusal.reason)
        return refusal if reason == refusal.reason else Refusal(reason, refusal.rule)

    @property
    def _team(self) -> str:
        return self.match.start.field.teams[self.side or ""]

    @property
    def _sees_all(self) -> bool:
        return self.side is GAME_MASTER

    def _is_ours(self, side: str) -> bool:
        return self._sees_all or self.match.start.field.teams[side] == self._team

    def _unknown(self, board: Board) -> frozenset[str]:
        return frozenset() if self._sees_all else secrets.unknown_to(board, self._team)

    def _sift(self, boards: Sequence[Board], events: Sequence[Event]) -> Iterator[tuple[Seen, Board]]:
        """Each with the true board that it can be applied to, once that is filtered."""
        for place, event in enumerate(events):
            if not (event.text or isinstance(event, Moved)):
                continue
            before, after = boards[place], boards[place + 1]
            # A move's line may name what the move has only just brought to light.
            reveals = takewhile(lambda each: isinstance(each, HiddenSet | ChitsLaid), events[place + 1 :])
            settled = boards[place + 1 + sum(1 for _ in reveals)] if isinstance(event, Moved) else after
            known = self._known_event(event, before, after, self._unknown(before) & self._unknown(settled))
            if known and self.vague:
                known = in_words.vague_event(known, after, self._team)
            if known:
                appears = _subject(event) in self._unknown(before)
                yield Seen(place, known), after if appears else before

    def _sees_change(self, event: TerrainChanged, before: Board, after: Board) -> bool:
        terrain = event.terrain or before.field.terrain[event.number]
        return any(fog.sees_area(board, self._team, terrain.outline) for board in (before, after))

    def _known_event(self, event: Event, before: Board, after: Board, unknown: frozenset[str]) -> Event | None:
        """`unknown` are those that the side knows neither before the event nor straight after it."""
        subject, everyone = _subject(event), after.pieces
        is_enemys = subject in everyone and not self._is_ours(everyone[subject].side)
        if is_enemys and (event.rule == standing_orders.RULE or _is_veiled_declaration(event, after)):
            return None
        if isinstance(event, Won) and any(map(secrets.has_secrets, (self.match.start, after))):
            # A share counts pieces that the side may not know.
            event = replace(event, text=victory.without_shares(event.text))
        if isinstance(event, TerrainChanged) and fog.is_on(after) and not self._sees_change(event, before, after):
            return None
        was_unknown, is_unknown = subject in self._unknown(before), subject in self._unknown(after)
        if isinstance(event, Moved) and (was_unknown or is_unknown):
            # Where it came from, or where it went, is not known.
            words = "came into sight" if was_unknown else "went out of sight"
            return None if was_unknown and is_unknown else Noted(subject, text=f"{subject} {words}.", rule="fog")
        if is_unknown and (was_unknown or isinstance(event, HiddenSet | PieceAdded)):
            if isinstance(event, Attacked) and event.target in everyone and self._is_ours(everyone[event.target].side):
                text = f"{event.target} was attacked by {secrets.UNSEEN}: {'hit' if event.hit else 'miss'}."
                return Noted(event.target, text=text, rule=event.rule)
            return None
        if isinstance(event, HitPointsChanged) and event.by in self._unknown(before):
            event = replace(event, by=None)
        if not secrets.mentioned(event.text, unknown, everyone):
            return event
        if isinstance(event, SpellCast) and event.outline:
            return replace(event, text=_without_unseen(event, secrets.masked(event.text, unknown, everyone)))
        if isinstance(event, Moved) and event.rule == "opportunity":
            return replace(event, text="", rule="", measures=())
        if isinstance(event, Noted | TakenBack) or getattr(event, "target", None) in unknown:
            return None
        return replace(event, text=secrets.masked(event.text, unknown, everyone), measures=())


def _boards(before: Board, events: Sequence[Event]) -> list[Board]:
    """The board before each event, and the one after the last."""
    return list(accumulate(events, lambda board, event: event.apply(board), initial=before))


def _subject(event: Event) -> str:
    return event.newcomer.name if isinstance(event, PieceAdded) else getattr(event, "piece", None) or ""


def _without_unseen(cast: SpellCast, text: str) -> str:
    """The line of an area spell, as it would be if the unseen had not stood in it."""
    text = text.replace(f"{secrets.UNSEEN}, ", "").replace(f", {secrets.UNSEEN}", "")
    opening, alone, rest = text.partition(f" on {secrets.UNSEEN}")
    if not alone:
        return text
    return f"{opening}." if cast.spell.zone else f"{opening} on nobody{rest}"


def _is_veiled_declaration(event: Event, board: Board) -> bool:
    """In fog, the line for a group would tell how many it has."""
    return event.rule == "declare" and fog.is_on(board)


_glimpse: list[tuple[Board, tuple[str, Point], Board]] = []


def _glimpsing(known: Board, mover: Piece, at: Point) -> Board:
    """The same board each time, since the window asks in every frame and caches by the board."""
    if not (_glimpse and _glimpse[0][0] is known and _glimpse[0][1] == (mover.name, at)):
        seen = mover.with_chits({}).moved_to(Pose(*at, mover.pose.facing))
        _glimpse[:] = [(known, (mover.name, at), known.with_piece(seen))]
    return _glimpse[0][2]
