"""Each side's strength, turn by turn, laid out for an SVG."""

import math

from game.frozen import frozen
from game.render.drawing.text import shorten
from game.render.report.turn_summaries import TurnSummary, strength
from game.render.theme import hex_of, side_style

WIDTH, HEIGHT = 960, 320
LEFT, TOP, RIGHT, BOTTOM = 52, 16, 770, 280

# Lines differ in their dashes and are named at their ends, so that colour is never the only clue.
_DASHES = ("none", "10 6", "2 7", "16 6 2 6", "5 5", "22 7")
_LABEL_GAP = 20


@frozen
class ChartPoint:
    x: float
    y: float
    turn: int
    hp: int


@frozen
class ChartLine:
    label: str
    color: str
    dashes: str
    spots: list[ChartPoint]
    percent: int
    label_y: float


@frozen
class Chart:
    lines: list[ChartLine]
    turns: list[tuple[float, int]]
    levels: list[tuple[float, int]]
    box: tuple[int, int, int, int] = (LEFT, TOP, RIGHT, BOTTOM)
    size: tuple[int, int] = (WIDTH, HEIGHT)


def strength_chart(turns: list[TurnSummary]) -> Chart:
    """Hit points in the fight at the end of each turn, as a share of all that the side ever fielded."""
    last = turns[-1].after
    xs = [round(LEFT + (RIGHT - LEFT) * number / max(1, len(turns) - 1), 1) for number in range(len(turns))]
    spots, shares = {}, {}
    for side in last.field.sides:
        full = max(1, sum(piece.max_hp for piece in last.pieces.values() if piece.side == side.name))
        hps = [strength(summary.after, side.name) for summary in turns]
        spots[side.name] = [
            ChartPoint(x, _y(hp / full), each.turn, hp) for x, each, hp in zip(xs, turns, hps, strict=True)
        ]
        shares[side.name] = hps[-1] / full
    label_ys = _spread({name: line[-1].y for name, line in spots.items()})
    lines = [
        ChartLine(
            shorten(name, 15, WIDTH - RIGHT - 70, bold=True),
            hex_of(side_style(last.field, name).light),
            _DASHES[number % len(_DASHES)],
            spots[name],
            round(100 * shares[name]),
            label_ys[name],
        )
        for number, name in enumerate(spots)
    ]
    ticks = [(x, summary.turn) for x, summary in zip(xs, turns, strict=True)][:: math.ceil(len(xs) / 16)]
    return Chart(lines, ticks, [(_y(percent / 100), percent) for percent in range(0, 101, 25)])


def _y(share: float) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * min(share, 1), 1)


def _spread(wanted: dict[str, float]) -> dict[str, float]:
    """Heights near those wanted, but a line of text apart and within the chart."""
    order = sorted(wanted, key=lambda name: wanted[name])
    placed, least = {}, float(TOP)
    for number, name in enumerate(order):
        placed[name] = min(max(wanted[name], least), BOTTOM - _LABEL_GAP * (len(order) - 1 - number))
        least = placed[name] + _LABEL_GAP
    return placed
