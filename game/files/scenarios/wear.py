"""What a piece brings from an earlier battle beside its hit points: spent spells and lasting injuries."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.board.effects import Condition
from game.board.piece import Piece
from game.files.creatures.conditions import ConditionEntry
from game.files.scenarios.document import InjuryEntry, PieceEntry
from game.files.spelling import Names, counted, quoted
from game.rules.common import conditions
from game.rules.common.spells import spent_chit, uses_left

_MODIFIERS = ("attack", "damage", "ac", "saves", "melee_attack", "melee_damage", "melee_ac", "fort", "ref", "will")


def spent_of(piece: Piece) -> dict[str, int]:
    limited = ((each, uses_left(piece, each)) for each in (*piece.spells, *piece.creature.abilities))
    return {
        each.name: each.uses - left for each, left in limited if each.uses and left is not None and left < each.uses
    }


def injuries_of(piece: Piece) -> tuple[InjuryEntry, ...]:
    return tuple(
        InjuryEntry(
            **ConditionEntry.of(replace(each, by=None)).table(), until_healed=conditions.mends(piece, each) or None
        )
        for each in piece.conditions
        if _is_injury(each)
    )


def rested(entry: PieceEntry) -> PieceEntry:
    """Rest mends all but a maiming, or a condition that the game master has imposed."""
    kept = tuple(each for each in entry.injuries if not (each.until_healed or each.points or each.cause))
    return entry.model_copy(update={"hp": None, "spent": {}, "injuries": kept})


def describe_wear(entry: PieceEntry) -> list[str]:
    return [*(each.name for each in entry.injuries), *(f"{count} {name} spent" for name, count in entry.spent.items())]


def with_wear(piece: Piece, entry: PieceEntry, causes: dict[str, str]) -> Piece:
    """Adds to `causes` whatever is wrong, by its key."""
    if not (entry.spent or entry.injuries):
        return piece
    chits = dict(_spent_chits(piece, entry.spent, causes))
    chits |= {conditions.mending_chit(each.name): True for each in entry.injuries if each.until_healed}
    injuries = {each.name: each.injury() for each in entry.injuries}
    return replace(piece, chits={**piece.chits, **chits}, conditions=tuple(injuries.values()))


def _spent_chits(piece: Piece, spent: Mapping[str, int], causes: dict[str, str]) -> Iterator[tuple[str, int]]:
    uses = {each.name: each.uses for each in (*piece.creature.abilities, *piece.spells) if each.uses is not None}
    for typed, count in spent.items():
        if (name := Names(uses).find(typed)) is None:
            causes["spent"] = Names(uses).complaint(typed, "spell or ability with a limit of uses")
        elif count > uses[name]:
            causes["spent"] = f"{quoted(name)} has only {counted(uses[name], 'use')}."
        elif count:
            yield spent_chit(name), count


def _is_injury(condition: Condition) -> bool:
    """A hindrance with no end of its own, and not one such as a hold or a fire, which ends with the fight."""
    is_timed = condition.goes is not None or condition.until_turn is not None
    passes = condition.escape or condition.burn or condition.ongoing or condition.stops_action or condition.marks
    figures = [*(getattr(condition, name) for name in _MODIFIERS), condition.speed_percent - 100, -condition.points]
    return not (is_timed or passes) and condition.speed_percent > 0 and min(figures) < 0 and max(figures) <= 0
