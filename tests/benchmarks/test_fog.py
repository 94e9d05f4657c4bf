"""Whole frames at 1920x1080 on the imported Red Tower map, with fog against without."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from game.board.battlefield import Background, Seat
from game.board.terrain import Terrain
from game.engine.match import Match
from game.engine.orders import Begin, Declare, Place
from game.files.maps import read_map
from game.geometry.shapes import Pose
from tests.benchmarks.test_window import FRAMES, SCREEN, frame_ms, motion, panning, zooming
from tests.files.creatures.outside import DATA, needs_data
from tests.rules.action_scene import scenes
from tests.ui.battle.player import Player


def in_the_tower(folder, fog):
    """Two figures that have been through two rooms, so that the table has dark, dim and lit ground.

    The map fills the view, which is when the fog costs most.
    """
    found = read_map(DATA / "maps" / "Red Tower - Base.dd2vtt")
    terrain = [Terrain(each.kind, each.outline, each.name) for each in found.terrain]
    entries = (
        scenes.hero(x=0.4, y=0.4),
        scenes.hero("Second", 1.1, 0.3),
        scenes.foe(x=found.size_in[0] - 0.4, y=found.size_in[1] - 0.4),
    )
    board = scenes.table(*entries, terrain=terrain, fog=fog)
    picture = Background(str(found.write_picture(folder / "tower.toml")), found.size_in)
    board = replace(board, field=replace(board.field, size=found.size_in, background=picture))
    match = Match(scenes.RULES, board, seats={"Party": Seat(), "Monsters": Seat("computer")})
    match.give(Begin())
    match.give(Place({"Hero": Pose(2.5, 2.7), "Second": Pose(2.5, 3.4)}))
    while match.board.phase == "declarations":
        match.give(Declare(match.prompt.piece, "move", "attack"))
    player = Player(match, SCREEN)
    camera = player.context.camera
    camera.zoom_to(camera.viewport.width / found.size_in[0])
    camera.look_at((2.5, 2.7))
    player.app.redraw()
    player.settle()
    return player


def pointing(player):
    x, y = player.pixel("Hero")
    for frame in range(FRAMES):
        yield motion((x + 150 * np.cos(frame / 20), y + 100 * np.sin(frame / 20)))


def dragging(player):
    player.pull("Hero", (2.6, 2.4))
    yield from pointing(player)


@needs_data
@pytest.mark.parametrize("gesture", [pointing, dragging, panning, zooming])
def test_a_frame_with_fog(tmp_path, gesture):
    means = {False: [], True: []}
    for fog in (False, True) * 2:
        player = in_the_tower(tmp_path, fog)
        means[fog].append(np.mean([frame_ms(player, event) for event in islice(gesture(player), 192)]))
    clear, fogged = min(means[False]), min(means[True])
    print(f"\n{gesture.__name__}: {fogged:.2f} ms with fog, {clear:.2f} ms without, ratio {fogged / clear:.2f}")
    assert fogged <= 1.5 * clear
