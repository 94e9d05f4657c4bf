"""A spell's area that stays on the table for a while."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import shapely

from game.board import bounds
from game.board.battlefield import FEET_PER_INCH
from game.board.effects import Ability, ZoneEffect
from game.board.terrain_geometry import Hindrance
from game.geometry.shapes import Point


@dataclass(frozen=True)
class SpellZone:
    """It goes by a piece's centre."""

    number: int
    """No two zones on the table share one."""
    ability: Ability
    """What befalls a piece that it catches. Its `zone` says what the ground is like."""
    outline: tuple[Point, ...]
    by: str | None = None
    goes: Annotated[int, bounds.TURN] | None = None
    """How many more of its caster's goes will open before it ends."""
    until_turn: Annotated[int, bounds.TURN] | None = None

    @property
    def effect(self) -> ZoneEffect:
        return self.ability.zone or ZoneEffect()

    @property
    def name(self) -> str:
        """How a ruling speaks of it."""
        return f"the {self.ability.name.lower()}"

    @cached_property
    def hindrance(self) -> Hindrance | None:
        """What it does to movement and sight, which stays the same as its time runs out."""
        cost, sight_ft = self.effect.cost, self.effect.sight_ft
        if cost == 1 and sight_ft is None:
            return None
        return Hindrance(self.name, self.outline, cost, None if sight_ft is None else sight_ft / FEET_PER_INCH)

    @cached_property
    def polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline)

    def holds(self, point: Point) -> bool:
        # Unlike `intersects_xy`, this prepares nothing, so threads can share the shape.
        return bool(self.polygon.intersects(shapely.Point(point)))
