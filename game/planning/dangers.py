"""What the enemies would do to a moving piece, found out by trying moves on the game's `plan_move`."""

import math
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from game.board.board import Board
from game.board.creature import Mode
from game.board.piece import Piece
from game.engine.orders import Move
from game.engine.plans import MovePlan
from game.engine.ruleset import Ruleset
from game.geometry.convex import Convex, reach_outline
from game.geometry.shapes import TOLERANCE_IN, Pose, gap, within
from game.rules.common.modes import OVER_OR_UNDER

# Reach includes its limit, so a path that means to stay out keeps this much farther off.
CLEARANCE_IN = 0.001


class Hazard(NamedTuple):
    """The ground within `reach_in` of an enemy."""

    enemy: Piece
    reach_in: float

    @property
    def fence(self) -> tuple[str, Convex]:
        return (self.enemy.name, reach_outline(self.enemy.square, self.reach_in + CLEARANCE_IN))


class Dangers:
    """The enemies that would halt or strike one piece, within its allowance."""

    def __init__(self, rules: Ruleset, board: Board, piece: Piece, allowance_in: float, mode: Mode) -> None:
        self._rules, self._board, self._piece, self._allowance_in = rules, board, piece, allowance_in
        self._aloft = mode if mode in OVER_OR_UNDER else None

    @cached_property
    def halters(self) -> list[Hazard]:
        """The enemies that stop the piece before it touches them."""
        found = []
        for enemy, reach_in in self._near:
            # One that cannot strike may halt a mover all the same, so the walk begins well clear.
            start_in = (reach_in or self._piece.counter_in) + 2 * CLEARANCE_IN
            if (plan := self._trial(enemy, start_in, CLEARANCE_IN)).stopped_by:
                found.append(Hazard(enemy, round(start_in - plan.used_in, 6)))
        return found

    @cached_property
    def sure_halters(self) -> list[Hazard]:
        """The halters, less those that the piece has met already and those that a wall may keep from it."""
        scenery = self._board.geometry.scenery
        return [
            Hazard(enemy, reach_in)
            for enemy, reach_in in self.halters
            if not within(enemy.square, self._piece.square, 1.05 * reach_in + CLEARANCE_IN)
            and not scenery.blocking_near(enemy.at, enemy.at, enemy.square.radius_in + reach_in)
        ]

    @cached_property
    def strikers(self) -> list[Hazard]:
        """The enemies that attack the piece as it goes through their reach."""
        halting = {hazard.enemy.name for hazard in self.halters}
        return [
            Hazard(enemy, reach_in)
            for enemy, reach_in in self._near
            if reach_in and enemy.name not in halting
            if self._trial(enemy, reach_in + 2 * CLEARANCE_IN, reach_in / 2, 3 * reach_in).provocations
        ]

    @cached_property
    def watched(self) -> bool:
        """Whether keeping out of reach may not be enough, as when the piece runs from a foe or a shooter waits."""
        piece = self._piece
        for enemy, reach_in in [(enemy, each or 0) for enemy, each in self._near] if self._aloft else self.halters:
            run = (reach_in / 2, reach_in / 2 + self._allowance_in)
            if within(enemy.square, piece.square, reach_in) and self._trial(enemy, *run).provocations:
                return True
        for enemy in self._board.enemies_of(piece):
            range_in = self._rules.range_in(self._board, enemy)
            if range_in and within(enemy.square, piece.square, range_in + self._allowance_in):
                clear_in = (self._rules.reach_in(self._board, enemy) or piece.counter_in) + 2 * CLEARANCE_IN
                if self._trial(enemy, clear_in, clear_in + piece.counter_in).provocations:
                    return True
        return False

    @cached_property
    def nearest(self) -> list[Hazard]:
        """The nearest enemies in sight, each with all the ground that is nearer to it than the piece is."""
        piece, geometry = self._piece, self._board.geometry
        seen = (enemy for enemy in self._board.enemies_of(piece) if not geometry.hiding(piece.square, enemy.square))
        hazards = [Hazard(enemy, gap(piece.square, enemy.square)) for enemy in seen]
        least_in = min((hazard.reach_in for hazard in hazards), default=0.0)
        return [hazard for hazard in hazards if hazard.reach_in <= least_in + TOLERANCE_IN]

    @cached_property
    def longest_reach_in(self) -> float:
        return max((reach_in or self._piece.counter_in for _, reach_in in self._near), default=0.0)

    @cached_property
    def _near(self) -> list[tuple[Piece, float | None]]:
        """The enemies whose reach comes within the allowance, with that reach."""
        board, piece, range_in = self._board, self._piece, self._allowance_in + self._piece.square.radius_in
        reaches = ((enemy, self._rules.reach_in(board, enemy)) for enemy in board.enemies_of(piece))
        return [
            (enemy, reach_in)
            for enemy, reach_in in reaches
            if math.dist(enemy.at, piece.at) <= range_in + (reach_in or piece.counter_in) + enemy.square.radius_in
        ]

    def _trial(self, enemy: Piece, start_in: float, *gaps_in: float) -> MovePlan:
        """The plan of a walk straight in front of the enemy on open ground, from one gap to the next."""
        x, y = self._empty_table.field.size[0] / 2, self._empty_table.field.size[1] / 2
        touching = y - (enemy.counter_in + self._piece.counter_in) / 2
        # Steady, so that its own fear does not refuse the walk.
        mover = replace(self._piece, pose=Pose(x, touching - start_in), state="steady")
        if not self._aloft and (mover.creature.swim_ft or mover.creature.climb_ft):
            # The bare table has no water, and enemies treat a swimmer as they do a walker.
            mover = replace(mover, creature=replace(mover.creature, speed_ft=max(mover.creature.speeds_ft.values())))
        board = self._empty_table.with_piece(enemy.moved_to(Pose(x, y))).with_piece(mover)
        path = tuple((x, touching - gap_in) for gap_in in gaps_in)
        return self._rules.plan_move(board, Move(mover.name, path, mode=self._aloft or "walk"))

    @cached_property
    def _empty_table(self) -> Board:
        """The board on a bare table so large that nobody is near its middle."""
        field = self._board.field
        counter_in = 4 * (max(field.size) + self._allowance_in + self._piece.counter_in)
        return replace(self._board, field=replace(field, size=(counter_in, counter_in), terrain=()))
