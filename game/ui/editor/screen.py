"""The editor's screen: a bar, the panels on either side, and the table between them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame
from pygame import Rect

from game.engine.orders import Begin
from game.files import limits
from game.files.battles import new_battle
from game.files.disk import read_text
from game.files.editor_autosave import Origin
from game.files.problems import BadFile
from game.files.scenarios import Fault, Scenario
from game.rules import RULESETS
from game.ui.app import App
from game.ui.editor import forces, maps
from game.ui.editor.aims import AimsPanel
from game.ui.editor.armies import ArmiesPanel
from game.ui.editor.balance import BalanceDialog
from game.ui.editor.battle_panel import BattlePanel
from game.ui.editor.creature_form import fix_creature
from game.ui.editor.document import Document
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.editor_table import EditorTable
from game.ui.editor.help import show_help
from game.ui.editor.inspector import Inspector
from game.ui.editor.measuring import RulerTool
from game.ui.editor.problems import ProblemList, blocking_problems
from game.ui.editor.saving import DocumentFile
from game.ui.editor.selecting import name_at
from game.ui.editor.sides import SidesPanel
from game.ui.editor.terrain_panel import TerrainPanel
from game.ui.emblem_dialog import give_picture
from game.ui.kit import (
    Action,
    Canvas,
    Menu,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    show_problems,
    styles,
    tabs,
    toolbar,
)
from game.ui.navigator import MAP_SUFFIXES, PICTURE_SUFFIXES
from game.ui.screen import Screen


class Panel(Protocol):
    def draw(self, ui: Canvas, rect: Rect) -> None: ...


class EditorScreen(Screen):
    def __init__(self, app: App, scenario: Scenario, origin: Origin, recovered: Path | None = None) -> None:
        self._app = app
        self.doc = Document(scenario)
        if self.doc.unsaved:
            app.toast("Some pieces had the same name, and have been numbered.")
        self.file = DocumentFile(app, self.doc, origin, recovered)
        self.editor = editor = EditorContext(app, self.doc)
        self._armies = ArmiesPanel(editor)
        self._panels: dict[str, Panel] = {
            "Armies": self._armies,
            "Terrain": TerrainPanel(editor),
            "Sides": SidesPanel(editor),
            "Aims": AimsPanel(editor),
            "Battle": BattlePanel(editor),
        }
        self._tab = "Armies"
        self._inspector = Inspector(editor, self._armies.use_creature)
        self._problems = ProblemList(editor, self._go_to)
        self._table = EditorTable(editor, self._inspector)
        self._balance: BalanceDialog | None = None

    # The window's side of things

    def handle(self, event: pygame.Event) -> None:
        self._table.handle(event)

    def tick(self, seconds: float) -> bool:
        if self._balance and self._balance not in self._app.overlays:
            self._stop_balance()
        self.file.autosave()
        return self.editor.view.tick(seconds, self._app.held) or self.editor.painter.unfinished

    def leave(self, then: Callable[[], object]) -> None:
        self.file.before_leaving(then)

    def close(self) -> None:
        self._stop_balance()
        self.file.finish_autosave()

    def _stop_balance(self) -> None:
        if self._balance:
            self._balance.run.stop()
            self._balance = None

    def rescue(self, error: Exception) -> str:
        return f"{super().rescue(error)}\n{self.file.finish_autosave()}".strip()

    def dropped(self, path: Path) -> bool:
        suffix = path.suffix.lower()
        editor = self.editor
        if suffix in PICTURE_SUFFIXES and editor.pointing and (name := name_at(editor, editor.point)):
            editor.select(editor.names if name in editor.names else [name])
            give_picture(self._app, editor.depict, path)
        elif suffix in PICTURE_SUFFIXES + MAP_SUFFIXES:
            self._show_tab("Terrain")
            maps.lay_map(self.editor, path)
        elif suffix in (".toml", ".json"):
            self._app.navigator.edit_file(path)
        elif suffix == ".txt":
            try:
                self._armies.paste(read_text(path, limits.PASTE_LENGTH))
            except BadFile as error:
                show_problems(self._app, f"{path.name} cannot be read", error)
        else:
            return False
        return True

    # Drawing

    def draw(self, ui: Canvas) -> None:
        self.title = f"{self.doc.scenario.name} *" if self.doc.unsaved else self.doc.scenario.name
        rest = ui.rect
        bar, status = cut_top(rest, ui.px(46)), cut_bottom(rest, ui.px(26))
        left, right = cut_left(rest, ui.px(292)), cut_right(rest, ui.px(268))
        self._table.draw(ui, rest)
        self._draw_bar(ui, bar)
        self._draw_left(ui, left)
        ui.panel(right)
        right.inflate_ip(-ui.px(24), -ui.px(20))
        self._problems.draw(ui, right, self.file.autosaver.failure)
        self._inspector.draw(ui, right)
        self._table.draw_status(ui, status)
        ui.bind("ctrl+v", partial(forces.paste, self.editor, partial(self._armies.paste, from_clipboard=True)))
        ui.bind("ctrl+x", partial(forces.cut, self.editor))
        ui.bind("ctrl+f", self._search)
        ui.bind("ctrl+shift+z", partial(self._table.step, self.doc.redo))
        ui.bind_keys(self._file_actions() + self._view_actions())

    def _draw_left(self, ui: Canvas, rect: Rect) -> None:
        ui.panel(rect)
        rect.inflate_ip(-ui.px(24), -ui.px(16))
        tabs(ui, cut_top(rect, ui.px(30), ui.px(10)), list(self._panels), self._tab, self._show_tab)
        self._panels[self._tab].draw(ui, rect)

    def _draw_bar(self, ui: Canvas, rect: Rect) -> None:
        app, doc, editor = self._app, self.doc, self.editor
        ui.panel(rect)
        ui.box(Rect(rect.x, rect.bottom - 1, rect.w, 1), styles.LINE, 0)
        row, gap = rect.inflate(-ui.px(24), -ui.px(16)), ui.px(6)
        tip = "Start the battle. You can come back to the editor."
        ui.button("Play", cut_right(row, ui.px(84), gap), partial(self._play, True), "f5", tip, primary=True)
        tip = "Have the computer fight it many times, to see whether it is fair"
        ui.button("Balance", cut_right(row, ui.px(84), gap), self._check_balance, "b", tip)
        place = cut_right(row, ui.button_width("Help"), 2 * gap)
        ui.button("Help", place, partial(show_help, app), "f1", "The controls", quiet=True)
        for label, actions in (("Menu", self._file_actions), ("View", self._view_actions)):
            place = cut_left(row, ui.button_width(label), gap)
            ui.button(label, place, partial(app.open, Menu(actions(), place)), quiet=True)
        measuring = isinstance(editor.tool, RulerTool)
        use = partial(setattr, editor, "tool")
        tools = [
            Action("Undo", partial(self._table.step, doc.undo), "ctrl+z", enabled=doc.can_undo),
            Action("Redo", partial(self._table.step, doc.redo), "ctrl+y", enabled=doc.can_redo),
            Action("Save", self.file.save, "ctrl+s"),
            Action("Select", partial(use, None), "v", "Select, move and reshape", on=editor.tool is None),
            Action("Measure", partial(use, None if measuring else RulerTool(editor)), "m", on=measuring),
        ]
        toolbar(ui, cut_left(row, sum(ui.button_width(tool.label) + gap for tool in tools), gap), tools, quiet=True)
        title = f"{doc.scenario.name} (not saved)" if doc.unsaved else doc.scenario.name
        name = ui.text(title, row, styles.MUTED, align="right")
        ui.control("", name, partial(self._show_tab, "Battle"), "Rename it under Battle")

    def _file_actions(self) -> list[Action | None]:
        app = self._app
        new = [
            Action(f"New {rules.title.lower()}", partial(app.navigator.edit_new, rules)) for rules in RULESETS.values()
        ]
        return [
            *new,
            Action("Open…", app.navigator.ask_to_edit, "ctrl+o"),
            Action("Save", self.file.save, "ctrl+s"),
            Action("Save as…", self.file.save_as, "ctrl+shift+s"),
            None,
            Action("Deploy first", partial(self._play, False), tip="Play, after placing the pieces as you like"),
            None,
            Action("Settings…", app.navigator.show_settings, "ctrl+,"),
            Action("Start screen", app.leave_screen, "ctrl+w"),
            Action("Quit", app.quit, "ctrl+q"),
        ]

    def _view_actions(self) -> list[Action | None]:
        app = self._app
        return [
            *self.editor.view.actions(),
            None,
            Action("Full screen", app.toggle_full_screen, "f11", on=app.full_screen),
        ]

    # Commands

    def _show_tab(self, name: str) -> None:
        if name != self._tab:
            self._tab, self.editor.tool = name, None
            self.editor.picks_aims = name == "Aims"

    def _search(self) -> None:
        self._show_tab("Armies")
        self._app.focus_on(self._armies.list.search)

    def _go_to(self, fault: Fault) -> None:
        """Shows the place where a problem can be mended."""
        if fault.part in ("piece", "terrain") and fault.number is not None:
            self.editor.show_fault(fault)
        elif fault.part == "objective" or fault.key == "deploy":
            self._show_tab("Aims")
            self.editor.show_fault(fault)
        elif fault.part == "creature" and fault.number is not None:
            fix_creature(self.editor, list(self.doc.scenario.creatures)[fault.number], fault.cause)
        elif fault.part == "side" or fault.key == "side":
            self._show_tab("Sides")
        else:
            self._show_tab({"armies": "Armies", "background": "Terrain"}.get(fault.key, "Battle"))

    def _is_ready(self) -> bool:
        if faults := blocking_problems(self.doc):
            show_problems(self._app, "The battlefield is not ready", BadFile(*faults))
        return not faults

    def _play(self, begin: bool) -> None:
        if self._is_ready():
            match = new_battle(self.doc.scenario)
            if begin:
                match.give(Begin())
            self.editor.tool = None
            self.file.autosave()
            self._app.navigator.play(match, over=True)

    def _check_balance(self) -> None:
        if self._is_ready():
            self._stop_balance()
            self._balance = BalanceDialog(self._app, self.doc.rules, self.doc.board)
            self._app.open(self._balance)
