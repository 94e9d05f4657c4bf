"""The keys of an ability's table that would do nothing in that ability."""

from game.board.effects import Ability, ConditionEffect, DamageEffect, Trigger

_AIMED: tuple[Trigger, ...] = ("cast", "use")
_ONLY_DICE: tuple[Trigger, ...] = ("rend", "sneak", "charge")
_WORKS_WITH: dict[tuple[str, ...], tuple[Trigger, ...]] = {
    ("uses", "zone", "creatures", "hit_dice", "attack_roll"): _AIMED,
    ("template", "size", "centred"): (*_AIMED, "death"),
    ("range", "affects"): (*_AIMED, "gaze", "aura", "death"),
    ("attacks",): ("hit", "rend", "charge"),
    ("recharge",): ("use",),
    ("way_out",): ("swallow",),
}
MORE_THAN_DICE = ("healing", "ability_damage", "energy_drain", "slays", "condition", "later")


def idle_keys(ability: Ability) -> dict[str, str]:
    """Each such key, with the end of a sentence that begins `The key ... means nothing`."""
    trigger, idle = ability.trigger, dict[str, str]()
    effects = (*ability.effects, *ability.later)
    if not ability.save or trigger in _ONLY_DICE:
        idle |= dict.fromkeys(("dc", "on_save", "when", "repeats_save"), "without a save")
    if not any(isinstance(each, DamageEffect) for each in effects):
        idle |= dict.fromkeys(("energy", "on_save", "doubled_for"), "without dice of damage")
    if not any(isinstance(each, ConditionEffect) for each in effects):
        idle |= dict.fromkeys(("duration", "when", "repeats_save"), "without a condition")
    if ability.template and not (ability.creatures or ability.hit_dice):
        idle["attack_roll"] = "with a template"
    if ability.zone:
        idle |= dict.fromkeys(("creatures", "hit_dice", "attack_roll"), "in a zone")
    # A stat block gives a cone's length as its range too.
    if (ability.centred or ability.template in ("cone", "line")) and ability.range_ft not in (0, ability.size_ft):
        idle |= {"range": "in an area that starts at its user"} if trigger in _AIMED else {}
    wrong_trigger = "in a spell" if trigger == "cast" else f'with the trigger "{trigger}"'
    for keys, triggers in _WORKS_WITH.items():
        idle |= {} if trigger in triggers else dict.fromkeys(keys, wrong_trigger)
    return idle | dict.fromkeys((*MORE_THAN_DICE, "save") if trigger in _ONLY_DICE else (), wrong_trigger)
