"""Saving the battle, and leaving it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.paths import file_stem, unused_path
from game.files.problems import BadFile
from game.files.replacing import ChangedOnDisk
from game.files.saves import SUFFIX, saves_folder
from game.ui.battle.battle_context import BattleContext
from game.ui.kit import Action, Run, choose_file, question, show_problems


def save(context: BattleContext, then: Run | None = None) -> None:
    """Calls `then` only once the file is written."""
    if context.control.storage.path:
        _save_to(context, then, context.control.storage.path, checked=True)
    else:
        save_as(context, then)


def save_as(context: BattleContext, then: Run | None = None) -> None:
    choose_destination(context, "Save the battle", SUFFIX, partial(_save_to, context, then))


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


def _ask(context: BattleContext, title: str, text: str, risky: Action, then: Run | None) -> None:
    elsewhere = Action("Save as…", partial(save_as, context, then), primary=True)
    question(context.app, title, text, Action("Cancel", None), risky, elsewhere)


def choose_destination(context: BattleContext, title: str, suffix: str, then: Callable[[Path], object]) -> None:
    own, stem = context.control.storage.path, file_stem(context.battle.board.field.name, "battle")
    path = own.with_suffix(suffix) if own else unused_path(saves_folder(), stem, suffix)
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
