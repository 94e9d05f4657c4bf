"""The victory screen."""

from collections.abc import Sequence
from functools import partial

from game.board.battlefield import Side
from game.board.board import DRAW, Board
from game.board.events import Won
from game.render.icons import side_swatch
from game.render.theme import side_style
from game.ui.battle.stage import Stage
from game.ui.kit import Action, Column, Dialog, cut_left, look


def headline(board: Board) -> str:
    return "A draw" if board.winner == DRAW else f"Victory for {board.winner}"


def show_result(stage: Stage, actions: Sequence[Action]) -> None:
    lines = reversed(stage.sitting.chronicle.lines)
    verdict = next((line.event.text for line in lines if isinstance(line.event, Won)), "")
    board = stage.match.board
    title = f"{board.field.name or 'The battle'} ends in {stage.rules.turn_word} {board.turn}"
    stage.app.open(Dialog(title, partial(_draw, board, verdict), actions, width=600))


def _draw(board: Board, verdict: str, column: Column) -> None:
    winners = [side for side in board.field.sides if side.team == board.winner]
    color = side_style(board.field, winners[0].name).light if winners else look.TEXT
    column.ui.text(headline(board), column.take(52), color, 34, bold=True)
    column.paragraph(verdict, look.MUTED)
    for side in board.field.sides:
        column.space(8)
        _draw_side(board, side, column)
    column.space(8)


def _draw_side(board: Board, side: Side, column: Column) -> None:
    ui = column.ui
    pieces = [piece for piece in board.pieces.values() if piece.side == side.name]
    left = [piece for piece in pieces if piece.fighting]
    share = sum(piece.hp for piece in left) / max(1, sum(piece.max_hp for piece in pieces))
    row = column.take(22, 4)
    ui.surface.blit(side_swatch(board.field, side.name, row.h), cut_left(row, row.h, ui.px(8)))
    tally = f"{len(left)} of {len(pieces)} still fighting, {share:.0%} of full strength"
    row.w -= ui.text(tally, row, look.MUTED, 13, align="right").w + ui.px(8)
    ui.text(side.name, row, bold=True)
    ui.meter(column.take(8), share, side_style(board.field, side.name).color)
