"""The window: its loop, its controls and its screens."""


def open_window(file: str | None, free: bool = False) -> int:
    """Runs the window until it is closed, and returns the exit status.

    It opens on the start screen, or on `file`: a save, a scenario or a built-in one's stem. With `free`, a scenario
    opens on the free table, to be deployed before it begins.
    """
    from game.ui.loop import run

    return run(file, free)
