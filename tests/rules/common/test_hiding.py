"""Hidden pieces and surprise."""

from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.match import Match
from game.engine.orders import Add, Assign, Begin, End, Hide, MakeAttack, Move, Reveal
from game.engine.refusal import Refusal
from game.players import choose
from game.rules import DEFAULT
from tests.fields import FALCHION, HULK, battle, box, character, end, foe, give, lines, piece, unit
from tests.rules.action_scene import scenes

SWORDS = replace(HULK, routines=((FALCHION,),))
WALL = box("wall", 10, 20, 30, 21)
OURS = unit("Ours", 20, 30, creature=SWORDS)


def lurker(x=20, y=15, creature=SWORDS, **figures):
    return foe("Lurker", x, y, 180, creature, hidden=True, **figures)


def hidden(match):
    return piece(match, "Lurker").hidden


def test_it_stays_hidden_until_an_enemy_ends_a_move_with_sight_of_it():
    match = battle(OURS, lurker(28, 12), terrain=[WALL])
    give(match, Move("Ours", ((28, 28),)))
    assert hidden(match)
    end(match), end(match)
    assert lines(give(match, Move("Ours", ((35, 22),))))[-1] == "Lurker was seen by Ours."


def test_it_is_seen_when_it_ends_its_own_move_in_sight():
    match = battle(lurker(31, 15), unit("Ours", 28, 30), terrain=[WALL])
    give(match, Move("Lurker", ((37, 15),)))
    assert not hidden(match)


def test_sight_on_the_way_does_not_count():
    walls = [box("wall", 10, 20, 19, 21), box("wall", 21, 20, 30, 21)]
    match = battle(unit("Ours", 15, 30), lurker(), terrain=walls)
    give(match, Move("Ours", ((25, 30),)))
    assert hidden(match)


@pytest.mark.parametrize(("y", "stays"), [(21.1, True), (21, False)])
def test_in_woods_it_is_seen_only_from_two_inches(y, stays):
    match = battle(OURS, lurker(), terrain=[box("woods", 10, 10, 30, 18)])
    give(match, Move("Ours", ((20, y),)))
    assert hidden(match) == stays


@pytest.mark.parametrize(("y", "stays"), [(21.1, True), (21, False)])
def test_one_that_starts_in_plain_sight_is_seen_only_from_two_inches(y, stays):
    match = battle(OURS, lurker())
    give(match, Move("Ours", ((20, y),)))
    assert hidden(match) == stays


def test_one_that_is_hidden_in_plain_sight_is_seen_when_it_moves():
    match = battle(OURS, foe("Lurker", 20, 15))
    give(match, Hide("Lurker"))
    end(match)
    assert hidden(match)
    give(match, Move("Lurker", ((21, 15),)))
    assert not hidden(match)


def test_one_that_is_added_hidden_stays_so():
    match = battle(OURS)
    give(
        match,
        Add(replace(piece(match, "Far"), name="Lurker", hidden=True, pose=piece(match, "Ours").pose._replace(y=15))),
    )
    give(match, Move("Ours", ((20, 28),)))
    assert hidden(match)


def test_it_shows_itself_before_it_attacks():
    match = battle(lurker(creature=HULK), OURS)
    told = lines(give(match, MakeAttack("Lurker", "Ours"), 1))
    assert told[0] == "Lurker showed itself." and told[1].startswith("Lurker shot at Ours")


def test_it_is_revealed_when_it_stops_a_move():
    match = battle(OURS, lurker(y=20), reactions="never")
    told = lines(give(match, Move("Ours", ((20, 19),))))
    assert told[0] == "Lurker was in the way of Ours." and piece(match, "Ours").at == pytest.approx((20, 24))


def test_a_turn_for_which_it_leaves_no_room_is_left_out_and_not_refused():
    match = battle(OURS, lurker(24.2, 24), reactions="never")
    give(match, Move("Ours", ((20, 24),), facing=45))
    assert piece(match, "Ours").pose == (20, 24, 0) and not hidden(match)


@pytest.mark.parametrize("order", [MakeAttack("Ours", "Lurker"), Assign(("Ours",), "attack", target="Lurker")])
def test_it_is_no_target_and_the_refusal_is_that_for_no_piece_at_all(order):
    with pytest.raises(Refusal, match=r'^There is no piece called "Lurker"\.$'):
        battle(unit("Ours", 20, 30), lurker()).give(order)


def test_it_draws_no_attack_of_opportunity():
    match = battle(lurker(20, 26), OURS, reactions="ask")
    give(match, Move("Lurker", ((20, 15),)))
    assert not match.in_flight


def test_the_game_master_hides_and_reveals():
    match = battle(OURS, lurker())
    assert lines(give(match, Reveal("Lurker"))) == ["Override: Lurker revealed."]
    with pytest.raises(Refusal, match="Lurker is not hidden"):
        match.give(Reveal("Lurker"))
    match.undo()
    assert hidden(match)


def test_a_sneak_attack_counts_against_one_that_has_not_seen_the_attacker():
    thief = replace(SWORDS, abilities=(Ability("sneak attack", (DamageEffect(Dice(2, 6)),), trigger="sneak"),))
    match = battle(character("Thief", 20, 26, thief, hidden=True), character("Guard", 20, 25, SWORDS, "Horde"))

    def mean():
        return DEFAULT.plan_attacks(match.board, piece(match, "Thief"), piece(match, "Guard"))[0].mean_damage

    unseen = mean()
    give(match, Reveal("Thief"))
    assert unseen - mean() == pytest.approx(0.6 * 7)


def test_a_surprised_side_declares_nothing_in_the_first_round_only():
    board = scenes.table(scenes.hero(), scenes.foe())
    sides = (replace(board.field.sides[0], surprised=True), board.field.sides[1])
    match = Match(scenes.RULES, replace(board, field=replace(board.field, sides=sides)))
    assert "Party: surprised, and unable to act in this round." in lines(give(match, Begin()))
    end(match)
    assert scenes.asked(match) == (2, "declarations", "Foe")
    end(match)
    assert scenes.asked(match) == (2, "declarations", "Hero")


def answer(match, player):
    return choose(player, match.rules, match.board, match.prompt)


@pytest.mark.parametrize("player", ["tactician", "rusher"])
class TestTheComputer:
    def test_it_leaves_a_hidden_piece_where_it_is(self, player):
        assert answer(battle(lurker(y=5), OURS), player) == End("Lurker")

    def test_it_does_not_give_one_away_for_a_hopeless_throw(self, player):
        assert answer(battle(lurker(y=5, creature=HULK), unit("Ours", 20, 60)), player) == End("Lurker")

    def test_it_springs_when_it_can_strike(self, player):
        match = battle(lurker(), OURS, reactions="never")
        match.give(answer(match, player))
        assert replace(answer(match, player), charge=False) == MakeAttack("Lurker", "Ours", "falchion")

    def test_it_searches_until_it_finds_an_enemy_that_it_does_not_know_of(self, player):
        match = battle(OURS, lurker(45, 12), terrain=[box("woods", 42, 9, 48, 15)], size=(60, 40))
        while hidden(match) and match.board.turn < 10:
            match.give(
                End("Lurker") if match.prompt.piece == "Lurker" and not match.in_flight else answer(match, player)
            )
        assert not hidden(match)


@pytest.mark.parametrize(
    ("secret", "options", "individual"), [({"hidden": True}, {}, True), ({}, {"fog": True}, False)]
)
def test_the_way_of_rolling_initiative_does_not_tell_of_unknown_figures(secret, options, individual):
    known = scenes.hero(), scenes.hero("Friend", y=12), scenes.foe(x=30)
    for more in (), (scenes.foe("Other", 35, **secret),):
        assert ("individual initiative" in scenes.scene(*known, *more, **options).board.chits) == individual
