"""How far each objective has come, and the score. The rules keep both as chits on the board."""

from game.board.board import Board
from game.board.chits import Count, chit_family
from game.board.objectives import Objective
from game.frozen import frozen


@frozen
class Progress:
    team: str | None = None
    """Whose progress it is. For a `hold`, the team that held the area as the last turn ended."""
    count: Count = 0
    """The turns running that it has been held, or the pieces that have escaped."""
    achieved: bool = False


PROGRESS = chit_family("objective", Progress)
"""Followed by the objective's position in the battlefield's list."""
POINTS = chit_family("points of", Count)
"""Followed by a team."""


def progress_of(board: Board, number: int) -> Progress:
    progress: Progress = board.chits.get(f"{PROGRESS} {number}", Progress())
    return progress


def score(board: Board) -> dict[str, int]:
    """Every team's points."""
    return {team: board.chits.get(f"{POINTS} {team}", 0) for team in board.field.teams.values()}


def task(objective: Objective, board: Board, turn_word: str) -> str:
    """What is to be done, as an instruction: `Hold the temple for 2 turns`."""
    count, label = objective.count, objective.label
    match objective.kind:
        case "hold":
            return f"Hold {label} for {count} {turn_word}s running" if count > 1 else f"Hold {label}"
        case "escape":
            return f"Get {count} pieces out by {label}" if count > 1 else f"Get a piece out by {label}"
        case "slay":
            return f"Slay {objective.target}"
        case "survive":
            return f"Survive to the end of {turn_word} {board.field.turn_limit or '?'}"


def reward(objective: Objective, turn_word: str) -> str:
    """`to win`, or `2 points a turn`."""
    if objective.points is None:
        return "to win"
    points = points_text(objective.points)
    return f"{points} a {turn_word}" if objective.kind == "hold" else points


def status(board: Board, number: int) -> str:
    """A few words on how the objective stands; none if nothing has happened yet."""
    objective, progress = board.field.objectives[number], progress_of(board, number)
    if objective.kind == "hold" and progress.team:
        so_far = f", {progress.count} of {objective.count}" if progress.count < objective.count else ""
        return f"held by {progress.team}{so_far}"
    if progress.achieved:
        return "done"
    return f"{progress.count} of {objective.count} out" if progress.count else ""


def outcome(board: Board, number: int) -> str:
    """As `status`, for a result or a report, where nothing is left blank."""
    return status(board, number) or ("not held" if board.field.objectives[number].kind == "hold" else "not achieved")


def points_text(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"
