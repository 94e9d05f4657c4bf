"""The searchable list of built-in spells."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.board import bounds
from game.board.creature import Creature
from game.board.effects import Ability
from game.engine.refusal import Refusal
from game.engine.ruleset import Ruleset
from game.files.creatures import SpellEntry
from game.files.creatures.spell_list import ListedSpell, find_spell, listed_spells
from game.files.text import key
from game.rules.common.effects.describing import describe_ability
from game.ui.app import App
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    Number,
    Scroll,
    TextBox,
    cancel_action,
    cut_right,
    cut_top,
    draw_frame,
    styles,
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
        self._app, self._rules, self._caster, self._then, self._verb, self._other = (
            app,
            rules,
            caster,
            then,
            verb,
            other,
        )
        self._all = _spells_for(caster)
        self._search = TextBox(placeholder="Search by name or energy", changed=lambda _: self._refresh(), retyped=True)
        classes = sorted({name for spell in self._all for name in spell.classes})
        self._class = Choice("class", "Class", "", {"": "Any class"} | {name: name.capitalize() for name in classes})
        self._class.edited = self._refresh
        level = Number("level", "Caster level", None, *bounds.LEVEL, optional=True)
        uses = Number("uses", "Uses", 1, *bounds.USES, optional=True, placeholder="no limit")
        self._level, self._form = level, Form([(level, uses.when(lambda: counts_uses))])
        self._row_px = 1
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
        self._found = sorted(found, key=lambda spell: not key(self._name(spell)).startswith(" ".join(words)))
        self._chosen, self._scroll, self._error = next(iter(self._found), None), Scroll(), ""

    def _name(self, spell: ListedSpell) -> str:
        return spell.name.removeprefix("Old-school ").capitalize() if self._caster.is_old_school else spell.name

    def _made(self, spell: ListedSpell) -> Ability:
        return SpellEntry(name=self._name(spell), **self._form.peek()).spell(self._caster)

    def _step(self, step: int) -> None:
        if self._chosen:
            number = min(len(self._found) - 1, max(0, self._found.index(self._chosen) + step))
            self._chosen = self._found[number]
            self._scroll.reveal(number * self._row_px, (number + 1) * self._row_px)

    def _finish(self) -> None:
        if not self._chosen or self._form.values() is None:
            return
        self._app.dismiss(self)
        try:
            self._then(self._made(self._chosen))
        except (Refusal, ValueError) as error:
            self._error = str(error)
            self.open()

    def _leave(self) -> None:
        self._app.dismiss(self)
        if self._other.run:
            self._other.run()

    def draw(self, ui: Canvas) -> None:
        finish = Action(self._verb, self._finish, enabled=bool(self._chosen), primary=True)
        actions = [Action(self._other.label, self._leave, tip=self._other.tip), cancel_action(ui.host, self), finish]
        rect = draw_frame(ui, f"A spell for {self._caster.name}", (ui.px(760), ui.px(420)), actions)
        self._draw_chosen(Column(ui, cut_right(rect, ui.px(300), ui.px(18))))
        row = cut_top(rect, ui.px(styles.ROW), ui.px(6))
        self._class.draw(ui, cut_right(row, ui.px(120), ui.px(6)))
        self._search.draw(ui, row, "Search")
        ui.bind("down", partial(self._step, 1))
        ui.bind("up", partial(self._step, -1))
        ui.plate(rect, styles.FIELD)
        self._row_px = ui.px(28)
        for number, row in self._scroll.rows(ui, rect.inflate(-ui.px(8), -ui.px(8)), len(self._found), self._row_px):
            self._draw_row(ui, row, self._found[number])

    def _draw_row(self, ui: Canvas, row: Rect, spell: ListedSpell) -> None:
        on, name = spell is self._chosen, self._name(spell)
        if ui.hot(name, row, partial(setattr, self, "_chosen", spell), double=self._finish, on=on) or on:
            ui.plate(row, styles.HOVER if on else styles.RAISED, 4)
        row.inflate_ip(-ui.px(14), 0)
        ui.text(name, row, styles.ACCENT if on else styles.TEXT)
        level = spell.classes.get(self._class.value, spell.spell_level)
        ui.text(f"level {level}" if level else "", row, styles.MUTED, 12, align="right")

    def _draw_chosen(self, column: Column) -> None:
        least = self._chosen.least_caster_level if self._chosen else 1
        self._level.entry.placeholder = str(max(least, self._caster.casts_at))
        self._form.draw(column)
        if not (spell := self._chosen):
            column.paragraph("No spell matches.", styles.MUTED)
            return
        column.paragraph(self._name(spell), size=16, bold=True)
        column.paragraph(
            ", ".join(f"{name} {level}" for name, level in spell.classes.items()).capitalize(), styles.MUTED, 12
        )
        try:
            words = describe_ability(self._made(spell), self._rules.distance)
            column.paragraph(words[0].upper() + words[1:], size=13)
        except ValueError as error:
            column.paragraph(str(error), styles.BAD, 13)
        column.paragraph(self._error, styles.BAD, 13)


def _spells_for(caster: Creature) -> list[ListedSpell]:
    """By name. An old-school caster has the old form in place of the other."""
    forms = {name: find_spell(name, caster.is_old_school) or each for name, each in sorted(listed_spells().items())}
    wanted = [form for name, form in forms.items() if not (caster.is_old_school and listed_spells()[name].old_school)]
    return sorted(wanted, key=lambda form: form.old_school and not caster.is_old_school)
