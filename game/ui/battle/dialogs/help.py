"""F1: the controls, and the rules of the game in play."""

from functools import partial

from game.ui.battle.battle_context import BattleContext
from game.ui.kit import Action, Column, Dialog, draw_keys, styles

SOURCES = {
    "author": "The author's own rule.",
    "core": "A rule of the core game that these rules rest on.",
    "ruling": "Our ruling, where the rules are silent.",
}

_CONTROLS = {
    "Moving": (
        ("Drag the piece", "Move it. Drag it again, before any die is rolled, to go farther."),
        ("Space, Backspace", "During a drag, add or remove a waypoint. A right click adds one too."),
        ("Click shaded ground", "Go there by the safest way. Red ground draws an attack."),
        ("V", "Choose between walking, flying, swimming, burrowing and climbing."),
        ("Q, E, or the gold knob", "Turn. So does Shift+wheel; Ctrl+wheel turns by one degree."),
        ("Alt", "Hold it to stop snapping."),
        ("W", "Withdraw: choose it before you drag."),
        ("A, or drag a box", "Select a group that may move together."),
    ),
    "Acting": (
        ("Click an enemy", "Attack it, or move into reach of it. Point at it first to see the odds."),
        ("Enter", "The gold button: make the best safe attack, or else end the go."),
        ("P", "Pass, or end the go, without attacking."),
        ("1 to 9", "The other buttons of the bottom bar: abilities, spells, rallying, declarations."),
        ("H", "Stand by until the next turn or until attacked; hold an attack of opportunity."),
        ("O", "Standing orders: advance in formation, hold and shoot, attack that, follow."),
        ("Shift+H, Shift+S", "For the rest of the turn: all hold, or let the computer play."),
        ("S", "Ask what the computer would do."),
        ("Esc", "Cancel, or skip an animation."),
    ),
    "Looking": (
        ("Right drag, arrows", "Pan. The wheel zooms, and so do + and -."),
        ("0, Home, C", "Fit the table, fit the pieces, centre on the piece whose go it is."),
        ("Right click a piece", "Keep its card open, and shade where it can go."),
        ("M", "Measure."),
        ("R, Shift+R", "Show or hide reach and arcs, and the ground that can be reached."),
        ("T, Shift+T", "Show where the enemy can strike next, and each piece's last move."),
        ("Click a log line", "Why? The rule, with its measurements on the table. Y does it for a refusal."),
        ("L, F11, Ctrl+1", "Hide the side panel. Full screen. One inch to the inch."),
    ),
    "The battle": (
        ("G", "The game master's hand: move, change, add or remove any piece."),
        ("Ctrl+D", "Roll any dice, off the record."),
        ("Ctrl+T", "The players' window, for a television. U with the hand hides or reveals a piece."),
        ("Ctrl+Z, Ctrl+Y", "Undo and redo."),
        ("Ctrl+S, Ctrl+O", "Save and open. Every order is autosaved as well."),
        ("Ctrl+P", "Give a side to the computer or take it back; use real dice."),
        ("Ctrl+Shift+R, Ctrl+E", "Replay the battle. Write its report."),
    ),
}


def show_help(context: BattleContext, rules: bool = False) -> None:
    other = Action("Controls" if rules else "Rules", partial(show_help, context, not rules))
    title = f"Rules: {context.rules.title}" if rules else "Controls"
    body = partial(_draw_rules, context) if rules else partial(draw_keys, _CONTROLS)
    context.app.open(Dialog(title, body, [other, Action("Close", None, key="f1", primary=True)], width=800))


def _draw_rules(context: BattleContext, column: Column) -> None:
    for rule in context.rules.rulebook.values():
        row = column.take(22, 0)
        column.ui.text(rule.title, row, styles.ACCENT, bold=True)
        column.ui.text(SOURCES[rule.source].rstrip("."), row, styles.MUTED, 12, align="right")
        column.paragraph(rule.text)
        column.space(4)
