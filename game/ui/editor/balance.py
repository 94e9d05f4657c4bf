"""The balance check: the computer fights the battlefield many times in the background, and the chart grows."""

import threading

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.players import Balance, simulate
from game.ui.app import App
from game.ui.editor.balance_chart import draw_lengths, draw_pieces, draw_wins, is_clear, verdict
from game.ui.kit import Action, Canvas, Choice, Scroll, columns, cut_left, cut_right, cut_top, draw_frame, styles

_UNTIL_CLEAR = 0
_MOST_UNTIL_CLEAR = 300
_BATTLES = {_UNTIL_CLEAR: "Until it is clear", 50: "50", 200: "200", 1000: "1,000"}
_REFRESH_S = 0.25


class BalanceRun:
    """One run of many battles. Only its thread writes `so_far`, and never once it is stopped."""

    def __init__(self, rules: Ruleset, board: Board, battles: int) -> None:
        self.stops_when_clear = battles == _UNTIL_CLEAR
        self.battles = battles or _MOST_UNTIL_CLEAR
        self.so_far: Balance | None = None
        self.error: Exception | None = None
        self._over = threading.Event()
        threading.Thread(target=self._run, args=(rules, board), daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._over.is_set()

    def stop(self) -> None:
        self._over.set()

    def _run(self, rules: Ruleset, board: Board) -> None:
        try:
            simulate(rules, board, self.battles, progress=self._note, cancelled=self._over.is_set)
        except Exception as error:
            self.error = error
        self.stop()

    def _note(self, so_far: Balance) -> None:
        if self.running:
            self.so_far = so_far
            if self.stops_when_clear and is_clear(so_far):
                self.battles = so_far.battles
                self.stop()


class BalanceDialog:
    def __init__(self, app: App, rules: Ruleset, board: Board) -> None:
        self._app, self._rules, self._board = app, rules, board
        self._battles = Choice("battles", "Battles", _UNTIL_CLEAR, _BATTLES)
        self._battles.edited = self._start
        self._summary, self._pieces = Scroll(), Scroll()
        self.run = BalanceRun(rules, board, self._battles.value)

    def _start(self) -> None:
        self.run.stop()
        self.run = BalanceRun(self._rules, self._board, self._battles.value)

    def poll(self) -> None:
        running = self.run.running
        if error := self.run.error:
            self._close()
            raise error
        if running:
            self._app.wake_in(_REFRESH_S)

    def _close(self) -> None:
        self.run.stop()
        self._app.dismiss(self)

    def draw(self, ui: Canvas) -> None:
        run, field = self.run, self._board.field
        running, balance = run.running, run.so_far
        played = balance.battles if balance else 0
        actions = [Action("Close", self._close, "escape", primary=not running)]
        if played < run.battles:
            stop = Action("Stop", run.stop, tip="Keep the result so far", primary=True)
            actions.append(stop if running else Action("Start again", self._start))
        rect = draw_frame(ui, f"The balance of {field.name}", (ui.px(920), ui.px(420)), actions)
        row = cut_top(rect, ui.px(styles.ROW), ui.px(14))
        self._battles.draw(ui, cut_right(row, ui.px(240), ui.px(16)))
        count = f"{played:,} battles" if run.stops_when_clear else f"{played:,} of {run.battles:,} battles"
        ui.text(count, cut_left(row, ui.px(160)), styles.MUTED)
        ui.meter(row.inflate(0, ui.px(8) - row.h), played / run.battles, styles.ACCENT if running else styles.FAINT)
        if not balance:
            waiting = "The computer is playing every side…" if running else "No battle was played to its end."
            ui.text(waiting, rect, styles.MUTED, align="center")
            return
        left, right = columns(rect, 2, ui.px(28))
        with self._summary.column(ui, left) as column:
            column.paragraph(verdict(balance), size=16, bold=True)
            draw_wins(column, balance, field)
            draw_lengths(column, balance, self._rules.turn_word)
        draw_pieces(ui, right, balance, field, self._pieces)
