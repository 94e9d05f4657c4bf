"""Fits the points and both files of the armies' advantage, in assets. `python -m tests.benchmarks.fitting` takes:

    skirmishes mass-battle 0 3000 >> battles.jsonl    # one battle of each quick skirmish, from seeds 0 to 2999
    bestiary mass-battle 0 600 >> battles.jsonl       # small armies of any creatures
    fit-points battles.jsonl
    fit-advantage battles.jsonl                       # always after the points, or a change of the forces
    aims mass-battle 0 3000 >> aims.jsonl             # skirmishes for ground and for leaders
    fit-aims aims.jsonl                               # always after the advantage
    dearer mass-battle 100000 100200                  # how often the dearer army wins
    fairness mass-battle 200000 200020 100 rout       # 20 skirmishes, 100 battles each

A fit needs battles of both games. New weights draw other armies, so simulate and fit by turns.
"""

import sys

from tests.benchmarks.fitting import advantage, aims, battles, points

COMMANDS = {
    "skirmishes": battles.skirmishes,
    "aims": battles.aims,
    "bestiary": battles.bestiary,
    "fit-points": points.fit,
    "fit-advantage": advantage.fit,
    "fit-aims": aims.fit,
    "dearer": points.dearer,
    "fairness": advantage.fairness,
}

COMMANDS[sys.argv[1]](*sys.argv[2:])
