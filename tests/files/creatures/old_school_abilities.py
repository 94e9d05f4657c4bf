"""What the old-school records only name: sizes, types, ranges and the figures of abilities. All are model-labelled.

Each key is a regular expression that is searched for in a record's name.
"""
# ruff: noqa: E501

from game.board.conditions import AFRAID, FELLED, HELD, STANDARD
from game.board.effects import Ability, Condition, ConditionEffect, DamageEffect, Duration, SapEffect, SlayEffect
from game.files.creatures import read_dice

SIZES = {
    "Normal (Bat|Rat|Hawk)|Pixie|Sprite|Stirge|Killer Bee|Centipede": "tiny",
    "Goblin|Kobold|Halfling|Gnome|Nixie|Giant Rat$|Fire Beetle|Oil Beetle|Cave Locust|Cobra|Viper|Cockatrice|Shrew"
    "|Ferret|Robber Fly|Pterodactyl|Swamp Termite|Giant (Vampire )?Bat$|Small Herd": "small",
    "Roc$|Elephant|Mastodon|Titanothere|Triceratops|Stegosaurus|Tyranno|Hydra|Whale|Narwhal|Purple Worm|Treant|Cyclops"
    "|(Cloud|Storm) Giant|Giant Crocodile|Great White|Sea Serpent|Squid|Sturgeon|Caecilia|Dragon Turtle"
    r"|Elemental \(Greater|(Red|Gold|Blue) Dragon": "huge",
    "Dragon|Elemental|(Hill|Stone|Frost|Fire) Giant|Ogre|Troll|Minotaur|Horse|Camel|Mule|(Grizzly|Polar|Cave|Owl) Bear"
    "|Werebear|Lion$|Tiger$|Weretiger|Rhinoceros|Centaur|Chimera|Manticore|Gorgon|Griffon|Hippogriff|Pegasus|Unicorn|Wyvern"
    "|Basilisk|Salamander|Amber|Bronze|Bone Golem|Djinni|Efreeti|Cube|Pudding|Jelly|Crawler|Dire Wolf|Warp Beast|Octopus"
    "|Scorpion|Crab, |Catfish|Mako|Large Crocodile|Large Herd|Python|Pteranodon|Tuatara|Chameleon|Rhagodessa|Ape": "large",
}
SIZE_EXCEPTIONS = {"Mountain Lion": "medium", "Small Roc": "large", "Giant Roc": "gargantuan"}
TYPES = {
    "Golem|Living Statue": "construct",
    "Elemental|Invisible Stalker": "elemental",
    "Dragon|Wyvern": "dragon",
    "(Hill|Stone|Frost|Fire|Cloud|Storm) Giant|Cyclops|Troll": "giant",
    "Pudding|Jelly|Ooze|Cube|Slime": "ooze",
    "Mould|Shrieker|Treant": "plant",
    "Beetle|Spider|Widow|Tarantella|Scorpion|Centipede|Termite|Locust|Bee$|Ant$|Fly|Insect|Rhagodessa|Crab|Leech": "vermin",
    "Djinni|Efreeti|Salamander|Hellhound": "outsider",
    "^Were|Swine|Medusa|Harpy|Minotaur|Centaur|Gargoyle|Doppel|Thoul": "monstrous humanoid",
    "Basilisk|Blink|Chimera|Cockatrice|Gorgon|Griffon|Hippogriff|Hydra|Manticore|Owl Bear|Pegasus|Purple|Rust|Stirge"
    "|Unicorn|Warp|Crawler|Caecilia|Shadow|Sea Serpent": "magical beast",
}
SWIMMERS = "Shark|Whale|Narwhal|Bass|Catfish|Piranha|Rockfish|Sturgeon|Octopus|Squid|Sea Snake|Sea Serpent|Merman|water Termite"
CLIMBERS = "Cling|Climbing"
"""In the names of a record's special abilities."""
BANDS_FT = {
    "Stone Giant": "100/200/300",
    "Giant|Cyclops": "60/130/200",
    "Manticore": "60/120/180",
    "Ape": "15/30/50",
    "Cobra|Locust|Termite|Oil Beetle": "5/10/10",
}
MISSILES = ("boulder", "rock", "thrown rock", "tail spike", "spit", "spray", "oil spray")
RENAMED = {"talons or beak": "talons", "tongue/bite": "bite", "tusk/bite": "tusk", "bite per pack": "bite"} | {
    "goat: gore": "gore", "lion: bite": "bite", "dragon: bite": "dragon bite", "fists": "fist", "snakebites": "snakebite",
    "thrown rock": "rock",
}  # fmt: skip
NOT_ATTACKS = "breath|gaze|magic|spell|song|aura|lightning bolt|spores|squeeze|jump"
"""They become abilities, or are left to the game master."""


def _hurt(dice, kind=""):
    return DamageEffect(read_dice(dice), kind)


def _leaves(condition, amount=None, unit="round"):
    return ConditionEffect(STANDARD.get(condition, condition), amount and Duration(unit, read_dice(amount)))


def _rider(name, *effects, save=None, **keys):
    return Ability(name, effects, save=save, trigger="hit", **keys)


def _breath(effect, template, size_ft, *tags, **keys):
    keys = {"uses": 3} | keys
    return Ability(
        "breath", (effect,), template=template, size_ft=size_ft, save="breath", trigger="use", tags=tags, **keys
    )


def _dragon_breath(kind, template, size_ft, **keys):
    """The dice are replaced by the dragon's hit points."""
    return _breath(_hurt("1", kind), template, size_ft, "own hit points", **keys)


def _grab(*attacks):
    return _rider("grab", ConditionEffect(HELD, repeats_save=True), save="grapple", tags=("grab",), attacks=attacks)


def _holding(name, dice, *attacks):
    return [_grab(*attacks), Ability(name, (_hurt(dice),), trigger="hold")]


_STONE = SlayEffect("petrification")
_STONE_GAZE = Ability("petrifying gaze", (_STONE,), 30, save="paralysis", trigger="gaze")
# The old game's turn is ten minutes.
_PARALYSED = _leaves(FELLED, "50", "minute")

RIDERS = {
    "poison": _rider("poison", SlayEffect(), save="death"),
    "paralysis": _rider("paralysis", _PARALYSED, save="paralysis"),
    "petrification": _rider("petrification", _STONE, save="paralysis"),
    "energy_drain": _rider("energy drain", SapEffect("levels", read_dice("1"))),
    "strength_drain": _rider("strength drain", SapEffect("str", read_dice("1"))),
    "disease": _rider("disease", save="death"),
    "blindness": _rider("blindness", _leaves("blinded"), save="death", tags=("poison",)),
    "unconsciousness": _rider("unconsciousness", _leaves(FELLED, "1d10"), save="paralysis"),
    "knock_down": _rider("knock down", _leaves("prone", "1")),
    "stun": _rider("stun", _leaves("stunned", "3"), save="wands"),
    "stench": _rider("stench", _leaves("nauseated", "10", "minute"), save="death", tags=("poison",)),
    "blistering": _rider("blisters", ConditionEffect(Condition("blistered", attack=-2))),
    "confusion": _rider("confusion", _leaves(Condition("confused", attack=-2, saves=-2, marks=("no spell",)), "1")),
}
"""By the name that a record gives to an attack's effect."""

OWN_RIDERS = {
    "Centipede": _rider(
        "poison", ConditionEffect(Condition("sick", speed_percent=50, marks=("no attack",))), save="death"
    ),
    "Tarantella": _rider("poison", ConditionEffect(Condition("dancing", attack=-4, ac=-4)), save="death"),
    "Spectre|Vampire \\(": _rider("energy drain", SapEffect("levels", read_dice("2"))),
    "Termite": _rider("stun", _leaves("stunned", "10", "minute"), save="death", tags=("poison",)),
}
"""Each takes the place of its namesake among the usual ones."""

ABILITIES = {
    "Black Dragon": [_dragon_breath("acid", "line", 60)],
    "Blue Dragon": [_dragon_breath("electricity", "line", 100)],
    "Red Dragon|Gold Dragon": [_dragon_breath("fire", "cone", 90)],
    "White Dragon": [_dragon_breath("cold", "cone", 80)],
    "Green Dragon": [_dragon_breath("poison", "cone", 50)],
    "Dragon Turtle": [_dragon_breath("fire", "cone", 90)],
    "Sea Dragon": [_breath(SlayEffect(), "circle", 10, "poison", range_ft=100)],
    "Chimera": [_breath(_hurt("3d6", "fire"), "cone", 50)],
    "Gorgon": [_breath(_STONE, "line", 60, "petrification", uses=None)],
    **{
        rf"Hellhound \({dice}": [_breath(_hurt(f"{dice}d6", "fire"), None, 0, uses=None, range_ft=10, recharge=read_dice("1d4"))]
        for dice in range(3, 8)
    },
    "Storm Giant": [
        Ability("lightning bolt", (_hurt("1", "electricity"),), 0, "line", 60, "spells", trigger="use",
                recharge=read_dice("5"), tags=("own hit points",))
    ],
    "Yellow Mould": [Ability("spores", (SlayEffect(),), save="death", trigger="struck", tags=("poison",))],
    "Basilisk|Medusa": [_STONE_GAZE],
    "Flame Salamander": [Ability("heat aura", (_hurt("1d8", "fire"),), 20, trigger="gaze")],
    "Frost Salamander": [Ability("cold aura", (_hurt("1d8", "cold"),), 20, trigger="gaze")],
    "Harpy": [Ability("song", (_leaves("entranced", "10", "minute"),), 60, save="spells", trigger="aura")],
    "Mummy": [Ability("terror", (_leaves("stunned", "1"),), 60, save="paralysis", trigger="aura", tags=("fear",))],
    "Shrew": [Ability("ferocity", (_leaves(AFRAID, "1", "minute"),), save="death", trigger="hit", most_hit_dice=3, tags=("fear",))],
    "Troglodyte": [
        Ability("stench", (ConditionEffect(Condition("sickened by stench", attack=-2)),), 5, save="death", trigger="aura", tags=("poison",))
    ],
    "Bear$|Werebear": [Ability("bear hug", (_hurt("2d8"),), trigger="rend", attacks=("claw",))],
    "Bronze Golem": [Ability("flaming blood", (DamageEffect(read_dice("2d6"), "fire", "none"),), save="death", trigger="struck")],
    "Python": _holding("constriction", "2d4"),
    "Octopus": _holding("constriction", "1d3", "tentacle"),
    "Squid": _holding("constriction", "1d4", "small tentacle", "large tentacle"),
    "Leech": _holding("blood drain", "1d6"),
    "Stirge": _holding("blood drain", "1d3"),
    "Weasel": _holding("blood drain", "2d4"),
    "Rhagodessa": [_grab("sucker")],
}  # fmt: skip

_MINDLESS = ("sleep", "mind-affecting")

DEFENCES = {
    "^Were|Swine|Wight": {"immune": ("plain weapons",)},
    "Wraith": {"immune": ("plain weapons",), "left": ("half damage from silver",)},
    "Golem|Elemental|Djinni|Efreeti|Gargoyle|Shadow|Spectre|Vampire \\(|Salamander|Mummy": {"immune": ("nonmagical weapons",)},
    "Mummy": {"halved": ("slashing", "piercing", "bludgeoning", "fire", "cold", "acid", "electricity", "force")},
    "Golem|Living Statue|Gargoyle|Shadow|Doppel": {"immune": _MINDLESS},
    "Bone Golem": {"immune": ("fire", "cold", "electricity")},
    "Bronze Golem|Fire Giant|Flame Salamander|Hellhound": {"immune": ("fire",)},
    "Frost Giant|Frost Salamander": {"immune": ("cold",)},
    "Storm Giant": {"immune": ("electricity",)},
    "Red Dragon|Gold Dragon": {"halved": ("fire",)},
    "White Dragon": {"halved": ("cold",)},
    "Blue Dragon": {"halved": ("electricity",)},
    "Black Dragon": {"halved": ("acid",)},
    "Green Dragon|Gold Dragon": {"immune": ("poison",)},
    "Cube": {"immune": ("cold", "electricity")},
    "Grey Ooze": {"immune": ("cold", "fire")},
    "Pudding|Mould": {"immune": ("weapons", "cold", "acid", "electricity", "force")},
    "Jelly|Slime": {"immune": ("weapons", "acid", "electricity", "force")},
    "Insect Swarm": {"immune": ("weapons",), "subtypes": ("swarm",)},
    "Locust|Robber Fly|Sea Dragon": {"immune": ("poison",)},
    "Troll": {"regeneration": 3, "lasting_damage": (("fire",), ("acid",))},
    "Thoul": {"fast_healing": 1},
    "Vampire \\(": {"fast_healing": 3},
    "Pixie": {"miss_chance": 50},
}  # fmt: skip

LEFT = {
    "Swallow whole": "swallow whole", "Whirlwind": "whirlwind", "Charm": "charm", "Charming gaze": "charming gaze",
    "Charm person": "charm", "Curse": "curse", "Magic powers": "magic powers", "Spells": "spells", "Division": "division",
    "Blink": "blink", "Disappear": "disappear", "Rusting": "rusting", "Consume flesh": "consume flesh", "Acid": "a touch that destroys armor",
    "Erode wood and metal": "a touch that destroys armor", "Absorb metals": "a body that traps metal weapons", "Shriek": "shriek", "Swoop": "swoop",
    "Stampede": "stampede", "Teleport": "teleport",
    "Disabling heads": "a head to lose for each 8 hit points", "Magic resistance": "+2 to saves against magic",
    "Save bonus": "+2 to saves", "Summon animals": "summon animals", "Summon beasts": "summon beasts",
    "Animate trees": "animate trees", "Change form": "change form", "Shape stealing": "shape stealing",
    "Ink cloud": "ink cloud", "Sticky tongue": "sticky tongue", "Battle rage": "battle rage",
    "Lodged stinger": "lodged stinger", "Die after attacking": "a sting that costs its life", "Engulf": "engulf",
    "Harm flying creatures": "1d8 more to fliers", "Harm creatures on the ground": "1d8 more to those on the ground",
    "Harm cold-based creatures": "1d8 more to creatures of cold", "Harm creatures in water": "1d8 more to those in water",
    "Initiative": "fixed initiative", "Displacement": "displacement (-2 to be hit)", "Grab and sting": "+2 to sting after a claw hits",
    "Tail spikes": "24 spikes a day", "Hate the sun": "-1 to hit in daylight", "Dive attack": "+2 on its first attack",
    "Flammable": "a body that burns easily", "Webs": "webs",
    "At 0hp": "an escape as gas at 0 hit points", "Fear of fire": "morale 8 against fire and acid",
}  # fmt: skip
"""The special abilities that can change a fight and that no rule applies. The rest are lore, and are left out."""
OWN_LEFT = {
    "Centipede": "+4 to saves against its poison",
    "Crab Spider": "+2 to saves against its poison",
    "Ghoul|Thoul": "a paralysis that spares elves",
    "Dragon$": "spells if it speaks",
    "Medium$": "spells",
}
NOTES = {"Infravision": "infravision", "Surprise": "surprises more often", "Echolocation": "echolocation"}
