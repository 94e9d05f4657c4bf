"""Terrain, and what each kind does to movement and sight."""

from dataclasses import dataclass
from typing import Literal

from game.geometry.shapes import Point

TerrainKind = Literal["wall", "building", "water", "woods", "rough", "road", "hill"]

BLOCKS_MOVEMENT: frozenset[TerrainKind] = frozenset({"wall", "building", "water"})
BLOCKS_SIGHT: frozenset[TerrainKind] = frozenset({"wall", "building"})
DOUBLE_COST: frozenset[TerrainKind] = frozenset({"woods", "rough"})
GIVES_COVER: frozenset[TerrainKind] = frozenset({"woods"})


@dataclass(frozen=True, slots=True)
class Terrain:
    kind: TerrainKind
    outline: tuple[Point, ...]
    name: str = ""

    @property
    def label(self) -> str:
        """How a ruling speaks of it."""
        return self.name or f"the {self.kind}"
