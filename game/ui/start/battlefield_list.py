"""The battlefields that the start screen offers, with their pictures."""

import contextlib
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pygame

from game.board.board import Board
from game.engine.ruleset import Ruleset
from game.files.editor_autosave import Origin, editor_autosaves
from game.files.problems import BadFile
from game.files.replacing import version_of
from game.files.scenarios import Draft, Scenario, built_in, draft, read_scenario
from game.files.spelling import counted
from game.folders import battlefields_folder
from game.render.table import picture
from game.rules import RULESETS
from game.rules.common.secrets import known_board
from game.ui.kit import Canvas, styles
from game.ui.loading import in_background


@dataclass
class ListedBattlefield:
    """A scenario that has been read, with the board that it makes and pictures of that."""

    origin: Origin
    scenario: Scenario
    draft: Draft
    _pictures: dict[tuple[int, int], pygame.Surface] = field(default_factory=dict)

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.draft.board.field.rules]

    @property
    def playable(self) -> bool:
        return not self.draft.problems and self.draft.has_foes

    @cached_property
    def shown(self) -> Board:
        """What the players will know at the start, so that choosing a battlefield does not give it away."""
        board = self.draft.board
        teams = board.field.teams
        heroes = (piece.side for piece in board.pieces.values() if piece.player_character)
        side = next(heroes, next(iter(teams), ""))
        return known_board(board, teams[side]) if side in teams else board

    @property
    def facts(self) -> str:
        width_in, height_in = self.draft.board.field.size
        unknown = len(self.draft.board.pieces) - len(self.shown.pieces)
        pieces = counted(len(self.scenario.pieces) - unknown, "piece")
        return f'{self.rules.title} · {pieces} · {width_in:.4g}" × {height_in:.4g}"'

    @property
    def description(self) -> str:
        """The scenario's description, or else each side's number of pieces."""
        board = self.shown
        sides = (f"{side.name}: {counted(board.pieces.fighting[side.name], 'piece')}." for side in board.field.sides)
        return self.scenario.description or " ".join(sides)

    def paint(self, size_px: tuple[int, int]) -> None:
        """Makes the picture at a size, which is slow. The last two sizes are kept: a card's and the set-up's."""
        if size_px not in self._pictures:
            made = picture(self.rules, self.shown, size_px, named=False)
            self._pictures = dict([*self._pictures.items()][-1:]) | {size_px: made}

    def draw(self, ui: Canvas, rect: pygame.Rect) -> bool:
        """Shows the best picture that there is. Returns whether it was made for this size."""
        if made := self._pictures.get(rect.size):
            ui.surface.blit(made, rect)
            return True
        ui.box(rect, styles.BACK, 0)
        if other := next(iter(self._pictures.values()), None):
            place = other.get_rect().fit(rect)
            ui.surface.blit(pygame.transform.scale(other, place.size), place)
        return False


def read_battlefield(path: Path) -> ListedBattlefield:
    """Raises BadFile, unless the scenario is merely unfinished."""
    origin = Origin(path, version_of(path))
    scenario = read_scenario(path, unfinished=True)
    return ListedBattlefield(origin, scenario, draft(scenario))


@dataclass(eq=False)
class Listing:
    """A file on the start screen. The user's own are read in another thread, once they come into view."""

    path: Path
    group: str = "Yours"
    battlefield: ListedBattlefield | None = None
    teaches: bool = False
    autosaved: bool = False
    size_bytes: int = 0
    error: str = ""
    """Why it cannot be read."""

    def start_reading(self) -> Future[None]:
        return in_background(self._read)

    def _read(self) -> None:
        try:
            self.battlefield = read_battlefield(self.path)
        except BadFile as error:
            self.error = error.problems[0].cause


def listings() -> list[Listing]:
    """The user's unsaved and saved battlefields, newest first, and then the built-in ones."""
    saved = battlefields_folder().glob("*.[tT][oO][mM][lL]")
    return [*_own(editor_autosaves(), autosaved=True), *_own(saved, autosaved=False), *_built_in()]


def _own(paths: Iterable[Path], autosaved: bool) -> list[Listing]:
    stats = {}
    for path in paths:
        with contextlib.suppress(OSError):
            if path.is_file() and not path.name.startswith("."):
                stats[path] = path.stat()
    newest = sorted(stats, key=lambda path: -stats[path].st_mtime)
    return [Listing(path, autosaved=autosaved, size_bytes=stats[path].st_size) for path in newest]


def _built_in() -> list[Listing]:
    """Each game's battlefield with the most hints comes first, and then the rest by game and size."""
    battlefields = {path: read_battlefield(path) for path in built_in().values()}
    by_size = sorted(battlefields, key=lambda path: len(battlefields[path].scenario.pieces))
    found = []
    for rules in RULESETS.values():
        hints = {path: len(battlefields[path].scenario.hints) for path in by_size if battlefields[path].rules is rules}
        teacher = max(filter(hints.get, hints), key=hints.__getitem__, default=None)
        found += [Listing(path, f"{rules.title}s", battlefields[path], path == teacher) for path in hints]
    return sorted(found, key=lambda each: not each.teaches)
