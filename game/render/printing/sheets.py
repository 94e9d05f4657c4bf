"""Pages with a check ruler at the foot, and text in any script."""

import io
from typing import Literal

from fpdf import FPDF

from game.render.drawing import text as screen
from game.render.drawing.fonts import RIGHT_TO_LEFT, file_of, runs
from game.render.snapshot import encoded
from game.render.theme import BLACK, Color

Paper = Literal["a4", "letter"]

MARGIN_IN = 0.25
GREY: Color = (96, 96, 96)
RULER_IN = 6

_PAGES_IN = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
_FOOT_IN = 0.5
# Text is measured as on the screen, whose fonts are the same, at a size where rounding no longer matters.
_EM_PX = 100


class Sheets:
    def __init__(self, paper: Paper, title: str) -> None:
        self.pdf = FPDF(unit="in", format=_PAGES_IN[paper])
        self.pdf.set_auto_page_break(False)
        self.pdf.set_title("".join(run.string for run in runs(title)))
        self.pdf.set_creator("Musterfield")
        self.width_in = self.pdf.w - 2 * MARGIN_IN
        self.height_in = self.pdf.h - 2 * MARGIN_IN - _FOOT_IN
        """Of the room on a page, which starts `MARGIN_IN` from its top left corner."""
        self._title = title
        self._fonts: set[str] = set()

    def new_page(self) -> None:
        self.pdf.add_page()
        left, base = MARGIN_IN + 0.1, self.pdf.h - MARGIN_IN - 0.16
        self.line(left, base, left + RULER_IN, base)
        for eighth in range(RULER_IN * 8 + 1):
            x, height_in = left + eighth / 8, 0.16 if eighth % 8 == 0 else 0.1 if eighth % 4 == 0 else 0.05
            self.line(x, base, x, base - height_in)
            if eighth % 8 == 0:
                self.write(str(eighth // 8), x, base - 0.19, 7, align=0.5)
        advice = (
            f"Print at 100%, not “fit to page”. This ruler must be {RULER_IN} inches ({RULER_IN * 25.4:g} mm) long."
        )
        self.write(advice, left, base + 0.14, 7.5, GREY)
        right, room_in = self.pdf.w - MARGIN_IN - 0.05, self.width_in - RULER_IN - 0.35
        self.write(self._title, right, base - 0.02, 7.5, GREY, bold=True, align=1, room_in=room_in)
        self.write(f"Page {self.pdf.page}", right, base + 0.14, 7.5, GREY, align=1)

    def line(self, x1: float, y1: float, x2: float, y2: float, color: Color = BLACK, width_in: float = 0.007) -> None:
        self.pdf.set_draw_color(color)
        self.pdf.set_line_width(width_in)
        self.pdf.line(x1, y1, x2, y2)

    def write(
        self,
        string: str,
        x: float,
        baseline: float,
        size_pt: float,
        color: Color = BLACK,
        bold: bool = False,
        align: float = 0,
        room_in: float | None = None,
    ) -> None:
        """`align` is the share of the text that lies left of `x`. Text wider than `room_in` is cut short."""
        if room_in is not None:
            string = screen.shorten(string, _EM_PX, room_in * 72 / size_pt * _EM_PX + 1, bold)
        x -= align * width_in(string, size_pt, bold)
        for family, part in runs(string):
            if family in RIGHT_TO_LEFT:
                self._picture_of(part, x, baseline, size_pt, color, bold)
            else:
                self._use(family, bold, size_pt)
                self.pdf.set_text_color(color)
                self.pdf.text(x, baseline, part)
            x += width_in(part, size_pt, bold)

    def _picture_of(self, string: str, x: float, baseline: float, size_pt: float, color: Color, bold: bool) -> None:
        """A PDF places glyphs one by one, so a script that must be joined or reversed is set by pygame."""
        line, pixel_in = screen.text(string, _EM_PX, color, bold), size_pt / 72 / _EM_PX
        if line.width:
            top = baseline - screen.baseline(_EM_PX) * pixel_in
            self.pdf.image(io.BytesIO(encoded(line, "PNG")), x, top, line.width * pixel_in, line.height * pixel_in)

    def _use(self, family: str, bold: bool, size_pt: float) -> None:
        file = file_of(family, bold)
        if file.stem not in self._fonts:
            self._fonts.add(file.stem)
            self.pdf.add_font(file.stem, fname=file)
        self.pdf.set_font(file.stem, size=size_pt)


def width_in(string: str, size_pt: float, bold: bool = False) -> float:
    return screen.width(string, _EM_PX, bold) / _EM_PX * size_pt / 72


def wrap(string: str, size_pt: float, room_in: float, bold: bool = False) -> tuple[str, ...]:
    return screen.wrap(string, _EM_PX, room_in * 72 / size_pt * _EM_PX, bold)
