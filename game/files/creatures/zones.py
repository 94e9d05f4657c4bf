"""The `zone` table of a spell whose area stays on the table."""

from typing import Annotated, Self

from pydantic import BeforeValidator, StrictBool

from game.board import bounds
from game.board.effects import Look, ZoneEffect
from game.files.creatures.effects import read_duration, write_duration
from game.files.creatures.fields import CreatureTable, Feet, Whole, as_text, choice, when_text
from game.files.tables import between


def _timed(text: str) -> str:
    lasts = read_duration(text)
    if lasts.unit == "until healed":
        raise ValueError("A zone lasts so many rounds, minutes or turns, or for good.")
    return write_duration(lasts)


class ZoneEntry(CreatureTable):
    look: Annotated[Look, choice(Look)] | None = None
    duration: Annotated[str, when_text(_timed), BeforeValidator(as_text)] | None = None
    cost: Annotated[Whole, between(*bounds.ZONE_COST)] | None = None
    sight: Feet | None = None
    miss_chance: Annotated[Whole, between(*bounds.PERCENT)] | None = None
    when_cast: StrictBool | None = None
    each_go: StrictBool | None = None

    @classmethod
    def of(cls, zone: ZoneEffect) -> Self:
        return cls(
            look=zone.look,
            duration=write_duration(zone.lasts) if zone.lasts else None,
            cost=zone.cost if zone.cost > 1 else None,
            sight=zone.sight_ft,
            miss_chance=zone.miss_chance or None,
            when_cast=None if zone.when_cast else False,
            each_go=zone.each_go or None,
        )

    def zone(self) -> ZoneEffect:
        return ZoneEffect(
            self.look or "magic",
            read_duration(self.duration) if self.duration else None,
            self.cost or 1,
            self.sight,
            self.miss_chance or 0,
            self.when_cast is not False,
            bool(self.each_go),
        )
