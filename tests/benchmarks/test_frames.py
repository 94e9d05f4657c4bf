"""What the table and its counters cost a frame at 1920x1080, against a loop that only blits.

The bare loop blits a background and one cached sprite for each counter in view, at the size that it has in that
frame. Each frame is followed by its own bare loop, and both are timed by the thread's processor clock.
"""

import math
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.board.battlefield import Background
from game.geometry.shapes import Pose
from game.render.pieces.appearance import appearance_of
from game.render.pieces.counters import sprite
from tests.render.samples import Easel, host

SCREEN = (1920, 1080)
FRAMES = 256


@pytest.fixture(autouse=True)
def processor_budget(monkeypatch):
    """The painter's time budget runs on the same clock, or a busy machine would make it do less and look faster."""
    monkeypatch.setattr(time, "perf_counter", time.thread_time)


def panning(easel, frame):
    """Wide circles at 24 pixels a frame, twice as close as the whole table, so that new ground keeps coming."""
    if frame == 0:
        easel.camera.zoom(2)
        easel.settle()
    easel.camera.pan(24 * math.cos(frame / 18), 14 * math.sin(frame / 18))


def sliding(easel, frame):
    """The whole table, with every counter in view."""
    easel.camera.pan(6 * math.cos(frame / 18), 4 * math.sin(frame / 18))


def spinning(easel, frame):
    """A new scale in every frame, from the whole table to twice as close and back."""
    easel.camera.zoom(1.0175 if frame % 80 < 40 else 1 / 1.0174, (900, 500))


def notching(easel, frame):
    """A notch of the wheel in every eighth frame, four in and four out, with the picture sharpening between."""
    if frame % 8 == 0:
        easel.camera.zoom(1.2 if frame % 64 < 32 else 1 / 1.19, (900, 500))


def dragging(_easel, frame):
    """Returns the ghost's pose, which turns in every frame."""
    return Pose(30 + 9 * math.cos(frame / 30), 30 + 9 * math.sin(frame / 30), frame * 1.7 % 360)


class BareLoop:
    def __init__(self, easel):
        self._easel, self._surface, self._background = easel, easel.surface.copy(), easel.surface.copy()
        pieces = list(easel.board.on_table())
        self._looks = [appearance_of(easel.board.field, piece) for piece in pieces]
        self._at = np.array([piece.at for piece in pieces])
        self._sprites = {}

    def cost_ms(self):
        camera = self._easel.camera
        side_px = round(4 * camera.scale)
        if side_px not in self._sprites:
            self._sprites[side_px] = [sprite(look, side_px).copy() for look in self._looks[:12]]
        sprites, places = self._sprites[side_px], self._at * camera.scale + camera.origin
        seen = places[((places > -side_px / 2) & (places < np.add(SCREEN, side_px / 2))).all(axis=1)] - side_px / 2
        blits = [(sprites[number % 12], place) for number, place in enumerate(seen.astype(int).tolist())]
        began = time.thread_time()
        self._surface.blit(self._background, (0, 0))
        for picture, place in blits:
            self._surface.blit(picture, place)
        return (time.thread_time() - began) * 1000


def frame_ms(easel, gesture, frame):
    held = next(iter(easel.board.on_table()))
    pose = gesture(easel, frame)
    began = time.thread_time()
    easel.frame(without=[held.name] if pose else ())
    if pose:
        easel.painter.piece(easel.surface, easel.camera, easel.board.field, held.moved_to(pose), 0.8)
    easel.painter.scale_bar(easel.surface, easel.camera)
    return (time.thread_time() - began) * 1000


def opened(board):
    easel = Easel(board, SCREEN, always_sharp=False)
    easel.settle()
    return easel


@pytest.mark.parametrize(
    ("count", "gesture"),
    [(200, dragging), (200, panning), *((2000, each) for each in (dragging, sliding, panning, spinning, notching))],
)
def test_a_frame(count, gesture):
    easel = opened(host(count))
    bare = BareLoop(easel)
    frames, bares = np.array([(frame_ms(easel, gesture, frame), bare.cost_ms()) for frame in range(FRAMES)]).T
    median, worst = np.percentile(frames, (50, 99))
    print(
        f"\n{gesture.__name__}, {count:,} counters: {median:.2f} ms against {np.median(bares):.2f} ms bare,"
        f" ratio {median / np.median(bares):.2f}; 99th percentile {worst:.2f} ms, {worst / median:.2f} of the median;"
        f" sharp {easel.settle()} frames later"
    )
    assert median <= 3 * np.median(bares)
    assert count < 2000 or worst <= 3 * median


@pytest.fixture(scope="module")
def large_picture(tmp_path_factory):
    path = tmp_path_factory.mktemp("map") / "map.jpg"
    Image.fromarray(np.random.default_rng(1).integers(0, 255, (432, 768, 3), np.uint8)).resize((6144, 3456)).save(path)
    return str(path)


@pytest.mark.parametrize("gesture", [panning, spinning, notching])
def test_a_large_picture(large_picture, gesture):
    board = host(20, size=(96, 54), background=Background(large_picture, (96, 54)))
    easels = [opened(replace(board, field=replace(board.field, background=None))), opened(board)]
    costs = np.array([[frame_ms(easel, gesture, frame) for easel in easels] for frame in range(FRAMES)])
    without, pictured = costs.mean(axis=0)
    print(
        f"\n{gesture.__name__}: a mean of {pictured:.2f} ms with a 6144x3456 picture, {without:.2f} ms without;"
        f" ratio {pictured / without:.2f}"
    )
    assert pictured <= 3 * without


def tour(count):
    """Fills every cache: each zoom from the farthest to the closest, painted sharp at two places."""
    easel = Easel(host(count), SCREEN)
    while easel.camera.scale < 399:
        easel.frame()
        easel.camera.pan(700, 0)
        easel.frame()
        easel.camera.pan(-700, 0)
        easel.camera.zoom(1.3)
    print(next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")))


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
@pytest.mark.parametrize(("count", "most_mb"), [(200, 300), (2000, 500)])
def test_memory(count, most_mb):
    script = f"from tests.benchmarks.test_frames import tour; tour({count})"
    peak_mb = (
        float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split()[-2]) / 1024
    )
    print(f"\n{count:,} counters at every zoom: at most {peak_mb:.0f} MB")
    assert peak_mb < most_mb
