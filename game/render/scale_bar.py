"""The bar that shows the table's scale."""

from collections.abc import Callable
from functools import lru_cache

from pygame import Rect, Surface

from game.render.drawing.strokes import plate
from game.render.drawing.text import text
from game.render.theme import THEME

_BAR_LENGTHS_IN = (0.1, 0.5, 1, 2, 3, 6, 12, 24, 60, 120, 300, 600, 1200)


def scale_bar(scale: float, distance: Callable[[float], str], ui_scale: float) -> Surface:
    """A chequered bar of some round length, on a dark plate, with the length in the game's own words."""
    length_in = max((each for each in _BAR_LENGTHS_IN if each * scale <= 200 * ui_scale), default=_BAR_LENGTHS_IN[0])
    parts = next((count for count in (6, 5, 4, 3, 2) if length_in % count == 0), 1)
    return _scale_bar(round(length_in * scale), parts, distance(length_in), ui_scale)


@lru_cache(maxsize=4)
def _scale_bar(length_px: int, parts: int, words: str, ui_scale: float) -> Surface:
    label, pad_px = text(words, 13 * ui_scale, THEME.text, bold=True), round(9 * ui_scale)
    size = (length_px + label.width + 3 * pad_px, label.height + pad_px)
    made = plate(size, THEME.ink, 6 * ui_scale, alpha=205).copy()
    bar = Rect(pad_px, 0, length_px, round(7 * ui_scale)).move_to(centery=size[1] // 2)
    made.fill(THEME.paper, bar)
    for part in range(1, parts, 2):
        left, right = (bar.left + round(length_px * edge / parts) for edge in (part, part + 1))
        made.fill(THEME.ink, Rect(left, bar.top, right - left, bar.height).clip(bar.inflate(-2, -2)))
    made.blit(label, label.get_rect(midleft=(bar.right + pad_px, bar.centery)))
    return made
