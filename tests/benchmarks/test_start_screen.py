"""The start screen with one large battlefield of the user's own, in processor time."""

import math
import time

from game.folders import battlefields_folder
from tests.ui.driver import Driver


def battlefield(pieces):
    across = math.ceil(math.sqrt(pieces))
    units = (
        f'[[unit]]\nname = "Orc {n}"\nside = "{"AB"[2 * n // pieces]}"\ncreature = "orc"\n'
        f"at = [{n % across * 6 + 5}, {n // across * 6 + 5}]\n"
        for n in range(pieces)
    )
    sides = '[[side]]\nname = "A"\n[[side]]\nname = "B"\n'
    return f'name = "Large"\nboard = [{across * 6 + 6}, {across * 6 + 6}]\n{sides}{"".join(units)}'


def cost(pieces):
    """Seconds in all for the battlefield's card, and for the longest frame meanwhile."""
    (battlefields_folder() / "large.toml").write_text(battlefield(pieces))
    d = Driver()
    while "large.toml" not in d.labels():
        d.frame()
    # The other cards come first, and cost the same whatever the file holds.
    while not d.app.screen._reading:
        d.frame()
    began, longest, busy = time.process_time(), 0.0, True
    while busy:
        before = time.thread_time()
        busy = d.frame()
        longest = max(longest, time.thread_time() - before)
        time.sleep(1 / 60)
    assert d.shows(f"{pieces} pieces")
    return time.process_time() - began, longest


def test_ten_times_the_pieces_cost_at_most_fifteen_times_the_time():
    battlefields_folder().mkdir(parents=True)
    costs = {pieces: min(cost(pieces) for _ in range(2)) for pieces in (100, 1000, 10_000)}
    print()
    for pieces, (total, longest) in costs.items():
        print(f"{pieces} pieces: {total:.3f} s in all, the longest frame {longest:.3f} s")
    assert costs[1000][0] <= 15 * costs[100][0] and costs[10_000][0] <= 15 * costs[1000][0]
    assert costs[10_000][1] <= costs[10_000][0] / 4
