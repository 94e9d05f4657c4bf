"""What a side can win a battle by, other than beating its enemies."""

from functools import lru_cache
from typing import Annotated, Literal

import shapely

from game.board import bounds
from game.frozen import frozen
from game.geometry.shapes import TOLERANCE_IN, Point

ObjectiveKind = Literal["hold", "escape", "slay", "survive"]
WITH_AREA: frozenset[ObjectiveKind] = frozenset({"hold", "escape"})


@frozen
class Objective:
    kind: ObjectiveKind
    name: str = ""
    side: str | None = None
    """Whose it is. A `hold` with no side is anyone's."""
    outline: tuple[Point, ...] = ()
    """The area to hold, or to escape by."""
    target: str | None = None
    """The piece to slay."""
    count: Annotated[int, bounds.OBJECTIVE_COUNT] = 1
    """The turns running to hold, or the pieces to escape."""
    points: Annotated[int, bounds.OBJECTIVE_POINTS] | None = None
    """What it scores. With none it wins the battle."""

    @property
    def label(self) -> str:
        """How the log speaks of it."""
        usual = {"hold": "the marked ground", "escape": "the way out", "slay": self.target, "survive": "survival"}
        if self.name.startswith("The "):
            return f"t{self.name[1:]}"
        return self.name or usual[self.kind] or ""


@lru_cache(maxsize=256)
def area_of(outline: tuple[Point, ...]) -> shapely.Polygon:
    return shapely.Polygon(outline)


# Most pieces stand still from one order to the next.
@lru_cache(maxsize=4096)
def away_in(point: Point, outline: tuple[Point, ...]) -> float:
    """The distance to the area."""
    return float(area_of(outline).distance(shapely.Point(point)))


def is_inside(point: Point, outline: tuple[Point, ...]) -> bool:
    """The edge counts as inside. A piece is in an area if its centre is."""
    return away_in(point, outline) <= TOLERANCE_IN
