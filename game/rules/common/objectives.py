"""Objectives in play: who holds, escapes, slays and survives, and the points that they score."""

from collections.abc import Collection, Iterator

from game.board.board import Board
from game.board.events import Measure, Noted, StateChanged
from game.board.objectives import Objective, ObjectiveKind, is_inside
from game.board.piece import Piece
from game.board.progress import POINTS, PROGRESS, Progress, points_text, progress_of, score
from game.engine.play import Play
from game.geometry.shapes import Point
from game.rules.common.conditions import is_felled

RULE = "objectives"


def exit_at(board: Board, piece: Piece, at: Point) -> int | None:
    """The number of the objective by which `piece` would escape if it ended a move there."""
    exits = _of_kind(board, "escape")
    return next((number for number, each in exits if each.side == piece.side and is_inside(at, each.outline)), None)


def move_notes(board: Board, piece: Piece, at: Point) -> tuple[str, ...]:
    """For the preview of a move that ends there."""
    if (number := exit_at(board, piece, at)) is not None:
        return (f"Escapes by {board.field.objectives[number].label}, and leaves the table",)
    return tuple(f"Inside {each.label}" for _, each in _of_kind(board, "hold") if is_inside(at, each.outline))


def after_move(play: Play, name: str) -> None:
    """Takes the piece off the table if it has ended its move in a way out."""
    piece = play[name]
    if not piece.fighting or (number := exit_at(play.board, piece, piece.at)) is None:
        return
    objective, before = play.board.field.objectives[number], progress_of(play.board, number)
    count = before.count + 1
    tally = f" ({count} of {objective.count})" if count <= objective.count > 1 else ""
    text = f"{name} escaped by {objective.label}{tally}."
    play.record(StateChanged(name, "escaped", text=text, rule=RULE, measures=_drawn(objective)))
    _set(play, number, Progress(_team(play.board, objective), count, count >= objective.count))
    if count == objective.count:
        _score(play, number)


def judge_slaying(play: Play) -> None:
    for number, objective in _of_kind(play.board, "slay"):
        # A computer player tries orders on its side's view, which lacks a target that is hidden.
        if (target := play.board.pieces.get(objective.target or "")) is None:
            continue
        if not (target.in_battle or target.state == "escaped" or progress_of(play.board, number).achieved):
            _set(play, number, Progress(_team(play.board, objective), achieved=True))
            _score(play, number)


def end_turn(play: Play, turn_word: str, teams_left: Collection[str]) -> None:
    """Judges the ground that is held, and at the turn limit, who has survived."""
    board = play.board
    for number, objective in _of_kind(board, "hold"):
        _judge_hold(play, number, objective, turn_word)
    for number, objective in _of_kind(board, "survive") if board.turn == board.field.turn_limit else ():
        if (team := _team(board, objective)) in teams_left:
            _set(play, number, Progress(team, achieved=True))
            _score(play, number)


def winners(board: Board, turn_word: str) -> dict[str, str]:
    """Each team that has achieved an objective with no points, with what it did, such as `held the hill`."""
    found: dict[str, str] = {}
    for number, objective in enumerate(board.field.objectives):
        progress = progress_of(board, number)
        if objective.points is None and progress.achieved and progress.team:
            found.setdefault(progress.team, _deed(board, objective, turn_word))
    return found


def got_away(board: Board) -> list[str]:
    """The teams that have achieved an escape."""
    escapes = (progress_of(board, number) for number, _ in _of_kind(board, "escape"))
    return list(dict.fromkeys(each.team for each in escapes if each.achieved and each.team))


def teams_in(board: Board, objective: Objective) -> list[str]:
    """Those that have a piece in the area that is neither broken nor felled."""
    able = (each for each in board.on_table() if each.unbroken and not is_felled(each))
    return list(dict.fromkeys(board.field.teams[each.side] for each in able if is_inside(each.at, objective.outline)))


def _judge_hold(play: Play, number: int, objective: Objective, turn_word: str) -> None:
    board, label = play.board, objective.label
    before, present = progress_of(board, number), teams_in(board, objective)
    if len(present) != 1 or _team(board, objective) not in (None, present[0]):
        if len(present) > 1 or before.team:
            text = (
                f"{' and '.join(present)} contested {label}." if present[1:] else f"{before.team} lost hold of {label}."
            )
            play.record(Noted(text=text, rule=RULE, measures=_drawn(objective)))
        _set(play, number, Progress())
        return
    count = before.count + 1 if before.team == present[0] else 1
    tally = f": {turn_word} {count} of {objective.count}" if count <= objective.count > 1 else ""
    play.record(Noted(text=f"{present[0]} held {label}{tally}.", rule=RULE, measures=_drawn(objective)))
    _set(play, number, Progress(present[0], count, count >= objective.count))
    if count >= objective.count:
        _score(play, number)


def _score(play: Play, number: int) -> None:
    objective, team = play.board.field.objectives[number], progress_of(play.board, number).team
    if objective.points and team:
        total = score(play.board)[team] + objective.points
        text = f"{team} scored {points_text(objective.points)} for {objective.label}, and has {total}."
        play.record(Noted(text=text, rule=RULE, measures=_drawn(objective)))
        play.lay(None, {f"{POINTS} {team}": total})


def _deed(board: Board, objective: Objective, turn_word: str) -> str:
    count, label = objective.count, objective.label
    match objective.kind:
        case "hold":
            return f"held {label} for {count} {turn_word}s running" if count > 1 else f"held {label}"
        case "escape":
            return f"got {count} pieces out by {label}" if count > 1 else f"escaped by {label}"
        case "slay":
            return f"put {objective.target} out of the fight"
        case "survive":
            return f"survived to the end of {turn_word} {board.field.turn_limit}"


def _of_kind(board: Board, kind: ObjectiveKind) -> Iterator[tuple[int, Objective]]:
    return ((number, each) for number, each in enumerate(board.field.objectives) if each.kind == kind)


def _team(board: Board, objective: Objective) -> str | None:
    return board.field.teams[objective.side] if objective.side else None


def _set(play: Play, number: int, progress: Progress) -> None:
    play.lay(None, {f"{PROGRESS} {number}": progress if progress.team else None})


def _drawn(objective: Objective) -> tuple[Measure, ...]:
    return (Measure(objective.outline, objective.name, closed=True),) if objective.outline else ()
