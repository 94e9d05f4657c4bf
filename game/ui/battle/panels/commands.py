"""The screen's own buttons and its menu, which are there whatever the battle waits for."""

from dataclasses import replace
from functools import partial

from game.ui.battle.dialogs import storing
from game.ui.battle.dialogs.help import show_help
from game.ui.battle.dialogs.seats import ask_for_seats
from game.ui.battle.modes.measuring import Measuring
from game.ui.battle.modes.mode import Mode
from game.ui.battle.modes.replaying import replay_action
from game.ui.battle.modes.suggesting import suggest_action
from game.ui.battle.panels.strip import show_order
from game.ui.battle.stage import Stage
from game.ui.kit import Action


def history(stage: Stage) -> list[Action]:
    return [
        Action("Undo", stage.control.undo, "ctrl+z", enabled=stage.control.can_undo),
        Action("Redo", stage.control.redo, "ctrl+y", enabled=stage.control.can_redo),
    ]


def tools(stage: Stage, mode: Mode) -> list[Action]:
    measuring = isinstance(mode, Measuring)
    measure = mode.cancel if measuring else lambda: mode.open(Measuring(mode))
    return [
        Action("Measure", measure, "m", "A ruler, in inches and feet", on=measuring),
        _switch(stage, "Threats", "threats", "t", "Where the enemy can strike on its next go"),
        replace(_switch(stage, "Hand", "hand", "g", "The game master's hand"), enabled=stage.battle.board.begun),
        Action("Help", partial(show_help, stage), "f1", "The controls and the rules"),
    ]


def menu(stage: Stage, mode: Mode) -> list[Action | None]:
    app = stage.app
    return [
        Action("Save", partial(storing.save, stage), "ctrl+s"),
        Action("Save as…", partial(storing.save_as, stage), "ctrl+shift+s"),
        Action("Open…", app.navigator.ask_to_open, "ctrl+o"),
        None,
        Action("Players and dice…", partial(ask_for_seats, stage), "ctrl+p"),
        suggest_action(mode),
        replay_action(mode),
        Action("Battle report…", partial(storing.export_report, stage), "ctrl+e"),
        Action("Counters to print…", partial(storing.export_counters, stage), "ctrl+shift+p"),
        None,
        Action("Settings…", app.navigator.show_settings, "ctrl+,"),
        Action("Rules…", partial(show_help, stage, rules=True), "shift+f1"),
        Action(app.back_label, app.leave_screen, "ctrl+w"),
        Action("Quit", app.quit, "ctrl+q"),
    ]


def view_menu(stage: Stage, mode: Mode) -> list[Action | None]:
    app, camera, piece = stage.app, stage.camera, mode.piece
    centre = partial(camera.look_at, piece.at) if piece else None
    return [
        _switch(stage, "Reach and arcs", "zones", "r"),
        _switch(stage, "Reachable ground", "ground", "shift+r"),
        _switch(stage, "Trails", "trails", "shift+t", "Each piece's last move"),
        Action("Order of play…", partial(show_order, stage, mode.board), "ctrl+i", enabled=mode.board.begun),
        _switch(stage, "Side panel", "sidebar", "l"),
        None,
        *stage.view.actions(),
        Action("Fit the pieces", partial(camera.fit_pieces, mode.board), "home"),
        Action("Centre on the active piece", centre, "c", enabled=bool(piece)),
        Action("True inches", partial(camera.zoom_to, app.settings.pixels_per_inch), "ctrl+1", "Set up under Settings"),
        Action("Full screen", app.toggle_full_screen, "f11", on=app.full_screen),
    ]


def _switch(stage: Stage, label: str, name: str, key: str, tip: str = "") -> Action:
    return Action(label, partial(stage.switches.flip, name), key, tip, on=getattr(stage.switches, name))
