import pytest

from game import BadFile, open_battle
from game.files.battles import new_battle
from game.files.scenarios import PieceEntry, Scenario, TerrainEntry, draft, read_scenario
from game.rules import RULESETS
from tests.files.samples import FORD, HERO, SCENE, SIDES, problems, swapped, written

WOODS = "[[44, 20], [56, 18], [58, 30], [46, 32]]"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("facing", "facng", 'line 32: unit "Red Fangs", facng: There is no key "facng". Did you mean "facing"?'),
        ("board", "bord", 'line 2: bord: There is no key "bord". Did you mean "board"?'),
        ('side = "Horde"', 'side = "Hord"', 'line 29: unit "Red Fangs", side: There is no side "Hord". Did you mean'),
        (
            '= "brute"',
            '= "brut"',
            'line 38: unit "Pikes", creature: There is no creature "brut". Did you mean "brute"?',
        ),
        ('= "brute"', '= "hil giant"', 'There is no creature "hil giant". Did you mean "Hill Giant"?'),
        ("[20, 30]", "[20, 29.9]", 'line 39: unit "Pikes", at: Its 4" counter at (20, 29.9) overlaps "Red Fangs".'),
        ("[20, 30]", "[20, 46.1]", 'unit "Pikes", at: Its 4" counter at (20, 46.1) is off the table'),
        ("[20, 30]", "[20, nan]", 'unit "Pikes", at: Item 2: It must be an ordinary number, not nan.'),
        ("[20, 30]", "[20]", 'unit "Pikes", at: It must be two numbers, as in [36, 24], not a list of 1.'),
        ("at = [20, 30]", "", 'line 35: unit "Pikes", at: It is missing.'),
        ('name = "Pikes"', "", "line 35: unit 2, name: It is missing."),
        ('"Pikes"', '"red  fangs"', 'unit "red  fangs", name: Duplicate name'),
        ('"Pikes"', '"Red Fangs"', 'line 36: unit "Red Fangs", name: Duplicate name'),
        ('"Pikes"', '"Pi\\u001bkes"', "name: It must be one line of printable text."),
        ("acts_on = 5", "hp = 401", "hp: It is 401, above this unit's maximum of 400."),
        ("acts_on = 5", "hp = 0", "hp: A piece that is in the fight needs at least 1 hit point."),
        ("acts_on = 5", "hp = true", "hp: It must be a number, not true."),
        ("acts_on = 5", "hp = 2.5", "hp: It must be a whole number, not 2.5."),
        ("acts_on = 5", 'state = "dead"', 'state: A unit can be "steady", "shaken", "broken"'),
        ("acts_on = 5", "leadership = 3", "leadership: Only a character has this key."),
        ("acts_on = 5", "hp = 5\nHP = 6", 'hp: It is given twice, the second time as "HP".'),
        ("1d4)", "1d)", 'line 25: creature "brute", attack: Cannot read "1d"'),
        ("hp = 40\n", "", 'line 20: creature "brute": It lacks hp.'),
        ("hp = 40", 'hp = "many"', 'creature "brute", hp: It must be a whole number, not "many".'),
        ('"north"', '"nort"', 'side "Horde", home: It must be "north", "south", "east" or "west", not "nort". Did'),
        ('home = "north"', 'color = "blue"', 'side "Horde", color: "blue" is no colour.'),
        ('home = "north"', 'team = "Crown"', 'Every side is in the team "Crown". A battle needs at least two teams.'),
        ('home = "north"', 'team = "draw"', 'team: "draw" is kept for a battle that nobody wins.'),
        ("[72, 48]", "[72, -48]", "line 2: board: Item 2: It must be more than 0, not -48."),
        ("board", 'rules = "mass-batle"\nboard', 'rules: There is no game "mass-batle". Did you mean "mass-battle"?'),
        ("board", "format = 2\nboard", "format: The file is from a newer Musterfield: its format is 2"),
        ("board", "format = 0\nboard", "format: It must be 1, not 0."),
        ("board", "turn_limit = 0\nboard", "turn_limit: It must be at least 1, not 0."),
        ("board", "options = 3\nboard", "options: It must be a table, under a line like [options]."),
        ('"woods"', '"wods"', 'terrain 1, kind: It must be "wall", "building", "water", "woods"'),
        (
            WOODS,
            "[[0, 0], [4, 4], [4, 0], [0, 4]]",
            "line 44: terrain 1, outline: The outline crosses itself at (2, 2).",
        ),
        (WOODS, "[[0, 0], [4, 4], [0, 0]]", "An outline needs at least 3 different corners, but this has 2."),
        (WOODS, "[[0, 0], [4, 4], [8, 8]]", "Its corners lie in one line"),
        ("[[terrain]]", "[terrain]", "terrain: Write [[terrain]], with double brackets, above each one."),
        ('"woods"', "woods", 'line 43: This is not valid TOML: "kind = woods". Invalid value. Text needs quotes'),
        ("creature.brute", "creature.big brute", "A name with spaces or accents needs quotes"),
        ("acts_on = 5", "acts on = 5", "Join the words of a key with underscores"),
        ("acts_on = 5", "at = [1, 1]", "This key is given twice"),
    ],
)
def test_one_slip_is_one_problem_with_its_place_and_cause(tmp_path, old, new, told):
    (problem,) = problems(written(tmp_path, swapped(FORD, old, new)))
    assert told in problem


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ("[options]\ndamag = 1", 'line 46: options, damag: There is no option "damag". Did you mean "damage"?'),
        ('[options]\ndamage = "x"', 'options, damage: It must be "roll-each" or "multiply", not "x".'),
        ("[options]\nhp_multiplier = 0", "options, hp_multiplier: It must be a whole number from 1 to"),
        ("[options]\nlimit_character_morale = 1", "It must be true or false, not 1."),
        ('[hints]\nstrat = "x"', 'hints, strat: There is no hint "strat". Did you mean "start"?'),
        ('[charts]\nfumbles = "x.toml"', 'charts, fumbles: There is no chart "fumbles".'),
        (
            HERO.replace("2d6", "2x6"),
            'line 57: character "Aldric", spell "Fire Bolt", dice: Cannot read "2x6" as dice.',
        ),
        (HERO.replace("character", "figure").replace("leadership = 8", ""), 'The game "mass-battle" has no figures.'),
        ("".join(f'[[side]]\nname = "{n}"\n' for n in range(5)), "2 to 6 sides, each a [[side]], but this has 7."),
        ('[[side]]\nname = "crown"', 'side "crown", name: Duplicate name'),
        (
            '[[terrain]]\nkind = "water"\nname = "the Mere"\noutline = [[21, 31], [30, 31], [30, 40]]',
            'unit "Pikes", at: Its 4" counter at (20, 30) overlaps the Mere, which blocks movement.',
        ),
    ],
)
def test_a_bad_table_is_one_problem(tmp_path, more, told):
    (problem,) = problems(written(tmp_path, FORD + more))
    assert told in problem


def test_faults_of_form_and_of_meaning_come_together_in_line_order(tmp_path):
    text = FORD + HERO
    for old, new in [("speed", "speed = 30\nsped"), ("1d4)", "1d)"), ("[20, 30]", "[20, 29]"), ("[24, 32]", "[99, 1]")]:
        text = swapped(text, old, new)
    text = swapped(swapped(text, "facing = 180", 'facing = "up"'), '"Crown"\ncreature', '"Clown"\ncreature')
    assert [problem.split(": ")[:2] for problem in problems(written(tmp_path, text))] == [
        ["line 17", 'creature "orc", sped'],
        ["line 26", 'creature "brute", attack'],
        ["line 33", 'unit "Red Fangs", facing'],
        ["line 38", 'unit "Pikes", side'],
        ["line 40", 'unit "Pikes", at'],
        ["line 51", 'character "Aldric", at'],
    ]


def test_counters_may_touch_each_other_and_the_edge_and_the_fallen_take_no_room(tmp_path):
    fallen = '[[unit]]\nname = "Gone"\nside = "Crown"\ncreature = "orc"\nat = [2, 6]\nhp = 0\nstate = "destroyed"'
    text = swapped(swapped(FORD, "[20, 26]", "[2, 2]"), "[20, 30]", "[2, 6]") + fallen
    assert [piece.name for piece in open_battle(written(tmp_path, text)).board.on_table()] == ["Red Fangs", "Pikes"]


def test_a_chart_is_read_from_beside_the_scenario_and_judged_by_the_game(tmp_path):
    chart = RULESETS["action-scene"].charts[0]
    path = written(tmp_path, f'{SCENE}[charts]\n{chart} = "mine.toml"')
    assert f"charts, {chart}: There is no file" in problems(path)[0]
    written(tmp_path, "nonsense", "mine.toml")
    assert all(f"charts, {chart}: {tmp_path / 'mine.toml'}: " in problem for problem in problems(path))


@pytest.mark.parametrize(("content", "told"), [(b"", "is empty"), (b"\xff\xfe\x00", "not UTF-8"), (b"[1, 2]", "TOML")])
def test_what_is_no_scenario(tmp_path, content, told):
    (tmp_path / "x").write_bytes(content)
    assert told in problems(tmp_path / "x")[0]
    assert "Cannot read the file" in problems(tmp_path)[0]


def test_an_unfinished_document_has_a_board_and_problems_tied_to_its_parts(tmp_path):
    scenario = read_scenario(written(tmp_path, FORD))
    fangs, pikes = scenario.pieces
    ghost = PieceEntry(kind="unit", name="Ghost", side="Crown", creature="no such thing", at=(9, 9))
    bow = TerrainEntry(kind="wall", outline=((0, 0), (4, 4), (4, 0), (0, 4)))
    pieces = (fangs, ghost, pikes.model_copy(update={"at": fangs.at}))
    unfinished = scenario.model_copy(update={"pieces": pieces, "terrain": (*scenario.terrain, bow)})
    drafted = draft(unfinished)
    tied = [(fault.part, fault.number, fault.key) for fault in drafted.problems]
    assert tied == [("terrain", 1, "outline"), ("piece", 1, "creature"), ("piece", 2, "at")]
    assert (list(drafted.board.pieces), len(drafted.board.field.terrain)) == (["Red Fangs", "Pikes"], 2)
    with pytest.raises(BadFile, match="overlaps"):
        new_battle(unfinished)


def test_an_empty_document_can_be_drawn():
    drafted = draft(Scenario())
    assert (drafted.board.field.size, [fault.key for fault in drafted.problems]) == ((72, 48), ["side"])


def test_the_editor_may_open_a_file_with_overlaps_but_none_that_would_lose_text(tmp_path):
    assert len(read_scenario(written(tmp_path, swapped(FORD, "[20, 30]", "[20, 27]")), unfinished=True).pieces) == 2
    with pytest.raises(BadFile, match="bord"):
        read_scenario(written(tmp_path, "bord = [1, 2]" + SIDES), unfinished=True)


def test_a_key_in_the_wrong_table_is_shown_its_place(tmp_path):
    on_a_piece, at_the_end = problems(written(tmp_path, swapped(FORD, "acts_on = 5", "AC = 5") + "turn_limit = 3"))
    assert 'unit "Pikes", AC: This key belongs to the creature.' in on_a_piece
    assert "terrain 1, turn_limit: This key belongs at the top of the file" in at_the_end
