"""The built-in scenes: the shared battery under random switches, a pinned fight, and a scripted one."""

import hashlib
import json
import random
from dataclasses import replace

import pytest

from game.cli import main
from game.engine.match import Match
from game.engine.orders import Begin, Declare, End, Hold, Move
from game.files.scenarios import built_in
from game.geometry.shapes import gap
from tests.rules import test_battery as battery
from tests.rules.action_scene.scenes import ARCHER, FIGHTER, GOBLIN, RULES, foe, hero, table

SWITCHES = ("pain", "armor_value", "unarmed", "maneuvers", "mastery")


def variant(stem, tmp_path, **options):
    """A copy of a built-in scene with these options in place of its own."""
    head, _, rest = built_in()[stem].read_text(encoding="utf-8").partition("[options]\n")
    lines = "".join(f"{name} = {json.dumps(value)}\n" for name, value in options.items())
    path = tmp_path / f"{stem}.toml"
    path.write_text(f"{head}[options]\n{lines}{rest[rest.index('[hints]') :]}", encoding="utf-8")
    return path


def shuffled(seed, tmp_path):
    dice = random.Random(seed)
    options = {name: dice.random() < 0.6 for name in SWITCHES}
    options |= {
        "criticals": dice.choice(["simple", "charts", "off"]),
        "initiative": dice.choice(["sides", "individual"]),
    }
    return variant(("duel", "ogre", "ambush")[seed % 3], tmp_path, **options)


@pytest.mark.parametrize("seed", range(6))
def test_random_play_with_random_switches(seed, tmp_path):
    battery.test_random_play_keeps_the_board_sound(shuffled(seed, tmp_path), seed)


@pytest.mark.parametrize("seed", range(6, 8))
def test_undo_and_saves_with_random_switches(seed, tmp_path):
    battery.test_undo_then_redo_is_the_identity(shuffled(seed, tmp_path))
    battery.test_saving_and_loading_at_every_prompt_changes_nothing(shuffled(seed, tmp_path), tmp_path)


def brawl(match):
    """Everyone walks at the nearest enemy and attacks it. No computer player is used, as those may change."""
    match.give(Begin())
    while (decision := match.prompt) and match.board.turn <= 20:
        board, rules = match.board, match.rules
        me = board.pieces[decision.piece]
        enemy = min(
            board.enemies_of(me), key=lambda other: (round(gap(me.square, other.square), 4), other.name), default=me
        )
        order = Hold(me.name) if decision.reaction else End(me.name)
        if board.phase == "declarations":
            order = Declare(me.name, "move", "attack")
        elif decision.movers and me.state == "steady":
            order = Move(me.name, rules.plan_move(board, Move(me.name, (enemy.at,))).path[1:])
        elif decision.attackers:
            order = next((plan.order for plan in rules.plan_attacks(board, me, enemy) if not plan.refusal), order)
        match.give(order)
    return match


def outcome(match):
    hit_points = [(event.piece, event.hp) for event in match.events() if hasattr(event, "hp")]
    course = hashlib.sha256(repr(hit_points).encode()).hexdigest()[:12]
    return match.board.winner, match.board.turn, match.entry(match.orders - 1).drawn, course


def skirmish(figures, **options):
    party = [hero(f"H{n}", 8, 8 + n, replace(each, **figures), on=None) for n, each in enumerate((FIGHTER, ARCHER))]
    goblins = [foe(f"G{n}", 14, 7 + n, replace(GOBLIN, **figures), on=None, group="goblins") for n in range(6)]
    return brawl(Match(RULES, table(*party, *goblins, **options), 7))


@pytest.mark.parametrize(
    ("criticals", "pinned"),
    [("simple", ("Party", 6, 53, "df5a2acdc93a")), ("charts", ("Party", 10, 142, "0844a3eb6a0e"))],
)
def test_with_all_switches_off_a_seeded_fight_is_pinned(criticals, pinned):
    assert outcome(skirmish({}, criticals=criticals)) == pinned


def test_with_all_switches_off_their_figures_count_for_nothing():
    figures = {"strength": 3, "wrestling": 4, "armor_value": 2, "pain_threshold": 1, "mastery": (("sword", 5),)}
    assert skirmish(figures).log == skirmish({}).log != skirmish(figures, **dict.fromkeys(SWITCHES, True)).log


SCENE = """
name = "Scripted"
rules = "action-scene"
board = [20, 10]
side = [{ name = "Party", home = "west" }, { name = "Orcs", home = "east" }]
options = { criticals = "charts" }
charts = { fumble = "slips.toml" }
figure = [
    { name = "Thief", side = "Party", creature = "thief", at = [5, 5], player_character = true },
    { name = "Orc", side = "Orcs", creature = "orc", at = [9, 5] },
]

[creature.thief]
thac0 = 19
ac = 6
hp = 9
speed = 40
dexterity = 1
attack = "sword +1 melee (1d8+1) or short bow +2 ranged (1d6, 50/100/150 ft.)"
"""
ORDERS = [
    {"do": "dice", "faces": [7, 9]},
    {"piece": "Thief", "do": "declare", "move": "wait", "action": "attack"},
    {"piece": "Orc", "do": "declare", "move": "move", "action": "attack"},
    {"piece": "Orc", "do": "move", "path": [[6, 5]]},
    {"do": "dice", "faces": [10, 50, 2]},
    {"piece": "Thief", "do": "strike"},
    {"do": "dice", "faces": [2, 1, 1]},
    {"piece": "Orc", "do": "attack", "target": "Thief"},
    {"do": "dice", "faces": [4, 5, 12, 1]},
    {"piece": "Thief", "do": "end"},
]


def test_a_script_runs_from_the_command_line(tmp_path, capsys):
    (tmp_path / "scene.toml").write_text(SCENE, encoding="utf-8")
    (tmp_path / "slips.toml").write_text('[[row]]\nup_to = 2\ntext = "A stubbed toe"\ndamage = "1"', encoding="utf-8")
    (tmp_path / "orders.jsonl").write_text("\n".join(map(json.dumps, ORDERS)), encoding="utf-8")
    assert main(["run", str(tmp_path / "scene.toml"), "--orders", str(tmp_path / "orders.jsonl"), "--json"]) == 0
    state = json.loads(capsys.readouterr().out)
    assert (state["turn"], state["waiting_for"], state["winner"], state["dice_left"]) == (2, "Orc", None, 0)
    assert state["pieces"]["Orc"] | {"at": [6, 5], "hp": 2, "state": "shaken"} == state["pieces"]["Orc"]
    assert "Fumble chart, 1: A stubbed toe." in state["log"]
