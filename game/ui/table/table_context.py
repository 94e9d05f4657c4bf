"""What the battle screen and the editor both know of the table and the pointer."""

import pygame

from game.board.battlefield import Battlefield
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Point
from game.render.camera import Camera
from game.render.table import TablePainter
from game.ui.app import App
from game.ui.table.snapping import PULL_PX
from game.ui.table.view import View


class TableContext:
    def __init__(self, app: App, rules: Ruleset, field: Battlefield) -> None:
        self.app = app
        self.camera = Camera(pygame.Rect((0, 0), app.size), field.size)
        self.view = View(self.camera)
        self.painter = TablePainter(rules)

    @property
    def point(self) -> Point:
        """Where the pointer is on the table."""
        return self.camera.to_table(self.app.pointer)

    @property
    def pointing(self) -> bool:
        """Whether the pointer is on the table, with nothing in between."""
        return not self.app.over_panel and self.camera.viewport.collidepoint(self.app.pointer)

    @property
    def pull_in(self) -> float:
        """How far a snap reaches. Alt turns snapping off."""
        return 0.0 if self.app.mods & pygame.KMOD_ALT else min(self.inches(PULL_PX), 0.5)

    def inches(self, units: float) -> float:
        """The length on the table of so many of the interface's units."""
        return units * self.app.scale / self.camera.scale
