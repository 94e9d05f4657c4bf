"""Retakes the manual's pictures: `python -m tests.screenshots [NAME...]`."""

import math
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import pygame

from game import Begin, Decision, choose, open_battle
from game.board.battlefield import Seat
from game.engine.orders import Move, Use
from game.files.scenarios import built_in
from game.geometry.shapes import between
from game.planning.targets import Targets
from game.rules.common.doors import doors_of
from tests.ui.battle.player import Player
from tests.ui.driver import Driver

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_GAP_PX = 12


def played_until(stem, is_ready, size=(1280, 720)):
    """The window at the first moment, in battles between computer players, of which `is_ready` approves."""
    for seed in range(1, 30):
        match = open_battle(stem, seed)
        match.seats.update(dict.fromkeys(match.seats, Seat()))
        match.give(Begin())
        while match.prompt:
            if isinstance(match.prompt, Decision) and is_ready(match, match.board.pieces[match.prompt.piece]):
                player = Player(match, size)
                player.settle()
                for label in ("Show everything", "Got it"):
                    if label in player.labels():
                        player.click(label)
                return player, match.board.pieces[match.prompt.piece]
            match.give(choose("tactician", match.rules, match.board, match.prompt))
    raise LookupError(f"No such moment in {stem}")


def enemies_near(match, piece, gap_in):
    return [other for other in match.board.near(piece, gap_in) if match.board.are_enemies(piece, other)]


def battle():
    def is_ready(match, piece):
        if match.board.turn != 1 or piece.name != "Lancers" or enemies_near(match, piece, 4):
            return False
        order = choose("tactician", match.rules, match.board, match.prompt)
        return isinstance(order, Move) and len(order.path) == 1 and math.dist(piece.at, order.path[0][:2]) > 6

    p, piece = played_until("ford", is_ready, (1440, 810))
    goal = choose("tactician", p.match.rules, p.match.board, p.match.prompt).path[0][:2]
    p.pull(piece.name, between(piece.at, goal, 0.3), between(piece.at, goal, 0.6))
    return p


def odds():
    def is_ready(match, piece):
        near = enemies_near(match, piece, 1) if piece.name in match.prompt.attackers else ()
        return piece.name == "Lancers" and near and Targets(match.rules, match.board, piece).obvious(near[0])

    p, piece = played_until("ford", is_ready, (1440, 810))
    p.point_at(enemies_near(p.match, piece, 1)[0].name)
    return p


def spell():
    def is_ready(match, piece):
        return any(offer.label.startswith("Fireball") for offer in match.prompt.offers)

    p, piece = played_until("heroes", is_ready)
    if not any("Fireball" in label for label in p.labels()):
        p.click_like("Spells")
    p.click_like("Fireball")
    p.point_at(max(enemies_near(p.match, piece, 40), key=lambda other: (other.counter_in, other.at[1])).name)
    return p


def opportunity_fire():
    def is_ready(match, piece):
        return piece.player_character and any(math.dist(each[0], each[-1]) > 2 for each in match.prompt.stretches[:1])

    p, _ = played_until("ambush", is_ready)
    stretch = p.match.prompt.stretches[0]
    p.point_at(between(stretch[0], stretch[-1], 0.5))
    return p


def breath():
    def is_ready(match, piece):
        order = choose("tactician", match.rules, match.board, match.prompt)
        return (
            isinstance(order, Use)
            and piece.kind == "character"
            and len(match.rules.plan_aim(match.board, order).caught) > 1
        )

    p, _ = played_until("dragon", is_ready)
    order = choose("tactician", p.match.rules, p.match.board, p.match.prompt)
    p.context.camera.zoom_to(26)
    p.context.camera.look_at(p.piece(order.piece).at)
    p.click_like("Breath")
    p.point_at(order.at or order.target)
    return p


def standing_orders():
    p, piece = played_until("ford", lambda match, piece: piece.side == match.board.field.sides[0].name)
    own = sorted((each for each in p.match.board.on_table() if each.side == piece.side), key=lambda each: each.at)
    p.key("o")
    p.tap(own[-1].name)
    p.tap(min(enemies_near(p.match, own[-1], 60), key=lambda other: math.dist(other.at, own[-1].at)).name)
    p.context.select(each.name for each in own[:3])
    p.pull(own[1].name, (own[1].at[0], own[1].at[1] - 4), (own[1].at[0] + 3, own[1].at[1] - 11))
    return p


def players_window():
    """The two windows side by side."""
    match = open_battle("crypt", 1)
    match.give(Begin())
    while not any(door.terrain.open for door in doors_of(match.board)):
        match.give(choose("tactician", match.rules, match.board, match.prompt))
    p = Player(match)
    p.click("Show everything")
    p.key("ctrl+t")
    p.click("Open it")
    p.app.second_window.window.size = p.app.size
    p.key("0")
    p.settle()
    if "Got it" in p.labels():
        p.click("Got it")
    p.app.second_window.handle(pygame.Event(pygame.WINDOWEXPOSED))
    return p


def editor():
    d = Driver()
    d.app.navigator.edit_file(built_in()["ford"])
    d.settle()
    d.click("Horde")
    d.fill("Search", "ogre")
    d.click("Ogre")
    d.move(d.app.screen.editor.camera.to_screen((65, 12)))
    return d


def editor_creature():
    driver = editor()
    driver.click("Stats…")
    return driver


def editor_ability():
    driver = editor_creature()
    for label in ("Abilities", "Add an ability…", "Poison…"):
        driver.click(label)
    return driver


def editor_balance():
    d = Driver()
    d.app.navigator.edit_file(built_in()["first"])
    d.settle()
    d.click("Balance")
    d.choose("Battles", "50")
    while d.app.overlays[-1].run.running:
        time.sleep(0.2)
    d.app.redraw()
    return d


def start():
    return Driver()


def skirmish():
    random.seed(3)
    driver = Driver()
    driver.settle()
    driver.click("Quick skirmish…")
    return driver


def save(driver, path):
    driver.settle()
    driver.frame(0)
    windows = [each.window.get_surface() for each in (driver.app, driver.app.second_window) if each]
    width, height = windows[0].size
    picture = pygame.Surface(((width + _GAP_PX) * len(windows) - _GAP_PX, height))
    picture.fill("white")
    picture.fblits((window, (number * (width + _GAP_PX), 0)) for number, window in enumerate(windows))
    pygame.image.save(picture, path)


PICTURES = {
    each.__name__.replace("_", "-"): each
    for each in (
        battle,
        odds,
        spell,
        breath,
        standing_orders,
        opportunity_fire,
        players_window,
        editor,
        editor_creature,
        editor_ability,
        editor_balance,
        start,
        skirmish,
    )
}

if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as os.environ["MUSTERFIELD_HOME"]:
            driver = PICTURES[name]()
            save(driver, IMAGES / f"{name}.png")
            driver.app.close_second_window()
            driver.app.close_screens()
