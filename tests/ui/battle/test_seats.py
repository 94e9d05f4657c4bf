"""Real dice and computer players."""

import threading
from dataclasses import replace

import pytest

from game.board.battlefield import Seat
from game.engine.orders import End, Move
from tests.fields import FALCHION, HULK, ORC, battle, box, foe, unit
from tests.ui.battle.player import Player, at_table

SWORDSMEN = replace(ORC, routines=((FALCHION,),))


class TestRealDice:
    @pytest.fixture
    def p(self):
        p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN), foe("Hulks", 20, 26, 180, HULK))
        p.key("ctrl+p")
        p.choose("Dice", "Real dice")
        p.click("OK")
        p.tap("Hulks")
        return p

    def enter(self, p, text):
        p.type(text)
        p.key("enter")

    def test_each_roll_is_typed_and_a_total_will_do(self, p):
        assert p.shows("Roll 1d20")
        self.enter(p, "17")
        assert p.shows("Roll 20d4")
        self.enter(p, "53")
        assert p.piece("Hulks").hp == 5000 - 93

    @pytest.mark.parametrize(("text", "why"), [("21", "cannot show 21"), ("x", "whole numbers"), ("9" * 5000, "")])
    def test_a_bad_roll_is_refused_and_can_be_typed_again(self, p, text, why):
        self.enter(p, text)
        assert why in p.context.notice.refusal.reason
        self.enter(p, "1")
        assert p.shows("1 + 4")

    def test_roll_for_me(self, p):
        self.enter(p, "20")
        p.click("Roll for me")
        assert p.piece("Hulks").hp < 5000 and p.match.seats["Crown"].real_dice

    def test_undo_takes_back_the_attack_while_the_box_has_the_keyboard(self, p):
        p.key("ctrl+z")
        assert p.match.orders == 1 and "End activation" in p.labels()


def against_the_computer(**settings):
    match = battle(unit("Orcs", 20, 34, creature=HULK), foe("Foes", 20, 16, 180, SWORDSMEN), **settings)
    match.reseat("Horde", Seat("computer"))
    return Player(match, look_at=(22, 24))


def test_the_computer_answers_and_undo_goes_back_to_the_persons_go():
    p = against_the_computer()
    p.key("p")
    p.settle()
    assert p.match.board.turn == 2 and p.asked == "Orcs"
    p.key("ctrl+z")
    p.settle()
    assert p.match.orders == 1


def test_the_window_answers_while_the_computer_thinks_and_the_side_can_be_taken_back(monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr("game.players.choose", lambda *_, **__: go_on.wait(20) and End("Foes"))
    p = against_the_computer()
    p.key("p")
    before = p.context.camera.scale
    p.wheel((400, 300), 1)
    assert p.context.camera.scale > before and p.shows("The computer is playing")
    p.click("Take over")
    go_on.set()
    p.settle()
    assert p.asked == "Foes" and p.match.seats["Horde"].player == "human"


def test_a_side_is_given_to_the_computer_in_mid_battle():
    p = at_table(unit("Orcs", 20, 34, creature=SWORDSMEN), foe("Foes", 20, 12, 180, SWORDSMEN))
    p.click("Menu")
    p.click("Players and dice…")
    p.choose("Played by", "Computer: rusher")
    p.click("OK")
    p.settle()
    assert p.asked == "Foes" and p.piece("Orcs").at[1] < 34


def test_the_computer_is_paused_and_its_pace_set():
    p = against_the_computer()
    p.app.change_settings(pace=0.5)
    p.key("p")
    p.key("space")
    p.settle()
    assert p.asked == "Foes" and p.shows("paused")
    p.click("Fast")
    p.click("Resume")
    p.settle()
    assert p.app.settings.pace == 3 and p.asked == "Orcs"


def test_two_computers_that_cannot_meet_draw():
    armies = (unit("Orcs", 20, 34, creature=SWORDSMEN), foe("Foes", 20, 16, 180, SWORDSMEN))
    match = battle(*armies, terrain=[box("water", 0, 22, 40, 28)], size=(40, 50))
    match.seats = dict.fromkeys(match.seats, Seat("computer"))
    p = Player(match)
    p.settle()
    assert p.shows("A draw") and p.match.board.turn == 11


def test_suggest_shows_the_computers_order_and_gives_it_only_if_asked():
    p = at_table(unit("Orcs", 20, 34, creature=SWORDSMEN), foe("Foes", 20, 22, 180, SWORDSMEN))
    p.key("s")
    p.settle()
    assert p.shows("The computer would move as shown") and p.match.orders == 1
    p.click("Do that")
    assert isinstance(p.orders[-1], Move)
