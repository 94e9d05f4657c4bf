"""The words and the form for a piece of terrain, in the editor and in the game master's hand."""

from collections.abc import Iterable

from game.board import bounds
from game.board.terrain import Terrain, TerrainKind
from game.files.scenarios import TerrainEntry
from game.ui.kit import Choice, Number, Row, Switch, Text
from game.ui.option_fields import read_name

EFFECTS: dict[TerrainKind, str] = {
    "woods": "It costs double to cross, gives cover, and hides what is beyond it or deep in it.",
    "hill": "It gives +1 in melee against those below, and shots to and from it pass over units.",
    "rough": "It costs double to cross.",
    "water": "It blocks movement.",
    "road": "It hinders nothing. Drawn across water, it makes a bridge.",
    "bridge": "It makes the water under it open ground.",
    "wall": "It blocks movement and sight.",
    "building": "It blocks movement and sight.",
    "door": "It is a wall while it is closed, and nothing while it is open.",
    "window": "It blocks movement and melee, but not sight, shots or spells.",
    "rampart": "It is raised like a hill. A piece on it looks over a wall beside it, which gives it cover.",
}
KIND_LABELS = {kind: kind.capitalize() for kind in EFFECTS}


def terrain_rows(terrain: Terrain | TerrainEntry, sides: Iterable[str]) -> list[Row]:
    """The values are named as the terrain's own fields are. Those of a door show only for one."""
    kind = Choice("kind", "Kind", terrain.kind, KIND_LABELS)
    holders = {None: "Anyone"} | {side: f"Only {side}" for side in sides}
    tip = "With hit points it can be attacked. At 0 it is broken"
    of_a_door = [
        Switch("open", "Open", terrain.open),
        Switch("locked", "Locked", terrain.locked, tip="Only the game master can open it"),
        Choice("held_by", "Opens for", terrain.held_by, holders, tip="That side's whole team can open it"),
        Number("hp", "Hit points", terrain.hp, *bounds.DOOR_HP, optional=True, placeholder="Unbreakable", tip=tip),
    ]
    naming = "What the log calls it, such as: the mill pond"
    return [
        Text("name", "Name", terrain.name, read=read_name, placeholder="optional", tip=naming),
        kind,
        *(field.when(lambda: kind.value == "door") for field in of_a_door),
    ]
