"""A report's time and size grow no faster than the battle."""

import time

from game.engine.orders import Damage, Heal, Move
from game.render.report import report_html
from tests.fields import battle, end, foe, unit


def marching(turns):
    """Twelve units, of which one side's march to and fro in every turn."""
    pieces = [make(f"{make.__name__} {n}", 8 + 10 * n, y) for n in range(6) for make, y in ((unit, 40), (foe, 8))]
    match = battle(*pieces, size=(72, 48))
    while (turn := match.board.turn) < turns:
        piece = match.board.pieces[match.prompt.piece]
        if piece.name.startswith("unit"):
            match.give(Move(piece.name, ((piece.at[0], 38 if turn % 2 else 40),)))
        end(match)
        # Without a blow struck the battle would soon be called a draw.
        if match.board.turn > turn:
            match.give(Damage("foe 0", 1) if turn % 2 else Heal("foe 0", 1))
    return match


def test_ten_times_the_turns():
    report_html(marching(2))
    seconds = {}
    for turns in (3, 10, 30, 100, 1000):
        match = marching(turns)
        began = time.process_time()
        size = len(report_html(match))
        seconds[turns] = time.process_time() - began
        print(f"\n{turns} turns: {seconds[turns]:.2f} s, {size / 1e6:.1f} MB", end="")
    ratios = [seconds[10 * turns] / seconds[turns] for turns in (3, 10, 100)]
    print("\nten times the turns, from 3, 10 and 100:", *(f"{ratio:.1f}" for ratio in ratios))
    assert max(ratios) <= 15
