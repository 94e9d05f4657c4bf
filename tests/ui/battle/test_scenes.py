"""The action scene at the same screen."""

import pytest

from game.board.conditions import STANDARD
from game.board.events import Moved
from game.engine.orders import Begin, MakeAttack, Set, Together
from game.files.battles import open_battle
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player

SCENE = """
name = "Scene"
rules = "action-scene"
board = [60, 40]
options = {initiative = "sides"}
side = [{name = "Party", home = "south"}, {name = "Goblins", home = "north"}]
figure = [
    {name = "Archer", side = "Party", creature = "archer", at = [30, 25], player_character = true},
    {name = "Snag", side = "Goblins", creature = "goblin", at = [29, 20], group = "goblins"},
    {name = "Grub", side = "Goblins", creature = "goblin", at = [30, 20], group = "goblins"},
    {name = "Nib", side = "Goblins", creature = "goblin", at = [31, 20], group = "goblins"},
]
[creature.archer]
thac0 = 19
ac = 6
hp = 30
speed = 30
attack = "short bow +0 ranged (1d6, 50/100/150 ft.)"
[creature.goblin]
thac0 = 19
ac = 6
hp = 30
speed = 30
attack = "spear +0 melee (1d6)"
"""


@pytest.fixture
def scene(tmp_path):
    def opened(party=1, goblins=6):
        (tmp_path / "scene.toml").write_text(SCENE)
        match = open_battle(tmp_path / "scene.toml", seed=1)
        match.queue_dice((party, goblins))
        match.give(Begin())
        return Player(match)

    return opened


def declared(p, archer="Move, attack"):
    p.click(archer)
    p.click("Move, attack")
    return p


def test_the_view_opens_zoomed_in_and_speaks_in_feet(scene):
    p = declared(scene())
    assert p.context.camera.scale * p.piece("Snag").counter_in > 30
    p.pull("Snag", (29, 22))
    assert p.shows("20 ft used, 10 ft left")


def test_the_strip_shows_the_phases(scene):
    p = scene()
    assert all(p.shows(phase) for phase in ("Round 1", "Declarations", "Movement", "Combat"))


def test_a_group_takes_one_declaration_and_is_dragged_as_one(scene):
    p = declared(scene())
    p.key("a")
    p.march("Grub", (30, 22))
    assert isinstance(p.orders[-1], Together)
    assert [p.piece(name).at for name in ("Snag", "Grub", "Nib")] == [
        pytest.approx((x, 22), abs=0.02) for x in (29, 30, 31)
    ]


def test_a_box_picks_part_of_a_group(scene):
    p = declared(scene())
    p.march((29.5, 19.4), (31.6, 20.6))
    p.march("Nib", (31, 21))
    assert p.piece("Snag").at == (29, 20) and p.piece("Grub").at[1] == pytest.approx(21, abs=0.02)


def test_one_of_a_group_may_declare_alone(scene):
    p = scene()
    p.key("enter")
    p.click("Only Snag")
    p.click("Nothing")
    assert p.shows("Snag declared: stand.") and p.asked == "Grub"


def test_last_rounds_declarations_are_offered_again(scene):
    p = scene()
    p.click("Nothing")
    p.roll(1, 6)
    p.click("Move only")
    p.click_like("All stand fast")
    p.click("Again: stand")
    assert "All 3 as before" in p.labels()


def test_opportunity_fire_is_aimed_at_a_point_of_the_path(scene):
    p = declared(scene(), "Wait, attack")
    p.pull("Grub", (30, 23))
    assert p.shows("Draws an attack from Archer")
    p.release()
    p.point_at((30.1, 21))
    assert p.shows("Click to shoot here") and p.shows("needs 12")
    p.roll(19, 4)
    p.tap((30.1, 21))
    assert p.piece("Grub").hp == 26 and p.piece("Grub").at == pytest.approx((30, 23), abs=0.02)
    halt = next(event for event in p.match.events() if isinstance(event, Moved)).path[-1]
    assert halt.at == pytest.approx((30, 21), abs=0.02)


def test_a_shaken_figures_limit_is_in_the_preview(scene):
    p = scene()
    p.context.give(Set("Snag", state="shaken"))
    declared(p).pull("Snag", (29, 22))
    assert p.shows("nearer")
    p.release()
    assert p.piece("Snag").at == (29, 20) and p.context.notice


def test_a_figure_out_of_turn_is_told_why_by_this_games_rule(scene):
    p = declared(scene())
    p.march("Archer", (30, 24))
    p.click("Why?")
    assert p.shows(p.match.rules.rulebook["round"].text)


def test_a_tied_move_is_shown_as_plotted_until_all_are_made(scene):
    p = declared(scene(3, 3))
    p.march("Archer", (30, 26))
    p.march("Snag", (29, 22))
    assert [move.piece for move in p.context.battle.plotted_moves()] == ["Snag", "Archer"]
    assert p.piece("Snag").at == (29, 20)
    p.click_like("All stand fast")
    assert p.piece("Snag").at[1] == pytest.approx(22, abs=0.02) and p.context.battle.plotted_moves() == []


def test_a_called_save_asks_for_no_dc(scene):
    p = scene()
    p.key("g")
    p.tap("Snag", button=3)
    p.click("Call a save…")
    assert not p.shows("DC")
    p.choose("Save", "Death")
    p.roll(14)
    p.click("Roll")
    assert p.shows("needing 14")


def test_one_click_on_an_enemy_closes_with_it(scene):
    p = declared(scene(party=6, goblins=1))
    p.march("Archer", (29, 23))
    p.settle()
    p.tap("Archer")
    assert p.piece("Snag").at[1] == pytest.approx(22, abs=0.1)


def test_a_sleeper_is_struck_with_no_menu_and_is_engaged_with_nobody():
    sleeper = scenes.foe(x=10.6, conditions=(STANDARD["felled"],))
    match = scenes.scene(scenes.hero(creature=scenes.ARCHER), sleeper, scenes.foe("Far", x=39))
    p = Player(scenes.declare(match, Hero="stand attack"))
    p.point_at("Foe")
    assert p.card_of("Foe") and not p.shows("Engaged with")
    p.tap("Foe")
    assert MakeAttack("Hero", "Foe", "sword") in p.orders
