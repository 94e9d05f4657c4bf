import random
from dataclasses import replace
from itertools import combinations

import pytest

from game.board.battlefield import Seat
from game.board.creature import Attack
from game.board.dice import Dice
from game.engine.match import Match
from game.engine.orders import (
    Begin,
    Cast,
    Declare,
    End,
    Hold,
    Move,
    Place,
    Strike,
)
from game.engine.prompts import Roll
from game.geometry.shapes import Pose, overlaps
from tests.effects import dice_spell, names
from tests.fields import end, give, lines, piece
from tests.rules.action_scene.scenes import (
    ARCHER,
    FIGHTER,
    RULES,
    SPEAR,
    armed,
    attack,
    declare,
    foe,
    hero,
    move,
    scene,
    table,
)

CURE = dice_spell("Cure", Dice(1, 6), 30, heals=True)


def thief_and_ogre(thief_rolls):
    thief = armed(FIGHTER, SPEAR, dexterity=1)
    entries = hero("Thief", creature=thief, hp=3, on=None), foe("Ogre", hp=2, on=None), hero("Fighter", 2, on=None)
    return declare(scene(*entries, dice=(thief_rolls, 8, 5)), Thief="stand attack", Ogre="stand attack")


def test_tied_figures_fell_each_other():
    match = thief_and_ogre(7)
    attack(match, "Ogre", 18, 4)
    assert (piece(match, "Ogre").hp, piece(match, "Ogre").state, match.prompt.piece) == (0, "steady", "Ogre")
    attack(match, "Thief", 18, 4, 12)
    assert (piece(match, "Thief").state, piece(match, "Ogre").state) == ("unconscious", "dead")


def test_a_count_higher_and_the_ogre_never_swings():
    match = thief_and_ogre(8)
    attack(match, "Ogre", 18, 4)
    assert (piece(match, "Thief").hp, piece(match, "Ogre").state, match.board.winner) == (3, "dead", "Party")


def test_the_last_two_killing_each_other_is_a_draw():
    match = declare(scene(hero(hp=1, on=5), foe(hp=1)), Hero="stand attack", Foe="stand attack")
    attack(match, "Foe", 18, 1)
    attack(match, "Hero", 18, 1, 1)
    assert match.board.winner == "draw"


def test_friends_alone_on_a_count_go_one_after_another():
    match = declare(scene(hero(), hero("Second", 12), foe(hp=1)), Hero="stand attack", Second="stand attack")
    assert "Second had nobody to attack." in lines(attack(match, "Foe", 18, 1))


def test_a_stun_lands_when_the_count_ends():
    match = declare(scene(hero(on=5), foe(), criticals="charts"), Hero="stand attack", Foe="stand attack")
    attack(match, "Foe", 20, 1, 1, 14, 1)
    assert (names(match, "Foe"), match.prompt.piece) == ([], "Foe")
    attack(match, "Hero", 15, 100, 2)
    assert (names(match, "Foe"), piece(match, "Hero").hp) == (["stunned"], 18)


def test_a_caster_shot_on_its_own_count_casts_and_its_healing_is_set_against_the_damage():
    match = scene(hero(creature=replace(FIGHTER, spells=(CURE,)), hp=2, on=5), foe(x=14, creature=ARCHER))
    attack(declare(match, Hero="stand spell", Foe="stand attack"), "Hero", 18, 4)
    give(match, Cast("Hero", "Cure", "Hero"), 5)
    assert (piece(match, "Hero").hp, piece(match, "Hero").state) == (3, "steady")


def plotted(*entries, **paths):
    match = declare(scene(*entries), **dict.fromkeys(paths, "move none"))
    while match.board.turn == 1:
        move(match, *paths[match.prompt.piece])
    return {name: piece(match, name).at for name in paths}


def test_tied_movers_meet_at_the_same_fraction_of_their_paths():
    ends = plotted(hero(on=5), foe(x=13), Hero=[(13, 10)], Foe=[(12, 10)])
    assert ends == {"Hero": pytest.approx((11.5, 10)), "Foe": pytest.approx((12.5, 10))}


def test_a_plot_shows_nothing_until_all_are_made():
    match = declare(scene(hero(on=5), foe(x=13)), Hero="move none", Foe="move none")
    assert (lines(move(match, (12, 10))), piece(match, "Hero").at) == (["Hero plotted a move."], (10, 10))
    end(match)
    assert piece(match, "Hero").at == (12, 10)


def test_a_pursuer_follows_into_the_ground_that_its_quarry_leaves():
    ends = plotted(hero(on=5), foe(x=12), Hero=[(13, 10)], Foe=[(15, 10)])
    assert ends == {"Hero": (13, 10), "Foe": (15, 10)}


def test_paths_that_cross_at_different_times_do_not_meet():
    ends = plotted(hero(on=5), foe(x=13, y=10.2), Hero=[(13, 10)], Foe=[(13, 13)])
    assert ends == {"Hero": (13, 10), "Foe": (13, 13)}


def test_engaged_enemies_do_not_walk_through_each_other():
    ends = plotted(hero(on=5), foe(), Hero=[(11.5, 10)], Foe=[(9.5, 10)])
    assert ends == {"Hero": pytest.approx((10.25, 10)), "Foe": pytest.approx((10.75, 10))}


def test_friends_who_plot_the_same_spot_both_stop_short():
    ends = plotted(hero("A", on=5), hero("B", 14, on=5), foe(x=30), A=[(12, 10)], B=[(12, 10)])
    assert ends == {"A": pytest.approx((11.75, 10), abs=0.011), "B": pytest.approx((12.25, 10), abs=0.011)}


def test_a_file_of_friends_closes_up_behind_its_leader():
    file = [hero(f"H{number}", 10 - 0.6 * number, on=5) for number in range(4)]
    ends = plotted(*file, foe(x=12), Foe=[(11.9, 10)], **{name: [(pose.x + 2, 10)] for name, _, _, pose, _ in file})
    assert [ends[f"H{number}"][0] - ends["Foe"][0] for number in range(4)] == pytest.approx(
        [-1, -1.5, -2, -2.5], abs=0.04
    )


def test_a_mover_stops_short_of_a_friend_that_has_plotted_a_hair_of_a_move():
    ends = plotted(hero("A", on=5), hero("B", 12, on=5), foe(x=30), A=[(10 + 2e-15, 10)], B=[(10, 10)])
    assert ends["B"][0] - ends["A"][0] == pytest.approx(0.5, abs=0.011)


def test_a_net_stops_a_tied_mover_and_the_other_comes_on():
    netter = armed(FIGHTER, Attack("net", "ranged", bands_ft=(30, 60, 90)))
    match = scene(hero(on=5), hero("Netter", 14, 13, netter), foe(x=14))
    declare(match, Hero="move none", Netter="wait none", Foe="move none")
    move(match, (13, 10))
    move(match, (11, 10))
    give(match, Strike("Netter", (13.5, 10)), 19)
    assert (piece(match, "Foe").at, piece(match, "Hero").at) == (pytest.approx((13.5, 10)), pytest.approx((12.5, 10)))
    assert names(match, "Foe") == ["netted"]


def test_a_plot_is_dropped_when_the_game_master_moves_its_figure():
    match = declare(scene(hero(on=5), foe(x=20)), Hero="move none", Foe="move none")
    move(match, (12, 10))
    give(match, Place({"Hero": Pose(5, 5)}))
    move(match, (19, 10))
    assert (piece(match, "Hero").at, piece(match, "Foe").at) == ((5, 5), (19, 10))


def crowd(seed):
    """Six figures on one count, close enough to meet."""
    dice = random.Random(seed)
    spots = dice.sample([(9 + x, 8 + y) for x in range(5) for y in range(4)], 6)
    entries = []
    for number, (x, y) in enumerate(spots):
        creature = replace(
            dice.choice([FIGHTER, ARCHER, replace(FIGHTER, routines=((SPEAR, SPEAR),), size="large")]),
            hp=dice.randint(2, 14),
            morale=12,
            spells=(CURE, dice_spell("Bolt", Dice(1, 6), 60)),
            armor_value=dice.randint(0, 2),
            mastery=(("sword", dice.randint(1, 5)),),
        )
        entries.append((hero if number % 2 else foe)(f"F{number}", x, y, creature, on=5))
    return entries


def own_order(match, seed):
    """What the asked figure does depends on itself and on where the others stand, but not on the file."""
    board, decision = match.board, match.prompt
    name, me = decision.piece, board.pieces[decision.piece]
    dice = random.Random(f"{seed} {name} {board.turn} {board.phase}")
    enemies = sorted(board.enemies_of(me), key=lambda other: other.name)
    if board.phase == "declarations":
        order = Declare(
            name, dice.choice(["move", "move", "stand"]), dice.choice(["attack", "attack", "attack", "spell"])
        )
        maneuvers = [offer.order for offer in decision.offers if not offer.usual and offer.order.maneuver]
        return dice.choice([order, order, order, *maneuvers])
    if decision.reaction:
        return Hold(name)
    if decision.movers:
        goals = tuple((dice.uniform(9, 13), dice.uniform(8, 11), dice.choice([0, 0, 30])) for _ in range(2))
        order = Move(name, RULES.plan_move(board, Move(name, goals)).path[1:])
        return End(name) if RULES.plan_move(board, order).refusal else order
    if decision.attackers:
        orders = [each.order for enemy in enemies for each in RULES.plan_attacks(board, me, enemy) if not each.refusal]
    else:
        casts = [Cast(name, "Cure", name), *(Cast(name, "Bolt", enemy.name) for enemy in enemies)]
        orders = [each for each in casts if not RULES.plan_aim(board, each).refusal]
    return dice.choice(orders) if orders else End(name)


def fought(entries, seed, options):
    """Three rounds in which each roll depends only on who it is for, and on what."""
    match = Match(RULES, table(*entries, **options), seats=dict.fromkeys(("Party", "Monsters"), Seat(real_dice=True)))
    match.give(Begin())
    rolls, acting = [], None
    while match.prompt and match.board.turn <= 3:
        if isinstance(prompt := match.prompt, Roll):
            key = f"{seed} {match.board.turn} {acting if match.board.phase == 'combat' else ''} {prompt.purpose}"
            dice = random.Random(f"{key} {rolls.count(key)}")
            rolls.append(key)
            # Low d100s, or the charts would hardly be reached.
            match.enter([dice.randint(1, min(prompt.dice.sides, 20)) for _ in range(prompt.count)])
        else:
            acting = prompt.piece
            match.give(own_order(match, seed))
    on_table = list(match.board.on_table())
    assert not any(overlaps(one.square, other.square) for one, other in combinations(on_table, 2))
    figures = {
        each.name: (each.pose, each.hp, each.state, set(each.conditions)) for each in match.board.pieces.values()
    }
    return figures, match.board.winner


@pytest.mark.parametrize("seed", range(16))
def test_the_order_of_tied_figures_in_the_file_changes_nothing(seed):
    dice, entries = random.Random(seed), crowd(seed)
    options = {"criticals": dice.choice(["simple", "charts"])}
    options |= dict.fromkeys(("pain", "armor_value", "unarmed", "maneuvers", "mastery"), seed % 2 == 1)
    first = fought(entries, seed, options)
    assert any(
        pose.at != entry[3].at or hp < entry[2].hp
        for entry, (pose, hp, _, _) in zip(entries, first[0].values(), strict=True)
    )
    assert fought(entries[::-1], seed, options) == first
    assert fought(dice.sample(entries, len(entries)), seed, options) == first
