"""Whether a save's values make sense together, so that a damaged one is refused now and does not fail in play.

Each value has been held to its own type and range already. Whatever the program itself can write must pass.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from game.board.battlefield import Battlefield
from game.board.board import DRAW, Board
from game.board.events import (
    ChitsLaid,
    Event,
    HitPointsChanged,
    Moved,
    PieceAdded,
    SpellCast,
    StateChanged,
    TerrainChanged,
    TurnBegan,
    Won,
)
from game.board.piece import DEAD_AT_HP, Piece
from game.board.terrain import Terrain
from game.engine.journal import Entry, applied
from game.engine.match import Match
from game.engine.orders import Add, Move, Order, Place, SetTerrain, Together
from game.engine.ruleset import Ruleset
from game.files import limits
from game.files.problems import bad_file
from game.files.saves.writing import Snapshot
from game.files.scenarios.document import Player
from game.files.scenarios.objectives import malformed
from game.files.scenarios.settings import chart_causes
from game.files.scenarios.terrain import bad_outline, too_much_terrain, too_tangled
from game.files.spelling import quoted

_FARTHEST_IN = 100 * limits.TABLE_IN
_WIDEST_COUNTER_IN = 100


def check(snapshot: Snapshot, rules: Ruleset) -> None:
    """Raises BadFile for the first thing that is wrong, since whatever follows it is in doubt."""
    audit = _Audit(snapshot.start.field, rules)
    _refuse("battlefield", _field(snapshot.start.field, rules))
    _refuse("battlefield", _aims(snapshot.start))
    _refuse("seats", _seats(snapshot))
    _refuse("start", audit.board(snapshot.start))
    history = [*snapshot.entries, *reversed(snapshot.undone)]
    for number, entry in enumerate(history, 1):
        if entry.answers is not None and number < len(history):
            _refuse(f"order {number}", ["It is unfinished, yet other orders follow it."])
        _refuse(f"order {number}", audit.entry(entry))


def check_board(rules: Ruleset, board: Board, events: Sequence[Event], number: int) -> None:
    """Asks the game about the board that an order's events led to. Only it knows which phases and chits go together."""
    if board.active and not board.begun:
        _refuse(f"order {number}", [f"{board.active} is asked, yet the battle has not begun."])
    touched = [board.pieces[event.piece] for event in events if isinstance(event, ChitsLaid) and event.piece]
    _refuse(f"order {number}", filter(None, (rules.board_problem(board), *map(rules.chit_problem, touched))))


def check_match(match: Match) -> None:
    """Judges the start and the boards that redo leads to, and asks the game what the window first will."""
    board, rules = match.board, match.rules
    _refuse("start", filter(None, [rules.board_problem(match.start)]))
    rules.strip(board)
    asked = getattr(match.prompt, "piece", None)
    for piece in board.pieces.values():
        if piece.chits or piece.name == asked:
            rules.card(board, piece)
            rules.mobility(board, piece)
    for number, entry in enumerate(reversed(match.undone), match.orders + 1):
        if entry.answers is None:
            board = applied(board, entry.events)
            check_board(rules, board, entry.events, number)


def _refuse(place: str, causes: Iterable[str]) -> None:
    for cause in causes:
        raise bad_file(cause, place)


def _terrain(terrain: Terrain) -> Iterator[str]:
    yield from _points(terrain.outline)
    if not 3 <= len(terrain.outline) <= limits.TERRAIN_POINTS or too_tangled(terrain.outline):
        yield f"The outline of {terrain.label} is no polygon."


def _field(field: Battlefield, rules: Ruleset) -> Iterator[str]:
    if not all(0 < length <= limits.TABLE_IN for length in field.size):
        yield f"The table must be within the limit of {limits.TABLE_IN:,} inches each way."
    if not field.sides or len(field.teams) < len(field.sides):
        yield "It needs sides, each with a name of its own."
    if any(side.color is not None and not re.fullmatch("#[0-9a-fA-F]{6}", side.color) for side in field.sides):
        yield 'A colour must be written like "#3366cc".'
    if cause := too_much_terrain(tuple(terrain.outline for terrain in field.terrain)):
        yield cause
    for terrain in field.terrain:
        yield from _terrain(terrain)
    if field.background:
        yield from _points((field.background.size, field.background.at))
        if min(field.background.size) <= 0 or "\0" in field.background.path:
            yield "The background needs a path and a size."
    for chart, text in field.charts.items():
        yield from (f"chart {quoted(chart)}: {cause}" for cause in chart_causes(rules, chart, text))


def _aims(board: Board) -> Iterator[str]:
    field = board.field
    outlines = [*(side.deploy for side in field.sides), *(each.outline for each in field.objectives)]
    if len(field.objectives) > limits.OBJECTIVES or max(map(len, outlines)) > limits.AREA_POINTS:
        yield "It has more objectives, or an area has more corners, than the limit."
    for outline in filter(None, outlines):
        yield from _points(outline)
        yield from filter(None, [bad_outline(outline)])
    for number, objective in enumerate(field.objectives, 1):
        yield from (f"objective {number}: {cause}" for _, cause in malformed(objective, board))


def _seats(snapshot: Snapshot) -> Iterator[str]:
    field = snapshot.start.field
    if set(snapshot.seats) != set(field.teams):
        yield "There must be one for each side."
    for seat in (*snapshot.seats.values(), *(side.seat for side in field.sides)):
        if seat.player not in get_args(Player):
            yield f"There is no player {quoted(seat.player)}."


class _Audit:
    """Follows a battle from its start, knowing which pieces there are."""

    def __init__(self, field: Battlefield, rules: Ruleset) -> None:
        self._field = field
        self._rules = rules
        self._pieces: dict[str, Piece] = {}

    def board(self, board: Board) -> Iterator[str]:
        if len(board.pieces) > limits.PIECES:
            yield f"There are more pieces than the limit of {limits.PIECES:,}."
        for piece in board.pieces.values():
            yield from self._piece(piece)
        self._pieces.update(board.pieces)
        yield from self._names((board.active, *board.queue))
        yield from self._winner(board.winner)

    def entry(self, entry: Entry) -> Iterator[str]:
        if entry.drawn < 0:
            yield "The count of its dice is below zero."
        for event in entry.events:
            yield from self._event(event)
        for order in (entry.order, *(entry.answers or ())):
            if isinstance(order, Order):
                yield from self._order(order)

    def _event(self, event: Event) -> Iterator[str]:
        yield from self._names(getattr(event, field, None) for field in ("piece", "target", "by"))
        yield from self._names(getattr(event, "queue", ()))
        for measure in event.measures:
            yield from _points(measure.points)
        match event:
            case Moved(path=path):
                yield from _points(path) if path else ["A move has no path."]
            case HitPointsChanged(piece=name, hp=hp):
                yield from _hit_points(self._pieces[name], hp)
            case StateChanged(piece=name, state=state) if state not in self._rules.states[self._pieces[name].kind]:
                yield f"{name} cannot be {state}."
            case SpellCast(at=at, outline=outline):
                yield from _points((at, *outline))
            case PieceAdded(newcomer=piece):
                yield from [f"{piece.name} is added twice."] if piece.name in self._pieces else self._piece(piece)
                self._pieces[piece.name] = piece
            case TerrainChanged(number=number, terrain=terrain):
                yield from _terrain(terrain) if terrain else ()
                if number < 0:
                    yield f"There is no terrain {number}."
            case Won(winner=winner):
                yield from self._winner(winner)
            case TurnBegan(turn=turn) if not 0 < turn <= limits.NUMBER:
                yield f"There is no turn {turn}."

    def _order(self, order: Order) -> Iterator[str]:
        yield from self._names([getattr(order, "piece", None)])
        match order:
            case Together(orders=parts):
                for part in parts:
                    yield from self._order(part)
            case Move(path=path):
                yield from _points(path)
            case Place(poses=poses):
                yield from _points(poses.values())
            case Add(newcomer=piece):
                yield from self._piece(piece)
            case SetTerrain(terrain=terrain) if terrain:
                yield from _terrain(terrain)

    def _names(self, names: Iterable[str | None]) -> Iterator[str]:
        for name in names:
            if name is not None and name not in self._pieces:
                yield f"There is no piece {quoted(name)}."

    def _winner(self, winner: str | None) -> Iterator[str]:
        if winner is not None and winner not in (DRAW, *self._field.teams.values()):
            yield f"There is no team {quoted(winner)}."

    def _piece(self, piece: Piece) -> Iterator[str]:
        if piece.side not in self._field.teams:
            yield f"There is no side {quoted(piece.side)}."
        if piece.state not in self._rules.states.get(piece.kind, ()):
            yield f"{piece.name} cannot be a {piece.state} {piece.kind} in this game."
        if not 0.01 <= piece.counter_in <= _WIDEST_COUNTER_IN:
            yield f'{piece.name} cannot have a counter of {piece.counter_in:g}".'
        yield from (*_hit_points(piece, piece.hp), *_points([piece.at]))
        yield from filter(None, [self._rules.chit_problem(piece)])


def _hit_points(piece: Piece, hp: int) -> Iterator[str]:
    least = DEAD_AT_HP if piece.kind == "character" and piece.player_character else 0
    if not least <= hp <= piece.max_hp or not 0 < piece.max_hp <= 1000 * limits.NUMBER:
        yield f"{piece.name} cannot have {hp} of {piece.max_hp} hit points."


def _points(points: Iterable[tuple[float, ...]]) -> Iterator[str]:
    for point in points:
        if abs(point[0]) > _FARTHEST_IN or abs(point[1]) > _FARTHEST_IN:
            yield f"The point ({point[0]:g}, {point[1]:g}) is far off the table."
