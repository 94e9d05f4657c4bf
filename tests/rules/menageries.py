"""Seeded battlefields with creatures from the whole bestiary, any spell, and every kind of ground and aim."""

from functools import cache
from random import Random

from game.files.creatures import SpellEntry, all_creatures, old_school_creatures
from game.files.creatures.spell_list import listed_spells
from game.files.scenarios import ObjectiveEntry, PieceEntry, Scenario, SideEntry, TerrainEntry, draft
from game.files.scenarios.next_battle import deployed
from game.rules import RULESETS

SIDES = ("North", "South")


@cache
def _bestiary():
    return [*all_creatures(), *old_school_creatures()]


def menagerie(game, seed):
    chance, rules = Random(f"{game} {seed}"), RULESETS[game]
    size = (60.0, 44.0) if "unit" in rules.states else (14.0, 11.0)

    def box(left, top, right, bottom):
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        return tuple((x * size[0], y * size[1]) for x, y in corners)

    terrain = [
        TerrainEntry(kind="water", outline=box(0, 0.46, 0.25, 0.54)),
        TerrainEntry(kind="bridge", outline=box(0.08, 0.44, 0.2, 0.56)),
        TerrainEntry(kind="woods", outline=box(0.3, 0.4, 0.42, 0.6)),
        TerrainEntry(kind="wall", outline=box(0.62, 0.49, 0.72, 0.51)),
        TerrainEntry(kind="door", name="gate", hp=20, open=chance.random() < 0.3, outline=box(0.72, 0.49, 0.84, 0.51)),
        TerrainEntry(kind="window", outline=box(0.84, 0.49, 0.9, 0.51)),
        TerrainEntry(kind="rampart", outline=box(0.62, 0.51, 0.72, 0.6)),
        TerrainEntry(kind="hill", outline=box(0.45, 0.6, 0.6, 0.75)),
    ]
    pieces = [_piece(chance, rules, size, side, number) for side in SIDES for number in range(4)]
    objectives = [
        ObjectiveEntry(kind="hold", outline=box(0.4, 0.4, 0.6, 0.6), points=1),
        ObjectiveEntry(kind="escape", side="North", outline=box(0, 0.6, 0.3, 1), points=2),
        ObjectiveEntry(kind="slay", side="South", target="North 1", points=2),
        ObjectiveEntry(kind="survive", side="South", points=1),
    ]
    scenario = Scenario(
        name=f"Menagerie {seed}",
        rules=game,
        board=size,
        turn_limit=12,
        options={option.name: _setting(chance, option) for option in rules.options},
        sides=tuple(SideEntry(name=side, home=side.lower()) for side in SIDES),
        pieces=tuple(pieces),
        terrain=tuple(terrain) if chance.random() < 0.7 else (),
        objectives=tuple(each for each in objectives if chance.random() < 0.4),
    )
    return deployed(scenario, [entry.name for entry in pieces], list(draft(scenario).board.pieces.values()))


def _piece(chance, rules, size, side, number):
    kind = chance.choice(list(rules.states))
    # A unit of the largest creatures would fill the table.
    creatures = [each for each in _bestiary() if kind != "unit" or each.size not in ("gargantuan", "colossal")]
    keys = {"arrives": 2} if number == 3 and chance.random() < 0.3 else {}
    if kind != "unit":
        keys["player_character"] = chance.random() < 0.3
    keys["hidden"] = chance.random() < 0.1
    if kind == "figure":
        keys |= {"acts_on": chance.choice([None, 3]), "group": chance.choice(["", side]), "fire": True}
    spells = chance.sample(list(listed_spells()), 4) if chance.random() < 0.4 else ()
    return PieceEntry(
        kind=kind,
        name=f"{side} {number}",
        side=side,
        creature=chance.choice(creatures).name,
        at=(size[0] * (0.25 + number / 6), size[1] * (0.35 if side == "North" else 0.65)),
        facing=180 if side == "North" else 0,
        spells=tuple(SpellEntry(name=name, level=chance.randint(1, 15), uses=2) for name in spells),
        **keys,
    )


def _setting(chance, option):
    if isinstance(option.default, bool):
        return chance.random() < 0.4
    return chance.choice(option.choices) if option.choices else option.default
