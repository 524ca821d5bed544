"""Tabs that are built when first opened, and the pages that fill a panel's tabs."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from explorer.execution.worker import Task, Worker
from explorer.panels.base.widgets import Words, box
from explorer.views.chart import Chart
from explorer.views.status import ProgressBar

if TYPE_CHECKING:
    from explorer.panels.panel import Panel
    from explorer.studies.progress import Progress
    from explorer.studies.study import Study

REFRESH_SECONDS = 0.3
# Work beside the picture waits for a slider to rest.
SETTLE_SECONDS = 0.12


class LazyTabs(widgets.Tab):
    """Tabs whose contents are built when they are first opened."""

    def __init__(
        self, makers: Mapping[str, Callable[[], Any]], classes: str, opened: int = 0
    ) -> None:
        super().__init__([box("ex-slot") for _ in makers], titles=list(makers))
        self._dom_classes, self.selected_index = classes.split(), opened
        self._makers = list(makers.values())
        #: What each tab that has been opened holds, by its index.
        self.built: dict[int, Any] = {}
        self.content(opened)
        self.observe(self._on_open, "selected_index")

    def content(self, index: int | None = None) -> Any:
        """Return what a tab holds, by default the open one."""
        index = (self.selected_index or 0) if index is None else index
        if index not in self.built:
            self.built[index] = self._makers[index]()
            self.children[index].children = [self.built[index]]
        return self.built[index]

    def _on_open(self, change: Mapping[str, Any]) -> None:
        try:
            self.content(change["new"])
        except ValueError as error:
            self.children[change["new"]].children = [Words(str(error), "ex-error")]


class Page(widgets.Box):
    """One tab of a panel. It is shown each new scene while it is open."""

    title = ""
    #: The view whose first picture is the panel's network, if the page has one.
    view: Any = None

    def __init__(self, panel: Panel) -> None:
        super().__init__(_dom_classes=["ex-page"])
        self.panel: Any = panel
        #: The work that follows the scene, and so ends when the page is left.
        self.following: list[Worker] = []

    def show(self, scene: Any) -> None:
        """Draw a scene."""

    def leave(self) -> None:
        """Stop the work that follows the scene."""
        for worker in self.following:
            worker.drop()

    def follower(self) -> Worker:
        """Return a new worker for what is drawn after the picture."""
        self.following.append(self.panel.new_worker(delay=SETTLE_SECONDS))
        return self.following[-1]

    def watch(self, controls: Sequence[widgets.Widget]) -> None:
        """Draw the scene again whenever one of the page's own controls changes."""
        for control in controls:
            control.observe(lambda _: self.panel.redraw(), "value")


class StudyRunner:
    """Runs a study with a progress bar, filling its chart as results arrive."""

    def __init__(self, worker: Worker, chart: Chart | None = None) -> None:
        self.worker, self.chart, self.bar = worker, chart, ProgressBar(worker.cancel)

    def start(
        self,
        label: str,
        study: Callable[..., Study],
        draw: Callable[[Study], None] | None = None,
    ) -> None:
        """Call ``study(progress=..., stop=...)``, and `draw` or else chart each result."""
        show = draw or self._chart

        def job(task: Task) -> None:
            reported, share = time.monotonic(), 0.0

            def progress(update: Progress) -> None:
                nonlocal reported, share
                share = update.done / update.total
                if time.monotonic() - reported > REFRESH_SECONDS and share < 1:
                    task.show(self._report, f"{label} {share:.0%}", share)
                    if update.done:
                        task.show(show, update.result())
                    reported = time.monotonic()

            ending = ""
            try:
                result = study(progress=progress, stop=task.stop)
                task.show(show, result)
                ending = "" if result.complete else f"Cancelled at {share:.0%}: partial results."
            finally:
                task.show(self._report, ending, None, False)

        self._report(label and f"{label}…", None, bool(label))
        self.worker.submit(job)

    def _chart(self, study: Study) -> None:
        if self.chart:
            self.chart.show(study.spec, study.table)

    def _report(self, text: str, share: float | None, running: bool = True) -> None:
        self.bar.state = {"text": text, "share": share, "running": running}
