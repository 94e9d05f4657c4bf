"""The list of the editor's controls."""

from game.ui.kit import Column, Dialog, InputRouter, cut_left, key_label, styles

_KEYS = {
    "Pieces": (
        ("ctrl+f", "Search the bestiary; Enter puts the marked creature at its home edge"),
        ("1 to 6", "Choose the side for new pieces"),
        ("h", "Add a ready hero"),
        ("p", "Put down a party or an army from your library"),
        ("ctrl+c", "Copy, for this or another battlefield; with X, cut"),
        ("ctrl+v", "Paste pieces, or a stat block"),
        ("Q, E", "Turn by 15 degrees; also the handle, or Shift+wheel"),
        ("ctrl+wheel", "Turn by one degree"),
        ("shift+click", "Add a piece to the selection, or take it out"),
        ("ctrl+a", "Select every piece"),
        ("l", "Line up; with Shift, touching"),
        ("Alt", "Hold it to move and turn without snapping"),
    ),
    "Pieces and terrain": (
        ("ctrl+d", "Duplicate"),
        ("f2", "Rename"),
        ("delete", "Delete"),
        ("escape", "Stop using the tool, or clear the selection"),
    ),
    "The table": (
        ("Right-drag", "Pan; so do the middle button and the arrows"),
        ("Wheel", "Zoom; 0 fits the table"),
        ("m", "Measure"),
    ),
    "The battlefield": (
        ("ctrl+z", "Undo"),
        ("ctrl+y", "Redo"),
        ("ctrl+s", "Save"),
        ("b", "Check the balance"),
        ("f5", "Play"),
    ),
}


def show_keys(host: InputRouter) -> None:
    def body(column: Column) -> None:
        ui = column.ui
        for heading, rows in _KEYS.items():
            column.heading(heading)
            for key, meaning in rows:
                row = column.take(20, 0)
                ui.text(key_label(key) if key.islower() else key, cut_left(row, ui.px(110)), styles.ACCENT, 13)
                ui.text(meaning, row, size=13)
        column.space(6)

    host.open(Dialog("Controls", body, width=620))
