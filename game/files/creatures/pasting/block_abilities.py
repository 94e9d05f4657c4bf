"""A stat block's special abilities as it lists them, and those that its other figures decide."""

import re

from game.board.creature import Reduction, Routine
from game.files.creatures.entry import FEARLESS_TYPES
from game.files.creatures.notation import items, read_reduction, split_outside_brackets
from game.files.creatures.pasting.layout import Block
from game.files.creatures.pasting.readings import shortened
from game.files.creatures.weapons import ENERGIES, QUALITIES
from game.files.problems import BadFile
from game.files.spelling import quoted
from game.files.text import key

_HEADED_LISTS = {
    "aura": "aura: ",
    "reduction": "damage reduction ",
    "spell_resistance": "spell resistance ",
    "immune": "immunity to ",
    "resist": "resistance to ",
    "miss_chance": "miss chance ",
}
_REDUCTION = re.compile(r"(?:damage reduction|dr):? ?(\d.*)")
_A_FIGURE = re.compile(r"^(?:listen|spot|perception|touch|flat|base|fly|swim|burrow|climb)\b|^[+-]?\d")
_SKILL_CHECK = re.compile(r"(?:listen|spot|perception) [+-] ?\d")
# Feats that the printed figures already include, that a rule applies, or that do nothing in a fight.
_SETTLED_FEATS = re.compile(
    r"weapon (?:focus|finesse|specialization)|proficiency|improved (?:initiative|natural|critical|toughness)"
    r"|toughness|iron will|great fortitude|(?:lightning|combat) reflexes|multi|two-? ?weapon|skill focus|alertness"
    r"|track|endurance|stealthy|persuasive|negotiator|craft|scribe|brew|ability focus|[+-] ?\d|^none|^-*$"
)


def listed_abilities(block: Block) -> list[str]:
    """Every special attack, quality and sense of the block, in lower case."""
    found = [item for value in block.values.get("special", []) for item in _whole_items(key(value))]
    # Regeneration follows the hit points.
    found += [item for item in items(key(block.first("hp")))[1:] if not re.fullmatch(r"[\d .]+", item)]
    found += [] if block.is_table else _remarks(block)
    for label, heading in _HEADED_LISTS.items():
        own, _, others = key(block.first(label)).partition(";")
        if label == "resist":
            # The later layout lists evasion and the like among the resistances.
            others = ";".join([*(each for each in items(own) if not re.search(r"\d$", each)), others])
            own = ", ".join(each for each in items(own) if re.search(r"\d$", each))
        found += [heading + each for each in items(own)] if label == "aura" else [heading + own] if own else []
        found += items(others)
    found += [
        name for label, name in (("spells", "spells"), ("spell_like", "spell-like abilities")) if label in block.values
    ]
    found += [item for item in items(key(block.first("senses"))) if not _SKILL_CHECK.match(item)]
    return [item for item in map(_tidied, found) if item.strip("-") not in ("", "none")]


def _tidied(ability: str) -> str:
    ability = re.sub(r"(?<!ft)\.$|\*|^immunity to (?=\w+ traits$)", "", ability).strip()
    return re.sub(r"(d\d+) ?([+-]) ?(?=\d)", r"\1\2", re.sub(r"^sr (?=\d)", "spell resistance ", ability))


def _remarks(block: Block) -> list[str]:
    """What the later layouts put after a figure, as in `Speed 30 ft.; earth glide` or `Will +3 (+2 vs. fear)`."""
    remarks = []
    for label in ("initiative", "ac", "speed"):
        # The last line of an AC is the bracket that adds it up.
        after = split_outside_brackets(key(re.sub(r"\([^()]*\)\W*$", "", block.first(label))), ";")[1:]
        remarks += [item for _, part in after for item in items(part) if not _A_FIGURE.search(item)]
    if bonus := re.search(r"\bwill\W{1,4}\d+\*? ?[;(] ?([^()]+)", key(block.first("saves"))):
        remarks.append(f"saves: {bonus[1].strip(' ;')}")
    return remarks


def _whole_items(text: str) -> list[str]:
    """The items of a list, with `immunity to fire, cold, and poison` kept as one."""
    whole: list[str] = []
    listed = items(text)
    for number, item in enumerate(listed):
        ahead = listed[number : number + 5]
        closing = next((count for count, each in enumerate(ahead) if re.search(r"^and |^\w+( \d+)? and ", each)), None)
        in_series = closing is not None and not any(" to " in each or "/" in each for each in ahead[: closing + 1])
        if whole and re.match(r"(immun|resist)\w+ to", whole[-1]):
            is_open = " and " not in whole[-1]
            if (in_series and is_open) or item.split()[0] in ("and", *ENERGIES):
                whole[-1] += f", {item}"
                continue
        whole.append(item)
    return whole


def take_reduction(abilities: list[str], warnings: list[str]) -> Reduction | None:
    """The first damage reduction among `abilities`, which is taken off that list."""
    for ability in abilities:
        if not (match := _REDUCTION.fullmatch(ability)):
            continue
        stated, *rest = items(re.sub(r"(?=\()", ";", match[1], count=1))
        try:
            reduction = read_reduction(stated)
        except BadFile as error:
            warnings.append(f"{error} It is left to the game master.")
            continue
        if "/+" in stated:
            warnings.append(f"Damage reduction {stated} is read as {reduction}: any magic weapon bypasses it.")
        for quality in sorted({each for way in reduction.bypass for each in way} - set(QUALITIES)):
            warnings.append(f'Only an attack that says "counts as {quality}" bypasses {quoted(stated)}.')
        place = abilities.index(ability)
        abilities[place : place + 1] = [ability] if rest and rest[0].startswith("(") else rest
        return reduction if reduction.amount else None
    return None


def is_fearless(block: Block, creature_type: str, abilities: list[str]) -> bool:
    is_mindless = re.search(r"\bint:? ?(-|ø|0\b|none|n/a)", key(block.first("abilities"))) or "mindless" in abilities
    is_immune = any(re.match(r"immun.*\b(fear|mind-? ?(affecting|influencing)|morale)", each) for each in abilities)
    return creature_type in FEARLESS_TYPES or bool(is_mindless) or is_immune


def opportunities(block: Block, warnings: list[str]) -> int:
    """One, or with Combat Reflexes one more for each point of the Dexterity modifier."""
    if not any("combat reflexes" in key(text) for text in [block.first("feats"), *block.values.get("special", [])]):
        return 1
    if dexterity := re.search(r"\bdex:? ?(\d{1,2})", key(block.first("abilities"))):
        return 1 + max(0, (int(dexterity[1]) - 10) // 2)
    warnings.append("Combat Reflexes needs a Dexterity score, and there is none. It makes one attack of opportunity.")
    return 1


def left_to_game_master(block: Block, abilities: list[str], routines: tuple[Routine, ...]) -> tuple[str, ...]:
    """`abilities`, less those that the attacks stand for, with the riders and feats not yet named."""
    attacks = [attack for routine in routines for attack in routine]
    throws_rocks = any("rock" in attack.name for attack in attacks)
    named = [each for each in abilities if not (throws_rocks and each.startswith("rock throwing"))]
    named = [each for each in named if each not in ("combat reflexes", "mindless", "see text", "also see text")]
    named = [each for each in named if each not in items(key(block.first("feats")))]
    for extra in [rider for attack in attacks for rider in items(attack.rider)]:
        if not any(extra in each for each in named):
            named.append(extra)
    marked = re.sub(r"(?<=[a-z)])B\b| B\b|\(B\)|\*", "", block.first("feats").partition(".")[0])
    if feats := [feat for feat in items(key(marked)) if not _SETTLED_FEATS.search(feat) and feat not in named]:
        named.append(f"feats: {', '.join(feats)}")
    return tuple(dict.fromkeys(shortened(re.sub(r"\bdc\b", "DC", each)) for each in named))
