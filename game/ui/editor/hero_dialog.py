"""The dialog that makes a ready adventurer from a class and a level."""

from functools import partial

from game.board.creature import Creature
from game.board.piece import Piece
from game.files.creatures.heroes import Hero, hero_classes
from game.files.scenarios.names import unique_name
from game.files.text import key
from game.ui.editor import edits
from game.ui.editor.cards import draw_card, draw_title
from game.ui.editor.editor_context import EditorContext
from game.ui.kit import (
    Action,
    Canvas,
    Choice,
    Column,
    Form,
    Scroll,
    Switch,
    Text,
    cancel_action,
    cut_right,
    cut_top,
    draw_frame,
    styles,
)
from game.ui.option_fields import is_old_school, read_name


class HeroDialog:
    """It stays open after each hero, so that a party takes two clicks a head."""

    def __init__(self, editor: EditorContext) -> None:
        self._editor, self._old_school = editor, is_old_school(editor.doc.rules)
        self._classes = hero_classes(self._old_school)
        self._name = Text("name", "Name", read=read_name)
        self._level = Choice("level", "Level", 3 if self._old_school else 5, range(1, max(self._classes.values()) + 1))
        self._oil = Switch("oil", "Flasks of oil and a torch", tip="One go to throw the oil, and another to light it")
        self._form = Form([(self._name, self._level), self._oil] if self._old_school else [(self._name, self._level)])
        self._level.edited = lambda: self._choose(self._hero.class_name)
        self._spells, self._card = Scroll(), Scroll()
        self._added: list[str] = []
        self._previewed: tuple[object, Piece] | None = None
        self._choose(next(iter(self._classes)))

    def _choose(self, class_name: str) -> None:
        self._level.chosen = min(self._level.value, self._classes[class_name])
        self._hero = Hero(class_name, self._level.value, self._old_school)
        self._chosen = self._hero.usual_spells()
        self._name.entry.placeholder = class_name

    def _piece(self) -> Piece:
        """Raises ValueError. A name that a piece or a creature here already has is given a number."""
        doc = self._editor.doc
        taken = edits.names_taken(doc.scenario) | {key(name) for name in doc.scenario.creatures}
        taken |= {key(piece.creature.name) for piece in doc.board.pieces.values()}
        name = unique_name(self._name.value or self._hero.class_name, taken)
        state = (self._hero, name, tuple(self._chosen), self._oil.on)
        if not self._previewed or self._previewed[0] != state:
            self._previewed = (state, self._editor.new_piece(self._creature(name)))
        return self._previewed[1]

    def _creature(self, name: str) -> Creature:
        return self._hero.creature(name, self._chosen, self._oil.on)

    def _add(self, piece: Piece) -> None:
        self._editor.tool = None
        self._editor.add(self._creature(piece.creature.name), as_own=True, fire=self._oil.on)
        self._added.append(piece.name)
        self._name.entry.text = ""

    def _tick(self, name: str, rivals: list[str], slots: int) -> None:
        """With no slot left, it takes the place of the one that was ticked first."""
        ticked = [each for each in self._chosen if each in rivals]
        dropped = name if name in ticked else ticked[0] if len(ticked) >= slots else None
        self._chosen = [each for each in (*self._chosen, name) if each != dropped]

    def draw(self, ui: Canvas) -> None:
        piece, error = None, ""
        try:
            piece = self._piece()
        except ValueError as problem:
            error = str(problem)
        add = Action(
            f"Add to {self._editor.side}",
            partial(self._add, piece) if piece else None,
            enabled=bool(piece),
            primary=True,
        )
        rect = draw_frame(ui, "A ready hero", (ui.px(920), ui.px(460)), [cancel_action(ui.host, self, "Close"), add])
        aside = cut_right(rect, ui.px(280), ui.px(18))
        top = Column(ui, rect)
        for name, cell in top.grid(list(self._classes), 4):
            ui.button(name, cell, partial(self._choose, name), on=name == self._hero.class_name)
        self._form.draw(top)
        if self._added:
            top.paragraph(f"Added at the home edge: {', '.join(self._added)}.", styles.GOOD, 13)
        cut_top(rect, top.y - rect.y, ui.px(4))
        with self._spells.column(ui, rect) as column:
            self._draw_spells(column)
        ui.box(aside, styles.FIELD)
        with self._card.column(ui, aside.inflate(-ui.px(20), -ui.px(20))) as column:
            if piece:
                draw_title(column, self._editor.doc, piece, piece.name)
                draw_card(column, self._editor.doc, piece)
            column.paragraph(error, styles.BAD, 13)

    def _draw_spells(self, column: Column) -> None:
        ui, uses = column.ui, self._hero.uses(self._chosen)
        if not self._hero.slots:
            column.paragraph("No spells. Select the hero and choose Stats to change its gear.", styles.MUTED, 13)
        for spell_level, slots in self._hero.slots.items():
            column.heading(f"Level {spell_level} spells: {slots} to cast" if spell_level else "Turning")
            names = [each.name for each in self._hero.spells_of_level(spell_level)]
            for name, cell in column.grid(names, 3, 26, 4):
                label = name.removeprefix("Old-school ").capitalize()
                label += f" ×{uses[name]}" if spell_level and uses.get(name, 0) > 1 else ""
                ui.button(label, cell, partial(self._tick, name, names, slots), on=name in uses)
