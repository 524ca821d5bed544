"""The page that shows how the sweep sees a network."""

from __future__ import annotations

from typing import Any

from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.spectrum import spectrum
from explorer.execution.worker import Task
from explorer.panels.base import widgets as controls
from explorer.panels.emergence.figures import information_plane, reachability_plot, spectrum_plot
from explorer.panels.emergence.pictures import both_scales
from explorer.panels.emergence.scene import Scene
from explorer.panels.pages import Page
from explorer.views.chart import Chart
from explorer.views.network import NetworkView


class SpectrumPage(Page):
    """Both scales, above the reachability plot, the spectrum and the information plane."""

    title = "Spectrum"

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-short")
        self.reachability = Chart("ex-low", on_click=self._click)
        self.spectrum, self.plane = Chart(), Chart()
        self._quick, self._slow = self.follower(), self.follower()
        self._network: object = None
        pair = controls.box("ex-pair", self.spectrum, self.plane)
        self.children = [self.view, self.reachability, pair]

    def show(self, scene: Scene) -> None:
        """Draw the pictures, and then the charts."""
        self.view.show(*both_scales(scene))
        now, sweep = scene.settings, scene.sweep
        if scene.on_curve:
            self.reachability.cursor = {"y": scene.epsilon, "text": f"ε = {scene.epsilon:.2f}"}
        elif scene.final:
            by = "Grouping by hand" if now.edited else f"The method “{METHODS[now.method].label}”"
            self.reachability.clear(f"{by} has no ε, and so no reachability plot.")
        for chart in (self.reachability, self.plane):
            chart.fade()

        def quick(task: Task) -> None:
            if sweep and scene.on_curve:
                figure = reachability_plot(sweep, now.min_samples, scene.scale)
                task.show(self.reachability.show, *figure)
            task.show(self.plane.show, *information_plane(scene.scale))

        def slow(task: Task) -> None:
            try:
                task.show(self.spectrum.show, *spectrum_plot(spectrum(scene.network)))
            except ValueError as limit:
                task.show(self.spectrum.clear, str(limit))

        if scene.final:
            self._quick.submit(quick)
        else:
            self._quick.drop()
        if scene.network is not self._network or self._slow.interrupted:
            self._network = scene.network
            self.spectrum.fade()
            self._slow.submit(slow)

    def _click(self, x: float, y: float) -> None:
        self.panel.adjust(epsilon=min(max(round(y, 2), 0.0), 1.0))
