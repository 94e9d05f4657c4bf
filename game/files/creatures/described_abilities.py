"""An ability from its name and its description. Where a figure is missing there is none, rather than a guess."""

import re
from collections.abc import Callable
from dataclasses import replace

from game.board.conditions import STANDARD
from game.board.creature import SIZES, Creature
from game.board.dice import Dice
from game.board.effects import Ability, ConditionEffect, Duration, Effect, SapEffect, SaveKind, SlayEffect, Trigger
from game.files.creatures import standard_abilities as standard
from game.files.creatures.figures_in_text import (
    AMOUNT,
    KIND,
    affliction_in,
    area_in,
    damage_in,
    dc_in,
    duration_in,
    kind_named,
    range_in,
    recharge_in,
    saps_in,
    save_in,
    uses_in,
)
from game.files.creatures.notation import NUMBER_WORD, read_count, singular
from game.files.problems import BadFile
from game.frozen import frozen

_SIZE = "|".join(SIZES)
_GAZE_FT = 30


@frozen
class _Described:
    creature: Creature
    name: str
    text: str
    """The name with its figures, and then any description."""

    def carriers(self, usual: str = "") -> tuple[str, ...] | None:
        """The attacks that carry it: none to name if their line does; None if there is no telling."""
        attacks = [each for routine in self.creature.routines for each in routine]
        if any(self.name in each.rider for each in attacks):
            return ()
        names = list(dict.fromkeys(each.name for each in attacks if each.kind == "melee"))
        opening = ". ".join(self.text.split(". ")[:2])
        named = [name for name in names if re.search(rf"\b{re.escape(singular(name))}", opening)]
        usual_ones = [name for name in names if usual and re.search(usual, name)]
        return tuple(named or usual_ones or (names if len(names) == 1 else ())) or None

    def saved(self, ability: Ability, usual: SaveKind | None = None) -> Ability | None:
        """With its save, which must have a DC."""
        save, dc = save_in(self.text) or usual, dc_in(self.text)
        return replace(ability, save=save, dc=dc) if save and dc else None

    def on_hit(self, effects: list[Effect], usual_save: SaveKind | None, tag: str = "") -> Ability | None:
        """With no `usual_save`, it needs no save unless the text speaks of one."""
        if not effects or (attacks := self.carriers()) is None:
            return None
        ability = Ability(self.name, tuple(effects), trigger="hit", attacks=attacks, tags=(tag,) if tag else ())
        return self.saved(ability, usual_save) if usual_save or dc_in(self.text) else ability

    def size_step(self, usual: int | None) -> int | None:
        if "any size" in self.text:
            return None
        if found := re.search(r"(one|two|three) sizes?(?: categor\w+)? (larger|smaller)", self.text):
            return read_count(found[1]) if found[2] == "larger" else -read_count(found[1])
        if found := re.search(rf"\b({_SIZE}) or smaller|up to ({_SIZE})|\(({_SIZE})\)", self.text):
            return SIZES.index(found[1] or found[2] or found[3]) - SIZES.index(self.creature.size)
        return 0 if re.search(r"its (own )?size or smaller", self.text) else usual


def read_ability(creature: Creature, name: str, text: str) -> Ability | None:
    """`name` is without figures, and `text` holds them. Both have been through `key`."""
    read = next((read for pattern, read in _READERS if re.search(pattern, name)), _of_no_known_kind)
    try:
        return read(_Described(creature, name, text))
    except BadFile:  # Its dice are past the limits.
        return None


def _harm(text: str) -> list[Effect]:
    """What one stage of a poison does."""
    if re.match(r"\W*death\b", text):
        return [SlayEffect()]
    affliction = affliction_in(text)
    return [*saps_in(text)] or ([affliction[0]] if affliction else [*damage_in(text)])


def _poison(it: _Described) -> Ability | None:
    """A poison that works every round is given the two stages that the rules have."""
    if both := re.search(r"(?:initial and secondary (?:damage|effect)|; effect):? ([^;.]*)", it.text):
        first = second = both[1]
    elif stages := re.search(r"initial (?:damage|effect):? (.*?)[,;] secondary (?:damage|effect):? ([^;.]*)", it.text):
        first, second = stages.groups()
    elif pair := re.search(rf"({AMOUNT} [a-z]{{3}})/({AMOUNT} [a-z]{{3}})", it.text):
        first, second = pair.groups()
    else:
        return None
    now, later = _harm(first), _harm(second)
    if any(not effects and not re.match(r"none|0\b", text) for effects, text in ((now, first), (later, second))):
        return None
    ability = it.on_hit(now or later, "fort", "poison")
    return ability and replace(ability, effects=tuple(now), later=tuple(later))


def _disease(it: _Described) -> Ability | None:
    attacks = it.carriers("bite")
    return None if attacks is None else standard.disease(it.name, attacks)


def _affliction(usual_save: SaveKind) -> Callable[[_Described], Ability | None]:
    def read(it: _Described) -> Ability | None:
        found = affliction_in(it.text)
        return it.on_hit([found[0]], usual_save, found[1]) if found else None

    return read


def _lasting(condition: str, usual_save: SaveKind, lasts: Duration) -> Callable[[_Described], Ability | None]:
    return lambda it: it.on_hit([ConditionEffect(STANDARD[condition], lasts)], usual_save)


def _energy_drain(it: _Described) -> Ability | None:
    """The DC that is printed with it is for the next day."""
    found = re.search(rf"\b(\d|a|{NUMBER_WORD}) (?:negative |energy )?levels?", it.text)
    if not found or (attacks := it.carriers()) is None:
        return None
    levels = SapEffect("levels", Dice(bonus=read_count(found[1])))
    return Ability(it.name, (levels,), trigger="hit", attacks=attacks)


def _ability_damage(it: _Described) -> Ability | None:
    """Some drains allow a save and some do not, so the bare figure of one is not enough."""
    if "drain" in it.name and not dc_in(it.text) and " points of " not in it.text:
        return None
    return it.on_hit([*saps_in(it.text)], None)


def _grab(it: _Described) -> Ability | None:
    attacks = it.carriers()
    # In Pathfinder, whose name for it this is, it works on a creature of the same size.
    usual = 0 if it.name == "grab" else -1
    return None if attacks is None else standard.grab(it.creature, it.name, attacks, it.size_step(usual))


def _trip(it: _Described) -> Ability | None:
    check, attacks = re.search(r"([+-]\d{1,2}) check", it.text), it.carriers("bite")
    if attacks is None or not (check or it.creature.scores):
        return None
    return standard.trip(it.creature, attacks, int(check[1]) if check else None)


def _damage(trigger: Trigger, usual_attacks: str = "") -> Callable[[_Described], Ability | None]:
    def read(it: _Described) -> Ability | None:
        attacks = it.carriers(usual_attacks) if usual_attacks else ()
        if not (effects := damage_in(it.text)) or attacks is None:
            return None
        return Ability(it.name, tuple(effects), trigger=trigger, attacks=attacks)

    return read


def _blood_drain(it: _Described) -> Ability | None:
    return Ability(it.name, tuple(saps), trigger="hold") if (saps := saps_in(it.text)) else None


def _swallow(it: _Described) -> Ability | None:
    freed = re.search(r"deal(?:ing)? (\d{1,3}) points of damage to .{0,40}?\(ac (\d{1,2})", it.text)
    freed = freed or re.search(r"(?=.*\b(\d{1,3}) hp)\bac (\d{1,2})", it.text)
    if not (effects := damage_in(it.text)) or not freed or not int(freed[1]):
        return None
    way_out = (int(freed[1]), int(freed[2]))
    return Ability(it.name, tuple(effects), trigger="swallow", size_step=it.size_step(-1), way_out=way_out)


def _trample(it: _Described) -> Ability | None:
    damage, dc = damage_in(it.text), dc_in(it.text)
    return standard.trample(it.creature, damage[0].dice, dc) if damage and (dc or it.creature.scores) else None


def _web(it: _Described) -> Ability | None:
    thrown = tuple({each.name for routine in it.creature.routines for each in routine if "web" in each.name})
    return standard.web(it.name, dc, thrown[:1]) if thrown and (dc := dc_in(it.text)) else None


def _area(it: _Described) -> Ability | None:
    if not (area := area_in(it.text)) or area[0] == "circle":
        return None
    damage, affliction = damage_in(it.text), affliction_in(it.text)
    named_kind = re.search(
        rf"\b(?:cone|line) of ({KIND})\b|^({KIND}) |\b({KIND}) (?:breath|spray)|spit (acid)", it.text
    )
    if damage and not damage[0].kind and named_kind:
        damage[0] = replace(damage[0], kind=kind_named(next(filter(None, named_kind.groups()))))
    if damage and re.search(r"negates", it.text) and "half" not in it.text:
        damage = [replace(each, on_save="none") for each in damage]
    effects = (*damage, *(affliction[:1] if affliction else () if damage else saps_in(it.text)))
    uses = uses_in(it.text)
    recharge = recharge_in(it.text) or (Dice(1, 4) if "breath" in it.name and uses is None else None)
    if not effects or (recharge is None and uses is None):
        return None
    tags = (affliction[1],) if affliction and affliction[1] and not damage else ()
    ability = Ability(it.name, effects, 0, *area, trigger="use", uses=uses, recharge=recharge, tags=tags)
    return it.saved(ability, "ref" if damage else None)


def _gaze(it: _Described) -> Ability | None:
    found = (SlayEffect(), "death") if re.search(r"\bdeath\b", it.name) else affliction_in(it.text)
    if not found:
        return None
    tags = (found[1],) if found[1] else ()
    ability = Ability(it.name, found[:1], range_in(it.text) or _GAZE_FT, trigger="gaze", tags=tags)
    return it.saved(ability, "fort" if isinstance(found[0], SlayEffect) else None)


def _fear(it: _Described) -> Ability | None:
    range_ft, dc = range_in(it.text), dc_in(it.text)
    return standard.fear(it.name, range_ft, dc, duration_in(it.text)) if range_ft and dc else None


def _stench(it: _Described) -> Ability | None:
    found = affliction_in(it.text) or (
        (lasts := duration_in(it.text)) and (ConditionEffect(STANDARD["sickened"], lasts),)
    )
    if not found:
        return None
    return it.saved(Ability(it.name, found[:1], range_in(it.text) or 30, trigger="aura", tags=("poison",)), "fort")


def _of_no_known_kind(it: _Described) -> Ability | None:
    """A cone or a line is plain enough under any name, and so is what an attack line names as a rider."""
    if area := _area(it):
        return area
    if it.carriers() != () or not save_in(it.text) or damage_in(it.text):
        return None
    return it.on_hit([*saps_in(it.text)], None) or _affliction("fort")(it)


_READERS: tuple[tuple[str, Callable[[_Described], Ability | None]], ...] = (
    (r"breath|spit\b|spray", _area),
    (r"gaze$", _gaze),
    (r"^(frightful presence|fear aura|aura of fear)$", _fear),
    (r"^stench$", _stench),
    (r"^(poison|venom)$", _poison),
    (r"^disease$|fever$|^curse of lycanthropy$", _disease),
    (r"^(paralysis|petrification|stun|slow)$", _affliction("fort")),
    (r"^distraction$", _lasting("nauseated", "fort", Duration())),
    (r"^burn$", _lasting("burning", "ref", Duration("round", Dice(1, 4)))),
    (r"^energy drain$", _energy_drain),
    (r"^blood drain$", _blood_drain),
    (r"^(str|dex|con|int|wis|cha)\w* (damage|drain)$", _ability_damage),
    (r"^(improved )?grab$", _grab),
    (r"^trip$", _trip),
    (r"^constrict$", _damage("hold")),
    (r"^rend$", _damage("rend", "claw")),
    (r"^powerful charge$", _damage("charge", "gore|horn")),
    (r"^sneak attack$", _damage("sneak")),
    (r"^swallow whole$", _swallow),
    (r"^trample$", _trample),
    (r"^web$", _web),
    (r"^rage$", lambda it: standard.rage(it.name)),
)
