"""The battle screen: the table, the panels round it, and the mode that has the pointer."""

from functools import partial

import pygame
from pygame import Rect

from game.board.board import Board
from game.board.events import Event
from game.control import Controller
from game.control.battle_log import Line
from game.engine.prompts import Decision, Roll
from game.geometry.shapes import Point, Square
from game.ui.app import App
from game.ui.battle.dialogs.storing import before_leaving, save_as
from game.ui.battle.floating import TipBox, draw_card, draw_notice, draw_threat_key, draw_warning
from game.ui.battle.hints import Hints
from game.ui.battle.modes.commanding import Commanding
from game.ui.battle.modes.explaining import Explaining
from game.ui.battle.modes.hand import Hand
from game.ui.battle.modes.mode import Mode
from game.ui.battle.modes.reacting import Reacting
from game.ui.battle.modes.waiting import Finished, Rolling, Watching
from game.ui.battle.panels import bar, sidebar, top
from game.ui.battle.pointer import Pointer
from game.ui.battle.stage import Notice, Stage
from game.ui.battle.tabletop import Tabletop
from game.ui.battle.tips import Tip, Words
from game.ui.kit import Action, Canvas, Run, cut_bottom, cut_right, cut_top, styles
from game.ui.screen import Screen

_NOTICE_SECONDS = 5.0
_AUTOSAVE_SECONDS = 0.25


class BattleScreen(Screen):
    def __init__(self, app: App, control: Controller) -> None:
        self.stage = Stage(app, control)
        battle = self.stage.battle
        self.title = battle.board.field.name
        self._tabletop = Tabletop(self.stage)
        self._pointer = Pointer(self.stage)
        self._top = top.TopBar(self.stage)
        self._sidebar = sidebar.Sidebar(self.stage, self._explain_line)
        self._bar = bar.BottomBar(self.stage)
        self._tip_box = TipBox()
        self._hints = Hints(battle.board, fresh=battle.orders <= 1)
        self._state = (0, False)
        self._mode = self._mode_for_prompt()
        self._opening: tuple[float, Point] | None = None
        """The scale and centre of the view that the screen chose, once it has been drawn."""
        self._followed: object = None
        self._noticed: tuple[Notice | None, float] = (None, 0.0)

    @property
    def mode(self) -> Mode:
        stage = self.stage
        state = (stage.control.version, stage.switches.hand)
        if state != self._state:
            self._state, self._mode = state, self._mode_for_prompt()
            stage.notice = None
            stage.grounds.cancel()
            if not isinstance(self._mode, Hand):
                stage.selection = []
                self._hints.note_order()
        return self._mode.top

    def _mode_for_prompt(self) -> Mode:
        stage, prompt = self.stage, self.stage.battle.prompt
        if isinstance(prompt, Roll):
            return Rolling(stage, prompt)
        if stage.switches.hand or not self.stage.battle.board.begun:
            return Hand(stage)
        if not isinstance(prompt, Decision):
            return Finished(stage)
        if stage.control.computers_go:
            return Watching(stage, prompt)
        return Reacting(stage, prompt) if prompt.reaction else Commanding(stage, prompt)

    # Events and time

    def handle(self, event: pygame.Event) -> None:
        stage = self.stage
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            self._pointer.handle(event, self.mode)
            return
        beat, mode = stage.playback.beat, self.mode
        # A click meant for the last piece's go must not become an order of the next one's.
        only_skips = beat is not None and beat.board.active != mode.board.active
        if beat:
            stage.playback.skip()
        stage.notice = None
        if mode.fleeting:
            mode.cancel()
        self._pointer.press(self.mode, only_skips)

    def tick(self, seconds: float) -> bool:
        stage = self.stage
        while stage.control.warnings:
            stage.app.toast(stage.control.warnings.pop(0))
        if stage.control.storage.autosaver.busy:
            # If the write fails, the warning must not wait for the next event.
            stage.app.wake_in(_AUTOSAVE_SECONDS)
        playing = stage.playback.tick(seconds)
        for query, wanted in ((stage.grounds, stage.switches.ground), (stage.threats, stage.switches.threats)):
            if not wanted:
                query.cancel()
        working = self.mode.tick(seconds) | stage.grounds.tick() | stage.threats.tick()
        self._follow_play()
        looking = stage.view.tick(seconds, stage.app.held)
        looking |= self.mode.busy and stage.view.creep(seconds, stage.app.pointer)
        self._pointer.follow(self.mode, table_moved=looking)
        return playing or working or looking or stage.painter.unfinished

    def _follow_play(self) -> None:
        """Brings each new beat, and then each new go, into sight."""
        beat, mode = self.stage.playback.beat, self.mode
        subject = beat or (mode.piece and (mode.piece.name, mode.board.turn, mode.board.phase))
        if subject and subject is not self._followed and (beat or subject != self._followed) and self._opening:
            self._followed = subject
            if beat:
                self.stage.view.reveal(beat.focus)
            elif mode.piece:
                self.stage.view.reveal(mode.piece.square)

    def leave(self, then: Run) -> None:
        before_leaving(self.stage, then)

    def close(self) -> None:
        self.stage.control.close()
        self.stage.grounds.close()
        self.stage.threats.close()

    def rescue(self, error: Exception) -> str:
        # A shading that has failed once would fail again in every frame.
        self.stage.switches.ground = self.stage.switches.threats = False
        self.stage.playback.skip()
        self._mode = self._mode_for_prompt()
        return self.stage.control.storage.rescue(error)

    # Drawing

    def draw(self, ui: Canvas) -> None:
        stage, mode = self.stage, self.mode
        table = ui.rect
        above = cut_top(table, ui.px(top.HEIGHT))
        beside = cut_right(table, ui.px(sidebar.WIDTH)) if stage.switches.sidebar else None
        below = cut_bottom(table, ui.px(bar.HEIGHT))
        if failure := stage.control.storage.autosaver.failure:
            draw_warning(ui, cut_top(table, ui.px(36)), failure, Action("Save as…", partial(save_as, stage)))
        self._frame(table)
        ui.toast_room = table.copy()
        self._top.draw(ui, above, mode)
        hovered = stage.hovered(mode.board) if stage.dwelling and not mode.busy else None
        pointed = self._top.strip.pointed or hovered
        self._tabletop.draw(ui, mode, pointed)
        if beside:
            self._sidebar.draw(ui, beside, mode, pointed)
        ui.bind("escape", self._escape)
        self._bar.draw(ui, below, mode)
        self._draw_floating(ui, table, mode)
        if stage.painter.unfinished or stage.grounds.pending or stage.threats.pending:
            stage.app.wake_in(0)

    def _frame(self, table: Rect) -> None:
        camera = self.stage.camera
        if table != camera.viewport:
            # A window that is maximised after the battle opens should be filled, unless the player chose the view.
            untouched = self._opening == (camera.scale, camera.centre)
            camera.resize(table)
            if untouched:
                self._fit_pieces()
        if not self._opening:
            self._fit_pieces()
            self._tabletop.prepare(self.stage.battle.board)
            self.stage.app.wake_in(0)

    def _fit_pieces(self) -> None:
        camera = self.stage.camera
        camera.fit_pieces(self.stage.battle.board)
        self._opening = (camera.scale, camera.centre)

    def _draw_floating(self, ui: Canvas, table: Rect, mode: Mode) -> None:
        stage = self.stage
        mode.draw_cards(ui, table)
        if stage.switches.threats:
            draw_threat_key(ui, table, self._tabletop.threatened_side(mode), stage.threats.pending)
        if stage.playback.beat or stage.app.modal:
            return
        if not mode.behind and not mode.busy and (hint := self._hints.current(mode.board, mode.moment)):
            counters = [self._on_screen(piece.square) for piece in mode.board.on_table()]
            lines = [Words("Hint", styles.ACCENT, bold=True), Words(hint)]
            draw_card(ui, table, lines, Action("Got it", self._hints.dismiss), counters)
        if notice := self._live_notice():
            draw_notice(ui, table, notice, partial(self._explain_refusal, notice))
        elif (mode.busy or stage.dwelling) and (tip := mode.tip()):
            self._draw_tip(ui, table, mode, tip)

    def _draw_tip(self, ui: Canvas, table: Rect, mode: Mode, tip: Tip) -> None:
        camera, index = self.stage.camera, mode.board.pieces.index
        subject = Rect(0, 0, ui.px(16), ui.px(16)).move_to(center=ui.pointer)
        if (square := mode.subject()) and self._on_screen(square).inflate(ui.px(120), ui.px(120)).colliderect(subject):
            subject.union_ip(self._on_screen(square))
        # In a crowd every side hides something, so only a few counters' widths are searched.
        point, near_in = self.stage.point, min(ui.px(450) / camera.scale, 26.0)
        counters = [self._on_screen(index[name]) for name in index.near(point, point, near_in)]
        counters += map(self._on_screen, mode.ghosts())
        if mode.piece:
            counters += [self._on_screen(mode.piece.square)] * 3
        self._tip_box.draw(ui, table, tip, subject, counters)

    def _on_screen(self, square: Square) -> Rect:
        """A counter's box, or the middle of one that fills the view."""
        camera = self.stage.camera
        width_px = min(2 * square.extent_in * camera.scale, 280 * self.stage.app.scale)
        return Rect(0, 0, width_px, width_px).move_to(center=camera.to_screen(square.at))

    def _live_notice(self) -> Notice | None:
        stage, app = self.stage, self.stage.app
        if stage.notice is not self._noticed[0]:
            self._noticed = (stage.notice, app.now + _NOTICE_SECONDS)
        if stage.notice and app.now >= self._noticed[1]:
            stage.notice = None
        if stage.notice:
            app.wake_in(self._noticed[1] - app.now)
        return stage.notice

    def _escape(self) -> None:
        if self.stage.notice or self.stage.playback.beat:
            self.stage.notice = None
            self.stage.playback.skip()
        else:
            self.mode.cancel()

    def _explain_line(self, line: Line) -> None:
        self._explain(self.stage.battle.log.board_at(line), line.event)

    def _explain_refusal(self, notice: Notice) -> None:
        refusal, self.stage.notice = notice.refusal, None
        self._explain(self.stage.battle.board, Event(text=refusal.reason, rule=refusal.rule, measures=refusal.measures))

    def _explain(self, board: Board, ruling: Event) -> None:
        mode = self.mode
        behind = mode.behind if mode.behind and isinstance(mode, Explaining) else mode
        behind.open(Explaining(behind, board, ruling))
