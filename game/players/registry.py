"""The players by name."""

from collections.abc import Callable, Mapping

from game.board.board import Board
from game.engine.orders import Order
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.players import random_player, rusher, tactician
from game.players.doors import door_order
from game.players.tactician import style

Player = Callable[[Ruleset, Board, Decision, int], Order]


def _through_doors(fight: Callable[[Ruleset, Board, Decision], Order]) -> Player:
    return lambda rules, board, decision, _: door_order(rules, board, decision) or fight(rules, board, decision)


def _tactician(temper: style.Style) -> Player:
    return _through_doors(lambda rules, board, decision: tactician.choose(rules, board, decision, temper))


PLAYERS: Mapping[str, Player] = {
    "tactician": _tactician(style.BALANCED),
    "cautious": _tactician(style.CAUTIOUS),
    "bold": _tactician(style.BOLD),
    "easy": _tactician(style.EASY),
    "rusher": _through_doors(rusher.choose),
    "random": random_player.choose,
}
DEFAULT_PLAYER = "tactician"


def choose(player: str, rules: Ruleset, board: Board, decision: Decision, choice_seed: int = 0) -> Order:
    """A legal answer to the decision from one of `PLAYERS`, or from the default for `computer`.

    A player keeps no memory and is never shown the dice: the same board gives the same order. `choice_seed` varies
    the choices of `random`.
    """
    return PLAYERS[DEFAULT_PLAYER if player == "computer" else player](rules, board, decision, choice_seed)
