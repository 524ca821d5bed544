"""The page that shows how the sweep sees a network."""

from __future__ import annotations

from functools import partial

from explorer.catalogue import readings_of
from explorer.emergence.spectral.spectrum import spectrum
from explorer.emergence.spectral.sweep import spectral_sweep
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
        self.view = NetworkView("ex-above-spectrum", on_move=self.on_move)
        self.reachability = Chart(
            "ex-low", on_click=lambda _, y: panel.apply(partial(actions.set_epsilon, epsilon=y))
        )
        self.spectrum, self.plane = Chart("ex-low"), Chart("ex-low")
        self._reaching, self._solving, self._measuring = (
            self.computation(partial(plot, chart))
            for chart in (self.reachability, self.spectrum, self.plane)
        )
        bars = widgets.box("ex-row", *(each.bar for each in self.computations))
        pair = widgets.box("ex-pair", self.spectrum, self.plane)
        self.children = [self.view, self.reachability, pair, bars]

    def show(self, scene: EmergenceScene) -> None:
        """Draw the pictures, and then the charts."""
        self.view.show(*scene.grouped_pictures())
        self._solving.run((scene.network,), partial(_spectrum, scene.network))
        if not scene.final:
            return
        scale, samples = scene.scale, scene.state.min_samples
        self._measuring.run((scale,), lambda **_: information_plane(scale))
        self._reaching.run((scale, samples), partial(_reachability, scene))
        line = {"y": scene.epsilon, "text": f"ε = {scene.epsilon:.2f}"}
        grouped_by_epsilon = scene.sweep and scene.searched
        at_a_cut = scale.members or not scene.state.at_best
        self.reachability.cursor = line if grouped_by_epsilon and at_a_cut else {}


def _reachability(scene: EmergenceScene, stop: Stop, **_: object) -> Figure:
    sweep = scene.sweep or spectral_sweep(scene.network, stop=stop)
    return reachability_plot(sweep, scene.state.min_samples, scene.laid_out[0])


def _spectrum(network: Network, stop: Stop, **_: object) -> Figure | str:
    try:
        eigenvalues = spectrum(network, stop=stop)
    except ValueError as limit:
        return str(limit)
    ((_name, dimension),) = readings_of(network, ["kernel_dimension"], stop=stop)
    return spectrum_plot(eigenvalues, dimension.value)
