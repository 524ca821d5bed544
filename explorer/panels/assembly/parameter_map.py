"""The page that maps a property over p and the largest M."""

from __future__ import annotations

from functools import partial

import explorer
from explorer.panels.assembly import actions
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base import widgets
from explorer.panels.base.page import charting
from explorer.panels.base.store import Store
from explorer.views.chart import Chart

RUNS = 200
CHANCES = (0, 0.2, 0.4, 0.6, 0.8, 1)
MERGES = (1, 2, 3, 4, 5, 6)


class ParameterMapPage(AssemblyPage):
    """A heat map of ensemble means. A click on it opens that p and M."""

    title = "Map of p and M"
    RECORDABLE = False

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self.property = self.bind.control(
            widgets.property_parameter("mapped", "Map", "mean_degree")
        )
        self.chart, self._words = Chart("ex-tall", on_click=self._click), widgets.Words()
        self._work = self.computation(charting(self.chart))
        row = widgets.box("ex-row", self.property, self._work.bar)
        self.children = [row, self.chart, self._words]

    def show(self, scene: AssemblyScene) -> None:
        """Map the property anew if it, the pool, the seed or the number of steps has changed."""
        now = scene.state
        rules = {key: now.rules[key] for key in ("pool", "merge_draw")}
        arguments = (now.mapped, CHANCES, MERGES, RUNS, now.steps, now.seed)
        self._words.say(
            f"Each cell is the mean over {RUNS} runs of the largest graph after {now.steps} steps, "
            "with history. Click a cell to set p and M."
        )
        self._work.run(
            (arguments, rules), partial(explorer.parameter_map, *arguments, **rules), "Runs"
        )

    def _click(self, x: float, y: float) -> None:
        # Both axes are of categories, so a place on them is an index.
        column, row = (min(max(round(at), 0), len(CHANCES) - 1) for at in (x, y))
        self.panel.apply(partial(actions.restart, p=float(CHANCES[column]), max_merges=MERGES[row]))
