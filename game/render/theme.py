"""The colours of the whole product, and how each side is told from the others."""

import colorsys
import math
import tomllib
from functools import lru_cache

from game.board.battlefield import Battlefield, Side
from game.board.piece import State
from game.folders import ASSETS
from game.frozen import frozen

Color = tuple[int, int, int]

WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)

# A default colour nearer than this to one that a scenario chose is passed over.
_LOOKALIKE = 90


def color_of(code: str) -> Color:
    """The colour that `#rrggbb` names."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return (red, green, blue)


def hex_of(color: Color) -> str:
    return "#" + bytes(color).hex()


def mix(one: Color, other: Color, share: float) -> Color:
    """The colour `share` of the way from `one` to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return (red, green, blue)


def lightness(color: Color) -> float:
    """From 0 for black to 1 for white."""
    return (0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]) / 255


@lru_cache(maxsize=64)
def _lightened(color: Color, least: float) -> Color:
    """Keeps the hue vivid, where mixing in white would turn red to pink."""
    hue, level, saturation = colorsys.rgb_to_hls(*(part / 255 for part in color))
    while lightness(color) < least:
        level = min(1, level + 0.01)
        red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, level, min(1, saturation * 1.3)))
        color = (red, green, blue)
    return color


@frozen
class Theme:
    backdrop: Color
    panel: Color
    raised: Color
    hover: Color
    sunken: Color
    border: Color
    text: Color
    muted: Color
    faint: Color
    ink: Color
    paper: Color
    accent: Color
    on_accent: Color
    good: Color
    warning: Color
    danger: Color
    info: Color
    front: Color
    side: Color
    rear: Color
    reach: Color
    range: Color
    measure: Color

    def state(self, state: State) -> Color:
        return {"steady": self.good, "shaken": self.warning, "broken": self.danger}.get(state, self.muted)

    def strength(self, fraction: float) -> Color:
        return self.good if fraction > 0.5 else self.warning if fraction > 0.25 else self.danger


@frozen
class SideStyle:
    color: Color
    pattern: str

    @property
    def light(self) -> Color:
        """The colour, made light enough to read as text on a panel."""
        return _lightened(self.color, 0.6)

    @property
    def livery(self) -> Color:
        """The colour of the side's miniatures' clothes."""
        return _lightened(self.color, 0.56)

    @property
    def contrast(self) -> Color:
        """A text colour that can be read on the side's."""
        return THEME.ink if lightness(self.color) > 0.58 else THEME.paper


_DATA = tomllib.loads((ASSETS / "theme.toml").read_text(encoding="utf-8"))
THEME = Theme(**{name: color_of(code) for name, code in _DATA["colors"].items()})
SIDE_STYLES = tuple(SideStyle(color_of(side["color"]), side["pattern"]) for side in _DATA["side"])


def side_style(field: Battlefield, side_name: str) -> SideStyle:
    """The pattern goes by the side's place in the list; so does the colour, unless the scenario chose one."""
    return _styles(field.sides)[side_name]


@lru_cache(maxsize=32)
def _styles(sides: tuple[Side, ...]) -> dict[str, SideStyle]:
    taken = [color_of(side.color) for side in sides if side.color]
    styles = {}
    for place, side in enumerate(sides):
        place %= len(SIDE_STYLES)
        defaults = [style.color for style in SIDE_STYLES[place:] + SIDE_STYLES[:place]]
        free = (color for color in defaults if all(math.dist(color, other) > _LOOKALIKE for other in taken))
        color = color_of(side.color) if side.color else next(free, defaults[0])
        taken.append(color)
        styles[side.name] = SideStyle(color, SIDE_STYLES[place].pattern)
    return styles
