"""Higher ground, cover behind units, concentration and strict facing."""

from dataclasses import replace

import pytest

from game.board.creature import Attack
from game.board.dice import Dice
from game.engine.orders import Cast, MakeAttack, Move
from game.rules import DEFAULT
from tests.effects import dice_spell
from tests.fields import HULK, KNIGHT, ORC, attack_plan, battle, box, character, foe, give, lines, piece, unit

ARCHERS = replace(ORC, routines=((Attack("bow", "ranged", 3, Dice(1, 8), increment_ft=400),),))
BOWS = unit("Bows", 20, 40, creature=ARCHERS)


def bonuses(*entries, **settings):
    return dict(attack_plan(*entries, **settings).swings[0].modifiers[1:])


@pytest.mark.parametrize("kind", ["hill", "rampart"])
def test_higher_ground_gives_1_in_melee_at_a_target_that_is_below(kind):
    entries = unit("Orcs", 20, 24), foe("Foe", 20, 20)
    assert bonuses(*entries, terrain=[box(kind, 0, 22, 40, 40)]) == {"higher ground": 1}
    assert bonuses(*entries, terrain=[box(kind, 0, 22, 40, 40), box("hill", 0, 0, 40, 21)]) == {}
    assert bonuses(*entries, terrain=[box(kind, 0, 0, 40, 22)]) == {}
    assert bonuses(BOWS, entries[1], terrain=[box(kind, 0, 30, 40, 50)]) == {}


@pytest.mark.parametrize(
    ("third", "terrain", "against"),
    [
        (unit("Third", 20, 25), [], "AC 17 (+4 cover behind Third)"),
        (foe("Third", 20, 25), [], "AC 17 (+4 cover behind Third)"),
        (unit("Third", 22, 25), [], "AC 13"),
        (character("Third", 20, 25), [], "AC 13"),
        (unit("Third", 20, 25), [box("hill", 10, 35, 30, 45)], "AC 13"),
        (unit("Third", 20, 25), [box("rampart", 10, 5, 30, 15)], "AC 13"),
        (unit("Third", 20, 25), [box("woods", 10, 5, 30, 12)], "AC 17 (+4 cover in the woods)"),
    ],
)
def test_a_unit_on_the_line_of_a_shot_gives_cover(third, terrain, against):
    assert attack_plan(BOWS, foe("Foe", 20, 10), third, terrain=terrain).swings[0].against == against


def test_a_character_behind_a_unit_cannot_be_shot_but_from_a_hill():
    entries = BOWS, character("Chief", 20, 10, side="Horde"), foe("Guard", 20, 25)
    assert attack_plan(*entries).refusal.reason == "Bows cannot pick out Chief behind Guard."
    assert attack_plan(*entries, terrain=[box("hill", 10, 35, 30, 45)]).refusal is None


def casting():
    mage = replace(KNIGHT, hit_dice=5, ac=10)
    dart = dice_spell("Dart", Dice(1, 4), range_ft=100, uses=1)
    return battle(character("Mage", 20, 23, mage, spells=(dart,)), foe("Foe", 20, 20, 180, HULK))


@pytest.mark.parametrize(("face", "kept"), [(10, True), (9, False)])
def test_a_caster_who_is_hurt_keeps_the_spell_by_concentration(face, kept):
    match = casting()
    log = lines(give(match, Cast("Mage", "Dart", "Foe"), 15, 2, 2, face, *[3] * kept))
    assert f"Mage, concentration: {face} + 8 = {face + 8} against DC 18: {'kept' if kept else 'lost'} Dart." in log
    assert piece(match, "Foe").max_hp - piece(match, "Foe").hp == 3 * kept
    assert piece(match, "Mage").count("cast Dart") == 1


def test_a_caster_who_is_missed_makes_no_check_and_the_preview_gives_the_chance():
    match = casting()
    # The blow hits on a 6. Its 9 points on average then need an 11 to keep the spell.
    assert DEFAULT.plan_aim(match.board, Cast("Mage", "Dart", "Foe")).chance == pytest.approx(0.25 + 0.75 * 0.5)
    assert not any("concentration" in line for line in lines(give(match, Cast("Mage", "Dart", "Foe"), 2, 3)))


@pytest.mark.parametrize(("facing", "bonus"), [(180, {}), (90, {"on its side": 2}), (0, {"on its rear": 4})])
def test_strict_facing_rewards_a_blow_at_the_side_or_the_rear(facing, bonus):
    entries = unit("Orcs", 20, 24), foe("Foe", 20, 20, facing)
    assert (bonuses(*entries, strict_facing=True), bonuses(*entries)) == (bonus, {})


@pytest.mark.parametrize(
    ("strict", "start_y", "strength"),
    [(True, 25, "after turning, x5"), (True, 27, "to its front, x10"), (False, 25, "to its front, x10")],
)
def test_under_strict_facing_a_unit_that_turns_within_reach_strikes_at_side_strength(strict, start_y, strength):
    match = battle(
        unit("Orcs", 20, start_y, 90), foe("Foe", 20, 20, 180, HULK), strict_facing=strict, reactions="never"
    )
    move = Move("Orcs", ((20, 24.5, 0),))
    assert any("side strength" in note for note in DEFAULT.plan_move(match.board, move).notes) == ("after" in strength)
    give(match, move)
    assert f"with falchion ({strength}):" in lines(give(match, MakeAttack("Orcs", "Foe"), 2))[0]
