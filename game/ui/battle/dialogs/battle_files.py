"""Saving the battle, leaving it, and writing its report and its counters."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.control import GAME_MASTER
from game.files.autosave import file_stem
from game.files.replacing import ChangedOnDisk, Written
from game.files.saves import SUFFIX, saves_folder
from game.files.text import BadFile
from game.ui.app import App
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.views import view_name, view_names
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Row,
    Run,
    Switch,
    Values,
    ask,
    choose_file,
    draw_frame,
    question,
    show_problems,
    unused_path,
)


def save(context: BattleContext, then: Run | None = None) -> None:
    """Calls `then` only once the file is written."""
    if context.control.storage.path:
        _save_to(context, then, context.control.storage.path, checked=True)
    else:
        save_as(context, then)


def save_as(context: BattleContext, then: Run | None = None) -> None:
    _choose(context, "Save the battle", SUFFIX, partial(_save_to, context, then))


def before_leaving(context: BattleContext, then: Run) -> None:
    """Calls `then`, after a question if leaving would lose the battle."""

    def abandon() -> None:
        context.control.storage.abandon()
        then()

    if context.control.storage.would_be_lost():
        text = f"{context.control.storage.autosaver.failure} If you leave now, your latest orders are lost."
        _ask(context, "The battle is not saved", text, Action("Leave without saving", abandon), then)
    else:
        then()


def start_another(context: BattleContext, after_orders: int | None = None) -> None:
    """Puts a new battle in this one's place: from the same deployment, or from after so many orders."""

    def start() -> None:
        app, control = context.app, context.control
        match = control.rematch() if after_orders is None else control.branch(after_orders)
        app.back()
        app.navigator.play(match, over=True)
        if not control.storage.autosaver.failure:
            app.toast("This is a new battle. The old one is among the autosaves.")

    before_leaving(context, start)


def export_report(context: BattleContext) -> None:
    # The report's and the printer's libraries are slow to load, and most battles never need them.
    from game.render.report import write_report

    def choose(seat: str | None) -> None:
        write = partial(write_report, context.control.view(seat))
        _choose(context, "Write the battle report", ".html", partial(_export, context, write))

    if context.screen.keeps_secrets:
        board = context.battle.board
        views = view_names(board)
        shown = next(seat for seat, name in views.items() if name == view_name(board, context.battle.side))
        rows: list[Row] = [Choice("seat", "It tells", shown, views)]
        ask(context.app, "Battle report", rows, lambda values: choose(values["seat"]), "Choose a file", width=560)
    else:
        choose(GAME_MASTER)


def export_counters(context: BattleContext) -> None:
    from game.render.printing import write_counters

    def choose(values: Values) -> None:
        write = partial(write_counters, context.rules, context.battle.board, **values)
        _choose(context, "Write the counters", ".pdf", partial(_export, context, write))

    scales = {1.0: "True size", 2.0: 'Double: 5 feet to a 1" square', 0.5: "Half size", 0.25: "Quarter size"}
    fields: list[Row] = [
        Choice("paper", "Paper", "a4", {"a4": "A4", "letter": "Letter"}),
        Choice("scale", "Scale", 1.0, scales),
        Switch("with_map", "The map too, in tiles", False),
    ]
    ask(context.app, "Counters to print", fields, choose, "Choose a file")


def _ask(context: BattleContext, title: str, text: str, risky: Action, then: Run | None) -> None:
    elsewhere = Action("Save as…", partial(save_as, context, then), primary=True)
    question(context.app, title, text, Action("Cancel", None), risky, elsewhere)


def _choose(context: BattleContext, title: str, suffix: str, then: Callable[[Path], object]) -> None:
    own = context.control.storage.path
    path = (
        own.with_suffix(suffix) if own else unused_path(saves_folder(), file_stem(context.battle.board.field), suffix)
    )
    choose_file(context.app, title, path.parent, (suffix,), then, save_as=path.name)


def _save_to(context: BattleContext, then: Run | None, path: Path, checked: bool = False) -> None:
    try:
        written = context.control.storage.save(path, checked)
    except ChangedOnDisk:
        text = f"{path.name} has changed on disk since this battle was opened or saved. Replacing it keeps a copy."
        _ask(context, "The file has changed", text, Action("Replace it", partial(_save_to, context, then, path)), then)
    except BadFile as error:
        elsewhere = Action("Save somewhere else…", partial(save_as, context, then))
        show_problems(context.app, f"{path.name} was not written", error, [elsewhere])
    else:
        context.app.toast(f"Saved in {path}. {written.notice}" if written.copy else f"Saved in {path}")
        if then:
            then()


def _export(context: BattleContext, write: Callable[[Path], Written], path: Path) -> None:
    context.app.open(_ExportNotice(context.app, write, path))


class _ExportNotice:
    """Says that a file is being written, and then writes it. Only the main thread may draw, so the window waits."""

    def __init__(self, app: App, write: Callable[[Path], Written], path: Path) -> None:
        self._app, self._write, self._path = app, write, path
        self._drawn = False

    def draw(self, ui: Canvas) -> None:
        ui.text("Esc cancels.", draw_frame(ui, f"Writing {self._path.name}…", (ui.px(460), ui.px(20)), []))
        self._drawn = True
        self._app.wake_in(0)

    def poll(self) -> None:
        if not self._drawn:
            return
        app, path = self._app, self._path
        app.dismiss(self)
        try:
            text = f"{path}\n{self._write(path).notice}".strip()
        except BadFile as error:
            show_problems(app, f"{path.name} was not written", error)
            return
        show = partial(webbrowser.open, path.resolve().as_uri())
        question(app, f"{path.name} is written", text, Action("Close", None), Action("Open it", show, primary=True))
