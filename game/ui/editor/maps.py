"""Background pictures and their scale, and Universal VTT maps."""

import math
from functools import partial
from pathlib import Path
from typing import Any

from game.board.battlefield import FEET_PER_INCH
from game.files import limits
from game.files.maps import read_map
from game.files.pictures import read_picture
from game.files.problems import BadFile
from game.files.scenarios import BackgroundEntry
from game.folders import home
from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.ui.editor import edits
from game.ui.editor.editor_context import EditorContext
from game.ui.editor.tool import Tool
from game.ui.kit import Number, Values, ask, choose_file, show_problems
from game.ui.navigator import MAP_SUFFIXES, PICTURE_SUFFIXES
from game.ui.option_fields import is_old_school
from game.ui.table.view import CLICK_PX

_USUAL_SQUARE_FT = 5


def imported_pictures() -> Path:
    """Where a map's picture waits until its battlefield is saved."""
    return home() / "maps"


def ask_for_picture(editor: EditorContext) -> None:
    choose_file(editor.app, "A background picture", None, PICTURE_SUFFIXES, partial(lay_map, editor))


def ask_for_map(editor: EditorContext) -> None:
    choose_file(editor.app, "Import a Universal VTT map", None, MAP_SUFFIXES, partial(lay_map, editor))


def lay_map(editor: EditorContext, path: Path) -> None:
    (_import_map if path.suffix.lower() in MAP_SUFFIXES else _lay_picture)(editor, path)


def _lay(editor: EditorContext, path: Path, **keys: Any) -> None:
    scenario = editor.doc.scenario
    of_last_map = scenario.background and edits.name_after(Path(scenario.background.path))
    name = edits.name_after(path) if scenario.name in (edits.NEW_NAME, of_last_map) else scenario.name
    editor.replace_keeping_on_table(scenario.model_copy(update=keys | {"name": name}))


def _lay_picture(editor: EditorContext, path: Path) -> None:
    """The table keeps its width and takes the picture's shape, until the scale is set."""
    try:
        picture = read_picture(path)
    except BadFile as error:
        show_problems(editor.app, f"{path.name} cannot be used", error)
        return
    width_in = editor.doc.scenario.board[0]
    depth_in = min(limits.TABLE_IN, max(1, round(width_in * picture.height / picture.width, 3)))
    _lay(editor, path, board=(width_in, depth_in), background=BackgroundEntry(path=str(path.absolute())))
    start_scaling(editor)


def start_scaling(editor: EditorContext) -> None:
    editor.tool = Scaling(editor)
    editor.select()


class Scaling(Tool):
    """Two clicks, or a drag, and then the distance between them."""

    hint = "To set the scale, click two places on the picture whose distance apart you know. Esc leaves it as it is."

    def __init__(self, editor: EditorContext) -> None:
        self._editor = editor
        self._start: Point | None = None
        self._end: Point | None = None

    def press(self, point: Point) -> None:
        self._start, self._end = self._start or point, None

    def release(self, point: Point) -> None:
        editor = self._editor
        if self._start and math.dist(self._start, point) * editor.camera.scale > 2 * CLICK_PX:
            self._end, apart_in = point, math.dist(self._start, point)
            feet = Number("feet", "Distance, feet", round(apart_in * FEET_PER_INCH, 1), 0.1, 100_000, whole=False)
            text = "How far apart are those two places on the ground? The table takes the picture's new size."
            ask(editor.app, "The picture's scale", [feet], partial(self._rescale, apart_in), "Set the scale", text)

    def _rescale(self, apart_in: float, values: Values) -> None:
        editor = self._editor
        scenario, factor = editor.doc.scenario, values["feet"] / FEET_PER_INCH / apart_in
        if picture := scenario.background:
            width_in, depth_in = (round(length * factor, 3) for length in picture.size or scenario.board)
            if not 1 <= min(width_in, depth_in) <= max(width_in, depth_in) <= limits.TABLE_IN:
                table = f'The table would be {width_in:g}" by {depth_in:g}"'
                raise ValueError(f'{table}. It must be from 1" to {limits.TABLE_IN:,}" each way.')
            keys = {"board": (width_in, depth_in), "background": BackgroundEntry(path=picture.path)}
            editor.doc.replace(edits.with_scaled_places(scenario, factor, picture.at).model_copy(update=keys))
            editor.app.toast(f'The table is now {width_in:.4g}" by {depth_in:.4g}".')
        editor.tool = None

    def draw(self, pen: Overlay) -> None:
        if self._end and not self._editor.app.modal:
            self._start = self._end = None
        ends = [*filter(None, [self._start]), self._end or self._editor.point]
        if self._start:
            pen.line(ends, THEME.ink, 4)
            pen.line(ends, THEME.accent, 2)
        for end in ends:
            pen.ring(end, THEME.ink, 8, 4)
            pen.ring(end, THEME.accent, 7)


def _import_map(editor: EditorContext, path: Path) -> None:
    """Asks for the size of a square. The map then replaces the table, its picture and its terrain, as one step."""

    def submit(values: Values) -> None:
        imported = read_map(path, values["feet"])
        picture = imported.picture and imported.write_picture(imported_pictures() / path.name)
        background = BackgroundEntry(path=str(picture)) if picture else None
        options = {**editor.doc.scenario.options, **imported.options}
        _lay(editor, path, board=imported.size_in, background=background, terrain=imported.terrain, options=options)
        editor.tool = None
        editor.select()
        for warning in imported.warnings:
            editor.app.toast(warning)

    text, close_up = "Its walls, doors and windows become terrain", is_old_school(editor.doc.rules)
    text += ", in place of the terrain that is there now." if editor.doc.scenario.terrain else "."
    if not close_up:
        text += f" Most maps are drawn at {_USUAL_SQUARE_FT} feet to a square, but armies need 20 or more to have room."
    usual_ft = _USUAL_SQUARE_FT if close_up else 4 * _USUAL_SQUARE_FT
    feet = Number("feet", "Feet to a square", usual_ft, 0.1, 10_000, whole=False)
    ask(editor.app, f"Import {path.name}", [feet], submit, "Import", text)
