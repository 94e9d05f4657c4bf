"""What the editor's tools and panels share: the document, the selection, the view, and commands on them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from game.board.creature import Creature
from game.board.piece import Kind, Piece, usual_counter, with_usual_counter
from game.files import limits
from game.files.creatures import is_hero, short_name, stands_alone
from game.files.creatures.notation import plural
from game.files.scenarios import Fault, PieceEntry, Scenario, TerrainEntry, draft
from game.files.scenarios.names import unique_name, unnumbered
from game.files.text import key
from game.geometry.shapes import Point, Pose
from game.rules.common import fog
from game.ui.app import App
from game.ui.editor import edits
from game.ui.editor.document import Document
from game.ui.editor.formations import gathered, home_places, lined_up, place_at_home, places_at_home, shift_for_copies
from game.ui.editor.tool import Tool
from game.ui.table.carry import FACING_FROM, Carry
from game.ui.table.sketch import rounded
from game.ui.table.table_context import TableContext


class AimKey(NamedTuple):
    """An objective, or a side's deployment zone, by its position in the scenario."""

    part: Literal["objective", "side"]
    number: int


class EditorContext(TableContext):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app, document.rules, document.board.field)
        self.doc = document
        self.tool: Tool | None = None
        """None for selecting and moving."""
        self.side_number = 0
        self._names: list[str] = []
        self._terrain_number: int | None = None
        self._aim: AimKey | None = None
        self.picks_aims = False
        """Whether a click picks an objective's area or a deployment zone before the terrain under it."""

    # The selection: some pieces, one piece of terrain, or one aim. What undo has taken away drops out of it.

    @property
    def names(self) -> list[str]:
        return [name for name in self._names if name in self.doc.entries]

    @property
    def pieces(self) -> list[Piece]:
        """The selected pieces that can be drawn."""
        return [self.doc.board.pieces[name] for name in self._names if name in self.doc.board.pieces]

    @property
    def terrain_number(self) -> int | None:
        number = self._terrain_number
        return number if number is not None and number < len(self.doc.scenario.terrain) else None

    @property
    def terrain(self) -> TerrainEntry | None:
        return None if self.terrain_number is None else self.doc.scenario.terrain[self.terrain_number]

    @property
    def aim(self) -> AimKey | None:
        scenario, aim = self.doc.scenario, self._aim
        return aim if aim and aim.number < len(scenario.sides if aim.part == "side" else scenario.objectives) else None

    @property
    def aim_outlines(self) -> dict[AimKey, tuple[Point, ...]]:
        scenario = self.doc.scenario
        zones = {AimKey("side", number): side.deploy for number, side in enumerate(scenario.sides)}
        return zones | {AimKey("objective", number): each.outline for number, each in enumerate(scenario.objectives)}

    @property
    def outline(self) -> tuple[Point, ...]:
        """The corners of the selected terrain or area."""
        if self.aim:
            return self.aim_outlines[self.aim]
        return self.terrain.outline if self.terrain else ()

    def select_aim(self, aim: AimKey) -> None:
        self.select()
        self._aim, self.tool = aim, None

    def select(self, names: list[str] | None = None, terrain: int | None = None) -> None:
        self._names, self._terrain_number = list(dict.fromkeys(names or ())), terrain
        self._aim = None

    def select_all(self) -> None:
        self.tool = None
        self.select(list(self.doc.entries))

    def show_fault(self, fault: Fault) -> None:
        """Selects the piece or the terrain that is at fault, and brings it into view."""
        assert fault.number is not None
        self.tool = None
        if fault.part == "piece":
            entry = self.doc.scenario.pieces[fault.number]
            self.select([entry.name])
            self.view.reveal(entry.at)
        elif fault.part == "objective" or fault.part == "side":
            self.select_aim(AimKey(fault.part, fault.number))
        else:
            self.select(terrain=fault.number)
            for corner in self.doc.scenario.terrain[fault.number].outline[:1]:
                self.view.reveal(corner)

    # The view

    def rounded(self, point: Point) -> Point:
        return rounded(self.camera, point)

    def refit(self) -> None:
        """Shows the whole table, at its present size."""
        self.camera.table = self.doc.board.field.size
        self.camera.fit()

    # New pieces

    @property
    def side(self) -> str | None:
        sides = self.doc.board.field.sides
        return sides[min(self.side_number, len(sides) - 1)].name if sides else None

    def new_piece(self, creature: Creature, kind: Kind | None = None, side: str | None = None) -> Piece:
        """By default of its usual kind and of the chosen side. Raises ValueError if there can be none."""
        field, kinds = self.doc.board.field, list(self.doc.rules.states)
        if not (side := side or self.side):
            raise ValueError("Add a side first.")
        kind = kind if kind in kinds else kinds[-1 if stands_alone(creature) else 0]
        name = unique_name(short_name(creature.name), edits.names_taken(self.doc.scenario), fog.is_on(self.doc.board))
        pose = Pose(0, 0, FACING_FROM[field.side(side).home])
        return with_usual_counter(self.doc.rules.enlist(field, kind, name, side, creature, pose))

    def add(
        self,
        creature: Creature,
        pose: Pose | None = None,
        kind: Kind | None = None,
        as_own: bool = False,
        fire: bool = False,
    ) -> None:
        """Puts down a piece, by default at its home edge. `as_own` is for a creature that no bestiary has."""
        try:
            piece = self.new_piece(creature, kind)
            scenario, table = self.doc.with_library_copy(creature, as_own), self.doc.table_name(creature)
        except ValueError as error:
            self.app.toast(str(error))
            return
        pose = pose or place_at_home(self.doc.board, piece.side, piece.counter_in)
        keys = edits.pose_keys(pose)
        if "player_character" in edits.KEYS_OF_KIND[piece.kind]:
            # The first side is the party's.
            keys["player_character"] = is_hero(creature) and self.side_number == 0
        if piece.kind == "character":
            keys["counter"] = usual_counter(creature)
        entry = PieceEntry(kind=piece.kind, name=piece.name, side=piece.side, creature=table, fire=fire, **keys)
        self.doc.replace(edits.with_pieces(scenario, [entry]))
        self.select([piece.name])

    def add_group(self, creature: Creature, each_hp: Sequence[int]) -> None:
        """Puts down a figure for each total of hit points, as one group at its home edge and as one step to undo."""
        try:
            piece = self.new_piece(creature)
        except ValueError as error:
            self.app.toast(str(error))
            return
        name, taken = short_name(creature.name), edits.names_taken(self.doc.scenario)
        group = unique_name(plural(name), {key(each.group) for each in self.doc.scenario.pieces})
        entries = [
            PieceEntry(
                kind=piece.kind,
                name=unique_name(name, taken, fog.is_on(self.doc.board)),
                side=piece.side,
                creature=self.doc.table_name(creature),
                group=group,
                # The form may have changed the creature's hit points, and then those count.
                max_hp=hp if hp < piece.max_hp == max(each_hp) else None,
                **edits.pose_keys(pose),
            )
            for hp, pose in zip(each_hp, places_at_home(self.doc.board, piece.side, piece.counter_in), strict=False)
        ]
        self.doc.replace(edits.with_pieces(self.doc.scenario, entries))
        self.select([entry.name for entry in entries])
        if len(entries) < len(each_hp):
            self.app.toast(f"There was room for only {len(entries)} of the {len(each_hp)}.")

    def replace_keeping_on_table(self, scenario: Scenario) -> None:
        """Takes `scenario`, with any piece that is off its table brought back to its home edge."""
        poses = home_places(draft(scenario).board)
        self.doc.replace(edits.with_changed_pieces(scenario, {name: edits.pose_keys(poses[name]) for name in poses}))
        if poses:
            self.app.toast("Pieces that were off the table are now at their home edges.")

    # Commands on the selection

    def change_pieces(self, **keys: Any) -> None:
        """A piece that becomes a character gets the counter that suits its size."""
        changes = dict.fromkeys(self.names, keys)
        for piece in self.pieces if keys.get("kind") == "character" else ():
            if piece.kind != "character":
                changes[piece.name] = {"counter": usual_counter(piece.creature)} | keys
        self.doc.replace(edits.with_changed_pieces(self.doc.scenario, changes))

    def depict(self, emblem: str, picture: str) -> None:
        self.change_pieces(emblem=emblem or None, picture=picture or None)

    def swap(self, creature: Creature) -> None:
        """Gives the selected pieces another creature, and renames those that were named after the old one."""
        doc = self.doc
        changes: dict[str, dict[str, Any]] = {}
        taken = edits.names_taken(doc.scenario)
        for name in self.names:
            old = doc.board.pieces.get(name)
            renamed = old and old.creature != creature and unnumbered(name) == short_name(old.creature.name)
            new_name = unique_name(short_name(creature.name), taken) if renamed else name
            changes[name] = {"creature": doc.table_name(creature), "name": new_name}
            if old and old.kind == "character" and doc.entries[name].counter == usual_counter(old.creature):
                changes[name]["counter"] = usual_counter(creature)
        doc.replace(edits.with_changed_pieces(doc.with_library_copy(creature), changes))
        self.select([keys["name"] for keys in changes.values()])

    def change_terrain(self, **keys: Any) -> None:
        if self.terrain and self.terrain_number is not None:
            changed = self.terrain.model_copy(update=keys)
            if changed.kind != "door":
                changed = TerrainEntry(kind=changed.kind, name=changed.name, outline=changed.outline)
            self.doc.change(terrain=edits.replaced(self.doc.scenario.terrain, self.terrain_number, changed))

    def change_outline(self, outline: tuple[Point, ...]) -> None:
        if self.aim is None:
            self.change_terrain(outline=outline)
        elif len(outline) > limits.AREA_POINTS:
            self.app.toast(f"An area can have at most {limits.AREA_POINTS} corners.")
        else:
            self.doc.replace(edits.with_area(self.doc.scenario, *self.aim, outline))

    def add_terrain(self, terrain: TerrainEntry) -> None:
        self.doc.change(terrain=(*self.doc.scenario.terrain, terrain))
        self.select(terrain=len(self.doc.scenario.terrain) - 1)

    def put(self, poses: Mapping[str, Pose]) -> None:
        changes = {name: edits.pose_keys(pose) for name, pose in poses.items()}
        self.doc.replace(edits.with_changed_pieces(self.doc.scenario, changes))

    def turn(self, degrees: float) -> None:
        if self.pieces:
            carry = Carry(self.doc.board, self.pieces, (0, 0))
            carry.turn(degrees)
            self.put(carry.poses)
        elif self.outline:
            self.change_outline(edits.turned(self.outline, degrees))

    def line_up(self, spacing: float = 0, in_file: bool = False) -> None:
        if self.pieces:
            self.put(lined_up(self.pieces, spacing, in_file))

    def gather(self, names: Sequence[str], point: Point) -> None:
        """Brings the pieces together at `point`, within its room, and selects them."""
        board = self.doc.board
        pieces = [board.pieces[name] for name in names if name in board.pieces]
        poses = gathered(board, pieces, self.rounded(point))
        self.put(poses)
        self.select(list(names))
        if len(poses) < len(pieces):
            self.app.toast(f"There was room for only {len(poses)} of the {len(pieces)}.")

    def duplicate(self) -> None:
        if self.terrain:
            step_in = min(self.doc.scenario.board) / 16
            outline = tuple(self.rounded((x + step_in, y + step_in)) for x, y in self.terrain.outline)
            name = "" if self.terrain.kind == "door" else self.terrain.name
            self.add_terrain(self.terrain.model_copy(update={"outline": outline, "name": name}))
        elif pieces := self.pieces:
            (east, south), taken = shift_for_copies(self.doc.board, pieces), edits.names_taken(self.doc.scenario)
            copies = [
                self.doc.entries[piece.name].model_copy(
                    update={
                        "name": unique_name(piece.name, taken, piece.hidden or fog.is_on(self.doc.board)),
                        "at": edits.tidy((piece.at[0] + east, piece.at[1] + south)),
                    }
                )
                for piece in pieces
            ]
            self.doc.replace(edits.with_pieces(self.doc.scenario, copies))
            self.select([copy.name for copy in copies])

    def delete(self) -> None:
        if self.aim and self.aim.part == "side":
            self.change_outline(())
        elif self.aim:
            self.doc.change(objectives=edits.replaced(self.doc.scenario.objectives, self.aim.number))
        elif self.terrain_number is not None:
            self.doc.change(terrain=edits.replaced(self.doc.scenario.terrain, self.terrain_number))
        else:
            self.doc.replace(edits.without_pieces(self.doc.scenario, set(self.names)))
        self.select()

    def restack(self, on_top: bool) -> None:
        """Moves the selected terrain to the top or the bottom of the drawing order."""
        if self.terrain and self.terrain_number is not None:
            others = edits.replaced(self.doc.scenario.terrain, self.terrain_number)
            self.doc.change(terrain=(*others, self.terrain) if on_top else (self.terrain, *others))
            self.select(terrain=len(others) if on_top else 0)
