"""The scenario being edited, with its undo history and the board that it makes."""

from dataclasses import replace
from typing import Any

from game.board.battlefield import Battlefield
from game.board.board import Board
from game.board.creature import Creature
from game.engine.ruleset import Ruleset
from game.files.creatures import CreatureEntry, is_in_library
from game.files.scenarios import Draft, PieceEntry, Scenario, draft
from game.files.scenarios.creature_lookup import own_creatures
from game.rules import RULESETS
from game.skirmish.points import side_points
from game.ui.editor.edits import with_unique_names


class Document:
    """Scenarios are frozen and share what has not changed, so the history is a list of them."""

    def __init__(self, scenario: Scenario) -> None:
        self.saved: Scenario | None = scenario
        self._past: list[Scenario] = []
        self._future: list[Scenario] = []
        # Pieces are selected by name, so namesakes in a faulty file are told apart first.
        self._set_scenario(with_unique_names(scenario), None)

    @property
    def board(self) -> Board:
        return self.draft.board

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.board.field.rules]

    @property
    def unsaved(self) -> bool:
        return self.scenario is not self.saved and self.scenario != self.saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, **keys: Any) -> None:
        self.replace(self.scenario.model_copy(update=keys))

    def replace(self, scenario: Scenario) -> None:
        """Replaces the scenario as one undo step, unless it is equal to the present one."""
        if scenario != self.scenario:
            self._past.append(self.scenario)
            self._future.clear()
            self._set_scenario(scenario, self.board.field)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.scenario)
            self._set_scenario(self._past.pop(), self.board.field)

    def redo(self) -> None:
        if self._future:
            self._past.append(self.scenario)
            self._set_scenario(self._future.pop(), self.board.field)

    def table_name(self, creature: Creature) -> str:
        """What a piece's `creature` key must say to get `creature`."""
        return next((name for name, own in self.own.items() if own.name == creature.name), creature.name)

    def with_library_copy(self, creature: Creature, always: bool = False) -> Scenario:
        """The scenario with a copy of `creature` if it is from the user's library, so that it opens on any computer."""
        table = self.table_name(creature)
        if table in self.scenario.creatures or not (always or is_in_library(table)):
            return self.scenario
        own = self.scenario.creatures | {table: CreatureEntry.of(creature)}
        return self.scenario.model_copy(update={"creatures": own})

    def _set_scenario(self, scenario: Scenario, old_field: Battlefield | None) -> None:
        self.scenario = scenario
        self.entries: dict[str, PieceEntry] = {entry.name: entry for entry in scenario.pieces}
        self.own = {name: made for name, made in own_creatures(scenario.creatures, []).items() if made}
        """The scenario's sound creatures, by the names of their tables."""
        new = draft(scenario)
        if old_field and new.board.field == old_field:
            # The old field has its scenery worked out, and the painter has its ground drawn.
            new = replace(new, board=replace(new.board, field=old_field))
        self.draft: Draft = new
        self.points = side_points(new.board)
