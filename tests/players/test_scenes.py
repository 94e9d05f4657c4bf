"""The players in an action scene."""

from dataclasses import replace

from game.board.dice import Dice
from game.engine.orders import Begin, Declare, MakeAttack
from game.files.battles import open_battle
from game.players import choose
from tests.players.goes import order_of
from tests.rules.action_scene import scenes

SWORD = "sword +1 melee (1d8+1)"
BOW = f"{SWORD} or short bow +2 ranged (1d6, 50/100/150 ft.)"
MISSILE = '[[figure.spell]]\nname = "Magic missile"\ndice = "3d6+3"\nrange = 150\nuses = 1\n'


def scene(tmp_path, attack, gap_in, hero="", options="", foe_ac=6):
    """Round 1, waiting for the hero's declaration."""
    path = tmp_path / "scene.toml"
    path.write_text(f"""
name = "Scene"
rules = "action-scene"
board = [40, 40]
options = {{ {options} }}
side = [{{ name = "Party", home = "south" }}, {{ name = "Orcs", home = "north" }}]
creature.hero = {{ thac0 = 19, ac = 4, hp = 20, speed = 40, attack = "{attack}" }}
creature.orc = {{ thac0 = 19, ac = {foe_ac}, hp = 30, speed = 40, attack = "{SWORD}" }}

[[figure]]
name = "Orc"
side = "Orcs"
creature = "orc"
at = [20, 10]

[[figure]]
name = "Hero"
side = "Party"
creature = "hero"
at = [20, {10.5 + gap_in}]
{hero}""")
    match = open_battle(path, 1)
    match.queue_dice([12, 1])
    match.give(Begin())
    assert match.prompt.piece == "Hero"
    return match


def test_an_archer_lies_in_wait_for_two_shots(tmp_path):
    assert order_of(scene(tmp_path, BOW, 8)) == Declare("Hero", "wait", "attack")


def test_the_rusher_only_ever_moves_and_attacks(tmp_path):
    assert order_of(scene(tmp_path, BOW, 8), "rusher") == Declare("Hero", "move", "attack")


def test_a_swordsman_closes_and_strikes_in_one_round(tmp_path):
    match = scene(tmp_path, SWORD, 4)
    orders = []
    while match.board.turn == 1:
        order = order_of(match) if match.prompt.piece == "Hero" else Declare("Orc")
        orders.append(order)
        match.give(order)
    assert orders[-1] == MakeAttack("Hero", "Orc", "sword")


def test_a_caster_declares_its_spell_only_in_range(tmp_path):
    assert order_of(scene(tmp_path, SWORD, 8, MISSILE)).action == "spell"
    assert order_of(scene(tmp_path, SWORD, 25, MISSILE)).action == "attack"


def test_it_charges_where_maneuvers_are_allowed(tmp_path):
    assert order_of(scene(tmp_path, SWORD, 4, options="maneuvers = true")).maneuver == "charge"


def test_it_smashes_only_what_is_easy_to_hit(tmp_path):
    plain = Declare("Hero", "move", "attack")
    easy, hard = (scene(tmp_path, "sword +5 melee (1d8)", 0.4, options="maneuvers = true", foe_ac=ac) for ac in (9, 2))
    assert order_of(easy) == replace(plain, move="stand", maneuver="smash")
    assert order_of(hard) == plain


def test_a_figure_that_declared_an_attack_makes_it_though_the_enemy_is_far_the_stronger():
    giant = replace(scenes.armed(scenes.BRUTE, replace(scenes.SWORD, bonus=10, damage=Dice(4, 8))), hp=400)
    match = scenes.scene(scenes.hero(), scenes.foe("Giant", 13, creature=giant), scenes.foe("Twin", 13, 11, giant))
    scenes.declare(match, Hero="move attack")
    match.give(order_of(match))
    assert order_of(match).do == "attack"


def test_it_spends_no_blow_on_one_that_has_been_struck_down_in_a_tie():
    match = scenes.scene(scenes.hero(on=5), scenes.foe("Dying", 11, hp=1), scenes.foe("Whole", 9))
    scenes.declare(match, Hero="stand attack")
    board = match.board.with_piece(replace(match.board.pieces["Dying"], hp=0))
    assert order_of(match).target == "Dying"
    assert choose("tactician", match.rules, board, match.prompt).target == "Whole"


def test_a_figure_that_cannot_get_past_its_friends_to_the_best_target_takes_the_next_best():
    fast = replace(scenes.FIGHTER, speed_ft=60)
    friends = [scenes.hero(f"Friend {y}", 10.6, y, on=1) for y in (9, 9.5, 10, 10.5, 11)]
    wounded = [scenes.foe(f"Wounded {y}", 11.5, y, hp=2) for y in (9.7, 10.3)]
    match = scenes.scene(scenes.hero(creature=fast), *friends, *wounded, scenes.foe("Behind", 8, 10))
    scenes.declare(match, Hero="move attack")
    match.give(order_of(match))
    assert order_of(match) == MakeAttack("Hero", "Behind", "sword")
