"""Dice that tell more about two armies in one battle than ordinary dice do. They serve to fit, never to measure."""

import re
from collections import Counter
from itertools import product
from random import Random

from game.skirmish.points import exact_points

GOLDEN_RATIO = 0.6180339887
PURPOSES = ("initiative", "morale", "shaken", "save", "damage")
LAST_EARLY_TURN = 6


class EvenDice:
    """Spreads each kind of troop's single dice evenly over their faces, and adds up what luck is left."""

    def __init__(self, board, seed, budget):
        self._chance, self._phases = Random(seed), {}
        self._first_side = board.field.sides[0].name
        self._names = re.compile("|".join(map(re.escape, sorted(board.pieces, key=len, reverse=True))))
        self._shares = {name: exact_points(each.creature, each.kind) / budget for name, each in board.pieces.items()}
        self.luck = Counter()
        """The first side's, less the other's, by the sort of roll. Each entry averages 0 over many battles."""

    def roll(self, board, roll):
        named = [board.pieces[name] for name in self._names.findall(roll.purpose)]
        purpose = next((each for each in PURPOSES if each in roll.purpose), "attack")
        if roll.count == 1 and "roll-off" not in roll.purpose:
            key = (roll.side, purpose, roll.dice.sides, named[0].creature.name if named else None)
            self._phases[key] = phase = (self._phases.get(key, self._chance.random()) + GOLDEN_RATIO) % 1
            faces = [int(phase * roll.dice.sides) + 1]
        else:
            # Even dice would narrow the spread of a sum, and could tie a roll-off for ever.
            faces = [self._chance.randint(1, roll.dice.sides) for _ in range(roll.count)]
        self.count(board, roll, faces, purpose, named)
        return faces

    def count(self, board, roll, faces, purpose, named):
        sign, sides = 1 if roll.side == self._first_side else -1, roll.dice.sides
        surprise = sign * _surprise(roll.purpose, sides, faces)
        if purpose == "initiative":
            if "roll-off" not in roll.purpose:
                self.luck[f"initiative {min(board.turn, 3)}"] += surprise * (
                    self._shares[named[0].name] if named else 1
                )
        elif named:
            own, share = named[0], self._shares[named[0].name]
            sort = f"{purpose} {'early' if board.turn <= LAST_EARLY_TURN else 'late'}"
            sort += " character" if any(each.kind == "character" for each in named) else ""
            sort += " one of several" if re.search("claw|talon|hoof", roll.purpose) else ""
            self.luck[sort] += surprise * share
            self.luck[f"{sort}, by health"] += surprise * share * own.hp / own.max_hp
            self.luck[f"{sort}, by target"] += surprise * self._shares[named[-1].name]
            if purpose == "morale":
                alike = (
                    name for name, each in board.pieces.items() if (each.side, each.group) == (own.side, own.group)
                )
                self.luck[f"{sort}, by group"] += surprise * sum(map(self._shares.get, alike))
            if purpose == "attack" and sides == 20:
                self.luck["criticals"] += sign * ((faces[0] == 20) - (faces[0] == 1)) * share


def _surprise(purpose, sides, faces):
    """Successes over those expected, where the roll says what it needs, and otherwise how high the dice fell."""
    if found := re.search(r"needing (\d+) or less", purpose):
        sums = [sum(each) for each in product(range(1, sides + 1), repeat=len(faces))]
        return (sum(faces) <= int(found[1])) - sum(each <= int(found[1]) for each in sums) / len(sums)
    if sides == 20 and (found := re.search(r"needing (-?\d+)| ([+-]\d+) against .*, AC (-?\d+)", purpose)):
        needed = min(max(int(found[1]) if found[1] else int(found[3]) - int(found[2]), 2), 20)
        return sum((face >= needed) - (21 - needed) / 20 for face in faces)
    return (sum(faces) / len(faces) - (sides + 1) / 2) / sides
