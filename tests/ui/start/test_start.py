import threading

import pygame
import pytest

from game import End, save_battle
from game.board.battlefield import Seat
from game.files.scenarios import built_in, read_scenario
from game.ui.battle import BattleScreen
from game.ui.editor.screen import EditorScreen
from game.ui.start import battlefield_list
from tests.files.samples import FORD, SIDES, begun


@pytest.fixture
def s(d):
    d.settle()
    return d


def test_every_built_in_battlefield_has_a_card_and_the_teaching_battle_is_first(s):
    names = [read_scenario(stem).name for stem in built_in()]
    cards = [label for label in s.labels() if label in names]
    assert sorted(cards) == sorted(names)
    assert cards[0] == read_scenario("first").name
    assert s.shows(read_scenario("first").description[:20])
    card = s.find(cards[0]).rect
    red, green, blue, _ = s.app.surface.get_at((card.centerx + 30, card.y + card.h // 3))
    assert green > max(red, blue, 60), "The picture shows grass."


def test_the_shelf_is_narrowed_to_one_game(s):
    s.click("Action scenes")
    assert read_scenario("ogre").name in s.labels()
    assert read_scenario("first").name not in s.labels()


@pytest.mark.parametrize("stem", built_in())
def test_a_click_and_enter_begin_any_battle(s, stem):
    s.click(read_scenario(stem).name)
    assert not s.off_screen()
    s.key("enter")
    board = s.match.board
    assert board.begun and board.field.name == read_scenario(stem).name


def test_the_set_up_chooses_players_dice_options_and_the_free_table(s):
    s.click(read_scenario("first").name)
    first, second = (side.name for side in read_scenario("first").sides)
    s.click("Real dice")
    s.choose(f"{second} is played by", "Computer")
    s.fill("Hit point multiplier", "20")
    s.click("Deploy first")
    match = s.match
    assert not match.board.begun
    assert (match.seats[first], match.seats[second]) == (Seat(real_dice=True), Seat("computer"))
    assert all(piece.max_hp == 20 * piece.creature.hp for piece in match.board.pieces.values())


def test_an_optional_rule_is_switched_on_for_one_fight(s):
    s.click(read_scenario("ogre").name)
    labels = {option.name: option.label for option in s.app.overlays[-1]._battlefield.rules.options}
    s.click(labels["pain"])
    s.click("Play")
    options = s.match.board.field.options
    assert (options["pain"], options["mastery"]) == (True, False)


def test_a_bad_option_keeps_the_set_up_open(s):
    s.click(read_scenario("first").name)
    s.fill("Hit point multiplier", "0")
    s.click("Play")
    assert s.shows("Give a whole number from 1")


def test_the_last_battle_is_continued(s):
    assert "Continue the last battle" not in s.labels()
    s.click(read_scenario("first").name)
    s.click("Play")
    match = s.match
    s.app.screen.context.submit(End(match.prompt.piece))
    s.settle()
    s.app.back()
    s.settle()
    s.click("Continue the last battle")
    assert s.match is not match
    assert (s.match.board, s.match.orders) == (match.board, 2)


def test_a_damaged_autosave_is_told(d, home):
    (home / "autosaves").mkdir(parents=True)
    (home / "autosaves" / "20260101-120000-abcdef01-000001.json").write_text('{"format"')
    d.settle()
    d.click("Continue the last battle")
    assert d.shows("The last battle cannot be opened")


def test_a_save_is_opened_by_the_dialog(s, home, tmp_path):
    match = begun(tmp_path, FORD)
    save_battle(match, home / "saves" / "пятница.json")
    s.click("Open a file…")
    s.click("Saves")
    s.double_click("пятница.json")
    assert s.match.board == match.board


def test_a_dropped_scenario_offers_its_set_up(s, tmp_path):
    (tmp_path / "ford.toml").write_text(FORD)
    s.drop(tmp_path / "ford.toml")
    s.click("Play")
    assert list(s.match.board.pieces) == ["Red Fangs", "Pikes"]


def test_every_problem_of_a_bad_file_is_in_the_dialog(s, tmp_path):
    bad = FORD.replace("facing", "facng").replace("(1d4)", "(1d)").replace("[20, 26]", "[200, 26]")
    (tmp_path / "bad.toml").write_text(bad)
    s.drop(tmp_path / "bad.toml")
    for words in ("bad.toml cannot be opened", 'Did you mean "facing"', "1d", "table", "line "):
        assert s.shows(words)
    assert not s.shows(str(tmp_path))


def test_a_bad_file_can_be_taken_to_the_editor(s, tmp_path):
    (tmp_path / "bad.toml").write_text(FORD.replace("[20, 26]", "[20, 29]"))
    s.drop(tmp_path / "bad.toml")
    s.click("Fix in the editor")
    assert isinstance(s.app.screen, EditorScreen) and s.shows("overlaps")


@pytest.mark.parametrize("content", [b"", b'{"format": 99', b"\xff\xfe\x00binary", None])
def test_a_failed_load_leaves_the_battle_and_the_file_as_they_were(d, tmp_path, content):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    save_battle(begun(tmp_path, FORD), good)
    if content is not None:
        bad.write_bytes(content)
    d.drop(good)
    battle, board = d.app.screen, d.match.board
    d.drop(bad)
    assert d.shows("bad.json cannot be opened")
    d.key("enter")
    d.key("ctrl+s")
    assert isinstance(battle, BattleScreen) and d.app.screen is battle and d.match.board is board
    assert (bad.read_bytes() if bad.exists() else None) == content


def test_the_users_own_battlefields_are_shelved_and_an_unfinished_one_opens_in_the_editor(d, home):
    (home / "battlefields").mkdir(parents=True)
    (home / "battlefields" / "a.toml").write_text(FORD.replace("Hold the Ford", "竜の巣"), encoding="utf-8")
    (home / "battlefields" / "b.toml").write_text(f'name = "Empty"\n{SIDES}')
    (home / "battlefields" / "c.toml").write_text("[[")
    d.settle()
    d.click("Yours")
    assert {"竜の巣", "Empty", "Unfinished"} <= set(d.texts())
    d.click("Empty")
    assert isinstance(d.app.screen, EditorScreen)


def test_an_idle_start_screen_draws_nothing(s, monkeypatch):
    monkeypatch.setattr(s.app.screen, "draw", lambda ui: pytest.fail("It was drawn."))
    assert not any(s.frame() for _ in range(100))


def test_a_card_with_no_description_says_who_fights_and_a_long_one_ends_on_a_whole_word(d, home):
    (home / "battlefields").mkdir(parents=True)
    (home / "battlefields" / "a.toml").write_text(FORD)
    (home / "battlefields" / "b.toml").write_text(f'description = "{"Overwhelmingly, " * 20}"\n{SIDES}')
    d.settle()
    d.click("Yours")
    assert "Crown: 1 piece. Horde: 1 piece." in d.texts()
    assert "Overwhelmingly, Overwhelmingly…" in d.texts()


def test_a_battlefield_that_cannot_be_read_has_a_card_that_says_why(d, home):
    (home / "battlefields").mkdir(parents=True)
    (home / "battlefields" / "Broken.TOML").write_text("[[")
    d.settle()
    assert "Cannot be opened" in d.texts()
    d.click("Broken.TOML")
    assert d.shows("Broken.TOML cannot be opened")


def test_every_battlefield_is_listed_but_only_those_in_view_are_read(d, home, monkeypatch):
    monkeypatch.setattr(
        "game.ui.start.battlefield_list.picture", lambda rules, board, size_px, named: pygame.Surface(size_px)
    )
    (home / "battlefields").mkdir(parents=True)
    for number in range(40):
        (home / "battlefields" / f"{number}.toml").write_text(FORD)
    d.settle()
    d.click("Yours")
    read, unread = d.labels().count("Hold the Ford"), sum(label.endswith(".toml") for label in d.labels())
    assert (read, unread) == (9, 31)


def test_the_start_screen_answers_while_a_battlefield_is_read(d, home, monkeypatch):
    (home / "battlefields").mkdir(parents=True)
    (home / "battlefields" / "slow.toml").write_text(FORD.replace("Hold the Ford", "Slow"))
    gate, usual = threading.Event(), battlefield_list.read_battlefield
    monkeypatch.setattr(
        battlefield_list, "read_battlefield", lambda path: (path.stem != "slow" or gate.wait(30)) and usual(path)
    )
    for _ in range(4):
        d.frame()
    d.click("Settings")
    d.click("Done")
    assert {"slow.toml", "Reading…"} <= set(d.texts())
    gate.set()
    d.settle()
    assert "Slow" in d.labels()


def test_a_battlefield_that_changed_since_it_was_listed_is_played_as_it_is_now(d, home):
    (home / "battlefields").mkdir(parents=True)
    (home / "battlefields" / "a.toml").write_text(FORD)
    d.settle()
    (home / "battlefields" / "a.toml").write_text(FORD.replace("Pikes", "Halberds"))
    d.click("Hold the Ford")
    d.click("Play")
    assert "Halberds" in d.match.board.pieces


def test_a_faulty_library_file_is_named(d, home):
    (home / "creatures").mkdir(parents=True)
    (home / "creatures" / "house.toml").write_text('[creature.imp]\nbase = "orc"\nhpp = 3\n')
    d.settle()
    d.click("Show the problems")
    assert d.shows("house.toml") and d.shows("hpp")
