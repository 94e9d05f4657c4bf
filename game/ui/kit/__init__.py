"""The window's controls. They are immediate-mode: a screen draws them each frame, which registers them for input."""

# ruff: noqa: F401 (All that is imported here is for the screens to import.)
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas, closing
from game.ui.kit.controls import Action, Pixel, Run
from game.ui.kit.creature_list import CreatureList, pick_creature
from game.ui.kit.desktop import clipboard_text
from game.ui.kit.dialog import (
    Dialog,
    before_discarding,
    cancel_action,
    confirm,
    draw_frame,
    draw_keys,
    message,
    question,
    show_problems,
    submit_or_reopen,
)
from game.ui.kit.fields import Choice, Field, Number, Switch, Text
from game.ui.kit.file_dialog import choose_file
from game.ui.kit.form import Form, Row, Values, ask
from game.ui.kit.input_router import InputRouter
from game.ui.kit.keys import key_label, shortcut
from game.ui.kit.layout import Column, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.list_box import ListBox
from game.ui.kit.menu import Menu, tabs, toolbar
from game.ui.kit.scroll import Scroll
from game.ui.kit.styles import ROW
from game.ui.kit.text_box import TextBox
