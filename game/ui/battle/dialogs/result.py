"""The victory screen, and the form that ends a battle by agreement."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain

from game.board.board import DRAW, Board
from game.board.events import HitPointsChanged, Won
from game.board.progress import outcome
from game.control import SideView
from game.engine.orders import CallDraw, DeclareWinner
from game.render.pieces.icons import side_swatch
from game.render.theme import side_style
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.panels.objectives import aim_rows, score_line
from game.ui.battle.strength import SideStrength, side_strengths
from game.ui.kit import Action, Choice, Column, Dialog, Values, ask, styles

_MOST_NAMED = 6


def headline(board: Board) -> str:
    return "A draw" if board.winner == DRAW else f"Victory for {board.winner}"


def ask_for_winner(context: BattleContext) -> None:
    def submit(values: Values) -> None:
        context.submit(CallDraw() if values["winner"] == DRAW else DeclareWinner(values["winner"]))

    results = {team: team for team in context.battle.board.field.teams.values()} | {DRAW: "A draw"}
    text = "The result goes into the log. You can undo it, or play on."
    ask(context.app, "End the battle", [Choice("winner", "Winner", None, results)], submit, "End it", text)


def show_result(context: BattleContext, actions: Sequence[Action]) -> None:
    lines = reversed(context.battle.log.lines)
    verdict = next((line.event.text for line in lines if isinstance(line.event, Won)), "")
    board = context.battle.board
    title = f"{board.field.name or 'The battle'} ends in {context.rules.turn_word} {board.turn}"
    sides = [(side, _remarks(context.battle, side.name)) for side in side_strengths(board)]
    context.app.open(Dialog(title, partial(_draw, board, verdict, context.rules.turn_word, sides), actions, width=820))


def _remarks(battle: SideView, side: str) -> list[str]:
    """The piece that dealt the most damage, and the pieces that were lost."""
    pieces = {name: piece for name, piece in battle.board.pieces.items() if piece.side == side}
    dealt: Counter[str] = Counter()
    for event in chain.from_iterable(map(battle.events_of, range(battle.orders))):
        if isinstance(event, HitPointsChanged) and event.change < 0 and event.by and event.by in pieces:
            dealt[event.by] -= event.change
    remarks = [f"{name} dealt the most damage ({damage})." for name, damage in dealt.most_common(1)]
    gone = (piece for piece in pieces.values() if not piece.in_battle and piece.state != "escaped")
    if lost := [f"{piece.name} ({piece.state})" for piece in gone]:
        more = f" and {len(lost) - _MOST_NAMED} more" if len(lost) > _MOST_NAMED else ""
        remarks.append(f"Lost: {', '.join(lost[:_MOST_NAMED])}{more}.")
    return remarks


def _draw(
    board: Board, verdict: str, turn_word: str, sides: Sequence[tuple[SideStrength, list[str]]], column: Column
) -> None:
    ui = column.ui
    winners = [side for side in board.field.sides if side.team == board.winner]
    color = side_style(board.field, winners[0].name).light if winners else styles.TEXT
    ui.text(headline(board), column.take(52), color, 34, bold=True)
    column.paragraph(verdict, styles.MUTED)
    if points := score_line(board):
        ui.text(points, column.take(24), styles.ACCENT, 16, bold=True)
    for number, aim in enumerate(aim_rows(board, turn_word)[: len(board.field.objectives)]):
        column.paragraph(f"{aim.text}: {outcome(board, number)}", aim.color, 13)
    for side, remarks in sides:
        column.space(8)
        row = column.take(22, 4)
        ui.icon(side_swatch(board.field, side.name, row.h), row)
        ui.text_at_right(side.in_words, row, size=13)
        ui.text(side.title, row, bold=True)
        ui.meter(column.take(8), side.share, side_style(board.field, side.name).color)
        column.paragraph(" ".join(remarks), styles.MUTED, 13)
    column.space(8)
