"""The save and the log that are written after an unexpected error."""

import contextlib
import platform
import tempfile
import traceback
from pathlib import Path

from game import __version__
from game.engine.match import Match
from game.files.disk import write_whole
from game.files.paths import dated_name
from game.files.problems import BadFile
from game.files.saves import SUFFIX, save_battle, saves_folder


def rescue(match: Match | None, error: BaseException) -> str:
    """Writes a log of `error` and a save of the battle, and returns a message that says where. It never raises."""
    name = f"rescue-{dated_name()}"
    log = f"Musterfield {__version__}, Python {platform.python_version()}, {platform.system()}\n\n"
    log += "".join(traceback.format_exception(error))
    for folder in (saves_folder, lambda: Path(tempfile.gettempdir())):
        with contextlib.suppress(BadFile, OSError):
            log_path = folder() / f"{name}.log"
            write_whole(log_path, log.encode(errors="replace"))
            saved = _rescued(match, log_path.with_suffix(SUFFIX)) if match else ""
            return f"{saved}The details of the error are in {log_path}"
    return "Neither a rescue save nor a log could be written."


def _rescued(match: Match, path: Path) -> str:
    try:
        save_battle(match, path)
    except Exception:  # The error that led here may have left the match in any state.
        return "The battle could not be saved, so continue from its last autosave. "
    return f"The battle is saved in {path}\n"
