"""A battlefield's hints. Each is shown for one go, the first that it applies to."""

from game.board.board import Board
from game.board.viewer import viewer_of


class Hints:
    def __init__(self, board: Board, fresh: bool) -> None:
        self._waiting = dict(board.field.hints)
        if not fresh:
            self._waiting.pop("start", None)
        self._showing: tuple[str, tuple[int, str | None]] | None = None

    def current(self, board: Board, moment: str) -> str:
        """The advice for a board at which a person has a `moment` of that kind."""
        # Hints are written for the first side, so where sides have views of their own they wait for that one.
        if viewer_of(board) not in (None, board.field.sides[0].team):
            return ""
        go = (board.turn, board.active)
        if self._showing and (self._showing[1] != go or self._showing[0] not in ("start", "morale", moment)):
            self.dismiss()
        if not self._showing and moment and self._waiting:
            fitting = (each for each in ("start", moment, "morale") if each in self._waiting)
            if found := next((each for each in fitting if each != "morale" or _morale_has_failed(board)), None):
                self._showing = (found, go)
        return self._waiting[self._showing[0]] if self._showing and moment else ""

    def dismiss(self) -> None:
        if self._showing:
            del self._waiting[self._showing[0]]
            self._showing = None

    def note_order(self) -> None:
        """Dismisses the opening hint, which is for before the first order."""
        if self._showing and self._showing[0] == "start":
            self.dismiss()


def _morale_has_failed(board: Board) -> bool:
    return any(piece.state in ("shaken", "broken", "routed") for piece in board.pieces.values())
