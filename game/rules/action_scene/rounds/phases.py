"""The round: initiative and declarations, movement, combat, resolution."""

from collections.abc import Sequence
from functools import partial

from game.board.board import Board
from game.board.events import GoBegan, GoEnded, Noted, PhaseBegan, Requeued, TurnBegan
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.rules.action_scene import chits
from game.rules.action_scene.chits import COMBAT, DECLARATIONS, END, INITIATIVE, MOVEMENT, PHASES, RALLY, RESOLUTION
from game.rules.action_scene.combat import hits
from game.rules.action_scene.figures import initiative, injury, morale
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.movement import tied_moves
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.rounds import at_doors, goes
from game.rules.action_scene.weapons import gear, oil_pools
from game.rules.common import objectives, placement, timing, victory
from game.rules.common.abilities import hooks_on
from game.rules.common.routines import ROUTINE
from game.rules.common.secrets import out_of_view

# With nobody able to act, the rules would run on for ever with no question to stop at.
_MOST_IDLE_ROUNDS = 100


def begin(play: Play) -> Steps[None]:
    initiative.choose_method(play)
    yield from _begin_round(play)


def carry_on(play: Play) -> Steps[None]:
    """Runs on until a figure has something to choose, or the fight has a result."""
    last_round = play.board.turn + _MOST_IDLE_ROUNDS
    yield from _settle(play)
    while not _is_over(play) and not morale.breaking(play.board):
        play.lay(None, {chits.BREAKING: None})
        board = play.board
        if board.active:
            if not goes.pass_over(play, board.active):
                return
            play.record(GoEnded(board.active))
        elif board.queue:
            play.record(GoBegan(board.queue[0]))
        elif injury.in_tie(board):
            yield from _end_tie(play)
        elif board.phase != END:
            if not _open_count(play):
                yield from _next_phase(play)
        elif board.turn < last_round:
            yield from _begin_round(play)
        else:
            victory.call_draw(play, f"nobody could act for {_MOST_IDLE_ROUNDS} rounds")


def requeue(play: Play) -> None:
    """Works the order of play out afresh after an override. A tie that has begun is played out."""
    board = play.board
    if board.active and not injury.in_tie(board) and not any(piece.has(ROUTINE) for piece in board.on_table()):
        play.record(GoEnded(board.active))
        play.record(Requeued(()))


def _is_over(play: Play) -> bool:
    """In a tie nobody falls or escapes until the count ends, so no objective is judged before then."""
    return bool(play.board.winner) if injury.in_tie(play.board) else victory.judge_objectives(play, "round")


def _settle(play: Play) -> Steps[None]:
    if not injury.in_tie(play.board):
        for hooks in active_hooks(play.board.field):
            yield from hooks.settle(play, GAME)
        yield from timing.settle(play, GAME, hits.free_attack)


def _begin_round(play: Play) -> Steps[None]:
    number = play.board.turn + 1
    play.record(TurnBegan(number, text=f"Round {number}", rule="round"))
    play.record(PhaseBegan(INITIATIVE))
    for name in play.board.pieces:
        play.lay(name, dict.fromkeys(chits.OF_A_ROUND))
    placement.bring_on_reserves(play)
    yield from initiative.roll_initiative(play)
    if number == 1:
        _take_by_surprise(play)
    for piece in play.board.on_table() if hooks_on(play.board) else ():
        yield from timing.go_opens(play, piece.name, GAME)
    yield from _settle(play)


def _take_by_surprise(play: Play) -> None:
    for side in (side.name for side in play.board.field.sides if side.surprised):
        play.record(Noted(text=f"{side}: surprised, and unable to act in this round.", rule="surprise"))
        for piece in play.board.on_table():
            if piece.side == side:
                play.lay(piece.name, {chits.DECLARED: True})


def _open_count(play: Play) -> bool:
    """Queues those on the next count of this phase, if there is one."""
    board, phase = play.board, play.board.phase
    due = [(goes.place(board, piece, phase), piece) for piece in board.on_table() if goes.is_due(piece, phase)]
    if not due:
        return False
    first = min(place for place, _ in due)
    figures = sorted(
        (piece for place, piece in due if place == first), key=lambda piece: goes.kind(board, piece, phase)
    )
    play.record(Requeued(tuple(piece.name for piece in figures)))
    count = initiative.count_of(figures[0])
    moved = figures[0].has(chits.AT_A_DOOR)
    if phase != DECLARATIONS and not moved and _are_several_in_view(board, figures) and initiative.is_tie(board, count):
        play.lay(None, {chits.TIE: True})
        play.record(Noted(text=f"A tie on count {count}: its {phase} is simultaneous.", rule="ties"))
        for piece in figures if phase == MOVEMENT else ():
            play.lay(piece.name, {chits.PLOT: ()})
    return True


def _are_several_in_view(board: Board, figures: Sequence[Piece]) -> bool:
    return len(figures) > 1 and len({piece.name for piece in figures} - out_of_view(board)) > 1


def _end_tie(play: Play) -> Steps[None]:
    movers = [piece.name for piece in play.board.on_table() if piece.chits.get(chits.PLOT)]
    if play.board.phase == MOVEMENT:
        yield from tied_moves.advance(play)
        for name in movers:
            at_doors.after_move(play, name)
    injury.end_tie(play)
    for name in movers:
        objectives.after_move(play, name)
    yield from _settle(play)


def _next_phase(play: Play) -> Steps[None]:
    if play.board.phase == COMBAT:
        # Flight is chosen between the checks and the saves, so the resolution is in two parts.
        play.record(PhaseBegan(RESOLUTION))
        yield from timing.ongoing_damage(play, GAME, partial(gear.has_burnt, play.board.turn))
        yield from oil_pools.burn_on(play)
        yield from _settle(play)
        yield from morale.check_triggers(play)
    elif play.board.phase == RESOLUTION:
        yield from injury.save_the_dying(play)
        timing.wear_off(play)
        for name in play.board.pieces if hooks_on(play.board) else ():
            timing.go_ends(play, name)
        yield from _settle(play)
        play.record(PhaseBegan(END))
        felled = victory.felled_sides(play.board, lambda piece: 1)
        victory.end_turn(play, "round", felled)
    else:
        play.record(PhaseBegan(PHASES[PHASES.index(play.board.phase) + 1]))
        if play.board.phase == RALLY:
            yield from morale.rally(play)
