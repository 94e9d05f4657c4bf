"""A fifth-edition block's attacks, what rides on them, and the routines that its Multiattack makes of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.board.creature import SIZES, Attack, Creature, Routine
from game.board.effects import Ability, DamageEffect
from game.files import limits
from game.files.creatures import standard_abilities as standard
from game.files.creatures.figures_in_text import KIND, ROLLED, affliction_in, damage_in, dc_in, kind_named, save_in
from game.files.creatures.notation import FEET, NUMBER_WORD, read_count, read_dice, singular
from game.files.creatures.weapons import qualities_in
from game.files.spelling import quoted

_ROLL = re.compile(r"(melee or ranged|melee|ranged) (?:weapon |spell )?attack(?: roll)?:? ?([+-] ?\d{1,2})")
_DEALT = re.compile(rf"(\d{{1,3}})(?: ?\(({ROLLED})\))? ({KIND}) damage")
_CONDITIONAL = re.compile(r",? (?:if|against|when|while|unless)\b[^.]*")
_TWO_HANDS = re.compile(r",? or \d+ \([^()]*\) \w+ damage (?:if|when) (?:used|wielded) (?:with|in) two hands[^.,]*")
_NUMBER = f"once|twice|{NUMBER_WORD}"
_PHYSICAL = ("bludgeoning", "piercing", "slashing")


def is_attack(prose: str) -> bool:
    return bool(_ROLL.match(prose))


def with_attacks(creature: Creature, actions: Mapping[str, str], warnings: list[str]) -> Creature:
    """`actions` holds the text of each by its name."""
    texts = {_bare(name): prose for name, prose in actions.items() if is_attack(prose) and _bare(name)}
    reaches = [int(feet) for prose in texts.values() for feet in re.findall(rf"reach (\d{{1,3}}) ?{FEET}", prose)]
    creature = replace(creature, reach_ft=min(reaches, default=5))
    attacks: list[Attack] = []
    for name, prose in list(texts.items())[: limits.ROUTINES // 3]:
        damage, rest = _damage(prose)
        abilities, unread = _riders(creature, name, rest)
        rider = ", ".join([*(each.name for each in abilities), *(["its other effects"] if unread else [])])
        attacks += [replace(each, rider=rider) for each in _attacks(creature, name, prose, damage)]
        new = [each for each in abilities if all(each.name != known.name for known in creature.abilities)]
        left = (f"{name}: {unread}",) if unread else ()
        creature = replace(
            creature, abilities=(*creature.abilities, *new), left_to_game_master=creature.left_to_game_master + left
        )
    if not attacks:
        warnings.append("There is no attack among its actions, so it has none.")
    multiattack = next((prose for name, prose in actions.items() if name.startswith("multiattack")), "")
    routines = list(dict.fromkeys(_multiattack(multiattack, attacks, warnings)))[: limits.ROUTINES // 3]
    routines += [(attack,) for attack in attacks if not any(attack in routine for routine in routines)]
    return replace(creature, routines=tuple(routines))


def _bare(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\(.*|\b(?:or|and|plus|melee|ranged)\b", "", name)))[:40].strip()


def _damage(prose: str) -> tuple[list[DamageEffect], str]:
    """What every hit deals, and the rest of the text on a hit."""
    rest = _TWO_HANDS.sub("", prose.partition("hit:")[2]).strip()
    effects: list[DamageEffect] = []
    while (found := _DEALT.match(rest, joiner.end() if (joiner := re.match(r",? plus ", rest)) else 0)) and len(
        effects
    ) < 5:
        if effects and _CONDITIONAL.match(rest, found.end()):
            break
        effects.append(DamageEffect(read_dice(found[2] or found[1]), kind_named(found[3])))
        rest = rest[found.end() :]
    return effects, rest.strip(" ,.").removeprefix("and ")


def _attacks(creature: Creature, name: str, prose: str, damage: list[DamageEffect]) -> Iterator[Attack]:
    roll = _ROLL.match(prose)
    assert roll
    kind = damage[0].kind if damage else ""
    qualities = qualities_in(name) | ({kind} if kind in _PHYSICAL else {"energy", kind} if kind else set())
    attack = Attack(name, "melee", int(roll[2].replace(" ", "")), damage[0].dice if damage else None, tuple(damage[1:]))
    attack = replace(attack, qualities=tuple(sorted(qualities)))
    if "melee" in roll[1]:
        reach = re.search(r"reach (\d{1,3})", prose)
        yield replace(attack, reach_ft=int(reach[1]) if reach and int(reach[1]) != creature.reach_ft else None)
    if "ranged" in roll[1]:
        ranges = re.search(rf"range ([1-9]\d{{0,3}})(?: ?{FEET})?(?:/([1-9]\d{{0,3}}))?", prose)
        near, far = (int(ranges[1]), int(ranges[2] or 0)) if ranges else (30, 0)
        yield replace(
            attack,
            kind="ranged",
            increment_ft=near if far else None,
            max_range_ft=far or near,
            thrown="melee" in roll[1],
        )


def _riders(creature: Creature, attack: str, text: str) -> tuple[list[Ability], str]:
    """The abilities that the rest of a hit's text amounts to, and what is left of the text."""
    abilities = []
    sentences = re.split(r"(?<!ft)\. ", text)
    if escape := re.search(r"grappled(?: condition)? \(escape dc (\d{1,2})\)", text):
        sizes = [number for number, size in enumerate(SIZES) if f"{size} or smaller" in text]
        grab = standard.grab(creature, "grab", (), sizes[0] - SIZES.index(creature.size) if sizes else 1)
        abilities.append(replace(grab, dc=int(escape[1])))
        sentences = [each for each in sentences if "grapple" not in each]
    rest = ". ".join(sentences)
    save, dc, damage, affliction = save_in(rest), dc_in(rest), damage_in(rest), affliction_in(rest)
    is_conditional = re.search(
        r"\bif (?!the target is a creature|it is a creature|the target is an? \w+ or smaller)", rest
    )
    if save and dc and (damage or affliction) and not is_conditional:
        damage = [replace(each, on_save="half" if "half" in rest else "none") for each in damage]
        tags = ("poison",) if "poison" in rest else (affliction[1],) if affliction and affliction[1] else ()
        name = f"{attack} {tags[0] if tags else 'effect'}"
        effects = (*damage, *(affliction[:1] if affliction else ()))
        return [*abilities, Ability(name, effects, save=save, dc=dc, trigger="hit", tags=tags)], ""
    return abilities, rest


def _multiattack(prose: str, attacks: list[Attack], warnings: list[str]) -> Iterator[Routine]:
    """Each routine that the text allows."""
    clauses = re.split(rf"\. |,? or (?=(?:it |the [\w ]{{1,30}} )?makes |(?:{_NUMBER}) )", prose.removesuffix("."))
    read = [(clause, _routines(clause, attacks)) for clause in clauses if clause]
    for clause, routines in read:
        if not routines and "frightful presence" not in clause:
            warnings.append(f"Of its Multiattack, {quoted(clause)} is not applied.")
        yield from routines


def _routines(clause: str, attacks: list[Attack]) -> list[Routine]:
    if re.search(r"\b(replace|in place of|instead|if)\b", clause):
        return []
    names = "|".join(
        sorted(
            {re.escape(singular(each.name)) + "(?:e?s)?" for each in attacks}
            | {re.escape(each.name) for each in attacks},
            key=len,
            reverse=True,
        )
    )
    any_of = rf"(?:{names})(?:,? (?:or )?(?:its )?(?:{names}))*\b"
    using = r"(?: (?:with|using)(?: its| an?| their| his| her)?)?"
    counted = rf"\b({_NUMBER})(?: (melee|ranged))?(?: weapon)?(?: attacks?)?,?{using} ({any_of})"
    parts = (
        [(read_count(count), _meant(attacks, listed, kind)) for count, kind, listed in re.findall(counted, clause)]
        if attacks
        else []
    )
    total = re.search(rf"\b({_NUMBER})(?: (melee|ranged))?(?: weapon)? attacks\b", clause)
    if not parts and total and ":" not in clause:
        parts = [(read_count(total[1]), [each for each in attacks if total[2] in (None, each.kind)])]
    if not parts or not all(choices for _, choices in parts):
        return []
    if ":" in clause and total and sum(count for count, _ in parts) != read_count(total[1]):
        return []
    varied = max(parts, key=lambda part: len(part[1]))
    return [
        tuple(attack for part in parts for attack in [choice if part is varied else part[1][0]] * part[0])
        for choice in varied[1]
    ]


def _meant(attacks: list[Attack], listed: str, kind: str) -> list[Attack]:
    """Those that are named, in the order of the names."""
    places = {
        each: re.search(rf"\b(?:{re.escape(singular(each.name))}|{re.escape(each.name)})", listed) for each in attacks
    }
    found = [
        (place.start(), number, each)
        for number, (each, place) in enumerate(places.items())
        if place and kind in ("", each.kind)
    ]
    return [each for _, _, each in sorted(found)]
