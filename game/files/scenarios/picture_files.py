"""The files of a scenario's pictures: its background, and those of its pieces and creatures."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from game.files.pictures import picture_warning, portrait_problem
from game.files.problems import bad_file
from game.files.replacing import write_anew
from game.files.scenarios.document import Scenario

FOLDER = "pictures"


def with_portrait_paths(scenario: Scenario, change: Callable[[str], str]) -> Scenario:
    """The scenario with `change` applied to the path of each piece's and each creature's picture."""
    pieces = tuple(
        piece.model_copy(update={"picture": change(piece.picture)}) if piece.picture else piece
        for piece in scenario.pieces
    )
    creatures = {name: entry.with_picture_path(change) for name, entry in scenario.creatures.items()}
    return scenario.model_copy(update={"pieces": pieces, "creatures": creatures})


def with_pictures_beside(scenario: Scenario, folder: Path) -> Scenario:
    """Copies each picture that lies outside `folder` into it, so that the folder can be handed on. Raises BadFile.

    Only what is a picture is copied, and no other file is replaced.
    """
    folder = folder.absolute()
    copied = cache(lambda path: path if portrait_problem(path) else _copy_in(Path(path), folder, folder / FOLDER))
    scenario = with_portrait_paths(scenario, copied)
    if not (background := scenario.background) or picture_warning(background.path):
        return scenario
    path = _copy_in(Path(background.path), folder, folder)
    return scenario.model_copy(update={"background": background.model_copy(update={"path": path})})


def _copy_in(source: Path, folder: Path, target: Path) -> str:
    if source.is_relative_to(folder):
        return str(source)
    try:
        return str(write_anew(target / source.name, source.read_bytes()))
    except OSError as error:
        raise bad_file(f"Cannot copy the picture: {error.strerror}.", source) from error
