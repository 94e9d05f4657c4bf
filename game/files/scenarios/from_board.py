"""From a board, at any moment of a battle, back to a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import count

from game.board.battlefield import Battlefield, Seat, Side
from game.board.board import Board
from game.board.creature import Creature
from game.board.objectives import Objective
from game.board.piece import Piece
from game.engine.ruleset import Ruleset
from game.files.creatures import CreatureEntry, SpellEntry, find_creature, is_in_library
from game.files.emblems import emblem_names
from game.files.replacing import write_anew
from game.files.scenarios.document import BackgroundEntry, ObjectiveEntry, PieceEntry, Scenario, SideEntry
from game.files.scenarios.terrain import entry_of
from game.files.scenarios.wear import injuries_of, spent_of
from game.files.text import key
from game.folders import home
from game.rules import RULESETS


def scenario_of(board: Board, seats: Mapping[str, Seat]) -> Scenario:
    """The pieces on the table or in reserve, with their states, wounds and spent spells, but no passing conditions.

    A scenario gives its charts as files, so the board's are written to the user's folder. Raises BadFile.
    """
    field, rules = board.field, RULESETS[board.field.rules]
    usual = {option.name: option.default for option in rules.options}
    pieces = [piece for piece in board.pieces.values() if piece.on_table or piece.state == "reserve"]
    tables, entries = entries_of(board, pieces)
    picture = field.background
    return Scenario(
        name=field.name,
        description=field.description,
        rules=field.rules,
        board=field.size,
        turn_limit=field.turn_limit,
        background=BackgroundEntry(path=picture.path, size=picture.size, at=picture.at) if picture else None,
        options={name: value for name, value in field.options.items() if value != usual.get(name)},
        hints=dict(field.hints),
        charts={name: _chart_file(name, text) for name, text in field.charts.items()},
        sides=tuple(_side(side, seats[side.name], board.begun) for side in field.sides),
        creatures=tables,
        pieces=entries,
        terrain=tuple(map(entry_of, field.terrain)),
        objectives=tuple(ObjectiveEntry(**asdict(each)) for each in field.objectives if _is_open(each, board)),
    )


def entries_of(board: Board, pieces: Sequence[Piece]) -> tuple[dict[str, CreatureEntry], tuple[PieceEntry, ...]]:
    """The tables of those pieces' creatures that are not built in, and the pieces' own."""
    field, rules = board.field, RULESETS[board.field.rules]
    creatures = {piece.creature: piece for piece in pieces}
    tables: dict[str, CreatureEntry] = {}
    taken: set[str] = set()
    names = {}
    for creature, piece in creatures.items():
        spare = (f"{creature.name} {number}" if number > 1 else creature.name for number in count(1))
        names[creature] = name = next(name for name in spare if key(name) not in taken)
        taken.add(key(name))
        if name != creature.name or not _is_built_in(rules, field, piece):
            own_name = None if name == creature.name else creature.name
            tables[name] = CreatureEntry.of(creature).model_copy(update={"name": own_name})
    return tables, tuple(_piece(rules, field, piece, names[piece.creature]) for piece in pieces)


def _is_open(objective: Objective, board: Board) -> bool:
    """False for one to slay a piece that is out of the fight, which a scenario cannot state."""
    return objective.target is None or board.pieces[objective.target].in_battle


def _fresh_piece(rules: Ruleset, field: Battlefield, piece: Piece, creature: Creature) -> Piece:
    return rules.enlist(field, piece.kind, piece.name, piece.side, creature, piece.pose)


def _is_built_in(rules: Ruleset, field: Battlefield, piece: Piece) -> bool:
    """Whether its name alone gives this piece's creature, on any computer."""
    try:
        found = None if is_in_library(piece.creature.name) else find_creature(piece.creature.name)
        return found is not None and _fresh_piece(rules, field, piece, found).creature == piece.creature
    except ValueError:
        return False


def _chart_file(name: str, text: str) -> str:
    return str(write_anew(home() / "charts" / f"{name}.toml", text.encode()).absolute())


def _side(side: Side, seat: Seat, begun: bool) -> SideEntry:
    team = None if side.team == side.name else side.team
    played = {"player": seat.player, "reactions": seat.reactions, "real_dice": seat.real_dice, "deploy": side.deploy}
    entry = SideEntry(
        name=side.name, home=side.home, team=team, color=side.color, surprised=side.surprised and not begun
    )
    return entry.model_copy(update=played)


def _piece(rules: Ruleset, field: Battlefield, piece: Piece, creature: str) -> PieceEntry:
    """Only what differs from a new piece of its creature is stated."""
    fresh = _fresh_piece(rules, field, piece, piece.creature)
    has_own_spells = piece.spells != fresh.spells
    own_max = piece.max_hp if piece.kind == "figure" and piece.max_hp != fresh.max_hp else None
    return PieceEntry(
        kind=piece.kind,
        name=piece.name,
        side=piece.side,
        creature=creature,
        at=piece.at,
        facing=piece.pose.facing,
        hp=max(0, piece.hp) if piece.hp < (own_max or fresh.max_hp) else None,
        max_hp=own_max,
        state="steady" if piece.state == "reserve" else piece.state,
        arrives=max(2, piece.arrives or 0) if piece.state == "reserve" else None,
        counter=None if piece.counter_in == fresh.counter_in else piece.counter_in,
        acts_on=piece.acts_on,
        leadership=None if piece.leadership == fresh.leadership else piece.leadership,
        group=piece.group,
        player_character=piece.player_character,
        fire=piece.fire,
        spent=spent_of(piece),
        injuries=injuries_of(piece),
        hidden=piece.hidden,
        emblem=piece.emblem if piece.emblem in emblem_names() else None,
        picture=piece.picture or None,
        spells=tuple(SpellEntry.of(spell, piece.creature) for spell in piece.spells) if has_own_spells else None,
    )
