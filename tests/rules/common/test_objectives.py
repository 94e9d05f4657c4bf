from dataclasses import replace

import pytest

from game import open_battle
from game.board.effects import Condition
from game.board.objectives import Objective
from game.board.progress import score, status
from game.engine.match import Match
from game.engine.orders import Add, Begin, Damage, DeclareWinner, End, Impose, Move, Place, PlayOn, Remove, Set
from game.engine.refusal import Refusal
from game.files.saves import Snapshot, write_save
from game.geometry.shapes import Pose
from game.rules import DEFAULT, RULESETS
from tests.fields import box, end, foe, give, lines, piece, table, unit
from tests.rules.action_scene import scenes

HILL = box("hill", 10, 10, 30, 30).outline
HOLD = Objective("hold", "The hill", outline=HILL)
EXIT = Objective("escape", "The pass", "Crown", HILL)


def begun(board, *objectives):
    board = replace(board, field=replace(board.field, objectives=objectives))
    match = Match(RULESETS[board.field.rules], board)
    give(match, Begin())
    return match


def finish_turn(match):
    turn = match.board.turn
    while match.board.turn == turn and not match.board.winner:
        end(match)


def put(match, name, x, y):
    give(match, Place({name: Pose(x, y)}))


def test_a_contested_turn_breaks_the_run():
    match = begun(table(unit("A", 15, 15), foe("B", 60, 60)), replace(HOLD, count=2))
    finish_turn(match)
    assert status(match.board, 0) == "held by Crown, 1 of 2"
    put(match, "B", 30, 30)
    finish_turn(match)
    put(match, "B", 30.1, 30)
    finish_turn(match)
    assert match.board.winner is None
    finish_turn(match)
    assert (match.board.turn, match.log[-1]) == (4, "Crown won: it held the hill for 2 turns running.")


def test_points_count_before_hit_points():
    match = begun(table(unit("A", 15, 15), foe("B", 60, 60), turn_limit=3), replace(HOLD, points=1))
    give(match, Set("A", hp=1))
    finish_turn(match)
    finish_turn(match)
    put(match, "A", 60, 20)
    put(match, "B", 15, 15)
    finish_turn(match)
    assert match.log[-1] == "Crown won: turn 3 was the last. Points: Crown 2, Horde 1."


@pytest.mark.parametrize("order", [Set("B", state="broken"), Impose("B", Condition("asleep", marks=("felled",)))])
def test_the_broken_and_the_felled_contest_nothing(order):
    match = begun(table(unit("A", 15, 15), foe("B", 25, 25), foe("C", 60, 60)), HOLD)
    give(match, order)
    finish_turn(match)
    assert match.board.winner == "Crown"


def test_ground_that_is_one_sides_to_hold_gains_the_other_nothing_but_serves_its_ally():
    aim = replace(HOLD, side="Crown")
    match = begun(
        table(unit("A", 60, 60), foe("B", 15, 15), unit("E", 80, 80, side="Elves"), teams={"Elves": "Crown"}), aim
    )
    finish_turn(match)
    assert match.board.winner is None
    put(match, "B", 60, 15)
    put(match, "E", 15, 15)
    finish_turn(match)
    assert match.board.winner == "Crown"


def test_each_piece_escapes_as_its_move_ends_and_the_last_needed_wins():
    match = begun(table(unit("A", 15, 35), unit("B", 25, 35), foe("Foe", 60, 60)), replace(EXIT, count=2))
    dash = Move("A", ((15, 30),))
    assert "Escapes by the pass, and leaves the table" in DEFAULT.plan_move(match.board, dash).notes
    assert "A escaped by the pass (1 of 2)." in lines(give(match, dash))
    give(match, End("A"))
    assert (piece(match, "A").state, match.prompt.piece) == ("escaped", "B")
    give(match, Move("B", ((25, 29),)))
    assert match.log[-1] == "Crown won: it got 2 pieces out by the pass."
    give(match, End("B"))


def test_nobody_escapes_by_passing_through_being_placed_or_using_the_enemys_way_out():
    match = begun(table(unit("A", 8, 12), foe("Foe", 25, 35)), EXIT)
    give(match, Move("A", ((12, 12), (12, 8))))
    put(match, "A", 15, 15)
    end(match)
    give(match, Move("Foe", ((25, 25),)))
    assert [each.state for each in match.board.pieces.values()] == ["steady", "steady"]


def test_the_escaped_count_toward_the_share_and_are_not_slain():
    hunt = Objective("slay", side="Horde", target="A")
    match = begun(
        table(unit("A", 15, 35), unit("B", 60, 35), foe("Foe", 60, 60), turn_limit=1), replace(EXIT, count=2), hunt
    )
    give(match, Move("A", ((15, 30),)))
    finish_turn(match)
    assert match.log[-1] == "A draw: turn 1 was the last. Starting hit points left: Crown 100.0%, Horde 100.0%."


@pytest.mark.parametrize(("count", "winner"), [(1, "Crown"), (2, "Horde")])
def test_a_side_that_has_all_gone_loses_unless_its_escape_scored(count, winner):
    match = begun(table(unit("A", 15, 35), foe("Foe", 60, 60)), replace(EXIT, count=count, points=3))
    give(match, Move("A", ((15, 30),)))
    assert match.board.winner == winner


@pytest.mark.parametrize("order", [Damage("Chief", 50), Remove("Chief"), Set("Chief", state="routed")])
def test_slaying_wins_at_once(order):
    match = begun(
        table(unit("A", 15, 35), foe("Chief", 60, 60), foe("B", 80, 60)),
        Objective("slay", side="Crown", target="Chief"),
    )
    give(match, order)
    assert match.log[-1] == "Crown won: it put Chief out of the fight."


def test_slaying_scores_once_and_beating_every_enemy_still_wins():
    aim = Objective("slay", side="Crown", target="Chief", points=4)
    match = begun(table(unit("A", 15, 35), foe("Chief", 60, 60), foe("B", 80, 60)), aim)
    for order in (Remove("Chief"), Set("Chief", state="steady"), Remove("Chief"), Remove("A")):
        give(match, order)
    assert (score(match.board), match.board.winner) == ({"Crown": 4, "Horde": 0}, "Horde")


def test_surviving_wins_whatever_the_hit_points_and_two_winners_are_compared():
    board, survive = table(unit("A", 60, 60, hp=1), foe("B", 15, 15), turn_limit=1), Objective("survive", side="Crown")
    alone, both = begun(board, survive), begun(board, survive, HOLD)
    give(both, Set("B", hp=10))
    for match in (alone, both):
        finish_turn(match)
    assert alone.log[-1] == "Crown won: it survived to the end of turn 1."
    assert both.log[-1].endswith(
        "and Horde held the hill. Starting hit points still on the table: Crown 100.0%, Horde 20.0%."
    )


def test_the_players_name_a_winner_and_may_play_on_with_the_score_kept():
    match = begun(
        table(unit("A", 15, 15), foe("B", 60, 60), teams={"Crown": "Alliance"}), HOLD, replace(HOLD, points=2)
    )
    with pytest.raises(Refusal, match="no side called"):
        match.give(DeclareWinner("Pirates"))
    assert lines(give(match, DeclareWinner("Crown"))) == ["Alliance won: the players agreed on it."]
    give(match, PlayOn())
    finish_turn(match)
    assert (match.board.winner, score(match.board)["Alliance"]) == (None, 2)


def test_progress_survives_saving_and_undo(tmp_path):
    match = begun(table(unit("A", 15, 15), foe("B", 60, 60), turn_limit=9), replace(HOLD, points=2))
    finish_turn(match)
    write_save(Snapshot.of(match), tmp_path / "hill.json")
    again = open_battle(tmp_path / "hill.json")
    assert again.board == match.board
    again.undo()
    assert score(again.board) == {"Crown": 0, "Horde": 0}


def late(name, x, y, turn):
    return foe(name, x, y, state="reserve", arrives=turn)


def test_a_side_with_reserves_is_not_beaten_and_they_count_toward_its_share():
    match = begun(table(unit("A", 15, 15), foe("B", 60, 60), late("C", 80, 60, 3), turn_limit=3))
    give(match, Damage("B", 50))
    finish_turn(match)
    assert (match.board.winner, piece(match, "C").state) == (None, "reserve")
    finish_turn(match)
    assert (piece(match, "C").state, piece(match, "C").at) == ("steady", (80, 60))
    end(match)
    assert match.prompt.piece == "C"
    end(match)
    assert match.log[-1].endswith("Crown 100.0%, Horde 50.0%.")


def test_a_reserve_takes_the_nearest_place_that_fits():
    match = begun(table(unit("A", 61, 60), late("B", 60, 60, 2), late("C", 57, 60.5, 2)))
    finish_turn(match)
    assert [piece(match, name).at for name in "BC"] == [pytest.approx(at, abs=0.01) for at in ((57, 60), (57, 64))]


def test_a_reserve_with_no_room_waits():
    match = begun(table(unit("A", 3, 3), late("B", 3, 3, 2), size=(6, 6)))
    finish_turn(match)
    assert (match.log[-1], match.board.winner) == ("B found no room on the table, and waited.", None)


def test_pieces_are_set_up_only_within_their_zone():
    board = table(unit("A", 15, 15), unit("Scout", 50, 50), foe("B", 60, 60))
    crown, horde = board.field.sides
    match = Match(DEFAULT, replace(board, field=replace(board.field, sides=(replace(crown, deploy=HILL), horde))))
    stray = replace(piece(match, "A"), name="Stray", pose=Pose(40, 40))
    for order in (Place({"A": Pose(30.1, 15)}), Place({"Scout": Pose(50, 45)}), Add(stray)):
        with pytest.raises(Refusal, match="deployment zone of Crown"):
            match.give(order)
    give(match, Place({"A": Pose(30, 15), "Scout": Pose(50, 50, 90), "B": Pose(15, 15)}))
    give(match, Begin())
    put(match, "A", 80, 15)


GATE = Objective("escape", side="Party", outline=box("road", 0, 0, 8, 20).outline)


@pytest.mark.parametrize("foe_count", [5, 9], ids=["alone", "in a tie"])
def test_a_figure_escapes(foe_count):
    match = scenes.declare(begun(scenes.table(scenes.hero(), scenes.foe(x=30, on=foe_count)), GATE), Hero="move none")
    scenes.move(match, (8, 10))
    assert (match.board.winner, match.board.turn) == ("Party", 1)


def test_in_a_tie_both_targets_can_fall():
    aims = Objective("slay", side="Party", target="Foe"), Objective("slay", side="Monsters", target="Hero")
    board = scenes.table(scenes.hero(hp=1), scenes.foe(on=9, hp=1), scenes.hero("Mate", 3), scenes.foe("Kin", 30))
    match = scenes.declare(begun(board, *aims), Hero="stand attack", Foe="stand attack")
    scenes.attack(match, "Foe", 19, 1)
    scenes.attack(match, "Hero", 19, 1)
    assert match.log[-1].endswith("Party 95.2%, Monsters 97.6%.")


def test_a_figure_arrives_in_time_to_declare_and_ground_is_held_by_the_round():
    board = scenes.table(scenes.hero(), scenes.foe(x=35, state="reserve", arrives=2))
    match = scenes.declare(begun(board, replace(HOLD, count=2)))
    assert scenes.asked(match) == (2, "declarations", "Foe")
    assert scenes.declare(match).log[-1] == "Party won: it held the hill for 2 rounds running."
