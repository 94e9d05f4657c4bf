from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.board.effects import Condition
from game.engine.match import Match
from game.engine.orders import (
    Add,
    Begin,
    CallSave,
    Damage,
    End,
    Heal,
    Impose,
    Lift,
    MakeAttack,
    Move,
    Place,
    Remove,
    Set,
    Skip,
)
from game.engine.refusal import Refusal
from game.geometry.shapes import Pose
from game.rules import DEFAULT
from tests.fields import HULK, battle, end, foe, give, lines, piece, table, unit


@pytest.fixture
def match():
    return battle(unit("A", 20, 30, acts_on=12), foe("B", 20, 26, 180, HULK, acts_on=11), foe("C", 60, 60))


def test_placing_ignores_allowance_turn_and_reach(match):
    events = give(match, Place({"B": Pose(100, 100, 450)}))
    assert lines(events) == ["Override: B placed at (100.0, 100.0), facing 90°."]
    assert (piece(match, "B").pose, match.prompt.piece) == ((100, 100, 90), "A")


def test_pieces_that_are_lifted_together_can_swap(match):
    give(match, Place({"A": Pose(20, 26), "B": Pose(20, 30)}))
    assert (piece(match, "A").at, piece(match, "B").at) == ((20, 26), (20, 30))


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Place({"A": Pose(20, 27)}), "overlap B"),
        (Place({"A": Pose(1, 30)}), "table edge"),
        (Set("A", hp=51), "from 0 to 50"),
        (Set("A", state="down"), "A unit cannot be down"),
        (Set("A"), "Give hit points"),
        (Damage("A", -3), "1 or more"),
        (Lift("A", "cursed"), "no condition"),
        (CallSave("A", "death"), "none against death"),
    ],
)
def test_refusals_change_nothing(match, order, reason):
    before = match.board
    with pytest.raises(Refusal, match=reason):
        match.give(order)
    assert match.board is before


def test_setting_hit_points_forces_no_save_and_can_fell_or_restore(match):
    seen = []
    for order in (Set("C", hp=3), Set("C", hp=0), Set("C", hp=9), Heal("C", 100)):
        give(match, order)
        seen.append((piece(match, "C").hp, piece(match, "C").state))
    assert seen == [(3, "steady"), (0, "destroyed"), (9, "steady"), (50, "steady")]


def test_new_initiative_reorders_those_yet_to_go_and_gives_no_second_go(match):
    give(match, Set("C", initiative=20)), end(match)
    assert match.prompt.piece == "C"
    give(match, Set("A", initiative=1)), end(match), end(match)
    assert (match.board.turn, match.prompt.piece) == (2, "C")


def test_a_condition_counts_until_it_wears_off(match):
    give(match, Impose("A", Condition("blessed", attack=2, damage=1, speed_percent=50, until_turn=1)))
    assert match.prompt.text == 'A may move up to 6" and attack.'
    assert (
        "7 + 4 + 2 (blessed) = 13 against AC 13: hit. 20d4+50 = 70."
        in lines(give(match, MakeAttack("A", "B"), 7, *[1] * 20))[0]
    )
    end(match), end(match), end(match)
    assert piece(match, "A").conditions == ()


def test_ongoing_damage_comes_as_the_turn_ends_until_it_is_lifted(match):
    give(match, Impose("B", Condition("burning", ongoing=Dice(1, 6))))
    end(match), end(match), end(match, 4)
    give(match, Lift("B", "Burning"))
    end(match), end(match), end(match)
    assert piece(match, "B").hp == 4996


def test_saves_on_call(match):
    assert lines(give(match, CallSave("B", "ref", 12), 11))[1] == "B, Reflex save: 11 + 0 = 11 against DC 12: failed."
    give(match, CallSave("B", "morale", 12), 13)
    assert piece(match, "B").state == "shaken"


def test_skipping_this_go_or_the_next(match):
    give(match, Skip("B")), give(match, Skip("A"))
    assert match.prompt.piece == "C"
    end(match), end(match)
    assert match.prompt.piece == "B"


def test_a_newcomer_rolls_initiative_and_goes_in_this_turn(match):
    newcomer = replace(piece(match, "C"), name="D", pose=Pose(80, 80), initiative=None, acts_on=None)
    give(match, Add(newcomer), 19), end(match)
    assert match.prompt.piece == "D"
    with pytest.raises(Refusal, match="name of its own"):
        match.give(Add(newcomer))


def test_removing_the_active_piece_passes_the_go(match):
    end(match), give(match, Remove("B"))
    assert (match.prompt.piece, piece(match, "B").on_table) == ("C", False)


def test_the_free_table_takes_placements_and_then_begins():
    match = Match(DEFAULT, table(unit("A", 20, 30)))
    for order in (Move("A", ((20, 20),)), End("A")):
        with pytest.raises(Refusal, match="not begun"):
            match.give(order)
    assert lines(give(match, Place({"A": Pose(50, 50)}))) == ["Deployment: A placed at (50.0, 50.0), facing 0°."]
    give(match, Begin())
    assert (match.prompt.piece, piece(match, "A").at) == ("A", (50, 50))
