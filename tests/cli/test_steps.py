"""A script that plays a battle in steps, from save to save, gets the battle that one run gives."""

import dataclasses
import json

import pytest

from game import Begin, choose, open_battle
from game.cli import main
from game.files.scenarios import built_in, read_scenario
from tests.files.samples import jsonl, written

STEMS = [stem for stem in built_in() if len(read_scenario(stem).pieces) <= 15]


def line(order):
    keys = {"do": order.do}
    for field in dataclasses.fields(order):
        if (value := getattr(order, field.name)) is not None:
            keys[field.name.replace("weapon", "with")] = [*map(line, value)] if field.name == "orders" else value
    return keys


@pytest.mark.parametrize("stem", STEMS)
def test_a_battle_in_steps(stem, tmp_path, capsys):
    def run(file, lines, *options):
        orders = written(tmp_path, jsonl(*lines), "orders.jsonl")
        assert main(["run", file, "--orders", str(orders), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    match, steps = open_battle(stem, seed=3), [[]]
    match.give(Begin())
    while match.prompt and sum(map(len, steps)) < 150:
        order = choose("rusher", match.rules, match.board, match.prompt)
        match.give(order)
        steps[-1].append(line(order))
        if match.in_flight or len(steps[-1]) == 25:
            steps.append([])
    whole = run(stem, [each for step in steps for each in step], "--seed", "3")
    assert whole["log"] == match.log

    save = str(tmp_path / "battle.json")
    run(stem, [], "--seed", "3", "--save", save)
    assert [run(save, step, "--save", save) for step in steps][-1] == whole
