"""The abilities that many creatures share, made from the few figures in which they differ."""

from game.board.conditions import AFRAID, HELD, STANDARD
from game.board.creature import SIZES, Creature
from game.board.dice import Dice
from game.board.effects import Ability, ConditionEffect, DamageEffect, Duration, Score

_ONE_MINUTE = Duration("minute")


def modifier(creature: Creature, score: Score) -> int:
    """0 for a score that the creature lacks."""
    return (creature.score(score) or 10) // 2 - 5


def grab(creature: Creature, name: str, attacks: tuple[str, ...] = (), size_step: int | None = -1) -> Ability:
    hold = ConditionEffect(HELD, repeats_save=True)
    dc = max(0, 10 + creature.grapples_at)
    return Ability(
        name, (hold,), save="grapple", dc=dc, trigger="hit", tags=("grab",), size_step=size_step, attacks=attacks
    )


def trip(creature: Creature, attacks: tuple[str, ...], check: int | None = None) -> Ability:
    """The check is Strength, and 4 for each size from Medium."""
    if check is None:
        check = modifier(creature, "str") + 4 * (SIZES.index(creature.size) - SIZES.index("medium"))
    prone = ConditionEffect(STANDARD["prone"], Duration())
    return Ability("trip", (prone,), save="ref", dc=max(0, 10 + check), trigger="hit", size_step=1, attacks=attacks)


def trample(creature: Creature, dice: Dice, dc: int | None = None) -> Ability:
    """The usual DC rests on Strength."""
    dc = dc or 10 + creature.levels // 2 + modifier(creature, "str")
    return Ability("trample", (DamageEffect(dice),), save="ref", dc=dc, trigger="trample", size_step=-1)


def web(name: str, dc: int, attacks: tuple[str, ...]) -> Ability:
    """`dc` is that of slipping out. It catches creatures up to one size larger."""
    hold = ConditionEffect(HELD, repeats_save=True)
    return Ability(name, (hold,), save="ref", dc=dc, trigger="hit", tags=("web",), size_step=1, attacks=attacks)


def fear(name: str, range_ft: float, dc: int, lasts: Duration | None) -> Ability:
    afraid = ConditionEffect(AFRAID, lasts or _ONE_MINUTE)
    return Ability(name, (afraid,), range_ft, save="will", dc=dc, trigger="aura", tags=("fear",))


def rage(name: str) -> Ability:
    return Ability(name, (ConditionEffect(STANDARD["raging"]),), trigger="hurt")


def disease(name: str, attacks: tuple[str, ...] = ()) -> Ability:
    """It is too slow to matter, so it is only logged."""
    return Ability(name, (), trigger="hit", tags=("disease",), attacks=attacks)
