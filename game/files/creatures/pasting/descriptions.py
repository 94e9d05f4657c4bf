"""The prose below a stat block: a paragraph on each ability, and the lists of spells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from game.board.creature import Creature
from game.board.effects import Ability
from game.files import limits
from game.files.creatures.figures_in_text import dc_in
from game.files.creatures.notation import items
from game.files.creatures.pasting.readings import shortened
from game.files.creatures.spell_list import find_spell, shared_slots
from game.files.creatures.spells import built_in_spell
from game.files.text import key

_LONGEST_DESCRIPTION = 1_500
_HEADING = re.compile(r"(?im)^(?:([^\W\d][\w' -]{1,40}?) ?\((?:ex|su|sp)\):?|([^\W\d][\w' -]{1,40}):|(?=skills\b))")
_SPELL_HEADING = re.compile(
    r"(?im)^(?:[\w-]+ ){0,3}(?:(?:spell|psi)-like abilities|spells (?:known|prepared)|psionics"
    r"|(?:innate )?spellcasting)"
)
_GROUP = re.compile(
    r"(?<![\w(/])(?:(?P<free>at will|constant|cantrips \(at will\))|(?P<daily>\d{1,2})/day(?: each)?"
    r"|(?P<level>\d)(?:st|nd|rd|th)?(?: level)?"
    r"(?: \((?:(?P<slots>\d{1,2})(?:/day| slots?)|(?P<always>at will))[^()]{0,20}\))?"
    r") ?[-:] ?(?!level|point)(?=[a-z])"
)
_LIST_END = re.compile(
    r"\. |\.$|\n(?:[A-Z][A-Za-z ]{2,30}[:.\n]|\*|(?:Str|Abilities|Base|Feats|Skills|Languages|D |Domains?)\b)"
)
_HEADED_SPELLS = ("spells", "spell-like abilities", "psionics", "spellcasting", "innate spellcasting")


def descriptions_in(text: str) -> dict[str, str]:
    """Each paragraph such as `Poison (Ex): ...` by its name, both as `key` gives them."""
    found: dict[str, str] = {}
    for heading, following in pairwise([*_HEADING.finditer(text), None]):
        if heading and (name := heading[1] or heading[2]):
            prose = text[heading.end() : following.start() if following else len(text)]
            found.setdefault(key(name), key(prose[:_LONGEST_DESCRIPTION]))
    return found


def with_spell_lists(creature: Creature, text: str) -> Creature:
    """Spells of the built-in list become the creature's own, and the rest are named for the game master."""
    spells: dict[str, Ability] = {}
    unknown: list[str] = []
    for heading, following in pairwise([*list(_SPELL_HEADING.finditer(text))[:8], None]):
        section = text[heading.start() : following.start() if following else len(text)] if heading else ""
        for name, level, dc, uses in _listed(section[:4_000]):
            level = level or (creature.casts_at if creature.challenge else None)
            if uses != 0 and (spell := built_in_spell(name, level, dc=dc, uses=uses)):
                spells.setdefault(spell.name, spell)
            else:
                unknown.append(name)
    if not (spells or unknown):
        return creature
    left = [each for each in creature.left_to_game_master if key(each) not in _HEADED_SPELLS]
    known = (*creature.spells, *spells.values())[: limits.SPELLS]
    return replace(creature, spells=known, left_to_game_master=(*left, *other_spells(unknown)))


def other_spells(names: list[str]) -> list[str]:
    """An item of `left_to_game_master` for spells that no rule plays, or none."""
    return [shortened(f"other spells: {', '.join(dict.fromkeys(names))}")] if names else []


def _listed(section: str) -> Iterator[tuple[str, int | None, int | None, int | None]]:
    """Each spell's name, caster level, DC and uses. A level's slots are shared among its built-in spells."""
    whole = key(section)
    caster = re.search(r"\b(?:cl|caster level) (\d{1,2})|(\d{1,2})(?:st|nd|rd|th)-level spellcaster", whole[:1_500])
    caster_level = int(caster[1] or caster[2]) or None if caster else None
    rising = re.search(r"\bdc (\d{1,2}) ?\+ ?spell level", whole)
    fixed = re.search(r"spell save dc (\d{1,2})", whole)
    if not (first := _GROUP.search(section.lower())):
        return
    end = _LIST_END.search(section.replace("ft. ", "ft, "), first.end())
    lists = key(section[first.start() : end.start() if end else len(section)])
    for group, following in pairwise([*_GROUP.finditer(lists), None]):
        assert group
        listed = items(lists[group.end() : following.start() if following else len(lists)])
        named = {name[:60]: item for item in listed if (name := re.sub(r"\(.*|[*†]|^and ", "", item).strip())}
        shares = shared_slots(int(group["slots"] or 0), list(filter(find_spell, named)))
        for name, item in named.items():
            times = re.search(r"\((\d)[,)]", item)
            uses = shares.get(name, 0) if group["slots"] else int(group["daily"] or (times[1] if times else 1))
            dc = dc_in(item) or (
                int(rising[1]) + int(group["level"] or 0) if rising else int(fixed[1]) if fixed else None
            )
            yield name, caster_level, dc, None if group["free"] or group["always"] else uses
