from dataclasses import replace

import pytest

from game.board.effects import Condition
from game.engine.orders import CallDraw, Damage, End, Impose, MakeAttack, PlayOn, StandBy, Together
from game.engine.refusal import Refusal
from game.rules import DEFAULT
from tests.fields import HULK, ORC, battle, character, end, foe, give, piece, unit


def goes(match):
    """Who is asked, in order, for the rest of the turn."""
    turn, asked = match.board.turn, []
    while match.board.turn == turn:
        asked.append(match.prompt.piece)
        end(match)
    return " ".join(asked)


def rolling(name, x, modifier=0):
    return unit(name, x, 30, creature=replace(ORC, initiative=modifier), acts_on=None)


def test_characters_go_before_each_band():
    units = (unit(str(count), 10 + 5 * place, 30, acts_on=count) for place, count in enumerate((0, 4, 16, 17)))
    match = battle(*units, foe("23", 10, 10, acts_on=23), character("C", 50, 50))
    assert [(slot.label, slot.pieces, slot.when) for slot in DEFAULT.strip(match.board)[:2]] == [
        ("Characters", ("C",), "now"),
        ("20-17", ("23", "17"), "later"),
    ]
    assert goes(match) == goes(match) == "C 23 17 C 16 C C C 4 0"


def test_initiative_is_rolled_once_in_file_order():
    match = battle(rolling("A", 10), rolling("B", 20, 3), dice=[5, 12])
    assert match.log[:2] == ["A: initiative 5 + 0 = 5.", "B: initiative 12 + 3 = 15."]
    assert goes(match) == goes(match) == "B Far A"


def test_a_tie_goes_to_the_modifier_and_then_to_a_roll_off():
    match = battle(rolling("A", 10), rolling("B", 20), rolling("C", 30, 2), dice=[15, 15, 13, 7, 7, 3, 18])
    assert goes(match) == "C B A Far"


def test_equal_fixed_counts_keep_file_order():
    assert goes(battle(unit("A", 10, 30), foe("B", 20, 10, creature=replace(ORC, initiative=9)))) == "A B"


def test_standing_by_lasts_until_the_next_turn():
    match = battle(character("C", 50, 50), unit("A", 10, 30, acts_on=20), foe("B", 10, 10, acts_on=1))
    give(match, StandBy("C"))
    assert goes(match) == "A B"
    assert match.prompt.piece == "C"


def test_being_hurt_ends_standing_by():
    match = battle(character("C", 50, 50), unit("A", 10, 30, acts_on=20), foe("B", 10, 10, acts_on=1))
    give(match, StandBy("C"))
    give(match, Damage("C", 1))
    assert goes(match) == "A C C C C B"


def test_the_last_team_on_the_table_wins_at_once_and_may_play_on():
    match = battle(unit("A", 10, 30), foe("B", 10, 10))
    give(match, Damage("B", 50))
    assert (match.board.winner, match.prompt) == ("Crown", None)
    with pytest.raises(Refusal, match="battle is over"):
        match.give(End("A"))
    give(match, PlayOn())
    assert goes(match) == goes(match) == "A"


def test_an_end_written_ahead_is_harmless_once_after_the_winning_blow():
    match = battle(unit("A", 10, 30), foe("B", 10, 26))
    give(match, MakeAttack("A", "B"), 15, *[1] * 20)
    give(match, End("A"))
    assert (match.board.winner, match.log[-1]) == ("Crown", "Crown won: no enemy is left in the fight.")
    with pytest.raises(Refusal, match="battle is over"):
        match.give(End("A"))


def test_allies_win_together():
    entries = unit("A", 10, 30), unit("E", 30, 30, side="Elves"), foe("B", 10, 10)
    allied, apart = battle(*entries, teams={"Crown": "Light", "Elves": "Light"}), battle(*entries)
    give(allied, Damage("B", 50)), give(apart, Damage("B", 50))
    assert (allied.board.winner, apart.board.winner) == ("Light", None)


def test_only_broken_units_is_defeat_when_the_turn_ends():
    match = battle(foe("B", 10, 90, state="broken"), unit("A", 50, 30))
    assert match.board.winner is None
    end(match)
    assert (match.board.winner, match.board.turn) == ("Crown", 1)


@pytest.mark.parametrize(("loss", "winner"), [(999, "Horde"), (1000, "draw"), (1001, "Crown")])
def test_the_turn_limit_goes_by_share_of_starting_hit_points(loss, winner):
    match = battle(unit("A", 10, 30), foe("B", 10, 10, creature=HULK), turn_limit=1)
    give(match, Together((Damage("A", 10), Damage("B", loss), End("A"), End("B"))))
    assert (match.board.winner, match.board.turn) == (winner, 1)
    give(match, PlayOn())
    assert (match.board.turn, goes(match), match.board.winner) == (2, "A B", None)


def test_a_battle_in_which_nobody_can_act_is_a_draw():
    match = battle(unit("A", 10, 30), foe("B", 10, 10))
    asleep = Condition("asleep", stops_action=True)
    give(match, Impose("B", asleep)), give(match, Impose("A", asleep))
    assert (match.board.winner, piece(match, "A").state) == ("draw", "steady")


def test_a_draw_can_be_called():
    match = battle(unit("A", 10, 30))
    give(match, CallDraw())
    assert match.board.winner == "draw"
