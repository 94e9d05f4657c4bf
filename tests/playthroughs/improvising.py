"""Random orders of every kind, as lines of an orders file. It does not use the computer players, which may change."""

import dataclasses
import json
import math

from game.engine.orders import Cast, Declare, Move, Together
from game.files.orders import play_orders, read_orders
from game.files.problems import BadFile

CONDITIONS = (
    {"name": "hexed", "attack": -2, "ac": -1, "saves": -2, "damage": -1, "speed_percent": 50},
    {"name": "asleep", "stops_action": True, "until_turn": 3},
    {"name": "poisoned", "ongoing": "1d4"},
)
SPARK = {"name": "Spark", "dice": "2d6", "range": 100, "template": "circle", "size": 10}


def give(match, line):
    play_orders(match, read_orders(line))


def improvise(match, chance):
    """Gives the match one random order that it takes, and returns its line."""
    for _ in range(200):
        line = json.dumps(_any_order(match, chance))
        try:
            give(match, line)
        except BadFile:
            continue
        return line
    raise AssertionError(f"No order is taken at {match.prompt}")


def _any_order(match, chance):
    decision, board = match.prompt, match.board
    if decision is None:
        return {"do": "play-on" if board.begun else "begin"}
    if not match.in_flight and chance.random() < 0.08:
        return _override(match, chance)
    piece = board.pieces[decision.piece]
    enemies = sorted(board.enemies_of(piece), key=lambda other: math.dist(other.at, piece.at)) or [piece]
    enemy = chance.choice(enemies[:2])
    if piece.name in decision.attackers and chance.random() < 0.85:
        plans = [plan for plan in match.rules.plan_attacks(board, piece, enemy) if not plan.refusal]
        if plans:
            return _fields(chance.choice(plans).order)
    offer = chance.choices(decision.offers, [_weight(offer) for offer in decision.offers])[0]
    fields = _fields(offer.order)
    wavering = [other for other in board.on_table() if other.state != "steady" and offer.order.do == "rally"]
    target = chance.choice(wavering or [enemy, enemy, *board.on_table()])
    if offer.aim == "move":
        goal = _near(chance, enemy, enemy.counter_in * chance.choice([0.2, 0.2, 3]))
        reached = match.rules.plan_move(board, dataclasses.replace(offer.order, path=(goal,))).path[-1]
        fields["path"] = [[round(old + (new - old) * 0.98, 2) for old, new in zip(piece.at, reached.at, strict=True)]]
    elif offer.aim == "target":
        fields["target"] = target.name
    elif offer.aim == "point":
        fields["at"] = _near(chance, enemy, 0.2)
    elif offer.aim == "note":
        fields["note"] = "bars the door"
    if isinstance(offer.order, Cast) and not fields.get("spell"):
        fields["spell"] = SPARK
    return fields


def _weight(offer):
    order = offer.order
    if isinstance(order, Declare):
        return {"attack": 4, "spell": 6}.get(order.action, 0.5)
    return 5 if isinstance(order, Move | Cast) or order.do in ("strike", "rally", "surrender") else 1


def _fields(order):
    values = {field.name: getattr(order, field.name) for field in dataclasses.fields(order)}
    if isinstance(order, Together):
        values["orders"] = [_fields(part) for part in order.orders]
    given = {name: value for name, value in values.items() if value not in (None, False, (), "")}
    return {"do": order.do} | {"with" if name == "weapon" else name: value for name, value in given.items()}


def _near(chance, piece, distance_in):
    return tuple(round(each + chance.uniform(-distance_in, distance_in), 2) for each in piece.at)


def _override(match, chance):
    board, rules = match.board, match.rules
    piece = chance.choice(list(board.on_table()) or list(board.pieces.values()))
    named = {"piece": piece.name}
    heal = {"do": "heal", **named, "amount": 5}
    damage = {"do": "damage", **named, "amount": chance.randint(1, piece.max_hp // 2 + 1)}
    newcomer = {"name": f"Late {len(board.pieces)}", "side": piece.side, "kind": piece.kind}
    return chance.choice(
        [
            {"do": "place", "poses": {piece.name: _near(chance, piece, 2)}},
            {"do": "add", **newcomer, "creature": piece.creature.name, "at": _near(chance, piece, 6)},
            {"do": "set", **named, "hp": chance.randint(1, piece.max_hp)},
            {"do": "set", **named, "state": chance.choice(rules.states[piece.kind][:3])},
            {"do": "set", **named, "initiative": chance.randint(1, 6)},
            {"do": "impose", **named, "condition": chance.choice(CONDITIONS)},
            {"do": "impose", **named, "condition": chance.choice(CONDITIONS)},
            *(
                {"do": "lift", "piece": other.name, "condition": other.conditions[0].name}
                for other in board.on_table()
                if other.conditions
            ),
            {"do": "save", **named, "kind": chance.choice(list(rules.saves))},
            {"do": "skip", **named},
            {"do": chance.choice(["remove", "skip"]), **named},
            {"do": "together", "orders": [damage, heal]},
            {"do": "draw"},
            damage,
            heal,
        ]
    )
