"""The settings dialog, with the ruler that calibrates the true-inch view."""

from functools import partial
from typing import Any

from pygame import Rect

from game.ui.app import App
from game.ui.kit import Action, Choice, Column, Dialog, Form, Number, Pixel, styles
from game.ui.settings import PACES, RANGES

_SCALES = {0.0: "Automatic"} | {scale: f"{scale:.0%}" for scale in (0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)}
_ANIMATION_SPEEDS = {0.5: "Slow", 1.0: "Normal", 2.0: "Fast", 0.0: "Off"}
# The long side of a bank card, which is the same all over the world.
_CARD_IN = 3.370


class SettingsDialog(Dialog):
    """Each change is applied and saved at once."""

    def __init__(self, app: App) -> None:
        full_screen = Action("Full screen", app.toggle_full_screen, tip="Also F11, on any screen")
        super().__init__("Settings", self._draw_body, [full_screen, Action("Done", None, primary=True)], 640)
        self._app = app
        settings = app.settings
        scale_tip = "The size of panels and type. It is reduced if the window is too small for it."
        self._general = Form(
            [
                Choice("scale", "Interface scale", settings.scale, _SCALES, tip=scale_tip),
                Choice("animation_speed", "Animation", settings.animation_speed, _ANIMATION_SPEEDS),
                Choice("pace", "Computer's pace", settings.pace, PACES),
            ],
            self._change,
        )
        least, most = RANGES["pixels_per_inch"]
        self._inch = Number("pixels_per_inch", "Pixels per inch", settings.pixels_per_inch, least, most, whole=False)
        self._true_inch = Form([self._inch], self._change)
        self._dragged: float | None = None

    def _change(self, name: str, value: Any) -> None:
        self._app.change_settings(**{name: value})

    def _draw_body(self, column: Column) -> None:
        self._general.draw(column)
        column.heading("True inches")
        column.paragraph(
            "For real miniatures on a flat screen, the table can be shown at one inch to the inch. Hold a ruler, or "
            "the long side of a bank card, against the screen, and drag the gold mark until they agree.",
            styles.MUTED,
            13,
        )
        self._draw_ruler(column)
        self._true_inch.draw(column)

    def _draw_ruler(self, column: Column) -> None:
        ui, rect = column.ui, column.take(70, 10)
        inch_px, left = (self._dragged or self._app.settings.pixels_per_inch) * self._app.density, rect.x + ui.px(12)
        ui.control("Ruler", rect, drag=partial(self._drag, left), drop=self._drop)
        ui.box(rect, styles.FIELD)
        with ui.clipped(rect):
            for eighth in range(int(rect.w / inch_px * 8) + 1):
                x, length = left + round(eighth * inch_px / 8), (22, 7, 11, 7, 15, 7, 11, 7)[eighth % 8]
                ui.box(Rect(x, rect.y, 1, ui.px(length)), styles.TEXT, 0)
                if eighth % 8 == 0 and (inch_px > ui.px(24) or eighth % 16 == 0):
                    ui.text(str(eighth // 8), Rect(x + ui.px(4), rect.y + ui.px(14), ui.px(24), ui.px(16)), size=12)
            card = Rect(left, rect.y + ui.px(40), round(_CARD_IN * inch_px), ui.px(22))
            ui.box(card, styles.RAISED, 0)
            ui.text("bank card", card, styles.MUTED, 12, align="center")
            ui.box(Rect(card.right - ui.px(2), card.y - ui.px(6), ui.px(5), card.h + ui.px(10)), styles.ACCENT, 2)

    def _drag(self, left: int, pixel: Pixel) -> None:
        least, most = RANGES["pixels_per_inch"]
        self._dragged = round(min(most, max(least, (pixel[0] - left) / _CARD_IN / self._app.density)), 1)
        self._inch.entry.text, self._inch.error = f"{self._dragged:g}", ""

    def _drop(self, _: Pixel) -> None:
        self._app.change_settings(pixels_per_inch=float(self._dragged or self._app.settings.pixels_per_inch))
        self._dragged = None
