import math
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game.engine.orders import End, Hold, MakeAttack, Move, Strike
from game.engine.refusal import Refusal
from game.geometry.shapes import Pose, Square, between, gap, overlaps
from game.rules import DEFAULT
from tests.fields import HULK, OGRE, ORC, battle, end, foe, give, lines, piece, table, unit

PAST = Move("Mover", ((26, 25.5),))


def attacks(start, *path, striker=ORC, withdraw=False, facing=None, **figures):
    board = table(foe("Mover", *start), unit("Striker", 20, 30, creature=striker, **figures))
    plan = DEFAULT.plan_move(board, Move("Mover", path, facing, withdraw))
    assert plan.refusal is None
    return [pytest.approx(each.pose.at, abs=1e-5) for each in plan.provocations]


def test_passing_draws_one_attack_at_full_strength():
    assert attacks((14, 25.5), (26, 25.5)) == [(17, 25.5)]
    match = battle(foe("Mover", 14, 25.5, creature=HULK), unit("Striker", 20, 30), reactions="ask")
    give(match, PAST)
    assert (match.prompt.piece, piece(match, "Mover").at) == ("Striker", pytest.approx((17, 25.5)))
    give(match, Strike("Striker"), 15, *[2] * 20)
    assert (piece(match, "Mover").hp, piece(match, "Mover").at) == (4920, (26, 25.5))


def test_out_of_reach_or_behind_draws_none():
    assert attacks((14, 24.99), (26, 24.99)) == []
    assert attacks((17, 34.5), (23, 34.5)) == []


def test_from_behind_the_attack_waits_for_the_side_arc():
    assert attacks((17, 34.5), (28, 34.5)) == [(24.5, 34.5)]


def test_closing_into_contact_draws_none():
    assert attacks((20, 18), (20, 26)) == []


def test_leaving_withdrawing_and_stepping():
    assert attacks((20, 26), (20, 18)) == [(20, 25)]
    assert attacks((20, 26), (20, 18), withdraw=True) == []
    assert attacks((20, 26), (20, 25)) == []


def test_closing_on_a_longer_reach():
    assert attacks((20, 18), (20, 25), striker=OGRE) == [(20, 24)]
    assert attacks((20, 18), (20, 23.9), striker=OGRE) == []


def test_withdrawing_from_a_longer_reach():
    assert attacks((20, 25), (20, 17), striker=OGRE, withdraw=True) == [(20, 23)]


def test_loitering_adds_up_over_the_legs():
    assert attacks((20, 25.5), (20.6, 25.5), (19, 25.5)) == [(20.2, 25.5)]


def test_turning_out_of_reach_is_leaving_it():
    assert attacks((20, 18, 45), (20, 24.5), facing=0) == [(20, 24.5)]


@pytest.mark.parametrize(
    "figures",
    [{"state": "broken"}, {"striker": replace(ORC, reach_ft=0)}, {"striker": replace(ORC, routines=ORC.routines[1:])}],
)
def test_who_threatens_nothing(figures):
    assert attacks((20, 26), (20, 18), **figures) == []


@pytest.mark.parametrize(("opportunities", "second"), [(1, 0), (2, 1)])
def test_one_attack_between_activations_unless_it_has_combat_reflexes(opportunities, second):
    striker = unit("Striker", 20, 30, creature=replace(ORC, opportunities=opportunities))
    match = battle(foe("Mover", 14, 25.5), foe("Next", 15.5, 30), striker)
    give(match, PAST, 2)
    end(match)
    leave = Move("Next", ((8, 30),))
    assert len(DEFAULT.plan_move(match.board, leave).provocations) == second
    end(match), end(match), end(match)
    assert len(DEFAULT.plan_move(match.board, leave).provocations) == 1


def test_holding_keeps_the_attack():
    match = battle(foe("Mover", 14, 25.5), foe("Next", 15.5, 30), unit("Striker", 20, 30), reactions="ask")
    give(match, PAST)
    with pytest.raises(Refusal, match="Striker must first answer: strike or hold"):
        match.give(End("Mover"))
    give(match, Hold("Striker"))
    end(match)
    give(match, Move("Next", ((8, 30),)))
    assert match.prompt.piece == "Striker"


def test_a_side_can_always_decline():
    match = battle(foe("Mover", 14, 25.5), unit("Striker", 20, 30), reactions="never")
    assert "Striker let the attack of opportunity pass." in lines(give(match, PAST))


@pytest.mark.parametrize(
    ("state", "opening", "after", "x"), [("steady", (), "shaken", 26), ("shaken", (20,), "broken", 17)]
)
def test_a_broken_mover_stops_and_a_shaken_one_goes_on(state, opening, after, x):
    match = battle(foe("Mover", 14, 25.5, creature=HULK, hp=2000, state=state), unit("Striker", 20, 30), dice=opening)
    give(match, PAST, 15, *[1] * 20, 2)
    assert (piece(match, "Mover").state, piece(match, "Mover").at) == (after, pytest.approx((x, 25.5)))


def test_an_end_written_ahead_is_harmless_once_when_the_mover_has_fallen():
    match = battle(foe("Mover", 14, 25.5), unit("Striker", 20, 30), foe("Other", 60, 60))
    give(match, PAST, 15, *[1] * 20)
    give(match, End("Mover"))
    assert match.prompt.piece == "Striker"
    with pytest.raises(Refusal, match="left the table"):
        match.give(End("Mover"))


def test_shooting_in_reach_provokes_before_the_shot():
    match = battle(foe("Mover", 20, 26, creature=HULK, hp=2550), unit("Striker", 20, 30, creature=HULK))
    give(match, MakeAttack("Mover", "Striker", "javelin"), 15, *[1] * 20, 19, 15, *[1] * 5)
    assert (piece(match, "Mover").hp, piece(match, "Striker").hp) == (2490, 4980)


def test_withdrawing_and_attacking_exclude_each_other():
    match = battle(foe("Mover", 20, 26, 180), unit("Striker", 20, 30))
    give(match, MakeAttack("Mover", "Striker"), 2)
    with pytest.raises(Refusal, match="cannot withdraw"):
        match.give(Move("Mover", ((20, 18),), withdraw=True))
    match.undo()
    give(match, Move("Mover", ((20, 18),), withdraw=True))
    with pytest.raises(Refusal, match="withdrew"):
        match.give(MakeAttack("Mover", "Striker"))


@given(
    x=st.floats(13, 27),
    y=st.floats(22, 26),
    facing=st.floats(0, 90),
    to=st.tuples(st.floats(14, 26), st.floats(20, 26)),
)
def test_the_trigger_is_where_small_steps_find_it(x, y, facing, to):
    striker = Square(20, 30, 0, 4)
    assume(not overlaps(Square(x, y, facing, 4), striker))
    plan = DEFAULT.plan_move(table(foe("Mover", x, y, facing), unit("Striker", 20, 30)), Move("Mover", (to,)))
    length_in, steps = math.dist((x, y), plan.path[-1].at), 1500
    assume(length_in > 1.05)
    poses = [Pose(*between((x, y), plan.path[-1].at, step / steps), facing) for step in range(steps + 1)]
    gaps = [gap(striker.placed(pose), striker) for pose in poses]
    expected, nearest, loitered = [], gaps[0], 0
    for pose, before, now in zip(poses[1:], gaps, gaps[1:], strict=False):
        loitered += length_in / steps * (now <= 1 + 1e-6 and now >= nearest - 1e-12)
        nearest = min(nearest, now)
        if before <= 1 + 1e-6 < now or loitered > 1 + 1e-6:
            expected = [pytest.approx(pose.at, abs=0.03)]
            break
    assert [each.pose.at for each in plan.provocations] == expected
