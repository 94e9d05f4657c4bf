"""Files as the first release wrote them. Users have such files, so these are never written again.

A change that breaks one needs a new format, a migration, and a new folder of files beside this one.
"""

import shutil
from pathlib import Path

import pytest

from game import MakeAttack, Strike, open_battle, save_battle
from game.files.creatures import creature_named
from game.files.orders import play_orders, read_orders
from tests.files.samples import standing

FOLDER = Path(__file__).parent / "format-1"
HIT_POINTS = {
    "mass-battle": {"Red Fangs": 93, "Guards": 120, "槍兵": 70, "Aldric": 45, "Late": 120},
    "action-scene": {"Brand": 24, "Snag": 5, "Grub": 9},
}


@pytest.fixture
def opened(tmp_path):
    """Each save is opened away from its scenario and chart."""

    def opened(name):
        match = open_battle(shutil.copy(FOLDER / f"{name}.json", tmp_path))
        assert match.warnings == []
        return match

    return opened


def hit_points(match):
    return {name: piece.hp for name, piece in match.board.pieces.items()}


def conditions(match, name):
    return [condition.name for condition in match.board.pieces[name].conditions]


@pytest.mark.parametrize("game", HIT_POINTS)
def test_a_scenario_and_its_orders(game):
    match = open_battle(FOLDER / f"{game}.toml")
    play_orders(match, read_orders((FOLDER / f"{game}.jsonl").read_text("utf-8")))
    assert (hit_points(match), match.queued) == (HIT_POINTS[game], ())


def test_a_mass_battle_goes_on(opened):
    match = opened("mass-battle")
    assert (match.board.turn, match.prompt.piece, hit_points(match)) == (1, "Guards", HIT_POINTS["mass-battle"])
    assert (match.board.field.name, match.seats["Militia"].real_dice) == ("Брод у мельницы", True)
    assert "Red Fangs took 27: 93 of 120 hit points left." in match.log
    match.redo()
    assert match.board.pieces["Late"].hp == 100
    match.queue_dice([6, 1, 1])
    match.give(MakeAttack("Guards", "Red Fangs", count=1))
    # The 6 hits only because the Guards are blessed, and the damage is one roll multiplied.
    assert (match.board.pieces["Red Fangs"].hp, match.queued) == (93 - 40, ())


def test_a_mass_battle_in_an_attack_of_opportunity(opened):
    match = opened("mass-battle-interrupted")
    assert (match.prompt.piece, match.prompt.reaction) == ("Red Fangs", True)
    match.queue_dice([2])
    match.give(Strike("Red Fangs"))
    assert (match.in_flight, match.board.pieces["Guards"].at, match.queued) == (False, (20, 28), ())


def test_an_action_scene_keeps_its_wounds_and_declarations(opened):
    match = opened("action-scene")
    assert (match.board.turn, match.prompt.piece, hit_points(match)) == (2, "Snag", HIT_POINTS["action-scene"])
    assert (conditions(match, "Snag"), match.prompt.movers) == (["reeling", "leg wound"], ("Snag", "Grub"))
    match.undo()
    assert conditions(match, "Brand") == []


def test_an_action_scene_in_opportunity_fire_rolls_on_its_own_chart(opened):
    match = opened("action-scene-interrupted")
    assert (match.prompt.piece, match.prompt.reaction) == ("Brand", True)
    match.queue_dice([19, 1, 2, 4, 3])
    match.give(Strike("Brand"))
    assert (match.board.pieces["Snag"].hp, match.board.pieces["Snag"].at, match.queued) == (1, (6, 6), ())


@pytest.mark.parametrize("name", [path.stem for path in sorted(FOLDER.glob("*.json"))])
def test_each_save_can_be_saved_again_and_undone_to_its_start(opened, tmp_path, name):
    match = opened(name)
    save_battle(match, tmp_path / "again.json")
    assert standing(open_battle(tmp_path / "again.json")) == standing(match)
    while match.can_undo:
        match.undo()
    assert all(piece.hp == match.start.pieces[name].hp for name, piece in match.board.pieces.items())


def test_a_creature_of_the_users_own(home):
    shutil.copytree(FOLDER / "creatures", home / "creatures")
    lurker = creature_named("bog lurker")
    assert (lurker.size, lurker.hp, lurker.ac, lurker.reach_ft, str(lurker.reduction)) == (
        "large",
        29,
        15,
        10,
        "5/silver",
    )
    assert [(attack.bonus, str(attack.damage)) for attack in lurker.routines[0]] == [(6, "1d6+4")] * 2 + [(1, "1d8+2")]
