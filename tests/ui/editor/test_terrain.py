import pytest
import shapely

from game.board.terrain import OPENINGS, TerrainKind


def pick(e, kind, shape=None):
    e.click("Terrain")
    e.click(kind)
    if shape:
        e.choose("Shape", shape)


def area(e, number=0):
    return shapely.Polygon(e.scenario.terrain[number].outline)


@pytest.fixture
def house(e):
    """A building from (10, 10) to (30, 20), selected."""
    pick(e, "Building")
    e.stroke((10, 10), (30, 20))
    e.key("escape")
    return e


@pytest.mark.parametrize("kind", TerrainKind.__args__)
def test_one_drag_draws_each_kind(e, kind):
    pick(e, kind.capitalize(), "Line" if kind in OPENINGS else None)
    e.stroke((10, 10), (30, 10), (30, 30))
    assert [each.kind for each in e.scenario.terrain] == [kind]
    assert not e.editor.doc.draft.problems


def test_a_concave_outline_is_clicked_corner_by_corner(e):
    pick(e, "Woods")
    for corner in ((10, 10), (30, 10), (50, 40), (20, 20), (10, 30)):
        e.click(e.at(*corner))
        if corner == (50, 40):
            e.key("backspace")
    e.click(e.at(10, 10))
    assert area(e).equals(shapely.Polygon([(10, 10), (30, 10), (20, 20), (10, 30)]))


def test_a_stroke_that_crosses_itself_makes_sound_terrain(e):
    pick(e, "Water")
    e.stroke((10, 10), (30, 30), (30, 10), (10, 30))
    assert [area(e, number).area for number in (0, 1)] == [100, 100]
    assert not e.editor.doc.draft.problems


def test_a_wall_round_a_yard_leaves_the_yard_open(e):
    pick(e, "Wall")
    e.stroke((10, 10), (30, 10), (30, 30), (10, 30), (10, 10))
    walls = shapely.union_all([shapely.Polygon(each.outline) for each in e.scenario.terrain])
    assert walls.contains(shapely.box(10, 10, 30, 30).exterior)
    assert not walls.intersects(shapely.box(11, 11, 29, 29))


def test_corners_are_moved_added_and_removed(house):
    house.drag(house.at(30, 20), house.at(40, 30))
    house.drag(house.at(20, 10), house.at(20, 4))
    house.double_click(house.at(10, 20))
    assert set(house.scenario.terrain[0].outline) == {(10, 10), (20, 4), (30, 10), (40, 30)}


def test_terrain_is_moved_and_turned(house):
    house.drag(house.at(15, 13), house.at(35, 23))
    assert area(house).bounds == (30, 20, 50, 30)
    for _ in range(6):
        house.key("e")
    assert area(house).bounds == pytest.approx((35, 15, 45, 35), abs=0.01)


def test_terrain_is_named_changed_duplicated_restacked_and_deleted(house):
    house.enter("Name", "the mill")
    house.click("Duplicate")
    house.choose("Kind", "Water")
    house.click("To the bottom")
    assert [(each.kind, each.name) for each in house.scenario.terrain] == [
        ("water", "the mill"),
        ("building", "the mill"),
    ]
    house.click("Delete")
    assert [each.kind for each in house.scenario.terrain] == ["building"]


def test_an_outline_dragged_across_itself_is_a_problem(house):
    house.drag(house.at(30, 20), house.at(20, 2))
    assert house.shows("1 problem")
    house.key("ctrl+z")
    assert not house.editor.doc.draft.problems


def test_a_road_across_water_makes_a_bridge_and_so_does_water_across_a_road(e):
    pick(e, "Water", "Box")
    e.stroke((0, 20), (72, 25))
    e.click("Road")
    e.stroke((30, 5), (30, 40))
    e.stroke((50, 5), (50, 22))
    assert [each.kind for each in e.scenario.terrain] == ["water", "road", "bridge", "road"]
    assert area(e, 2).covers(area(e, 0) & area(e, 1))
    pick(e, "Water", "Box")
    e.stroke((20, 30), (40, 33))
    assert [each.kind for each in e.scenario.terrain][4:] == ["water", "bridge"]
    e.key("ctrl+z")
    assert len(e.scenario.terrain) == 4


def test_a_door_is_a_click_on_a_wall_and_its_keys_are_in_the_inspector(e):
    pick(e, "Wall")
    e.stroke((10, 10), (40, 30))
    e.click("Door")
    e.click(e.at(50, 10))
    assert e.shows("Click on a wall.")
    e.click(e.at(25, 20))
    assert area(e, 1).area == pytest.approx(6.5 * 0.75, rel=0.02)
    assert e.editor.doc.board.geometry.walls.blocker((27, 17), (23, 23)) == "door 1"
    e.click("Open")
    assert e.editor.doc.board.geometry.walls.blocker((27, 17), (23, 23)) is None
    assert e.editor.doc.board.geometry.walls.blocker((17, 10), (13, 17)) == "the wall"
    e.choose("Kind", "Window")
    assert (e.scenario.terrain[1].open, e.editor.doc.draft.problems) == (False, ())
