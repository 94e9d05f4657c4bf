"""The damage of one hit: rolled, described, and as exact chances. And the change to hit points."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.board.board import Board
from game.board.chits import Count, chit
from game.board.creature import ExtraDamage
from game.board.dice import Dice
from game.board.events import HitPointsChanged
from game.engine.play import Play, Steps, roll_faces
from game.engine.prompts import Roll

Chances = NDArray[np.float64]
"""The chance of each amount from 0 up. Where there is a cap, the last entry stands for that much or more."""

_LAST_DAMAGE = chit("last damage", Count)


@dataclass(frozen=True, slots=True)
class Harm:
    """`dice` rolled `rolls` times, each at least 1 and then less `reduction`, plus `extra`; all times `factor`."""

    dice: Dice | None
    rolls: int = 1
    factor: int = 1
    extra: tuple[ExtraDamage, ...] = ()
    reduction: int = 0

    def __str__(self) -> str:
        parts = [str(self.dice.times(self.rolls))] if self.dice else []
        if self.dice and self.reduction:
            parts[0] += f" less {self.reduction}" + (" a roll" if self.rolls > 1 else "")
        parts += [f"{extra.dice.times(self.rolls)} {extra.kind}".strip() for extra in self.extra]
        text = " plus ".join(parts) or "no damage"
        return f"({text}) x{self.factor}" if parts and self.factor > 1 else text

    def roll(self, side: str, purpose: str) -> Steps[int]:
        amount = 0
        if dice := self.dice:
            faces = yield from roll_faces(Roll(side, purpose, dice, self.rolls, floored=True, less=self.reduction))
            for start in range(self.rolls):
                amount += self._after_reduction(dice.total(faces[start * dice.count : (start + 1) * dice.count]))
        for extra in self.extra:
            faces = yield from roll_faces(Roll(side, f"{purpose}, extra {extra.kind}".strip(), extra.dice, self.rolls))
            amount += max(0, extra.dice.times(self.rolls).total(faces))
        return amount * self.factor

    @property
    def mean(self) -> float:
        return _mean(self)

    def chances(self, cap: int) -> Chances:
        """The exact chance of each amount, up to `cap`."""
        whole = np.ones(1)
        if self.dice:
            whole = _repeated(self._one_roll(self.dice, cap), self.rolls, cap)
        for extra in self.extra:
            whole = added(whole, dice_chances(extra.dice.times(self.rolls), cap), cap)
        return np.bincount(np.minimum(np.arange(len(whole)) * self.factor, cap), whole).astype(np.float64)

    def _after_reduction(self, rolled: int) -> int:
        return max(0, max(1, rolled) - self.reduction)

    def _one_roll(self, dice: Dice, cap: int) -> Chances:
        rolled = dice_chances(dice, cap + self.reduction)
        return np.bincount([self._after_reduction(amount) for amount in range(len(rolled))], rolled).astype(np.float64)


@lru_cache(maxsize=4096)
def _mean(harm: Harm) -> float:
    each = 0.0
    if harm.dice and harm.dice.least >= max(1, harm.reduction):
        each = harm.dice.mean - harm.reduction
    elif harm.dice:
        each = mean(Harm(harm.dice, reduction=harm.reduction).chances(max(1, harm.dice.most)))
    return (each + sum(max(0, extra.dice.mean) for extra in harm.extra)) * harm.rolls * harm.factor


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


def mean(chances: Chances) -> float:
    return float(np.arange(len(chances)) @ chances)


def _repeated(one: Chances, times: int, cap: int) -> Chances:
    whole = np.ones(1)
    for _ in range(times):
        whole = added(whole, one, cap)
    return whole


def lose_hit_points(play: Play, name: str, amount: int, by: str | None) -> None:
    """Takes `amount` off the piece, down to 0. What follows from that is the game's own affair."""
    piece = play[name]
    hp = max(0, piece.hp - amount)
    text = f"{name} took {amount}: {hp} of {piece.max_hp} hit points left."
    play.record(HitPointsChanged(name, hp - piece.hp, hp, by, text=text, rule="damage"))
    play.lay(None, {_LAST_DAMAGE: play.board.turn})


def regain_hit_points(play: Play, name: str, amount: int, by: str | None) -> None:
    piece = play[name]
    hp = min(piece.max_hp, piece.hp + amount)
    text = f"{name} regained {hp - piece.hp}: {hp} of {piece.max_hp} hit points."
    play.record(HitPointsChanged(name, hp - piece.hp, hp, by, text=text, rule="damage"))


def quiet_turns(board: Board) -> int:
    """Whole turns since anyone was hurt."""
    return max(0, board.turn - 1 - int(board.chits.get(_LAST_DAMAGE, 0)))
