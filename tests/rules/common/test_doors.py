"""Doors, windows, bridges, ramparts and deep woods, in both games."""

from dataclasses import replace

import pytest

from game.board.conditions import STANDARD
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, Condition, DamageEffect
from game.board.terrain import Terrain
from game.engine.orders import Add, Cast, Close, Declare, End, MakeAttack, Move, Open, SetTerrain, Use
from game.engine.refusal import Refusal
from game.files.creatures.spells import built_in_spell
from game.geometry.shapes import Pose
from game.rules import DEFAULT
from game.rules.common import doors
from tests.effects import dice_spell
from tests.fields import ORC, attack_plan, battle, box, character, end, foe, give, lines, piece, table, unit
from tests.rules.action_scene import scenes
from tests.rules.action_scene.scenes import asked, declare, hero, scene

WALL = box("wall", 0, 20, 120, 21)
ARCHERS = replace(ORC, routines=((Attack("bow", "ranged", 3, Dice(1, 8), increment_ft=400),),))


def gate(**keys):
    return replace(box("door", 17, 20, 23, 21), name="the gate", **keys)


def before_the_gate(y=24, **keys):
    return battle(unit("Orcs", 20, y), foe("Foe", 20, 8, 180), terrain=[WALL, gate(**keys)])


def door(match):
    return match.board.field.terrain[1]


def refusal(match, order):
    with pytest.raises(Refusal) as refused:
        match.give(order)
    return refused.value.reason


# Opening and closing


def test_a_door_is_a_wall_while_closed_and_nothing_while_open():
    match, through = before_the_gate(), Move("Orcs", ((20, 14),))
    assert DEFAULT.plan_move(match.board, through).stopped_by == "the gate"
    assert lines(give(match, Open("Orcs", "the gate"))) == ["Orcs opened the gate."]
    give(match, through)
    assert piece(match, "Orcs").at == (20, 14)
    match.undo()
    match.undo()
    assert DEFAULT.plan_move(match.board, through).stopped_by == "the gate"


def test_a_door_is_used_from_within_an_inch_once_in_a_go_and_leaves_the_attack():
    match = before_the_gate(y=24.1)
    assert refusal(match, Open("Orcs", "the gate")) == 'The gate is 1.1" from Orcs, and must be within 1".'
    give(match, Move("Orcs", ((20, 24),)))
    give(match, Open("Orcs", "the gate"))
    assert "already opened or closed" in refusal(match, Close("Orcs", "the gate"))
    assert match.prompt.attackers == ("Orcs",)
    end(match)
    end(match)
    assert refusal(match, Open("Orcs", "the gate")) == "The gate is already open."
    give(match, Close("Orcs", "the gate"))
    assert door(match).state == "closed"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [({"locked": True}, "The gate is locked."), ({"held_by": "Horde"}, "The gate is held by Horde.")],
)
def test_a_locked_or_held_door_opens_for_the_game_master(keys, reason):
    match = before_the_gate(**keys)
    assert refusal(match, Open("Orcs", "the gate")) == reason
    assert lines(give(match, SetTerrain(1, gate(open=True, **keys)))) == ["Override: the gate opened."]


def test_a_held_door_opens_for_the_holders_allies():
    entries = (unit("Orcs", 20, 24), foe("Foe", 20, 8), unit("Elf", 60, 60, side="Elves"))
    match = battle(*entries, terrain=[WALL, gate(held_by="Elves")], teams={"Elves": "Crown"})
    give(match, Open("Orcs", "the gate"))
    assert door(match).open


def test_a_door_cannot_close_on_a_piece_but_can_beside_one():
    match = before_the_gate(y=22.9, open=True)
    assert refusal(match, Close("Orcs", "the gate")) == "The gate cannot close on Orcs."
    assert refusal(match, SetTerrain(1, gate())) == "The gate cannot close on Orcs."
    give(before_the_gate(y=23, open=True), Close("Orcs", "the gate"))


def test_no_door_is_used_through_a_wall():
    match = battle(unit("Orcs", 20, 23.8), terrain=[WALL, gate(), box("wall", 10, 21.4, 30, 21.6)])
    assert refusal(match, Open("Orcs", "the gate")) == "Orcs cannot reach the gate: the wall is in the way."


# Breaking


def test_a_door_is_hit_with_no_roll_and_is_gone_at_0():
    match = before_the_gate(hp=100, locked=True)
    [preview, _] = DEFAULT.plan_attacks(
        match.board, piece(match, "Orcs"), doors.target_of(match.board, piece(match, "Orcs"), "the gate")
    )
    assert (preview.swings[0].against, preview.mean_damage) == ("no roll", 90)
    [line] = lines(give(match, MakeAttack("Orcs", "the gate"), *[1] * 20))
    assert line.startswith("Orcs struck the gate with falchion (to its front, x10):")
    assert line.endswith("= 60. It has 40 hit points left.")
    assert "No attack is left" in refusal(match, MakeAttack("Orcs", "the gate"))
    end(match)
    end(match)
    assert lines(give(match, MakeAttack("Orcs", "the gate"), *[1] * 20))[0].endswith("It broke.")
    assert door(match).state == "broken"
    assert refusal(match, Close("Orcs", "the gate")) == "The gate is broken."
    assert DEFAULT.plan_move(match.board, Move("Orcs", ((20, 14),))).stopped_by is None


def test_a_door_needs_hit_points_and_must_be_in_reach():
    assert "cannot be broken" in refusal(before_the_gate(), MakeAttack("Orcs", "the gate"))
    assert "Out of reach" in refusal(before_the_gate(y=25, hp=9), MakeAttack("Orcs", "the gate", "falchion"))


# In an action scene

CELL = (box("wall", 12, 0, 12.1, 20), replace(box("door", 12, 9.5, 12.1, 10.5), name="the door", hp=10))


def at_the_cell(x=10, **declared):
    return declare(scene(hero(x=x), scenes.foe(x=20), terrain=CELL), **declared)


def test_a_figure_that_moves_up_to_a_door_may_still_open_it():
    match = at_the_cell(Hero="move none", Foe="move none")
    give(match, Move("Hero", ((11.25, 10),)))
    assert (asked(match), list(scenes.offered(match))) == ((1, "movement", "Hero"), ["Done", "Open the door"])
    give(match, Open("Hero", "the door"))
    assert (door(match).open, asked(match)) == (True, (1, "movement", "Foe"))


def test_a_figure_opens_a_door_and_then_goes_through():
    match = at_the_cell(11.25, Hero="move none")
    give(match, Open("Hero", "the door"))
    give(match, Move("Hero", ((13, 10),)))
    assert (piece(match, "Hero").at, asked(match)[0]) == ((13, 10), 2)


def test_an_order_for_a_later_go_ends_one_that_is_only_for_a_door():
    match = at_the_cell(Hero="move attack", Foe="move none")
    give(match, Move("Hero", ((11.25, 10),)))
    give(match, Move("Foe", ((19, 10),)))
    assert asked(match) == (1, "combat", "Hero")
    give(match, Declare("Foe"))
    assert asked(match) == (2, "declarations", "Hero")


def test_figures_who_move_in_a_tie_may_open_a_door_afterwards():
    match = declare(scene(hero(on=5), scenes.foe(x=20, on=5), terrain=CELL), Hero="move none", Foe="move none")
    give(match, Move("Hero", ((11.25, 10),)))
    give(match, Move("Foe", ((19, 10),)))
    give(match, Open("Hero", "the door"))
    assert (door(match).open, asked(match)[:2]) == (True, (2, "declarations"))


def test_a_figure_breaks_a_door_with_its_attack():
    match = at_the_cell(11.25, Hero="stand attack")
    [line, *_] = lines(give(match, MakeAttack("Hero", "the door"), 6))
    assert line == "Hero struck the door with sword: 1d8+1 = 7. It has 3 hit points left."
    assert asked(match)[:2] == (2, "declarations")


def test_no_door_is_opened_while_declaring():
    assert "only when it moves or acts" in refusal(
        scene(hero(x=11.25, on=1), scenes.foe(x=20), terrain=CELL), Open("Hero", "the door")
    )


# Other terrain


def test_a_window_stops_moves_and_melee_but_not_shots_or_spells():
    terrain, entries = [WALL, box("window", 17, 20, 23, 21)], (unit("Orcs", 20, 23), foe("Foe", 20, 18))
    assert attack_plan(*entries, terrain=terrain).refusal.reason == "Orcs cannot strike Foe through the window."
    assert attack_plan(*entries, terrain=terrain, routine=1).refusal is None
    bolt = dice_spell("Bolt", Dice(1, 6), template="line", size_ft=120)
    board = battle(character("Mage", 20, 23, spells=(bolt,)), entries[1], terrain=terrain).board
    assert DEFAULT.plan_aim(board, Cast("Mage", "Bolt", at=(20, 5))).caught == (("Foe", "1 caught"),)
    assert DEFAULT.plan_move(board, Move("Mage", ((20, 20.5),))).stopped_by == "the window"


@pytest.mark.parametrize(("x", "stopped_by"), [(20, None), (20.1, "the water")])
def test_a_bridge_is_open_ground_for_just_its_width(x, stopped_by):
    board = table(unit("Orcs", x, 28), terrain=[box("water", 0, 20, 120, 24), box("bridge", 18, 19, 22, 25)])
    move = DEFAULT.plan_move(board, Move("Orcs", ((x, 17),)))
    assert (move.stopped_by, move.used_in) == (stopped_by, 2 if stopped_by else 11)


def test_a_bridge_within_a_lake_leaves_the_rest_of_it():
    board = table(unit("Orcs", 20, 20), terrain=[box("water", 5, 5, 40, 40), box("bridge", 15, 15, 25, 25)])
    assert DEFAULT.plan_move(board, Move("Orcs", ((20, 10),))).path[-1].at == (20, 17)


RAMPART = box("rampart", 0, 21, 60, 27)


@pytest.mark.parametrize(("y", "x", "seen"), [(23, 20, True), (24, 90, True), (24.1, 20, False)])
def test_a_piece_on_a_rampart_looks_over_a_wall_within_an_inch(y, x, seen):
    above, below = unit("Bows", 20, y, creature=ARCHERS), foe("Foe", x, 10, creature=ARCHERS)
    down, up = attack_plan(above, below, terrain=[WALL, RAMPART]), attack_plan(below, above, terrain=[WALL, RAMPART])
    assert (down.refusal is None, up.refusal is None) == (seen, seen)
    if seen:
        assert (down.swings[0].against, up.swings[0].against) == ("AC 13", "AC 17 (+4 cover behind the parapet)")


@pytest.mark.parametrize(
    "terrain",
    [
        [WALL],
        [WALL, RAMPART, box("wall", 0, 15, 120, 16)],
        [WALL, RAMPART, box("building", 15, 17, 25, 20)],
        [Terrain("wall", ((0, 21), (0, 15), (60, 15), (60, 16), (1, 16), (1, 20), (60, 20), (60, 21))), RAMPART],
    ],
    ids=["no rampart", "a second wall", "a house", "the same wall again"],
)
def test_it_looks_over_nothing_else(terrain):
    assert (
        attack_plan(unit("Bows", 20, 23, creature=ARCHERS), foe("Foe", 20, 10), terrain=terrain).refusal.rule == "sight"
    )


@pytest.mark.parametrize(("y", "seen"), [(24, True), (23.9, False)])
def test_woods_hide_what_is_more_than_six_inches_into_them(y, seen):
    shot = attack_plan(unit("Bows", 20, 40, creature=ARCHERS), foe("Foe", 20, y), terrain=[box("woods", 0, 10, 40, 30)])
    assert (shot.refusal is None) == seen


# The game master


def test_the_game_master_adds_changes_and_removes_terrain_but_never_under_a_piece():
    match = before_the_gate()
    assert lines(give(match, SetTerrain(None, box("door", 40, 20, 45, 21)))) == ["Override: door 1 added."]
    assert lines(give(match, SetTerrain(1, gate(locked=True, hp=5)))) == [
        "Override: the gate now closed, locked, 5 hit points."
    ]
    assert "would overlap the water" in refusal(match, SetTerrain(None, box("water", 19, 23, 21, 25)))
    assert "name of its own" in refusal(match, SetTerrain(2, replace(gate(), name="orcs")))
    assert "no terrain 9" in refusal(match, SetTerrain(8, None))
    assert lines(give(match, SetTerrain(0, None))) == ["Override: the wall removed."]
    assert [each.name for each in match.board.field.terrain] == ["the gate", "door 1"]
    give(match, End("Orcs"))


@pytest.mark.parametrize(
    ("terrain", "told"), [([RAMPART], True), ([], False), ([RAMPART, box("wall", 0, 12, 60, 13)], False)]
)
def test_one_who_stands_back_on_a_rampart_is_told_to_step_up_if_that_would_help(terrain, told):
    shot = attack_plan(unit("Bows", 20, 25, creature=ARCHERS), foe("Foe", 20, 8), terrain=[WALL, *terrain])
    assert shot.refusal.reason.endswith("is in the way. It must step up to the wall to look over it.") == told


# Spells, breath and charges

THIN_GATE = [box("wall", 12, 0, 12.1, 20), replace(box("door", 12, 9, 12.1, 11), name="the gate", hp=200)]


def mage(spell, **keys):
    caster = character("Mage", 20, 26, spells=(built_in_spell(spell, 5),))
    return battle(caster, foe("Foe", 20, 17, 180), terrain=[WALL, gate(hp=20, **keys)])


def test_a_fireball_breaks_a_door_and_spares_those_behind_it():
    match, order = mage("Fireball"), Cast("Mage", "Fireball", at=(20, 22))
    assert match.rules.plan_aim(match.board, order).lines[-1] == "The gate: about 18 damage, 31% to break"
    assert lines(give(match, order, 4, 4, 4, 4, 4)) == [
        "Mage cast Fireball on the gate: 5d6 fire = 20.",
        "The gate took 20. It broke.",
    ]
    assert (door(match).state, piece(match, "Foe").hp) == ("broken", 50)


def test_a_blast_that_does_not_meet_a_door_leaves_it():
    match = mage("Fireball")
    give(match, Cast("Mage", "Fireball", at=(25.5, 22)), *[4] * 5)
    assert door(match).hp == 20


def test_a_ray_hits_a_door_with_no_roll_but_a_spell_for_creatures_is_refused():
    match = mage("Acid arrow")
    give(match, Cast("Mage", "Acid arrow", "the gate"), 1, 2, 3, 4)
    assert door(match).hp == 10
    assert refusal(mage("Doom"), Cast("Mage", "Doom", "the gate")) == "Doom cannot harm the gate."


def test_a_units_breath_is_multiplied_at_a_door():
    breath = Ability("breath", (DamageEffect(Dice(1, 6), "fire"),), 0, "cone", 20, "ref", trigger="use")
    hounds = unit("Hounds", 20, 24, creature=replace(ORC, abilities=(breath,)))
    match = battle(hounds, foe("Foe", 20, 8, 180), terrain=[WALL, gate(hp=200)])
    assert lines(give(match, Use("Hounds", "breath"), 3))[-1] == "The gate took 3 x10 = 30. It has 170 hit points left."


def test_a_lance_deals_double_in_a_charge_at_a_door():
    lancer = replace(ORC, routines=((Attack("lance", "melee", 0, Dice(bonus=3)),),))
    match = battle(unit("Orcs", 20, 30, creature=lancer), foe("Foe", 20, 8), terrain=[WALL, gate(hp=200)])
    give(match, Move("Orcs", ((20, 23),)))
    give(match, MakeAttack("Orcs", "the gate", charge=True))
    assert door(match).hp == 140

    match = scene(hero(x=9, creature=lancer), scenes.foe(x=35), terrain=THIN_GATE)
    declare(match, Hero="move attack charge")
    scenes.move(match, (11.75, 10))
    scenes.attack(match, "the gate")
    assert door(match).hp == 194


@pytest.mark.parametrize("condition", [STANDARD["nauseated"], Condition("dropped sword")])
def test_a_figure_that_could_attack_nobody_cannot_attack_a_door(condition):
    board = scenes.table(hero(x=11.7, conditions=(condition,)), scenes.foe(x=35), terrain=THIN_GATE)
    fighter = board.pieces["Hero"]
    (attack,) = scenes.RULES.plan_attacks(board, fighter, doors.target_of(board, fighter, "the gate"))
    assert attack.refusal.rule in ("conditions", "dropped")


def test_a_new_piece_cannot_take_a_doors_name():
    match = before_the_gate()
    newcomer = replace(piece(match, "Orcs"), name="The Gate").moved_to(Pose(60, 60))
    assert "needs a name of its own" in refusal(match, Add(newcomer))
