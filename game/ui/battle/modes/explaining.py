"""The mode that explains a ruling: its rule, and its measurements on the board of that moment."""

from pygame import Rect

from game.board.board import Board
from game.board.events import Event
from game.board.piece import Piece
from game.control.battle_log import piece_of
from game.render.overlay import Overlay
from game.ui.battle.dialogs.help import SOURCES, show_help
from game.ui.battle.floating import draw_card
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.tips import TipLine
from game.ui.kit import Action, Canvas, styles


class Explaining(Mode):
    def __init__(self, behind: Mode, board: Board, ruling: Event) -> None:
        super().__init__(context := behind.context)
        self.board, self.orders = board, behind.orders
        self._ruling = ruling
        self._rule = context.rules.rulebook.get(ruling.rule)
        context.playback.skip()
        if ruling.measures and ruling.measures[0].points:
            context.view.reveal(ruling.measures[0].points[0])

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(piece_of(self._ruling))

    def status(self) -> Status:
        now = self.board is self.context.battle.board
        return Status(
            "Why?", "Click the table to go back." if now else "The table as it stood then. Click it to go back."
        )

    def actions(self) -> list[Action]:
        return [
            Action("Back", self.cancel, key="enter", primary=True),
            Action("All the rules", lambda: show_help(self.context, rules=True), "shift+f1"),
        ]

    def draw_over(self, pen: Overlay) -> None:
        pen.measures(self._ruling.measures)

    def draw_cards(self, ui: Canvas, rect: Rect) -> None:
        lines = [TipLine(self._ruling.text, bold=True)]
        if rule := self._rule:
            lines += [
                TipLine(rule.title, styles.ACCENT, True),
                TipLine(rule.text),
                TipLine(SOURCES[rule.source], styles.MUTED),
            ]
        camera, piece = self.context.camera, self.piece
        points = [point for measure in self._ruling.measures for point in measure.points] + (
            [piece.at] if piece else []
        )
        avoid = [Rect(camera.to_screen(point), (0, 0)).inflate(ui.px(90), ui.px(90)) for point in points]
        draw_card(ui, rect, lines, Action("Close", self.cancel), avoid)

    def click(self) -> None:
        self.cancel()
