"""A board becomes a scenario that gives the same table."""

from dataclasses import replace

import pytest

from game import open_battle
from game.board.battlefield import Seat
from game.files.scenarios import built_in, write_scenario
from game.files.scenarios.from_board import scenario_of
from game.folders import ASSETS
from game.geometry.shapes import Pose


def reopened(board, seats, tmp_path):
    write_scenario(scenario_of(board, seats), tmp_path / "again.toml")
    return open_battle(tmp_path / "again.toml")


@pytest.mark.parametrize("stem", built_in())
def test_every_built_in_battlefield_comes_back_whole(stem, tmp_path):
    match = open_battle(stem)
    assert reopened(match.board, match.seats, tmp_path).board == match.board


def test_pieces_keep_their_places_wounds_and_states_and_the_fallen_are_left_out(tmp_path):
    match = open_battle("first")
    hurt, fallen, *rest = match.board.pieces.values()
    hurt = replace(hurt, hp=3, state="shaken", pose=Pose(hurt.at[0] + 0.125, hurt.at[1], 7.5))
    board = match.board.with_piece(hurt).with_piece(replace(fallen, hp=0, state="destroyed"))
    seats = dict.fromkeys(match.seats, Seat("rusher", "never"))
    again = reopened(board, seats, tmp_path)
    assert list(again.board.pieces.values()) == [hurt, *rest]
    assert again.seats == seats


def test_two_different_creatures_of_one_name_stay_different(tmp_path):
    match = open_battle("first")
    first, second, *_ = match.board.pieces.values()
    twin = replace(second, creature=replace(second.creature, name=first.creature.name, ac=33))
    pieces = reopened(match.board.with_piece(twin), match.seats, tmp_path).board.pieces
    assert (pieces[first.name], pieces[twin.name]) == (first, twin)


def test_a_chart_that_the_save_carries_comes_back_even_once_its_copy_is_edited(tmp_path, home):
    match = open_battle("ogre")
    charts = {"fumble": "# Our own\n" + (ASSETS / "charts" / "fumble.toml").read_text(encoding="utf-8")}
    board = replace(match.board, field=replace(match.board.field, charts=charts))
    assert reopened(board, match.seats, tmp_path).board.field.charts == charts
    (kept,) = (home / "charts").iterdir()
    kept.write_text(edited := "# Edited since\n" + charts["fumble"], encoding="utf-8")
    assert reopened(board, match.seats, tmp_path).board.field.charts == charts
    assert kept.read_text(encoding="utf-8") == edited
