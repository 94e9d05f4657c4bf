import pytest
from PIL import Image

from game import BadFile, open_battle
from game.board.battlefield import Background, Seat
from game.board.dice import Dice
from game.files.scenarios import built_in, locate, read_scenario
from game.geometry.shapes import Pose
from tests.effects import dice_spell
from tests.files.samples import FORD, HERO, SCENE, SIDES, army, swapped, written


def board_of(folder, text):
    return open_battle(written(folder, text)).board


def test_a_scenario_makes_its_board(tmp_path):
    board = board_of(tmp_path, FORD + HERO)
    fangs, aldric = board.pieces["Red Fangs"], board.pieces["Aldric"]
    assert (board.field.name, board.field.rules, board.field.size) == ("Hold the Ford", "mass-battle", (72, 48))
    assert (fangs.side, fangs.pose, fangs.counter_in, fangs.hp, fangs.acts_on) == (
        "Horde",
        Pose(20, 26, 180),
        4,
        50,
        17,
    )
    assert (aldric.kind, aldric.hp, aldric.leadership) == ("character", 40, 8)
    assert aldric.spells == (dice_spell("Fire Bolt", Dice(2, 6), range_ft=120, uses=2),)
    assert [(terrain.kind, terrain.outline[0]) for terrain in board.field.terrain] == [("woods", (44, 20))]
    assert not board.begun


def test_an_action_scene_has_figures(tmp_path):
    board = board_of(tmp_path, SCENE + '[[figure.spell]]\nname = "Spark"\ndice = "1d4"\n')
    brand, snag = board.pieces.values()
    assert (brand.kind, brand.player_character, brand.hp, brand.creature.thac0) == ("figure", True, 4, 19)
    assert (snag.group, snag.spells) == ("Goblins", (dice_spell("Spark", Dice(1, 4)),))


def test_pieces_keep_the_order_of_the_file_across_kinds(tmp_path):
    last = '[[Unit]]\nname = "Last"\nside = "Crown"\ncreature = "orc"\nat = [5, 5]\n'
    assert list(board_of(tmp_path, FORD + HERO + last).pieces) == ["Red Fangs", "Pikes", "Aldric", "Last"]


def test_hp_is_the_current_figure_and_leaves_the_maximum(tmp_path):
    pikes = board_of(tmp_path, swapped(FORD, "acts_on = 5", 'hp = 145\nstate = "shaken"')).pieces["Pikes"]
    assert (pikes.hp, pikes.max_hp, pikes.state) == (145, 400, "shaken")


def test_options_hints_and_seats(tmp_path):
    text = swapped(FORD, 'home = "south"', 'player = "computer"\nreactions = "never"\nreal_dice = true\ncolor = "#36C"')
    board = board_of(tmp_path, text + '[options]\nhp_multiplier = 3\n[hints]\nstart = "Drag the orcs."')
    assert (board.field.options["damage"], board.field.options["hp_multiplier"]) == ("roll-each", 3)
    assert (board.pieces["Red Fangs"].hp, board.field.hints) == (15, {"start": "Drag the orcs."})
    assert (board.field.sides[0].seat, board.field.sides[0].color) == (Seat("computer", "never", True), "#3366cc")


def test_a_team_is_one_however_it_is_spelt(tmp_path):
    allies = '[[side]]\nname = "Elves"\nteam = "crown"\n[[side]]\nname = "Imps"\nteam = "The Pit"\n'
    teams = board_of(tmp_path, FORD + allies + '[[side]]\nname = "Ghouls"\nteam = "the-pit"').field.teams
    assert teams == {"Crown": "Crown", "Horde": "Horde", "Elves": "Crown", "Imps": "The Pit", "Ghouls": "The Pit"}


@pytest.mark.parametrize(
    ("at", "homes"), [("[20, 6]", ["south", "north"]), ("[20, 40]", ["north", "south"]), ("[66, 26]", ["west", "east"])]
)
def test_a_side_with_no_home_retreats_away_from_the_enemy(tmp_path, at, homes):
    text = swapped(FORD, "[20, 26]", at).replace('home = "south"', "").replace('home = "north"', "")
    assert [side.home for side in board_of(tmp_path, text).field.sides] == homes


def test_sides_alone_are_a_scenario(tmp_path):
    board = board_of(tmp_path, '[[side]]\nname = "A"\n[[side]]\nname = "B"\nhome = "south"\n[[side]]\nname = "C"')
    assert (board.field.name, len(board.pieces)) == ("battle", 0)
    assert [side.home for side in board.field.sides] == ["north", "south", "west"]


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" = ", "\u00a0=\u00a0"),
        lambda text: text.replace("-2", "\u22122").replace("18-20", "18\u201320"),
        lambda text: text.replace('"Pikes"', "\u201cPikes\u201d"),
        lambda text: text.replace('"Pikes"', '" Pikes "'),
        lambda text: text.replace("acts_on", "Acts-On").replace("[[unit]]", "[[UNIT]]").replace("board", "Board"),
        lambda text: text.replace("acts_on", '"acts on"').replace("character", "Character").replace("spell", "Spell"),
        lambda text: text.replace('side = "Horde"', 'SIDE = "horde"').replace('= "orc"', '= "ORC"'),
        lambda text: text.replace('"south"', '"South "').replace('"woods"', '"WOODS"').replace('"medium"', '"Medium"'),
        lambda text: 'Rules = "Mass Battle"\nformat = 1\n' + text,
        lambda text: text.replace("2d4+4", "2D4 + 4").replace("speed = 30", 'speed = "30 ft."'),
        lambda text: text.replace("facing = 180", "facing = -180").replace("acts_on = 17", 'acts_on = "17"'),
        lambda text: text + '[Options]\nDamage = "Roll Each"\nLimit-Character-Morale = False\nhp_multiplier = 10.0',
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_one(tmp_path, retype):
    clean = FORD + HERO
    assert retype(clean) != clean
    assert board_of(tmp_path, retype(clean)) == board_of(tmp_path, clean)


def test_text_within_quotes_stays_as_it_is(tmp_path):
    name = "\u201cTrue\u201d 槍兵 \u2013 Пики # [1]"
    path = written(tmp_path, swapped(FORD, "Pikes", name), "戦い é/битва.toml")
    assert name in open_battle(path).board.pieces


def test_the_document_spells_references_exactly(tmp_path):
    text = swapped(FORD, 'side = "Horde"', 'side = "HORDE"') + '[options]\nDamage = "Multiply"'
    scenario = read_scenario(written(tmp_path, text))
    assert (scenario.pieces[0].side, scenario.options) == ("Horde", {"damage": "multiply"})


def test_a_background_lies_beside_its_file(tmp_path):
    picture = tmp_path / "art" / "map.png"
    picture.parent.mkdir()
    Image.new("RGB", (4, 4)).save(picture)
    whole = open_battle(written(tmp_path, f"background = 'art\\map.png'\n{FORD}"))
    part = board_of(tmp_path, FORD + '[background]\npath = "art/map.png"\nsize = [10, 8]\nat = [-1, 2]')
    assert (whole.board.field.background, whole.warnings) == (Background(str(picture), (72, 48)), [])
    assert part.field.background == Background(str(picture), (10, 8), (-1, 2))


@pytest.mark.parametrize(("name", "words"), [("gone.png", "is missing"), ("battle.toml", "is not a PNG")])
def test_a_useless_background_is_a_warning(tmp_path, name, words):
    (warning,) = open_battle(written(tmp_path, f'background = "{name}"\n{SIDES}')).warnings
    assert name in warning and words in warning


def test_a_large_army_loads(tmp_path):
    board = board_of(tmp_path, army(5000))
    assert (len(board.pieces), board.pieces["Unit 4999"].at) == (5000, (599, 299))


def test_a_stem_names_a_built_in_scenario_unless_a_file_has_that_name(tmp_path, monkeypatch):
    stem, path = next(iter(built_in().items()))
    monkeypatch.chdir(tmp_path)
    assert locate(stem.upper()) == path
    with pytest.raises(BadFile, match=f'Did you mean "{stem}"'):
        locate(stem + "x")
    written(tmp_path, FORD, stem)
    assert read_scenario(stem).name == "Hold the Ford"


@pytest.mark.parametrize("stem", built_in())
def test_every_built_in_scenario_opens_without_a_warning(stem):
    match = open_battle(stem)
    assert match.board.pieces and not match.warnings


def test_an_option_may_be_a_number_in_quotes(tmp_path):
    scenario = read_scenario(written(tmp_path, SIDES + '[options]\nhp_multiplier = "5"'))
    assert scenario.options == {"hp_multiplier": 5}
