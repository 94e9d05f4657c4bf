"""What differs between the desktops of Linux, Windows and macOS."""

import os
import sys
from pathlib import Path

import platformdirs
import pygame

Size = tuple[int, int]

_USUAL = (1280, 720)
_BARS = 80
_SDL_HINTS = {
    "SDL_IME_SUPPORT_EXTENDED_TEXT": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    # Windows then measures the window and the pointer in points, as macOS does.
    "SDL_WINDOWS_DPI_SCALING": "1",
    # The players' window must stay up on the television while the game master works in the other.
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",
    # Cmd+W closes the window on macOS, and that alone must not also ask to quit.
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",
}


def is_mac() -> bool:
    return sys.platform == "darwin"


def set_hints() -> None:
    """To be called before the display is started."""
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)


def window_size(screen: Size, remembered: Size | None) -> Size:
    """Most of the screen, at most twice as wide as it is tall, with room for a title bar and a task bar."""
    width, height = screen
    usual_height = max(_USUAL[1], height * 85 // 100)
    wanted = remembered or (max(_USUAL[0], min(width * 9 // 10, 2 * usual_height)), usual_height)
    return (min(wanted[0], width), min(wanted[1], height - _BARS))


def screen_size() -> Size:
    """Of the main screen, in points."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if sys.platform == "win32":
        import ctypes

        # This is the one size that SDL gives in pixels there.
        density = ctypes.windll.user32.GetDpiForSystem() / 96
        width, height = int(width / density), int(height / density)
    return (width, height)


def in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """A pointer's event with its place in the surface's pixels, of which there are `density` to a point."""
    if density == 1 or not hasattr(event, "pos"):
        return event
    x, y = event.pos
    return pygame.Event(event.type, event.dict | {"pos": (round(x * density), round(y * density))})


def user_folders() -> dict[str, Path]:
    """Those that exist, wherever the system keeps them and whatever it calls them."""
    folders = {
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    return {name: folder for name, folder in folders.items() if folder.is_dir()}


def starting_folder() -> Path:
    """The working folder, or Documents for a download, which starts in a folder that means nothing to its user."""
    return user_folders().get("Documents", Path.home()) if getattr(sys, "frozen", False) else Path.cwd()


def drives() -> list[Path]:
    """The roots of the disks. None is opened, since one that is empty or far away would keep the window waiting."""
    if sys.platform == "win32":
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
        return [Path(f"{chr(ord('A') + number)}:\\") for number in range(26) if present >> number & 1]
    else:  # noqa: RET505 (The type checker tells the systems apart only by if and else.)
        mounts = (
            [Path("/Volumes")] if is_mac() else [Path(media, Path.home().name) for media in ("/media", "/run/media")]
        )
        return [Path("/"), *(disk for folder in mounts for disk in sorted(folder.glob("[!.]*")))]


def clipboard_text() -> str:
    """Empty if the clipboard holds anything but text, or cannot be read."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
