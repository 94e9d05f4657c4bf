from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.engine.orders import Cast, End
from tests.effects import dice_spell
from tests.fields import HULK, character, foe, unit
from tests.ui.battle.player import at_table

BLAST = dice_spell("Fireball", Dice(3, 6), 200, "circle", 20)
CURE = dice_spell("Cure", Dice(1, 8), 100, heals=True)


@pytest.fixture
def p():
    hero = character("Aldric", 20, 30, spells=(BLAST, CURE))
    return at_table(hero, unit("Pikes", 25, 30, hp=20, state="shaken", acts_on=1), foe("Orcs", 20, 20, acts_on=2))


def test_the_strip_shows_the_five_character_phases():
    p = at_table(character("Aldric", 20, 30), unit("Pikes", 25, 30), size=(1920, 1080))
    assert p.texts().count("Characters") == 5


def test_enter_passes_one_phase(p):
    p.key("enter")
    assert p.asked == "Aldric" and p.match.orders == 2


def test_h_stands_by_for_the_whole_turn(p):
    p.key("h")
    assert p.asked == "Orcs"


def test_a_rally_shows_its_range_and_dc_and_is_one_click(p):
    p.click("Rally")
    p.point_at("Pikes")
    assert p.shows('within 3"') and p.shows("DC 20") and p.shows("45% to succeed")
    p.roll(12)
    p.tap("Pikes")
    assert p.piece("Pikes").state == "steady"


def test_a_template_shows_who_is_caught_before_it_is_placed(p):
    p.click("Fireball")
    p.point_at("Orcs")
    assert p.shows("Orcs: 7 caught, expect -") and not p.shows("friends")
    p.point_at("Pikes")
    assert p.shows("It hurts friends: Pikes")
    p.point_at((30, 20))
    assert p.shows("Nobody is caught")
    p.roll(6, 6, 6, 20)
    p.tap("Orcs")
    assert p.piece("Orcs").hp == 15


def test_a_template_pulled_too_far_stays_at_the_limit_of_its_range(p):
    p.key("2")
    p.tap((44, 30))
    assert p.orders[1].at == pytest.approx((40.5, 30))


def test_a_target_out_of_range_is_refused_and_the_spell_stays_in_hand():
    p = at_table(character("Aldric", 20, 30, spells=(CURE,)), unit("Pikes", 40, 30, hp=20))
    p.click("Cure")
    p.tap("Pikes")
    assert p.shows("Out of range") and p.shows("Aldric: Cure")
    p.key("escape")
    p.key("escape")
    assert "Rally" in p.labels() and p.match.orders == 1


def test_a_targeted_spell_heals(p):
    p.click("Cure")
    p.roll(7)
    p.tap("Pikes")
    assert p.piece("Pikes").hp == 27


def test_a_spell_is_made_up_on_the_spot():
    p = at_table(character("Aldric", 20, 30), foe("Hulks", 20, 24, creature=HULK))
    p.click("Improvise…")
    p.click("Make one up…")
    p.fill("Name", "Rockfall")
    p.fill("Dice", "2D10 + 1")
    p.choose("Area", "One target")
    p.click("Aim it")
    p.roll(4, 5)
    p.tap("Hulks")
    assert p.piece("Hulks").hp == 4990 and p.shows("cast Rockfall")


def test_another_action_is_noted_in_the_log(p):
    p.click("Other…")
    p.type("bars <b>the</b> gate")
    p.key("enter")
    assert p.shows("bars <b>the</b> gate")


@pytest.mark.parametrize("others", [1, 8])
def test_spells_show_their_uses_and_keep_their_numbers(others):
    cures = (replace(CURE, name=f"Cure {number}", uses=3) for number in range(others))
    p = at_table(
        character("Aldric", 20, 30, spells=(replace(BLAST, uses=1), *cures)),
        foe("Hulks", 20, 20, creature=HULK, acts_on=1),
    )

    def keys():
        if others > 1:
            p.click("Spells…")
        shown = {spot.label: spot.enabled for spot in p.layer.areas}
        p.key("2" if others > 1 else "3")
        assert p.shows("Aldric: Cure 0")
        p.key("escape")
        return shown["Fireball"], shown["Cure 0 ×3"]

    assert keys() == (True, True)
    p.context.give(Cast("Aldric", "Fireball", at=(20, 20)))
    while not any(isinstance(offer.order, Cast) for offer in p.match.prompt.offers):
        p.context.give(End(p.asked))
    p.frame()
    assert keys() == (False, True)
