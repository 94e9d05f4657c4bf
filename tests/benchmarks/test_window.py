"""Whole frames of the battle screen at 1920x1080: the event, the rules' preview, the table and every panel.

The bare loop blits a window-sized background and one cached sprite for each counter in view, at the size that it
has in that frame. Each frame is followed by its own bare loop, and both are timed by the thread's processor clock.
"""

import math
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.engine.match import Match
from game.engine.orders import Begin, End
from game.render.pieces.appearance import appearance_of
from game.render.pieces.counters import sprite
from game.rules import DEFAULT
from tests.fields import HULK, foe, table, unit
from tests.ui.battle.player import Player

SCREEN = (1920, 1080)
FRAMES = 400
SPACING_IN = 7


def host(count):
    """Two armies in loose ranks. The first to act stands between them, within a move of several enemies."""
    across = math.ceil(math.sqrt(count * 1.8))
    ranks = math.ceil(count / across / 2)
    middle_x, middle_y = SPACING_IN * (across + 1) / 2, SPACING_IN * (ranks + 1.5)
    entries = [unit("Van", middle_x, middle_y, creature=HULK, acts_on=20)]
    for number in range(count - 1):
        rank, file = divmod(number // 2, across)
        x, depth_in = SPACING_IN * (file + 1), SPACING_IN * (rank + 1.5)
        if number % 2:
            entries.append(unit(f"Blue {number}", x, middle_y + depth_in, creature=HULK))
        else:
            entries.append(foe(f"Red {number}", x, middle_y - depth_in, 180, HULK))
    match = Match(DEFAULT, table(*entries, size=(2 * middle_x, 2 * middle_y)))
    match.give(Begin())
    return match


def opened(count):
    player = Player(host(count), SCREEN)
    player.context.camera.fit()
    player.app.redraw()
    player.settle()
    return player


def motion(pixel):
    return pygame.Event(pygame.MOUSEMOTION, pos=(round(pixel[0]), round(pixel[1])), rel=(0, 0), buttons=(0, 0, 0))


def dragging(player):
    """Round and round, against friends, through the enemy's reach and past the allowance."""
    x, y = player.piece("Van").at
    player.pull("Van", (x + 5, y))
    for frame in range(FRAMES):
        radius_in = 9 + 5 * math.sin(frame / 47)
        point = (x + radius_in * math.cos(frame / 20), y + radius_in * math.sin(frame / 20))
        yield motion(player.context.camera.to_screen(point))
    assert player.shows("used")


def panning(player):
    x, y = player.context.camera.viewport.center
    player.press((x, y), pygame.BUTTON_RIGHT)
    for frame in range(FRAMES):
        yield motion((x + 110 * math.sin(frame / 18), y + 70 - 70 * math.cos(frame / 18)))


def zooming(player):
    """A notch of the wheel in every eighth frame, four in and four out, with the picture sharpening between."""
    player.move((700, 400))
    for frame in range(FRAMES):
        clicks = 0 if frame % 8 else 1 if frame % 64 < 32 else -1
        yield pygame.Event(pygame.MOUSEWHEEL, x=0, y=clicks, precise_x=0.0, precise_y=clicks, flipped=False)


class BareLoop:
    def __init__(self, player):
        board = player.match.board
        self._camera = player.context.camera
        self._surface, self._background = player.app.surface.copy(), player.app.surface.copy()
        self._looks = [appearance_of(board.field, piece) for piece in board.on_table()][:12]
        self._at = np.array([piece.at for piece in board.on_table()])
        self._sprites = {}

    def cost_ms(self):
        camera = self._camera
        side_px = round(4 * camera.scale)
        if side_px not in self._sprites:
            self._sprites[side_px] = [sprite(look, side_px).copy() for look in self._looks]
        sprites, places = self._sprites[side_px], self._at * camera.scale + camera.origin
        view = camera.viewport.inflate(side_px, side_px)
        seen = places[((places > view.topleft) & (places < view.bottomright)).all(axis=1)] - side_px / 2
        blits = [(sprites[number % 12], place) for number, place in enumerate(seen.astype(int).tolist())]
        began = time.thread_time()
        self._surface.blit(self._background, (0, 0))
        for picture, place in blits:
            self._surface.blit(picture, place)
        return (time.thread_time() - began) * 1000


def frame_ms(player, event):
    began = time.thread_time()
    player.app.handle(event)
    player.frame()
    return (time.thread_time() - began) * 1000


@pytest.mark.parametrize(("count", "gesture"), [(200, dragging), (2000, dragging), (2000, panning), (2000, zooming)])
def test_a_frame(count, gesture):
    player = opened(count)
    bare = BareLoop(player)
    frames, bares = np.array([(frame_ms(player, event), bare.cost_ms()) for event in gesture(player)]).T
    median, worst = np.percentile(frames, (50, 99))
    print(
        f"\n{gesture.__name__}, {count:,} counters: {median:.2f} ms against {np.median(bares):.2f} ms bare,"
        f" ratio {median / np.median(bares):.2f}; 99th percentile {worst:.2f} ms, {worst / median:.2f} of the median"
    )
    assert median <= (2 if gesture is dragging else 3) * np.median(bares)
    # The bound on the slowest frames is set for the large battle.
    assert count < 2000 or worst <= 3 * median


def test_an_idle_window(monkeypatch):
    player, paints = opened(200), []
    player.point_at("Van")
    player.settle()
    monkeypatch.setattr(player.app, "paint", lambda *_: paints.append(1))
    for _ in range(600):
        player.frame()
    print(f"\nidle: {len(paints)} of 600 frames drawn")
    assert not paints


def tour(count):
    """Every gesture, some orders, and each zoom from the farthest to the closest."""
    player = opened(count)
    for gesture in (dragging, panning, zooming):
        for event in gesture(player):
            frame_ms(player, event)
        player.release(button=1 if gesture is dragging else 3)
    for _ in range(30):
        player.context.give(End(player.match.prompt.piece))
        player.frame()
    while player.context.camera.scale < 399:
        player.wheel((700, 400), 2)
        player.settle()
    print(next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")))


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
@pytest.mark.parametrize(("count", "most_mb"), [(200, 300), (2000, 500)])
def test_memory(count, most_mb):
    script = f"from tests.benchmarks.test_window import tour; tour({count})"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    peak_mb = float(output.split()[-2]) / 1024
    print(f"\nthe window with {count:,} counters: at most {peak_mb:.0f} MB")
    assert peak_mb < most_mb
