"""When and from where a piece should breathe, swallow or trample."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from game.board.board import Board
from game.board.effects import Ability
from game.board.piece import Piece
from game.engine.orders import Move, Use
from game.geometry.shapes import Point, Pose, between, heading
from game.players.move_builder import MoveBuilder
from game.players.tactician.attacking import plan_share
from game.players.tactician.candidates import Candidate, has_room
from game.players.tactician.situation import Foe, Situation
from game.players.tactician.values import ValuedAction, aimed_value
from game.rules.common import spells, trampling
from game.rules.common.abilities import breath, grabs

_MOST_TARGETS = 3
_MOST_PLACES = 8
# A breath that is spent now is not there for a better chance in the next go.
_RECHARGE_WEIGHT = 0.95
# A swallowed piece is digested, and out of the fight unless it cuts its way out.
_SWALLOWED_WEIGHT = 2.0
# It breathes from within this share of the breath's length, so that the template covers the target well.
_DEPTH_SHARE = 0.7


def ready_abilities(situation: Situation) -> list[Ability]:
    piece = situation.piece
    return [each for each in breath.usable(piece) if not breath.not_ready(situation.board, piece, each)]


def best_use(situation: Situation, abilities: list[Ability]) -> ValuedAction | None:
    """The best of these abilities from where the piece stands."""
    uses = (use for each in abilities for use in _uses(situation, situation.board, situation.piece, each))
    return max((use for use in uses if use.value > 0), key=lambda use: use.value, default=None)


def breath_places(situation: Situation, builder: MoveBuilder) -> Iterator[Candidate]:
    """Places from which an ability that is ready would catch the most rewarding foes, each with its value."""
    piece, start = situation.piece, builder.square.at
    for ability in (each for each in ready_abilities(situation) if each.trigger == "use" and each.affects != "friends"):
        length_in = breath.reach_in(ability)
        near = [
            foe for foe in situation.foes if foe.gap_in < builder.attack_allowance_in + length_in and foe.taken.blast
        ]
        near = sorted(near, key=lambda foe: -foe.taken.blast * foe.value)[:_MOST_TARGETS]
        places = [each for each in _lined_up(situation, builder, near, length_in) if has_room(situation, *each.at)]
        places = sorted(dict.fromkeys(places), key=lambda each: math.dist(start, each.at))
        for pose in [each for each in places if math.dist(start, each.at) <= builder.attack_allowance_in][
            :_MOST_PLACES
        ]:
            moved = piece.moved_to(pose)
            values = (use.value for use in _uses(situation, situation.board.with_piece(moved), moved, ability))
            if (value := max(values, default=0.0)) > 0:
                ahead = heading(pose.facing)
                watch = (pose.x + ahead[0], pose.y + ahead[1])
                yield Candidate(pose.at, math.dist(start, pose.at), value, gain=value, watch=watch)


def overruns(situation: Situation, builder: MoveBuilder) -> Iterator[Candidate]:
    """Places just beyond the single pieces that the piece could trample, each with the value of all under it."""
    rules, board, piece = situation.rules, situation.board, situation.piece
    victims = [foe for foe in situation.foes if trampling.can_overrun(board, piece, foe.piece)]
    for foe in victims[:_MOST_TARGETS]:
        apart_in = math.dist(piece.at, foe.piece.at)
        for past_in in (1.5 * (foe.extent_in + situation.own.extent_in), builder.attack_allowance_in - apart_in):
            if not 0 < past_in <= builder.attack_allowance_in - apart_in:
                continue
            end = between(piece.at, foe.piece.at, 1 + past_in / apart_in)
            plan = rules.plan_move(board, Move(piece.name, (end,), mode=builder.mode))
            moved = plan.arrived(piece)
            under = [each for each in victims if each.piece.name in moved.chits.get(trampling.OVERRAN, ())]
            if under and not plan.refusal:
                value = sum(_trample_value(situation, moved, each) for each in under)
                yield Candidate(moved.at, plan.used_in, value, (moved.at,), value)


def _trample_value(situation: Situation, moved: Piece, foe: Foe) -> float:
    plans = situation.rules.plan_attacks(situation.board.with_piece(moved), moved, foe.piece)
    tramples = (plan for plan in plans if trampling.named(moved, plan.order.weapon))
    return max((plan_share(situation, plan, foe) * foe.value for plan in tramples), default=0.0)


def _uses(situation: Situation, board: Board, piece: Piece, ability: Ability) -> Iterator[ValuedAction]:
    weight = _SWALLOWED_WEIGHT if ability.trigger == "swallow" else _RECHARGE_WEIGHT if ability.recharge else 1.0
    for order in _aims(situation, board, piece, ability):
        if not (plan := situation.rules.plan_aim(board, order)).refusal:
            yield ValuedAction(aimed_value(situation, plan, ability) * weight, order)


def _aims(situation: Situation, board: Board, piece: Piece, ability: Ability) -> Iterator[Use]:
    order = Use(piece.name, ability.name)
    if ability.trigger == "swallow":
        yield from (replace(order, target=victim.name) for victim in grabs.held_by(board, piece))
        return
    reach_in = breath.reach_in(ability) + piece.square.radius_in
    others = [foe.piece for foe in situation.foes] if ability.affects != "friends" else [piece, *situation.friends]
    near = [each for each in others if math.dist(piece.at, each.at) <= reach_in + each.square.radius_in][:_MOST_TARGETS]
    match spells.how_aimed(piece, ability):
        case "target":
            yield from (replace(order, target=other.name) for other in near)
        case "point":
            points: list[Point] = [other.at for other in near]
            points += [between(one, other, 0.5) for one, other in combinations(points, 2)]
            yield from (replace(order, at=point) for point in points if point != piece.at)
        case _ if near:
            yield order


def _lined_up(situation: Situation, builder: MoveBuilder, foes: list[Foe], length_in: float) -> Iterator[Pose]:
    """Poses that face a foe, or the middle of two, along one of the piece's own axes. A right angle always fits."""
    square, extent_in = builder.square, situation.own.extent_in
    aims = [((foe.x, foe.y), foe.extent_in) for foe in foes]
    for one, other in combinations(foes, 2):
        if math.dist(one.piece.at, other.piece.at) < one.extent_in + other.extent_in + max(2 * extent_in, length_in):
            aims.append((between(one.piece.at, other.piece.at, 0.5), max(one.extent_in, other.extent_in)))
    for turn in (0, 90, 180, 270) if foes else ():
        facing = (square.facing + turn) % 360
        ahead_x, ahead_y = heading(facing)
        yield Pose(*square.at, facing)
        for (x, y), its_extent_in in aims:
            apart_in = extent_in + its_extent_in + length_in * _DEPTH_SHARE
            yield Pose(x - ahead_x * apart_in, y - ahead_y * apart_in, facing)
