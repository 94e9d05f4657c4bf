"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt) read as a table with a picture and walls."""

import base64
import io
import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from game.board.battlefield import FEET_PER_INCH, Setting
from game.board.terrain import TerrainKind
from game.files import limits
from game.files.disk import read_text
from game.files.map_walls import Line, wall_outlines
from game.files.pictures import SUFFIX_OF_FORMAT, decode_picture
from game.files.problems import BadFile, bad_file
from game.files.replacing import write_anew
from game.files.scenarios.document import BackgroundEntry, Scenario, SideEntry, TerrainEntry
from game.files.tables import validated
from game.frozen import frozen
from game.geometry.shapes import Point
from game.rules.common.modes import INDOORS

# Parsed JSON takes far more memory than its text, so its values are counted first.
_MOST_JSON_VALUES = 10 * limits.MAP_WALL_POINTS
_NONE_IS_EMPTY = BeforeValidator(lambda value: [] if value is None else value)


class _Part(BaseModel):
    """Exporters add keys of their own, which are ignored."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Squares(_Part):
    x: Annotated[float, Field(ge=-1e6, le=1e6)]
    y: Annotated[float, Field(ge=-1e6, le=1e6)]


class _Resolution(_Part):
    map_origin: _Squares | None = None
    map_size: _Squares


class _Portal(_Part):
    bounds: list[_Squares]
    closed: bool = True


class _MapFile(_Part):
    resolution: _Resolution
    line_of_sight: Annotated[list[list[_Squares]], _NONE_IS_EMPTY] = []
    objects_line_of_sight: Annotated[list[list[_Squares]], _NONE_IS_EMPTY] = []
    portals: Annotated[list[_Portal], _NONE_IS_EMPTY] = []
    image: str | None = None


@frozen
class ImportedMap:
    name: str
    size_in: Point
    terrain: tuple[TerrainEntry, ...]
    """Walls, doors and windows. The last two are numbered."""
    picture: bytes
    """As the map holds it; empty if it has none."""
    suffix: str
    warnings: tuple[str, ...]

    def scenario(self, beside: Path) -> Scenario:
        """A battlefield with two sides and no pieces. Writes the picture next to the file `beside`."""
        return Scenario(
            name=self.name,
            board=self.size_in,
            background=BackgroundEntry(path=str(self.write_picture(beside))) if self.picture else None,
            sides=(SideEntry(name="Blue", home="south"), SideEntry(name="Red", home="north")),
            terrain=self.terrain,
            options=self.options,
        )

    @property
    def options(self) -> dict[str, Setting]:
        """A map with walls is taken to have a roof."""
        return {INDOORS.name: True} if self.terrain else {}

    def write_picture(self, beside: Path) -> Path:
        """Writes the picture under the stem of `beside`, and never over another picture. Raises BadFile."""
        path = beside.absolute().with_suffix(self.suffix)
        # The battlefield is about to be written at `beside`, whatever its name ends with.
        return write_anew(path.with_stem(f"{path.stem}-2") if path == beside.absolute() else path, self.picture)


def read_map(path: Path, feet_per_square: float = 5) -> ImportedMap:
    """Raises BadFile. Nothing is written."""
    if path.suffix.lower() in (*SUFFIX_OF_FORMAT.values(), ".jpeg"):
        advice = "Lay it down in the editor, or name it as a scenario's background."
        raise bad_file(f"It is a plain picture, not a Universal VTT map. {advice}", path)
    text = read_text(path, limits.MAP_BYTES)
    name = "".join(filter(str.isprintable, path.stem))[: limits.NAME_LENGTH].strip() or "Map"
    try:
        return _imported(name, validated(_MapFile, _parsed(text)), feet_per_square)
    except BadFile as error:
        raise error.within(str(path)) from error


def _parsed(text: str) -> dict[str, Any]:
    if sum(map(text.count, ",[{")) > _MOST_JSON_VALUES:
        raise _too_many_points()
    try:
        raw = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise bad_file(f"It is not a Universal VTT map, which is JSON: {error}.") from error
    if not isinstance(raw, dict) or "resolution" not in raw:
        raise bad_file('It is not a Universal VTT map: it has no "resolution".')
    return raw


def _too_many_points() -> BadFile:
    return bad_file(f"The map is over the limit of {limits.MAP_WALL_POINTS:,} wall points.")


def _imported(name: str, file: _MapFile, feet_per_square: float) -> ImportedMap:
    squares = (file.resolution.map_size.x, file.resolution.map_size.y)
    square_in = feet_per_square / FEET_PER_INCH
    width_in, height_in = (round(each * square_in, 4) for each in squares)
    if min(squares) <= 0:
        raise bad_file("It must be more than 0 each way.", "resolution.map_size")
    if not all(0.1 <= each <= limits.TABLE_IN for each in (width_in, height_in)):
        table = f'At {feet_per_square:g} feet to a square the table is {width_in:g}" by {height_in:g}"'
        raise bad_file(f'{table}, outside the limit of 0.1" to {limits.TABLE_IN:,}".')
    terrain, size_in = _terrain(file, squares, square_in)
    picture, suffix, notes = _picture(file.image or "", squares)
    if not terrain:
        notes.append("The map has no walls. Draw any terrain in the editor.")
    return ImportedMap(name, size_in, terrain, picture, suffix, tuple(notes))


def _terrain(file: _MapFile, squares: Point, square_in: float) -> tuple[tuple[TerrainEntry, ...], Point]:
    origin = file.resolution.map_origin or _Squares(x=0, y=0)

    def on_map(lines: list[list[_Squares]]) -> list[Line]:
        return [[(point.x - origin.x, point.y - origin.y) for point in line] for line in lines]

    lines: dict[TerrainKind, list[Line]] = {
        "wall": on_map(file.line_of_sight + file.objects_line_of_sight),
        "door": on_map([portal.bounds for portal in file.portals if portal.closed]),
        # Map makers write a window as a portal that is not closed, since light passes it.
        "window": on_map([portal.bounds for portal in file.portals if not portal.closed]),
    }
    if sum(len(line) for kind in lines for line in lines[kind]) > limits.MAP_WALL_POINTS:
        raise _too_many_points()
    outlines, size_in = wall_outlines(lines, squares, square_in)
    terrain = tuple(
        TerrainEntry(kind=kind, name="" if kind == "wall" else f"{kind} {number}", outline=outline)
        for kind in outlines
        for number, outline in enumerate(outlines[kind], 1)
    )
    return terrain, size_in


def _picture(encoded: str, squares: Point) -> tuple[bytes, str, list[str]]:
    """The picture's bytes and suffix, and any warning."""
    if not encoded:
        return b"", "", ["The map has no picture."]
    try:
        data = base64.b64decode(encoded.rpartition(",")[2] + "==")
        image, suffix = decode_picture(io.BytesIO(data))
    except BadFile as error:
        raise error.within("image") from error
    except ValueError as error:
        raise bad_file("It is damaged: it is not base64.", "image") from error
    if abs(image.width * squares[1] / (image.height * squares[0]) - 1) > 0.02:
        return data, suffix, ["The picture is not the shape of the map's grid, so the walls may not line up."]
    return data, suffix, []
