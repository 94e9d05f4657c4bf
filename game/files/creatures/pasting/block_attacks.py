"""A stat block's routines, gathered from the lines that each layout spreads them over."""

import re
from collections.abc import Callable
from dataclasses import replace

from game.board.creature import Attack, Reduction, Routine, Size
from game.files.creatures.attacks import AttackReader, Kind, split_attacks
from game.files.creatures.names import words_of
from game.files.creatures.notation import DICE, FEET, NUMBER, ROLL, read_feet, split_outside_brackets
from game.files.creatures.pasting.layout import Block
from game.files.creatures.weapons import ALIGNMENTS, UNKNOWN, weapon_named
from game.files.spelling import quoted
from game.files.text import key

_OPTIONAL_ATTACK = re.compile(r" ?\((?:and|plus) [^()]{1,60}[+-] ?\d{1,2} (?:melee|ranged)\)")
# The printed bonuses already allow for these, and a hit does no more because of them.
_COUNTED_FEAT = re.compile(r"(?<=\)) with (?:rapid shot|flurry of blows|two-weapon fighting)(?=$|[,;]| or )")
_REACH_WITH = re.compile(rf"({NUMBER}) ?{FEET}? (?:with|for) ((?:(?!\d+ ?{FEET})[^;()])+)")


def read_routines(block: Block, reach_ft: float, size: Size, abilities: list[str]) -> tuple[Routine, ...]:
    reader = AttackReader(reach_ft, size)
    routines = tuple(routine for line, kind in _lines(block) for routine in reader.read(line, kind))
    block.warnings += map(str, reader.doubts)
    block.warnings += _left_out(block, routines)
    if not block.values.keys() & {"attack", "full_attack", "melee", "ranged"}:
        block.warnings.append("There is no line of attacks, so it has none.")
    for name in sorted(reader.usual_ranges):
        routines = _with_stated_range(routines, name, abilities, block)
    for feet, weapons in _REACH_WITH.findall(key(block.first("reach") or block.first("space_reach"))):
        routines = _with_reach(routines, read_feet(feet), weapons.strip(" ,."), reach_ft, block.warnings)
    return routines


def with_qualities(
    routines: tuple[Routine, ...], subtypes: list[str], reduction: Reduction | None
) -> tuple[Routine, ...]:
    """Adds the creature's alignment subtypes to its attacks, and magic to natural ones if magic bypasses its DR."""
    aligned = set(subtypes) & set(ALIGNMENTS)
    bypass = {quality for way in reduction.bypass for quality in way} if reduction else set()
    innate = {"magic", "epic"} if "epic" in bypass else bypass & {"magic"}

    def qualified(attack: Attack) -> Attack:
        added = aligned | (innate if weapon_named(attack.name).natural else set())
        return replace(attack, qualities=tuple(sorted({*attack.qualities, *added})))

    return _each(routines, qualified)


def _each(routines: tuple[Routine, ...], change: Callable[[Attack], Attack]) -> tuple[Routine, ...]:
    return tuple(tuple(map(change, routine)) for routine in routines)


def _lines(block: Block) -> list[tuple[str, Kind | None]]:
    kinds: tuple[Kind, ...] = ("melee", "ranged")
    headed: list[tuple[str, Kind | None]] = [
        (_one_line(block.values[kind]), kind) for kind in kinds if kind in block.values
    ]
    if headed:
        return headed
    full, single = _one_line([block.first("full_attack")]), _one_line([block.first("attack")])
    line = full if split_attacks(full) and not full.startswith(("same", "as ")) else single
    if "ranged" not in line:
        # A missile that cannot be used twice in a round is often left off the Full Attack line.
        line = " or ".join([line, *(attack for _, attack in split_attacks(single) if "ranged" in attack)])
    for choice in _OPTIONAL_ATTACK.findall(line):
        block.warnings.append(f"{quoted(choice.strip())} is not an attack that every one has, and is left out.")
    line = _OPTIONAL_ATTACK.sub("", line)
    return [(_with_damage(_without_bracketed_choice(line), key(block.first("damage")), block.warnings), None)]


def _left_out(block: Block, routines: tuple[Routine, ...]) -> list[str]:
    """A warning for each weapon that only the Attack line has."""
    if "full_attack" not in block.values:
        return []
    kept = {word for routine in routines for attack in routine for word in words_of(attack.name)}
    single = AttackReader().read(_one_line([block.first("attack")]))
    names = dict.fromkeys(each.name for routine in single for each in routine if kept.isdisjoint(words_of(each.name)))
    return [f"{quoted(name)} is not on the Full Attack line, and is left out." for name in names]


def _without_bracketed_choice(line: str) -> str:
    """The 3.0 table's `2 claws +2 melee (or club +2 melee), bite +0 melee` as two routines, each with the bite."""
    choice = re.search(r"(?:^|(?<=; or ))([^;,()]{1,100}) \(or ([^()]{1,80}[+-] ?\d[^()]{0,20})\)([^;]*)", line)
    if not choice:
        return line
    usual, other, rest = choice.groups()
    return f"{line[: choice.start()]}{usual}{rest} or {other}{rest}{line[choice.end() :]}"


def _one_line(values: list[str]) -> str:
    """Lines under the same heading are alternatives, unless one ends in `and`."""
    # A footnote, such as "*includes Power Attack", is no attack.
    values = [re.sub(r"(?<=\))\n[*†][^()\n]*$", "", value.rstrip()) for value in values]
    # A line that follows a finished attack without a joining word must not spoil that attack.
    parted = [re.sub(r"(?i)\)\n(?!or\b|and\b|plus\b|each\b|x\d)(?=\w)", "), ", value) for value in values]
    line = _COUNTED_FEAT.sub("", " or ".join(map(key, parted)))
    return re.sub(r"\band or ", "and ", line)


def _with_damage(line: str, damage_line: str, warnings: list[str]) -> str:
    """Joins the 3.0 table's two lines: `2 hooves +6 melee` and `Hoof 1d6+4`."""
    if (
        not damage_line.strip("-")
        or not line
        or re.search(rf"\([^()]*{ROLL}|{ROLL}(?![\d+]* [a-z ]+[+-] ?\d)(?!\d)", line)
    ):
        return line
    damages = _damages(damage_line)
    attacks = split_attacks(line)
    unused = list(range(len(damages)))
    phrases = []
    for number, (joiner, attack) in enumerate(attacks):
        words = {word for word in words_of(attack) if word.isalpha()}
        shared = [len(words & set(words_of(name))) for name, _ in damages]
        best = max([*unused, *range(len(damages))], key=shared.__getitem__, default=0)
        if not any(shared):
            best = number if len(attacks) == len(damages) else -1
        unused = [each for each in unused if each != best]
        phrases.append(f"{joiner} {attack}" + (f" ({damages[best][1]})" if best >= 0 else ""))
        if best < 0 and "(" not in attack:
            warnings.append(f"The Damage line has nothing for {quoted(attack)}, which deals none.")
    warnings += [f"No attack goes with the damage {quoted(' '.join(damages[each]))}." for each in unused]
    return " ".join(phrases)


def _damages(line: str) -> list[tuple[str, str]]:
    """Each name on a Damage line, with what it deals."""
    damages: list[tuple[str, str]] = []
    flat = re.sub(r"\((or [^()]*)\)", r"\1", line.replace("*", ""))
    for joiner, part in split_outside_brackets(flat, r"[;,]|\bor\b|\band\b"):
        named = _named_damage(part)
        if damages and joiner == "and" and not named:
            damages[-1] = (damages[-1][0], f"{damages[-1][1]} plus {part}")
        elif named or re.match(DICE, part):
            damages.append(named or ("", part))
        else:
            name, _, effect = part.partition(" ")
            damages.append((name, effect or name))
    return damages


def _named_damage(text: str) -> tuple[str, str] | None:
    """The name and the damage in `Claw 1d4+2`, `2 claws (1d4+2)` or `1d4+2 claw`."""
    if match := re.fullmatch(rf"((?:\+?\d+ )?[^\W\d]{{2}}.*?) (?:\(({DICE}.*)\)|({DICE}.*))", text):
        return match[1], match[2] or match[3]
    match = re.fullmatch(rf"({DICE}) ([a-z ]+)", text)
    return (match[2], match[1]) if match and weapon_named(match[2]) is not UNKNOWN else None


def _with_stated_range(
    routines: tuple[Routine, ...], name: str, abilities: list[str], block: Block
) -> tuple[Routine, ...]:
    """Takes the increment from `rock throwing (120 ft.)` or the description, or else says that it is the usual one."""
    listed = re.findall(rf"rock throwing \(([1-9]\d{{0,3}}) ?{FEET}", ";".join(abilities))
    stated = listed[:1] if listed and ("rock" in name or "boulder" in name) else _described_increments(name, block.text)
    if len(stated) == 1:
        feet = read_feet(stated[0])
        return _each(routines, lambda each: replace(each, increment_ft=feet) if each.name == name else each)
    weapon = weapon_named(name)
    usual = f"an increment of {weapon.increment} ft." if weapon.increment else f"a range of {weapon.max_range} ft."
    block.warnings.append(f"The range of {quoted(name)} is not printed with the attack. It is given {usual}")
    return routines


def _described_increments(name: str, text: str) -> list[str]:
    """Each different figure in sentences such as `Its thrown rocks have a range increment of 140 feet`."""
    parts = map(key, re.split(r"\.\s|\n(?=[A-Z])", text))
    sentences = [each for each in parts if "range increment" in each and name in words_of(each)]
    return sorted(set(re.findall(rf"range increment (?:of|is) ([1-9]\d{{0,3}}) ?{FEET}", ". ".join(sentences))))


def _with_reach(
    routines: tuple[Routine, ...], feet: float, weapons: str, own_ft: float, warnings: list[str]
) -> tuple[Routine, ...]:
    """Applies `20 ft. with tail or longspear` to the attacks that it names."""
    names = {attack.name for routine in routines for attack in routine}
    wanted = [{word for word in words_of(each) if word.isalpha()} for each in re.split(r",| or | and ", weapons)]
    meant = {name for name in names for words in wanted if words and words <= set(words_of(name))}
    meant = meant or {name for name in names for words in wanted if words & set(words_of(name))}
    # A sting is on the tail, and a creature with one attack can mean no other.
    meant = meant or (names & {"sting"} if "tail" in weapons else set()) or (names if len(names) == 1 else set())
    if not meant:
        warnings.append(f"No attack goes with the reach of {feet} ft. with {quoted(weapons)}.")
    reach_ft = None if feet == own_ft else feet
    return _each(
        routines,
        lambda each: replace(each, reach_ft=reach_ft) if each.name in meant and each.kind == "melee" else each,
    )
