"""The sides of a scenario: their teams and home edges."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from game.board.battlefield import Edge, Seat, Side
from game.board.board import DRAW
from game.engine.ruleset import Ruleset
from game.files.scenarios.document import Scenario, SideEntry
from game.files.scenarios.faults import Fault, Section, bad_name
from game.files.scenarios.terrain import bad_outline
from game.files.spelling import Names, quoted, squashed
from game.geometry.shapes import Point

FEWEST_SIDES, MOST_SIDES = 2, 6
_EDGES: tuple[Edge, ...] = ("south", "north", "west", "east")


def sides_of(scenario: Scenario) -> tuple[Side, ...]:
    entries = list({entry.name: entry for entry in scenario.sides[: 4 * MOST_SIDES]}.values())
    names = Names(entry.name for entry in entries)
    positions: dict[str | None, list[Point]] = defaultdict(list)
    if not all(entry.home for entry in entries):
        for piece in scenario.pieces:
            positions[names.find(piece.side)].append(piece.at)
    teams = dict(zip(names.names, _teams(entries), strict=True))
    taken = [entry.home for entry in entries if entry.home]
    sides = []
    for entry in entries:
        foes = [at for name, team in teams.items() if team != teams[entry.name] for at in positions[name]]
        home = entry.home or _edge_behind(positions[entry.name], foes) or min(_EDGES, key=taken.count)
        taken += [] if entry.home else [home]
        seat = Seat(entry.player, entry.reactions, entry.real_dice)
        deploy = () if bad_outline(entry.deploy) else entry.deploy
        sides.append(
            Side(entry.name, home, teams[entry.name], entry.color, seat, deploy=deploy, surprised=entry.surprised)
        )
    return tuple(sides)


def surprise_faults(entries: Sequence[SideEntry], rules: Ruleset) -> Iterator[Fault]:
    for number, entry in enumerate(entries):
        if entry.surprised and "surprise" not in rules.rulebook:
            yield Section("side", number, "side", entry.name).fault("surprised", "Only an action scene has surprise.")


def side_faults(entries: Sequence[SideEntry]) -> Iterator[Fault]:
    teams = _teams(entries)
    cause: str | None
    if not FEWEST_SIDES <= len(entries) <= MOST_SIDES:
        cause = f"A battle needs {FEWEST_SIDES} to {MOST_SIDES} sides, each a [[side]], but this has {len(entries)}."
        yield Section().fault("side", cause)
    elif len(set(teams)) == 1 and any(entry.team for entry in entries):
        yield Section().fault(
            "side", f"Every side is in the team {quoted(teams[0])}. A battle needs at least two teams."
        )
    taken: set[str] = set()
    for number, (entry, team) in enumerate(zip(entries, teams, strict=True)):
        section = Section("side", number, "side", entry.name)
        if cause := bad_name(entry.name, taken):
            yield section.fault("name", cause)
        if entry.team and (cause := bad_name(entry.team, set())):
            yield section.fault("team", cause)
        if team == DRAW:
            yield section.fault("team" if entry.team else "name", f'"{DRAW}" is kept for a battle that nobody wins.')


def _teams(entries: Sequence[SideEntry]) -> list[str]:
    """Each side's team, under the spelling that it first has."""
    spellings = {squashed(entry.name): entry.name for entry in entries if not entry.team}
    return [spellings.setdefault(squashed(entry.team), entry.team) if entry.team else entry.name for entry in entries]


def _edge_behind(own: Sequence[Point], foes: Sequence[Point]) -> Edge | None:
    """The edge that lies away from the enemy."""
    if not own or not foes:
        return None
    east, south = (fmean(at[axis] for at in own) - fmean(at[axis] for at in foes) for axis in (0, 1))
    if abs(east) > abs(south):
        return "east" if east > 0 else "west"
    return "south" if south > 0 else "north"
