"""Casting a spell: which ones a piece has left, the preview, and the casting itself."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import shapely

from game.board.board import Board
from game.board.chits import Count, chit_family
from game.board.effects import Ability, Condition, DamageEffect, HealingEffect
from game.board.events import Measure, SpellCast
from game.board.piece import Piece
from game.engine.orders import Cast
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps
from game.engine.prompts import Aim, Offer
from game.engine.refusal import Refusal
from game.geometry.arcs import reach_zone
from game.rules.common import zones
from game.rules.common.conditions import cannot_cast
from game.rules.common.consequences import Consequences
from game.rules.common.doors import target_of
from game.rules.common.effects import areas, breaking, describing, expecting, resolving
from game.rules.common.effects.areas import Aimed
from game.rules.common.effects.counting import is_counted
from game.rules.common.effects.exposure import Exposure
from game.rules.common.effects.saving import save_against
from game.rules.common.names import same_name

_CAST = chit_family("cast", Count)
_MOST_GRAZED = 4


def spent_chit(name: str) -> str:
    """It counts the uses of that spell or ability."""
    return f"{_CAST} {name}"


def uses_left(piece: Piece, ability: Ability) -> int | None:
    return None if ability.uses is None else ability.uses - piece.count(spent_chit(ability.name))


def describe(piece: Piece, ability: Ability, say: Callable[[float], str]) -> str:
    """`say` puts a length on the table into the game's own unit."""
    save = None if piece.kind == "figure" and not piece.creature.is_old_school else save_against(ability, piece)
    left = uses_left(piece, ability)
    words = describing.describe_ability(ability, say, save.kind if save else None)
    return f"{ability.name}: {words}{'' if left is None else f', {left} left'}"


def how_aimed(piece: Piece, ability: Ability) -> Aim:
    if not areas.needs_aim(piece, ability):
        return ""
    return "point" if ability.template else "target"


def offers(piece: Piece, say: Callable[[float], str]) -> tuple[Offer, ...]:
    """The piece's spells that have uses left, and for a single piece one to be made up."""
    known = tuple(
        Offer(spell.name, Cast(piece.name, spell.name), how_aimed(piece, spell), describe(piece, spell, say))
        for spell in piece.spells
        if uses_left(piece, spell) != 0
    )
    if piece.kind == "unit":
        return known
    return (*known, Offer("Improvise…", Cast(piece.name, ""), "point", "Make up a spell or other effect"))


def ability_of(board: Board, order: Cast) -> Ability:
    """Raises `Refusal` for one that the piece does not have, or has used up."""
    caster = board.pieces[order.piece]
    if isinstance(order.spell, Ability):
        return order.spell
    namesakes = [spell for spell in caster.spells if same_name(spell.name, order.spell)]
    if not namesakes:
        known = ", ".join(spell.name for spell in caster.spells) or "none"
        raise Refusal(f'{caster.name} has no spell called "{order.spell}". Its spells: {known}.', "spells")
    if uses_left(caster, namesakes[0]) == 0:
        raise Refusal(f"{caster.name} has used up {namesakes[0].name}.", "spells")
    return namesakes[0]


def aim(board: Board, order: Cast, game: Consequences) -> Aimed:
    """Raises `Refusal` for a spell that cannot be cast so."""
    caster, ability = board.pieces[order.piece], ability_of(board, order)
    if refusal := cannot_cast(caster):
        raise refusal
    target = target_of(board, caster, order.target) if order.target else None
    return areas.aim(board, caster, ability, target, order.at, game, order.facing)


def plan(board: Board, order: Cast, game: Consequences) -> AimPlan:
    user = board.pieces[order.piece]
    shown = preview(board, user, lambda: ability_of(board, order), lambda: aim(board, order, game), game)
    if shown.template and ability_of(board, order).zone and (missed := _grazed(board, shown.template)):
        return replace(shown, lines=(*shown.lines, f"A zone goes by centres, so it misses {', '.join(missed)}"))
    return shown


def _grazed(board: Board, area: shapely.Polygon) -> list[str]:
    """The first few pieces whose counters an area lies on without holding their centres."""
    touched = (piece for piece in board.near_area(area.bounds) if area.intersects(piece.square.polygon))
    return sorted(piece.name for piece in touched if not shapely.intersects_xy(area, *piece.at))[:_MOST_GRAZED]


def preview(
    board: Board, user: Piece, find: Callable[[], Ability], take_aim: Callable[[], Aimed], game: Consequences
) -> AimPlan:
    """Either function may raise `Refusal`. An ability that is found shows its range even if the aim is refused."""
    lines: tuple[str, ...] = ()
    within = None
    try:
        ability = find()
        lines, within = (describe(user, ability, game.say),), reach_zone(user.square, areas.range_in(ability, game))
        aimed = take_aim()
    except Refusal as refusal:
        return AimPlan(lines, within, refusal=refusal)
    ways = aimed.count.chances() if aimed.count else [(each, 1.0) for each in aimed.exposures]
    changes: dict[str, float] = defaultdict(float)
    gained: dict[tuple[str, Condition], float] = defaultdict(float)
    for each, share in ways:
        changes[each.piece.name] += share * expecting.expected_change(each, game)
        for condition, chance in expecting.condition_chances(each, game):
            gained[each.piece.name, condition] += share * chance
    return AimPlan(
        (*lines, *(breaking.preview(board, user, ability, door, game) for door in aimed.doors)),
        within,
        aimed.template,
        tuple((name, _how_caught([way for way in ways if way[0].piece.name == name], game)) for name in changes),
        tuple(changes.items()),
        conditions=tuple((name, condition, chance) for (name, condition), chance in gained.items()),
        doors=tuple((door, breaking.harm_of(user, ability, game).mean) for door in aimed.doors),
    )


def _how_caught(ways: list[tuple[Exposure, float]], game: Consequences) -> str:
    """The likeliest way in which a piece is touched, with the chance that the spell's dice stretch to it at all."""
    touched = [way for way in ways if not way[0].spared]
    words = describing.describe_exposure(max(touched or ways, key=lambda way: way[1])[0], game)
    chance = sum(share for _, share in touched)
    return f"{chance:.0%} to be reached: {words}" if touched and chance < 0.995 else words


def spend(play: Play, name: str, ability: Ability) -> None:
    """Uses it up, which a caster who loses the spell does too."""
    if ability.uses is not None:
        chit = spent_chit(ability.name)
        play.lay(name, {chit: play[name].count(chit) + 1})


def cast(play: Play, aimed: Aimed, game: Consequences) -> Steps[None]:
    """One roll for all who are caught; then each saves and takes its share, in file order."""
    user, ability, exposures, rule = aimed.user, aimed.ability, aimed.exposures, _rule(aimed.ability)
    rolled: resolving.Rolled = {}
    dice = [each for each in ability.effects if isinstance(each, DamageEffect | HealingEffect)]
    # A ray's dice wait for its hit, and a zone's for someone to be in it.
    if dice_first := not any(each.attack for each in exposures) and bool(exposures or not ability.zone):
        yield from resolving.roll_damage_and_healing(play, Exposure(user, ability, user, {}), rolled)
    sums = ", ".join(
        f"{each.dice}{f' {each.kind}' if isinstance(each, DamageEffect) and each.kind else ''} = {amount}"
        for each, amount in zip(dice if dice_first else (), rolled.values(), strict=True)
    )
    outline = tuple((x, y) for x, y in aimed.template.exterior.coords) if aimed.template else ()
    caught = ", ".join((*(each.piece.name for each in exposures), *aimed.doors))
    whom = f" on {caught or 'nobody'}" if caught or not ability.zone else ""
    verb = "cast" if ability.trigger == "cast" and "turning" not in ability.tags else "used"
    text = f"{user.name} {verb} {ability.name}{whom}{f': {sums}' if sums else ''}."
    drawn = Measure(outline, ability.name, closed=True) if outline else Measure((user.at, aimed.at), ability.name)
    play.record(SpellCast(user.name, ability, aimed.at, outline, text=text, rule=rule, measures=(drawn,)))
    if ability.zone and aimed.template:
        yield from zones.lay(play, user, ability, aimed.template, game)
    if aimed.count:
        exposures = yield from aimed.count.roll(play, rule)
    if len(dice) < len(ability.effects) or any(rolled.values()) or not dice_first:
        for exposure in exposures:
            yield from resolving.resolve(play, exposure, game, rule, rolled, (drawn,))
    for door in aimed.doors:
        breaking.deal(play, user, ability, door, rolled, game)


def _rule(ability: Ability) -> str:
    if "turning" in ability.tags:
        return "turning undead"
    if ability.trigger != "cast":
        return "breath"
    return "counted spells" if is_counted(ability) else "spells"
