"""Routes the pointer and the keyboard to the controls of the last frame, and holds popups, toasts and tooltips."""

import math
from pathlib import Path

import pygame
from pygame import Rect

from game.ui.kit import styles
from game.ui.kit.canvas import Canvas, Popup
from game.ui.kit.controls import ControlLayer, Focusable, HitArea, Pixel, Run
from game.ui.kit.desktop import is_mac
from game.ui.kit.keys import key_name, shortcut

_TIP_AFTER_S = 0.45
_DOUBLE_CLICK_S = 0.4
_NOWHERE = (-1, -1)
_NEVER_REPEATED = ("enter", "escape")


class InputRouter:
    """The focus, pointer and popup state that controls share. `App` adds the screens and the loop."""

    def __init__(self) -> None:
        self.scale = 1.0
        self.pointer: Pixel = _NOWHERE
        self.mods = 0
        self.held: set[str] = set()
        self.now = 0.0
        """Seconds, by a clock that whoever feeds the events keeps."""
        self.clicks = 0
        """1 for the last press, or 2 if it made a double click."""
        self.overlays: list[Popup] = []
        self.layer = ControlLayer()
        self.toasts: list[tuple[str, float]] = []
        self.folders: dict[str, Path] = {}
        """Where a file was last chosen, by the suffix that was wanted."""
        self.dirty = True
        self._stale = True
        self._focus: Focusable | None = None
        self._pressed: HitArea | None = None
        self._screen_buttons: set[int] = set()
        self._keys_down: set[str] = set()
        self._last_press = (-math.inf, _NOWHERE)
        self._tip_due = math.inf

    # What a screen or a control may ask

    @property
    def modal(self) -> bool:
        return bool(self.overlays)

    @property
    def over_panel(self) -> bool:
        return self.modal or self.layer.at(self.pointer) is not None

    @property
    def focus(self) -> Focusable | None:
        return self._focus

    @focus.setter
    def focus(self, control: Focusable | None) -> None:
        before, self._focus = self._focus, control
        if before is control:
            return
        # Letters are shortcuts unless an entry wants them, and an input method must not swallow them.
        if control and control.takes_text:
            pygame.key.start_text_input()
            pygame.key.set_repeat(400, 35)
        else:
            pygame.key.stop_text_input()
            pygame.key.set_repeat()
        if before:
            before.left()
        self.redraw()

    def focus_on(self, control: Focusable) -> None:
        """Gives it the keyboard as Tab would, so that typing replaces its text."""
        self.focus = control
        control.tabbed_to()

    def redraw(self) -> None:
        self.dirty = self._stale = True

    def open(self, overlay: Popup) -> None:
        self.focus = None
        self.overlays.append(overlay)
        self.redraw()

    def dismiss(self, overlay: Popup) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
        self.redraw()

    def toast(self, text: str) -> None:
        """Shows a short message that disappears by itself."""
        others = [toast for toast in self.toasts if toast[0] != text]
        self.toasts = [*others[-2:], (text, self.now + 2.5 + len(text) / 25)]
        self.redraw()

    def may_hover(self, area: HitArea) -> bool:
        return not self._screen_buttons and (self._pressed is None or self._pressed.rect == area.rect)

    # Drawing

    def paint(self, surface: pygame.Surface, screen: Popup) -> None:
        self.dirty = self._stale = False
        things = [screen, *self.overlays]
        for thing in things:
            ui = Canvas(self, surface, live=thing is things[-1])
            surface.set_clip(None)
            thing.draw(ui)
            if thing is screen:
                toast_room = ui.toast_room
        self.layer = ui.layer
        if self._focus and not self._stale and not any(area.focus is self._focus for area in self.layer.areas):
            self.focus = None
        surface.set_clip(None)
        self._draw_toasts(ui, toast_room)
        if self.now >= self._tip_due and (area := self.layer.at(self.pointer)) and area.tip:
            _draw_tip(ui, area)

    def _draw_toasts(self, ui: Canvas, room: Rect) -> None:
        bottom = room.bottom - ui.px(12)
        for text, _ in reversed(self.toasts):
            box = _note_box(ui, text, 560, 14).move_to(centerx=room.centerx, bottom=bottom).clamp(ui.rect)
            _draw_note(ui, text, box, 14, styles.ACCENT)
            bottom = box.top - ui.px(6)

    def next_change(self) -> float:
        """When the picture will next change with no input: a toast goes, or a tooltip comes."""
        area = self.layer.at(self.pointer)
        tip_due = self._tip_due if area and area.tip and self._tip_due > self.now else math.inf
        return min([tip_due, *(until for _, until in self.toasts)])

    def pass_time(self, seconds: float) -> None:
        due = self.next_change()
        self.now += seconds
        if due <= self.now:
            self.toasts = [toast for toast in self.toasts if toast[1] > self.now]
            self.dirty = True

    # Input

    def take(self, event: pygame.Event) -> bool:
        """Whether the controls took the event. If not, it is the screen's."""
        match event.type:
            case pygame.MOUSEMOTION:
                return self._move(event.pos)
            case pygame.MOUSEBUTTONDOWN:
                return event.button > pygame.BUTTON_RIGHT or self._press(event.pos, event.button)
            case pygame.MOUSEBUTTONUP:
                return self._release(event.pos, event.button)
            case pygame.MOUSEWHEEL:
                return self._wheel(event.y)
            case pygame.KEYDOWN:
                self.mods = event.mod
                return self._is_unwanted_repeat(key_name(event)) or self._key(event)
            case pygame.KEYUP:
                self.mods = event.mod
                self.held.discard(key_name(event))
                self._keys_down.discard(key_name(event))
            case pygame.TEXTINPUT | pygame.TEXTEDITING if self._focus:
                self._focus.typed(event)
                return True
            case pygame.WINDOWFOCUSLOST:
                self.mods = 0
                self.held.clear()
                self._keys_down.clear()
            case pygame.WINDOWLEAVE if not self._screen_buttons and not self._pressed:
                self._tip_due = math.inf
        return self.modal

    def reset_input(self) -> None:
        """Clears the focus, popups and pressed buttons, for a change of screen."""
        self.focus = None
        self.overlays.clear()
        self._screen_buttons.clear()
        self._pressed = None
        self.layer = ControlLayer()
        self.redraw()

    def _move(self, pixel: Pixel) -> bool:
        before, self.pointer = self.layer.at(self.pointer), pixel
        area = self.layer.at(pixel)
        if self._pressed or self._screen_buttons:
            self._tip_due = math.inf
        elif area is not before:
            self._tip_due = self.now + _TIP_AFTER_S
        if self._pressed and self._pressed.drag:
            self._pressed.drag(pixel)
            return True
        return self.modal

    def _press(self, pixel: Pixel, button: int) -> bool:
        self.pointer, self._tip_due = pixel, math.inf
        when, where = self._last_press
        again = self.now - when < _DOUBLE_CLICK_S and math.dist(pixel, where) < 6 and button == pygame.BUTTON_LEFT
        self.clicks = 2 if again else 1
        self._last_press = (self.now if button == pygame.BUTTON_LEFT and not again else -math.inf, pixel)
        if self._pressed and button != pygame.BUTTON_LEFT:
            return True
        area = None if self._screen_buttons and not self.modal else self.layer.at(pixel)
        if area is None or area.focus or area.action or area.context or not self.modal:
            self.focus = area.focus if area else None
        if area is None:
            if not self.modal:
                self._screen_buttons.add(button)
            return self.modal
        if button == pygame.BUTTON_LEFT and area.enabled:
            self._pressed = area
            if area.drag:
                area.drag(pixel)
        elif button == pygame.BUTTON_RIGHT and area.context:
            area.context()
        return True

    def _release(self, pixel: Pixel, button: int) -> bool:
        self.pointer = pixel
        if button in self._screen_buttons:
            self._screen_buttons.discard(button)
            return False
        if button != pygame.BUTTON_LEFT or self._pressed is None:
            return True
        pressed, self._pressed = self._pressed, None
        area = self.layer.at(pixel)
        if pressed.drop:
            pressed.drop(pixel)
        if area and area.enabled and area.label == pressed.label and area.rect.colliderect(pressed.rect):
            run = area.double if self.clicks == 2 and area.double else area.action
            if run:
                run()
        return True

    def _wheel(self, clicks: float) -> bool:
        if self._screen_buttons:
            return False
        for area in reversed(self.layer.areas):
            if area.wheel and area.seen.collidepoint(self.pointer):
                area.wheel(clicks)
                return True
        return self.over_panel

    def _is_unwanted_repeat(self, key: str) -> bool:
        """Whether this is an automatic repeat of Enter or Esc, which pygame sends after a slow frame, unmarked."""
        repeated = key in self._keys_down
        self._keys_down.add(key)
        return repeated and key in _NEVER_REPEATED

    def _key(self, event: pygame.Event) -> bool:
        name = shortcut(event)
        if self._focus and self._focus.key(name):
            return True
        if name in ("tab", "shift+tab") and (self.modal or self._focus):
            self._tab(-1 if name == "shift+tab" else 1)
            return True
        if self._focus and not self.modal and name == "escape":
            self.focus = None
            return True
        # A Mac's Delete key is Backspace, and most have no other.
        if name == "backspace" and is_mac() and name not in self.layer.keys and "delete" in self.layer.keys:
            name = "delete"
        if run := self.layer.keys.get(name):
            self._run_key(name, run)
            return True
        if self.modal or (self._focus and self._focus.takes_text):
            return True
        if key := key_name(event):
            self.held.add(key)
        return False

    def _run_key(self, name: str, run: Run) -> None:
        if not self.modal and name not in ("up", "down"):
            # What was typed counts before, say, Ctrl+S saves.
            self.focus = None
        run()

    def _tab(self, step: int) -> None:
        areas = [area for area in self.layer.areas if area.focus][::step]
        if not areas:
            return
        here = max((number for number, area in enumerate(areas) if area.focus is self._focus), default=-1)
        area = areas[(here + 1) % len(areas)]
        assert area.focus
        self.focus_on(area.focus)
        if area.reveal:
            area.reveal(area.rect)


def _note_box(ui: Canvas, text: str, widest: float, size: float) -> Rect:
    lines = ui.lines(text, ui.px(widest), size)
    width = max((ui.width(line, size) for line in lines), default=0)
    return Rect(0, 0, width + ui.px(11) * 2 + 2, len(lines) * ui.line_height(size) + ui.px(6) * 2)


def _draw_note(ui: Canvas, text: str, box: Rect, size: float, border: tuple[int, int, int]) -> None:
    ui.box(box, styles.FIELD, border=border)
    ui.paragraph(text, box.inflate(-ui.px(11) * 2, -ui.px(6) * 2), size=size)


def _draw_tip(ui: Canvas, area: HitArea) -> None:
    box = _note_box(ui, area.tip, 340, 13)
    box.midtop = (area.seen.centerx, area.seen.bottom + ui.px(6))
    if box.bottom > ui.rect.bottom:
        box.bottom = area.seen.top - ui.px(6)
    _draw_note(ui, area.tip, box.clamp(ui.rect.inflate(-ui.px(8), -ui.px(8))), 13, styles.LINE)
