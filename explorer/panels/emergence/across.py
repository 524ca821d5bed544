"""The page with the paper's Figure 3."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import explorer
from explorer.panels.base import widgets
from explorer.panels.base.page import charting
from explorer.panels.emergence import actions
from explorer.panels.emergence.page import EmergencePage, EmergenceStore
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import EmergenceState
from explorer.views.chart import Chart

NODES = 150
GRAPHS = 40


class AcrossPage(EmergencePage):
    """Twelve properties against α, micro and macro. A click opens that α."""

    title = "Across α"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.chart = Chart("ex-figure", on_click=lambda x, _: panel.apply(partial(self._open, x)))
        self._study, self._words = self.computation(charting(self.chart)), widgets.Words()
        self.children = [widgets.box("ex-row", self._words, self._study.bar), self.chart]

    def show(self, scene: EmergenceScene) -> None:
        """Run the study, if m or the seed has changed."""
        m, seed = min(scene.state.values["m"], NODES - 1), scene.state.seed
        self.chart.clickable = scene.state.own is None
        self._words.say(
            f"{GRAPHS} preferential attachment graphs of {NODES} nodes (m = {m}) at each α."
            + " Click to open that α." * self.chart.clickable
        )
        self._study.run(
            (m, seed),
            lambda **running: explorer.properties_across_scales(
                graphs=GRAPHS, n=NODES, m=m, seed=seed, **running
            ),
            "Graphs",
        )

    def _open(self, alpha: float, state: EmergenceState) -> EmergenceState:
        if state.own:
            return state
        state = actions.choose_network(state, "attachment")
        state = actions.set_parameter(state, round(alpha * 20) / 20, "alpha")
        return replace(state, page="groups" if "groups" in self.panel.pages else state.page)
