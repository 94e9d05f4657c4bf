"""Turns a scenario's entries into pieces."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.board.battlefield import Battlefield
from game.board.creature import Creature
from game.board.piece import FIGHTING, Piece
from game.engine.ruleset import Ruleset
from game.files.creatures import Find, find_creature, suggestion
from game.files.problems import BadFile
from game.files.scenarios.document import PieceEntry, Scenario
from game.files.scenarios.faults import Fault, Section
from game.files.scenarios.placement import off_table
from game.files.scenarios.wear import with_wear
from game.files.spelling import Names, listed, quoted
from game.files.text import key
from game.geometry.shapes import Pose

KINDS_WITH = {
    "leadership": ("character",),
    "group": ("figure",),
    "player_character": ("character", "figure"),
    "counter": ("character",),
    "fire": ("figure",),
    "max_hp": ("figure",),
}
_MOST_GUESSES = 100


def idle_key_warnings(scenario: Scenario) -> Iterator[str]:
    """For the spells that version 0.1.0 accepted with a key that does nothing. Any other such table is refused."""
    owners = [(entry.name, entry.spells or ()) for entry in scenario.pieces]
    owners += [(name, tuple(entry.spell or ())) for name, entry in scenario.creatures.items()]
    for owner, spells in owners:
        for spell in (each for each in spells if each.gives_effects):
            if cause := spell.idle_key(spell.spell()):
                yield f"{owner}, {quoted(spell.name)}: {cause}"


class PieceBuilder:
    """Builds the pieces of one battlefield, and adds their problems to `faults`."""

    def __init__(
        self,
        rules: Ruleset,
        field: Battlefield,
        own: Mapping[str, Creature | None],
        faults: list[Fault],
        find: Find = find_creature,
    ) -> None:
        self._find = find
        self._rules = rules
        self._field = field
        self._own = own
        self._faults = faults
        self._sides = Names(field.teams)
        self._own_names = Names(own)
        self._found: dict[str, Creature | str | None] = {}

    def piece(self, entry: PieceEntry, section: Section) -> Piece | None:
        """As much of the piece as is valid; None if it cannot be drawn."""
        side, creature = self._sides.find(entry.side), self._creature(entry.creature)
        causes = dict(self._invalid_keys(entry))
        if side is None:
            causes["side"] = self._sides.complaint(entry.side, "side")
        if isinstance(creature, str):
            causes["creature"] = creature
        piece = None
        if isinstance(creature, Creature) and entry.kind in self._rules.states and self._field.sides:
            piece = self._build(entry, side or self._field.sides[0].name, creature, causes)
        if piece is None and not all(0 < at < size for at, size in zip(entry.at, self._field.size, strict=True)):
            causes["at"] = f"It {off_table(self._field.size)}"
        self._faults += [section.fault(name, cause) for name, cause in causes.items()]
        return piece

    def _creature(self, typed: str) -> Creature | str | None:
        """The creature, or why there is none; None for an own creature whose fault is already reported."""
        if typed not in self._found:
            self._found[typed] = self._look_up(typed)
        return self._found[typed]

    def _look_up(self, typed: str) -> Creature | str | None:
        if (own := self._own_names.find(typed)) is not None:
            return self._own[own]
        try:
            creature = self._find(typed)
        except BadFile as bad:
            return str(bad)
        if creature:
            return creature
        guess = suggestion(typed, self._own) if len(self._faults) < _MOST_GUESSES else ""
        return f"There is no creature {quoted(typed)}.{guess}"

    def _invalid_keys(self, entry: PieceEntry) -> Iterator[tuple[str, str]]:
        states = self._rules.states.get(entry.kind)
        if states is None:
            kinds = " or ".join(f"[[{kind}]]" for kind in self._rules.states)
            yield "", f'The game "{self._rules.name}" has no {entry.kind}s. Use {kinds}, or change the rules.'
        elif entry.state == "escaped":
            yield "state", 'A piece escapes only in play. Use "fled" for one that starts off the table.'
        elif entry.state not in states:
            yield "state", f'A {entry.kind} can be {listed(states)}, not "{entry.state}".'
        for name, kinds_with in KINDS_WITH.items():
            if getattr(entry, name) != PieceEntry.model_fields[name].default and entry.kind not in kinds_with:
                yield name, f"Only a {' or a '.join(kinds_with)} has this key."
        if entry.spells and len({key(spell.name) for spell in entry.spells}) < len(entry.spells):
            yield "spell", "Two of its spells have the same name."
        limit = self._field.turn_limit
        if entry.arrives and limit and entry.arrives > limit:
            yield "arrives", f"It would never come on, as the turn_limit is {limit}."
        elif _is_late(entry) and entry.state not in ("steady", "reserve"):
            yield "state", "A piece that arrives later waits in reserve, and comes on steady. Leave the state out."
        elif entry.state == "reserve" and not _is_late(entry):
            yield "arrives", "Give the turn, from 2, in which this reserve comes on."
        if entry.hp == 0 and (entry.state in FIGHTING or entry.state == "reserve"):
            yield "hp", "A piece that is in the fight needs at least 1 hit point."

    def _build(self, entry: PieceEntry, side: str, creature: Creature, causes: dict[str, str]) -> Piece | None:
        # Twice, because the remainder of a tiny negative angle rounds up to 360.
        pose = Pose(float(entry.at[0]), float(entry.at[1]), float(entry.facing) % 360 % 360)
        try:
            piece = self._rules.enlist(self._field, entry.kind, entry.name, side, creature, pose)
        except ValueError as error:
            causes["creature"] = str(error)
            return None
        if entry.max_hp and "max_hp" not in causes:
            piece = replace(piece, hp=entry.max_hp, max_hp=entry.max_hp)
        if entry.hp is not None and entry.hp > piece.max_hp:
            causes["hp"] = f"It is {entry.hp}, above this {entry.kind}'s maximum of {piece.max_hp}."
        piece = replace(
            piece,
            hp=piece.hp if entry.hp is None or "hp" in causes else entry.hp,
            state="reserve" if _is_late(entry) else piece.state if "state" in causes else entry.state,
            arrives=entry.arrives if _is_late(entry) else None,
            counter_in=float(entry.counter) if entry.counter and "counter" not in causes else piece.counter_in,
            acts_on=entry.acts_on,
            leadership=piece.leadership if entry.leadership is None else entry.leadership,
            spells=piece.spells if entry.spells is None else tuple(spell.spell(creature) for spell in entry.spells),
            group=entry.group or piece.group,
            player_character=entry.player_character or piece.player_character,
            fire=entry.fire,
            hidden=entry.hidden,
            emblem=entry.emblem or "",
            picture=entry.picture or "",
        )
        return with_wear(piece, entry, causes)


def _is_late(entry: PieceEntry) -> bool:
    return entry.arrives is not None and entry.arrives > 1
