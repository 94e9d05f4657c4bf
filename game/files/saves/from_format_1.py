"""Upgrades the plain data of a format 1 save to format 2, in place.

There is a function for each kind of table, which is called wherever format 1 holds one. A field that is new and has a
default needs nothing here. The data may be damaged: what is not changed is judged when it is decoded.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

Table = dict[str, Any]

_TAGS = {
    "Noted": "noted",
    "TakenBack": "taken-back",
    "TurnBegan": "turn-began",
    "PhaseBegan": "phase-began",
    "Requeued": "requeued",
    "GoBegan": "go-began",
    "GoEnded": "go-ended",
    "InitiativeSet": "initiative-set",
    "ChitsLaid": "chits-laid",
    "Moved": "moved",
    "Attacked": "attacked",
    "SpellCast": "spell-cast",
    "HitPointsChanged": "hit-points-changed",
    "StateChanged": "state-changed",
    "ConditionGained": "condition-gained",
    "ConditionEnded": "condition-ended",
    "PieceAdded": "piece-added",
    "Won": "won",
    "PlayedOn": "played-on",
}
_CHITS_IN_JSON = ("plot", "last declared", "conditions to come")
_ON_TABLE = ("steady", "shaken", "broken", "unconscious")


def upgrade(save: Table) -> None:
    _give_fire(save)
    _mark_reserves(save)
    for board in _tables(save, "start"):
        _board(board)
    for entry in _tables(save, "entries", "undone"):
        for order in _tables(entry, "order", "answers"):
            _order(order)
        for event in _tables(entry, "events"):
            _event(event)


def _give_fire(save: Table) -> None:
    """Any figure could light oil, so those of a side that carries it keep the means."""
    start = save["start"]
    added = [piece for event in _events(save) for piece in _tables(event, "newcomer")]
    figures = [(piece, start["creatures"][piece["creature"]]) for piece in start["pieces"] if piece["kind"] == "figure"]
    figures += [(piece, piece["creature"]) for piece in added if piece["kind"] == "figure"]
    sides = {piece["side"] for piece, creature in figures if any(map(_is_oil, _tables(creature, "routines")))}
    for piece, _ in figures:
        piece["fire"] = piece["side"] in sides


def _is_oil(attack: Table) -> bool:
    return attack["kind"] == "ranged" and bool({"oil", "oils"} & {*re.findall("[a-z]+", attack["name"].casefold())})


def _mark_reserves(save: Table) -> None:
    """A piece that has been off the table ever since the battle began is to be counted when it comes on."""
    reserves = {piece["name"] for piece in save["start"]["pieces"] if piece["state"] not in _ON_TABLE}
    opening = None
    for entry in _history(save):
        for event in entry["events"]:
            if event["event"] == "StateChanged" and event["state"] in _ON_TABLE:
                reserves.discard(event["piece"])
            elif event["event"] == "StateChanged" and opening is None:
                reserves.add(event["piece"])
            elif event["event"] == "TurnBegan" and opening is None:
                opening = entry["events"]
    if opening is not None:
        opening += [{"event": "ChitsLaid", "piece": name, "chits": {"uncounted": True}} for name in sorted(reserves)]


def _history(save: Table) -> list[Table]:
    return [*save["entries"], *reversed(save["undone"])]


def _events(save: Table) -> Iterator[Table]:
    return (event for entry in _history(save) for event in entry["events"])


def _board(board: Table) -> None:
    for creature in _tables(board, "creatures"):
        _creature(creature)
    for piece in _tables(board, "pieces"):
        _piece(piece)


def _event(event: Table) -> None:
    name = event.pop("event")
    event["tag"] = _TAGS.get(name, name)
    _parts(event)


def _order(order: Table) -> None:
    for part in _tables(order, "orders"):
        _order(part)
    _parts(order)


def _piece(piece: Table) -> None:
    piece["counter_in"] = piece.pop("side_in")
    for creature in _tables(piece, "creature"):
        _creature(creature)
    _parts(piece)


def _parts(table: Table) -> None:
    """What an event, an order or a piece may hold."""
    for piece in _tables(table, "newcomer"):
        _piece(piece)
    for spell in _tables(table, "spell", "spells"):
        _spell(spell)
    for chits in _tables(table, "chits"):
        _chits(chits)


def _chits(chits: Table) -> None:
    for name in _CHITS_IN_JSON:
        if isinstance(chits.get(name), str):
            chits[name] = json.loads(chits[name] or "[]")


def _creature(creature: Table) -> None:
    # Conversion gave every third-edition creature this THAC0, and left its save against death to be worked out.
    creature["converted"] = creature.get("thac0") == 19 and creature.get("death_save") is None
    for attack in _tables(creature, "routines"):
        _attack(attack)
    for spell in _tables(creature, "spells"):
        _spell(spell)


def _attack(attack: Table) -> None:
    for extra in _tables(attack, "extra"):
        extra["tag"] = "damage"


def _spell(spell: Table) -> None:
    spell["effects"] = [{"tag": "healing" if spell.pop("heals", False) else "damage", "dice": spell.pop("dice")}]


def _tables(table: Table, *keys: str) -> Iterator[Table]:
    """The tables under these keys, alone or in lists however deep."""
    waiting = [table[key] for key in keys if key in table]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
        elif isinstance(value, list):
            waiting += value
