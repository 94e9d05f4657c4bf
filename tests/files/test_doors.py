"""Doors and terrain in scenarios, orders files, saves and imported maps."""

import json

import pytest
import shapely

from game import BadFile, open_battle, save_battle
from game.board.terrain import BLOCKS_SIGHT, Terrain
from game.board.terrain_geometry import geometry_of
from game.cli import main
from game.files.maps import read_map
from game.files.orders import play_orders, read_orders
from tests.files.creatures.outside import DATA, needs_data
from tests.files.samples import jsonl, written

KEEP = """
[[side]]
name = "Crown"
[[side]]
name = "Horde"
[[unit]]
name = "Orcs"
side = "Horde"
creature = "orc"
at = [20, 24]
acts_on = 20
[[unit]]
name = "Guards"
side = "Crown"
creature = "orc"
at = [20, 8]
acts_on = 1
[[terrain]]
kind = "wall"
outline = [[0, 20], [72, 20], [72, 21], [0, 21]]
[[terrain]]
kind = "Door"
name = "the gate"
held_by = "crown"
hp = 50
outline = [[17, 20], [23, 20], [23, 21], [17, 21]]
[[terrain]]
kind = "door"
outline = [[40, 20], [45, 20], [45, 21], [40, 21]]
"""
POND = [[1, 1], [5, 1], [5, 5]]


def played(folder, *lines):
    match = open_battle(written(folder, KEEP), 1)
    play_orders(match, read_orders(jsonl(*lines)))
    return match


def test_run_tells_how_the_doors_stand(tmp_path, capsys):
    lines = ({"do": "open", "door": "Door 1"}, {"piece": "Orcs", "do": "attack", "target": "The Gate"})
    orders = written(tmp_path, jsonl(*lines), "orders.jsonl")
    assert main(["run", str(written(tmp_path, KEEP)), "--orders", str(orders), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["doors"] == {"the gate": "broken", "door 1": "open"}


def test_changes_to_the_terrain_survive_a_save_and_still_undo(tmp_path):
    match = played(
        tmp_path,
        {"do": "terrain", "which": "the gate", "held_by": None},
        {"piece": "Orcs", "do": "open", "door": "the gate"},
        {"do": "terrain", "kind": "water", "outline": POND, "name": "the pond"},
        {"do": "terrain", "which": 3, "kind": "window"},
        {"do": "terrain", "which": 1, "remove": True},
    )
    save_battle(match, tmp_path / "keep.json")
    again = open_battle(tmp_path / "keep.json")
    told = [(each.kind, each.open, each.held_by, each.hp) for each in again.board.field.terrain]
    assert told == [("door", True, None, 50), ("window", False, None, None), ("water", False, None, None)]
    for _ in range(5):
        again.undo()
    assert again.board.field.terrain == match.start.field.terrain


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ({"piece": "Orcs", "do": "open", "door": "the gate"}, "held by Crown"),
        ({"do": "open", "door": "the postern"}, "the postern"),
        ({"do": "close", "door": "the gate"}, "already closed"),
        ({"do": "terrain", "kind": "water"}, 'needs a "kind" and an "outline"'),
        ({"do": "terrain", "kind": "water", "outline": POND, "hp": 5}, "Only a door"),
        ({"do": "terrain", "kind": "wall", "outline": [[0, 0], [4, 4], [4, 0], [0, 4]]}, "crosses itself"),
        ({"do": "terrain", "which": 9, "remove": True}, "no terrain 9"),
        ({"do": "terrain", "which": "the gate", "held_by": "Elves"}, "Elves"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(tmp_path, line, told):
    with pytest.raises(BadFile, match=told):
        played(tmp_path, line)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('held_by = "crown"', 'held_by = "Elves"', "held_by"),
        ('name = "the gate"', 'name = "orcs"', "Duplicate name"),
        ('kind = "Door"', 'kind = "window"', "Only a door"),
        ("hp = 50", "hp = -1", "hp"),
    ],
)
def test_a_bad_door_is_named(tmp_path, old, new, told):
    with pytest.raises(BadFile, match=told):
        open_battle(written(tmp_path, KEEP.replace(old, new)))


@needs_data
@pytest.mark.parametrize("name", ["Red Tower - Base", "headmasters-quarters"])
def test_each_door_of_a_real_map_joins_at_most_two_rooms(name):
    found = read_map(DATA / "maps" / f"{name}.dd2vtt")

    def rooms(opened):
        terrain = tuple(Terrain(each.kind, each.outline, each.name, each.name == opened) for each in found.terrain)
        solid = shapely.union_all(geometry_of(found.size_in, terrain).masses(BLOCKS_SIGHT | {"window"}).areas)
        return sum(part.area > 0.05 for part in shapely.get_parts(shapely.box(0, 0, *found.size_in) - solid))

    joined = [rooms(None) - rooms(each.name) for each in found.terrain if each.kind == "door"]
    assert set(joined) <= {0, 1} and 1 in joined
