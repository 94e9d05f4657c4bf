import dataclasses
import shutil

import pytest
from PIL import Image

from game import BadFile, Cast, End, Hold, MakeAttack, Move, Roll, Strike, open_battle, save_battle
from game.board.battlefield import Seat
from game.board.dice import Dice
from game.board.effects import Condition
from game.engine.orders import Add, Damage, Impose, Place, Together
from game.files.battles import is_save
from game.files.paths import absolute
from game.geometry.shapes import Pose
from tests.effects import dice_spell
from tests.files.samples import FORD, HERO, begun, standing, written

AWAY = Move("Red Fangs", ((20, 18),))


def reopened(match, folder):
    save_battle(match, folder / "saved.json")
    again = open_battle(folder / "saved.json")
    assert standing(again) == standing(match)
    assert again.warnings == []
    return again


def test_a_battle_goes_on_with_the_same_dice(tmp_path):
    match = begun(tmp_path, seed=-7)
    match.give(MakeAttack("Red Fangs", "Pikes"))
    match.give(End("Red Fangs"))
    match.queue_dice([19])
    again = reopened(match, tmp_path)
    assert again.give(MakeAttack("Pikes", "Red Fangs")) == match.give(MakeAttack("Pikes", "Red Fangs"))
    assert again.board.pieces["Red Fangs"].hp < 50


def test_the_free_table_with_a_deployment(tmp_path):
    match = open_battle(written(tmp_path, FORD))
    match.give(Place({"Pikes": Pose(10 / 3, 40.1, 0.1 + 0.2)}))
    again = reopened(match, tmp_path)
    assert (again.board.begun, again.board.pieces["Pikes"].pose) == (False, Pose(10 / 3, 40.1, 0.1 + 0.2))


@pytest.mark.parametrize("answer", [Strike("Pikes"), Hold("Pikes")])
def test_an_interrupted_move_waits_for_the_same_answer(tmp_path, answer):
    match = begun(tmp_path)
    match.give(AWAY)
    again = reopened(match, tmp_path)
    assert again.in_flight and again.prompt.reaction
    assert again.give(answer) == match.give(answer)


def test_real_dice_half_entered(tmp_path):
    match = begun(tmp_path)
    match.reseat("Crown", Seat(real_dice=True))
    match.give(AWAY)
    match.give(Strike("Pikes"))
    match.enter([18])
    again = reopened(match, tmp_path)
    assert isinstance(again.prompt, Roll)
    again.enter([20])
    assert again.board.pieces["Red Fangs"].hp == 30


def test_redo_survives_even_for_an_unfinished_order(tmp_path):
    match = begun(tmp_path)
    match.give(MakeAttack("Red Fangs", "Pikes"))
    match.give(AWAY)
    before = standing(match)
    match.undo()
    match.undo()
    again = reopened(match, tmp_path)
    again.redo()
    again.redo()
    assert standing(again) == before


def test_orders_that_hold_pieces_spells_conditions_and_other_orders(tmp_path):
    match = begun(tmp_path, FORD + HERO)
    newcomer = dataclasses.replace(match.board.pieces["Pikes"], name="新兵", pose=Pose(60, 40))
    match.give(Together((Add(newcomer), Together((Damage("新兵", 3),)))))
    match.give(Impose("Pikes", Condition("burning", ongoing=Dice(1, 6), until_turn=2)))
    match.give(Cast("Aldric", dice_spell("Blast", Dice(1, 6), 100, "circle", 10, save="ref"), at=(20, 25)))
    assert [entry.order for entry in reopened(match, tmp_path).entries] == [entry.order for entry in match.entries]


def test_a_save_needs_neither_its_scenario_nor_a_bestiary(tmp_path):
    match = begun(tmp_path)
    (tmp_path / "battle.toml").unlink()
    assert reopened(match, tmp_path).board.pieces["Pikes"].creature.hp == 40


def test_a_seed_reseeds_only_the_coming_dice(tmp_path):
    match = begun(tmp_path)
    match.give(MakeAttack("Red Fangs", "Pikes"))
    save_battle(match, tmp_path / "saved.json")
    again = open_battle(tmp_path / "saved.json", seed=99)
    assert (again.seed, again.log) == (99, match.log)


def test_the_kind_of_file_is_told_by_its_content(tmp_path):
    match = begun(tmp_path)
    path = tmp_path / "misnamed.toml"
    save_battle(match, path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert standing(open_battle(path)) == standing(match)
    assert [is_save(each) for each in (path, tmp_path / "battle.toml", tmp_path / "none")] == [True, False, False]


def test_a_number_that_no_save_can_hold_leaves_the_old_save(tmp_path):
    match = begun(tmp_path)
    reopened(match, tmp_path)
    match.queue_dice([float("nan")])
    with pytest.raises(BadFile, match="endless number"):
        save_battle(match, tmp_path / "saved.json")
    assert open_battle(tmp_path / "saved.json").queued == ()


@pytest.fixture
def pictured(tmp_path):
    """A folder with art/map.png and saves/saved.json."""
    folder = tmp_path / "campaign"
    (folder / "art").mkdir(parents=True)
    Image.new("RGB", (4, 4)).save(folder / "art" / "map.png")
    save_battle(begun(folder, 'background = "art/map.png"\n' + FORD), folder / "saves" / "saved.json")
    return folder


def picture_of(path):
    match = open_battle(path)
    assert match.warnings == []
    return match.board.field.background.path


def test_a_picture_is_found_wherever_it_and_the_save_have_gone(pictured, tmp_path):
    shutil.copy(pictured / "saves" / "saved.json", tmp_path)
    assert picture_of(tmp_path / "saved.json") == str(pictured / "art" / "map.png")
    moved = pictured.rename(tmp_path / "moved")
    assert picture_of(moved / "saves" / "saved.json") == str(moved / "art" / "map.png")
    (moved / "art" / "map.png").rename(tmp_path / "map.png")
    assert picture_of(tmp_path / "saved.json") == str(tmp_path / "map.png")


def test_a_save_whose_picture_has_gone_opens_with_a_warning(pictured):
    (pictured / "art" / "map.png").unlink()
    match = open_battle(pictured / "saves" / "saved.json")
    assert match.board.turn == 1
    assert ["map.png is missing" in warning for warning in match.warnings] == [True]


@pytest.mark.parametrize("path", ["//host/share/map.png", r"\\host\share\map.png", r"\??\UNC\host\share\map.png"])
def test_a_path_to_another_computer_is_sought_beside_the_file(tmp_path, path):
    assert absolute(path, tmp_path) == str(tmp_path / "map.png")
