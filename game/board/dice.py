"""A dice expression such as 2d4+4."""

from collections.abc import Sequence
from typing import Annotated

from game.board import bounds
from game.frozen import frozen


@frozen
class Dice:
    """`count` dice of `sides` faces, plus `bonus`. A flat number has no dice."""

    count: Annotated[int, bounds.DICE_COUNT] = 0
    sides: Annotated[int, bounds.DIE_SIDES] = 0
    bonus: Annotated[int, bounds.DICE_BONUS] = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+d}" if self.bonus else "")

    @property
    def least(self) -> int:
        return self.count + self.bonus

    @property
    def most(self) -> int:
        return self.count * self.sides + self.bonus

    @property
    def mean(self) -> float:
        return (self.least + self.most) / 2

    @property
    def floor(self) -> int:
        """The least damage or healing that a roll counts as: 1 if any die is thrown, and 0 for a flat number."""
        return min(self.count, 1)

    def times(self, repeats: int) -> "Dice":
        """The whole expression rolled `repeats` times: 2d4+4 ten times is 20d4+40."""
        return Dice(self.count * repeats, self.sides, self.bonus * repeats)

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus)

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces) + self.bonus


def d20_chance(needs: int) -> float:
    """That a d20 shows at least that."""
    return min(max(21 - needs, 0), 20) / 20


D20 = Dice(1, 20)
D100 = Dice(1, 100)
ONE = Dice(bonus=1)
