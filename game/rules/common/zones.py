"""Zones: laying one, what it does to those who enter or stand in it, and its end."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import shapely

from game.board.board import Board
from game.board.effects import Ability, Condition
from game.board.events import Measure, Noted, ZoneEnded, ZoneLaid
from game.board.piece import Piece
from game.board.zones import SpellZone
from game.engine.orders import EndZone
from game.engine.plans import MovePlan
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.geometry.outlines import points_of
from game.geometry.shapes import TOLERANCE_IN
from game.rules.common import conditions, modes
from game.rules.common.blows import Blow, zone_miss_chance
from game.rules.common.condition_words import ROUNDS_IN_A_MINUTE, goes_left, turns_left
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Dealt
from game.rules.common.effects import areas, describing, expecting, resolving
from game.rules.common.effects.exposure import Exposure
from game.rules.common.hooks import RuleHooks
from game.rules.common.moves import Path, cut_short, ending_clear, length_in
from game.rules.common.names import same_name
from game.rules.common.tracks import Track

RULE = "zones"

_PHASES_IN_A_TURN = 5
# A piece that is caught stops this far in, so that its centre is plainly inside.
_INSIDE_IN = 0.02


class Crossing(NamedTuple):
    zone: SpellZone
    along_in: float
    """How far along its path the piece's centre enters."""


class Entered(NamedTuple):
    """A crossing whose dice have been rolled."""

    along_in: float
    outcome: resolving.Outcome

    @property
    def cause(self) -> str:
        return f"the {self.outcome.exposure.ability.name.lower()}"

    @property
    def halts(self) -> bool:
        outcome = self.outcome
        fatal = outcome.slain or outcome.loss.amount >= outcome.exposure.piece.hp
        return bool(fatal) or any(_holds_fast(condition) for condition, _ in outcome.conditions)


def lay(play: Play, user: Piece, ability: Ability, shape: shapely.Polygon, game: Consequences) -> Steps[None]:
    if shape.is_empty or ability.zone is None:
        return
    board, lasts = play.board, ability.zone.lasts
    zone = SpellZone(free_number(board), ability, tuple(points_of(shape.exterior))[:-1], user.name)
    if lasts and lasts.unit in ("round", "minute", "turn"):
        amount = max(1, (yield from roll(user.side, f"{user.name}'s {ability.name}, {lasts.unit}s", lasts.amount)))
        turns = amount * ROUNDS_IN_A_MINUTE if lasts.unit == "minute" and user.kind == "figure" else amount
        zone = replace(zone, goes=amount) if lasts.unit == "round" else replace(zone, until_turn=board.turn + turns)
    text = f"{ability.name} stays on the table {lasting(zone, game.turn_word, board.turn)}."
    play.record(ZoneLaid(zone, text=text, rule=RULE, measures=(_drawn(zone),)))


def free_number(board: Board) -> int:
    return 1 + max((zone.number for zone in board.zones), default=0)


def lasting(zone: SpellZone, turn_word: str, turn: int) -> str:
    if zone.goes is not None:
        return f"until the next go of {zone.by}" if zone.goes == 1 else goes_left(zone.goes, turn_word)
    return "for good" if zone.until_turn is None else turns_left(zone.until_turn - turn, turn_word)


def crossings(board: Board, piece: Piece, plan: MovePlan) -> list[Crossing]:
    """The zones that do something to a piece which enters them, in the order of the path. Namesakes count once."""
    active = [zone for zone in board.zones if zone.ability.effects and _concerns(board, zone, piece)]
    if not active or (whole_in := length_in(plan.path)) <= TOLERANCE_IN:
        return []
    line, found = shapely.LineString([pose.at for pose in plan.path]), []
    inside = {zone.ability.name for zone in active if zone.holds(piece.at)}
    for zone in (each for each in active if each.ability.name not in inside):
        if plan.mode in modes.OVER_OR_UNDER:
            found += [Crossing(zone, whole_in)] if zone.holds(plan.path[-1].at) else []
        elif zone.polygon.intersects(line) and (along_in := _entry_in(zone, plan.path)) is not None:
            found.append(Crossing(zone, min(whole_in, along_in + _INSIDE_IN)))
    first: dict[str, Crossing] = {}
    for each in sorted(found, key=lambda each: each.along_in):
        first.setdefault(each.zone.ability.name, each)
    return list(first.values())


def harmful_to(board: Board, piece: Piece) -> list[SpellZone]:
    """The zones that might hurt or hinder the piece if it entered them."""
    active = (zone for zone in board.zones if zone.ability.effects and zone.ability.affects != "friends")
    return [zone for zone in active if _concerns(board, zone, piece) and not _exposed_to(board, zone, piece).spared]


def previewed(board: Board, piece: Piece, plan: MovePlan, game: Consequences) -> MovePlan:
    """The plan with what the zones on its path would do."""
    if not board.zones:
        return plan
    notes, loss, goes_on = [], 0.0, 1.0
    for zone, _ in crossings(board, piece, plan):
        exposure = _exposed_to(board, zone, piece)
        expected = -expecting.expected_change(exposure, game)
        words = [f"about {expected:.0f} damage"] if expected >= 0.5 else []
        if (more := describing.describe_exposure(exposure, game)) != "caught" or not words:
            words.append(more)
        notes.append(f"Enters {zone.name}: {', '.join(words)}")
        loss += goes_on * expected
        chances = expecting.condition_chances(exposure, game)
        goes_on *= 1 - max((chance for condition, chance in chances if _holds_fast(condition)), default=0)
    return replace(plan, zone_warnings=tuple(notes), zone_damage=loss, zone_hold=1 - goes_on)


def roll_entries(play: Play, piece: Piece, plan: MovePlan, game: Consequences) -> Steps[list[Entered]]:
    """Rolls for each zone on the path, up to one that halts the piece. It suffers them once it has moved."""
    entered = []
    for zone, along_in in crossings(play.board, piece, plan):
        text = f"{piece.name} entered {zone.name}."
        play.record(Noted(piece.name, text=text, rule=RULE, measures=(_drawn(zone),)))
        exposure = _exposed_to(play.board, zone, play[piece.name])
        entered.append(Entered(along_in, (yield from resolving.roll_outcome(play, exposure, game, RULE))))
        if entered[-1].halts:
            break
    return entered


def suffer_entries(
    play: Play, name: str, entered: Sequence[Entered], reached_in: float, game: Consequences
) -> Steps[None]:
    """Those that the piece got as far as."""
    for along_in, outcome in entered:
        if along_in <= reached_in + _INSIDE_IN and play[name].on_table:
            user = outcome.exposure.user
            yield from resolving.suffer(play, name, Dealt(), user.name if user else None, [outcome], game)


def march(
    play: Play, piece: Piece, plan: MovePlan, game: Consequences, follow: Callable[[MovePlan], Steps[None]]
) -> Steps[None]:
    """Has `follow` carry out the plan, as far as the zones on its path let the piece go."""
    entered = (yield from roll_entries(play, piece, plan, game)) if play.board.zones else []
    if entered and entered[-1].halts and entered[-1].along_in < length_in(plan.path):
        play.lay(piece.name, dict.fromkeys(dict(plan.earned)))
        plan = _halted(play.board, piece, plan, entered[-1])
    yield from follow(plan)
    if entered:
        end = play[piece.name].at
        is_whole = math.dist(end, plan.path[-1].at) <= TOLERANCE_IN
        reached_in = math.inf if is_whole or len(plan.path) == 1 else Track(plan.path).nearest_in(end)
        yield from suffer_entries(play, piece.name, entered, reached_in, game)


def wear_off(play: Play) -> None:
    """As a turn ends. The goes of a caster who is out of the fight are counted as if it had had them."""
    for zone in play.board.zones:
        caster = play.board.pieces.get(zone.by or "")
        if zone.until_turn is not None and zone.until_turn <= play.board.turn:
            end(play, zone)
        elif not (caster and caster.fighting):
            _count_down(play, zone, _PHASES_IN_A_TURN if caster and caster.kind == "character" else 1)


def end(play: Play, zone: SpellZone, how: str = "is gone") -> None:
    """It lets go of those that it held."""
    play.record(ZoneEnded(zone.number, text=f"{zone.name.capitalize()} {how}.", rule=RULE, measures=(_drawn(zone),)))
    for piece in [play[name] for name in play.board.pieces.with_conditions]:
        if any(other.ability.name == zone.ability.name and other.holds(piece.at) for other in play.board.zones):
            continue
        for each in piece.conditions:
            if (each.by, each.cause) == (zone.by, zone.ability.name) and each.escape and each.goes is None:
                conditions.end(play, piece.name, each, "no longer", RULE)


def dispel(play: Play, order: EndZone) -> None:
    named = [zone for zone in play.board.zones if same_name(zone.ability.name, order.zone)]
    if not (chosen := [zone for zone in named if order.at is None or zone.holds(order.at)]):
        there = ", ".join(dict.fromkeys(zone.ability.name for zone in play.board.zones)) or "none"
        raise Refusal(f'There is no zone "{order.zone}"{" there" if named else ""}. On the table: {there}.', "hand")
    for zone in chosen:
        end(play, zone, "was ended by the game master")


class Zones(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        chance = zone_miss_chance(board, blow.attacker, blow.target)
        if chance <= blow.miss_chance:
            return blow
        notes = (note for note in blow.notes if not note.startswith("Miss chance"))
        return replace(blow, miss_chance=chance, notes=(*notes, f"Miss chance {chance}%: poor sight"))

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        for zone in play.board.zones:
            if zone.by == name:
                _count_down(play, zone, 1)
        around = (each for each in play.board.zones if each.effect.each_go and each.holds(play[name].at))
        for zone in {each.ability.name: each for each in around}.values():
            exposure = _exposed_to(play.board, zone, play[name])
            if play[name].on_table and exposure.effects and _concerns(play.board, zone, play[name]):
                play.record(Noted(name, text=f"{name} stood in {zone.name}.", rule=RULE, measures=(_drawn(zone),)))
                yield from resolving.resolve(play, exposure, game, RULE)

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        for zone in {each.name: each for each in board.zones if piece.on_table and each.holds(piece.at)}.values():
            yield ": ".join(filter(None, (f"In {zone.name}", describing.describe_ground(zone.effect))))


def _count_down(play: Play, zone: SpellZone, goes: int) -> None:
    if zone.goes is not None and zone.goes <= goes:
        end(play, zone)
    elif zone.goes is not None:
        play.record(ZoneLaid(replace(zone, goes=zone.goes - goes)))


def _concerns(board: Board, zone: SpellZone, piece: Piece) -> bool:
    caster = board.pieces.get(zone.by or "")
    return not caster or zone.ability.affects in ("all", "enemies" if board.are_enemies(caster, piece) else "friends")


def _exposed_to(board: Board, zone: SpellZone, piece: Piece) -> Exposure:
    return areas.in_zone(board.pieces.get(zone.by or ""), zone.ability, piece)


def _holds_fast(condition: Condition) -> bool:
    return condition.stops_action or not condition.speed_percent or condition.name == "prone"


def _entry_in(zone: SpellZone, path: Path) -> float | None:
    """How far along the path it first runs through the zone. Grazing the edge is no entry."""
    before_in = 0.0
    for start, stop in pairwise(path):
        leg = shapely.LineString([start.at, stop.at])
        if leg.length and (within := leg.intersection(zone.polygon)).length > TOLERANCE_IN:
            return before_in + min(math.dist(start.at, point) for point in points_of(within))
        before_in += leg.length
    return None


def _halted(board: Board, piece: Piece, plan: MovePlan, entered: Entered) -> MovePlan:
    path, _ = ending_clear(board, piece, Track(plan.path).up_to(entered.along_in))
    drawn = tuple(
        each
        for each in plan.provocations
        if length_in((*plan.path[: each.leg], each.pose)) <= length_in(path) + TOLERANCE_IN and each.leg < len(path)
    )
    return replace(cut_short(board, piece, plan, path, entered.cause), provocations=drawn, earned=())


def _drawn(zone: SpellZone) -> Measure:
    return Measure(zone.outline, zone.ability.name, closed=True)
