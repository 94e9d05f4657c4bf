"""Opportunity fire: the one shot of a figure that lies in wait."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby

from game.board.board import Board
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Hold, MakeAttack, Strike
from game.engine.plans import Provocation
from game.engine.play import Play, Steps, ask
from game.engine.prompts import Decision, Offer
from game.engine.refusal import Refusal
from game.frozen import frozen
from game.geometry.shapes import TOLERANCE_IN, Point, gap, within
from game.rules.action_scene.chits import AWAITS, MOVE
from game.rules.action_scene.combat import attacks, hits, odds
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.stats import able, feet, range_in, speed_in
from game.rules.action_scene.weapons import gear
from game.rules.action_scene.weapons.blows import SceneBlow
from game.rules.common.conditions import total
from game.rules.common.names import standing
from game.rules.common.tracks import Track

_STEP_IN = 0.1
_NEAR_PATH_IN = 0.5


@frozen
class _Option:
    """What one waiting figure can do about one move."""

    waiter: str
    steps_in: list[float]
    shots: dict[str, dict[float, SceneBlow]]
    """For each weapon, the shot at each distance along the path at which there is one."""

    @property
    def opens_in(self) -> float:
        return min(min(shots) for shots in self.shots.values())


def provoked(board: Board, mover: Piece, track: Track) -> Iterator[Provocation]:
    """The first point at which each waiting enemy could shoot."""
    for waiter in _waiters(board, mover, track):
        for distance_in in track.steps_in(_STEP_IN):
            path = track.up_to(distance_in)
            if any(_shots(board, waiter, mover.moved_to(path[-1]))):
                yield Provocation(waiter.name, path[-1], max(1, len(path) - 1), "opportunity fire")
                break


def offer_shots(play: Play, name: str, track: Track, advance: Callable[[float], None]) -> Steps[float | None]:
    """Offers each waiting enemy its shot, and makes the shots in the order of the path.

    `advance` brings the mover to each. Returns how far along the path it was halted, if it was.
    """
    mover = play[name]
    waiters = (each for each in _waiters(play.board, mover, track) if each.word(AWAITS) in ("", name))
    options = [option for waiter in waiters if (option := _shots_along(play.board, waiter, mover, track))]
    options.sort(key=lambda option: option.opens_in)
    picked: list[tuple[float, str, str]] = []
    while options or picked:
        # Nobody is asked while a shot that comes earlier may yet make the question idle.
        if options and not (picked and picked[0][0] <= options[0].opens_in):
            if pick := (yield from _offer(play, options.pop(0), mover, track)):
                picked = sorted([*picked, pick], key=lambda each: each[0])
            continue
        distance_in, waiter, weapon = picked.pop(0)
        advance(distance_in)
        there = play[name].moved_to(track.at(distance_in))
        try:
            choice = attacks.choose(play.board, play[waiter], there, "wait", MakeAttack(waiter, name, weapon))
        except Refusal as refusal:
            # An earlier shot has made this one idle, as oil does more oil.
            play.record(Noted(waiter, text=f"{waiter} kept the shot: {refusal.reason}", rule=refusal.rule))
            continue
        trapped = yield from _shoot(play, choice)
        if trapped or not able(play[name]) or not speed_in(play[name]):
            return distance_in
    return None


def fire(play: Play, order: MakeAttack | Strike) -> Steps[None]:
    """The shot at the opportunity fire step. A strike that names no target takes the nearest."""
    board, waiter = play.board, play[order.piece]
    in_range = sorted(attacks.targets(board, waiter), key=lambda other: (gap(waiter.square, other.square), other.name))
    if not (order.target or in_range):
        raise Refusal(f"{waiter.name} has nobody to shoot at.", "opportunity")
    target = standing(board, order.target) if order.target else in_range[0]
    yield from _shoot(
        play, attacks.choose(board, waiter, target, "wait", MakeAttack(waiter.name, target.name, order.weapon))
    )


def _shoot(play: Play, choice: attacks.SceneRoutine) -> Steps[bool]:
    """Whether a trap has hit."""
    (blow,) = choice.blows.values()
    play.lay(blow.attacker.name, {MOVE: None})
    verdict = yield from hits.deal(play, blow)
    return verdict in ("hit", "critical") and gear.trap(blow.attack) is not None


def _waiters(board: Board, mover: Piece, track: Track) -> Iterator[Piece]:
    for other in board.pieces.values() if track.length_in > TOLERANCE_IN else ():
        if other.chits.get(MOVE) == "wait" and able(other) and board.are_enemies(mover, other):
            near = within(mover.square, other.square, track.length_in + range_in(other) + mover.counter_in)
            if near and all(foe.name == mover.name for foe in foes_of(board, other)):
                yield other


def _shots(board: Board, waiter: Piece, target: Piece) -> Iterator[tuple[str, SceneBlow]]:
    # This runs for each step of a path that is being dragged, and refusing weapon by weapon is slow.
    if not within(waiter.square, target.square, range_in(waiter)) or board.geometry.hiding(
        waiter.square, target.square
    ):
        return
    for choice in attacks.choices(board, waiter, target, "wait"):
        yield from ((choice.name, blow) for blow in choice.blows.values())


def _shots_along(board: Board, waiter: Piece, mover: Piece, track: Track) -> _Option | None:
    steps_in = track.steps_in(_STEP_IN)
    shots: dict[str, dict[float, SceneBlow]] = {
        choice.name: {} for choice in attacks.choices(board, waiter, mover, "wait")
    }
    for distance_in in steps_in:
        for weapon, blow in _shots(board, waiter, mover.moved_to(track.at(distance_in))):
            shots[weapon][distance_in] = blow
    usable = {weapon: each for weapon, each in shots.items() if each}
    return _Option(waiter.name, steps_in, usable) if usable else None


def _best_in(shots: dict[float, SceneBlow]) -> float:
    """The first point at which the shot is at its best."""
    return min(shots, key=lambda distance_in: (-total(shots[distance_in].to_hit) - shots[distance_in].ac, distance_in))


def _offer(play: Play, option: _Option, mover: Piece, track: Track) -> Steps[tuple[float, str, str] | None]:
    """The distance along the path, the shooter and the weapon; None if it holds."""
    name, offers = option.waiter, []
    for number, (weapon, shots) in enumerate(option.shots.items()):
        blow = shots[_best_in(shots)]
        swing = odds.swing(play.board, blow)
        hint = f"At best, from {feet(blow.gap_in)}: {swing.against}, {swing.hit_chance:.0%} to hit for {swing.damage}"
        offers.append(Offer(f"Use the {weapon}", Strike(name, weapon=weapon), hint=hint, usual=number == 0))
    offers.append(Offer("Hold", Hold(name), hint="Keep the shot for another mover, or for after the moves"))
    runs = groupby(option.steps_in, lambda step_in: any(step_in in shots for shots in option.shots.values()))
    spans = [list(steps_in) for is_open, steps_in in runs if is_open]
    stretches = tuple(tuple(pose.at for pose in track.between(span[0], span[-1])) for span in spans)
    text = f"{name} lies in wait, and may shoot at {mover.name} at any marked point of its path."
    answer = yield from ask(Decision(play[name].side, name, text, tuple(offers), (), (), True, mover.name, stretches))
    if not isinstance(answer, Strike):
        awaited = standing(play.board, answer.target) if isinstance(answer, Hold) and answer.target else None
        if awaited and not play.board.are_enemies(play[name], awaited):
            raise Refusal(f"{awaited.name} is no enemy of {name}.", "opportunity")
        play.lay(name, {AWAITS: awaited and awaited.name})
        play.record(Noted(name, text=f"{name} held fire as {mover.name} moved.", rule="opportunity"))
        return None
    if answer.target not in (None, mover.name):
        raise Refusal(f"This shot is at {mover.name}, who is moving.", "opportunity")
    return _picked(play.board, option, mover, track, answer)


def _picked(board: Board, option: _Option, mover: Piece, track: Track, order: Strike) -> tuple[float, str, str]:
    """The point that the order gives, or one within a step of it. With no point, the best."""
    if order.at:
        exact_in = _along_in(track, order.at, mover)
        tried_in = [exact_in, *(each for each in option.steps_in if abs(each - exact_in) <= _STEP_IN)]
    else:
        tried_in = [_best_in(shots) for shots in option.shots.values()]
    waiter, refusals = board.pieces[option.waiter], []
    for distance_in in tried_in:
        there = mover.moved_to(track.at(distance_in))
        try:
            choice = attacks.choose(board, waiter, there, "wait", MakeAttack(waiter.name, mover.name, order.weapon))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return distance_in, waiter.name, choice.name
    raise refusals[0]


def _along_in(track: Track, point: Point, mover: Piece) -> float:
    distance_in = track.nearest_in(point)
    if math.dist(track.at(distance_in).at, point) > _NEAR_PATH_IN:
        raise Refusal(f"That point is not on the path of {mover.name}.", "opportunity")
    return distance_in
