"""The parties and armies in the user's library, a file to each."""

from pathlib import Path

from game.files import limits
from game.files.disk import read_text
from game.files.paths import file_stem
from game.files.problems import BadFile
from game.files.replacing import Written, replace_file
from game.files.scenarios.forces import Force, force_text, read_force
from game.folders import home


def forces_folder() -> Path:
    return home() / "forces"


def kept_forces() -> dict[Path, Force | BadFile]:
    """Each file by name, with its force or the reason why it cannot be read."""
    found: dict[Path, Force | BadFile] = {}
    for path in sorted(forces_folder().glob("*.[tT][oO][mM][lL]")):
        try:
            found[path] = read_force(read_text(path, limits.SCENARIO_BYTES), path.parent)
        except BadFile as bad:
            found[path] = bad
    return found


def path_for(name: str) -> Path:
    return forces_folder() / f"{file_stem(name, 'force')}.toml"


def keep_force(force: Force) -> Written:
    """A copy is kept of any namesake that it replaces. Raises BadFile."""
    path = path_for(force.name)
    return replace_file(path, force_text(force, path.parent).encode(errors="replace"), "scenario")
