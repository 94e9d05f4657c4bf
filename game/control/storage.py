"""The files that hold a battle in play: the user's save and the autosaves."""

import sys
from pathlib import Path

from game.engine.match import Match
from game.files.autosave import Autosaver
from game.files.replacing import Written, version_of
from game.files.rescue import rescue
from game.files.saves import Snapshot, write_save


class Storage:
    def __init__(self, match: Match, path: Path | None) -> None:
        self.path = path
        """The save that the battle was opened from or last written to."""
        self.autosaver = Autosaver()
        self._match = match
        self._on_disk = version_of(path) if path else None
        self._needs_keeping = False
        # Merely looking at a battlefield must not displace the last real battle.
        if match.orders or match.undone:
            self.note_change()
            self._needs_keeping = path is None

    def note_change(self) -> None:
        self._needs_keeping = True
        self.autosaver.note(self._match)

    def save(self, path: Path, checked: bool) -> Written:
        """Raises BadFile; if `checked`, ChangedOnDisk for a file that has changed since it was opened or saved."""
        written = write_save(Snapshot.of(self._match), path, self._on_disk if checked else None)
        self.path, self._on_disk, self._needs_keeping = path, written.version, False
        return written

    def would_be_lost(self) -> bool:
        """Whether the battle as it stands is in no file, even after another try at autosaving."""
        self.autosaver.flush()
        return self._needs_keeping and bool(self.autosaver.failure)

    def abandon(self) -> None:
        """Records that the user agrees to lose what is not saved."""
        self._needs_keeping = False

    def rescue(self, error: Exception) -> str:
        """Writes a save and a log of `error` wherever it can, and returns a message that says where."""
        return rescue(self._match, error)

    def close(self) -> None:
        self.autosaver.close()
        # Ctrl+C in the terminal, or a screen that keeps failing, closes the battle with no chance to ask.
        if self.would_be_lost():
            print(self.autosaver.failure, self.rescue(OSError(self.autosaver.failure)), file=sys.stderr)
