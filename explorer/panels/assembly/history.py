"""The chart of a property over the steps, with the other futures and the cone of history loss."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

import explorer
from explorer.assembly.trajectory import Trajectory
from explorer.catalogue import PROPERTIES
from explorer.panels.assembly.scene import Scene
from explorer.panels.assembly.settings import Future
from explorer.panels.base import widgets as controls
from explorer.panels.pages import Page, StudyRunner
from explorer.plotting.palette import BLUE, GREY, translucent
from explorer.studies.study import Study
from explorer.views.chart import Chart

if TYPE_CHECKING:
    from threading import Event

    from pandas import DataFrame

FUTURES = 1000


class HistoryChart(widgets.Box):
    """A click on it moves the timeline, or follows the faint line that was clicked."""

    def __init__(self, page: Page) -> None:
        super().__init__(_dom_classes=["ex-history"])
        self._panel = page.panel
        self.property = controls.property_choice("Chart", page.panel.charted)
        self.subject = controls.choice(
            "of",
            "The largest graph, or the mean over the whole pool",
            [("the largest graph", "largest"), ("the pool, on average", "pool")],
        )
        self.chart = Chart("ex-history-chart", on_click=self._click)
        self._runner = StudyRunner(page.follower(), self.chart)
        self._asked: tuple = ()
        self._lines: dict[Future, list[float]] = {}
        page.watch([self.property, self.subject])
        row = controls.box("ex-row", self.property, self.subject, self._runner.bar)
        self.children = [row, self.chart]

    def show(self, scene: Scene) -> None:
        """Move the cursor, and chart the runs anew if they have changed."""
        self.chart.cursor = {"x": scene.settings.step}
        asked = (scene.run, scene.others, self.property.value, self.subject.value)
        if asked != self._asked or self._runner.worker.interrupted:
            self._asked = asked
            study = partial(self._study, scene, self.property.value, self.subject.value)
            self._runner.start(f"{FUTURES:,} futures" * bool(scene.settings.history_loss), study)

    def _study(self, scene: Scene, name: str, of: str, progress: Any, stop: Event) -> Study:
        from pandas import concat

        settings, runs = scene.settings, {**scene.others, scene.settings.future: scene.run}
        lines = {
            future: explorer.trajectory_properties(run, name, of=of, stop=stop)[name]
            for future, run in runs.items()
        }
        self._lines = {future: line.tolist() for future, line in lines.items()}
        table = concat({future.label: line for future, line in lines.items()}, axis=1)
        figure = partial(_figure, self._lines, settings.future, name)
        if not settings.history_loss:
            return Study(table, figure(None), complete=not stop.is_set())

        def with_cone(cone: Study) -> Study:
            spread = cone.table.set_index("step").drop(columns="loss")
            return Study(table.join(spread), figure(spread), complete=cone.complete)

        def relay(update: Any) -> None:
            progress(type(update)(update.done, update.total, lambda: with_cone(update.result())))

        return with_cone(_cone(scene.run, settings, name, of, relay, stop))

    def _click(self, x: float, y: float) -> None:
        now = self._panel.settings
        step = min(max(round(x), 0), now.steps)
        gaps = {key: abs(line[step] - y) for key, line in self._lines.items() if step < len(line)}
        nearest = min(gaps, key=lambda key: (gaps[key], key != now.future), default=now.future)
        if nearest != now.future and nearest in now.futures:
            self._panel.switch_to(nearest)
        else:
            self._panel.go_to(step)


def _cone(run: Trajectory, settings: Any, name: str, of: str, progress: Any, stop: Event) -> Study:
    return explorer.history_loss(
        run,
        settings.history_loss,
        FUTURES,
        name,
        settings.seed,
        of=of,
        progress=progress,
        stop=stop,
    )


def _figure(
    lines: dict[Future, list[float]], current: Future, name: str, cone: DataFrame | None
) -> dict[str, Any]:
    traces: list[dict[str, Any]] = []
    if cone is not None:
        edge = {"x": cone.index.tolist(), "mode": "lines", "line": {"width": 0}}
        filled = {"fill": "tonexty", "fillcolor": translucent(BLUE, 0.16)}
        traces.append({**edge, "y": cone["minimum"].tolist(), "name": "Lowest future"})
        traces.append({**edge, "y": cone["maximum"].tolist(), "name": "Highest future", **filled})
    for future, line in lines.items():
        bold = {"mode": "lines+markers", "line": {"color": BLUE}, "marker": {"size": 5}}
        faint = {"mode": "lines", "line": {"color": GREY, "width": 1.2}}
        style = bold if future == current else faint
        traces.append({"x": range(len(line)), "y": line, "name": future.label, **style})
    steps = max(1, *(len(line) - 1 for line in lines.values()))
    layout = {
        "xaxis": {"title": {"text": "Step"}, "range": [-0.02 * steps, 1.02 * steps]}
        | {"zeroline": False, "dtick": 1 if steps < 8 else None},
        "yaxis": {"title": {"text": PROPERTIES[name].label}, "zeroline": False},
        "showlegend": False,
        "margin": {"t": 6, "b": 30},
    }
    return {"data": traces, "layout": layout}
