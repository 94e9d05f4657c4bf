"""The files of a scenario's pictures: its background, and those of its pieces and creatures."""

import itertools
from collections.abc import Callable
from functools import cache
from pathlib import Path

from game.files.paths import is_file
from game.files.pictures import picture_warning, portrait_problem
from game.files.scenarios.document import Scenario
from game.files.text import BadFile, Problem, write_whole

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
    stems = itertools.chain([source.stem], (f"{source.stem}-{number}" for number in itertools.count(2)))
    try:
        data = source.read_bytes()
        copies = (target / (stem + source.suffix) for stem in stems)
        copy = next(each for each in copies if not each.exists() or (is_file(each) and each.read_bytes() == data))
    except OSError as error:
        raise BadFile(Problem(str(source), f"Cannot copy the picture: {error.strerror}.")) from error
    if not copy.exists():
        write_whole(copy, data)
    return str(copy)
