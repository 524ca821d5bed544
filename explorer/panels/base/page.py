"""A page of a panel: it says what its work depends on, computes, and draws."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import ipywidgets

from explorer.execution.worker import Task
from explorer.panels.base.binding import Binder
from explorer.panels.base.state import C, S
from explorer.panels.base.store import SETTLE_SECONDS, Store, describe
from explorer.studies.study import Study
from explorer.views.chart import Chart
from explorer.views.status import ProgressBar

REFRESH_SECONDS = 0.3

R = TypeVar("R")


class Page(ipywidgets.Box, Generic[S, C]):
    """One tab of a panel. It is built when first opened, and shown each scene while it is open.

    A page keeps no choice of the user's: `bind` makes controls for fields of the state.
    """

    title = ""
    RECORDABLE: ClassVar[bool] = True
    #: Its own controls that a recorded page offers, unless others are named.
    RECORDED: ClassVar[Sequence[str]] = ()

    def __init__(self, panel: Store[S, C]) -> None:
        super().__init__(_dom_classes=["ex-page"])
        self.panel, self.bind = panel, Binder(panel)
        self.computations: list[Computation] = []

    def show(self, scene: C) -> None:
        """Draw a scene. This must be quick: give slow work to a `computation`."""

    def leave(self) -> None:
        """Stop the page's work, as another page is opened."""
        for computation in self.computations:
            computation.drop()

    def on_move(self, moved: Mapping[int, tuple[float, float]]) -> None:
        """Keep the places at which nodes of the panel's network were dropped."""
        if self.panel.scene and self.panel.scene.state.subject == self.panel.state.subject:
            self.panel.change(dragged=self.panel.state.dragged | dict(moved))

    def computation(self, draw: Callable[[R | None], None]) -> Computation[R]:
        """Return slow work of this page. `draw` is given None at its start, then each result."""
        made: Computation[R] = Computation(self.panel, draw)
        self.computations.append(made)
        return made


def charting(chart: Chart) -> Callable[[Study | None], None]:
    """Return the `draw` of a computation whose study fills a chart."""
    return lambda study: chart.show(study.spec, study.table) if study else chart.fade()


class Computation(Generic[R]):
    """Work that runs again only when what it depends on has changed.

    Put its `bar` on the page. That shows progress with Cancel, and then any error or "Cancelled",
    until the work is asked for something else.
    """

    def __init__(self, panel: Store[Any, Any], draw: Callable[[R | None], None]) -> None:
        self._worker = panel.new_worker(self._fail, delay=SETTLE_SECONDS)
        self._draw = draw
        self._asked: tuple | None = None
        self._running = False
        self.bar = ProgressBar(self._worker.cancel, self._again)
        panel.offstage.append(self.bar)
        #: The latest result for what was last asked.
        self.result: R | None = None

    def run(self, depends_on: tuple, compute: Callable[..., R], label: str = "") -> None:
        """Call ``compute(progress=..., stop=...)`` on another thread, unless that has been done.

        The bar shows only if there is a `label`.
        """
        if depends_on != self._asked:
            self._asked, self._compute, self._label = depends_on, compute, label
            self._again()

    def finish(self) -> None:
        """Wait until the work is done and drawn."""
        self._worker.finish()

    def drop(self) -> None:
        """Abandon unfinished work, which starts afresh when it is next asked for."""
        if self._running:
            self._worker.drop()
            self._asked, self._running, self.bar.state = None, False, {}

    def _again(self) -> None:
        compute, label = self._compute, self._label

        def job(task: Task) -> None:
            reported, share = time.monotonic(), 0.0

            def progress(update: Any) -> None:
                nonlocal reported, share
                share = update.done / update.total
                if time.monotonic() - reported > REFRESH_SECONDS and share < 1:
                    task.show(self._say, label and f"{label} {share:.0%}", share)
                    if update.done:
                        task.show(self._arrive, update.result())
                    reported = time.monotonic()

            result = compute(progress=progress, stop=task.stop)
            cancelled = task.stop.is_set()
            task.show(self._arrive, result)
            task.show(self._end, f"Cancelled at {share:.0%}: partial results." * cancelled)

        self._running = True
        self._say(label and f"{label}…", None)
        self._arrive(None)
        self._worker.submit(job)

    def _arrive(self, result: R | None) -> None:
        self.result = result
        self._draw(result)

    def _say(self, text: str, share: float | None) -> None:
        self.bar.state = {"text": text, "share": share, "running": bool(text)}

    def _end(self, text: str) -> None:
        self._running, self.bar.state = False, {"text": text, "again": bool(text)}

    def _fail(self, error: Exception) -> None:
        self._running, self.bar.state = False, {"error": describe(error), "again": True}
