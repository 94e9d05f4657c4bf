from collections import Counter
from dataclasses import replace

import pytest

from game.board.battlefield import Seat
from game.board.dice import Dice
from game.engine.match import Match
from game.engine.orders import End, MakeAttack, Move, Strike, Together
from game.engine.prompts import Roll
from game.engine.refusal import Refusal
from game.engine.seeded_dice import seeded_faces
from game.rules import DEFAULT
from tests.fields import HULK, battle, end, foe, give, piece, unit

HEW = MakeAttack("A", "B")
AWAY = Move("A", ((20, 38),))


@pytest.fixture
def match():
    return battle(unit("A", 20, 30, creature=HULK), foe("B", 20, 26, 180, HULK), reactions="ask")


def test_dice_depend_only_on_the_seed_and_the_count():
    assert seeded_faces(7, 0, 10, 20)[4:] == seeded_faces(7, 4, 6, 20) != seeded_faces(8, 4, 6, 20)


def test_dice_are_fair():
    counts = Counter(seeded_faces(1, 0, 20_000, 20))
    assert sorted(counts) == list(range(1, 21))
    # 43.8 is the 99.9th percentile of chi-squared with 19 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8


def test_an_order_given_again_rolls_the_same_and_the_log_says_that_it_was_taken_back(match):
    match.give(HEW)
    first, said = match.board, match.log[3]
    match.undo()
    assert match.log[-1] == f"Taken back after its dice were rolled: {said}"
    match.give(HEW)
    assert (match.board, match.log[3].startswith("Taken back"), match.can_redo) == (first, True, False)


def test_the_mark_outlives_an_undo_of_the_next_order(match):
    match.give(HEW), match.undo(), end(match), match.undo(), end(match)
    assert sum(line.startswith("Taken back") for line in match.log) == 1


def test_an_interrupted_move_undoes_and_redoes_whole(match):
    before = match.board
    give(match, AWAY)
    interrupted = (match.board, match.prompt, match.log)
    match.undo()
    assert (match.board, match.prompt.piece) == (before, "A")
    match.redo()
    assert (match.board, match.prompt, match.log) == interrupted
    give(match, Strike("B"), 2), match.undo()
    assert match.board == before


def test_there_is_no_undoing_the_start(match):
    with pytest.raises(Refusal, match="nothing to undo"):
        match.undo()


def test_undo_reaches_back_past_many_checkpoints(match):
    boards = [match.board]
    for _ in range(70):
        end(match)
        boards.append(match.board)
    assert [match.board_after(number + 1) for number in range(71)] == boards
    while match.can_undo:
        assert match.board == boards.pop()
        match.undo()
    assert [match.board] == boards


def test_a_move_is_extended_only_until_a_die_is_rolled(match):
    give(match, Move("A", ((20, 30.5),)))
    with pytest.raises(Refusal, match="Too far"):
        match.amend(Move("A", ((20, 60),)))
    assert piece(match, "A").at == (20, 30.5)
    match.amend(AWAY)
    give(match, Strike("B"), 2)
    assert (piece(match, "A").at, match.orders, match.open_move) == ((20, 38), 2, None)


def test_orders_given_together_stand_or_fall_together(match):
    with pytest.raises(Refusal):
        match.give(Together((End("A"), End("A"))))
    assert match.prompt.piece == "A"


def test_a_fixed_die_that_does_not_fit_refuses_the_order_and_stays_queued(match):
    give(match, AWAY)
    match.queue_dice([15, 9])
    with pytest.raises(Refusal, match="A d4 cannot show 9"):
        match.give(Strike("B"))
    assert (match.queued, match.prompt.piece) == ((15, 9), "B")


def test_real_dice_are_asked_for_checked_and_may_be_a_total(match):
    match.reseat("Crown", Seat(real_dice=True))
    match.give(HEW)
    for typed in ([21], [0], [3, 4]):
        with pytest.raises(Refusal):
            match.enter(typed)
    match.enter([15])
    with pytest.raises(Refusal, match="between 20 and 80"):
        match.enter([81])
    match.enter([53])
    assert piece(match, "B").hp == 5000 - 93


def test_roll_for_me_rolls_what_the_seed_would_have(match):
    seeded = match.branch(1, match.seed)
    seeded.give(HEW)
    match.reseat("Crown", Seat(real_dice=True))
    match.give(HEW)
    while isinstance(match.prompt, Roll):
        match.roll_for_me()
    assert match.board == seeded.board


def test_a_total_will_not_do_where_low_rolls_are_raised():
    with pytest.raises(Refusal, match="Give 5 numbers"):
        Roll("Crown", "damage", Dice(1, 4, -2), 5, floored=True).faces_from([12])


def test_a_new_seat_answers_the_open_question(match):
    give(match, AWAY)
    match.reseat("Horde", Seat(reactions="never"))
    assert (match.in_flight, piece(match, "A").at) == (False, (20, 38))


def test_answers_that_no_longer_fit_leave_the_board_as_before_the_order(match):
    before = match.board
    give(match, AWAY)
    *done, flying = match.entries
    opened = Match(DEFAULT, match.start, entries=[*done, replace(flying, answers=((4,),))])
    assert (opened.board, len(opened.warnings)) == (before, 1)
