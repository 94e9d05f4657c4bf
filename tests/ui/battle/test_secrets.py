"""Whose view the screen shows, the hand-over, and the players' window."""

import os
from dataclasses import replace

import pygame
import pytest

from game import open_battle
from game.board.battlefield import Seat
from game.engine.match import Match
from game.engine.orders import Damage, End, Move, Place
from game.files.autosave import resume
from game.files.scenarios import built_in
from game.rules import DEFAULT
from game.rules.common.secrets import known_board
from game.ui.battle import battle_table
from game.ui.battle.dialogs import exports
from game.ui.battle.hints import Hints
from game.ui.start.battlefield_list import read_battlefield
from tests.fields import FALCHION, HULK, battle, box, foe, table, unit
from tests.ui.battle.player import Player

SWORDS = replace(HULK, routines=((FALCHION,),))


def ambush(horde="human", hidden=True):
    pieces = unit("Ours", 20, 32, creature=SWORDS), foe("Lurker", 10, 12, 180, SWORDS, hidden=hidden)
    match = battle(*pieces, foe("Orcs", 34, 12, 180, SWORDS), terrain=[box("wall", 2, 17, 22, 18)], size=(44, 40))
    match.reseat("Horde", Seat(horde))
    return match


def shows_lurker(p):
    p.app.redraw()
    return (
        p.shows("Lurker")
        or any("Lurker" in label for label in p.labels())
        or "Lurker" in p.app.screen.mode.board.pieces
    )


def table_pixels(p):
    p.settle()
    p.app.redraw()
    p.frame()
    return pygame.image.tobytes(p.app.surface, "RGB")


def test_against_the_computer_the_whole_window_is_the_same_with_and_without_a_hidden_piece():
    pictures = []
    for x in (6, 14):
        match = battle(
            unit("Ours", 20, 32), foe("Orcs", 34, 12), foe("Lurker", x, 26, hidden=True, hp=x), size=(44, 40)
        )
        match.reseat("Horde", Seat("computer"))
        p = Player(match)
        p.key("t")
        p.point_at((14, 26))
        pictures.append(table_pixels(p))
    assert pictures[0] == pictures[1] and not shows_lurker(p)


def test_the_computers_hidden_piece_takes_its_go_unseen():
    p = Player(ambush("computer"))
    p.key("p")
    for _ in range(2000):
        if p.context.control.computers_go:
            p.frame(0.1)
            assert not shows_lurker(p)
    assert p.match.board.turn == 2 and not shows_lurker(p)


def test_the_hand_shows_everything_and_hides_and_reveals():
    p = Player(ambush("computer"))
    p.key("g")
    p.tap("Lurker")
    p.click("Reveal")
    p.tap("Orcs")
    p.key("u")
    p.key("g")
    assert list(p.app.screen.mode.board.pieces) == ["Ours", "Lurker"]


def test_a_move_that_finds_something_cannot_be_changed():
    p = Player(ambush("computer"))
    p.context.give(Move("Ours", ((20, 28),)))
    assert p.context.battle.open_move("Ours")
    p.context.control.undo()
    p.context.control.give(None, Place({"Ours": p.piece("Ours").pose._replace(x=27, y=27)}))
    p.context.give(Move("Ours", ((27, 17),)))
    assert shows_lurker(p) and not p.context.battle.open_move("Ours")


class TestHandOver:
    @pytest.fixture
    def p(self):
        p = Player(ambush())
        assert p.labels() == ["Show Crown's view", "Show everything"]
        p.key("space")
        return p

    def test_the_table_is_covered_between_two_peoples_goes(self, p):
        p.key("p")
        assert not shows_lurker(p)
        p.key("enter")
        p.key("enter")
        assert p.labels() == ["Show Horde's view", "Show everything"]
        p.key("space")
        assert shows_lurker(p) and "End activation" in p.labels()

    def test_the_next_player_does_not_see_where_the_last_was_looking(self, p):
        p.key("p")
        p.context.camera.zoom_to(200)
        for key in ("enter", "space"):
            p.key(key)
        assert shows_lurker(p) and p.context.camera.scale < 100

    def test_undo_into_the_others_go_needs_a_hand_over_too(self, p):
        for key in ("p", "enter", "space", "p", "p", "enter", "space"):
            p.key(key)
        p.key("ctrl+z")
        assert "Hand over to Horde" in p.labels() and not shows_lurker(p)

    def test_a_game_master_may_do_without(self, p):
        p.key("p")
        p.click("Show everything")
        p.key("p"), p.key("p")
        assert p.asked == "Ours" and shows_lurker(p) and "End activation" in p.labels()

    def test_there_is_none_without_secrets(self):
        p = Player(ambush(hidden=False))
        p.key("p")
        assert "End activation" in p.labels()


def test_a_replay_shows_any_view_and_the_battle_goes_back_to_its_own():
    p = Player(ambush("computer"))
    p.key("ctrl+shift+r")
    p.key("right")
    assert not shows_lurker(p)
    p.key("v")
    p.click("Everything")
    assert shows_lurker(p) and p.app.screen.mode.orders == 1
    p.key("escape")
    assert not shows_lurker(p)


@pytest.mark.parametrize(("view", "told"), [("As Crown sees it", False), ("Everything", True)])
def test_a_report_tells_the_view_that_is_chosen(home, view, told):
    p = Player(ambush("computer"))
    p.key("ctrl+e")
    p.choose("It tells", view)
    p.click("Choose a file")
    p.key("enter")
    assert ("Lurker" in (home / "saves" / "test.html").read_text(encoding="utf-8")) == told


class TestPlayersWindow:
    @pytest.fixture
    def p(self):
        p = Player(ambush("computer"))
        p.key("ctrl+t")
        p.click("Open it")
        yield p
        p.app.close_second_window()

    def texts(self, p):
        p.frame()
        return " ".join(p.app.second_window._host.layer.texts)

    def test_it_shows_the_teams_view_and_the_game_masters_shows_everything(self, p):
        assert "Orcs" in self.texts(p) and "Lurker" not in self.texts(p) and shows_lurker(p)

    def test_it_keeps_up_and_gives_enemies_figures_as_words(self, p):
        p.context.give(Damage("Orcs", 1300))
        assert "Orcs took 1300, and is wounded." in self.texts(p) and "3700" not in self.texts(p)
        p.key("ctrl+z")
        assert "wounded" not in self.texts(p)

    def test_its_keys_and_clicks_give_no_orders(self, p):
        window = p.app.second_window.window
        p.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, window=window)
        p.send(pygame.MOUSEBUTTONDOWN, pos=p.find("End activation").rect.center, button=1, window=window)
        p.send(pygame.MOUSEBUTTONUP, pos=p.find("End activation").rect.center, button=1, window=window)
        assert p.match.orders == 1

    def test_closing_it_loses_nothing(self, p):
        p.send(pygame.WINDOWCLOSE, window=p.app.second_window.window)
        p.march("Ours", (20, 28))
        board = p.match.board
        assert p.app.running and p.app.second_window is None
        p.app.close_screens()
        assert resume().board == board

    def test_it_can_be_set_to_true_inches(self, p):
        p.key("ctrl+t")
        p.fill("True inches, on a screen of", "40")
        p.click("Change it")
        p.frame()
        width, height = pygame.display.get_desktop_sizes()[0]
        assert p.app.second_window._table._view.camera.scale == pytest.approx((width**2 + height**2) ** 0.5 / 40)

    def test_it_stays_for_the_next_battle_and_is_blank_between(self, p):
        p.app.navigator.play(battle(unit("Pikes", 20, 30), foe("Lurker", 5, 5, hidden=True)))
        assert "Pikes" in self.texts(p) and "Lurker" not in self.texts(p)
        p.key("ctrl+w")
        assert self.texts(p) == "Musterfield"


def test_a_piece_that_is_hidden_on_the_free_table_stays_in_the_game_masters_sight():
    p = Player(Match(DEFAULT, table(unit("Ours", 20, 32), foe("Lurker", 10, 12), size=(44, 40))))
    p.tap("Lurker")
    p.key("u")
    assert p.piece("Lurker").hidden and shows_lurker(p)


def test_the_start_screen_does_not_give_an_ambush_away():
    listed = read_battlefield(built_in()["ambush"])
    assert listed.draft.board.pieces.hidden and not listed.shown.pieces.hidden
    assert f" {len(listed.shown.pieces)} pieces" in listed.facts


def test_random_input_with_the_players_window_open_crashes_nothing(monkeypatch):
    monkeypatch.setattr(exports, "_export", lambda *_: None)
    p = Player(ambush(), (960, 540), animate=True)
    for key in ("space", "ctrl+t", "enter"):
        p.key(key)
    p.monkey(int(os.environ.get("MUSTERFIELD_MONKEYS", 1)), 120, avoid=("Quit", "Start screen"))
    p.app.close_second_window()
    assert p.app.running


def test_the_game_masters_window_marks_what_the_fog_keeps_from_the_players(monkeypatch):
    marked = []
    monkeypatch.setattr(battle_table, "draw_unseen", lambda pen, pieces: marked.extend(each.name for each in pieces))
    pieces = unit("Ours", 10, 32), foe("Lurker", 10, 12), foe("Orcs", 34, 30)
    p = Player(battle(*pieces, terrain=[box("wall", 2, 17, 22, 18)], size=(44, 40), fog=True))
    for key in ("space", "ctrl+t", "enter"):
        p.key(key)
    assert set(marked) == {"Lurker"} and p.context.painter.veil == "Crown"
    p.app.close_second_window()


def test_a_sides_replay_neither_counts_nor_stops_at_secret_orders():
    def steps(lurkers):
        hidden = [foe(f"Lurker {n}", 4 + 5 * n, 12, hidden=True) for n in range(lurkers)]
        pieces = unit("Ours", 20, 32), *hidden, foe("Orcs", 34, 12)
        match = battle(*pieces, terrain=[box("wall", 2, 17, 22, 18)], size=(44, 40))
        match.reseat("Horde", Seat("computer"))
        while match.board.turn < 3:
            match.give(End(match.prompt.piece))
        p, shown = Player(match), []
        p.key("ctrl+shift+r")
        for key in ["right"] * 6 + ["left"] * 6:
            p.key(key)
            mode = p.app.screen.mode
            shown.append((mode.status(), p.context.battle.log.lines_before(mode.orders)))
        return shown

    assert steps(1) == steps(3) and steps(1)[5][0].text == "Turn 3 of 3"


def test_the_opening_hint_waits_for_the_party():
    board = open_battle("crypt", 1).board
    hints = Hints(board, fresh=True)
    shown = [hints.current(known_board(board, team), "move") for team in ("Dead", "Party")]
    assert shown == ["", board.field.hints["start"]]
