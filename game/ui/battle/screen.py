"""The battle screen: the table, the panels round it, and the mode that has the pointer."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.board.board import Board
from game.board.events import Event
from game.board.viewer import viewer_of
from game.control import Controller
from game.control.battle_log import LogLine
from game.engine.prompts import Decision, Roll
from game.geometry.shapes import Point, Square
from game.ui.app import App
from game.ui.battle.battle_context import BattleContext, Notice
from game.ui.battle.battle_table import BattleTable
from game.ui.battle.dialogs.battle_files import before_leaving, save_as
from game.ui.battle.dialogs.overrides import depict
from game.ui.battle.dialogs.views import release_players_window, take_players_window
from game.ui.battle.floating import TipBox, draw_card, draw_notice, draw_threat_key, draw_warning
from game.ui.battle.hints import Hints
from game.ui.battle.modes.commanding import Commanding
from game.ui.battle.modes.explaining import Explaining
from game.ui.battle.modes.hand import Hand
from game.ui.battle.modes.handing_over import Covered, HandingOver
from game.ui.battle.modes.mode import Mode
from game.ui.battle.modes.ordering import Ordering, ordering_side
from game.ui.battle.modes.reacting import Reacting
from game.ui.battle.modes.replaying import Replaying
from game.ui.battle.modes.rolling import Rolling
from game.ui.battle.modes.watching import Watching
from game.ui.battle.panels import bar, sidebar, top
from game.ui.battle.pointer import Pointer
from game.ui.battle.tips import Tip, TipLine
from game.ui.emblem_dialog import give_picture
from game.ui.kit import Action, Canvas, Run, cut_bottom, cut_right, cut_top, styles
from game.ui.navigator import PICTURE_SUFFIXES
from game.ui.screen import Screen

_NOTICE_SECONDS = 5.0
_AUTOSAVE_SECONDS = 0.25


class BattleScreen(Screen):
    def __init__(self, app: App, control: Controller) -> None:
        self.context = BattleContext(app, control)
        take_players_window(self.context)
        battle = self.context.battle
        self.title = battle.board.field.name
        self._table = BattleTable(self.context)
        self._known: tuple[object, Board | None] = (None, None)
        self._pointer = Pointer(self.context)
        self._top = top.TopBar(self.context)
        self._sidebar = sidebar.Sidebar(self.context, self._explain_line)
        self._bar = bar.BottomBar(self.context)
        self._tip_box = TipBox()
        self._hints = Hints(battle.board, fresh=battle.orders <= 1)
        self._shown = battle
        self._state: object = (0, False, False, self.context.screen.seat, self.context.screen.covered)
        self._mode = self._mode_for_prompt()
        self._opening: tuple[float, Point] | None = None
        """The scale and centre of the view that the screen chose, once it has been drawn."""
        self._near: tuple[Board, object, list[Rect]] | None = None
        self._followed: object = None
        self._noticed: tuple[Notice | None, float] = (None, 0.0)

    @property
    def mode(self) -> Mode:
        context = self.context
        if context.replayed and not self._mode.has_over(Replaying):
            context.replayed = None
        switches, screen = context.switches, context.screen
        state = (context.control.version, switches.hand, switches.ordering, screen.seat, screen.covered)
        if state != self._state:
            context.replayed = None
            self._state, self._mode = state, self._mode_for_prompt()
            context.notice = None
            context.grounds.cancel()
            if not isinstance(self._mode, Hand | Ordering):
                context.selection = []
                if context.control.version:
                    self._hints.note_order()
        return self._mode.top

    def _mode_for_prompt(self) -> Mode:
        context, prompt = self.context, self.context.battle.prompt
        if context.screen.covered:
            return Covered(context)
        if isinstance(prompt, Roll) and (context.control.resolving_override or not context.switches.hand):
            return Rolling(context, prompt)
        if context.switches.hand or not self.context.battle.board.begun:
            return Hand(context)
        if not isinstance(prompt, Decision):
            from game.ui.battle.modes.finished import Finished  # It brings the next battle's forms with it.

            return Finished(context)
        if waiting := context.screen.waiting:
            return HandingOver(context, waiting)
        if context.switches.ordering and (side := ordering_side(context)):
            return Ordering(context, side)
        if context.control.computers_go:
            return Watching(context, prompt)
        return Reacting(context, prompt) if prompt.reaction else Commanding(context, prompt)

    # Events and time

    def handle(self, event: pygame.Event) -> None:
        context = self.context
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            self._pointer.handle(event, self.mode)
            return
        animation, mode = context.playback.animation, self.mode
        # A click meant for the last piece's go must not become an order of the next one's.
        only_skips = animation is not None and animation.board.active != mode.board.active
        if animation:
            context.playback.skip()
        context.notice = None
        if mode.closes_on_press:
            mode.cancel()
        self._pointer.press(self.mode, only_skips)

    def tick(self, seconds: float) -> bool:
        context = self.context
        while context.control.warnings:
            context.app.toast(context.battle.words(context.control.warnings.pop(0)))
        if context.control.storage.autosaver.busy:
            # If the write fails, the warning must not wait for the next event.
            context.app.wake_in(_AUTOSAVE_SECONDS)
        playing = context.playback.tick(seconds)
        for query, wanted in ((context.grounds, context.switches.ground), (context.threats, context.switches.threats)):
            if not wanted:
                query.cancel()
        working = self.mode.tick(seconds) | context.grounds.tick() | context.threats.tick()
        self._follow_play()
        looking = context.view.tick(seconds, context.app.held)
        looking |= self.mode.busy and context.view.pan_at_edge(seconds, context.app.pointer)
        self._pointer.follow(self.mode, table_moved=looking)
        return playing or working or looking or context.painter.unfinished

    def _follow_play(self) -> None:
        """Brings each new animation, and then each new go, into sight."""
        animation, mode = self.context.playback.animation, self.mode
        subject = animation or (mode.piece and (mode.piece.name, mode.board.turn, mode.board.phase))
        self._show_discoveries()
        if subject and subject is not self._followed and (animation or subject != self._followed) and self._opening:
            self._followed = subject
            if animation:
                self.context.view.reveal(animation.focus)
            elif mode.piece:
                self.context.view.reveal(mode.piece.square)

    def _show_discoveries(self) -> None:
        """Widens the view for enemies that the side has just come to know of."""
        view, (last_view, before) = self.context.battle, self._known
        if (board := view.board) is not before:
            self._known = (view, board)
            if view is last_view and before and viewer_of(board) and self._opening:
                found = (piece.square for piece in board.on_table() if piece.name not in before.pieces)
                self.context.view.widen_for(found)

    def dropped(self, path: Path) -> bool:
        """A picture goes to the piece under the pointer, or to all the selected pieces if that is one of them."""
        context, board = self.context, self.context.battle.board
        if path.suffix.lower() not in PICTURE_SUFFIXES or not (piece := context.hovered(board)):
            return False
        pieces = context.selected(board) if piece.name in context.selection else [piece]
        give_picture(context.app, partial(depict, context, pieces), path)
        return True

    def leave(self, then: Run) -> None:
        before_leaving(self.context, then)

    def close(self) -> None:
        release_players_window(self.context)
        self.context.control.close()
        self.context.grounds.close()
        self.context.threats.close()

    def rescue(self, error: Exception) -> str:
        # A shading that has failed once would fail again in every frame.
        self.context.switches.ground = self.context.switches.threats = False
        self.context.playback.skip()
        self._mode = self._mode_for_prompt()
        return self.context.control.storage.rescue(error)

    # Drawing

    def draw(self, ui: Canvas) -> None:
        context, mode = self.context, self.mode
        if isinstance(mode, Covered):
            mode.draw_cover(ui)
            # Where the last player was looking is a secret too, so the next one gets a new view.
            self._opening = None
            return
        if context.battle is not self._shown:
            self._shown, self._sidebar = context.battle, sidebar.Sidebar(context, self._explain_line)
        table = ui.rect
        above = cut_top(table, ui.px(top.HEIGHT))
        below = cut_bottom(table, ui.px(bar.HEIGHT))
        beside = cut_right(table, ui.px(sidebar.WIDTH)) if context.switches.sidebar else None
        if failure := context.control.storage.autosaver.failure:
            draw_warning(ui, cut_top(table, ui.px(36)), failure, Action("Save as…", partial(save_as, context)))
        self._frame(table)
        ui.toast_room = table.copy()
        self._top.draw(ui, above, mode)
        hovered = context.hovered(mode.board) if context.hovering and not mode.busy else None
        pointed = self._top.strip.pointed or hovered
        self._table.draw(ui, mode, pointed)
        if beside:
            self._sidebar.draw(ui, beside, mode, pointed)
        ui.bind("escape", self._escape)
        self._bar.draw(ui, below, mode)
        self._draw_floating(ui, table, mode)
        if context.painter.unfinished or context.grounds.pending or context.threats.pending:
            context.app.wake_in(0)

    def _frame(self, table: Rect) -> None:
        camera = self.context.camera
        if table != camera.viewport:
            # A window that is maximised after the battle opens should be filled, unless the player chose the view.
            untouched = self._opening == (camera.scale, camera.centre)
            camera.resize(table)
            if untouched:
                self._fit_pieces()
        if not self._opening:
            self._fit_pieces()
            self._table.prepare(self.context.battle.board)
            self.context.app.wake_in(0)

    def _fit_pieces(self) -> None:
        camera = self.context.camera
        camera.fit_pieces(self.context.battle.board)
        self._opening = (camera.scale, camera.centre)

    def _draw_floating(self, ui: Canvas, table: Rect, mode: Mode) -> None:
        context = self.context
        mode.draw_cards(ui, table)
        if context.switches.threats:
            draw_threat_key(ui, table, self._table.threatened_side(mode), context.threats.pending)
        if context.playback.animation or context.app.modal:
            return
        if not mode.behind and not mode.busy and (hint := self._hints.current(mode.board, mode.moment)):
            counters = [self._on_screen(piece.square) for piece in mode.board.on_table()]
            lines = [TipLine("Hint", styles.ACCENT, bold=True), TipLine(hint)]
            draw_card(ui, table, lines, Action("Got it", self._hints.dismiss), counters)
        if notice := self._live_notice():
            draw_notice(ui, table, notice, partial(self._explain_refusal, notice))
        elif (mode.busy or context.hovering) and (tip := mode.tip()):
            self._draw_tip(ui, table, mode, tip)

    def _draw_tip(self, ui: Canvas, table: Rect, mode: Mode, tip: Tip) -> None:
        camera = self.context.camera
        subject = Rect(0, 0, ui.px(16), ui.px(16)).move_to(center=ui.pointer)
        if (square := mode.subject()) and self._on_screen(square).inflate(ui.px(120), ui.px(120)).colliderect(subject):
            subject.union_ip(self._on_screen(square))
        counters = self._counters_near(mode.board, self.context.point, min(ui.px(450) / camera.scale, 26.0)).copy()
        counters += [*map(self._on_screen, mode.kept_in_sight()), *self.context.painter.name_places]
        if mode.piece:
            counters += [self._on_screen(mode.piece.square)] * 3
        self._tip_box.draw(ui, table, tip, subject, counters)

    def _counters_near(self, board: Board, point: Point, near_in: float) -> list[Rect]:
        """The boxes of the counters about that near, found afresh only when the pointer has moved some way."""
        camera, index, step_in = self.context.camera, board.pieces.index, near_in / 4
        x, y = (round(length / step_in) * step_in for length in point)
        if self._near is None or self._near[0] is not board or self._near[1] != (x, y, camera.scale, camera.origin):
            boxes = [self._on_screen(index[name]) for name in index.near((x, y), (x, y), near_in)]
            self._near = (board, (x, y, camera.scale, camera.origin), boxes)
        return self._near[2]

    def _on_screen(self, square: Square) -> Rect:
        """A counter's box, or the middle of one that fills the view."""
        camera = self.context.camera
        width_px = min(2 * square.extent_in * camera.scale, 280 * self.context.app.scale)
        return Rect(0, 0, width_px, width_px).move_to(center=camera.to_screen(square.at))

    def _live_notice(self) -> Notice | None:
        context, app = self.context, self.context.app
        if context.notice is not self._noticed[0]:
            self._noticed = (context.notice, app.now + _NOTICE_SECONDS)
        if context.notice and app.now >= self._noticed[1]:
            context.notice = None
        if context.notice:
            app.wake_in(self._noticed[1] - app.now)
        return context.notice

    def _escape(self) -> None:
        if self.context.notice or self.context.playback.animation:
            self.context.notice = None
            self.context.playback.skip()
        else:
            self.mode.cancel()

    def _explain_line(self, line: LogLine) -> None:
        self._explain(self.context.battle.log.board_at(line), line.event)

    def _explain_refusal(self, notice: Notice) -> None:
        refusal, self.context.notice = notice.refusal, None
        self._explain(
            self.context.battle.board, Event(text=refusal.reason, rule=refusal.rule, measures=refusal.measures)
        )

    def _explain(self, board: Board, ruling: Event) -> None:
        mode = self.mode
        behind = mode.behind if mode.behind and isinstance(mode, Explaining) else mode
        behind.open(Explaining(behind, board, ruling))
