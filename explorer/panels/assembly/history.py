"""The chart of a property over the steps, with the other futures and the cone of history loss."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets

import explorer
from explorer.assembly.trajectory import Trajectory
from explorer.catalogue import PROPERTIES
from explorer.network.parameters import Parameter
from explorer.panels.assembly import actions
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState, Future
from explorer.panels.base import widgets
from explorer.plotting.palette import BLUE, GREY, translucent
from explorer.studies.study import Study
from explorer.views.chart import Chart

if TYPE_CHECKING:
    from threading import Event

    from pandas import DataFrame

FUTURES = 1000
CHART_OF = Parameter(
    "chart_of",
    "of",
    "The largest graph, or the mean over the whole pool",
    "largest",
    choices={"largest": "the largest graph", "pool": "the pool, on average"},
)


class HistoryChart(ipywidgets.Box):
    """A click on it moves the timeline, or follows the faint line that was clicked."""

    def __init__(self, page: AssemblyPage) -> None:
        super().__init__(_dom_classes=["ex-history"])
        self._panel = page.panel
        self.property = page.bind.control(
            widgets.property_parameter("chart", "Chart", "mean_degree")
        )
        self.subject = page.bind.control(CHART_OF)
        self.chart = Chart("ex-history-chart", on_click=self._click)
        self._work = page.computation(self._draw)
        self._lines: dict[Future, list[float]] = {}
        row = widgets.box("ex-row", self.property, self.subject, self._work.bar)
        self.children = [row, self.chart]

    def show(self, scene: AssemblyScene) -> None:
        """Move the cursor, and chart the runs anew if they have changed."""
        state = scene.state
        self.chart.cursor = {"x": state.step}
        self._work.run(
            (scene.run, scene.others, state.future, state.chart, state.chart_of),
            partial(self._study, scene, state.chart, state.chart_of),
            f"{FUTURES:,} futures" * bool(state.history_loss),
        )

    def _draw(self, study: Study | None) -> None:
        if study:
            self.chart.show(study.spec, study.table)

    def _study(self, scene: AssemblyScene, name: str, of: str, progress: Any, stop: Event) -> Study:
        from pandas import concat

        state, runs = scene.state, {**scene.others, scene.state.future: scene.run}
        lines = {
            future: explorer.trajectory_properties(run, name, of=of, stop=stop)[name]
            for future, run in runs.items()
        }
        self._lines = {future: line.tolist() for future, line in lines.items()}
        table = concat({future.label: line for future, line in lines.items()}, axis=1)
        figure = partial(_figure, self._lines, state.future, name)
        if not state.history_loss:
            return Study(table, figure(None), complete=not stop.is_set())

        def with_cone(cone: Study) -> Study:
            spread = cone.table.set_index("step").drop(columns="loss")
            return Study(table.join(spread), figure(spread), complete=cone.complete)

        def relay(update: Any) -> None:
            progress(type(update)(update.done, update.total, lambda: with_cone(update.result())))

        return with_cone(_cone(scene.run, state, name, of, relay, stop))

    def _click(self, x: float, y: float) -> None:
        now = self._panel.state
        step = min(max(round(x), 0), now.steps)
        gaps = {key: abs(line[step] - y) for key, line in self._lines.items() if step < len(line)}
        nearest = min(gaps, key=lambda key: (gaps[key], key != now.future), default=now.future)
        if nearest != now.future and nearest in now.futures:
            self._panel.apply(partial(actions.switch_to, future=nearest))
        else:
            self._panel.apply(partial(actions.go_to, step=step))


def _cone(
    run: Trajectory, state: AssemblyState, name: str, of: str, progress: Any, stop: Event
) -> Study:
    return explorer.history_loss(
        run,
        state.history_loss,
        FUTURES,
        name,
        state.seed,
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
