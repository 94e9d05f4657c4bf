"""Saving the document, and not losing it."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from game.files import limits
from game.files.scenarios import Scenario, write_scenario
from game.files.text import BadFile, Problem, key, read_text, write_whole
from game.folders import SCENARIOS, battlefields_folder
from game.ui.app import App
from game.ui.editor.document import Document
from game.ui.editor.edits import NEW_NAME, name_after
from game.ui.editor.maps import imported_pictures
from game.ui.kit import Action, Dialog, choose_file, show_problems

Then = Callable[[], object] | None


def _is_users(path: Path | None) -> bool:
    """A built-in battlefield is never written over."""
    return path is not None and not path.resolve().is_relative_to(SCENARIOS.resolve())


def save(app: App, doc: Document, then: Then = None) -> None:
    """Calls `then` only once the file is written."""
    if not doc.path or not _is_users(doc.path):
        save_as(app, doc, then)
    elif _has_comments(doc.path):
        text = f"{doc.path.name} has comments. The editor writes the file afresh, without them."
        actions = [
            Action("Cancel", None),
            Action("Save over it", partial(_write, app, doc, then, doc.path)),
            Action("Save as…", partial(save_as, app, doc, then), primary=True),
        ]
        app.open(Dialog("Lose the comments?", lambda column: column.paragraph(text), actions, 460))
    else:
        _write(app, doc, then, doc.path)


def save_as(app: App, doc: Document, then: Then = None) -> None:
    path = doc.path if doc.path and _is_users(doc.path) else battlefields_folder() / f"{_stem(doc.scenario)}.toml"
    choose_file(app, "Save the battlefield", path.parent, (".toml",), partial(_write, app, doc, then), path.name)


def _stem(scenario: Scenario) -> str:
    return "-".join(re.findall(r"\w+", key(scenario.name)))[:60] or "battlefield"


def _has_comments(path: Path) -> bool:
    try:
        return bool(re.search(r"""(?m)^[^"'\n]*#|["'][ \t]+#""", read_text(path, limits.SCENARIO_BYTES)))
    except BadFile:
        return False


def _write(app: App, doc: Document, then: Then, path: Path) -> None:
    if doc.scenario.name == NEW_NAME and path.stem != _stem(doc.scenario):
        doc.change(name=name_after(path))
    try:
        write_scenario(_with_picture_beside(doc.scenario, path.parent), path)
    except BadFile as error:
        elsewhere = Action("Save somewhere else…", partial(save_as, app, doc, then))
        show_problems(app, "The battlefield was not saved", error, [elsewhere])
        return
    doc.path, doc.saved = path, doc.scenario
    app.toast(f"Saved as {path.name}")
    if then:
        then()


def _with_picture_beside(scenario: Scenario, folder: Path) -> Scenario:
    """An imported map's picture is copied next to the file, so that the two can be handed on together."""
    background = scenario.background
    if not background or (source := Path(background.path)).parent != imported_pictures() or not source.is_file():
        return scenario
    copy = folder.absolute() / source.name
    try:
        if not copy.exists():
            write_whole(copy, source.read_bytes())
    except OSError as error:
        raise BadFile(Problem(str(source), f"Cannot read the picture: {error.strerror}.")) from error
    return scenario.model_copy(update={"background": background.model_copy(update={"path": str(copy)})})


def before_losing(app: App, doc: Document, then: Callable[[], object]) -> None:
    """Asks about unsaved work, if there is any, before `then`."""
    if not doc.unsaved:
        then()
        return
    actions = [
        Action("Cancel", None),
        Action("Discard", then),
        Action("Save", partial(save, app, doc, then), primary=True),
    ]
    text = f"{doc.scenario.name} has changes that are not saved."
    app.open(Dialog("Save the battlefield?", lambda column: column.paragraph(text), actions, 460))


def rescue(doc: Document) -> str:
    """Writes unsaved work to a file of its own, and says where."""
    if not doc.unsaved:
        return ""
    path = battlefields_folder() / f"{_stem(doc.scenario)}-rescued-{datetime.now():%Y%m%d-%H%M%S}.toml"
    try:
        write_scenario(doc.scenario, path)
    except BadFile as error:
        return f"The battlefield could not be rescued. {error}"
    return f"The battlefield is safe in {path}."
