import pygame
import pytest
from pygame import Rect

from game.render.drawing.fonts import runs
from game.ui.kit import Action, Choice, Number, Switch, Text, TextBox, ask, choose_file, message, shortcut, toolbar
from game.ui.screen import Screen


class Blank(Screen):
    def __init__(self):
        self.paint = lambda ui: None
        self.heard = []

    def draw(self, ui):
        ui.surface.fill("black")
        self.paint(ui)

    def handle(self, event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.heard.append(shortcut(event) or "click")


@pytest.fixture
def screen(d):
    d.app.show(Blank())
    return d.app.screen


@pytest.fixture
def entry(d, screen):
    entry = TextBox()
    screen.paint = lambda ui: entry.draw(ui, Rect(10, 10, 400, 30), "Box")
    d.click("Box")
    return entry


def test_a_button_acts_only_if_released_on_it_and_not_under_a_dialog(d, screen):
    clicks = []
    screen.paint = lambda ui: ui.button("Go", Rect(10, 10, 80, 30), lambda: clicks.append(1), "g")
    d.drag("Go", (300, 300))
    assert not clicks
    d.click("Go")
    d.key("g")
    message(d.app, "Wait", "A moment")
    d.click((20, 20))
    d.key("g")
    assert (clicks, screen.heard) == ([1, 1], [])


def test_a_tooltip_comes_after_a_pause_and_names_the_key(d, screen):
    screen.paint = lambda ui: ui.button("Go", Rect(10, 10, 80, 30), print, "f5", "Onward")
    d.move("Go")
    assert not d.shows("Onward")
    d.frame(1)
    assert d.shows("Onward  (F5)")


def test_buttons_that_do_not_fit_go_under_more_and_keep_their_keys(d, screen):
    done = []
    actions = [Action(f"Button {n}", lambda n=n: done.append(n), str(n)) for n in range(6)]
    screen.paint = lambda ui: toolbar(ui, Rect(0, 0, 260, 30), actions, hint=True)
    assert d.labels() == ["Button 0", "Button 1", "More"]
    d.key("4")
    d.click("More")
    d.click("Button 5")
    assert done == [4, 5]


@pytest.mark.parametrize(
    ("letter", "scancode", "mod", "name"),
    [
        ("я", pygame.KSCAN_Z, pygame.KMOD_LCTRL, "ctrl+z"),
        ("й", pygame.KSCAN_Q, 0, "q"),
        ("ы", pygame.KSCAN_S, pygame.KMOD_LGUI | pygame.KMOD_CAPS, "ctrl+s"),
        # A German keyboard has its Z where an English one has Y, and there the letter counts.
        ("z", pygame.KSCAN_Y, pygame.KMOD_LCTRL, "ctrl+z"),
    ],
)
def test_shortcuts_work_on_any_keyboard(d, screen, letter, scancode, mod, name):
    done = []
    screen.paint = lambda ui: ui.bind(name, lambda: done.append(name))
    d.send(pygame.KEYDOWN, key=ord(letter), scancode=scancode, mod=mod, unicode=letter)
    assert done == [name]


def test_an_entry_edits_by_letter_and_word_and_undoes(d, entry):
    d.type("red fang clan")
    for key in ("ctrl+backspace", "backspace", "home", "ctrl+shift+right"):
        d.key(key)
    d.type("black")
    assert entry.text == "black fang"
    d.key("ctrl+z")
    assert entry.text == "red fang"


def test_letters_in_an_entry_are_no_shortcuts(d, screen, entry):
    d.key("q")
    d.key("escape")
    d.key("e")
    assert screen.heard == ["e"]


def test_text_being_composed_counts_only_once_it_is_finished(d, entry):
    d.send(pygame.TEXTEDITING, text="りゅう", start=0, length=0)
    d.key("backspace")
    assert entry.text == ""
    d.type("竜")
    assert entry.text == "竜"


@pytest.mark.parametrize("pair", ["竜巣", "ЖЩ", "あア"])
def test_letters_of_other_scripts_are_not_all_the_same_box(d, entry, pair):
    pictures = set()
    for letter in pair:
        entry.text = letter
        d.app.redraw()
        d.frame()
        pictures.add(pygame.image.tobytes(d.app.surface.subsurface(10, 10, 400, 30), "RGB"))
        assert runs(letter)[0].string == letter
    assert len(pictures) == 2


def test_a_burst_of_typing_is_drawn_once(d, screen, entry):
    frames, paint = [], screen.paint
    screen.paint = lambda ui: (frames.append(1), paint(ui))
    for letter in "spearmen":
        d.app.handle(pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=0))
        d.app.handle(pygame.Event(pygame.TEXTINPUT, text=letter))
    d.frame()
    assert (entry.text, len(frames)) == ("spearmen", 1)


def test_a_form_is_filled_in_from_the_keyboard(d, screen):
    got = []
    rows = [Text("name", "Name"), Number("gap", "Gap"), Choice("way", "Way", "a", "abc"), Switch("on", "On")]
    ask(d.app, "A form", rows, got.append)
    d.type("Aldric")
    d.key("tab")
    d.type("2.5")
    for key in ("tab", "right", "tab", "space", "enter"):
        d.key(key)
    assert not got and d.shows("Give a whole number")
    d.fill("Gap", "−3")
    d.key("enter")
    assert got == [{"name": "Aldric", "gap": -3, "way": "b", "on": True}]


@pytest.mark.parametrize("typed", ["30", "+30", " 30 ft.", "30 Feet", "30'", '30"', "30.0"])
def test_a_number_may_carry_its_unit(typed):
    number = Number("n", "N")
    number.entry.text = typed
    assert number.value == 30


def test_a_long_dialog_scrolls_and_keeps_its_buttons(d, screen):
    message(d.app, "Long", "line\n" * 200)
    d.wheel((640, 360), -3)
    assert d.app.overlays[0].scroll.offset == 180
    assert not d.off_screen()


def test_the_file_dialog_lists_only_wanted_files_and_remembers_the_folder(d, screen, tmp_path):
    (tmp_path / "maps").mkdir()
    for name in ("a.PNG", "b.txt"):
        (tmp_path / "maps" / name).touch()
    chosen = []
    choose_file(d.app, "Pick", tmp_path, (".png",), chosen.append)
    d.click("maps")
    assert "b.txt" not in d.labels()
    d.double_click("a.PNG")
    assert chosen == [tmp_path / "maps" / "a.PNG"]
    choose_file(d.app, "Pick", None, (".png",), chosen.append)
    assert "a.PNG" in d.labels()


def test_saving_adds_the_suffix_and_asks_before_replacing(d, screen, tmp_path):
    (tmp_path / "old.json").touch()
    chosen = []
    choose_file(d.app, "Save", tmp_path, (".json",), chosen.append, save_as="old")
    d.key("enter")
    assert d.shows("old.json is already there") and not chosen
    d.click("Replace")
    assert chosen == [tmp_path / "old.json"]


def test_what_is_typed_after_a_click_on_a_number_replaces_it(d, screen):
    turns = Number("turns", "Turns", 1)
    screen.paint = lambda ui: turns.draw(ui, Rect(10, 10, 200, 30))
    d.click("Turns")
    d.type("2")
    assert turns.value == 2
