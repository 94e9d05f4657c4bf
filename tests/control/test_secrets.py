"""The promise: two battles that differ only in what a side does not know look the same to that side."""

import os
import random
from dataclasses import replace

import pygame
import pytest

from game import planning
from game.board.battlefield import Seat
from game.board.events import HiddenSet
from game.control import GAME_MASTER, Change, SideView
from game.control.in_words import health
from game.engine.journal import applied
from game.engine.match import Match
from game.engine.orders import Assign, Begin, Damage, Declare, End, Hide, MakeAttack, Move, Place, Together
from game.engine.prompts import Roll
from game.engine.refusal import Refusal
from game.files.battles import open_battle
from game.geometry.shapes import Pose
from game.players import choose
from game.render.report.page import report_html
from game.render.table import picture
from game.rules import DEFAULT
from game.rules.common.secrets import known_board, mentioned, unknown_to
from tests import fields
from tests.fields import HULK, OGRE, ORC, battle, box, character, foe, give, unit
from tests.rules.action_scene import scenes

SEEDS = range(int(os.environ.get("MUSTERFIELD_SECRETS", 2)))


def mass_battle(chance, secret, fog):
    """The secret pieces are behind the wall, or else hidden in the open."""
    known = [unit("Pikes", 15, 45, acts_on=None), unit("Bows", 25, 48, acts_on=None), character("Hero", 32, 45)]
    known += [foe("Orcs", 20, 28, 180, HULK, acts_on=None), foe("Ogres", 34, 30, 180, OGRE, acts_on=None)]
    unknown = [
        foe(f"Secret {number}", 6 + 14 * number + secret.random(), 6 if fog else secret.choice([6, 19]), 180,
            secret.choice([ORC, OGRE]), hidden=not fog or secret.random() < 0.5,
            acts_on=secret.randrange(21, 40) if fog else None)
        for number in secret.sample(range(4), secret.randrange(not fog, 4))
    ]  # fmt: skip
    options = {"fog": True} if fog else {}
    terrain = [box("wall", 0, 12, 60, 13), box("woods", 40, 30, 50, 40)]
    return DEFAULT, "Crown", fields.table(*known, *unknown, terrain=terrain, size=(60, 54), reactions="ask", **options)


def action_scene(chance, secret, fog):
    known = [scenes.hero(x=5, on=None), scenes.hero("Archer", 4, 12, scenes.ARCHER, on=None)]
    known += [scenes.foe(f"Brute {n}", 9, 8 + n, on=None, group="brutes") for n in range(3)]
    unknown = [
        scenes.foe(f"Secret {number}", 32 if fog else secret.choice([20, 32]), 3 + 4 * number + secret.random(),
                   secret.choice([scenes.GOBLIN, scenes.BRUTE]), on=None, hidden=not fog or secret.random() < 0.5,
                   group="brutes")
        for number in secret.sample(range(4), secret.randrange(not fog, 4))
    ]  # fmt: skip
    options = {"fog": True} if fog else {}
    board = scenes.table(*known, *unknown, terrain=[box("wall", 26, 0, 27, 20)], initiative="sides", **options)
    return scenes.RULES, "Party", board


class World:
    """One of the two battles. Its secret pieces do what they like, and every roll that is seen has the same faces."""

    def __init__(self, build, seed, variant, fog):
        self._faces, self._secret = random.Random(seed), random.Random(f"{seed} {variant}")
        rules, self.side, board = build(random.Random(seed), self._secret, fog)
        while variant == "a" and not any(name.startswith("Secret") for name in board.pieces):
            board = build(random.Random(seed), self._secret, fog)[2]
        self.match = Match(rules, board, seats={side.name: Seat(real_dice=True) for side in board.field.sides})
        self.view = SideView(self.match, self.side)
        self.give(Begin())

    @property
    def has_told(self):
        return any(name.startswith("Secret") for name in self.view.board.pieces)

    def give(self, order):
        match = self.match
        match.give(order)
        while (prompt := match.prompt) and not self.has_told:
            if isinstance(prompt, Roll):
                chance = self._secret if "Secret" in prompt.purpose else self._faces
                match.enter([chance.randint(1, prompt.dice.sides) for _ in range(prompt.count)])
            elif prompt.piece.startswith("Secret"):
                self._act_in_secret(prompt)
            else:
                return

    def _act_in_secret(self, prompt):
        match, (x, y) = self.match, self.match.board.pieces[prompt.piece].at
        if any(isinstance(offer.order, Declare) for offer in prompt.offers):
            match.give(Declare(prompt.piece, "move", "none"))
        elif prompt.piece in prompt.movers and (
            (y < 12 and x < 26 and self.side == "Crown") or (x > 27 and self.side == "Party")
        ):
            match.give(Move(prompt.piece, ((x + self._secret.random() / 9, y),)))
        else:
            match.give(next(offer.order for offer in prompt.offers if offer.order.do in ("end", "hold")))

    def what_is_shown(self):
        view, rules = self.view, self.match.rules
        board, prompt = view.board, view.prompt
        shown = {
            "pieces": list(board.pieces.values()),
            "go": (board.turn, board.phase, board.active, board.queue, board.winner),
            "prompt": prompt,
            "log": [(line.event.text, line.event.measures) for line in self._log()],
            "strip": rules.strip(board),
            "cards": [rules.card(board, piece) for piece in board.on_table()],
        }
        if prompt and prompt.side == self.side:
            piece = board.pieces[prompt.piece]
            shown["order"] = choose("computer", rules, self.match.board, self.match.prompt)
            shown["moves"] = [repr(rules.plan_move(board, Move(piece.name, (to,)))) for to in ((20, 15), (21, 8))]
            shown["attacks"] = [repr(rules.plan_attacks(board, piece, enemy)) for enemy in board.enemies_of(piece)]
        return shown

    def _log(self):
        self.view.log.update()
        return self.view.log.lines

    def pictures(self):
        board, rules = self.view.board, self.match.rules
        piece = next(piece for piece in board.on_table() if piece.side == self.side)
        threat = planning.threatened(rules, board, self.side)
        shapes = (planning.ground(rules, board, piece).reachable, threat.melee, threat.missiles)
        return pygame.image.tobytes(picture(rules, board, (320, 240)), "RGB"), [shape.wkb for shape in shapes]


FOGS = [False, True]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("fog", FOGS, ids=lambda fog: "fog" if fog else "hidden")
@pytest.mark.parametrize("build", [mass_battle, action_scene])
def test_what_a_side_does_not_know_changes_nothing_that_it_is_shown(build, fog, seed):
    one, other = (World(build, seed, variant, fog) for variant in "ab")
    assert one.match.board != other.match.board and one.pictures() == other.pictures()
    compared = 0
    while compared < 30 and one.match.prompt and not (one.has_told or other.has_told):
        assert one.what_is_shown() == other.what_is_shown()
        compared += 1
        # The known enemies are played from a board without their secret friends, so that they do the same in both.
        known = known_board(one.match.board, one.side)
        prompt = one.match.prompt if one.match.in_flight else one.match.rules.decision(known) or one.match.prompt
        order = choose("rusher", one.match.rules, replace(known, chits=_without_viewer(known)), prompt)
        one.give(order), other.give(order)
    assert compared >= 5


def _without_viewer(board):
    return {name: value for name, value in board.chits.items() if name != "viewer"}


@pytest.fixture
def match():
    return battle(unit("Ours", 20, 30), foe("Lurker", 20, 15, 180, HULK, hidden=True), foe("Orcs", 40, 15, 180, HULK))


def told(match, side="Crown", vague=False):
    return [line.event.text for line in SideView(match, side, vague).log.lines]


def test_the_game_master_and_its_own_side_see_a_hidden_piece(match):
    seen = [list(SideView(match, side).board.pieces) for side in ("Crown", "Horde", GAME_MASTER)]
    assert seen == [["Ours", "Orcs"], ["Ours", "Lurker", "Orcs"], ["Ours", "Lurker", "Orcs"]]


def test_a_battle_with_no_secrets_is_not_filtered():
    match = battle(unit("Ours", 20, 30))
    assert SideView(match, "Crown").board is match.board and unknown_to(match.board, "Crown") == frozenset()


def test_its_go_names_nobody(match):
    give(match, End("Ours"))
    view = SideView(match, "Crown")
    assert (view.prompt.side, view.prompt.piece, view.board.active, view.board.queue) == ("Horde", "", None, ("Orcs",))


def test_the_log_begins_to_tell_of_it_when_it_shows_itself(match):
    give(match, End("Ours"))
    give(match, Damage("Lurker", 1))
    give(match, MakeAttack("Lurker", "Ours"), 1)
    assert [text.split(" with ")[0] for text in told(match) if "Lurker" in text] == [
        "Lurker showed itself.",
        "Lurker shot at Ours",
    ]


def test_one_that_walks_into_view_does_not_show_where_it_came_from(match):
    give(match, End("Ours"))
    give(match, Move("Lurker", ((25, 15),)))
    assert told(match)[-1] == "Lurker was seen by Ours." and SideView(match, "Crown").log.trail("Lurker", 9) == []


def test_a_name_within_another_name_is_not_mistaken_for_it():
    match = battle(unit("1st Orcs", 20, 30), foe("Orcs", 20, 15, hidden=True))
    give(match, End("1st Orcs"))
    assert told(match)[-1] == "1st Orcs held position."


def test_an_enemys_standing_orders_are_its_own(match):
    give(match, Assign(("Orcs",), "hold"))
    assert told(match)[-1] == "Turn 1" and SideView(match, "Crown").board.pieces["Orcs"].chits == {}


def test_an_undone_secret_is_not_told(match):
    give(match, Damage("Lurker", 4000), 20)
    match.undo()
    assert "Lurker" in match.log[-1] and told(match)[-1] == "Turn 1"


def test_a_refusal_names_no_unknown_piece(match):
    refusal = SideView(match, "Crown").refusal(Refusal("Ours does not fit there: it would overlap Lurker."))
    assert refusal.reason == "Ours does not fit there: it would overlap something unseen."


def test_a_sides_events_lead_to_its_board_and_make_its_report(match):
    give(match, Together((Damage("Lurker", 1), Hide("Orcs"))))
    view = SideView(match, "Crown")
    assert applied(view.start, view.events()) == view.board
    assert "Lurker" not in report_html(view) and "Lurker" in report_html(SideView(match, GAME_MASTER))


def test_enemies_figures_are_reduced_to_words():
    match = battle(unit("Ours", 20, 30), foe("Ogres", 20, 25, 180, OGRE), reactions="never")
    give(match, MakeAttack("Ours", "Ogres"), 17, *[2] * 20)
    ogres = SideView(match, "Crown", vague=True).board.pieces["Ogres"]
    assert (ogres.hp, ogres.max_hp, health(ogres)) == (62, 100, "wounded")
    assert told(match, vague=True)[3:] == ["Ours attacked Ogres: a hit.", "Ogres took 80, and is wounded."]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("stem", ["heroes", "ambush"])
def test_in_random_play_no_view_names_a_piece_that_is_still_hidden(stem, seed):
    """Any pieces are hidden, at any moment. Every view can be read throughout, and no order is ever refused."""
    chance, match = random.Random(seed), open_battle(stem, seed)
    match.give(Begin())
    views = [SideView(match, side, vague) for side in match.seats for vague in (False, True)]
    for _ in range(30):
        if not match.prompt:
            break
        before, orders = match.board, match.orders
        if not match.in_flight and chance.random() < 0.15:
            order = Hide(chance.choice([piece.name for piece in before.pieces.values() if not piece.hidden] or ["-"]))
            events = match.give(order) if order.piece in before.pieces else ()
        else:
            player = chance.choice(["random", "rusher"])
            events = match.give(choose(player, match.rules, match.board, match.prompt, seed + orders))
        for view in views:
            heard = []
            view.listeners[:] = [heard.append]
            view.announce(Change("person", before, events))
            team = before.field.teams[view.side]
            secret = unknown_to(before, team) & unknown_to(match.board, team)
            said = " ".join(event.text for event in heard[0].events)
            assert not mentioned(
                said, secret - {each.piece for each in events if isinstance(each, HiddenSet)}, before.pieces
            )
            assert applied(heard[0].before, heard[0].events) == view.board_after(match.orders)
            match.rules.strip(view.board), [match.rules.card(view.board, each) for each in view.board.on_table()]


def test_a_sides_report_tells_of_an_enemy_that_fought_and_went_out_of_sight():
    pieces = foe("Raiders", 24, 26, 180, HULK), unit("Ours", 20, 30, creature=HULK)
    match = battle(*pieces, terrain=[box("wall", 2, 20, 21, 21)], reactions="never", fog=True)
    give(match, Move("Raiders", ((20, 26),)))
    give(match, MakeAttack("Raiders", "Ours"), 15, *[1] * 20)
    give(match, Place({"Raiders": Pose(10, 10)}))
    view = SideView(match, "Crown")
    assert "Raiders" not in view.board.pieces and "Raiders attacked Ours" in report_html(view)


WALLED = [box("wall", 26, 0, 27, 20)]


def in_secret(how):
    """The keys of a figure that is behind the wall, and of its scene."""
    return ({"hidden": True}, {}) if how == "hidden" else ({}, {"fog": True})


@pytest.mark.parametrize("how", ["hidden", "fog"])
def test_a_groups_morale_does_not_count_its_secret_members(how):
    keys, options = in_secret(how)

    def log(more):
        known = [scenes.foe(f"Goblin {n}", 11, 10 + n, scenes.GOBLIN, group="goblins") for n in range(2)]
        secret = [scenes.foe(f"Secret {n}", 32, 3 + n, scenes.BRUTE, group="goblins", **keys) for n in range(more)]
        match = scenes.declare(
            scenes.scene(scenes.hero(), *known, *secret, terrain=WALLED, **options), Hero="stand attack"
        )
        scenes.attack(match, "Goblin 0", 15, 8, 2, 2, 2, 2)
        return told(match, "Party")

    assert [line for line in log(3) if "declared" not in line] == [line for line in log(0) if "declared" not in line]
    assert "Goblin 1, morale with half of them down: rolled 4 against 7: passed." in log(3)


@pytest.mark.parametrize("how", ["hidden", "fog"])
@pytest.mark.parametrize("idler", [True, False], ids=["beside a known enemy who stands", "alone"])
def test_a_secret_figure_on_the_same_count_makes_no_tie(how, idler):
    keys, options = in_secret(how)
    figures = (scenes.hero(on=5), scenes.foe(x=14, on=5 if idler else 1), scenes.foe("Secret", 32, on=5, **keys))
    match = scenes.declare(scenes.scene(*figures, terrain=WALLED, **options), Hero="move none", Secret="move none")
    assert match.board.phase == "movement" and not any("A tie" in line for line in match.log)


def test_enemies_who_see_each_other_in_fog_still_tie():
    match = scenes.scene(scenes.hero(on=5), scenes.foe(x=14, on=5), fog=True)
    assert "A tie on count 5" in scenes.declare(match, Hero="move none", Foe="move none").log[-1]


def test_units_that_fog_parts_have_no_roll_off():
    pieces = unit("Ours", 20, 30, acts_on=None), foe("Theirs", 20, 10, acts_on=None)
    match = battle(*pieces, terrain=[box("wall", 0, 20, 120, 21)], fog=True, dice=(7, 7))
    assert not any("Roll-off" in line for line in match.log)


def test_the_shares_at_the_turn_limit_are_for_the_game_master():
    match = battle(unit("Ours", 20, 30), foe("Orcs", 40, 15), foe("Lurker", 20, 15, hidden=True), turn_limit=1)
    give(match, Damage("Lurker", 1))
    while match.prompt:
        give(match, End(match.prompt.piece))
    assert "Horde 99.0%" in match.log[-1]
    assert told(match)[-1] == "Crown won: turn 1 was the last. It went by the shares of hit points."
