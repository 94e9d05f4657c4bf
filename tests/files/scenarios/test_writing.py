import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.files.scenarios import (
    BackgroundEntry,
    PieceEntry,
    Scenario,
    SideEntry,
    TerrainEntry,
    built_in,
    draft,
    read_scenario,
    scenario_text,
    write_scenario,
)
from tests.files.samples import FORD, HERO, SCENE, SIDES, written


def reread(scenario, path):
    write_scenario(scenario, path)
    return read_scenario(path, unfinished=True)


def test_it_is_written_as_a_person_would(tmp_path):
    scenario = Scenario(
        name="Duel",
        background=BackgroundEntry(path=str(tmp_path / "art" / "map.png")),
        sides=(SideEntry(name="A", home="south"),),
        pieces=(PieceEntry(kind="unit", name="Orcs", side="A", creature="orc", at=(3, 0.1 + 0.2), facing=90),),
    )
    assert scenario_text(scenario, tmp_path) == (
        'format = 1\nname = "Duel"\nrules = "mass-battle"\nboard = [72, 48]\nbackground = "art/map.png"\n\n'
        '[[side]]\nname = "A"\nhome = "south"\n\n'
        '[[unit]]\nname = "Orcs"\nside = "A"\ncreature = "orc"\nat = [3, 0.30000000000000004]\nfacing = 90\n'
    )


FULL = f"""turn_limit = 6
background = {{ path = "map.png", size = [10, 5], at = [1, 2] }}
{FORD}{HERO}
[creature."old wizard"]
base = "orc"
mastery = {{ "short sword" = 3 }}
[[creature."old wizard".spell]]
name = "Mend"
healing = "1d8"
[options]
damage = "multiply"
[hints]
end = "Well done."
[charts]
wounds = "charts/wounds.toml"
"""


@pytest.mark.parametrize("text", [FULL, SCENE])
def test_it_reads_back_the_same_from_another_folder(tmp_path, text):
    scenario = read_scenario(written(tmp_path, text), unfinished=True)
    assert reread(scenario, tmp_path / "elsewhere" / "copy.toml") == scenario


@pytest.mark.parametrize("stem", built_in())
def test_each_built_in_scenario_reads_back_the_same(tmp_path, stem):
    scenario = read_scenario(stem)
    assert reread(scenario, tmp_path / "copy.toml") == scenario


points = st.tuples(st.floats(-100, 100), st.floats(-100, 100))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text(), at=points, outline=st.lists(points, max_size=12))
def test_any_text_and_any_number_survive(tmp_path, text, at, outline):
    scenario = Scenario(
        name="x",
        description=text,
        pieces=(PieceEntry(kind="unit", name=text, side="A", creature="orc", at=at),),
        terrain=(TerrainEntry(kind="road", name=text, outline=outline),),
    )
    assert reread(scenario, tmp_path / "any.toml") == scenario


def test_a_caster_can_be_left_with_no_spells(tmp_path):
    wizard = '[[character]]\nname = "{}"\nside = "Crown"\ncreature = "wizard"\nat = [{}, 5]\n'
    text = f"{SIDES}{wizard.format('Mira', 5)}{wizard.format('Odo', 9)}spell = []"
    scenario = reread(read_scenario(written(tmp_path, text)), tmp_path / "again.toml")
    assert [bool(piece.spells) for piece in draft(scenario).board.pieces.values()] == [True, False]
