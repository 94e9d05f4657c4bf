"""Random orders and overrides, and what must hold after each."""

import math
import random
from dataclasses import replace

from game import choose
from game.board.battlefield import Seat
from game.board.conditions import STANDARD
from game.board.dice import Dice
from game.board.effects import Condition
from game.board.piece import DEAD_AT_HP
from game.engine import orders
from game.engine.prompts import Decision, Roll
from game.engine.refusal import Refusal
from game.files.battles import new_battle, open_battle
from game.files.saves import save_battle
from game.files.scenarios import write_scenario
from game.files.scenarios.next_battle import next_battle, survives, survivors
from game.geometry.shapes import Pose
from game.rules.common.moves import course
from tests.effects import dice_spell
from tests.rules.menageries import menagerie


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
            dice.choice(list(STANDARD.values())),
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
            orders.Damage(name, Dice(3, 6), dice.choice(["fire", "cold", "slashing"])),
            orders.Heal(name, 5),
            *(orders.EndZone(zone.ability.name) for zone in board.zones[:1]),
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
        most = enemy.hp - DEAD_AT_HP if enemy.player_character else enemy.hp
        assert plan.refusal or 0 <= rules.odds(board, piece, plan).damage <= max(most, 10) + 1e-9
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


def check_board(match):
    board, rules = match.board, match.rules
    assert board.winner or isinstance(match.prompt, Decision | Roll)
    if not match.in_flight:
        assert rules.board_problem(board) is None
        assert not list(filter(None, map(rules.chit_problem, board.pieces.values())))
    moved = {getattr(event, "piece", None) for event in match.entry(match.orders - 1).events}
    for piece in (board.pieces[name] for name in moved - {None}):
        assert piece.hp <= piece.max_hp and piece.state in rules.states[piece.kind]
        assert piece.hp >= 0 or (piece.player_character and not piece.fighting)
        assert match.in_flight or not piece.fighting or course(board, piece).blocker(piece.square) is None


def check_words(match):
    board, rules = match.board, match.rules
    assert {event.rule for event in match.events() if event.text} <= set(rules.rulebook)
    assert rules.strip(board) and all(rules.card(board, piece).figures for piece in board.pieces.values())


def play_menagerie(game, seed, steps, folder):
    """Random and computer play with undo, redo and saving on the way, and then the survivors in a new battle."""
    dice, scenario = random.Random(seed), menagerie(game, seed)
    match = new_battle(scenario, seed)
    match.give(orders.Begin())
    match.reseat("North", Seat(real_dice=seed % 2 == 0))
    for number in range(steps):
        if isinstance(match.prompt, Decision) and dice.random() < 0.4:
            match.give(choose("tactician", match.rules, match.board, match.prompt))
        else:
            step(dice, match)
        check_board(match)
        if match.can_undo and dice.random() < 0.2:
            before = state(match), match.log
            match.undo()
            match.redo()
            assert (state(match), match.log) == before
        if number % 40 == 39:
            check_words(match)
            match = reopened(match, folder)
    if any(survives(piece) for piece in match.board.pieces.values() if piece.side == "South"):
        following = next_battle(scenario, survivors(match.board, "South"), "South").scenario
        write_scenario(following, folder / "next.toml")
        assert open_battle(folder / "next.toml").board.pieces == new_battle(following).board.pieces
        (folder / "next.toml").unlink()
    return match


def reopened(match, folder):
    save_battle(match, folder / "battle.json")
    again = open_battle(folder / "battle.json")
    (folder / "battle.json").unlink()
    assert (state(again), again.log, again.warnings) == (state(match), match.log, [])
    return again
