import base64
import io
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

from game.engine.match import Match
from game.engine.orders import Begin, MakeAttack, Move
from game.files.battles import open_battle
from game.folders import SCENARIOS
from game.players import choose
from game.render.camera import Camera
from game.render.report import report_html
from game.render.report.chart import strength_chart
from game.render.report.maps import turn_maps
from game.render.report.turn_summaries import damage_dealt, merged_turns, summarize_turns, turns_lost
from game.render.theme import side_style
from game.rules import DEFAULT
from tests.fields import battle, end, foe, table, unit
from tests.render.samples import pixels


class Page(HTMLParser):
    def __init__(self, match):
        super().__init__()
        self.tags, self._words, self.source = [], [], report_html(match)
        self.feed(self.source)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._words.append(data)

    @property
    def maps(self):
        urls = (attrs["src"] for tag, attrs in self.tags if tag == "img")
        return [Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))) for url in urls]


@pytest.fixture(scope="module")
def skirmish():
    """The orcs march in turn 1, and in turn 2 destroy a unit that had 7 of its 50 hit points."""
    match = battle(unit("Orcs", 20, 26), foe("Remnant", 20, 10, hp=7), size=(40, 30))
    match.give(Move("Orcs", ((20, 14.5),)))
    while match.board.turn == 1:
        end(match)
    match.queue_dice([19])
    match.give(MakeAttack("Orcs", "Remnant"))
    return match


def test_the_story_adds_up(skirmish):
    turns = summarize_turns(skirmish)
    assert [summary.turn for summary in turns] == [0, 1, 2]
    assert [line for summary in turns for line in summary.log] == skirmish.log
    assert turns[-1].after == skirmish.board
    assert damage_dealt(turns)["Orcs"] == 7
    assert turns_lost(turns) == {"Remnant": 2}


def test_the_chart_follows_each_sides_hit_points(skirmish):
    lines = strength_chart(summarize_turns(skirmish)).lines
    assert [(line.label, [spot.hp for spot in line.spots], line.percent) for line in lines] == [
        ("Crown", [50, 50, 50], 100),
        ("Horde", [7, 7, 0], 0),
    ]


def test_a_move_is_an_arrow_on_its_own_turns_map(skirmish):
    color = side_style(skirmish.board.field, "Crown").light
    arrows = []
    for surface in turn_maps(skirmish.rules, summarize_turns(skirmish)):
        x, y = Camera(surface.get_rect(), (40, 30)).to_screen((20, 21))
        arrows.append(bool(np.array_equal(pixels(surface)[round(x), round(y)], color)))
    assert arrows == [False, True, False]


def test_the_page_tells_the_battle(skirmish):
    page = Page(skirmish)
    for words in ("Victory for Crown in turn 2", "Orcs dealt 7 to Remnant", "0 of 50", "destroyed in turn 2"):
        assert words in page.text
    assert all(" ".join(line.split()) in page.text for line in skirmish.log)
    assert [image.width for image in page.maps] == [1440] * 3


def test_the_page_needs_no_other_file(skirmish):
    page = Page(skirmish)
    links = [attrs[name] for _, attrs in page.tags for name in ("src", "href") if name in attrs]
    assert all(link.startswith(("data:image/", "#")) for link in links)
    assert page.source.count("url(") == page.source.count("url(data:image/") > 0


def test_names_stay_text():
    name = '</title></style><script>x</script><b a="{{ 7 * 7 }}">&amp; 侍'
    board = table(unit(name, 10, 10), foe("Foe", 20, 20), size=(30, 30))
    sides = (replace(board.field.sides[0], name=name, team=name), board.field.sides[1])
    board = board.with_piece(replace(board.pieces[name], side=name))
    page = Page(Match(DEFAULT, replace(board, field=replace(board.field, name=name, description=name, sides=sides))))
    assert page.text.count(name) == 6
    assert not [tag for tag, attrs in page.tags if tag == "script" or "a" in attrs]
    assert "Not yet begun" in page.text


@pytest.mark.parametrize(("scenario", "word"), [("first", "Turn"), ("ogre", "Round")])
def test_a_whole_battle_of_each_game(scenario, word):
    match = open_battle(SCENARIOS / f"{scenario}.toml", seed=1)
    match.give(Begin())
    while match.prompt and match.board.turn < 20:
        match.give(choose("rusher", match.rules, match.board, match.prompt))
    assert match.board.winner
    page = Page(match)
    assert len(page.maps) == match.board.turn + 1
    assert f"{word} {match.board.turn}" in page.text
    assert all(name in page.text for name in match.board.pieces)


def test_a_long_battle_shares_its_maps_and_keeps_every_turns_text(monkeypatch):
    monkeypatch.setattr("game.render.report.page._MOST_MAPS", 2)
    match = battle(unit("Orcs", 20, 26), foe("Foe", 5, 5), size=(40, 30))
    match.give(Move("Orcs", ((20, 20),)))
    while match.board.turn < 5:
        end(match)
    page = Page(match)
    assert [attrs["alt"] for tag, attrs in page.tags if tag == "img"] == [
        "Map: Deployment",
        "Map: Turn 3",
        "Map: Turn 5",
    ]
    assert all(" ".join(line.split()) in page.text for line in match.log)
    assert page.text.count("since the map before") == 1
    merged = merged_turns(summarize_turns(match), 2)
    assert [len(summary.moves) for summary in merged.values()] == [0, 1, 0]
