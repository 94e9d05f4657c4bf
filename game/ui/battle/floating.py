"""Boxes drawn over the table: tooltips, refusals, hints and warnings."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.render.theme import THEME, mix
from game.ui.battle.battle_context import Notice
from game.ui.battle.tips import Tip, TipLine
from game.ui.kit import Action, Canvas, Run, cut_right, styles

_SIZE = 13
_PAD = 10
_STAND_OFF = 200
_STEP_PX = 16


class TipBox:
    """Goes wherever round its subject it hides least, and changes places only for a clear gain."""

    def __init__(self) -> None:
        self._side = 0
        self._judged: tuple[tuple[int, int], int] | None = None
        """Where the subject was, and how tall the box, when the side was last chosen."""

    def draw(self, ui: Canvas, room: Rect, tip: Tip, subject: Rect, counters: list[Rect]) -> None:
        box = _box(ui, tip, 340)
        stand_off = subject.inflate(ui.px(_STAND_OFF), ui.px(_STAND_OFF))
        places = _places_round(ui, room, box, subject) + _places_round(ui, room, box, stand_off)

        def hidden(number: int) -> float:
            place, is_far = places[number], number >= len(places) / 2
            covered = sum(_area(place.clip(counters[under])) for under in place.collidelistall(counters))
            return covered + 4 * _area(place.clip(subject)) + (_area(box) / 10 if is_far else 0)

        if self._judged is None or math.dist(self._judged[0], subject.center) > _STEP_PX or self._judged[1] != box.h:
            self._judged, best = (subject.center, box.h), min(range(len(places)), key=hidden)
            if hidden(self._side) > hidden(best) + _area(box) / 12:
                self._side = best
        ui.box(places[self._side], styles.FIELD, border=styles.LINE)
        _write(ui, places[self._side], tip)


def draw_notice(ui: Canvas, room: Rect, notice: Notice, why: Run) -> None:
    lines = [TipLine(notice.refusal.reason)]
    box = _box(ui, lines, 320)
    button = Rect(0, 0, ui.px(62), ui.px(26))
    if notice.refusal.rule:
        box.size = (box.w + button.w, max(box.h, button.h + ui.px(12)))
    pointer = Rect(0, 0, ui.px(20), ui.px(20)).move_to(center=notice.at)
    box = min(_places_round(ui, room, box, pointer), key=lambda place: _area(place.clip(pointer)))
    ui.box(box, styles.FIELD, border=THEME.danger)
    _write(ui, box.move_to(w=box.w - button.w) if notice.refusal.rule else box, lines)
    if notice.refusal.rule:
        ui.button("Why?", button.move_to(midright=(box.right - ui.px(6), box.centery)), why, key="y")


def draw_card(ui: Canvas, room: Rect, lines: Tip, close: Action, avoid: Sequence[Rect]) -> None:
    """In the corner of `room` where it hides least of what it is to `avoid`."""
    box, room = _box(ui, lines, 300), room.inflate(-ui.px(20), -ui.px(20))
    box.h += ui.px(32)
    box.w = max(box.w, ui.button_width(close.label) + 2 * ui.px(_PAD))
    corners = [box.move_to(topleft=room.topleft), box.move_to(topright=room.topright)]
    corners += [box.move_to(bottomright=room.bottomright), box.move_to(midleft=room.midleft)]
    box = min(corners, key=lambda corner: sum(_area(corner.clip(each)) for each in avoid))
    ui.panel(box, styles.PANEL, 8, border=True)
    _write(ui, box, lines)
    button = Rect(0, 0, ui.button_width(close.label), ui.px(26))
    ui.action(close, button.move_to(bottomright=(box.right - ui.px(8), box.bottom - ui.px(8))))


def draw_threat_key(ui: Canvas, room: Rect, side: str, pending: bool) -> None:
    lines = [
        TipLine("Working it out…" if pending else f"Threats to {side}", bold=True),
        TipLine("Red ground: hand to hand", THEME.danger),
        TipLine("Amber ground: with missiles", THEME.warning),
    ]
    box = _box(ui, lines, 340).move_to(bottomright=room.inflate(-ui.px(20), -ui.px(20)).bottomright)
    ui.box(box, styles.FIELD, border=styles.LINE)
    _write(ui, box, lines)


def draw_warning(ui: Canvas, rect: Rect, text: str, remedy: Action) -> None:
    """A bar that stays up for as long as its cause does."""
    ui.panel(rect, mix(THEME.danger, styles.PANEL, 0.6))
    inner = rect.inflate(-ui.px(24), -ui.px(8))
    ui.action(remedy, cut_right(inner, ui.button_width(remedy.label), ui.px(8)))
    ui.control("", inner, tip=text)
    ui.text(text, inner, size=_SIZE, bold=True)


def _area(rect: Rect) -> int:
    return rect.w * rect.h


def _box(ui: Canvas, tip: Tip, widest: float) -> Rect:
    lines = [(line, words.bold) for words in tip for line in ui.lines(words.text, ui.px(widest), _SIZE, words.bold)]
    width = max((ui.width(line, _SIZE, bold) for line, bold in lines), default=0) + 2
    return Rect(0, 0, width + 2 * ui.px(_PAD), len(lines) * ui.line_height(_SIZE) + 2 * ui.px(7))


def _places_round(ui: Canvas, room: Rect, box: Rect, thing: Rect) -> list[Rect]:
    thing = thing.inflate(ui.px(24), ui.px(24))
    places = (
        box.move_to(midleft=thing.midright),
        box.move_to(midright=thing.midleft),
        box.move_to(midbottom=thing.midtop),
        box.move_to(midtop=thing.midbottom),
        box.move_to(bottomleft=thing.midright),
        box.move_to(bottomright=thing.midleft),
        box.move_to(topleft=thing.midright),
        box.move_to(topright=thing.midleft),
    )
    return [place.clamp(room.inflate(-8, -8)) for place in places]


def _write(ui: Canvas, box: Rect, tip: Tip) -> None:
    inner = box.inflate(-2 * ui.px(_PAD), -2 * ui.px(7))
    for words in tip:
        inner.y += ui.paragraph(words.text, inner, words.color, _SIZE, words.bold)
