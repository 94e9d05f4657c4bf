"""Playing to the score, where ground is held for points.

An army that spreads out to take every area is beaten piecemeal, and a team that is wiped out loses whatever its score.
So it spares only the pieces that it needs to finish ahead, and the rest take an area where that suits the fight.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from game.board.board import Board
from game.board.objectives import Objective, away_in, is_inside
from game.board.piece import Piece
from game.board.progress import score
from game.engine.ruleset import Ruleset
from game.geometry.shapes import Point, within
from game.players.neighbours import neighbours
from game.players.tactician.areas import can_reach
from game.players.tactician.profile_cache import profiles_of
from game.players.tactician.worth import kept_worth

# What standing in an area is worth for each of its points, in typical pieces, to a team that is ahead or is not.
_POST_AHEAD, _POST_BEHIND = 0.2, 0.7
# The last turn's points count so many times more again, and the turn before a quarter of that.
_LAST_TURN_WEIGHT = 3
_OCCUPIER_AHEAD, _OCCUPIER_BEHIND = 1.2, 2.0
# It is content with a lead of so many points for each turn that is left.
_SAFE_LEAD = 0.3
# Nobody is sent ahead to an area that this share of the enemy guards, until the last turns.
_MAIN_BODY, _LAST_TURNS = 0.35, 3
# With no turn limit, it plays as if so many turns were always left.
_HORIZON = 8
# An enemy guards an area the less the farther off it is, and not at all from so many turns away.
_GUARDING_TURNS = 2
# What sending any piece costs, beside its worth and its journey, in typical pieces.
_SENDING_COST = 0.5


class Post(NamedTuple):
    """An area that would change hands if the piece stood in it."""

    outline: tuple[Point, ...]
    value: float


class _Area(NamedTuple):
    objective: Objective
    points: int
    friends: list[str]
    has_enemies: bool


class Scoring:
    """How the game for points stands for one piece's team."""

    def __init__(self, rules: Ruleset, board: Board, piece: Piece, objectives: Sequence[Objective]) -> None:
        self._rules, self._board, self._piece = rules, board, piece
        teams, points = board.field.teams, score(board)
        team = teams[piece.side]
        able = [each for each in board.on_table() if each.unbroken]
        self._enemies = [each for each in able if teams[each.side] != team]
        friends = [each for each in able if teams[each.side] == team]
        limit = board.field.turn_limit
        self._turns_left = _HORIZON if limit is None else max(1, limit - board.turn + 1)
        for each in board.field.objectives:
            if each.kind == "survive" and each.side:
                points[teams[each.side]] += each.points or 0
        lead_now = points.pop(team) - max(points.values(), default=0)
        self._lead = lead_now
        """At the turn limit, if the team scored no more and the enemy kept every area that it stands in."""
        self._areas = []
        for each in objectives:
            owner = each.side and teams[each.side]
            has_enemies = any(is_inside(other.at, each.outline) for other in self._enemies)
            if has_enemies and owner != team:
                self._lead -= (each.points or 0) * self._turns_left
            if has_enemies or owner in (None, team):
                inside = [other.name for other in friends if is_inside(other.at, each.outline)]
                self._areas.append(_Area(each, each.points or 0, inside, has_enemies))
        self._is_decided = lead_now > self._turns_left * sum(each.points or 0 for each in objectives)

    @cached_property
    def posts(self) -> list[Post]:
        """One piece holds or contests an area as well as many do."""
        if self._is_decided:
            return []
        weight = _POST_AHEAD if self._lead > 0 else _POST_BEHIND * (1 + _LAST_TURN_WEIGHT / self._turns_left**2)
        ours, _ = profiles_of(self._board.field).armies(self._rules, self._board, self._piece)
        return [
            Post(area.objective.outline, weight * area.points * ours.typical_strength)
            for area in self._areas
            if area.friends in ([], [self._piece.name])
        ]

    def enemy_weight(self, enemy: Piece) -> float:
        """How many times its fighting worth an enemy is worth to put out of the fight."""
        if self._is_decided or not any(is_inside(enemy.at, area.objective.outline) for area in self._areas):
            return 1.0
        return _OCCUPIER_AHEAD if self._lead > 0 else _OCCUPIER_BEHIND

    def detachments(self, free: Sequence[Piece]) -> dict[str, Objective]:
        """The area that each of the free pieces is sent to, if any: the cheapest points first, until it has enough."""
        lead, enough, errands = float(self._lead), _SAFE_LEAD * self._turns_left, []
        if lead > enough:
            return {}
        strength = sum(map(self._worth, self._enemies))
        for number, area in enumerate(self._areas):
            guards = sum(
                self._worth(each) * max(0, 1 - self._turns_to(each, area) / _GUARDING_TURNS) for each in self._enemies
            )
            if guards > _MAIN_BODY * strength and self._turns_left > _LAST_TURNS:
                # The battle will be fought there, and a piece that went ahead would meet the enemy alone.
                lead += area.points * self._turns_left / 2 if area.friends and area.has_enemies else 0
                continue
            for each in free:
                turns = self._turns_to(each, area)
                if (gain := area.points * (self._turns_left - max(0, math.ceil(turns) - 1))) > 0:
                    cost = _SENDING_COST + self._worth(each) + turns + guards
                    errands.append((cost / gain, number, each.name, gain))
        sent: dict[str, int] = {}
        for _, number, name, gain in sorted(errands):
            if lead <= enough and name not in sent and number not in sent.values() and self._may_go(name, number):
                sent[name], lead = number, lead + gain
        return {name: self._areas[number].objective for name, number in sent.items()}

    def _may_go(self, name: str, number: int) -> bool:
        """One that is in an enemy's reach would be struck as it left, which only the last turn's points are worth."""
        board, piece = self._board, self._board.pieces[name]
        if not can_reach(board, piece, self._areas[number].objective.outline):
            return False
        if self._turns_left == 1 or name in self._areas[number].friends:
            return True
        enemies = neighbours(board, piece, 1).enemies
        return not any(within(piece.square, each.square, self._rules.reach_in(board, each) or 0) for each in enemies)

    def _worth(self, piece: Piece) -> float:
        """In typical pieces of its army."""
        known = profiles_of(self._board.field)
        its, other = known.armies(self._rules, self._board, piece)
        return kept_worth(known.summary(self._rules, piece), other) / its.typical_strength

    def _turns_to(self, piece: Piece, area: _Area) -> float:
        profile = profiles_of(self._board.field).summary(self._rules, piece).profile
        return away_in(piece.at, area.objective.outline) / max(profile.turn_move_in, 0.01)


def scoring_of(rules: Ruleset, board: Board, piece: Piece) -> Scoring | None:
    """None where no ground is held for points."""
    objectives = [each for each in board.field.objectives if each.kind == "hold" and each.points]
    return Scoring(rules, board, piece, objectives) if objectives and not board.played_on else None
