"""Seeded damage to saves, and a trial of whatever still opens."""

import json
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

from game import BadFile, Begin, Roll, choose, open_battle, save_battle
from game.engine.orders import PlayOn
from game.rules import RULESETS
from tests.playthroughs.improvising import give
from tests.playthroughs.recording import FOLDER, NAMES, SEED
from tests.rules.random_play import play_menagerie

FORMAT_1 = Path(__file__).parents[2] / "saves" / "format-1"
JUNK = (None, True, False, 0, 1, -1, 7, 0.5, 10**9, -(10**9), 10**18, 1e-9, "", "x", [], {}, [0], [[]])


@cache
def sound_saves(folder, menageries):
    """Of both formats and both games, with orders to redo or an unfinished one.

    The menageries, so many of each game, bring abilities, zones, doors and objectives.
    """
    texts = [path.read_text("utf-8") for path in sorted(FORMAT_1.glob("*.json"))]
    for name in NAMES:
        match = open_battle(FOLDER / f"{name}.toml", SEED)
        for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()[:45]:
            give(match, line)
        for _ in range(4):
            match.undo()
        save_battle(match, folder / f"{name}.json")
        texts += [(folder / f"{name}.json").read_text("utf-8")] * 2
    for game, seed in product(RULESETS, range(menageries)):
        match = play_menagerie(game, seed, 39, folder)
        for _ in range(3):
            match.undo()
        save_battle(match, folder / "menagerie.json")
        texts.append((folder / "menagerie.json").read_text("utf-8"))
        (folder / "menagerie.json").unlink()
    return texts


def _places(value, route=()):
    """Each value within `value`, as its route and its container. The log's words are left alone."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if key not in ("text", "rule"):
            yield (*route, key), value
            if isinstance(inner, dict | list):
                yield from _places(inner, (*route, key))


def mutate(raw, chance):
    """Changes, drops, doubles or swaps one value. Returns its route and what was done."""
    places = list(_places(raw))
    # Choosing the key first gives a rare field the same chance as a common one.
    by_name = {}
    for route, holder in places:
        by_name.setdefault(next(step for step in reversed(route) if isinstance(step, str)), []).append((route, holder))
    name = chance.choice(list(by_name)) if chance.random() < 0.6 else chance.choice(["events", "chits", "piece"])
    route, holder = chance.choice(by_name[name])
    key, how = route[-1], chance.choice(["drop", "double", "junk", "borrow", "borrow", "nudge"])
    old = holder[key]
    if how == "drop":
        del holder[key]
    elif how == "double" and isinstance(holder, list):
        holder.insert(chance.randrange(len(holder)), old)
    elif how == "nudge" and isinstance(old, int | float):
        holder[key] = not old if isinstance(old, bool) else old + chance.choice([-1, 1, 5, 100, -100])
    elif how == "junk":
        holder[key] = chance.choice(JUNK)
    else:
        other_route, other = chance.choice(by_name[name])
        holder[key] = json.loads(json.dumps(other[other_route[-1]]))
    return route, f"{how}: {old!r:.200} to {'nothing' if how == 'drop' else repr(holder[key]):.200}"


def trial(seed, folder, menageries=1):
    """Whether the mutated save opened. If it did, whatever then fails is raised."""
    chance, path = Random(seed), folder / "mutated.json"
    raw = json.loads(chance.choice(sound_saves(folder, menageries)))
    route, change = mutate(raw, chance)
    path.write_text(json.dumps(raw))
    try:
        match = open_battle(path)
    except BadFile:
        return False
    try:
        _play_all_over(match, route[1] + 1 if route[0] == "entries" and route[1:] else 1, chance, path)
    except Exception as error:
        error.add_note(f"Mutation {seed}, at {route}, {change}")
        raise
    return True


def _play_all_over(match, damaged_order, chance, path):
    """Plays on from where it opened, from just after the damage, and from the end of all that can be redone."""
    _play_on(match.branch(match.orders, 1), chance)
    _play_on(match.branch(damaged_order, 1), chance)
    while match.can_redo:
        match.redo()
    _play_on(match, chance)
    path.unlink()
    save_battle(match, path)
    match = open_battle(path)
    while match.can_undo:
        match.undo()
        match.rules.strip(match.board)
        assert match.prompt or match.board.winner or not match.board.begun


def _play_on(match, chance, orders=10):
    rules = match.rules
    for piece in match.board.pieces.values():
        for show in (rules.card, rules.zones, rules.mobility):
            show(match.board, piece)
    match.queued = ()
    for _ in range(orders):
        rules.strip(match.board)
        if isinstance(match.prompt, Roll):
            match.roll_for_me()
        elif match.prompt:
            match.give(choose(chance.choice(["tactician", "random"]), rules, match.board, match.prompt))
        else:
            match.give(PlayOn() if match.board.begun else Begin())
