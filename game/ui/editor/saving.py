"""Saving and autosaving the battlefield that is being edited."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.editor_autosave import EditorAutosaver, Origin
from game.files.paths import file_stem, unused_path
from game.files.problems import BadFile
from game.files.replacing import ChangedOnDisk, FileVersion
from game.files.scenarios import Scenario, write_scenario
from game.files.scenarios.picture_files import with_pictures_beside
from game.folders import SCENARIOS, battlefields_folder
from game.ui.app import App
from game.ui.editor.document import Document
from game.ui.editor.edits import NEW_NAME, name_after
from game.ui.kit import Action, choose_file, question, show_problems

Then = Callable[[], object] | None

_POLL_S = 0.2


class DocumentFile:
    """Where a document is kept. `recovered` is the autosave that it was read from, if any."""

    def __init__(self, app: App, doc: Document, origin: Origin, recovered: Path | None) -> None:
        self._app, self._doc = app, doc
        self.origin = origin
        self.autosaver = EditorAutosaver(recovered)
        self._autosaved: Scenario | None = None
        self._discarded = self._failure_shown = False
        if recovered:
            doc.saved, self._autosaved = None, doc.scenario

    @property
    def _own_path(self) -> Path | None:
        """A built-in battlefield is never written over."""
        path = self.origin.path
        return None if path and path.resolve().is_relative_to(SCENARIOS.resolve()) else path

    def save(self, then: Then = None) -> None:
        """Calls `then` only once the file is written."""
        if path := self._own_path:
            self._write(then, path, self.origin.version)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        path = self._own_path or unused_path(
            battlefields_folder(), file_stem(self._doc.scenario.name, "battlefield"), ".toml"
        )
        choose_file(self._app, "Save the battlefield", path.parent, (".toml",), partial(self._write, then), path.name)

    def _write(self, then: Then, path: Path, expected: FileVersion | None = None) -> None:
        app, doc = self._app, self._doc
        if doc.scenario.name == NEW_NAME and path.stem != file_stem(NEW_NAME, "battlefield"):
            doc.change(name=name_after(path))
        elsewhere = partial(self.save_as, then)
        try:
            written = write_scenario(with_pictures_beside(doc.scenario, path.parent), path, expected, self._own_path)
        except ChangedOnDisk:
            text = "It was changed outside this window. If you replace it, a copy of that version is kept."
            answers = Action("Replace", partial(self._write, then, path)), Action("Save as…", elsewhere, primary=True)
            question(app, f"{path.name} has changed on disk", text, Action("Cancel", None), *answers)
        except BadFile as error:
            show_problems(app, "The battlefield was not saved", error, [Action("Save somewhere else…", elsewhere)])
        else:
            self.origin, doc.saved = Origin(path, written.version), doc.scenario
            app.toast(f"Saved as {path.name}. {written.notice}".strip())
            if then:
                then()

    def before_leaving(self, then: Callable[[], object]) -> None:
        """Asks about unsaved work, if there is any, before `then`."""

        def discard() -> None:
            self._discarded = True
            then()

        if self._doc.unsaved:
            text = f"{self._doc.scenario.name} has changes that are not saved."
            answers = Action("Discard", discard), Action("Save", partial(self.save, then), primary=True)
            question(self._app, "Save the battlefield?", text, Action("Cancel", None), *answers)
        else:
            then()

    def autosave(self) -> None:
        """Brings the autosave up to date in the background, and has the window drawn again once that is done."""
        unsaved = self._doc.scenario if self._doc.unsaved and not self._discarded else None
        if unsaved is not self._autosaved:
            self._autosaved = unsaved
            self.autosaver.note(unsaved, self.origin)
        if self.autosaver.busy or (self.autosaver.failure and not self._failure_shown):
            self._app.wake_in(_POLL_S)
        self._failure_shown = bool(self.autosaver.failure)

    def finish_autosave(self) -> str:
        """Waits for the autosave, trying again if it has failed. Returns a sentence on where any unsaved work is."""
        self.autosave()
        self.autosaver.wait()
        if self.autosaver.failure:
            self.autosaver.note(self._autosaved, self.origin)
            self.autosaver.wait()
        if self.autosaver.failure:
            return f"The battlefield could not be autosaved. {self.autosaver.failure}"
        return f"The unsaved battlefield is safe in {self.autosaver.path}" if self._autosaved else ""
