"""The kinds of value in a creature's table, each read as people type it."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from game.board import bounds
from game.files import limits
from game.files.creatures.notation import read_dice, read_feet, read_reduction, whole_if_so
from game.files.tables import Table, between
from game.files.text import key


def when_text(read: Callable[[str], object]) -> BeforeValidator:
    """Applies `read` to a value that was typed as text, and leaves any other to the field's own check."""
    return BeforeValidator(lambda value: read(value) if isinstance(value, str) else value)


def _whole(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"[+-]? ?\d{1,9}", key(value)):
        return int(key(value).replace(" ", ""))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else value


Whole = Annotated[int, Field(strict=True), BeforeValidator(_whole)]
Modifier = Annotated[Whole, between(*bounds.MODIFIER)]
Feet = Annotated[
    float, Field(strict=True, ge=0, le=limits.DISTANCE_FT), when_text(read_feet), AfterValidator(whole_if_so)
]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), when_text(str.strip)]
DiceText = Annotated[str, when_text(lambda text: str(read_dice(text))), BeforeValidator(_as_text)]
ReductionText = Annotated[str, when_text(lambda text: str(read_reduction(text))), BeforeValidator(_as_text)]


class CreatureTable(Table):
    """A TOML table whose keys may be in any letter case, and none unknown."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        folded = {re.sub("[ -]", "_", key(str(name))): value for name, value in table.items()}
        if len(folded) < len(table):
            raise ValueError("A key is given twice, in different spellings.")
        return folded

    def table(self) -> dict[str, Any]:
        """The keys that were given, as plain data for a TOML writer."""
        return self.model_dump(exclude_none=True, warnings=False)
