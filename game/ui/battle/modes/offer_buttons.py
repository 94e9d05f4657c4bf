"""The buttons for a decision's offers, other than moves."""

from dataclasses import replace
from functools import partial

from game.board.effects import Ability
from game.board.piece import Piece
from game.engine.orders import Cast, Declare, DoOther, End, Order, StandBy, Together, Use
from game.engine.prompts import Decision, Offer
from game.render.overlay import Overlay
from game.rules.common.spells import uses_left
from game.ui.battle.dialogs.custom_actions import ask_for_note, ask_for_spell
from game.ui.battle.modes.aiming import Aiming, draw_aim, full_aim_tip
from game.ui.battle.modes.mode import Mode
from game.ui.kit import Action, Menu

# Figures are offered different declarations one after another, and a number must mean the same for each.
_DECLARATION_KEYS = {
    ("move", "attack"): "1",
    ("stand", "attack"): "2",
    ("wait", "attack"): "3",
    ("move", "spell"): "4",
    ("wait", "spell"): "5",
    ("move", "other"): "6",
    ("wait", "other"): "7",
    ("move", "none"): "8",
    ("stand", "none"): "9",
    ("stand", "spell"): "0",
}
# With more, Improvise included, they share one button.
_MOST_SPELL_BUTTONS = 6


class OfferButtons:
    def __init__(self, mode: Mode, decision: Decision) -> None:
        self._mode, self._decision = mode, decision
        self._piece = mode.board.pieces[decision.piece]
        offers = sorted((each for each in decision.offers if each.aim != "move"), key=lambda each: not each.usual)
        self._offers = _with_spent_spells(offers, self._piece)
        self._alone = False
        self._unaimed = {
            self._label(offer): mode.context.rules.plan_aim(mode.board, offer.order)
            for offer in offers
            if isinstance(offer.order, Cast | Use) and not offer.aim
        }
        """What each breath or spell that needs no aim would do from here."""

    def actions(self) -> list[Action]:
        """The usual one comes first. Those with no key of their own take the numbers that are left."""
        spells = [offer for offer in self._offers if isinstance(offer.order, Cast)]
        if len(spells) <= _MOST_SPELL_BUTTONS:
            actions = self._buttons(self._offers, "1234567890")
        else:
            first, *rest = self._buttons([offer for offer in self._offers if offer not in spells], "234567890")
            actions = [first, Action("Spells…", partial(self._show_spells, spells), "1"), *rest]
        actions += [
            Action(f"{offer.label} · {offer.hint.lower()}", None, enabled=False) for offer in self._decision.not_ready
        ]
        if any(isinstance(offer.order, Declare) and offer.order.group for offer in self._offers):
            tip = "Declare for this one alone, and then for the rest of its group"
            alone = Action(f"Only {self._decision.piece}", self._toggle_alone, "n", tip, on=self._alone)
            actions.append(alone)
        return actions

    def _buttons(self, offers: list[Offer], numbers: str) -> list[Action]:
        taken = set(map(_number, offers))
        free = (number for number in numbers if number not in taken)
        keys = [_key(offer) or ("" if offer.usual else next(free, "")) for offer in offers]
        return [
            Action(
                self._label(offer),
                partial(self._choose, offer),
                key,
                self._hint(offer),
                enabled=offer in self._decision.offers,
                primary=offer.usual,
            )
            for offer, key in zip(offers, keys, strict=True)
        ]

    def _label(self, offer: Offer) -> str:
        """With the uses that are left, of a spell that had several."""
        spell = next((each for each in self._piece.spells if _offers_to_cast(offer, each)), None)
        return f"{offer.label} ×{uses_left(self._piece, spell)}" if spell and (spell.uses or 0) > 1 else offer.label

    def _show_spells(self, spells: list[Offer]) -> None:
        app = self._mode.context.app
        button = next((area.rect for area in app.layer.areas if area.label == "Spells…"), app.pointer)
        app.open(Menu(self._buttons(spells, "1234567890"), button))

    def draw_preview(self, pen: Overlay) -> None:
        """The template of the button under the pointer, if it needs no aim."""
        app = self._mode.context.app
        if (area := app.layer.at(app.pointer)) and area.label in self._unaimed:
            draw_aim(pen, self._mode.board, self._unaimed[area.label])

    def _hint(self, offer: Offer) -> str:
        if plan := self._unaimed.get(self._label(offer)):
            return "\n".join(line.text for line in full_aim_tip(self._mode.board, self._piece, plan))
        return offer.hint

    def _toggle_alone(self) -> None:
        self._alone = not self._alone

    def _choose(self, offer: Offer) -> None:
        context, order = self._mode.context, offer.order
        if isinstance(order, Cast) and not order.spell:
            ask_for_spell(context, self._piece, lambda spell: self._choose(_casting(order, spell)))
        elif isinstance(order, DoOther) and offer.aim == "note":
            ask_for_note(context, order)
        elif offer.aim:
            self._mode.open(Aiming(context, self._decision, offer))
            context.ordered_at = None
        else:
            context.give(self._for_one(order) if self._alone else order)

    def _for_one(self, order: Order) -> Order:
        parts = order.orders if isinstance(order, Together) else (order,)
        own = (part for part in parts if isinstance(part, Declare) and part.piece == self._decision.piece)
        return next((replace(part, group=False) for part in own), order)


def _offers_to_cast(offer: Offer, spell: Ability) -> bool:
    return isinstance(offer.order, Cast) and offer.order.spell == offer.label == spell.name


def _with_spent_spells(offers: list[Offer], piece: Piece) -> list[Offer]:
    """Where spells are on offer, a spent one keeps its place among them, so that no other changes its number."""
    own = {spell.name: offer for spell in piece.spells for offer in offers if _offers_to_cast(offer, spell)}
    casting = (each for each in offers if each in own.values() or each.order == Cast(piece.name, ""))
    if not (first := next(casting, None)):
        return offers
    spells = [
        own.get(spell.name) or Offer(spell.name, Cast(piece.name, spell.name), hint="Used up") for spell in piece.spells
    ]
    place = offers.index(first)
    return [*offers[:place], *spells, *(each for each in offers[place:] if each not in spells)]


def _key(offer: Offer) -> str:
    match offer.order:
        case End():
            return "p"
        case StandBy():
            return "h"
    return _number(offer)


def _number(offer: Offer) -> str:
    order = offer.order
    if not isinstance(order, Declare) or order.maneuver:
        return ""
    return _DECLARATION_KEYS.get((order.move, order.action), "")


def _casting(order: Cast, spell: Ability) -> Offer:
    return Offer(
        spell.name, replace(order, spell=spell), "" if spell.centred else "point" if spell.template else "target"
    )
