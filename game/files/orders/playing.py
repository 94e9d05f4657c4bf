"""Gives a file's orders to a match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.board.creature import Creature
from game.board.piece import Piece
from game.engine.match import Match
from game.engine.orders import Add, Begin, DeclareWinner, Order, Place, Together
from game.engine.prompts import Roll
from game.engine.refusal import Refusal
from game.files.orders.forms import ORDER_CLASSES
from game.files.orders.lines import OrderLine
from game.files.orders.terrain import door_names, door_order, terrain_order
from game.files.paths import absolute
from game.files.problems import BadFile, bad_file
from game.files.scenarios.document import PieceEntry
from game.files.scenarios.faults import Fault, Section, bad_name
from game.files.scenarios.pieces import PieceBuilder
from game.files.spelling import Names
from game.files.text import key
from game.geometry.shapes import Pose


def play_orders(match: Match, lines: Sequence[OrderLine], creatures: Mapping[str, Creature] | None = None) -> None:
    """Begins the battle, unless a line does, and rolls for every side. An `add` may name one of `creatures`.

    Raises BadFile at the first refused line, and the match then stands as it did before that line.
    """
    leading = next((count for count, line in enumerate(lines) if line.do != "dice"), len(lines))
    match.queue_dice(face for line in lines[:leading] for face in line.fields["faces"])
    begin = not match.board.begun and not match.in_flight and all(line.do != "begin" for line in lines)
    try:
        _give(match, Begin() if begin else None)
    except Refusal as refusal:
        raise bad_file(refusal.reason, f"line {lines[leading - 1].number}" if leading else "") from refusal
    reader = _OrderBuilder(match, creatures or {})
    for line in lines[leading:]:
        try:
            if line.do == "dice":
                match.queue_dice(line.fields["faces"])
            else:
                _give(match, reader.order(line))
        except Refusal as refusal:
            raise bad_file(refusal.reason, f"line {line.number}") from refusal
        except BadFile as bad:
            raise bad.within(f"line {line.number}") from bad


def _give(match: Match, order: Order | None) -> None:
    """Rolls for those with real dice within the same step as the order, so that a refusal undoes it all."""
    seats = match.seats
    match.seats = {side: replace(seat, real_dice=False) for side, seat in seats.items()}
    try:
        if order:
            match.give(order)
        elif isinstance(match.prompt, Roll):
            match.roll_for_me()
    finally:
        match.seats = seats


class _OrderBuilder:
    """Turns parsed lines into orders, by finding the pieces, weapons and spells that they name."""

    def __init__(self, match: Match, creatures: Mapping[str, Creature]) -> None:
        self._match = match
        self._creatures = creatures
        self._pieces: dict[str, Piece] = dict(match.board.pieces)
        self._names = Names(self._pieces)

    def order(self, line: OrderLine) -> Order:
        fields = dict(line.fields)
        if fields.get("picture"):
            fields["picture"] = absolute(fields["picture"], Path.cwd())
        match line.do:
            case "together":
                return Together(tuple(map(self.order, fields["orders"])))
            case "add":
                return Add(self._added_piece(fields))
            case "terrain":
                return terrain_order(self._match.board, fields)
            case "open" | "close":
                piece = self._piece(fields["piece"]).name if fields["piece"] is not None else None
                return door_order(self._match.board, line.do == "open", fields["door"], piece)
            case "declare-winner":
                teams = self._match.board.field.teams
                return DeclareWinner(Names((*teams, *teams.values())).require(fields["side"], "side"))
            case "place":
                return Place(dict(self._pose(name, numbers) for name, numbers in fields["poses"].items()))
        if "pieces" in fields:
            fields["pieces"] = tuple(self._piece(name).name for name in fields["pieces"])
        if line.do == "finish-turn":
            fields["side"] = Names(self._match.seats).find(fields["side"]) or fields["side"]
        aimed_at = fields.get("target") if line.do in ("attack", "cast", "use") else None
        door = aimed_at and not self._names.find(aimed_at) and door_names(self._match.board).find(aimed_at)
        fields |= {"target": door} if door else {}
        for name in ("piece",) if door else ("piece", "target"):
            if fields.get(name) is not None:
                fields[name] = self._piece(fields[name]).name
        if "piece" in fields:
            for name, choices in _choices(self._piece(fields["piece"])).items():
                if isinstance(fields.get(name), str):
                    fields[name] = Names(choices).find(fields[name]) or fields[name]
        if fields.get("maneuver"):
            offers = getattr(self._match.prompt, "offers", ())
            offered = Names(filter(None, (getattr(offer.order, "maneuver", None) for offer in offers)))
            fields["maneuver"] = offered.find(fields["maneuver"]) or key(fields["maneuver"])
        return ORDER_CLASSES[line.do](**fields)

    def _piece(self, typed: str) -> Piece:
        name = self._names.require(typed, "piece")
        return self._match.board.pieces.get(name) or self._pieces[name]

    def _pose(self, typed: str, numbers: tuple[float, ...]) -> tuple[str, Pose]:
        piece = self._piece(typed)
        return piece.name, Pose(*(*numbers, piece.pose.facing)[:3])

    def _added_piece(self, fields: dict[str, Any]) -> Piece:
        rules, field = self._match.rules, self._match.board.field
        fields["kind"] = fields["kind"] or next(iter(rules.states))
        entry = PieceEntry.model_construct(spells=fields.pop("spell"), **fields)
        own = {piece.creature.name: piece.creature for piece in self._pieces.values()} | dict(self._creatures)
        faults: list[Fault] = []
        if cause := bad_name(entry.name, set(map(key, self._pieces))):
            faults.append(Section().fault("name", cause))
        piece = PieceBuilder(rules, field, own, faults).piece(entry, Section())
        if faults or piece is None:
            raise BadFile(*faults)
        self._pieces[piece.name] = piece
        self._names = Names(self._pieces)
        return piece


def _choices(piece: Piece) -> dict[str, Iterable[str]]:
    """The fields of an order that name something of the piece's own."""
    return {
        "weapon": (routine[0].name for routine in piece.creature.routines),
        "spell": (spell.name for spell in piece.spells),
        "ability": (ability.name for ability in piece.creature.abilities),
        "condition": (condition.name for condition in piece.conditions),
    }
