"""Plays the battles that it is asked for on its input, and prints what each cost.

It uses only the public API, so that it runs under any version of the package. A line of input is a scenario's path,
a seed and a player. A line of output is the processor time and the number of activations.
"""

import sys
import time

from game import Begin, Decision, choose, open_battle

MOST_TURNS = 15

for line in sys.stdin:
    path, seed, player = line.rsplit(maxsplit=2)
    match = open_battle(path, seed=int(seed))
    began = time.process_time()
    match.give(Begin())
    while isinstance(match.prompt, Decision) and match.board.turn <= MOST_TURNS:
        match.give(choose(player, match.rules, match.board, match.prompt))
    spent = time.process_time() - began
    print(spent, sum(type(event).__name__ == "GoBegan" for event in match.events()), flush=True)
