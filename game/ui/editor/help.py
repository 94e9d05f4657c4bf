"""F1: the editor's controls."""

from functools import partial

from game.ui.kit import Action, Dialog, InputRouter, draw_keys

_CONTROLS = {
    "Pieces": (
        ("Ctrl+F", "Search the bestiary. Enter puts the marked creature at its home edge."),
        ("1 to 6", "Choose the side for new pieces."),
        ("H, P", "Add a ready hero. Put down a party or an army from your library."),
        ("Ctrl+C, Ctrl+X", "Copy or cut, for this or another battlefield."),
        ("Ctrl+V", "Paste pieces, or a stat block."),
        ("Q, E, or the gold knob", "Turn. So does Shift+wheel; Ctrl+wheel turns by one degree."),
        ("Shift+click, Ctrl+A", "Add a piece to the selection or take it out. Select every piece."),
        ("L, Shift+L", "Line up, with small gaps or touching."),
        ("Alt", "Hold it to stop snapping."),
    ),
    "Pieces and terrain": (
        ("Ctrl+D, F2, Del", "Duplicate, rename, delete."),
        ("Esc", "Stop using the tool, or clear the selection."),
    ),
    "The table": (
        ("Right drag, arrows", "Pan. The wheel zooms, and 0 fits the table."),
        ("M", "Measure."),
    ),
    "The battlefield": (
        ("Ctrl+Z, Ctrl+Y", "Undo and redo."),
        ("Ctrl+S, Ctrl+O", "Save and open."),
        ("B, F5", "Check the balance. Play."),
    ),
}


def show_help(host: InputRouter) -> None:
    host.open(Dialog("Controls", partial(draw_keys, _CONTROLS), [Action("Close", None, "f1", primary=True)], 760))
