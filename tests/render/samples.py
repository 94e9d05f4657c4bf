"""Tables to draw, and ways to read a picture."""

import math
import random
from dataclasses import replace

import numpy as np
import pygame

from game.board.battlefield import Battlefield, Side
from game.board.board import Board
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.pieces import Pieces
from game.board.terrain import Terrain
from game.geometry.shapes import Pose
from game.render.camera import Camera
from game.render.table import TablePainter
from game.rules import DEFAULT
from tests.fields import ORC

KINDS = ("woods", "rough", "hill", "water", "building", "wall", "road")
SIX_SIDES = tuple(
    Side(name, home, name)
    for name, home in zip("ABCDEF", ("south", "north", "east", "west", "south", "north"), strict=True)
)
TROOPS = tuple(
    replace(ORC, name=name, type=kind, routines=((Attack(weapon, "melee", 4, Dice(1, 8, 0)),),))
    for name, kind, weapon in (
        ("orc", "humanoid", "falchion"),
        ("pikeman", "humanoid", "pike"),
        ("wolf", "animal", "bite"),
        ("skeleton", "undead", "scimitar"),
    )
)


def ell(kind, x, y, size):
    """An L, with its notch at the bottom right."""
    corners = ((0, 0), (1, 0), (1, 0.45), (0.45, 0.45), (0.45, 1), (0, 1))
    return Terrain(kind, tuple((x + across * size, y + down * size) for across, down in corners))


def empty(*terrain, size=(72, 48), background=None):
    return Board(Battlefield("Test", DEFAULT.name, size, SIX_SIDES, terrain, background=background), Pieces())


def host(count, size=None, background=None):
    """Two armies of `count` units in all, a third of them hurt and a third askew, over every kind of terrain."""
    luck, columns = random.Random(1), math.ceil(math.sqrt(count * 16 / 9))
    width, height = size or (columns * 6.5, math.ceil(count / columns) * 6.5)
    step = width / columns
    terrain = [
        ell(KINDS[n % 7], width * (n % 7 + luck.random() / 3) / 7, height * (n // 7 + 0.2) / 3, min(width / 12, 20))
        for n in range(21)
    ]
    field = replace(empty(*terrain, size=(width, height), background=background).field, sides=SIX_SIDES[:2])
    pieces = []
    for number in range(count):
        x, y = (number % columns + 0.5) * step, (number // columns + 0.5) * step
        north = y < height / 2
        facing = (180 * north + (luck.uniform(-60, 60) if luck.random() < 1 / 3 else 0)) % 360
        piece = DEFAULT.enlist(field, "unit", f"Band {number}", "AB"[north], luck.choice(TROOPS), Pose(x, y, facing))
        pieces.append(replace(piece, hp=luck.randint(1, piece.hp)) if luck.random() < 1 / 3 else piece)
    return Board(field, Pieces(pieces))


class Easel:
    """A surface with its camera and painter, as a screen keeps them."""

    def __init__(self, board, size=(640, 400), always_sharp=True):
        self.board, self.surface = board, pygame.Surface(size, 0, 32)
        self.camera, self.painter = (
            Camera(self.surface.get_rect(), board.field.size),
            TablePainter(DEFAULT, always_sharp),
        )

    def look(self, point, scale):
        self.camera.zoom_to(scale)
        self.camera.look_at(point)
        return self

    def frame(self, without=()):
        self.painter.ground(self.surface, self.camera, self.board.field)
        self.painter.pieces(self.surface, self.camera, self.board, without)
        return self.surface

    def settle(self):
        """Draws until the picture is sharp, and returns how many frames that took."""
        for frames in range(1, 5000):
            self.frame()
            if not self.painter.unfinished:
                return frames
        raise AssertionError("the picture never became sharp")

    def color_at(self, point, radius_in):
        """The mean colour round a point of the table."""
        x, y = map(round, self.camera.to_screen(point))
        reach = max(1, round(radius_in * self.camera.scale))
        return pixels(self.surface)[x - reach : x + reach, y - reach : y + reach].mean(axis=(0, 1))


def rgba(surface):
    return np.dstack((pixels(surface), pygame.surfarray.array_alpha(surface)))


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(np.int16)
