"""Small files, and the ways in which these tests read them."""

import json

import pytest

from game import BadFile, Begin, open_battle

SIDES = """
[[side]]
name = "Crown"
home = "south"

[[side]]
name = "Horde"
home = "north"
"""

FORD = f"""name = "Hold the Ford"
board = [72, 48]
{SIDES}
[creature.orc]
size = "medium"
hp = 5
ac = 13
speed = 30
will = -2
attack = "Falchion +4 melee (2d4+4/18-20) or javelin +1 ranged (1d6+3, 30 ft. thrown)"

[creature.brute]
size = "medium"
hp = 40
ac = 10
speed = 30
attack = "Club +2 melee (1d4)"

[[unit]]
name = "Red Fangs"
side = "Horde"
creature = "orc"
at = [20, 26]
facing = 180
acts_on = 17

[[unit]]
name = "Pikes"
side = "Crown"
creature = "brute"
at = [20, 30]
acts_on = 5

[[terrain]]
kind = "woods"
outline = [[44, 20], [56, 18], [58, 30], [46, 32]]
"""

HERO = """
[[character]]
name = "Aldric"
side = "Crown"
creature = "brute"
at = [24, 32]
leadership = 8
acts_on = 12

[[character.spell]]
name = "Fire Bolt"
range = 120
dice = "2d6"
uses = 2
"""

SCENE = f"""name = "Ambush"
rules = "action-scene"
board = [12, 12]
{SIDES}
[creature.goblin]
thac0 = 19
ac = 6
hp = 4
speed = 30
morale = 7
attack = "sword +1 melee (1d8+1) or short bow +2 ranged (1d6, 50/100/150 ft.)"

[[figure]]
name = "Brand"
side = "Crown"
creature = "goblin"
at = [6, 9]
player_character = true

[[figure]]
name = "Snag"
side = "Horde"
creature = "goblin"
at = [6, 3]
group = "Goblins"
"""


def written(folder, text, name="battle.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def swapped(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def begun(folder, text=FORD, seed=1):
    match = open_battle(written(folder, text), seed)
    match.give(Begin())
    return match


def problems(path):
    """Each problem of a file, without the file's name."""
    with pytest.raises(BadFile) as caught:
        open_battle(path)
    return [str(problem).removeprefix(f"{path}: ") for problem in caught.value.problems]


def jsonl(*orders):
    return "".join(json.dumps(order) + "\n" for order in orders)


def standing(match):
    """All that can be seen of a match, for comparing two."""
    return match.board, match.prompt, match.log, match.seats, match.queued, match.can_undo, match.can_redo


def army(count, table_in=2000):
    units = (
        f'[[unit]]\nname = "Unit {n}"\nside = "{("Crown", "Horde")[n % 2]}"\ncreature = "orc"\n'
        f"at = [{5 + n % 100 * 6}, {5 + n // 100 * 6}]\n"
        for n in range(count)
    )
    return f"board = [{table_in}, {table_in}]\n{SIDES}\n" + "\n".join(units)
