"""What is drawn must not hide a name, a ghost or the table."""

import pytest

from game.engine.orders import Begin
from game.files.battles import open_battle
from game.render.overlay import Overlay
from game.ui.battle.floating import TipBox
from tests.fields import character, foe, unit
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player, at_table


def at_scene(match):
    p = Player(match)
    p.settle()
    p.context.camera.zoom_to(90)
    p.context.camera.look_at((11, 10))
    p.context.switches.ground = p.context.switches.zones = False
    p.app.redraw()
    p.settle()
    return p


def letters_under(p, name, brightness):
    """The bright pixels of the name below a figure. Its plate lets a little of what is beneath show through."""
    x, y = p.pixel(name)
    spots = ((x + across, y + down) for across in range(-24, 25) for down in range(25, 36))
    return {spot for spot in spots if p.app.surface.get_at(spot).r > brightness}


def test_no_bracket_or_chance_lies_on_a_targets_name():
    match = scenes.scene(scenes.hero(y=8, creature=scenes.ARCHER), scenes.foe("Hobgoblin 6", 11, 11))
    p = at_scene(match)
    bare = letters_under(p, "Hobgoblin 6", 200)
    p = at_scene(scenes.declare(match, Hero="stand attack"))
    assert p.match.prompt.attackers == ("Hero",)
    assert len(bare) > 40 and bare <= letters_under(p, "Hobgoblin 6", 180)


def test_no_frame_lies_on_the_name_of_one_who_shares_the_count():
    match = scenes.scene(scenes.hero(), scenes.hero("Swordmaster", 12), scenes.foe(x=30))
    bare = letters_under(at_scene(match), "Swordmaster", 200)
    p = at_scene(scenes.declare(match, Hero="move none", Swordmaster="move none"))
    assert p.match.prompt.movers == ("Hero", "Swordmaster")
    assert len(bare) > 40 and bare <= letters_under(p, "Swordmaster", 180)


@pytest.mark.parametrize(("y", "chance", "lift_px"), [(26, "60%", 8), (20, "45%", 53)])
def test_the_chance_to_hit_lies_above_a_lone_counter_and_on_one_among_others(monkeypatch, y, chance, lift_px):
    labels, label = {}, Overlay.label
    monkeypatch.setattr(Overlay, "label", lambda pen, text, *rest: labels.update({text: label(pen, text, *rest)}))
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, y, 180))
    across, down = p.pixel("Foes")
    assert labels[chance].center == (across, down - lift_px)


def test_the_note_of_a_group_drag_keeps_off_the_other_ghosts(monkeypatch):
    match = scenes.scene(scenes.hero(y=8), scenes.hero("Friend", 11.5, 8), scenes.foe(x=30))
    p = at_scene(scenes.declare(match, Hero="move none", Friend="move none"))
    avoided = []
    monkeypatch.setattr(TipBox, "draw", lambda box, ui, room, tip, subject, counters: avoided.extend(counters))
    p.key("a")
    p.pull("Hero", (10, 11))
    assert p.pixel((11.5, 11)) in [counter.center for counter in avoided]


def test_a_crowded_strip_names_the_one_whose_go_it_is_and_the_next():
    names = ("Aldric the Bold", "Brother Wen", "Cedric of Harrow", "Dame Isolde", "Eowyn")
    p = at_table(*(character(name, 10 + 3 * place, 30) for place, name in enumerate(names)))
    p.key("enter")
    p.key("enter")
    p.context.switches.sidebar = False
    p.app.redraw()
    assert p.asked == "Cedric of Harrow"
    assert [name for name in names if name in p.texts()] == ["Cedric of Harrow", "Dame Isolde"]


@pytest.fixture
def ambush():
    match = open_battle("ambush", seed=1)
    match.give(Begin())
    return match


def test_the_opening_view_grows_with_the_window(ambush):
    wanted = Player(ambush, (1920, 1080)).context.camera.scale
    p = Player(ambush)
    p.resize((1920, 1080))
    assert p.context.camera.scale == wanted


def test_a_view_that_the_player_chose_is_kept_when_the_window_grows(ambush):
    p = Player(ambush)
    p.key("=")
    chosen = p.context.camera.scale
    p.resize((1920, 1080))
    assert p.context.camera.scale == chosen
