"""The rules' worked examples, played by `musterfield run` on the bestiary's own creatures."""

import json
import re

import pytest

from game.cli import main
from tests.files.samples import jsonl, written

SIDES = '[[side]]\nname = "Us"\nreactions = "never"\n[[side]]\nname = "Them"\nreactions = "never"\n'
GUARD = "unit B royal guard 30,36"
ATTACK, ONE = {"do": "attack", "target": "B"}, {"do": "attack", "target": "B", "count": 1}
END = {"do": "end"}


def caster(spell, level, y=60):
    return f'character A wizard 30,{y} spell = [{{ name = "{spell}", level = {level} }}]'


def cast(spell, *at):
    return {"do": "cast", "spell": spell} | ({"at": at} if at else {})


def move(y):
    return {"do": "move", "path": [[30, y]]}


@pytest.fixture
def play(tmp_path, capsys):
    """A is ours and all others theirs; they act in the order given. A list is dice, and an order is A's unless said."""

    def run(pieces, *lines, top=""):
        text = (
            'rules = "action-scene"\n' if pieces[0].startswith("figure") else ""
        ) + f"board = [90, 90]\n{top}\n{SIDES}"
        for number, piece in enumerate(pieces):
            kind, name, creature, x, y, more = re.fullmatch(r"(\w+) (\w) (.+?) ([\d.]+),([\d.]+) ?(.*)", piece).groups()
            side, facing = ("Us", 0) if name == "A" else ("Them", 180)
            text += f'[[{kind}]]\nname = "{name}"\nside = "{side}"\ncreature = "{creature}"\nat = [{x}, {y}]\n'
            text += f"facing = {facing}\nacts_on = {20 - number}\n{more}\n"
        orders = [{"do": "dice", "faces": each} if isinstance(each, list) else {"piece": "A"} | each for each in lines]
        files = written(tmp_path, text), written(tmp_path, jsonl(*orders), "orders.jsonl")
        status = main(["run", str(files[0]), "--orders", str(files[1]), "--json"])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        state = json.loads(out)
        assert state["dice_left"] == 0
        return state

    return run


# Each gives the hit points that B loses.
LOSSES = {
    "fire on fire giants": (
        ["unit A large fire elemental 30,40", "unit B fire giant 30,34"],
        [[19, *[3] * 20], ONE],
        80,
    ),
    **{
        f"a fireball on three frost giants, d20 {d20}": (
            [caster("Fireball", 6), "unit B frost giant 30,36"],
            [[*[6] * 6, d20], cast("fireball", 30, 36)],
            lost,
        )
        for d20, lost in ((1, 162), (20, 81))
    },
    "ghouls, whose claw calls for no more saves": (
        ["unit A ghoul 30,40", GUARD],
        [[19, *[1] * 10, 3, 5, 6, 12, 20, 19, *[1] * 10], ATTACK | {"count": 2}],
        20 + 68 + 10,
    ),
    "ghouls on three survivors": (["unit A ghoul 30,40", f"{GUARD} hp = 100"], [[19, *[1] * 10, 3, 5, 20], ONE], 328),
    "shadows": (["unit A shadow 30,40", GUARD], [[19, 4], ATTACK], 65),
    "wights": (["unit A wight 30,40", GUARD], [[19, *[1] * 10], ATTACK], 20 + 30),
    "seven Constitution": (["character A wyvern 30,40", "character B ogre 30,39"], [[19, 1, 1, 3, 4], ONE], 5 + 12),
    "hell hounds": (
        ["unit A hell hound 30,40", "unit B orc 30,36"],
        [[3, 4, *[1] * 6, *[20] * 4, 20, 1, 1], {"do": "use", "ability": "breath weapon"}],
        42,
    ),
    "a medusa": (["unit B orc 30,36", "unit A medusa 30,42"], [[*[1] * 5, 20]], 25),
    "elephants": (
        ["unit A elephant 30,52", GUARD],
        [move(42), [4, 5, *[1] * 9, 20, 20], ATTACK | {"with": "trample"}],
        228,
    ),
    "lances": (["unit A heavy cavalry 30,52", GUARD], [move(41), [11, *[1] * 20], ATTACK | {"charge": True}], 100),
    "a rend": (
        ["unit A troll 30,40", "unit B cloud giant 30,33"],
        [[19, *[3] * 10, 19, *[3] * 30], ATTACK | {"count": 2}],
        90 + 90 + 150,
    ),
    "trolls at 400": (["unit B troll 30,40 hp = 400", "unit A orc 30,80"], [], 630 - 450),
    "trolls at 300": (["unit B troll 30,40 hp = 300", "unit A orc 30,80"], [], 630 - 325),
    "trolls with 200 lasting": (
        ["unit A orc 30,80", "unit B troll 30,40 hp = 600"],
        [{"piece": "B", "do": "damage", "amount": 200, "kind": "fire"}, END],
        630 - 430,
    ),
    "plain swords on shadows": (["unit A veteran swordsmen 30,40", "unit B shadow 30,36"], [[18], ONE], 0),
    "magic swords on shadows": (["unit A knight 30,40", "unit B shadow 30,36"], [[18, *[2] * 10], ONE], 45),
    "a fireball on swarms": (
        [caster("Fireball", 6), "unit B centipede swarm 30,40"],
        [[*[2] * 6, 1], cast("fireball", 30, 40)],
        180,
    ),
    "sleep": ([caster("Sleep", 1, 50), "unit B orc 30,40"], [[1, 1, 1, 20], cast("sleep", 30, 40)], 15),
    "turning": ([caster("Turn undead", 9, 45), "unit B skeleton 30,40"], [[3, 4], cast("turn undead")], 30),
}


@pytest.mark.parametrize(("pieces", "lines", "lost"), LOSSES.values(), ids=LOSSES)
def test_what_is_lost(play, pieces, lines, lost):
    victim = play(pieces, *lines)["pieces"]["B"]
    assert victim["max_hp"] - victim["hp"] == lost


@pytest.mark.parametrize(("d20", "conditions"), [(15, []), (14, ["held"])])
def test_an_owlbear_grabs_a_captain(play, d20, conditions):
    state = play(["character A owlbear 30,40", "character B captain 30,39"], [19, 1, d20], ONE)
    assert state["pieces"]["B"]["conditions"] == conditions


@pytest.mark.parametrize(("dice", "state"), [([19], "steady"), ([18, 20], "shaken")])
def test_a_dragon_18_inches_from_the_guard(play, dice, state):
    assert play(["unit B royal guard 30,10", "unit A adult red dragon 30,34"], dice)["pieces"]["B"]["state"] == state


def test_the_rest_of_a_routine_counts_that_its_target_is_felled(play):
    characters = ["character A ghoul 30,40", "character B wizard 30,39", "unit C orc 80,10"]
    assert "against AC 12 (-4 felled): miss." in play(characters, [19, 1, 1, 2, 2, 2], ATTACK)["log"][-1]
    figures = ["figure A ghoul 30,40", "figure B old-school fighter 3 30,39.5", "figure C orc 80,10"]
    declared = [{"piece": "C", "do": "declare"}, {"piece": "B", "do": "declare"}, {"do": "declare", "action": "attack"}]
    log = play(figures, *declared, [19, 1, 1, 2], ATTACK)["log"]
    assert log.count("A attacked B with claw: no roll needed: a hit.") == 2


def test_the_log_accounts_for_a_drained_level_and_for_evasion(play):
    log = play(["character A wight 30,40", "character B wizard 30,39"], [19, 1], ATTACK)["log"]
    assert "B, energy drain: 1 level." in log
    log = play([caster("Fireball", 5), "character B rogue 30,40"], [*[4] * 5, 20], cast("fireball", 30, 40))["log"]
    assert log[-1] == "B took none of it, by evasion."


def test_a_flier_indoors_goes_up_to_a_wall_that_it_could_not_walk_past(play):
    top = (
        'options = { indoors = true }\nterrain = [{ kind = "wall", outline = [[0, 50], [90, 50], [90, 51], [0, 51]] }]'
    )
    assert play(["unit A wyvern 30,56", "unit B orc 80,10"], move(44), top=top)["pieces"]["A"]["at"] == [30, 54]
