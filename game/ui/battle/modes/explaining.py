"""Why? A ruling's rule, whose rule it is, and its measurements on the table as it then stood."""

from pygame import Rect

from game.board.board import Board
from game.board.events import Measure
from game.render.overlay import Overlay
from game.ui.battle.dialogs.help import SOURCES, show_help
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.panels.floating import draw_card
from game.ui.battle.stage import Stage
from game.ui.battle.tips import Words
from game.ui.kit import Action, Canvas, look


class Explaining(Mode):
    def __init__(self, stage: Stage, behind: Mode, board: Board, ruling: str, rule: str, measures: tuple[Measure, ...]):
        super().__init__(stage)
        self.board = board
        self._before: Mode | None = behind._before if isinstance(behind, Explaining) else stage.aside
        self._orders = behind.orders
        self._ruling, self._measures = ruling, measures
        self._rule = stage.rules.rulebook.get(rule)
        stage.sitting.playback.skip()
        if measures and measures[0].points:
            stage.view.reveal(measures[0].points[0])

    @property
    def orders(self) -> int:
        return self._orders

    def cue(self) -> Cue:
        now = self.board is self.stage.match.board
        return Cue("Why?", "Click the table to go back." if now else "The table as it stood then. Click it to go back.")

    def actions(self) -> list[Action]:
        return [
            Action("Back", self.cancel, key="enter", primary=True),
            Action("All the rules", lambda: show_help(self.stage, rules=True), "shift+f1"),
        ]

    def draw_over(self, pen: Overlay) -> None:
        pen.measures(self._measures)

    def draw_cards(self, ui: Canvas, rect: Rect) -> None:
        lines = [Words(self._ruling, bold=True)]
        if rule := self._rule:
            lines += [Words(rule.title, look.ACCENT, True), Words(rule.text), Words(SOURCES[rule.source], look.MUTED)]
        points = [self.stage.camera.to_screen(point) for measure in self._measures for point in measure.points]
        draw_card(
            ui, rect, lines, Action("Close", self.cancel), [Rect(point, (0, 0)).inflate(90, 90) for point in points]
        )

    def click(self) -> None:
        self.cancel()

    def cancel(self) -> None:
        self.stage.aside = self._before
