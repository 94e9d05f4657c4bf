"""The controller and its views, with no window."""

import pytest

from game.board.battlefield import Seat
from game.board.events import Attacked, Moved
from game.control import GAME_MASTER
from game.engine.orders import Begin, Damage, End, MakeAttack, Move, Place, Together
from game.engine.prompts import Roll
from game.engine.refusal import Refusal
from game.files.autosave import resume
from game.files.battles import open_battle
from game.geometry.shapes import Pose
from tests.fields import battle, foe, unit

ADVANCE = Move("Pikes", ((20, 30),))


@pytest.fixture
def match():
    return battle(unit("Pikes", 20, 32), foe("Orcs", 20, 23, 180))


@pytest.fixture
def control(controlling, match):
    return controlling(match)


def kinds(match):
    return [type(entry.order) for entry in match.entries[1:]]


def let_computer_play(control):
    while control.computers_go:
        control.play_computer()


@pytest.mark.parametrize(
    ("seat", "order", "reason"),
    [
        ("Horde", ADVANCE, "Horde must wait for Crown"),
        ("Crown", End("Orcs"), "Orcs is not Crown's to command"),
        ("Crown", Damage("Orcs", 5), "Only the game master"),
        ("Crown", Together((ADVANCE, Together((Damage("Orcs", 5),)))), "Only the game master"),
    ],
)
def test_a_seat_cannot_give_anothers_order(control, match, seat, order, reason):
    with pytest.raises(Refusal, match=reason):
        control.give(seat, order)
    assert (match.orders, control.version) == (1, 0)


def test_the_game_master_may_give_any_order(control, match):
    control.give(GAME_MASTER, Damage("Orcs", 1))
    control.give(GAME_MASTER, ADVANCE)
    assert kinds(match) == [Damage, Move]
    assert (control.seat_for(End("Pikes")), control.seat_for(Damage("Orcs", 1))) == ("Crown", GAME_MASTER)


def test_nobody_sits_in_the_computers_seat(control):
    control.reseat("Crown", Seat("computer"))
    with pytest.raises(Refusal, match="The computer is playing Crown"):
        control.give("Crown", ADVANCE)


def test_a_move_and_an_attack_end_the_go_and_each_view_hears_of_it(control, match):
    heard = []
    control.view("Horde").listeners.append(heard.append)
    match.queue_dice([1])
    control.move_and_attack("Crown", Move("Pikes", ((20, 27),)), MakeAttack("Pikes", "Orcs", "falchion"))
    assert kinds(match)[:2] == [Move, MakeAttack] and match.prompt.side == "Horde"
    assert [change.cause for change in heard][:2] == ["person", "follow-up"]
    assert heard[0].before.pieces["Pikes"].at == (20, 32) and Attacked in map(type, heard[1].events)


def test_only_its_own_side_extends_a_move_and_only_the_new_part_is_announced(control, match):
    control.give("Crown", ADVANCE)
    longer, heard = Move("Pikes", ((20, 30), (20, 29))), []
    control.view(GAME_MASTER).listeners.append(heard.append)
    with pytest.raises(Refusal, match="no move to extend"):
        control.amend("Horde", longer)
    control.amend("Crown", longer)
    (moved,) = (event for event in heard[0].events if isinstance(event, Moved))
    assert kinds(match) == [Move] and [pose.at for pose in moved.path] == [(20, 30), (20, 29)]


def test_only_the_side_that_is_asked_rolls(control, match):
    control.reseat("Crown", Seat(real_dice=True))
    control.move_and_attack("Crown", Move("Pikes", ((20, 27),)), MakeAttack("Pikes", "Orcs", "falchion"))
    assert isinstance(control.view("Horde").prompt, Roll)
    with pytest.raises(Refusal, match="It is for Crown to roll"):
        control.roll("Horde", [1])
    control.roll("Crown", [1])
    assert match.prompt.side == "Horde"


def test_a_side_sees_who_is_asked_but_not_what_they_may_do(control, match):
    theirs = control.view("Horde").prompt
    assert (theirs.side, theirs.piece, theirs.offers, theirs.movers) == ("Crown", "Pikes", (), ())
    assert control.view("Crown").prompt == control.view(GAME_MASTER).prompt == match.prompt


def test_undo_passes_over_the_computers_orders_and_the_log_follows(control, match):
    log = control.view("Crown").log
    control.reseat("Horde", Seat("rusher", "never"))
    control.reseat("Crown", Seat(reactions="never"))
    control.give("Crown", End("Pikes"))
    let_computer_play(control)
    assert match.orders > 2 and [line.event.text for line in log.lines] == match.log
    control.undo()
    assert match.orders == 1 and [line.event.text for line in log.lines] == match.log


def test_the_computer_gives_no_order_while_it_is_paused_or_held_back(control, match):
    control.reseat("Crown", Seat("rusher"))
    while not control.advice("rusher"):
        pass
    assert control.play_computer(ready=False) is None
    control.paused = True
    assert control.play_computer() is None and match.orders == 1


@pytest.mark.parametrize("stem", ["first", "duel"])
def test_a_battle_is_played_to_its_end_and_autosaved(controlling, stem):
    match = open_battle(stem, seed=1)
    control = controlling(match)
    for side in match.seats:
        control.reseat(side, Seat("rusher"))
    control.give(GAME_MASTER, Begin())
    let_computer_play(control)
    control.close()
    assert match.board.winner and resume().board == match.board


@pytest.fixture
def rolling(control, match):
    """The Pikes have hit, and their damage is being asked for."""
    control.reseat("Crown", Seat(real_dice=True))
    control.move_and_attack("Crown", Move("Pikes", ((20, 27),)), MakeAttack("Pikes", "Orcs", "falchion"))
    control.roll("Crown", [19])
    return match.prompt


def test_an_override_during_a_roll_comes_before_the_order_that_waits(control, match, rolling):
    control.give(GAME_MASTER, Damage("Pikes", 3))
    assert kinds(match) == [Move, Damage, MakeAttack] and match.prompt == rolling
    assert match.board.pieces["Pikes"].hp == 47


def test_an_override_that_would_spoil_the_waiting_order_is_refused(control, match, rolling):
    with pytest.raises(Refusal, match="would spoil the order under way"):
        control.give(GAME_MASTER, Place({"Orcs": Pose(60, 60)}))
    assert kinds(match) == [Move, MakeAttack] and match.prompt == rolling
