"""Every built-in creature fights one turn in each game, against a foe that hits back and cannot fall."""

from dataclasses import replace

import pytest

from game.board.battlefield import Battlefield, Seat, Side
from game.board.board import Board
from game.board.creature import Attack, Creature
from game.board.dice import Dice
from game.board.events import Attacked
from game.board.pieces import Pieces
from game.engine.match import Match
from game.engine.orders import Begin, Declare, End
from game.files.creatures import all_creatures, creature_named
from game.geometry.shapes import Pose
from game.rules import RULESETS

POST = Creature("post", "medium", 1_000_000, 10, 30, routines=((Attack("pole", "melee", 0, Dice(bonus=1)),),))
SIDES = tuple(Side(name, home, name, seat=Seat(reactions="never")) for name, home in (("A", "south"), ("B", "north")))


def in_contact(rules, creature):
    field = Battlefield("Test", rules.name, (80, 80), SIDES, (), {each.name: each.default for each in rules.options})
    kind = next(iter(rules.states))
    apart_in = (rules.converted(creature)["counter"] + rules.converted(POST)["counter"]) / 2
    pieces = [
        rules.enlist(field, kind, "It", "A", creature, Pose(40, 40)),
        rules.enlist(field, kind, "Post", "B", POST, Pose(40, 40 - apart_in, 180)),
    ]
    return Match(rules, Board(field, Pieces(replace(piece, acts_on=20 - n) for n, piece in enumerate(pieces))), 1)


def next_order(match):
    asked, pieces = match.prompt, match.board.pieces
    if any(isinstance(offer.order, Declare) for offer in asked.offers):
        return Declare(asked.piece, action="attack")
    foe = pieces["Post" if asked.piece == "It" else "It"]
    plans = match.rules.plan_attacks(match.board, pieces[asked.piece], foe) if asked.attackers else ()
    return next((plan.order for plan in plans if not plan.refusal), End(asked.piece))


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_creature_fights_one_turn(rules):
    idle = []
    for creature in all_creatures():
        match = in_contact(rules, creature)
        notes = " ".join(rules.card(match.board, match.board.pieces["It"]).notes).casefold()
        assert all(ability.casefold() in notes for ability in creature.left_to_game_master), creature.name
        events = list(match.give(Begin()))
        while match.board.turn == 1 and not match.board.winner:
            events += match.give(next_order(match))
        gazes = any(each.trigger == "gaze" for each in creature.abilities)
        if not gazes and not any(isinstance(event, Attacked) and event.piece == "It" for event in events):
            idle.append(creature.name)
    assert idle == ["Bat", "Formian Queen", "Shrieker", "Toad"]


def test_a_creature_joins_an_action_scene_by_the_conversion():
    rules = RULESETS["action-scene"]
    match = in_contact(rules, creature_named("ogre"))
    ogre = match.board.pieces["It"]
    assert (ogre.hp, ogre.creature.ac, ogre.creature.thac0) == (29, 19 - 16, 19)
    assert rules.range_in(match.board, ogre) == 3 * 30 / 10
