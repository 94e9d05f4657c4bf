"""Writing the battle's report and its counters."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.control import GAME_MASTER
from game.files.problems import BadFile
from game.files.replacing import Written
from game.ui.app import App
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.battle_files import choose_destination
from game.ui.battle.dialogs.views import view_name, view_names
from game.ui.kit import Action, Canvas, Choice, Row, Switch, Values, ask, draw_frame, question, show_problems


def export_report(context: BattleContext) -> None:
    def write(seat: str | None, path: Path) -> Written:
        # The report's and the printer's libraries are slow to load, so they wait until the notice is up.
        from game.render.report import write_report

        return write_report(context.control.view(seat), path)

    def choose(seat: str | None) -> None:
        choose_destination(context, "Write the battle report", ".html", partial(_export, context, partial(write, seat)))

    if context.screen.keeps_secrets:
        board = context.battle.board
        views = view_names(board)
        shown = next(seat for seat, name in views.items() if name == view_name(board, context.battle.side))
        rows: list[Row] = [Choice("seat", "It tells", shown, views)]
        ask(context.app, "Battle report", rows, lambda values: choose(values["seat"]), "Choose a file", width=560)
    else:
        choose(GAME_MASTER)


def export_counters(context: BattleContext) -> None:
    def write(values: Values, path: Path) -> Written:
        from game.render.printing import write_counters

        return write_counters(context.rules, context.battle.board, path, **values)

    def choose(values: Values) -> None:
        choose_destination(context, "Write the counters", ".pdf", partial(_export, context, partial(write, values)))

    scales = {1.0: "True size", 2.0: 'Double: 5 feet to a 1" square', 0.5: "Half size", 0.25: "Quarter size"}
    fields: list[Row] = [
        Choice("paper", "Paper", "a4", {"a4": "A4", "letter": "Letter"}),
        Choice("scale", "Scale", 1.0, scales),
        Switch("with_map", "The map too, in tiles", False),
    ]
    ask(context.app, "Counters to print", fields, choose, "Choose a file")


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
