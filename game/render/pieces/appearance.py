"""All that decides how a piece is drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from game.board.battlefield import Battlefield
from game.board.piece import Kind, Piece, State
from game.board.pieces import Pieces
from game.files.emblems import PLAIN, catalogue, emblem_of, weapon_emblem
from game.files.pictures import Portrait, portrait_at
from game.render.pieces.troops import Troop, troop_of
from game.render.theme import SideStyle, side_style

TINTS = 6
FALLEN: frozenset[State] = frozenset({"destroyed", "routed", "down", "dead"})
"""The states of a piece that leaves a mark where it last stood."""

# Strength goes in steps, so that a scratch does not need a new picture. Rounding up keeps the marks exact.
_STRENGTH_STEPS = 60
_MARKED_CHITS = ("charged",)


class Appearance(NamedTuple):
    """Two pieces with equal appearances share a picture."""

    kind: Kind
    style: SideStyle
    troop: Troop = Troop()
    facing: float = 0
    strength: float = 1
    state: State = "steady"
    conditions: tuple[str, ...] = ()
    hero: bool = False
    emblem: str = PLAIN
    """Empty on the blank counters that stand in for a moment while a great many are painted."""
    tint: int = 0
    """Which colour the emblem has. It is 0 but for a hero whose emblem another hero has too."""
    bow: str = ""
    """The emblem of an archer's bow, where its own emblem does not show one."""
    portrait: Portrait | None = None
    outlined: bool = False
    """It has a light line round it, since a background picture may be of its own colour."""
    flies: bool = False
    ui_scale: float = 1
    """What the sizes in pixels at which detail appears are multiplied by."""


def is_hero(piece: Piece) -> bool:
    return piece.kind == "character" or piece.player_character


def appearance_of(field: Battlefield, piece: Piece, among: Pieces | None = None, ui_scale: float = 1) -> Appearance:
    """A hero's emblem differs from those of the other heroes that it is `among`."""
    steps = -(-piece.hp * _STRENGTH_STEPS // max(1, piece.max_hp))
    troop, emblem, tint = troop_of(piece.creature), _own_emblem(piece), 0
    if among is not None and is_hero(piece):
        emblem, tint = _hero_emblems(among).get((piece.name, emblem), (emblem, tint))
    weapon = weapon_emblem(piece.creature)
    return Appearance(
        piece.kind,
        side_style(field, piece.side),
        troop,
        round(piece.pose.facing * 4) / 4 % 360,
        min(max(steps / _STRENGTH_STEPS, 0), 1),
        "unconscious" if piece.on_table and not piece.fighting else piece.state,
        tuple(dict.fromkeys([*(condition.name for condition in piece.conditions), *filter(piece.has, _MARKED_CHITS)])),
        is_hero(piece),
        emblem,
        tint,
        weapon if weapon.endswith("bow") and emblem not in ("bow", "crossbow", "archer") else "",
        portrait_at(piece.picture or piece.creature.picture),
        field.background is not None,
        piece.creature.fly_ft > 0,
        max(1, ui_scale),
    )


def _own_emblem(piece: Piece) -> str:
    return piece.emblem if piece.emblem in catalogue()["emblem"] else emblem_of(piece.creature)


_latest: list[tuple[Pieces, Mapping[tuple[str, str], tuple[str, int]]]] = []


def _hero_emblems(pieces: Pieces) -> Mapping[tuple[str, str], tuple[str, int]]:
    """Each hero's emblem and tint, by its name and its own emblem. One that was given an emblem keeps it."""
    if known := [emblems for each, emblems in _latest if each is pieces]:
        return known[0]
    taken: set[tuple[str, int]] = set()
    emblems = {}
    heroes = [(not (piece.emblem or piece.creature.emblem), piece) for piece in pieces.values() if is_hero(piece)]
    for is_free, piece in sorted(heroes, key=lambda hero: hero[0]):
        own = _own_emblem(piece)
        others = catalogue()["emblem"][own].get("others", "").split() if is_free else []
        choices = ((name, tint) for tint in range(TINTS) for name in (own, *others))
        emblems[piece.name, own] = next((choice for choice in choices if choice not in taken), (own, 0))
        taken.add(emblems[piece.name, own])
    _latest[:] = [(pieces, emblems)]
    return emblems
