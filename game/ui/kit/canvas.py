"""The drawing surface for one frame. Drawing a control also registers it for input until the next frame."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, Protocol

import pygame
from pygame import Rect

from game.render.drawing import text as words
from game.render.theme import Color, mix
from game.ui.kit import styles
from game.ui.kit.controls import Action, ControlLayer, Focusable, HitArea, Pixel, Run
from game.ui.kit.keys import key_label

Align = Literal["left", "center", "right"]

SQUEEZE = 10
"""How much narrower than its `button_width` a button can be, and still show all that it would."""


class Popup(Protocol):
    """A dialog or a menu. While it is on top, nothing beneath it gets input."""

    def draw(self, ui: "Canvas") -> None: ...


class Host(Protocol):
    """What a control needs of the window that it is drawn in."""

    scale: float
    pointer: Pixel
    mods: int
    focus: Focusable | None

    @property
    def modal(self) -> bool: ...
    def redraw(self) -> None: ...

    def focus_on(self, control: Focusable) -> None: ...
    def open(self, overlay: Popup) -> None: ...
    def dismiss(self, overlay: Popup) -> None: ...
    def may_hover(self, area: HitArea) -> bool: ...


class Canvas:
    """Rectangles are in pixels. Sizes of type and radii are in units, which `px` scales."""

    def __init__(self, host: Host, surface: pygame.Surface, live: bool) -> None:
        self.host = host
        self.surface = surface
        self.scale = host.scale
        self.pointer = host.pointer
        self.layer = ControlLayer()
        self.reveal: Callable[[Rect], None] | None = None
        """Set while something that scrolls is being filled."""
        self.toast_room = self.rect.move_to(h=self.rect.h - self.px(52))
        """Toasts lie at the foot of this. A screen may change it, to keep them off its bars."""
        self._live = live

    @property
    def rect(self) -> Rect:
        return self.surface.get_rect()

    def px(self, units: float) -> int:
        return round(units * self.scale)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(rect))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    # Paint

    def box(self, rect: Rect, color: Color, radius: float = 6, border: Color | None = None) -> None:
        """A filled rectangle with rounded corners."""
        styles.paint_box(self.surface, rect, color, self.px(radius), border, max(1, int(self.scale)))

    def panel(self, rect: Rect, color: Color = styles.PANEL, radius: float = 0, border: bool = False) -> None:
        """A filled rectangle that blocks clicks and the wheel."""
        self.box(rect, color, radius, styles.LINE if border else None)
        self.add(self.area("", rect))

    def meter(self, rect: Rect, fraction: float, color: Color = styles.ACCENT) -> None:
        self.box(rect, styles.FIELD, 3)
        self.box(Rect(rect.topleft, (round(rect.w * min(1, max(0, fraction))), rect.h)), color, 3)

    def chevron(self, centre: Pixel, color: Color = styles.MUTED) -> None:
        """The arrow of a drop-down list."""
        x, y, arm = *centre, self.px(4)
        points = [(x - arm, y - arm / 2), (x + arm, y - arm / 2), (x, y + arm / 2 + 1)]
        pygame.draw.polygon(self.surface, color, points)
        pygame.draw.aalines(self.surface, color, True, points)

    def icon(self, picture: pygame.Surface, row: Rect, gap: float = 8) -> None:
        """At the left of `row`, which shrinks by the picture and the gap."""
        self.surface.blit(picture, picture.get_rect(midleft=row.midleft))
        taken_px = min(row.w, picture.width + self.px(gap))
        row.update(row.x + taken_px, row.y, row.w - taken_px, row.h)

    # Words

    def width(self, text: str, size: float = 14, bold: bool = False) -> int:
        return words.width(text, self.px(size), bold)

    def line_height(self, size: float = 14) -> int:
        return words.line_height(self.px(size))

    def lines(self, text: str, width_px: int, size: float = 14, bold: bool = False) -> list[str]:
        return list(words.wrap(text, self.px(size), max(width_px, self.px(size * 2)), bold))

    def text(
        self,
        text: str,
        rect: Rect,
        color: Color = styles.TEXT,
        size: float = 14,
        bold: bool = False,
        align: Align = "left",
    ) -> Rect:
        """One line, centred between top and bottom and cut short to fit. Returns where it went."""
        self.layer.texts.append(text)
        picture = words.text(words.shorten(text, self.px(size), rect.w, bold), self.px(size), color, bold)
        place = picture.get_rect(center=rect.center)
        if align != "center":
            place.x = rect.x if align == "left" else rect.right - place.w
        self.surface.blit(picture, place)
        return place

    def text_at_right(
        self, text: str, row: Rect, color: Color = styles.MUTED, size: float = 12, bold: bool = False
    ) -> None:
        """At the right of `row`, which shrinks to keep clear of it."""
        row.w -= self.text(text, row, color, size, bold, "right").w + self.px(6)

    def paragraph(self, text: str, rect: Rect, color: Color = styles.TEXT, size: float = 14, bold: bool = False) -> int:
        """Wraps `text` down from the top of `rect`, and returns its height."""
        self.layer.texts.append(text)
        lines, step, clip = self.lines(text, rect.w, size, bold), self.line_height(size), self.surface.get_clip()
        for number, line in enumerate(lines):
            top = rect.y + number * step
            if clip.top - step < top < clip.bottom:
                self.surface.blit(words.text(line, self.px(size), color, bold), (rect.x, top))
        return len(lines) * step

    # Controls

    def area(self, label: str, rect: Rect) -> HitArea:
        return HitArea(label, rect.copy(), rect.clip(self.surface.get_clip()), reveal=self.reveal)

    def add(self, area: HitArea) -> bool:
        """Registers `area` for input. Returns whether the pointer is on it."""
        self.layer.areas.append(area)
        return self._live and area.seen.collidepoint(self.pointer) and self.host.may_hover(area)

    def bind(self, key: str, action: Run) -> None:
        self.layer.keys[key] = action

    def bind_keys(self, actions: Iterable[Action | None]) -> None:
        """For actions that are not drawn now, such as those of a closed menu."""
        for action in actions:
            if action and action.key and action.enabled and action.run:
                self.bind(action.key, action.run)

    def control(
        self,
        label: str,
        rect: Rect,
        action: Run | None = None,
        tip: str = "",
        *,
        drag: Callable[[Pixel], object] | None = None,
        drop: Callable[[Pixel], object] | None = None,
        double: Run | None = None,
        context: Run | None = None,
        on: bool = False,
    ) -> bool:
        """Registers a control that the caller paints. Returns whether the pointer is on it.

        `drag` is called at the press and at every motion, and `drop` at the release.
        """
        area = self.area(label, rect)
        area.action, area.tip, area.on = action, tip, on
        area.drag, area.drop, area.double, area.context = drag, drop, double, context
        return self.add(area)

    def button_width(self, label: str, key: str = "") -> int:
        """Give `key` only for a button that shows it on its face."""
        return self.width(label, bold=True) + self.px(22) + (self.width(key_label(key), 11) + self.px(8) if key else 0)

    def button(
        self,
        label: str,
        rect: Rect,
        run: Run | None,
        key: str = "",
        tip: str = "",
        *,
        quiet: bool = False,
        **state: bool,
    ) -> None:
        """For an action that is made on the spot. `state` is its `enabled`, `on` and `primary`."""
        self.action(Action(label, run, key, tip, **state), rect, quiet=quiet)

    def action(self, action: Action, rect: Rect, *, quiet: bool = False, hint: bool = False) -> None:
        """A button. Its key is bound, and named in the tooltip or, with `hint`, on the face."""
        label, key = action.label, action.key
        area, inner = self.area(label, rect), rect.inflate(-self.px(8), 0)
        area.action, area.enabled, area.on = action.run, action.enabled, action.on
        area.tip = action.tip or (
            label if (key and not hint) or self.width(label, bold=action.primary) > inner.w else ""
        )
        if key and area.tip:
            area.tip += f"  ({key_label(key)})"
        self.bind_keys([action])
        hovered = self.add(area) and action.enabled
        face, ink = _button_colors(action, hovered)
        if hovered or action.on or not quiet:
            self.box(rect, face, border=styles.ACCENT if action.on and action.enabled else None)
        if hint and key and self.button_width(label, key) - self.px(SQUEEZE) <= rect.w:
            inner = Rect(0, rect.y, self.button_width(label, key) - self.px(22), rect.h).move_to(centerx=rect.centerx)
            self.text_at_right(key_label(key), inner, mix(ink, face, 0.35), 11)
        self.text(label, inner, ink, bold=action.primary, align="center")


def _button_colors(action: Action, hovered: bool) -> tuple[Color, Color]:
    if not action.enabled:
        return mix(styles.RAISED, styles.PANEL, 0.5), styles.FAINT
    if action.primary:
        return mix(styles.ACCENT, styles.TEXT, 0.3 * hovered), styles.ON_ACCENT
    face = styles.HOVER if hovered else styles.RAISED
    return (mix(face, styles.ACCENT, 0.16), styles.ACCENT) if action.on else (face, styles.TEXT)


def closing(host: Host, popup: Popup, action: Action) -> Action:
    """The same action, which first closes the popup."""

    def run() -> None:
        host.dismiss(popup)
        if action.run:
            action.run()

    return replace(action, run=run)
