"""The page that shows how the sweep sees a network."""

from __future__ import annotations

from functools import partial

from explorer.emergence.spectral.spectrum import spectrum
from explorer.execution.stopping import Stop
from explorer.network.core import Network
from explorer.panels.base import widgets
from explorer.panels.emergence import actions
from explorer.panels.emergence.figures import (
    Figure,
    information_plane,
    reachability_plot,
    spectrum_plot,
)
from explorer.panels.emergence.page import EmergencePage, EmergenceStore, plot
from explorer.panels.emergence.scene import EmergenceScene
from explorer.views.chart import Chart
from explorer.views.network import NetworkView


class SpectrumPage(EmergencePage):
    """Both scales, above the reachability plot, the spectrum and the information plane."""

    title = "Spectrum"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-short", on_move=self.on_move)
        self.reachability = Chart(
            "ex-low", on_click=lambda _, y: panel.apply(partial(actions.set_epsilon, epsilon=y))
        )
        self.spectrum, self.plane = Chart(), Chart()
        self._reaching, self._solving, self._measuring = (
            self.computation(partial(plot, chart))
            for chart in (self.reachability, self.spectrum, self.plane)
        )
        bars = widgets.box("ex-row", *(each.bar for each in self.computations))
        pair = widgets.box("ex-pair", self.spectrum, self.plane)
        self.children = [self.view, self.reachability, pair, bars]

    def show(self, scene: EmergenceScene) -> None:
        """Draw the pictures, and then the charts."""
        self.view.show(*scene.pictures())
        self._solving.run((scene.network,), partial(_spectrum, scene.network))
        if scene.search is None:
            return
        scale, sweep, samples = scene.scale, scene.search.sweep, scene.state.min_samples
        self._measuring.run((scale,), lambda **_: information_plane(scale))
        if scene.searched and scene.state.swept:
            self._reaching.run(
                (scale, samples), lambda **_: reachability_plot(sweep, samples, scale)
            )
            self.reachability.cursor = {"y": scene.epsilon, "text": f"ε = {scene.epsilon:.2f}"}
        else:
            reason = f"{scene.origin}: there is no ε, and so no reachability plot."
            self._reaching.run((reason,), lambda **_: reason)


def _spectrum(network: Network, stop: Stop, **_: object) -> Figure | str:
    try:
        return spectrum_plot(spectrum(network))
    except ValueError as limit:
        return str(limit)
