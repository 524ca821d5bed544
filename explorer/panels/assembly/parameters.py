"""The page that maps a property over p and the largest M."""

from __future__ import annotations

from threading import Event
from typing import Any

import explorer
from explorer.panels.assembly.scene import Scene
from explorer.panels.base import widgets as controls
from explorer.panels.pages import Page, StudyRunner
from explorer.studies.study import Study
from explorer.views.chart import Chart

RUNS = 200
CHANCES = (0, 0.2, 0.4, 0.6, 0.8, 1)
MERGES = (1, 2, 3, 4, 5, 6)


class ParametersPage(Page):
    """A heat map of ensemble means. A click on it opens that p and M."""

    title = "Map of p and M"

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.property = controls.property_choice("Map", panel.charted)
        self.chart = Chart("ex-tall", on_click=self._click)
        self._runner, self._words = StudyRunner(self.follower(), self.chart), controls.Words()
        self._asked: tuple = ()
        self.watch([self.property])
        row = controls.box("ex-row", self.property, self._runner.bar)
        self.children = [row, self.chart, self._words]

    def show(self, scene: Scene) -> None:
        """Map the property anew if it, the pool, the seed or the number of steps has changed."""
        now, name = scene.settings, self.property.value
        rules = {key: now.rules[key] for key in ("pool", "merge_draw")}
        asked = (name, now.steps, now.seed, rules)
        if asked == self._asked and not self._runner.worker.interrupted:
            return
        self._asked = asked

        def study(progress: Any, stop: Event) -> Study:
            return explorer.parameter_map(
                name,
                CHANCES,
                MERGES,
                RUNS,
                now.steps,
                now.seed,
                progress=progress,
                stop=stop,
                **rules,
            )

        self._words.say(
            f"Each cell is the mean over {RUNS} runs of the largest graph after {now.steps} steps, "
            "with history. Click a cell to set p and M."
        )
        self.chart.fade()
        self._runner.start("Runs", study)

    def _click(self, x: float, y: float) -> None:
        # Both axes are of categories, so a place on them is an index.
        column, row = (min(max(round(at), 0), len(CHANCES) - 1) for at in (x, y))
        self.panel.restart(p=float(CHANCES[column]), max_merges=MERGES[row])
