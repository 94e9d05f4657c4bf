import pytest

from game.files.creatures import CreatureEntry, find_creature, is_hero
from game.files.creatures.heroes import Hero, hero_classes


@pytest.mark.parametrize("old_school", [True, False])
def test_every_class_at_every_level_is_a_hero_that_a_file_can_hold(old_school):
    for name, most in hero_classes(old_school).items():
        made = [Hero(name, level, old_school).creature() for level in range(1, most + 1)]
        assert all(is_hero(each) and each.is_old_school == old_school for each in made)
        assert [each.hp for each in made] == sorted({each.hp for each in made})
        assert CreatureEntry.of(made[-1]).creature(made[-1].name) == made[-1]


def test_an_old_school_cleric_of_level_five():
    cleric = Hero("Cleric", 5, old_school=True).creature()
    assert (cleric.hp, cleric.ac, cleric.thac0, cleric.death_save) == (20, 2, 17, 9)
    assert dict(cleric.old_saves) == {"wands": 10, "paralysis": 12, "breath": 14, "spells": 12}
    uses = {spell.name: spell.uses for spell in cleric.spells}
    assert uses == {"Turn undead": None, "Cure light wounds": 1, "Bless": 1, "Hold person": 2}
    assert str(cleric.spells[1].dice) == "1d6+1"


def test_a_third_edition_fighter_of_level_eight():
    fighter = Hero("Fighter", 8, old_school=False).creature()
    assert (fighter.hp, fighter.ac, fighter.fort, fighter.ref, fighter.will) == (64, 23, 10, 5, 5)
    assert [(each.bonus, str(each.damage), "magic" in each.qualities) for each in fighter.routines[0]] == [
        (13, "1d8+5", True),
        (8, "1d8+5", True),
    ]


def test_a_wizards_slots_are_shared_among_the_spells_chosen():
    wizard = Hero("Wizard", 5, old_school=False)
    assert wizard.slots == {1: 4, 2: 3, 3: 2}
    spells = wizard.creature(spells=["Magic missile", "Sleep", "Grease", "Fireball"]).spells
    assert [(each.name, each.uses) for each in spells] == [
        ("Magic missile", 2),
        ("Sleep", 1),
        ("Grease", 1),
        ("Fireball", 2),
    ]
    assert (str(spells[-1].dice), spells[-1].dc) == ("5d6", 16)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Cleric 5", "Cleric 5"),
        ("5th-level cleric", "Cleric 5"),
        ("old school Magic User, level 14", "Old-school Magic-user 14"),
        ("old-school halfling 9", None),
        ("thief 3", None),
        ("fighter 0", None),
    ],
)
def test_a_hero_is_named_by_its_class_and_level(typed, name):
    found = find_creature(typed)
    assert (found and found.name) == name
