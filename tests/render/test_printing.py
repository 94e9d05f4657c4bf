import itertools
import random
from dataclasses import replace

import pytest
import shapely
from pypdf import PdfReader

from game.board.terrain import Terrain
from game.cli import main
from game.files.creatures.spells import built_in_spell
from game.files.problems import BadFile
from game.render.printing import write_counters
from game.render.printing.packing import pack
from game.render.printing.roster import box_values
from game.rules import DEFAULT
from game.rules.mass_battle.scale import COUNTER_IN
from tests.fields import ORC, character, foe, table, unit
from tests.render.samples import empty

PAPERS_IN = {"a4": (8.268, 11.693), "letter": (8.5, 11)}


@pytest.fixture
def printed(tmp_path):
    def pages(*entries, paper="a4"):
        write_counters(DEFAULT, table(*entries), tmp_path / "counters.pdf", paper)
        return PdfReader(tmp_path / "counters.pdf").pages

    return pages


def cutouts(page):
    """Each picture that is drawn through a clip, with that clip, as boxes in inches from the bottom left."""
    found, clip = [], None
    for (args, operator), (_, following) in itertools.pairwise(page.get_contents().operations):
        if (operator, following) == (b"re", b"W"):
            x, y, width, height = (float(arg) / 72 for arg in args)
            clip = shapely.box(x, y, x + width, y + height)
        elif clip and (operator, following) == (b"cm", b"Do"):
            width, _, _, height, x, y = (float(arg) / 72 for arg in args)
            found.append((shapely.box(x, y, x + width, y + height), clip))
            clip = None
    return found


def size_of(box):
    left, bottom, right, top = box.bounds
    return (right - left, top - bottom)


@pytest.mark.parametrize("paper", PAPERS_IN)
def test_every_size_is_true_and_wholly_on_the_paper(printed, paper):
    units = [unit(size, 12 * n + 5, 30, creature=replace(ORC, size=size)) for n, size in enumerate(COUNTER_IN)]
    pages = printed(*units[:-1], foe("colossal", 30, 80, creature=replace(ORC, size="colossal")), paper=paper)
    parts = {}
    for page in pages:
        width, height = float(page.mediabox.width) / 72, float(page.mediabox.height) / 72
        assert (width, height) == pytest.approx(PAPERS_IN[paper], abs=0.001)
        for picture, clip in cutouts(page):
            assert shapely.box(0.249, 0.249, width - 0.249, height - 0.249).covers(clip)
            across, down = size_of(picture)
            assert across == pytest.approx(down, abs=0.001)
            parts.setdefault(round(across, 3), []).append(
                shapely.affinity.translate(clip, -picture.bounds[0], -picture.bounds[1])
            )
    assert sorted(parts) == list(COUNTER_IN.values())
    for counter_in, clips in parts.items():
        assert sum(clip.area for clip in clips) == pytest.approx(counter_in**2, rel=0.001)
        assert shapely.union_all(clips).area == pytest.approx(counter_in**2, rel=0.001)
    assert (len(parts[6]), len(parts[8]), len(parts[20])) == {"a4": (1, 2, 6), "letter": (1, 1, 9)}[paper]


def test_every_page_has_a_ruler_of_six_inches(printed):
    for page in printed(unit("Orcs", 10, 10)):
        pairs = itertools.pairwise(page.get_contents().operations)
        lines = [(start, end) for (start, one), (end, other) in pairs if (one, other) == (b"m", b"l")]
        assert lines[0][1][0] - lines[0][0][0] == pytest.approx(6 * 72, abs=0.01)
        assert "6 inches (152.4 mm)" in page.extract_text()


def test_counters_show_their_arcs_and_names_in_any_script(printed):
    # pypdf reads the Japanese font's codes a byte at a time, which leaves a NUL before each letter.
    counters, crown, horde = (
        page.extract_text().replace("\0", "")
        for page in printed(unit("Дружина", 9, 9), character("Zoë", 20, 9), foe("足軽隊", 9, 30))
    )
    assert [counters.count(word) for word in ("FRONT", "SIDE", "REAR", "Дружина", "足軽隊", "Zoë")] == [
        2,
        4,
        2,
        1,
        1,
        1,
    ]
    assert all(words in crown for words in ("Crown", "Дружина", "Zoë", "AC 13", "falchion"))
    assert "足軽隊" in horde


def test_a_long_roster_runs_on_and_misses_nobody(printed):
    pages = printed(*(character(f"Hero {number}.", 2 + 2 * number, 9) for number in range(30)))
    roster = "".join(page.extract_text() for page in pages if "Cross off" in page.extract_text())
    assert all(roster.count(f"Hero {number}.") == 1 for number in range(30))


def test_strength_boxes():
    assert box_values(5) == [5, 4, 3, 2, 1]
    assert box_values(200) == list(range(200, 0, -10))
    assert (box_values(290)[10], box_values(290)[15]) == (145, 72)


def test_packed_counters_never_overlap():
    luck, piece = random.Random(1), table(unit("A", 9, 9)).pieces["A"]
    pieces = [replace(piece, name=str(n), counter_in=luck.choice(list(COUNTER_IN.values()))) for n in range(80)]
    pages = pack(pieces, 7.77, 10.49)
    for page in pages:
        boxes = [shapely.box(x, y, x + cutout.size_in[0], y + cutout.size_in[1]) for cutout, x, y in page]
        assert shapely.union_all(boxes).area == pytest.approx(sum(box.area for box in boxes))
    assert {placed.cutout.piece.name for page in pages for placed in page} == {piece.name for piece in pieces}


def test_a_japanese_font_is_embedded_as_what_it_is(printed):
    fonts = printed(unit("槍兵", 10, 10))[0]["/Resources"]["/Font"].values()
    [font] = (each["/DescendantFonts"][0] for each in fonts if "JP" in each["/BaseFont"])
    file = font["/FontDescriptor"]["/FontFile3"]
    # A bare CFF font starts with its version, where a whole OpenType file starts with "OTTO".
    assert (font["/Subtype"], file["/Subtype"], file.get_data()[:2]) == ("/CIDFontType0", "/CIDFontType0C", b"\1\0")


def test_at_double_scale_a_figure_suits_a_square_of_an_inch(tmp_path):
    assert main(["counters", "duel", "-o", str(tmp_path / "out.pdf"), "--scale", "200%"]) == 0
    boxes = cutouts(PdfReader(tmp_path / "out.pdf").pages[0])
    assert [size_of(picture) for picture, _ in boxes] == [pytest.approx((1, 1), abs=0.001)] * 2


def test_the_maps_tiles_make_up_the_whole_table(tmp_path):
    board = empty(Terrain("water", ((0, 0), (10, 0), (10, 40), (0, 40))), size=(40, 40))
    board = replace(board, field=replace(board.field, sides=board.field.sides[:2]))
    write_counters(DEFAULT, board, tmp_path / "out.pdf", scale=0.25, with_map=True)
    pages = [page for page in PdfReader(tmp_path / "out.pdf").pages if "Map: row 1 of 1" in page.extract_text()]
    placed = [args for page in pages for args, operator in page.get_contents().operations if operator == b"cm"]
    assert [(float(args[0]) / 72, float(args[3]) / 72) for args in placed] == [(5, 10), (5, 10)]
    # The water fills a quarter of the table, and so half of the western page.
    colors = [max(page.images, key=lambda each: each.image.width).image for page in pages]
    is_blue = [image.getpixel((x, 600))[2] > image.getpixel((x, 600))[1] for image in colors for x in (150, 450)]
    assert is_blue == [True, False, False, False]


def test_a_map_of_too_many_pages_is_refused_at_once(tmp_path):
    with pytest.raises(BadFile, match="pages, over the limit of 300"):
        write_counters(DEFAULT, empty(size=(1000, 1000)), tmp_path / "out.pdf", with_map=True)


def test_a_reinforcement_has_a_counter_and_an_entry(printed):
    counters, roster, _ = printed(unit("Late", 9, 9, state="reserve", arrives=3), foe("Early", 30, 30))
    assert len(cutouts(counters)) == 2 and "Late" in roster.extract_text()


def test_a_long_entry_is_printed_whole(printed):
    spells = tuple(replace(built_in_spell("fireball"), name=f"Spell {number}") for number in range(60))
    pages = printed(character("Mira", 9, 9, spells=spells), foe("Orcs", 30, 30))
    text = " ".join(page.extract_text() for page in pages)
    assert [spell.name for spell in spells if f"{spell.name}:" not in text] == []
