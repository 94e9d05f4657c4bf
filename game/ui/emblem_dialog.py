"""The dialog in which a piece is given an emblem or a picture of its own, in the editor and in a battle."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.board.piece import Piece
from game.files.emblems import catalogue, emblem_of
from game.files.pictures import portrait_problem
from game.files.text import key
from game.render.pieces.emblems import emblem
from game.ui.app import App
from game.ui.kit import Action, Canvas, Scroll, choose_file, columns, cut_top, message, styles
from game.ui.kit.dialog import cancel_action, draw_frame
from game.ui.kit.text_box import TextBox
from game.ui.navigator import PICTURE_SUFFIXES

Depict = Callable[[str, str], object]
"""Takes an emblem and a picture's path. Both are empty for the usual emblem."""

_CELL_PX = 78


def emblem_action(app: App, piece: Piece, depict: Depict) -> Action:
    def show() -> None:
        dialog = EmblemDialog(app, piece, depict)
        app.open(dialog)
        app.focus = dialog.search

    return Action("Emblem…", show, tip="Another emblem, or a picture of your own. You can also drop one on a piece")


def give_picture(app: App, depict: Depict, path: Path) -> None:
    """Says so instead if the file cannot be used."""
    if problem := portrait_problem(str(path.absolute())):
        message(app, "That picture cannot be used", problem)
    else:
        depict("", str(path.absolute()))


class EmblemDialog:
    def __init__(self, app: App, piece: Piece, depict: Depict) -> None:
        self._app, self._piece, self._depict = app, piece, depict
        self.search = TextBox(placeholder="Search: wolf, undead, bow…", changed=lambda _: self._refresh())
        self._refresh()

    def _refresh(self) -> None:
        """An emblem is found by its name, and by the words that would choose it."""
        wanted, self._scroll = key(self.search.text), Scroll()
        clues = {
            name: " ".join([name, *(entry.get(each, "") for each in ("words", "types", "weapons"))])
            for name, entry in catalogue()["emblem"].items()
        }
        self._found = sorted((name for name in clues if wanted in clues[name]), key=lambda it: (wanted not in it, it))

    def draw(self, ui: Canvas) -> None:
        piece, found = self._piece, self._found
        actions = [
            Action("Your own picture…", self._ask_for_picture),
            Action("The usual one", partial(self._choose, ""), enabled=bool(piece.emblem or piece.picture)),
            cancel_action(ui.host, self),
        ]
        rect = draw_frame(ui, "Choose an emblem", (ui.px(760), ui.px(470)), actions)
        self.search.draw(ui, cut_top(rect, ui.px(styles.ROW), ui.px(8)), "Search")
        if self.search.text and found:
            ui.bind("enter", partial(self._choose, found[0]))
        ui.box(rect, styles.FIELD)
        inner = rect.inflate(-ui.px(8), -ui.px(8))
        if not found:
            ui.paragraph("No emblem matches.", inner.inflate(-ui.px(12), -ui.px(12)), styles.MUTED)
        across, own = max(1, inner.w // ui.px(_CELL_PX)), piece.emblem or emblem_of(piece.creature)
        for number, row in self._scroll.rows(ui, inner, -(-len(found) // across), ui.px(68)):
            for name, cell in zip(found[number * across :], columns(row, across), strict=False):
                is_on = name == own and not piece.picture
                if ui.control(name, cell, partial(self._choose, name), on=is_on) or is_on:
                    ui.box(cell, styles.HOVER if is_on else styles.RAISED, 5)
                picture = emblem(name, ui.px(40), styles.ACCENT if is_on else styles.TEXT)
                ui.surface.blit(picture, picture.get_rect(center=cut_top(cell, ui.px(50)).center))
                ui.text(name.replace("-", " "), cut_top(cell, ui.px(14)), styles.MUTED, 10, align="center")

    def _choose(self, name: str) -> None:
        self._app.dismiss(self)
        self._depict(name, "")

    def _ask_for_picture(self) -> None:
        self._app.dismiss(self)
        then = partial(give_picture, self._app, self._depict)
        choose_file(self._app, "A picture for the piece", None, PICTURE_SUFFIXES, then)
