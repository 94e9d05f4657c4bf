"""Going through the battle again from its events, and carrying on from any point."""

import random
from functools import partial

from pygame import Rect

from game.board.piece import Piece
from game.ui.battle.dialogs.storing import before_leaving
from game.ui.battle.modes.mode import Cue, Mode
from game.ui.battle.stage import Stage
from game.ui.kit import Action, Canvas, Pixel, cut_right, styles

_REST_SECONDS = 0.25


class Replaying(Mode):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._orders = 0
        self._playing = False
        self._rest_seconds = 0.0
        self._go_to(0)

    @classmethod
    def open(cls, stage: Stage) -> None:
        stage.aside = cls(stage)

    @property
    def orders(self) -> int:
        return self._orders

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(self.board.active or "")

    def cue(self) -> Cue:
        return Cue("Replay", f"Order {self._orders} of {self.stage.match.orders}")

    def actions(self) -> list[Action]:
        at_end = self._orders == self.stage.match.orders
        carry_on = partial(before_leaving, self.stage, self._carry_on)
        return [
            Action("Pause" if self._playing else "Play", self._play, key="space", primary=True),
            Action("Step back", self._step_back, key="left", enabled=self._orders > 0),
            Action("Step on", self._step_on, key="right", enabled=not at_end),
            Action("Carry on from here", carry_on, "n", "Start a new battle from this point, with new dice"),
            Action("Back to the battle", self.cancel, key="escape"),
        ]

    def draw_controls(self, ui: Canvas, rect: Rect) -> None:
        ui.bind("home", partial(self._go_to, 0))
        ui.bind("end", partial(self._go_to, self.stage.match.orders))
        super().draw_controls(ui, rect)

    def draw_gauge(self, ui: Canvas, room: Rect) -> None:
        """The timeline."""
        box = cut_right(room, max(0, room.w - ui.px(170))).inflate(-ui.px(24), 0)
        share = self._orders / max(1, self.stage.match.orders)
        ui.hot("Timeline", box.inflate(ui.px(24), 0), drag=partial(self._scrub, box))
        ui.meter(Rect(box.x, box.centery - ui.px(3), box.w, ui.px(6)), share)
        for order, turn in self.stage.sitting.chronicle.turns[:: 1 + self.stage.match.board.turn // 40]:
            x = box.x + round(box.w * (order + 1) / self.stage.match.orders)
            ui.plate(Rect(x, box.centery - ui.px(7), max(1, ui.px(1)), ui.px(14)), styles.MUTED, 0)
            ui.text(str(turn), Rect(x + ui.px(3), box.y, ui.px(30), ui.px(14)), styles.MUTED, 11)
        knob = Rect(0, 0, ui.px(16), ui.px(16)).move_to(center=(box.x + round(box.w * share), box.centery))
        ui.plate(knob, styles.TEXT, 8)

    def tick(self, seconds: float) -> bool:
        stage = self.stage
        if self._playing and not stage.sitting.playback.beat:
            self._rest_seconds -= seconds * stage.app.settings.pace
            if self._rest_seconds <= 0:
                self._advance()
        return self._playing

    def cancel(self) -> None:
        self.stage.sitting.playback.skip()
        self.stage.aside = None

    def _go_to(self, orders: int) -> None:
        self._orders = min(max(orders, 0), self.stage.match.orders)
        self._playing = False
        self.board, self._paths = self.stage.match.board_after(self._orders), {}
        self.stage.sitting.playback.skip()

    def _scrub(self, track: Rect, pixel: Pixel) -> None:
        self._go_to(round((pixel[0] - track.x) / max(1, track.w) * self.stage.match.orders))

    def _play(self) -> None:
        playing = not self._playing
        if self._orders == self.stage.match.orders:
            self._go_to(0)
        self._playing = playing and self.stage.match.orders > 0

    def _step_back(self) -> None:
        self._go_to(self._orders - 1)

    def _step_on(self) -> None:
        self._go_to(self._orders)
        self._advance()

    def _advance(self) -> None:
        match, settings = self.stage.match, self.stage.app.settings
        playback = self.stage.sitting.playback
        playback.add(self.board, match.entry(self._orders).events, settings.animation_speed * settings.pace)
        self._rest_seconds = _REST_SECONDS if playback.beat or not settings.animation_speed else 0.0
        self._orders += 1
        self.board, self._paths = match.board_after(self._orders), {}
        self._playing &= self._orders < match.orders

    def _carry_on(self) -> None:
        app = self.stage.app
        branch = self.stage.match.branch(self._orders, random.randrange(2**31))
        kept = not self.stage.sitting.autosave_failure
        app.back()
        app.navigator.play(branch, over=True)
        app.toast("This is a new battle. The old one is among the autosaves." if kept else "This is a new battle.")
