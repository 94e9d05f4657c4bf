"""The window's settings, and the file that stores them."""

import json
import time
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from game.files.disk import read_text, write_whole
from game.files.paths import exists, is_file
from game.files.problems import bad_file
from game.folders import home
from game.frozen import frozen


@frozen
class Settings:
    scale: float = 0.0
    """The size of the controls; 0 follows the window's size."""
    pixels_per_inch: float = 96.0
    """The window's points to an inch of the real screen, for the view in which an inch is an inch."""
    animation_speed: float = 1.0
    """0 turns animation off."""
    pace: float = 1.0
    """How quickly the computer plays."""
    window: tuple[int, int] | None = None
    """None until the window has first been closed."""
    full_screen: bool = False


RANGES: dict[str, tuple[float, float]] = {
    "scale": (0, 4),
    "pixels_per_inch": (10, 600),
    "animation_speed": (0, 100),
    "pace": (0.1, 1000),
    "window": (320, 16384),
}


PACES = {0.5: "Slow", 1.0: "Normal", 3.0: "Fast", 100.0: "Fastest"}


def settings_file() -> Path:
    return home() / "settings.json"


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each problem. Whatever is missing, damaged or out of range has its default."""
    if (stored := _stored()) is None:
        return Settings(), [f"{settings_file()} cannot be read, so the usual settings are used."]
    defaults = {field.name: field.default for field in fields(Settings)}
    given = {name: value for name, value in stored.items() if name in defaults and value != defaults[name]}
    sound = {name: value for name, value in given.items() if _fits(name, value, defaults[name])}
    values: dict[str, Any] = {name: tuple(it) if isinstance(it, list) else it for name, it in sound.items()}
    unused = ", ".join(name[:40] for name in stored if name not in sound and (name in given or name not in defaults))
    return Settings(**values), [f"In {settings_file()}, these could not be used: {unused[:200]}."] if unused else []


def _stored() -> dict[str, Any] | None:
    """None if there is a file but it cannot be read."""
    try:
        stored = json.loads(read_text(settings_file(), 100_000)) if exists(settings_file()) else {}
    except (ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None


def _fits(name: str, value: object, default: object) -> bool:
    if name == "window" and default is None:
        return isinstance(value, list) and len(value) == 2 and all(_fits(name, length, 0) for length in value)
    if type(value) is not type(default) and (type(value), type(default)) != (int, float):
        return False
    return not isinstance(value, int | float) or name not in RANGES or RANGES[name][0] <= value <= RANGES[name][1]


def save_settings(changes: Mapping[str, Any]) -> None:
    """Leaves the file's other keys as they are. An unreadable file is first set aside. Raises BadFile."""
    path, stored = settings_file(), _stored()
    if stored is None and is_file(path):
        try:
            path.rename(path.with_name(f"settings-unreadable-{time.strftime('%Y%m%d-%H%M%S')}.json"))
        except OSError as error:
            raise bad_file(f"Cannot set the file aside: {error.strerror}.", path) from error
    write_whole(path, json.dumps({**(stored or {}), **changes}, indent=2).encode())
