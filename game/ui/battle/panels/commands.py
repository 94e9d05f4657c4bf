"""The top bar's buttons and menus, which every mode has."""

from dataclasses import replace
from functools import partial

from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs import battle_files, exports
from game.ui.battle.dialogs.help import show_help
from game.ui.battle.dialogs.result import ask_for_winner
from game.ui.battle.dialogs.seats import ask_for_seats
from game.ui.battle.dialogs.views import view_actions
from game.ui.battle.modes.measuring import Measuring
from game.ui.battle.modes.mode import Mode
from game.ui.battle.modes.ordering import finishing_actions
from game.ui.battle.modes.replaying import replay_action
from game.ui.battle.modes.suggesting import suggest_action
from game.ui.battle.panels.strip import show_order
from game.ui.kit import Action


def history(context: BattleContext) -> list[Action]:
    return [
        Action("Undo", context.control.undo, "ctrl+z", enabled=context.control.can_undo),
        Action("Redo", context.control.redo, "ctrl+y", enabled=context.control.can_redo),
    ]


def tools(context: BattleContext, mode: Mode) -> list[Action]:
    measuring = isinstance(mode, Measuring)
    measure = mode.cancel if measuring else lambda: mode.open(Measuring(mode))
    return [
        Action("Measure", measure, "m", "A ruler, in inches and feet", on=measuring),
        _switch(context, "Threats", "threats", "t", "Where the enemy can strike on its next go"),
        replace(_switch(context, "Hand", "hand", "g", "The game master's hand"), enabled=context.battle.board.begun),
        Action("Dice", partial(context.dice_roller.open, context.app), "ctrl+d", "Roll any dice"),
        Action("Help", partial(show_help, context), "f1", "The controls and the rules"),
    ]


def menu(context: BattleContext, mode: Mode) -> list[Action | None]:
    app, board = context.app, context.battle.board
    in_play = board.begun and not board.winner
    return [
        Action("Open…", app.navigator.ask_to_open, "ctrl+o"),
        Action("Save", partial(battle_files.save, context), "ctrl+s"),
        Action("Save as…", partial(battle_files.save_as, context), "ctrl+shift+s"),
        None,
        suggest_action(mode),
        *finishing_actions(context),
        Action("Players and dice…", partial(ask_for_seats, context), "ctrl+p"),
        Action(
            "End the battle…", partial(ask_for_winner, context), tip="Agree on a winner, or a draw", enabled=in_play
        ),
        None,
        replay_action(mode),
        Action("Battle report…", partial(exports.export_report, context), "ctrl+e"),
        Action("Counters to print…", partial(exports.export_counters, context), "ctrl+shift+p"),
        None,
        Action("Rules…", partial(show_help, context, rules=True), "shift+f1"),
        Action("Settings…", app.navigator.show_settings, "ctrl+,"),
        Action(app.back_label, app.leave_screen, "ctrl+w"),
        Action("Quit", app.quit, "ctrl+q"),
    ]


def view_menu(context: BattleContext, mode: Mode) -> list[Action | None]:
    app, camera, piece = context.app, context.camera, mode.piece
    centre = partial(camera.look_at, piece.at) if piece else None
    return [
        _switch(context, "Reach and arcs", "zones", "r"),
        _switch(context, "Reachable ground", "ground", "shift+r"),
        _switch(context, "Trails", "trails", "shift+t", "Each piece's last move"),
        _switch(context, "Side panel", "sidebar", "l"),
        None,
        Action("Order of play…", partial(show_order, context, mode.board), "ctrl+i", enabled=mode.board.begun),
        *view_actions(context),
        None,
        *context.view.actions(),
        Action("Fit the pieces", partial(camera.fit_pieces, mode.board), "home"),
        Action("Centre on the active piece", centre, "c", enabled=bool(piece)),
        Action(
            "True inches",
            partial(camera.zoom_to, app.settings.pixels_per_inch * app.density),
            "ctrl+1",
            "Set up under Settings",
        ),
        Action("Full screen", app.toggle_full_screen, "f11", on=app.full_screen),
    ]


def _switch(context: BattleContext, label: str, name: str, key: str, tip: str = "") -> Action:
    return Action(label, partial(context.switches.flip, name), key, tip, on=getattr(context.switches, name))
