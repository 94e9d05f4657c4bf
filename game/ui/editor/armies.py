"""The panel from which creatures are put on the table."""

from functools import partial

from pygame import Rect

from game.board.creature import Creature
from game.files.creatures import forget_creature, is_in_library
from game.files.text import BadFile
from game.render.pieces.icons import side_swatch
from game.ui.editor.creature_form import NEW_CREATURE, CreatureDialog, adopt, edit_figures
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.placing import Placing
from game.ui.editor.stat_block import ask_for_stat_block
from game.ui.kit import (
    Action,
    Canvas,
    Column,
    CreatureList,
    Menu,
    Pixel,
    columns,
    confirm,
    cut_bottom,
    cut_left,
    show_problems,
    styles,
)


class ArmiesPanel:
    def __init__(self, bench: EditorContext) -> None:
        self._bench = bench
        self.list = CreatureList(bench.doc.own.values())
        self.list.search.entered = self._add_chosen

    def draw(self, ui: Canvas, rect: Rect) -> None:
        bench = self._bench
        if self.list.own != list(bench.doc.own.values()):
            self.list.own = list(bench.doc.own.values())
            self.list.refresh()
        new = cut_bottom(rect, ui.px(styles.ROW), ui.px(8))
        paste = cut_left(new, new.w * 52 // 100, ui.px(6))
        ui.action(
            Action("Paste stat block…", self.paste, tip="Make a creature of a block from a book or a page"), paste
        )
        ui.action(Action("New creature…", self._invent, tip="Type in its figures"), new)
        column = Column(ui, rect)
        self._draw_sides(column)
        column.space(2)
        rest = Rect(rect.x, column.y, rect.w, rect.bottom - column.y)
        self.list.draw(ui, rest, double=bench.add, drag=self._drag, drop=self._drop, context=self._offer)

    def _draw_sides(self, column: Column) -> None:
        ui, bench = column.ui, self._bench
        field = bench.doc.board.field
        sides = list(enumerate(field.sides[:6]))
        for first in range(0, len(sides), 2):
            for (number, side), cell in zip(sides[first:], columns(column.take(28, 4), 2, ui.px(4)), strict=False):
                on, choose = side.name == bench.side, partial(setattr, bench, "side_number", number)
                hovered = ui.hot(side.name, cell, choose, f"New pieces join {side.name}  ({number + 1})", on=on)
                ui.plate(cell, styles.HOVER if hovered or on else styles.RAISED, 6, styles.ACCENT if on else None)
                swatch = side_swatch(field, side.name, ui.px(14))
                ui.surface.blit(swatch, swatch.get_rect(center=cut_left(cell, ui.px(28)).center))
                count = ui.text(
                    str(bench.doc.board.pieces.fighting[side.name]),
                    cell.move(-ui.px(8), 0),
                    styles.MUTED,
                    12,
                    align="right",
                )
                cell.w -= count.w + ui.px(12)
                ui.text(side.name, cell, styles.ACCENT if on else styles.TEXT)
                ui.bind(str(number + 1), choose)

    def take_in_hand(self, creature: Creature) -> None:
        bench = self._bench
        if not (isinstance(bench.tool, Placing) and bench.tool.creature == creature):
            bench.tool, bench.kind = Placing(bench, creature), None

    def _drag(self, creature: Creature, _: Pixel) -> None:
        self.list.chosen = creature
        self.take_in_hand(creature)

    def _drop(self, _: Pixel) -> None:
        bench = self._bench
        if isinstance(bench.tool, Placing) and bench.pointer_on_table:
            bench.tool.put_down()
            bench.tool = None

    def _offer(self, creature: Creature) -> None:
        bench = self._bench
        actions = [
            Action("Add at home", partial(bench.add, creature)),
            Action("Figures…", partial(edit_figures, bench, creature, self.welcome)),
        ]
        if is_in_library(creature.name):
            text = "Battlefields that have it keep their own copies."
            forget = partial(
                confirm, bench.app, f"Remove {creature.name}?", text, "Remove", partial(self._forget, creature)
            )
            actions.append(Action("Remove from my library…", forget))
        bench.app.open(Menu(actions, bench.app.pointer))

    def _forget(self, creature: Creature) -> None:
        try:
            forget_creature(creature.name)
        except BadFile as error:
            show_problems(self._bench.app, f"{creature.name} was not removed", error)
        self.list.refresh()

    def _add_chosen(self) -> None:
        if self.list.chosen:
            self._bench.tool = self._bench.kind = None
            self._bench.add(self.list.chosen)
            # Enter adds another, and typing starts the next name.
            self.list.search.tabbed_to()

    def paste(self, text: str = "", from_clipboard: bool = False) -> None:
        ask_for_stat_block(self._bench, self.welcome, text, from_clipboard)

    def _invent(self) -> None:
        self._bench.app.open(CreatureDialog(self._bench, "New creature", NEW_CREATURE, self.welcome))

    def welcome(self, creature: Creature) -> None:
        """A new or corrected creature joins the battlefield's own, and is in the hand to be placed."""
        adopt(self._bench, creature)
        self.list.search.text = ""
        self.list.refresh()
        self.take_in_hand(creature)
