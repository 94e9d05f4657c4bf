"""Why? A ruling's rule, whose rule it is, and its measurements on the table as it then stood."""

from pygame import Rect

from game.board.board import Board
from game.board.events import Event
from game.board.piece import Piece
from game.control.battle_log import piece_of
from game.render.overlay import Overlay
from game.ui.battle.dialogs.help import SOURCES, show_help
from game.ui.battle.floating import draw_card
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.tips import Words
from game.ui.kit import Action, Canvas, styles


class Explaining(Mode):
    def __init__(self, behind: Mode, board: Board, ruling: Event) -> None:
        super().__init__(stage := behind.stage)
        self.board, self.orders = board, behind.orders
        self._ruling = ruling
        self._rule = stage.rules.rulebook.get(ruling.rule)
        stage.playback.skip()
        if ruling.measures and ruling.measures[0].points:
            stage.view.reveal(ruling.measures[0].points[0])

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(piece_of(self._ruling))

    def cue(self) -> Cue:
        now = self.board is self.stage.battle.board
        return Cue("Why?", "Click the table to go back." if now else "The table as it stood then. Click it to go back.")

    def actions(self) -> list[Action]:
        return [
            Action("Back", self.cancel, key="enter", primary=True),
            Action("All the rules", lambda: show_help(self.stage, rules=True), "shift+f1"),
        ]

    def draw_over(self, pen: Overlay) -> None:
        pen.measures(self._ruling.measures)

    def draw_cards(self, ui: Canvas, rect: Rect) -> None:
        lines = [Words(self._ruling.text, bold=True)]
        if rule := self._rule:
            lines += [
                Words(rule.title, styles.ACCENT, True),
                Words(rule.text),
                Words(SOURCES[rule.source], styles.MUTED),
            ]
        camera, piece = self.stage.camera, self.piece
        points = [point for measure in self._ruling.measures for point in measure.points] + (
            [piece.at] if piece else []
        )
        avoid = [Rect(camera.to_screen(point), (0, 0)).inflate(ui.px(90), ui.px(90)) for point in points]
        draw_card(ui, rect, lines, Action("Close", self.cancel), avoid)

    def click(self) -> None:
        self.cancel()
