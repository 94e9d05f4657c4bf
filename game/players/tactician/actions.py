"""What a piece can do from where it stands with a spell or a rally, and of going to a friend in need."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from game.board.battlefield import FEET_PER_INCH
from game.board.dice import Dice
from game.board.piece import Piece
from game.engine.orders import Cast, Rally
from game.engine.prompts import Decision
from game.geometry.shapes import gap
from game.players.offers import offered
from game.players.tactician.situation import Situation
from game.players.tactician.spellcasting import TOUCH_IN, WOUNDED, castings, mends
from game.players.tactician.values import ValuedAction, healing_value
from game.rules.common.spells import uses_left


class Assist(NamedTuple):
    """A friend that the piece could help from within `gap_in`."""

    value: float
    friend: Piece
    gap_in: float


def best_aid(situation: Situation, decision: Decision) -> ValuedAction | None:
    """The best spell or rally that is on offer."""
    piece = situation.piece
    actions = [action for order in offered(decision, Rally) for action in _rallies(situation, order)]
    names = {order.spell for order in offered(decision, Cast)}
    actions += [action for spell in piece.spells if spell.name in names for action in castings(situation, spell)]
    return max((action for action in actions if action.value > 0), key=lambda action: action.value, default=None)


def best_assist(situation: Situation) -> Assist | None:
    """The friend that is most worth going to, to rally it or to heal it."""
    piece, assists = situation.piece, []
    cures = [spell for spell in piece.spells if spell.heals and uses_left(piece, spell) != 0]
    fallen = situation.fallen_friends() if cures else []
    for friend in (*situation.friends, *fallen):
        if piece.leadership is not None and friend.fighting and friend.state != "steady":
            beside = piece.moved_to(friend.pose)
            board = situation.board.with_piece(beside.with_chits({}))
            plan = situation.rules.plan_aim(board, Rally(piece.name, friend.name))
            if plan.within and not plan.refusal:
                rally_in = plan.within.exterior.distance(beside.square.polygon) * 0.98
                assists.append(Assist(plan.chance * _regained(situation, friend), friend, rally_in))
        for spell in (each for each in cures if friend.hp <= WOUNDED * friend.max_hp and mends(piece, each, friend)):
            value = healing_value(situation, friend, min((spell.dice or Dice()).mean, friend.max_hp - friend.hp))
            assists.append(Assist(value, friend, max(spell.range_ft / FEET_PER_INCH, TOUCH_IN)))
    move_in = max(situation.profile.move_in, 1)
    return max(assists, key=lambda each: each.value / (move_in + gap(piece.square, each.friend.square)), default=None)


def _rallies(situation: Situation, order: Rally) -> Iterator[ValuedAction]:
    for friend in situation.friends:
        if friend.state != "steady":
            aimed = replace(order, target=friend.name)
            if not (plan := situation.rules.plan_aim(situation.board, aimed)).refusal:
                yield ValuedAction(plan.chance * _regained(situation, friend), aimed)


def _regained(situation: Situation, friend: Piece) -> float:
    return situation.worth_of(replace(friend, state="steady")) - situation.worth_of(friend)
