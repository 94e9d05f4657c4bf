"""A creature as the `creature` command shows it: in a list, as a sheet, and as JSON."""

import textwrap
from collections.abc import Iterator

from game.board.battlefield import FEET_PER_INCH
from game.board.creature import Attack, Creature
from game.board.effects import Ability
from game.files.creatures import (
    write_attacks,
)
from game.files.creatures.notation import whole_if_so
from game.files.creatures.pasting.readings import Reading
from game.files.spelling import counted
from game.rules import DEFAULT
from game.rules.common.effects.describing import describe_ability, describe_defences
from game.skirmish.points import points

_WIDTH = 100


def list_row(creature: Creature) -> str:
    kind = f"{creature.size} {creature.type}"
    return f"{creature.name:<48} {kind:<26} {f'CR {creature.challenge}' if creature.challenge else ''}".rstrip()


def sheet_lines(reading: Reading) -> Iterator[str]:
    creature = reading.creature
    rating = f", CR {creature.challenge}" if creature.challenge else ""
    yield f"{creature.name}: {creature.size} {creature.type}".rstrip() + rating
    group = f"{len(reading.group_hp)}, with {', '.join(map(str, reading.group_hp))} hp" if reading.group_hp else ""
    rows = [("Group", group), *_sheet_rows(creature), *(("Warning", warning) for warning in reading.warnings)]
    for label, text in rows:
        if text:
            yield from textwrap.wrap(text, _WIDTH, initial_indent=f"  {label:<12}", subsequent_indent=" " * 16)


def _sheet_rows(creature: Creature) -> Iterator[tuple[str, str]]:
    touch = "" if creature.touch_ac is None else f" (touch {creature.touch_ac})"
    speeds = (f"{'speed' if mode == 'walk' else mode} {feet:g} ft." for mode, feet in creature.speeds_ft.items())
    moves = f"{', '.join(speeds)}, reach {creature.reach_ft:g} ft."
    yield "Creature", f"{creature.hp} hp, AC {creature.ac}{touch}, initiative {creature.initiative:+d}, {moves}"
    if creature.is_old_school and creature.death_save:
        yield (
            "Saves",
            ", ".join(f"{kind} {needs}" for kind, needs in (("death", creature.death_save), *creature.old_saves)),
        )
    else:
        yield "Saves", f"Fort {creature.fort:+d}, Ref {creature.ref:+d}, Will {creature.will:+d}"
    for number, routine in enumerate(creature.routines):
        yield "  or" if number else "Attack", write_attacks((routine,), creature.reach_ft, creature.size)
    if creature.rakes:
        yield "Rakes", write_attacks((creature.rakes,), creature.reach_ft, creature.size)
    yield from (("Ability", _ability_text(ability)) for ability in creature.abilities)
    yield from (("Spell", _ability_text(spell)) for spell in creature.spells)
    yield "Defences", "; ".join(describe_defences(creature))
    applied = [
        (creature.thac0 is not None, f"THAC0 {creature.thac0}"),
        (creature.morale is not None, f"morale {creature.morale}"),
        (creature.fearless, "fearless"),
        (creature.reduction is not None, f"damage reduction {creature.reduction}"),
        (creature.opportunities != 1, f"{creature.opportunities} attacks of opportunity"),
        (creature.leadership is not None, f"leadership {creature.leadership or 0:+d}"),
    ]
    yield "By rule", ", ".join(text for applies, text in applied if applies)
    yield "Game master", "; ".join(creature.left_to_game_master)
    yield "Notes", "; ".join(creature.notes)
    unit = DEFAULT.converted(creature)
    yield "Unit", f'{unit["counter"]:g}" counter, {unit["hp"]:.0f} hp, move {unit["move"]:g}", reach {unit["reach"]:g}"'


def _ability_text(ability: Ability) -> str:
    words = describe_ability(ability, lambda length_in: f"{length_in * FEET_PER_INCH:g} ft.")
    return f"{ability.name}: {words}" + ("" if ability.uses is None else f", {counted(ability.uses, 'use')}")


def as_json(reading: Reading) -> dict[str, object]:
    creature = reading.creature
    return {
        "name": creature.name,
        "size": creature.size,
        "hp": creature.hp,
        "ac": creature.ac,
        "initiative": creature.initiative,
        "speed": next(iter(creature.speeds_ft.values())),
        "speeds": dict(creature.speeds_ft),
        "reach": creature.reach_ft,
        "fort": creature.fort,
        "ref": creature.ref,
        "will": creature.will,
        "routines": [[_attack_as_json(attack) for attack in routine] for routine in creature.routines],
        "unit": {name: whole_if_so(figure) for name, figure in DEFAULT.converted(creature).items()},
        "warnings": list(reading.warnings),
        "type": creature.type,
        "challenge": creature.challenge,
        "points": points(creature),
        "attack": write_attacks(creature.routines, creature.reach_ft, creature.size),
        "fearless": creature.fearless,
        "damage_reduction": creature.reduction and str(creature.reduction),
        "left_to_game_master": list(creature.left_to_game_master),
        "abilities": _applied(creature),
        "spells": [spell.name for spell in creature.spells],
        "notes": list(creature.notes),
        "count": len(reading.group_hp) or 1,
        **{name: value for name in ("thac0", "morale") if (value := getattr(creature, name)) is not None},
    }


def _attack_as_json(attack: Attack) -> dict[str, object]:
    return {
        "name": attack.name,
        "kind": attack.kind,
        "bonus": None if attack.automatic else attack.bonus,
        "damage": attack.damage and str(attack.damage),
    }


def _applied(creature: Creature) -> list[str]:
    """The names of what the referee applies, beside the attacks and the spells."""
    numbers = {
        "regeneration": creature.regeneration,
        "fast healing": creature.fast_healing,
        "spell resistance": creature.spell_resistance,
        "turn resistance": creature.turn_resistance,
        "miss chance": creature.miss_chance,
        "rake": len(creature.rakes),
    }
    return [
        *(each.name for each in creature.abilities),
        *creature.traits,
        *(name for name, number in numbers.items() if number),
        *(f"{each} subtype" if each in ("fire", "cold") else each for each in creature.subtypes),
        *(f"immunity to {each}" for each in creature.immune),
        *(f"resistance to {each}" for each, _ in creature.resist),
        *(f"vulnerability to {each}" for each in creature.vulnerable),
        *(f"half damage from {each}" for each in creature.halved),
    ]
