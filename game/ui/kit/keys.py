"""Names for key presses, such as `ctrl+shift+z`, that hold on any keyboard layout."""

import string

import pygame

from game.ui.kit.desktop import is_mac

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI

NAMED_KEYS = {
    pygame.K_KP_ENTER: "enter",
    pygame.K_RETURN: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_KP_PLUS: "=",
    pygame.K_PLUS: "=",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_0: "0",
    **{pygame.K_F1 + number: f"f{number + 1}" for number in range(12)},
}
# SDL numbers the physical keys from A to Z and then from 1 to 0.
_BY_SCANCODE = dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A)) | {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
_LABELS = {"escape": "Esc", "delete": "Del", "pageup": "Page Up", "pagedown": "Page Down"}


def key_name(event: pygame.Event) -> str:
    """The key alone. One that types no Latin sign is named by its place, as on an English keyboard."""
    if event.key in NAMED_KEYS:
        return NAMED_KEYS[event.key]
    if 32 < event.key < 127:
        return chr(event.key).lower()
    return _BY_SCANCODE.get(getattr(event, "scancode", 0), "")


def shortcut(event: pygame.Event) -> str:
    """The key with its modifiers, Cmd counting as Ctrl; empty for a modifier alone or any other event."""
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or not (name := key_name(event)):
        return ""
    held = (("ctrl+", COMMAND), ("alt+", pygame.KMOD_ALT), ("shift+", pygame.KMOD_SHIFT))
    return "".join(word for word, bits in held if event.mod & bits) + name


def key_label(key: str) -> str:
    """A shortcut as it is printed on this computer's keys."""
    labels = _LABELS | ({"ctrl": "Cmd", "alt": "Option", "delete": "Delete"} if is_mac() else {})
    return "+".join(labels.get(part, part.capitalize()) for part in key.split("+"))
