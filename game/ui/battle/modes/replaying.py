"""The mode that replays the battle, and can start a new one from any point."""

from bisect import bisect_left
from functools import partial

from pygame import Rect

from game.board.piece import Piece
from game.control import GAME_MASTER
from game.ui.battle.battle_context import BattleContext
from game.ui.battle.dialogs.battle_files import start_another
from game.ui.battle.dialogs.views import view_name, view_names
from game.ui.battle.modes.mode import Mode, Status
from game.ui.kit import Action, Canvas, Menu, Pixel, cut_right, styles

_REST_SECONDS = 0.25


class Replaying(Mode):
    def __init__(self, context: BattleContext, orders: int = 0) -> None:
        super().__init__(context)
        self._playing = False
        self._rest_seconds = 0.0
        self._go_to(orders)

    @property
    def piece(self) -> Piece | None:
        return self.board.pieces.get(self.board.active or "")

    def status(self) -> Status:
        battle = self.context.battle
        if self._is_partial:
            return Status("Replay", f"{battle.rules.turn_word.capitalize()} {self.board.turn} of {battle.board.turn}")
        return Status("Replay", f"Order {self.orders} of {battle.orders}")

    @property
    def _is_partial(self) -> bool:
        """Whether some orders may be secret. The log's lines then measure the battle, as orders would tell."""
        return self.context.battle.side is not GAME_MASTER and self.context.screen.keeps_secrets

    def _share(self, orders: int) -> float:
        """How far along the timeline the battle is after so many orders."""
        battle = self.context.battle
        if self._is_partial:
            return battle.log.lines_before(orders) / max(1, battle.log.lines_before(battle.orders))
        return orders / max(1, battle.orders)

    def _is_unknown(self, order: int) -> bool:
        """Whether the side learnt nothing of the order with this number."""
        log = self.context.battle.log
        return self._is_partial and log.lines_before(order) == log.lines_before(order + 1)

    def actions(self) -> list[Action]:
        at_end = self.orders == self.context.battle.orders
        carry_on = partial(start_another, self.context, self.orders)
        return [
            Action("Pause" if self._playing else "Play", self._play, key="space", primary=True),
            Action("Step back", self._step_back, key="left", enabled=self.orders > 0),
            Action("Step forward", self._step_forward, key="right", enabled=not at_end),
            Action("Carry on from here", carry_on, "n", "Start a new battle from this point, with new dice"),
            Action("Back to the battle", self.cancel, key="escape"),
        ]

    def pinned_actions(self) -> list[Action]:
        if not self.context.screen.keeps_secrets:
            return []
        views = view_names(self.board)
        rows = [Action(name, partial(self._see_as, seat), on=name == self._view_name) for seat, name in views.items()]
        app = self.context.app
        return [Action(f"{self._view_name}…", lambda: app.open(Menu(rows, app.pointer)), "v", "Whose view to replay")]

    @property
    def _view_name(self) -> str:
        return view_name(self.board, self.context.battle.side)

    def _see_as(self, seat: str | None) -> None:
        self.context.replayed = self.context.control.view(seat)
        self.base.open(Replaying(self.context, self.orders))

    def draw_controls(self, ui: Canvas, rect: Rect) -> None:
        ui.bind("home", partial(self._go_to, 0))
        ui.bind("end", partial(self._go_to, self.context.battle.orders))
        super().draw_controls(ui, rect)

    def draw_gauge(self, ui: Canvas, room: Rect) -> None:
        """The timeline."""
        box = cut_right(room, max(0, room.w - ui.px(170))).inflate(-ui.px(24), 0)
        share = self._share(self.orders)
        ui.control("Timeline", box.inflate(ui.px(24), 0), drag=partial(self._scrub, box))
        ui.meter(Rect(box.x, box.centery - ui.px(3), box.w, ui.px(6)), share)
        for order, turn in self.context.battle.log.turns[:: 1 + self.context.battle.board.turn // 40]:
            x = box.x + round(box.w * self._share(order + 1))
            ui.box(Rect(x, box.centery - ui.px(7), max(1, ui.px(1)), ui.px(14)), styles.MUTED, 0)
            ui.text(str(turn), Rect(x + ui.px(3), box.y, ui.px(30), ui.px(14)), styles.MUTED, 11)
        knob = Rect(0, 0, ui.px(16), ui.px(16)).move_to(center=(box.x + round(box.w * share), box.centery))
        ui.box(knob, styles.TEXT, 8)

    def tick(self, seconds: float) -> bool:
        context = self.context
        if self._playing and not context.playback.animation:
            self._rest_seconds -= seconds * context.app.settings.pace
            if self._rest_seconds <= 0:
                self._advance()
        return self._playing

    def cancel(self) -> None:
        self.context.playback.skip()
        super().cancel()

    def _go_to(self, orders: int) -> None:
        self.orders = min(max(orders, 0), self.context.battle.orders)
        self._playing = False
        self.board, self._paths = self.context.battle.board_after(self.orders), {}
        self.context.playback.skip()

    def _scrub(self, track: Rect, pixel: Pixel) -> None:
        share, total = (pixel[0] - track.x) / max(1, track.w), self.context.battle.orders
        self._go_to(bisect_left(range(total), share, key=self._share) if self._is_partial else round(share * total))

    def _play(self) -> None:
        playing = not self._playing
        if self.orders == self.context.battle.orders:
            self._go_to(0)
        self._playing = playing and self.context.battle.orders > 0

    def _step_back(self) -> None:
        known = (order for order in reversed(range(self.orders)) if not self._is_unknown(order))
        self._go_to(next(known, 0))

    def _step_forward(self) -> None:
        self._go_to(self.orders)
        self._advance()

    def _advance(self) -> None:
        battle, settings = self.context.battle, self.context.app.settings
        playback = self.context.playback
        while self.orders + 1 < battle.orders and self._is_unknown(self.orders):
            self.orders += 1
        self.board = battle.board_after(self.orders)
        playback.add(self.board, battle.events_of(self.orders), settings.animation_speed * settings.pace)
        self._rest_seconds = _REST_SECONDS if playback.animation or not settings.animation_speed else 0.0
        self.orders += 1
        while self.orders < battle.orders and self._is_unknown(self.orders):
            self.orders += 1
        self.board, self._paths = battle.board_after(self.orders), {}
        self._playing &= self.orders < battle.orders


def replay_action(mode: Mode) -> Action:
    context = mode.context
    return Action(
        "Replay", lambda: mode.base.open(Replaying(context)), "ctrl+shift+r", enabled=context.battle.orders > 0
    )
