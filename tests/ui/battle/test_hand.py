import pytest

from game.engine.match import Match
from game.files.autosave import autosaves
from game.rules import DEFAULT
from tests.fields import OGRE, foe, table, unit
from tests.ui.battle.player import Player, at_table

ARMIES = (unit("Orcs", 20, 30), unit("Friends", 26, 30), foe("Ogres", 20, 18, 180, OGRE))


@pytest.fixture
def p():
    p = at_table(*ARMIES)
    p.key("g")
    p.tap("Ogres")
    return p


@pytest.fixture
def free():
    return Player(Match(DEFAULT, table(*ARMIES)), look_at=(22, 24))


def test_any_counter_goes_anywhere_that_it_fits_and_that_is_logged_and_undone(p):
    p.march("Ogres", (40, 32))
    assert p.piece("Ogres").at == (40, 32) and p.shows("Game master")
    p.key("ctrl+z")
    assert p.piece("Ogres").at == (20, 18)


def test_it_cannot_be_put_on_another(p):
    p.pull("Ogres", (21, 29))
    assert p.shows("No room: it overlaps")
    p.release()
    assert p.piece("Ogres").at == (20, 18) and p.context.notice


def test_damage_is_followed_by_its_morale_save_and_healing_is_not(p):
    p.roll(2)
    p.click("Damage…")
    p.type("200")
    p.key("enter")
    assert (p.piece("Ogres").hp, p.piece("Ogres").state) == (90, "shaken")
    p.key("h")
    p.type("10")
    p.key("enter")
    assert (p.piece("Ogres").hp, p.piece("Ogres").state) == (100, "shaken")


def test_figures_are_set(p):
    p.click("Set…")
    p.fill("Hit points", "77")
    p.choose("State", "Broken")
    p.fill("Initiative", "3")
    p.click("Set")
    ogres = p.piece("Ogres")
    assert (ogres.hp, ogres.state, ogres.initiative) == (77, "broken", 3)


def test_a_condition_is_imposed_shown_and_lifted(p):
    p.click("Condition…")
    p.fill("Name", "Blessed")
    p.fill("Attack", "2")
    p.fill("Lasts, in turns", "2")
    p.click("Impose")
    (blessed,) = p.piece("Ogres").conditions
    assert (blessed.attack, blessed.until_turn) == (2, 2) and p.shows("Blessed")
    p.tap("Ogres", button=3)
    p.click("Lift Blessed")
    assert p.piece("Ogres").conditions == ()


def test_a_save_is_called_for(p):
    p.roll(14)
    p.click("Call a save…")
    p.choose("Save", "Will")
    p.fill("DC", "16")
    p.click("Roll")
    assert p.shows("against DC 16")


def test_a_go_is_skipped(p):
    p.tap("Orcs")
    p.click("Skip its go")
    p.key("g")
    assert p.asked == "Friends" and "End activation" in p.labels()


def test_a_piece_is_removed_and_brought_back(p):
    p.tap("Friends")
    p.key("delete")
    assert not p.piece("Friends").on_table
    p.key("b")
    p.click("Bring back")
    assert p.piece("Friends").fighting


def test_a_piece_is_added_from_the_bestiary(p):
    p.key("n")
    p.type("hill giant")
    p.key("enter")
    p.choose("Side", "Horde")
    p.click("Place it")
    p.tap((35, 18))
    giants = p.piece("Hill Giant")
    assert (giants.side, giants.pose) == ("Horde", (35, 18, 180))


def test_the_free_table_moves_a_boxed_group_and_then_begins(free):
    free.march((15, 26), (30, 35))
    free.march("Orcs", (22, 35))
    assert (free.piece("Orcs").at, free.piece("Friends").at) == ((22, 35), (28, 35))
    free.key("enter")
    assert free.match.board.turn == 1 and free.piece("Friends").at == (28, 35)


def test_a_group_turns_as_a_formation(free):
    free.tap("Orcs")
    with free.holding("shift"):
        free.tap("Friends")
    for _ in range(6):
        free.key("e")
    assert free.piece("Orcs").pose == pytest.approx((23, 27, 90))
    assert free.piece("Friends").pose == pytest.approx((23, 33, 90))


def test_looking_at_a_battlefield_writes_no_autosave(free):
    free.tap("Orcs")
    free.app.close_screens()
    assert autosaves() == []
