"""An old-school block's attacks. Their number, their names and their damage may each be printed apart."""

import re
from dataclasses import replace

from game.board.creature import Routine
from game.files.creatures.attacks import NAMELESS, AttackReader
from game.files.creatures.names import words_of
from game.files.creatures.notation import ROLL, singular, split_outside_brackets
from game.files.creatures.pasting.layout import Block
from game.files.creatures.weapons import UNKNOWN, weapon_named
from game.files.spelling import quoted
from game.files.text import key

USUAL_DAMAGE = "1d6"

_DAMAGE = rf"(?:{ROLL}|\d{{1,2}} ?- ?\d{{1,3}}|\d{{1,2}}(?![\dd'%]))(?: ?[+-] ?\d{{1,2}}(?![\dd]| ?-))?"
_BY_WEAPON = re.compile(
    r"(?:,? or )?\(?\b(?:by|as|per) weapon(?: type)?(?: ?[+-] ?\d)?\)?|(?<=\d) or weapon(?: ?[+-] ?\d)?"
)
_JOINER = r"[,;/&]|\band\b|\+(?= ?\d+ [a-z])"
_MOST_ATTACKS = 40

_Named = tuple[int, str, str]
"""How many, the name, and the damage as it is printed."""


def read_routines(block: Block, bonus: int) -> tuple[Routine, ...]:
    """`bonus` is that of each attack that has none of its own."""
    attacks, damage = _tidied(block.first("attack")), _tidied(block.first("damage"))
    if attacks in ("none", "nil", "0") or not (attacks or damage or block.first("ranged")):
        block.warnings += [] if attacks else ["There is no line of attacks, so it has none."]
        return ()
    routines = _with_damage(_alternatives(attacks or "1"), damage, block.warnings) if attacks or damage else []
    phrases = [" and ".join(_phrase(each, "", block.warnings) for each in routine) for routine in routines]
    for routine in _alternatives(_tidied(block.first("ranged"))):
        phrases += [_phrase(each, " ranged", block.warnings) for each in routine if each[2]]
    reader = AttackReader(needs_bonus=False)
    read = reader.read(" or ".join(phrases))
    block.warnings += map(str, reader.doubts)
    return tuple(tuple(replace(each, bonus=each.bonus + bonus) for each in routine) for routine in read)


def _tidied(text: str) -> str:
    text = re.sub(r"\bor by weapon\b(?: ?[+-] ?\d)?", "", key(text)) if re.search(r"\d", text) else key(text)
    return " ".join(re.sub(r"\[([^][]*)\]", r"\1", text).split()).replace(" )", ")").strip(" ,.")


def _alternatives(text: str) -> list[list[_Named]]:
    """`3 (2 claws, bite)` is read from its brackets."""
    if listed := re.fullmatch(r"(\d{1,2})(?: or \d)? ?\(([^()]*[a-z]{3}[^()]*)\)", text):
        is_one_name = not re.search(rf"\d|{_JOINER}|\bor\b", listed[2])
        text = f"{listed[1]} {listed[2]}" if is_one_name else text if re.search(ROLL, listed[2]) else listed[2]
    parts = [part for _, part in split_outside_brackets(text, r"\bor\b")]
    return [[_named(each) for _, each in split_outside_brackets(part, _JOINER)] for part in parts]


def _named(text: str) -> _Named:
    found = re.fullmatch(
        rf"(?:(\d{{1,2}})(?![\dd-])(?: ?x\b)? ?)?(.*?) ?(?:\((.*)\)|(?<![\w+-])({ROLL}.*|\d+-\d+.*))?", text
    )
    assert found
    count, name, inside = int(found[1] or 1), found[2], found[3] or found[4] or ""
    if inside and not name and weapon_named(inside) is not UNKNOWN and not re.search(r"\d", inside):
        return count, inside, ""
    if inside and weapon_named(name) is UNKNOWN and re.fullmatch("[a-z ]+", inside) and weapon_named(inside).deals:
        return count, f"{name} {inside}", ""
    return count, name, inside


def _with_damage(routines: list[list[_Named]], line: str, warnings: list[str]) -> list[list[_Named]]:
    """Pairs the attacks with a line of damages, by name or else by place."""
    choices = [_damages(part) for _, part in split_outside_brackets(line, r"\bor\b")]
    choices = [each for each in choices if each]
    if not choices:
        return [[(count, name, inside or line) for count, name, inside in routine] for routine in routines]
    if len(routines) == 1 and len(choices) > 1:
        if not routines[0][0][1] or (all(len(each) == 1 and each[0][0] for each in choices) and len(routines[0]) == 1):
            routines = [
                [(routines[0][0][0] if len(each) > 1 or not number else 1, "", "")]
                for number, each in enumerate(choices)
            ]
        else:
            warnings.append(f"Of the damage {quoted(line)}, only the first choice is taken.")
    if len(choices) == len(routines):
        return [_paired(routine, damages, warnings) for routine, damages in zip(routines, choices, strict=True)]
    every = [damage for each in choices for damage in each] if len(routines) > 1 else choices[0]
    if len(routines) > 1 and len(every) == len(routines) and not any(name for name, _ in every):
        return [_paired(routine, [damage], warnings) for routine, damage in zip(routines, every, strict=True)]
    return [_paired(routine, every, warnings) for routine in routines]


def _damages(text: str) -> list[tuple[str, str]]:
    """Each name, which may be empty, with its damage. `1-4 x2` stands twice."""
    found: list[tuple[str, str]] = []
    for joiner, part in split_outside_brackets(text, r"[,;/]"):
        parts = re.fullmatch(rf"([a-z ]*?) ?\(?({_DAMAGE})\)?(?: ?\(?x ?(\d)\)?)?(?: each)? ?(.*)", part)
        if not parts:
            if found and joiner == ",":
                found[-1] = (found[-1][0], f"{found[-1][1]} plus {part}")
            elif joiner == "/":
                found.append(("", part))
            continue
        after = re.fullmatch(r"(?:per )?\(?([a-z ]*?)\)?(?: ?(?:\+|\bplus\b|\band\b|&) ?(.*))?", parts[4])
        name, rider = after.groups("") if after else ("", parts[4].strip("()"))
        found += [(parts[1] or name, f"{parts[2]} plus {rider}" if rider else parts[2])] * int(parts[3] or 1)
    return found


def _paired(routine: list[_Named], damages: list[tuple[str, str]], warnings: list[str]) -> list[_Named]:
    total = sum(count for count, _, _ in routine)
    if len(routine) == 1 and not routine[0][1]:
        if len(damages) not in (1, total):
            warnings.append(f"It has {total} attacks but {len(damages)} damages, and makes one attack with each.")
        return [(total if len(damages) == 1 else 1, name, damage) for name, damage in damages]
    by_name = [
        next((it for name, it in damages if set(words_of(name)) & set(words_of(each[1]))), "") for each in routine
    ]
    if not any(by_name) and len(damages) == total != len(routine):
        names = [name for count, name, _ in routine for _ in range(count)]
        return [(1, singular(name), damage) for name, (_, damage) in zip(names, damages, strict=True)]
    in_place = [damage for _, damage in damages] if len(damages) == len(routine) else []
    if len(damages) == 1 and not damages[0][0]:
        in_place = [damages[0][1]] * len(routine)
    return [
        (count, name, inside or by_name[place] or (in_place[place] if in_place else ""))
        for place, (count, name, inside) in enumerate(routine)
    ]


def _phrase(attack: _Named, kind: str, warnings: list[str]) -> str:
    """The attack in the grammar of attack lines."""
    count, name, damage = attack
    own = re.fullmatch(r"(.*?) ?([+-]\d{1,2})|([+-]\d{1,2}) (.*)", name)
    name, bonus = (own[1] or own[4] or "", own[2] or own[3]) if own else (name, "+0")
    name = re.sub(r"[^\w' -]", "", name).strip() or NAMELESS
    damage = _BY_WEAPON.sub("", damage).strip(" ,") if re.search(r"\d", _BY_WEAPON.sub("", damage)) else damage
    if re.search(r"\bweapon\b", damage or name) and not re.search(ROLL + r"|\d-\d", damage):
        added = re.search(r"[+-] ?\d$", damage)
        damage = USUAL_DAMAGE + (added[0] if added else "")
        warnings.append(f"The damage of {quoted(name)} is that of its weapon, and is taken as {damage}.")
    if name == "hug" and damage:
        warnings.append("A hug follows only when both claws hit, so it is added to the second of them.")
    count = min(count, _MOST_ATTACKS)
    named = f"{count} {name}" if count > 1 else singular(name) if name.endswith("s") and count == 1 else name
    return f"{named} {bonus}{kind}" + (f" ({damage})" if damage else "")
