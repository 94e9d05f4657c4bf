"""The bestiary as a list to search, in a panel or as a dialog."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, get_args

from pygame import Rect

from game.board.creature import Creature, Size
from game.files.text import key
from game.ui.kit import styles
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Pixel
from game.ui.kit.dialog import cancel_action, draw_frame
from game.ui.kit.fields import Choice
from game.ui.kit.input_router import InputRouter
from game.ui.kit.layout import columns, cut_top
from game.ui.kit.list_box import ListBox
from game.ui.kit.text_box import TextBox


def summary(creature: Creature, with_type: bool = True) -> str:
    kind = (f"{creature.size} {creature.type}" if with_type else creature.size).strip().capitalize()
    rating = (
        f"HD {creature.levels}" if creature.thac0 is not None else creature.challenge and f"CR {creature.challenge}"
    )
    return " · ".join(filter(None, [kind, rating, f"{creature.hp} hp", f"AC {creature.ac}"]))


class CreatureList:
    """A search box, three filters and the creatures that pass. `own` are a battlefield's own, which come first.

    With `old_school`, those with a THAC0 come next, and the third filter is by Hit Dice.
    """

    def __init__(self, own: Iterable[Creature] = (), old_school: bool = False) -> None:
        self.old_school = old_school
        self.own = list(own)
        self.search = TextBox(placeholder="Search by name", changed=lambda _: self.refresh(), retyped=True)
        # Imported here so that the window is up before the bestiary's readers are.
        from game.files.creatures import challenge_value, search_creatures
        from game.render.pieces.icons import creature_icon

        self._icon = creature_icon
        self._search = partial(search_creatures, old_school_first=old_school)
        everything = self._matching()
        types = sorted({creature.type for creature in everything} - {""})
        challenges = sorted(
            {creature.challenge for creature in everything} - {""}, key=lambda rating: challenge_value(rating) or 0
        )
        hit_dice = {"": "HD"} | {count: f"HD {count}" for count in sorted({each.levels for each in everything})}
        ratings = {"": "CR"} | {rating: f"CR {rating}" for rating in challenges}
        self._filters = (
            Choice("size", "Size", "", {"": "Size"} | {size: size.capitalize() for size in get_args(Size)}),
            Choice("type", "Type", "", {"": "Type"} | {type: type.capitalize() for type in types}),
            Choice("levels", "Hit Dice", "", hit_dice) if old_school else Choice("challenge", "Challenge", "", ratings),
        )
        for choice in self._filters:
            choice.edited = self.refresh
        self.refresh()

    def _matching(self, text: str = "", **filters: Any) -> list[Creature]:
        own = [
            creature
            for creature in self.own
            if key(text) in key(creature.name)
            and all(wanted in ("", getattr(creature, name)) for name, wanted in filters.items())
        ]
        taken = {key(creature.name) for creature in self.own}
        listed = [creature for creature in self._search(text, **filters) if key(creature.name) not in taken]
        return own + sorted(listed, key=lambda each: not self.old_school and each.name.startswith("Old-school "))

    def refresh(self) -> None:
        found = self._matching(self.search.text, **{choice.name: choice.value for choice in self._filters})
        self.found = ListBox(found, found[0] if found and self.search.text else None)

    def draw(
        self,
        ui: Canvas,
        rect: Rect,
        *,
        double: Callable[[Creature], object],
        drag: Callable[[Creature, Pixel], object] | None = None,
        drop: Callable[[Pixel], object] | None = None,
        context: Callable[[Creature], object] | None = None,
    ) -> None:
        rest = rect.copy()
        self.search.draw(ui, cut_top(rest, ui.px(styles.ROW), ui.px(6)), "Search")
        for choice, cell in zip(self._filters, columns(cut_top(rest, ui.px(26), ui.px(6)), 3, ui.px(4)), strict=True):
            choice.draw(ui, cell)
        if ui.host.focus is self.search or ui.host.modal:
            self.found.bind_arrows(ui)
        for creature, text, area in self.found.rows(ui, rest, 42, lambda each: each.name):
            area.double, area.drag, area.drop = partial(double, creature), drag and partial(drag, creature), drop
            area.context, on = context and partial(context, creature), area.on
            text.inflate_ip(0, -ui.px(6))
            ui.icon(self._icon(creature, ui.px(26), styles.ACCENT if on else styles.MUTED), text)
            name = creature.name.removeprefix("Old-school ") if self.old_school else creature.name
            ui.text(name, cut_top(text, ui.px(20)), styles.ACCENT if on else styles.TEXT)
            # Where a long type leaves no room, the figures matter more.
            ui.text(summary(creature, ui.width(summary(creature), 11) <= text.w), text, styles.MUTED, 11)
        if not self.found.items:
            ui.paragraph("No creature matches.", rest.inflate(-ui.px(20), -ui.px(20)), styles.MUTED)


class CreaturePicker:
    def __init__(self, host: InputRouter, then: Callable[[Creature], object], creatures: CreatureList) -> None:
        self.list = creatures
        self._host, self._then = host, then

    def draw(self, ui: Canvas) -> None:
        chosen = self.list.found.chosen
        choose = Action("Choose", partial(self._finish, chosen) if chosen else None, enabled=bool(chosen), primary=True)
        rect = draw_frame(ui, "Choose a creature", (ui.px(480), ui.px(480)), [cancel_action(ui.host, self), choose])
        self.list.draw(ui, rect, double=self._finish)

    def _finish(self, creature: Creature) -> None:
        self._host.dismiss(self)
        self._then(creature)


def pick_creature(
    host: InputRouter, then: Callable[[Creature], object], own: Iterable[Creature] = (), old_school: bool = False
) -> None:
    picker = CreaturePicker(host, then, CreatureList(own, old_school))
    host.open(picker)
    host.focus = picker.list.search
