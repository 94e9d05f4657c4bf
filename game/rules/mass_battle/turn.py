"""The turn: five bands of units, each led by a phase of all the characters."""

from functools import partial

from game.board.board import Board
from game.board.events import GoBegan, GoEnded, Noted, PhaseBegan, Requeued, TurnBegan
from game.board.piece import Kind, Piece
from game.engine.play import Play, Steps
from game.rules.common import conditions, placement, timing, victory
from game.rules.common.overrides import SKIPS
from game.rules.mass_battle import chits
from game.rules.mass_battle.blows import free_attack
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.initiative import BANDS, band, in_order, roll_initiative
from game.rules.mass_battle.morale import save_to_act
from game.rules.mass_battle.retreat import retreat

PHASES = tuple(phase for each in BANDS for phase in (f"characters before {each}", each))
_BEATEN_SIDE = f"{chits.BEATEN} "
_START = "start of turn"
_END = "end of turn"

# With nobody able to act, the rules would run on for ever with no question to stop at.
_MOST_IDLE_TURNS = 100


def begin(play: Play) -> Steps[None]:
    yield from roll_initiative(play, [piece.name for piece in play.board.on_table() if piece.fighting])
    yield from _begin_turn(play)


def carry_on(play: Play) -> Steps[None]:
    """Runs on until a piece has something to decide, or the battle has a result."""
    last_turn = play.board.turn + _MOST_IDLE_TURNS
    yield from timing.settle(play, GAME, free_attack)
    while not victory.judge(play, "turn", _beaten(play.board)):
        board = play.board
        if board.active and _can_go_on(play[board.active]):
            return
        if board.active:
            end_activation(play, board.active)
        elif board.queue:
            yield from _open_activation(play, board.queue[0])
            yield from timing.settle(play, GAME, free_attack)
        elif board.phase != _END:
            yield from _next_phase(play)
        elif board.turn < last_turn:
            yield from _begin_turn(play)
        else:
            victory.call_draw(play, f"nobody could act for {_MOST_IDLE_TURNS} turns")


def end_activation(play: Play, name: str, text: str = "") -> None:
    hurt_by = (chit for chit in play[name].chits if chit.startswith(chits.HURT_BY))
    play.lay(name, dict.fromkeys((*chits.OF_AN_ACTIVATION, SKIPS, *hurt_by)))
    play.record(GoEnded(name, text=text, rule="turn"))
    timing.go_ends(play, name)


def requeue(play: Play) -> None:
    """Brings the present phase into line with what the game master has changed."""
    if play.board.phase in PHASES and (queue := _due(play.board, play.board.phase)) != play.board.queue:
        play.record(Requeued(queue))


def phases_gone(board: Board) -> int:
    """How many of this turn's phases lie wholly behind."""
    if board.phase == _END:
        return len(PHASES)
    return PHASES.index(board.phase) if board.phase in PHASES else 0


def _beaten(board: Board) -> list[str]:
    broken = [chit.removeprefix(_BEATEN_SIDE) for chit in board.chits if chit.startswith(_BEATEN_SIDE)]
    return (
        broken + victory.felled_sides(board, partial(_goes_to_come, board)) if board.pieces.with_conditions else broken
    )


def _goes_to_come(board: Board, piece: Piece) -> int:
    """By the end of the next turn."""
    if piece.kind == "unit":
        return 2
    return len(BANDS) + sum(phase not in BANDS for phase in PHASES[phases_gone(board) :])


def _can_go_on(piece: Piece) -> bool:
    return piece.unbroken and not piece.has(SKIPS) and not conditions.stopped_by(piece)


def _begin_turn(play: Play) -> Steps[None]:
    turn = play.board.turn + 1
    play.record(TurnBegan(turn, text=f"Turn {turn}", rule="turn"))
    play.record(PhaseBegan(_START))
    for piece in play.board.pieces.values():
        if piece.has(chits.COVERED):
            play.lay(piece.name, {chits.COVERED: None})
    arrived = placement.bring_on_reserves(play)
    yield from roll_initiative(play, [name for name in arrived if play[name].initiative is None])


def _stamp(board: Board, kind: Kind, phase: str) -> int:
    """The value of `WENT` for a go in this phase: one for each turn for a unit, and for each phase for a character."""
    return board.turn * len(PHASES) + (PHASES.index(phase) if kind == "character" else 0)


def _due(board: Board, phase: str) -> tuple[str, ...]:
    """Those who have yet to go in the phase, with any unit that is new or was moved to a band that has passed."""
    kind: Kind = "unit" if phase in BANDS else "character"
    last = BANDS.index(phase) if kind == "unit" else None
    stamp = _stamp(board, kind, phase)
    due = [
        each
        for each in board.pieces.values()
        if each.kind == kind
        and each.chits.get(chits.WENT, 0) != stamp
        and each.fighting
        and (last is None or band(each) <= last)
    ]
    return tuple(piece.name for piece in in_order(due)) if due else ()


def _next_phase(play: Play) -> Steps[None]:
    board = play.board
    for phase in PHASES[phases_gone(board) + (board.phase in PHASES) :]:
        if queue := _due(board, phase):
            play.record(PhaseBegan(phase, queue))
            return
    play.record(PhaseBegan(_END))
    yield from _end_turn(play)


def _open_activation(play: Play, name: str) -> Steps[None]:
    """Opens the piece's go, and ends it at once if the piece has nothing to decide."""
    board, piece = play.board, play[name]
    play.record(GoBegan(name))
    play.lay(
        name,
        {
            chits.WENT: _stamp(board, piece.kind, board.phase),
            chits.OPPORTUNITIES_TAKEN: None,
            chits.FAILED_TO_ACT: None,
            chits.CHARGED: None,
        },
    )
    yield from timing.go_opens(play, name, GAME)
    yield from timing.settle(play, GAME, free_attack)
    piece = play[name]
    if not piece.fighting or piece.count(chits.STANDS_BY_IN) == board.turn:
        end_activation(play, name)
    elif piece.has(SKIPS):
        end_activation(play, name, f"{name} lost this go.")
    elif condition := conditions.stopped_by(piece):
        end_activation(play, name, f"{name} could not act: {condition}.")
    elif piece.state == "broken" and piece.count(chits.BROKE_IN) < board.turn:
        yield from retreat(play, name)
    elif piece.state == "broken":
        play.record(Noted(name, text=f"{name} stood, broken, and will retreat in the next turn.", rule="broken"))
    elif piece.state == "shaken" and not (yield from save_to_act(play, name)):
        end_activation(play, name)


def _end_turn(play: Play) -> Steps[None]:
    yield from timing.ongoing_damage(play, GAME)
    timing.wear_off(play)
    yield from timing.settle(play, GAME, free_attack)

    unbroken = {piece.side for piece in play.board.pieces.values() if piece.in_battle and piece.state != "broken"}
    for side in (side.name for side in play.board.field.sides):
        beaten = side not in unbroken and play.board.pieces.fighting[side] > 0
        if beaten and side not in _beaten(play.board):
            play.record(Noted(text=f"{side}: beaten, with only broken units left.", rule="victory"))
        play.lay(None, {f"{chits.BEATEN} {side}": beaten or None})
    victory.end_turn(play, "turn", _beaten(play.board))
