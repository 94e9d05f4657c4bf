"""The battlefields that the start screen offers, with their pictures."""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path

import pygame

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.files.scenarios import Scenario, built_in, draft, read_scenario
from game.files.text import BadFile
from game.folders import battlefields_folder
from game.render.table import picture
from game.rules import RULESETS
from game.ui.kit import Canvas, styles

_MOST_OWN = 24


@dataclass
class ListedBattlefield:
    path: Path
    scenario: Scenario
    board: Board
    sound: bool
    own: bool
    teaches: bool = False
    _pictures: dict[tuple[int, int], pygame.Surface] = field(default_factory=dict)

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.board.field.rules]

    @property
    def facts(self) -> str:
        width_in, height_in = self.board.field.size
        count = len(self.scenario.pieces)
        return f'{self.rules.title} · {count} piece{"s" * (count != 1)} · {width_in:.4g}" × {height_in:.4g}"'

    @property
    def story(self) -> str:
        """Its description, or else who fights."""
        counts = self.board.pieces.fighting
        sides = [
            f"{side.name}: {counts[side.name]} piece{'s' * (counts[side.name] != 1)}."
            for side in self.board.field.sides
        ]
        return self.scenario.description or " ".join(sides)

    def paint(self, size_px: tuple[int, int]) -> None:
        """Makes the picture at a size, which is slow. The last two sizes are kept: a card's and the set-up's."""
        if size_px not in self._pictures:
            made = picture(self.rules, self.board, size_px, named=False)
            self._pictures = dict([*self._pictures.items()][-1:]) | {size_px: made}

    def draw(self, ui: Canvas, rect: pygame.Rect) -> bool:
        """Shows the best picture that there is. Returns whether it was made for this size."""
        if made := self._pictures.get(rect.size):
            ui.surface.blit(made, rect)
            return True
        ui.plate(rect, styles.BACK, 0)
        if other := next(iter(self._pictures.values()), None):
            place = other.get_rect().fit(rect)
            ui.surface.blit(pygame.transform.scale(other, place.size), place)
        return False


def exhibits() -> list[ListedBattlefield]:
    """The built-in battlefields by game and size, after each game's best hinted one; then the user's, newest first."""
    games = list(RULESETS)
    shipped = sorted(_read(list(built_in().values()), own=False), key=lambda each: len(each.scenario.pieces))
    for game in games:
        hinted = [each for each in shipped if each.rules.name == game and each.scenario.hints]
        if hinted:
            max(hinted, key=lambda each: len(each.scenario.hints)).teaches = True
    shipped.sort(key=lambda each: (not each.teaches, games.index(each.rules.name)))
    try:
        own = sorted(battlefields_folder().glob("*.toml"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        own = []
    return shipped + _read(own[:_MOST_OWN], own=True)


def _read(paths: list[Path], own: bool) -> list[ListedBattlefield]:
    found = []
    for path in paths:
        # One that cannot be read has its problems told when it is opened by name.
        with contextlib.suppress(BadFile):
            found.append(exhibit_of(path, own))
    return found


def exhibit_of(path: Path, own: bool = True) -> ListedBattlefield:
    """Raises BadFile, unless the scenario is merely unfinished."""
    scenario = read_scenario(path, unfinished=True)
    drafted = draft(scenario)
    return ListedBattlefield(path, scenario, drafted.board, not drafted.problems and drafted.has_foes, own)
