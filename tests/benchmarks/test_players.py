"""How strong the tactician is, how fair each battlefield is, and what a battle costs."""

import math
import time
from dataclasses import replace
from itertools import permutations

import joblib
import pytest

from game.board.events import GoBegan
from game.files.battles import open_battle
from game.files.scenarios import built_in, draft
from game.players import simulate
from game.players.battles import Matchup
from game.players.registry import PLAYERS
from game.rules import RULESETS
from game.skirmish.generator import Recipe, settled, skirmish
from tests.fields import DEFAULT, OGRE
from tests.players.armies import ARMIES, BOWS, GUARD, RIDERS, SWORDS, drawn, mirrored, mirrored_scene

BATTLES = 200
# Where both sides shoot from the first turn there is no first blow to win, and the dice decide most of it.
# There the tactician need only be no worse than the rusher.
SHOOTING_MATCHES = ("orcs with javelins", "archers in the open", "archers among woods")


@pytest.mark.parametrize(("side", "other"), [("Crown", "Horde"), ("Horde", "Crown")])
@pytest.mark.parametrize("army", ARMIES)
def test_strength_against_the_rusher(army, side, other):
    balance = simulate(DEFAULT, ARMIES[army](), BATTLES, seed=1, players={other: "rusher"})
    team = next(team for team in balance.teams if team.name == side)
    print(f"\n{army}, as {side}: {team.share:.1%} ({team.low:.0%} to {team.high:.0%}), {balance.draws} draws")
    assert team.high > 0.5 if army in SHOOTING_MATCHES else team.share >= 0.75


def mirrored_skirmish(seed, aim="rout", rules=DEFAULT):
    recipe = settled(Recipe(rules, seed, aim=aim))
    return draft(skirmish(replace(recipe, forces=recipe.forces[:1] * 2, armies=recipe.armies[:1] * 2))).board


@pytest.mark.parametrize(("game", "least"), [("mass-battle", 0.85), ("action-scene", 0.6)])
def test_strength_in_skirmishes(game, least):
    """Each army fights itself once from either edge. No weight was chosen on these seeds."""
    rules, armies, wins, draws = RULESETS[game], 200, 0, 0
    for seed in range(2000, 2000 + armies):
        board = mirrored_skirmish(seed, rules=rules)
        for number, (side, other) in enumerate(permutations(each.name for each in board.field.sides)):
            winner = Matchup(rules, board, {other: "rusher"}).play(2 * seed + number).board.winner
            wins += winner == side
            draws += winner == "draw"
    print(f"\n{2 * armies} mirrored skirmishes, {game}: {wins} won, {draws} draws")
    assert wins / (2 * armies) >= least


def test_playing_for_objectives(monkeypatch):
    """Against a tactician that is shown a table with no objectives, on seeds that no weight was chosen on."""

    def heedless(rules, board, decision, seed):
        bare = replace(board, field=replace(board.field, objectives=()))
        return PLAYERS["tactician"](rules, bare, decision, seed)

    monkeypatch.setitem(PLAYERS, "heedless", heedless)
    wins = 0
    for seed in range(3000, 3080):
        board = mirrored_skirmish(seed, ("centre", "sites")[seed % 2])
        for number, (side, other) in enumerate(permutations(each.name for each in board.field.sides)):
            wins += Matchup(DEFAULT, board, {other: "heedless"}).play(2 * seed + number).board.winner == side
    print(f"\n160 mirrored skirmishes for ground: {wins} won")
    assert wins / 160 >= 0.75


def test_strength_with_armies_drawn_by_lot():
    """Each army fights once from either edge."""
    fixtures = [Matchup(DEFAULT, drawn(seed), {other: "rusher"}) for seed in range(500) for other in ("Crown", "Horde")]
    winners = [(each.play(seed).board.winner, *each.players) for seed, each in enumerate(fixtures)]
    draws = sum(winner == "draw" for winner, _ in winners)
    share = sum(winner not in (rusher, "draw") for winner, rusher in winners) / len(winners)
    print(f"\n{len(winners):,} battles of drawn armies: {share:.1%}, {draws} draws")
    assert share >= 0.75


@pytest.mark.parametrize(("side", "other"), [("Crown", "Horde"), ("Horde", "Crown")])
@pytest.mark.parametrize("archers", [0, 2, 4])
def test_strength_in_an_action_scene(tmp_path, archers, side, other):
    """Swordsmen alone all move before any strikes, so there is no first blow to win."""
    wing = ["archer"] * (archers // 2)
    path = tmp_path / "mirror.toml"
    path.write_text(mirrored_scene(*wing, *["fighter"] * (4 - archers), *wing))
    match = open_battle(path)
    balance = simulate(match.rules, match.board, BATTLES, seed=1, players={other: "rusher"})
    team = next(team for team in balance.teams if team.name == side)
    print(
        f"\n{archers} archers, as {side}: {team.share:.1%} ({team.low:.0%} to {team.high:.0%}), {balance.draws} draws"
    )
    assert team.share >= 0.75 if archers else team.high > 0.5


@pytest.mark.parametrize("stem", sorted(built_in()))
def test_balance(stem):
    match = open_battle(stem)
    battles = 40 if len(match.board.pieces) > 50 else 100
    balance = simulate(match.rules, match.board, battles, seed=1)
    shares = ", ".join(f"{team.name} {team.share:.0%} ({team.low:.0%} to {team.high:.0%})" for team in balance.teams)
    print(f"\n{stem}, {battles} battles: {shares}, {balance.draws} draws, {balance.mean_turns:.1f} turns")
    assert "last stand" in match.board.field.description or all(0.35 <= team.share <= 0.65 for team in balance.teams)


def host(units):
    """Two ranks a side, on a table as wide as they need, for four turns: the march and the clash."""
    files = units // 4
    front = [((SWORDS, GUARD, OGRE, SWORDS, RIDERS)[number % 5], 6 + 8 * number, 12) for number in range(files)]
    rear = [((BOWS, SWORDS)[number % 2], 6 + 8 * number, 4) for number in range(files)]
    board = mirrored([*front, *rear], size=(8 * files + 4, 60))
    return replace(board, field=replace(board.field, turn_limit=4))


def activation_seconds(board, player, seeds):
    """Processor time for each activation, the rules' own work included."""
    fixture, activations = Matchup(DEFAULT, board, dict.fromkeys(("Crown", "Horde"), player)), 0
    began = time.process_time()
    for seed in seeds:
        activations += sum(isinstance(event, GoBegan) for event in fixture.play(seed).events())
    return (time.process_time() - began) / activations


def test_an_activation():
    few, many = host(40), host(400)
    runs = {"few": (few, "tactician", range(10)), "many": (many, "tactician", [0]), "rusher": (many, "rusher", [0])}
    best = dict.fromkeys(runs, math.inf)
    for attempt in range(2):
        for name, (board, player, seeds) in runs.items():
            best[name] = min(best[name], activation_seconds(board, player, [100 * attempt + seed for seed in seeds]))
    crowding, thinking = best["many"] / best["few"], best["many"] / best["rusher"]
    print(
        f"\nan activation: {best['few'] * 1e3:.2f} ms among 40, {best['many'] * 1e3:.2f} ms among 400, ratio "
        f"{crowding:.2f}; the rusher's among 400 {best['rusher'] * 1e3:.2f} ms, ratio {thinking:.2f}"
    )
    assert crowding <= 2
    assert thinking <= 10


@pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")
def test_two_processes():
    match = open_battle("ford")
    one, two = (BATTLES / simulate(match.rules, match.board, BATTLES, seed=1, jobs=jobs).seconds for jobs in (1, 2))
    print(f"\nford: {one:.2f} battles a second in one process, {two:.2f} in two; ratio {two / one:.2f}")
    assert two / one >= 1.7
