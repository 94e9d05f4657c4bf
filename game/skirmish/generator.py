"""A whole battlefield from a seed: two armies in line, the ground between them, and something to fight for."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

import shapely

from game.board.battlefield import Battlefield, Edge
from game.board.objectives import area_of
from game.engine.ruleset import Ruleset
from game.files.creatures import short_name
from game.files.scenarios import ObjectiveEntry, PieceEntry, Scenario, SideEntry
from game.frozen import frozen
from game.geometry.shapes import Point, Pose, heading
from game.skirmish.advantage import ROUT, Engagement
from game.skirmish.armies import matched_armies
from game.skirmish.forces import Army, ForceEntry, cost, forces, leader_of
from game.skirmish.ground import GROUNDS, TerrainLayout

SIZES: Mapping[int, str] = {150: "Small", 300: "Medium", 600: "Large"}
"""Budgets to choose from, in points a side."""
USUAL_POINTS = 300
USUAL_AIM = ROUT
MOST_POINTS = 3_000
AIMS: Mapping[str, str] = {
    ROUT: "Rout the enemy",
    "centre": "Hold the centre",
    "sites": "Hold three sites",
    "leader": "Slay their leader",
}

_PLACES = {
    "farmland": ("Barley End", "Harrow Lane", "Tithe Farm", "Oxley Green"),
    "forest": ("Ashen Wood", "Foxholt", "Old Thicket", "Yewdale"),
    "hills": ("Windy Tor", "the Barrows", "Kestrel Down", "High Fold"),
    "river": ("Eel Ford", "Two Bridges", "Willow Reach", "Stony Ford"),
    "ruins": ("the Broken Abbey", "Old Varn", "the Fallen Court", "Hollow Keep"),
    "marsh": ("Heron Fen", "Blackmere", "the Sedges", "Mire End"),
}


@frozen
class Recipe:
    """What to make. Whatever is None is drawn from the seed."""

    rules: Ruleset
    seed: int
    points: int = USUAL_POINTS
    ground: str | None = None
    aim: str | None = USUAL_AIM
    forces: tuple[str | None, str | None] = (None, None)
    armies: tuple[Army | None, Army | None] = (None, None)


def settled(recipe: Recipe) -> Recipe:
    """The recipe with every choice made. Raises ValueError for a budget that buys nothing."""

    def chance(what: str) -> Random:
        # A stream for each choice, so that fixing one does not change the others.
        return Random(f"{recipe.seed} {what}")

    known = forces(recipe.rules)
    affordable = [key for key, force in known.items() if force.troops[0].cost <= recipe.points]
    spare = [key for key in (affordable if affordable[1:] else known) if key not in recipe.forces]
    drawn = iter(chance("forces").sample(spare, len(spare)))
    south, north = (key or next(drawn) for key in recipe.forces)
    ground = recipe.ground or chance("ground").choice(list(GROUNDS))
    aim = recipe.aim or chance("aim").choice(list(AIMS))
    armies = recipe.armies
    if not all(armies):
        matched = matched_armies(Engagement(recipe.rules, recipe.points, ground, aim), (south, north), chance("armies"))
        armies = (armies[0] or matched[0], armies[1] or matched[1])
    return replace(recipe, ground=ground, aim=aim, forces=(south, north), armies=armies)


def skirmish(recipe: Recipe) -> Scenario:
    """The same recipe always gives the same battlefield. Raises ValueError as `settled` does."""
    recipe, rules = settled(recipe), recipe.rules
    assert recipe.ground and recipe.aim
    armies = [army or () for army in recipe.armies]
    names = [forces(rules)[key or ""].name for key in recipe.forces]
    names = names if names[0] != names[1] else [f"South {names[0]}", f"North {names[1]}"]
    table = _Deployment(rules, armies)
    numbers: Counter[str] = Counter()
    totals = Counter(short_name(troop.creature.name) for army in armies for troop in army)
    homes: tuple[Edge, Edge] = ("south", "north")
    lines = [
        [_entry(troop, pose, side, numbers, totals) for troop, pose in table.deployed(army, home)]
        for army, side, home in zip(armies, names, homes, strict=True)
    ]
    leaders = [line[table.in_order(army).index(leader_of(army))] for army, line in zip(armies, lines, strict=True)]
    objectives = _objectives(recipe.aim, table, leaders)
    chance = Random(f"{recipe.seed} terrain")
    sites = [area_of(each.outline) for each in objectives if each.outline]
    costs = " against ".join(f"{side} ({cost(army)} points)" for side, army in zip(names, armies, strict=True))
    return Scenario(
        name=f"Skirmish at {chance.choice(_PLACES[recipe.ground])}",
        description=f"{costs}. {AIMS[recipe.aim]}. Drawn from seed {recipe.seed}.",
        rules=rules.name,
        board=table.size,
        turn_limit=table.turns(recipe.aim),
        sides=tuple(
            SideEntry(name=side, home=home, deploy=table.zone(home)) for side, home in zip(names, homes, strict=True)
        ),
        pieces=tuple(entry for line in lines for entry in line),
        objectives=objectives,
        terrain=TerrainLayout(table.size, table.pace_in, table.home_in, sites, chance).terrain(recipe.ground),
    )


class _Deployment:
    """A table that is big enough for both armies, and their places on it."""

    def __init__(self, rules: Ruleset, armies: Sequence[Army]) -> None:
        self._rules = rules
        self._of_figures = "figure" in rules.states
        self.pace_in = 0.25 if self._of_figures else 1.0
        frontage = max(sum(self._stride_in(troop) for troop in army) for army in armies) / self.pace_in
        width = min(max(6 * math.ceil((frontage + 16) / 6), 60), 144)
        self._width_in = width * self.pace_in
        ranks_in = max(sum(self._depth_in(rank) for rank in self._ranks(army)) for army in armies)
        self.home_in = self.pace_in * max(10, math.ceil(ranks_in / self.pace_in + 1))
        self.size: Point = (self._width_in, 2 * self.home_in + 28 * self.pace_in)

    def turns(self, aim: str) -> int:
        """The turn limit. A figure deals far less in its round than a unit does in its turn."""
        return (8 if aim in ("centre", "sites") else 12) * (2 if self._of_figures else 1)

    def zone(self, home: Edge) -> tuple[Point, ...]:
        width_in, depth_in = self.size
        top, bottom = (depth_in - self.home_in, depth_in) if home == "south" else (0.0, self.home_in)
        return ((0, top), (width_in, top), (width_in, bottom), (0, bottom))

    def in_order(self, army: Army) -> list[ForceEntry]:
        return [troop for rank in self._ranks(army) for troop in rank]

    def deployed(self, army: Army, home: Edge) -> Iterator[tuple[ForceEntry, Pose]]:
        """In the order of `in_order`, with the front rank at the front of the zone."""
        (width_in, depth_in), front_in = self.size, self.home_in
        for rank in self._ranks(army):
            x = (width_in - sum(map(self._stride_in, rank))) / 2
            for troop in rank:
                across, down = (
                    round(x + self._stride_in(troop) / 2, 3),
                    round(front_in - self._counter_in(troop) / 2, 3),
                )
                yield (
                    troop,
                    Pose(across, down, 180)
                    if home == "north"
                    else Pose(round(width_in - across, 3), round(depth_in - down, 3), 0),
                )
                x += self._stride_in(troop)
            front_in -= self._depth_in(rank)

    def _ranks(self, army: Army) -> list[list[ForceEntry]]:
        """Those who fight hand to hand stand in front, with the dearest in the middle."""
        ranks: list[list[ForceEntry]] = []
        for behind in (False, True):
            rank: list[ForceEntry] = []
            for troop in (each for each in army if _stands_behind(each) == behind):
                if sum(map(self._stride_in, (*rank, troop))) > self._width_in:
                    ranks.append(rank)
                    rank = []
                rank.insert(0 if len(rank) % 2 else len(rank), troop)
            ranks += [rank] if rank else []
        return ranks

    def _counter_in(self, troop: ForceEntry) -> float:
        field = Battlefield("", self._rules.name, (1, 1), ())
        return self._rules.enlist(field, troop.kind, "", "", troop.creature, Pose(0, 0)).counter_in

    def _stride_in(self, troop: ForceEntry) -> float:
        return self._counter_in(troop) + 1.5 * self.pace_in

    def _depth_in(self, rank: Sequence[ForceEntry]) -> float:
        return max(map(self._counter_in, rank)) + self.pace_in


def _stands_behind(troop: ForceEntry) -> bool:
    attacks = [routine[0] for routine in troop.creature.routines]
    return troop.kind == "character" or any(each.kind == "ranged" and not each.thrown for each in attacks[:1])


def _entry(troop: ForceEntry, pose: Pose, side: str, numbers: Counter[str], totals: Counter[str]) -> PieceEntry:
    name = short_name(troop.creature.name)
    numbers[name] += 1
    return PieceEntry(
        kind=troop.kind,
        name=f"{name} {numbers[name]}" if totals[name] > 1 else name,
        side=side,
        creature=troop.creature.name,
        at=pose.at,
        facing=pose.facing,
        group=f"{name.lower()} band" if troop.kind == "figure" and totals[name] > 1 else "",
    )


def _objectives(aim: str, table: _Deployment, leaders: Sequence[PieceEntry]) -> tuple[ObjectiveEntry, ...]:
    width_in, depth_in = table.size

    def site(name: str, across: float, radius: float) -> ObjectiveEntry:
        ring = shapely.MultiPoint([heading(15 + 30 * step) for step in range(12)])
        x, y, radius_in = width_in * across, depth_in / 2, radius * table.pace_in
        outline = tuple((round(x + each.x * radius_in, 2), round(y + each.y * radius_in, 2)) for each in ring.geoms)
        return ObjectiveEntry(name=name, kind="hold", outline=outline, points=1)

    match aim:
        case "centre":
            return (site("The centre", 1 / 2, 7),)
        case "sites":
            return (site("The west", 1 / 6, 5), site("The centre", 1 / 2, 5), site("The east", 5 / 6, 5))
        case "leader":
            hunts = zip(leaders, reversed(leaders), strict=True)
            return tuple(ObjectiveEntry(kind="slay", side=own.side, target=other.name) for own, other in hunts)
    return ()
