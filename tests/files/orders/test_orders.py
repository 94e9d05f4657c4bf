import json

import pytest

from game import BadFile, Cast, Declare, End, Hold, MakeAttack, Move, Rally, Strike, open_battle
from game.board.conditions import STANDARD
from game.board.dice import Dice
from game.board.effects import Condition
from game.engine import orders
from game.files.orders import play_orders, read_orders
from game.files.orders.playing import _OrderBuilder
from game.geometry.shapes import Pose
from tests.effects import dice_spell
from tests.files.samples import FORD, HERO, SCENE, begun, jsonl, standing, swapped, written

BLAST = {"name": "Blast", "dice": "3D6 + 1", "range": "100 ft.", "template": "Circle", "size": 20, "save": "reflex"}
WRITTEN = [
    ({"do": "declare-winner", "side": "crown"}, orders.DeclareWinner("Crown")),
    ({"piece": "Aldric", "do": "use", "ability": "breath", "at": [3, 4]}, orders.Use("Aldric", "breath", at=(3, 4))),
    ({"do": "damage", "piece": "Aldric", "amount": "2D6", "kind": "fire"}, orders.Damage("Aldric", Dice(2, 6), "fire")),
    ({"do": "begin"}, orders.Begin()),
    ({"do": "Play On"}, orders.PlayOn()),
    ({"do": "draw"}, orders.CallDraw()),
    ({"do": "together", "orders": [{"do": "end", "piece": "pikes"}]}, orders.Together((End("Pikes"),))),
    (
        {"piece": "Pikes", "do": "move", "path": [[36, 12], [40, 15, 135]], "facing": 180, "withdraw": True},
        Move("Pikes", ((36, 12), (40, 15, 135)), 180, True),
    ),
    (
        {"Piece": "red_fangs", "DO": "Attack", "Target": " PIKES", "With": "FALCHION", "count": 1},
        MakeAttack("Red Fangs", "Pikes", "falchion", 1),
    ),
    ({"piece": "Pikes", "do": "end"}, End("Pikes")),
    ({"piece": "Aldric", "do": "standby"}, orders.StandBy("Aldric")),
    ({"piece": "Pikes", "do": "strike", "at": [1, 2], "with": "club"}, Strike("Pikes", (1, 2), "club")),
    ({"piece": "Pikes", "do": "hold"}, Hold("Pikes")),
    ({"piece": "Aldric", "do": "rally", "target": "Pikes"}, Rally("Aldric", "Pikes")),
    ({"piece": "Aldric", "do": "cast", "spell": "firebolt", "target": "Pikes"}, Cast("Aldric", "Fire Bolt", "Pikes")),
    (
        {"piece": "Aldric", "do": "cast", "spell": BLAST, "at": [3, 4]},
        Cast("Aldric", dice_spell("Blast", Dice(3, 6, 1), 100, "circle", 20, save="ref"), at=(3, 4)),
    ),
    ({"piece": "Pikes", "do": "declare", "move": "Wait", "action": "ATTACK"}, Declare("Pikes", "wait", "attack")),
    ({"piece": "Pikes", "do": "other", "note": "Bars the door"}, orders.DoOther("Pikes", "Bars the door")),
    ({"piece": "Pikes", "do": "flee"}, orders.Flee("Pikes")),
    ({"piece": "Pikes", "do": "surrender"}, orders.Surrender("Pikes")),
    (
        {"do": "place", "poses": {"red fangs": [5, 5], "Pikes": [9, 9, 45]}},
        orders.Place({"Red Fangs": Pose(5, 5, 180), "Pikes": Pose(9, 9, 45)}),
    ),
    ({"piece": "Pikes", "do": "set", "hp": 7, "state": "Shaken"}, orders.Set("Pikes", 7, "shaken")),
    ({"piece": "Pikes", "do": "damage", "amount": 3}, orders.Damage("Pikes", 3)),
    ({"piece": "Pikes", "do": "heal", "amount": 3}, orders.Heal("Pikes", 3)),
    (
        {"piece": "Pikes", "do": "impose", "condition": {"name": "Burning", "ongoing": "1d6", "Until Turn": 3}},
        orders.Impose("Pikes", Condition("Burning", ongoing=Dice(1, 6), until_turn=3)),
    ),
    ({"piece": "Pikes", "do": "impose", "condition": "prone"}, orders.Impose("Pikes", STANDARD["prone"])),
    ({"piece": "Pikes", "do": "lift", "condition": "prone"}, orders.Lift("Pikes", "prone")),
    ({"piece": "Pikes", "do": "remove"}, orders.Remove("Pikes")),
    ({"piece": "Pikes", "do": "save", "kind": "Morale", "dc": 20}, orders.CallSave("Pikes", "morale", 20)),
    (
        {"do": "standing-order", "pieces": ["pikes", "aldric"], "task": "Advance", "at": [9, 9]},
        orders.Assign(("Pikes", "Aldric"), "advance", (9, 9)),
    ),
    ({"do": "finish-turn", "side": "crown", "how": "hold"}, orders.FinishTurn("Crown", "hold")),
    ({"piece": "Pikes", "do": "depict", "emblem": "Wolf"}, orders.Depict("Pikes", "wolf")),
    ({"do": "end-zone", "zone": "web", "at": [3, 4]}, orders.EndZone("web", (3, 4))),
    ({"piece": "Pikes", "do": "hide"}, orders.Hide("Pikes")),
    ({"piece": "Pikes", "do": "reveal"}, orders.Reveal("Pikes")),
    ({"piece": "Pikes", "do": "skip"}, orders.Skip("Pikes")),
]


def played(folder, *lines, text=FORD):
    match = open_battle(written(folder, text), 1)
    play_orders(match, read_orders(jsonl(*lines)))
    return match


def test_each_order_as_it_is_written(tmp_path):
    reader = _OrderBuilder(begun(tmp_path, FORD + HERO), {})
    lines = read_orders(jsonl(*(line for line, _ in WRITTEN)))
    assert [reader.order(line) for line in lines] == [order for _, order in WRITTEN]
    assert {type(order) for _, order in WRITTEN} == set(orders.ORDERS) - {
        orders.Add,
        orders.Open,
        orders.Close,
        orders.SetTerrain,
    }


def test_an_add_line_is_a_scenario_entry_and_later_lines_may_name_it(tmp_path):
    add = {"do": "add", "name": "Late", "side": "crown", "creature": "Brute", "at": [60, 40], "hp": 300}
    hero = add | {"name": "Sage", "kind": "character", "creature": "ogre", "at": [5, 5], "hp": 9, "spell": [BLAST]}
    hurt = {"do": "damage", "piece": "late", "amount": 5}
    pieces = played(tmp_path, {"do": "together", "orders": [add, hurt]}, hero).board.pieces
    assert (pieces["Late"].kind, pieces["Late"].side, pieces["Late"].hp) == ("unit", "Crown", 295)
    assert (pieces["Sage"].max_hp, pieces["Sage"].spells[0].dice) == (29, Dice(3, 6, 1))


def test_leading_dice_roll_initiative_in_file_order(tmp_path):
    text = FORD.replace("acts_on", "#")
    match = played(tmp_path, {"do": "dice", "faces": [3]}, {"do": "dice", "faces": [19, 7]}, text=text)
    assert [piece.initiative for piece in match.board.pieces.values()] == [3, 19]
    assert (match.prompt.piece, match.queued) == ("Pikes", (7,))


def test_lines_before_begin_are_deployment(tmp_path):
    match = played(tmp_path, {"do": "place", "poses": {"Pikes": [9, 9]}}, {"do": "begin"})
    assert [entry.order.do for entry in match.entries] == ["place", "begin"]


def test_sides_with_real_dice_are_rolled_for_and_keep_their_seat(tmp_path):
    attack = [{"do": "dice", "faces": [15]}, {"piece": "Red Fangs", "do": "attack", "target": "Pikes"}]
    match = played(tmp_path, *attack, text=swapped(FORD, 'home = "north"', "real_dice = true"))
    assert match.log == played(tmp_path, *attack).log
    assert match.board.pieces["Pikes"].hp < 400 and match.seats["Horde"].real_dice


def test_an_action_scene_takes_declarations(tmp_path):
    declare = {"do": "declare", "move": "move", "action": "none"}
    lines = [{"do": "dice", "faces": [9, 2]}, declare | {"piece": "snag"}, declare | {"piece": "brand"}]
    match = played(tmp_path, *lines, {"piece": "Brand", "do": "move", "path": [[6, 7]]}, text=SCENE)
    assert (match.board.pieces["Brand"].at, match.prompt.piece) == ((6, 7), "Snag")


def test_lines_as_people_type_them():
    clean = read_orders('\n\n{"piece": "A", "do": "move", "facing": -90, "withdraw": true}')
    assert read_orders(" \n\t\n {“piece”:\u00a0“A”, “do”: “move”, “facing”: \u201390, “withdraw”: True} \n") == clean
    assert clean[0].number == 3


def test_comment_lines_are_skipped():
    assert [line.number for line in read_orders('# Turn 1\n  // Crown\n{"do": "begin"}')] == [3]


@pytest.mark.parametrize("value", [[{"do": "begin"}] * 3, {"do": "begin"}])
def test_orders_spread_over_lines_are_told_so_once(value):
    with pytest.raises(BadFile, match=r"\Aline 1: Write each order whole on a line of its own.*\Z"):
        read_orders(json.dumps(value, indent=2))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('{"do": "end"', "This is not valid JSON: it stops short."),
        ('{"do": end}', 'This is not valid JSON: expecting value at column 8, "end}".'),
        ("[1]", "An order must be in braces"),
        ('{"piece": "A"}', 'An order needs one "do"'),
        ('{"do": "atack"}', 'do: There is no order "atack". Did you mean "attack"?'),
        ('{"do": "end"}', "piece: It is missing."),
        ('{"do": "move", "piece": "A", "pth": []}', 'pth: There is no key "pth". Did you mean "path"?'),
        ('{"do": "move", "piece": "A", "path": [1, 2]}', "path: Item 1: It must be [x, y] or [x, y, facing], not 1."),
        ('{"do": "move", "piece": "A", "path": [[1, NaN]]}', '"NaN" is not an ordinary number.'),
        ('{"do": "attack", "piece": "A", "target": "B", "with": 3}', "with: It must be text in quotes, not 3."),
        ('{"do": "dice", "faces": [0]}', "faces: Item 1: It must be at least 1, not 0."),
        ('{"do": "dice", "faces": [true]}', "faces: Item 1: It must be a number, not true."),
        ('{"do": "cast", "piece": "A", "spell": {"name": "x", "dice": "d"}}', 'spell: dice: Cannot read "d" as dice.'),
        ('{"do": "together", "orders": [{"do": "dice", "faces": []}]}', "orders: Dice need a line of their own."),
    ],
)
def test_every_malformed_line_is_named(line, told):
    with pytest.raises(BadFile) as caught:
        read_orders(f'{line}\n{{"do": "begin"}}\n\n{line}')
    assert f"line 1: {told}" in str(caught.value) and f"line 4: {told}" in str(caught.value)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ({"piece": "Red Fang", "do": "end"}, 'There is no piece "Red Fang". Did you mean "Red Fangs"?'),
        ({"piece": "Pikes", "do": "end"}, "Red Fangs"),
        ({"piece": "Red Fangs", "do": "attack", "target": "Pikes"}, "A d4 cannot show 9"),
        ({"do": "add", "name": "X", "side": "Crown", "creature": "brut", "at": [5, 5]}, 'Did you mean "brute"?'),
        ({"do": "add", "name": "pikes", "side": "Crown", "creature": "orc", "at": [5, 5]}, "Duplicate name"),
    ],
)
def test_a_refused_line_is_named_and_changes_nothing(tmp_path, line, told):
    text = swapped(FORD, 'home = "north"', "real_dice = true")
    dice = {"do": "dice", "faces": [15, 9]}
    match = open_battle(written(tmp_path, text), 1)
    with pytest.raises(BadFile) as caught:
        play_orders(match, read_orders(jsonl(dice, line, {"piece": "Red Fangs", "do": "end"})))
    assert str(caught.value).startswith("line 2: ") and told in str(caught.value)
    assert standing(match) == standing(played(tmp_path, dice, text=text))


def test_a_loose_name_that_fits_two_pieces_is_refused(tmp_path):
    text = swapped(FORD, "Pikes", "Red-Fangs")
    assert played(tmp_path, {"piece": "red fangs", "do": "end"}, text=text).prompt.piece == "Red-Fangs"
    with pytest.raises(BadFile, match='"redfangs" could be "Red Fangs" or "Red-Fangs"'):
        played(tmp_path, {"piece": "redfangs", "do": "end"}, text=text)
