"""Who has won."""

from collections import Counter
from collections.abc import Callable, Collection
from fractions import Fraction

from game.board.board import DRAW, Board
from game.board.chits import Count, chit, chit_family
from game.board.events import PlayedOn, Won
from game.board.piece import Piece
from game.engine.play import Play
from game.engine.refusal import Refusal
from game.rules.common.conditions import marked

_STARTED_WITH = chit_family("started with", Count)
_UNCOUNTED = chit("uncounted")
"""The chit of a piece that has not been on the table since the battle began."""


def count_in(play: Play, name: str | None = None) -> None:
    """Adds one piece's hit points, or everyone's, to what its side is judged against at the turn limit.

    A piece that is off the table is counted when it first comes on.
    """
    brought: Counter[str] = Counter()
    for piece in [play[name]] if name else play.board.pieces.values():
        play.lay(piece.name, {_UNCOUNTED: None if piece.on_table else True})
        if piece.on_table:
            brought[f"{_STARTED_WITH} {piece.side}"] += piece.hp
    play.lay(None, {chit: int(play.board.chits.get(chit, 0)) + hp for chit, hp in brought.items()})


def count_in_if_back(play: Play, name: str) -> None:
    """Counts a piece that has come onto the table for the first time."""
    if play[name].has(_UNCOUNTED):
        count_in(play, name)


def judge(play: Play, beaten: Collection[str] = ()) -> bool:
    """Ends the battle if one team or none is left. Sides in `beaten` are out although they have pieces."""
    board = play.board
    if board.winner or board.played_on:
        return bool(board.winner)
    teams = _teams_standing(board, beaten)
    if len(teams) == 1:
        play.record(Won(teams[0], text=f"{teams[0]} won: no enemy is left in the fight.", rule="victory"))
    elif not teams:
        call_draw(play, "nobody is left in the fight")
    return len(teams) <= 1


def judge_turn_limit(play: Play, turn_word: str, beaten: Collection[str] = ()) -> bool:
    """Ends the battle if the turn that has just ended was the last."""
    board = play.board
    if board.played_on or board.field.turn_limit is None or board.turn < board.field.turn_limit:
        return False
    shares = {team: _share(board, team) for team in _teams_standing(board, beaten)}
    best = [team for team, share in shares.items() if share == max(shares.values())]
    figures = ", ".join(f"{team} {float(share):.1%}" for team, share in shares.items())
    reason = f"{turn_word} {board.turn} was the last. Starting hit points still on the table: {figures}"
    if len(best) == 1:
        play.record(Won(best[0], text=f"{best[0]} won: {reason}.", rule="victory"))
    else:
        call_draw(play, reason)
    return True


def felled_sides(board: Board, goes_to_come: Callable[[Piece], int]) -> list[str]:
    """Those with only felled pieces, none of which will be up within `goes_to_come`, by the end of the next turn."""
    helpless: Counter[str] = Counter()
    for piece in (board.pieces[name] for name in board.pieces.with_conditions):
        if piece.fighting and (felled := marked(piece, "felled")):
            in_time = felled.until_turn is not None and felled.until_turn <= board.turn + 1
            in_time = in_time or (felled.goes is not None and felled.goes <= goes_to_come(piece))
            helpless[piece.side] += not (piece.hp and (in_time or felled.escape))
    return [side for side, count in helpless.items() if count == board.pieces.fighting[side]]


def call_draw(play: Play, reason: str) -> None:
    play.record(Won(DRAW, text=f"A draw: {reason}.", rule="victory"))


def play_on(play: Play) -> None:
    if play.board.winner is None:
        raise Refusal("The battle has no result yet.", "victory")
    play.record(PlayedOn(text="The players played on.", rule="victory"))


def _teams_standing(board: Board, beaten: Collection[str]) -> list[str]:
    fighting = board.pieces.fighting
    sides = (side for side in board.field.sides if fighting[side.name] and side.name not in beaten)
    return list(dict.fromkeys(side.team for side in sides))


def _share(board: Board, team: str) -> Fraction:
    sides = [side.name for side in board.field.sides if side.team == team]
    started = sum(int(board.chits.get(f"{_STARTED_WITH} {side}", 0)) for side in sides)
    return Fraction(sum(piece.hp for piece in board.on_table() if piece.side in sides), max(1, started))
