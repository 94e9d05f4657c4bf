"""Writes routines as an attack line. Whatever an attack's name implies is left out."""

from dataclasses import replace
from itertools import groupby

from game.board.creature import Attack, Routine, Size
from game.files.creatures.attacks import NAMELESS, lists_every_weapon
from game.files.creatures.notation import items, plural, singular, whole_if_so
from game.files.creatures.weapons import ENERGIES, qualities_in, weapon_named


def write_attacks(routines: tuple[Routine, ...], reach_ft: float = 5, size: Size = "medium") -> str:
    """The line that `read_attacks` reads back as these routines, for a creature of that reach and size."""
    return " or ".join(" and ".join(_phrases(routine, reach_ft, size)) for routine in routines)


def _phrases(routine: Routine, reach_ft: float, size: Size) -> list[str]:
    phrases = []
    for attack, alike in groupby(routine, key=lambda each: replace(each, bonus=0)):
        bonuses = [each.bonus for each in alike]
        count = _weapons_in(bonuses) if singular(plural(attack.name)) == attack.name else 1
        name = attack.name if count == 1 else f"{count} {plural(attack.name)}"
        rolls = "/".join(f"{bonus:+d}" for bonus in bonuses[: len(bonuses) // count])
        swarms = attack.name == "swarm" and attack.automatic and rolls == "+0" and attack.kind == "melee"
        touch = " touch" if attack.touch and "touch" not in attack.name.split() else ""
        notes = [_damage(attack), *_distances(attack, reach_ft, size), _qualities(attack)]
        inside = ", ".join(filter(None, [*notes, "automatic" if attack.automatic and not swarms else ""]))
        head = name if swarms else f"{name} {rolls} {attack.kind}"
        phrases.append(head + touch + (f" ({inside})" if inside else ""))
    return phrases


def _weapons_in(bonuses: list[int]) -> int:
    """How often the bonuses repeat: +12/+7/+12/+7 is two weapons."""
    count = next(n for n in range(len(bonuses), 0, -1) if bonuses == bonuses[: len(bonuses) // n] * n)
    return 1 if lists_every_weapon(count, bonuses[: len(bonuses) // count]) else count


def _damage(attack: Attack) -> str:
    threat = f"/{attack.threat}-20" if attack.threat != 20 else ""
    critical = f"{threat}/x{attack.critical}" if attack.critical != 2 else threat
    own = [f"{attack.damage or 0}{critical} {_energy(attack)}".strip()] if attack.damage or critical else []
    extra = [f"{each.dice} {each.kind}".strip() for each in attack.extra]
    terms = [*own, *extra, *items(attack.rider)]
    return " plus ".join(terms) or ("no damage" if weapon_named(attack.name).deals or attack.name == NAMELESS else "")


def _energy(attack: Attack) -> str:
    """The kind of energy that the attack's own dice deal, as in `2d8 electricity`, or nothing."""
    kinds = [each for each in attack.qualities if each in ENERGIES and each != "energy"]
    return kinds[0] if kinds and attack.damage and "energy" in attack.qualities else ""


def _distances(attack: Attack, reach_ft: float, size: Size) -> list[str]:
    weapon = weapon_named(attack.name)
    if attack.kind == "melee":
        own_ft = reach_ft if attack.reach_ft is None else attack.reach_ft
        return [] if own_ft == weapon.reach_ft(reach_ft, size) else [f"reach {whole_if_so(own_ft)} ft."]
    notes = []
    increment_ft, max_range_ft, thrown = attack.increment_ft, attack.max_range_ft, False
    if bands := attack.bands_ft:
        notes.append("/".join(str(whole_if_so(band)) for band in bands) + " ft.")
        increment_ft = None if increment_ft == bands[0] else increment_ft
        max_range_ft = None if max_range_ft == bands[2] else max_range_ft
        thrown = weapon.thrown
    if increment_ft:
        notes.append(f"{whole_if_so(increment_ft)} ft.")
    if attack.thrown != thrown:
        manner = "thrown" if attack.thrown else "shot"
        notes[-1:] = [" ".join([*notes[-1:], manner])]
    if max_range_ft:
        notes.append(f"max {whole_if_so(max_range_ft)} ft.")
    if attack.reloads != weapon.reloads:
        notes.append("reloads" if attack.reloads else "no reload")
    return notes


def _qualities(attack: Attack) -> str:
    is_energy = _energy(attack) or (attack.touch and attack.damage)
    implied = qualities_in(attack.name) | ({"energy", _energy(attack)} if is_energy else set())
    added = [quality for quality in attack.qualities if quality not in implied]
    return f"counts as {' and '.join(added)}" if added else ""
