"""Terrain, and what each kind does to movement and sight."""

from dataclasses import dataclass
from typing import Literal

from game.geometry.shapes import Point

TerrainKind = Literal["wall", "building", "water", "woods", "rough", "road", "hill"]
Kinds = frozenset[TerrainKind]

BLOCKS_MOVEMENT: Kinds = frozenset({"wall", "building", "water"})
BLOCKS_SIGHT: Kinds = frozenset({"wall", "building"})
DOUBLE_COST: Kinds = frozenset({"woods", "rough"})
GIVES_COVER: Kinds = frozenset({"woods"})


@dataclass(frozen=True, slots=True)
class Terrain:
    kind: TerrainKind
    outline: tuple[Point, ...]
    name: str = ""

    @property
    def label(self) -> str:
        """How a ruling speaks of it."""
        return self.name or f"the {self.kind}"
