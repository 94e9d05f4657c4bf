import tomllib
from dataclasses import replace

import pytest

from game.files.creatures import creature_named, keep_creature
from game.files.scenarios import built_in, read_scenario, write_scenario
from game.files.toml_comments import with_comments
from tests.files.samples import written

NOTED = """\
# For Friday.

name = "Ford #2"# not the first
options = { hp_multiplier = 5 } # a short game

[[side]]
name = "Crown"

[[side]] # the visitors
name = "Horde"

# Hold these back.
[[unit]]
name = "Pikes"
side = "Crown"
creature = "pikemen"
at = [10, 10] # by the mill
facing = 0 # north

[[character]]
name = "Aldric" # Sam's
side = "Crown"
creature = "knight"
at = [20, 10]

[[unit]]
name = "Orcs" # hungry
side = "Horde"
creature = "orc"
at = [30, 10]

[[terrain]]
kind = "woods"
outline = [
    [1, 20], # the old oak
    # the ridge
    [5, 20], [5, 25],
]
# The end.
"""


def saved(tmp_path, text, **changes):
    path = written(tmp_path, text)
    scenario = read_scenario(path)
    pieces = [piece.model_copy(update=changes.get(piece.name) or {}) for piece in scenario.pieces]
    kept = tuple(new for old, new in zip(scenario.pieces, pieces, strict=True) if changes.get(old.name, {}) is not None)
    scenario = scenario.model_copy(update={"pieces": kept})
    write_scenario(scenario, path, comments_from=path)
    assert read_scenario(path) == scenario
    return path.read_text(encoding="utf-8")


def test_comments_stay_with_their_keys_through_a_move_a_renaming_and_a_removal(tmp_path):
    text = saved(tmp_path, NOTED, Pikes={"at": (12, 10)}, Aldric={"name": "Bors"}, Orcs=None)
    assert text.startswith('# For Friday.\n\n# a short game\nformat = 1\nname = "Ford #2"# not the first\n')
    assert '\n[[side]]  # the visitors\nname = "Horde"\n' in text
    assert '\n\n# Hold these back.\n# north\n[[unit]]\nname = "Pikes"\n' in text
    assert "at = [12, 10]  # by the mill\n" in text
    assert 'name = "Bors"  # Sam\'s\n' in text
    assert "outline = [\n    [1, 20], # the old oak\n    # the ridge\n    [5, 20], [5, 25],\n]\n" in text
    assert text.endswith('# From [[unit]] name = "Orcs", which has been removed:\n# hungry\n# The end.\n')


@pytest.mark.parametrize("stem", built_in())
def test_a_comment_on_every_line_survives_and_saving_again_changes_nothing(tmp_path, stem):
    plain = saved(tmp_path, built_in()[stem].read_text(encoding="utf-8").replace("\n#", "\n# "))
    lines = [line for line in plain.splitlines() if "#" not in line]
    once = saved(tmp_path, "".join(f"{line} # note {number}.\n" for number, line in enumerate(lines)))
    assert [once.count(f"# note {number}.") for number in range(len(lines))] == [1] * len(lines)
    assert saved(tmp_path, once) == once


@pytest.mark.parametrize(
    "old", ['a = = 1 # x\na = 2 # y\n[\n[""]\n', "# x\x1b\n[t # y", "a = [ # x\n= # y", "# x\n# y"]
)
def test_the_comments_of_a_damaged_file_do_not_damage_the_new_one(old):
    text = with_comments("a = 1\n\n[t]\nb = 2\n", old)
    assert (tomllib.loads(text), "# x" in text, "# y" in text) == ({"a": 1, "t": {"b": 2}}, True, True)


def test_a_kept_creature_keeps_its_comments(home):
    text = '# From the marsh.\n[creature.Gnasher]\nbase = "wolf"\nhp = 20 # tough\n'
    (home / "creatures").mkdir(parents=True)
    path = written(home / "creatures", text, "mine.toml")
    assert (keep_creature(creature_named("gnasher")).copy, path.read_text()) == (None, text)
    assert keep_creature(replace(creature_named("gnasher"), hp=30)).copy.read_text() == text
    assert "# From the marsh.\n[creature.Gnasher]\n" in path.read_text()
    assert "hp = 30  # tough\n" in path.read_text()
