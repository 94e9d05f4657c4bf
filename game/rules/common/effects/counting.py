"""Spells that touch only so many creatures or Hit Dice, and turning undead."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.board.dice import Dice
from game.board.effects import Ability, ConditionEffect, SlayEffect
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.frozen import frozen
from game.geometry.shapes import Point
from game.rules.common.damage import dice_chances
from game.rules.common.effects.exposure import Exposure, expose, survivors

_CHECK = Dice(2, 6)
"""The old game's roll to turn."""


def is_counted(ability: Ability) -> bool:
    return bool(ability.creatures or ability.hit_dice)


@frozen
class Count:
    """One casting, and the pieces that it may reach, in the order in which it takes them."""

    user: Piece
    ability: Ability
    pieces: tuple[Piece, ...]
    multiplier: int

    @classmethod
    def of(cls, user: Piece, ability: Ability, pieces: Sequence[Piece], at: Point, multiplier: int) -> "Count":
        weakest_first = ability.hit_dice and not ability.centred

        def rank(piece: Piece) -> tuple[int, float]:
            return piece.creature.levels if weakest_first else 0, math.dist(piece.at, at)

        return cls(user, ability, tuple(sorted(pieces, key=rank)), multiplier)

    def at_best(self) -> tuple[Exposure, ...]:
        return tuple(self._exposures(self._pool.most, _CHECK.most))

    def chances(self) -> list[tuple[Exposure, float]]:
        """Each way in which a piece may be touched, with its chance."""
        found: dict[tuple[str, int | None, str], Exposure] = {}
        chances: dict[tuple[str, int | None, str], float] = defaultdict(float)
        checks = _totals(_CHECK) if self._needs_check else [(_CHECK.most, 1.0)]
        for pool, chance in _totals(self._pool):
            for check, share in checks:
                for each in self._exposures(pool, check):
                    way = each.piece.name, each.creatures, each.spared
                    found[way] = each
                    chances[way] += chance * share
        return [(each, chances[way]) for way, each in found.items()]

    def roll(self, play: Play, rule: str) -> Steps[tuple[Exposure, ...]]:
        user, name, check = self.user, self.ability.name, _CHECK.most
        if self._needs_check:
            check = yield from roll(user.side, f"{user.name}'s {name}", _CHECK)
            play.record(Noted(user.name, text=f"{user.name}, {name}: {_CHECK} = {check}.", rule=rule))
        pool = self._pool.most
        if self._pool.count and not all(each.spared for each in self._exposures(pool, check)):
            pool = yield from roll(user.side, f"{user.name}'s {name}, Hit Dice", self._pool)
            play.record(Noted(user.name, text=f"{user.name}, {name}: {self._pool} = {pool} Hit Dice.", rule=rule))
        return tuple(self._exposures(pool, check))

    @property
    def _pool(self) -> Dice:
        return self.ability.hit_dice or Dice(bonus=(self.ability.creatures or 1) * self.multiplier)

    @property
    def _level(self) -> int:
        return self.ability.level or self.user.creature.casts_at

    @property
    def _needs_check(self) -> bool:
        by_rank = "by rank" in self.ability.tags
        return by_rank and any(_is_undead(each) and 0 <= _rank(each) - self._level < 3 for each in self.pieces)

    def _exposures(self, pool: int, check: int) -> Iterator[Exposure]:
        ability, is_first = self.ability, True
        for piece in self.pieces:
            if "turning" in ability.tags and not _is_undead(piece):
                continue
            version, why = self._turned(piece, check) if "turning" in ability.tags else (ability, "")
            each_costs = piece.creature.levels if ability.hit_dice else 1
            there = survivors(piece) if piece.kind == "unit" else 1
            count = min(there, max(pool // each_costs, is_first and "by rank" in ability.tags))
            exposure = expose(
                self.user, version, piece, max(1, count), area=bool(ability.template), multiplier=self.multiplier
            )
            if why := exposure.spared or why or _shortfall(exposure, count, there, each_costs > pool > 0):
                yield Exposure(self.user, ability, piece, {}, spared=why)
            else:
                pool, is_first = max(0, pool - (exposure.creatures or count) * each_costs), False
                yield exposure

    def _turned(self, piece: Piece, check: int) -> tuple[Ability, str]:
        """The turning as it works on this undead piece, and why it does not."""
        ability, level = self.ability, self._level
        if "by rank" in ability.tags:
            over = _rank(piece) - level
            needs = 7 + 2 * over
            why = "too strong to turn" if over >= 3 else f"needs {needs}" if over >= 0 and check < needs else ""
            destroyed = over <= -3
        else:
            strength = piece.creature.levels + piece.creature.turn_resistance
            why, destroyed = "too strong to turn" if strength > level else "", 2 * strength <= level
        return replace(ability, effects=(SlayEffect(),)) if destroyed or piece.kind == "unit" else ability, why


def _shortfall(exposure: Exposure, count: int, there: int, is_too_strong: bool) -> str:
    if not count:
        return "too many Hit Dice" if is_too_strong else "the spell is spent on others"
    as_a_whole = exposure.creatures is None and any(isinstance(it, ConditionEffect) for it in exposure.effects.values())
    return f"it reaches {count} of {there} creatures, and needs half" if as_a_whole and 2 * count < there else ""


def _is_undead(piece: Piece) -> bool:
    return piece.creature.type == "undead"


def _rank(piece: Piece) -> int:
    """Its Hit Dice, and one more from the ghoul up. A ghoul has a zombie's Hit Dice, and is told by its abilities."""
    creature = piece.creature
    is_greater = creature.levels > 2 or (creature.levels == 2 and bool(creature.abilities))
    return creature.levels + is_greater + creature.turn_resistance


def _totals(dice: Dice) -> list[tuple[int, float]]:
    return [(total, chance) for total, chance in enumerate(dice_chances(dice, max(1, dice.most)).tolist()) if chance]
