from typing import ClassVar

import pytest

from game import BadFile
from game.board.board import Board
from game.board.chits import DECLARED, chit
from game.board.events import Event
from game.engine.journal import Entry
from game.engine.play import Play
from game.files.saves.codec import plain, typed
from game.frozen import frozen
from tests.files.samples import begun
from tests.saves.schema import SNAPSHOT, schema


def test_the_format_is_as_planned():
    planned, found = set(SNAPSHOT.read_text("utf-8").splitlines()), set(schema())
    changes = sorted(
        [*(f"{line}  (gone)" for line in planned - found), *(f"{line}  (new)" for line in found - planned)]
    )
    assert not changes, "\n".join(["If this is meant, run `python -m tests.saves.schema`.", *changes])


@pytest.mark.parametrize("hint", [Board, Entry, *dict.fromkeys(DECLARED.values())], ids=str)
def test_every_stored_type_can_be_read(hint):
    with pytest.raises(BadFile):
        typed(hint, object(), "")


@frozen
class Burn:
    tag: ClassVar[str] = "burn"
    turns: int


@frozen
class Freeze:
    tag: ClassVar[str] = "freeze"
    turns: int
    then: "Burn | Freeze | None" = None


@frozen
class Untagged:
    turns: int


def test_the_members_of_a_union_are_told_apart_by_their_tags():
    raw = [plain(Burn(2)), {"tag": "freeze", "turns": 2, "then": {"tag": "burn", "turns": 1}}]
    assert typed(tuple[Burn | Freeze, ...], raw, "") == (Burn(2), Freeze(2, Burn(1)))
    with pytest.raises(BadFile, match='effect: This version knows no "melt"'):
        typed(Burn | Freeze, {"tag": "melt", "turns": 2}, "effect")
    with pytest.raises(TypeError, match="needs a tag"):
        typed(Burn | Untagged, {"turns": 2}, "")


@pytest.mark.parametrize("namespace", [{}, {"tag": "moved"}])
def test_an_event_needs_a_tag_of_its_own(namespace):
    with pytest.raises(TypeError, match="tag"):
        type("Flown", (Event,), namespace)


def test_a_chit_needs_one_declaration(tmp_path):
    with pytest.raises(TypeError, match="two types"):
        chit("moved", str)
    with pytest.raises(TypeError, match="not declared"):
        Play(begun(tmp_path).board).lay("Pikes", {"muddy": True})
