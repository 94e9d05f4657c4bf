"""Builds a board from a scenario, finished or not, and lists its problems."""

from dataclasses import replace
from itertools import islice

from game.board.battlefield import Background, Battlefield
from game.board.board import Board
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.engine.ruleset import Ruleset
from game.files import limits
from game.files.creatures import Find
from game.files.pictures import picture_warning, portrait_warnings
from game.files.problems import BadFile
from game.files.scenarios.creature_lookup import CreatureLookup, own_creatures
from game.files.scenarios.document import Scenario
from game.files.scenarios.faults import Fault, Section, bad_name
from game.files.scenarios.objectives import idle_points_warning, objectives_of, zone_faults
from game.files.scenarios.pieces import PieceBuilder, idle_key_warnings
from game.files.scenarios.placement import placement_faults
from game.files.scenarios.settings import charts_of, hints_of, options_of
from game.files.scenarios.sides import side_faults, sides_of, surprise_faults
from game.files.scenarios.terrain import terrain_of
from game.files.spelling import Names, squashed
from game.frozen import frozen
from game.rules import DEFAULT_NAME, RULESETS

_MOST_RETRIES = 10


@frozen
class Draft:
    board: Board
    """Fit to play only if there are no problems. Otherwise it lacks what cannot be drawn."""
    problems: tuple[Fault, ...]
    warnings: tuple[str, ...]

    @property
    def has_foes(self) -> bool:
        """Whether at least two teams have somebody to fight with."""
        teams = self.board.field.teams
        return len({teams[piece.side] for piece in self.board.pieces.values() if piece.in_battle}) > 1


def draft(scenario: Scenario) -> Draft:
    """The board as far as it can be made, with all that is wrong. It never raises.

    A creature of the user's library that does not fit gives way, with a warning, to the built-in one of its name.
    """
    lookup = CreatureLookup(scenario)
    drafted = _draft(scenario, lookup.find)
    if drafted.problems and lookup.replaced:
        drafted = _with_fewer_problems(scenario, lookup, drafted)
    return replace(drafted, warnings=(*drafted.warnings, *lookup.warnings()))


def _with_fewer_problems(scenario: Scenario, lookup: CreatureLookup, first: Draft) -> Draft:
    """The draft in which as few library creatures as possible give way to built-in ones."""
    suspects, cause = sorted(lookup.replaced), str(first.problems[0])
    lookup.set_aside |= dict.fromkeys(suspects, cause)
    best = _draft(scenario, lookup.find)
    if len(best.problems) >= len(first.problems):
        lookup.take_back(suspects)
        return first
    for name in suspects[:_MOST_RETRIES]:
        lookup.take_back([name])
        trial = first if len(suspects) == 1 else _draft(scenario, lookup.find)
        if len(trial.problems) <= len(best.problems):
            best = trial
        else:
            known = set(best.problems)
            lookup.set_aside[name] = str(next((each for each in trial.problems if each not in known), cause))
    return best


def _draft(scenario: Scenario, find: Find) -> Draft:
    faults: list[Fault] = []
    warnings: list[str] = []
    rules = _rules(scenario, faults)
    faults += islice(side_faults(scenario.sides), limits.PROBLEMS)
    faults += islice(surprise_faults(scenario.sides, rules), limits.PROBLEMS)
    terrain, valid = terrain_of(scenario, faults)
    field = Battlefield(
        name=scenario.name,
        rules=rules.name,
        size=(float(scenario.board[0]), float(scenario.board[1])),
        sides=sides_of(scenario),
        terrain=terrain,
        options=options_of(scenario.options, rules, faults),
        turn_limit=scenario.turn_limit,
        description=scenario.description,
        hints=hints_of(scenario.hints, faults),
        background=_background(scenario, faults, warnings),
        charts=charts_of(scenario.charts, rules, faults),
    )
    own = own_creatures(scenario.creatures, faults, find)
    pieces, sections = _pieces(scenario, PieceBuilder(rules, field, own, faults, find), faults)
    warnings += portrait_warnings(piece.picture or piece.creature.picture for piece in pieces)
    warnings += islice(idle_key_warnings(scenario), limits.PROBLEMS)
    board = Board(field, Pieces(pieces))
    faults += islice(placement_faults(board, valid, sections), limits.PROBLEMS + 1)
    faults += islice(zone_faults(scenario.sides, field.size), limits.PROBLEMS)
    if objectives := objectives_of(scenario.objectives, board, faults):
        board = replace(board, field=replace(field, objectives=objectives))
        warnings += filter(None, [idle_points_warning(board)])
    return Draft(board, tuple(faults), tuple(warnings))


def _rules(scenario: Scenario, faults: list[Fault]) -> Ruleset:
    names = Names(RULESETS)
    if (name := names.find(scenario.rules)) is not None:
        return RULESETS[name]
    faults.append(Section().fault("rules", names.complaint(scenario.rules, "game")))
    # The rest is checked against the game that the pieces belong to, so that one typo does not fault every piece.
    kinds = {piece.kind for piece in scenario.pieces}
    return next((rules for rules in RULESETS.values() if kinds <= set(rules.states)), RULESETS[DEFAULT_NAME])


def _background(scenario: Scenario, faults: list[Fault], warnings: list[str]) -> Background | None:
    if (entry := scenario.background) is None:
        return None
    try:
        warnings += filter(None, [picture_warning(entry.path)])
    except BadFile as bad:
        faults.append(Section().fault("background", str(bad)))
        return None
    return Background(entry.path, entry.size or scenario.board, entry.at)


def _pieces(scenario: Scenario, builder: PieceBuilder, faults: list[Fault]) -> tuple[list[Piece], dict[str, Section]]:
    if len(scenario.pieces) > limits.PIECES:
        faults.append(Section().fault("", f"There are more pieces than the limit of {limits.PIECES:,}."))
    pieces, sections = [], {}
    taken: set[str] = set()
    groups: dict[str, str] = {}
    for number, entry in enumerate(scenario.pieces[: limits.PIECES]):
        section = Section("piece", number, entry.kind, entry.name)
        if cause := bad_name(entry.name, taken):
            faults.append(section.fault("name", cause))
        if piece := builder.piece(entry, section):
            name = f"{entry.name} ({entry.kind} {number + 1})" if entry.name in sections else entry.name
            group = groups.setdefault(squashed(piece.group), piece.group)
            pieces.append(
                piece if (name, group) == (piece.name, piece.group) else replace(piece, name=name, group=group)
            )
            sections[name] = section
    return pieces, sections
