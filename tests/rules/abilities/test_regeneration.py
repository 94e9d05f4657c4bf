import pytest

from game.engine.orders import Damage
from tests.effects import names
from tests.fields import KNIGHT, SWORD, end, give, piece
from tests.rules.abilities.monsters import GUARD, TROLL, preview, singles, strike, units, with_attack
from tests.rules.action_scene import scenes


@pytest.mark.parametrize(("plain", "fire", "opens_with"), [(230, 0, 450), (30, 200, 430), (330, 0, 325)])
def test_trolls_regenerate_by_their_multiplier(plain, fire, opens_with):
    match = units(GUARD, TROLL)
    give(match, Damage("B", plain))
    if fire:
        give(match, Damage("B", fire, "fire"))
    end(match)
    assert piece(match, "B").hp == opens_with


def test_a_single_at_0_is_felled_and_gets_up():
    match = singles(with_attack(SWORD), TROLL, hp=3)
    assert (preview(match)[1].outcomes, dict(preview(match)[1].conditions)) == ((), {"felled": pytest.approx(0.75)})
    strike(match, 15, 1)
    assert (piece(match, "B").state, names(match, "B")) == ("steady", ["felled"])
    end(match)
    assert (match.prompt.piece, piece(match, "B").hp, names(match, "B")) == ("B", 5, [])


def test_lasting_damage_kills_it_at_0():
    match = singles(KNIGHT, TROLL)
    give(match, Damage("B", 70)), give(match, Damage("B", 5))
    assert piece(match, "B").state == "steady"
    give(match, Damage("B", 1, "acid"))
    assert piece(match, "B").state == "down"


def test_a_side_whose_last_figure_is_at_0_is_beaten():
    match = scenes.declare(scenes.scene(scenes.hero(), scenes.foe(creature=TROLL, hp=1, x=11.2)), Hero="stand attack")
    scenes.attack(match, "Foe", 19, 8)
    assert match.board.winner == "Party"


def test_a_unit_at_0_is_lost():
    match = units(GUARD, TROLL)
    give(match, Damage("B", 630))
    assert piece(match, "B").state == "destroyed"
