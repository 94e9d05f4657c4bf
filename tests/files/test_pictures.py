import io
import random

import numpy as np
import pytest
from PIL import ExifTags, Image

from game.files.pictures import decode_picture, picture_warning, read_picture
from game.files.problems import BadFile
from game.render.terrain.background import picture_at

PIXELS = np.random.default_rng(1).integers(0, 256, (40, 60, 3), np.uint8)
# How a camera stores an upright picture under each orientation.
STORED = {
    1: PIXELS,
    2: PIXELS[:, ::-1],
    3: PIXELS[::-1, ::-1],
    4: PIXELS[::-1],
    5: PIXELS.swapaxes(0, 1),
    6: np.rot90(PIXELS),
    7: PIXELS[::-1, ::-1].swapaxes(0, 1),
    8: np.rot90(PIXELS, -1),
}


def saved(path, pixels=PIXELS, **keys):
    Image.fromarray(pixels).save(path, **keys)
    return path


def oriented(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


@pytest.mark.parametrize("orientation", STORED)
def test_a_photograph_is_turned_upright(tmp_path, orientation):
    path = saved(tmp_path / "map.png", STORED[orientation], exif=oriented(orientation))
    assert np.array_equal(read_picture(path), PIXELS)


def test_a_jpeg_is_turned_too_and_damaged_notes_do_no_harm(tmp_path):
    assert read_picture(saved(tmp_path / "turned.jpg", STORED[6], exif=oriented(6))).size == (60, 40)
    assert read_picture(saved(tmp_path / "noted.jpg", exif=b"Exif\0\0nonsense")).size == (60, 40)


def test_sixteen_bit_greys_keep_their_shades(tmp_path):
    path = saved(tmp_path / "map.png", np.array([[0, 257, 128 * 257, 65535]], np.uint16))
    assert np.asarray(read_picture(path)).tolist() == [[[level] * 3 for level in (0, 1, 128, 255)]]


@pytest.mark.parametrize(("alpha", "mode"), [(255, "RGB"), (100, "RGBA")])
def test_transparency_is_kept_only_where_there_is_some(tmp_path, alpha, mode):
    assert read_picture(saved(tmp_path / "map.png", np.full((2, 2, 4), alpha, np.uint8))).mode == mode


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".gif"])
def test_a_picture_is_either_drawn_or_warned_of(tmp_path, suffix):
    path = saved(tmp_path / f"map{suffix}")
    assert picture_warning(str(path)) is None and picture_at(str(path))
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert "damaged" in picture_warning(str(path)) and picture_at(str(path)) is None


def test_another_format_is_warned_of_and_not_drawn(tmp_path):
    path = str(saved(tmp_path / "map.tiff"))
    assert "not a PNG, JPEG, WebP or GIF" in picture_warning(path) and picture_at(path) is None


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp", ".gif"])
def test_a_mangled_picture_is_read_or_refused(tmp_path, suffix):
    dice, whole = random.Random(1), saved(tmp_path / f"map{suffix}", PIXELS[:8, :8], exif=oriented(6)).read_bytes()
    outcomes = set()
    for _ in range(60):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            outcomes.add(decode_picture(io.BytesIO(data))[0].mode[:3])
        except BadFile:
            outcomes.add("refused")
    assert outcomes == {"RGB", "refused"}
