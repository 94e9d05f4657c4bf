"""Noise that depends only on the place, so that the table looks the same however it is panned or zoomed."""

import math
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.render.camera import Region

Floats = NDArray[np.float64]

_PERIOD = 128


def chances(columns: NDArray[np.int_], rows: NDArray[np.int_], salt: int = 0) -> Floats:
    """Three numbers from 0 up to 1 for each cell of a lattice."""
    return _chance_sheet()[:, (columns + 17 * salt) % _PERIOD, (rows + 43 * salt) % _PERIOD]


def lattice(region: Region, step_x: float, step_y: float) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """The column and row of each cell that touches `region`, with one to spare all round, row by row."""
    left, top, right, bottom = region
    columns = np.arange(math.floor(left / step_x) - 1, math.floor(right / step_x) + 2)
    rows = np.arange(math.floor(top / step_y) - 1, math.floor(bottom / step_y) + 2)
    return np.tile(columns, len(rows)), np.repeat(rows, len(columns))


def scatter(region: Region, spacing_in: float, jitter: float, salt: int) -> tuple[Floats, Floats, Floats]:
    """Points spread evenly over `region`, as x, y and a number from 0 up to 1 for each."""
    columns, rows = lattice(region, spacing_in, spacing_in * 0.87)
    across, down, variety = chances(columns, rows, salt)
    xs = (columns + rows % 2 / 2 + (across - 0.5) * jitter) * spacing_in
    return xs, (rows + (down - 0.5) * jitter) * spacing_in * 0.87, variety


def clouds(xs: Floats, ys: Floats) -> Floats:
    """Smooth noise of deviation about 1, for every x with every y. Its blotches are about ten units wide."""
    sheet = _cloud_sheet()
    for axis, places in enumerate((xs, ys)):
        before = np.floor(places).astype(int)
        share = np.expand_dims(places - before, 1 - axis)
        sheet = sheet.take(before, axis, mode="wrap") * (1 - share) + sheet.take(before + 1, axis, mode="wrap") * share
    return sheet


@cache
def grain(size_px: int) -> Surface:
    """Specks just short of white, to multiply a picture by. It tiles."""
    specks = np.random.default_rng(3).normal(size=(size_px, size_px))
    specks = specks + 0.6 * np.roll(specks, 1, 0) + 0.6 * np.roll(specks, 1, 1)
    levels = np.clip(244 + 3.6 * specks, 0, 255).astype(np.uint8)
    sheet = Surface((size_px, size_px), 0, 32)
    pygame.surfarray.blit_array(sheet, np.dstack([levels] * 3))
    return sheet


@cache
def _chance_sheet() -> Floats:
    return np.random.default_rng(7).random((3, _PERIOD, _PERIOD))


@cache
def _cloud_sheet() -> Floats:
    waves = np.fft.fftfreq(_PERIOD) * _PERIOD
    frequency = np.hypot(waves[:, None], waves[None, :])
    spectrum = np.fft.fft2(_chance_sheet()[0] - 0.5) * np.exp(-((frequency / 34) ** 2)) / (3 + frequency) ** 1.35
    sheet = np.fft.ifft2(spectrum).real
    return np.asarray((sheet - sheet.mean()) / sheet.std())
