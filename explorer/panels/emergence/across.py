"""The page with the paper's Figure 3."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import explorer
from explorer.panels.base import widgets
from explorer.panels.emergence import actions
from explorer.panels.emergence.page import EmergencePage, EmergenceStore, plot
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import EmergenceState
from explorer.plotting.palette import GREY
from explorer.studies.study import Study
from explorer.views.chart import Chart

# The paper's 40 graphs at each α, or fewer where they have more nodes than this in all.
MOST_GRAPHS, FEWEST_GRAPHS, NODES_AT_EACH = 40, 5, 12_000


class AcrossPage(EmergencePage):
    """Twelve properties against α, micro and macro. A click opens that α."""

    title = "Across α"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.chart = Chart("ex-figure", on_click=lambda x, _: panel.apply(partial(self._open, x)))
        self.chart.add_class("ex-across")
        self._study, self._words = self.computation(self._draw), widgets.Words()
        self._alpha: float | None = None
        self.children = [widgets.box("ex-row", self._words, self._study.bar), self.chart]

    def show(self, scene: EmergenceScene) -> None:
        """Run the study if n, m or the seed has changed, and mark the α on show."""
        state = scene.state
        n, seed = state.values["n"], state.seed
        m, graphs = min(state.values["m"], n - 1), NODES_AT_EACH // n
        graphs = min(max(graphs, FEWEST_GRAPHS), MOST_GRAPHS)
        words = f"{graphs} preferential attachment graphs of {n:,} nodes (m = {m}) at each α."
        if state.is_papers:
            words = f"Generated networks: {words} The dashed line is your α; click to open another."
        else:
            words = f"This page is about generated networks, not the network on show: {words}"
        self._words.say(words)
        self.chart.clickable = state.is_papers
        before, self._alpha = self._alpha, state.values["alpha"] if state.is_papers else None
        self._study.run(
            (n, m, seed),
            lambda **running: explorer.properties_across_scales(
                graphs=graphs, n=n, m=m, seed=seed, **running
            ),
            "Graphs",
        )
        if self._alpha != before:
            self._draw(self._study.result)

    def _draw(self, study: Study | None) -> None:
        plot(self.chart, (_marked(study.spec, self._alpha), study.table) if study else None)

    def _open(self, alpha: float, state: EmergenceState) -> EmergenceState:
        if not state.is_papers:
            return state
        state = actions.set_parameter(state, round(alpha * 20) / 20, "alpha")
        return replace(state, page="groups" if "groups" in self.panel.pages else state.page)


def _marked(spec: dict[str, Any], alpha: float | None) -> dict[str, Any]:
    """Return the figure with a line at α in each of its charts."""
    if alpha is None:
        return spec
    layout = spec["layout"]
    lines = [
        {"type": "line", "xref": f"x{cell}", "x0": alpha, "x1": alpha}
        | {"yref": f"y{cell} domain", "y0": 0, "y1": 1}
        | {"line": {"color": GREY, "width": 1.2, "dash": "dash"}}
        for cell in (key.removeprefix("xaxis") for key in layout if key.startswith("xaxis"))
    ]
    return spec | {"layout": layout | {"shapes": [*layout.get("shapes", ()), *lines]}}
