"""Who plays each side, and how."""

from game.board.battlefield import Seat
from game.ui.battle.battle_context import BattleContext
from game.ui.kit import Choice, Row, Values, ask
from game.ui.option_fields import REACTIONS, player_field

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
        played_by = player_field(f"player {side}", "Played by", seat.player, every_player=True)
        reactions = Choice(f"reactions {side}", "Attacks of opportunity", seat.reactions, REACTIONS)
        rows += [side, (played_by, reactions, Choice(f"dice {side}", "Dice", seat.real_dice, _DICE))]
    ask(context.app, "Players and dice", rows, submit, width=780)
