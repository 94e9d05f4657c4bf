"""An attack routine: which of its attacks are left, and making them."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.board.board import Board
from game.board.piece import Piece
from game.engine.orders import MakeAttack
from game.engine.plans import AttackPlan, Modifier, Swing
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN
from game.rules.common.names import same_name, standing
from game.rules.common.routines import routine_names
from game.rules.mass_battle import opportunity
from game.rules.mass_battle.blows import BattleBlow, aim, deal
from game.rules.mass_battle.chits import ACTED, HURRIED, MADE, MOVED, ROUTINE, WITHDREW
from game.rules.mass_battle.scale import STEP_IN


@dataclass(frozen=True, slots=True)
class PlannedRoutine:
    """Those attacks of one routine that can be made on one target, by their places in the routine."""

    routine: int
    blows: dict[int, BattleBlow]
    out_of_reach: int

    @property
    def shoots(self) -> bool:
        return any(blow.attack.kind == "ranged" for blow in self.blows.values())


def cannot_attack(piece: Piece) -> Refusal | None:
    """Why the piece has no attack left to make on anyone."""
    if piece.state == "broken":
        return Refusal(f"{piece.name} cannot attack while broken.", "broken")
    if not piece.creature.routines:
        return Refusal(f"There is no attack in the figures of {piece.name}.", "melee")
    if piece.has(WITHDREW):
        return Refusal(f"{piece.name} withdrew, and so cannot attack in this activation.", "withdraw")
    if piece.has(HURRIED):
        return Refusal(f"{piece.name} made a double move, which leaves no action.", "characters")
    if piece.has(ACTED) or (piece.has(ROUTINE) and not attacks_left(piece, piece.count(ROUTINE))):
        return Refusal(f"No attack is left to {piece.name} in this activation.", "turn")
    return None


def attacks_left(piece: Piece, routine: int) -> int:
    length = len(piece.creature.routines[routine])
    if piece.kind == "character" and piece.number(MOVED) > STEP_IN + TOLERANCE_IN:
        length = 1
    return length - piece.count(MADE).bit_count()


def plan_attacks(board: Board, attacker: Piece, target: Piece) -> tuple[AttackPlan, ...]:
    names = routine_names(attacker.creature.routines)
    return tuple(_plan(board, attacker, target, number, names[number]) for number in _open_routines(attacker))


def choose(board: Board, attacker: Piece, order: MakeAttack) -> PlannedRoutine:
    """The first routine that the order names and that can be made. Raises `Refusal` if there is none."""
    target = standing(board, order.target)
    if refusal := cannot_attack(attacker):
        raise refusal
    refusals = []
    for number in _named_routines(attacker, order.weapon):
        try:
            return _onslaught(board, attacker, target, number, order.count)
        except Refusal as refusal:
            refusals.append(refusal)
    reasons = " ".join(dict.fromkeys(refusal.reason for refusal in refusals))
    raise Refusal(reasons, refusals[0].rule, refusals[0].measures)


def attack(play: Play, order: MakeAttack) -> Steps[None]:
    attacker = play[order.piece]
    onslaught = choose(play.board, attacker, order)
    play.lay(attacker.name, {ROUTINE: onslaught.routine})
    if _provokes(attacker, onslaught) and not (
        yield from opportunity.survives_provoking(play, attacker.name, "shooting within its reach")
    ):
        return
    for place, planned in onslaught.blows.items():
        if not play[order.target].on_table:
            return
        play.lay(attacker.name, {MADE: play[attacker.name].count(MADE) | 1 << place})
        # An attack of opportunity may have thinned the shooters since the blow was planned.
        fresh = play[attacker.name].hp == attacker.hp
        blow = planned if fresh else aim(play.board, play[attacker.name], play[order.target], planned.attack)
        yield from deal(play, attacker.name, order.target, blow)


def _open_routines(piece: Piece) -> range:
    if piece.has(ROUTINE):
        return range(piece.count(ROUTINE), piece.count(ROUTINE) + 1)
    return range(len(piece.creature.routines))


def _named_routines(piece: Piece, weapon: str | None) -> list[int]:
    if weapon is None:
        return list(_open_routines(piece))
    names = routine_names(piece.creature.routines)
    named = [
        number
        for number, routine in enumerate(piece.creature.routines)
        if same_name(weapon, names[number]) or same_name(weapon, routine[0].name)
    ]
    if not named:
        raise Refusal(f'{piece.name} cannot attack with "{weapon}", only with {" or ".join(names)}.', "melee")
    if not (still_open := [number for number in named if number in _open_routines(piece)]):
        begun = names[piece.count(ROUTINE)]
        raise Refusal(f"{piece.name} began with the {begun}, and an activation has one routine.", "turn")
    return still_open


def _onslaught(board: Board, attacker: Piece, target: Piece, routine: int, count: int | None) -> PlannedRoutine:
    if not board.are_enemies(attacker, target):
        raise Refusal(f"{attacker.name} and {target.name} are on the same team.", "melee")
    left = attacks_left(attacker, routine)
    if count is not None and not 1 <= count <= left:
        raise Refusal(f"{attacker.name} can make from 1 to {left} more of these attacks, not {count}.", "turn")
    blows: dict[int, BattleBlow] = {}
    refusals = []
    for place, each in enumerate(attacker.creature.routines[routine]):
        if len(blows) < (count or left) and not attacker.count(MADE) >> place & 1:
            try:
                blows[place] = aim(board, attacker, target, each)
            except Refusal as refusal:
                refusals.append(refusal)
    if not blows:
        raise refusals[0]
    return PlannedRoutine(routine, blows, len(refusals))


def _provokes(attacker: Piece, onslaught: PlannedRoutine) -> bool:
    """A volley provokes once, however it is shared out among targets."""
    routine = attacker.creature.routines[onslaught.routine]
    made = (each for place, each in enumerate(routine) if attacker.count(MADE) >> place & 1)
    return onslaught.shoots and not any(each.kind == "ranged" for each in made)


def _plan(board: Board, attacker: Piece, target: Piece, routine: int, name: str) -> AttackPlan:
    order = MakeAttack(attacker.name, target.name, name)
    ranged = attacker.creature.routines[routine][0].kind == "ranged"
    if refusal := cannot_attack(attacker):
        return AttackPlan(order, name, ranged, refusal=refusal)
    try:
        onslaught = _onslaught(board, attacker, target, routine, None)
    except Refusal as refusal:
        return AttackPlan(order, name, ranged, refusal=refusal)
    swings = tuple(map(_swing, onslaught.blows.values()))
    provokes = opportunity.provoked_in_place(board, attacker) if _provokes(attacker, onslaught) else ()
    return AttackPlan(order, name, ranged, swings, tuple(dict.fromkeys(_notes(onslaught))), provokes)


def _swing(blow: BattleBlow) -> Swing:
    name = blow.attack.name + (f", {blow.rolls} rolls" if blow.rolls > 1 else "")
    listed = () if blow.attack.automatic else (Modifier("attack bonus", blow.attack.bonus), *blow.modifiers)
    against = "no roll" if blow.attack.automatic else blow.against
    return Swing(name, against, listed, blow.hit_chance, str(blow.harm), blow.mean_damage)


def _notes(onslaught: PlannedRoutine) -> Iterator[str]:
    for blow in onslaught.blows.values():
        if blow.strength:
            where, _, times = blow.strength.rpartition(", ")
            if where:
                yield f"Range {where}" if blow.attack.kind == "ranged" else f"Striking to its {where}"
            yield f"Damage {times}"
        if blow.attack.rider:
            yield f"Left to the game master: {blow.attack.rider}"
    if onslaught.out_of_reach:
        yield f"{onslaught.out_of_reach} more cannot be made from here"
