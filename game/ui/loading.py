"""Reading a file in another thread, so that a long one does not freeze the window."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.files.problems import BadFile
from game.ui.app import App
from game.ui.kit import Action, Canvas, draw_frame, styles

T = TypeVar("T")

# A job that ends sooner than this is not worth a note.
_UNANNOUNCED_S = 0.15
# A file that is named at launch should open without the start screen being made behind the note.
_UNANNOUNCED_AT_LAUNCH_S = 1.0
_FRAME_S = 1 / 20


class LoadingDialog(Generic[T]):
    """A progress bar that is shown until `job` is done. Cancelling discards the job's result."""

    def __init__(self, app: App, note: str, job: Future[T], finish: Callable[[], None]) -> None:
        self._app, self._note, self._job, self._finish = app, note, job, finish

    def poll(self) -> None:
        if self._job.done():
            self._app.dismiss(self)
            self._finish()
        else:
            self._app.wake_in(_FRAME_S)

    def draw(self, ui: Canvas) -> None:
        cancel = Action("Cancel", partial(self._app.dismiss, self), key="escape")
        track = draw_frame(ui, self._note, (ui.px(420), ui.px(8)), [cancel])
        ui.box(track, styles.FIELD, 3)
        travelled = abs(self._app.now % 2 - 1)
        ui.box(Rect(track.x + track.w * 0.75 * travelled, track.y, track.w // 4, track.h), styles.ACCENT, 3)


def in_background(work: Callable[[], T]) -> Future[T]:
    """Starts `work` in a thread that, unlike an executor's, does not hold up the end of the process."""
    job: Future[T] = Future()

    def run() -> None:
        try:
            job.set_result(work())
        except Exception as error:
            job.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return job


def wait_for(
    app: App, note: str, work: Callable[[], T], then: Callable[[T], object], refused: Callable[[BadFile], object]
) -> None:
    """Gives `then` the result of `work`, or `refused` its BadFile. Both are called in the window's own thread."""
    job = in_background(work)

    def finish() -> None:
        try:
            then(job.result())
        except BadFile as error:
            refused(error)

    if wait([job], _UNANNOUNCED_AT_LAUNCH_S if app.is_launching else _UNANNOUNCED_S).done:
        finish()
    else:
        app.open(LoadingDialog(app, note, job, finish))
