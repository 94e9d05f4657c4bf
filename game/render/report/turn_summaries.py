"""A battle's events, sorted into turns and added up."""

import math
from collections import Counter
from dataclasses import dataclass, field

from game.board.board import Board
from game.board.events import Attacked, Event, HitPointsChanged, Moved, SpellCast, TurnBegan
from game.board.piece import Piece
from game.control import SideView
from game.engine.match import Match
from game.geometry.shapes import Point


@dataclass
class TurnSummary:
    """One turn. Turn 0 is the deployment."""

    turn: int
    before: Board
    after: Board
    events: list[Event] = field(default_factory=list)
    damage: Counter[tuple[str | None, str]] = field(default_factory=Counter)
    """The hit points lost, by who dealt the damage (if anyone did) and who took it."""
    healing: Counter[str] = field(default_factory=Counter)
    """The hit points that each piece regained."""
    sides: dict[str, str] = field(default_factory=dict)
    """The side of each piece in `damage` and `healing`, which a side's view may since have lost sight of."""
    shots: dict[tuple[Point, Point], None] = field(default_factory=dict)
    """Each line along which someone shot, once, in order."""

    @property
    def log(self) -> list[str]:
        return [event.text for event in self.events if event.text]

    @property
    def moves(self) -> list[Moved]:
        return [event for event in self.events if isinstance(event, Moved) and self.turn]

    @property
    def spells(self) -> list[SpellCast]:
        return [event for event in self.events if isinstance(event, SpellCast)]

    @property
    def changed(self) -> list[Piece]:
        """The pieces that end the turn in another state than they began it."""
        old = self.before.pieces
        return [piece for name, piece in self.after.pieces.items() if name in old and old[name].state != piece.state]


def summarize_turns(match: Match | SideView) -> list[TurnSummary]:
    turns = [TurnSummary(match.start.turn, match.start, match.start)]
    for event in match.events():
        if isinstance(event, TurnBegan):
            turns.append(TurnSummary(event.turn, turns[-1].after, turns[-1].after))
        summary = turns[-1]
        if isinstance(event, HitPointsChanged):
            summary.sides |= {name: summary.after.pieces[name].side for name in (event.piece, event.by) if name}
        if isinstance(event, HitPointsChanged) and event.change < 0:
            # Damage beyond the last hit point hurts nobody.
            lost = min(-event.change, max(0, summary.after.pieces[event.piece].hp))
            summary.damage.update({(event.by, event.piece): lost} if lost else {})
        elif isinstance(event, HitPointsChanged) and event.change > 0:
            summary.healing[event.piece] += event.change
        elif isinstance(event, Attacked) and event.kind == "ranged":
            summary.shots[summary.after.pieces[event.piece].at, summary.after.pieces[event.target].at] = None
        summary.events.append(event)
        summary.after = event.apply(summary.after)
    return turns


def merged_turns(turns: list[TurnSummary], most: int) -> dict[int, TurnSummary]:
    """The deployment and at most `most` stretches of turns, each as one summary, by the position of its last turn."""
    merged, step = {0: turns[0]}, max(1, math.ceil((len(turns) - 1) / most))
    for start in range(1, len(turns), step):
        stretch = turns[start : start + step]
        events = [event for summary in stretch for event in summary.events]
        shots = {shot: None for summary in stretch for shot in summary.shots}
        whole = TurnSummary(stretch[-1].turn, stretch[0].before, stretch[-1].after, events, shots=shots)
        merged[start + len(stretch) - 1] = whole
    return merged


def strength(board: Board, side: str) -> int:
    """The hit points that a side still has in the fight, in reserve or safely away."""
    own = (piece for piece in board.pieces.values() if piece.side == side)
    return sum(piece.hp for piece in own if piece.in_battle or piece.state == "escaped")


def damage_dealt(turns: list[TurnSummary]) -> Counter[str | None]:
    dealt: Counter[str | None] = Counter()
    for summary in turns:
        for (by, _), lost in summary.damage.items():
            dealt[by] += lost
    return dealt


def turns_lost(turns: list[TurnSummary]) -> dict[str, int]:
    """The turn in which each piece last left the fight."""
    return {piece.name: summary.turn for summary in turns for piece in summary.changed if not piece.fighting}
