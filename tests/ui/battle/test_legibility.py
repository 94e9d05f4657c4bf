"""What is drawn must not hide a name, a ghost or the table."""

import pytest
from pygame import Rect

from game.board.battlefield import Seat
from game.engine.orders import Begin, Damage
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


def counter_box(p, name):
    width_px = p.piece(name).counter_in * p.context.camera.scale
    return Rect(0, 0, width_px, width_px).move_to(center=p.pixel(name))


@pytest.fixture
def labels(monkeypatch):
    """Where each label beside a counter was last put."""
    places, label = {}, Overlay.label_beside

    def noted(pen, text, *rest, **keys):
        places[text] = label(pen, text, *rest, **keys)
        return places[text]

    monkeypatch.setattr(Overlay, "label_beside", noted)
    return places


@pytest.mark.parametrize(("y", "chance"), [(26, "60%"), (20, "45%")])
def test_the_chance_to_hit_covers_no_counter_and_no_name(labels, y, chance):
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, y, 180))
    boxes = [counter_box(p, "Foes"), counter_box(p, "Orcs"), *p.context.painter.name_places]
    assert labels[chance].collidelist(boxes) < 0 and labels[chance].inflate(8, 8).colliderect(boxes[0])


def test_a_damage_figure_covers_neither_counter(labels):
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 26, 180), animate=True)
    p.context.give(Damage("Foes", 3))
    p.settle()
    assert labels["-3"].collidelist([counter_box(p, "Foes"), counter_box(p, "Orcs")]) < 0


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
    match.reseat("Goblins", Seat("computer"))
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


def test_the_strip_shows_each_initiative_count_once():
    p = at_table(unit("A", 10, 30, acts_on=19), unit("B", 20, 30, acts_on=19), foe("C", 20, 10, acts_on=18))
    assert p.texts().count("18") == 1 and p.texts().index("19") < p.texts().index("18")
