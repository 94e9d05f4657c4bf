"""A dice roller for whatever the rules do not roll. Its rolls are no part of the battle."""

import re
import secrets
from functools import partial

from game.files.creatures import read_dice
from game.files.text import plain
from game.ui.app import App
from game.ui.kit import Action, Canvas, Column, Scroll, TextBox, cancel_action, cut_right, cut_top, draw_frame, styles

_USUAL = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")
_MOST_TERMS = 20
_MOST_KEPT = 50


def roll_typed(text: str) -> tuple[int, str]:
    """The total of a sum such as `2d6 + 1d4 - 1`, and its working. Raises ValueError."""
    typed = plain(text).lower().replace(" ", "").replace("%", "100")
    terms = re.findall(r"([+-]?)(\d*d\d+|\d+)", typed)
    if not terms or "".join(map("".join, terms)) != typed or not all(sign for sign, _ in terms[1:]):
        raise ValueError("Give dice such as 3d6, d20+5 or 2d6+1d4.")
    if len(terms) > _MOST_TERMS:
        raise ValueError(f"A sum can have at most {_MOST_TERMS} parts.")
    total, working = 0, ""
    for sign, term in terms:
        dice = read_dice(term)
        faces = [1 + secrets.randbelow(dice.sides) for _ in range(dice.count)]
        total += -dice.total(faces) if sign == "-" else dice.total(faces)
        working += f" {sign} {faces or dice.bonus}"
    return total, f"{typed}: {working.strip()}"


class DiceRoller:
    """Keep one for a battle, as it remembers its rolls."""

    def __init__(self) -> None:
        self.typed = TextBox(placeholder="Such as 3d6+2", entered=self._roll_typed)
        self._rolls: list[tuple[int, str]] = []
        self._error = ""
        self._scroll = Scroll()

    def open(self, app: App) -> None:
        app.open(self)
        app.focus_on(self.typed)

    def draw(self, ui: Canvas) -> None:
        rect = draw_frame(ui, "Roll dice", (ui.px(520), ui.px(300)), [cancel_action(ui.host, self, "Close")])
        top = Column(ui, rect)
        top.buttons(*(Action(dice, partial(self._roll, dice)) for dice in _USUAL))
        row = top.take()
        ui.button("Roll", cut_right(row, ui.px(84), ui.px(6)), self._roll_typed, "enter", primary=True)
        self.typed.draw(ui, row, "Dice", bool(self._error))
        if self._error:
            top.paragraph(self._error, styles.BAD, 12)
        cut_top(rect, top.y - rect.y, ui.px(4))
        with self._scroll.column(ui, rect) as column:
            for number, (total, working) in enumerate(self._rolls):
                if not number:
                    ui.text(str(total), column.take(52, 0), styles.ACCENT, 40, bold=True)
                column.paragraph(f"{working} = {total}", styles.MUTED if number else styles.TEXT, 13)
            if not self._rolls:
                column.paragraph("These rolls are not logged, and leave the battle's own dice alone.", styles.MUTED, 13)

    def _roll_typed(self) -> None:
        self._roll(self.typed.text)
        self.typed.tabbed_to()

    def _roll(self, text: str) -> None:
        try:
            self._rolls, self._error = [roll_typed(text), *self._rolls[:_MOST_KEPT]], ""
        except ValueError as error:
            self._error = str(error)
        self._scroll.offset = 0
