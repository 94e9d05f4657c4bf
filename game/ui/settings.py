"""What the window remembers from one day to the next."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from game.files.text import BadFile, read_text, write_whole
from game.folders import home


@dataclass(frozen=True, slots=True)
class Settings:
    scale: float = 0.0
    """The size of the controls; 0 follows the window's size."""
    pixels_per_inch: float = 96.0
    """Of the real screen, for the view in which an inch is an inch."""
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


def settings_file() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    """Whatever is missing, damaged or out of range has its default."""
    try:
        stored = json.loads(read_text(settings_file(), 100_000))
    except (BadFile, ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        return Settings()
    sound = {f.name: stored[f.name] for f in fields(Settings) if _fits(f.name, stored.get(f.name), f.default)}
    values: dict[str, Any] = {name: tuple(it) if isinstance(it, list) else it for name, it in sound.items()}
    return Settings(**values)


def _fits(name: str, value: object, default: object) -> bool:
    if name == "window" and default is None:
        return isinstance(value, list) and len(value) == 2 and all(_fits(name, length, 0) for length in value)
    if type(value) is not type(default) and (type(value), type(default)) != (int, float):
        return False
    return not isinstance(value, int | float) or name not in RANGES or RANGES[name][0] <= value <= RANGES[name][1]


def save_settings(settings: Settings) -> None:
    """Raises BadFile."""
    write_whole(settings_file(), json.dumps(asdict(settings), indent=2).encode())
