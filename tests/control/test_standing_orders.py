"""Standing orders, carried out by the controller."""

from dataclasses import replace

import pytest

from game.control import GAME_MASTER
from game.engine.orders import Assign, Damage, Declare, End, FinishTurn, MakeAttack, Move, Remove
from game.engine.refusal import Refusal
from game.files.battles import open_battle
from game.files.saves import save_battle
from game.geometry.shapes import gap
from game.rules.common.standing_orders import order_of
from tests.fields import FALCHION, HULK, JAVELIN, battle, box, character, foe, piece, unit
from tests.rules.action_scene import scenes

SWORDS = replace(HULK, routines=((FALCHION,),))
RIDERS = replace(SWORDS, speed_ft=60)
ARCHERS = replace(HULK, routines=((FALCHION,), (replace(JAVELIN, name="bow", thrown=False),)))
FAR = foe("Far", 110, 5, creature=SWORDS)


class Game:
    """Crown is commanded, and Horde passes."""

    def __init__(self, control, match):
        self.control, self.match = control, match

    def give(self, order):
        self.control.give(self.control.seat_for(order), order)
        self.run()

    def run(self):
        while self.match.prompt and (self.control.computers_go or self.match.prompt.side == "Horde"):
            if self.control.computers_go:
                self.control.play_computer()
            else:
                self.control.give("Horde", End(self.match.prompt.piece))

    def carry_on(self):
        self.give(Assign((self.match.prompt.piece,), "resume"))

    def at(self, name):
        return pytest.approx(piece(self.match, name).at)

    @property
    def why(self):
        return order_of(piece(self.match, self.match.prompt.piece)).waits_because

    def given(self, kind):
        return [entry.order for entry in self.match.entries if isinstance(entry.order, kind)]


@pytest.fixture
def game(controlling):
    return lambda *entries, **settings: Game(controlling(match := battle(*entries, **settings)), match)


@pytest.fixture
def marching(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), unit("Horse", 30, 100, creature=RIDERS), FAR)
    g.give(Assign(("Foot", "Horse"), "advance", (25, 70)))
    return g


def test_a_group_keeps_its_shape_at_the_pace_of_the_slowest(marching):
    assert (marching.at("Foot"), marching.at("Horse")) == ((20, 88), (30, 88))
    assert marching.why == "turn 2 has begun"
    marching.carry_on()
    marching.carry_on()
    assert (marching.at("Foot"), marching.at("Horse")) == ((20, 70), (30, 70))
    assert marching.match.log[-1] == "Foot: standing order ended, as it has arrived."
    assert (marching.match.board.turn, marching.match.prompt.piece) == (4, "Foot")


def test_one_undo_takes_back_the_order_and_all_that_came_of_it(marching):
    marching.control.reseat("Horde", replace(marching.match.seats["Horde"], player="rusher"))
    marching.control.undo()
    assert marching.match.orders == 1 and order_of(piece(marching.match, "Foot")) is None
    marching.control.redo()
    assert marching.at("Horse") == (30, 88) and marching.why == "turn 2 has begun"


def test_orders_go_on_after_a_save(marching, controlling, tmp_path):
    save_battle(marching.match, tmp_path / "save.json")
    g = Game(controlling(match := open_battle(tmp_path / "save.json")), match)
    g.carry_on()
    assert (g.at("Foot"), g.at("Horse")) == ((20, 76), (30, 76))


def test_any_other_order_replaces_the_standing_one(marching):
    marching.control.give("Crown", Move("Foot", ((15, 88),)))
    assert order_of(piece(marching.match, "Foot")) is None and not marching.control.computers_go


def test_a_rear_rank_that_goes_first_waits_behind_the_front(game):
    g = game(unit("Rear", 20, 106, creature=SWORDS), unit("Front", 20, 100, creature=SWORDS), FAR)
    g.give(Assign(("Rear", "Front"), "advance", (20, 83)))
    assert (g.at("Rear"), g.at("Front")) == ((20, 104), (20, 88))
    g.carry_on(), g.carry_on()
    assert (g.at("Rear"), g.at("Front")) == ((20, 86), (20, 80))


def test_an_advance_goes_round_a_wall(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), FAR, terrain=[box("wall", 5, 92, 26, 93)])
    g.give(Assign(("Foot",), "advance", (20, 85)))
    while order_of(piece(g.match, "Foot")) and g.match.board.turn < 6:
        g.carry_on()
    assert g.at("Foot") == (20, 85)


def test_an_advance_to_a_place_that_is_taken_ends_beside_it(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), FAR, terrain=[box("building", 10, 80, 30, 92)])
    g.give(Assign(("Foot",), "advance", (20, 86)))
    while order_of(piece(g.match, "Foot")) and g.match.board.turn < 6:
        g.carry_on()
    assert g.match.log[-1] == "Foot: standing order ended, as it can get no nearer." and g.at("Foot") == (20, 94)


def test_a_piece_asks_again_when_a_new_enemy_could_reach_it_and_only_once(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), foe("Foes", 35, 80, creature=SWORDS))
    g.give(Assign(("Foot",), "advance", (20, 40)))
    assert g.why == "Foes could now reach it"
    g.carry_on()
    assert g.at("Foot") == (20, 76) and g.why == "turn 3 has begun"


def test_a_piece_asks_again_when_it_is_hurt(game):
    g = game(unit("First", 40, 100, creature=SWORDS), unit("Foot", 20, 100, creature=SWORDS), FAR)
    g.give(Assign(("Foot",), "hold"))
    g.control.give(GAME_MASTER, Damage("Foot", 1))
    g.give(End("First"))
    assert g.why == "it has been hurt"


def test_a_piece_asks_before_a_move_that_would_draw_an_attack(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), foe("Foes", 24, 100, 270, SWORDS))
    g.give(Assign(("Foot",), "advance", (20, 90)))
    assert g.why == "its move would draw an attack from Foes" and g.at("Foot") == (20, 100)
    g.carry_on()
    assert g.at("Foot") == (20, 90)


def test_a_piece_that_holds_shoots_and_stays(game):
    g = game(unit("Bows", 20, 100, creature=ARCHERS), foe("Foes", 20, 70, creature=SWORDS))
    g.give(Assign(("Bows",), "hold"))
    assert g.given(MakeAttack) == [MakeAttack("Bows", "Foes", "bow")] and not g.given(Move)


def test_a_piece_closes_with_its_target_passing_a_nearer_enemy_until_it_is_gone(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), foe("Foes", 20, 76, 180, SWORDS), foe("Near", 8, 104, 0, SWORDS))
    g.give(Assign(("Foot",), "attack", target="Foes"))
    g.carry_on()
    assert g.given(MakeAttack) == [MakeAttack("Foot", "Foes", "falchion", charge=True)]
    g.control.give(GAME_MASTER, Remove("Foes"))
    g.carry_on()
    assert g.match.log[-1] == "Foot: standing order ended, as Foes is out of the fight."


def test_archers_shoot_at_their_target_from_where_they_are(game):
    g = game(unit("Bows", 20, 100, creature=ARCHERS), foe("Foes", 20, 70, creature=SWORDS), foe("Near", 2, 110))
    g.give(Assign(("Bows",), "attack", target="Foes"))
    assert g.given(MakeAttack) == [MakeAttack("Bows", "Foes", "bow")] and not g.given(Move)


def test_a_character_follows_a_unit(game):
    g = game(character("Hero", 20, 103), unit("Foot", 20, 100, creature=SWORDS), FAR)
    g.give(Assign(("Hero",), "follow", target="Foot"))
    g.give(Move("Foot", ((20, 90),)))
    g.give(End("Foot"))
    hero, foot = piece(g.match, "Hero"), piece(g.match, "Foot")
    assert gap(hero.square, foot.square) <= 1 and hero.at[1] > 92 and g.match.prompt.piece == "Foot"


@pytest.mark.parametrize(("how", "moves"), [("hold", 0), ("computer", 2)])
def test_the_rest_of_one_turn_is_left_to_hold_or_to_the_computer(game, how, moves):
    g = game(unit("Foot", 20, 100, creature=SWORDS), unit("Horse", 30, 100, creature=RIDERS), FAR)
    g.give(FinishTurn("Crown", how))
    assert (len(g.given(Move)), g.match.board.turn, g.match.prompt.piece) == (moves, 2, "Foot")


def test_a_person_takes_over_in_the_middle(game):
    g = game(unit("Foot", 20, 100, creature=SWORDS), FAR)
    g.control.give("Crown", Assign(("Foot",), "hold"))
    g.control.give("Crown", FinishTurn("Crown", "computer"))
    g.control.take_over()
    assert not g.control.computers_go and g.why == "you took over"


@pytest.mark.parametrize(
    ("seat", "order", "reason"),
    [
        ("Crown", Assign(("Far",), "hold"), "only to its own pieces"),
        ("Crown", FinishTurn("Horde", "hold"), "only to its own pieces"),
        ("Crown", Assign(("Foot", "Far"), "hold"), "pieces of one side"),
        ("Crown", Assign(("Foot",), "follow", target="Far"), "its own team"),
        ("Crown", Assign(("Foot",), "attack", target="Foot"), "is no enemy"),
        ("Crown", Assign(("Foot",), "advance"), "needs a place"),
        (GAME_MASTER, Assign((), "hold"), "one or more"),
    ],
)
def test_an_impossible_standing_order_is_refused(game, seat, order, reason):
    with pytest.raises(Refusal, match=reason):
        game(unit("Foot", 20, 100), FAR).control.give(seat, order)


def test_in_an_action_scene_an_archer_that_holds_lies_in_wait_and_a_fighter_closes(controlling):
    match = scenes.scene(scenes.hero(), scenes.hero("Archer", y=12, creature=scenes.ARCHER), scenes.foe(x=13))
    control = controlling(match)
    control.give("Party", Assign(("Hero",), "attack", target="Foe"))
    control.give("Party", Assign(("Archer",), "hold"))
    control.give("Monsters", FinishTurn("Monsters", "hold"))
    match.queue_dice([2] * 4)
    while control.computers_go:
        control.play_computer()
    orders = [entry.order for entry in match.entries]
    assert Declare("Archer", "wait", "attack") in orders and match.board.turn == 2
    assert {(order.piece, order.target) for order in orders if isinstance(order, MakeAttack)} == {
        ("Hero", "Foe"),
        ("Archer", "Foe"),
        ("Foe", "Hero"),
    }
