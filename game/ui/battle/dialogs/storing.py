"""Saving the battle, and writing its report and its counters."""

import re
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from game.files.saves import SUFFIX, save_battle, saves_folder
from game.files.text import BadFile
from game.ui.battle.stage import Stage
from game.ui.kit import Action, Choice, Dialog, ask, choose_file, show_problems


def save(stage: Stage) -> None:
    if stage.sitting.path:
        _save_to(stage, stage.sitting.path)
    else:
        save_as(stage)


def save_as(stage: Stage) -> None:
    _choose(stage, "Save the battle", SUFFIX, partial(_save_to, stage))


def export_report(stage: Stage) -> None:
    # The report's and the printer's libraries are slow to load, and most battles never need them.
    from game.render.report import write_report

    _choose(stage, "Write the battle report", ".html", partial(_export, stage, partial(write_report, stage.match)))


def export_counters(stage: Stage) -> None:
    from game.render.printing import write_counters

    def choose(paper: Literal["a4", "letter"]) -> None:
        write = partial(write_counters, stage.rules, stage.match.board, paper=paper)
        _choose(stage, "Write the counters", ".pdf", partial(_export, stage, write))

    paper = Choice("paper", "Paper", "a4", {"a4": "A4", "letter": "Letter"})
    ask(stage.app, "Counters to print", [paper], lambda values: choose(values["paper"]), "Choose a file")


def _choose(stage: Stage, title: str, suffix: str, then: Callable[[Path], object]) -> None:
    path = stage.sitting.path
    stem = path.stem if path else re.sub(r"\W+", "-", stage.match.board.field.name.lower()).strip("-")[:60]
    folder = path.parent if path else saves_folder()
    choose_file(stage.app, title, folder, (suffix,), then, save_as=f"{stem or 'battle'}{suffix}")


def _save_to(stage: Stage, path: Path) -> None:
    if _write(stage, partial(save_battle, stage.match), path):
        stage.sitting.path = path
        stage.app.toast(f"Saved in {path}")


def _export(stage: Stage, write: Callable[[Path], object], path: Path) -> None:
    if _write(stage, write, path):
        show = partial(webbrowser.open, path.resolve().as_uri())
        actions = [Action("Close", None), Action("Open it", show, primary=True)]
        stage.app.open(Dialog(f"{path.name} is written", lambda column: column.paragraph(str(path)), actions))


def _write(stage: Stage, write: Callable[[Path], object], path: Path) -> bool:
    try:
        write(path)
    except BadFile as error:
        show_problems(stage.app, f"{path.name} was not written", error)
        return False
    return True
