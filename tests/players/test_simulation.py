from dataclasses import replace

import pytest

from game.engine.orders import Begin
from game.files.battles import open_battle
from game.files.scenarios import built_in
from game.players import PLAYERS, choose, simulate
from game.players.balance import BattleOutcome, PieceOutcome, PieceRecord, Tally, wilson
from game.players.battles import Matchup
from tests.fields import DEFAULT, box, foe, table, unit
from tests.players.armies import SWORDS, line, mirrored

SMALL = mirrored(line(SWORDS, SWORDS))


def timeless(balance):
    return replace(balance, seconds=0)


def test_one_seed_gives_one_result_whatever_the_jobs():
    match = open_battle("first")
    one, two = (
        simulate(match.rules, match.board, 4, seed=7, jobs=jobs, players={"Raiders": "random"}) for jobs in (1, 2)
    )
    assert timeless(one) == timeless(two)
    assert timeless(one) != timeless(
        simulate(match.rules, match.board, 4, seed=8, jobs=1, players={"Raiders": "random"})
    )


def test_progress_is_told_of_each_battle_and_a_cancel_keeps_what_was_played():
    told = []
    balance = simulate(DEFAULT, SMALL, 50, jobs=1, progress=told.append, cancelled=lambda: len(told) == 3)
    assert [each.battles for each in told] == [1, 2, 3]
    assert balance == told[-1]


def test_a_cancel_stops_other_processes():
    told = []
    balance = simulate(DEFAULT, SMALL, 10**6, jobs=2, progress=told.append, cancelled=lambda: bool(told))
    assert 1 <= balance.battles < 1000


def test_the_totals():
    tally = Tally(table(unit("Orcs", 10, 10), foe("Foes", 30, 30)))
    tally.add(
        BattleOutcome(
            "Crown", 3, 7, {"Orcs": PieceOutcome(True, 50, 10), "Foes": PieceOutcome(False, 10, 50)}, 101, 103
        )
    )
    tally.add(
        BattleOutcome("draw", 6, 12, {"Orcs": PieceOutcome(True, 0, 0), "Foes": PieceOutcome(True, 0, 0)}, 100, 102)
    )
    balance = tally.balance()
    assert [(team.name, team.wins, team.share) for team in balance.teams] == [("Crown", 1, 0.5), ("Horde", 0, 0)]
    assert (balance.draws, balance.mean_turns, balance.activations, balance.seconds) == (1, 4.5, 19, 3)
    assert balance.pieces == (PieceRecord("Orcs", "Crown", 1, 25, 5), PieceRecord("Foes", "Horde", 0.5, 5, 25))


def test_damage_dealt_is_damage_taken():
    balance = simulate(DEFAULT, SMALL, 5, jobs=1)
    crown, horde = ([each for each in balance.pieces if each.side == side] for side in ("Crown", "Horde"))
    assert sum(each.dealt for each in crown) == pytest.approx(sum(each.taken for each in horde))
    assert sum(each.dealt for each in crown) > 0


@pytest.mark.parametrize(
    ("wins", "battles", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))]
)
def test_the_wilson_interval(wins, battles, interval):
    assert wilson(wins, battles) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("player", PLAYERS)
def test_ten_turns_with_no_damage_is_a_draw(player):
    river = box("water", 0, 55, 120, 65)
    board = table(unit("A", 20, 90, creature=SWORDS), foe("B", 20, 30, creature=SWORDS), terrain=[river])
    end = Matchup(DEFAULT, board, dict.fromkeys(("Crown", "Horde"), player)).play(1).board
    # Wandering at random may count as closing with the enemy, which puts the draw off.
    assert end.winner == "draw" and (end.turn >= 11 if player == "random" else end.turn == 11)


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("stem", sorted(built_in()))
def test_every_order_is_legal_on_every_field_with_every_option(stem, player):
    opened = open_battle(stem, 3)
    rules, field = opened.rules, opened.board.field
    switches = {option.name: True for option in rules.options if option.default is False}
    board = replace(opened.board, field=replace(field, options={**field.options, **switches}))
    orders = iter(range(70))
    players = {side.name: player for side in field.sides}
    match = Matchup(rules, board, players).play(3, cancelled=lambda: next(orders, None) is None)
    assert match.board.winner or match.orders > 20


def test_the_choice_does_not_depend_on_the_dice_to_come():
    def first_order(seed):
        match = open_battle("first", seed)
        match.queue_dice([10, 9, 8, 7, 6, 5])
        match.give(Begin())
        return choose("computer", match.rules, match.board, match.prompt)

    assert first_order(1) == first_order(2)
