"""The dialog that takes a side's survivors on to another battlefield, or keeps them in the library."""

from functools import partial
from pathlib import Path

from game.board.board import Board
from game.board.piece import Piece
from game.files.editor_autosave import Origin
from game.files.problems import BadFile
from game.files.scenarios import Scenario, read_scenario
from game.files.scenarios.forces import Force
from game.files.scenarios.next_battle import next_battle, survives, survivors
from game.files.scenarios.reading import built_in_titles
from game.files.scenarios.wear import describe_wear
from game.files.spelling import Names
from game.folders import battlefields_folder
from game.ui.app import App
from game.ui.keeping_forces import ask_to_keep
from game.ui.kit import Action, Choice, Column, Dialog, Form, Switch, ask, choose_file, show_problems, styles
from game.ui.kit.canvas import Host
from game.ui.kit.desktop import starting_folder
from game.ui.loading import wait_for

_MOST_LISTED = 40


class NextBattleDialog(Dialog):
    def __init__(self, app: App, board: Board, side: str) -> None:
        super().__init__("The next battle", self._draw_body, width=620)
        self._app, self._board = app, board
        own = sorted(battlefields_folder().glob("*.[tT][oO][mM][lL]"))
        fields: dict[Path | None, str] = {path: f"{path.stem} (yours)" for path in own}
        for path, (name, game) in sorted(built_in_titles().items(), key=lambda each: each[1][1] != board.field.rules):
            fields[path] = name if game == board.field.rules else f"{name} ({game.replace('-', ' ')})"
        self._side = Choice("side", "Side", side, {name: name for name in board.field.teams})
        self._field = Choice("field", "Goes on to", next(iter(fields)), fields | {None: "Another file…"})
        self._rest = Switch("rest", "They rest first", tip="Their hit points and spells come back")
        self._fled = Switch("fled", "Those who ran away rejoin them")
        self._fled.when(lambda: any(survives(each, True) and not survives(each) for each in self._own()))
        self._form = Form([(self._side, self._field), self._rest, self._fled])
        self._known: tuple[object, Force | None] = (None, None)

    def _own(self) -> list[Piece]:
        return [piece for piece in self._board.pieces.values() if piece.side == self._side.value]

    @property
    def _force(self) -> Force | None:
        """None if nobody is left."""
        asked = (self._side.value, self._rest.value, self._fled.value)
        if asked != self._known[0]:
            is_left = any(survives(piece, self._fled.value) for piece in self._own())
            self._known = (asked, survivors(self._board, *asked) if is_left else None)
        return self._known[1]

    def buttons(self, host: Host) -> list[Action]:
        force = self._force
        keep = partial(ask_to_keep, self._app, force) if force else None
        return [
            Action("Keep in my library…", keep, tip="To put down whole in any battlefield", enabled=bool(force)),
            Action("Cancel", partial(host.dismiss, self)),
            Action("Go on", partial(self._go_on, force) if force else None, enabled=bool(force), primary=True),
        ]

    def _draw_body(self, column: Column) -> None:
        self._form.draw(column)
        members = self._force.members if self._force else ()
        column.heading(f"Survivors: {len(members)}")
        for each in members[:_MOST_LISTED]:
            row, hp = column.take(20, 0), each.entry.hp or each.max_hp
            column.ui.text_at_right(
                f"{hp} of {each.max_hp} hp", row, styles.WARN if each.entry.hp else styles.MUTED, 13
            )
            column.ui.text(each.entry.name, row)
            if wear := describe_wear(each.entry):
                column.paragraph(", ".join(wear), styles.MUTED, 12)
        if len(members) > _MOST_LISTED:
            column.paragraph(f"And {len(members) - _MOST_LISTED} more.", styles.MUTED, 13)
        column.space(8)
        text = "They take the place of a side's pieces. The battlefield opens in the editor, to be arranged and played."
        column.paragraph(text, styles.MUTED, 13)

    def _go_on(self, force: Force) -> None:
        if path := self._field.value:
            self._read(force, path)
        else:
            folder = battlefields_folder() if battlefields_folder().is_dir() else starting_folder()
            choose_file(self._app, "The next battlefield", folder, (".toml",), partial(self._read, force))

    def _read(self, force: Force, path: Path) -> None:
        refuse = partial(show_problems, self._app, f"{path.name} cannot be opened")
        read = partial(read_scenario, path, unfinished=True)
        wait_for(self._app, f"Opening {path.name}…", read, partial(self._choose_side, force), refuse)

    def _choose_side(self, force: Force, scenario: Scenario) -> None:
        sides = [side.name for side in scenario.sides]
        if namesake := Names(sides).find(force.name):
            self._open(force, scenario, namesake)
        else:
            text = f"{scenario.name} has no side called {force.name}. Whose pieces do the survivors replace?"
            rows = [Choice("side", "Side", None, sides)]
            ask(
                self._app,
                "Which side?",
                rows,
                lambda values: self._open(force, scenario, values["side"]),
                "Go on",
                text,
            )

    def _open(self, force: Force, scenario: Scenario, side: str) -> None:
        try:
            scenario, notes = next_battle(scenario, force, side)
        except BadFile as error:
            show_problems(self._app, f"The survivors do not fit {scenario.name}", error)
            return
        self._app.dismiss(self)
        self._app.navigator.edit(
            scenario, Origin(), " ".join([f"The survivors stand as {side}. Play when ready.", *notes])
        )
