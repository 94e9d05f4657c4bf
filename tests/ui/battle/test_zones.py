from game.files.creatures.spells import built_in_spell
from tests.fields import character, foe
from tests.ui.battle.player import at_table


def test_a_web_is_cast_shown_in_a_drag_and_ended_by_the_game_master():
    mage = character("Mage", 30, 38, spells=(built_in_spell("web", 3, uses=1),))
    p = at_table(mage, foe("Orcs", 30, 26, 180), size=(1280, 720))
    p.click("Web")
    p.tap((30, 31))
    assert [zone.ability.name for zone in p.match.board.zones] == ["Web"]
    p.click("Stand by")
    p.pull("Orcs", (30, 29.5))
    assert p.shows("Enters the web: 60% held")
    p.key("escape")
    p.release()
    p.click("Hand")
    p.click("End a zone…")
    p.click("Web (Mage)")
    assert p.match.board.zones == ()
