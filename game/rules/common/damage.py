"""The damage of one hit: rolled, described, and as exact chances. And the change to hit points."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.board.board import Board
from game.board.chits import Count, chit
from game.board.dice import Dice
from game.board.events import ConditionEnded, HitPointsChanged
from game.engine.play import Play, Steps, roll_faces
from game.engine.prompts import Roll
from game.frozen import frozen

Chances = NDArray[np.float64]
"""The chance of each amount from 0 up. Where there is a cap, the last entry stands for that much or more."""

_LAST_DAMAGE = chit("last damage", Count)
LASTING = chit("lasting damage", Count)
"""The hit points that a creature which regenerates cannot regain so."""


@frozen
class Dealt:
    amount: int = 0
    lasting: int = 0
    """The part of it that is not regenerated."""

    def __add__(self, other: "Dealt") -> "Dealt":
        return Dealt(self.amount + other.amount, self.lasting + other.lasting)


@frozen
class DamagePart:
    """Dice of one kind, as one target takes them."""

    dice: Dice
    kind: str = ""
    floor: int = 0
    """The least that a roll counts as."""
    percent: int = 100
    less: int = 0
    """Resistance and damage reduction, which come off each roll."""
    lasting: bool = False
    why: str = ""
    """The defences that bear on it, damage reduction apart."""
    reduction: int = 0
    """How much of `less` is damage reduction."""
    extra: bool = False
    """It is not the weapon's own dice."""

    def after(self, rolled: int) -> int:
        return max(0, max(self.floor, rolled) * self.percent // 100 - self.less)

    def chances(self, cap: int) -> Chances:
        """Of one roll."""
        if not self.percent:
            return np.ones(1)
        rolled = dice_chances(self.dice, math.ceil((cap + self.less) * 100 / self.percent))
        amounts = [min(cap, self.after(amount)) for amount in range(len(rolled))]
        return np.bincount(amounts, rolled).astype(np.float64)

    def text(self, rolls: int) -> str:
        words = f"{self.dice.times(rolls)} {self.kind if self.extra else ''}".strip()
        if self.reduction and self.percent:
            words += f" less {self.reduction}{' a roll' if rolls > 1 else ''}"
        return f"{words} ({self.why})" if self.why else words


@frozen
class Harm:
    """The damage of one hit: each of `parts` rolled `rolls` times, and the sum times `factor`."""

    parts: tuple[DamagePart, ...]
    rolls: int = 1
    factor: int = 1
    miss_chance: int = 0
    """The share, in percent, that a multiplied blow loses in place of a roll."""

    def __str__(self) -> str:
        text = " plus ".join(part.text(self.rolls) for part in self.parts) or "no damage"
        text = f"({text}) x{self.factor}" if self.parts and self.factor > 1 else text
        return f"{text}, less {self.miss_chance}% that misses" if self.miss_chance and self.can_hurt else text

    @property
    def can_hurt(self) -> bool:
        return any(part.percent for part in self.parts)

    def roll(self, side: str, purpose: str) -> Steps[Dealt]:
        """Dice to which the target is immune are not rolled."""
        amount = lasting = 0
        for part in (each for each in self.parts if each.percent):
            dice, what = part.dice, f"{purpose}, extra {part.kind}".strip() if part.extra else purpose
            floored = not part.extra or part.less > 0
            faces = yield from roll_faces(Roll(side, what, dice, self.rolls, floored, part.less, part.percent != 100))
            each_roll = (faces[start * dice.count : (start + 1) * dice.count] for start in range(self.rolls))
            total = sum(part.after(dice.total(one)) for one in each_roll)
            amount, lasting = amount + total, lasting + (total if part.lasting else 0)
        return Dealt(self._scaled(amount), self._scaled(lasting))

    @property
    def mean(self) -> float:
        return sum(map(_mean, self.parts)) * self.rolls * self.factor * (100 - self.miss_chance) / 100

    def chances(self, cap: int) -> Chances:
        """The exact chance of each amount, up to `cap`."""
        if self.miss_chance == 100:
            return np.ones(1)
        whole, enough = np.ones(1), math.ceil(cap * 100 / (100 - self.miss_chance))
        for part in self.parts:
            whole = added(whole, _repeated(part.chances(enough), self.rolls, enough), enough)
        amounts = np.arange(len(whole)) * self.factor * (100 - self.miss_chance) // 100
        return np.bincount(np.minimum(amounts, cap), whole).astype(np.float64)

    def _scaled(self, amount: int) -> int:
        return amount * self.factor * (100 - self.miss_chance) // 100


@lru_cache(maxsize=4096)
def _mean(part: DamagePart) -> float:
    if part.percent == 100 and part.dice.least >= max(part.floor, part.less):
        return part.dice.mean - part.less
    return mean(part.chances(max(1, part.after(part.dice.most))))


def dice_chances(dice: Dice, cap: int) -> Chances:
    """Totals below 0 count as 0."""
    die = np.array([0, *[1 / dice.sides] * dice.sides]) if dice.count else np.ones(1)
    faces = _repeated(die, dice.count, cap + max(0, -dice.bonus))
    return np.bincount(np.clip(np.arange(len(faces)) + dice.bonus, 0, cap), faces).astype(np.float64)


def added(one: Chances, other: Chances, cap: int) -> Chances:
    """The chances of the sum of two amounts."""
    whole: Chances = np.convolve(one, other).astype(np.float64)
    if len(whole) > cap + 1:
        whole[cap] = whole[cap:].sum()
    return whole[: cap + 1]


def either(one: Chances, other: Chances) -> Chances:
    """The chances of two cases that exclude each other, taken together."""
    both = np.zeros(max(len(one), len(other)))
    both[: len(one)] += one
    both[: len(other)] += other
    return both


def mean(chances: Chances) -> float:
    return float(np.arange(len(chances)) @ chances)


def _repeated(one: Chances, times: int, cap: int) -> Chances:
    whole = np.ones(1)
    for _ in range(times):
        whole = added(whole, one, cap)
    return whole


def lose_hit_points(play: Play, name: str, amount: int, by: str | None, least: int = 0) -> None:
    """Takes `amount` off the piece, down to `least`. What follows from that is the game's own affair."""
    piece = play[name]
    hp = max(least, piece.hp - amount)
    text = f"{name} took {amount}: {hp} of {piece.max_hp} hit points left."
    play.record(HitPointsChanged(name, hp - piece.hp, hp, by, text=text, rule="damage"))
    note_damage(play)
    for condition in piece.conditions:
        if "wakes" in condition.marks and hp:
            play.record(ConditionEnded(name, condition.name, text=f"{name} woke.", rule="conditions"))


def regain_hit_points(play: Play, name: str, amount: int, by: str | None) -> None:
    piece = play[name]
    hp = min(piece.max_hp, piece.hp + amount)
    text = f"{name} regained {hp - piece.hp}: {hp} of {piece.max_hp} hit points."
    play.record(HitPointsChanged(name, hp - piece.hp, hp, by, text=text, rule="damage"))


def note_damage(play: Play) -> None:
    play.lay(None, {_LAST_DAMAGE: play.board.turn})


def quiet_turns(board: Board) -> int:
    """Whole turns since anyone was hurt."""
    return max(0, board.turn - 1 - int(board.chits.get(_LAST_DAMAGE, 0)))
