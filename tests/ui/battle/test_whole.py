"""Whole battles, fought with nothing but the mouse."""

import math

import pytest

from game.engine.orders import Begin, MakeAttack, Move
from game.files.autosave import resume
from game.files.battles import open_battle
from tests.ui.battle.player import Player


def take_a_go(p):
    """Clicks on a near enemy; failing that drags toward one, or presses the gold button."""
    decision, version = p.match.prompt, p.context.control.version
    piece = p.piece(decision.piece)
    enemies = sorted(p.match.board.enemies_of(piece), key=lambda enemy: math.dist(enemy.at, piece.at))
    for enemy in enemies[:2] if decision.attackers or decision.movers else ():
        p.tap(enemy.name)
        if p.app.modal and p.match.prompt:
            p.click(next((label for label in p.labels() if "and attack" in label), p.labels()[0]))
        if p.context.control.version != version:
            return
        if decision.movers and not any(piece.square.polygon.dwithin(each.square.polygon, 1) for each in enemies):
            p.march(piece.name, enemy.at)
            break
    if p.context.control.version == version:
        p.click(next(offer.label for offer in decision.offers if offer.usual))


@pytest.mark.parametrize("stem", ["first", "ogre"])
def test_a_battle_is_fought_to_its_end(stem):
    match = open_battle(stem, seed=3)
    match.give(Begin())
    p = Player(match)
    for entry in ("Fit the table", "Reachable ground"):
        p.click("View")
        p.click(entry)
    for _ in range(400):
        if not match.prompt:
            break
        while "Got it" in p.labels():
            p.click("Got it")
        take_a_go(p)
    p.settle()
    assert match.board.winner and p.shows("still fighting")
    assert {Move, MakeAttack} <= set(map(type, p.orders))
    p.app.close_screens()
    assert resume().board == match.board
