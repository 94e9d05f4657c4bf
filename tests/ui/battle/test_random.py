"""Seeded random clicks, drags, keys and resizes. MUSTERFIELD_MONKEYS=N runs N seeds of each."""

import os
import random
import webbrowser

import pytest

from game.board.battlefield import Seat
from game.engine.journal import applied
from game.engine.orders import Begin
from game.files.battles import open_battle
from game.ui.battle import BattleScreen
from game.ui.battle.dialogs import exports
from tests.ui.battle.player import Player

SEATS = {"people": Seat(), "real dice": Seat(real_dice=True), "a computer": Seat("random")}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MUSTERFIELD_MONKEYS", 1))))
@pytest.mark.parametrize(
    ("stem", "seat"), [("first", "real dice"), ("heroes", "people"), ("ambush", "people"), ("duel", "a computer")]
)
def test_nothing_crashes(stem, seat, seed, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: True)
    monkeypatch.setattr(exports, "_export", lambda *_: None)
    match, chance = open_battle(stem, seed), random.Random(seed)
    if seed % 2 == 0:
        match.give(Begin())
    match.seats[match.board.field.sides[-1].name] = SEATS[seat]
    p = Player(match, (960, 540), animate=seed % 3 == 0)

    def handle_a_piece():
        """Blind clicks seldom hit a counter, and soon leave the screen."""
        if not isinstance(p.app.screen, BattleScreen):
            p.app.navigator.play(match)
        if p.app.modal or chance.random() < 0.7 or not (pieces := list(p.match.board.on_table())):
            return
        active = p.match.board.pieces.get(p.match.board.active or "")
        x, y = p.context.camera.to_screen(chance.choice([active or pieces[0], chance.choice(pieces)]).at)
        if p.context.camera.viewport.collidepoint(x, y):
            p.press((x, y))
            if chance.random() < 0.6:
                p.move((x + chance.uniform(-120, 120), y + chance.uniform(-120, 120)))
            if chance.random() < 0.8:
                p.release()

    p.monkey(seed, 500, handle_a_piece)
    assert applied(match.start, match.events()) == match.board
