"""Where the program's own data and the user's data live."""

import importlib.util
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it one level up.
_DATA = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _DATA / "assets"
SCENARIOS = _DATA / "scenarios"


def home() -> Path:
    """The folder for saves, autosaves, creatures and settings. It may not exist yet."""
    return Path(os.environ.get("MUSTERFIELD_HOME") or platformdirs.user_data_dir("musterfield", False))


def battlefields_folder() -> Path:
    """Where the editor offers to save, and where the start screen looks for the user's own."""
    return home() / "battlefields"


def package_folder(name: str) -> Path:
    """The folder of an installed package whose data alone is used, found without importing it."""
    if (spec := importlib.util.find_spec(name)) is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"No module named {name!r}")
    return Path(next(iter(spec.submodule_search_locations)))
