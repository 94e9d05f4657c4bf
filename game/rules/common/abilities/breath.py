"""Abilities that take the place of an attack routine, such as a breath, and their recharge."""

from collections.abc import Iterator
from dataclasses import replace

from game.board import bounds
from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.chits import Count, chit
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Use
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps, roll
from game.engine.prompts import Offer
from game.engine.refusal import Refusal
from game.rules.common import conditions, spells
from game.rules.common.abilities import grabs, swallowing
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.doors import target_of
from game.rules.common.effects import areas
from game.rules.common.effects.areas import Aimed
from game.rules.common.hooks import RuleHooks
from game.rules.common.names import capitalised, same_name

RECHARGE = chit("goes to recharge", Count)
"""One for all of a piece's abilities that recharge, as a dragon with two breaths has one pair of lungs."""
_TOUCH_IN = 0.5


def usable(piece: Piece) -> list[Ability]:
    """Those that it can be ordered to use, ready or not."""
    return [as_used(piece, each) for each in piece.creature.abilities if each.trigger in ("use", "swallow")]


def as_used(piece: Piece, ability: Ability) -> Ability:
    """One that is tagged `own hit points`, as an old-school dragon's breath is, deals what one creature has left."""
    if "own hit points" not in ability.tags:
        return ability
    dice = Dice(bonus=min(piece.hp, piece.creature.hp, bounds.DICE_BONUS.most))
    effects = (replace(each, dice=dice) if isinstance(each, DamageEffect) else each for each in ability.effects)
    return replace(ability, effects=tuple(effects))


def not_ready(board: Board, piece: Piece, ability: Ability) -> str:
    """Why it cannot be used now, in a few words."""
    if barring := conditions.marked(piece, "no attack"):
        return f"not while {barring.name}"
    if swallower := conditions.swallower(piece):
        return f"not inside {swallower}"
    if spells.uses_left(piece, ability) == 0:
        return "used up"
    if ability.recharge and (goes := piece.count(RECHARGE)):
        return "ready in its next go" if goes == 1 else f"ready in {goes} goes"
    return "needs a piece in its hold" if ability.trigger == "swallow" and not grabs.held_by(board, piece) else ""


def offers(board: Board, piece: Piece, game: Consequences) -> tuple[tuple[Offer, ...], tuple[Offer, ...]]:
    """Those that are ready, and those that are not, with the reason as the hint."""
    ready, waiting = [], []
    for ability in usable(piece):
        label, order = capitalised(ability.name), Use(piece.name, ability.name)
        if why := not_ready(board, piece, ability):
            waiting.append(Offer(label, order, hint=capitalised(why)))
        else:
            hint = spells.describe(piece, ability, game.say)
            ready.append(Offer(label, order, spells.how_aimed(piece, ability), hint))
    return tuple(ready), tuple(waiting)


def reach_in(ability: Ability) -> float:
    """The widest gap across which it can touch anyone."""
    spreads = ability.centred or ability.template in ("cone", "line")
    return max((ability.size_ft if spreads else ability.range_ft) / FEET_PER_INCH + areas.radius_in(ability), _TOUCH_IN)


def has_use(board: Board, piece: Piece, game: Consequences) -> bool:
    """Whether an ability is ready that might reach an enemy."""
    for ability in (each for each in usable(piece) if not not_ready(board, piece, each)):
        gap_in = areas.range_in(ability, game) + areas.radius_in(ability)
        if any(board.are_enemies(piece, other) for other in board.near(piece, gap_in)) or ability.affects == "friends":
            return True
    return False


def ability_of(board: Board, order: Use) -> Ability:
    """The first that is ready of those which the order names: `breath weapon` names `breath weapon (fire)` too."""
    piece = board.pieces[order.piece]
    named = [each for each in usable(piece) if same_name(each.name, order.ability)] or [
        each for each in usable(piece) if order.ability.strip() and order.ability.casefold() in each.name.casefold()
    ]
    if not named:
        known = ", ".join(each.name for each in usable(piece)) or "none"
        raise Refusal(f'{piece.name} has no ability called "{order.ability}" to use. It has: {known}.', "breath")
    for ability in named:
        if not not_ready(board, piece, ability):
            return ability
    raise Refusal(f"{piece.name} cannot use {named[0].name}: {not_ready(board, piece, named[0])}.", "breath")


def aim(board: Board, order: Use, game: Consequences) -> Aimed:
    """Raises `Refusal` for an ability that cannot be used so."""
    user, ability = board.pieces[order.piece], ability_of(board, order)
    target = target_of(board, user, order.target) if order.target else None
    if ability.trigger == "swallow":
        ability = swallowing.attempt(board, user, ability, target)
    return areas.aim(board, user, ability, target, order.at, game)


def plan(board: Board, order: Use, game: Consequences) -> AimPlan:
    return spells.preview(
        board, board.pieces[order.piece], lambda: ability_of(board, order), lambda: aim(board, order, game), game
    )


def use(play: Play, aimed: Aimed, game: Consequences) -> Steps[None]:
    name, ability = aimed.user.name, aimed.ability
    spells.spend(play, name, ability)
    yield from spells.cast(play, aimed, game)
    if ability.recharge:
        goes = max(1, (yield from roll(aimed.user.side, f"{name}: recharge of {ability.name}", ability.recharge)))
        play.lay(name, {RECHARGE: goes})
        text = f"{name}, recharge: {ability.recharge} = {goes}: {not_ready(play.board, play[name], ability)}."
        play.record(Noted(name, text=text, rule="breath"))


class Recharge(RuleHooks[Blow]):
    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        yield from ()
        if goes := play[name].count(RECHARGE):
            play.lay(name, {RECHARGE: goes - 1 or None})

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        if recharging := next((each for each in usable(piece) if each.recharge and piece.has(RECHARGE)), None):
            yield f"Recharging: {not_ready(board, piece, recharging)}"
