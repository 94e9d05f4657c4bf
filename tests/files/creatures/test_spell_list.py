import pytest

from game import BadFile, open_battle
from game.board.dice import Dice
from game.board.effects import DamageEffect
from game.files.creatures.abilities import AbilityEntry
from game.files.creatures.spell_list import listed_spells
from game.files.creatures.spells import SpellEntry, built_in_spell
from tests.files.samples import written


def spell_of(tmp_path, keys, creature='base = "orc"'):
    text = f"""format = 1
        side = [{{ name = "A" }}, {{ name = "B" }}]
        unit = [{{ name = "Foe", side = "B", creature = "orc", at = [20, 20] }}]
        [creature.caster]
        {creature}
        [[character]]
        name = "Mage"
        side = "A"
        creature = "caster"
        at = [10, 10]
        [[character.spell]]
        {keys}"""
    return open_battle(written(tmp_path, text)).board.pieces["Mage"].spells[0]


def test_there_are_over_40_of_levels_1_to_5():
    assert sum(1 <= each.spell_level <= 5 and not each.old_school for each in listed_spells().values()) == 75


@pytest.mark.parametrize("level", [1, 9, 40])
def test_each_is_written_by_name_and_in_full(level):
    for name in listed_spells():
        spell = built_in_spell(name, level, uses=2)
        short = SpellEntry.of(spell)
        assert (short.gives_effects, short.spell(), AbilityEntry.of(spell).ability()) == (False, spell, spell)


@pytest.mark.parametrize(
    ("name", "level", "dice", "range_ft"),
    [
        ("Fireball", 7, "7d6", 680),
        ("fire-ball", 14, "10d6", 960),
        ("MAGIC MISSILE", 2, "1d4+1", 120),
        ("magic missile", 3, "2d4+2", 130),
        ("magic missile", 20, "5d4+5", 300),
        ("scorching ray", 6, "4d6", 40),
        ("scorching ray", 7, "8d6", 40),
        ("cure light wounds", 9, "1d8+5", 0),
        ("old-school magic missile", 9, "1d6+1", 150),
    ],
)
def test_a_spell_grows_with_its_caster(tmp_path, name, level, dice, range_ft):
    spell = spell_of(tmp_path, f'name = "{name}"\nlevel = {level}')
    assert (spell.name, str(spell.dice), spell.range_ft) == (name, dice, range_ft)


def test_the_caster_gives_the_level_and_the_dc(tmp_path):
    least = spell_of(tmp_path, 'name = "Fireball"')
    great = spell_of(tmp_path, 'name = "Fireball"', 'base = "orc"\ncaster_level = 8\nscores = { int = 19 }')
    assert [(str(each.dice), each.dc) for each in (least, great)] == [("5d6", 14), ("8d6", 17)]


def test_its_own_keys_replace_the_built_in_ones(tmp_path):
    spell = spell_of(tmp_path, 'name = "Fireball"\nlevel = 7\nenergy = "cold"\nsize = 30\ndc = 20')
    assert (spell.effects, spell.size_ft, spell.dc) == ((DamageEffect(Dice(7, 6), "cold"),), 30, 20)


def test_with_dice_it_takes_only_the_energy(tmp_path):
    spell = spell_of(tmp_path, 'name = "Fireball"\ndice = "2d6"')
    assert (spell.effects, spell.template, spell.save) == ((DamageEffect(Dice(2, 6), "fire"),), None, None)


def test_a_caster_with_a_thac0_has_the_old_form(tmp_path):
    spell = spell_of(tmp_path, 'name = "Sleep"', "thac0 = 19\nac = 9\nhp = 4\nspeed = 40")
    assert (spell.save, str(spell.hit_dice), spell.most_hit_dice) == (None, "2d8", 4)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('name = "Firebal"', 'Did you mean "Fireball"?'),
        ('name = "Mire"\nzone = { cost = 2 }', "A zone needs a template"),
        ('name = "Magic missile"\ntemplate = "circle"', "go together"),
        ('name = "Web"\nzone = { cost = 99 }\ntemplate = "circle"\nsize = 5', "over the limit of 10"),
    ],
)
def test_a_bad_spell_is_named_with_its_place(tmp_path, keys, told):
    with pytest.raises(BadFile, match=r'line \d+: character "Mage", spell') as caught:
        spell_of(tmp_path, keys)
    assert told in str(caught.value)
