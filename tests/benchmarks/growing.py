"""Battlefields that can be made at any size, as the text of a scenario."""

import math
from random import Random

SIDES = """
[[side]]
name = "Blue"
home = "south"
reactions = "always"
[[side]]
name = "Red"
home = "north"
reactions = "always"
"""


def piece(kind, name, side, at, more=""):
    facing = 0 if side == "Blue" else 180
    return f'[[{kind}]]\nname = "{name}"\nside = "{side}"\ncreature = "orc"\nat = {at}\nfacing = {facing}\n{more}\n'


def ring(x, y, radii, start=0.0):
    step = math.tau / len(radii)
    return [
        [round(x + radius * math.cos(start + step * number), 6), round(y + radius * math.sin(start + step * number), 6)]
        for number, radius in enumerate(radii)
    ]


def duel(kind, outlines, scale=1.0):
    """Two units that face each other across the terrain, on a table of 72 by 48 inches times `scale`."""
    width, depth = 72 * scale, 48 * scale
    units = piece("unit", "South", "Blue", [width / 2, depth - 4]) + piece("unit", "North", "Red", [width / 2, 4])
    terrain = "".join(f'[[terrain]]\nkind = "{kind}"\noutline = {outline}\n' for outline in outlines)
    return f"board = [{width}, {depth}]{SIDES}{units}{terrain}"


def lake(corners, seed, jags_in=1.0, kind="water"):
    rng = Random(seed)
    return duel(kind, [ring(36.3, 30, [6 - jags_in * rng.random() for _ in range(corners)], rng.random())])


def trees(corners, seed, radii=(0.3,) * 8, scale=1.0, kind="wall"):
    rng = Random(seed)
    spots = [(rng.uniform(2, 72 * scale - 2), rng.uniform(8, 48 * scale - 8)) for _ in range(corners // len(radii))]
    return duel(kind, [ring(x, y, radii, rng.random()) for x, y in spots], scale)


def tie(figures, seed, ragged_in=0.0):
    """Two lines of figures that all act on one count. In ragged lines no two pairs meet at the same moment."""
    rng = Random(seed)
    men = "".join(
        piece("figure", f"{side} {file}", side, [1 + 0.7 * file, y + ragged_in * rng.random()], "acts_on = 3")
        for file in range(figures // 2)
        for side, y in (("Red", 3), ("Blue", 8))
    )
    head = f'rules = "action-scene"\nboard = [{2 + 0.35 * figures}, 12]\n[options]\ninitiative = "individual"'
    return head + SIDES + men
