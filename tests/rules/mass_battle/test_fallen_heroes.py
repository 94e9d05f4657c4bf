import pytest

from game import open_battle
from game.engine.orders import Damage, Heal, MakeAttack, Move, Set
from game.files.saves import Snapshot, write_save
from game.rules import DEFAULT
from tests.fields import battle, character, end, foe, give, piece, unit


def struck(damage, player_character=True):
    hero = character("Hero", 20, 26, player_character=player_character)
    match = battle(hero, foe("Foe", 20, 23, 180), unit("Friends", 60, 60))
    give(match, Damage("Hero", damage))
    return match


def plight(match):
    hero = piece(match, "Hero")
    return hero.hp, hero.state, hero.on_table


@pytest.mark.parametrize(
    ("damage", "left"),
    [(60, (0, "down", True)), (69, (-9, "down", True)), (70, (-10, "dead", False)), (99, (-10, "dead", False))],
)
def test_a_players_character_is_down_from_zero_and_dead_at_minus_ten(damage, left):
    assert plight(struck(damage)) == left


def test_any_other_character_leaves_the_table():
    assert plight(struck(65, player_character=False)) == (0, "down", False)


def test_it_has_no_go_until_healing_brings_it_above_zero():
    match = struck(65)
    give(match, Heal("Hero", 5))
    assert (plight(match), match.prompt.piece) == ((0, "down", True), "Foe")
    give(match, Heal("Hero", 1))
    end(match)
    end(match)
    assert (plight(match), match.prompt.piece) == ((1, "steady", True), "Hero")


@pytest.mark.parametrize("cure", [Heal("Hero", 9), Set("Hero", hp=4)])
def test_it_blocks_nobody_and_gets_up_beside_whoever_stands_over_it(cure):
    match = struck(65)
    give(match, Move("Foe", ((20, 27),)))
    give(match, cure)
    assert piece(match, "Foe").at == (20, 27)
    assert (plight(match), piece(match, "Hero").at) == ((4, "steady", True), pytest.approx((20, 24.5), abs=0.01))


def test_it_can_be_finished_off_at_exact_odds():
    match = struck(65)
    plan = DEFAULT.plan_attacks(match.board, piece(match, "Foe"), piece(match, "Hero"))[0]
    assert DEFAULT.odds(match.board, piece(match, "Foe"), plan).outcomes == (("dead", pytest.approx(1 - 0.75**5)),)
    give(match, MakeAttack("Foe", "Hero"), 16, 1, 1)
    assert plight(match) == (-10, "dead", False)


def test_a_side_with_only_the_fallen_is_beaten_and_the_battle_is_saved(tmp_path):
    match = struck(65)
    give(match, Damage("Friends", 50))
    write_save(Snapshot.of(match), tmp_path / "fallen.json")
    again = open_battle(tmp_path / "fallen.json")
    assert (again.board.winner, plight(again)) == ("Horde", (-5, "down", True))
