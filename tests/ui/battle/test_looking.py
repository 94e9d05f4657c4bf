"""What the screen shows besides the order in hand."""

import pygame
import pytest

from game.board.events import Moved
from game.engine.orders import Begin
from game.files.battles import open_battle
from game.ui.battle.cached_panel import CachedPanel
from game.ui.battle.playback import Playback
from tests.fields import HULK, OGRE, foe, unit
from tests.ui.battle.player import Player, at_table


@pytest.fixture
def p():
    return at_table(unit("Orcs", 20, 30, creature=HULK), unit("Friends", 34, 30), foe("Ogres", 10, 16, 180, OGRE))


def color(p, point):
    p.frame()
    return tuple(p.app.surface.get_at(p.pixel(point)))


def picture(p):
    p.app.redraw()
    p.settle()
    return pygame.image.tobytes(p.app.surface, "RGB")


def test_it_is_plain_whose_go_it_is(p):
    assert p.shows('may move up to 12" and attack') and p.card_of("Orcs")
    assert [label for label in p.labels() if label in p.match.board.pieces] == ["Orcs", "Friends", "Ogres"]


def test_the_whole_order_of_play_can_be_listed(p):
    p.click("Order of play")
    assert [text for text in p.texts() if text in p.match.board.pieces] == ["Orcs", "Friends", "Ogres"]


def test_the_view_pans_zooms_at_the_pointer_and_fits(p):
    camera, pixel = p.context.camera, p.pixel("Friends")
    p.wheel(pixel, 2)
    assert camera.scale > 20 and p.pixel("Friends") == pytest.approx(pixel, abs=1)
    p.drag((300, 300), (250, 330), button=3)
    assert p.pixel("Friends") == pytest.approx((pixel[0] - 50, pixel[1] + 30), abs=1)
    p.key("0")
    left, top, right, bottom = camera.visible
    assert left < 0 and top < 0 and right > 120 and bottom > 120


def test_true_inches(p):
    p.app.change_settings(pixels_per_inch=55.0)
    p.click("View")
    p.click("True inches")
    assert p.context.camera.scale == 55


def test_the_view_follows_a_go_that_is_out_of_sight():
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 100, 100))
    p.key("enter")
    p.settle()
    assert p.context.camera.centre == pytest.approx((100, 100))


def test_the_ruler_reads_inches_and_feet_and_moves_nothing(p):
    p.key("m")
    p.march((30, 15), (33, 19))
    assert p.shows('5.0" (50 ft)')
    p.march("Orcs", "Friends")
    assert p.shows('10.0" (100 ft) edge to edge') and p.match.orders == 1


@pytest.mark.parametrize(
    ("key", "inside", "outside"),
    [("r", (21, 27.6), (21, 25)), ("shift+r", (26, 24), (34, 20)), ("t", (14, 24), (44.5, 11))],
)
def test_a_key_shows_or_hides_its_shading(key, inside, outside):
    p = at_table(unit("Orcs", 20, 30), foe("Ogres", 10, 16, 180, OGRE))
    p.settle()
    before = color(p, inside), color(p, outside)
    p.key(key)
    assert color(p, inside) != before[0] and color(p, outside) == before[1]


def test_a_selected_piece_shows_its_own_ground(p):
    p.settle()
    before = color(p, (42, 24))
    p.tap("Friends")
    p.settle()
    assert color(p, (42, 24)) != before and p.card_of("Friends")


def test_trails_show_the_last_move(p):
    p.march("Orcs", (20, 20))
    p.settle()
    before = color(p, (20, 28))
    p.key("shift+t")
    assert color(p, (20, 28)) != before


def test_a_log_line_opens_its_rule_on_the_table_as_it_stood(p):
    p.march("Orcs", (20, 25))
    p.key("enter")
    p.march("Friends", (34, 25))
    p.click_like("Orcs moved")
    assert p.shows(p.match.rules.rulebook["move"].text) and p.shows("The author's own rule")
    assert p.app.screen.mode.board.pieces["Friends"].at == (34, 30)
    p.key("escape")
    assert "End activation" in p.labels()


def test_help_lists_the_keys_and_every_rule(p):
    p.key("f1")
    assert p.shows("Space, Backspace")
    p.click("Rules")
    assert all(p.shows(rule.text) for rule in p.match.rules.rulebook.values())


def test_the_log_scrolls_back(p):
    for _ in range(120):
        p.context.give(p.match.prompt.offers[-1].order)
    p.app.redraw()
    assert not p.shows("initiative")
    p.wheel((1150, 600), 99)
    p.move((400, 300))
    assert p.shows("initiative")


def test_a_move_is_animated_and_a_click_skips_that_and_nothing_more():
    p = at_table(unit("Orcs", 20, 30), unit("Friends", 30, 30), animate=True)
    p.march("Orcs", (20, 20))
    assert p.context.playback.animation
    p.tap((40, 12))
    assert not p.context.playback.animation and p.match.orders == 2


def test_an_idle_window_draws_nothing(p, monkeypatch):
    p.point_at("Ogres")
    p.settle()
    monkeypatch.setattr(p.app, "paint", lambda *_: pytest.fail("A frame was drawn."))
    assert not any(p.frame() for _ in range(30))


def test_kept_pictures_are_what_would_be_painted_afresh(p, monkeypatch):
    steps = [
        lambda: p.point_at("Ogres"),
        lambda: p.pull("Orcs", (22, 27), (23, 26), (24, 25), (25, 24)),
        lambda: p.key("t"),
        p.release,
        lambda: p.key("g"),
        lambda: p.tap("Friends"),
        lambda: p.key("ctrl+z"),
        lambda: p.key("ctrl+shift+r"),
        lambda: p.key("right"),
    ]
    for step in steps:
        step()
        kept = [picture(p) for _ in range(4)][-1]
        with monkeypatch.context() as patch:
            patch.setattr(CachedPanel, "draw", lambda _, ui, rect, content, paint: paint())
            assert picture(p) == kept


def test_the_first_battle_gives_each_hint_once():
    match = open_battle("first", seed=1)
    match.give(Begin())
    hints, p = match.board.field.hints, Player(match)
    assert p.shows(hints["start"])
    p.click("Got it")
    assert not p.shows(hints["start"]) and p.shows("Hint")
    shown = set()
    for _ in range(12):
        shown |= {(moment, match.board.turn, p.asked) for moment, hint in hints.items() if p.shows(hint)}
        p.key("p")
    assert sorted(moment for moment, *_ in shown) == ["attack", "move"]


def test_a_hint_keeps_out_of_the_game_masters_way():
    match = open_battle("first", seed=1)
    match.give(Begin())
    p = Player(match)
    p.key("g")
    assert not p.shows("Hint")
    p.key("g")
    assert p.shows(match.board.field.hints["start"])


def test_allies_stand_together_under_their_teams_name():
    elves = unit("Bows", 10, 30, side="Elves")
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 10), elves, teams={"Crown": "Free", "Elves": "Free"})
    listed = ["FREE", "Crown", "Elves", "WITHOUT ALLIES", "Horde"]
    assert list(dict.fromkeys(text for text in p.texts()[p.texts().index("FREE") :] if text in listed)) == listed


def test_an_animation_starts_from_its_beginning_however_the_last_one_overran():
    board, playback = at_table(unit("Orcs", 20, 30)).match.board, Playback()
    march = [Moved("Orcs", (board.pieces["Orcs"].pose, board.pieces["Orcs"].pose._replace(y=25)))]
    playback.add(board, march, 1.0)
    playback.tick(5.0)
    playback.add(board, march, 1.0)
    assert playback.progress == 0
