"""The dialog that sets players, dice and options before a battle."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine.orders import Begin
from game.files.battles import new_battle
from game.files.editor_autosave import Origin
from game.files.problems import BadFile
from game.files.scenarios import Scenario
from game.render.pieces.icons import side_swatch
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Column,
    Form,
    Scroll,
    cancel_action,
    cut_left,
    cut_right,
    cut_top,
    draw_frame,
    show_problems,
    styles,
)
from game.ui.option_fields import dice_field, option_fields, player_field
from game.ui.start.battlefield_list import ListedBattlefield


class SetUp:
    def __init__(self, app: App, battlefield: ListedBattlefield) -> None:
        self._app, self._battlefield = app, battlefield
        sides = battlefield.scenario.sides
        self._players = [player_field("player", f"{side.name} is played by", side.player) for side in sides]
        self._dice = [dice_field(side.real_dice) for side in sides]
        self._options = Form(option_fields(battlefield.rules, battlefield.draft.board.field.options))
        self._description, self._choices = Scroll(), Scroll()

    def draw(self, ui: Canvas) -> None:
        actions = [
            cancel_action(ui.host, self, "Back"),
            *starting_actions(self._app, self._chosen, self._battlefield.origin),
        ]
        height = max(ui.px(390), self._choices.content_px)
        rect = draw_frame(ui, self._battlefield.scenario.name, (ui.px(920), height), actions)
        self._draw_description(ui, cut_left(rect, ui.px(400), ui.px(24)))
        with self._choices.column(ui, rect) as column:
            self._draw_sides(column)
            if self._options.fields:
                column.heading("Options")
                self._options.draw(column)
        if self._choices.content_px > height:
            ui.host.redraw()

    def _draw_description(self, ui: Canvas, rect: Rect) -> None:
        frame = cut_top(rect, min(ui.px(266), rect.h * 2 // 3), ui.px(8))
        self._battlefield.paint(frame.size)
        self._battlefield.draw(ui, frame)
        with self._description.column(ui, rect) as column:
            column.paragraph(self._battlefield.facts, styles.MUTED, 12)
            for warning in self._battlefield.draft.warnings:
                column.paragraph(warning, styles.WARN, 12)
            column.paragraph(self._battlefield.description)

    def _draw_sides(self, column: Column) -> None:
        ui, field = column.ui, self._battlefield.draft.board.field
        column.heading("Sides")
        for side, player, dice in zip(field.sides, self._players, self._dice, strict=True):
            ui.icon(side_swatch(field, side.name, ui.px(18)), row := column.take())
            dice_rect = cut_right(row, ui.px(110), ui.px(14))
            player.draw(ui, cut_right(row, ui.px(176), ui.px(8)))
            if player.value == "human":
                dice.draw(ui, dice_rect)
            ui.text(side.name, row)

    def _chosen(self) -> Scenario | None:
        if (options := self._options.values()) is None:
            return None
        scenario, usual = self._battlefield.scenario, self._battlefield.draft.board.field.options
        sides = tuple(
            side.model_copy(update={"player": player.value, "real_dice": dice.value and player.value == "human"})
            for side, player, dice in zip(scenario.sides, self._players, self._dice, strict=True)
        )
        changed = {name: value for name, value in options.items() if value != usual[name]}
        return scenario.model_copy(update={"sides": sides, "options": scenario.options | changed})


def starting_actions(app: App, chosen: Callable[[], Scenario | None], origin: Origin) -> list[Action]:
    """The buttons that edit or play a battlefield. `chosen` gives None while a choice is invalid."""

    def edit() -> None:
        if scenario := chosen():
            app.navigator.edit(scenario, origin)

    def play(begin: bool) -> None:
        if not (scenario := chosen()):
            return
        try:
            match = new_battle(scenario)
        except BadFile as error:
            show_problems(app, "These choices do not fit this battlefield", error)
            return
        if begin:
            match.give(Begin())
        app.leave(partial(app.navigator.play, match))

    return [
        Action("Edit", edit, tip="Change this battlefield in the editor, or save it"),
        Action("Deploy first", partial(play, False), tip="Place the pieces as you like, and then begin"),
        Action("Play", partial(play, True), primary=True),
    ]
