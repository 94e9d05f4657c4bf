"""What a creature looks like from above, guessed from its name, type, size and attacks."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from game.board.creature import Creature
from game.files.emblems import words_of
from game.render.theme import Color

_Found = TypeVar("_Found")

# In each table the first entry with a matching word wins.
_WEAPONS = {
    "pike": "pike halberd glaive guisarme ranseur longspear polearm",
    "spear": "spear shortspear halfspear lance trident javelin",
    "axe": "axe greataxe battleaxe handaxe waraxe urgrosh scythe pick",
    "staff": "staff quarterstaff wand",
    "club": "club greatclub mace morningstar flail hammer warhammer maul",
    "sword": "sword longsword shortsword greatsword falchion scimitar rapier dagger sabre saber blade kukri sickle",
    "crossbow": "crossbow",
    "bow": "bow longbow shortbow",
}
_BODIES_BY_NAME = {
    "swarm": "swarm",
    "rider": "cavalry rider horseman horsemen lancer centaur outrider",
    "skeleton": "skeleton lich mohrg",
    "serpent": "snake viper worm naga eel centipede shark whale couatl remorhaz behir hydra",
    "bird": "eagle owl hawk raven bat roc griffon hippogriff pegasus harpy stirge cockatrice wasp bee arrowhawk",
    "spider": "spider aranea ankheg scorpion drider ettercap formian",
    "tree": "treant shambling",
    "beast": "hound mastiff nightmare barghest howler",
    "foot": "ape gorilla baboon monkey girallon",
}
_BODIES_BY_TYPE = {
    "dragon": "dragon",
    "spider": "vermin",
    "beast": "animal beast",
    "blob": "ooze elemental plant aberration",
}
_SKINS_BY_NAME: dict[Color, str] = {
    (226, 96, 70): "red fire hell devil demon salamander",
    (226, 236, 242): "white frost ice winter polar air silver cloud ghost unicorn pegasus",
    (112, 170, 226): "blue water storm",
    (140, 186, 96): "green orc goblin troll lizardfolk lizard crocodile snake viper",
    (146, 142, 160): "black shadow wraith spider",
    (232, 190, 92): "gold brass bronze copper lion tiger",
    (176, 178, 184): "wolf wolves worg stone iron earth elephant rhinoceros rat",
    (184, 204, 178): "zombie wight ghoul ghast mummy",
    (220, 140, 88): "hobgoblin bugbear kobold gnoll",
}
_SKINS_BY_TYPE: dict[Color, str] = {
    (184, 204, 178): "undead",
    (176, 178, 184): "construct",
    (140, 186, 96): "plant ooze dragon",
    (196, 146, 204): "aberration outsider",
    (200, 156, 108): "animal beast vermin",
}
_CASTERS = "wizard mage magic sorcerer necromancer witch warlock shaman druid"
_HUMAN: Color = (234, 192, 150)
_BIG = ("large", "huge", "gargantuan", "colossal")


class Troop(NamedTuple):
    body: str = "foot"
    weapon: str = "sword"
    """Empty for claws and fists."""
    skin: Color = _HUMAN

    @property
    def human(self) -> bool:
        return self.skin == _HUMAN


def troop_of(creature: Creature) -> Troop:
    attacks = tuple(routine[0].name for routine in creature.routines if routine)
    shoots_best = _best_bonus(creature, "ranged") > _best_bonus(creature, "melee")
    return _troop(creature.name, creature.type, creature.size in _BIG, attacks, shoots_best, bool(creature.spells))


def _best_bonus(creature: Creature, kind: str) -> int:
    return max(
        (attack.bonus for routine in creature.routines for attack in routine if attack.kind == kind), default=-99
    )


@lru_cache(maxsize=2048)
def _troop(name: str, kind: str, big: bool, attacks: tuple[str, ...], shoots_best: bool, casts: bool) -> Troop:
    weapons = [weapon for attack in attacks if (weapon := _match(_WEAPONS, attack))]
    bows = [weapon for weapon in weapons if weapon.endswith("bow")]
    archer = bows and (shoots_best or _mentions("archer bowman bowmen crossbowman crossbowmen", name))
    weapon = bows[0] if archer else weapons[0] if weapons else "staff" if casts else ""
    if _mentions(_CASTERS, name) or (casts and _mentions("dagger", " ".join(attacks[:1]))):
        weapon = "staff"
    skin = _match(_SKINS_BY_NAME, name) or _match(_SKINS_BY_TYPE, kind) or _HUMAN
    body = _match(_BODIES_BY_NAME, name) or _match(_BODIES_BY_TYPE, kind) or _match(_BODIES_BY_TYPE, name)
    if _mentions("lance", " ".join(attacks)) and body in (None, "beast"):
        body = "rider"
    if body is None and not kind and not weapon and _mentions("bite gore hoof hooves", " ".join(attacks)):
        body = "beast"
    if body in (None, "foot"):
        body = "giant" if big or "giant" in kind else "foot"
    return Troop(body or "foot", weapon, skin)


def _match(table: Mapping[_Found, str], phrase: str) -> _Found | None:
    return next((found for found, clues in table.items() if _mentions(clues, phrase)), None)


def _mentions(clues: str, phrase: str) -> bool:
    return not words_of(phrase).isdisjoint(clues.split())
