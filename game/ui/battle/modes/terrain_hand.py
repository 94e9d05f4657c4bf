"""The game master's hand on the terrain: opening, changing, moving, removing and adding it."""

from dataclasses import replace
from functools import partial

from game.board.battlefield import FEET_PER_INCH
from game.board.terrain import OPENINGS, Terrain, TerrainKind
from game.engine.orders import SetTerrain
from game.geometry.outlines import Outline, area_of
from game.geometry.shapes import Point
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common.doors import describe
from game.rules.common.names import capitalised
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.rulings import as_one
from game.ui.battle.modes.mode import Mode, Status
from game.ui.battle.tips import Tip, TipLine
from game.ui.kit import Action, Menu, Number, Values, ask
from game.ui.table.picking import terrain_at
from game.ui.table.sketch import USUAL_SHAPES, Shape, Sketch, rounded, shapes_for, with_bridges
from game.ui.terrain_fields import EFFECTS, KIND_LABELS, terrain_rows

_PICK_PX = 6


def hovered_terrain(mode: Mode) -> int | None:
    """The number of the terrain under the pointer, unless a counter is."""
    context = mode.context
    if not context.pointing or context.hovered(mode.board):
        return None
    outlines = [each.outline for each in mode.board.field.terrain]
    return terrain_at(outlines, context.point, context.inches(_PICK_PX))


def toggling(number: int, terrain: Terrain) -> SetTerrain | None:
    """The order that opens or closes it, if it is a door that is whole."""
    works = terrain.kind == "door" and terrain.state != "broken"
    return SetTerrain(number, replace(terrain, open=not terrain.open)) if works else None


def terrain_actions(mode: Mode, number: int) -> list[Action]:
    context, terrain = mode.context, mode.board.field.terrain[number]
    actions = []
    if order := toggling(number, terrain):
        locking = SetTerrain(number, replace(terrain, locked=not terrain.locked))
        actions.append(Action("Close" if terrain.open else "Open", partial(context.give, order), primary=True))
        actions.append(Action("Unlock" if terrain.locked else "Lock", partial(context.give, locking)))
    return [
        *actions,
        Action(f"Change {terrain.label}…", partial(_ask_to_change, context, number, terrain)),
        Action("Move it", partial(mode.open, MovingTerrain(context, number, context.point))),
        Action("Remove it", partial(context.give, SetTerrain(number, None))),
    ]


def terrain_tip(terrain: Terrain) -> Tip:
    state = capitalised(describe(terrain)) if terrain.kind == "door" else EFFECTS[terrain.kind]
    click = "Click to change, move or remove it"
    if toggling(0, terrain):
        click = f"Click to {'close' if terrain.open else 'open'} it, or right-click for more"
    return [TipLine(capitalised(terrain.label), bold=True), TipLine(state, THEME.muted), TipLine(click, THEME.info)]


def add_terrain_action(mode: Mode) -> Action:
    def draw(kind: TerrainKind) -> None:
        mode.open(AddingTerrain(mode.context, kind, USUAL_SHAPES[kind][0]))

    def choose() -> None:
        kinds = [Action(KIND_LABELS[kind], partial(draw, kind), tip=EFFECTS[kind]) for kind in USUAL_SHAPES]
        mode.context.app.open(Menu(kinds, at=mode.context.app.pointer))

    return Action("Add terrain…", choose, tip="To change terrain that is there, click it")


def _ask_to_change(context: BattleContext, number: int, terrain: Terrain) -> None:
    def submit(values: Values) -> None:
        if (changed := replace(terrain, **values)) != terrain:
            context.submit(SetTerrain(number, changed))

    rows = terrain_rows(terrain, context.battle.board.field.teams)
    ask(context.app, capitalised(terrain.label), rows, submit, "Change")


class MovingTerrain(Mode):
    """The outline follows the pointer until a click puts it down."""

    def __init__(self, context: BattleContext, number: int, grip: Point) -> None:
        super().__init__(context)
        self._number, self._terrain, self._grip = number, self.board.field.terrain[number], grip

    def status(self) -> Status:
        return Status("Game master's hand", f"Click where {self._terrain.label} is to lie.")

    def actions(self) -> list[Action]:
        return [Action("Cancel", self.cancel, key="escape")]

    def click(self) -> None:
        self.context.give(SetTerrain(self._number, replace(self._terrain, outline=self._outline)))

    def draw_over(self, pen: Overlay) -> None:
        pen.fill(area_of(self._outline), THEME.accent, 70, outline_px=2)

    @property
    def _outline(self) -> Outline:
        (x, y), (grip_x, grip_y) = self.context.point, self._grip
        east, south = rounded(self.context.camera, (x - grip_x, y - grip_y))
        return tuple((round(u + east, 4), round(v + south, 4)) for u, v in self._terrain.outline)


class AddingTerrain(Mode):
    shows_zones = False

    def __init__(self, context: BattleContext, kind: TerrainKind, shape: Shape) -> None:
        super().__init__(context)
        self._kind = kind
        self._reshape(shape)

    def status(self) -> Status:
        return Status(f"Adding {KIND_LABELS[self._kind].lower()}", self._sketch.hint)

    def actions(self) -> list[Action]:
        sketch = self._sketch
        shapes = shapes_for(self._kind).items()
        actions = [Action(label, partial(self._reshape, shape), on=shape == sketch.shape) for shape, label in shapes]
        if sketch.shape in ("line", "wall"):
            actions.append(Action(f"{self.context.rules.distance(sketch.width_in)} wide…", self._ask_width))
        if self._kind not in OPENINGS and sketch.shape in ("free", "line"):
            actions.append(Action("Back a corner", partial(sketch.key, "backspace"), "backspace"))
            actions.append(Action("Finish", partial(sketch.key, "enter"), "enter", primary=True))
        return [*actions, Action("Cancel", self.cancel, key="escape")]

    def press(self) -> None:
        self._sketch.press(self.context.point)

    def begin_drag(self) -> bool:
        return True

    def drag(self) -> None:
        self._sketch.move(self.context.point)

    def drop(self) -> None:
        self._sketch.release(self.context.point)

    def click(self) -> None:
        self.drop()

    def draw_over(self, pen: Overlay) -> None:
        self._sketch.draw(pen)

    def _reshape(self, shape: Shape) -> None:
        self._sketch = Sketch(
            self.context, self.context.rules, self._kind, shape, lambda: self.board.field.terrain, self._add
        )

    def _add(self, made: list[Outline]) -> None:
        new = [Terrain(kind, outline) for kind, outline in with_bridges(self.board.field.terrain, self._kind, made)]
        # A bridge goes first, or new water would be refused for the piece that stands on the road.
        new.sort(key=lambda each: each.kind != "bridge")
        self.context.give(as_one([SetTerrain(None, each) for each in new]))

    def _ask_width(self) -> None:
        def submit(values: Values) -> None:
            self._sketch.width_in = values["width"] / FEET_PER_INCH

        width = Number("width", "Width, ft", self._sketch.width_in * FEET_PER_INCH, 0.5, 1000, whole=False)
        ask(self.context.app, KIND_LABELS[self._kind], [width], submit)
