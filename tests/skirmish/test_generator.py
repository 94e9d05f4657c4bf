import pytest

from game import open_battle
from game.cli.entry import main
from game.files.scenarios import draft
from game.players.long_routes import long_routes_of
from game.rules import DEFAULT, RULESETS
from game.skirmish.forces import MOST_PIECES, cost, forces
from game.skirmish.generator import AIMS, MOST_POINTS, SIZES, Recipe, settled, skirmish
from game.skirmish.ground import GROUNDS
from game.skirmish.points import side_points


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("seed", range(9))
def test_every_force_ground_aim_and_size_makes_a_sound_battle_within_the_budget(rules, seed):
    keys, budget = list(forces(rules)), [*SIZES][seed % len(SIZES)]
    ground, aim = [*GROUNDS][seed % len(GROUNDS)], [*AIMS][seed % len(AIMS)]
    made = draft(skirmish(Recipe(rules, seed, budget, ground, aim, (keys[seed], keys[seed - 4]))))
    assert (made.problems, made.warnings) == ((), ())
    assert all(0.8 * budget <= total <= budget for total in side_points(made.board).values())
    pieces = list(made.board.on_table())
    largest = max(pieces, key=lambda piece: piece.counter_in)
    assert long_routes_of(made.board).between(largest.square, next(made.board.enemies_of(largest)).square)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_largest_armies_fit_their_table_even_against_their_own_force(rules):
    made = draft(skirmish(Recipe(rules, 1, MOST_POINTS, forces=("crown", "crown"))))
    assert made.problems == ()
    assert [side.name for side in made.board.field.sides] == ["South Crown", "North Crown"]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_neither_army_spends_more_than_the_force_that_runs_out_of_pieces_can(rules):
    dearest = max(troop.cost for troop in forces(rules)["crown"].troops if troop.kind != "character")
    most = min(MOST_POINTS, MOST_PIECES * dearest)
    for army in settled(Recipe(rules, 1, MOST_POINTS, forces=("crown", "giants"))).armies:
        assert 0.8 * most <= cost(army) <= most


def test_fixing_one_choice_leaves_the_others_as_they_were_drawn():
    drawn = settled(Recipe(DEFAULT, 5, aim=None))
    fixed = settled(Recipe(DEFAULT, 5, ground="marsh", aim=None))
    assert (drawn.ground, drawn.forces, drawn.aim) == ("forest", fixed.forces, fixed.aim)
    assert settled(Recipe(DEFAULT, 5, ground="forest", aim=drawn.aim, forces=drawn.forces)) == drawn


def test_the_command_writes_the_same_file_for_the_same_seed(tmp_path):
    for name, seed in (("a", "3"), ("b", "3"), ("c", "4")):
        assert main(["skirmish", "-o", str(tmp_path / f"{name}.toml"), "--seed", seed, "--rules", "Action Scene"]) == 0
    a, b, c = ((tmp_path / f"{name}.toml").read_text() for name in "abc")
    assert a == b != c
    assert open_battle(tmp_path / "a.toml").rules.name == "action-scene"


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--points", "1"], "has nothing for 1 points"),
        (["--points", "3001"], "over the limit of 3,000"),
        (["--ground", "forrest"], 'Did you mean "forest"?'),
        (["--forces", "crown", "pirates"], 'There is no force "pirates"'),
    ],
)
def test_a_bad_choice_is_named_and_nothing_is_written(tmp_path, capsys, options, told):
    assert main(["skirmish", "-o", str(tmp_path / "out.toml"), *options]) == 1
    assert told in capsys.readouterr().err
    assert not (tmp_path / "out.toml").exists()
