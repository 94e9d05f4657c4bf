"""Who plays each side, and how."""

from game.board.battlefield import Seat
from game.players import PLAYERS
from game.ui.battle.battle_context import BattleContext
from game.ui.kit import Choice, Row, Values, ask

_REACTIONS = {"ask": "Ask", "always": "Always", "never": "Never"}
_DICE = {False: "Rolled for me", True: "Real dice"}


def ask_for_seats(context: BattleContext) -> None:
    seats = dict(context.battle.seats)

    def submit(values: Values) -> None:
        for side, seat in seats.items():
            chosen = Seat(values[f"player {side}"], values[f"reactions {side}"], values[f"dice {side}"])
            if chosen != seat:
                context.control.reseat(side, chosen)
        context.control.paused = False

    rows: list[Row] = []
    for side, seat in seats.items():
        names = {"computer": "Computer", **{name: f"Computer: {name}" for name in PLAYERS}}
        played_by = Choice(f"player {side}", "Played by", seat.player, {"human": "A person", **names})
        reactions = Choice(f"reactions {side}", "Attacks of opportunity", seat.reactions, _REACTIONS)
        rows += [side, (played_by, reactions, Choice(f"dice {side}", "Dice", seat.real_dice, _DICE))]
    ask(context.app, "Players and dice", rows, submit, width=780)
