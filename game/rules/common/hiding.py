"""Hidden pieces: when one is revealed, and what becomes of an order that runs into one."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from game.board.board import Board
from game.board.events import (
    Attacked,
    ConditionGained,
    Event,
    HiddenSet,
    HitPointsChanged,
    Moved,
    PieceAdded,
    SpellCast,
    StateChanged,
    TerrainChanged,
    TurnBegan,
    ZoneEnded,
)
from game.board.piece import Piece
from game.engine.orders import Add, Assign, Hide, Move, Order, PieceOrder
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.geometry.shapes import within
from game.rules.common import conditions, fog, secrets
from game.rules.common.moves import Path, along
from game.rules.common.names import named, no_such_piece
from game.rules.common.seen_terrain import as_seen
from game.rules.common.sight import unseen, wall_between

RULE = "hidden"
NOTICED_WITHIN_IN = 2.0
IN_PLAIN_SIGHT = secrets.private_chit("hidden in plain sight")
"""It was hidden where an enemy could see it, and so stays hidden until it moves or an enemy comes near."""

_TOUCHING_IN = 0.001
_RULES_OF_A_HALT = ("opportunity", "parting blows")
_SHORTENINGS = 10
_CHANGES_THE_VIEW = (Moved, PieceAdded, HiddenSet, StateChanged, TerrainChanged, TurnBegan, ZoneEnded)


class RevealRecorder:
    """Records a play's events, and with them the reveals that they bring about. A battle with no secrets has none."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._halted: dict[str, None] = {}

    @classmethod
    def join(cls, play: Play, order: Order) -> "RevealRecorder | None":
        if not (secrets.has_secrets(play.board) or isinstance(order, Hide | Add)):
            return None
        recorder = cls(play)
        play.recorder = recorder._record
        return recorder

    def begin(self) -> None:
        """Notes who is hidden in an enemy's sight as the battle begins."""
        for name in self._play.board.pieces.hidden:
            self._settle_in(name)

    def finish(self) -> None:
        """Judges sight for the moves that were halted on the way and went no farther."""
        for name in list(self._halted):
            self._move_ended(name)

    def _record(self, event: Event) -> None:
        play, before = self._play, self._play.board
        if before.begun and (actor := _actor(before, event)) and before.pieces[actor].hidden:
            reveal(play, actor, "showed itself")
        if isinstance(event, StateChanged) and not replace(play[event.piece], state=event.state).on_table:
            fog.see_leave(play, play[event.piece])
        play.append(event)
        if not play.board.begun:
            return
        match event:
            case Moved(piece=name, rule=rule) if rule in _RULES_OF_A_HALT:
                self._halted[name] = None
            case Moved(piece=name, lifted=False):
                self._move_ended(name)
            case Moved(piece=name) | PieceAdded(newcomer=Piece(name=name)) | HiddenSet(piece=name, hidden=True):
                self._settle_in(name)
                self._look_from(name)
            case StateChanged(piece=name) if play[name].on_table and not before.pieces[name].on_table:
                self._settle_in(name)
                self._look_from(name)
            case TerrainChanged() | ZoneEnded():
                for name in play.board.pieces.hidden:
                    self._be_looked_at(name)
        if isinstance(event, _CHANGES_THE_VIEW):
            fog.remember(play)

    def _move_ended(self, name: str) -> None:
        self._halted.pop(name, None)
        self._play.lay(name, {IN_PLAIN_SIGHT: None})
        self._be_looked_at(name)
        self._look_from(name)

    def _settle_in(self, name: str) -> None:
        board, piece = self._play.board, self._play[name]
        if piece.hidden and piece.on_table:
            in_sight = any(sees(board, enemy, piece) for enemy in board.enemies_of(piece))
            self._play.lay(name, {IN_PLAIN_SIGHT: in_sight or None})

    def _be_looked_at(self, name: str) -> None:
        board, piece = self._play.board, self._play[name]
        if piece.hidden and piece.on_table and not piece.has(IN_PLAIN_SIGHT):
            self._reveal_if_seen(piece, board.enemies_of(piece))

    def _look_from(self, name: str) -> None:
        board, viewer = self._play.board, self._play[name]
        for other in map(board.pieces.__getitem__, board.pieces.hidden if viewer.fighting else ()):
            near = not other.has(IN_PLAIN_SIGHT) or within(viewer.square, other.square, NOTICED_WITHIN_IN)
            if other.on_table and board.are_enemies(viewer, other) and near:
                self._reveal_if_seen(other, [viewer])

    def _reveal_if_seen(self, piece: Piece, viewers: Iterable[Piece]) -> None:
        if viewer := next((each for each in viewers if sees(self._play.board, each, piece)), None):
            # One that is itself hidden is not given away by what it sees.
            reveal(self._play, piece.name, "was seen" if viewer.hidden else f"was seen by {viewer.name}")


def sees(board: Board, viewer: Piece, piece: Piece) -> bool:
    """Whether `viewer` has sight of a piece that is trying to stay hidden."""
    if within(viewer.square, piece.square, _TOUCHING_IN):
        return not wall_between(board, viewer, piece)
    if conditions.called(viewer, "blinded") or conditions.is_felled(viewer):
        return False
    if board.geometry.sight.screen_at(piece.at) and not within(viewer.square, piece.square, NOTICED_WITHIN_IN):
        return False
    return unseen(board, viewer, piece, piece.name) is None


def reveal(play: Play, name: str, how: str) -> None:
    play.record(HiddenSet(name, False, text=f"{name} {how}.", rule=RULE))
    play.lay(name, {IN_PLAIN_SIGHT: None})


def set_hidden(play: Play, name: str, hidden: bool, text: str) -> None:
    """The game master's order."""
    if named(play.board, name).hidden == hidden:
        raise Refusal(f"{name} is {'hidden already' if hidden else 'not hidden'}.", RULE)
    play.lay(name, {IN_PLAIN_SIGHT: None})
    play.record(HiddenSet(name, hidden, text=text, rule=RULE))


def check_target(board: Board, order: PieceOrder | Assign) -> None:
    """An unknown target is refused in the very words of one that does not exist."""
    names = order.pieces if isinstance(order, Assign) else (order.piece,)
    piece, target = next(filter(None, map(board.pieces.get, names)), None), getattr(order, "target", None)
    if piece and target in secrets.unknown_to(board, board.field.teams[piece.side]):
        raise no_such_piece(str(target))


def take_among_secrets(
    play: Play, order: PieceOrder, rules: Ruleset, take: Callable[[Play, PieceOrder], Steps[None]]
) -> Steps[None]:
    """Carries out an order that was chosen without knowing everything. No refusal may give a secret away.

    A move goes as far as it can. Any other order that a hidden piece makes impossible reveals it, and costs nothing.
    """
    before, recorded = play.board, len(play.events)
    check_target(before, order)
    team = before.field.teams[before.pieces[order.piece].side]
    unknown = secrets.unknown_to(before, team)
    if isinstance(order, Move) and (unknown or fog.is_on(before)):
        order = _possible_move(play, order, rules, team, unknown)
    steps = take(play, order)
    try:
        prompt = next(steps)
    except StopIteration:
        return
    except Refusal as refusal:
        if not (culprits := [name for name in _named_in(refusal, before, unknown) if before.pieces[name].hidden]):
            raise
        play.board = before
        del play.events[recorded:]
        for name in culprits:
            reveal(play, name, f"was in the way of {order.piece}")
        return
    while True:
        answer = yield prompt
        try:
            prompt = steps.send(answer)
        except StopIteration:
            return


def _possible_move(play: Play, order: Move, rules: Ruleset, team: str, unknown: frozenset[str]) -> Move:
    """Raises `Refusal` only for a move that is refused on what the team knows."""
    board, known = play.board, secrets.known_board(play.board, team)
    # Cutting the terrain down is slow, and few moves are refused.
    if rules.plan_move(known, order).refusal and (refusal := rules.plan_move(as_seen(known), order).refusal):
        raise refusal
    plan = rules.plan_move(board, order)
    stoppers = [plan.stopped_by or "", *(_named_in(plan.refusal, board, unknown) if plan.refusal else ())]
    if plan.refusal:
        order = next(each for each in _shortened(order, plan.path) if not each.path or _is_legal(rules, board, each))
    for name in dict.fromkeys(stoppers):
        if name in unknown and board.pieces[name].hidden:
            reveal(play, name, f"was in the way of {order.piece}")
    return order


def _is_legal(rules: Ruleset, board: Board, move: Move) -> bool:
    return rules.plan_move(board, move).refusal is None


def _shortened(order: Move, path: Path) -> Iterable[Move]:
    """The move with no last turn, and then ever less of it, down to none."""
    for leg in range(len(path) - 1, 0, -1):
        for step in range(_SHORTENINGS, 0, -1):
            poses = (*path[1:leg], along(path[leg - 1], path[leg], step / _SHORTENINGS))
            yield replace(order, path=tuple((x, y, facing) for x, y, facing in poses), facing=None)
    yield replace(order, path=(), facing=None)


def _named_in(refusal: Refusal, board: Board, unknown: frozenset[str]) -> list[str]:
    return list(dict.fromkeys(secrets.mentioned(refusal.reason, unknown, board.pieces)))


def _actor(board: Board, event: Event) -> str | None:
    """The piece that gives itself away by this event: it attacks, casts, or does something to an enemy."""
    match event:
        case Attacked(piece=name) | SpellCast(piece=name):
            return name
        case TerrainChanged(piece=str(name), number=number, terrain=terrain):
            return name if terrain and terrain.hp != board.field.terrain[number].hp else None
        case HitPointsChanged(piece=name, by=by):
            pass
        case ConditionGained(piece=name):
            by = event.condition.by
        case _:
            return None
    return by if by and by in board.pieces and board.are_enemies(board.pieces[by], board.pieces[name]) else None
