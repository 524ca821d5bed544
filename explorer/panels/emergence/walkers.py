"""The page on which walkers spread over both scales."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from explorer.emergence.consistency import consistency, walkers
from explorer.execution.worker import Task
from explorer.network.compiled import Reals
from explorer.panels.base import widgets as controls
from explorer.panels.emergence.figures import divergence_plot
from explorer.panels.emergence.pictures import both_scales
from explorer.panels.emergence.scene import Scene
from explorer.panels.pages import Page
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

STEPS = 30
STEP_SECONDS = 0.45


class WalkersPage(Page):
    """An animation of the walkers, above the divergence between the scales."""

    title = "Walkers"

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-medium")
        self.time = controls.whole_slider(
            "Steps walked", "How long the walkers have run", 0, 0, STEPS
        )
        self.chart = Chart(on_click=lambda x, y: setattr(self.time, "value", round(x)))
        self._button = controls.button("Walk", "Run the walkers", self._toggle, main=True)
        self._worker, self._player = self.follower(), panel.new_worker()
        self._scale: object = None
        self._walk: tuple[Reals, Reals, Reals] | None = None
        self.watch([self.time])
        words = controls.Words(
            "Walkers start on the ungrouped nodes, and a halo's area is their share on a node. "
            "The scales are consistent if the divergence stays near 0."
        )
        self.children = [
            controls.box("ex-row", self._button, self.time),
            self.view,
            words,
            self.chart,
        ]

    def show(self, scene: Scene) -> None:
        """Draw the walkers at the chosen step, running them first if the macroscale is new."""
        scale, pictures, step = scene.scale, both_scales(scene), self.time.value

        def walk(task: Task) -> None:
            task.show(self._walked, (*walkers(scale, STEPS), consistency(scale, STEPS)))

        if scale is not self._scale or self._worker.interrupted:
            self._scale, self._walk = scale, None
            self.chart.fade()
            self._worker.submit(walk)
        if self._walk is None:
            return self.view.show(*pictures)
        micro, macro, divergence = self._walk
        shares = micro[step], macro[step][scale.labels]
        self.view.show(
            *(replace(one, heat=heat) for one, heat in zip(pictures, shares, strict=True))
        )
        self.chart.cursor = {"x": step, "text": f"{number(divergence[step])} bits"}

    def leave(self) -> None:
        """Stop the animation too."""
        super().leave()
        self._pause()

    def _walked(self, walk: tuple[Reals, Reals, Reals]) -> None:
        self._walk = walk
        self.chart.show(*divergence_plot(walk[2]))
        self.panel.redraw()

    def _toggle(self) -> None:
        if self._button.description == "Pause":
            return self._pause()
        self._button.description = "Pause"
        self.time.value %= STEPS
        self._player.repeat(STEP_SECONDS, self._tick)

    def _tick(self) -> None:
        self.time.value += 1
        if self.time.value == STEPS:
            self._pause()

    def _pause(self) -> None:
        self._player.drop()
        self._button.description = "Walk"
