"""Carries one side's survivors from a battle to another battlefield."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from game.board.board import Board
from game.board.objectives import area_of
from game.board.piece import Piece
from game.board.pieces import Pieces
from game.files.problems import BadFile, bad_file
from game.files.scenarios.document import PieceEntry, Scenario, SideEntry
from game.files.scenarios.drafting import draft
from game.files.scenarios.forces import Force, force_of, with_force, with_poses
from game.files.scenarios.from_board import entries_of
from game.files.scenarios.wear import rested
from game.files.spelling import quoted
from game.files.text import key
from game.geometry.outlines import points_of
from game.geometry.paths import TOWARD
from game.geometry.shapes import Pose, heading
from game.rules.common.placement import nearest_room


class NextBattle(NamedTuple):
    scenario: Scenario
    notes: list[str]
    """What had to be changed for the survivors to fit."""


def survives(piece: Piece, fled: bool = False) -> bool:
    """A player's character goes on unless it is dead or taken. Any other that ran away does so only with `fled`."""
    if piece.state in ("fled", "routed"):
        return fled or piece.player_character
    return piece.on_table or piece.state in ("reserve", "escaped")


def survivors(board: Board, side: str, rest: bool = False, fled: bool = False) -> Force:
    """They are all steady, and one that was down has 1 hit point. Raises BadFile if there are none."""
    pieces = [
        replace(piece, state="steady", hp=max(1, piece.hp), arrives=None, hidden=False)
        for piece in board.pieces.values()
        if piece.side == side and survives(piece, fled)
    ]
    if not pieces:
        raise bad_file(f"{side} has no survivors.")
    field, (tables, entries) = board.field, entries_of(board, pieces)
    bare = Scenario(
        name=side,
        rules=field.rules,
        options=dict(field.options),
        sides=(SideEntry(name=side, home=field.side(side).home),),
        creatures=tables,
        pieces=tuple(map(rested, entries)) if rest else entries,
    )
    return force_of(bare)


def next_battle(scenario: Scenario, force: Force, side: str) -> NextBattle:
    """The scenario with the force in place of that side's pieces. Raises BadFile if it would not be playable."""
    before = draft(scenario).board
    old = {key(entry.name): entry for entry in scenario.pieces if entry.side == side}
    others = tuple(entry for entry in scenario.pieces if entry.side != side)
    scenario, entries = with_force(scenario.model_copy(update={"pieces": others}), force, side)
    notes = list(_changes(force, entries))
    entries = [_in_place_of(entry, old.get(key(entry.name))) for entry in entries]
    scenario = scenario.model_copy(update={"pieces": (*others, *entries)})
    places = [piece for piece in before.on_table() if piece.side == side]
    scenario = deployed(scenario, [entry.name for entry in entries], places)
    scenario = _with_fitting_objectives(scenario, side, set(old) - {key(entry.name) for entry in entries}, notes)
    if problems := draft(scenario).problems:
        raise BadFile(*problems)
    return NextBattle(scenario, notes)


def deployed(scenario: Scenario, names: Sequence[str], places: Sequence[Piece] = ()) -> Scenario:
    """Puts those pieces where `places` stood, a namesake's first; else round them, in their zone or at home."""
    whole = draft(scenario).board
    coming = [whole.pieces[name] for name in names if name in whole.pieces]
    waiting = {piece.name for piece in coming}
    board = replace(whole, pieces=Pieces(piece for piece in whole.pieces.values() if piece.name not in waiting))
    free, poses = {key(piece.name): piece for piece in places}, {}
    for number, piece in enumerate(sorted(coming, key=lambda each: (key(each.name) not in free, -each.counter_in))):
        alike = (name for name, other in free.items() if other.kind == piece.kind)
        if taken := free.pop(next(chain([key(piece.name)] if key(piece.name) in free else (), alike), ""), None):
            wanted, roomy = taken.pose, piece
        else:
            wanted, roomy = (
                _gathering_place(board, piece, places[number % len(places)] if places else None),
                replace(piece, counter_in=1.25 * piece.counter_in),
            )
        pose = nearest_room(board, roomy.moved_to(wanted)) or nearest_room(board, piece.moved_to(wanted))
        poses[piece.name] = pose or wanted
        board = board.with_piece(replace(piece, pose=poses[piece.name], state="steady"))
    return with_poses(scenario, poses)


def _gathering_place(board: Board, piece: Piece, leader: Piece | None) -> Pose:
    if leader:
        east, south = heading(leader.pose.facing)
        behind_in = leader.counter_in / 2 + piece.counter_in
        return Pose(leader.at[0] - east * behind_in, leader.at[1] - south * behind_in, leader.pose.facing)
    side, (width_in, depth_in) = board.field.side(piece.side), board.field.size
    east, south = heading(TOWARD[side.home])
    at = (
        width_in / 2 + east * (width_in / 2 - piece.counter_in),
        depth_in / 2 + south * (depth_in / 2 - piece.counter_in),
    )
    if side.deploy:
        at = points_of(area_of(side.deploy).point_on_surface())[0]
    return Pose(*at, (TOWARD[side.home] + 180) % 360)


def _in_place_of(entry: PieceEntry, namesake: PieceEntry | None) -> PieceEntry:
    """It takes its namesake's part in the battlefield's plan."""
    if namesake is None:
        return entry
    return entry.model_copy(update={name: getattr(namesake, name) for name in ("arrives", "hidden", "acts_on")})


def _changes(force: Force, entries: Sequence[PieceEntry]) -> Iterator[str]:
    for member, entry in zip(force.members, entries, strict=True):
        if entry.name != member.entry.name:
            yield f"{member.entry.name} is now {entry.name}, as another side has a piece of that name."
        if member.entry.kind == "unit" != entry.kind:
            yield f"{entry.name} is now one {entry.kind}, as this game has no units."


def _with_fitting_objectives(scenario: Scenario, side: str, gone: set[str], notes: list[str]) -> Scenario:
    count, objectives = sum(entry.side == side for entry in scenario.pieces), []
    for each in scenario.objectives:
        label = f"The objective {quoted(each.name)}" if each.name else f"An objective to {each.kind}"
        if each.target and key(each.target) in gone:
            notes.append(f"{label} is left out, as {each.target} is not among the survivors.")
        elif each.kind == "escape" and key(each.side or "") == key(side) and each.count > count:
            notes.append(f"{label} now needs {count} to escape, and not {each.count}.")
            objectives.append(each.model_copy(update={"count": count}))
        else:
            objectives.append(each)
    return scenario.model_copy(update={"objectives": tuple(objectives)})
