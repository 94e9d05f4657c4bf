"""Armor value: points off each weapon hit."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.board import Board
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.rules.action_scene.weapons.blows import SceneBlow, SceneHooks
from game.rules.common.consequences import Consequences


class ArmorValue(SceneHooks):
    def on_aim(self, board: Board, blow: SceneBlow, game: Consequences) -> SceneBlow:
        value = blow.target.creature.armor_value
        if not value or "energy" in blow.attack.qualities:
            return blow
        return replace(blow, absorbed=(*blow.absorbed, Modifier("armor value", value)))

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        if piece.creature.armor_value:
            yield f"Armor value {piece.creature.armor_value}"
