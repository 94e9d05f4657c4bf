"""A figure's routines: which can be made on a target, and making one."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.board.board import Board
from game.board.creature import Routine
from game.board.piece import Piece
from game.engine.orders import MakeAttack
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.rules.action_scene.chits import ACTION, COMBAT, FIRE, MADE, MOVE, MOVEMENT, OF_AN_ACTION, RAN, ROUTINE
from game.rules.action_scene.combat import hits
from game.rules.action_scene.figures.stats import ENGAGED_IN, range_in
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.weapons.blows import Occasion, SceneBlow
from game.rules.action_scene.weapons.gear import LIGHT
from game.rules.common.names import same_name
from game.rules.common.routines import routine_names


@dataclass(frozen=True, slots=True)
class RoutineChoice:
    """One routine against one target: the blows that can be made, by their places in it, or else why none can."""

    number: int
    name: str
    routine: Routine
    blows: dict[int, SceneBlow]
    refusal: Refusal | None = None


def occasion_of(board: Board, piece: Piece) -> Occasion:
    return "wait" if board.phase in (MOVEMENT, FIRE) and piece.word(MOVE) == "wait" else "action"


def choices(
    board: Board, attacker: Piece, target: Piece, occasion: Occasion, count: int | None = None
) -> Iterator[RoutineChoice]:
    """Every routine that is open to the attacker. One who waits has a single shot."""
    routines = list(attacker.creature.routines)
    for plug in active_hooks(board.field):
        routines += plug.more_routines(board, attacker, target)
    barred = _barred(board, attacker, target)
    for number, (name, routine) in enumerate(zip(routine_names(routines), routines, strict=True)):
        if not _is_open(board, attacker, number, routine, occasion):
            continue
        blows: dict[int, SceneBlow] = {}
        refusals = [barred] if barred else []
        for place, attack in enumerate(() if barred else routine):
            wanted = len(blows) < (1 if occasion == "wait" else count or len(routine))
            if wanted and not attacker.count(MADE) >> place & 1 and (occasion != "wait" or attack.kind == "ranged"):
                try:
                    blows[place] = hits.aim(board, attacker, target, attack, occasion)
                except Refusal as refusal:
                    refusals.append(refusal)
        yield RoutineChoice(number, name, routine, blows, None if blows else refusals[0])


def choose(board: Board, attacker: Piece, target: Piece, occasion: Occasion, order: MakeAttack) -> RoutineChoice:
    """The first routine that the order names and that can be made. Raises `Refusal` if there is none."""
    if order.count is not None and order.count < 1:
        raise Refusal(f"The count of attacks must be 1 or more, not {order.count}.", "attack")
    found = list(choices(board, attacker, target, occasion, order.count))
    if not found:
        raise Refusal(f"{attacker.name} has no attack to make.", "attack")
    if weapon := order.weapon:
        names = " or ".join(each.name for each in found)
        found = [each for each in found if each.name == weapon] or [
            each for each in found if same_name(weapon, each.name) or same_name(weapon, each.routine[0].name)
        ]
        if not found:
            raise Refusal(f'{attacker.name} cannot attack with "{weapon}" now, only with {names}.', "attack")
    for each in found:
        if each.blows and (order.count or 0) > (left := len(each.routine) - attacker.count(MADE).bit_count()):
            raise Refusal(f"{attacker.name} has {left} of these attacks left, not {order.count}.", "attack")
        if each.blows:
            return each
    refusals = [each.refusal for each in found if each.refusal]
    raise Refusal(" ".join(dict.fromkeys(each.reason for each in refusals)), refusals[0].rule, refusals[0].measures)


def targets(board: Board, attacker: Piece) -> Iterator[Piece]:
    """The enemies that it can attack now. The rest of a routine is not kept waiting for the sake of the fallen."""
    occasion = occasion_of(board, attacker)
    fallen_too = occasion == "action" and not attacker.has(ROUTINE)
    for other in board.near(attacker, max(ENGAGED_IN, range_in(attacker))):
        wanted = board.are_enemies(attacker, other) and (other.fighting or fallen_too)
        if wanted and any(each.blows for each in choices(board, attacker, other, occasion)):
            yield other


def make(play: Play, choice: RoutineChoice) -> Steps[None]:
    """Deals the blows for as long as the target stands. A fumble ends the routine, and so does its last attack."""
    for place, blow in choice.blows.items():
        name, target = blow.attacker.name, blow.target
        if play[target.name].fighting != target.fighting or not play[target.name].on_table:
            return
        made = play[name].count(MADE) | 1 << place
        play.lay(name, {ROUTINE: choice.number, MADE: made})
        if (yield from hits.deal(play, blow)) == "fumble" or made.bit_count() == len(choice.routine):
            play.lay(name, dict.fromkeys(OF_AN_ACTION))
            return


def _barred(board: Board, attacker: Piece, target: Piece) -> Refusal | None:
    if not board.are_enemies(attacker, target):
        return Refusal(f"{attacker.name} and {target.name} are on the same team.", "attack")
    if not target.on_table:
        return Refusal(f"{target.name} left the table ({target.state}).", "attack")
    if attacker.has(RAN):
        return Refusal(f"{attacker.name} ran, and so makes no attack in this round.", "running")
    return None


def _is_open(board: Board, attacker: Piece, number: int, routine: Routine, occasion: Occasion) -> bool:
    if attacker.has(ROUTINE):
        return number == attacker.count(ROUTINE)
    if occasion == "wait":
        return any(attack.kind == "ranged" for attack in routine)
    return routine[0].name == LIGHT or board.phase != COMBAT or attacker.word(ACTION) != "other"
