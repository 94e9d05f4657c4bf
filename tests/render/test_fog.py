"""The picture of the fog."""

from dataclasses import replace

import pygame
from pygame import Surface

from game.engine.orders import Close, End, Move, Open
from game.files.battles import open_battle
from game.files.saves import save_battle
from game.render.camera import Camera
from game.render.table import TablePainter
from game.rules import DEFAULT
from game.rules.common.secrets import known_board
from tests.fields import battle, box, character, foe, give


def light(board, *points, veil=None):
    """How bright each point is, as a share of the same table with no fog."""
    found = []
    for shown in (board, replace(board, field=replace(board.field, options={}))):
        surface, painter = Surface((480, 480), 0, 32), TablePainter(DEFAULT, always_sharp=True, named=False)
        camera, painter.veil = Camera(surface.get_rect(), board.field.size), veil
        painter.ground(surface, camera, board.field)
        painter.pieces(surface, camera, shown)
        found.append([pygame.Color(surface.get_at([round(each) for each in camera.to_screen(at)])).g for at in points])
    return [round(fogged / clear, 1) for fogged, clear in zip(*found, strict=True)]


def test_ground_is_dark_then_lit_then_dim_through_undo_and_a_save(tmp_path):
    terrain = (box("wall", 0, 20, 48, 21), replace(box("door", 18, 20, 22, 21), name="the door"))
    entries = (character("Scout", 20, 24), character("Foe", 45, 3, side="Horde"), foe("Far", 3, 3))
    match, points = battle(*entries, terrain=terrain, size=(48, 48), fog=True), ((30, 40), (20, 8), (40, 16))

    def seen(match):
        return light(known_board(match.board, "Crown"), *points)

    assert seen(match) == [1, 0, 0]
    assert light(match.board, *points) == [1, 1, 1] and light(match.board, *points, veil="Crown") == [1, 0.5, 0.5]
    give(match, Move("Scout", ((20, 22.5),)))
    give(match, Open("Scout", "the door"))
    assert seen(match) == [1, 1, 0]
    while match.prompt.piece != "Scout" or match.board.pieces["Scout"].has("moved"):
        match.give(End(match.prompt.piece))
    give(match, Close("Scout", "the door"))
    save_battle(match, tmp_path / "fog.json")
    again = open_battle(tmp_path / "fog.json")
    assert seen(again) == [1, 0.4, 0]
    while again.orders > 2:
        again.undo()
    assert seen(again) == [1, 0, 0]
