import pytest

from game import BadFile, open_battle
from game.files.creatures import library_problems
from tests.files.samples import SIDES, written

OLD_GOBLIN = '[creature.Goblin]\nthac0 = 19\nac = 6\nhp = 3\nspeed = 20\nattack = "spear (1d6)"\n'


@pytest.fixture
def library(home):
    (home / "creatures").mkdir(parents=True)
    return lambda text, name="house-rules.toml": (home / "creatures" / name).write_bytes(text.encode("cp1252"))


@pytest.fixture
def battle(tmp_path):
    def of(*creatures, extra=""):
        unit = '[[unit]]\nname = "{0}"\nside = "Crown"\ncreature = "{0}"\nat = [{1}, 10]\n'
        units = "".join(unit.format(name, 10 + 7 * number) for number, name in enumerate(creatures))
        return open_battle(written(tmp_path, SIDES + units + extra))

    return of


@pytest.mark.parametrize(
    "text",
    [
        '[creature.Orc]\nhp = 9\n[creature."Mud Imp"]\nbase = "goblin"\nhp = nine',
        '[creature.orcs]\nhp = "many"\n[creature.Mud Imp]',
        "[creture.orc]\nhp = 9\n[creature.'mud imp']",
        '[creature]\norc = { hp = 9 }\n"Mud Imp" = { hp = }',
        'creature.orc.hp = 9\n[creature.imp]\nname = "Mud Imp"\nhp = 0',
        '# café\r\n[creature.orc]\r\nhp = 9\r\n[creature."mud imp"]',
    ],
    ids=["syntax", "plural", "header", "inline", "dotted", "code page"],
)
def test_a_broken_file_stops_only_the_battles_that_use_a_creature_which_it_names(library, battle, text):
    library(text)
    for name in ("orc", "Orc, 1st-Level Warrior", "mud imps"):
        with pytest.raises(BadFile, match=r"cannot be read\. .*house-rules\.toml: "):
            battle(name)
    match = battle("goblin")
    assert match.board.pieces["goblin"].hp == 50
    assert match.warnings[0].startswith("Left out of your library: ") and "house-rules.toml" in match.warnings[0]


def test_a_table_that_starts_from_a_broken_file_names_the_file(library, battle):
    library("[creature.ogre]\nhp = sixty", "ogre.toml")
    with pytest.raises(BadFile, match=r'creature "chief": Your library has .*ogre\.toml: line 2'):
        battle("chief", extra='[creature.chief]\nbase = "ogre"')


def test_a_creature_that_two_files_give_is_reported(library):
    library("[creature.ogre]\nhp = 40", "a.toml")
    library("[creature.Ogre]\nhp = 50", "b.toml.txt")
    [problem] = library_problems()
    assert str(problem).endswith('a.toml: "Ogre" is given again in b.toml.txt, and that one is used.')


def test_a_kept_creature_with_a_thac0_fights_in_a_mass_battle(library, battle):
    library(OLD_GOBLIN)
    match = battle("goblin")
    assert (match.board.pieces["goblin"].hp, match.board.pieces["goblin"].creature.ac, match.warnings) == (30, 13, [])


@pytest.mark.parametrize(
    ("kept", "extra"),
    [
        ('[creature.goblin]\nsize = "colossal"\n', ""),
        ("[creature.goblin]\nhp = 1\n", "hp = 50"),
        (OLD_GOBLIN, "[creature.goblin]\nac = 15"),
    ],
    ids=["too large", "too weak", "descending"],
)
def test_a_kept_creature_that_does_not_fit_gives_way_alone(library, battle, kept, extra):
    library(kept + "[creature.ogre]\nhp = 60")
    match = battle("ogre", "goblin", extra=extra)
    ogre, goblin = match.board.pieces.values()
    assert (ogre.hp, goblin.max_hp, goblin.counter_in, goblin.creature.ac) == (600, 50, 3, 15)
    [warning] = match.warnings
    assert warning.startswith('Your library\'s "Goblin, 1st-Level Warrior" does not fit this battlefield')


def test_a_fault_of_the_battlefields_own_is_not_put_down_to_the_library(library, battle):
    library("[creature.ogre]\nhp = 60")
    with pytest.raises(BadFile, match="above this unit's maximum of 600"):
        battle("ogre", extra="hp = 700")
