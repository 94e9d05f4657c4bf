"""The question put to a piece that may strike during an enemy's go."""

from game.board.piece import Piece
from game.engine.orders import Hold, Strike
from game.engine.play import Steps, ask
from game.engine.prompts import Decision, Offer


def ask_to_strike(striker: Piece, target: str, question: str, strike_hint: str, hold_hint: str) -> Steps[Strike | None]:
    """The order to strike, or None if the piece holds."""
    name = striker.name
    offers = (Offer("Strike", Strike(name), hint=strike_hint, usual=True), Offer("Hold", Hold(name), hint=hold_hint))
    answer = yield from ask(Decision(striker.side, name, question, offers, reaction=True, about=target))
    return answer if isinstance(answer, Strike) else None
