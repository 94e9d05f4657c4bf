from dataclasses import replace

import pytest

from game.engine.orders import End, MakeAttack
from game.render.drawing import text
from game.ui.kit import Action, Menu
from tests.fields import FALCHION, GREATCLUB, HULK, OGRE, ORC, box, foe, unit
from tests.ui.battle.player import at_table

SWORDSMEN = replace(ORC, routines=((FALCHION,),))


def in_contact(creature=SWORDSMEN, *others, **settings):
    return at_table(unit("Orcs", 20, 30, creature=creature), foe("Ogres", 20, 25, 180, OGRE), *others, **settings)


def test_pointing_at_an_enemy_shows_its_card_and_the_exact_odds():
    p = in_contact()
    p.point_at("Ogres")
    assert p.card_of("Ogres")
    assert p.shows("45% to hit (AC 16), for 20d4+40") and p.shows("+4 attack bonus") and p.shows("Expect 40.5 damage")


def test_the_odds_give_the_chance_of_each_state():
    p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN), foe("Foes", 20, 26))
    p.point_at("Foes")
    assert p.shows("60% destroyed")


def test_one_click_attacks_and_the_log_shows_the_arithmetic():
    p = in_contact()
    p.roll(17, *[2] * 20)
    p.tap((21.5, 24))
    assert p.piece("Ogres").hp == 210
    assert p.shows("17 + 4 = 21 against AC 16: hit") and p.shows("20d4+40 = 80")


def test_a_click_on_the_knob_where_it_lies_over_an_enemy_attacks():
    p = in_contact()
    p.roll(1)
    p.tap((20, 27.1))
    assert isinstance(p.orders[-1], MakeAttack)


def test_a_click_passes_over_a_weapon_that_is_riskier_and_no_stronger():
    p = in_contact(HULK, reactions="never")
    p.point_at("Ogres")
    assert p.shows("Shift+click to choose the weapon")
    p.roll(1)
    p.tap("Ogres")
    assert p.orders[-1].weapon == "falchion"


def test_a_click_with_shift_offers_every_weapon():
    p = in_contact(HULK, reactions="never")
    with p.holding("shift"):
        p.tap("Ogres")
    assert [label.split(":")[0] for label in p.labels()] == ["Falchion", "Javelin"]
    p.click_like("Javelin")
    assert p.orders[-1].weapon == "javelin"


def test_a_real_choice_of_weapons_is_offered_and_enter_takes_the_stronger():
    p = in_contact(replace(ORC, routines=((FALCHION,), (GREATCLUB,))))
    p.tap("Ogres")
    assert [label.split(":")[0] for label in p.labels()] == ["Greatclub", "Falchion"]
    p.roll(1)
    p.key("enter")
    assert p.orders[-1].weapon == "greatclub"


def test_a_routine_can_be_shared_between_targets():
    p = in_contact(replace(ORC, routines=((FALCHION, FALCHION),)), foe("Flankers", 24, 30, 270, HULK))
    p.roll(1, 1)
    p.tap("Ogres")
    p.click_like("Only 1 of its 2")
    p.tap("Flankers")
    assert [(order.target, order.count) for order in p.orders[1:]] == [("Ogres", 1), ("Flankers", None)]


def test_a_go_with_nothing_left_ends_itself_and_one_undo_takes_back_the_attack():
    p = at_table(unit("Orcs", 20, 32, creature=SWORDSMEN), foe("Foes", 20, 25, 180, HULK))
    p.march("Orcs", (20, 29))
    p.roll(1)
    p.tap("Foes")
    assert isinstance(p.orders[-1], End) and p.asked == "Foes"
    p.key("ctrl+z")
    assert p.asked == "Orcs" and p.match.orders == 2 and p.shows("Taken back")
    p.key("ctrl+y")
    assert p.asked == "Foes"


def test_an_enemy_out_of_reach_offers_the_move_into_the_front_arc():
    p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN), foe("Foes", 31, 28, 0, HULK))
    p.point_at("Foes")
    assert p.shows("Click to move into reach") and p.shows("It may then charge") and p.shows("Expect 63.0 damage")
    p.tap("Foes")
    p.click_like("into reach")
    p.point_at((31, 29))
    assert p.shows("20d4+40")


def test_the_menu_offers_the_charge_beside_the_plain_attack():
    p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN), foe("Foes", 20, 18, 180, HULK))
    p.roll(7, *[1] * 20)
    p.tap("Foes")
    p.click('Move 7" and charge with the falchion: 70% to hit, expect 63.0 damage, own AC 2 worse')
    assert p.piece("Foes").hp == 5000 - 60


def test_the_drag_names_the_way_of_moving_and_a_key_changes_it():
    p = at_table(unit("Orcs", 20, 34, creature=replace(SWORDSMEN, fly_ft=60)), foe("Foes", 50, 18, 180, HULK))
    p.pull("Orcs", (20, 30), (20, 16))
    assert p.shows('Flying: 18" used, 6" left')
    p.key("escape")
    p.release()
    p.key("v")
    p.key("v")
    p.tap((20, 29))
    assert 'Orcs flew 5" of 24".' in p.match.log


def test_moving_and_attacking_is_one_choice_with_its_odds():
    p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN), foe("Foes", 20, 18, 180, HULK))
    p.roll(20, *[1] * 20)
    p.tap("Foes")
    p.click('Move 7" and attack with the falchion: 60% to hit, expect 54.0 damage')
    assert p.piece("Foes").hp == 5000 - 60


def test_an_enemy_to_the_side_offers_a_turn_before_the_blow():
    p = at_table(unit("Orcs", 20, 30, creature=SWORDSMEN), foe("Foes", 24, 30, 0, HULK))
    p.roll(20, *[1] * 20)
    p.tap("Foes")
    assert p.shows("Falchion: 60% to hit, expect 27.0 damage")
    p.click("Turn and attack with the falchion: 60% to hit, expect 54.0 damage")
    assert p.piece("Orcs").pose == (20, 30, 90) and p.piece("Foes").hp == 5000 - 60


def test_a_charge_that_is_interrupted_waits_for_the_answer():
    p = at_table(
        unit("Orcs", 20, 32, creature=SWORDSMEN), foe("Ogres", 20, 20, 180, replace(OGRE, reach_ft=15)), reactions="ask"
    )
    p.tap("Ogres")
    p.click_like("and attack")
    assert p.asked == "Ogres" and p.match.in_flight


def test_an_enemy_too_far_off_is_refused_with_its_measurement():
    p = at_table(unit("Orcs", 5, 30, creature=SWORDSMEN), foe("Foes", 40, 30))
    p.tap("Foes")
    assert p.shows('the gap to Foes is 31"')
    p.click("Why?")
    assert p.app.screen.mode._ruling.measures[0].label == '31"'


def test_a_click_on_the_shaded_ground_finds_the_way_round():
    p = at_table(unit("Orcs", 20, 30), terrain=[box("wall", 10, 26, 20, 26.5)])
    p.point_at((21, 23))
    assert p.shows("Click to go here")
    p.tap((21, 23))
    assert p.piece("Orcs").at == pytest.approx((21, 23)) and len(p.orders[-1].path) > 1


def test_a_click_beyond_the_shaded_ground_or_with_it_hidden_moves_nothing():
    p = at_table(unit("Orcs", 20, 30))
    p.tap((20, 15))
    p.key("shift+r")
    p.tap((20, 24))
    assert p.match.orders == 1


class TestOpportunity:
    @pytest.fixture
    def p(self):
        p = at_table(unit("Passers", 14, 25.5, 90, HULK), foe("Orcs", 20, 30), reactions="ask")
        p.march("Passers", (26, 25.5))
        return p

    def test_the_other_side_is_asked_and_may_strike(self, p):
        assert "Horde" in p.texts()
        p.roll(20, *[1] * 20)
        p.key("enter")
        assert p.piece("Passers").hp == 5000 - 60 and p.piece("Passers").at == pytest.approx((26, 25.5))

    def test_it_may_hold(self, p):
        p.key("h")
        assert p.piece("Passers").hp == 5000 and not p.match.in_flight

    @pytest.mark.parametrize(("button", "standing"), [("Always strike", "always"), ("Never strike", "never")])
    def test_it_may_answer_once_and_for_all(self, p, button, standing):
        p.click(button)
        assert p.match.seats["Horde"].reactions == standing and not p.match.in_flight

    def test_undo_and_redo_of_the_interrupted_move_keep_their_place(self, p):
        interrupted = p.match.board
        p.key("ctrl+z")
        assert p.piece("Passers").pose == (14, 25.5, 90) and p.asked == "Passers"
        p.key("ctrl+y")
        assert p.match.board == interrupted and p.asked == "Orcs"
        p.key("h")
        assert p.piece("Passers").at == pytest.approx((26, 25.5))

    def test_it_is_saved_and_opened_in_mid_move(self, p, home):
        p.key("ctrl+s")
        p.key("enter")
        first = p.match
        p.drop(home / "saves" / "test.json")
        assert p.match is not first and p.asked == "Orcs"
        p.key("h")
        assert p.piece("Passers").at == pytest.approx((26, 25.5))


def test_the_longest_row_of_the_menu_is_shown_whole():
    p = at_table(unit("Orcs", 20, 30))
    row = 'Move 10.25" and charge with the longsword: 55% to hit, expect 30.2 damage, own AC 2 worse, draws 2 attacks'
    p.app.open(Menu([Action(row, None, primary=True)], (600, 300)))
    assert p.find(row).rect.w > text.width(row, 14) + 60
