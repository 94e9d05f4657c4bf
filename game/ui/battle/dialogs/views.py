"""Choosing whose view is shown: on this screen, and in the players' window."""

import math
from dataclasses import replace
from functools import partial

import pygame

from game.board.board import Board
from game.control import GAME_MASTER
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.players_window import PlayersWindow, Showing
from game.ui.kit import Action, Choice, Number, Row, Switch, Values, ask


def view_name(board: Board, seat: str | None) -> str:
    return "Everything" if seat is GAME_MASTER else f"As {board.field.teams[seat]} sees it"


def view_names(board: Board) -> dict[str | None, str]:
    """The game master's view, and each team's by one of its sides."""
    return {seat: view_name(board, seat) for seat in (GAME_MASTER, *_teams(board))}


def view_actions(context: BattleContext) -> list[Action]:
    """For the View menu. A battle with no secrets looks the same to everyone."""
    board, screen = context.battle.board, context.screen
    seats = (GAME_MASTER, *screen.people) if screen.keeps_secrets else ()
    shown = view_name(board, context.battle.side)
    return [
        Action("Players' window…", partial(ask_for_players_window, context), "ctrl+t", "For a television or projector"),
        *(
            Action(name, partial(context.show_as, seat), on=name == shown)
            for seat in seats
            for name in [view_name(board, seat)]
        ),
    ]


def players_window(context: BattleContext) -> PlayersWindow | None:
    window = context.app.second_window
    return window if isinstance(window, PlayersWindow) else None


def take_players_window(context: BattleContext) -> None:
    """Turns an open players' window to this battle."""
    if window := players_window(context):
        board = context.control.view(GAME_MASTER).board
        # A side's name may be the players' in one battle and the monsters' in the next.
        side = _players_side(context, board, window.showing.side)
        window.show(context.control, replace(window.showing, side=side))
        context.show_as(GAME_MASTER)


def release_players_window(context: BattleContext) -> None:
    if (window := players_window(context)) and window.control is context.control:
        window.show(None)


def ask_for_players_window(context: BattleContext) -> None:
    app, board, window = context.app, context.battle.board, players_window(context)
    sizes = pygame.display.get_desktop_sizes()
    now = window.showing if window else Showing(_players_side(context, board), len(sizes) - 1, len(sizes) > 1)
    display = min(now.display, len(sizes) - 1)

    def submit(values: Values) -> None:
        diagonal_in = values.pop("diagonal")
        pixels_per_inch = math.hypot(*sizes[values["display"]]) / diagonal_in if diagonal_in else None
        showing, old = Showing(**values, pixels_per_inch=pixels_per_inch), players_window(context)
        if old is None or old.showing.display != showing.display:
            app.close_second_window()
            app.second_window = old = PlayersWindow(app, showing)
            if len(sizes) > 1:
                # On a single display this would put the new window out of sight.
                app.window.focus()
        old.show(context.control, showing)
        context.show_as(GAME_MASTER)

    displays = {number: f"Display {number + 1}, {width} × {height}" for number, (width, height) in enumerate(sizes)}
    diagonal = round(math.hypot(*sizes[display]) / now.pixels_per_inch, 1) if now.pixels_per_inch else None
    true_tip = "Give the screen's diagonal, and an inch of the table is an inch on it, for real figures"
    rows: list[Row] = [
        Choice("side", "Shows the view of", now.side, _teams(board)),
        Choice("display", "On", display, displays),
        Switch("full_screen", "Full screen", now.full_screen),
        Switch("in_words", "Enemies' stats as words, such as “wounded”", now.in_words),
        Switch("follows", "Follow the action", now.follows, tip="Otherwise drag the table in that window"),
        Number(
            "diagonal", "True inches, on a screen of", diagonal, 7, 200,
            whole=False, optional=True, placeholder="inches across; none to fit", tip=true_tip,
        ),
    ]  # fmt: skip
    extra = [Action("Close it", app.close_second_window)] if window else []
    text = "It has no controls. This window then shows everything, and marks what the players cannot see."
    ask(app, "The players' window", rows, submit, "Change it" if window else "Open it", text, extra, 540)


def _teams(board: Board) -> dict[str, str]:
    """Each team, by its first side."""
    firsts = {team: side for side, team in reversed(list(board.field.teams.items()))}
    return {side: team for side, team in board.field.teams.items() if firsts[team] == side}


def _players_side(context: BattleContext, board: Board, last: str = "") -> str:
    """A side with players' characters, or else the one that was shown last, or else the first that a person plays."""
    heroes = (piece.side for piece in board.pieces.values() if piece.player_character)
    side = next(
        heroes, last if last in board.field.teams else next(iter(context.screen.people), board.field.sides[0].name)
    )
    return next(first for first, team in _teams(board).items() if team == board.field.teams[side])
