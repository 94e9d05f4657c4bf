from dataclasses import replace

import pytest

from game.board.dice import Dice
from game.board.effects import Condition
from game.engine.orders import (
    Add,
    Cast,
    Declare,
    DoOther,
    End,
    Impose,
    MakeAttack,
    Move,
    PlayOn,
    Set,
    Skip,
    Together,
)
from game.engine.refusal import Refusal
from game.geometry.shapes import Pose
from tests.effects import dice_spell, names
from tests.fields import end, give, lines, piece
from tests.rules.action_scene.scenes import (
    ARCHER,
    BRUTE,
    FIGHTER,
    GOBLIN,
    RULES,
    asked,
    attack,
    declare,
    foe,
    hero,
    move,
    offered,
    scene,
)

MISSILE = dice_spell("Missile", Dice(1, 6, 1), 150, uses=1)
CURE = dice_spell("Cure", Dice(1, 6, 1), heals=True, uses=1)
MAGE = replace(FIGHTER, spells=(MISSILE,))


def counts(match):
    return [each.initiative for each in match.board.pieces.values()]


def two_a_side(**options):
    return scene(hero("A", on=None), foe("X", 20, on=None), hero("B", y=12, on=None), foe("Y", 22, on=None), **options)


def test_sides_roll_a_d6_each_in_every_round():
    match = two_a_side(dice=(2, 5))
    assert counts(match) == [2, 5, 2, 5]
    assert counts(declare(match, 6, 1)) == [6, 1, 6, 1]


def test_a_side_of_one_makes_initiative_individual():
    nimble = replace(FIGHTER, dexterity=2)
    match = scene(hero("A", creature=nimble, on=None), foe(x=20, on=None), hero("B", y=12, on=None), dice=(12, 7, 3))
    assert counts(match) == [14, 7, 3]
    assert match.log[1] == "A: initiative 12 + 2 = 14."


def test_the_option_overrules_the_default():
    assert counts(two_a_side(dice=(12, 11, 10, 9), initiative="individual")) == [12, 11, 10, 9]
    assert counts(scene(hero(on=None), foe(on=None), dice=(3, 4), initiative="sides")) == [3, 4]


def test_the_lowest_declares_first_and_the_highest_moves_first():
    match = scene(hero(), foe(x=20))
    assert asked(match) == (1, "declarations", "Foe")
    with pytest.raises(Refusal, match="waits for Foe to declare"):
        match.give(Declare("Hero"))
    assert asked(declare(match, Hero="move none", Foe="move none")) == (1, "movement", "Hero")
    move(match, (11, 10))
    assert asked(match) == (1, "movement", "Foe")
    with pytest.raises(Refusal):
        match.give(Move("Hero", ((12, 10),)))


def test_a_count_goes_by_kinds_and_a_higher_count_before_them_all():
    match = scene(
        hero("Other", y=2),
        hero("Blade"),
        hero("Mage", y=4, creature=MAGE),
        hero("Bow", y=6, creature=ARCHER),
        foe(on=10),
    )
    declare(
        match, Other="stand other", Blade="stand attack", Mage="stand spell", Bow="stand attack", Foe="stand attack"
    )
    order = []
    while match.board.turn == 1:
        order.append(match.prompt.piece)
        end(match)
    assert order == ["Foe", "Bow", "Mage", "Blade", "Other"]


def test_a_blade_may_not_go_before_a_friends_bow():
    match = declare(scene(hero(), hero("Bow", y=6, creature=ARCHER), foe()), Hero="stand attack", Bow="stand attack")
    with pytest.raises(Refusal, match="waits for Bow to attack"):
        match.give(MakeAttack("Hero", "Foe"))


def test_an_action_may_be_dropped_but_not_swapped():
    match = declare(scene(hero(creature=MAGE), foe()), Hero="stand spell")
    with pytest.raises(Refusal, match="to cast a spell"):
        match.give(MakeAttack("Hero", "Foe"))
    end(match)
    assert asked(match) == (2, "declarations", "Foe")


def test_eight_goblins_take_one_declaration_and_one_drag():
    goblins = [foe(f"G{number}", 20, 2 + number, GOBLIN, group="goblins") for number in range(8)]
    match = scene(hero(), *goblins)
    give(match, offered(match)["Move, attack"])
    give(match, Declare("Hero"))
    assert match.prompt.movers == tuple(f"G{number}" for number in range(8))
    give(match, Together(tuple(Move(f"G{number}", ((18, 2 + number),)) for number in reversed(range(8)))))
    assert {piece(match, f"G{number}").at[0] for number in range(8)} == {18}
    assert asked(match) == (2, "declarations", "G0")


def test_in_a_groups_wait_those_without_a_missile_stand():
    match = scene(hero(), foe("Bow", 20, creature=ARCHER, group="band"), foe("Spear", 22, group="Band"))
    assert lines(give(match, offered(match)["Wait, attack"])) == [
        "Bow declared: lie in wait and attack.",
        "Spear declared: stand and attack.",
    ]


def test_last_rounds_declarations_are_offered_again_as_one():
    match = declare(scene(hero("A", on=9), hero("B", y=12, on=8), foe(x=30)), A="stand attack", B="move none")
    end(match)
    assert match.prompt.offers[0].label == "Again: stand"
    give(match, match.prompt.offers[0].order)
    usual = match.prompt.offers[0]
    assert usual.usual and usual.order == Together((Declare("B", "move", "none"), Declare("A", "stand", "attack")))
    give(match, usual.order)
    assert asked(match) == (2, "movement", "B")


def test_nobody_is_asked_to_attack_with_no_target_and_an_end_for_that_is_let_by():
    match = declare(scene(hero(), foe(x=20)), Hero="stand attack")
    assert asked(match) == (2, "declarations", "Foe")
    with pytest.raises(Refusal, match="Not engaged: Foe is 95 ft away"):
        match.give(MakeAttack("Hero", "Foe"))
    assert lines(give(match, End("Hero"))) == []
    with pytest.raises(Refusal):
        match.give(End("Hero"))


def test_a_group_passes_with_one_order():
    match = declare(
        scene(hero(), foe("X"), foe("Far", 30), foe("Y", 9)), X="stand attack", Far="stand attack", Y="stand attack"
    )
    give(match, offered(match)["None attack (3)"])
    assert asked(match) == (2, "declarations", "X")


def test_a_spell_is_cast_at_x1():
    match = declare(scene(hero(creature=MAGE), foe(x=20)), Hero="stand spell")
    give(match, Cast("Hero", "Missile", "Foe"), 4)
    assert piece(match, "Foe").hp == 35


def test_a_caster_who_is_hurt_first_loses_the_spell():
    match = declare(scene(hero(creature=MAGE), foe(on=10)), Hero="stand spell", Foe="stand attack")
    assert "Hero was hurt earlier in the round, and lost Missile." in lines(attack(match, "Hero", 15, 1))
    declare(match, Hero="stand spell")
    with pytest.raises(Refusal, match="used up Missile"):
        match.give(Cast("Hero", "Missile", "Foe"))


def test_a_hurt_caster_of_two_spells_says_which_is_lost():
    mage = replace(MAGE, spells=(MISSILE, CURE))
    match = declare(scene(hero(creature=mage), foe(on=10)), Hero="stand spell", Foe="stand attack")
    attack(match, "Hero", 15, 1)
    give(match, offered(match)["Lose Cure"])
    assert {"Missile", "Cure"} & set(offered(declare(match, Hero="stand spell"))) == {"Missile"}


def test_something_else_goes_into_the_log():
    match = declare(scene(hero(), foe()), Hero="stand other")
    assert lines(give(match, DoOther("Hero", "bars  the door")))[0] == "Hero did something else: bars the door"


@pytest.mark.parametrize(("d20", "state"), [(12, "unconscious"), (11, "dead")])
def test_a_fallen_fighter_saves_against_death_in_resolution(d20, state):
    match = declare(scene(hero(hp=2), foe()), Foe="stand attack")
    attack(match, "Hero", 15, 5, d20)
    assert (piece(match, "Hero").state, piece(match, "Hero").hp, match.board.winner) == (state, 0, "Monsters")


def test_the_unconscious_save_again_only_when_hurt_again():
    match = declare(scene(hero(hp=2), hero("Friend", 2), foe()), Foe="stand attack")
    attack(match, "Hero", 15, 5, 12)
    declare(match)
    attack(declare(match, Foe="stand attack"), "Hero", 15, 1, 11)
    assert piece(match, "Hero").state == "dead"


def test_healing_raises_the_fallen_before_the_save():
    match = scene(hero(hp=2), hero("Cleric", 9, creature=replace(FIGHTER, spells=(CURE,)), on=1), foe())
    attack(declare(match, Foe="stand attack", Cleric="stand spell"), "Hero", 15, 5)
    give(match, Cast("Cleric", "Cure", "Hero"), 3)
    assert (piece(match, "Hero").state, piece(match, "Hero").hp, match.board.turn) == ("steady", 4, 2)


def test_the_end_is_judged_after_resolution():
    match = declare(scene(hero(), hero("Late", 2, on=1), foe(hp=1)), Hero="stand attack", Late="stand other")
    attack(match, "Foe", 12, 1)
    assert (piece(match, "Foe").state, match.board.winner) == ("dead", None)
    end(match)
    assert (match.board.winner, match.prompt) == ("Party", None)
    give(match, PlayOn())
    assert asked(match) == (2, "declarations", "Late")


def test_the_limit_of_rounds():
    match = declare(scene(hero(), foe(), turn_limit=1), Hero="stand attack")
    attack(match, "Foe", 12, 1)
    assert match.board.winner == "Party"


def test_the_strip_shows_the_phase_and_the_order():
    match = scene(hero(creature=ARCHER), hero("B", y=14, on=2), foe(x=20))
    assert [(slot.label, slot.pieces, slot.when) for slot in RULES.strip(match.board)] == [
        ("Declarations", ("B", "Foe", "Hero"), "now"),
        ("Movement", ("Hero", "Foe", "B"), "later"),
        ("Combat", ("Hero", "Foe", "B"), "later"),
        ("Resolution", (), "later"),
    ]
    declare(match, Hero="wait attack", Foe="move attack")
    assert [(slot.label, slot.pieces) for slot in RULES.strip(match.board) if slot.when != "past"] == [
        ("Movement on 5", ("Foe",)),
        ("Opportunity fire", ("Hero",)),
        ("Combat", ("Hero", "Foe")),
        ("Resolution", ()),
    ]


def test_the_game_master_changes_the_order_at_once():
    match = declare(scene(hero(), foe()), Hero="stand attack", Foe="stand attack")
    give(match, Set("Foe", initiative=12))
    assert asked(match) == (1, "combat", "Foe")
    give(match, Skip("Foe"))
    assert asked(match) == (1, "combat", "Hero")


def test_a_newcomer_takes_its_sides_count_and_declares():
    match = two_a_side(dice=(5, 2))
    give(match, Add(RULES.enlist(match.board.field, "figure", "Z", "Monsters", BRUTE, Pose(30, 10))))
    assert piece(match, "Z").initiative == 2
    assert asked(declare(match, Z="move none")) == (1, "movement", "Z")


@pytest.mark.parametrize(("change", "ac", "note"), [(-2, "6", "hexed (AC 2 worse)"), (1, "3", "hexed (AC 1 better)")])
def test_a_condition_says_which_way_it_moves_a_descending_ac(change, ac, note):
    match = scene(hero(), foe(x=30))
    give(match, Impose("Hero", Condition("hexed", ac=change)))
    card = match.rules.card(match.board, piece(match, "Hero"))
    assert (dict(card.figures)["AC"], card.notes) == (ac, (note,))


def test_two_figures_are_both_offered_their_last_declarations():
    match = declare(scene(hero(on=2), hero("Friend", y=12, on=3), foe(x=30)))
    assert match.prompt.text == "Hero declares a move and an action. Targets are chosen later."
    assert match.prompt.offers[0].label == "Both as before"


def test_an_imposed_poison_works_in_resolution():
    match = scene(hero(), foe())
    give(match, Impose("Hero", Condition("poisoned", ongoing=Dice(1, 4), until_turn=1)))
    declare(match, 3)
    assert (piece(match, "Hero").hp, names(match, "Hero")) == (17, [])


def test_a_caster_may_stand_and_cast():
    assert offered(scene(hero(creature=MAGE, on=1), foe(x=30)))["Stand, cast"] == Declare("Hero", "stand", "spell")


def test_a_spell_is_not_declared_again_once_none_is_left():
    cleric = replace(FIGHTER, spells=(replace(CURE, uses=1),))
    match = declare(scene(hero(creature=cleric, on=1, hp=5), foe(x=30)), Hero="stand spell")
    give(match, Cast("Hero", "Cure", "Hero"), 3)
    assert match.prompt.offers[0].order == Declare("Hero", "move", "attack")


def test_a_figure_that_has_been_engaged_does_not_lie_in_wait_again():
    match = declare(scene(hero(creature=ARCHER, on=1), foe(x=11)), Hero="wait none")
    assert match.prompt.offers[0].label == "Again: stand"
