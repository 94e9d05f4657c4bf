"""The players by name."""

from collections.abc import Callable, Mapping

from game.board.board import Board
from game.board.viewer import viewer_of
from game.engine.orders import Order
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.players import random_player, rusher, tactician, unseen
from game.players.doors import door_order
from game.players.tactician import style
from game.rules.common.secrets import known_board, known_decision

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

    A player keeps no memory and is shown neither the dice nor what its side does not know: the same view gives the
    same order. `choice_seed` varies the choices of `random`.
    """
    known = known_board(board, board.field.teams[decision.side])
    answer = PLAYERS[DEFAULT_PLAYER if player == "computer" else player]
    if viewer_of(known) is None:
        return answer(rules, board, decision, choice_seed)
    decision = known_decision(rules, known, decision)
    piece = known.pieces[decision.piece]

    def answer_on(shown: Board) -> Order:
        return answer(rules, shown, decision, choice_seed)

    if player == "random" or decision.reaction:
        return answer_on(known)
    if piece.hidden:
        return unseen.from_hiding(rules, known, decision, answer_on)
    if not any(known.enemies_of(piece)) and unseen.must_search(rules, known, piece):
        return unseen.searching(rules, known, decision, answer_on)
    return answer_on(known)
