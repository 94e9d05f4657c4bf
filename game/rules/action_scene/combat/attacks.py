"""A figure's routines: which can be made on a target, and making one."""

from collections.abc import Iterator
from functools import partial

from game.board.board import Board
from game.board.creature import Attack, Routine
from game.board.effects import Ability
from game.board.piece import Piece
from game.engine.orders import MakeAttack
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.rules.action_scene.chits import (
    ACTION,
    CHARGED_IN,
    COMBAT,
    FIRE,
    MOVE,
    MOVEMENT,
    OF_AN_ACTION,
    RAN,
    SPENT_ON_MOVING,
)
from game.rules.action_scene.combat import hits
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.stats import ENGAGED_IN, able, range_in
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.optional.maneuvers import has_charged
from game.rules.action_scene.weapons.blows import SceneBlow
from game.rules.action_scene.weapons.oil_pools import LIGHT
from game.rules.common import charging, doors, routines, single_actions, trampling
from game.rules.common.blows import Occasion
from game.rules.common.routines import ROUTINE, RoutineChoice, Routines

SceneRoutine = RoutineChoice[SceneBlow]


def occasion_of(board: Board, piece: Piece) -> Occasion:
    return "wait" if board.phase in (MOVEMENT, FIRE) and piece.word(MOVE) == "wait" else "action"


def choices(board: Board, attacker: Piece, target: Piece, occasion: Occasion) -> Iterator[SceneRoutine]:
    return _routines(board, attacker, target, occasion).choices()


def choose(board: Board, attacker: Piece, target: Piece, occasion: Occasion, order: MakeAttack) -> SceneRoutine:
    """Raises `Refusal` if the order names no routine that can be made."""
    return _routines(board, attacker, target, occasion).choose(order)


def targets(board: Board, attacker: Piece) -> Iterator[Piece]:
    """The enemies that it can attack now. Fallen ones count only for the first attack of its action."""
    occasion = occasion_of(board, attacker)
    fallen_too = occasion == "action" and not attacker.has(ROUTINE)
    yield from (board.pieces[name] for name in attacker.chits.get(trampling.OVERRAN, ()) if board.pieces[name].fighting)
    for other in board.near(attacker, max(ENGAGED_IN, range_in(attacker))):
        wanted = board.are_enemies(attacker, other) and (other.fighting or fallen_too)
        if wanted and any(each.blows for each in choices(board, attacker, other, occasion)):
            yield other


def attack(play: Play, attacker: Piece, target: Piece, order: MakeAttack) -> Steps[None]:
    """In the attacker's own go."""
    if ability := trampling.named(attacker, order.weapon):
        trample = aim_trample(play.board, attacker, target, ability)
        play.lay(attacker.name, dict.fromkeys(OF_AN_ACTION))
        yield from trampling.make(play, trample, GAME)
    elif order.charge and not has_charged(play.board, attacker):
        raise Refusal(f"{attacker.name} has not charged. A figure declares a charge, and runs straight.", charging.RULE)
    else:
        yield from make(play, choose(play.board, attacker, target, "action", order))


def aim_trample(board: Board, attacker: Piece, target: Piece, ability: Ability) -> trampling.Trample:
    """Its chit is laid only for a figure that has its attack to make, and every target must have been moved over."""
    if refusal := routines.no_target(board, attacker, target):
        raise refusal
    if attacker.has(ROUTINE):
        raise Refusal(f"{attacker.name} has attacked, and a {ability.name} replaces the routine.", trampling.RULE)
    return trampling.aim(board, attacker, ability, target, lambda _: None, GAME)


def own_routines(attacker: Piece) -> list[Routine]:
    """With the rakes of a pounce."""
    rakes = attacker.creature.rakes if attacker.has(CHARGED_IN) and charging.pounces(attacker.creature) else ()
    return [(*each, *rakes) if each[0].kind == "melee" else each for each in routines.routines_of(attacker)]


def make(play: Play, choice: SceneRoutine) -> Steps[None]:
    """Deals the blows for as long as the target stands. A fumble ends the routine, and so does its last attack."""
    for place, blow in choice.blows.items():
        name = blow.attacker.name
        if not (doors.stands(play.board, blow.target) and able(play[name])):
            return
        routines.mark_made(play, name, choice.number, place)
        is_last = not routines.attacks_left(play[name], choice.routine)
        now = play.board.pieces.get(blow.target.name, blow.target)
        if (yield from hits.deal(play, hits.reaimed(play.board, blow, now.conditions))) == "fumble" or is_last:
            play.lay(name, dict.fromkeys(OF_AN_ACTION))
            return


def _routines(board: Board, attacker: Piece, target: Piece, occasion: Occasion) -> Routines[SceneBlow]:
    """One who waits has a single shot, and the only attack that the action `other` allows is lighting oil."""
    known = own_routines(attacker)
    for hooks in () if doors.is_door(target) else active_hooks(board.field):
        known += hooks.more_routines(board, attacker, target)
    barred = routines.no_target(board, attacker, target) or trampling.commitment(attacker)
    if not barred and attacker.has(RAN):
        barred = Refusal(f"{attacker.name} ran, and so makes no attack in this round.", "running")
    if not barred and attacker.has(SPENT_ON_MOVING) and occasion == "action" and not has_charged(board, attacker):
        barred = single_actions.refusal(attacker)

    def usable(attack: Attack) -> bool:
        if occasion == "wait":
            return attack.kind == "ranged"
        return attack.name == LIGHT or board.phase != COMBAT or attacker.word(ACTION) != "other"

    aim = partial(hits.aim, board, attacker, target, occasion=occasion)
    return Routines(attacker, known, aim, barred, occasion == "wait", usable)
