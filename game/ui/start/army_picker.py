"""The dialog in which a player picks an army to the budget."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.creatures import short_name
from game.render.pieces.icons import creature_icon
from game.skirmish.forces import MOST_PIECES, Army, ForceEntry, ThemedForce, cost
from game.ui.kit import Action, Canvas, Column, Dialog, cut_left, cut_right, styles
from game.ui.kit.canvas import Host


class ArmyPicker(Dialog):
    """A force's list, with a count for each entry. Nothing can be added past the budget."""

    def __init__(self, force: ThemedForce, army: Army, budget: int, take: Callable[[Army], object]) -> None:
        super().__init__(f"{force.name}: pick the army", self._draw_body, width=560)
        self._force, self._budget, self._take = force, budget, take
        self._counts = Counter(army)

    @property
    def _army(self) -> Army:
        return tuple(sorted(self._counts.elements(), key=lambda troop: -troop.cost))

    def buttons(self, host: Host) -> list[Action]:
        take = Action("Take this army", partial(self._take, self._army), primary=True, enabled=bool(self._army))
        self.actions = [Action("Cancel", None), take]
        return [Action("Clear", self._counts.clear), *super().buttons(host)]

    def _draw_body(self, column: Column) -> None:
        ui, spent = column.ui, cost(self._army)
        row = column.take(22, 2)
        ui.text(f"{self._budget - spent} left", row, styles.ACCENT, bold=True, align="right")
        ui.text(f"{spent} of {self._budget} points", row, bold=True)
        ui.meter(column.take(8, 10), spent / self._budget, styles.ACCENT)
        for troop in self._force.troops:
            room = troop.cost <= self._budget - spent and len(self._army) < MOST_PIECES
            self._draw_troop(ui, column.take(34, 4), troop, room)
        column.space(4)

    def _draw_troop(self, ui: Canvas, row: Rect, troop: ForceEntry, room: bool) -> None:
        count, creature = self._counts[troop], troop.creature
        more, less = (partial(self._counts.update, {troop: step}) for step in (1, -1))
        ui.action(Action("+", more, enabled=room), cut_right(row, row.h).inflate(0, -ui.px(4)))
        ui.text(
            str(count), cut_right(row, ui.px(36)), styles.TEXT if count else styles.FAINT, 15, bold=True, align="center"
        )
        ui.action(Action("−", less, enabled=count > 0), cut_right(row, row.h, ui.px(14)).inflate(0, -ui.px(4)))
        ui.text(f"{troop.cost} pts", cut_right(row, ui.px(64)), styles.MUTED, 13, align="right")
        ui.icon(creature_icon(creature, row.h), row, 10)
        name = ui.text(short_name(creature.name), row, styles.TEXT if room or count else styles.MUTED)
        cut_left(row, name.w, ui.px(10))
        role = "hero, " if troop.kind == "character" else ""
        ui.text(f"{role}{creature.hp} hp, AC {creature.ac}", row, styles.MUTED, 12)
