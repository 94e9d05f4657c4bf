"""Commanding an army in a few inputs."""

import math
from dataclasses import replace

import pygame
import pytest

from game.board.battlefield import Seat
from game.engine.orders import Assign, Begin, FinishTurn, Move
from game.files.battles import open_battle
from game.rules.common.standing_orders import order_of
from tests.fields import FALCHION, HULK, character, foe, unit
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player, at_table

SWORDS = replace(HULK, routines=((FALCHION,),))


class Counted(Player):
    """Counts each key and each press of a button. The other sides hold, so that the turn is a quiet one."""

    inputs = 0

    def __init__(self, stem, side):
        match = open_battle(stem, seed=1)
        match.give(Begin())
        for other in match.seats.keys() - {side}:
            match.give(FinishTurn(other, "hold"))
        super().__init__(match)
        self.play_on()

    def send(self, kind, **fields):
        self.inputs += kind in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        super().send(kind, **fields)

    def play_on(self):
        while self.context.control.computers_go:
            self.context.control.play_computer()
        self.frame()


def test_one_side_of_war_advances_in_at_most_six_inputs():
    p = Counted("war", "Crown")
    before = {name: piece.at for name, piece in p.match.board.pieces.items() if piece.side == "Crown"}
    p.click("Orders…")
    p.click("Select all")
    p.march("1st Guard", (21, 40))
    p.click("Done")
    p.play_on()
    while p.match.board.turn == 1:
        p.click("All carry on")
        p.play_on()
    assert p.inputs <= 6
    stayed = [name for name, at in before.items() if math.dist(p.piece(name).at, at) < 1]
    assert len(before) == 26 and all(p.piece(name).state != "steady" for name in stayed)


def test_a_quiet_turn_of_siege_takes_at_most_ten_inputs():
    p = Counted("siege", "Karrow")
    p.click("Orders…")
    p.click("All hold")
    p.play_on()
    assert (p.match.board.turn, p.inputs) == (2, 2)


@pytest.fixture
def p():
    ours = unit("Left", 14, 32, creature=SWORDS), unit("Right", 22, 32, creature=SWORDS), character("Hero", 30, 32)
    p = at_table(*ours, foe("Foes", 20, 12, 180, SWORDS))
    p.key("o")
    return p


def test_a_box_selects_and_a_click_on_the_ground_sends_the_group_there(p):
    p.march((10, 28), (25, 36))
    p.point_at((18, 20))
    assert p.shows('Advance 12" in formation') and p.shows('1 turn at 12" each')
    p.tap((18, 20))
    assert [order_of(p.piece(name)).goal for name in ("Left", "Right")] == [(14, 20), (22, 20)]


def test_several_groups_get_their_orders_before_play_goes_on(p):
    p.tap("Hero")
    p.key("f")
    p.tap("Right")
    p.tap("Right")
    p.tap("Foes")
    p.tap("Left")
    p.click("Hold and shoot")
    p.settle()
    assert p.orders[1:] == [
        Assign(("Hero",), "follow", target="Right"),
        Assign(("Right",), "attack", target="Foes"),
        Assign(("Left",), "hold"),
    ]
    p.key("ctrl+z")
    assert len(p.orders) == 3
    p.key("enter")
    p.settle()
    assert p.asked == "Left"


def test_a_piece_that_asks_again_says_why_and_enter_sends_it_on(p):
    p.key("a")
    p.march("Left", (8, 14))
    p.key("enter")
    p.context.give(FinishTurn("Horde", "hold"))
    p.settle()
    assert p.shows("was to advance, but Foes could now reach it")
    asked = p.asked
    p.key("enter")
    assert Assign((asked,), "resume") in p.orders


def test_one_click_holds_fire_for_another_enemy():
    foes = (scenes.foe(name, 20, y, on=on) for name, y, on in (("A", 7, 5), ("B", 9, 4), ("Chief", 13, 3)))
    match = scenes.scene(scenes.hero("Archer", creature=scenes.ARCHER), *foes)
    p = Player(scenes.declare(match, Archer="wait none", A="move none", B="move none", Chief="move none"))
    p.context.give(Move("A", ((19, 7),)))
    p.tap("Chief")
    p.context.give(Move("B", ((19, 9),)))
    assert p.asked == "Chief"
    p.context.give(Move("Chief", ((19, 13),)))
    assert (p.asked, p.match.prompt.about) == ("Archer", "Chief")


def test_the_game_masters_keys_work_while_a_roll_is_asked_for():
    p = at_table(unit("Orcs", 20, 26, creature=SWORDS), foe("Foes", 20, 22, 180, SWORDS))
    p.context.control.reseat("Crown", Seat(real_dice=True))
    p.tap("Foes")
    p.key("g")
    p.tap("Orcs")
    p.key("d")
    p.type("7")
    p.key("enter")
    p.key("g")
    p.type("g")
    p.type("1")
    p.key("enter")
    assert p.piece("Orcs").hp == 4993 and p.shows("1 + 4 = 5")


def test_adding_a_piece_offers_the_battles_own_creatures_and_remembers_the_side():
    p = at_table(unit("Orcs", 20, 30), foe("Foes", 20, 14, 180, HULK))
    p.key("g")
    for x in (10, 30):
        p.key("n")
        p.double_click("hulk")
        if x == 10:
            p.choose("Side", "Horde")
        p.click("Place it")
        p.tap((x, 22))
    assert [(p.piece(name).side, p.piece(name).creature) for name in ("hulk", "hulk 2")] == [("Horde", HULK)] * 2
