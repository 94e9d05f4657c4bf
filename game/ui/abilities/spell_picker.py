"""The searchable list of built-in spells."""

from collections.abc import Callable

from game.board import bounds
from game.board.creature import Creature
from game.board.effects import Ability
from game.engine.ruleset import Ruleset
from game.files.creatures import SpellEntry
from game.files.creatures.spell_list import ListedSpell, find_spell, listed_spells
from game.files.text import key
from game.rules.common.effects.describing import describe_ability
from game.rules.common.names import capitalised
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    ListBox,
    Number,
    TextBox,
    cancel_action,
    closing,
    cut_right,
    cut_top,
    draw_frame,
    styles,
    submit_or_reopen,
)


class SpellPicker:
    """`then` is given the spell as `caster` would cast it, and may refuse it with a ValueError."""

    def __init__(
        self,
        app: App,
        rules: Ruleset,
        caster: Creature,
        then: Callable[[Ability], object],
        verb: str,
        other: Action,
        counts_uses: bool = True,
    ) -> None:
        self._app, self._rules, self._caster = app, rules, caster
        self._then, self._verb, self._other = then, verb, other
        self._all = _spells_for(caster)
        self._search = TextBox(placeholder="Search by name or energy", changed=lambda _: self._refresh(), retyped=True)
        classes = sorted({name for spell in self._all for name in spell.classes})
        self._class = Choice("class", "Class", "", {"": "Any class"} | {name: name.capitalize() for name in classes})
        self._class.edited = self._refresh
        level = Number("level", "Caster level", None, *bounds.LEVEL, optional=True)
        uses = Number("uses", "Uses", 1, *bounds.USES, optional=True, placeholder="no limit")
        self._level, self._form = level, Form([(level, uses.when(lambda: counts_uses))])
        self._refresh()

    def open(self) -> None:
        self._app.open(self)
        self._app.focus = self._search

    def _refresh(self) -> None:
        words = key(self._search.text).split()
        found = [
            spell
            for spell in self._all
            if self._class.value in ("", *spell.classes)
            and all(word in key(f"{spell.name} {spell.keys.get('energy', '')}") for word in words)
        ]
        found.sort(key=lambda spell: not key(self._name(spell)).startswith(" ".join(words)))
        self._found, self._error = ListBox(found, next(iter(found), None)), ""

    def _name(self, spell: ListedSpell) -> str:
        return spell.name.removeprefix("Old-school ").capitalize() if self._caster.is_old_school else spell.name

    def _made(self, spell: ListedSpell) -> Ability:
        return SpellEntry(name=self._name(spell), **self._form.peek()).spell(self._caster)

    def _finish(self) -> None:
        if (spell := self._found.chosen) and self._form.values() is not None:
            self._error = submit_or_reopen(self._app, self, lambda: self._then(self._made(spell)))

    def draw(self, ui: Canvas) -> None:
        finish = Action(self._verb, self._finish, enabled=bool(self._found.chosen), primary=True)
        actions = [closing(ui.host, self, self._other), cancel_action(ui.host, self), finish]
        rect = draw_frame(ui, f"A spell for {self._caster.name}", (ui.px(760), ui.px(420)), actions)
        self._draw_chosen(Column(ui, cut_right(rect, ui.px(300), ui.px(18))))
        row = cut_top(rect, ui.px(styles.ROW), ui.px(6))
        self._class.draw(ui, cut_right(row, ui.px(120), ui.px(6)))
        self._search.draw(ui, row, "Search")
        self._found.bind_arrows(ui)
        for spell, row, area in self._found.rows(ui, rect, 28, self._name):
            area.double = self._finish
            level = spell.classes.get(self._class.value, spell.spell_level)
            ui.text_at_right(f"level {level}" if level else "", row)
            ui.text(area.label, row, styles.ACCENT if area.on else styles.TEXT)

    def _draw_chosen(self, column: Column) -> None:
        least = self._found.chosen.least_caster_level if self._found.chosen else 1
        self._level.entry.placeholder = str(max(least, self._caster.casts_at))
        self._form.draw(column)
        if not (spell := self._found.chosen):
            column.paragraph("No spell matches.", styles.MUTED)
            return
        column.paragraph(self._name(spell), size=16, bold=True)
        column.paragraph(
            ", ".join(f"{name} {level}" for name, level in spell.classes.items()).capitalize(), styles.MUTED, 12
        )
        try:
            words = describe_ability(self._made(spell), self._rules.distance)
            column.paragraph(capitalised(words), size=13)
        except ValueError as error:
            column.paragraph(str(error), styles.BAD, 13)
        column.paragraph(self._error, styles.BAD, 13)


def _spells_for(caster: Creature) -> list[ListedSpell]:
    """By name. An old-school caster has the old form in place of the other."""
    forms = {name: find_spell(name, caster.is_old_school) or each for name, each in sorted(listed_spells().items())}
    wanted = [form for name, form in forms.items() if not (caster.is_old_school and listed_spells()[name].old_school)]
    return sorted(wanted, key=lambda form: form.old_school and not caster.is_old_school)
