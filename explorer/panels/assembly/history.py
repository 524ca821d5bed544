"""The chart of a property over the steps, with the other futures and the cone of history loss."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets

import explorer
from explorer.catalogue import PROPERTIES
from explorer.execution.progress import Progress
from explorer.execution.stopping import Stop, stopped
from explorer.network.parameters import Parameter
from explorer.panels.assembly import actions
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import Future
from explorer.panels.base import widgets
from explorer.studies.study import Study
from explorer.views.chart import Chart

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

    def _study(self, scene: AssemblyScene, name: str, of: str, progress: Any, stop: Stop) -> Study:
        from pandas import concat

        from explorer.plotting.cones import futures_figure

        state, runs = scene.state, {**scene.others, scene.state.future: scene.run}
        lines = {
            future: explorer.trajectory_properties(run, name, of=of, stop=stop)[name]
            for future, run in runs.items()
        }
        self._lines = {future: line.tolist() for future, line in lines.items()}
        labelled = {state.label(future): line for future, line in lines.items()}
        table, title = concat(labelled, axis=1), PROPERTIES[name].label
        if not state.history_loss:
            return Study(table, futures_figure(table, title), complete=not stopped(stop))

        def with_cone(cone: Study) -> Study:
            spread = cone.table.set_index("step").drop(columns="loss")
            figure = futures_figure(table, title, spread)
            return Study(table.join(spread), figure, complete=cone.complete)

        def relay(update: Progress) -> None:
            progress(replace(update, result=lambda: with_cone(update.result())))

        arguments = scene.run, state.history_loss, FUTURES, name, state.seed
        return with_cone(explorer.history_loss(*arguments, of=of, progress=relay, stop=stop))

    def _click(self, x: float, y: float) -> None:
        now = self._panel.state
        step = min(max(round(x), 0), now.steps)
        gaps = {key: abs(line[step] - y) for key, line in self._lines.items() if step < len(line)}
        nearest = min(gaps, key=lambda key: (gaps[key], key != now.future), default=now.future)
        if nearest != now.future and nearest in now.futures:
            self._panel.apply(partial(actions.switch_to, future=nearest))
        else:
            self._panel.apply(partial(actions.go_to, step=step))
