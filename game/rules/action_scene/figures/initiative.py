"""Initiative, rolled anew in every round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from game.board.board import Board
from game.board.dice import Dice
from game.board.events import InitiativeSet, Noted
from game.board.piece import Piece
from game.engine.plans import arithmetic
from game.engine.play import Play, Steps, roll
from game.rules.action_scene.chits import INDIVIDUAL
from game.rules.action_scene.figures.stats import able, dexterity
from game.rules.common import fog

METHODS = ("automatic", "sides", "individual")

_D6 = Dice(1, 6)
_D12 = Dice(1, 12)


def choose_method(play: Play) -> None:
    """Chooses between side and individual initiative. It is done once, so that losses do not change it.

    The choice must not tell how many figures a side has in hiding, or in the fog.
    """
    board = play.board
    method = board.field.options.get("initiative", METHODS[0])
    in_view = Counter(piece.side for piece in board.on_table() if piece.fighting and not piece.hidden)
    one_alone = 1 in in_view.values() and not fog.is_on(board)
    play.lay(None, {INDIVIDUAL: method == "individual" or (method == "automatic" and one_alone) or None})


def roll_initiative(play: Play) -> Steps[None]:
    figures = [piece for piece in play.board.on_table() if piece.fighting]
    if INDIVIDUAL in play.board.chits:
        for piece in figures:
            yield from _roll_for(play, piece)
        return
    for side in play.board.field.sides:
        yield from _roll_for_side(play, side.name, [piece for piece in figures if piece.side == side.name])


def join(play: Play, name: str) -> Steps[None]:
    """A newcomer rolls for itself, or takes its side's count."""
    piece = play[name]
    friends = [other for other in play.board.on_table() if other.side == piece.side and other.acts_on is None]
    counts = [other.initiative for other in friends if other.fighting and other.initiative is not None]
    if INDIVIDUAL in play.board.chits or piece.acts_on is not None:
        yield from _roll_for(play, piece)
    elif counts:
        play.record(InitiativeSet(name, counts[0]))
    else:
        yield from _roll_for_side(play, piece.side, [piece])


def count_of(piece: Piece) -> int:
    return piece.initiative or 0


def is_tie(board: Board, count: int) -> bool:
    """Whether enemies share the count. One who cannot act, is hidden, or is lost in the fog makes no tie."""
    teams = board.field.teams
    level = [piece for piece in board.on_table() if able(piece) and not piece.hidden and count_of(piece) == count]
    if not fog.is_on(board):
        return len({teams[piece.side] for piece in level}) > 1
    return any(board.are_enemies(*pair) and fog.in_touch(board, *pair) for pair in combinations(level, 2))


def _roll_for(play: Play, piece: Piece) -> Steps[None]:
    name, count = piece.name, piece.acts_on
    text = f"{name}: initiative fixed at {count}."
    if count is None:
        face, bonus = (yield from roll(piece.side, f"{name}'s initiative", _D12)), dexterity(piece.creature)
        count = face + bonus
        text = f"{name}: initiative {arithmetic(face, bonus) if bonus else count}."
    play.record(InitiativeSet(name, count, text=text, rule="initiative"))


def _roll_for_side(play: Play, side: str, figures: Sequence[Piece]) -> Steps[None]:
    if rolling := [piece for piece in figures if piece.acts_on is None]:
        count = yield from roll(side, f"initiative for {side}", _D6)
        play.record(Noted(text=f"{side}: initiative {count}.", rule="initiative"))
        for piece in rolling:
            play.record(InitiativeSet(piece.name, count))
    for piece in figures:
        if piece.acts_on is not None:
            yield from _roll_for(play, piece)
