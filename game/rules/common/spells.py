"""Spells and other effects: who is caught, and what they take."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import shapely

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.chits import Count, chit_family
from game.board.creature import Spell
from game.board.events import Measure, Noted, SpellCast
from game.board.piece import Piece
from game.engine.orders import Cast
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps, roll
from game.engine.prompts import Offer
from game.engine.refusal import Refusal
from game.geometry import templates
from game.geometry.arcs import reach_zone
from game.geometry.shapes import TOLERANCE_IN, Point, bearing, gap, heading
from game.rules.common.consequences import Consequences
from game.rules.common.damage import dice_chances
from game.rules.common.names import same_name, standing
from game.rules.common.sight import gap_measure, spread, unseen

_LINE_WIDTH_IN = 0.5
_SAVES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will", "death": "death"}

_CAST = chit_family("cast", Count)


@dataclass(frozen=True, slots=True)
class Caught:
    piece: Piece
    creatures: int | None = None
    """How many of a unit's creatures a template covers."""

    def amount(self, rolled: int) -> int:
        return rolled if self.creatures is None else min(rolled, self.piece.creature.hp) * self.creatures


@dataclass(frozen=True, slots=True)
class Casting:
    caster: str
    spell: Spell
    at: Point
    template: shapely.Polygon | None
    caught: tuple[Caught, ...]


def uses_left(piece: Piece, spell: Spell) -> int | None:
    return None if spell.uses is None else spell.uses - piece.count(_chit(spell))


def describe(piece: Piece, spell: Spell, say: Callable[[float], str]) -> str:
    """`say` puts a length on the table into the game's own unit."""
    spell = _as_cast_by(piece, spell)
    parts = [f"{spell.dice} {'healing' if spell.heals else 'damage'}"]
    if spell.template:
        parts.append(
            f"{say(spell.size_ft / FEET_PER_INCH)} {'radius' if spell.template == 'circle' else spell.template}"
        )
    if spell.template in (None, "circle"):
        parts.append(f"range {say(spell.range_ft / FEET_PER_INCH)}" if spell.range_ft else "touch")
    if spell.save and not spell.heals:
        dc = "" if spell.save == "death" else f" DC {spell.dc}"
        parts.append(f"{_SAVES[spell.save]} save{dc} for half")
    if (left := uses_left(piece, spell)) is not None:
        parts.append(f"{left} left")
    return f"{spell.name}: {', '.join(parts)}"


def offers(piece: Piece, say: Callable[[float], str]) -> tuple[Offer, ...]:
    """The piece's spells that have uses left, and one to be made up."""
    known = tuple(
        Offer(
            spell.name,
            Cast(piece.name, spell.name),
            "point" if spell.template else "target",
            describe(piece, spell, say),
        )
        for spell in piece.spells
        if uses_left(piece, spell) != 0
    )
    return (*known, Offer("Improvise…", Cast(piece.name, ""), "point", "Make up a spell or other effect"))


def aim(board: Board, order: Cast, game: Consequences) -> Casting:
    """Raises `Refusal` for a spell that cannot be cast so."""
    caster = board.pieces[order.piece]
    spell = _spell(caster, order)
    target = standing(board, order.target) if order.target else None
    if spell.template is None:
        if target is None:
            raise Refusal(f"{spell.name} needs a target.", "spells")
        _check_target(board, caster, spell, target, game)
        return Casting(caster.name, spell, target.at, None, (Caught(target),))
    if (at := order.at or (target.at if target else None)) is None:
        raise Refusal(f"{spell.name} needs a point to aim at.", "spells")
    origin, whole = _template(board, caster, spell, at, game)
    template = spread(board, origin, whole)
    return Casting(caster.name, spell, at, template, _under(board, caster, spell, origin, template))


def plan(board: Board, order: Cast, game: Consequences) -> AimPlan:
    caster = board.pieces[order.piece]
    lines: tuple[str, ...] = ()
    within = None
    try:
        spell = _spell(caster, order)
        lines, within = (describe(caster, spell, game.say),), reach_zone(caster.square, _range_in(spell, game))
        casting = aim(board, order, game)
    except Refusal as refusal:
        return AimPlan(lines, within, refusal=refusal)
    caught = tuple(
        (each.piece.name, "caught" if each.creatures is None else f"{each.creatures} caught") for each in casting.caught
    )
    changes = tuple((each.piece.name, _expected_change(spell, each, game)) for each in casting.caught)
    return AimPlan(lines, within, casting.template, caught, changes)


def spend(play: Play, casting: Casting) -> None:
    """Uses the spell up, which a caster who loses it does too."""
    if casting.spell.uses is not None:
        chit = _chit(casting.spell)
        play.lay(casting.caster, {chit: play[casting.caster].count(chit) + 1})


def cast(play: Play, casting: Casting, game: Consequences) -> Steps[None]:
    """One roll for all who are caught; then each saves and takes its share, in file order."""
    caster, spell = play[casting.caster], casting.spell
    rolled = max(spell.dice.floor, (yield from roll(caster.side, f"{caster.name}'s {spell.name}", spell.dice)))
    outline = tuple((x, y) for x, y in casting.template.exterior.coords) if casting.template else ()
    whom = ", ".join(each.piece.name for each in casting.caught) or "nobody"
    text = f"{caster.name} cast {spell.name} on {whom}: {spell.dice} = {rolled}."
    drawn = Measure(outline, spell.name, closed=True) if outline else Measure((caster.at, casting.at), spell.name)
    play.record(SpellCast(caster.name, spell, casting.at, outline, text=text, rule="spells", measures=(drawn,)))
    for each in casting.caught if rolled else ():
        name, share = each.piece.name, rolled
        if spell.save and not spell.heals and (yield from game.save(play, name, spell.save, spell.dc)):
            share //= 2
        amount = each.amount(share)
        if each.creatures is not None:
            apiece = amount // each.creatures
            limit = " (one creature's hit points)" * (apiece < share)
            text = f"{name}: {each.creatures} caught x {apiece} each{limit} = {amount}."
            play.record(Noted(name, text=text, rule="spells", measures=(drawn,)))
        if amount and spell.heals:
            game.heal(play, name, amount, caster.name)
        elif amount:
            yield from game.hurt(play, name, amount, caster.name)


def _chit(spell: Spell) -> str:
    return f"{_CAST} {spell.name}"


def _spell(caster: Piece, order: Cast) -> Spell:
    if isinstance(order.spell, Spell):
        return _as_cast_by(caster, order.spell)
    for spell in caster.spells:
        if same_name(spell.name, order.spell):
            if uses_left(caster, spell) == 0:
                raise Refusal(f"{caster.name} has used up {spell.name}.", "spells")
            return _as_cast_by(caster, spell)
    known = ", ".join(spell.name for spell in caster.spells) or "none"
    raise Refusal(f'{caster.name} has no spell called "{order.spell}". Its spells: {known}.', "spells")


def _as_cast_by(caster: Piece, spell: Spell) -> Spell:
    """Only figures have a save against death. In a mass battle it is Fortitude, from which it is converted."""
    return replace(spell, save="fort") if spell.save == "death" and caster.kind != "figure" else spell


def _range_in(spell: Spell, game: Consequences) -> float:
    if spell.template in ("cone", "line"):
        return spell.size_ft / FEET_PER_INCH
    return max(spell.range_ft / FEET_PER_INCH, game.touch_in)


def _check_range(spell: Spell, gap_in: float, measure: Measure, game: Consequences) -> None:
    if gap_in > _range_in(spell, game) + TOLERANCE_IN:
        reason = f"Out of range: that is {game.say(gap_in)} away, and {spell.name} carries"
        raise Refusal(f"{reason} {game.say(_range_in(spell, game))}.", "spells", (measure,))


def _check_target(board: Board, caster: Piece, spell: Spell, target: Piece, game: Consequences) -> None:
    gap_in = gap(caster.square, target.square)
    _check_range(spell, gap_in, gap_measure(caster, target, game.say(gap_in)), game)
    if refusal := unseen(board, caster, target.at, target.name):
        raise refusal


def _template(
    board: Board, caster: Piece, spell: Spell, at: Point, game: Consequences
) -> tuple[Point, shapely.Polygon]:
    """The point that the effect spreads from, and its shape."""
    size_in = spell.size_ft / FEET_PER_INCH
    if spell.template == "circle":
        gap_in = caster.square.polygon.distance(shapely.Point(at))
        _check_range(spell, gap_in, Measure((caster.at, at), game.say(gap_in)), game)
        if refusal := unseen(board, caster, at, "that spot"):
            raise refusal
        return at, templates.circle(at, size_in)
    dx, dy = heading(bearing(caster.at, at))
    start = (caster.at[0] + dx * caster.side_in / 2, caster.at[1] + dy * caster.side_in / 2)
    toward = (start[0] + dx, start[1] + dy)
    if spell.template == "cone":
        return start, templates.cone(start, toward, size_in)
    return start, templates.line(start, toward, size_in, _LINE_WIDTH_IN)


def _under(board: Board, caster: Piece, spell: Spell, origin: Point, template: shapely.Polygon) -> tuple[Caught, ...]:
    near = set(board.pieces.index.near(origin, origin, spell.size_ft / FEET_PER_INCH + caster.side_in))
    if spell.template != "circle":
        near.discard(caster.name)
    caught = []
    for piece in (board.pieces[name] for name in board.pieces if name in near):
        share = templates.covered(template, piece.square)
        if share > TOLERANCE_IN:
            survivors = math.ceil(piece.hp / piece.creature.hp)
            creatures = max(1, math.floor(survivors * share + TOLERANCE_IN))
            caught.append(Caught(piece, creatures if piece.kind == "unit" else None))
    return tuple(caught)


def _expected_change(spell: Spell, caught: Caught, game: Consequences) -> float:
    piece = caught.piece
    room = piece.max_hp - piece.hp if spell.heals else piece.hp
    chances = dice_chances(spell.dice, 2 * max(room, 1))
    rolls = [max(spell.dice.floor, rolled) for rolled in range(len(chances))]
    whole, half = (
        float(chances @ np.array([min(room, caught.amount(rolled // part)) for rolled in rolls])) for part in (1, 2)
    )
    if spell.heals:
        return whole
    saved = game.save_chance(piece, spell.save, spell.dc) if spell.save else 0
    return -(saved * half + (1 - saved) * whole)
