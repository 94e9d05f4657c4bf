"""Retakes the manual's pictures: `python -m tests.screenshots [NAME...]`."""

import math
import os
import sys
import tempfile
from pathlib import Path

from game import Begin, Decision, choose, open_battle
from game.board.battlefield import Seat
from game.files.scenarios import built_in
from game.geometry.shapes import between
from tests.ui.battle.player import Player
from tests.ui.driver import Driver

IMAGES = Path(__file__).parents[1] / "docs" / "images"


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
                if "Got it" in player.labels():
                    player.click("Got it")
                return player, match.board.pieces[match.prompt.piece]
            match.give(choose("tactician", match.rules, match.board, match.prompt))
    raise LookupError(f"No such moment in {stem}")


def enemies_near(match, piece, gap_in):
    return [other for other in match.board.near(piece, gap_in) if match.board.are_enemies(piece, other)]


def battle():
    def is_ready(match, piece):
        is_free = piece.name in match.prompt.movers and piece.state == "steady" and not enemies_near(match, piece, 4)
        return match.board.turn == 2 and is_free and enemies_near(match, piece, 9)

    p, piece = played_until("ford", is_ready, (1440, 810))
    target = enemies_near(p.match, piece, 9)[0]
    p.pull(piece.name, between(piece.at, target.at, 0.3), between(piece.at, target.at, 0.6))
    return p


def odds():
    def is_ready(match, piece):
        return match.board.turn > 1 and piece.name in match.prompt.attackers and enemies_near(match, piece, 1)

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
    p.point_at(max(enemies_near(p.match, piece, 40), key=lambda other: other.counter_in).name)
    return p


def opportunity_fire():
    def is_ready(match, piece):
        return piece.player_character and any(math.dist(each[0], each[-1]) > 2 for each in match.prompt.stretches[:1])

    p, _ = played_until("ambush", is_ready)
    stretch = p.match.prompt.stretches[0]
    p.point_at(between(stretch[0], stretch[-1], 0.7))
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


def start():
    return Driver()


PICTURES = {
    each.__name__.replace("_", "-"): each
    for each in (battle, odds, spell, opportunity_fire, editor, editor_creature, start)
}

if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for name in sys.argv[1:] or PICTURES:
        with tempfile.TemporaryDirectory() as os.environ["MUSTERFIELD_HOME"]:
            driver = PICTURES[name]()
            driver.settle()
            driver.shot(IMAGES / f"{name}.png")
            driver.app.close_screens()
