"""The panel from which creatures are put on the table."""

from functools import partial

from pygame import Rect

from game.board.creature import Creature
from game.files.creatures import forget_creature, is_in_library
from game.files.problems import BadFile
from game.files.spelling import counted
from game.render.pieces.icons import side_swatch
from game.ui.editor.creature_form import edit_creature, new_creature, store_creature
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.hero_dialog import HeroDialog
from game.ui.editor.kept_forces import KeptForcesDialog
from game.ui.editor.placing import Gathering, Placing
from game.ui.editor.stat_block import ask_for_stat_block
from game.ui.kit import (
    Action,
    Canvas,
    Column,
    CreatureList,
    Menu,
    Pixel,
    confirm,
    cut_bottom,
    cut_left,
    show_problems,
    styles,
)
from game.ui.option_fields import is_old_school


class ArmiesPanel:
    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._list: CreatureList | None = None

    @property
    def list(self) -> CreatureList:
        """Made afresh when the game changes, as each offers its own bestiary first."""
        doc = self._editor.doc
        if not self._list or self._list.old_school != is_old_school(doc.rules):
            self._list = CreatureList(doc.own.values(), is_old_school(doc.rules))
            self._list.search.entered = self._add_chosen
        return self._list

    def draw(self, ui: Canvas, rect: Rect) -> None:
        editor = self._editor
        if self.list.own != list(editor.doc.own.values()):
            self.list.own = list(editor.doc.own.values())
            self.list.refresh()
        foot = Column(ui, cut_bottom(rect, ui.px(2 * styles.ROW + 6), ui.px(8)))
        kept = "Parties and armies that you have kept"
        foot.buttons(
            Action("Parties, armies…", lambda: editor.app.open(KeptForcesDialog(editor)), "p", kept),
            Action("Ready hero…", self._ask_for_hero, "h", "An adventurer from a class and a level"),
        )
        foot.buttons(
            Action("Paste stat block…", self.paste, tip="Make a creature from a printed stat block"),
            Action("New creature…", partial(new_creature, editor, self.use_creature), tip="Type in its stats"),
        )
        column = Column(ui, rect)
        self._draw_sides(column)
        column.space(2)
        rest = Rect(rect.x, column.y, rect.w, rect.bottom - column.y)
        self.list.draw(ui, rest, double=editor.add, drag=self._drag, drop=self._drop, context=self._show_menu)

    def _draw_sides(self, column: Column) -> None:
        ui, editor = column.ui, self._editor
        field = editor.doc.board.field
        for (number, side), cell in column.grid(list(enumerate(field.sides[:6])), 2, 28, 4):
            on, choose = side.name == editor.side, partial(setattr, editor, "side_number", number)
            strength = counted(editor.doc.board.pieces.fighting[side.name], "piece")
            tip = f"New pieces join {side.name}, which has {strength} on the table  ({number + 1})"
            hovered = ui.control(side.name, cell, choose, tip, on=on)
            ui.box(cell, styles.HOVER if hovered or on else styles.RAISED, 6, styles.ACCENT if on else None)
            cut_left(cell, ui.px(7))
            ui.icon(side_swatch(field, side.name, ui.px(14)), cell, 7)
            points = f"{editor.doc.points[side.name]:,}"
            if ui.width(side.name) + ui.width(f"{points} pts", 12) + ui.px(12) <= cell.w:
                points += " pts"
            cell.w -= ui.px(6)
            ui.text_at_right(points, cell)
            ui.text(side.name, cell, styles.ACCENT if on else styles.TEXT)
            ui.bind(str(number + 1), choose)

    def start_placing(self, creature: Creature) -> None:
        editor = self._editor
        if not (isinstance(editor.tool, Placing) and editor.tool.creature == creature):
            editor.tool = Placing(editor, creature)

    def _drag(self, creature: Creature, _: Pixel) -> None:
        self.list.found.chosen = creature
        self.start_placing(creature)

    def _drop(self, _: Pixel) -> None:
        editor = self._editor
        if isinstance(editor.tool, Placing) and editor.pointing:
            editor.tool.put_down()
            editor.tool = None

    def _show_menu(self, creature: Creature) -> None:
        editor = self._editor
        actions = [
            Action("Add at home", partial(editor.add, creature)),
            Action("Stats…", partial(edit_creature, editor, creature, self.use_creature)),
        ]
        if is_in_library(creature.name):
            text = "Battlefields that have it keep their own copies."
            forget = partial(
                confirm, editor.app, f"Remove {creature.name}?", text, "Remove", partial(self._forget, creature)
            )
            actions.append(Action("Remove from my library…", forget))
        editor.app.open(Menu(actions, editor.app.pointer))

    def _forget(self, creature: Creature) -> None:
        try:
            forget_creature(creature.name)
        except BadFile as error:
            show_problems(self._editor.app, f"{creature.name} was not removed", error)
        self.list.refresh()

    def _add_chosen(self) -> None:
        if self.list.found.chosen:
            self._editor.tool = None
            self._editor.add(self.list.found.chosen)
            # Enter adds another, and typing starts the next name.
            self.list.search.tabbed_to()

    def paste(self, text: str = "", from_clipboard: bool = False) -> None:
        ask_for_stat_block(self._editor, self._use_pasted, text, from_clipboard)

    def _use_pasted(self, creature: Creature, group_hp: tuple[int, ...]) -> None:
        """In a mass battle a counter is a crowd already, so only an action scene places a whole group."""
        self.use_creature(creature)
        if group_hp and "figure" in self._editor.doc.rules.states:
            self._editor.tool = None
            # The first side is the party's, and a module's group is its foes.
            if self._editor.side_number == 0 and self._editor.doc.scenario.sides[1:]:
                self._editor.side_number = 1
            self._editor.add_group(creature, group_hp)
            self._editor.tool = Gathering(self._editor, self._editor.names)

    def _ask_for_hero(self) -> None:
        self._editor.app.open(HeroDialog(self._editor))

    def use_creature(self, creature: Creature) -> None:
        """Adds a new or corrected creature to the battlefield's own, and starts placing it."""
        store_creature(self._editor, creature)
        self.list.search.text = ""
        self.list.refresh()
        self.start_placing(creature)
