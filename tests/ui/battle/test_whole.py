"""Whole battles, fought with nothing but the mouse."""

import pytest

from game.engine.orders import Begin, MakeAttack, Move
from game.files.autosave import resume
from game.files.battles import open_battle
from game.players import choose
from tests.ui.battle.player import Player


def play_by_mouse(p, order):
    """Does what the rusher advises, as nearly as a hand can."""
    orders = getattr(order, "orders", (order,))
    match orders[0]:
        case Move(piece=piece, path=path) if path:
            p.pull(piece, (p.piece(piece).at[0] + 0.5, p.piece(piece).at[1]))
            for x, y, *_ in path[:-1]:
                p.point_at((x, y))
                p.click(p.app.pointer, button=3)
            p.point_at(path[-1][:2])
            p.release()
        case MakeAttack(target=target):
            p.tap(target)
            if p.app.modal and p.match.prompt:
                p.click(p.labels()[0])
        case first:
            offers = p.match.prompt.offers
            p.click(next((offer.label for offer in offers if offer.order == first), usual(p)))


def usual(p):
    return next(offer.label for offer in p.match.prompt.offers if offer.usual)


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
        version = p.stage.sitting.version
        play_by_mouse(p, choose("rusher", match.rules, match.board, match.prompt))
        if p.stage.sitting.version == version:
            p.click(usual(p))
    p.settle()
    assert p.shows(f"Victory for {match.board.winner}")
    assert {Move, MakeAttack} <= set(map(type, p.orders))
    p.app.close_screens()
    assert resume().board == match.board
