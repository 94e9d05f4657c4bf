"""Which piece goes to which objective's area, and which enemies the objectives make worth more."""

import math
from itertools import islice
from typing import NamedTuple

from game.board.board import Board
from game.board.objectives import Objective, away_in, is_inside
from game.board.piece import Piece
from game.board.progress import progress_of
from game.engine.ruleset import Ruleset
from game.players.tactician.areas import can_reach
from game.players.tactician.scoring import scoring_of

_TARGET_WEIGHT = 4.0
_OCCUPIER_WEIGHT = 2.5
_RUNNER_WEIGHT = 2.0
# A caster or an archer is sent only if it would arrive this many turns before anyone else.
_SPARED_TURNS = 1.5
# Enemies in the way make the journey longer than the straight line.
_SPARE_TURNS = 2


class Mission(NamedTuple):
    objective: Objective
    urgent: bool
    """Whether getting there comes before any fight that is not already at hand."""


def mission_of(rules: Ruleset, board: Board, piece: Piece) -> Mission | None:
    """The team's pieces are shared among the areas, the nearest to each first. Ground for points comes last."""
    teams = board.field.teams
    team = teams[piece.side]
    free = [each for each in board.on_table() if each.unbroken and teams[each.side] == team]
    free = [each for each in free if not is_hunted(board, each) or len(free) == 1 or _may_escape(board, each)]
    areas = _areas(board, team)
    strength = len(free)
    for number, objective in areas:
        able = [each for each in free if objective.kind == "hold" or each.side == objective.side]
        turns = {each.name: _turns_to(rules, board, each, objective) for each in able}
        able.sort(key=lambda each: turns[each.name] + _reluctance(each, objective, turns[each.name]))
        if objective.kind == "escape" and _must_fight_first(board, number, able, max(turns.values(), default=0)):
            continue
        sent = _first_to_reach(board, able, objective, _wanted(board, team, number, strength, len(areas)))
        if piece.name in (each.name for each in sent):
            return Mission(objective, _is_urgent(board, team, number, turns[piece.name], sent[0].name == piece.name))
        free = [each for each in free if all(each is not other for other in sent)]
    scoring = scoring_of(rules, board, piece)
    area = scoring.detachments(free).get(piece.name) if scoring else None
    return Mission(area, True) if area else None


def is_hunted(board: Board, piece: Piece) -> bool:
    """Whether the enemy gains by slaying this piece."""
    return any(each.target == piece.name for each in board.field.objectives)


def plays_for_time(board: Board, piece: Piece) -> bool:
    """Whether its team alone gains by lasting to the turn limit."""
    teams = board.field.teams
    lasting = (each for each in board.field.objectives if each.kind == "survive")
    return {teams[each.side] for each in lasting if each.side} == {teams[piece.side]}


def enemy_weight(board: Board, enemy: Piece) -> float:
    """How many times its fighting worth an enemy is worth to put out of the fight."""
    weight = 1.0
    for objective in board.field.objectives:
        if objective.target == enemy.name:
            weight = max(weight, _TARGET_WEIGHT)
        elif objective.kind == "hold" and not objective.points and is_inside(enemy.at, objective.outline):
            weight = max(weight, _OCCUPIER_WEIGHT)
        elif objective.kind == "escape" and objective.side == enemy.side:
            weight = max(weight, _RUNNER_WEIGHT - away_in(enemy.at, objective.outline) / math.hypot(*board.field.size))
    return weight


def _may_escape(board: Board, piece: Piece) -> bool:
    return any(each.kind == "escape" and each.side == piece.side for each in board.field.objectives)


def _is_ours(board: Board, team: str, objective: Objective) -> bool:
    return objective.side is None or board.field.teams[objective.side] == team


def _areas(board: Board, team: str) -> list[tuple[int, Objective]]:
    """Those worth going to, in the order in which they are manned: the enemy's to deny, and then the team's own."""
    found = [
        (number, each)
        for number, each in enumerate(board.field.objectives)
        if (each.kind == "hold" and not each.points)
        or (each.kind == "escape" and _is_ours(board, team, each) and not progress_of(board, number).achieved)
    ]
    return sorted(found, key=lambda each: (_is_ours(board, team, each[1]), -(each[1].points or math.inf)))


def _wanted(board: Board, team: str, number: int, strength: int, areas: int) -> int:
    """How many of the team's pieces to send."""
    objective = board.field.objectives[number]
    if objective.kind == "escape":
        needed = objective.count - progress_of(board, number).count
        if needed > strength and not board.pieces.reserves:
            return 0
        return needed if objective.points else strength
    if not _is_ours(board, team, objective):
        return max(1, strength // 5)
    return max(1, strength // (2 * areas)) if objective.side is None else strength


def _first_to_reach(board: Board, able: list[Piece], objective: Objective, wanted: int) -> list[Piece]:
    """Routes are dear, so they are sought only where a piece that is cut off would take another's place."""
    if wanted >= len(able):
        return able
    return list(islice((each for each in able if can_reach(board, each, objective.outline)), wanted))


def _must_fight_first(board: Board, number: int, runners: list[Piece], turns: float) -> bool:
    """Whether the side can spare nobody, has an enemy between it and the way out, and has the time to beat it."""
    objective = board.field.objectives[number]
    if not runners or len(runners) + progress_of(board, number).count > objective.count:
        return False
    last_in = max(away_in(each.at, objective.outline) for each in runners)
    barred = any(away_in(each.at, objective.outline) < last_in for each in board.enemies_of(runners[0]))
    return barred and board.turn + turns + _SPARE_TURNS <= (board.field.turn_limit or math.inf)


def _is_urgent(board: Board, team: str, number: int, turns: float, is_first: bool) -> bool:
    objective, progress = board.field.objectives[number], progress_of(board, number)
    left = (board.field.turn_limit or math.inf) - board.turn + 1
    if objective.kind == "escape":
        return True
    if progress.team not in (None, team):
        return True
    if not _is_ours(board, team, objective):
        return is_first
    return (is_first and turns <= 1) or math.ceil(turns) + objective.count - 1 + _SPARE_TURNS >= left


def _turns_to(rules: Ruleset, board: Board, piece: Piece, objective: Objective) -> float:
    """In a straight line."""
    mobility = rules.mobility(board, piece.with_chits({}))
    pace_in = mobility.turn_allowance_in if math.isfinite(mobility.turn_allowance_in) else mobility.allowance_in
    return away_in(piece.at, objective.outline) / max(pace_in, 0.01)


def _reluctance(piece: Piece, objective: Objective, turns: float) -> float:
    shoots = any(routine[0].kind == "ranged" for routine in piece.creature.routines[:1])
    return (
        _SPARED_TURNS
        if objective.kind == "hold" and turns and (piece.spells or shoots or piece.kind == "character")
        else 0
    )
