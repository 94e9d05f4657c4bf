"""What every game must bear: random play with random overrides, saves and undo, on every built-in battlefield."""

import math
import random
from dataclasses import replace

import pytest

from game.board.battlefield import Seat
from game.board.dice import Dice
from game.board.effects import Condition
from game.engine import orders
from game.engine.prompts import Decision, Roll
from game.engine.refusal import Refusal
from game.files.battles import open_battle
from game.files.saves import save_battle
from game.files.scenarios import built_in
from game.geometry.shapes import Pose
from game.rules.common.moves import course
from tests.effects import dice_spell

FIELDS = sorted(built_in())


def near(dice, piece, distance_in):
    angle, length_in = dice.uniform(0, math.tau), dice.uniform(0, distance_in)
    return piece.at[0] + length_in * math.cos(angle), piece.at[1] + length_in * math.sin(angle)


def random_override(dice, match):
    board, rules = match.board, match.rules
    piece, other = (dice.choice(list(board.pieces.values())) for _ in range(2))
    name = piece.name
    condition = dice.choice(
        [
            Condition("hexed", attack=-2, ac=-1, saves=-2, damage=-3, speed_percent=50),
            Condition("asleep", stops_action=True, until_turn=board.turn),
            Condition("burning", ongoing=Dice(1, 4), until_turn=board.turn + 1),
        ]
    )
    pose = Pose(*near(dice, other, other.counter_in + piece.counter_in), dice.choice([0, 30, 90, 180]))
    newcomer = rules.enlist(board.field, piece.kind, f"Newcomer {len(board.pieces)}", piece.side, piece.creature, pose)
    return dice.choice(
        [
            *[orders.Place({name: pose})] * 6,
            orders.Add(newcomer),
            orders.Set(name, hp=dice.randint(0, piece.max_hp)),
            orders.Set(name, state=dice.choice(rules.states[piece.kind])),
            orders.Set(name, initiative=dice.randint(-2, 24)),
            orders.Damage(name, dice.randint(1, piece.max_hp)),
            orders.Heal(name, 5),
            orders.Impose(name, condition),
            orders.Lift(name, condition.name),
            orders.Remove(name),
            orders.CallSave(name, dice.choice(list(rules.saves))),
            orders.Skip(name),
        ]
    )


def random_order(dice, match, decision):
    """An order of any kind that is on offer, and whether its preview says that it will be taken."""
    board, rules = match.board, match.rules
    piece = board.pieces[decision.piece]
    enemy = min(board.enemies_of(piece), key=lambda other: math.dist(other.at, piece.at), default=piece)
    plans = rules.plan_attacks(board, piece, enemy) if piece.name in decision.attackers else ()
    if plans and dice.random() < 0.6:
        plan = dice.choice(plans)
        assert plan.refusal or 0 <= rules.odds(board, piece, plan).damage <= enemy.hp + 1e-9
        return plan.order, plan.refusal is None
    offer = dice.choice(decision.offers)
    order = offer.order
    if offer.aim == "move":
        path = tuple(
            (*near(dice, enemy, enemy.counter_in * 2), dice.choice([piece.pose.facing, 45, 90])) for _ in range(2)
        )
        order = replace(order, path=rules.plan_move(board, replace(order, path=path)).path[1:])
        return order, rules.plan_move(board, order).refusal is None
    if offer.aim in ("target", "point"):
        target = dice.choice([enemy, *board.near(piece, 3)])
        order = replace(order, **{"target": target.name} if offer.aim == "target" else {"at": target.at})
        if isinstance(order, orders.Cast) and not order.spell:
            order = replace(
                order, spell=dice_spell("Spark", Dice(2, 6), 100, dice.choice(["circle", "cone", "line"]), 20)
            )
        return order, rules.plan_aim(board, order).refusal is None
    return order, True


def step(dice, match):
    prompt = match.prompt
    if isinstance(prompt, Roll):
        match.enter([dice.randint(1, prompt.dice.sides) for _ in range(prompt.count)])
        return
    if prompt is None:
        order, legal = orders.PlayOn(), True
    elif not match.in_flight and dice.random() < 0.15:
        order, legal = random_override(dice, match), None
    else:
        order, legal = random_order(dice, match, prompt)
    before = state(match)
    try:
        match.give(order)
    except Refusal as refusal:
        assert not legal, f"{order} was refused against its preview: {refusal}"
        assert refusal.rule in ("", *match.rules.rulebook)
        assert state(match) == before
    else:
        assert legal is not False, f"{order} was taken against its preview"


def state(match):
    return match.board, match.prompt, match.orders, match.seats


def opened(field, seed):
    """One side rolls real dice, so that play also halts in mid-roll."""
    match = open_battle(field, seed)
    match.give(orders.Begin())
    for number, side in enumerate(match.seats):
        match.reseat(side, Seat(real_dice=number == 0))
    return match


def playing(field, seed, steps):
    dice, match = random.Random(seed), opened(field, seed)
    for _ in range(steps):
        step(dice, match)
        yield match


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("field", FIELDS)
def test_random_play_keeps_the_board_sound(field, seed):
    for match in playing(field, seed, 250):
        board, rules = match.board, match.rules
        assert board.winner or isinstance(match.prompt, Decision | Roll)
        assert match.in_flight or not any([rules.board_problem(board), *map(rules.chit_problem, board.pieces.values())])
        moved = {getattr(event, "piece", None) for event in match.entry(match.orders - 1).events}
        for piece in (board.pieces[name] for name in moved - {None}):
            assert (-10 if piece.player_character else 0) <= piece.hp <= piece.max_hp
            assert piece.state in rules.states[piece.kind]
            assert match.in_flight or not piece.fighting or course(board, piece).blocker(piece.square) is None
    assert {event.rule for event in match.events() if event.text} <= set(rules.rulebook)
    assert rules.strip(board) and all(rules.card(board, piece).figures for piece in board.pieces.values())


@pytest.mark.parametrize("field", FIELDS)
def test_undo_then_redo_is_the_identity(field):
    for match in playing(field, 2, 120):
        if match.can_undo:
            before = state(match), match.log
            match.undo()
            match.redo()
            assert (state(match), match.log) == before


@pytest.mark.parametrize("field", FIELDS)
def test_saving_and_loading_at_every_prompt_changes_nothing(field, tmp_path):
    path, dice, reloaded = tmp_path / "battle.json", random.Random(3), opened(field, 3)
    for unbroken in playing(field, 3, 60):
        step(dice, reloaded)
        save_battle(reloaded, path)
        reloaded = open_battle(path)
        assert (state(reloaded), reloaded.log, reloaded.warnings) == (state(unbroken), unbroken.log, [])
