"""Breath, defences and the game master's rulings, by mouse."""

from dataclasses import replace

import pytest

from game.board.conditions import STANDARD
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, DamageEffect
from game.engine.orders import CallSave, Use
from game.files.creatures import creature_named
from game.files.creatures.spell_list import listed_spells
from game.files.creatures.spells import built_in_spell
from game.ui.battle.dialogs.dice_roller import roll_typed
from tests.fields import character, foe, unit
from tests.rules.abilities.monsters import GHOUL, GUARD, TROLL, WALL, with_attack
from tests.ui.battle.player import at_table

FIRE = (DamageEffect(Dice(2, 6), "fire"),)
BREATH = Ability("breath weapon", FIRE, 0, "cone", 60, "ref", 13, trigger="use", recharge=Dice(1, 4))
DRAKE = replace(GUARD, name="drake", abilities=(BREATH,))
SALAMANDER = replace(WALL, immune=("fire",), left_to_game_master=("charm",))


def test_a_characters_breath_is_aimed_and_then_shows_its_recharge():
    p = at_table(character("Drake", 20, 30, DRAKE), foe("Wall", 20, 25, creature=WALL), animate=True)
    p.click("Breath weapon")
    p.point_at((20, 26))
    assert any(text.startswith("Wall: ") and "expect -" in text for text in p.texts())
    p.roll(6, 6, 1, 3)
    p.tap((20, 26))
    p.settle()
    assert isinstance(p.orders[-1], Use) and p.piece("Wall").hp < p.piece("Wall").max_hp
    while not (waiting := [label for label in p.labels() if label.startswith("Breath weapon · ready in")]):
        p.key("p")
        p.settle()
        assert p.match.board.turn < 3
    assert not p.find(waiting[0]).enabled


def test_a_units_breath_is_previewed_from_its_button():
    p = at_table(unit("Hounds", 20, 30, creature=DRAKE), foe("Efts", 20, 24, creature=SALAMANDER))
    pixel = p.pixel((21.5, 27))
    before = p.app.surface.get_at(pixel)
    p.move("Breath weapon")
    assert "Efts: immune to fire" in p.find("Breath weapon").tip
    assert p.app.surface.get_at(pixel) != before
    p.click("Breath weapon")
    assert p.orders[-1] == Use("Hounds", "breath weapon")


def test_the_odds_name_an_immunity_and_the_chance_of_a_condition():
    burning = with_attack(Attack("slam", "melee", 5, Dice(1, 6), extra=FIRE))
    p = at_table(unit("Imps", 20, 30, creature=burning), foe("Efts", 20, 26, creature=SALAMANDER))
    p.point_at("Efts")
    assert p.shows("immune to fire")
    p = at_table(character("Ghoul", 20, 30, GHOUL), character("Hero", 20, 29, WALL, "Horde", acts_on=1))
    p.point_at("Hero")
    assert p.shows("% felled")


def test_a_card_sets_defences_abilities_and_what_is_left_apart():
    p = at_table(unit("Trolls", 20, 30, creature=TROLL), foe("Efts", 20, 14, creature=SALAMANDER))
    assert p.shows("Defences: Regeneration 5, but not of fire or acid") and p.shows("Rend: 2d6+9")
    assert not p.shows("Left to the game master")
    p.point_at("Efts")
    assert p.shows("Left to the game master: charm")


def test_a_rider_that_is_left_to_the_game_master_offers_its_save_and_condition():
    biter = with_attack(Attack("bite", "melee", 5, Dice(1, 4), rider="stunning venom dc 17"))
    p = at_table(character("Asp", 20, 30, biter), character("Hero", 20, 29, WALL, "Horde", acts_on=1))
    p.roll(15, 2)
    p.tap("Hero")
    p.click("Call a save…")
    p.key("enter")
    assert p.orders[-1] == CallSave("Hero", "fort", 17)
    p.click("Impose…")
    p.key("enter")
    assert p.piece("Hero").conditions == (STANDARD["stunned"],)


def test_a_reminder_with_no_target_offers_the_nearest_enemy():
    p = at_table(unit("Efts", 20, 30, creature=SALAMANDER), foe("Far", 40, 10), foe("Near", 20, 20))
    p.click("Call a save…")
    p.key("enter")
    assert p.orders[-1] == CallSave("Near", "will", 15)


@pytest.mark.parametrize(("kind", "lost"), [("Fire", 0), ("Cold", 9), ("Plain", 9)])
def test_the_game_masters_damage_takes_dice_and_a_kind(kind, lost):
    p = at_table(unit("Guard", 20, 30), foe("Efts", 20, 20, creature=SALAMANDER))
    p.key("g")
    p.tap("Efts")
    p.key("d")
    p.type("2d6")
    p.choose("Kind", kind)
    p.roll(4, 5)
    p.click("Damage")
    assert p.piece("Efts").max_hp - p.piece("Efts").hp == lost


def test_a_spell_of_the_list_is_improvised():
    p = at_table(character("Aldric", 20, 30), foe("Wall", 20, 22, creature=WALL))
    p.click("Improvise…")
    p.type("magic missile")
    p.fill("Caster level", "3")
    p.click("Aim it")
    p.roll(2, 3)
    p.tap("Wall")
    assert p.piece("Wall").max_hp - p.piece("Wall").hp == 7


@pytest.mark.parametrize(
    "name", ["Fireball", "Lightning bolt", "Cone of cold", "Call lightning", "Bless", "Hold person"]
)
def test_every_shape_of_spell_is_animated(name):
    assert name in listed_spells()
    caster = character("Mage", 20, 30, spells=(built_in_spell(name, 9),))
    p = at_table(caster, foe("Wall", 20, 22, creature=WALL), animate=True)
    p.click(name)
    if name != "Bless":
        p.tap("Wall")
    pictures = set()
    for _ in range(4):
        p.frame(0.08)
        pictures.add(p.app.surface.subsurface(p.context.camera.viewport).copy().get_buffer().raw)
    assert len(pictures) == 4


def test_the_dice_roller_leaves_the_battle_alone(monkeypatch):
    p = at_table(unit("Guard", 20, 30), foe("Orcs", 20, 20))
    monkeypatch.setattr("secrets.randbelow", lambda sides: sides - 1)
    p.click("Dice")
    p.type("2D6 + d4 – 1")
    p.key("enter")
    p.click("d20")
    assert {"2d6+d4-1: [6, 6] + [4] - 1 = 15", "20"} <= set(p.texts()) and len(p.orders) == 1


@pytest.mark.parametrize("text", ["", "d", "2d6 fire", "1d0", "1000d6", "d6d6", "+".join("1" * 21)])
def test_what_is_no_sum_of_dice_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        roll_typed(text)


def test_a_wall_is_turned_before_it_is_cast():
    p = at_table(character("Mage", 20, 30, spells=(built_in_spell("wall of fire", 7),)), foe("Orcs", 40, 10))
    p.click("Wall of fire")
    p.point_at((20, 20))
    for _ in range(6):
        p.key("e")
    p.tap((20, 20))
    (zone,) = p.match.board.zones
    left, top, right, bottom = zone.polygon.bounds
    assert right - left < 2 and bottom - top == pytest.approx(14)


def test_a_card_gives_each_weapon_once():
    p = at_table(character("Archer", 20, 30, creature_named("ranger 6")), foe("Trolls", 20, 14, creature=TROLL))
    assert "+1 longsword +9/+4 (1d8+3)" in p.texts()
    p.point_at("Trolls")
    assert p.shows("2 x claw +9 (1d6+6")
