"""The page with the paper's Figure 3."""

from __future__ import annotations

from typing import Any

import explorer
from explorer.panels.base import widgets as controls
from explorer.panels.emergence.scene import Scene
from explorer.panels.pages import Page, StudyRunner
from explorer.views.chart import Chart

NODES = 150
GRAPHS = 40


class AcrossPage(Page):
    """Twelve properties against α, micro and macro. A click opens that α."""

    title = "Across α"

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.chart = Chart("ex-figure", on_click=self._click)
        self._runner, self._words = StudyRunner(self.follower(), self.chart), controls.Words()
        self._asked: tuple = ()
        self.children = [controls.box("ex-row", self._words, self._runner.bar), self.chart]

    def show(self, scene: Scene) -> None:
        """Run the study, if m or the seed has changed."""
        m, seed = asked = min(scene.settings.m, NODES - 1), scene.settings.seed
        if asked == self._asked and not self._runner.worker.interrupted:
            return
        self._asked = asked
        self._words.say(
            f"{GRAPHS} preferential attachment graphs of {NODES} nodes (m = {m}) at each α. "
            "Click to open that α."
        )
        self.chart.fade()
        self._runner.start(
            "Graphs",
            lambda **running: explorer.properties_across_scales(
                graphs=GRAPHS, n=NODES, m=m, seed=seed, **running
            ),
        )

    def _click(self, x: float, y: float) -> None:
        slider = self.panel.controls["alpha"]
        alpha = min(max(round(x * 20) / 20, slider.min), slider.max)
        self.panel.adjust(network="attachment", alpha=alpha, n=NODES, m=self._asked[0])
        if "groups" in self.panel.pages:
            self.panel.page("groups")
