"""Which kinds of place a piece considers, and what each is worth beside the blows struck and taken there."""

import math
from collections.abc import Iterator

from game.board.objectives import is_inside
from game.geometry.shapes import TOLERANCE_IN
from game.players import hazards
from game.players.move_builder import MoveBuilder
from game.players.tactician import abilities, candidates
from game.players.tactician.actions import Assist
from game.players.tactician.approach import Approach
from game.players.tactician.attacking import best_case
from game.players.tactician.candidates import Candidate
from game.players.tactician.evaluation import Evaluator
from game.players.tactician.situation import Situation, box_gap_in
from game.players.tactician.terrain_queries import terrain_queries_of

HELD_COST = 0.3
"""Being held in a web costs this share of the piece's worth."""

_GUARD_WEIGHT = 0.4
_MOST_TARGETS = 3


class Places:
    """For one decision."""

    def __init__(
        self,
        situation: Situation,
        builder: MoveBuilder,
        evaluator: Evaluator,
        approach: Approach,
        assist: Assist | None,
    ) -> None:
        self._situation, self._builder, self._evaluator = situation, builder, evaluator
        self._approach, self._assist = approach, assist
        self._hazards = hazards.lingering(situation.board, situation.piece) if situation.board.zones else []
        self._posts = situation.scoring.posts if situation.scoring else []

    def __iter__(self) -> Iterator[Candidate]:
        situation, builder, foes = self._situation, self._builder, self._evaluator.foes
        profile, piece = situation.profile, situation.piece
        if (wanted_in := self._approach.wanted_in) > TOLERANCE_IN:
            yield from candidates.route_stops(situation, builder, self._approach.route(), wanted_in, foes)
        if assist := self._assist:
            yield from candidates.aid_spots(builder, assist.friend, assist.gap_in)
        for zone in self._hazards:
            if zone.holds(piece.at):
                at = hazards.way_out(zone, piece.at)
                yield Candidate(at, math.dist(piece.at, at))
        for post in self._posts:
            yield from candidates.post_spots(builder, post.outline)
        if not foes:
            return
        if self._evaluator.armed and profile.reach_in is not None:
            most_in = builder.attack_allowance_in
            near = [
                (best_case(situation, foe, most_in), foe) for foe in foes if foe.gap_in <= most_in + profile.reach_in
            ]
            for ceiling, foe in sorted(near, key=lambda each: -each[0])[:_MOST_TARGETS]:
                if ceiling > self._evaluator.value_now:
                    yield from candidates.attack_spots(situation, builder, foe, ceiling)
                    for post in self._posts:
                        yield from candidates.attack_spot_in(situation, builder, foe, ceiling, post.outline)
        if self._evaluator.armed and piece.creature.abilities:
            yield from abilities.breath_places(situation, builder)
            yield from abilities.overruns(situation, builder)
        if not situation.style.caution:
            return
        if threats := [foe for foe in foes if foe.activity and foe.gap_in <= max(foe.profile.charge_in, foe.aura_in)]:
            yield from candidates.retreats(situation, builder, threats)
        if piece.kind == "character" or (threats and profile.range_in):
            yield from candidates.shelters(situation, builder, (threats or foes)[0])
        elif piece.kind == "unit" and not situation.joined:
            yield from candidates.guard_posts(situation, builder, _GUARD_WEIGHT)
        if not self._evaluator.is_under_unanswered_fire and any(foe.profile.range_in for foe in foes):
            terrain = terrain_queries_of(situation.board)
            covers = [] if terrain.is_covered(piece.at) else terrain.cover_near(piece.at, builder.allowance_in)
            yield from (Candidate(at, math.dist(piece.at, at)) for at in covers if at != piece.at)

    def bonus(self, candidate: Candidate) -> float:
        bonus = self._approach.bonus(candidate)
        if self._hazards and any(zone.holds(candidate.at) for zone in self._hazards):
            bonus -= HELD_COST * self._situation.worth
        for post in self._posts:
            if is_inside(candidate.at, post.outline):
                bonus += post.value
        if assist := self._assist:
            friend, (x, y) = assist.friend, candidate.at
            extents_in = friend.square.extent_in + self._situation.own.extent_in
            short_in = max(0.0, box_gap_in(friend.pose.x - x, friend.pose.y - y, extents_in) - assist.gap_in)
            helps = self._evaluator.armed and short_in <= TOLERANCE_IN and self._builder.is_in_time(candidate.cost_in)
            bonus += assist.value * ((1 if helps else 0) + 1 / (1 + short_in / max(self._situation.profile.move_in, 1)))
        return bonus
