from dataclasses import replace

import pytest

from game import Refusal, open_battle, save_battle
from game.board.creature import Attack
from game.board.dice import Dice
from game.engine.orders import Cast, End, EndZone, MakeAttack, Move, Remove, Use
from game.files.creatures.spells import built_in_spell
from tests.effects import names
from tests.fields import box, character, foe, give, lines, piece
from tests.rules.action_scene import scenes
from tests.rules.spells.casters import ORCS, SKELETON, cast, facing, go_to, preview

TOUGH = replace(ORCS, hp=30)


def plan(match, name, *path):
    return match.rules.plan_move(match.board, Move(name, path))


def webbed(creature=ORCS):
    """A web from y = 28 to 32, with the orcs north of it and about to go."""
    match = facing("web", 3, foe("Orcs", 30, 26, creature=creature), dc=13)
    cast(match, at=(30, 30))
    go_to(match, "Orcs")
    return match


def test_a_web_holds_those_whose_centre_is_in_it():
    match = facing("web", 3, foe("In", 30, 30), foe("Edge", 34, 30), dc=13)
    assert preview(match, at=(31, 30)).caught == (("In", "60% held"),)
    cast(match, 12, at=(31, 30))
    assert (names(match, "In"), names(match, "Edge")) == (["held"], [])


def test_a_web_costs_quadruple_and_is_shown_in_the_preview():
    found = plan(webbed(), "Orcs", (30, 29))
    assert found.used_in == pytest.approx(2 + 4, abs=0.1)
    assert (found.zone_hold, *found.zone_warnings) == (pytest.approx(0.6), "Enters the web: 60% held")


@pytest.mark.parametrize(("face", "y", "conditions"), [(12, 28, ["held"]), (13, 28.9, [])])
def test_entering_a_web_calls_for_the_save(face, y, conditions):
    match = webbed()
    give(match, Move("Orcs", ((30, 28.9),)), face)
    assert (piece(match, "Orcs").at, names(match, "Orcs")) == (pytest.approx((30, y), abs=0.05), conditions)


def test_a_flier_passes_over_a_web_but_cannot_stop_in_it_safely():
    match = webbed(replace(ORCS, speed_ft=0, fly_ft=60))
    assert [plan(match, "Orcs", (30, y)).zone_hold for y in (33, 30)] == [0, pytest.approx(0.6)]


def test_a_zone_that_ends_lets_go():
    match = facing("black tentacles", 1, foe("Orcs", 30, 30, creature=TOUGH))
    cast(match, 1, 1, at=(30, 30))
    assert names(match, "Orcs") == ["held"]
    give(match, End("Mage"))
    go_to(match, "Mage")
    assert (match.board.zones, names(match, "Orcs")) == ((), [])


def test_fog_blocks_sight_and_gives_a_miss_chance():
    near = character("Near", 30, 39, side="Horde")
    match = facing("fog", 3, near, foe("Orcs", 30, 30), reactions="never")
    cast(match, at=(30, 38.8))
    board, mage = match.board, piece(match, "Mage")
    assert board.geometry.sight.blocker(mage.at, (30, 30)) == "the fog cloud"
    assert "Miss chance 20%: poor sight" in match.rules.plan_attacks(board, piece(match, "Near"), mage)[0].notes
    assert "In the fog cloud: blocks sight beyond 5 ft, 20% miss chance" in str(match.rules.card(board, mage))


@pytest.mark.parametrize(("creature", "loss"), [(TOUGH, 5 * 14), (replace(SKELETON, hp=40), 5 * 28)])
def test_crossing_a_wall_of_fire_burns_half_a_unit(creature, loss):
    match = facing("wall of fire", 7, foe("Orcs", 36, 27, creature=creature))
    cast(match, at=(30, 30))
    assert match.board.zones[0].polygon.bounds == pytest.approx((23, 29.75, 37, 30.25))
    assert match.board.geometry.sight.blocker((30, 40), (30, 20)) == "the wall of fire"
    go_to(match, "Orcs")
    assert plan(match, "Orcs", (36, 29.5)).zone_damage == 0
    assert plan(match, "Orcs", (36, 32)).zone_damage == pytest.approx(loss)
    give(match, Move("Orcs", ((36, 32),)), 3, 4)
    assert (piece(match, "Orcs").hp, piece(match, "Orcs").at) == (10 * creature.hp - loss, (36, 32))


def test_a_wall_can_be_turned_and_stops_at_a_building():
    match = facing("wall of fire", 7, terrain=[box("building", 28, 20, 32, 26)])
    assert preview(match, at=(30, 30), facing=90).template.bounds == pytest.approx((29.75, 26, 30.25, 37))


def test_a_zone_in_rounds_counts_its_casters_goes():
    match = facing("wall of fire", 2)
    cast(match, at=(30, 30))
    counts = []
    for _ in range(2):
        give(match, End("Mage"))
        go_to(match, "Mage")
        counts.append([zone.goes for zone in match.board.zones])
    assert counts == [[1], []]


def test_it_runs_out_without_its_caster():
    match = facing("wall of fire", 7)
    cast(match, at=(30, 30))
    give(match, Remove("Mage"))
    while match.board.zones:
        give(match, End(match.prompt.piece))
    assert match.board.turn == 3


def test_a_cloud_acts_as_a_go_opens_in_it():
    match = facing("stinking cloud", 5, character("Knight", 30, 33, side="Horde"))
    cast(match, 20, at=(30, 33))
    give(match, End("Mage"), 1, 2)
    assert names(match, "Knight") == ["nauseated"]


def test_zones_survive_undo_and_a_save(tmp_path):
    match = webbed()
    save_battle(match, tmp_path / "web.json")
    again = open_battle(tmp_path / "web.json")
    assert again.board.zones == match.board.zones != ()
    while again.can_undo:
        again.undo()
    assert again.board.geometry.scenery.cost_in((30, 26), (30, 34)) == 8


def test_a_web_stops_a_move_in_a_tie():
    mage = replace(scenes.FIGHTER, spells=(built_in_spell("web", 3),))
    match = scenes.scene(scenes.hero(x=5, creature=mage, on=5), scenes.foe(x=15, on=5))
    scenes.declare(match, Hero="stand spell")
    give(match, Cast("Hero", "web", at=(12, 10)))
    scenes.declare(match, Hero="move none", Foe="move none")
    scenes.move(match, (5, 11))
    scenes.move(match, (13.6, 10), dice=(1, 1))
    assert (piece(match, "Foe").at, names(match, "Foe")) == (pytest.approx((14, 10), abs=0.05), ["held"])
    assert any(line.startswith("Foe moved") and line.endswith("stopped by the web.") for line in match.log)


OIL = Attack("oil", "ranged", 0, Dice(1, 2), bands_ft=(10, 30, 50))


def spilt(fire=True):
    """Hero has missed Foe with oil, and the second round's declarations are next."""
    thrower = scenes.hero(creature=scenes.armed(scenes.FIGHTER, OIL), fire=fire)
    match = scenes.declare(scenes.scene(thrower, scenes.foe(x=13)), Hero="stand attack")
    assert "The oil made a pool at the feet of Foe." in lines(scenes.attack(match, "Foe", 2))
    return match


def test_a_figure_in_a_pool_can_be_set_alight_and_burns_again_if_it_stays():
    match = scenes.declare(spilt(), Hero="stand attack")
    give(match, MakeAttack("Hero", "Foe", "light the oil"), 5)
    assert (piece(match, "Foe").hp, names(match, "Foe")) == (35, [])
    scenes.declare(match, 3)
    assert (piece(match, "Foe").hp, match.board.zones) == (32, ())


def test_an_empty_pool_is_lit_and_burns_whoever_enters():
    match = scenes.declare(spilt(), Hero="stand other", Foe="move none")
    scenes.move(match, (14, 10))
    give(match, replace(scenes.offered(match)["Light a pool"], at=(13, 10)))
    scenes.declare(match, Foe="move none")
    scenes.move(match, (12, 10), dice=(6,))
    assert piece(match, "Foe").hp == 34


def test_a_pool_needs_fire():
    match = scenes.declare(spilt(fire=False), Hero="stand other")
    assert "Light a pool" not in scenes.offered(match)
    with pytest.raises(Refusal, match="holds no fire"):
        match.give(Use("Hero", "light the oil", at=(13, 10)))


def test_the_game_master_ends_a_zone():
    match = webbed()
    give(match, Move("Orcs", ((30, 28.9),)), 1)
    with pytest.raises(Refusal, match=r'no zone "web" there\. On the table: Web'):
        match.give(EndZone("web", (50, 50)))
    assert lines(give(match, EndZone("WEB"))) == ["The web was ended by the game master.", "Orcs: held no longer."]


def test_the_preview_of_a_zone_names_a_counter_whose_centre_it_misses():
    match = facing("wall of fire", 7, foe("On", 30, 30), foe("Across", 35, 31), foe("Clear", 25, 26))
    shown = preview(match, at=(30, 30))
    assert [name for name, _ in shown.caught] == ["On"]
    assert shown.lines[1:] == ("A zone goes by centres, so it misses Across",)
