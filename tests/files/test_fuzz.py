"""Whatever is done to a file, it gives a battle that can be played and saved, or a BadFile.

Set MUSTERFIELD_FUZZ to a number of rounds for a longer trial.
"""

import contextlib
import copy
import json
import os
import random
import re
import tomllib

import pytest
import tomlkit

from game import BadFile, Begin, Decision, Refusal, Roll, open_battle, save_battle
from game.files.orders import play_orders, read_orders
from tests.files.orders.test_orders import WRITTEN
from tests.files.samples import FORD, HERO, SCENE, jsonl, written

ROUNDS = int(os.environ.get("MUSTERFIELD_FUZZ", 120))
EXTRAS = '[options]\n[hints]\nstart = "x"\n[charts]\n[background]\npath = "map.png"\nsize = [3, 3]\n'
ODD = [0, -1, 1, 2, 0.5, 1e-9, 999, 10**9, 10**25, -1e9, True, "", " ", "x", "Pikes", "Snag", "槍\0", "1d0", [], [[]]]
ODD += [[1, 2], [[1, 2]], ["x", 1], {}, {"name": 1}, [{}], "dead", "figure"]
SCRAPS = [*"\"'[]{}=,.#\\\n-“”\0é", '"""', "[[unit]]", "nan", "1e999", "1979-05-27", "\\ud800", "null"]
JARGON = re.compile("pydantic|Input should|validation error|Traceback|object at 0x")


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def mutated(data, rng):
    """With a value replaced, dropped or copied from elsewhere."""
    data = copy.deepcopy(data)
    places = list(slots(data))
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    choice = rng.random()
    if choice < 0.15:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(other[other_key] if choice < 0.3 else rng.choice(ODD))
    return data


def mangled(text, rng):
    start = rng.randrange(len(text))
    return text[:start] + rng.choice(SCRAPS) + text[start + rng.choice([0, 1, 5, 50]) :]


def play(match, rng, steps):
    """Asks for all that a window shows, and gives orders at random."""
    for _ in range(steps):
        prompt, board, rules = match.prompt, match.board, match.rules
        rules.strip(board)
        for piece in board.on_table():
            rules.card(board, piece), rules.zones(board, piece)
        with contextlib.suppress(Refusal):
            if isinstance(prompt, Roll):
                match.roll_for_me()
            elif isinstance(prompt, Decision):
                attacks = [
                    plan.order
                    for name in prompt.attackers
                    for foe in board.enemies_of(board.pieces[name])
                    for plan in rules.plan_attacks(board, board.pieces[name], foe)
                ]
                match.give(rng.choice([offer.order for offer in prompt.offers] + attacks))
            else:
                match.give(Begin())


def outcome(attempt, folder, rng):
    """Whether the file was taken."""
    try:
        match = attempt()
    except BadFile as bad:
        assert bad.problems and not JARGON.search(str(bad))
        return False
    while match.can_redo:
        match.redo()
    play(match, rng, 6)
    save_battle(match, folder / "again.json")
    assert open_battle(folder / "again.json").board == match.board
    return True


def fuzz(folder, data, dump, read):
    taken = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        text = dump(mutated(data, rng)) if seed % 3 else mangled(dump(data), rng)
        try:
            taken += outcome(lambda text=text: read(text), folder, rng)
        except Exception as error:
            error.add_note(f"seed {seed}: {written(folder, text, f'failed-{seed}')}")
            raise
    assert 0 < taken < ROUNDS


@pytest.mark.parametrize("text", [FORD + HERO, SCENE], ids=["mass", "scene"])
def test_scenarios(tmp_path, text):
    fuzz(tmp_path, tomllib.loads(text + EXTRAS), tomlkit.dumps, lambda text: open_battle(written(tmp_path, text), 1))


@pytest.mark.parametrize("text", [FORD + HERO, SCENE], ids=["mass", "scene"])
def test_saves(tmp_path, text):
    match = open_battle(written(tmp_path, text), 1)
    play(match, random.Random(1), 9)
    match.undo()
    save_battle(match, tmp_path / "saved.json")
    data = json.loads((tmp_path / "saved.json").read_bytes())
    fuzz(tmp_path, data, json.dumps, lambda text: open_battle(written(tmp_path, text, "fuzzed.json")))


@pytest.mark.parametrize(
    "text", [FORD + HERO, SCENE.replace("Brand", "Pikes").replace("Snag", "Aldric")], ids=["mass", "scene"]
)
def test_orders(tmp_path, text):
    path = written(tmp_path, text)

    def read(text):
        """Each line for itself, since the first refusal would hide the rest."""
        match = open_battle(path, 1)
        for line in read_orders(text):
            with contextlib.suppress(BadFile):
                play_orders(match, [line])
        return match

    add = {"do": "add", "name": "Late", "side": "Crown", "creature": "orc", "at": [3, 3], "hp": 2}
    lines = [add, *(line for line, _ in WRITTEN if line != {"do": "draw"})]
    fuzz(tmp_path, lines, lambda lines: jsonl(*lines), read)
