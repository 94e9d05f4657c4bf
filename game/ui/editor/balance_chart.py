"""The charts of a balance check: who wins, how long it takes, and how each piece fares."""

import math

from pygame import Rect

from game.board.battlefield import Battlefield
from game.players import Balance
from game.players.balance import wilson
from game.render.pieces.icons import side_swatch
from game.render.theme import Color, side_style
from game.ui.kit import Canvas, Column, Scroll, columns, cut_bottom, cut_left, cut_right, cut_top, styles

# A team is favoured once it wins this many times its even share of the decided battles: 65% between two.
_FAVOURED = 1.3
_FEWEST_BATTLES = 20
_MOST_BARS = 20


def verdict(balance: Balance) -> str:
    best = max(balance.teams, key=lambda team: team.wins)
    decided = 1 - balance.draws / balance.battles
    if balance.battles < _FEWEST_BATTLES:
        return "It is too early to tell."
    if decided < 0.5:
        return "Most battles are drawn."
    limit = _FAVOURED * decided / len(balance.teams)
    if best.share <= limit:
        return "It is a fair fight." if best.high <= limit else "It looks fair, so far as these battles tell."
    return f"{best.name} is favoured." if best.low > limit else f"{best.name} seems to be favoured."


def is_clear(balance: Balance) -> bool:
    """Whether the verdict no longer hedges. It is looked at every tenth battle, as each look is a chance to err."""
    if balance.battles < _FEWEST_BATTLES or balance.battles % 10:
        return False
    best, decided = max(balance.teams, key=lambda team: team.wins), 1 - balance.draws / balance.battles
    limit = _FAVOURED * decided / len(balance.teams)
    return wilson(balance.draws, balance.battles)[0] > 0.5 or (decided >= 0.5 and not best.low <= limit < best.high)


def draw_wins(column: Column, balance: Balance, field: Battlefield) -> None:
    ui = column.ui
    column.heading("Wins, with the 95% interval")
    for team in balance.teams:
        side = next(side.name for side in field.sides if side.team == team.name)
        row = column.take(22, 2)
        _draw_name(ui, row.move_to(w=row.w - ui.px(140)), field, side, team.name)
        ui.text(f"{team.share:.0%}  ({team.low:.0%} to {team.high:.0%})", row, align="right")
        track = column.take(16, 10)
        ui.meter(track, team.share, side_style(field, side).color)
        low, high = (track.x + round((track.w - ui.px(2)) * share) for share in (team.low, team.high))
        ui.box(Rect(low, track.centery - ui.px(1), high - low, ui.px(2)), styles.TEXT, 0)
        for x in (low, high):
            ui.box(Rect(x, track.y + ui.px(3), ui.px(2), track.h - 2 * ui.px(3)), styles.TEXT, 0)
    if balance.draws:
        column.paragraph(f"{balance.draws / balance.battles:.0%} of the battles were drawn.", styles.MUTED, 13)


def draw_lengths(column: Column, balance: Balance, word: str) -> None:
    """How many battles ended in each turn. Turns share a bar where there are many."""
    ui = column.ui
    column.heading(f"Length: {balance.mean_turns:.1f} {word}s on average")
    step = math.ceil(max(balance.lengths) / _MOST_BARS) or 1
    spans = [range(first, first + step) for first in range(1, max(8, *balance.lengths) + 1, step)]
    counts = [sum(balance.lengths.get(turn, 0) for turn in span) for span in spans]
    for span, count, cell in zip(spans, counts, columns(column.take(130), len(spans), ui.px(3)), strict=True):
        when = f"{word} {span[0]}" if step == 1 else f"{word}s {span[0]} to {span[-1]}"
        hovered = ui.control("", cell, tip=f"{count:,} ended in {when}")
        ui.text(str(span[0]), cut_bottom(cell, ui.px(18)).inflate(ui.px(6), 0), styles.MUTED, 11, align="center")
        height = max(1, math.ceil(cell.h * count / max(1, *counts)))
        ui.box(cut_bottom(cell, height), styles.TEXT if hovered else styles.MUTED if count else styles.LINE, 2)


def draw_pieces(ui: Canvas, rect: Rect, balance: Balance, field: Battlefield, scroll: Scroll) -> None:
    """By side, those that deal the most first."""
    sides = list(field.teams)
    pieces = sorted(balance.pieces, key=lambda piece: (sides.index(piece.side), -piece.dealt))
    most, bar_px = max(1, *(piece.dealt for piece in pieces)), rect.w * 3 // 10
    heading = cut_top(rect, ui.px(18), ui.px(4))
    if scroll.most:
        heading.w -= ui.px(12)
    for words in ("DAMAGE DEALT", "SURVIVES"):
        ui.text(words, cut_right(heading, bar_px, ui.px(10)), styles.MUTED, 11, bold=True)
    ui.text("PIECE", heading, styles.MUTED, 11, bold=True)
    for number, row in scroll.rows(ui, rect, len(pieces), ui.px(24)):
        piece = pieces[number]
        color = side_style(field, piece.side).color
        ui.control("", row, tip=f"{piece.name} deals {piece.dealt:,.0f} and takes {piece.taken:,.0f} in a battle")
        _draw_bar(ui, cut_right(row, bar_px, ui.px(10)), piece.dealt / most, f"{piece.dealt:,.0f}", color)
        _draw_bar(ui, cut_right(row, bar_px, ui.px(10)), piece.survival, f"{piece.survival:.0%}", color)
        _draw_name(ui, row, field, piece.side, piece.name)


def _draw_name(ui: Canvas, row: Rect, field: Battlefield, side: str, name: str) -> None:
    ui.icon(side_swatch(field, side, ui.px(14)), row)
    ui.text(name, row, size=13)


def _draw_bar(ui: Canvas, cell: Rect, fraction: float, figure: str, color: Color) -> None:
    ui.text(figure, cut_left(cell, ui.px(38), ui.px(6)), size=12, align="right")
    ui.meter(cell.inflate(0, ui.px(10) - cell.h), fraction, color)
