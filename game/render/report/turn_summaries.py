"""A battle's events, sorted into turns and added up."""

import math
from collections import Counter
from dataclasses import dataclass, field

from game.board.board import Board
from game.board.events import Attacked, Event, HitPointsChanged, Moved, SpellCast, TurnBegan
from game.board.piece import Piece
from game.engine.match import Match
from game.geometry.shapes import Point


@dataclass
class TurnSummary:
    """One turn. Turn 0 is the deployment."""

    turn: int
    before: Board
    after: Board
    events: list[Event] = field(default_factory=list)
    blows: Counter[tuple[str | None, str]] = field(default_factory=Counter)
    """The hit points lost, by who dealt the damage (if anyone did) and who took it."""
    cures: Counter[str] = field(default_factory=Counter)
    """The hit points that each piece regained."""
    shots: dict[tuple[Point, Point], None] = field(default_factory=dict)
    """Each line along which someone shot, once, in order."""

    @property
    def log(self) -> list[str]:
        return [event.text for event in self.events if event.text]

    @property
    def marches(self) -> list[Moved]:
        return [event for event in self.events if isinstance(event, Moved) and self.turn]

    @property
    def spells(self) -> list[SpellCast]:
        return [event for event in self.events if isinstance(event, SpellCast)]

    @property
    def changed(self) -> list[Piece]:
        """Those who end the turn in another state than they began it."""
        old = self.before.pieces
        return [piece for name, piece in self.after.pieces.items() if name in old and old[name].state != piece.state]


def chapters_of(match: Match) -> list[TurnSummary]:
    chapters = [TurnSummary(match.start.turn, match.start, match.start)]
    for event in match.events():
        if isinstance(event, TurnBegan):
            chapters.append(TurnSummary(event.turn, chapters[-1].after, chapters[-1].after))
        chapter = chapters[-1]
        if isinstance(event, HitPointsChanged) and event.change < 0:
            # Damage beyond the last hit point hurts nobody.
            lost = min(-event.change, max(0, chapter.after.pieces[event.piece].hp))
            chapter.blows.update({(event.by, event.piece): lost} if lost else {})
        elif isinstance(event, HitPointsChanged) and event.change > 0:
            chapter.cures[event.piece] += event.change
        elif isinstance(event, Attacked) and event.kind == "ranged":
            chapter.shots[chapter.after.pieces[event.piece].at, chapter.after.pieces[event.target].at] = None
        chapter.events.append(event)
        chapter.after = event.apply(chapter.after)
    return chapters


def merged_chapters(chapters: list[TurnSummary], most: int) -> dict[int, TurnSummary]:
    """The deployment and at most `most` stretches of turns, each as one chapter, by the position of its last turn."""
    merged, step = {0: chapters[0]}, max(1, math.ceil((len(chapters) - 1) / most))
    for start in range(1, len(chapters), step):
        stretch = chapters[start : start + step]
        events = [event for chapter in stretch for event in chapter.events]
        shots = {shot: None for chapter in stretch for shot in chapter.shots}
        whole = TurnSummary(stretch[-1].turn, stretch[0].before, stretch[-1].after, events, shots=shots)
        merged[start + len(stretch) - 1] = whole
    return merged


def strength(board: Board, side: str) -> int:
    """The hit points that a side still has in the fight."""
    return sum(max(piece.hp, 0) for piece in board.pieces.values() if piece.side == side and piece.fighting)


def damage_dealt(chapters: list[TurnSummary]) -> Counter[str | None]:
    dealt: Counter[str | None] = Counter()
    for chapter in chapters:
        for (by, _), lost in chapter.blows.items():
            dealt[by] += lost
    return dealt


def turns_lost(chapters: list[TurnSummary]) -> dict[str, int]:
    """The turn in which each piece last left the fight."""
    return {piece.name: chapter.turn for chapter in chapters for piece in chapter.changed if not piece.fighting}
