import json

import pytest

from game import Declare, MakeAttack, Move, open_battle, save_battle
from tests.files.samples import SCENE, begun, problems, swapped
from tests.files.saves.mutations import trial


@pytest.fixture
def path(tmp_path):
    """A save with a hit in order 2, and order 3 waiting on an attack of opportunity."""
    match = begun(tmp_path)
    match.queue_dice([15, *[2] * 20])
    match.give(MakeAttack("Red Fangs", "Pikes"))
    match.give(Move("Red Fangs", ((20, 18),)))
    save_battle(match, tmp_path / "saved.json")
    return tmp_path / "saved.json"


def edit(path, change):
    raw = json.loads(path.read_bytes())
    change(raw)
    path.write_text(json.dumps(raw, indent=1))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"piece":"Pikes","change"', '"piece":"Pokes","change"', 'order 2: There is no piece "Pokes".'),
        ('"hp":320', '"hp":"320"', 'order 2, events.3.hit-points-changed.hp: It must be a whole number, not "320".'),
        ('"hp":320', '"hp":999', "order 2: Pikes cannot have 999 of 400 hit points."),
        ('"hp":320', '"hp":NaN', '"NaN" is not an ordinary number.'),
        ('"hp":320', '"hp":1e999', '"1e999" is not an ordinary number.'),
        ('"hp":320', '"hp":320,"hp":3', 'The key "hp" is given twice.'),
        ('"hp":320', '"hp":320,"luck":3', "hit-points-changed.luck: There is no such key."),
        ('"hp":320,', "", "order 2, events.3.hit-points-changed.hp: It is missing."),
        ('"hit-points-changed"', '"os.system"', 'order 2, events.3: This version knows no "os.system".'),
        ('"do":"attack"', '"do":"dance"', 'order 2, order: This version knows no "dance".'),
        ('"side":"Horde"', '"side":"Mob"', 'start: There is no side "Mob".'),
        ('"creature":1', '"creature":7', "piece 2: There is no creature number 7."),
        ('"name":"Pikes"', '"name":"Red Fangs"', "pieces: Two have the same name."),
        ('"name":"Pikes"', '"name":"\\ud800"', "start, pieces.1.name: It holds broken text"),
        ('"sides":4', '"sides":0', "The dice 2d0+4 have no sides."),
        ('"count":2', '"count":2000000000', "damage.count: It is 2000000000, over the limit of 100."),
        ('"size":[72.0', '"size":[0', "battlefield: The table must be within"),
        ('"color":null', '"color":"red"', "battlefield: A colour must be written like"),
        ('"seats":{"Crown"', '"seats":{"Clown"', "seats: There must be one for each side."),
        ('"player":"human"', '"player":"nobody"', 'seats: There is no player "nobody".'),
        ('"rules":"mass-battle"', '"rules":"chess"', 'rules: This version has no game "chess".'),
        ('"damage":"roll-each"', '"damage":7', "options, damage: It must be"),
        ('"answers":null', '"answers":[]', "order 1: It is unfinished, yet other orders follow it."),
        (
            '"format":2',
            '"format":7',
            "The save is from a newer Musterfield: its format is version 7, and this reads 2.",
        ),
        ('"musterfield":"save",', "", "This JSON is not a Musterfield save."),
    ],
)
def test_a_damaged_save_is_refused_with_its_place(path, old, new, told):
    path.write_text(swapped(path.read_text(), old, new))
    (problem,) = problems(path)
    assert told in problem


def test_a_save_cut_short_anywhere_is_refused(path):
    whole = path.read_bytes().rstrip()
    for length in range(1, len(whole), 97):
        path.write_bytes(whole[:length])
        assert "damaged save" in problems(path)[0]


@pytest.mark.parametrize(
    ("chits", "told"),
    [
        ({"moved": "far"}, '"moved": It must be a number, not "far".'),
        ({"routine": -1}, '"routine": It must be at least 0, not -1.'),
        ({"action slot": "x"}, """"action slot": It must be 'attack', 'spell' or 'other', not "x"."""),
        ({"plot": [[1, 2]]}, '"plot", 0.2: It is missing.'),
        ({"cast Bolt": 1.5}, '"cast Bolt": It must be a whole number, not 1.5.'),
        ({"moved": None}, '"moved": It must be a number, not null.'),
        ({"muddy": True}, 'This version knows no chit "muddy".'),
    ],
)
def test_a_chit_must_be_as_it_was_declared(path, chits, told):
    edit(path, lambda raw: raw["start"]["pieces"][0].update(chits=chits))
    assert problems(path) == [f"damaged save: start, pieces.0.chits: {told}"]


@pytest.mark.parametrize("undone", [False, True])
def test_a_phase_that_undo_or_redo_would_lead_to_is_judged(tmp_path, undone):
    match, path = begun(tmp_path, SCENE), tmp_path / "scene.json"
    while match.board.phase != "movement":
        match.give(Declare(match.prompt.piece, "move"))
    if undone:
        match.undo()
    save_battle(match, path)
    path.write_text(swapped(path.read_text(), f'"phase":"{"movement" if undone else "declarations"}"', '"phase":"tea"'))
    (problem,) = problems(path)
    assert problem.startswith("damaged save: order ") and problem.endswith('A round has no step "tea".')


@pytest.mark.parametrize(
    ("event", "told"),
    [
        ({"tag": "go-ended", "piece": "Red Fangs"}, "The battle goes on, yet nobody is asked."),
        ({"tag": "state-changed", "piece": "Red Fangs", "state": "fled"}, "Red Fangs is asked, yet is fled."),
        (
            {"tag": "chits-laid", "piece": "Pikes", "chits": {"attacks made": 1}},
            "Pikes has made attacks of no routine.",
        ),
        (
            {"tag": "chits-laid", "piece": "Pikes", "chits": {"routine": 9}},
            "Pikes has made attacks that it does not have.",
        ),
    ],
)
@pytest.mark.parametrize("undone", [False, True])
def test_a_board_that_play_never_rests_on_is_refused(path, event, told, undone):
    def spoil(raw):
        raw["entries"][1]["events"].append(event)
        if undone:
            raw["entries"], raw["undone"] = raw["entries"][:1], raw["entries"][:0:-1]

    edit(path, spoil)
    assert problems(path) == [f"damaged save: order 2: {told}"]


def test_nobody_is_asked_before_the_first_turn(path):
    edit(path, lambda raw: raw["entries"][0].update(events=[{"tag": "go-began", "piece": "Pikes"}]))
    assert problems(path) == ["damaged save: order 1: Pikes is asked, yet the battle has not begun."]


def test_a_figure_that_is_asked_must_have_something_to_do(tmp_path):
    match, path = begun(tmp_path, SCENE), tmp_path / "scene.json"
    save_battle(match, path)
    edit(path, lambda raw: raw["entries"][0]["events"].append({"tag": "phase-began", "phase": "rally"}))
    assert problems(path) == ["damaged save: order 1: The fight goes on, yet nobody is asked."]
    edit(path, lambda raw: raw["entries"][0]["events"].append({"tag": "go-began", "piece": match.prompt.piece}))
    assert problems(path)[0].endswith("is asked, yet has nothing to do in the rally step.")


def test_a_mutated_save_is_refused_or_plays_on(tmp_path):
    assert {trial(seed, tmp_path) for seed in range(12)} == {True, False}


def test_the_past_is_not_judged_again(path):
    path.write_text(swapped(path.read_text(), '"hp":320', '"hp":399'))
    assert open_battle(path).board.pieces["Pikes"].hp == 399


def test_answers_that_no_longer_fit_leave_the_board_as_before_their_order(path):
    edit(path, lambda raw: raw["entries"][-1].update(answers=[[20]]))
    match = open_battle(path)
    assert (match.in_flight, match.board.pieces["Red Fangs"].at, match.board.pieces["Pikes"].hp) == (
        False,
        (20, 26),
        320,
    )
    assert ["no longer fits" in warning for warning in match.warnings] == [True]


def test_an_option_that_is_newer_than_the_save_takes_its_default(path):
    edit(path, lambda raw: raw["start"]["field"]["options"].pop("damage"))
    assert open_battle(path).board.field.options["damage"] == "roll-each"
