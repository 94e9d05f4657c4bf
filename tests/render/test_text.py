import pytest

from game.render.drawing.fonts import runs
from game.render.drawing.text import shorten, text, width, wrap
from tests.render.samples import rgba


@pytest.mark.parametrize(
    "name", ["Дружина", "足軽隊のサムライ", "龙骑兵", "기사단", "Σπάρτη", "Đội Ærø", "שלום", "فرسان"]
)
@pytest.mark.parametrize("bold", [False, True])
def test_every_letter_has_a_glyph_of_its_own(name, bold):
    """Boxes would all look alike."""
    letters = {*name, "\N{REPLACEMENT CHARACTER}"}
    assert len({rgba(text(letter, 20, (255, 255, 255), bold)).tobytes() for letter in letters}) == len(letters)


def test_a_line_mixes_scripts():
    assert runs("1st 足軽 Полк") == [("NotoSans", "1st "), ("NotoSansJP", "足軽"), ("NotoSans", " Полк")]


def test_what_cannot_be_drawn_does_not_stop_the_line():
    assert runs("a\0b\u200d\ud800\U0001f409") == [("NotoSans", "a b\ufffd\ufffd")]
    assert text("", 14, (0, 0, 0)).width == 0
    assert text("W" * 100_000, 14, (0, 0, 0)).width == width("W" * 1000, 14)


def test_shortened_text_is_as_long_as_fits():
    room_px = width("The Red F…", 14)
    assert shorten("The Red Fangs of the North", 14, room_px + 1) == "The Red F…"
    assert shorten("Pikes", 14, room_px) == "Pikes"


def test_lines_break_at_spaces_and_within_what_has_none():
    assert wrap("one two three\nfour", 14, width("one two t", 14)) == ("one two", "three", "four")
    assert wrap("足軽隊足軽", 14, 30) == ("足軽", "隊足", "軽")
