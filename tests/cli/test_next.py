import pytest

from game import BadFile, Begin, Cast, End, Refusal, open_battle, save_battle
from game.board.effects import Condition
from game.cli import main
from game.engine.orders import Damage, Impose, Set
from game.files.scenarios import built_in, read_scenario
from game.rules.common.effects.sapping import condition_after
from game.rules.common.spells import uses_left
from tests.files.samples import written

FIRST = """format = 1
side = [{ name = "Crown" }, { name = "Horde" }]
unit = [
    { name = "Pikes", side = "Crown", creature = "veteran", at = [10, 40] },
    { name = "Bows", side = "Crown", creature = "orc", at = [20, 40] },
    { name = "Levy", side = "Crown", creature = "orc", at = [30, 40] },
    { name = "Late", side = "Crown", creature = "orc", at = [40, 40], arrives = 4 },
    { name = "Fangs", side = "Horde", creature = "ogre", at = [20, 10] },
]
[creature.veteran]
base = "orc"
hp = 12
[[character]]
name = "Mira"
side = "Crown"
creature = "wizard"
at = [25, 30]
player_character = true
spell = [{ name = "Magic missile", level = 1, uses = 2, range = 400 }]
"""
SECOND = """# The pass
format = 1
board = [60, 40]
side = [{ name = "Crown", home = "west" }, { name = "Trolls", home = "east" }]
unit = [
    { name = "Guard", side = "Crown", creature = "orc", at = [8, 20], facing = 90 },
    { name = "Bows", side = "Trolls", creature = "veteran", at = [50, 20] },
]
terrain = [{ kind = "water", outline = [[11, 0], [14, 0], [14, 40], [11, 40]] }]
objective = [{ kind = "slay", side = "Trolls", target = "Guard" }]
[creature.veteran]
base = "troll"
"""


@pytest.fixture
def carried(tmp_path):
    match = open_battle(written(tmp_path, FIRST), 1)
    match.give(Begin())
    match.give(Cast("Mira", "Magic missile", "Fangs"))
    mira = match.board.pieces["Mira"]
    for condition in (condition_after(mira, "str", 4), Condition("hexed", attack=-1), Condition("lucky", attack=1)):
        match.give(Impose("Mira", condition))
    for order in (Set("Pikes", hp=90, state="shaken"), Set("Levy", state="fled"), Damage("Mira", mira.hp + 2)):
        match.give(order)
    save_battle(match, tmp_path / "first.json")

    def carried(*flags, text=SECOND, save="first.json"):
        field, output = written(tmp_path, text, "second.toml"), tmp_path / "out" / "next.toml"
        code = main(["next", str(tmp_path / save), str(field), "--side", "crown", "-o", str(output), *flags])
        return open_battle(output) if code == 0 else code

    return carried


def own(match, side="Crown"):
    return {name: piece for name, piece in match.board.pieces.items() if piece.side == side}


def test_survivors_bring_their_wounds_and_spent_spells(carried, capsys, tmp_path):
    match = carried()
    pieces = own(match)
    assert {name: (each.hp, each.state) for name, each in pieces.items()} == {
        "Pikes": (90, "steady"),
        "Bows 2": (50, "steady"),
        "Late": (50, "steady"),
        "Mira": (1, "steady"),
    }
    mira = pieces["Mira"]
    assert (uses_left(mira, mira.spells[0]), mira.kind, mira.player_character) == (1, "character", True)
    assert [each.name for each in mira.conditions] == ["Strength damage", "hexed"]
    out, err = capsys.readouterr()
    assert "Mira: 1 of 33 hit points, Strength damage, hexed, 1 Magic missile spent" in out
    assert "Left behind: Levy (fled)" in out and "Bows is now Bows 2" in err and "Guard is not among" in err
    assert (tmp_path / "out" / "next.toml").read_text().startswith("# The pass")


def test_they_stand_where_the_side_stood_and_keep_their_own_creatures(carried):
    pieces = carried().board.pieces
    assert (pieces["Pikes"].pose, pieces["Pikes"].max_hp, pieces["Bows"].max_hp) == ((8, 20, 90), 120, 630)
    assert all(each.at[0] < 20 and each.pose.facing == 90 for each in pieces.values() if each.side == "Crown")


def test_a_spell_is_used_up_over_two_battles_and_comes_back_with_rest(carried, tmp_path):
    match = carried()
    match.give(Begin())
    match.give(Cast("Mira", "Magic missile", "Late"))
    match.give(End("Mira"))
    with pytest.raises(Refusal, match=r"used up|belongs to"):
        match.give(Cast("Mira", "Magic missile", "Late"))
    save_battle(match, tmp_path / "second.json")
    tired, fresh = (own(carried(*flags, save="second.json"))["Mira"] for flags in ((), ("--rest",)))
    assert [(uses_left(each, each.spells[0]), each.hp) for each in (tired, fresh)] == [(0, 1), (2, 33)]
    assert [each.name for each in fresh.conditions] == ["hexed"]


def test_those_who_fled_can_be_taken_too(carried):
    assert "Levy" in own(carried("--fled"))


def test_a_units_wounds_are_a_share_of_its_hit_points(carried):
    pikes = own(carried(text=SECOND.replace("[creature", "[options]\nhp_multiplier = 4\n[creature")))["Pikes"]
    assert (pikes.hp, pikes.max_hp) == (36, 48)


def test_heroes_go_on_to_an_action_scene(carried, capsys):
    pieces = own(carried("--into", "party", text=read_text_of("ambush")), "Party")
    assert {each.kind for each in pieces.values()} == {"figure"}
    assert (pieces["Pikes"].hp, uses_left(pieces["Mira"], pieces["Mira"].spells[0])) == (9, 1)
    assert "Pikes is now one figure" in capsys.readouterr().err


def read_text_of(stem):
    return built_in()[stem].read_text("utf-8")


def test_a_missing_side_is_named_and_nothing_is_written(carried, capsys, tmp_path):
    assert carried(text=SECOND.replace("Crown", "Realm")) == 1
    assert "--into" in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('spent = { "Magic misile" = 1 }', 'Did you mean "Magic missile"?'),
        ('spent = { "magic missile" = 3 }', "only 2 uses"),
    ],
)
def test_a_bad_count_of_spent_spells_is_named(tmp_path, keys, told):
    with pytest.raises(BadFile, match='character "Mira", spent') as caught:
        read_scenario(written(tmp_path, FIRST + keys))
    assert told in str(caught.value)
