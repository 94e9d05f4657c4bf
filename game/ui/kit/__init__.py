"""The window's controls. A screen draws them afresh from its own state, and drawing one makes it live."""

from game.ui.kit import look
from game.ui.kit.canvas import Canvas
from game.ui.kit.creature_list import CreatureList, pick_creature
from game.ui.kit.desk import Desk
from game.ui.kit.dialog import Dialog, confirm, draw_frame, message, show_problems
from game.ui.kit.entry import Entry
from game.ui.kit.fields import Choice, Field, Number, Switch, Text
from game.ui.kit.file_dialog import choose_file
from game.ui.kit.form import Form, Row, Values, ask
from game.ui.kit.keys import key_label, shortcut
from game.ui.kit.layout import Column, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.look import ROW
from game.ui.kit.menu import Menu, toolbar
from game.ui.kit.scroll import Scroll
from game.ui.kit.spots import Action, Pixel, Run, Spot

__all__ = [
    "ROW", "Action", "Canvas", "Choice", "Column", "CreatureList", "Desk", "Dialog", "Entry", "Field", "Form", "Menu",
    "Number", "Pixel", "Row", "Run", "Scroll", "Spot", "Switch", "Text", "Values", "ask", "choose_file", "columns",
    "confirm", "cut_bottom", "cut_left", "cut_right", "cut_top", "draw_frame", "key_label", "look", "message",
    "pick_creature", "shortcut", "show_problems", "toolbar",
]  # fmt: skip
