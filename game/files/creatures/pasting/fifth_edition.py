"""Reads a fifth-edition stat block, of 2014 or 2024. docs/pasting.md states the conversion."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from game.board.creature import SIZES, Creature
from game.board.effects import Score
from game.files.creatures.described_abilities import read_ability
from game.files.creatures.fields import DAMAGE_KINDS, TYPES
from game.files.creatures.figures_in_text import KIND, kind_named
from game.files.creatures.notation import FEET, SCORE_NAMES, read_score
from game.files.creatures.pasting.descriptions import with_spell_lists
from game.files.creatures.pasting.fifth_edition_attacks import is_attack, with_attacks
from game.files.creatures.pasting.layout import Block
from game.files.creatures.pasting.readings import ASSUMED_SPEED_FT, Reading, check_count, finished, without_capitals
from game.files.problems import bad_file
from game.files.text import key

_SIZE = "|".join(SIZES)
_KIND_LINE = re.compile(rf"(?im)^(?:{_SIZE})(?: or (?:{_SIZE}))? [a-z][^\n.]{{2,120}}\n(?=(?:ac|armou?r class)\b)")
_AC_LINE = re.compile(r"(?im)^(?:ac|armou?r class):?\s\d")
_FIELDS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "initiative": "initiative",
    "speed": "speed",
    "saves": "saving throws",
    "vulnerable": r"(?:damage )?vulnerabilities",
    "halved": r"(?:damage )?resistances",
    "conditions": "condition immunities",
    "immune": r"(?:damage )?immunities",
    "senses": "senses",
    "challenge": "challenge|cr",
    "other": r"skills|languages|gear|proficiency bonus|str(?=\s)|mod(?=\s)",
}
_FIELD = re.compile(
    "|".join(rf"(?:^|(?<=[\d).][ \t]))(?P<{field}>{labels})\b:?" for field, labels in _FIELDS.items()), re.I | re.M
)
_SECTIONS = r"traits|actions|bonus actions|reactions|legendary actions|lair actions|mythic actions"
_ENTRY = re.compile(
    rf"^(?P<section>(?i:{_SECTIONS}))$"
    r"|^(?P<name>[A-Z][\w'/-]*(?:,? (?:[A-Z+][\w'/-]*|of|the|and|or|in|to|with|from)){0,5}(?: \([^()\n]{1,70}\))?)\.\s",
    re.M,
)
_TYPES = {"monstrosity": "magical beast", "beast": "animal", "fiend": "outsider", "celestial": "outsider"}
_CONDITION_TAGS = {
    "frightened": "fear",
    "paralyzed": "paralysis",
    "poisoned": "poison",
    "charmed": "charm",
    "stunned": "stun",
    "petrified": "petrification",
    "prone": "trip",
    "grappled": "grab",
    "restrained": "web",
    "unconscious": "sleep",
}
_SAVES: dict[str, Score] = {"fort": "con", "ref": "dex", "will": "wis"}
_NOTES = re.compile(r"keen |sunlight sensitivity|amphibious|hold breath|water breathing|illumination|echolocation")


def find_blocks(text: str) -> list[Block]:
    """Each starts with its name, above its size and type."""
    text = re.sub(r"[*_]+", "", text)
    starts = [each.start() for each in _KIND_LINE.finditer(text)] or [each.start() for each in _AC_LINE.finditer(text)]
    check_count(len(starts))
    names = [text.rfind("\n", 0, max(0, start - 1)) + 1 for start in starts] or [0]
    return [
        _block(text[name:start].strip(), text[start:end])
        for name, start, end in zip(names, starts or [0], [*names[1:], len(text)], strict=True)
    ]


def _block(name: str, text: str) -> Block:
    """The labelled values, and under `entries` each trait and action as its section, name and text."""
    challenge = re.search(r"(?im)^(?:challenge|cr)\b.*", text)
    first_entry = _ENTRY.search(text, challenge.end() if challenge else 0)
    top = text[: first_entry.start() if first_entry else len(text)]
    block = Block(name, {"kind": [top.partition("\n")[0]], "top": [top]}, text=text)
    for label, following in pairwise([*_FIELD.finditer(top), None]):
        assert label
        block.values.setdefault(
            str(label.lastgroup), [key(top[label.end() : following.start() if following else len(top)])]
        )
    section = "traits"
    for entry, following in pairwise([*list(_ENTRY.finditer(text, len(top)))[:100], None]):
        assert entry
        if entry["section"]:
            section = key(entry["section"])
        else:
            prose = key(text[entry.end() : following.start() if following else len(text)][:2_000])
            block.values.setdefault("entries", []).append(f"{section}\n{key(entry['name'])}\n{prose}")
    return block


def read_block(block: Block) -> Reading:
    hp, ac = (re.match(r"\d{1,6}(?![\dd])", block.first(field)) for field in ("hp", "ac"))
    if not (hp and ac):
        lacking = 'armor class ("Armor Class 13")' if hp else 'hit points ("Hit Points 59")'
        raise bad_file(f"Cannot find the {lacking} of a stat block in this text.")
    kind, scores = key(block.first("kind")), _scores(block)
    size = next((each for each in SIZES if kind.startswith(each)), None)
    if not size:
        block.warnings.append("Cannot find the size. It is taken as Medium.")
    words = [_TYPES.get(word, word) for word in re.findall(r"[a-z]+?(?=s?\b)", kind.partition("(")[0])]
    creature_type = next((word for word in words if word in TYPES), "")
    initiative, dice = (
        re.match(r"[+-]\d{1,2}", block.first("initiative")),
        re.search(r"\(([1-9]\d?)d", block.first("hp")),
    )
    challenge = re.match(r"\d{1,2}(?:/\d)?", block.first("challenge"))
    saves: dict[str, Any] = {save: _save(block, score, scores) for save, score in _SAVES.items()}
    creature = Creature(
        without_capitals(block.name),
        size or "medium",
        int(hp[0]),
        int(ac[0]),
        initiative=int(initiative[0]) if initiative else scores.get("dex", 10) // 2 - 5,
        type=creature_type,
        fearless=creature_type in ("undead", "construct", "ooze"),
        subtypes=("swarm",) if "swarm of" in kind else (),
        challenge=challenge[0] if challenge else "",
        hit_dice=int(dice[1]) if dice else None,
        scores=tuple(scores.items()),
        notes=tuple(each for each in re.split("[,;] ", block.first("senses")[:200]) if each and "passive" not in each),
        **saves,
        **_speeds(block),
    )
    entries = [
        (section, name, prose)
        for section, name, prose in (each.split("\n") for each in block.values.get("entries", []))
    ]
    actions = {name: prose for section, name, prose in entries if section in ("actions", "traits")}
    creature = with_attacks(_with_defences(creature, block), actions, block.warnings)
    for section, name, prose in entries:
        if name != "multiattack" and not (name in actions and is_attack(prose)):
            creature = _with_entry(creature, section, name, prose)
    return finished(with_spell_lists(creature, block.text.replace("_", "").replace("*", "")), block.warnings)


def _scores(block: Block) -> dict[Score, int]:
    """As a row of names above a row of figures, or with each figure after its name."""
    top = key(block.first("top"))
    if rows := re.search(r"\bstr dex con int wis cha" + r" (\d{1,2})(?: ?\( ?[+-]? ?\d{1,2}\))?" * 6, top):
        return dict(zip(SCORE_NAMES, map(int, rows.groups()), strict=True))
    pairs = re.findall(rf"\b({'|'.join(SCORE_NAMES)}):? (\d{{1,2}})\b", top)
    found = {read_score(name): int(figure) for name, figure in pairs}
    if missing := [score.capitalize() for score in _SAVES.values() if score not in found]:
        block.warnings.append(f"Cannot find its {' or '.join(missing)}, on which its saves rest. Each is taken as 10.")
    return found


def _save(block: Block, score: Score, scores: dict[Score, int]) -> int:
    listed = re.search(rf"\b{score}\w* ([+-]\d{{1,2}})", block.first("saves"))
    listed = listed or re.search(rf"\b{score} \d{{1,2}} [+-]?\d{{1,2}} ([+-]?\d{{1,2}})", key(block.first("top")))
    return int(listed[1]) if listed else scores.get(score, 10) // 2 - 5


def _speeds(block: Block) -> dict[str, Any]:
    found = re.findall(
        rf"(?:(fly|swim|burrow|climb) )?(\d{{1,3}}) ?{FEET}", re.sub(r"\([^()]*\)", "", block.first("speed"))
    )
    if not found:
        block.warnings.append(f"Cannot find the speed. It is taken as {ASSUMED_SPEED_FT} ft.")
    return {"speed_ft": 0 if found else ASSUMED_SPEED_FT} | {
        f"{mode or 'speed'}_ft": int(feet) for mode, feet in found[::-1]
    }


def _with_defences(creature: Creature, block: Block) -> Creature:
    """Resistance halves damage. There is no rule for a resistance that holds only against some weapons."""
    kinds: dict[str, Any] = {}
    left = []
    for field, heading in (("immune", "immunity"), ("halved", "resistance"), ("vulnerable", "vulnerability")):
        qualified = re.search(
            r"(?:(?:bludgeoning|piercing|slashing),? (?:and )?){1,3}(?:damage )?from .*", block.first(field)
        )
        weapons = qualified[0] if qualified else ""
        plain = block.first(field).removesuffix(weapons)
        kinds[field] = [
            kind for word in re.findall(rf"\b(?:{KIND})\b", plain) if (kind := kind_named(word)) in DAMAGE_KINDS
        ]
        if field == "immune" and "nonmagical" in weapons:
            kinds[field].append("plain weapons" if "silver" in weapons else "nonmagical weapons")
        elif weapons:
            left.append(f"{heading} against {weapons}")
    named = f"{block.first('immune')} {block.first('conditions')}"
    kinds["immune"] += [tag for word, tag in _CONDITION_TAGS.items() if word in named]
    kinds = {field: tuple(dict.fromkeys(listed)) for field, listed in kinds.items()}
    return replace(
        creature, fearless=creature.fearless or "fear" in kinds["immune"], left_to_game_master=tuple(left), **kinds
    )


def _with_entry(creature: Creature, section: str, heading: str, prose: str) -> Creature:
    name = heading.partition(" (")[0]
    regains = re.search(r"regains (\d{1,3}) hit points at the start of .*?\. if [\w ]+ takes ([a-z ,]+?) damage", prose)
    if name == "regeneration" and regains and (kinds := re.findall(rf"\b(?:{KIND})\b", regains[2])):
        return replace(
            creature, regeneration=int(regains[1]), lasting_damage=tuple((kind_named(kind),) for kind in kinds)
        )
    if _NOTES.match(name):
        return replace(creature, notes=(*creature.notes, name))
    is_new = section in ("traits", "actions") and all(each.name != name for each in creature.abilities)
    if (
        is_new
        and re.search(r"recharge|/day|presence", heading)
        and (ability := read_ability(creature, name, f"{heading}: {prose}"))
    ):
        return replace(creature, abilities=(*creature.abilities, ability))
    # Its bare name might be taken for the third edition's ability of that name.
    word = {"traits": "trait", "actions": "action"}.get(section, section.removesuffix("s"))
    item = name if name in ("spellcasting", "innate spellcasting", "evasion") else f"{heading} [{word}]"
    return replace(creature, left_to_game_master=(*creature.left_to_game_master, item))
