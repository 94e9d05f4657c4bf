"""Attacks of opportunity: who may make one, and the question that is put to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from game.board.board import Board
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.plans import Provocation
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, Pose
from game.rules.common.conditions import can_attack, stopped_by
from game.rules.common.moves import length_in
from game.rules.common.reactions import ask_to_strike
from game.rules.mass_battle.blows import BattleBlow, aim, deal
from game.rules.mass_battle.chits import FAILED_TO_ACT, OPPORTUNITIES_TAKEN
from game.rules.mass_battle.scale import (
    STEP_IN,
    attack_reach_in,
    attacks_of,
    near_enough_to_reach,
    reaches,
)
from game.rules.mass_battle.triggers import provocation


def can_react(piece: Piece) -> bool:
    """Whether it may strike in an enemy's go at all."""
    return piece.unbroken and not piece.has(FAILED_TO_ACT) and can_attack(piece)


def threatens(piece: Piece) -> bool:
    """Whether it has an attack of opportunity to make."""
    return (
        can_react(piece)
        and piece.count(OPPORTUNITIES_TAKEN) < piece.creature.opportunities
        and any(attack_reach_in(piece.creature, attack) for attack in attacks_of(piece.creature, "melee"))
    )


def provoked_by_move(board: Board, mover: Piece, path: Sequence[Pose], withdraw: bool) -> Iterator[Provocation]:
    if length_in(path) <= STEP_IN + TOLERANCE_IN:
        return
    near: dict[str, Piece] = {}
    for start, end in (leg for leg in pairwise(path) if leg[0].at != leg[1].at):
        near.update((enemy.name, enemy) for enemy in _threateners(board, mover.moved_to(start), end))
    for enemy in near.values():
        found = provocation(mover, path, enemy, STEP_IN if withdraw else 0)
        if found and any(_blows(board, enemy, mover.moved_to(found.pose))):
            yield found


def threatened(board: Board, piece: Piece) -> list[Piece]:
    """The enemies that have `piece` in reach and an attack of opportunity to make."""
    watchers = _threateners(board, piece, piece.pose)
    return [enemy for enemy in watchers if reaches(enemy, piece)]


def provoked_in_place(board: Board, piece: Piece) -> tuple[str, ...]:
    """Those whom a shot or a spell from here would provoke, in file order."""
    names = (enemy.name for enemy in threatened(board, piece) if any(_blows(board, enemy, piece)))
    return tuple(board.pieces.in_file_order(names))


def best_blow(board: Board, striker: Piece, target: Piece) -> BattleBlow | None:
    """The melee attack of the best bonus among those that can be made, and of those the hardest hitting."""
    blows = _blows(board, striker, target)
    return max(blows, key=lambda blow: (blow.harm.mean > 0, blow.attack.bonus, blow.harm.mean), default=None)


def _blows(board: Board, striker: Piece, target: Piece) -> Iterator[BattleBlow]:
    for attack in dict.fromkeys(attacks_of(striker.creature, "melee")):
        if attack_reach_in(striker.creature, attack):
            with suppress(Refusal):
                yield aim(board, striker, target, attack, "opportunity")


def offer(play: Play, name: str, target: str, why: str) -> Steps[None]:
    """Asks `name` whether to strike at `target`, which has provoked it by `why`."""
    striker = play[name]
    if (blow := best_blow(play.board, striker, play[target])) is None:
        # It has turned for its parting blows since the move was planned.
        play.record(Noted(name, text=f"{name} had turned away, and could not strike.", rule="arcs"))
        return
    hint = f"{blow.attack.name} {blow.bonus:+d} against {blow.against}: {blow.hit_chance:.0%} to hit for {blow.harm}"
    if (heads := _heads(striker, blow)) > 1:
        hint += f", with each of {heads} heads"
    text = f"{name} may make an attack of opportunity on {target}, for {why}."
    if not (yield from ask_to_strike(striker, target, text, hint, "Let it pass, and keep the attack for another")):
        play.record(Noted(name, text=f"{name} let the attack of opportunity pass.", rule="opportunity"))
        return
    play.lay(name, {OPPORTUNITIES_TAKEN: striker.count(OPPORTUNITIES_TAKEN) + 1})
    for _ in range(heads):
        yield from deal(play, blow, "opportunity")


def _heads(striker: Piece, blow: BattleBlow) -> int:
    """How many times it makes the blow in one attack of opportunity."""
    if "every head" not in striker.creature.traits:
        return 1
    return max(routine.count(blow.attack) for routine in striker.creature.routines)


def draws(target: str, striker: str, why: str) -> str:
    return f"{target} drew an attack of opportunity from {striker} by {why}."


def survives_provoking(play: Play, name: str, why: str) -> Steps[bool]:
    """Offers the attacks that a shot or a spell draws. False if the piece is then in no state to go on."""
    for enemy in provoked_in_place(play.board, play[name]):
        if not any(_blows(play.board, play[enemy], play[name])):
            continue
        play.record(Noted(name, text=draws(name, enemy, why), rule="opportunity"))
        yield from offer(play, enemy, name, why)
        if not play[name].unbroken or stopped_by(play[name]) or not play[name].hp:
            return False
    return True


def _threateners(board: Board, piece: Piece, to: Pose) -> list[Piece]:
    if piece.hidden:
        return []
    near = near_enough_to_reach(board, piece, to.at)
    return [other for other in near if board.are_enemies(piece, other) and threatens(other)]
