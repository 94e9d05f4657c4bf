"""A button for each thing on offer, other than the moves."""

from dataclasses import replace
from functools import partial

from game.board.creature import Spell
from game.engine.orders import Cast, DoOther, End, StandBy
from game.engine.prompts import Decision, Offer
from game.ui.battle.dialogs.improvising import ask_for_note, ask_for_spell
from game.ui.battle.modes.aiming import Aiming
from game.ui.battle.stage import Stage
from game.ui.kit import Action


def offer_actions(stage: Stage, decision: Decision) -> list[Action]:
    """The usual one comes first. Those with no key of their own are numbered."""
    offers = sorted((offer for offer in decision.offers if offer.aim != "move"), key=lambda offer: not offer.usual)
    numbers = iter("123456789")
    return [
        Action(
            offer.label,
            partial(_choose, stage, decision, offer),
            _key(offer) or next(numbers, ""),
            offer.hint,
            primary=offer.usual,
        )
        for offer in offers
    ]


def _key(offer: Offer) -> str:
    match offer.order:
        case _ if offer.usual:
            return "enter"
        case End():
            return "p"
        case StandBy():
            return "h"
    return ""


def _choose(stage: Stage, decision: Decision, offer: Offer) -> None:
    order = offer.order
    if isinstance(order, Cast) and not order.spell:
        ask_for_spell(stage, lambda spell: _choose(stage, decision, _casting(order, spell)))
    elif isinstance(order, DoOther) and offer.aim == "note":
        ask_for_note(stage, order)
    elif offer.aim:
        stage.aside = Aiming(stage, decision, offer)
    else:
        stage.give(order)


def _casting(order: Cast, spell: Spell) -> Offer:
    return Offer(spell.name, replace(order, spell=spell), "point" if spell.template else "target")
