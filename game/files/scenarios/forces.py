"""A force: pieces with their creatures, apart from any battlefield. It is what is copied, kept or carried over.

As text it is a scenario with no ground, so it has the same keys and the same checks.
"""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from game.board.battlefield import Edge
from game.board.creature import Creature
from game.board.piece import Kind
from game.engine.ruleset import Ruleset
from game.files import limits
from game.files.creatures import CreatureEntry, is_in_library
from game.files.problems import BadFile, bad_file
from game.files.scenarios.creature_lookup import creature_finder
from game.files.scenarios.document import PieceEntry, Scenario, SideEntry
from game.files.scenarios.names import unique_name
from game.files.scenarios.parsing import Parsed
from game.files.scenarios.pieces import KINDS_WITH
from game.files.scenarios.sides import sides_of
from game.files.scenarios.writing import scenario_text
from game.files.spelling import Names
from game.files.text import key
from game.frozen import frozen
from game.geometry.shapes import Pose
from game.rules import DEFAULT_NAME, RULESETS

MARK = "# Pieces from Musterfield"
"""The first line of a force's text."""


@frozen
class Member:
    entry: PieceEntry
    creature: Creature
    max_hp: int
    """What the entry's `hp` is a share of. A unit's depends on its battlefield's options."""


@frozen
class Force:
    name: str
    rules: str
    options: Mapping[str, bool | int | str]
    homes: Mapping[str, Edge]
    """The edge of each side that its members were on, which gives their facings a meaning."""
    members: tuple[Member, ...]


def force_of(scenario: Scenario, names: Collection[str] | None = None) -> Force:
    """The pieces of these names, or all. Raises BadFile if the creature of one is not to be had."""
    find, members = creature_finder(scenario), []
    for entry in (each for each in scenario.pieces if names is None or each.name in names):
        if (creature := find(entry.creature)) is None:
            raise bad_file(f'Its creature "{entry.creature}" is missing, or has a mistake.', entry.name)
        members.append(Member(entry, creature, entry.max_hp or _max_hp(scenario, entry.kind, creature)))
    homes = {side.name: side.home for side in sides_of(scenario) if any(it.entry.side == side.name for it in members)}
    return Force(scenario.name, scenario.rules, scenario.options, homes, tuple(members))


def with_force(scenario: Scenario, force: Force, side: str | None = None) -> tuple[Scenario, list[PieceEntry]]:
    """The scenario with the force's pieces added, where they stood, and those new entries.

    They join `side`, or with None their namesake or else the first. A name that is taken is numbered, and a piece
    of the other game becomes the nearest kind.
    """
    sides, rules = Names(each.name for each in scenario.sides), _rules_of(scenario)
    scenario, tables = _with_creatures(scenario, {each.entry.creature: each.creature for each in force.members})
    taken, entries = {key(entry.name) for entry in scenario.pieces}, []
    for member in force.members:
        entry, kind = member.entry, _kind_in(rules, member.entry.kind)
        keys: dict[str, object] = {
            name: PieceEntry.model_fields[name].default for name, kinds in KINDS_WITH.items() if kind not in kinds
        }
        if entry.hp and not (entry.max_hp and kind == entry.kind):
            keys["hp"] = max(1, entry.hp * _max_hp(scenario, kind, member.creature) // member.max_hp)
        if entry.state not in rules.states[kind]:
            keys |= {"state": "steady", "hp": keys.get("hp") or (None if entry.hp is None else 1)}
        keys |= {"kind": kind, "name": unique_name(entry.name, taken), "creature": tables[entry.creature]}
        entries.append(
            entry.model_copy(update=keys | {"side": side or sides.find(entry.side) or scenario.sides[0].name})
        )
    return scenario.model_copy(update={"pieces": (*scenario.pieces, *entries)}), entries


def with_poses(scenario: Scenario, poses: Mapping[str, Pose]) -> Scenario:
    def placed(entry: PieceEntry, pose: Pose) -> PieceEntry:
        return entry.model_copy(
            update={"at": (round(pose.x, 9), round(pose.y, 9)), "facing": round(pose.facing, 9) % 360}
        )

    pieces = tuple(placed(each, poses[each.name]) if each.name in poses else each for each in scenario.pieces)
    return scenario.model_copy(update={"pieces": pieces})


def force_text(force: Force, folder: Path) -> str:
    """For a file in `folder`."""
    sides = tuple(SideEntry(name=name, home=home) for name, home in force.homes.items())
    options = {name: value for name, value in force.options.items() if name == "hp_multiplier"}
    bare = Scenario(name=force.name, rules=force.rules, sides=sides, options=options)
    return f"{MARK}\n{scenario_text(with_force(bare, force)[0], folder)}"


def read_force(text: str, folder: Path) -> Force:
    """From any scenario's text. Raises BadFile."""
    if len(text) > limits.SCENARIO_BYTES:
        raise bad_file(f"It is longer than the limit of {limits.SCENARIO_BYTES:,} characters.")
    parsed = Parsed(text, folder)
    if parsed.faults:
        raise BadFile(*parsed.faults[: limits.PROBLEMS])
    if not parsed.scenario.pieces:
        raise bad_file("It holds no pieces.")
    return force_of(parsed.scenario)


def _with_creatures(scenario: Scenario, wanted: Mapping[str, Creature]) -> tuple[Scenario, dict[str, str]]:
    """Gives each creature a table unless its name means the same there on any computer. Returns the names to use."""
    find, own, names = creature_finder(scenario), dict(scenario.creatures), {}
    bases = (table.base for table in own.values() if table.base)
    in_use = {key(name) for name in (*own, *bases, *(entry.creature for entry in scenario.pieces))}
    tables = {find(name): name for name in own}
    for name, creature in wanted.items():
        if creature in tables:
            names[name] = tables[creature]
        elif find(name) == creature and not is_in_library(name):
            names[name] = name
            in_use.add(key(name))
    for name, creature in ((name, each) for name, each in wanted.items() if name not in names):
        names[name] = table = unique_name(name, in_use)
        own[table] = CreatureEntry.of(creature).model_copy(
            update={"name": None if table == creature.name else creature.name}
        )
    return scenario.model_copy(update={"creatures": own}), names


def _kind_in(rules: Ruleset, kind: Kind) -> Kind:
    """A figure becomes a character, and not a unit."""
    kinds: Sequence[Kind] = list(rules.states)
    return kind if kind in kinds else kinds[-1]


def _rules_of(scenario: Scenario) -> Ruleset:
    return RULESETS[Names(RULESETS).find(scenario.rules) or DEFAULT_NAME]


def _max_hp(scenario: Scenario, kind: Kind, creature: Creature) -> int:
    usual = next((option.default for option in RULESETS[DEFAULT_NAME].options if option.name == "hp_multiplier"), 1)
    multiplier = scenario.options.get("hp_multiplier", usual)
    return creature.hp * (max(1, multiplier) if kind == "unit" and isinstance(multiplier, int) else 1)
