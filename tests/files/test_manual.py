"""The manual's examples run, and it leaves out no key, order, option of a command or public name."""

import dataclasses
import doctest
import json
import re
from pathlib import Path

import pytest

import game
from game.cli import main
from game.engine.orders import ORDERS, Add, SetTerrain
from game.files.scenarios import document
from tests.files.samples import written

DOCS = Path(__file__).parents[2] / "docs"
FILES, SCENARIOS, ORDERS_PAGE, COMMANDS, API = (
    (DOCS / f"{name}.md").read_text("utf-8") for name in ("files", "scenarios", "orders", "commands", "python-api")
)


def block(page, language, number=0):
    return re.findall(rf"```{language}\n(.*?)```", page, re.S)[number]


@pytest.fixture(autouse=True)
def ford(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return written(tmp_path, block(SCENARIOS, "toml"), "ford.toml")


def test_the_python_example():
    example = doctest.DocTestParser().get_doctest(block(API, "pycon"), {}, "python-api.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert failed == 0 < attempted


def test_the_orders_play_the_scenario_into_the_shape_that_is_shown(tmp_path, capsys):
    written(tmp_path, block(ORDERS_PAGE, "jsonl"), "turn1.jsonl")
    assert main(["run", "ford.toml", "--orders", "turn1.jsonl", "--json"]) == 0
    state, shown = json.loads(capsys.readouterr().out), json.loads(block(COMMANDS, "json"))
    assert (state["turn"], state["dice_left"], state["pieces"]["Pikes"]["hp"]) == (2, 0, 129)
    assert (list(state), list(state["pieces"]["Pikes"])) == (list(shown), list(shown["pieces"]["Pikes"]))


@pytest.mark.parametrize(("number", "command"), [(1, "simulate ford.toml --battles 2 --jobs 1"), (2, "creature ogre")])
def test_other_json_has_the_keys_that_are_shown(capsys, number, command):
    assert main([*command.split(), "--json"]) == 0
    given, shown = json.loads(capsys.readouterr().out), json.loads(block(COMMANDS, "json", number))
    given, shown = (given[0], shown[0]) if isinstance(shown, list) else (given, shown)
    assert {name: type(given[name]) for name in shown} == {name: type(value) for name, value in shown.items()}
    assert [name for name in given if name not in shown and f"`{name}`" not in COMMANDS] == []


def test_the_messages_are_the_real_ones(ford, capsys):
    spoilt = ford.read_text().replace("hp = 12", 'hp = "many"').replace("facing", "facng").replace("pikemen", "pikmen")
    ford.write_text(spoilt)
    assert (main(["check", "ford.toml"]), capsys.readouterr().err) == (1, block(FILES, "text"))


def test_every_key_of_a_scenario_has_a_row():
    tables = (document.Heading, document.SideEntry, document.PieceKeys, document.TerrainEntry, document.ObjectiveEntry)
    assert [name for table in tables for name in table.model_fields if f"\n| `{name}` |" not in SCENARIOS] == []


@pytest.mark.parametrize(
    "order", [order for order in ORDERS if order not in (Add, SetTerrain)], ids=lambda order: order.do
)
def test_every_order_has_a_row_with_its_keys(order):
    pieces, _, others = ORDERS_PAGE.partition("## A piece's orders")[2].partition("## The table's orders")
    pattern = rf"^\| [^|]*`{order.do}`[^|]*\|([^|]*)\|"
    keys = re.search(pattern, others, re.M) or re.search(pattern, pieces, re.M)
    given = set(re.findall(r"`(\w+)`", keys[1])) | ({"piece"} if keys.string is pieces else set())
    assert given == {field.name.replace("weapon", "with") for field in dataclasses.fields(order)}


def test_every_command_and_option_is_named(capsys):
    main(["--help"])
    commands = re.findall(r"^    (\S+)", capsys.readouterr().out.partition("commands:")[2], re.M)
    assert len(commands) == 11
    for command in commands:
        main([command, "--help"])
        options = re.findall(r"--[a-z-]+", capsys.readouterr().out)
        assert [word for word in (f"musterfield {command}", *options) if word not in COMMANDS] == []


def test_every_public_name_exists_and_is_described():
    for name in game.__all__:
        assert getattr(game, name).__name__ == name and re.search(f"`{name}[`(]", API)
    assert not hasattr(game, "Together")


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in (*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")):
        for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, file, anchor))
    assert broken == []
